//! Marks in a note's text: tags, scopes, calls to action and the ids of vulnerabilities.

use std::ops::Range;

use portolan_model::changelog::Role;

/// How often a word is looked at in one note.
const MOST_OCCURRENCES: usize = 64;
/// The types of Conventional Commits, each with the name of its kind.
#[rustfmt::skip]
const COMMIT_TYPES: [(&str, &str); 11] = [
    ("feat", "Feature"), ("fix", "Bug fix"), ("bugfix", "Bug fix"), ("docs", "Documentation"), ("perf", "Performance"),
    ("refactor", "Refactoring"), ("chore", "Maintenance"), ("build", "Maintenance"), ("ci", "Maintenance"),
    ("test", "Tests"), ("revert", "Revert"),
];

/// The tag in capitals that `text` starts with, as in `[BUGFIX] …`, and the text after it.
pub(super) fn tag(text: &str) -> Option<(&str, &str)> {
    let bold = if text.starts_with("**") { "**" } else { "" };
    let (tag, rest) = text[bold.len()..].strip_prefix('[')?.split_once(']')?;
    let rest = rest.strip_prefix(bold)?.trim_start_matches(':').strip_prefix(' ')?;
    let is_tag = tag.len() > 2 && tag.bytes().all(|byte| byte.is_ascii_uppercase() || b"/ ".contains(&byte));
    is_tag.then(|| (tag, rest.trim_start()))
}

/// `text` without the commit that it starts with: a hash, which may be in brackets, in a code span or a link.
pub(super) fn after_commit(text: &str) -> &str {
    let Some((first, rest)) = text.split_once(' ') else { return text };
    let hash = first.trim_start_matches(['[', '(', '`']).split([']', ')', '`', ':']).next().unwrap_or_default();
    let is_hash = (7..=40).contains(&hash.len())
        && hash.bytes().all(|byte| byte.is_ascii_hexdigit())
        && hash.bytes().any(|byte| byte.is_ascii_digit());
    if is_hash { rest.trim_start_matches([' ', '-']) } else { text }
}

/// What the start of a note says of it.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Opening<'t> {
    pub(super) kind: Option<&'static str>,
    pub(super) scope: Option<&'t str>,
    pub(super) role: Option<Role>,
}

/// Reads `feat(api)!: …`, `**api:** …`, `*(api)* …`, or a first word such as `Deprecate`.
pub(super) fn opening(text: &str) -> Opening<'_> {
    let (first, rest) = text.split_once(' ').unwrap_or((text, ""));
    let between = |start: &str, end: &str| first.strip_prefix(start)?.strip_suffix(end);
    let scope = between("**", ":**").or(between("**", "**:")).or(between("*(", ")*")).or(between("**(", ")**"));
    if let Some(scope) = scope.filter(|scope| !scope.contains(char::is_uppercase)) {
        return Opening { scope: Some(scope), ..by_verb(rest.split(' ').next().unwrap_or_default()) };
    }
    let Some(prefix) = first.strip_suffix(':') else { return by_verb(first) };
    let (name, scope) = prefix.trim_end_matches('!').split_once('(').unwrap_or((prefix.trim_end_matches('!'), ""));
    match COMMIT_TYPES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
        Some((_, kind)) => Opening {
            kind: Some(kind),
            scope: scope.strip_suffix(')'),
            role: prefix.ends_with('!').then_some(Role::Action),
        },
        None => by_verb(name),
    }
}

fn by_verb(word: &str) -> Opening<'static> {
    let (kind, role) = match word.trim_start_matches(['[', '*']) {
        "Fix" | "Fixed" | "Fixes" => (Some("Fixed"), None),
        "Add" | "Added" | "Adds" => (Some("Added"), None),
        "Remove" | "Removed" | "Removes" => (Some("Removed"), None),
        "Deprecate" | "Deprecated" | "Deprecates" => (Some("Deprecated"), Some(Role::Deprecation)),
        _ => (None, None),
    };
    Opening { kind, scope: None, role }
}

/// Whether `text` marks itself as needing action, or as a breaking change. Merely using those words is not enough.
pub(super) fn calls_for_action(text: &str) -> bool {
    let lower = text.to_ascii_lowercase();
    let required = occurrences(&lower, "required").filter_map(|found| {
        let before = lower[..found.start].strip_suffix([' ', '-', '_'])?.strip_suffix("action")?;
        Some(before.len()..found.end)
    });
    let breaking = occurrences(&lower, "breaking").map(|found| {
        let noun = [" changes", " change", "-change"].into_iter().find(|noun| lower[found.end..].starts_with(noun));
        found.start..found.end + noun.map_or(0, str::len)
    });
    required.chain(breaking).any(|found| {
        let (before, after) = (&lower[..found.start], &lower[found.end..]);
        let lead = before.trim_end_matches([' ', '*', '_', '[', '(', '-']);
        let last_words = || lead.rsplit([' ', '\n']).take(2);
        let is_denied = last_words()
            .any(|word| ["no", "not", "non", "without"].contains(&word.trim_start_matches(['(', '*'])))
            || [": no", ": none", ":** no", ":** none"]
                .iter()
                .any(|answer| after.trim_end_matches(['.', '\n']) == *answer);
        let opens_line = lead.is_empty() || lead.ends_with('\n') && text.as_bytes()[found.start].is_ascii_uppercase();
        let is_set_off = after.starts_with(':') && !lead.ends_with(char::is_alphanumeric)
            || after.starts_with(':') && found.len() > "breaking".len()
            || before.ends_with(['[', '*', '(']) && after.starts_with([']', '*', ')', ':', '!'])
            // As in `[Breaking on old clusters]` and `*breaking :warning:*`.
            || before.ends_with('[') && after.split_once(']').is_some_and(|(_, rest)| !rest.starts_with(['(', '[']))
            || before.ends_with('*') && (after.starts_with(" :") || after.starts_with(" ⚠"))
            || !text[found.clone()].contains(char::is_lowercase);
        !is_denied && (is_set_off || opens_line && found.len() > "breaking".len())
    })
}

fn occurrences<'t>(text: &'t str, word: &'static str) -> impl Iterator<Item = Range<usize>> + 't {
    // `contains` is several times faster than a search, and nearly always says no.
    let found = text.contains(word).then(|| text.match_indices(word));
    found.into_iter().flatten().take(MOST_OCCURRENCES).map(|(at, word)| at..at + word.len())
}

/// Whether `text` only says that there is nothing to say.
pub(super) fn says_nothing(text: &str) -> bool {
    const LONGEST: usize = 120;
    let text = text.trim().trim_matches(|letter: char| letter.is_ascii_punctuation());
    let lower = || text.to_lowercase();
    let starts =
        ["there are no ", "there is no ", "there were no ", "no known ", "no urgent ", "no breaking ", "no action "];
    text.len() < LONGEST
        && !text.contains(". ")
        && !text.contains([',', '\n'])
        && (["none", "n/a", "nothing", "nothing has changed", "no changes"].contains(&lower().as_str())
            || starts.iter().any(|start| lower().starts_with(start)))
}

/// The CVE and GHSA ids in `text`, each once.
pub(super) fn vulnerabilities(text: &str) -> Vec<String> {
    let mut ids: Vec<_> = vulnerability_ranges(text).map(|id| spelled(&text[id])).collect();
    ids.sort_unstable();
    ids.dedup();
    ids
}

/// Where the CVE and GHSA ids of `text` stand.
pub(super) fn vulnerability_ranges(text: &str) -> impl Iterator<Item = Range<usize>> {
    memchr::memchr_iter(b'-', text.as_bytes()).filter_map(|at| vulnerability_at(text, at))
}

/// The vulnerability ids and the bare numbers, such as `#901`, in `text`.
pub(super) fn linkable(text: &str) -> impl Iterator<Item = Range<usize>> {
    let bytes = text.as_bytes();
    memchr::memchr2_iter(b'-', b'#', bytes).filter_map(move |at| {
        if bytes[at] == b'-' {
            return vulnerability_at(text, at);
        }
        let end = at + 1 + bytes[at + 1..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        let stands_alone = (at == 0 || b" \n([,".contains(&bytes[at - 1]))
            && !bytes.get(end).is_some_and(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(byte));
        // `#1` is more often a rank than a ticket, and `#000000` is a colour.
        (stands_alone && end > at + 2 && bytes[at + 1] != b'0').then_some(at..end)
    })
}

/// The usual spelling of a vulnerability's `id`.
pub(super) fn spelled(id: &str) -> String {
    let (prefix, rest) = id.split_once('-').unwrap_or_default();
    format!("{}-{}", prefix.to_ascii_uppercase(), rest.to_ascii_lowercase())
}

/// The id whose first hyphen is at `hyphen`.
fn vulnerability_at(text: &str, hyphen: usize) -> Option<Range<usize>> {
    let (before, after) = text.as_bytes().split_at(hyphen);
    let start_of = |prefix: &str| {
        let start = hyphen.checked_sub(prefix.len())?;
        let follows_word = start > 0 && before[start - 1].is_ascii_alphanumeric();
        (before[start..].eq_ignore_ascii_case(prefix.as_bytes()) && !follows_word).then_some(start)
    };
    let group = |at: usize, class: fn(&u8) -> bool| match after.get(at..) {
        Some([b'-', rest @ ..]) => rest.iter().take_while(|byte| class(byte)).count(),
        _ => 0,
    };
    if let Some(start) = start_of("CVE") {
        let serial = group(5, u8::is_ascii_digit);
        return (group(0, u8::is_ascii_digit) == 4 && serial >= 4).then_some(start..hyphen + 6 + serial);
    }
    let start = start_of("GHSA")?;
    [0, 5, 10].into_iter().all(|at| group(at, u8::is_ascii_alphanumeric) == 4).then_some(start..hyphen + 15)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_call_for_action_is_set_off_from_the_text() {
        let calls = [
            "ACTION REQUIRED: move",
            "Action required for plugin authors.",
            "It moved. [action required] Edit it.",
            "It moved.\n**Action Required:** edit it",
            "Action-required: move",
            "It moved, ACTION_REQUIRED",
            "*(api)* [**breaking**] Rename",
            "**BREAKING**: rename",
            "Breaking change: rename",
            "Use sidecars [Breaking before v1.29]",
            "Store: *breaking :warning:* rename",
        ];
        calls.iter().for_each(|text| assert!(calls_for_action(text), "{text}"));
        let others = [
            "No action required.",
            "There is no user ACTION REQUIRED",
            "Logs the action required by the policy",
            "Action required: none",
            "A non-breaking change",
            "Fix circuit breaking: it tripped early",
            "Breaking out of the loop now works",
            "See the [breaking changes policy](https://x.org)",
        ];
        others.iter().for_each(|text| assert!(!calls_for_action(text), "{text}"));
    }

    #[test]
    fn vulnerabilities_are_found_in_any_case() {
        let text = "cve-2031-0001, CVE-2031-1234567 and https://x.org/GHSA-ab12-cd34-EF56; not CVE-31-1 or CVE-2031-";
        assert_eq!(vulnerabilities(text), ["CVE-2031-0001", "CVE-2031-1234567", "GHSA-ab12-cd34-ef56"]);
    }

    #[test]
    fn only_numbers_that_stand_alone_are_linkable() {
        let text = "See #901 (#902), a/b#903, &#35; #1 #000000 #12ab";
        assert_eq!(linkable(text).map(|found| &text[found]).collect::<Vec<_>>(), ["#901", "#902"]);
    }
}
