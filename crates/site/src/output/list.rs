//! The versions.json of an output folder, in the format of MkDocs' mike.

use std::{cmp::Reverse, fs, path::Path};

use anyhow::{Context, Result, bail, ensure};
use portolan_model::version::{Version as Order, docs_order};
use serde::{Deserialize, Serialize};

pub(super) const LIST: &str = "versions.json";
/// The files at the top of a folder of versions.
const TAKEN: [&str; 6] = [LIST, "index.html", "404.html", "robots.txt", "sitemap.xml", "CNAME"];

/// One version of the docs.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Version {
    /// Its name, which is its folder's too.
    pub version: String,
    /// Its label in the switcher. With none, it keeps the one that it has, or else gets its name.
    pub title: Option<String>,
    /// Further folders that hold a copy of it, such as `latest`.
    #[serde(default)]
    pub aliases: Vec<String>,
    /// What other tools have noted, such as mike's `properties`.
    #[serde(flatten)]
    pub rest: serde_json::Map<String, serde_json::Value>,
}

impl Version {
    /// Says why `name` cannot be a version or an alias.
    pub fn check_name(name: &str) -> Result<String, String> {
        let is_plain = name.chars().all(|letter| letter.is_ascii_alphanumeric() || "._-+".contains(letter));
        let has_plain_ends = name.starts_with(char::is_alphanumeric) && name.ends_with(char::is_alphanumeric);
        let is_taken = TAKEN.iter().any(|file| file.eq_ignore_ascii_case(name));
        let rule = "use up to 100 letters, digits and `._-+`, with a letter or digit at each end, and no name of a site's file";
        if is_plain && has_plain_ends && !is_taken && name.len() <= 100 {
            Ok(name.to_owned())
        } else {
            Err(rule.into())
        }
    }

    /// The folders that hold it.
    pub(super) fn folders(&self) -> impl Iterator<Item = &String> {
        [&self.version].into_iter().chain(&self.aliases)
    }

    fn order(&self) -> Option<Order> {
        docs_order(&self.version)
    }

    /// Versions with no number come first, and then the newest.
    fn place(&self) -> impl Ord {
        let order = self.order();
        (order.is_some(), Reverse(order), &self.version)
    }
}

/// The versions of an output folder.
#[derive(Clone)]
pub(super) struct List(pub(super) Vec<Version>);

impl List {
    /// That of the folder `out`. It is empty if there is none.
    pub(super) fn read(out: &Path) -> Result<Self> {
        let Ok(found) = fs::symlink_metadata(out.join(LIST)) else { return Ok(Self(Vec::new())) };
        ensure!(found.is_file(), "its `{LIST}` is no plain file");
        let bytes = fs::read(out.join(LIST))?;
        let versions = serde_json::from_str(&encoding_rs::UTF_8.decode(&bytes).0);
        let mut versions: Vec<Version> = versions.with_context(|| format!("its `{LIST}` cannot be read"))?;
        versions.iter_mut().for_each(|listed| _ = listed.title.get_or_insert_with(|| listed.version.clone()));
        Ok(Self(versions))
    }

    /// Whether the folder `out` has a list that can be read.
    pub(super) fn is_in(out: &Path) -> bool {
        out.join(LIST).exists() && Self::read(out).is_ok()
    }

    /// Adds or updates a version. It keeps its place and its aliases, and takes its new ones from any other.
    pub(super) fn put(&mut self, new: &Version) -> Result<()> {
        for other in self.0.iter_mut().filter(|other| other.version != new.version) {
            other.aliases.retain(|alias| !new.aliases.contains(alias));
        }
        let at = self.0.iter().position(|old| old.version == new.version).unwrap_or_else(|| {
            let at = self.0.iter().position(|old| old.place() > new.place()).unwrap_or(self.0.len());
            self.0.insert(at, Version { version: new.version.clone(), ..Version::default() });
            at
        });
        let listed = &mut self.0[at];
        listed.title = new.title.clone().or(listed.title.take()).or_else(|| Some(new.version.clone()));
        for alias in &new.aliases {
            if !listed.aliases.contains(alias) {
                listed.aliases.push(alias.clone());
            }
        }
        let is_twice = |name: &&String| self.names().filter(|other| other.eq_ignore_ascii_case(name)).count() > 1;
        match new.folders().find(is_twice) {
            Some(name) => bail!("`{name}` would name two folders of versions or aliases"),
            None => Ok(()),
        }
    }

    fn names(&self) -> impl Iterator<Item = &String> {
        self.0.iter().flat_map(Version::folders)
    }

    /// The version that has the folder `name`.
    pub(super) fn owner_of(&self, name: &str) -> Option<&Version> {
        self.0.iter().find(|version| version.folders().any(|folder| folder == name))
    }

    /// The folder that the root leads to.
    pub(super) fn default_folder(&self) -> &str {
        let aliases = || self.0.iter().flat_map(|version| &version.aliases);
        let usual = ["latest", "stable"].iter().find_map(|usual| aliases().find(|alias| alias == usual));
        let newest = self.0.iter().find(|version| version.order().is_some()).or(self.0.first());
        usual.or(aliases().next()).or(newest.map(|version| &version.version)).map_or("", String::as_str)
    }

    pub(super) fn to_json(&self) -> Result<Vec<u8>> {
        Ok((serde_json::to_string_pretty(&self.0)? + "\n").into_bytes())
    }
}
