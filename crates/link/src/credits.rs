//! Points bare pull request numbers and handles at the forge.

use std::{borrow::Cow, sync::Arc};

use portolan_model::{
    Href,
    changelog::{Note, PullRequest, Reference, Release},
    corpus::Project,
    href::encode_path,
    prose::{Link, Target},
    source::last_part,
};
use rustc_hash::FxHashMap;

const GITHUB: &str = "https://github.com";

/// Knows the repository that a stream's bare numbers are in, if anything tells.
#[derive(Clone, Debug, Default)]
pub struct Credits {
    repository: Option<Arc<str>>,
}

impl Credits {
    /// The repository is the project's, or else the one that a good part of the pull requests already link to.
    pub(crate) fn of<'r>(project: &Project, releases: impl Iterator<Item = &'r Release>) -> Self {
        const FEWEST_LINKS: usize = 5;
        const SAMPLE: usize = 2_000;
        if let Some(repository) = &project.repository {
            return Self { repository: Some(repository.url.as_str().into()) };
        }
        let mut counts: FxHashMap<&str, usize> = FxHashMap::default();
        let mut total = 0;
        for pr in releases.flat_map(Release::notes).flat_map(|note| &note.prs).take(SAMPLE) {
            total += 1;
            if let Some((url, _)) = pr.href.as_ref().and_then(|href| href.in_html().rsplit_once("/pull/")) {
                *counts.entry(url).or_default() += 1;
            }
        }
        let commonest = counts.into_iter().max_by_key(|(url, count)| (*count, *url));
        let is_enough = |(_, count): &(&str, usize)| *count >= FEWEST_LINKS && count * 4 >= total;
        Self { repository: commonest.filter(is_enough).map(|(url, _)| url.into()) }
    }

    pub(crate) fn repository_name(&self) -> Option<&str> {
        self.repository.as_deref().map(last_part)
    }

    /// The address of a pull request.
    pub fn pull_request<'a>(&self, pr: &'a PullRequest) -> Option<Cow<'a, Href>> {
        let by_number = || self.ticket(&pr.number.to_string(), true, pr.is_merge_request).map(Cow::Owned);
        pr.href.as_ref().map(Cow::Borrowed).or_else(by_number)
    }

    /// The address of an author of `note`.
    pub fn author<'a>(&self, author: &'a Reference, note: &Note) -> Option<Cow<'a, Href>> {
        if let Some(href) = &author.href {
            return Some(Cow::Borrowed(href));
        }
        let is_on_github = |href: &Href| href.in_html().strip_prefix(GITHUB).is_some_and(|path| path.starts_with('/'));
        let by_link = note.prs.iter().filter_map(|pr| pr.href.as_ref()).any(is_on_github).then_some(GITHUB);
        let origin = by_link.or(self.origin())?;
        let (folder, name) = author.label.strip_suffix("[bot]").map_or(("", &*author.label), |name| ("apps/", name));
        Href::external(&format!("{origin}/{folder}{}", encode_path(name))).map(Cow::Owned)
    }

    /// The address of an issue or a pull request that prose names by its [`bare_number`].
    pub(crate) fn number(&self, number: &str) -> Option<Href> {
        self.ticket(number, false, false)
    }

    /// Scheme and host.
    fn origin(&self) -> Option<&str> {
        let url = self.repository.as_deref()?;
        Some(url.match_indices('/').nth(2).map_or(url, |(at, _)| &url[..at]))
    }

    /// Forges that number issues and pull requests together send the address of an issue on to a pull request.
    fn ticket(&self, number: &str, is_pull: bool, is_merge_request: bool) -> Option<Href> {
        let folder = match self.origin()? {
            _ if is_merge_request => "-/merge_requests",
            origin if origin.contains("gitlab") => "-/issues",
            origin if origin.contains("github") && is_pull => "pull",
            _ => "issues",
        };
        Href::external(&format!("{}/{folder}/{number}", self.repository.as_deref()?))
    }
}

/// The number of a link that is no more than `#901`.
pub(crate) fn bare_number(link: &Link) -> Option<&str> {
    let Target::Path(path) = &link.target else { return None };
    path.strip_prefix('#').filter(|number| number.parse::<u64>().is_ok() && link.content.plain_text() == *path)
}
