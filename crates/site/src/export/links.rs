//! The links of the guides that only the network can check.

use std::io::{self, Write};

use portolan_link::{Site, content::Body, own_file};
use portolan_model::{FilePath, guide::ExternalLink, href::encode_url};
use serde::Serialize;

#[derive(Serialize)]
struct LinkRow<'a> {
    url: String,
    file: &'a FilePath,
    line: u32,
    page: String,
}

/// Writes a row for each link and image on the web, but for those into the project's own tree, which `check` covers.
pub fn links(site: &Site, out: &mut dyn Write) -> io::Result<()> {
    let is_own = |url: &str| site.project.repository.as_ref().is_some_and(|it| own_file(it, url).is_some());
    let mut links = Vec::new();
    for id in site.page_ids() {
        let Body::Guide(guide) = site.body(id) else { continue };
        links.extend(guide.parsed.external_links.iter().filter(|link| !is_own(&link.url)).map(|link| (link, id)));
    }
    links.sort_by_key(|(link, id)| (&link.span, &site.page(*id).path));
    super::write_rows(&links, out, |(ExternalLink { url, span }, id)| LinkRow {
        url: format!("{}{}", if url.starts_with("//") { "https:" } else { "" }, encode_url(url)),
        file: &span.file,
        line: span.line,
        page: site.page(*id).href.to_url(),
    })
}
