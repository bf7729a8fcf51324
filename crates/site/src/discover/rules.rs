//! The rules of discovery. The first of the table that holds for a file decides.

use portolan_model::{
    FilePath,
    config::Role::{self, Changelog, Chart, Crd, Go, GoModule, Guide, Proto},
    corpus::{Files, Project},
    folders::{Meaning, TOOLING, is_in},
    guide::{Layout, NavEntry, NavTarget},
    source::last_part,
};
use rustc_hash::FxHashSet;

use super::{
    Decision, Rule,
    copies::{self, Copies},
    exclusions::Exclusions,
    names,
    others::Others,
    reasons::{leave, publish, withhold},
};
use crate::{
    patterns::Patterns,
    tree::{Found, SourceTree},
};

const ANY: &[Role] = &[Guide, Changelog, Chart, Crd, Go, Proto];
const PROSE: &[Role] = &[Guide, Changelog];
const CODE: &[Role] = &[Crd, Go, Proto];

const SAMPLES: &[Meaning] = &[Meaning::Examples, Meaning::Samples];
const SETUPS: &[Meaning] =
    &[Meaning::Tests, Meaning::Tools, Meaning::ToolsAtRoot, Meaning::Designs, Meaning::Proposals];

const THEME: Rule = leave("part of a site's theme");

type Test = fn(&Context<'_>, &FilePath) -> bool;

#[rustfmt::skip]
const TABLE: &[(&[Role], Test, Rule)] = &[
    (&[GoModule],  |it, file| it.is_of_theme(file),                THEME),
    (&[GoModule],  |_, _| true,                                    publish("gives import paths")),
    (ANY,          |it, file| it.is_excluded(file),                Rule::EXCLUDED),
    (ANY,          |it, file| it.history.covers(file),             leave("an earlier version, named under `history`")),
    (PROSE,        |it, file| it.is_summary(file),                 leave("the navigation itself")),
    (PROSE,        |it, file| it.exclusions.by_generator(file),    withhold("excluded by the old generator")),
    (PROSE,        |it, file| it.in_nav.contains(file),            publish("in the navigation")),
    (ANY,          |it, file| it.is_undiscovered(file),            leave("`discover` is false")),
    (ANY,          |it, file| it.is_of_theme(file),                THEME),
    (PROSE,        |it, file| it.is_unlisted(file),                withhold("not in the old generator's table of contents")),
    (PROSE,        |it, file| it.is_translation(file),             Rule::TRANSLATION),
    (PROSE,        |it, file| it.is_frozen(file),                  Rule::FROZEN),
    (PROSE,        |it, file| it.is_in_bundle(file),               withhold("part of a page bundle, and no page itself")),
    (PROSE,        |it, file| it.is_hidden_readme(file),           withhold("a README that an `index.md` takes the place of")),
    (&[Guide],     |it, file| it.is_partial(file),                 leave("a part or a template for other pages")),
    (PROSE,        |it, file| it.docs_root(file).is_some(),        publish("in the folder of guides")),
    (&[Guide],     |it, file| it.readme == Some(file),             publish("the README, in a project with no folder of guides")),
    (&[Guide],     |it, file| it.front == Some(file),              publish("the README, because the guides have no front page")),
    (&[Guide],     |it, _| it.has_guides(),                        Rule::OUTSIDE_GUIDES),
    (&[Go],        |_, file| names::is_generated_go(file),         Rule::GENERATED),
    (&[Go, Proto], |_, file| is_underscored(file),                 leave("under a name that starts with `_`")),
    (&[Chart],     |it, file| it.others.is_of_subchart(file),      leave("a subchart")),
    (CODE,         |it, _| it.project.all,                         Rule::ALL),
    (&[Crd],       |it, file| it.others.is_of_dependency(file),    Rule::IN_DEPENDENCY),
    (ANY,          |it, file| it.others.is_of_dependency(file),    leave("in a subchart or a submodule")),
    (&[Crd],       |_, file| is_in(file, SETUPS),                  Rule::IN_TOOLING),
    (&[Crd],       |_, file| is_in(file, SAMPLES),                 Rule::IN_SAMPLES),
    (&[Chart],     |it, file| it.is_own_among_tools(file),         publish("a Helm chart that is named after the project")),
    (ANY,          |_, file| is_in(file, TOOLING),                 leave("in a folder of tests, samples or tools")),
    (&[Chart],     |_, file| is_in(file, SETUPS),                  leave("in a folder of designs or proposals")),
    (&[Chart],     |_, _| true,                                    publish("a Helm chart")),
    (&[Changelog], |_, file| file.has_extension(&["mdx"]),         leave("MDX outside the folder of guides, which a program fills")),
    (&[Changelog], |it, file| it.leads_to_vendored(file),          leave("a symbolic link to another project's file")),
    (&[Changelog], |_, _| true,                                    Rule::CHANGELOG),
    (&[Guide],     |_, _| true,                                    publish("Markdown, in a project with no guides and no README")),
    (&[Crd],       |_, _| true,                                    publish("holds a CRD or OpenAPI")),
    (&[Go, Proto], |_, _| true,                                    publish("public source")),
];

fn is_underscored(file: &FilePath) -> bool {
    names::has_underscored_part(file.as_str())
}

/// What the rules ask about.
pub(super) struct Context<'a> {
    tree: &'a SourceTree,
    project: &'a Project,
    exclusions: Exclusions,
    pub(super) in_nav: FxHashSet<&'a FilePath>,
    history: Patterns,
    others: Others,
    copies: Copies,
    readme: Option<&'a FilePath>,
    /// The README, if it is the front page of a folder of guides.
    front: Option<&'a FilePath>,
    /// The folders of guides that have an `index.md`, and those that have an `_index.md`.
    with_index: FxHashSet<&'a str>,
    sections: FxHashSet<&'a str>,
}

impl<'a> Context<'a> {
    pub(super) fn new(tree: &'a SourceTree, project: &'a Project, files: &'a [Found]) -> Self {
        let layout = &project.layout;
        let guides = files.iter().map(|found| &found.file).filter(|file| layout.mounted_name(file).is_markdown());
        let readme = guides.clone().find(|file| file.is_root_readme());
        let exclusions = Exclusions::of(project);
        let front = readme.filter(|_| lacks_front_page(layout, guides.clone(), &exclusions));
        let root_of = |file| if layout.mounts.is_empty() { Some("") } else { layout.root_of(file) };
        let mounted: Vec<_> = guides.filter_map(|file| Some((file, root_of(file)?))).collect();
        let folders_with = |stem: &str| {
            let indexes = mounted.iter().filter(|(file, _)| layout.mounted_name(file).stem() == stem);
            indexes.map(|(file, _)| file.folder()).collect()
        };
        let mut in_nav = FxHashSet::default();
        note_files(&layout.nav, &mut in_nav);
        Self {
            tree,
            project,
            exclusions,
            in_nav,
            history: Patterns::new(project.config.history_folders()),
            others: Others::find(tree, layout, files),
            copies: Copies::new(&mounted, project.config.language.as_deref().unwrap_or("en")),
            readme: readme.filter(|_| layout.mounts.is_empty()),
            front,
            with_index: folders_with("index"),
            sections: folders_with("_index"),
        }
    }

    pub(super) fn decide(&self, file: &FilePath, role: Role) -> Decision {
        let holds = |(roles, test, _): &&(&[Role], Test, Rule)| roles.contains(&role) && test(self, file);
        let rule = TABLE.iter().find(holds).map_or(Rule::NO_SOURCE, |(.., rule)| *rule);
        Decision { file: file.clone(), role, rule, is_named: false }
    }

    pub(super) fn is_excluded(&self, file: &FilePath) -> bool {
        self.exclusions.by_configuration(file) || self.exclusions.cover_target(file, self.tree)
    }

    fn docs_root(&self, file: &FilePath) -> Option<&'a str> {
        self.project.layout.root_of(file)
    }

    fn is_of_theme(&self, file: &FilePath) -> bool {
        self.others.is_of_theme(file)
            && if file.is_markdown() { self.docs_root(file).is_none() } else { !self.project.all }
    }

    /// Whether the chart of `file` lies among the tools, in a folder that has the repository's name.
    fn is_own_among_tools(&self, file: &FilePath) -> bool {
        self.project.repository.as_ref().is_some_and(|own| last_part(&own.url) == last_part(file.folder()))
            && is_in(file, &[Meaning::Tools, Meaning::ToolsAtRoot])
            && !is_in(file, &[Meaning::Tests, Meaning::Examples, Meaning::Samples])
    }

    fn leads_to_vendored(&self, file: &FilePath) -> bool {
        self.tree.target_of(file).is_some_and(|target| is_in(&target, &[Meaning::Vendored]))
    }

    fn is_translation(&self, file: &FilePath) -> bool {
        let suffix = file.stem().rsplit_once('.').map(|(_, suffix)| suffix).filter(|_| self.docs_root(file).is_some());
        let others = &self.project.layout.building.other_languages;
        suffix.is_some_and(|suffix| others.iter().any(|language| language.eq_ignore_ascii_case(suffix)))
            || self.copies.is_translation(file)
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

    fn is_unlisted(&self, file: &FilePath) -> bool {
        self.project.layout.building.only_navigation && self.docs_root(file).is_some()
    }

    /// Whether `file` lies beside or under an `index.md` that is no section's, and is not that file.
    fn is_in_bundle(&self, file: &FilePath) -> bool {
        let layout = &self.project.layout;
        let Some(root) = self.docs_root(file).filter(|_| layout.building.has_bundles) else { return false };
        let is_index = layout.mounted_name(file).stem() == "index";
        let mut around = file.ancestors().take_while(|folder| folder.len() > root.len()).skip(usize::from(is_index));
        around.any(|folder| self.with_index.contains(folder) && !self.sections.contains(folder))
    }

    fn is_hidden_readme(&self, file: &FilePath) -> bool {
        self.project.layout.building.index_hides_readme
            && file.name() == "README.md"
            && self.with_index.contains(file.folder())
    }

    fn is_partial(&self, file: &FilePath) -> bool {
        let below = self.docs_root(file).and_then(|root| file.below(root)).unwrap_or_default();
        is_in(&FilePath::new(below), &[Meaning::Partials])
            || file.stem().ends_with(".gotmpl")
            || self.project.layout.building.underscore_marks_parts && names::has_underscored_part(below)
    }
}

/// Whether the `guides` have no index at their root, and nothing says where the root leads.
fn lacks_front_page<'a>(
    layout: &Layout,
    mut guides: impl Iterator<Item = &'a FilePath>,
    exclusions: &Exclusions,
) -> bool {
    let is_index = |file: &FilePath| ["index", "_index", "readme"].contains(&file.stem().to_ascii_lowercase().as_str());
    let customs = layout.customs();
    // Elsewhere any page may claim the root in its front matter.
    (customs.read_at_forge || customs.urls_ignore_front_matter)
        && !layout.redirects.iter().any(|redirect| matches!(redirect.from.trim_matches('/'), "" | "index.html"))
        && !guides.any(|file| {
            file.folder() == layout.docs_root() && is_index(layout.mounted_name(file)) && !exclusions.by_generator(file)
        })
}

fn note_files<'a>(entries: &'a [NavEntry], files: &mut FxHashSet<&'a FilePath>) {
    for entry in entries {
        if let NavTarget::Source(file) = &entry.target {
            files.insert(file);
        }
        note_files(&entry.children, files);
    }
}
