//! The rules of discovery. The first of the table that holds for a file decides.

use portolan_model::{
    FilePath,
    config::Role::{self, Changelog, Crd, Go, GoModule, Guide, Proto},
    corpus::Project,
    guide::{Generator, NavEntry, NavTarget},
};
use rustc_hash::FxHashSet;

use super::{
    Decision,
    copies::{self, Copies},
    names,
};
use crate::{disk::Found, patterns::Patterns};

/// A reason to take a file or to leave it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rule {
    /// Whether the file is published.
    pub takes: bool,
    /// What is true of the file.
    pub reason: &'static str,
}

const fn take(reason: &'static str) -> Rule {
    Rule { takes: true, reason }
}

const fn leave(reason: &'static str) -> Rule {
    Rule { takes: false, reason }
}

pub(super) const NAMED: Rule = take("named under `sources`");
pub(super) const EXCLUDED: Rule = leave("named under `exclude`");
pub(super) const PRIVATE: Rule = leave("a dotfile, ignored by git, or outside the project");
pub(super) const SKIPPED_FOLDER: Rule = leave("in a folder of other projects' code or of test data");
pub(super) const NO_SOURCE: Rule = leave("no kind of source");

const ANY: &[Role] = &[Guide, Changelog, Crd, Go, Proto];
const PROSE: &[Role] = &[Guide, Changelog];
const CODE: &[Role] = &[Crd, Go, Proto];

type Test = fn(&Context<'_>, &FilePath) -> bool;

#[rustfmt::skip]
const TABLE: &[(&[Role], Test, Rule)] = &[
    (&[GoModule], |_, _| true,                               take("gives import paths")),
    (ANY,         |it, file| it.is_excluded(file),           EXCLUDED),
    (ANY,         |it, file| it.history.covers(file),        leave("an earlier version, named under `history`")),
    (PROSE,       |it, file| it.is_summary(file),            leave("the navigation itself")),
    (PROSE,       |it, file| it.in_nav.contains(file),       take("in the navigation")),
    (ANY,         |it, file| it.is_undiscovered(file),       leave("`discover` is false")),
    (PROSE,       |it, file| it.by_generator.covers(file),   leave("excluded by the old generator")),
    (PROSE,       |it, file| it.is_translation(file),       Rule::TRANSLATION),
    (PROSE,       |it, file| it.is_frozen(file),            Rule::FROZEN),
    (&[Guide],    |it, file| it.is_partial(file),            leave("a part for other pages to include")),
    (PROSE,       |it, file| it.docs_root(file).is_some(),   take("in the folder of guides")),
    (&[Guide],    |it, file| it.readme == Some(file),        take("the README, in a project with no folder of guides")),
    (&[Guide],    |it, _| it.has_guides(),                   Rule::OUTSIDE_GUIDES),
    (&[Go],       |_, file| names::is_generated_go(file),    after_reading::GENERATED),
    (CODE,        |_, file| is_underscored(file),            leave("under a name that starts with `_`")),
    (CODE,        |it, _| it.project.all,                    take("`--all` is given")),
    (&[Crd],      |_, file| names::may_be_sample(file),     Rule::SAMPLE_SCHEMA),
    (ANY,         |_, file| names::is_in_tooling_folder(file), leave("in a folder of tests, samples or tools")),
    (&[Changelog], |_, _| true,                              take("named like a changelog")),
    (&[Guide],    |_, _| true,                               take("Markdown, in a project with no guides and no README")),
    (&[Crd],      |_, _| true,                               take("holds a CRD or OpenAPI")),
    (&[Go, Proto], |_, _| true,                              take("public source")),
];

impl Rule {
    pub(crate) fn is_named(self) -> bool {
        self == NAMED
    }

    /// The closing summary counts these.
    pub const TRANSLATION: Rule = leave("a translation");
    /// The closing summary counts these.
    pub const FROZEN: Rule = leave("a frozen copy of an old version");
    pub(crate) const OUTSIDE_GUIDES: Rule = leave("outside the folder of guides, or not reached from the README");
    /// Such a file is read, and `choose` has the last word.
    pub(crate) const SAMPLE_SCHEMA: Rule =
        take("in a folder of tests, samples, tools or proposals, and the project's own or only API");
}

/// The rules that need a file's content.
pub mod after_reading {
    use super::{Rule, leave, take};

    pub(crate) const REACHED: Rule = take("reached from the README");
    pub(crate) const GENERATED: Rule = leave("generated Go");
    pub(crate) const GO_TEST: Rule = leave("a Go test with no example");
    pub(crate) const NO_RELEASE: Rule = leave("holds no release");
    pub(crate) const EXAMPLE: Rule = leave("an example, which is checked if its Kind is known");
    pub(crate) const DRAFT: Rule = leave("a draft");
    pub(crate) const IN_DRAFT: Rule = leave("part of a Hugo page bundle that is not published");
    pub(crate) const STAND_IN: Rule = leave("a front or search page that only the old generator fills");
    pub(crate) const OLD_RELEASE: Rule = leave("an earlier release's copy of the project's CRDs");
    pub(crate) const OTHERS_SCHEMA: Rule = leave("a test's or another project's API, which only checks examples");
    /// Most YAML and JSON files are such, so they are not listed unless asked for.
    pub const NO_SCHEMA: Rule = leave("holds no CRD and no OpenAPI");
}

fn is_underscored(file: &FilePath) -> bool {
    names::has_underscored_part(file.as_str())
}

/// What the rules ask about.
pub(super) struct Context<'a> {
    project: &'a Project,
    excluded: Patterns,
    history: Patterns,
    by_generator: Patterns,
    in_nav: FxHashSet<&'a FilePath>,
    copies: Copies,
    readme: Option<&'a FilePath>,
}

impl<'a> Context<'a> {
    pub(super) fn new(project: &'a Project, files: &'a [Found]) -> Self {
        let layout = &project.layout;
        let guides = files.iter().map(|found| &found.file).filter(|file| file.is_markdown());
        let is_readme = |file: &&FilePath| file.folder().is_empty() && file.stem().eq_ignore_ascii_case("readme");
        let readme = guides.clone().find(is_readme).filter(|_| layout.mounts.is_empty());
        let root_of = |file| if layout.mounts.is_empty() { Some("") } else { layout.root_of(file) };
        let mounted: Vec<_> = guides.filter_map(|file| Some((file, root_of(file)?))).collect();
        let mut in_nav = FxHashSet::default();
        note_files(&layout.nav, &mut in_nav);
        Self {
            project,
            excluded: Patterns::of(&project.config.exclude),
            history: Patterns::new(project.config.history_folders()),
            by_generator: Patterns::of(&layout.excluded),
            in_nav,
            copies: Copies::new(&mounted, project.config.language.as_deref().unwrap_or("en")),
            readme,
        }
    }

    pub(super) fn decide(&self, file: &FilePath, role: Role) -> Decision {
        let holds = |(roles, test, _): &&(&[Role], Test, Rule)| roles.contains(&role) && test(self, file);
        let rule = TABLE.iter().find(holds).map_or(NO_SOURCE, |(.., rule)| *rule);
        Decision { file: file.clone(), role, rule, is_named: false }
    }

    pub(super) fn is_excluded(&self, file: &FilePath) -> bool {
        self.excluded.covers(file)
    }

    fn docs_root(&self, file: &FilePath) -> Option<&'a str> {
        self.project.layout.root_of(file)
    }

    fn is_translation(&self, file: &FilePath) -> bool {
        self.copies.is_translation(file)
            || copies::is_beside_in_other_language(file, self.project.layout.docs_root())
            || self.is_outside_guides_in(file, "i18n")
    }

    fn is_frozen(&self, file: &FilePath) -> bool {
        self.copies.is_frozen(file) || self.is_outside_guides_in(file, "versioned_docs")
    }

    fn is_outside_guides_in(&self, file: &FilePath, folder: &str) -> bool {
        self.docs_root(file).is_none() && file.folder().split('/').any(|name| name == folder)
    }

    fn has_guides(&self) -> bool {
        self.readme.is_some() || !self.project.layout.mounts.is_empty()
    }

    fn is_undiscovered(&self, file: &FilePath) -> bool {
        let is_in_named_docs =
            self.project.config.docs.is_some() && file.is_markdown() && self.docs_root(file).is_some();
        self.project.config.discover == Some(false) && !is_in_named_docs
    }

    fn is_summary(&self, file: &FilePath) -> bool {
        self.project.layout.nav.first().is_some_and(|entry| entry.span.file == *file)
    }

    /// MkDocs and Hugo publish such names like any other; elsewhere they mark what is no page.
    fn is_partial(&self, file: &FilePath) -> bool {
        let below = self.docs_root(file).and_then(|root| file.below(root)).unwrap_or_default();
        let is_known = below.split('/').any(|name| ["_includes", "_partials", "_snippets", "_layouts"].contains(&name));
        is_known || self.project.layout.generator == Generator::Docusaurus && names::has_underscored_part(below)
    }
}

fn note_files<'a>(entries: &'a [NavEntry], files: &mut FxHashSet<&'a FilePath>) {
    for entry in entries {
        if let NavTarget::Source(file) = &entry.target {
            files.insert(file);
        }
        note_files(&entry.children, files);
    }
}
