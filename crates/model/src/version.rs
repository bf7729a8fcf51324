//! Release versions and their order.
//!
//! Projects are looser than Semantic Versioning: `v1.9`, `1.2.0-rc10`, `1.2.0rc1`, `24.04.1` and `1.2.3.4` all occur.

/// The words that start the suffix of a pre-release.
const BEFORE: [&str; 12] =
    ["a", "alpha", "b", "beta", "canary", "dev", "m", "nightly", "pre", "preview", "rc", "snapshot"];
/// The words that start the suffix of a later build of a release.
const AFTER: [&str; 7] = ["final", "ga", "hotfix", "p", "patch", "post", "release"];

/// A version. Versions are ordered as releases follow each other, and two spellings of one version are equal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version {
    /// Major, minor, patch and a fourth number. Those that are not written are zero.
    pub numbers: [u64; 4],
    stage: Stage,
    build: Vec<Part>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Stage {
    Before(Vec<Part>),
    Final,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Part {
    Number(u64),
    Word(String),
}

impl Version {
    /// Stands for the changes that have no version yet. It follows every other.
    pub const UPCOMING: Self = Self { numbers: [u64::MAX, 0, 0, 0], stage: Stage::Final, build: Vec::new() };

    /// The major and the minor number.
    pub fn minor(&self) -> (u64, u64) {
        (self.numbers[0], self.numbers[1])
    }

    /// Whether it is an alpha, a release candidate or the like.
    pub fn is_prerelease(&self) -> bool {
        self.stage != Stage::Final
    }

    /// Whether it follows the first release of its minor.
    pub fn is_patch(&self) -> bool {
        self.numbers[2..] != [0, 0]
    }

    /// Whether its suffix, if it has one, is one that versions commonly have. That of `1.1-TEAM` is not.
    pub fn is_conventional(&self) -> bool {
        match &self.stage {
            Stage::Before(parts) => starts_with_one_of(parts, &BEFORE),
            Stage::Final => true,
        }
    }
}

/// The order of a version of the docs, whose name may be a major alone, as `v2` is.
pub fn docs_order(name: &str) -> Option<Version> {
    release_order(name).or_else(|| release_order(&format!("{name}.0")))
}

/// Reads a version of two to four numbers, with or without a `v` and a suffix.
pub fn release_order(version: &str) -> Option<Version> {
    let (written, suffix) = split_numbers(version);
    let mut numbers = [0; 4];
    for (index, number) in written.split('.').enumerate() {
        *numbers.get_mut(index)? = number.parse().ok()?;
    }
    let is_spelled_well = suffix.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-+_".contains(&byte))
        && !suffix.ends_with(['.', '-', '+', '_']);
    if !written.contains('.') || !is_spelled_well {
        return None;
    }
    let (label, build) = suffix.split_once('+').unwrap_or((suffix, ""));
    let (label_parts, build) = (parts(label), parts(build));
    if starts_with_one_of(&label_parts, &AFTER) || label.is_empty() {
        return Some(Version { numbers, stage: Stage::Final, build: [label_parts, build].concat() });
    }
    let is_label = label.starts_with('-') || starts_with_one_of(&label_parts, &BEFORE);
    is_label.then_some(Version { numbers, stage: Stage::Before(label_parts), build })
}

/// Whether `version` spells out its patch number, as `1.2.0` does and `1.2` does not.
pub fn has_patch_number(version: &str) -> bool {
    split_numbers(version).0.matches('.').count() >= 2
}

/// `version` up to the end of its minor number, in its own spelling: `v1.09` for `v1.09.2-rc.1`.
pub fn minor_of(version: &str) -> &str {
    let Some(dot) = version.find('.') else { return version };
    &version[..dot + 1 + version[dot + 1..].bytes().take_while(u8::is_ascii_digit).count()]
}

fn split_numbers(version: &str) -> (&str, &str) {
    let bare = version.strip_prefix(['v', 'V']).unwrap_or(version);
    let length = bare.bytes().take_while(|byte| byte.is_ascii_digit() || *byte == b'.').count();
    bare.split_at(bare[..length].trim_end_matches('.').len())
}

/// The runs of digits and of letters in `text`, so that `rc10` is `rc.10` and follows `rc9`.
fn parts(text: &str) -> Vec<Part> {
    let same_class =
        |a: &u8, b: &u8| a.is_ascii_digit() && b.is_ascii_digit() || a.is_ascii_alphabetic() && b.is_ascii_alphabetic();
    let runs = text.as_bytes().chunk_by(same_class).filter(|run| run[0].is_ascii_alphanumeric());
    let part = |run: &[u8]| {
        let run = String::from_utf8_lossy(run);
        run.parse().map_or_else(|_| Part::Word(run.to_ascii_lowercase()), Part::Number)
    };
    runs.map(part).collect()
}

fn starts_with_one_of(parts: &[Part], words: &[&str]) -> bool {
    matches!(parts.first(), Some(Part::Word(word)) if words.contains(&word.as_str()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_follow_release_order() {
        let versions = "v1.9 1.10.0-alpha.1 1.10.0b2 1.10.0-rc2 v1.10.0-rc.10 v1.10.0 1.10.0+k3s1 1.10.0.1 24.04";
        let versions: Vec<_> = versions.split(' ').map(|version| release_order(version).unwrap()).collect();
        assert!(versions.is_sorted_by(|a, b| a < b));
        assert!(versions.iter().all(|version| *version < Version::UPCOMING));
    }

    #[test]
    fn spellings_of_one_version_are_equal() {
        assert_eq!(release_order("v1.2-RC1"), release_order("1.2.0-rc.1"));
        assert!(!release_order("1.2.0-hotfix1").unwrap().is_prerelease());
    }

    #[test]
    fn other_text_is_no_version() {
        for text in ["", "v2", "1.x", "1.2.x", "1.99+", "1..2", "1.2.3.4.5", "1.2GB", "1.2.", "1.99999999999999999999"]
        {
            assert_eq!(release_order(text), None, "{text}");
        }
    }

    #[test]
    fn a_minor_keeps_its_spelling() {
        assert_eq!(["v24.04.1", "1.2-rc.1", "Unreleased"].map(minor_of), ["v24.04", "1.2", "Unreleased"]);
    }
}
