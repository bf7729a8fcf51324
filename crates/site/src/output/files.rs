//! The files of one site: which of them can be written, and their way into an output folder.

use std::{fs::File, io};

use anyhow::{Context, Result, anyhow};
use portolan_model::{Code, Diagnostic, FilePath, Span, counted, source::join_path};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::{folder::Folder, journal::WORK, record::RECORD};
use crate::{Content, Progress, Publication};

/// What Cloudflare Pages, the strictest of the common hosts, accepts.
const HOST_FILES: usize = 20_000;
const HOST_FILE_BYTES: u64 = 25 << 20;
/// In bytes. Common file systems store no longer name. macOS takes paths of 1,024, which the output folder's own shares.
const LONGEST_NAME: usize = 255;
const LONGEST_PATH: usize = 800;

/// The files of a site that nothing keeps from being written.
pub(crate) struct SiteFiles<'a> {
    publication: &'a Publication,
    paths: Vec<&'a str>,
    /// Why the others are left out, and which limits of hosts the site is known to pass.
    pub(crate) findings: Vec<Diagnostic>,
}

impl<'a> SiteFiles<'a> {
    pub(crate) fn of(publication: &'a Publication) -> Self {
        let mut paths = publication.paths();
        let folders: FxHashSet<_> =
            paths.iter().flat_map(|path| path.match_indices('/').map(|(at, _)| &path[..at])).collect();
        let fault = |path: &&'a str| Some((*path, fault(publication, path, &folders)?));
        let faults: Vec<_> = paths.par_iter().filter_map(fault).collect();
        let left_out: FxHashSet<_> =
            faults.iter().filter(|(_, finding)| finding.code != Code::HostLimit).map(|(path, _)| *path).collect();
        paths.retain(|path| !left_out.contains(path));
        let findings = faults.into_iter().map(|(_, finding)| finding).chain(too_many(paths.len())).collect();
        Self { publication, paths, findings }
    }

    /// Renders the files into `place` of `folder`. Gives a finding for each that turns out too large for some hosts.
    pub(super) fn put_into(&self, folder: &Folder, place: &str, progress: &dyn Progress) -> Result<Vec<Diagnostic>> {
        progress.begin("render, index, write", self.paths.len());
        self.publication.site.prepare_shared();
        let put = |path: &str, content: Content<'_>| {
            folder.put(&join_path(place, path), &content)?;
            anyhow::Ok(if let Content::Made(bytes) = content { too_large(path, bytes.len() as u64) } else { None })
        };
        let put_page = |path: &&str| {
            let content = self.publication.content(path).map_err(|problem| anyhow!(problem.message))?;
            progress.advance();
            put(path, content.with_context(|| format!("the source of `{path}` is gone"))?)
        };
        let put_index = || {
            let files = self.publication.search_index().par_iter();
            files.map(|file| put(&file.path, Content::Made(file.bytes.as_slice().into()))).collect::<Result<Vec<_>>>()
        };
        let put_pages = || self.paths.par_iter().with_max_len(4).map(put_page).collect::<Result<Vec<_>>>();
        let (index, pages) = rayon::join(put_index, put_pages);
        Ok(pages?.into_iter().chain(index?).flatten().collect())
    }
}

/// What is wrong with the file at `path`, in a site that has `folders`.
fn fault(publication: &Publication, path: &str, folders: &FxHashSet<&str>) -> Option<Diagnostic> {
    let copied = publication.site.assets().get(path);
    let place = |source: Option<&FilePath>| source.map_or_else(Span::default, |file| Span::line(file, 0));
    if let Some(cause) = obstacle(path, folders) {
        let span = place(copied.or(publication.sources_of(path).first()));
        let finding = Diagnostic::new(Code::UnpublishedFile, span, format!("`/{path}` is not published: {cause}"));
        return Some(finding.with_hint("give it another name or address"));
    }
    let file = copied?;
    match size_on_disk(publication, file) {
        Ok(size) => too_large(path, size?),
        Err(error) => {
            Some(Diagnostic::new(Code::UnreadableFile, place(copied), format!("cannot read `{file}`: {error}")))
        }
    }
}

fn obstacle(path: &str, folders: &FxHashSet<&str>) -> Option<String> {
    if path.len() > LONGEST_PATH {
        Some(format!("its path is longer than {LONGEST_PATH} bytes"))
    } else if path.split('/').any(|name| name.len() > LONGEST_NAME) {
        Some(format!("a name in its path is longer than {LONGEST_NAME} bytes"))
    } else if [RECORD, WORK].contains(&path.split('/').next().unwrap_or_default()) {
        Some("Portolan needs that name for itself".to_owned())
    } else {
        folders.contains(path).then(|| "the site has a folder of that name".to_owned())
    }
}

/// Opens `file` as a build would, unless it is a commit's.
fn size_on_disk(publication: &Publication, file: &FilePath) -> io::Result<Option<u64>> {
    publication.tree().location(file)?.map(|location| Ok(File::open(location)?.metadata()?.len())).transpose()
}

fn too_large(path: &str, size: u64) -> Option<Diagnostic> {
    let limit = HOST_FILE_BYTES >> 20;
    (size > HOST_FILE_BYTES)
        .then(|| host_limit(format!("`{path}` is larger than {limit} MiB, which some hosts refuse")))
}

pub(super) fn too_many(files: usize) -> Option<Diagnostic> {
    let message = || format!("the site has more than {}, which some hosts refuse", counted(HOST_FILES, "file"));
    (files > HOST_FILES).then(|| host_limit(message()))
}

fn host_limit(message: String) -> Diagnostic {
    Diagnostic::new(Code::HostLimit, Span::default(), message)
}
