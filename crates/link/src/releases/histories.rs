//! What the releases of a stream say, one after the other, of each vulnerability and of each dependency.

use std::collections::BTreeMap;

use portolan_model::{
    Href,
    changelog::{Block, DependencyChange, Role},
};
use rustc_hash::FxHashSet;

use crate::{content::release::ReleaseBody, page::Page};

/// What a note says of a vulnerability is cut at this many bytes.
const LONGEST_SUMMARY: usize = 200;

/// A release with its page.
pub type Released<'a> = (&'a Page, &'a ReleaseBody);

/// A vulnerability, and what a stream says of it.
#[derive(Default)]
pub struct Vulnerability<'a> {
    /// Its CVE or GHSA id.
    pub id: &'a str,
    /// One line about it.
    pub summary: String,
    /// The versions that deal with it, newest first, each with the place that says so.
    pub releases: Vec<(&'a str, Href)>,
    /// The fixed versions that its notice lists.
    pub listed: &'a [String],
}

/// The vulnerabilities that `releases` deal with, those of the newest first. `releases` start with the oldest.
pub fn vulnerabilities<'a>(releases: impl DoubleEndedIterator<Item = Released<'a>>) -> Vec<Vulnerability<'a>> {
    let mut found: BTreeMap<&str, (usize, Vulnerability<'a>)> = BTreeMap::new();
    for (age, (page, release)) in releases.rev().enumerate() {
        let mut add = |id: &'a str, anchor: &str, summary: &str, listed: &'a [String]| {
            let (_, known) = found.entry(id).or_insert_with(|| (age, Vulnerability { id, ..Vulnerability::default() }));
            if known.releases.last().is_none_or(|(last, _)| *last != release.version) {
                known.releases.push((&release.version, page.href.with_anchor(anchor)));
            }
            if known.summary.is_empty() || known.listed.is_empty() && !listed.is_empty() {
                (known.summary, known.listed) = (sentence_about(id, summary), listed);
            }
        };
        for section in release.sections().filter(|section| section.parsed.role != Role::KnownIssue) {
            let parsed = section.parsed;
            let title = if parsed.is_topic && !parsed.cves.is_empty() { parsed.title() } else { String::new() };
            for id in &parsed.cves {
                let about = || parsed.blocks.iter().filter_map(Block::text).find(|text| text.cves().contains(id));
                let passage = if title.contains(id) { None } else { about().map(|text| text.prose().plain_text()) };
                add(id, section.anchor(), passage.as_ref().unwrap_or(&title), &parsed.fixed_in);
            }
            for note in section.notes().filter(|note| !note.parsed.cves.is_empty()) {
                let text = note.parsed.prose.plain_text();
                let text = &text[..text.floor_char_boundary(LONGEST_SUMMARY * 20)];
                note.parsed.cves.iter().for_each(|id| add(id, note.anchor, text, &[]));
            }
        }
    }
    let mut found: Vec<_> = found.into_values().rev().collect();
    found.sort_by_key(|(age, _)| *age);
    found.into_iter().map(|(_, vulnerability)| vulnerability).collect()
}

/// The line of `text` that names `id`, or else its first, without a leading `id`.
fn sentence_about(id: &str, text: &str) -> String {
    let line = text.lines().find(|line| line.contains(id)).or(text.lines().next()).unwrap_or_default();
    let line = line.strip_prefix(id).and_then(|rest| rest.strip_prefix(':')).unwrap_or(line).trim();
    match line.len() > LONGEST_SUMMARY {
        true => format!("{}…", line[..line.floor_char_boundary(LONGEST_SUMMARY)].trim_end()),
        false => line.to_owned(),
    }
}

/// Each module with its changes, newest first. `releases` start with the oldest.
pub fn dependencies<'a>(
    releases: impl DoubleEndedIterator<Item = Released<'a>>,
) -> BTreeMap<&'a str, Vec<(Released<'a>, &'a DependencyChange)>> {
    let mut modules: BTreeMap<&str, Vec<_>> = BTreeMap::new();
    // A release repeats the changes of its pre-releases, and comes first.
    let mut seen = FxHashSet::default();
    for (page, release) in releases.rev() {
        let line = release.order().numbers;
        for change in release.dependencies() {
            if seen.insert((line, &change.module, &change.from, &change.to)) {
                modules.entry(&change.module).or_default().push(((page, release), change));
            }
        }
    }
    modules
}
