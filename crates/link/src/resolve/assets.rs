//! Where the project's own files go in the site.

use std::collections::BTreeMap;

use portolan_model::{
    FilePath,
    corpus::{Files, Presence, Project},
    guide::Mount,
    source::join_path,
};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    draft::{storable, storable_name},
    page::{OWN_FOLDER, Pages},
};

/// Files that a browser would run as a page of the site.
const ACTIVE: [&str; 13] =
    ["html", "htm", "xhtml", "xht", "shtml", "mht", "mhtml", "xml", "xsl", "xslt", "xsd", "rdf", "svgz"];
/// Files that a reader wants to see or save, not to read at the forge.
const MEDIA: [&str; 10] = ["png", "jpg", "jpeg", "gif", "svg", "webp", "avif", "pdf", "mp4", "webm"];

pub(super) struct Assets {
    mounts: Vec<Mount>,
    /// The site path of each file of the static folders.
    static_paths: FxHashMap<FilePath, String>,
    /// The files that are copied whether or not a page links to them, by their paths in the site.
    static_files: BTreeMap<String, FilePath>,
    /// Every folder of the site that holds a page, in lower case.
    page_folders: FxHashSet<String>,
}

impl Assets {
    pub(super) fn new(project: &Project, files: &dyn Files, pages: &Pages) -> Self {
        let mut page_folders = FxHashSet::default();
        for page in pages.iter() {
            let file = FilePath::new(&page.file().to_lowercase());
            let _ = file.ancestors().all(|folder| page_folders.insert(folder.to_owned()));
        }
        let mut assets = Self {
            mounts: project.layout.mounts.clone(),
            static_paths: FxHashMap::default(),
            static_files: BTreeMap::new(),
            page_folders,
        };
        for mount in &project.layout.static_mounts {
            let single = Some(FilePath::new(&mount.folder)).filter(|file| files.probe(file) == Presence::File);
            for file in files.under(&mount.folder).into_iter().chain(single) {
                let path = join_path(&mount.path, file.below(&mount.folder).unwrap_or_default());
                // A project's own robots.txt or CNAME is meant for the root.
                let is_for_root =
                    ["robots.txt", "CNAME", "404.html", "llms.txt", "sitemap.xml"].contains(&path.as_str());
                if (is_for_root || assets.fits(&path, pages)) && !assets.static_files.contains_key(&path) {
                    assets.static_paths.insert(file.clone(), path.clone());
                    assets.static_files.insert(path, file);
                }
            }
        }
        if project.layout.building.copies_every_file {
            let beside = project.layout.mounts.iter().flat_map(|mount| files.under(&mount.folder));
            let mut beside: Vec<_> = beside.filter(|file| assets.is_download(file)).collect();
            if project.layout.building.has_bundles {
                retain_of_open_bundles(&mut beside, files, pages);
            }
            let placed = beside.into_iter().map(|file| (assets.site_path(&file, pages), file));
            let unlinked: Vec<_> = placed.filter(|(path, _)| !path.starts_with(OWN_FOLDER)).collect();
            assets.static_files.extend(unlinked);
        }
        assets
    }

    pub(super) fn static_files(&self) -> &BTreeMap<String, FilePath> {
        &self.static_files
    }

    /// Whether a file can be at `path` without being in a page's way.
    fn fits(&self, path: &str, pages: &Pages) -> bool {
        let folder = path.strip_suffix("index.html").map(|folder| folder.trim_end_matches('/'));
        pages.is_free(path)
            && !self.page_folders.contains(&path.to_lowercase())
            && folder.is_none_or(|folder| pages.at(folder).is_none())
    }

    pub(super) fn is_in_docs(&self, file: &FilePath) -> bool {
        self.mounts.iter().any(|mount| !mount.folder.is_empty() && file.below(&mount.folder).is_some())
    }

    /// Whether a link to `file` should lead to a copy in the site, even if the forge has it.
    pub(super) fn is_download(&self, file: &FilePath) -> bool {
        let is_passive = !file.has_extension(&ACTIVE) && !file.is_markdown();
        self.static_paths.contains_key(file) || file.has_extension(&MEDIA) || is_passive && self.is_in_docs(file)
    }

    /// The path of the copy of `file`. It keeps its place beside the guides if it can.
    pub(super) fn site_path(&self, file: &FilePath, pages: &Pages) -> String {
        if let Some(path) = self.static_paths.get(file) {
            return path.clone();
        }
        // Anyone who can add a guide can add such a file, so it is published as text.
        let suffix = if file.has_extension(&ACTIVE) { ".txt" } else { "" };
        let name = storable_name(&format!("{}{suffix}", file.name()));
        let beside = self.mounts.iter().find_map(|mount| {
            let below = FilePath::new(file.below(&mount.folder)?);
            Some(join_path(&storable(&join_path(&mount.path, below.folder())), &name))
        });
        let beside = beside.filter(|path| {
            self.fits(path, pages) && self.static_files.get(path).is_none_or(|it| it == file) && !is_host_setting(path)
        });
        beside.unwrap_or_else(|| format!("{OWN_FOLDER}/files/{}", join_path(&storable(file.folder()), &name)))
    }
}

/// Whether hosts read the file at `path` as their configuration.
fn is_host_setting(path: &str) -> bool {
    ["_redirects", "_headers", "_worker.js", "netlify.toml", "vercel.json"].contains(&path)
}

/// Takes out of `beside` the files under an index page that is not published, or that keeps its files back.
fn retain_of_open_bundles(beside: &mut Vec<FilePath>, files: &dyn Files, pages: &Pages) {
    let open: FxHashSet<_> =
        pages.iter().filter(|page| !page.keeps_files).filter_map(|page| page.source.as_ref()).collect();
    let is_closed = |folder: &str| {
        let mut indexes = ["index.md", "_index.md"].iter().map(|name| FilePath::new(&join_path(folder, name)));
        indexes.any(|index| !open.contains(&index) && files.probe(&index) != Presence::Absent)
    };
    let folders: FxHashSet<_> =
        beside.iter().flat_map(FilePath::ancestors).filter(|folder| !folder.is_empty()).collect();
    let closed: FxHashSet<_> = folders.into_iter().filter(|folder| is_closed(folder)).map(str::to_owned).collect();
    beside.retain(|file| !file.ancestors().any(|folder| closed.contains(folder)));
}
