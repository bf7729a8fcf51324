//! The plain text of some prose, with the places of its possible mentions.

use std::{cell::OnceCell, ops::Range};

use portolan_model::{
    code::CodeBlock,
    manifest::Manifest,
    prose::{Node, Target},
};

use super::terms::Terms;
use crate::piece::{Piece, Position};

/// How far from a mention its context reaches, in bytes. It keeps the work linear in the text.
const REACH: usize = 1_500;
/// How many blocks of code on either side of a mention count as its examples, and how many manifests of each.
const NEAREST_EXAMPLES: usize = 3;

#[derive(Default)]
pub(super) struct Passage<'a> {
    pub(super) text: String,
    /// One for each mention of the prose, in reading order.
    spots: Vec<Spot>,
    /// The links by symbol id, each with where it stands.
    pub(super) links: Vec<(usize, String)>,
    sections: Vec<Section>,
    /// The blocks of code that have manifests or other YAML, each with where it stands.
    examples: Vec<(usize, &'a CodeBlock)>,
    terms: OnceCell<Terms>,
}

struct Spot {
    position: Position,
    range: Range<usize>,
    in_code: bool,
    /// Where its paragraph, list item or table cell starts.
    block: usize,
}

/// A heading.
pub(super) struct Section {
    pub(super) start: usize,
    pub(super) position: Position,
    level: u8,
    /// The index of the heading that it stands under.
    parent: Option<usize>,
}

/// A possible mention, and the text around it.
#[derive(Clone, Copy)]
pub(super) struct Written<'p> {
    pub(super) name: &'p str,
    pub(super) position: Position,
    pub(super) in_code: bool,
    /// Where it stands in the passage.
    pub(super) at: usize,
    /// Where its paragraph starts.
    pub(super) block: usize,
    passage: &'p Passage<'p>,
}

impl<'a> Passage<'a> {
    /// Gives `None` if `prose` can mention nothing.
    pub(super) fn of(prose: Piece<'a>) -> Option<Self> {
        let (mut length, mut has_names) = (0, false);
        prose.visit(&mut |_, node| {
            length += node.own_text().len();
            has_names |= matches!(node, Node::Mention(_) | Node::Link(_));
        });
        if !has_names {
            return None;
        }
        let mut passage = Self { text: String::with_capacity(length), ..Self::default() };
        let mut block = 0;
        prose.visit(&mut |position, node| {
            let (at, text) = (passage.text.len(), node.own_text());
            match node {
                Node::Run(_) => block = text.rfind('\n').map_or(block, |last| at + last + 1),
                Node::Mention(mention) => {
                    passage.spots.push(Spot { position, range: at..at + text.len(), in_code: mention.in_code, block });
                }
                Node::Heading(heading) => {
                    let parent = passage
                        .outwards_from(passage.sections.len())
                        .find(|above| passage.sections[*above].level < heading.level);
                    passage.sections.push(Section { start: at, position, level: heading.level, parent });
                }
                Node::Code(code) if !code.manifests.is_empty() || code.language.starts_with('y') => {
                    passage.examples.push((at, code));
                }
                Node::Link(link) => {
                    if let Target::Symbol(id) = &link.target {
                        passage.links.push((at, id.clone()));
                    }
                }
                _ => {}
            }
            passage.text.push_str(text);
        });
        Some(passage)
    }

    pub(super) fn mentions(&self) -> impl Iterator<Item = Written<'_>> {
        self.spots.iter().map(|spot| Written {
            name: &self.text[spot.range.clone()],
            position: spot.position,
            in_code: spot.in_code,
            at: spot.range.start,
            block: spot.block,
            passage: self,
        })
    }

    /// The last heading before `at`.
    pub(super) fn section_at(&self, at: usize) -> Option<&Section> {
        self.sections[..self.sections_up_to(at)].last()
    }

    fn sections_up_to(&self, at: usize) -> usize {
        self.sections.partition_point(|section| section.start <= at)
    }

    /// The index of the last of the first `count` headings, and then of each that it stands under.
    fn outwards_from(&self, count: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(count.checked_sub(1), |index| self.sections[*index].parent)
    }

    /// The text from `start` to the end of its block.
    pub(super) fn line_from(&self, start: usize) -> &str {
        start_of(&self.text[start..]).split('\n').next().unwrap_or_default()
    }

    fn back_to(&self, start: usize, at: usize) -> usize {
        start.max(self.text.floor_char_boundary(at.saturating_sub(REACH)))
    }
}

impl<'p> Written<'p> {
    /// The text of its paragraph before it.
    pub(super) fn before(self) -> &'p str {
        &self.passage.text[self.passage.back_to(self.block, self.at)..self.at]
    }

    /// The text of its sentence before it.
    pub(super) fn sentence_before(self) -> &'p str {
        self.before().rsplit(". ").next().unwrap_or_default()
    }

    /// The text of its paragraph after it.
    pub(super) fn after(self) -> &'p str {
        self.passage.line_from(self.at + self.name.len())
    }

    pub(super) fn is_followed_by(self, text: &str) -> bool {
        self.passage.text[self.at + self.name.len()..].starts_with(text)
    }

    pub(super) fn paragraph(self) -> &'p str {
        self.reaching_back_to(self.block)
    }

    /// Its paragraph and those before it, as far back as the heading.
    pub(super) fn section(self) -> &'p str {
        self.reaching_back_to(self.passage.section_at(self.at).map_or(0, |section| section.start))
    }

    /// The headings that it stands under, nearest first.
    pub(super) fn headings(self) -> impl Iterator<Item = &'p str> {
        let passage = self.passage;
        passage
            .outwards_from(passage.sections_up_to(self.at))
            .map(move |index| passage.line_from(passage.sections[index].start))
    }

    /// The nearest manifests of its section.
    pub(super) fn examples(self) -> Vec<&'p Manifest> {
        let (above, below) = self.passage.sections.split_at(self.passage.sections_up_to(self.at));
        let (start, end) = (above.last().map(|own| own.start), below.first().map_or(usize::MAX, |next| next.start));
        // Code adds no text, so a block that ends a section stands where the next heading does.
        let own = self.nearest_code().filter(|(at, _)| Some(*at) > start && *at <= end);
        own.flat_map(|(_, code)| code.manifests.iter().take(NEAREST_EXAMPLES)).collect()
    }

    /// The nearest blocks of YAML, in any section, that are no manifest of a known Kind nor a part of one.
    pub(super) fn other_yaml(self) -> impl Iterator<Item = &'p str> {
        self.nearest_code().filter(|(_, code)| code.manifests.is_empty()).map(|(_, code)| start_of(&code.text))
    }

    fn nearest_code(self) -> impl Iterator<Item = (usize, &'p CodeBlock)> {
        let examples = &self.passage.examples;
        let (before, after) = examples.split_at(examples.partition_point(|(at, _)| *at <= self.at));
        after.iter().take(NEAREST_EXAMPLES).chain(before.iter().rev().take(NEAREST_EXAMPLES)).copied()
    }

    /// What its whole guide or note speaks of, in its text and by the Kinds of its examples.
    pub(super) fn page(self) -> &'p Terms {
        let Passage { text, examples, terms, .. } = self.passage;
        let kinds =
            examples.iter().flat_map(|(_, code)| code.manifests.iter()).filter_map(|it| it.tree.text_of("kind"));
        terms.get_or_init(|| Terms::of(kinds.chain([text.as_str()])))
    }

    fn reaching_back_to(self, start: usize) -> &'p str {
        &self.passage.text[self.passage.back_to(start, self.at)..self.at + self.name.len() + self.after().len()]
    }
}

fn start_of(text: &str) -> &str {
    &text[..text.floor_char_boundary(REACH)]
}

/// Whether `name` is several words run together, as `StatefulSet` and `hostUsers` are.
pub(super) fn is_compound(name: &str) -> bool {
    name.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && name.bytes().skip(1).any(|byte| byte.is_ascii_uppercase())
        && name.bytes().any(|byte| byte.is_ascii_lowercase())
}

/// How many words are run together in `name`. An abbreviation, as in `clusterID`, is one.
pub(super) fn word_count(name: &str) -> usize {
    1 + name.as_bytes().windows(2).filter(|pair| !pair[0].is_ascii_uppercase() && pair[1].is_ascii_uppercase()).count()
}

pub(super) fn is_capitalised(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_uppercase())
}

pub(super) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty())
}

/// Whether `word` is among `known`, in any case.
pub(super) fn is_one_of(word: &str, known: &[&str]) -> bool {
    known.iter().any(|known| known.eq_ignore_ascii_case(word))
}
