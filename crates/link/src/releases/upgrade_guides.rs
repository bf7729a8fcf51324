//! Finds the upgrade guides that a project wrote itself, by their names.

use portolan_model::{FilePath, changelog::facet_label, source::last_part};

use super::Stream;
use crate::{
    draft::Draft,
    page::{Area, PageId},
};

/// The words that may stand beside the versions in such a name, apart from "upgrade" and the project's own name.
const JOINING_WORDS: [&str; 8] = ["from", "guide", "notes", "release", "to", "v", "version", "x"];

/// A guide to upgrading to one version.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct UpgradeGuide {
    /// The major, minor and patch number of that version.
    pub to: [u64; 3],
    /// The guide.
    pub page: PageId,
}

/// Gives each guide to the stream whose name its path has, or else to the project's own.
pub(super) fn add(draft: &Draft<'_>, streams: &mut [Stream]) {
    if streams.is_empty() {
        return;
    }
    let project = facet_label(&draft.project.title);
    for (file, page) in draft.page_of_file.iter().filter(|(_, page)| draft.pages[**page].area == Area::Guides) {
        let Some(to) = target(file, &project) else { continue };
        let is_named = |stream: &Stream| file.folder().split('/').any(|folder| facet_label(folder) == stream.name);
        let owner = streams.iter().rposition(|stream| stream.name.is_empty() || is_named(stream));
        if let Some(owner) = owner {
            streams[owner].guides.push(UpgradeGuide { to, page: *page });
        }
    }
    streams.iter_mut().for_each(|stream| stream.guides.sort_unstable());
}

/// The version that a guide named like `1.2-1.3.md`, `upgrade_3_5.md` or `migrating/v2.md` leads to.
fn target(file: &FilePath, project: &str) -> Option<[u64; 3]> {
    let name = file.stem().to_lowercase();
    let is_about_upgrading = |text: &str| text.contains("upgrad") || text.contains("migrat");
    let mut words = name.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty());
    let is_known = |word: &str| {
        JOINING_WORDS.contains(&word) || is_about_upgrading(word) || project.split('-').any(|own| own == word)
    };
    if !words.all(is_known) {
        return None;
    }
    let is_upgrade = is_about_upgrading(&name) || is_about_upgrading(&last_part(file.folder()).to_lowercase());
    let digits = if name.contains('.') { name.clone() } else { name.replace('_', ".") };
    let runs = digits.split(|letter: char| !letter.is_ascii_digit() && letter != '.').map(|run| run.trim_matches('.'));
    let versions: Vec<_> =
        runs.filter(|run| run.contains('.') || name.contains(&format!("v{run}"))).filter_map(numbers).collect();
    match versions[..] {
        [from, to] if from < to => Some(to),
        [[major, minor, _]] if is_upgrade && name.contains("from") => Some([major, minor.saturating_add(1), 0]),
        [to] if is_upgrade => Some(to),
        _ => None,
    }
}

fn numbers(version: &str) -> Option<[u64; 3]> {
    let mut numbers = [0; 3];
    for (index, number) in version.split('.').enumerate() {
        *numbers.get_mut(index)? = number.parse().ok()?;
    }
    Some(numbers)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_guides_name_tells_the_version_that_it_leads_to() {
        let cases = [
            ("docs/1.2-1.3.md", Some([1, 3, 0])),
            ("docs/upgrading-widget-v1.9-to-v2.0.md", Some([2, 0, 0])),
            ("docs/upgrade_3_5.md", Some([3, 5, 0])),
            ("docs/migrations/v2.md", Some([2, 0, 0])),
            ("docs/upgrading-from-1.2.md", Some([1, 3, 0])),
            ("docs/upgrading/react-19.0-upgrading.md", None),
            ("docs/upgrading/01-guide.md", None),
            ("docs/v1.2.md", None),
        ];
        for (path, to) in cases {
            assert_eq!(target(&FilePath::new(path), "widget"), to, "{path}");
        }
    }
}
