//! The addresses that forges give to pull requests and comparisons.

use rustc_hash::FxHashMap;

use super::lines::{Line, Shape};

const PULL_PATHS: [&str; 3] = ["/pull", "/-/merge_requests", "/pulls"];
const ISSUE_PATHS: [&str; 2] = ["/-/issues", "/issues"];
/// Links to a repository make it the file's own only if at least one bullet in so many has one.
const BULLETS_PER_LINK: usize = 20;

/// The address of a pull request or an issue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Ticket<'t> {
    pub(super) url: &'t str,
    pub(super) repository: &'t str,
    pub(super) number: u64,
    pub(super) is_pull: bool,
}

impl<'t> Ticket<'t> {
    pub(super) fn parse(url: &'t str) -> Option<Self> {
        let path = &url[..memchr::memchr2(b'#', b'?', url.as_bytes()).unwrap_or(url.len())];
        let path = path.starts_with("http").then(|| path.strip_suffix("/files").unwrap_or(path))?;
        let (before, number) = path.trim_end_matches('/').rsplit_once('/')?;
        let number = number.parse().ok()?;
        let repository = |paths: &[&str]| paths.iter().find_map(|path| before.strip_suffix(path));
        let pull = repository(&PULL_PATHS);
        Some(Self { url, repository: pull.or_else(|| repository(&ISSUE_PATHS))?, number, is_pull: pull.is_some() })
    }

    /// Whether it is in `repository`. Only the names are compared, because repositories move to new owners.
    pub(super) fn is_in(&self, repository: &str) -> bool {
        let name = portolan_model::source::last_part;
        name(self.repository).eq_ignore_ascii_case(name(repository))
    }
}

/// The pull requests whose addresses occur in `text`.
pub(super) fn pulls(text: &str) -> impl Iterator<Item = Ticket<'_>> {
    let mut end = 0;
    memchr::memmem::find_iter(text.as_bytes(), "http").filter_map(move |start| {
        let rest = text.get(start..).filter(|_| start >= end)?;
        let length = rest.bytes().position(|byte| matches!(byte, b' ' | b'\n' | b')' | b']' | b'>' | b'"' | b','));
        let url = &rest[..length.unwrap_or(rest.len())];
        end = start + url.len();
        Ticket::parse(url.trim_end_matches('.')).filter(|ticket| ticket.is_pull)
    })
}

/// The repository that most of the pull requests of a file are in, judged by a sample.
pub(super) fn own_repository<'t>(text: &'t str, lines: &[Line<'_>]) -> Option<&'t str> {
    const SAMPLE: usize = 64;
    let mut counts: FxHashMap<&str, (usize, usize)> = FxHashMap::default();
    for (index, pull) in pulls(text).take(SAMPLE).enumerate() {
        let (count, last) = counts.entry(pull.repository).or_default();
        (*count, *last) = (*count + 1, index);
    }
    // A note's own pull request comes after those that it mentions, so of equals the later wins.
    let (repository, (count, _)) = counts.into_iter().max_by_key(|(_, score)| *score)?;
    let bullets = lines.iter().filter(|line| line.shape == Shape::Bullet).count();
    (count >= (bullets / BULLETS_PER_LINK).min(SAMPLE / 2)).then_some(repository)
}

/// The older version of the first comparison that `text` links to, if the newer one is `version`.
pub(super) fn compared_with<'t>(text: &'t str, version: &str) -> Option<&'t str> {
    let (_, range) = text.split_once("/compare/")?;
    let (older, newer) = range.split([')', ' ', '>']).next()?.split_once("..")?;
    let order = portolan_model::version::release_order;
    (order(older).is_some() && order(newer.trim_matches('.')) == order(version)).then_some(older)
}
