//! Finds the guides that are copies of others: translations, and frozen copies of old versions.

use std::collections::{BTreeMap, BTreeSet};

use portolan_model::{
    FilePath,
    source::{join_path, last_part, parent_folder},
    version::release_order,
};

/// Codes that are no English word and no usual abbreviation, so that their name alone is proof.
const SURE_LANGUAGES: [&str; 6] = ["zh", "ja", "ko", "ru", "fr", "vi"];
const OTHER_LANGUAGES: [&str; 18] =
    ["en", "de", "es", "pt", "it", "id", "hi", "pl", "uk", "tr", "bn", "fa", "ar", "nl", "cs", "cn", "jp", "kr"];
const CURRENT: [&str; 7] = ["latest", "current", "main", "master", "next", "dev", "edge"];
/// A folder is a frozen copy only if at least this many of its guides, and half of them, exist elsewhere too.
const LEAST_SHARED: usize = 5;

/// The guides of a project, for asking which are copies.
pub(super) struct Copies {
    guides: BTreeSet<FilePath>,
    language: String,
    translated_folders: BTreeSet<String>,
    frozen_folders: BTreeSet<String>,
}

impl Copies {
    /// `guides` are those under the docs roots, each with the root that holds it.
    pub(super) fn new(guides: &[(&FilePath, &str)], language: &str) -> Self {
        let mut candidates: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        for (file, root) in guides {
            for folder in file.ancestors().take_while(|folder| folder.len() > root.len()) {
                let name = last_part(folder);
                if language_of(name).is_some() || version_of(name).is_some() {
                    candidates.entry(folder).or_default().extend(file.below(folder));
                }
            }
        }
        let mut copies = Self {
            guides: guides.iter().map(|(file, _)| (*file).clone()).collect(),
            language: language_of(language).unwrap_or_default(),
            translated_folders: BTreeSet::new(),
            frozen_folders: BTreeSet::new(),
        };
        for (folder, inside) in &candidates {
            if copies.is_translated_folder(folder, inside) {
                copies.translated_folders.insert((*folder).to_owned());
            } else if copies.is_frozen_folder(folder, inside, &candidates) {
                copies.frozen_folders.insert((*folder).to_owned());
            }
        }
        // An early version may have little in common with today's, but it is older than a frozen one beside it.
        let frozen = copies.frozen_folders.clone();
        let is_older = |folder: &&&str| frozen.iter().any(|other| is_newer_beside(other, folder));
        copies.frozen_folders.extend(candidates.keys().filter(is_older).map(|folder| (*folder).to_owned()));
        copies
    }

    /// How many of the paths `inside` one folder exist in `other` too.
    fn shared(&self, inside: &[&str], other: &str) -> usize {
        inside.iter().filter(|path| self.guides.contains(join_path(other, path).as_str())).count()
    }

    fn is_translated_folder(&self, folder: &str, inside: &[&str]) -> bool {
        let Some(language) = language_of(last_part(folder)).filter(|own| *own != self.language) else { return false };
        let parent = parent_folder(folder);
        let is_sure = SURE_LANGUAGES.contains(&language.as_str()) || last_part(folder).len() > language.len();
        let has_originals =
            self.shared(inside, &join_path(parent, &self.language)) > 0 || self.shared(inside, parent) > 1;
        has_originals || is_sure && inside.len() < self.guides.len()
    }

    fn is_frozen_folder(&self, folder: &str, inside: &[&str], candidates: &BTreeMap<&str, Vec<&str>>) -> bool {
        if version_of(last_part(folder)).is_none() {
            return false;
        }
        let parent = parent_folder(folder);
        let newer = candidates.keys().filter(|other| is_newer_beside(other, folder)).map(|other| (*other).to_owned());
        let current = CURRENT.iter().chain(&["", "docs"]).map(|name| join_path(parent, name));
        current.chain(newer).any(|other| self.shared(inside, &other) >= LEAST_SHARED.max(inside.len() / 2))
    }

    /// Whether `file` is in another language's folder, or is named as `a.zh.md` or `a_zh-CN.md` is beside `a.md`.
    pub(super) fn is_translation(&self, file: &FilePath) -> bool {
        let stem = file.stem();
        let has_original = stem.match_indices(['.', '_', '-']).any(|(at, _)| {
            language_of(&stem[at + 1..]).is_some_and(|language| language != self.language)
                && (stem[at..].starts_with('.') || !["id", "it", "es", "pl", "cs", "ar"].contains(&&stem[at + 1..]))
                && ["", &format!(".{}", self.language)].iter().any(|own| {
                    self.guides.contains(
                        join_path(file.folder(), &format!("{}{own}.{}", &stem[..at], file.extension())).as_str(),
                    )
                })
        });
        has_original || file.ancestors().any(|folder| self.translated_folders.contains(folder))
    }

    pub(super) fn is_frozen(&self, file: &FilePath) -> bool {
        file.ancestors().any(|folder| self.frozen_folders.contains(folder))
    }
}

/// Whether `file` is in another language's folder beside `root`, which is itself a language's.
pub(super) fn is_beside_in_other_language(file: &FilePath, root: &str) -> bool {
    let name = file.below(parent_folder(root)).and_then(|below| below.split_once('/')).map(|(name, _)| name);
    name.and_then(language_of).is_some_and(|other| language_of(last_part(root)).is_some_and(|own| own != other))
}

fn is_newer_beside(folder: &str, other: &str) -> bool {
    let versions = || version_of(last_part(folder)).zip(version_of(last_part(other)));
    parent_folder(folder) == parent_folder(other) && versions().is_some_and(|(own, other)| own > other)
}

/// The language of a tag such as `zh`, `pt-br` or `zh_Hans`.
fn language_of(tag: &str) -> Option<String> {
    let (language, region) = tag.split_once(['-', '_']).unwrap_or((tag, ""));
    let is_region = ["", "cn", "tw", "hk", "br", "pt", "us", "gb", "jp", "kr", "hans", "hant"]
        .iter()
        .any(|known| known.eq_ignore_ascii_case(region));
    let known = SURE_LANGUAGES.iter().chain(&OTHER_LANGUAGES).find(|known| known.eq_ignore_ascii_case(language))?;
    is_region.then(|| (*known).to_owned())
}

fn version_of(name: &str) -> Option<impl Ord + use<>> {
    let bare = name.trim_start_matches("version-").trim_start_matches("release-").trim_end_matches(".x");
    release_order(bare.trim_end_matches("-docs")).filter(|_| bare.contains('.'))
}
