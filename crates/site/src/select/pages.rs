//! Holds back the pages that are drafts, not due, expired or only parts, by their own word or by their section's.

use globset::{GlobBuilder, GlobMatcher};
use portolan_model::{
    FilePath,
    config::Role,
    corpus::Project,
    folders::{self, Meaning},
    guide::Layout,
    source::{join_path, last_part},
    withholding::{Building, Cascade, Moment, Publishing},
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Candidate;
use crate::{
    discover::{Fate, Rule, reasons::withhold as withheld},
    ingest::Parsed,
};

const HEADLESS: Rule = withheld("its front matter says that it is not rendered");
const NOT_DUE: Rule = withheld("its publishing date has not come");
const EXPIRED: Rule = withheld("its expiry date has passed");

/// The pages that are withheld, and the folders of files that belong to one.
#[derive(Default)]
pub(crate) struct Withheld {
    files: FxHashSet<FilePath>,
    bundles: FxHashSet<String>,
}

impl Withheld {
    pub(super) fn covers(&self, file: &FilePath) -> bool {
        self.files.contains(file) || !self.bundles.is_empty() && file.ancestors().any(|it| self.bundles.contains(it))
    }
}

/// Changes the rule of each page that is withheld.
pub(super) fn withhold(project: &Project, candidates: &[Candidate], now: Moment, rules: &mut [Rule]) -> Withheld {
    let layout = &project.layout;
    let cascades = Cascades::of(layout, candidates);
    let mut all = Withheld::default();
    for (Candidate { decision, parsed }, rule) in candidates.iter().zip(rules) {
        let file = &decision.file;
        if let Some(parsed) = parsed.as_ref().filter(|_| decision.role.is_prose()) {
            // Naming a page overrules its section and the clock, though not its own word that it is a draft.
            let reason = || reason(cascades.applied(file, parsed.publishing), &layout.building, now);
            *rule = if decision.is_named { *rule } else { reason().unwrap_or(*rule) };
            // The images of a headless bundle are there for other pages to show.
            let is_bundle = layout.building.has_bundles && layout.mounted_name(file).stem() == "index";
            if is_bundle && rule.fate == Fate::Withheld && *rule != HEADLESS && file.folder() != layout.docs_root() {
                all.bundles.insert(file.folder().to_owned());
            }
        }
        if *rule == Rule::CHANGELOG && parsed.as_ref().is_some_and(|parsed| is_stray_page(parsed, file, layout)) {
            *rule = Rule::NO_RELEASE;
        }
        // A list of releases has the drafts too, so the file itself is never copied.
        if rule.fate == Fate::Withheld || decision.role == Role::Releases {
            all.files.insert(file.clone());
        }
    }
    all
}

/// Whether a file outside the guides, which is named like a changelog, holds no release and is no page either. Where
/// an old generator has said what the pages are, only those that lie among the changelogs themselves are added.
fn is_stray_page(parsed: &Parsed, file: &FilePath, layout: &Layout) -> bool {
    let is_among_changelogs = folders::meaning(last_part(file.folder())) == Some(Meaning::Changelogs);
    !parsed.corpus.guides.is_empty() && layout.building.is_known() && !is_among_changelogs
}

/// The first date after `now` that any page or section names.
pub(crate) fn next_date(project: &Project, candidates: &[Candidate], now: Moment) -> Option<Moment> {
    let parsed = candidates.iter().filter_map(|candidate| candidate.parsed.as_deref());
    let handed_down = parsed.clone().flat_map(|parsed| &parsed.cascade).chain(&project.layout.building.cascade);
    let all = parsed.map(|parsed| parsed.publishing).chain(handed_down.map(|cascade| cascade.publishing));
    all.flat_map(|dates| [dates.dated, dates.from, dates.until]).flatten().filter(|date| *date >= now).min()
}

fn reason(page: Publishing, building: &Building, now: Moment) -> Option<Rule> {
    let due = page.from.or(page.dated.filter(|_| building.waits_for_date));
    let reasons = [
        (page.draft == Some(true), Rule::DRAFT),
        (!building.builds_future && due.is_some_and(|due| due > now), NOT_DUE),
        (!building.builds_expired && page.until.is_some_and(|until| until < now), EXPIRED),
        (page.headless == Some(true), HEADLESS),
    ];
    reasons.into_iter().find_map(|(holds, rule)| holds.then_some(rule))
}

/// What is handed down, by the path in the site of the section that does so.
struct Cascades<'a> {
    layout: &'a Layout,
    by_section: FxHashMap<String, Vec<Handed>>,
}

struct Handed {
    path: Option<GlobMatcher>,
    kind: Option<GlobMatcher>,
    publishing: Publishing,
}

impl<'a> Cascades<'a> {
    fn of(layout: &'a Layout, candidates: &[Candidate]) -> Self {
        let of_pages = candidates.iter().filter_map(|Candidate { decision, parsed }| {
            let rules = Some(&parsed.as_ref()?.cascade).filter(|rules| !rules.is_empty())?;
            let path = layout.mounted_path(&decision.file);
            (path.stem() == "_index").then(|| (path.folder().to_owned(), rules))
        });
        let mut by_section: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (section, rules) in of_pages.chain([(String::new(), &layout.building.cascade)]) {
            rules.iter().for_each(|rule| by_section.entry(section.clone()).or_default().push(Handed::new(rule)));
        }
        Self { layout, by_section }
    }

    /// The settings of the page in `file`, which says `own`. The nearest section wins.
    fn applied(&self, file: &FilePath, own: Publishing) -> Publishing {
        if self.by_section.is_empty() || self.layout.root_of(file).is_none() {
            return own;
        }
        let mounted = self.layout.mounted_path(file);
        let (kind, path) = match (mounted.stem(), mounted.folder()) {
            ("_index", "") => ("home", "/".to_owned()),
            ("_index", folder) => ("section", format!("/{folder}")),
            ("index", folder) => ("page", format!("/{folder}")),
            (stem, folder) => ("page", format!("/{}", join_path(folder, stem))),
        };
        let fits = |glob: &Option<GlobMatcher>, text: &str| glob.as_ref().is_none_or(|glob| glob.is_match(text));
        let handed = mounted.ancestors().filter_map(|section| self.by_section.get(section)).flatten();
        let fitting = handed.filter(|rule| fits(&rule.kind, kind) && fits(&rule.path, &path));
        fitting.fold(own, |settings, rule| settings.or(rule.publishing))
    }
}

impl Handed {
    /// A target that cannot be read is taken to fit every page, so that none is published by mistake.
    fn new(rule: &Cascade) -> Self {
        let matcher = |glob: &Option<String>| {
            let glob = GlobBuilder::new(glob.as_ref()?)
                .literal_separator(true)
                .case_insensitive(true)
                .empty_alternates(true)
                .build();
            Some(glob.ok()?.compile_matcher())
        };
        Self { path: matcher(&rule.path), kind: matcher(&rule.kind), publishing: rule.publishing }
    }
}
