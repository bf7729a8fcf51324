//! Gives the posts of Material's blog plugin their dated URLs, and lists them under the blog's page.

use std::collections::BTreeSet;

use portolan_ingest::markdown::read_front_matter;
use portolan_model::{
    FilePath, Span,
    guide::{FrontMatter, Layout, NavEntry, NavTarget, Redirect},
    source::join_path,
    yaml::Yaml,
};

use super::generator::SettingsReader;

/// A date in its written form is no shorter.
const DATE: &str = "yyyy-MM-dd";

/// Adds to `layout` the blog that has `options`.
pub(super) fn add(reader: &SettingsReader<'_>, options: &Yaml, layout: &mut Layout) {
    let docs = layout.docs_root().to_owned();
    let blog = FilePath::join("", options.text_of("blog_dir").unwrap_or("blog")).unwrap_or_default();
    let folder = options.text_of("post_dir").unwrap_or("{blog}/posts").replace("{blog}", blog.as_str());
    let folder = FilePath::join(&docs, &folder).unwrap_or_default();
    let index = join_path(blog.as_str(), "index.md");
    let has_index = reader.files.iter().any(|found| found.file.below(&docs) == Some(&index));
    let (mut posts, mut lists) = (Vec::new(), BTreeSet::new());
    for file in reader.files.iter().map(|found| &found.file).filter(|file| file.below(folder.as_str()).is_some()) {
        let Some(text) = file.is_markdown().then(|| reader.tree.read_text(file).ok()).flatten() else { continue };
        let front = read_front_matter(file, &text);
        let Some(date) =
            front.date.as_deref().filter(|date| !front.draft && date.get(..DATE.len()).is_some_and(str::is_ascii))
        else {
            continue;
        };
        let title = reader.title_of(file).unwrap_or_else(|| file.stem().to_owned());
        let Some(path) = FilePath::join(blog.as_str(), &post_path(options, file, &front, date, &title)) else {
            continue;
        };
        layout.file_mounts.insert(file.clone(), FilePath::new(&format!("{path}.md")));
        let own = file.below(&docs).unwrap_or_default();
        let span = Span::line(file, 1);
        layout.redirects.push(Redirect { from: own.trim_end_matches(".md").to_owned(), to: format!("/{path}/"), span });
        lists.insert(format!("archive/{}", &date[..4]));
        lists.extend(front.categories.iter().map(|name| format!("category/{}", slug(name))));
        posts.push((date.to_owned(), file.clone()));
    }
    if !has_index || posts.is_empty() {
        return;
    }
    // The blog's page lists every post, so it stands in for the lists of one year or one category.
    let to_index = |list: &String| Redirect {
        from: join_path(blog.as_str(), list),
        to: index.clone(),
        span: options.span(reader.file),
    };
    layout.redirects.extend(lists.iter().map(to_index));
    posts.sort_by(|a, b| b.cmp(a));
    let entry = |file| NavEntry { target: NavTarget::Source(file), ..NavEntry::default() };
    let posts: Vec<_> = posts.into_iter().map(|(_, file)| entry(file)).collect();
    let index = FilePath::new(&join_path(&docs, &index));
    if layout.nav.is_empty() {
        layout.nav = vec![NavEntry { target: NavTarget::Glob(join_path(&docs, "*")), ..NavEntry::default() }];
    }
    if !list_under(&mut layout.nav, &index, &folder, &posts) {
        layout.nav.push(NavEntry { children: posts, ..entry(index.clone()) });
    }
    layout.listing_pages.push(index);
}

/// The path of a post below the blog's.
fn post_path(options: &Yaml, file: &FilePath, front: &FrontMatter, date: &str, title: &str) -> String {
    let form = options.text_of("post_url_date_format").unwrap_or("yyyy/MM/dd");
    let date = form.replace("yyyy", &date[..4]).replace("MM", &date[5..7]).replace("dd", &date[8..10]);
    let form = options.text_of("post_url_format").unwrap_or("{date}/{slug}");
    form.replace("{date}", &date)
        .replace("{file}", file.stem())
        .replace("{categories}", &front.categories.first().map(|name| slug(name)).unwrap_or_default())
        .replace("{slug}", &front.slug.clone().unwrap_or_else(|| slug(title)))
}

fn slug(title: &str) -> String {
    title
        .trim()
        .to_lowercase()
        .replace(|letter: char| !letter.is_alphanumeric() && !" -_".contains(letter), "")
        .replace(' ', "-")
}

/// Puts `posts` under the entry of `index`, in place of one for their `folder`. Gives whether there is such an entry.
fn list_under(entries: &mut Vec<NavEntry>, index: &FilePath, folder: &FilePath, posts: &[NavEntry]) -> bool {
    entries.retain(|entry| entry.target != NavTarget::Source(folder.clone()));
    let is_index = |entry: &NavEntry| entry.target == NavTarget::Source(index.clone());
    entries.iter_mut().any(|entry| {
        let is_its_section = entry.children.first().is_some_and(|first| is_index(first) && first.title.is_none());
        if !is_index(entry) && !is_its_section {
            return list_under(&mut entry.children, index, folder, posts);
        }
        entry.children.retain(|child| child.target != NavTarget::Source(folder.clone()));
        entry.children.extend_from_slice(posts);
        true
    })
}
