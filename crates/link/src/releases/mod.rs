//! Places the releases. Each changelog of a project is a stream, with a page for each release and pages about all.

mod additions;
mod anchors;
mod arrange;
pub mod histories;
mod lineage;
mod sources;
mod streams;
pub mod upgrade;
mod upgrade_guides;

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

use portolan_model::{
    Corpus, FilePath,
    changelog::{Changelog, Date, Role, Tag},
    corpus::Files,
    counted,
    source::join_path,
    version::{Version, minor_of, release_order},
};
use rayon::prelude::*;

use self::{anchors::Marks, sources::SourceFile, upgrade::Ledger};
pub use self::{lineage::Gap, upgrade_guides::UpgradeGuide};
use crate::{
    anchors::Slugger,
    content::{
        Body,
        release::{Overview, ReleaseBody, ReleaseSource},
    },
    credits::Credits,
    draft::Draft,
    nav::NavItem,
    page::{Area, Page, PageId},
    symbols::UNRELEASED,
};

const ROOT: &str = "releases";

/// The releases of the project, or of one of its components.
#[derive(Debug)]
pub struct Stream {
    /// The component's name. The project's own stream has none.
    pub name: String,
    /// The releases, oldest first.
    pub releases: Vec<Listed>,
    /// The versions that the changelog skips.
    pub gaps: Vec<Gap>,
    /// Those of the pages about all its releases that have something to show.
    pub overviews: BTreeMap<Overview, PageId>,
    /// The project's own upgrade guides, oldest first.
    pub guides: Vec<UpgradeGuide>,
    /// The path of its Atom feed, if any release has a date.
    pub feed: Option<String>,
    /// Made when [`crate::Site::ledger`] is first asked for it.
    pub(crate) ledger: OnceLock<Ledger>,
}

impl Stream {
    /// The index of the release with `version`.
    pub fn position(&self, version: &Version) -> Option<usize> {
        self.releases.binary_search_by(|listed| listed.version.cmp(version)).ok()
    }
}

/// A release's place in its stream.
#[derive(Debug)]
pub struct Listed {
    /// Its page, whose body is the release.
    pub page: PageId,
    /// Its version.
    pub version: Version,
    /// Whether later minors build on it. A patch that was made on a release branch is not on the way to them.
    pub is_carried: bool,
    /// The page that lists how the API changed in it.
    pub api_changes: Option<PageId>,
}

impl Listed {
    /// Its major, minor and patch number.
    pub fn numbers(&self) -> [u64; 3] {
        let [major, minor, patch, _] = self.version.numbers;
        [major, minor, patch]
    }
}

pub(crate) fn release_at<'b>(bodies: &'b [Arc<Body>], listed: &Listed) -> &'b ReleaseBody {
    match &*bodies[listed.page.index()] {
        Body::Release(release) => release,
        _ => unreachable!("a listed page is a release's"),
    }
}

/// The streams whose pages are placed, and the files whose own pages wait until the guides have their URLs.
pub(crate) struct Placed {
    streams: Vec<Stream>,
    files: BTreeMap<FilePath, SourceFile>,
}

/// Places the pages of every stream.
pub(crate) fn place(draft: &mut Draft<'_>, corpus: &Corpus, disk: &dyn Files) -> Placed {
    let Corpus { changelogs, named, tags, .. } = corpus;
    let written = changelogs.iter().filter(|changelog| !changelog.is_from_forge);
    let mut files: BTreeMap<_, _> = written.map(|it| (it.file.clone(), SourceFile::new(it))).collect();
    let mut streams = Vec::new();
    for (name, releases) in streams::group(changelogs, draft.project, named, disk) {
        streams.push(place_stream(draft, streams.len(), name, releases, tags, &mut files));
    }
    let mut items: Vec<_> = streams.iter().map(|stream| nav_item(draft, stream)).collect();
    match streams.first() {
        Some(main) if main.name.is_empty() => {
            let mut root = items.remove(0);
            root.children.extend((!items.is_empty()).then(|| NavItem::section("Components", items)));
            draft.areas.insert(Area::Releases, root);
        }
        _ => draft.add_area(Area::Releases, ROOT, Overview::Index.title(), items),
    }
    files.values().for_each(|file| file.claim_release_page(draft));
    Placed { streams, files }
}

impl Placed {
    /// Places the files' own pages, and adds their other addresses to `old_paths`. All other pages must be placed.
    pub(crate) fn finish(
        mut self,
        draft: &mut Draft<'_>,
        api_changes: &[(String, PageId)],
        old_paths: &mut Vec<(String, PageId)>,
    ) -> Vec<Stream> {
        if let Some(main) = self.streams.first_mut().filter(|stream| stream.name.is_empty()) {
            for (name, page) in api_changes {
                let version = release_order(name).or((name == UNRELEASED).then_some(Version::UPCOMING));
                if let Some(index) = version.and_then(|version| main.position(&version)) {
                    main.releases[index].api_changes = Some(*page);
                }
            }
        }
        upgrade_guides::add(draft, &mut self.streams);
        self.files.into_values().for_each(|file| file.place(draft, old_paths));
        self.streams
    }
}

fn place_stream(
    draft: &mut Draft<'_>,
    index: usize,
    name: String,
    releases: BTreeMap<Version, Vec<ReleaseSource>>,
    tags: &[Tag],
    files: &mut BTreeMap<FilePath, SourceFile>,
) -> Stream {
    let path = join_path(ROOT, &name);
    let credits = Credits::of(draft.project, releases.values().flatten().map(ReleaseSource::release));
    let prepare = |(version, sources)| (version, prepare(sources, &path, &name, &credits));
    let mut prepared: Vec<_> = releases.into_par_iter().map(prepare).collect();
    let days = days_of_tags(tags, &name);
    for (version, (_, release, _)) in prepared.iter_mut().filter(|(_, (_, it, _))| it.date.is_none() && !it.unreleased)
    {
        release.date = days.get(version).map(|day| Date { written: (*day).to_owned(), iso: Some((*day).to_owned()) });
    }

    let history: Vec<_> = prepared.iter().map(|(version, (_, release, _))| (version, release)).collect();
    let (carried, gaps) = lineage::trace(&history);
    let is_dated =
        |release: &ReleaseBody| !release.unreleased && release.date.as_ref().is_some_and(|date| date.iso.is_some());
    let has_dates = history.iter().any(|(_, release)| is_dated(release));
    let mut overviews = BTreeMap::new();
    for overview in Overview::ALL {
        if let Some(page) = overview_page(overview, &path, &name, &history) {
            overviews.insert(overview, draft.add(page, Body::Releases(index, overview)));
        }
    }
    let feed = has_dates.then(|| join_path(&draft.pages[overviews[&Overview::Index]].path, "feed.xml"));

    let list = |((version, (page, release, marks)), is_carried): ((_, (_, _, Vec<Marks>)), _)| {
        let page = draft.add(page, Body::Release(Box::new(release)));
        for marks in marks {
            if let Some(file) = files.get_mut(&marks.source.changelog.file) {
                file.add(page, marks);
            }
        }
        Listed { page, version, is_carried, api_changes: None }
    };
    let releases = prepared.into_iter().zip(carried).map(list).collect();
    Stream { name, releases, gaps, overviews, guides: Vec::new(), feed, ledger: OnceLock::new() }
}

/// The day of each version that has a tag. A component's tags have its `name` before the version, as in `chart-v1.2.0`.
fn days_of_tags<'t>(tags: &'t [Tag], name: &str) -> BTreeMap<Version, &'t str> {
    let version = |tag: &Tag| release_order(tag.name.split_once(name)?.1.trim_start_matches(['@', '/', '-', '_']));
    tags.iter().filter_map(|tag| Some((version(tag)?, tag.day.as_str()))).collect()
}

/// Makes one page of the `sources` that share a version. Gives where each source's anchors are on it.
fn prepare(sources: Vec<ReleaseSource>, path: &str, name: &str, credits: &Credits) -> (Page, ReleaseBody, Vec<Marks>) {
    // `1.2` above `1.2.0` is only a short way to say it.
    let version =
        sources.iter().map(|source| &source.release().version).min_by_key(|version| minor_of(version) == *version);
    let version = version.cloned().unwrap_or_default();
    let mut page = Page::new(&join_path(path, &version), format!("{name} {version}").trim_start(), Area::Releases);
    let mut slugger = Slugger::default();
    let (mut release, marks) = anchors::merge(sources, &mut slugger, &mut page);
    (release.version, release.credits) = (version, credits.clone());
    anchors::place_notes(&mut release, &mut slugger, &mut page);
    arrange::arrange(&mut release, &mut slugger, &mut page);
    page.source = Some(release.span.file.clone());
    page.description = Some(summary(&release));
    (page, release, marks)
}

/// A sentence such as "12 changes, with notes that need action and 1 security fix."
fn summary(release: &ReleaseBody) -> String {
    let changes = match release.notes().count() {
        0 => format!("The notes of {}", release.version),
        count => format!("{} in {}", counted(count, "change"), release.version),
    };
    let extras = [
        release.has(Role::Action).then_some("steps to take before upgrading"),
        (!release.cves().is_empty() || release.has(Role::Security)).then_some("security fixes"),
    ];
    let extras: Vec<_> = extras.into_iter().flatten().collect();
    if extras.is_empty() { format!("{changes}.") } else { format!("{changes}, with {}.", extras.join(" and ")) }
}

/// The page of `overview`, unless it would be empty.
fn overview_page(overview: Overview, path: &str, name: &str, history: &[(&Version, &ReleaseBody)]) -> Option<Page> {
    let title = match name {
        "" => overview.title().to_owned(),
        _ => format!("{name} {}", overview.title().to_lowercase()),
    };
    let mut page = Page::new(&join_path(path, overview.folder()), &title, Area::Releases);
    let releases = || history.iter().map(|(_, release)| *release);
    let anchors: Vec<&str> = match overview {
        Overview::Index | Overview::Upgrade => Vec::new(),
        Overview::KnownIssues => {
            releases().filter(|release| release.has(Role::KnownIssue)).map(|release| &*release.version).collect()
        }
        Overview::Security => releases().flat_map(ReleaseBody::cves).collect(),
        Overview::Dependencies => {
            releases().flat_map(ReleaseBody::dependencies).map(|change| &*change.module).collect()
        }
    };
    let mut slugger = Slugger::default();
    page.anchors = anchors.iter().filter(|anchor| slugger.claim(anchor)).map(|anchor| (*anchor).to_owned()).collect();
    page.description = (overview == Overview::Index).then(|| format!("{}.", counted(history.len(), "release")));
    let has_content = match overview {
        Overview::Index => true,
        Overview::Upgrade => history.len() > 1,
        _ => !anchors.is_empty(),
    };
    has_content.then_some(page)
}

/// The index, and under it the other overviews and then a section of the releases by minor, newest first.
fn nav_item(draft: &Draft<'_>, stream: &Stream) -> NavItem {
    let version = |listed: &Listed| release_at(&draft.bodies, listed).version.as_str();
    let item = |listed: &Listed| NavItem::page(version(listed), listed.page);
    let minors =
        stream.releases.chunk_by(|a, b| a.version.minor() == b.version.minor()).rev().map(|minor| match minor {
            [only] if minor_of(version(only)) == version(only) => item(only),
            _ => NavItem::section(minor_of(version(&minor[0])), minor.iter().rev().map(item).collect()),
        });
    let overviews = stream.overviews.iter().skip(1).map(|(overview, page)| NavItem::page(overview.title(), *page));
    let title = if stream.name.is_empty() { Overview::Index.title() } else { &stream.name };
    let children = overviews.chain([NavItem::section("Versions", minors.collect())]).collect();
    NavItem { children, ..NavItem::page(title, stream.overviews[&Overview::Index]) }
}

/// The name of the repository that `changelogs` are about, if their links tell.
pub(crate) fn repository_name(
    project: &portolan_model::corpus::Project,
    changelogs: &[Arc<Changelog>],
) -> Option<String> {
    let releases = changelogs.iter().flat_map(|changelog| &changelog.releases);
    Credits::of(project, releases).repository_name().map(str::to_owned)
}
