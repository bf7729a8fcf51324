//! Selects the releases between two versions. The theme's releases-path.js does the same.

use portolan_model::version::release_order;

use crate::{
    Site,
    releases::{Listed, Stream, UpgradeGuide},
};

/// A version, which the changelog need not have.
#[derive(Clone, Debug)]
pub struct Point {
    /// As the changelog spells it, or else as the reader did.
    pub name: String,
    /// The major, minor and patch number.
    pub numbers: [u64; 3],
    /// Whether it is the changelog's newest release, or one that is still to come.
    pub is_newest: bool,
    /// How many releases of the stream are not after it.
    reach: usize,
    is_listed: bool,
}

impl Point {
    /// Finds a version as a reader may write it: `1.27`, `v1.27.3` or `v1.27.3-gke.100`.
    pub fn locate(site: &Site, stream: &Stream, text: &str) -> Option<Self> {
        let bare = |name: &str| name.trim().to_lowercase().trim_start_matches('v').to_owned();
        let (wanted, releases) = (bare(text), &stream.releases);
        let name = |listed: &Listed| &site.release(listed).version;
        let at = |index: usize| {
            let listed = &releases[index];
            let is_newest = releases[index + 1..].iter().all(|later| site.release(later).unreleased);
            Self { name: name(listed).clone(), numbers: listed.numbers(), is_newest, reach: index + 1, is_listed: true }
        };
        if let Some(index) = releases.iter().position(|listed| bare(name(listed)) == wanted) {
            return Some(at(index));
        }
        let (numbers, suffix) = split(&wanted)?;
        let is_early =
            ["alpha", "beta", "rc", "pre"].iter().any(|word| suffix.trim_start_matches(['.', '-']).starts_with(word));
        let reach =
            releases.partition_point(|listed| listed.numbers() < numbers || !is_early && listed.numbers() == numbers);
        let last = releases[..reach].last().filter(|last| last.numbers() == numbers && !last.version.is_prerelease());
        Some(match last {
            Some(_) => at(reach - 1),
            None => Self { name: text.trim().to_owned(), numbers, is_newest: false, reach, is_listed: false },
        })
    }

    /// Whether it comes after `other`.
    pub fn is_after(&self, other: &Self) -> bool {
        (self.reach, self.numbers) > (other.reach, other.numbers)
    }

    /// Whether it has the changes of an earlier version with `numbers`, which later minors build on if it `is_carried`.
    fn builds_on(&self, numbers: [u64; 3], is_carried: bool) -> bool {
        is_carried || numbers[..2] == self.numbers[..2]
    }
}

/// The one to three numbers that `version` starts with, and its suffix.
fn split(version: &str) -> Option<([u64; 3], &str)> {
    let (mut numbers, mut rest) = ([0; 3], version);
    for (index, number) in numbers.iter_mut().enumerate() {
        let Some(part) = (if index == 0 { Some(rest) } else { rest.strip_prefix('.') }) else { break };
        let digits = part.bytes().take_while(u8::is_ascii_digit).count();
        if digits == 0 && index > 0 {
            break;
        }
        (*number, rest) = (part[..digits].parse().ok()?, &part[digits..]);
    }
    let is_plain = rest.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._+-".contains(&byte));
    (rest.is_empty() || is_plain && rest.starts_with(['.', '+', '-'])).then_some((numbers, rest))
}

/// What lies after one version, up to and including another. Releases are named by their index in the stream.
#[derive(Debug)]
pub struct Way<'a> {
    /// The version that the reader runs.
    pub from: Point,
    /// The version that the reader wants.
    pub to: Point,
    /// The releases that the guide tells of, oldest first.
    pub steps: Vec<usize>,
    /// The patches of older minors that `to` does not build on. They are among the steps only if the reader asks.
    pub backports: Vec<usize>,
    /// The versions on the way that the changelog has no notes for.
    pub missing: Vec<String>,
    /// The project's own upgrade guides for this range.
    pub guides: Vec<&'a UpgradeGuide>,
    pub(super) stream: &'a Stream,
}

impl<'a> Way<'a> {
    /// The way from `from` to `to`, which is not before it.
    pub fn new(site: &Site, stream: &'a Stream, from: Point, to: Point, with_backports: bool) -> Self {
        let between = from.reach..to.reach;
        let is_backport =
            |index: &usize| !to.builds_on(stream.releases[*index].numbers(), stream.releases[*index].is_carried);
        Self {
            steps: between.clone().filter(|index| with_backports || !is_backport(index)).collect(),
            backports: between.filter(is_backport).collect(),
            missing: missing(site, stream, &from, &to),
            guides: stream.guides.iter().filter(|guide| from.numbers < guide.to && guide.to <= to.numbers).collect(),
            from,
            to,
            stream,
        }
    }

    pub(super) fn has(&self, release: usize) -> bool {
        self.steps.binary_search(&release).is_ok()
    }

    /// Whether the reader already has the changes of `release`.
    pub(super) fn starts_with(&self, release: usize) -> bool {
        let listed = &self.stream.releases[release];
        release < self.from.reach && self.from.builds_on(listed.numbers(), listed.is_carried)
    }

    /// Whether the known issues of `release` are the target's. Those of a minor are listed under its first release.
    pub(super) fn ends_with_issues_of(&self, release: usize) -> bool {
        let (listed, [major, minor, _]) = (&self.stream.releases[release], self.to.numbers);
        let is_target = self.to.is_listed && release + 1 == self.to.reach;
        self.has(release) && (is_target || !listed.version.is_prerelease() && listed.numbers() == [major, minor, 0])
    }
}

fn missing(site: &Site, stream: &Stream, from: &Point, to: &Point) -> Vec<String> {
    let [oldest, newest] = [0, stream.releases.len() - 1].map(|index| &stream.releases[index]);
    let mut missing = Vec::new();
    let base = site.release(oldest).since.as_deref().and_then(release_order).unwrap_or_else(|| oldest.version.clone());
    if from.reach == 0 && base.numbers[..3] > from.numbers[..] {
        missing.push(format!("the releases before {}", site.release(oldest).version));
    }
    let gaps = stream.gaps.iter().filter(|gap| from.numbers < gap.last && gap.first <= to.numbers);
    missing.extend(gaps.filter(|gap| to.builds_on(gap.first, gap.carried)).map(|gap| gap.label.clone()));
    if !to.is_listed && !stream.gaps.iter().any(|gap| (gap.first..=gap.last).contains(&to.numbers)) {
        let is_past_all = to.reach == stream.releases.len();
        missing.push(if is_past_all {
            format!("the releases after {}", site.release(newest).version)
        } else {
            to.name.clone()
        });
    }
    missing
}
