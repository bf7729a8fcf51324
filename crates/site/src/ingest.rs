//! Reads one file as the kind of source that discovery takes it for.

use std::sync::Arc;

use portolan_ingest::{
    changelog, go,
    markdown::{self, Dialect, GuideOptions},
    proto,
};
use portolan_model::{
    Code, Corpus, Diagnostic, FilePath, Report, Severity, Span,
    config::{Role, Tags},
    corpus::Project,
    folders::{Meaning, is_in},
    guide::{FrontMatter, Guide},
    withholding::{Cascade, Publishing},
};

use crate::{
    charts, diagrams,
    discover::{Decision, Rule, exclusions::Exclusions, reasons::leave},
    examples, gather,
    includes::Expander,
    patterns::Patterns,
    schemas::{self, CrdText, holds_schema},
    tree::{SourceTree, Unusable},
};

/// In bytes. A longer page has something to say besides sending its reader on.
const LONGEST_STUB: usize = 500;

/// What one file holds. No later stage changes it.
#[derive(Clone, Default)]
pub(crate) struct Parsed {
    pub(crate) corpus: Corpus,
    /// Its flaws, which are findings only if it is selected.
    pub(crate) report: Report,
    /// Its CRDs.
    pub(crate) crd_texts: Vec<Arc<CrdText>>,
    /// What its front matter says about whether it is built, and whether the pages of its section are.
    pub(crate) publishing: Publishing,
    pub(crate) cascade: Vec<Cascade>,
    /// The other paths that were looked at on the way, whether or not anything was there.
    pub(crate) looked_at: Vec<FilePath>,
    /// Why it gives no page, whatever other files hold.
    pub(crate) left_out: Option<Rule>,
}

/// Reads the files of one project.
pub(crate) struct Ingester<'a> {
    pub(crate) tree: &'a Arc<SourceTree>,
    pub(crate) project: &'a Project,
    pub(crate) dialect: &'a Dialect,
    pub(crate) trusted: Patterns,
    pub(crate) exclusions: &'a Exclusions,
}

impl Ingester<'_> {
    pub(crate) fn ingest(&self, source: &Decision) -> Parsed {
        let text = self.tree.read_source(&source.file);
        let tags = &self.project.config.tags;
        match source.role {
            role if role.is_prose() => parse_with(source, text, |text, into| self.prose(source, text, into)),
            Role::Crd => parse_with(source, text, |text, into| code(Some(self.tree), source, text, tags, into)),
            _ => parse_in(self.tree, source, text, tags),
        }
    }

    fn prose(&self, source: &Decision, text: &str, into: &mut Parsed) -> Result<(), Rule> {
        let file = &source.file;
        if source.role == Role::Guide {
            return self.guide(file, text, into);
        }
        if let Some(changelog) = changelog::parse_changelog(file, text, &mut into.report) {
            into.corpus.changelogs.push(changelog.into());
            return into.note(&markdown::read_front_matter(file, text));
        }
        let is_page = is_in(file, &[Meaning::Changelogs]) || self.project.layout.root_of(file).is_some();
        match !source.is_named && (is_page || file.folder().is_empty()) {
            true => self.guide(file, text, into),
            false => into.note(&markdown::read_front_matter(file, text)).and(Err(Rule::NO_RELEASE)),
        }
    }

    fn guide(&self, file: &FilePath, text: &str, into: &mut Parsed) -> Result<(), Rule> {
        let mut expander = Expander::new(self, file, &mut into.report);
        let mut guide = expander.parse(file, text, self.guide_options(file));
        into.looked_at = expander.expand(&mut guide.prose, &mut guide.external_links);
        Expander::new(self, file, &mut Report::default()).expand(&mut guide.preface, &mut Vec::new());
        into.note(&guide.front)?;
        if self.is_stand_in(&guide, text) {
            return Err(Rule::STAND_IN);
        }
        // A project that names Mermaid's script has its diagrams drawn in the browser.
        if self.project.config.mermaid.is_none() {
            guide.drawings = diagrams::draw_all(&mut guide.prose, &mut into.report);
        }
        into.corpus.guides.push(guide.into());
        Ok(())
    }

    /// Whether a guide only holds the place of a front or search page, which this site makes for itself.
    fn is_stand_in(&self, Guide { file, front, prose, .. }: &Guide, text: &str) -> bool {
        if file.folder() != self.project.layout.docs_root() {
            return false;
        }
        let only_forwards = || text.len() < LONGEST_STUB && text.contains("http-equiv=\"refresh\"");
        match self.project.layout.mounted_name(file).stem() {
            "_index" => prose.is_empty() || only_forwards(),
            "index" => prose.is_empty() && front.layout.is_some(),
            _ => prose.is_empty() && front.layout.as_deref() == Some("search"),
        }
    }

    /// Whether `file` is excluded or calls itself a draft.
    pub(crate) fn is_withheld(&self, file: &FilePath) -> bool {
        self.exclusions.cover(file) || file.is_markdown() && says_draft(self.tree, file)
    }

    pub(crate) fn guide_options(&self, file: &FilePath) -> GuideOptions<'_> {
        GuideOptions { dialect: self.dialect, trusted: self.trusted.covers(file), inline: false, first_line: 1 }
    }
}

impl Parsed {
    /// All that discovery and selection go by of a Markdown file.
    pub(crate) fn summary(&self, project: &Project) -> impl PartialEq {
        let pulled_in: Vec<_> =
            self.corpus.guides.iter().flat_map(|guide| gather::linked_files(project, guide)).collect();
        (self.left_out, self.publishing, self.cascade.clone(), self.corpus.guides.len(), pulled_in)
    }

    /// Keeps what selection needs of `front`. Fails if the page calls itself a draft.
    fn note(&mut self, front: &FrontMatter) -> Result<(), Rule> {
        (self.publishing, self.cascade) = (front.publishing, front.cascade.clone());
        if front.draft { Err(Rule::DRAFT) } else { Ok(()) }
    }
}

/// Whether the Markdown in `file` calls itself a draft.
pub(crate) fn says_draft(tree: &SourceTree, file: &FilePath) -> bool {
    tree.read_text(file).is_ok_and(|text| markdown::read_front_matter(file, &text).draft)
}

/// Reads a source of `tree` that is no Markdown.
pub(crate) fn parse_in(tree: &SourceTree, source: &Decision, text: Result<String, Unusable>, tags: &Tags) -> Parsed {
    match source.role {
        Role::Chart => parse_with(source, text, |text, into| charts::read(tree, &source.file, text, into)),
        _ => parse_code(source, text, tags),
    }
}

/// Reads a source that needs no other file.
pub(crate) fn parse_code(source: &Decision, text: Result<String, Unusable>, tags: &Tags) -> Parsed {
    parse_with(source, text, |text, into| code(None, source, text, tags, into))
}

/// `parse` fails with the rule that leaves the file out.
fn parse_with(
    source: &Decision,
    text: Result<String, Unusable>,
    parse: impl FnOnce(&str, &mut Parsed) -> Result<(), Rule>,
) -> Parsed {
    let mut parsed = Parsed::default();
    match text {
        Ok(text) => parsed.left_out = parse(&text, &mut parsed).err(),
        // Most YAML and JSON files are no documentation, so their faults are not ours to report.
        Err(unusable) if source.role == Role::Crd && !source.is_named && !holds_schema(&unusable.sample) => {
            parsed.left_out = Some(Rule::NO_SCHEMA);
        }
        Err(unusable) => parsed.report.push(*unusable.problem),
    }
    if source.is_named {
        require_use(source, &mut parsed);
    }
    parsed
}

fn code(
    tree: Option<&Arc<SourceTree>>,
    source: &Decision,
    text: &str,
    tags: &Tags,
    into: &mut Parsed,
) -> Result<(), Rule> {
    let Parsed { corpus, report, crd_texts, .. } = into;
    let file = &source.file;
    let is_example = || source.rule != Rule::IN_DEPENDENCY && examples::is_in_example_folder(file);
    let example = || is_example().then(|| examples::file(file, text)).flatten();
    match source.role {
        Role::Guide | Role::Changelog | Role::Chart => return Err(Rule::NO_SOURCE),
        Role::Releases => corpus.changelogs.extend(changelog::parse_release_list(file, text, report).map(Arc::new)),
        Role::Example => corpus.example_files.extend(examples::file(file, text)),
        Role::Go | Role::Proto if text.trim().is_empty() => {}
        Role::Crd | Role::OpenApi if !source.is_named && !holds_schema(text) => {
            corpus.example_files.extend(example());
            let as_example = leave("an example, which is checked if its Kind is known");
            return Err(if corpus.example_files.is_empty() { Rule::NO_SCHEMA } else { as_example });
        }
        Role::Crd | Role::OpenApi | Role::Schema => {
            *corpus = schemas::read(tree, file, source.role, text, tags, crd_texts, report);
            corpus.example_files.extend(example().filter(|_| corpus.definitions.is_empty()));
            // Whether a named file is usable must be known at once.
            for (kinds, findings) in crd_texts.extract_if(.., |_| source.is_named).map(|crd| crd.parse(tags).clone()) {
                corpus.merge(kinds);
                report.merge(findings);
            }
        }
        Role::GoModule => corpus.go_modules.extend(go::parse_go_module(file, text)),
        Role::Go if !source.is_named && go::is_generated(text) => return Err(Rule::GENERATED),
        Role::Go if !source.is_named && file.name().ends_with("_test.go") && !text.contains("\nfunc Example") => {
            return Err(leave("a Go test with no example"));
        }
        Role::Go => corpus.go_files.push(go::parse_go(file, text, report).into()),
        Role::Proto => corpus.proto_files.push(proto::parse_proto(file, text, report).into()),
    }
    Ok(())
}

/// A file that the configuration names and that gives nothing is an error.
fn require_use(source: &Decision, parsed: &mut Parsed) {
    if !parsed.corpus.is_empty()
        || !parsed.corpus.example_files.is_empty()
        || matches!(parsed.left_out, Some(Rule::DRAFT | Rule::STAND_IN))
    {
        return;
    }
    if parsed.report.diagnostics.is_empty() {
        let key = if source.rule == Rule::NAMED_IMPORT { "imports" } else { source.role.key() };
        let message = format!("`{}` is named under `{key}`, but holds nothing of that kind", source.file);
        parsed.report.push(Diagnostic::new(Code::BadConfig, Span::line(&source.file, 1), message));
    }
    parsed.report.diagnostics.iter_mut().for_each(|problem| problem.severity = Severity::Error);
}
