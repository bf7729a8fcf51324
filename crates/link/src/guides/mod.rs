//! Places the guides: their URLs, titles, anchors and navigation.

mod authored_nav;
mod folder_nav;
mod paths;
mod title;

use std::sync::Arc;

use portolan_model::{
    Code, Diagnostic, FilePath, Report, Span,
    corpus::Project,
    guide::{FrontMatter, Guide},
    prose::{Heading, Node},
};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

pub(crate) use self::paths::{is_index, mounted_path, path_of_file};
use crate::{
    anchors::{Slugger, mkdocs_spelling, slug},
    charts,
    content::{Body, GuideBody},
    draft::Draft,
    nav::NavItem,
    page::{Area, Page, PageId},
    piece::Piece,
    replaced::TypeAnchors,
};

/// What the navigation needs to know of a guide.
struct Placed {
    page: PageId,
    file: FilePath,
    /// Its file's path under the mounts.
    mounted: String,
    title: String,
    front: FrontMatter,
}

/// A guide with its anchors and its title, and the path that it wants.
pub(crate) struct Prepared {
    page: Page,
    body: GuideBody,
}

/// Does for `guides` what needs no other page. Gives them in the order in which they may claim their paths.
pub(crate) fn prepare(project: &Project, guides: &[Arc<Guide>]) -> Vec<Prepared> {
    let mut guides: Vec<_> = guides.iter().collect();
    guides.sort_by_cached_key(|guide| paths::precedence(&project.layout, guide));
    let labels = authored_nav::labels(&project.layout.nav);
    let sections = paths::renamed_sections(&project.layout, guides.iter().map(|guide| &***guide));
    let mut prepared: Vec<_> = guides.into_par_iter().map(|guide| prepare_one(guide, &labels, project)).collect();
    for Prepared { page, body } in prepared.iter_mut().filter(|_| !sections.is_empty()) {
        if body.parsed.front.url.is_none() {
            page.path = paths::in_renamed_sections(&page.path, &sections);
            page.href = portolan_model::Href::page(&page.path);
        }
    }
    prepared
}

/// The page and the content of `guide`, if only its anchors set that page apart from the one `placed` for its `old` state.
pub(crate) fn revised(
    project: &Project,
    placed: &Page,
    old: &GuideBody,
    guide: &Arc<Guide>,
) -> Option<(Page, GuideBody)> {
    let Prepared { page, body } = prepare_one(guide, &authored_nav::labels(&project.layout.nav), project);
    // The rest of a page follows from its file and its front matter.
    let is_alike =
        page.title == placed.title && guide.front == old.parsed.front && !guide.looks_generated && old.chart.is_none();
    is_alike.then(|| (Page { path: placed.path.clone(), href: placed.href.clone(), ..page }, body))
}

/// Places `guides`. Gives the paths that they had on the old site, or claim as aliases.
pub(crate) fn place(
    draft: &mut Draft<'_>,
    guides: Vec<Prepared>,
    types: &TypeAnchors,
    report: &mut Report,
) -> Vec<(String, PageId)> {
    let layout = &draft.project.layout;
    let mut old_paths = Vec::new();
    let mut placed = Vec::new();
    for Prepared { mut page, body } in guides {
        let (file, front) = (body.parsed.file.clone(), body.parsed.front.clone());
        let body = own_or_replaced(draft, &mut page, body, types);
        let wanted = page.path.clone();
        let shared = charts::share_page(draft, &page, &body);
        let holder = draft.pages.at(&wanted).filter(|_| shared.is_none()).map(|holder| &draft.pages[holder]);
        if let Some(holder) = holder {
            let path = paths::second_choice(&wanted, &file, holder.area == Area::Guides);
            (page.href, page.path) = (portolan_model::Href::page(&path), path);
        }
        let holder = holder.map(|holder| holder.source.clone().filter(|_| holder.area == Area::Guides));
        let title = front.nav_title.clone().unwrap_or_else(|| page.title.clone());
        let id = shared.unwrap_or_else(|| draft.add(page, body));
        if let Some(holder) = holder {
            report.push(collision(&file, &wanted, holder, &draft.pages[id]));
        }
        old_paths.extend(paths::old_paths(layout, &file, &front, &wanted).into_iter().map(|path| (path, id)));
        draft.page_of_file.insert(file.clone(), id);
        placed.push(Placed { page: id, mounted: mounted_path(layout, &file), file, title, front });
    }

    place_replaced(draft, types, report);
    placed.sort_by(|a, b| a.mounted.cmp(&b.mounted));
    let children = if layout.nav.is_empty() {
        // Of two files at one path of two mounts, the old site had only the first.
        placed.dedup_by(|a, b| a.mounted == b.mounted && a.file.name() == "_index.md");
        folder_nav::whole_site(layout, &mut placed)
    } else {
        authored_nav::build(draft, &placed, report)
    };
    if !children.is_empty() {
        draft.areas.insert(Area::Guides, NavItem::section(Area::Guides.title(), children));
    }
    old_paths
}

fn prepare_one(guide: &Arc<Guide>, labels: &FxHashMap<&FilePath, &str>, project: &Project) -> Prepared {
    let Guide { file, front, prose, .. } = &**guide;
    let (layout, site_title) = (&project.layout, &project.title);
    let mut page = Page::new(&paths::wanted_path(layout, file, front), "", Area::Guides);
    let mut anchors = Slugger::default();
    let mut placement = anchors.place(Piece::whole(prose), &mut page);
    let old_anchor: Option<fn(&Heading, &str) -> Option<String>> = match layout.customs() {
        customs if customs.python_anchors => Some(mkdocs_anchor),
        customs if customs.makes_dashes => Some(hugo_anchor),
        _ => None,
    };
    // Links to the old site use its spelling of each anchor, so a heading carries that too.
    if let Some(old_anchor) = old_anchor {
        placement.adjust(Piece::whole(prose), |heading, placed| {
            let old = old_anchor(heading, &placed.anchor);
            placed.old_anchor = old.filter(|old| !old.is_empty() && anchors.place_id(old, &mut page));
        });
    }
    let is_readme = page.path.is_empty() && file.folder().is_empty() && front.title.is_none();
    let is_title = |index: &usize| !is_readme || !title::opens_section(prose, *index, site_title);
    let mut body = GuideBody {
        parsed: guide.clone(),
        title: title::find_heading(prose, front.title.as_deref()).filter(is_title),
        chart: None,
        placement,
    };
    title::lower_other_headings(&mut body, &mut page.outline);
    let by_heading = body
        .title()
        .map(|(heading, ..)| heading.content.plain_text().trim().to_owned())
        .filter(|text| !text.is_empty());
    let by_name = || title::from_name(&page.path).unwrap_or_else(|| site_title.to_owned());
    let by_label = || labels.get(file).map(|label| (*label).to_owned());
    page.title = front.title.clone().or(by_heading).or_else(by_label).unwrap_or_else(by_name);
    page.description = front.description.clone();
    page.source = Some(file.clone());
    page.links_by_name = guide.has_refs;
    page.keeps_files = front.keeps_files;
    Prepared { page, body }
}

/// `guide`, unless it is another tool's reference page and ours replace it.
fn own_or_replaced(draft: &Draft<'_>, page: &mut Page, guide: GuideBody, types: &TypeAnchors) -> Body {
    let scope = replaced(draft.project).find(|(path, ..)| *path == page.path).map(|(_, _, scope)| scope);
    let forward = || types.for_guide(&guide, scope, &draft.pages);
    match (guide.parsed.looks_generated || scope.is_some()).then(forward).flatten() {
        Some(mut forward) => {
            (page.outline, page.anchors) = Default::default();
            let is_title = |node: &&Node| matches!(node, Node::Heading(heading) if heading.level == 1);
            forward.prose.nodes.splice(..0, guide.parsed.preface.nodes.iter().filter(|node| !is_title(node)).cloned());
            let mut slugger = Slugger::default();
            forward.entries.iter().for_each(|entry| _ = slugger.claim(&entry.anchor));
            forward.placement = slugger.place(Piece::whole(&forward.prose), page);
            Body::Forward(forward)
        }
        None => Body::Guide(guide),
    }
}

/// Each entry of `replaces`: the path of its page, its file if it names one, and the symbols that replace it.
fn replaced(project: &Project) -> impl Iterator<Item = (String, Option<FilePath>, &str)> {
    project.config.replaces.iter().filter_map(|(written, scope)| {
        let file = FilePath::join("", written)?;
        Some(match file.is_markdown() {
            true => (paths::wanted_path(&project.layout, &file, &FrontMatter::default()), Some(file), scope.as_str()),
            false => (file.to_string(), None, scope.as_str()),
        })
    })
}

/// Gives a page to each entry of `replaces` that has no guide.
fn place_replaced(draft: &mut Draft<'_>, types: &TypeAnchors, report: &mut Report) {
    for (path, file, scope) in replaced(draft.project) {
        let forward = types.for_scope(scope, &draft.pages);
        if forward.entries.is_empty() {
            let message = format!("`{scope}` is no API group, Go package or proto package of the site");
            report.push(Diagnostic::new(Code::BrokenLink, draft.project.config_file.span_of(scope), message));
        } else if draft.pages.at(&path).is_none() {
            let id = draft.add(Page::new(&path, scope, Area::Guides), Body::Forward(forward));
            draft.page_of_file.extend(file.map(|file| (file, id)));
        }
    }
}

/// What MkDocs calls the `heading` that has `anchor` here, if that may differ.
fn mkdocs_anchor(heading: &Heading, anchor: &str) -> Option<String> {
    let (text, shown) = (heading.anchor_text(), heading.content.plain_text());
    let own = slug(&text);
    if anchor == own && text.trim_end() == shown && own.is_ascii() && !own.split('-').any(str::is_empty) {
        return None;
    }
    let plain = || mkdocs_spelling(&slug(&shown.nfkd().filter(char::is_ascii).collect::<String>()));
    Some(match anchor.strip_prefix(&own).map(|suffix| (suffix, suffix.strip_prefix('-'))) {
        Some(("", _)) => plain(),
        Some((_, Some(count))) => format!("{}_{count}", plain()),
        _ => mkdocs_spelling(anchor),
    })
}

/// Likewise for Hugo, which leaves out the dash that it makes of `--`, and the selector that follows an emoji.
fn hugo_anchor(heading: &Heading, anchor: &str) -> Option<String> {
    const SELECTOR: char = '\u{FE0F}';
    if anchor.contains(SELECTOR) {
        return Some(anchor.replace(SELECTOR, ""));
    }
    let text = anchor
        .contains("---")
        .then(|| heading.anchor_text())
        .filter(|text| text.contains(" -- ") || text.contains(" --- "))?;
    Some(slug(&text.replace(" --- ", "  ").replace(" -- ", "  ")))
}

fn collision(file: &FilePath, wanted: &str, holder: Option<FilePath>, page: &Page) -> Diagnostic {
    let holder = holder.map_or_else(|| "a generated page".to_owned(), |holder| format!("`{holder}`"));
    let wanted = portolan_model::Href::page(wanted).to_url();
    let message = format!("{holder} is at `{wanted}`, so this guide is at `{}`", page.href.to_url());
    Diagnostic::new(Code::UrlCollision, Span::line(file, 1), message)
        .with_hint("`slug` in its front matter chooses another name")
}
