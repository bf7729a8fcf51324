//! Works out a project's repository and name, where nothing states them.

use portolan_ingest::{go::parse_go_module, markdown::parse_inline};
use portolan_model::{FilePath, Report, config::Config, corpus::Repository, guide::Layout, source::last_part};

use super::{generator::OldSite, git};
use crate::tree::SourceTree;

const GITHUB: &str = "https://github.com/";

pub(super) fn repository(tree: &SourceTree, config: &Config, old: &OldSite) -> Option<Repository> {
    let checkout = git::checkout(tree.root()).unwrap_or_default();
    let module = module_path(tree).map(|path| format!("https://{path}"));
    let by_module = || {
        Some(module.as_ref().filter(|url| url.starts_with(GITHUB))?.split('/').take(5).collect::<Vec<_>>().join("/"))
    };
    let by_readme = || linked_from_readme(tree, module_name(module.as_ref()?)?);
    // A module's own address, such as `sigs.k8s.io/tool`, often only forwards to the front page of its repository.
    let is_vanity = |url: &String| !url.starts_with(GITHUB) && module.as_ref().is_some_and(|own| own.starts_with(url));
    let of_old_site = old.repository.as_deref().and_then(git::web_address);
    let named =
        config.repository.as_deref().and_then(git::web_address).or(of_old_site.clone().filter(|url| !is_vanity(url)));
    let branch = config.branch.clone().or(old.branch.clone()).or(checkout.default_branch);
    let url = named.or(checkout.url).or_else(by_module).or_else(by_readme).or(of_old_site)?;
    let is_editable = branch.as_ref().is_some_and(|branch| branch != "HEAD");
    Some(Repository {
        url,
        is_editable,
        branch: branch.unwrap_or_else(|| "HEAD".into()),
        folder: tree.folder_in_checkout(),
    })
}

/// The repository called `name` that the README links to, if it links to only one.
fn linked_from_readme(tree: &SourceTree, name: &str) -> Option<String> {
    let readme = tree.read_text(&FilePath::new("README.md")).ok()?;
    let mut owners = readme.split(GITHUB).skip(1).filter_map(|rest| {
        let (owner, rest) = rest.split_once('/').filter(|(owner, _)| owner.chars().all(is_in_name))?;
        (rest.split(|letter| !is_in_name(letter)).next()? == name).then_some(owner)
    });
    let owner = owners.next()?;
    owners.all(|other| other == owner).then(|| format!("{GITHUB}{owner}/{name}"))
}

fn is_in_name(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || "-_".contains(letter)
}

fn module_path(tree: &SourceTree) -> Option<String> {
    let file = FilePath::new("go.mod");
    Some(parse_go_module(&file, &tree.read_text(&file).ok()?)?.path)
}

fn module_name(path: &str) -> Option<&str> {
    path.rsplit('/').find(|part| part.strip_prefix('v').is_none_or(|number| number.parse::<u32>().is_err()))
}

/// Whether `title` could be any site's, as when its theme shows the project's name in a logo.
pub(super) fn is_generic(title: &str) -> bool {
    const WORDS: [&str; 12] =
        ["documentation", "docs", "home", "guide", "manual", "book", "site", "user", "my", "the", "new", "hugo"];
    title.split_whitespace().all(|word| WORDS.iter().any(|known| known.eq_ignore_ascii_case(word)))
}

/// The name of the project's folder is no candidate, because a site must not depend on where it is built.
pub(super) fn title(tree: &SourceTree, repository: Option<&Repository>, layout: &Layout) -> Option<String> {
    let is_short = |heading: &String| (1..=4).contains(&heading.split_whitespace().count());
    let letters = |text: &str| text.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "");
    let heading = first_heading(tree, &FilePath::new("README.md"));
    let Some(name) = repository.map(|repository| last_part(&repository.url)) else {
        let by_module = || Some(module_name(&module_path(tree)?)?.to_owned());
        let by_index = || first_heading(tree, &FilePath::join(layout.docs_root(), "index.md")?).filter(is_short);
        return heading.filter(is_short).or_else(by_module).or_else(by_index);
    };
    // A README's heading has the name's proper spelling, unless it says something else, such as "Overview".
    let spelled = heading.filter(|heading| letters(heading).contains(&letters(name))).and_then(|heading| {
        let word = heading.split(|letter| !is_in_name(letter)).find(|word| letters(word) == letters(name));
        let word = word.map(str::to_owned);
        Some(heading).filter(is_short).or(word)
    });
    Some(spelled.unwrap_or_else(|| name.to_owned()))
}

/// The first H1 of `file`, without a subtitle.
fn first_heading(tree: &SourceTree, file: &FilePath) -> Option<String> {
    let text = tree.read_text(file).ok()?;
    let mut lines = text.lines().take_while(|line| !line.starts_with("```"));
    let line = lines.find_map(|line| line.strip_prefix("# ").or(line.contains("</h1>").then_some(line.trim())))?;
    let heading = parse_inline(&Default::default(), line, &mut Report::default()).plain_text();
    Some(heading.split([':', '|', '—']).next()?.split(" - ").next()?.trim().to_owned())
}
