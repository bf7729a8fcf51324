//! Checks the addresses that a project's own components put into its guides.

use percent_encoding::percent_decode_str;
use portolan_ingest::built_page;
use portolan_link::page::PageId;
use portolan_model::{
    Code, Diagnostic, FilePath,
    href::{SITE_ROOT, scheme},
    source::join_path,
};

use crate::Publication;

/// A finding for each address in the output of the shortcodes of the page `id` that leads nowhere in the site.
pub(crate) fn check(publication: &Publication, id: PageId) -> Vec<Diagnostic> {
    let mut findings = Vec::new();
    for output in publication.renderer().shortcode_outputs(id) {
        for address in built_page::addresses(&output.html) {
            let Some((code, lack)) = flaw(publication, id, &address) else { continue };
            let shown = address.replace(SITE_ROOT, "/");
            let message = format!("the component `{}` gives the address `{shown}`, which {lack}", output.name);
            let hint =
                "a component's addresses are kept as they are; write that of a page, or of a file under `static`";
            findings.push(Diagnostic::new(code, output.span.clone(), message).with_hint(hint));
        }
    }
    findings
}

fn flaw(publication: &Publication, id: PageId, address: &str) -> Option<(Code, &'static str)> {
    if scheme(address).is_some() || address.starts_with("//") {
        return None;
    }
    let site = &publication.site;
    let (path, anchor) = address.split_once('#').unwrap_or((address, ""));
    let path = percent_decode_str(path.split('?').next().unwrap_or_default()).decode_utf8_lossy();
    let target = match path.strip_prefix(SITE_ROOT).or(path.strip_prefix(site.project.base.root())) {
        Some(from_root) => FilePath::join("", from_root),
        // It leaves the site for another part of its host.
        None if path.starts_with('/') => return None,
        None => FilePath::join(&site.page(id).path, &path),
    };
    let files = target.iter().flat_map(|path| [path.to_string(), join_path(path.as_str(), "index.html")]);
    let Some(file) = files.into_iter().find(|file| publication.has(file)) else {
        return Some((Code::BrokenLink, "leads to no page or file"));
    };
    // An anchor of the same page may be the component's own.
    let page = publication.page_at(&file).filter(|page| *page != id && publication.is_guide(*page))?;
    let anchor = percent_decode_str(anchor).decode_utf8_lossy();
    (!anchor.is_empty() && !site.page(page).anchors.contains(&*anchor))
        .then_some((Code::BrokenAnchor, "names no anchor of its page"))
}
