//! The files that hosts and crawlers read.

use portolan_link::{Site, content::Body, page::Page};
use portolan_model::{Href, SafeHtml, corpus::BaseUrl};

use crate::Renderer;

/// A file for hosts and crawlers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HostingFile {
    Sitemap,
    Robots,
    Llms,
    /// Tells GitHub Pages to publish the files as they are.
    NoJekyll,
}

/// Those that the project's static folders do not bring.
pub(crate) fn files(site: &Site) -> impl Iterator<Item = HostingFile> {
    let all = [HostingFile::Sitemap, HostingFile::Robots, HostingFile::Llms, HostingFile::NoJekyll];
    all.into_iter().filter(|file| !site.static_files().contains_key(file.path()))
}

impl HostingFile {
    pub(crate) fn path(self) -> &'static str {
        match self {
            Self::Sitemap => "sitemap.xml",
            Self::Robots => "robots.txt",
            Self::Llms => "llms.txt",
            Self::NoJekyll => ".nojekyll",
        }
    }

    pub(crate) fn render(self, renderer: Renderer<'_>) -> String {
        match self {
            Self::Sitemap => sitemap(renderer.site, renderer.base()),
            Self::Robots => robots(renderer.base()),
            Self::Llms => llms(renderer.site, renderer.base()),
            Self::NoJekyll => String::new(),
        }
    }
}

fn listed_pages(site: &Site) -> impl Iterator<Item = &Page> {
    let pages = site.pages.iter().zip(site.bodies());
    pages.filter(|(_, body)| !matches!(body, Body::Search | Body::NotFound | Body::Forward(_))).map(|(page, _)| page)
}

fn sitemap(site: &Site, base: &BaseUrl) -> String {
    let mut xml = SafeHtml::default();
    xml.markup(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<urlset xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">\n",
    );
    for page in listed_pages(site) {
        xml.markup("<url><loc>").text(&base.absolute(&page.href)).markup("</loc></url>\n");
    }
    xml.markup("</urlset>\n").as_str().to_owned()
}

fn robots(base: &BaseUrl) -> String {
    let sitemap =
        base.origin.as_ref().map(|_| format!("Sitemap: {}\n", base.absolute(&Href::file(HostingFile::Sitemap.path()))));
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
