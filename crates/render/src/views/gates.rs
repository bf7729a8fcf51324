//! The list of feature gates.

use portolan_link::{Site, gates::Gate};
use portolan_model::SafeHtml;
use serde::Serialize;

use super::{
    Html,
    fields::related::{split, write_folded, write_symbol},
};

#[derive(Serialize)]
pub(super) struct GateView<'a> {
    /// Its name and its anchor.
    name: &'a str,
    /// Links to what it guards.
    guards: Option<Html>,
    /// Links to the other symbols whose descriptions name it.
    described: Option<Html>,
    /// The notes that name it, newest first, and then the guides.
    places: Html,
}

pub(super) fn gates<'a>(site: &'a Site) -> Vec<GateView<'a>> {
    let (backlinks, described) = (site.backlinks(), site.gate_descriptions());
    let links = |indexes: &[u32]| {
        let mut html = SafeHtml::default();
        indexes.iter().for_each(|index| write_symbol(site, &site.symbols.list[*index as usize], html.markup(" ")));
        (!indexes.is_empty()).then(|| Html::from(&html))
    };
    let view = |(index, gate): (usize, &'a Gate)| {
        let (notes, guides) = split(backlinks.gate_mentions.among(index, &backlinks.citations));
        let mut places = SafeHtml::default();
        write_folded(&notes, "older note", &mut places);
        write_folded(&guides, "more guide", &mut places);
        GateView {
            name: &gate.name,
            guards: links(&gate.guards),
            described: links(described.of(index)),
            places: Html::from(&places),
        }
    };
    site.gates.iter().enumerate().map(view).collect()
}
