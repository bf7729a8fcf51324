//! Writes a site, or one version of it, into an output folder.

mod folder;
mod record;
mod versions;

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use portolan_model::{Code, Diagnostic, Span, counted, source::join_path};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

pub(crate) use self::record::RECORD;
pub use self::versions::Version;
use self::{folder::Folder, versions::Versions};
use crate::{Content, Progress, Publication};

/// What Cloudflare Pages, the strictest of the common hosts, accepts.
const HOST_FILES: usize = 20_000;
const HOST_FILE_BYTES: u64 = 25 << 20;

/// What a build did to its output folder.
#[derive(Debug, Default)]
pub struct Written {
    /// How many files were new or different.
    pub changed: usize,
    /// How many files of earlier builds were removed.
    pub removed: usize,
    /// The limits of common hosts that the site passes.
    pub warnings: Vec<Diagnostic>,
}

impl Written {
    fn plus(mut self, other: Self) -> Self {
        self.changed += other.changed;
        self.removed += other.removed;
        self.warnings.extend(other.warnings);
        self
    }
}

/// Makes `out` hold the site. With a `version`, only that version's folders and the files at the top change.
pub fn write(
    publication: &mut Publication,
    out: &Path,
    version: Option<Version>,
    progress: &dyn Progress,
) -> Result<Written> {
    let write = || {
        let mut folder = Folder::open(out, publication.project_root())?;
        let (mut written, keeps) = match version {
            Some(version) => write_version(publication, &mut folder, version, progress)?,
            None => {
                ensure!(
                    !folder.ours.contains(versions::LIST),
                    "it holds several versions; name this one with `--docs-version`"
                );
                write_site(publication, &mut folder, &[String::new()], &|_| false, progress)?
            }
        };
        let files = keeps.len();
        folder.close(|path| !keeps.contains(path))?;
        if files > HOST_FILES {
            written.warnings.push(past_host_limit(format!(
                "the site has {}; some hosts take only {}",
                counted(files, "file"),
                counted(HOST_FILES, "file")
            )));
        }
        anyhow::Ok(written)
    };
    write().with_context(|| format!("cannot build into `{}`", out.display()))
}

/// Makes `publication` that of `version` as `out` stands now, so that [`write`] can use what is rendered ahead.
pub fn prepare_version(publication: &mut Publication, out: &Path, version: &Version) {
    // What is wrong with the list is for `write` to say.
    if let Ok(mut versions) = Versions::read(std::fs::read(out.join(versions::LIST)).ok())
        && let Ok(version) = versions.put(version.clone())
    {
        publication.set_edition(versions.edition(&version, &publication.site.project.base));
    }
}

fn past_host_limit(message: String) -> Diagnostic {
    Diagnostic::new(Code::HostLimit, Span::default(), message)
}

/// Writes a copy of the site into each of `places`, and removes every other file of ours that is not `spared`.
/// Gives the paths that the folder holds afterwards.
fn write_site(
    publication: &Publication,
    folder: &mut Folder,
    places: &[String],
    is_spared: &(dyn Fn(&str) -> bool + Sync),
    progress: &dyn Progress,
) -> Result<(Written, FxHashSet<String>)> {
    let placed = |paths: &[&str]| -> Vec<String> {
        places.iter().flat_map(|place| paths.iter().map(|path| join_path(place, path))).collect()
    };
    let paths = publication.paths();
    progress.begin("render, index, write", paths.len());
    let planned = placed(&paths);
    folder.announce(&planned)?;
    let mut keeps: FxHashSet<_> = planned.into_iter().collect();
    // A stale file may stand where a new folder must, so it goes first. The index's names are not known yet.
    let index_folders = placed(&[&portolan_search::folder()]);
    let is_of_index = |path: &str| index_folders.iter().any(|index| path.starts_with(index));
    let removed = folder.remove(|path| !keeps.contains(path) && !is_spared(path) && !is_of_index(path))?;

    let write_page = |path: &&str| {
        let content = publication.content(path).map_err(|problem| anyhow!(problem.message))?;
        progress.advance();
        write_copies(folder, places, path, &content.with_context(|| format!("the source of `{path}` is gone"))?)
    };
    let write_index = || {
        let files = publication.search_index();
        let planned = placed(&files.iter().map(|file| file.path.as_str()).collect::<Vec<_>>());
        folder.announce(&planned)?;
        let written =
            files.par_iter().map(|file| write_copies(folder, places, &file.path, &Content::Made((&file.bytes).into())));
        anyhow::Ok((sum(written)?, planned))
    };
    let (index, pages) = rayon::join(write_index, || sum(paths.par_iter().with_max_len(4).map(write_page)));
    let (index, planned) = index?;
    keeps.extend(planned);
    let mut written = pages?.plus(index);
    written.removed = removed + folder.remove(|path| !keeps.contains(path) && !is_spared(path))?;
    keeps.extend(folder.ours.iter().cloned());
    Ok((written, keeps))
}

fn sum(parts: impl ParallelIterator<Item = Result<Written>>) -> Result<Written> {
    parts.try_reduce(Written::default, |sum, part| Ok(sum.plus(part)))
}

fn write_copies(folder: &Folder, places: &[String], path: &str, content: &Content<'_>) -> Result<Written> {
    let mut written = Written::default();
    for place in places {
        written.changed += usize::from(folder.write(&join_path(place, path), content)?);
    }
    let size = match content {
        Content::Made(bytes) => bytes.len() as u64,
        Content::Copy(source) => source.metadata()?.len(),
    };
    if size > HOST_FILE_BYTES {
        let limit = HOST_FILE_BYTES >> 20;
        written.warnings.push(past_host_limit(format!("`{path}` is larger than {limit} MiB, which some hosts refuse")));
    }
    Ok(written)
}

fn write_version(
    publication: &mut Publication,
    folder: &mut Folder,
    version: Version,
    progress: &dyn Progress,
) -> Result<(Written, FxHashSet<String>)> {
    let mut versions = Versions::read(folder.read(versions::LIST))?;
    let version = versions.put(version)?;
    let base = publication.site.project.base.clone();
    publication.set_edition(versions.edition(&version, &base));

    let places: Vec<_> = version.folders().cloned().collect();
    let is_spared = |path: &str| match path.split_once('/') {
        Some((first, _)) => versions.names().any(|name| name == first && !places.contains(name)),
        None => versions::SHARED.contains(&path),
    };
    let (mut written, mut keeps) = write_site(publication, folder, &places, &is_spared, progress)?;

    let mut shared = vec![("index.html", Content::Made(versions.redirect().into()))];
    for path in ["404.html", "robots.txt", ".nojekyll"] {
        if places.iter().any(|place| place == versions.default_folder()) || !folder.ours.contains(path) {
            shared.extend(
                publication.content(path).map_err(|problem| anyhow!(problem.message))?.map(|content| (path, content)),
            );
        }
    }
    folder.replace(versions::LIST, versions.to_json()?)?;
    keeps.insert(versions::LIST.to_owned());
    let paths: Vec<_> = shared.iter().map(|(path, _)| (*path).to_owned()).collect();
    folder.announce(&paths)?;
    keeps.extend(paths);
    for (path, content) in &shared {
        written = written.plus(write_copies(folder, &[String::new()], path, content)?);
    }
    Ok((written, keeps))
}
