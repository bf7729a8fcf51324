//! Points bare pull request numbers and handles at the forge.

use portolan_model::{
    Href, Prose,
    changelog::{Block, Note, Release},
    corpus::Project,
    href::encode_path,
    prose::{Node, Target},
    source::last_part,
};
use rustc_hash::FxHashMap;

const GITHUB: &str = "https://github.com";

/// The repository that a stream's bare numbers are in.
pub(super) struct Repository(String);

impl Repository {
    /// The project's, or else the one that a good part of the stream's pull requests already link to.
    pub(super) fn of<'r>(project: &Project, releases: impl Iterator<Item = &'r Release>) -> Option<Self> {
        const FEWEST_LINKS: usize = 5;
        const SAMPLE: usize = 2_000;
        if let Some(repository) = &project.repository {
            return Some(Self(repository.url.clone()));
        }
        let mut counts: FxHashMap<&str, usize> = FxHashMap::default();
        let mut total = 0;
        for pr in releases.flat_map(Release::notes).flat_map(|note| &note.prs).take(SAMPLE) {
            total += 1;
            if let Some((url, _)) = pr.href.as_ref().and_then(|href| href.in_html().rsplit_once("/pull/")) {
                *counts.entry(url).or_default() += 1;
            }
        }
        let (url, count) = counts.into_iter().max_by_key(|(url, count)| (*count, *url))?;
        (count >= FEWEST_LINKS && count * 4 >= total).then(|| Self(url.to_owned()))
    }

    pub(super) fn name(&self) -> &str {
        last_part(&self.0)
    }

    /// Scheme and host.
    fn origin(&self) -> &str {
        self.0.match_indices('/').nth(2).map_or(self.0.as_str(), |(at, _)| &self.0[..at])
    }

    /// Forges that number issues and pull requests together send the address of an issue on to a pull request.
    fn ticket(&self, number: &str, is_pull: bool, is_merge_request: bool) -> Option<Href> {
        let folder = match self.origin() {
            _ if is_merge_request => "-/merge_requests",
            origin if origin.contains("gitlab") => "-/issues",
            origin if origin.contains("github") && is_pull => "pull",
            _ => "issues",
        };
        Href::external(&format!("{}/{folder}/{number}", self.0))
    }
}

/// Gives an address to every number and handle of `release` that lacks one.
pub(super) fn link(release: &mut Release, repository: Option<&Repository>) {
    for block in release.sections.iter_mut().flat_map(|section| &mut section.blocks) {
        if let Block::Note(note) = block {
            link_note(note, repository);
        }
    }
    release.prose_mut().for_each(|prose| link_numbers(prose, repository));
}

/// Points each `#901` of `prose` at the repository, or makes it plain text.
pub(super) fn link_numbers(prose: &mut Prose, repository: Option<&Repository>) {
    prose.visit_mut(&mut |node| {
        let Node::Link(link) = node else { return };
        let Target::Path(path) = &link.target else { return };
        let number = path.strip_prefix('#').filter(|number| number.parse::<u64>().is_ok());
        if let Some(number) = number.filter(|_| link.content.plain_text() == *path) {
            let elsewhere = repository.and_then(|repository| repository.ticket(number, false, false));
            link.target = Target::Guess { id: portolan_model::SymbolId::definition(""), elsewhere };
        }
    });
}

fn link_note(note: &mut Note, repository: Option<&Repository>) {
    for pr in note.prs.iter_mut().filter(|pr| pr.href.is_none()) {
        pr.href =
            repository.and_then(|repository| repository.ticket(&pr.number.to_string(), true, pr.is_merge_request));
    }
    let is_on_github = |href: &Href| href.in_html().strip_prefix(GITHUB).is_some_and(|path| path.starts_with('/'));
    let by_link = note.prs.iter().filter_map(|pr| pr.href.as_ref()).any(is_on_github).then_some(GITHUB);
    let Some(origin) = by_link.or(repository.map(Repository::origin)) else { return };
    for author in note.authors.iter_mut().filter(|author| author.href.is_none()) {
        let (folder, name) = author.label.strip_suffix("[bot]").map_or(("", &*author.label), |name| ("apps/", name));
        author.href = Href::external(&format!("{origin}/{folder}{}", encode_path(name)));
    }
}
