//! The URLs and anchors that a change loses.

use portolan_link::{
    Site,
    content::Body,
    page::{Area, PageId},
    piece::Piece,
};
use portolan_model::{
    Code, Diagnostic, FilePath, Href, Severity, Span,
    corpus::{Files, Presence},
    prose::Node,
    source::last_part,
};

use super::pages::Moves;
use crate::Publication;

/// A finding for each page, redirect and anchor of a guide that `old` has and `new` lacks.
pub(super) fn lost(old: &Publication, new: &Publication, moves: &Moves) -> Vec<Diagnostic> {
    let mut findings = Vec::new();
    for id in old.site.page_ids() {
        let page = old.site.page(id);
        // Such a page is emptied by every release.
        if last_part(&page.path).eq_ignore_ascii_case("unreleased") {
            continue;
        }
        if !new.has(&page.file()) {
            findings.push(lost_page(old, new, id, moves.get(&id).copied()));
        }
        // A redirect to another page than its heir says that the content is gone.
        let heir = new.site.pages.at(&page.path).or(moves.get(&id).copied());
        if let Some(heir) = heir.filter(|heir| old.is_guide(id) && new.is_guide(*heir)) {
            findings.extend(lost_anchors(&old.site, id, &new.site, heir));
        }
    }
    for (file, to) in old.site.redirects().filter(|(file, _)| !new.has(file)) {
        let url = file.strip_suffix("/index.html").map_or_else(|| Href::file(file), Href::page).to_url();
        let heir = old.page_at(file).and_then(|id| moves.get(&id)).map_or(to, |heir| &new.site.page(*heir).href);
        let finding = Diagnostic::new(Code::LostUrl, Span::default(), format!("`{url}` would be lost"));
        findings.push(finding.with_hint(format!("it was a redirect; {}", line_to_add(&url, &heir.to_url()))));
    }
    findings
}

fn lost_page(old: &Publication, new: &Publication, id: PageId, heir: Option<PageId>) -> Diagnostic {
    let (page, heir) = (old.site.page(id), heir.map(|heir| new.site.page(heir)));
    let url = page.href.to_url();
    let source = heir.unwrap_or(page).source.as_ref();
    let line = |file: &FilePath| Span::line(file, usize::from(new.tree().probe(file) == Presence::File));
    let hint = match heir {
        Some(heir) => format!("the page has moved; {}", line_to_add(&url, &heir.href.to_url())),
        None => format!("{}, with the page that takes its place", line_to_add(&url, "/")),
    };
    let finding =
        Diagnostic::new(Code::LostUrl, source.map(line).unwrap_or_default(), format!("`{url}` would be lost"));
    // Indexes and the pages of packages come and go with the folders.
    let is_linked_to = match old.site.body(id) {
        Body::Guide(_) | Body::Release(_) | Body::Forward(_) => true,
        Body::Package(_) | Body::Listing(_) => false,
        _ => matches!(page.area, Area::Reference(_)),
    };
    Diagnostic { severity: if is_linked_to { finding.severity } else { Severity::Note }, ..finding.with_hint(hint) }
}

fn line_to_add(from: &str, to: &str) -> String {
    // The keys of `redirects` are not percent-encoded. A JSON string is a YAML one too.
    let from = serde_json::Value::from(percent_encoding::percent_decode_str(from).decode_utf8_lossy());
    format!("add `{from}: {}` under `redirects` in portolan.yaml", serde_json::Value::from(to))
}

fn lost_anchors(old: &Site, before: PageId, new: &Site, after: PageId) -> Vec<Diagnostic> {
    let (was, is) = (old.page(before), new.page(after));
    if was.anchors.is_subset(&is.anchors) {
        return Vec::new();
    }
    let (old_places, new_places) = (anchors_on(old, before), anchors_on(new, after));
    let top = is.source.as_ref().map_or_else(Span::default, |file| Span::line(file, 1));
    // What stands after the same surviving anchor as a lost one has taken its place.
    let (mut findings, mut next) = (Vec::new(), 0);
    for (index, (anchor, _)) in old_places.iter().enumerate() {
        if is.anchors.contains(*anchor) {
            next = new_places[next..].iter().position(|(same, _)| same == anchor).map_or(next, |at| next + at + 1);
            continue;
        }
        let heir = new_places.get(next).filter(|(other, _)| !was.anchors.contains(*other));
        next += usize::from(heir.is_some());
        // A link to the title leads to the top with or without its anchor.
        if index == 0 && matches!(old.body(before), Body::Guide(guide) if guide.title().is_some()) {
            continue;
        }
        let (span, place) = match heir.and_then(|(_, span)| *span) {
            Some(span) => (span.clone(), "above this heading"),
            None => (top.clone(), "where its readers should land"),
        };
        let finding =
            Diagnostic::new(Code::LostAnchor, span, format!("`{}#{anchor}` would be lost", was.href.to_url()));
        findings.push(finding.with_hint(format!("write `<a id=\"{anchor}\"></a>` {place}")));
    }
    findings
}

/// The anchors of a guide in reading order, each with the place of its heading. Those of footnotes are left out.
fn anchors_on(site: &Site, id: PageId) -> Vec<(&str, Option<&Span>)> {
    let Body::Guide(guide) = site.body(id) else { return Vec::new() };
    let (placement, mut anchors) = (site.body(id).placement(), Vec::new());
    Piece::whole(&guide.parsed.prose).visit(&mut |position, node| match node {
        Node::Heading(heading) => anchors.push((placement.anchor(position), Some(&heading.span))),
        Node::Anchor(id) if placement.has_id(position) && !id.starts_with("fn:") && !id.starts_with("fnref:") => {
            anchors.push((id.as_str(), None));
        }
        _ => {}
    });
    anchors.retain(|(anchor, _)| !anchor.is_empty());
    anchors
}
