//! The files that hosts and crawlers read.

use portolan_link::{Site, page::Page};
use portolan_model::{Href, SafeHtml, corpus::BaseUrl};

use crate::Renderer;

/// The most URLs that the protocol allows in one sitemap.
const URLS_PER_SITEMAP: usize = 50_000;

/// A file for hosts and crawlers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HostingFile {
    /// The list of pages, or of the parts that list them.
    Sitemap,
    /// A part of a long sitemap, counted from 0.
    SitemapPart(usize),
    Robots,
    Llms,
    /// Tells GitHub Pages to publish the files as they are.
    NoJekyll,
}

/// Those that the project's static folders do not bring. A sitemap can hold only whole URLs, so it needs the host.
pub(crate) fn files(site: &Site) -> impl Iterator<Item = HostingFile> {
    let is_brought = |file: &HostingFile| site.static_files().contains_key(&file.path());
    let mut all = vec![HostingFile::Robots, HostingFile::Llms, HostingFile::NoJekyll];
    if site.project.base.origin.is_some() && !is_brought(&HostingFile::Sitemap) {
        all.extend(sitemap_parts(listed_pages(site).count()).chain([HostingFile::Sitemap]));
    }
    all.into_iter().filter(move |file| !is_brought(file))
}

/// None if one file can list all `urls`.
fn sitemap_parts(urls: usize) -> impl Iterator<Item = HostingFile> {
    (0..urls.div_ceil(URLS_PER_SITEMAP)).filter(move |_| urls > URLS_PER_SITEMAP).map(HostingFile::SitemapPart)
}

impl HostingFile {
    pub(crate) fn path(self) -> String {
        match self {
            Self::Sitemap => "sitemap.xml".into(),
            Self::SitemapPart(index) => format!("sitemap-{}.xml", index + 1),
            Self::Robots => "robots.txt".into(),
            Self::Llms => "llms.txt".into(),
            Self::NoJekyll => ".nojekyll".into(),
        }
    }

    pub(crate) fn render(self, renderer: Renderer<'_>) -> String {
        let pages = || listed_pages(renderer.site).map(|page| page.href.clone()).collect::<Vec<_>>();
        match self {
            Self::Sitemap => sitemap(&pages(), renderer.base()),
            Self::SitemapPart(index) => {
                sitemap(pages().chunks(URLS_PER_SITEMAP).nth(index).unwrap_or_default(), renderer.base())
            }
            Self::Robots => robots(renderer.base()),
            Self::Llms => llms(renderer.site, renderer.base()),
            Self::NoJekyll => String::new(),
        }
    }
}

fn listed_pages(site: &Site) -> impl Iterator<Item = &Page> {
    let pages = site.pages.iter().zip(site.bodies());
    pages.filter(|(_, body)| body.is_indexed()).map(|(page, _)| page)
}

/// A list of `pages`, or if they are too many, an index of the parts.
fn sitemap(pages: &[Href], base: &BaseUrl) -> String {
    let parts: Vec<_> = sitemap_parts(pages.len()).map(|part| Href::file(&part.path())).collect();
    let (list, item, hrefs) =
        if parts.is_empty() { ("urlset", "url", pages) } else { ("sitemapindex", "sitemap", &*parts) };
    let mut xml = SafeHtml::default();
    xml.markup("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<").markup(list);
    xml.markup(" xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">\n");
    for href in hrefs {
        xml.markup("<").markup(item).markup("><loc>").text(&base.absolute(href));
        xml.markup("</loc></").markup(item).markup(">\n");
    }
    xml.markup("</").markup(list).markup(">\n").as_str().to_owned()
}

fn robots(base: &BaseUrl) -> String {
    let sitemap = base
        .origin
        .as_ref()
        .map(|_| format!("Sitemap: {}\n", base.absolute(&Href::file(&HostingFile::Sitemap.path()))));
    format!("User-agent: *\nAllow: /\n{}", sitemap.unwrap_or_default())
}

/// An index for language models, in the format of llmstxt.org.
fn llms(site: &Site, base: &BaseUrl) -> String {
    let line = |text: &str| {
        text.split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
            .replace('[', "\\[")
            .replace(']', "\\]")
            .replace('<', "\\<")
    };
    let mut text = format!("# {}\n", line(&site.project.title));
    text.extend(site.project.config.description.as_deref().map(|description| format!("\n> {}\n", line(description))));
    for area in site.nav.roots.keys() {
        text.push_str(&format!("\n## {}\n\n", area.title()));
        for page in listed_pages(site).filter(|page| page.area == *area) {
            let url = base.absolute(&page.href).replace('(', "%28").replace(')', "%29");
            let summary = page
                .description
                .as_deref()
                .filter(|summary| !summary.is_empty())
                .map(|summary| format!(": {}", line(summary)));
            text.push_str(&format!("- [{}]({url}){}\n", line(&page.title), summary.unwrap_or_default()));
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sitemap_past_the_limit_is_an_index_of_parts() {
        let base = BaseUrl { origin: Some("https://example.org".into()), path: Some("/p/".into()) };
        let pages: Vec<_> = (0..=URLS_PER_SITEMAP).map(|number| Href::page(&number.to_string())).collect();
        assert_eq!(sitemap(&pages[1..], &base).matches("<url><loc>https://example.org/p/").count(), URLS_PER_SITEMAP);
        assert_eq!(
            sitemap(&pages, &base).lines().skip(1).collect::<Vec<_>>(),
            [
                "<sitemapindex xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">",
                "<sitemap><loc>https://example.org/p/sitemap-1.xml</loc></sitemap>",
                "<sitemap><loc>https://example.org/p/sitemap-2.xml</loc></sitemap>",
                "</sitemapindex>"
            ]
        );
    }
}
