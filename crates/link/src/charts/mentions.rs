//! Finds the values that prose names. Keys such as `image` are everyday words, so the text must speak of the chart.

use portolan_model::prose::Node;

use super::PlacedChart;
use crate::{
    citation::Citation,
    content::Body,
    links::Links,
    mentions::excerpt,
    page::Page,
    piece::{Piece, Position},
    symbols::only,
    targets::Targets,
};

/// A paragraph, a list item or a table's cell.
#[derive(Default)]
struct Paragraph {
    text: String,
    /// Its code spans that are names.
    names: Vec<(Position, String)>,
    /// The index of the paragraph that is the heading above it, and that heading's position.
    heading: Option<(usize, Position)>,
}

/// Links the names of values in `body`. Gives each place that names some, with their symbols.
pub(super) fn link(targets: &Targets, page: &Page, body: &Body, links: &mut Links) -> Vec<(Citation, Vec<usize>)> {
    let is_note = matches!(body, Body::Release(_));
    if !is_note && !matches!(body, Body::Guide(_)) {
        return Vec::new();
    }
    let folder = page.source.as_ref().map(|file| file.folder());
    let beside = targets.charts.iter().find(|placed| Some(placed.chart.folder()) == folder);
    let mut named = Vec::new();
    for (prose, anchor) in body.running_text() {
        let paragraphs = paragraphs(prose);
        let is_of_helm =
            beside.is_some() || paragraphs.iter().map(|it| &it.text).chain([&page.title]).any(|it| speaks_of_helm(it));
        for paragraph in paragraphs.iter().filter(|it| is_of_helm && (!it.names.is_empty() || it.text.contains('='))) {
            let heading = paragraph.heading.map_or("", |(index, _)| paragraphs[index].text.trim());
            let texts = [paragraph.text.as_str(), heading, &page.title];
            let is_near = beside.is_some() || texts.iter().any(|text| speaks_of_helm(text));
            let find = |name: &str| {
                let is_telling =
                    name.contains('.') || is_near && name.bytes().skip(1).any(|it| it.is_ascii_uppercase());
                is_telling.then(|| value(&targets.charts, beside, name, &texts)).flatten()
            };
            let settings = paragraph.text.split([' ', ',', '(', '"', '\'']).filter_map(|word| word.split_once('='));
            let mut symbols: Vec<_> = settings.filter_map(|(key, _)| find(key)).collect();
            for (position, name) in &paragraph.names {
                let Some(symbol) = links.mention(*position).is_none().then(|| find(name)).flatten() else { continue };
                links.mentions.insert(*position, targets.symbols.at(symbol).href(&targets.pages));
                symbols.push(symbol);
            }
            let (anchor, detail) = match paragraph.heading.filter(|_| !is_note) {
                Some((_, position)) => (body.placement().anchor(position), excerpt(heading)),
                None => (anchor, if is_note { excerpt(&paragraph.text) } else { String::new() }),
            };
            let href = Some(page.href.with_anchor(anchor));
            named.push((Citation { is_note, href, title: page.title.clone(), detail }, symbols));
        }
    }
    named
}

/// The symbol of the value at `path`. Among several charts, the one `beside` the page counts, or the one that `texts` name.
fn value(charts: &[PlacedChart], beside: Option<&PlacedChart>, path: &str, texts: &[&str]) -> Option<usize> {
    let path = path.strip_prefix(".Values.").unwrap_or(path);
    let having = || charts.iter().filter(|placed| placed.symbols.contains_key(path));
    let named_in = |text: &&str| {
        let words = || text.split(|letter: char| !letter.is_alphanumeric() && letter != '-');
        only(having().filter(|placed| words().any(|word| word == placed.chart.name)))
    };
    beside.or_else(|| only(having())).or_else(|| texts.iter().find_map(named_in))?.symbols.get(path).copied()
}

fn speaks_of_helm(text: &str) -> bool {
    ["helm", "Helm", "chart", "Chart", "values.yaml", "--set"].iter().any(|word| text.contains(word))
}

fn paragraphs(prose: Piece<'_>) -> Vec<Paragraph> {
    let (mut all, mut open) = (Vec::new(), Paragraph::default());
    prose.visit(&mut |position, node| {
        match node {
            Node::Heading(_) => open.heading = Some((all.len(), position)),
            Node::Mention(mention) if mention.in_code => open.names.push((position, mention.text.clone())),
            _ => {}
        }
        for piece in node.own_text().split_inclusive('\n') {
            open.text.push_str(piece);
            if piece.ends_with('\n') {
                let next = Paragraph { heading: open.heading, ..Paragraph::default() };
                all.push(std::mem::replace(&mut open, next));
            }
        }
    });
    all.push(open);
    all
}
