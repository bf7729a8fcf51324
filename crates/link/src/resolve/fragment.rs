//! Finds the anchor that a link's fragment names.

use portolan_model::{Code, Diagnostic, Href, spelling::Spellings};

use super::{Resolver, written::Written};
use crate::page::PageId;

impl Resolver {
    /// The address of the fragment of `written` on `id`.
    pub(super) fn resolve_fragment(&self, id: PageId, written: &Written<'_>) -> Result<Href, Diagnostic> {
        let page = &self.pages[id];
        let fragment: &str = &written.fragment;
        // GitHub finds a heading in any case, and under the prefix that it gives to ids.
        let lenient = fragment.strip_prefix("user-content-").unwrap_or(fragment).to_lowercase();
        // GitHub alone keeps the space before a heading's final badge or tag, as a hyphen.
        let padded = format!("{lenient}-");
        let has_symbols = self.symbol_anchors(id).next().is_some();
        let found = [fragment, &lenient, &padded].into_iter().find_map(|anchor| {
            let own = || page.anchors.contains(anchor) || has_symbols && self.anchors_of(id).contains(anchor);
            let forwarded = self.forwards.get(&id).and_then(|forwards| forwards.get(anchor).cloned());
            forwarded.or_else(|| own().then(|| page.href.with_anchor(anchor)))
        });
        match found {
            Some(href) if !fragment.is_empty() => Ok(href),
            _ if fragment.is_empty() || lenient == "top" => Ok(page.href.clone()),
            _ => {
                let name = page.source.as_ref().map_or_else(|| page.href.to_url(), ToString::to_string);
                let message = format!("`{name}` has no anchor `#{fragment}`");
                let hint = self.anchors_of(id).nearest(fragment).map(|anchor| format!("did you mean `#{anchor}`?"));
                Err(Diagnostic { hint, ..Diagnostic::new(Code::BrokenAnchor, written.span.clone(), message) })
            }
        }
    }

    /// Every anchor of the page `id`: its own, those that it sends on, and those of its symbols.
    pub(super) fn anchors_of(&self, id: PageId) -> &Spellings {
        self.anchors[id.index()].get_or_init(|| {
            let forwarded = self.forwards.get(&id).into_iter().flat_map(|forwards| forwards.keys());
            let own = self.pages[id].anchors.iter().chain(forwarded).map(String::as_str);
            Box::new(Spellings::new(own.chain(self.symbol_anchors(id))))
        })
    }

    fn symbol_anchors(&self, page: PageId) -> impl Iterator<Item = &str> {
        let symbols = &self.symbols.list;
        let first = symbols.partition_point(|symbol| symbol.page < page);
        symbols[first..].iter().take_while(move |symbol| symbol.page == page).map(|symbol| symbol.anchor.as_str())
    }
}
