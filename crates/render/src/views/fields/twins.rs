//! Prints a symbol's twins: the same thing in the other languages.

use portolan_link::{
    Site,
    page::PageId,
    symbols::{Symbol, SymbolKind},
};
use portolan_model::{Language, SafeHtml, counted, schema::is_api_version};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{related::write_symbol, write_type};
use crate::Renderer;

/// How many of the fields that one Go or proto field stands behind are named before the rest is folded.
const MOST_IN_LINE: usize = 3;

/// Appends the line of the twins of the symbol at `index`, and a fold with those that the line has no room for.
pub(super) fn write(renderer: Renderer<'_>, index: usize, html: &mut SafeHtml) {
    let site = renderer.site;
    let (symbol, twins) = (&site.symbols.list[index], site.symbols.twins.among(index, &site.symbols.list));
    let in_language = |language| twins.clone().filter(move |twin| twin.id.language() == language);
    let mut in_schemas: Vec<_> = in_language(Language::Api).collect();
    in_schemas.sort_by_key(|twin| (twin.id.is_of_definition(), twin.depth));
    let (in_line, folded) = in_schemas.split_at(MOST_IN_LINE.min(in_schemas.len()));
    let listed = without_expansions(folded);
    let labels = Labels::of(site, in_line.iter().chain(&listed).copied());

    html.markup("<p class=\"twins\">");
    if !in_line.is_empty() {
        html.markup("<span>API");
        in_line.iter().for_each(|twin| labels.write(twin, html.markup(" ")));
        html.markup("</span> ");
    }
    for language in [Language::Go, Language::Proto] {
        // A field of an inlined struct is a row of each struct that inlines it.
        let Some(twin) = in_language(language).min_by_key(|twin| !twin.anchor.eq_ignore_ascii_case(&symbol.anchor))
        else {
            continue;
        };
        write_symbol(site, twin, html.markup("<span>").markup(language.title()).markup(" "));
        let names_type = twin.kind == SymbolKind::Field && !twin.type_name.links().is_empty();
        let has_type = !symbol.type_name.links().is_empty() || symbol.kubernetes_type().is_some();
        if language == Language::Go && names_type && !has_type && symbol.id.language() == Language::Api {
            write_type(renderer, &twin.type_name, html.markup(" of type <code>"));
            html.markup("</code>");
        }
        html.markup("</span> ");
    }
    html.markup("</p>");

    if !folded.is_empty() {
        html.markup("<details class=\"uses\"><summary>").text(&folded.len().to_string());
        html.markup(" more in the API</summary><ul class=\"twins\">");
        for twin in &listed {
            labels.write(twin, html.markup("<li>"));
            html.markup("</li>");
        }
        if listed.len() < folded.len() {
            let count = counted(folded.len() - listed.len(), "field");
            html.markup("<li>").text(&count).markup(" of the Kinds in which that definition appears</li>");
        }
        html.markup("</ul></details>");
    }
}

/// `twins` without those that only expand a named schema among them, whose page lists where it appears.
fn without_expansions<'a>(twins: &[&'a Symbol]) -> Vec<&'a Symbol> {
    let defined: FxHashSet<_> = twins.iter().filter(|twin| twin.id.is_of_definition()).map(|twin| &twin.span).collect();
    twins.iter().copied().filter(|twin| twin.id.is_of_definition() || !defined.contains(&twin.span)).collect()
}

/// Tells apart the twins whose pages have one title.
struct Labels<'a> {
    site: &'a Site,
    pages_by_title: FxHashMap<&'a str, Vec<PageId>>,
}

impl<'a> Labels<'a> {
    fn of(site: &'a Site, twins: impl Iterator<Item = &'a Symbol>) -> Self {
        let mut pages_by_title: FxHashMap<&str, Vec<PageId>> = FxHashMap::default();
        for twin in twins {
            let pages = pages_by_title.entry(&site.page(twin.page).title).or_default();
            pages.extend((!pages.contains(&twin.page)).then_some(twin.page));
        }
        Self { site, pages_by_title }
    }

    /// Appends a link to `twin`, with its version if another has its title, and its group if that is not enough.
    fn write(&self, twin: &Symbol, html: &mut SafeHtml) {
        write_symbol(self.site, twin, html);
        let page = self.site.page(twin.page);
        let mut others =
            self.pages_by_title[page.title.as_str()].iter().filter(|other| **other != twin.page).peekable();
        if others.peek().is_none() {
            return;
        }
        let version = |id: PageId| self.site.page(id).path.rsplit(['/', '.']).find(|part| is_api_version(part));
        let is_definition = twin.id.is_of_definition();
        let label = match version(twin.page) {
            _ if is_definition && page.path.ends_with(&format!("/{}", page.title)) => "definition",
            Some(own) if others.all(|other| version(*other) != Some(own)) => own,
            _ => {
                let place = page.path.trim_start_matches("api/").trim_start_matches("definitions/");
                place.rsplit_once(if is_definition { '.' } else { '/' }).map_or(place, |(place, _)| place)
            }
        };
        html.markup(" <small>").text(label).markup("</small>");
    }
}
