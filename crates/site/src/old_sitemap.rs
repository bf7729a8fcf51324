//! Holds a site against the sitemap of the one that it replaces.

use anyhow::{Result, ensure};
use percent_encoding::percent_decode_str;
use portolan_model::{Code, Diagnostic, Span, source::join_path};
use url::Url;

use crate::Publication;

/// A finding for each URL of `xml` that is neither a page, a redirect nor a file of the site.
pub(crate) fn lost_urls(publication: &Publication, xml: &str) -> Result<Vec<Diagnostic>> {
    ensure!(!xml.contains("<sitemapindex"), "it only lists other sitemaps; give one of those");
    ensure!(xml.contains("<urlset"), "it is no sitemap");
    let written = xml.split("<loc>").skip(1).filter_map(|rest| Some(rest.split_once("</loc>")?.0.trim()));
    let urls: Vec<_> =
        written.map(|url| url.trim_start_matches("<![CDATA[").trim_end_matches("]]>").replace("&amp;", "&")).collect();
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
    let finding = |(url, _)| {
        let problem = Diagnostic::new(Code::LostUrl, Span::default(), format!("`{url}` would be lost"));
        problem.with_hint("send it on under `redirects` in portolan.yaml, or with `aliases` in a guide's front matter")
    };
    Ok(lost.map(finding).collect())
}

fn path_of(url: &str) -> String {
    let parsed = Url::parse(url);
    percent_decode_str(parsed.as_ref().map_or(url, Url::path)).decode_utf8_lossy().into_owned()
}
