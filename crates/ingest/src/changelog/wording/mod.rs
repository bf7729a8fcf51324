//! What a note or a paragraph says about an upgrade, where no heading and no mark says it.
//!
//! `signs` has the phrases, and `sentences` reads the text for them. A sentence is judged alone.

mod sentences;
mod signs;

use std::sync::LazyLock;

use super::{
    markers,
    phrases::{Phrases, Word},
};

/// The lists of `signs`, in the order in which [`SIGNS`] has them.
#[derive(Clone, Copy)]
enum Sign {
    Warning,
    Removal,
    Change,
    Harmless,
    Internal,
    Workshop,
    Courtesy,
    NotAFix,
    NotAFault,
    Bump,
}

static SIGNS: LazyLock<Phrases> = LazyLock::new(|| {
    use signs::*;
    let lists = [WARNINGS, REMOVALS, CHANGES, HARMLESS, INTERNAL, WORKSHOP, COURTESIES, NOT_A_FIX, NOT_A_FAULT, BUMPS];
    Phrases::new(lists, SETS)
});

/// How far from a vulnerability's id its sentence is read, in bytes.
const REACH: usize = 160;

/// What the wording of a text hints at, from the mildest to the gravest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Hint {
    #[default]
    Nothing,
    /// A name, a default or a rule is not what it was.
    Change,
    /// Something is gone.
    Removal,
    /// It warns those who upgrade, or tells them what to do.
    Warning,
}

/// The gravest hint of the Markdown in `text`.
pub(super) fn hint(text: &str) -> Hint {
    if is_alert(text) {
        return Hint::Warning;
    }
    let mut gravest = Hint::Nothing;
    // A note that opens as a fix or as work on the tests goes on to describe that, in any words.
    let mut only_warnings_count = None;
    sentences::read(text, |words| {
        let found = SIGNS.find(words);
        let has = |sign: Sign| found.has(sign as usize);
        let only_warnings_count = *only_warnings_count.get_or_insert(has(Sign::Harmless) || has(Sign::Workshop));
        let hint = match () {
            _ if has(Sign::Harmless) || has(Sign::Workshop) => Hint::Nothing,
            _ if has(Sign::Warning) => Hint::Warning,
            _ if only_warnings_count || has(Sign::Internal) => Hint::Nothing,
            _ if has(Sign::Removal) => Hint::Removal,
            _ if has(Sign::Change) => Hint::Change,
            _ => Hint::Nothing,
        };
        gravest = gravest.max(hint);
    });
    gravest
}

/// Whether a heading with `title` stands above work on the docs or the tests.
pub(super) fn is_workshop(title: &str) -> bool {
    says(title, Sign::Workshop)
}

/// Whether `text` thanks people, or points to the full list of changes.
pub(super) fn is_courtesy(text: &str) -> bool {
    says(text, Sign::Courtesy)
}

/// Whether `text` only gives a part of the project a newer version.
pub(super) fn is_bump(text: &str) -> bool {
    says(text, Sign::Bump) && !["default", "minimum", "require"].iter().any(|word| text.contains(word))
}

fn says(text: &str, sign: Sign) -> bool {
    let mut is_found = false;
    sentences::read(text, |words| is_found |= SIGNS.find(words).has(sign as usize));
    is_found
}

/// Whether `text` is a call-out such as `> [!IMPORTANT]`, `!!! warning` or `**Warning**:`, or has a warning sign.
fn is_alert(text: &str) -> bool {
    const WORDS: [&str; 5] = ["important", "warning", "caution", "danger", "attention"];
    let (markup, rest) = text.split_at(text.find(char::is_alphanumeric).unwrap_or(0));
    let (word, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii_alphabetic).count());
    let is_set_off = after.starts_with([':', '!']) || !markup.is_empty() && !markup.contains(['`', '"']);
    let has_sign = text.contains(":warning:") || !text.is_ascii() && text.contains(['⚠', '🚨', '❗', '‼']);
    has_sign || is_set_off && WORDS.iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// The ids of the vulnerabilities that `text` deals with, each once. Those that it only names are left out.
pub(super) fn fixed_vulnerabilities(text: &str) -> Vec<String> {
    let (mut fixed, mut named, mut in_addresses) = (Vec::new(), Vec::new(), Vec::new());
    let mut is_after_mention = false;
    for id in markers::vulnerability_ranges(text) {
        let before = &text[text.ceil_char_boundary(id.start.saturating_sub(REACH))..id.start];
        let after = &text[id.end..text.floor_char_boundary(id.end + REACH)];
        let spelled = markers::spelled(&text[id]);
        if before.ends_with(['/', '=']) {
            // An address says what the link's text before it says.
            in_addresses.extend((!is_after_mention).then_some(spelled));
            continue;
        }
        is_after_mention = is_only_named(before, after);
        if is_after_mention { named.push(spelled) } else { fixed.push(spelled) }
    }
    named.sort_unstable();
    fixed.extend(in_addresses.into_iter().filter(|id| named.binary_search(id).is_err()));
    fixed.sort_unstable();
    fixed.dedup();
    fixed
}

/// Whether the text `before` and `after` a vulnerability's id shows that it is no subject of a fix.
fn is_only_named(before: &str, after: &str) -> bool {
    let mut around = Vec::new();
    sentences::read(before.trim_end_matches('`'), |words| words.clone_into(&mut around));
    around.push(Word::stand_in("ID", false));
    let mut is_first = true;
    sentences::read(after.trim_start_matches('`'), |words| {
        if std::mem::take(&mut is_first) {
            around.extend_from_slice(words);
        }
    });
    let found = SIGNS.find(&around);
    found.has(Sign::NotAFix as usize) || found.has(Sign::NotAFault as usize)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wording_hints_at_what_an_upgrade_does() {
        let cases = [
            ("Before upgrading the CRDs, run [`kettle migrate`](https://x.org/a.b).", Hint::Warning),
            ("Users with a custom lid will need to fit it again.", Hint::Warning),
            ("Set `spec.boil: slow` to keep the previous behavior.", Hint::Warning),
            ("> [!IMPORTANT]\n> The kettle boils sooner.", Hint::Warning),
            ("!!! warning\n    The kettle boils sooner.", Hint::Warning),
            ("Fixed a leak. After upgrading, empty the tray.", Hint::Warning),
            ("Configuration by file isn’t supported anymore.", Hint::Removal),
            ("#12: Remove the `--whistle` flag", Hint::Removal),
            ("Add model 4 and drop support for model 2", Hint::Removal),
            ("The metric `heat` is renamed to `heat_joules`", Hint::Change),
            ("The `lid` field has been replaced with `cover`", Hint::Change),
            ("**kettle:** change the default spout", Hint::Change),
            ("Restrict `lid` to round kettles", Hint::Change),
            ("The lock is removed once the kettle cools", Hint::Nothing),
            ("To upgrade a kettle, see the handbook.", Hint::Nothing),
            ("Fixed a crash after upgrading. The lock is removed in time.", Hint::Nothing),
            ("The flag is deprecated, and will be removed in v3.", Hint::Nothing),
            ("Remove unused options from the parser", Hint::Nothing),
            ("docs: remove the deprecated flag from the tutorial", Hint::Nothing),
            ("There are no breaking changes.", Hint::Nothing),
            ("Log `field was removed` once <!-- users must not see this -->", Hint::Nothing),
            ("`Warning` events have a reason", Hint::Nothing),
        ];
        for (text, wanted) in cases {
            assert_eq!(hint(text), wanted, "{text}");
        }
    }

    #[test]
    fn a_vulnerability_that_is_only_named_is_not_fixed() {
        let cases = [
            ("`CVE-2031-0001`: a leak (same class as `CVE-2018-0002`) is closed", "CVE-2031-0001"),
            ("Similar to [CVE-2018-0002](https://x.org/GHSA-aaaa-bbbb-cccc). Fixes CVE-2031-0001.", "CVE-2031-0001"),
            ("The kettle is not affected by CVE-2031-0001 or CVE-2031-0002", ""),
            ("CVE-2031-0001 does not affect the kettle", ""),
            ("Fix a leak caused by the fix for CVE-2031-0001", ""),
            ("Update Go for [an advisory](https://x.org/?id=cve-2031-0001)", "CVE-2031-0001"),
        ];
        for (text, wanted) in cases {
            assert_eq!(fixed_vulnerabilities(text).join(" "), wanted, "{text}");
        }
    }
}
