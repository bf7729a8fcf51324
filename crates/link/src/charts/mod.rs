//! Helm charts: a page for each, and a symbol for each value.
//!
//! `history` dates the values. In a guide, `uses` links and checks the code that sets them. `mentions` links prose.

mod history;
mod mentions;
mod subject;
mod uses;

use std::sync::Arc;

use portolan_model::{
    Code, Corpus, Diagnostic, Href, Language,
    chart::{Chart, ChartValue},
};
use rustc_hash::{FxHashMap, FxHashSet};

use self::history::Past;
pub(crate) use self::uses::link_page;
use crate::{
    anchors::Slugger,
    content::{
        Body, GuideBody,
        chart::{ChartBody, ValueSection},
    },
    draft::Draft,
    nav::NavItem,
    page::{Area, Page, PageId},
    piece::Piece,
    symbols::{Extras, Fact, Symbol, SymbolKind, Symbols},
};

const AREA: Area = Area::Reference(Language::Helm);
/// How many values the outline of a chart without sections lists.
const LONGEST_OUTLINE: usize = 30;

/// A chart of the site.
#[derive(Debug)]
pub(crate) struct PlacedChart {
    chart: Arc<Chart>,
    /// The symbol of each value, by its keys with dots between them.
    symbols: FxHashMap<String, usize>,
    nav: NavItem,
}

/// Places the page of each chart, and those of its changes.
pub(crate) fn place(draft: &mut Draft<'_>, table: &mut Symbols, corpus: &Corpus) -> Arc<[PlacedChart]> {
    let mut charts: Vec<_> = corpus.charts.iter().collect();
    charts.sort_by_key(|chart| &chart.name);
    let place = |chart: &Arc<Chart>| {
        let past = Past::place(draft, chart, &corpus.history);
        let (id, symbol) = (draft.next_page(), table.list.len());
        add_symbols(table, chart, id, &past);
        let body =
            ChartBody { chart: chart.clone(), symbol, sections: sections(chart, symbol + 1), changes: past.pages };
        let changes = body.changes.iter().map(|(version, page)| NavItem::page(&format!("Changes in {version}"), *page));
        let nav = NavItem { children: changes.collect(), ..NavItem::page(&chart.name, id) };
        draft.add(page(&body), Body::Chart(Arc::new(body)));
        let symbols = chart.values.iter().map(|value| value.keys.join(".")).zip(symbol + 1..).collect();
        PlacedChart { chart: chart.clone(), symbols, nav }
    };
    charts.into_iter().map(place).collect()
}

/// Puts a guide at the top of a chart's page, if it wants that page's path, as `helm/NAME/README.md` does.
pub(crate) fn share_page(draft: &mut Draft<'_>, page: &Page, body: &Body) -> Option<PageId> {
    let (id, Body::Guide(guide)) = (draft.pages.at(&page.path)?, body) else { return None };
    let Body::Chart(chart) = &*draft.bodies[id.index()] else { return None };
    let (mut shared, own) = (page.clone(), &draft.pages[id]);
    (shared.path, shared.href) = (own.path.clone(), own.href.clone());
    let mut guide = GuideBody { chart: Some(chart.clone()), ..guide.clone() };
    let of_values = chart.chart.values.iter().map(|value| &value.path);
    give_way(&mut guide, &mut shared, &of_values.chain(own.anchors.iter()).collect());
    shared.outline.extend_from_slice(&own.outline);
    shared.anchors.extend(own.anchors.iter().cloned());
    draft.bodies[id.index()] = Arc::new(Body::Guide(guide));
    draft.pages = draft.pages.with(id, shared);
    Some(id)
}

/// Numbers each heading of `guide` whose anchor is `taken` by the chart, as a repeated heading is numbered.
fn give_way(guide: &mut GuideBody, page: &mut Page, taken: &FxHashSet<&String>) {
    let mut slugger = Slugger::default();
    taken.iter().copied().chain(page.anchors.iter()).for_each(|anchor| _ = slugger.claim(anchor));
    let mut moved = FxHashMap::default();
    guide.placement.adjust(Piece::whole(&guide.parsed.prose), |_, heading| {
        heading.old_anchor.take_if(|anchor| taken.contains(&*anchor));
        if taken.contains(&heading.anchor) {
            let old = Href::fragment(&heading.anchor);
            heading.anchor = slugger.unique(heading.anchor.clone());
            page.anchors.insert(heading.anchor.clone());
            moved.insert(old, Href::fragment(&heading.anchor));
        }
    });
    for entry in &mut page.outline {
        entry.href = moved.remove(&entry.href).unwrap_or_else(|| entry.href.clone());
    }
}

/// Places the list of the charts. It comes after the guides, since many a project has one at `/helm/`.
pub(crate) fn place_index(draft: &mut Draft<'_>, charts: &[PlacedChart]) {
    let items: Vec<_> = charts.iter().map(|placed| placed.nav.clone()).collect();
    if let [only] = &items[..] {
        draft.areas.insert(AREA, NavItem::section(AREA.title(), vec![only.clone()]));
    } else {
        let path = if draft.pages.is_free(AREA.name()) { AREA.name() } else { "helm/charts" };
        draft.add_area(AREA, path, "Helm charts", items);
    }
}

/// Whether `finding` is about a link in a value's description. Those are written for a table on some other page.
pub(crate) fn is_excused(charts: &[PlacedChart], finding: &Diagnostic) -> bool {
    let is_of = |placed: &PlacedChart| placed.chart.values.first().is_some_and(|it| it.span.file == finding.span.file);
    matches!(finding.code, Code::BrokenLink | Code::BrokenAnchor) && charts.iter().any(is_of)
}

fn add_symbols(table: &mut Symbols, chart: &Chart, page: PageId, past: &Past) {
    let whole = Symbol {
        type_name: "chart".to_owned().into(),
        deprecated: chart.deprecated,
        doc: table.intern(chart.doc.as_ref()),
        since: past.since_of_chart(),
        ..Symbol::new(chart.id(), SymbolKind::Type, &chart.name, page, &chart.span)
    };
    table.list.push(whole);
    for value in &chart.values {
        let name = value.keys.last().map_or("", String::as_str);
        let symbol = Symbol {
            anchor: value.path.clone(),
            depth: value.keys.len(),
            type_name: value.type_name.clone().into(),
            required: value.required,
            deprecated: value.doc.as_ref().is_some_and(|doc| doc.says_deprecated()),
            doc: table.intern(value.doc.as_ref()),
            constraints: value.constraints.clone(),
            since: past.since(value),
            extras: extras(value),
            ..Symbol::new(chart.id().member(&value.path), SymbolKind::Field, name, page, &value.span)
        };
        table.list.push(symbol);
    }
}

fn extras(value: &ChartValue) -> Option<Arc<Extras>> {
    let default = Fact { label: "Default".to_owned(), values: vec![value.default_in_words.clone()?.into()] };
    Some(Arc::new(Extras { facts: vec![default], ..Extras::default() }))
}

/// `first` is the symbol of the chart's first value.
fn sections(chart: &Chart, first: usize) -> Vec<ValueSection> {
    let (mut sections, mut anchors) = (Vec::<ValueSection>::new(), Slugger::default());
    let has_headings = chart.values.iter().any(|value| value.section.is_some());
    for (value, symbol) in chart.values.iter().zip(first..) {
        let title = value.section.as_deref().unwrap_or(if has_headings { "Other values" } else { "" });
        match sections.last_mut().filter(|last| value.keys.len() > 1 || last.title == title) {
            Some(last) => last.symbols.end = symbol + 1,
            None => {
                let words = title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
                let slug = anchors.unique(words.collect::<Vec<_>>().join("-").to_lowercase());
                let anchor = format!("ui:values-{slug}");
                sections.push(ValueSection { title: title.to_owned(), anchor, symbols: symbol..symbol + 1 });
            }
        }
    }
    sections
}

fn page(ChartBody { chart, sections, .. }: &ChartBody) -> Page {
    let mut page = Page::new(&format!("{}/{}", AREA.name(), chart.name), &chart.name, AREA);
    page.description = chart.doc.as_ref().map(|doc| doc.prose.first_sentence());
    page.source = Some(chart.values.first().map_or(&chart.span, |value| &value.span).file.clone());
    let mut add = |level, title: &str, anchor: &str| page.add_section(level, title, anchor);
    if !chart.dependencies.is_empty() {
        add(2, "Dependencies", "ui:dependencies");
    }
    add(2, "Values", "ui:values");
    if sections.iter().all(|section| section.title.is_empty()) {
        let maps = chart.values.iter().filter(|value| value.keys.len() == 1 && value.default.is_none());
        maps.take(LONGEST_OUTLINE).for_each(|value| add(3, &value.keys[0], &value.path));
    } else {
        sections.iter().for_each(|section| add(3, &section.title, &section.anchor));
    }
    page
}
