//! What the other guides say of each guide, by linking to it.

use portolan_link::{Site, content::Body, page::PageId};
use portolan_model::prose::Node;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::Label;

/// More texts only repeat these, and would let the links to one page outweigh what it says itself.
const MOST_TEXTS: usize = 16;

/// The links to one page.
#[derive(Clone, Default)]
pub(super) struct Inbound {
    /// How many guides have one.
    pub(super) pages: usize,
    /// Their texts, each once.
    pub(super) texts: Vec<String>,
}

/// For each page by its id, the links from other guides. Only those to guides are counted.
pub(super) fn inbound(site: &Site, labels: &[Label]) -> Vec<Inbound> {
    let guides: Vec<PageId> = site.page_ids().filter(|id| matches!(site.body(*id), Body::Guide(_))).collect();
    let by_url: FxHashMap<&str, PageId> = guides.iter().map(|id| (labels[id.index()].url.as_str(), *id)).collect();
    let outbound: Vec<_> = guides.par_iter().map(|id| outbound(site, *id, &by_url)).collect();

    let mut all = vec![Inbound::default(); labels.len()];
    for links in &outbound {
        for to_one in links.chunk_by(|a, b| a.0 == b.0) {
            let inbound = &mut all[to_one[0].0.index()];
            inbound.pages += 1;
            for (_, text) in to_one {
                if inbound.texts.len() < MOST_TEXTS && !inbound.texts.contains(text) {
                    inbound.texts.push(text.clone());
                }
            }
        }
    }
    all
}

/// The target and the text of each link from the guide `from` to another, in the order of the targets.
fn outbound(site: &Site, from: PageId, by_url: &FxHashMap<&str, PageId>) -> Vec<(PageId, String)> {
    let Body::Guide(guide) = site.body(from) else { return Vec::new() };
    let addresses = site.overlay(from).links;
    let mut links = Vec::new();
    guide.text().visit(&mut |position, node| {
        if let Node::Link(link) = node
            && let Some(href) = addresses.address(position).filter(|href| href.is_other_page(&site.page(from).href))
            && let Some(to) = href.relative_to_root().split(['#', '?']).next().and_then(|url| by_url.get(url))
        {
            links.push((*to, link.content.plain_text()));
        }
    });
    links.sort_by_key(|(to, _)| *to);
    links
}
