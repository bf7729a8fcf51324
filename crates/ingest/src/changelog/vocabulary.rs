//! What the words of one heading, or of a note's tag, mean. `context` works out what nested headings mean together.

use std::sync::LazyLock;

use portolan_model::changelog::Role;

use super::{
    phrases::{Phrases, Word},
    wording::Hint,
};

/// A heading with more words than this names a subject, not a kind or an area.
pub(super) const LONGEST_NAME: usize = 5;

/// What a heading is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    /// It gives its section a role, as `Known Issues` does.
    Role(Role),
    /// A kind of change, such as `Bug fixes`.
    Kind,
    /// A kind that tells little, such as `Other notable changes`.
    Vague,
    /// It says that the headings under it are kinds.
    ListOfKinds,
    /// It only introduces what follows, as `Changelog since v1.2.0` does.
    Frame,
    /// An area or a subject.
    Topic,
}

/// Which headings a row of [`MEANINGS`] is for.
#[derive(Clone, Copy)]
enum For {
    All,
    /// Those of at most [`LONGEST_NAME`] words. A longer one merely uses the words.
    Short,
    /// Those with none of the [`DENIALS`].
    Undenied,
}

/// The first row with a phrase in the heading gives its meaning. [`super::phrases`] says how to read a phrase.
#[rustfmt::skip]
const MEANINGS: &[(Meaning, For, &[&str])] = &[
    (Meaning::Role(Role::Security), For::All, &["^cve|ghsa"]),
    (Meaning::ListOfKinds, For::All, &["by kind|type ."]),
    (Meaning::Role(Role::Action), For::Undenied, &[
        "breaking|breakingchange|breakingchanges|urgent",
        "action|actions required|needed",
        "required action|actions",
        "before upgrading|upgrade|you",
        "upgrade|upgrading|migration notes|note|notice|guide|steps|instructions",
        "upgrade changes|considerations",
        "incompatible changes|change",
        "backward|backwards incompatible|incompatibilities",
        "^upgrading .",
        "^warning _",
    ]),
    (Meaning::Role(Role::KnownIssue), For::All, &["known issue|issues|problems|bugs|limitations"]),
    (Meaning::Role(Role::Downloads), For::All, &["^downloads|download|checksums|assets .", "^downloads for"]),
    (Meaning::Role(Role::Aside), For::All, &[
        "^contents|credits|acknowledgements|acknowledgments|thanks .",
        "^table of contents .",
        "^previous releases",
        "^thanks|thank|shout _",
        "thanks|thank to|you|go",
        "who contributed",
    ]),
    (Meaning::Role(Role::Aside), For::Short, &["contributors|committers"]),
    (Meaning::Role(Role::Deprecation), For::All, &["deprecated|deprecation|deprecations|depreciated"]),
    (Meaning::Role(Role::Deprecation), For::Short, &["removed|removal|removals"]),
    (Meaning::Role(Role::Security), For::Short, &[
        "^security .",
        "^security authentication .",
        "security advisories|advisory|content|fix|fixes|information|issues|notice|notices|update|updates",
        "vulnerability|vulnerabilities|cves",
    ]),
    (Meaning::Role(Role::Dependencies), For::Short, &["dependency|dependencies|deps"]),
    (Meaning::Role(Role::Api), For::All, &["^api .", "^changes to api"]),
    (Meaning::Role(Role::Api), For::Short, &["api|crd change|changes"]),
    (Meaning::Role(Role::Themes), For::All, &["themes|highlights", "whats new"]),
    (Meaning::Frame, For::All, &["since|changelog", "release notes", "^whats changed .", "^all changes ."]),
    (Meaning::Kind, For::All, &["^new ."]),
];

/// These take back a call for action, as in `Non-breaking changes`.
const DENIALS: &[&str] = &["no|non|not", "circuit|tie breaking"];

/// Headings and tags that call for no action outright, but under which projects put what may need some.
const HINTS: &[(Hint, &[&str])] = &[
    (
        Hint::Warning,
        &[
            "^important|warning|caution|attention|upgrade|migration .",
            "important|behavior|behaviour|behavioral|behavioural change|changes|note|notes|notice",
            "change|changes in|to behavior|behaviour",
        ],
    ),
    (Hint::Removal, &["^removed|removal|removals ."]),
    // The tag `[CHANGE]` is for what alters behaviour, as opposed to `[FEATURE]` and `[BUGFIX]`.
    (Hint::Change, &["^change .", "^change bugfix|feature|enhancement ."]),
];

#[rustfmt::skip]
const KIND_WORDS: &[&str] = &[
    "added", "additions", "bug", "bugfix", "bugfixes", "bugs", "changed", "chore", "chores", "cleanup", "cleanups",
    "design", "docs", "documentation", "enhancement", "enhancements", "failing", "feat", "feature", "features", "fix",
    "fixed", "fixes", "fixing", "improved", "improvements", "maintenance", "perf", "performance", "refactor", "refactoring",
    "hotfix", "implemented", "regression", "revert", "reverts", "styling", "uncategorized",
];
const VAGUE_WORDS: &[&str] = &["change", "changes", "else", "misc", "miscellaneous", "other", "others"];
/// Words that may stand beside a kind's name and leave it that kind.
#[rustfmt::skip]
const QUALIFYING_WORDS: &[&str] = &[
    "and", "everything", "flake", "general", "important", "major", "minor", "new", "notable", "or", "patch", "small",
    "tasks", "test",
];
/// A list under one of these may describe the release, and not what changed in it.
#[rustfmt::skip]
const TITLES_OF_FACTS: &[&str] = &[
    "components", "container image", "container images", "docker images", "image", "images",
    "kubernetes version support", "overview", "statistics", "supported kubernetes versions", "supported versions",
];

/// The phrases of [`MEANINGS`], and after them the [`DENIALS`].
static MEANING_PHRASES: LazyLock<Phrases> =
    LazyLock::new(|| Phrases::new(MEANINGS.iter().map(|(_, _, phrases)| *phrases).chain([DENIALS]), &[]));
static HINT_PHRASES: LazyLock<Phrases> = LazyLock::new(|| Phrases::new(HINTS.iter().map(|(_, phrases)| *phrases), &[]));

/// What `title` is.
pub(super) fn meaning(title: &str) -> Meaning {
    let words = words(title);
    if words.is_empty() || title.starts_with('(') {
        return Meaning::Frame;
    }
    let found = MEANING_PHRASES.find(&words);
    let applies = |headings: For| match headings {
        For::All => true,
        For::Short => words.len() <= LONGEST_NAME,
        For::Undenied => !found.has(MEANINGS.len()),
    };
    let row = MEANINGS.iter().enumerate().find(|(index, (_, headings, _))| found.has(*index) && applies(*headings));
    row.map_or_else(|| kind_or_topic(title), |(_, (meaning, ..))| *meaning)
}

/// What `title` hints at for all that stands under it.
pub(super) fn hint(title: &str) -> Hint {
    let found = HINT_PHRASES.find(&words(title));
    HINTS.iter().enumerate().find(|(index, _)| found.has(*index)).map_or(Hint::Nothing, |(_, (hint, _))| *hint)
}

/// The meaning of a heading that no row of [`MEANINGS`] is for.
fn kind_or_topic(title: &str) -> Meaning {
    let lower = title.to_lowercase();
    let words: Vec<_> = split(&lower).collect();
    let has = |list: &[&str]| words.iter().any(|word| list.contains(word));
    let has_only = |lists: &[&[&str]]| words.iter().all(|word| lists.iter().any(|list| list.contains(word)));

    let is_plain_kind = has(KIND_WORDS) && has_only(&[KIND_WORDS, VAGUE_WORDS, QUALIFYING_WORDS]);
    // As in `Helm chart fixes`.
    let is_kind_of_area = words.len() <= 3 && has(&["features", "fixes"]);
    let is_plainly_vague = has(VAGUE_WORDS) && has_only(&[VAGUE_WORDS, QUALIFYING_WORDS]);
    // As in `Changes in this release`, `Detailed list of changes` and `User-facing changes`.
    let is_wordily_vague = words.len() > 2 && (words[0] == "changes" || has(&["detailed", "facing"]));
    if is_plain_kind || is_kind_of_area {
        Meaning::Kind
    } else if is_plainly_vague || is_wordily_vague {
        Meaning::Vague
    } else {
        Meaning::Topic
    }
}

fn words(title: &str) -> Vec<Word> {
    split(title).enumerate().map(|(at, word)| Word::new(word, at == 0)).collect()
}

fn split(title: &str) -> impl Iterator<Item = &str> {
    let parts = title.split(|letter: char| !letter.is_alphanumeric() && !"'’".contains(letter));
    parts.filter(|part| part.contains(char::is_alphanumeric))
}

/// Whether a list under `title` may describe the release, as a list of its images does.
pub(super) fn heads_facts(title: &str) -> bool {
    let name = name_of(title);
    TITLES_OF_FACTS.iter().any(|known| known.eq_ignore_ascii_case(name))
}

/// `title` without the emoji and the punctuation around it.
pub(super) fn name_of(title: &str) -> &str {
    let is_decoration = |letter: char| !letter.is_alphanumeric() && !"()[]".contains(letter);
    title.trim_matches(is_decoration)
}
