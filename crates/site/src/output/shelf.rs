//! Several versions of a site in one output folder, which may hold another tool's versions too.

use std::{collections::BTreeSet, fs, path::Path};

use anyhow::{Result, anyhow};
use portolan_link::OWN_FOLDER;
use portolan_model::{Diagnostic, SafeHtml, href::encode_path, source::join_path};

use super::{
    files::SiteFiles,
    folder::Folder,
    list::{LIST, List, Version},
};
use crate::{Content, Progress};

/// The file of a version that says what it was built from.
const STAMP: &str = ".portolan-source";
/// The files that the root has copies of.
const FOR_HOSTS: [&str; 4] = ["404.html", "robots.txt", "sitemap.xml", ".nojekyll"];
/// Follows the root's link and keeps the fragment, which its refresh would drop.
const ROOT_SCRIPT: &str = "location.replace(document.querySelector(\"a\").href + location.search + location.hash);\n";

/// What an output folder has under a version's name.
pub(super) enum Holding {
    /// The version, built from the same source.
    Current,
    /// A version that another tool built.
    Foreign,
    /// Nothing, or a version that was built from something else.
    Outdated,
}

/// An output folder of versions.
pub(super) struct Shelf {
    folder: Folder,
    before: List,
    list: List,
    built: BTreeSet<String>,
}

impl Shelf {
    pub(super) fn open(out: &Path, project: &Path) -> Result<Self> {
        let mut folder = Folder::open(out, project, &|| List::is_in(out))?;
        let list = List::read(out)?;
        folder.adopt(LIST);
        Ok(Self { folder, before: list.clone(), list, built: BTreeSet::new() })
    }

    /// What is there of the version `name`, whose source is now `stamp`.
    pub(super) fn holding(&self, name: &str, stamp: &str) -> Holding {
        let is_stamped =
            || fs::read(self.folder.location(&join_path(name, STAMP))).is_ok_and(|it| it == stamp.as_bytes());
        match self.before.owner_of(name).filter(|listed| listed.version == name && self.folder.has(name)) {
            Some(_) if !self.folder.has_own_site(name) => Holding::Foreign,
            Some(_) if is_stamped() => Holding::Current,
            _ => Holding::Outdated,
        }
    }

    /// Lists `version`, and gives it its aliases.
    pub(super) fn list(&mut self, version: &Version) -> Result<()> {
        self.list.put(version)
    }

    /// Renders `files` as the listed version `name`. Gives the findings about their sizes.
    pub(super) fn build(
        &mut self,
        name: &str,
        files: &SiteFiles<'_>,
        stamp: Option<&str>,
        progress: &dyn Progress,
    ) -> Result<Vec<Diagnostic>> {
        self.folder.claim(name, self.before.owner_of(name).is_some())?;
        self.built.insert(name.to_owned());
        if let Some(stamp) = stamp {
            self.folder.put(&join_path(name, STAMP), &Content::Made(stamp.as_bytes().into()))?;
        }
        files.put_into(&self.folder, name, progress)
    }

    /// Adds the other versions, the aliases and the files at the top.
    pub(super) fn finish(mut self) -> Result<Folder> {
        for Version { version, aliases, .. } in self.list.0.clone() {
            if !self.built.contains(&version) {
                self.folder.keep(&version);
            }
            aliases.iter().try_for_each(|alias| self.add_alias(alias, &version))?;
        }
        self.add_root()?;
        Ok(self.folder)
    }

    /// A copy of ours is compared with its version in every build, and so is mended whatever happened to it.
    fn add_alias(&mut self, alias: &str, version: &str) -> Result<()> {
        let (folder, earlier) = (&mut self.folder, self.before.owner_of(alias));
        let is_ours = folder.has_own_site(version) && (folder.has_own_site(alias) || !folder.has(alias));
        let is_due = is_ours || self.built.contains(version) || earlier.is_none_or(|was| was.version != version);
        if !is_due || fs::read_link(folder.location(alias)).is_ok_and(|target| target == Path::new(version)) {
            folder.keep(alias);
            return Ok(());
        }
        Version::check_name(alias).map_err(|rule| anyhow!("its `{LIST}` has the alias `{alias}`; {rule}"))?;
        folder.claim(alias, earlier.is_some())?;
        folder.mirror(version, alias)
    }

    /// Those that another tool or the user put there stay.
    fn add_root(&self) -> Result<()> {
        let (folder, default) = (&self.folder, self.list.default_folder());
        folder.put(LIST, &Content::Made(self.list.to_json()?.into()))?;
        let script = join_path(OWN_FOLDER, "root.js");
        folder.put("index.html", &Content::Made(redirect(default, &script).as_str().as_bytes().into()))?;
        if folder.source("index.html").is_some() {
            folder.put(&script, &Content::Made(ROOT_SCRIPT.as_bytes().into()))?;
        }
        let mut versions = self.list.owner_of(default).into_iter().chain(&self.list.0).map(|listed| &listed.version);
        let Some(own) = versions.find(|name| folder.source(&join_path(name, "404.html")).is_some()) else {
            return Ok(());
        };
        let mut sources = FOR_HOSTS.iter().filter_map(|name| Some((name, folder.source(&join_path(own, name))?)));
        sources.try_for_each(|(name, source)| folder.put(name, &Content::Copy(source)))
    }
}

/// The page at the root.
fn redirect(folder: &str, script: &str) -> SafeHtml {
    let to = format!("./{}/", encode_path(folder));
    let mut html = SafeHtml::default();
    html.markup("<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>Documentation</title>\n");
    html.markup("<script defer").attribute("src", script).markup("></script>\n");
    html.markup("<meta http-equiv=\"refresh\"").attribute("content", &format!("0; url={to}")).markup(">\n");
    html.markup("<a").attribute("href", &to).markup(">Go to the documentation</a>\n</html>\n");
    html
}
