//! Holds a site against the sitemap of the one that it replaces.

use anyhow::{Result, ensure};
use percent_encoding::percent_decode_str;
use portolan_model::{Diagnostic, FilePath, source::join_path};
use quick_xml::{Reader, escape::unescape, events::Event};
use url::Url;

use super::lost_url;
use crate::Publication;

/// The elements around the address of a page.
const LOCATION: [&str; 3] = ["urlset", "url", "loc"];

/// A finding for each URL of `xml` that is neither a page, a redirect nor a file of the site.
pub(crate) fn lost_urls(publication: &Publication, xml: &str) -> Result<Vec<Diagnostic>> {
    let urls = locations(xml)?;
    let paths: Vec<_> = urls.iter().map(|url| path_of(url)).collect();
    let project = &publication.site.project;
    let exists =
        |path: &str| publication.has(path) || publication.has(&join_path(path.trim_end_matches('/'), "index.html"));
    // The old site's root is the start of its paths under which the most of them are found.
    let shortest = paths.iter().min_by_key(|path| path.len()).map_or("/", String::as_str);
    let known = project
        .base
        .path
        .iter()
        .chain(&project.layout.old_url)
        .map(|url| path_of(url).trim_end_matches('/').to_owned() + "/");
    let roots = shortest.match_indices('/').map(|(at, _)| shortest[..=at].to_owned()).chain(known);
    let is_kept =
        |path: &str, root: &str| path.strip_prefix(root).is_some_and(exists) || root.trim_end_matches('/') == path;
    let root = roots.min_by_key(|root| paths.iter().filter(|path| !is_kept(path, root)).count()).unwrap_or_default();

    let lost = urls.iter().zip(&paths).filter(|(_, path)| !is_kept(path, &root));
    Ok(lost.map(|(url, _)| lost_url(url, FilePath::default())).collect())
}

/// The address of each page. Those of its images and its translations lie deeper.
fn locations(xml: &str) -> Result<Vec<String>> {
    let mut reader = Reader::from_str(xml);
    let (mut open, mut urls, mut is_sitemap) = (Vec::new(), Vec::new(), false);
    loop {
        let text = match reader.read_event()? {
            Event::Start(element) => {
                open.push(element.local_name().as_ref().to_owned());
                ensure!(open != ["sitemapindex"], "it only lists other sitemaps; give one of those");
                is_sitemap |= open == ["urlset"];
                urls.extend((open == LOCATION).then(String::new));
                continue;
            }
            Event::End(_) => {
                open.pop();
                continue;
            }
            Event::Text(text) => text.to_string(),
            Event::CData(text) => text.to_string(),
            Event::GeneralRef(name) => unescape(&format!("&{};", &*name)).unwrap_or_default().into_owned(),
            Event::Eof => break,
            _ => continue,
        };
        if let Some(url) = urls.last_mut().filter(|_| open == LOCATION) {
            url.push_str(text.trim());
        }
    }
    ensure!(is_sitemap, "it is no sitemap");
    Ok(urls)
}

fn path_of(url: &str) -> String {
    let parsed = Url::parse(url);
    percent_decode_str(parsed.as_ref().map_or(url, Url::path)).decode_utf8_lossy().into_owned()
}
