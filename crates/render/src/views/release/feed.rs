//! The Atom feed of a stream's dated releases.

use portolan_link::{
    content::release::{Overview, Region},
    releases::Listed,
};
use portolan_model::{Diagnostic, Href, SafeHtml, content_hash, href::SITE_ROOT};

use super::html::Writer;
use crate::{Renderer, prose::Printer};

/// How many of the newest entries carry their notes. The others have a summary.
const FULL_ENTRIES: usize = 10;

/// The feed of the stream at `index`.
pub(crate) fn feed(renderer: Renderer<'_>, index: usize) -> Result<String, Diagnostic> {
    let (site, stream) = (renderer.site, &renderer.site.streams[index]);
    let timed = |listed| {
        let release = site.release(listed);
        let iso = release.date.as_ref().filter(|_| !release.unreleased)?.iso.as_deref()?;
        Some((format!("{iso}{}T00:00:00Z", if iso.len() == "2031-04".len() { "-01" } else { "" }), listed))
    };
    let mut entries: Vec<(String, &Listed)> = stream.releases.iter().rev().filter_map(timed).collect();
    entries.sort_by(|a, b| b.0.cmp(&a.0));

    let home = site.page(stream.overviews[&Overview::Index]);
    let own = renderer.base().absolute(&Href::file(stream.feed.as_deref().unwrap_or_default()));
    let mut xml = SafeHtml::default();
    xml.markup("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<feed xmlns=\"http://www.w3.org/2005/Atom\">\n");
    let updated = entries.first().map_or("", |(time, _)| time.as_str());
    head(renderer, &format!("{}: {}", site.project.title, home.title), &home.href, updated, &mut xml);
    xml.markup("<link rel=\"self\"").attribute("href", &own).markup("/>\n");
    xml.markup("<author><name>").text(&site.project.title).markup("</name></author>\n");
    for (age, (time, listed)) in entries.iter().enumerate() {
        let page = site.page(listed.page);
        head(renderer, &page.title, &page.href, time, xml.markup("<entry>\n"));
        xml.markup("<summary>").text(page.description.as_deref().unwrap_or_default()).markup("</summary>\n");
        if age < FULL_ENTRIES {
            xml.markup("<content type=\"html\">").text(&content(renderer, listed)?).markup("</content>\n");
        }
        xml.markup("</entry>\n");
    }
    let is_forbidden =
        |letter: char| letter < ' ' && !matches!(letter, '\n' | '\t') || matches!(letter, '\u{FFFE}' | '\u{FFFF}');
    Ok(xml.markup("</feed>\n").as_str().replace(is_forbidden, ""))
}

/// The elements that a feed and an entry both must have.
fn head(renderer: Renderer<'_>, title: &str, href: &Href, updated: &str, xml: &mut SafeHtml) {
    let project = &renderer.site.project;
    let url = renderer.base().absolute(href);
    // An id must be absolute, even where the site's host is unknown.
    let id = match renderer.base().origin {
        Some(_) => url.clone(),
        None => format!("urn:portolan:{}:{}", content_hash(project.title.as_bytes()), href.relative_to_root()),
    };
    xml.markup("<title>").text(title).markup("</title>\n<id>").text(&id).markup("</id>\n");
    xml.markup("<link").attribute("href", &url).markup("/>\n<updated>").text(updated).markup("</updated>\n");
}

/// The HTML of a release, without what its page folds.
fn content(renderer: Renderer<'_>, listed: &Listed) -> Result<String, Diagnostic> {
    let site = renderer.site;
    let release = site.release(listed);
    let shown: Vec<_> = release.sections().take_while(|section| section.region() < Region::Dependencies).collect();
    let mut printer = Printer::new(renderer, site.overlay(listed.page), false);
    let mut html = SafeHtml::default();
    let elsewhere = Some(&site.page(listed.page).href);
    Writer { printer: &mut printer, credits: &release.credits, elsewhere, dependencies: None, labels: <_>::default() }
        .sections(&shown, false, &mut html);
    printer.finish()?;
    Ok(html.as_str().replace(SITE_ROOT, &renderer.base().absolute(&Href::page(""))))
}
