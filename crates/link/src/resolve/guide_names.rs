//! The guides by parts of their names, for the links that name no file outright. Few sites need it.

use std::collections::BTreeMap;

use portolan_model::{
    FilePath,
    source::{join_path, last_part},
    spelling::Spellings,
};
use rustc_hash::FxHashMap;

use super::Resolver;
use crate::page::PageId;

#[derive(Default)]
pub(super) struct GuideNames {
    /// By the stem in lower case, in order.
    by_stem: FxHashMap<String, Vec<FilePath>>,
    /// The stems in each folder.
    by_folder: FxHashMap<String, Spellings>,
    /// By the last part of the page's path.
    pub(super) by_slug: FxHashMap<String, Vec<PageId>>,
    in_order: BTreeMap<FilePath, PageId>,
}

impl GuideNames {
    /// Of the guides that have the name of the absent `file`, the last of those whose paths start most like its own.
    pub(super) fn namesake(&self, file: &FilePath) -> Option<&FilePath> {
        let namesakes = self.by_stem.get(&file.stem().to_ascii_lowercase())?;
        let shared =
            |other: &FilePath| other.as_str().bytes().zip(file.as_str().bytes()).take_while(|(a, b)| a == b).count();
        // Paths share the less with `file`, the further they stand from its place among them.
        let (before, after) = namesakes.split_at(namesakes.partition_point(|other| other < file));
        let most = before.last().into_iter().chain(after.first()).map(shared).max()?;
        after[..after.partition_point(|other| shared(other) == most)].last().or(before.last())
    }

    /// The guide beside the absent `file` whose name is nearest to its own.
    pub(super) fn similar(&self, file: &FilePath) -> Option<&FilePath> {
        let stem = self.by_folder.get(file.folder())?.nearest(file.stem())?;
        let start = FilePath::new(&join_path(file.folder(), &format!("{stem}.")));
        self.in_order.range(start..).map(|(other, _)| other).find(|other| other.stem() == stem)
    }

    /// The page of the first file under `folder`.
    pub(super) fn first_under(&self, folder: &FilePath) -> Option<PageId> {
        let start = FilePath::new(&if folder.as_str().is_empty() { String::new() } else { format!("{folder}/") });
        let (file, page) = self.in_order.range(start..).next()?;
        file.below(folder.as_str()).map(|_| *page)
    }
}

impl Resolver {
    pub(super) fn guide_names(&self) -> &GuideNames {
        self.guide_names.get_or_init(|| {
            let in_order: BTreeMap<_, _> = self.page_of_file.iter().map(|(file, page)| (file.clone(), *page)).collect();
            let (mut names, mut stems) = (GuideNames::default(), FxHashMap::<_, Vec<_>>::default());
            for (file, page) in &in_order {
                names.by_stem.entry(file.stem().to_ascii_lowercase()).or_default().push(file.clone());
                names.by_slug.entry(last_part(&self.pages[*page].path).to_owned()).or_default().push(*page);
                stems.entry(file.folder()).or_default().push(file.stem());
            }
            let by_folder =
                stems.into_iter().map(|(folder, stems)| (folder.to_owned(), Spellings::new(stems))).collect();
            GuideNames { by_folder, in_order, ..names }
        })
    }
}
