//! Writes a site, or versions of it, into an output folder: all of it, or nothing.

mod files;
mod folder;
mod from_git;
mod journal;
mod list;
mod record;
mod shelf;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use portolan_model::{Diagnostic, Severity, config::PublishedVersion, corpus::BaseUrl};
use portolan_render::Edition;

pub use self::list::Version;
pub(crate) use self::{files::SiteFiles, record::RECORD};
use self::{folder::Folder, from_git::Refs, list::List, shelf::Shelf};
use crate::{Analysis, Options, Progress, Publication};

/// What a build is asked to write.
pub struct Request<'a> {
    /// The output folder.
    pub out: &'a Path,
    /// The one version to add or replace. With none, it is the versions of portolan.yaml, or else a site without any.
    pub version: Option<Version>,
    /// The level from which a finding keeps anything from being written.
    pub failing: Severity,
}

/// What a build did to its output folder.
#[derive(Debug, Default)]
pub struct Written {
    /// How many files were new or different.
    pub changed: usize,
    /// How many files of earlier builds were removed.
    pub removed: usize,
    /// Each version of portolan.yaml, and what became of it.
    pub versions: Vec<(PublishedVersion, Fate)>,
}

/// What became of a version.
#[derive(Clone, Copy, Debug)]
pub enum Fate {
    /// It was rendered.
    Built {
        /// How many pages it has.
        pages: usize,
    },
    /// It was there already, built from the same commit.
    Current,
    /// Another tool has built a version of its name, which was left.
    Foreign,
}

/// What is rendered and has yet to be moved into its folder.
#[derive(Default)]
struct Prepared {
    /// None if a version cannot be built.
    folder: Option<Folder>,
    findings: Vec<Diagnostic>,
    versions: Vec<(PublishedVersion, Fate)>,
}

/// Writes the site of `analysis`, which was made with `options`, and adds to its findings. Gives `None` if they forbid it.
pub fn write(
    analysis: &mut Analysis,
    options: &Options,
    request: &Request<'_>,
    progress: &dyn Progress,
) -> Result<Option<Written>> {
    let Some(publication) = &mut analysis.publication else { return Ok(None) };
    if let Some(version) = publication.site.project.version.clone() {
        as_version(publication, &version.name);
    }
    let publication = publication.clone();
    let project = &publication.site.project;
    let mut files = SiteFiles::of(&publication);
    if project.version.is_some() || project.config.versions.is_empty() {
        analysis.render_ahead();
        analysis.add_findings(std::mem::take(&mut files.findings));
    } else {
        // Every version comes from a ref, so of the present files only the configuration matters.
        analysis.report.diagnostics.retain(|finding| finding.span.file == project.config_file.file);
    }
    if analysis.report.reaches(request.failing) {
        return Ok(None);
    }
    let mut write = || {
        let Prepared { folder, findings, versions } = if request.version.is_none() && project.config.versions.is_empty()
        {
            prepare_site(&publication, &files, request.out, progress)?
        } else {
            prepare_versions(&publication, &files, options, request, progress)?
        };
        let too_many = folder.as_ref().and_then(|folder| files::too_many(folder.file_count()));
        analysis.add_findings(findings.into_iter().chain(too_many));
        let counts = folder.filter(|_| !analysis.report.reaches(request.failing)).map(Folder::commit).transpose()?;
        anyhow::Ok(counts.map(|(changed, removed)| Written { changed, removed, versions }))
    };
    write().with_context(|| format!("cannot build into `{}`", request.out.display()))
}

/// An alias is a copy, so links are relative. Each page is its own canonical one: an alias may move to a version that
/// lacks the page, and a later build leaves this version as it is.
fn as_version(publication: &mut Publication, name: &str) {
    let base = &publication.site.project.base;
    let base = BaseUrl { path: Some(format!("{}{name}/", base.root())), ..base.clone() };
    publication.set_edition(Edition { version: Some(name.to_owned()), base: Some(base), relative_links: true });
}

fn prepare_site(site: &Publication, files: &SiteFiles<'_>, out: &Path, progress: &dyn Progress) -> Result<Prepared> {
    let folder = Folder::open(out, site.tree().root(), &|| List::is_in(out))?;
    ensure!(
        !folder.has(list::LIST),
        "it holds several versions; name this one with `--docs-version`, or under `versions` in portolan.yaml"
    );
    let findings = files.put_into(&folder, "", progress)?;
    Ok(Prepared { folder: Some(folder), findings, versions: Vec::new() })
}

fn prepare_versions(
    present: &Publication,
    files: &SiteFiles<'_>,
    options: &Options,
    request: &Request<'_>,
    progress: &dyn Progress,
) -> Result<Prepared> {
    let (project, mut prepared) = (&*present.site.project, Prepared::default());
    let mut shelf = Shelf::open(request.out, present.tree().root())?;
    if let Some(version) = &request.version {
        shelf.list(version)?;
        prepared.findings = shelf.build(&version.version, files, None, progress)?;
    }
    let mut refs = Refs::new(project, options);
    for entry in project.config.versions.iter().filter(|_| request.version.is_none()) {
        let PublishedVersion { version, title, aliases, .. } = entry.clone();
        shelf.list(&Version { version, title, aliases, ..Version::default() })?;
        let outcome = if entry.is_present() {
            prepared.findings = shelf.build(&entry.version, files, None, progress)?;
            Ok(Fate::Built { pages: present.site.pages.iter().len() })
        } else {
            refs.build(entry, &mut shelf, progress)?
        };
        match outcome {
            Ok(fate) => prepared.versions.push((entry.clone(), fate)),
            Err(problem) => return Ok(Prepared { findings: vec![problem], ..Prepared::default() }),
        }
    }
    Ok(Prepared { folder: Some(shelf.finish()?), ..prepared })
}
