//! Works out which releases lead to which, and which versions a changelog skips.

use portolan_model::version::{Version, minor_of, release_order};
use serde::Serialize;

use crate::content::release::ReleaseBody;

/// A major number from here on is a year, and its versions are not counted one by one.
const FIRST_YEAR: u64 = 1970;

/// A run of versions that a changelog has no notes for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Gap {
    /// The versions, as in `v1.11` or `v1.22.1 to v1.22.4`.
    pub label: String,
    /// The major, minor and patch number of the first.
    pub first: [u64; 3],
    /// Those of the last.
    pub last: [u64; 3],
    /// Whether later minors build on them.
    pub carried: bool,
}

type Step<'a> = (&'a Version, &'a ReleaseBody);

/// For each release of `history`, which is in version order, whether later minors build on it; and the gaps.
pub(super) fn trace(history: &[Step<'_>]) -> (Vec<bool>, Vec<Gap>) {
    let minors: Vec<_> = history.chunk_by(|a, b| a.0.minor() == b.0.minor()).collect();
    let is_calendar = |(version, release): &Step<'_>| {
        let minor = minor_of(&release.version).split_once('.').map_or("", |(_, minor)| minor);
        (FIRST_YEAR..u64::MAX).contains(&version.numbers[0]) || minor.len() > 1 && minor.starts_with('0')
    };
    let is_counted = !history.iter().any(is_calendar);
    let (mut carried, mut gaps) = (Vec::new(), Vec::new());
    for (index, minor) in minors.iter().enumerate() {
        let next = minors.get(index + 1).copied();
        let start = carried.len();
        carried.extend(carried_into(minor, next));
        if is_counted {
            gaps.extend(
                minor.windows(2).zip(&carried[start + 1..]).filter_map(|(pair, carried)| patch_gap(pair, *carried)),
            );
            gaps.extend(next.into_iter().flat_map(|next| gaps_between(minor, next)));
        }
    }
    (carried, gaps)
}

/// The newest version of an older minor that a release of `minor` counts its changes from.
fn base(minor: &[Step<'_>]) -> Option<Version> {
    let bases = minor.iter().filter_map(|(_, release)| release_order(release.since.as_deref()?));
    bases.filter(|base| base.minor() < minor[0].0.minor()).max()
}

/// For each release of `minor`, whether `next` builds on it. It does, unless something shows that it is a backport.
fn carried_into(minor: &[Step<'_>], next: Option<&[Step<'_>]>) -> Vec<bool> {
    let Some(next) = next else { return vec![true; minor.len()] };
    let base = base(next).filter(|base| base.minor() == minor[0].0.minor());
    let (next_version, opener) = next.iter().find(|(version, _)| !version.is_prerelease()).unwrap_or(&next[0]);
    let is_backport = |(version, release): &Step<'_>| match &base {
        _ if !version.is_patch() || **next_version == Version::UPCOMING => false,
        Some(base) => *version > base,
        None if opener.unreleased => false,
        None if release.unreleased => day(opener).is_some(),
        // A date may name only its month.
        None => day(release).zip(day(opener)).is_some_and(|(own, next)| own > next && !own.starts_with(next)),
    };
    minor.iter().map(|step| !is_backport(step)).collect()
}

fn day(release: &ReleaseBody) -> Option<&str> {
    release.date.as_ref()?.iso.as_deref()
}

fn patch_gap(pair: &[Step<'_>], carried: bool) -> Option<Gap> {
    let [(older, _), (newer, release)] = pair else { return None };
    let is_declared = release.since.as_deref().and_then(release_order).is_some_and(|since| since <= **older);
    let [major, minor, patch, _] = newer.numbers;
    let first = [major, minor, older.numbers[2].saturating_add(1)];
    (patch > first[2] && !is_declared).then(|| Gap { carried, ..gap(release, first, [major, minor, patch - 1], 3) })
}

fn gaps_between(older: &[Step<'_>], newer: &[Step<'_>]) -> Vec<Gap> {
    let (version, release) = newer[0];
    if *version == Version::UPCOMING {
        return Vec::new();
    }
    let last = older[older.len() - 1].0;
    let ([old_major, old_minor, old_patch, _], [major, minor, patch, _]) = (last.numbers, version.numbers);
    let mut gaps = Vec::new();
    match base(newer).filter(|base| base.minor() <= last.minor()) {
        Some(base) if base.minor() == last.minor() && base.numbers[2] > old_patch => {
            gaps.push(gap(release, [old_major, old_minor, old_patch + 1], [old_major, old_minor, base.numbers[2]], 3));
        }
        Some(_) => return gaps,
        None => {
            if major - old_major > 1 {
                gaps.push(gap(release, [old_major + 1, 0, 0], [major - 1, 0, 0], 1));
            }
            let first = if major == old_major { old_minor + 1 } else { 0 };
            if minor > first {
                gaps.push(gap(release, [major, first, 0], [major, minor - 1, 0], 2));
            }
        }
    }
    if patch > 0 {
        gaps.push(gap(release, [major, minor, 0], [major, minor, patch - 1], 3));
    }
    gaps
}

/// A gap whose label has `precision` numbers, and is spelled as the version of `neighbour` is.
fn gap(neighbour: &ReleaseBody, first: [u64; 3], last: [u64; 3], precision: usize) -> Gap {
    let prefix = if neighbour.version.starts_with(['v', 'V']) { "v" } else { "" };
    let spell =
        |numbers: [u64; 3]| format!("{prefix}{}", numbers.map(|number| number.to_string())[..precision].join("."));
    let label = if first == last { spell(first) } else { format!("{} to {}", spell(first), spell(last)) };
    Gap { label, first, last, carried: true }
}

#[cfg(test)]
mod tests {
    use portolan_model::changelog::Date;

    use super::*;

    /// Traces releases written as `VERSION[<SINCE][@DATE]`. Gives those off the way, and the gaps.
    fn traced(releases: &str) -> (String, String) {
        let release = |text: &str| {
            let (text, date) = text.split_once('@').map_or((text, None), |(text, date)| (text, Some(date)));
            let (version, since) = text.split_once('<').map_or((text, None), |(text, since)| (text, Some(since)));
            let date = date.map(|date| Date { written: date.into(), iso: Some(date.into()) });
            ReleaseBody { version: version.into(), since: since.map(Into::into), date, ..ReleaseBody::default() }
        };
        let releases: Vec<_> = releases.split(' ').map(release).collect();
        let versions: Vec<_> = releases.iter().map(ReleaseBody::order).collect();
        let (carried, gaps) = trace(&versions.iter().zip(&releases).collect::<Vec<_>>());
        let off = releases.iter().zip(carried).filter(|(_, carried)| !carried).map(|(release, _)| &*release.version);
        (off.collect::<Vec<_>>().join(" "), gaps.iter().map(|gap| &*gap.label).collect::<Vec<_>>().join(", "))
    }

    #[test]
    fn a_stated_base_decides_which_patches_are_on_the_way() {
        assert_eq!(traced("1.0.0 1.0.1 1.0.2 1.1.0-rc.1<1.0.1 1.1.0 1.1.1").0, "1.0.2");
    }

    #[test]
    fn dates_decide_where_no_base_is_stated() {
        assert_eq!(traced("1.0.0@2031-01 1.0.1@2031-02 1.0.2@2031-04 1.1.0@2031-03").0, "1.0.2");
        assert_eq!(traced("1.0.0 1.0.1@2031-03-09 1.1.0@2031-03").0, "");
    }

    #[test]
    fn a_patch_is_on_the_way_unless_something_says_otherwise() {
        assert_eq!(traced("1.0.0 1.0.1 1.1.2 1.2.0@2031-03 1.2.1 Unreleased").0, "");
        assert_eq!(traced("1.0.0 1.1.2 1.2.0<1.0.0").0, "");
    }

    #[test]
    fn skipped_versions_are_gaps() {
        assert_eq!(traced("v1.0.0 v1.0.3 v1.3.1 v3.0.0").1, "v1.0.1 to v1.0.2, v1.1 to v1.2, v1.3.0, v2");
        assert_eq!(traced("1.0.0 1.1.0<1.0.1").1, "1.0.1");
    }

    #[test]
    fn a_stated_jump_or_a_calendar_is_no_gap() {
        assert_eq!(traced("1.0.0 1.0.2<1.0.0 1.5.0<1.0.2").1, "");
        assert_eq!(traced("24.04 24.10 25.04").1, "");
    }
}
