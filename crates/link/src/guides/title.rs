//! A guide's title, which is shown once.

use portolan_model::{
    Href, Prose,
    prose::{Heading, Node},
    source::last_part,
};

use crate::page::OutlineEntry;

const ACRONYMS: [&str; 12] = ["API", "APIs", "CLI", "CRD", "CRDs", "DNS", "FAQ", "HTTP", "RBAC", "SDK", "TLS", "UI"];

/// Takes the heading that is the page's title out of `prose` and `outline`.
///
/// That is the first H1, unless the front matter has another title. Further H1s become H2s, with all under them.
pub(super) fn take_heading(prose: &mut Prose, given: Option<&str>, outline: &mut Vec<OutlineEntry>) -> Option<Heading> {
    let is_first_level =
        |node: &Node| matches!(node, Node::Heading(heading) if heading.level == 1 && heading.in_outline);
    let repeats_title = |node: &Node| match (node, given) {
        (Node::Heading(heading), Some(given)) => letters(&heading.content.plain_text()) == letters(given),
        _ => true,
    };
    let at = prose.nodes.iter().position(is_first_level).filter(|at| repeats_title(&prose.nodes[*at]));
    let title = match at.map(|at| prose.nodes.remove(at)) {
        Some(Node::Heading(heading)) => Some(*heading),
        _ => None,
    };
    let href = title.as_ref().and_then(|title| title.anchor.as_deref()).map(Href::fragment);
    outline.retain(|entry| Some(&entry.href) != href.as_ref());

    let mut shift = 0;
    prose.visit_mut(&mut |node| {
        if let Node::Heading(heading) = node {
            shift |= u8::from(heading.level == 1 && heading.in_outline);
            heading.level = (heading.level + shift).clamp(2, 6);
        }
    });
    shift = 0;
    for entry in outline {
        shift |= u8::from(entry.level == 1);
        entry.level += shift;
    }
    title
}

fn letters(text: &str) -> String {
    text.to_lowercase().chars().filter(|letter| letter.is_alphanumeric()).collect()
}

/// A title made of the last part of `path`: `02-getting_started` gives "Getting started".
pub(super) fn from_name(path: &str) -> Option<String> {
    let words = without_number(last_part(path)).replace(['-', '_'], " ");
    let spelled = |word: &str| {
        let acronym = ACRONYMS.iter().find(|acronym| acronym.eq_ignore_ascii_case(word));
        acronym.map_or(word, |acronym| *acronym).to_owned()
    };
    let words = words.split_whitespace().map(spelled).collect::<Vec<_>>().join(" ");
    let mut letters = words.chars();
    Some(letters.next()?.to_uppercase().chain(letters).collect())
}

/// `name` without a prefix that only sets its order.
pub(super) fn without_number(name: &str) -> &str {
    let rest = name.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let words = rest.trim_start().strip_prefix(['-', '_', '.']).map(str::trim_start);
    // `1.x` is a version.
    let words =
        words.filter(|words| rest.len() < name.len() && words.starts_with(char::is_alphabetic) && *words != "x");
    words.unwrap_or(name)
}
