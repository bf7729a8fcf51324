//! A record for each fold of symbols.

use std::{borrow::Cow, cmp::Reverse};

use portolan_link::{
    Site,
    page::{Area, Page},
    symbols::{Symbol, SymbolKind},
};
use portolan_model::scan;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Kind, Label, Other, Record, folds::Folds, text::text_of};

const DEFINITIONS: &str = "api/definitions/";
/// A longer type or signature is cut.
const LONGEST_DETAIL: usize = 100;

/// The owner and the location of a page of symbols.
pub(super) fn label(page: &Page) -> (String, String) {
    let path = page.path.split_once('/').map_or("", |(_, rest)| rest);
    match (page.area, page.path.strip_prefix(DEFINITIONS)) {
        (Area::Reference(language), _) if page.area != Area::API => {
            (String::new(), format!("{} {path}", language.title()))
        }
        (_, Some(name)) => {
            (page.title.clone(), name.strip_suffix(&page.title).unwrap_or(name).trim_end_matches('.').to_owned())
        }
        _ => (page.title.clone(), path.rsplit_once('/').map_or("", |(group_version, _)| group_version).to_owned()),
    }
}

pub(super) fn records<'a>(site: &'a Site, labels: &'a [Label]) -> Vec<Record<'a>> {
    let table = SymbolTable::new(site, labels);
    let mut folds = table.folds().into_lists();
    folds.par_iter_mut().for_each(|fold| {
        fold.retain(|index| !site.symbols.list[*index].is_copy);
        fold.sort_by_cached_key(|index| table.rank(&site.symbols.list[*index]));
    });
    folds.retain(|fold| !fold.is_empty());
    let mut records: Vec<_> = folds.par_iter().map(|fold| table.record(fold)).collect();
    // The results for a name, or for the start of one, then lie in few packs.
    records.par_sort_by_cached_key(|record| (record.title.to_ascii_lowercase(), Reverse(record.others.len())));
    records
}

/// The symbols, with what folding and ranking them needs.
struct SymbolTable<'a> {
    site: &'a Site,
    labels: &'a [Label],
    /// The text of each description, on one line.
    texts: Vec<String>,
    /// For each description, the first with the same text.
    first_texts: Vec<usize>,
    /// For each page, the API version in its path.
    versions: Vec<Option<Version>>,
}

/// An API version such as `v2beta1`, and what it is a version of.
#[derive(Clone, Copy, Default)]
struct Version {
    /// Pages whose paths differ only in the version have the same family.
    family: usize,
    /// 0 if stable, 1 for beta and 2 for alpha.
    instability: u8,
    numbers: (u32, u32),
}

impl<'a> SymbolTable<'a> {
    fn new(site: &'a Site, labels: &'a [Label]) -> Self {
        let docs = site.symbols.docs.par_iter();
        let texts: Vec<String> = docs.map(|doc| on_one_line(&text_of(&doc.prose))).collect();
        let mut firsts = FxHashMap::default();
        let first_texts = texts.iter().enumerate().map(|(index, text)| *firsts.entry(text).or_insert(index)).collect();
        let mut families = FxHashMap::default();
        let version = |(index, page): (usize, &'a Page)| {
            let mut segments: Vec<_> = page.path.split(['/', '.']).collect();
            let (at, version) =
                segments.iter().enumerate().rev().find_map(|(at, text)| Some((at, parse_version(text)?)))?;
            segments[at] = "";
            Some(Version { family: *families.entry(segments).or_insert(index), ..version })
        };
        let versions = site.pages.iter().enumerate().map(version).collect();
        Self { site, labels, texts, first_texts, versions }
    }

    /// Every reason for two symbols to be one result is here.
    fn folds(&self) -> Folds {
        let symbols = &self.site.symbols.list;
        let mut folds = Folds::new(symbols.len());

        // One path in several versions of a Kind or a package.
        folds.join_by(|index| {
            let symbol = &symbols[index];
            Some((self.versions[symbol.page.index()]?.family, symbol.anchor.as_str()))
        });

        // One name with one description: a subtree that many Kinds repeat, or a type and what is generated from it.
        let mut spellings = Spellings::default();
        folds.join_by(|index| {
            let symbol = &symbols[index];
            let text = self.text_number(symbol);
            let parent = symbol.anchor.rsplit(['.']).nth(1).unwrap_or(&self.labels[symbol.page.index()].owner);
            let parent = match (symbol.kind, text) {
                (SymbolKind::Field, None) | (SymbolKind::Function | SymbolKind::Value, Some(_)) => parent,
                (_, Some(_)) => "",
                (_, None) => return None,
            };
            Some((symbol.kind == SymbolKind::Field, spellings.number(self.name(symbol)), parent, text))
        });

        // One thing in several languages.
        for index in 0..symbols.len() {
            self.site.symbols.twins.of(index).first().into_iter().for_each(|twin| folds.join(index, *twin as usize));
        }
        folds
    }

    /// Lower for the symbol that should stand for its fold.
    fn rank(&self, symbol: &Symbol) -> impl Ord + use<> {
        let page = self.site.page(symbol.page);
        let version = self.version(symbol);
        let is_definition = page.path.starts_with(DEFINITIONS);
        (
            page.area,
            symbol.is_stock,
            version.instability,
            symbol.deprecated,
            is_definition,
            symbol.depth,
            Reverse(version.numbers),
        )
    }

    fn record(&self, fold: &[usize]) -> Record<'a> {
        let mut symbols = fold.iter().map(|index| &self.site.symbols.list[*index]);
        let top = symbols.next().expect("a fold has a symbol");
        let kind = match top.kind {
            SymbolKind::Kind => Kind::Resource,
            SymbolKind::Type => Kind::Type,
            SymbolKind::Function => Kind::Function,
            SymbolKind::Field => Kind::Field,
            SymbolKind::Value => Kind::Value,
        };
        let mut record = Record::new(kind, top.page, &top.anchor, self.name(top));
        if matches!(kind, Kind::Field | Kind::Function) {
            record.detail = top.type_name[..top.type_name.floor_char_boundary(LONGEST_DETAIL)].into();
        }
        // What Kubernetes says of its own types would crowd out the project's fields, so those are found by name alone.
        if !top.is_stock {
            record.text = with_values(self.text(top), top).into();
        }
        record.prominence = self.prominence(top);

        let mut seen = FxHashSet::default();
        self.add_names(&mut record, top, true, &mut seen);
        for symbol in symbols {
            self.add_names(&mut record, symbol, false, &mut seen);
            let differs =
                !symbol.is_stock && self.text_number(symbol).is_some_and(|text| Some(text) != self.text_number(top));
            let text = differs.then(|| self.text(symbol).to_owned().into());
            record.others.push(Other { page: symbol.page, anchor: &symbol.anchor, text, title: None });
        }
        record
    }

    /// Adds what `symbol` is called and what it lies within, as far as that is not `seen` yet.
    fn add_names(&self, record: &mut Record<'a>, symbol: &'a Symbol, is_top: bool, seen: &mut FxHashSet<&'a str>) {
        let other_name = symbol.extras.as_ref().and_then(|extras| extras.other_name.as_deref());
        let names = other_name.into_iter().chain([self.name(symbol)]).map(Cow::from);
        for name in names.chain(self.resource_names(symbol)) {
            if !record.names.contains(&name) {
                record.names.push(name);
            }
        }
        let label = &self.labels[symbol.page.index()];
        let owner = Some(label.owner.as_str()).filter(|_| !symbol.anchor.is_empty());
        let outer = symbol.anchor.rsplit(['.']).skip(1).chain(owner).chain([label.location.as_str()]);
        record.within.extend(outer.filter(|name| seen.insert(name)).map(|name| (name.into(), is_top)));
    }

    /// What kubectl calls `symbol`, if that is a Kind: its plural and its short names, alone and with the group.
    fn resource_names(&self, symbol: &Symbol) -> Vec<Cow<'a, str>> {
        let site: &'a Site = self.site;
        let schema = site.body(symbol.page).schema().filter(|_| symbol.kind == SymbolKind::Kind);
        let Some(kind) = schema.and_then(|schema| schema.kind.as_ref()) else { return Vec::new() };
        let resource = &kind.resource;
        let names = [&kind.name].into_iter().chain(&resource.plural).chain(&resource.short_names);
        names.flat_map(|name| [name.as_str().into(), format!("{name}.{}", kind.group).into()]).collect()
    }

    /// Any symbol of a schema comes before those of Go and proto. Beyond that, it favours the shallow and the stable.
    fn prominence(&self, top: &Symbol) -> u8 {
        let flaws = self.version(top).instability + u8::from(top.deprecated);
        match self.site.page(top.page).area {
            Area::API if top.is_stock => 0,
            Area::API => 7 - flaws - (top.depth.saturating_sub(1) / 2).min(2) as u8,
            _ => u8::from(flaws == 0),
        }
    }

    /// Its name, without the package that a definition's has.
    fn name(&self, symbol: &'a Symbol) -> &'a str {
        let owner = &self.labels[symbol.page.index()].owner;
        if symbol.anchor.is_empty() && !owner.is_empty() { owner } else { &symbol.name }
    }

    fn version(&self, symbol: &Symbol) -> Version {
        self.versions[symbol.page.index()].unwrap_or_default()
    }

    fn text(&self, symbol: &Symbol) -> &str {
        symbol.doc.map_or("", |doc| &self.texts[doc])
    }

    /// The same for descriptions that read the same, and none for one that is empty.
    fn text_number(&self, symbol: &Symbol) -> Option<usize> {
        symbol.doc.filter(|doc| !self.texts[*doc].is_empty()).map(|doc| self.first_texts[doc])
    }
}

/// Numbers names so that the spellings of JSON, Go and proto get the same number.
#[derive(Default)]
struct Spellings<'a> {
    written: FxHashMap<&'a str, usize>,
    plain: FxHashMap<String, usize>,
}

impl<'a> Spellings<'a> {
    fn number(&mut self, name: &'a str) -> usize {
        let next = self.written.len();
        let plain = || name.to_ascii_lowercase().replace('_', "");
        *self.written.entry(name).or_insert_with(|| *self.plain.entry(plain()).or_insert(next))
    }
}

fn parse_version(text: &str) -> Option<Version> {
    let numbers = text.strip_prefix('v')?;
    let stages = [(2, "alpha"), (1, "beta")].into_iter();
    let staged = stages.filter_map(|(instability, stage)| Some((instability, numbers.split_once(stage)?))).next();
    let (instability, (major, minor)) = staged.unwrap_or((0, (numbers, "")));
    let minor = if minor.is_empty() { 0 } else { minor.parse().ok()? };
    Some(Version { family: 0, instability, numbers: (major.parse().ok()?, minor) })
}

fn on_one_line(text: &str) -> String {
    let text = text.trim_ascii();
    if !scan::has_byte(text, |byte| byte < b' ') && !text.contains("  ") {
        return text.to_owned();
    }
    text.split_ascii_whitespace().collect::<Vec<_>>().join(" ")
}

/// `description`, and the allowed values and feature gates of `symbol` that it does not name.
fn with_values(description: &str, symbol: &Symbol) -> String {
    let mut text = description.to_owned();
    let Some(constraints) = &symbol.constraints else { return text };
    let allowed: Vec<_> = constraints.allowed.iter().filter_map(|value| value.as_str()).collect();
    let gates: Vec<_> = constraints.feature_gates.iter().map(String::as_str).collect();
    for (label, values) in [("Allowed values", allowed), ("Feature gates", gates)] {
        if values.iter().any(|value| !description.contains(value)) {
            text.push_str(&format!(" {label}: {}.", values.join(", ")));
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn api_versions_are_told_from_other_words() {
        let read = |text| parse_version(text).map(|version| (version.instability, version.numbers));
        assert_eq!(["v2", "v1beta3", "v1alpha"].map(read), [Some((0, (2, 0))), Some((1, (1, 3))), Some((2, (1, 0)))]);
        assert_eq!(["v", "volume", "v1betax", "1"].map(read), [None; 4]);
    }
}
