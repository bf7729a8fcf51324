//! Prints what the graph knows of a symbol: its twins, and the notes, guides and examples that use it.

use portolan_link::{Site, citation::Citation, page::Area, symbols::Symbol};
use portolan_model::{SafeHtml, counted};
use rustc_hash::FxHashSet;

use super::twins;
use crate::{Renderer, views::Html};

/// How many examples a field lists, and how many places a section shows before it folds the rest.
const MOST_SHOWN: usize = 8;

/// Appends the line of twins and, unless the symbol at `index` is a page's subject, a fold with the places that use it.
pub(super) fn write(renderer: Renderer<'_>, index: usize, html: &mut SafeHtml) {
    let (backlinks, symbol) = (renderer.site.backlinks(), &renderer.site.symbols.list[index]);
    if !renderer.site.symbols.twins.of(index).is_empty() {
        twins::write(renderer, index, html);
    }
    let example_count = backlinks.examples.of(index).len();
    if symbol.anchor.is_empty() || backlinks.mentions.of(index).is_empty() && example_count == 0 {
        return;
    }
    let (notes, guides) = split(backlinks.mentions.among(index, &backlinks.citations));
    let counts = [(notes.len(), "release note"), (guides.len(), "guide"), (example_count, "example")];
    let counts = counts.into_iter().filter(|(count, _)| *count > 0).map(|(count, noun)| counted(count, noun));
    html.markup("<details class=\"uses\"><summary>In ")
        .text(&counts.collect::<Vec<_>>().join(", "))
        .markup("</summary>");
    write_places(notes.into_iter().chain(guides), html);
    if example_count > 0 {
        html.markup(if example_count > MOST_SHOWN { "<p>The first examples</p>" } else { "<p>Examples</p>" });
        write_places(backlinks.examples.among(index, &backlinks.citations).take(MOST_SHOWN), html);
    }
    html.markup("</details>");
}

/// Appends a link to `symbol`, under the name that it has beyond its own page.
pub(in crate::views) fn write_symbol(site: &Site, symbol: &Symbol, html: &mut SafeHtml) {
    let page = site.page(symbol.page);
    html.markup("<a").href(Some(&page.href), &symbol.anchor).markup(">");
    if page.area == Area::API {
        html.text(&page.title).markup(if symbol.anchor.is_empty() { "" } else { "." });
    }
    html.text(&symbol.anchor).markup("</a>");
}

/// The notes and the guides among `places`. A release repeats the notes of its pre-releases, and each is given once.
pub(in crate::views) fn split<'p>(
    places: impl Iterator<Item = &'p Citation>,
) -> (Vec<&'p Citation>, Vec<&'p Citation>) {
    let mut seen = FxHashSet::default();
    places.filter(|place| !place.is_note || seen.insert(&place.detail)).partition(|place| place.is_note)
}

fn write_places<'p>(places: impl IntoIterator<Item = &'p Citation>, html: &mut SafeHtml) {
    let mut places = places.into_iter().peekable();
    if places.peek().is_none() {
        return;
    }
    html.markup("<ul class=\"places\">");
    for place in places {
        html.markup(if place.is_note { "<li class=\"dated\">" } else { "<li>" });
        match &place.href {
            Some(href) => {
                html.markup("<a").attribute("href", href.in_html()).markup(">").text(&place.title).markup("</a>")
            }
            None => html.text(&place.title),
        };
        if !place.detail.is_empty() {
            html.markup(" <span>").text(&place.detail).markup("</span>");
        }
        html.markup("</li>");
    }
    html.markup("</ul>");
}

/// Appends the first of `places`, and the rest in a fold. `noun` says what each is.
pub(in crate::views) fn write_folded(places: &[&Citation], noun: &str, html: &mut SafeHtml) {
    let (shown, folded) = places.split_at(if places.len() > MOST_SHOWN + 2 { MOST_SHOWN } else { places.len() });
    write_places(shown.iter().copied(), html);
    if !folded.is_empty() {
        html.markup("<details class=\"uses\"><summary>").text(&counted(folded.len(), noun)).markup("</summary>");
        write_places(folded.iter().copied(), html);
        html.markup("</details>");
    }
}

/// The list of the examples of the symbol at `index`, if it has any.
pub(in crate::views) fn examples(site: &Site, index: usize) -> Option<Html> {
    let mut html = SafeHtml::default();
    write_folded(
        &site.backlinks().examples.among(index, &site.backlinks().citations).collect::<Vec<_>>(),
        "more example",
        &mut html,
    );
    (!html.is_empty()).then(|| Html::from(&html))
}

/// The lists of the notes and the guides that mention the symbol at `index`, if any does.
pub(in crate::views) fn mentions(site: &Site, index: usize) -> Option<Html> {
    let (notes, guides) = split(site.backlinks().mentions.among(index, &site.backlinks().citations));
    let mut html = SafeHtml::default();
    for (title, places, noun) in [("Release notes", notes, "older note"), ("Guides", guides, "more guide")] {
        if !places.is_empty() {
            write_folded(&places, noun, html.markup("<h3>").markup(title).markup("</h3>"));
        }
    }
    (!html.is_empty()).then(|| Html::from(&html))
}
