//! Picks what a forge's release adds to the changelog's. Its body is often a copy of that, in whole or in part.

use portolan_model::changelog::{Block, Text};
use rustc_hash::FxHashSet;

use crate::content::release::ReleaseSource;

/// The sections of `source` to show after the `earlier` sources of its version: each one's index, and its blocks'.
pub(super) fn shown(source: &ReleaseSource, earlier: &[ReleaseSource]) -> Vec<(usize, Vec<usize>)> {
    let sections = source.release().sections.iter().enumerate();
    if earlier.is_empty() || !source.changelog.is_from_forge {
        return sections.map(|(index, section)| (index, (0..section.blocks.len()).collect())).collect();
    }
    let known = Known::of(earlier.iter().flat_map(|source| source.release().blocks()));
    let new_in = |blocks: &[Block]| (0..blocks.len()).filter(|at| !known.has(&blocks[*at])).collect::<Vec<_>>();
    sections.map(|(index, section)| (index, new_in(&section.blocks))).filter(|(_, new)| !new.is_empty()).collect()
}

/// What a changelog says of a release. Each fact comes with whether it is marked there as needing action.
#[derive(Default)]
struct Known<'a> {
    prs: FxHashSet<(u64, bool)>,
    paragraphs: FxHashSet<(String, bool)>,
    modules: FxHashSet<&'a str>,
    has_downloads: bool,
}

impl<'a> Known<'a> {
    fn of(blocks: impl Iterator<Item = &'a Block>) -> Self {
        let mut known = Self::default();
        for block in blocks {
            known.modules.extend(block.dependencies().iter().map(|change| change.module.as_str()));
            known.has_downloads |= matches!(block, Block::Downloads(_));
            let Some(text) = block.text() else { continue };
            for is_marked in [false, text.is_marked()] {
                known.prs.extend(text.prs().iter().map(|pr| (pr.number, is_marked)));
                known.paragraphs.extend(paragraphs(text).into_iter().map(|words| (words, is_marked)));
            }
        }
        known
    }

    /// A call for action is known only if the changelog makes it too.
    fn has(&self, block: &Block) -> bool {
        match (block, block.text()) {
            (_, Some(text)) => {
                let cited = || text.prs().iter().map(|pr| (pr.number, text.is_marked()));
                let words = paragraphs(text);
                cited().next().is_some() && cited().all(|pr| self.prs.contains(&pr))
                    || !words.is_empty()
                        && words.into_iter().all(|it| self.paragraphs.contains(&(it, text.is_marked())))
            }
            (Block::Downloads(_), _) => self.has_downloads,
            _ => block.dependencies().iter().all(|change| self.modules.contains(change.module.as_str())),
        }
    }
}

fn paragraphs(text: Text<'_>) -> Vec<String> {
    text.prose().plain_text().lines().map(str::trim).filter(|line| !line.is_empty()).map(str::to_owned).collect()
}
