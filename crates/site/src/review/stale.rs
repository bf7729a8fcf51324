//! Finds the sentences, examples and commands that name what a change removes.
//!
//! Each new guide is linked against the old site, which says what a name meant. A name that the linker leaves alone, as
//! in a command, counts if it can mean nothing else.

use portolan_link::{Site, content::Body, links::Links, page::PageId, piece::Piece, piece::Position};
use portolan_model::{Code, Diagnostic, Href, Language, Severity, Span, prose::Node};
use rayon::prelude::*;
use regex::Match;
use rustc_hash::FxHashSet;

use super::{
    gone::{Gone, Removals},
    places::{Places, names_of, paths_in},
};
use crate::Publication;

const ENDING: &str = "this change removes";
/// The starts of the words with which a line tells its readers of the change.
const TELLING: [&str; 7] = ["remov", "renam", "replac", "deprecat", "previous", "former", "no longer"];
/// What templates and JSONPath put before a path.
const ROOTS: [&str; 2] = ["Values", "items"];

/// Whether [`mentions`] made `finding`.
pub(super) fn is_of_change(finding: &Diagnostic) -> bool {
    finding.message.ends_with(ENDING)
}

pub(super) fn mentions(old: &Publication, new: &Publication) -> Vec<Diagnostic> {
    let removals = Removals::between(&old.site, &new.site);
    let pages: Vec<_> = new.site.page_ids().take_while(|_| !removals.is_empty()).collect();
    let in_guides = pages.into_par_iter().filter_map(|id| in_guide(old, new, id, &removals)).flatten_iter();
    let mut findings: Vec<_> = in_guides.collect();
    findings.extend(in_descriptions(&old.site, &new.site, &removals));
    findings
}

fn tells_of_change(text: &str) -> bool {
    let text = text.to_lowercase();
    TELLING.iter().any(|word| text.contains(word))
}

/// Each is reported once, at the first symbol that it describes. Go's comments are left to the schemas that repeat them.
fn in_descriptions(old: &Site, new: &Site, removals: &Removals<'_>) -> Vec<Diagnostic> {
    let (mut findings, mut seen) = (Vec::new(), FxHashSet::default());
    let symbols = new.symbols.list.iter().take_while(|_| !removals.is_empty());
    for symbol in symbols.filter(|symbol| symbol.id.language() != Language::Go) {
        let Some(text) = new.symbols.doc(symbol).map(|doc| &doc.source).filter(|text| seen.insert(*text)) else {
            continue;
        };
        let is_as_before = || old.symbols.docs.iter().any(|doc| doc.source == *text);
        for path in paths_in(text) {
            if let Some((gone, false)) = removals.spelled(&names_of(path.as_str()))
                && (!tells_of_change(text) || is_as_before())
            {
                findings.push(finding(symbol.span.clone(), path.as_str(), gone, Severity::Warning));
            }
        }
    }
    findings
}

fn text_of(node: &Node) -> &str {
    if let Node::Code(code) = node { &code.text } else { node.own_text() }
}

fn in_guide(old: &Publication, new: &Publication, id: PageId, removals: &Removals<'_>) -> Option<Vec<Diagnostic>> {
    let (page, body) = (new.site.page(id), new.site.body(id));
    let Body::Guide(guide) = body else { return None };
    let mut nodes = Vec::new();
    Piece::whole(&guide.parsed.prose).visit(&mut |position, node| nodes.push((position, node)));
    let is_suspect = |path: &Match<'_>| names_of(path.as_str()).iter().any(|name| removals.has_name(name));
    nodes.iter().find(|(_, node)| paths_in(text_of(node)).any(|path| is_suspect(&path)))?;

    let like = old.site.pages.at(&page.path).or(old.site.page_ids().next())?;
    let reader = MentionReader { removals, before: &old.site.links_for(like, body), after: new.site.overlay(id).links };
    let earlier = old.tree().read_text(&guide.parsed.file).unwrap_or_default();
    let earlier: FxHashSet<_> = earlier.lines().collect();
    let (mut places, mut findings, mut reported) =
        (Places::new(new.tree(), &guide.parsed.file), Vec::new(), FxHashSet::default());
    for (position, node) in nodes {
        match node {
            Node::Heading(heading) => places.pass(&heading.span),
            Node::Link(link) => places.pass(&link.span),
            Node::Code(code) => places.pass(&code.span),
            Node::Component(component) => places.pass(&component.span),
            _ => {}
        }
        for path in paths_in(text_of(node)).filter(is_suspect) {
            let (span, line) = places.next(path.as_str());
            let Some((gone, severity)) = reader.meaning(position, node, path) else { continue };
            if (earlier.contains(line.as_str()) || !tells_of_change(&line))
                && reported.insert((span.file.clone(), span.line, gone.root))
            {
                findings.push(finding(span, path.as_str(), gone, severity));
            }
        }
    }
    Some(findings)
}

fn finding(span: Span, written: &str, gone: Gone<'_>, severity: Severity) -> Diagnostic {
    let verb = if severity == Severity::Note { "may name" } else { "names" };
    let relation = if gone.path == gone.root { "" } else { "a part of " };
    let message = format!("`{written}` {verb} {relation}`{}`, which {ENDING}", gone.root);
    let hint = gone.successor.map(|name| format!("it seems to be called `{name}` now"));
    Diagnostic { severity, hint, ..Diagnostic::new(Code::StaleMention, span, message) }
}

/// Decides what the paths of one guide name.
struct MentionReader<'r, 'a> {
    removals: &'r Removals<'a>,
    /// The guide's links by the old site, and by the new one.
    before: &'r Links,
    after: &'r Links,
}

impl<'a> MentionReader<'_, 'a> {
    /// What `path` names that is gone. It is a note if something else of that name is still there.
    fn meaning(&self, position: Position, node: &Node, path: Match<'_>) -> Option<(Gone<'a>, Severity)> {
        let (written, is_code) = (names_of(path.as_str()), matches!(node, Node::Code(_)));
        let names = &written[usize::from(written.len() > 1 && ROOTS.contains(&written[0]))..];
        if is_code && link_at(self.after, position, path).is_some() && names.len() == 1 {
            return None;
        }
        if let Some(href) = link_at(self.before, position, path) {
            let gone = self.removals.at(href)?;
            // The keys under one that is gone go with it, and a name in a sentence follows a field that has moved.
            let is_stale = if is_code { names.len() > 1 || gone.path == gone.root } else { !self.removals.adds(names) };
            return is_stale.then_some((gone, Severity::Warning));
        }
        let (gone, is_shared) = self.removals.spelled(names)?;
        if is_shared {
            let is_doubtful = matches!(node, Node::Mention(_)) && !self.removals.adds(names);
            return is_doubtful.then_some((gone, Severity::Note));
        }
        let owner = gone.path.split('.').next().unwrap_or_default();
        let is_of_other_kind = || is_code && names.len() == 1 && is_manifest_without(text_of(node), owner);
        (!is_of_other_kind()).then_some((gone, Severity::Warning))
    }
}

/// Where `path`, in the node at `position`, leads. Of several links in it, the last leads deepest.
fn link_at<'l>(links: &'l Links, position: Position, path: Match<'_>) -> Option<&'l Href> {
    let parts = links.in_code(position);
    let last = parts[..parts.partition_point(|(range, _)| range.start < path.end())].last();
    last.filter(|(range, _)| range.end > path.start()).map(|(_, href)| href).or(links.mention(position))
}

fn is_manifest_without(code: &str, kind: &str) -> bool {
    let mut kinds = code.lines().filter_map(|line| line.strip_prefix("kind:")).peekable();
    kinds.peek().is_some() && !kinds.any(|written| written.contains(kind))
}
