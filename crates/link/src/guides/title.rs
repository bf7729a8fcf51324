//! A guide's title, which is shown once.

use portolan_model::{Href, Prose, prose::Node, source::last_part};

use crate::{content::GuideBody, page::OutlineEntry, piece::Piece};

const ACRONYMS: [&str; 12] = ["API", "APIs", "CLI", "CRD", "CRDs", "DNS", "FAQ", "HTTP", "RBAC", "SDK", "TLS", "UI"];

/// The index of the heading that is the page's title: the first H1, unless the front matter has `given` another.
pub(super) fn find_heading(prose: &Prose, given: Option<&str>) -> Option<usize> {
    let (index, heading) = prose.nodes.iter().enumerate().find_map(|(index, node)| match node {
        Node::Heading(heading) if heading.level == 1 && heading.in_outline => Some((index, heading)),
        _ => None,
    })?;
    given.is_none_or(|given| letters(&heading.content.plain_text()) == letters(given)).then_some(index)
}

/// Whether the H1 at `index` of a project's README only opens a section: text precedes it, and it lacks the `name`.
pub(super) fn opens_section(prose: &Prose, index: usize, name: &str) -> bool {
    /// A line of badges or a motto is shorter, in bytes.
    const SHORTEST_INTRODUCTION: usize = 100;
    let Node::Heading(heading) = &prose.nodes[index] else { return false };
    let before: usize = prose.nodes[..index].iter().map(|node| node.own_text().trim().len()).sum();
    before >= SHORTEST_INTRODUCTION && !letters(&heading.content.plain_text()).contains(&letters(name))
}

/// Takes the title out of `outline`, and makes further H1s into H2s, with all under them.
pub(super) fn lower_other_headings(body: &mut GuideBody, outline: &mut Vec<OutlineEntry>) {
    let href = body.title().map(|(.., placed)| Href::fragment(&placed.anchor));
    outline.retain(|entry| Some(&entry.href) != href.as_ref());

    let mut shift = 0;
    body.placement.adjust(Piece::whole(&body.parsed.prose).without(body.title), |heading, placed| {
        shift |= u8::from(heading.level == 1 && heading.in_outline);
        placed.level = (heading.level + shift).clamp(2, 6);
    });
    shift = 0;
    for entry in outline {
        shift |= u8::from(entry.level == 1);
        entry.level += shift;
    }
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
