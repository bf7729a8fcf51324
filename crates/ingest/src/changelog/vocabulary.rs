//! What the words of a section's heading, or of a note's tag, say about the notes under it.

use portolan_model::changelog::Role;

/// A heading with more words than this names a subject, not a kind or an area.
const LONGEST_NAME: usize = 5;
#[rustfmt::skip]
const KIND_WORDS: &[&str] = &[
    "added", "additions", "bug", "bugfix", "bugfixes", "bugs", "changed", "chore", "chores", "cleanup", "cleanups",
    "design", "docs", "documentation", "enhancement", "enhancements", "failing", "feat", "feature", "features", "fix",
    "fixed", "fixes", "improved", "improvements", "maintenance", "perf", "performance", "refactor", "refactoring",
    "hotfix", "implemented", "regression", "revert", "reverts", "styling", "uncategorized",
];
const VAGUE_WORDS: &[&str] = &["change", "changes", "else", "misc", "miscellaneous", "other", "others"];
/// Words that may stand beside a kind's name and leave it that kind.
#[rustfmt::skip]
const QUALIFYING_WORDS: &[&str] = &[
    "and", "everything", "flake", "general", "important", "major", "minor", "new", "notable", "or", "patch", "small",
    "tasks", "test",
];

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

/// What the headings above a note say of it.
#[derive(Clone, Debug, Default)]
pub(super) struct Context {
    pub(super) role: Role,
    /// The kind of change, or nothing.
    pub(super) kind: String,
    pub(super) areas: Vec<String>,
    /// What the nearest heading is.
    meaning: Option<Meaning>,
    /// Whether the nearest heading names a subject of its own.
    pub(super) is_topic: bool,
    has_clear_kind: bool,
}

impl Context {
    /// The context under a heading with `title`, which stands in this one.
    pub(super) fn enter(&self, title: &str) -> Self {
        let name = name_of(title);
        let mut meaning = meaning(title);
        // Generators put an emoji before each kind.
        let has_emoji = title.starts_with(|first: char| first > '\u{2190}' && !first.is_alphanumeric());
        if self.meaning == Some(Meaning::ListOfKinds) || has_emoji && self.meaning.is_none() && !name.contains(' ') {
            meaning = match meaning {
                Meaning::Topic | Meaning::Vague => Meaning::Kind,
                other => other,
            };
        }
        let is_about_one = matches!(self.role, Role::Action | Role::KnownIssue | Role::Themes)
            && matches!(meaning, Meaning::Role(Role::Deprecation | Role::Api | Role::Security | Role::Dependencies))
            && name.contains(' ');
        let mut inner =
            Self { meaning: Some(meaning), is_topic: meaning == Meaning::Topic || is_about_one, ..self.clone() };
        let is_short = name.split(' ').count() <= LONGEST_NAME;
        match (self.role, meaning) {
            (_, Meaning::Frame | Meaning::ListOfKinds) => {}
            (Role::Dependencies, Meaning::Role(Role::Deprecation) | Meaning::Kind | Meaning::Vague) => {}
            (Role::Action, Meaning::Role(Role::Deprecation | Role::Api | Role::Security | Role::Dependencies)) => {}
            (Role::Themes | Role::KnownIssue, Meaning::Role(Role::Api | Role::Security | Role::Dependencies))
                if name.contains(' ') => {}
            (Role::KnownIssue, Meaning::Role(_)) if !is_short => {}
            // Under `Features`, `Security` is an area.
            (Role::Change, Meaning::Role(Role::Security)) if !self.kind.is_empty() && !name.contains(' ') => {
                inner.areas.push(name.to_owned());
            }
            (_, Meaning::Role(role)) if role == self.role => {}
            (_, Meaning::Role(role @ (Role::Themes | Role::Downloads | Role::Aside))) => inner.role = role,
            (_, Meaning::Role(role)) => {
                (inner.role, inner.has_clear_kind) = (role, true);
                inner.kind = if is_short && !name.contains(['.', ':']) { name } else { plain_name(role) }.to_owned();
            }
            (Role::KnownIssue | Role::Themes | Role::Downloads | Role::Aside, Meaning::Kind) => {
                (inner.role, inner.kind, inner.has_clear_kind) = (Role::Change, name.to_owned(), true);
            }
            // Features are deprecated, but fixes and improvements are not.
            (Role::Deprecation, Meaning::Kind) if !name.eq_ignore_ascii_case("features") => {
                (inner.role, inner.kind) = (Role::Change, name.to_owned());
            }
            (_, Meaning::Kind) if !self.has_clear_kind => (inner.kind, inner.has_clear_kind) = (name.to_owned(), true),
            (_, Meaning::Vague) if self.kind.is_empty() => inner.kind = name.to_owned(),
            (Role::Change | Role::Action | Role::Deprecation | Role::Api, Meaning::Topic) if is_short => {
                inner.areas.extend(Some(area_name(name).to_owned()).filter(|area| !area.is_empty()));
            }
            _ => {}
        }
        inner
    }
}

/// What `title` is.
pub(super) fn meaning(title: &str) -> Meaning {
    let lower = title.to_lowercase().replace(['\'', '’'], "");
    let words: Vec<_> = lower.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let has = |list: &[&str]| words.iter().any(|word| list.contains(word));
    let is_all = |lists: &[&[&str]]| words.iter().all(|word| lists.iter().any(|list| list.contains(word)));
    match words[..] {
        _ if title.starts_with('(') => Meaning::Frame,
        [] => Meaning::Frame,
        ["cve" | "ghsa", ..] => Meaning::Role(Role::Security),
        [.., "by", "kind" | "type"] => Meaning::ListOfKinds,
        _ => match role(&words) {
            Some(role) => Meaning::Role(role),
            None if has(&["since", "changelog"]) || lower.contains("release notes") => Meaning::Frame,
            None if matches!(words[..], ["whats", "changed"] | ["all", "changes"]) => Meaning::Frame,
            None if words[..] == ["new"] => Meaning::Kind,
            None if has(KIND_WORDS) && is_all(&[KIND_WORDS, VAGUE_WORDS, QUALIFYING_WORDS]) => Meaning::Kind,
            None if words.len() <= 3 && has(&["features", "fixes"]) => Meaning::Kind,
            None if has(VAGUE_WORDS) && is_all(&[VAGUE_WORDS, QUALIFYING_WORDS]) => Meaning::Vague,
            None if words.len() > 2 && (words[0] == "changes" || has(&["detailed", "facing"])) => Meaning::Vague,
            None => Meaning::Topic,
        },
    }
}

/// Whether a list under `title` may describe the release, as a list of its images does.
pub(super) fn heads_facts(title: &str) -> bool {
    #[rustfmt::skip]
    const TITLES: &[&str] = &[
        "components", "container image", "container images", "docker images", "image", "images",
        "kubernetes version support", "overview", "statistics", "supported kubernetes versions", "supported versions",
    ];
    let name = name_of(title);
    TITLES.iter().any(|known| known.eq_ignore_ascii_case(name))
}

fn role(words: &[&str]) -> Option<Role> {
    let has = |list: &[&str]| words.iter().any(|word| list.contains(word));
    let pair = |first: &[&str], second: &[&str]| {
        words.windows(2).any(|pair| first.contains(&pair[0]) && second.contains(&pair[1]))
    };
    let is_short = words.len() <= LONGEST_NAME;
    let needs_action = has(&["breaking", "urgent"]) && !pair(&["circuit", "tie"], &["breaking"])
        || pair(&["action", "actions"], &["required", "needed"])
        || pair(&["required"], &["action", "actions"])
        || pair(&["before"], &["upgrading", "upgrade", "you"])
        || pair(&["upgrade", "upgrading", "migration"], &["notes", "note", "notice", "guide", "steps", "instructions"])
        || pair(&["incompatible"], &["changes", "change"])
        || pair(&["upgrade"], &["changes", "considerations"])
        || pair(&["backward", "backwards"], &["incompatible", "incompatibilities"])
        || matches!(words, ["upgrading"] | ["warning", _, ..]) && !has(&["breaking"]);
    Some(match words {
        _ if needs_action && !has(&["no", "non", "not"]) => Role::Action,
        _ if pair(&["known"], &["issue", "issues", "problems", "bugs", "limitations"]) => Role::KnownIssue,
        ["downloads" | "download" | "checksums" | "assets"] | ["downloads", "for", ..] => Role::Downloads,
        ["contents" | "credits" | "acknowledgements" | "acknowledgments" | "thanks"]
        | ["table", "of", "contents"]
        | ["thanks" | "thank" | "shout", _, ..]
        | [_, "thanks" | "thank", "to" | "you" | "go", ..]
        | ["previous", "releases", ..] => Role::Aside,
        _ if is_short && has(&["contributors", "committers"]) || pair(&["who"], &["contributed"]) => Role::Aside,
        _ if has(&["deprecated", "deprecation", "deprecations", "depreciated"]) => Role::Deprecation,
        _ if is_short && has(&["removed", "removal", "removals"]) => Role::Deprecation,
        ["security"] | ["security", "authentication"] => Role::Security,
        _ if is_short && has(&["vulnerability", "vulnerabilities", "cves"]) => Role::Security,
        _ if is_short && pair(&["security"], SECURITY_NOUNS) => Role::Security,
        _ if is_short && has(&["dependency", "dependencies", "deps"]) => Role::Dependencies,
        ["api"] | ["changes", "to", "api", ..] => Role::Api,
        _ if is_short && pair(&["api", "crd"], &["change", "changes"]) => Role::Api,
        _ if has(&["themes", "highlights"]) || pair(&["whats"], &["new"]) => Role::Themes,
        _ => return None,
    })
}

#[rustfmt::skip]
const SECURITY_NOUNS: &[&str] = &[
    "advisories", "advisory", "content", "fix", "fixes", "information", "issues", "notice", "notices", "update",
    "updates",
];

/// The kind of the notes under a heading that has `role` and is too long to be a kind's name.
fn plain_name(role: Role) -> &'static str {
    match role {
        Role::Action => "Action required",
        Role::Security => "Security",
        Role::KnownIssue => "Known issues",
        Role::Api => "API changes",
        Role::Dependencies => "Dependencies",
        _ => "Deprecation",
    }
}

/// `title` without the emoji and the punctuation around it.
fn name_of(title: &str) -> &str {
    let is_decoration = |letter: char| !letter.is_alphanumeric() && !"()[]".contains(letter);
    title.trim_matches(is_decoration)
}

/// `name` without the `SIG` that some areas have.
pub(super) fn area_name(name: &str) -> &str {
    let mut name = name.trim();
    while let Some(rest) = name.strip_prefix("SIG ").or(name.strip_prefix("SIG-")) {
        name = rest.trim_start();
    }
    name
}

#[cfg(test)]
mod tests {
    use super::*;

    fn context(titles: &[&str]) -> (Role, String, String) {
        let context = titles.iter().fold(Context::default(), |outer, title| outer.enter(title));
        (context.role, context.kind, context.areas.join("+"))
    }

    #[test]
    fn headings_give_role_kind_and_area() {
        let cases: [(&[&str], Role, &str, &str); 14] = [
            (&["Changes by Kind", "Bug or Regression"], Role::Change, "Bug or Regression", ""),
            (&["Changes by Kind", "Brand New Label"], Role::Change, "Brand New Label", ""),
            (&["Changelog since v1.0.0", "Action Required"], Role::Action, "Action Required", ""),
            (&["Urgent Upgrade Notes", "(No, really)", "SIG Node"], Role::Action, "Urgent Upgrade Notes", "Node"),
            (&["⚠ BREAKING CHANGES", "Removed"], Role::Action, "BREAKING CHANGES", ""),
            (&["Non-breaking changes"], Role::Change, "", "Non-breaking changes"),
            (&["🐛 Bug Fixes"], Role::Change, "Bug Fixes", ""),
            (&["Other notable changes", "Bug fixes"], Role::Change, "Bug fixes", ""),
            (&["Notable Features", "Security"], Role::Change, "Notable Features", "Security"),
            (&["Removed"], Role::Deprecation, "Removed", ""),
            (&["Dependencies", "Removed"], Role::Dependencies, "Dependencies", ""),
            (&["Known Issues", "Bug or Regression"], Role::Change, "Bug or Regression", ""),
            (&["What’s New (Major Themes)", "Security fixes for drivers"], Role::Themes, "", ""),
            (&["Package clientv3"], Role::Change, "", "Package clientv3"),
        ];
        for (titles, role, kind, areas) in cases {
            assert_eq!(context(titles), (role, kind.into(), areas.into()), "{titles:?}");
        }
    }
}
