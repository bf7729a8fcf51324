//! Old addresses, and the files that send their readers on.

use std::collections::BTreeMap;

use portolan_model::{Href, source::join_path};
use rustc_hash::FxHashMap;

use crate::{
    draft::{storable, storable_name},
    page::{Area, Pages},
};

/// Where each old path leads.
#[derive(Clone, Default)]
pub(crate) struct Redirects {
    /// By the path of the file that redirects.
    pub(crate) files: BTreeMap<String, Href>,
    by_path: FxHashMap<String, Href>,
}

impl Redirects {
    /// Makes `from` lead to `to`, unless a page or an earlier redirect is there. A generated front page gives way.
    pub(crate) fn add(&mut self, from: &str, to: Href, pages: &Pages) {
        let from = from.trim_matches('/');
        let from =
            from.strip_suffix("index.html").filter(|rest| rest.is_empty() || rest.ends_with('/')).unwrap_or(from);
        let (path, file) = match from.rsplit_once('/').unwrap_or(("", from)) {
            (folder, name) if name.ends_with(".html") => {
                let file = join_path(&storable(folder), &storable_name(name));
                (file.clone(), file)
            }
            _ => (storable(from), join_path(&storable(from), "index.html")),
        };
        let is_made_up_front = |page| path.is_empty() && pages[page].area == Area::Site && pages[page].href != to;
        if (pages.is_free(&path) || pages.at(&path).is_some_and(is_made_up_front))
            && !self.by_path.contains_key(&path.to_lowercase())
        {
            self.by_path.insert(path.to_lowercase(), to.clone());
            self.files.insert(file, to);
        }
    }

    /// Where the old `path` leads.
    pub(crate) fn at(&self, path: &str) -> Option<&Href> {
        self.by_path.get(&path.to_lowercase())
    }
}
