//! Holds a site against the one that it replaces: against its sitemap, or against all that its generator built.

mod sitemap;
mod wording;

use std::{collections::BTreeMap, fs, path::Path};

use anyhow::{Context, Result, ensure};
use portolan_ingest::built_page::{self, BuiltPage};
use portolan_link::page::PageId;
use portolan_model::{
    Code, Diagnostic, FilePath, Href, Span,
    corpus::{Files, Presence},
    source::join_path,
};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

pub(crate) use self::sitemap::lost_urls;
use self::wording::{Wording, words};
use crate::{Content, Publication, tree::SourceTree};

/// The pages that a generator makes for its own use, by the start of their paths.
const OWN_PAGES: [&str; 7] =
    ["404.html", "404/", "print.html", "toc.html", "_print/", "search.html", "search/index.html"];

/// The files that only a page loads, so that nobody asks for them by their address.
const LOADED: [&str; 12] = ["css", "gif", "ico", "jpeg", "jpg", "js", "map", "png", "svg", "webp", "woff", "woff2"];

/// How many characters of a passage a finding quotes.
const QUOTED: usize = 100;

/// A finding for each URL, anchor and passage of the site built into `folder` that `publication` lacks.
pub(crate) fn losses(publication: &Publication, tree: &SourceTree, folder: &Path) -> Result<Vec<Diagnostic>> {
    let paths = paths_in(folder)?;
    let (pages, files): (Vec<_>, Vec<_>) = paths.iter().partition(|path| path.has_extension(&["html"]));
    ensure!(!pages.is_empty(), "it holds no HTML page; build the old site into it first");
    let is_of_author = |path: &&FilePath| !OWN_PAGES.iter().any(|start| path.as_str().starts_with(start));
    let read = |path: &FilePath| {
        let bytes = fs::read(folder.join(path.as_str())).with_context(|| format!("`{path}`"))?;
        Ok((path.clone(), built_page::read(&String::from_utf8_lossy(&bytes))))
    };
    let pages: Vec<_> = pages.into_par_iter().filter(is_of_author).map(read).collect::<Result<_>>()?;
    let audit = Audit { publication, tree, of_theme: repeated_passages(&pages) };
    let lost_files = files.into_iter().filter(|path| !path.has_extension(&LOADED) && !publication.has(path.as_str()));
    let mut findings: Vec<_> =
        lost_files.filter_map(|path| Some(lost_url(&url_of(path), audit.file_at(path)?))).collect();
    findings.par_extend(pages.par_iter().flat_map_iter(|(path, old)| audit.page(path, old)));
    Ok(findings)
}

fn paths_in(folder: &Path) -> Result<Vec<FilePath>> {
    let mut paths = Vec::new();
    for entry in walkdir::WalkDir::new(folder).into_iter().filter_entry(|entry| entry.file_name() != ".git") {
        let entry = entry?;
        let path = entry.path().strip_prefix(folder)?.to_string_lossy();
        paths.extend(FilePath::join("", &path).filter(|_| entry.file_type().is_file()));
    }
    Ok(paths)
}

/// The passages that stand on many of `pages`. Unless a guide has one, it is the theme's.
fn repeated_passages(pages: &[(FilePath, BuiltPage)]) -> FxHashSet<&str> {
    let mut counts = BTreeMap::<&str, usize>::new();
    for (_, page) in pages {
        let distinct: FxHashSet<_> = page.passages.iter().collect();
        distinct.into_iter().for_each(|passage| *counts.entry(passage).or_default() += 1);
    }
    counts.into_iter().filter(|(_, count)| *count >= 3.max(pages.len() / 4)).map(|(passage, _)| passage).collect()
}

struct Audit<'a> {
    publication: &'a Publication,
    tree: &'a SourceTree,
    of_theme: FxHashSet<&'a str>,
}

impl Audit<'_> {
    fn page(&self, path: &FilePath, old: &BuiltPage) -> Vec<Diagnostic> {
        let url = url_of(path);
        if !self.publication.has(path.as_str()) {
            // Neither a page with nothing but a title, such as an empty list of tags, nor Hugo's alias of a list is a loss.
            let matters = old.redirect.is_some() && !url.ends_with("/page/1/") || old.passages.len() > 1;
            return matters.then(|| lost_url(&url, self.file_at(path).unwrap_or_default())).into_iter().collect();
        }
        // A page that a reference or the releases replace is meant to read otherwise.
        let id = self
            .publication
            .page_at(path.as_str())
            .filter(|id| self.publication.is_guide(*id) && old.redirect.is_none());
        id.and_then(|id| self.compare(&url, old, id)).unwrap_or_default()
    }

    fn compare(&self, url: &str, old: &BuiltPage, id: PageId) -> Option<Vec<Diagnostic>> {
        let page = self.publication.site.page(id);
        let Ok(Some(Content::Made(html))) = self.publication.content(&page.file()) else { return None };
        let new = built_page::read(&String::from_utf8_lossy(&html));
        let shown = Wording::of(new.passages.iter().map(String::as_str));
        let file = page.source.clone().unwrap_or_default();
        let text = self.tree.read_text(&file).unwrap_or_default();
        let source = Wording::of(text.lines());
        let line_of = |passage: &str| source.place_of(&words(passage)).map(|index| index + 1);
        let at = |line: Option<usize>| Span::line(&file, line.unwrap_or(0));

        let mut findings = Vec::new();
        for (anchor, passage) in old.anchors.iter().filter(|(anchor, _)| !page.anchors.contains(anchor)) {
            // An anchor with no text of the guide at it is the theme's.
            let Some(line) = old.passages.get(*passage).and_then(|passage| line_of(passage)) else { continue };
            let finding = Diagnostic::new(Code::LostAnchor, at(Some(line)), format!("`{url}#{anchor}` would be lost"));
            findings.push(
                finding.with_hint(format!("end the heading with `{{#{anchor}}}`, or write `<a id=\"{anchor}\"></a>`")),
            );
        }
        let mut follows_loss = false;
        // A title that the guide does not have came from the navigation.
        let has_own_title = old.passages.first().is_some_and(|title| source.covers(title));
        for passage in old.passages.iter().skip(usize::from(!has_own_title)) {
            let is_lost = !shown.covers(passage);
            let line = is_lost.then(|| line_of(passage)).flatten();
            let is_lost = is_lost && (line.is_some() || !self.of_theme.contains(passage.as_str()));
            // Of the passages that a plugin wrote in one go, the first stands for all.
            if is_lost && (line.is_some() || !follows_loss) {
                findings.push(Diagnostic::new(
                    Code::LostText,
                    at(line),
                    format!("`{url}` would lose: {}", quoted(passage)),
                ));
            }
            follows_loss = is_lost;
        }
        Some(findings)
    }

    /// The project file that the old site made its file at `path` from.
    fn file_at(&self, path: &FilePath) -> Option<FilePath> {
        let bare = path.as_str().trim_end_matches("index.html").trim_end_matches(".html").trim_end_matches('/');
        let guides = [format!("{bare}.md"), join_path(bare, "index.md"), join_path(bare, "_index.md")];
        let paths = [path.clone()].into_iter().chain(guides.map(|path| FilePath::new(&path)));
        let mut files = paths.flat_map(|path| self.publication.site.project.layout.files_at(path));
        files.find(|file| self.tree.probe(file) == Presence::File)
    }
}

fn url_of(path: &FilePath) -> String {
    match path.name() {
        "index.html" => Href::page(path.folder()).to_url(),
        _ => Href::file(path.as_str()).to_url(),
    }
}

fn quoted(passage: &str) -> String {
    passage.char_indices().nth(QUOTED).map_or_else(|| passage.to_owned(), |(end, _)| format!("{}…", &passage[..end]))
}

/// The finding for `url`, which was made from `source` if that is not empty.
fn lost_url(url: &str, source: FilePath) -> Diagnostic {
    let hint = if source.as_str().is_empty() || source.is_markdown() {
        "send it on under `redirects` in portolan.yaml, or with `aliases` in a guide's front matter"
    } else {
        "link to the file from a guide, or put it in a folder that `static` names in portolan.yaml"
    };
    Diagnostic::new(
        Code::LostUrl,
        if source.as_str().is_empty() { Span::default() } else { Span::line(&source, 0) },
        format!("`{url}` would be lost"),
    )
    .with_hint(hint)
}
