//! Checks a guide: each block of code in the light of the text around it, and the paths in that text.

use std::ops::Range;

use portolan_model::{
    Diagnostic, FilePath,
    code::CodeBlock,
    folders::{self, Meaning},
    prose::{Mention, Node},
};

use super::{Checked, Checker};

/// How far back the paragraph and the section before a block are read, in bytes.
const LEAD_BYTES: usize = 600;
const SECTION_BYTES: usize = 3_000;
/// The starts of words that say that a text is about leaving an older API.
const MIGRATING: [&str; 4] = ["migrat", "upgrad", "deprecat", "breaking"];

/// The words that call an example one that is refused.
const WRONG: [&str; 6] = ["invalid", "incorrect", "wrong", "broken", "rejected", "refused"];

/// What checking a guide gave.
#[derive(Default)]
pub struct CheckedGuide<'a> {
    /// One for each block that has manifests, in reading order.
    pub blocks: Vec<Checked<'a>>,
    /// The paths in its prose that name no field.
    pub stale_mentions: Vec<Diagnostic>,
}

/// What a guide says near a block or a mention.
#[derive(Default)]
pub(super) struct Surroundings<'t> {
    /// The paragraph that leads to the block, or that holds the mention.
    pub(super) lead: &'t str,
    /// The nearest heading above.
    pub(super) heading: &'t str,
    /// The text since that heading.
    pub(super) section: &'t str,
    /// The guide's title and the path of its file.
    pub(super) page: &'t str,
    /// The `kind` of the last manifest above, whether or not it is known.
    pub(super) last_kind: &'t str,
    pub(super) is_about_migrating: bool,
    /// Whether the guide may show the API as it was planned or once was: a design, or an upgrade between two releases.
    pub(super) is_dated: bool,
}

impl Surroundings<'_> {
    /// Whether the block is a sketch, or is brought in as one that is refused or as what a migration starts from.
    pub(super) fn shows_a_wrong_way(&self) -> bool {
        let sentence = self.lead.rsplit(". ").next().unwrap_or_default();
        self.is_dated
            || has_word(sentence, &WRONG)
            || self.is_about_migrating && has_word(sentence, &["before", "old", "previous", "deprecated", "legacy"])
    }
}

impl Checker {
    /// Checks the guide with `title` that `file` holds. `nodes` are all of its nodes, in reading order. Call it within [`super::on_deep_stacks`].
    pub fn check_guide<'a>(&'a self, file: &FilePath, title: &str, nodes: &[&'a Node]) -> CheckedGuide<'a> {
        let mut checked = CheckedGuide::default();
        let (page, layout) = (format!("{title}\n{file}"), Layout::of(nodes));
        let is_past = is_history(file) || self.describes_gone_version(file);
        let is_dated = folders::is_in(file, &[Meaning::Designs]) || is_for_migrating(file) && is_of_a_release(file);
        let mut reported = Vec::new();
        for spot in &layout.spots {
            let around = Surroundings { is_dated, ..layout.around(spot, &page) };
            match spot.subject {
                Subject::Block(_) if is_past => checked.blocks.push(Checked::default()),
                Subject::Block(code) => checked.blocks.push(self.check_in(code, Some(&around))),
                Subject::Path(_) if is_past || is_dated => {}
                Subject::Path(mention) => checked.stale_mentions.extend(self.stale(mention, &around, &mut reported)),
            }
        }
        checked
    }

    /// Whether `node` of a guide gives [`Self::check_guide`] anything to do.
    pub fn looks_at(&self, node: &Node) -> bool {
        match node {
            Node::Code(code) => !code.manifests.is_empty(),
            Node::Mention(mention) => mention.span.is_some() && self.starts_with_own_kind(&mention.text),
            _ => false,
        }
    }

    /// Whether `file` is filed under an API version that none of the project's Kinds has any more.
    fn describes_gone_version(&self, file: &FilePath) -> bool {
        let is_early_version = |name: &&str| {
            let rest = name.strip_prefix('v').map(|rest| rest.trim_matches(|letter: char| letter.is_ascii_digit()));
            matches!(rest, Some("alpha" | "beta"))
        };
        let mut versions = file.folder().split('/').chain([file.stem()]).filter(is_early_version);
        !self.own.is_empty() && versions.any(|version| self.own.iter().all(|kind| kind.version != version))
    }
}

/// Whether `file` says how things were or might have been, as a proposal, a post and the notes of a release do.
pub fn is_history(file: &FilePath) -> bool {
    const HISTORY: &[Meaning] = &[Meaning::Proposals, Meaning::Past, Meaning::Releases, Meaning::Changelogs];
    let is_numbered = |name: &str| {
        let number = name.split_once('-').filter(|(series, _)| ["kep", "gep", "rfc", "adr"].contains(series));
        number.is_some_and(|(_, number)| number.starts_with(|first: char| first.is_ascii_digit()))
    };
    let path = file.as_str().to_ascii_lowercase();
    folders::is_in(file, HISTORY) || path.split('/').any(is_numbered)
}

/// Whether the path of `file` names a release, as `install_v2_0_0.yaml`, `v1.2/install.yaml` and `v2-to-v3.md` do.
pub(super) fn is_of_a_release(file: &FilePath) -> bool {
    crate::patterns::matches(r"(^|[/_-])v\d+([._]\d|[_-]to[_-]v\d)", file.as_str()) == Some(true)
}

/// Whether the path of `file` speaks of leaving an older API.
pub(super) fn is_for_migrating(file: &FilePath) -> bool {
    has_stem(file.as_str(), &MIGRATING)
}

/// The plain text of a guide, and the places in it of what is checked.
#[derive(Default)]
struct Layout<'a> {
    text: String,
    spots: Vec<Spot<'a>>,
}

#[derive(Clone, Copy)]
enum Subject<'a> {
    Block(&'a CodeBlock),
    Path(&'a Mention),
}

struct Spot<'a> {
    subject: Subject<'a>,
    at: usize,
    /// Where the last block of code before it stands.
    after_code: usize,
    heading: Range<usize>,
    /// Whether that heading, or one that it is under, speaks of migrating.
    is_migrating: bool,
    last_kind: &'a str,
}

impl<'a> Layout<'a> {
    fn of(nodes: &[&'a Node]) -> Self {
        let (mut layout, mut after_code, mut heading, mut last_kind) = (Self::default(), 0, 0..0, "");
        let mut migrating_level = None;
        for &node in nodes {
            let at = layout.text.len();
            let subject = match node {
                Node::Heading(found) => {
                    let text = found.content.plain_text();
                    heading = at..at + text.len();
                    migrating_level = migrating_level.filter(|level| *level < found.level);
                    migrating_level = migrating_level.or(has_stem(&text, &MIGRATING).then_some(found.level));
                    None
                }
                Node::Code(code) => Some(Subject::Block(code)).filter(|_| !code.manifests.is_empty()),
                Node::Mention(mention) => mention.span.as_ref().map(|_| Subject::Path(mention)),
                _ => None,
            };
            let (heading, is_migrating) = (heading.clone(), migrating_level.is_some());
            layout.spots.extend(subject.map(|subject| Spot {
                subject,
                at,
                after_code,
                heading,
                is_migrating,
                last_kind,
            }));
            if let Node::Code(code) = node {
                let named = code.text.lines().rev().find_map(|line| line.strip_prefix("kind:"));
                (after_code, last_kind) = (at, named.map_or(last_kind, |name| name.trim_matches([' ', '"', '\''])));
            }
            layout.text.push_str(node.own_text());
        }
        layout
    }

    fn around<'t>(&'t self, spot: &Spot<'t>, page: &'t str) -> Surroundings<'t> {
        let back = |start: usize, most: usize| {
            &self.text[start.max(self.text.floor_char_boundary(spot.at.saturating_sub(most)))..spot.at]
        };
        let before = back(spot.after_code, LEAD_BYTES);
        let lead = match spot.subject {
            Subject::Block(_) => before.trim_end().rsplit('\n').next().unwrap_or_default(),
            Subject::Path(_) => {
                let start = spot.at - before.rsplit('\n').next().unwrap_or_default().len();
                let paragraph = &self.text[start..self.text.floor_char_boundary(spot.at + LEAD_BYTES)];
                paragraph.split('\n').next().unwrap_or_default()
            }
        };
        Surroundings {
            lead,
            heading: self.text.get(spot.heading.clone()).unwrap_or_default(),
            section: back(spot.heading.start, SECTION_BYTES),
            page,
            last_kind: spot.last_kind,
            is_about_migrating: spot.is_migrating || has_stem(page, &MIGRATING) || has_stem(lead, &MIGRATING[..3]),
            is_dated: false,
        }
    }
}

/// Whether the comments of `code` say that it shows several ways, of which the reader is to take one.
pub(super) fn offers_choices(code: &CodeBlock) -> bool {
    comments(code).any(|comment| {
        has_word(comment, &["or", "either", "alternatively", "exclusive", "instead"])
            || comment.to_lowercase().contains("one of")
    })
}

/// Whether both the name of the file that `code` is, and a comment in it, say that it is wrong.
pub(super) fn is_wrong_on_purpose(code: &CodeBlock) -> bool {
    code.is_whole_file && has_word(code.span.file.stem(), &WRONG) && comments(code).any(|it| has_word(it, &WRONG))
}

fn comments(code: &CodeBlock) -> impl Iterator<Item = &str> {
    code.text.lines().filter_map(|line| line.split_once("# ")).map(|(_, comment)| comment)
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty())
}

/// Whether `text` has one of `wanted` as a word, in any case.
pub(super) fn has_word(text: &str, wanted: &[&str]) -> bool {
    words(text).any(|word| wanted.iter().any(|wanted| wanted.eq_ignore_ascii_case(word)))
}

/// Whether a word of `text` starts with one of `stems`, in any case.
pub(super) fn has_stem(text: &str, stems: &[&str]) -> bool {
    words(text)
        .any(|word| stems.iter().any(|stem| word.get(..stem.len()).is_some_and(|it| it.eq_ignore_ascii_case(stem))))
}

/// The names in a path such as `.spec.rules[0].name`.
pub(super) fn segments(path: &str) -> Vec<&str> {
    let names = path.split('.').map(|part| part.trim_start_matches("[]").split('[').next().unwrap_or_default());
    names.filter(|name| !name.is_empty() && *name != "*").collect()
}
