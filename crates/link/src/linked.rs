//! Links one page or one description: a pure function of it and of the targets.

use crate::{
    charts,
    content::Body,
    examples::Examples,
    links::Links,
    mentions::{MentionLinker, Mentioning},
    page::PageId,
    piece::Piece,
    resolve::{Findings, Origin},
    targets::Targets,
};

#[derive(Debug, Default)]
pub(crate) struct LinkedPage {
    pub(crate) links: Links,
    pub(crate) findings: Findings,
    pub(crate) mentioning: Vec<Mentioning>,
    pub(crate) examples: Examples,
}

#[derive(Debug, Default)]
pub(crate) struct LinkedDescription {
    pub(crate) links: Links,
    pub(crate) findings: Findings,
    /// Each gate that it names, with the symbol that it describes.
    pub(crate) gates: Vec<(usize, usize)>,
}

/// Links the page `id`, which shows `body`. Its examples are checked only if the caller is `on_deep_stack`.
pub(crate) fn link_page(targets: &Targets, id: PageId, body: &Body, on_deep_stack: bool) -> LinkedPage {
    let (mut links, mut findings) = (Links::default(), Findings::default());
    let origin = Origin { page: Some(id), credits: body.credits() };
    for prose in body.prose() {
        targets.resolver.resolve_prose(prose, origin, &mut links, &mut findings);
    }
    if let Body::Guide(guide) = body {
        targets.resolver.check_own_links(&guide.parsed.external_links, &mut findings);
    }
    let mentioning = mention_linker(targets, &mut links).page(id, body);
    let examples = match body {
        Body::Guide(guide) if on_deep_stack => Examples::of_guide(targets, targets.page(id), guide, &mut links),
        _ => Examples::default(),
    };
    let mut linked = LinkedPage { links, findings, mentioning, examples };
    charts::link_page(targets, id, body, &mut linked);
    linked
}

/// Links the description at `doc` of the symbol table.
pub(crate) fn link_description(targets: &Targets, doc: usize) -> LinkedDescription {
    let (mut links, mut findings) = (Links::default(), Findings::default());
    let prose = Piece::whole(&targets.symbols.docs[doc].prose);
    targets.resolver.resolve_prose(prose, Origin::default(), &mut links, &mut findings);
    findings.report.diagnostics.retain(|finding| !charts::is_excused(&targets.charts, finding));
    let gates = mention_linker(targets, &mut links).description(doc);
    LinkedDescription { links, findings, gates }
}

fn mention_linker<'a>(targets: &'a Targets, links: &'a mut Links) -> MentionLinker<'a> {
    MentionLinker { lexicon: &targets.lexicon, pages: &targets.pages, links }
}
