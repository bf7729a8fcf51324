//! Several versions of a site in one output folder, listed in a versions.json of mike's format.

use std::cmp::Reverse;

use anyhow::{Context, Result, ensure};
use portolan_model::{Href, SafeHtml, corpus::BaseUrl, href::SITE_ROOT, version::release_order};
use portolan_render::Edition;
use serde::{Deserialize, Serialize};

pub(super) const LIST: &str = "versions.json";
/// The files at the top that belong to no one version.
pub(super) const SHARED: [&str; 5] = [LIST, "index.html", "404.html", "robots.txt", ".nojekyll"];

/// One version of the docs.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Version {
    /// Its name, which is its folder's too.
    pub version: String,
    /// Its label in the switcher.
    pub title: String,
    /// Further folders that hold a copy of it, such as `latest`.
    pub aliases: Vec<String>,
}

impl Version {
    /// Says why `name` cannot be a version or an alias.
    pub fn check_name(name: &str) -> Result<String, String> {
        let is_plain = name.chars().all(|letter| letter.is_ascii_alphanumeric() || "._-+".contains(letter));
        let has_plain_ends = name.starts_with(char::is_alphanumeric) && name.ends_with(char::is_alphanumeric);
        let is_taken = SHARED.iter().chain(&["CNAME"]).any(|file| file.eq_ignore_ascii_case(name));
        let rule = "use letters, digits and `._-+`, with a letter or digit at each end, and no name of a site's file";
        if is_plain && has_plain_ends && !is_taken { Ok(name.to_owned()) } else { Err(rule.into()) }
    }

    /// The folders that hold it.
    pub(super) fn folders(&self) -> impl Iterator<Item = &String> {
        [&self.version].into_iter().chain(&self.aliases)
    }
}

/// The versions of an output folder, the newest first.
pub(super) struct Versions(Vec<Version>);

impl Versions {
    pub(super) fn read(list: Option<Vec<u8>>) -> Result<Self> {
        let versions = list.map_or(Ok(Vec::new()), |bytes| serde_json::from_slice(&bytes));
        Ok(Self(versions.with_context(|| format!("its `{LIST}` cannot be read"))?))
    }

    /// Adds or replaces a version. It keeps the aliases that it had, and takes its new ones from any other.
    pub(super) fn put(&mut self, mut new: Version) -> Result<Version> {
        if let Some(at) = self.0.iter().position(|old| old.version == new.version) {
            new.aliases.extend(self.0.remove(at).aliases);
        }
        new.aliases.sort();
        new.aliases.dedup();
        self.0.iter_mut().for_each(|other| other.aliases.retain(|alias| !new.aliases.contains(alias)));
        self.0.push(new.clone());
        let mut names: Vec<_> = self.names().map(|name| name.to_lowercase()).collect();
        names.sort();
        let twice = names.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| &pair[0]);
        ensure!(twice.is_none(), "`{}` would name two folders of versions or aliases", twice.unwrap_or(&new.version));
        self.0.sort_by_cached_key(|version| {
            let order = release_order(&version.version).or_else(|| release_order(&format!("{}.0", version.version)));
            (order.is_some(), Reverse(order), version.version.clone())
        });
        Ok(new)
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &String> {
        self.0.iter().flat_map(Version::folders)
    }

    fn preferred_alias(&self) -> Option<&String> {
        let aliases = || self.0.iter().flat_map(|version| &version.aliases);
        ["latest", "stable"].iter().find_map(|usual| aliases().find(|alias| alias == usual)).or(aliases().next())
    }

    /// The folder that the root leads to.
    pub(super) fn default_folder(&self) -> &str {
        let newest = self.0.iter().find(|version| release_order(&version.version).is_some()).or(self.0.first());
        self.preferred_alias().or(newest.map(|version| &version.version)).map_or("", String::as_str)
    }

    /// An alias is a copy, so links are relative. Pages name `latest` as canonical even before a build has made it,
    /// because a later build leaves them as they are.
    pub(super) fn edition(&self, version: &Version, base: &BaseUrl) -> Edition {
        let root = base.origin.as_ref().map_or_else(|| format!("{SITE_ROOT}../"), |_| base.absolute(&Href::page("")));
        let preferred = self.preferred_alias().map_or("latest", String::as_str);
        Edition {
            version: Some(version.version.clone()),
            canonical_root: Some(format!("{root}{preferred}/")),
            base: Some(BaseUrl { path: Some(format!("{}{}/", base.root(), version.version)), ..base.clone() }),
            relative_links: true,
        }
    }

    pub(super) fn to_json(&self) -> Result<Vec<u8>> {
        Ok((serde_json::to_string_pretty(&self.0)? + "\n").into_bytes())
    }

    /// The page at the root.
    pub(super) fn redirect(&self) -> Vec<u8> {
        let to = format!("{}/", self.default_folder());
        let mut html = SafeHtml::default();
        html.markup("<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>Documentation</title>\n");
        html.markup("<meta http-equiv=\"refresh\"").attribute("content", &format!("0; url=./{to}")).markup(">\n");
        html.markup("<a").attribute("href", &format!("./{to}")).markup(">Go to the documentation</a>\n</html>\n");
        html.as_str().into()
    }
}
