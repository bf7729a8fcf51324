//! Links the names of Kinds, fields, declarations and feature gates in prose, and notes what each passage mentions.
//!
//! Each piece of prose becomes a `passage`, and `meaning` decides on each name in it.

mod called;
mod candidates;
mod cues;
mod declared;
mod fields;
mod gates;
mod kinds;
mod meaning;
mod names;
mod owners;
mod passage;
mod setting;
mod terms;

use portolan_model::Language;
use portolan_schema::short_name;
use rustc_hash::FxHashSet;

pub(crate) use self::{
    called::CalledNames,
    meaning::{Lexicon, Meaning},
    names::Names,
};
use self::{passage::Passage, setting::Setting};
use crate::{
    anchors::Placement,
    citation::Citation,
    content::Body,
    links::Links,
    page::{Page, PageId, Pages},
    piece::Piece,
    symbols::{Lookup, SymbolKind},
};

/// How much of a note is shown where it is listed, in bytes.
const LONGEST_EXCERPT: usize = 200;

/// A note or a part of a guide, and what it mentions.
pub(crate) type Mentioning = (Citation, Vec<Meaning>);

/// Links the mentions of one page or one description.
pub(crate) struct MentionLinker<'a> {
    pub(crate) lexicon: &'a Lexicon,
    pub(crate) pages: &'a Pages,
    pub(crate) links: &'a mut Links,
}

impl MentionLinker<'_> {
    /// Links the page `id`, and gives the places on it that mention something.
    pub(crate) fn page(&mut self, id: PageId, body: &Body) -> Vec<Mentioning> {
        let page = &self.pages[id];
        let subject = if matches!(body, Body::Guide(_)) { &page.title } else { "" };
        let setting = Setting { subject, group: "", package: matches!(body, Body::Package(_)).then_some(id) };
        let mut mentioning = Vec::new();
        for (prose, anchor) in body.running_text() {
            let Some(passage) = self.passage(prose) else { continue };
            let meanings = self.read(&passage, setting, |_| false);
            match body {
                Body::Guide(guide) => mentioning.extend(cite_guide(page, &guide.placement, &passage, meanings)),
                Body::Release(_) if !meanings.is_empty() => {
                    let (href, detail) = (Some(page.href.with_anchor(anchor)), excerpt(&passage.text));
                    let citation = Citation { is_note: true, href, title: page.title.clone(), detail };
                    mentioning.push((citation, meanings.into_iter().map(|(_, meaning)| meaning).collect()));
                }
                _ => {}
            }
        }
        mentioning
    }

    /// Links the description at `doc`. Gives each gate that it names, with the shallowest symbol that it describes.
    pub(crate) fn description(&mut self, doc: usize) -> Vec<(usize, usize)> {
        let names = &self.lexicon.names;
        let Some(passage) = self.passage(Piece::whole(&names.symbols.docs[doc].prose)) else { return Vec::new() };
        let owner = names.owner(doc);
        let (symbol, top) = owner.map(|owner| (names.symbols.at(owner.symbol), names.symbols.at(owner.top))).unzip();
        let only_top = top.filter(|_| owner.is_some_and(|owner| !owner.is_shared));
        let setting = Setting {
            subject: only_top.filter(|top| top.kind == SymbolKind::Kind).map_or("", |kind| &kind.name),
            group: top.and_then(|top| top.id.group()).unwrap_or_default(),
            package: top.filter(|top| top.id.language() != Language::Api).map(|top| top.page),
        };
        // A description starts with the name of what it describes, and a link to its own page leads nowhere.
        let is_own = |name: &str| {
            let is_it = |own: &str| [name, name.trim_end_matches('s')].iter().any(|it| own.eq_ignore_ascii_case(it));
            [symbol, only_top].iter().flatten().any(|own| is_it(short_name(&own.name)))
        };
        let with_owner = |(_, meaning)| match meaning {
            Meaning::Gate(gate) => Some((gate, owner?.symbol)),
            Meaning::Symbol(_) => None,
        };
        self.read(&passage, setting, is_own).into_iter().filter_map(with_owner).collect()
    }

    fn passage<'p>(&self, prose: Piece<'p>) -> Option<Passage<'p>> {
        let has_names = !self.lexicon.names.symbols.list.is_empty() || !self.lexicon.gates.is_empty();
        has_names.then(|| Passage::of(prose)).flatten()
    }

    /// Links each thing once a paragraph, unless `is_own` holds of its name. Gives all that `passage` means, and where.
    fn read(
        &mut self,
        passage: &Passage<'_>,
        setting: Setting<'_>,
        is_own: impl Fn(&str) -> bool,
    ) -> Vec<(usize, Meaning)> {
        let symbols = &self.lexicon.names.symbols;
        let (mut meanings, mut linked) = (Vec::new(), FxHashSet::default());
        for written in passage.mentions() {
            let Some(meaning) = self.lexicon.meaning(written, setting) else { continue };
            let href = match meaning {
                _ if !linked.insert((written.block, meaning)) => continue,
                Meaning::Symbol(_) if is_own(written.name) => continue,
                Meaning::Symbol(index) => symbols.at(index).href(self.pages),
                Meaning::Gate(gate) => self.lexicon.gates[gate].href.clone(),
            };
            self.links.mentions.insert(written.position, href);
            meanings.push((written.at, meaning));
        }
        for (at, id) in &passage.links {
            if let Lookup::Found(index) = symbols.find(&percent_encoding::percent_decode_str(id).decode_utf8_lossy()) {
                meanings.push((*at, Meaning::Symbol(symbols.shown(index))));
            }
        }
        meanings.sort_by_key(|(at, _)| *at);
        meanings
    }
}

/// A guide is listed once with each thing that it mentions, by the section that first does.
fn cite_guide(
    page: &Page,
    placement: &Placement,
    passage: &Passage<'_>,
    mut meanings: Vec<(usize, Meaning)>,
) -> Vec<Mentioning> {
    let mut seen = FxHashSet::default();
    meanings.retain(|(_, meaning)| seen.insert(*meaning));
    let start_of = |at: usize| passage.section_at(at).map(|section| section.start);
    let cite = |in_section: &[(usize, Meaning)]| {
        let section = passage.section_at(in_section[0].0);
        let citation = Citation {
            is_note: false,
            href: Some(page.href.with_anchor(section.map_or("", |section| placement.anchor(section.position)))),
            title: page.title.clone(),
            detail: section.map(|section| excerpt(passage.line_from(section.start))).unwrap_or_default(),
        };
        (citation, in_section.iter().map(|(_, meaning)| *meaning).collect())
    };
    meanings.chunk_by(|a, b| start_of(a.0) == start_of(b.0)).map(cite).collect()
}

/// The start of `text`, on one line.
pub(crate) fn excerpt(text: &str) -> String {
    let text = text.trim();
    if text.len() <= LONGEST_EXCERPT {
        return text.replace('\n', " ");
    }
    let start = &text[..text.floor_char_boundary(LONGEST_EXCERPT)];
    start.rsplit_once(' ').map_or(start, |(whole_words, _)| whole_words).replace('\n', " ") + " …"
}
