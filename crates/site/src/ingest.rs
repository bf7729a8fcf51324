//! Reads one file as the kind of source that discovery takes it for.

use std::sync::Arc;

use portolan_ingest::{
    changelog, go,
    markdown::{self, Dialect, GuideOptions},
    proto,
};
use portolan_model::{
    Code, Corpus, Diagnostic, FilePath, Report, Severity, Span, config::Role, corpus::Project, guide::Guide,
};

use crate::{
    discover::{Decision, Rule, after_reading, is_in_changelog_folder},
    disk::Disk,
    examples,
    includes::Expander,
    patterns::Patterns,
    schemas::{self, CrdText, holds_schema},
};

/// In bytes. A longer page has something to say besides sending its reader on.
const LONGEST_STUB: usize = 500;

/// What one file gave.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ingested {
    pub(crate) corpus: Corpus,
    pub(crate) report: Report,
    /// The CRDs, which wait until their copies in other files are known.
    pub(crate) crd_texts: Vec<Arc<CrdText>>,
    /// The other paths that were looked at on the way, whether or not anything was there.
    pub(crate) looked_at: Vec<FilePath>,
    /// Why the file is left out after all.
    pub(crate) left_out: Option<Rule>,
}

/// Reads the files of one project.
pub(crate) struct Ingester<'a> {
    pub(crate) disk: &'a Disk,
    pub(crate) project: &'a Project,
    pub(crate) dialect: &'a Dialect,
    pub(crate) trusted: Patterns,
}

impl Ingester<'_> {
    pub(crate) fn ingest(&self, source: &Decision) -> Ingested {
        let mut ingested = Ingested::default();
        match self.disk.read_source(&source.file) {
            Ok(text) => ingested.left_out = self.parse(source, &text, &mut ingested).err(),
            // Most YAML and JSON files are no documentation, so their faults are not ours to report.
            Err(unusable) if source.role == Role::Crd && !source.is_named && !holds_schema(&unusable.sample) => {
                ingested.left_out = Some(after_reading::NO_SCHEMA);
            }
            Err(unusable) => ingested.report.push(*unusable.problem),
        }
        if source.is_named {
            require_use(source, &mut ingested);
        }
        ingested
    }

    /// Fails with the rule that leaves the file out.
    fn parse(&self, source: &Decision, text: &str, into: &mut Ingested) -> Result<(), Rule> {
        let Ingested { corpus, report, crd_texts, .. } = into;
        let file = &source.file;
        let example = || examples::is_in_example_folder(file).then(|| examples::file(file, text)).flatten();
        match source.role {
            Role::Guide => return self.guide(file, text, into),
            Role::Changelog => {
                let mut own = Report::default();
                let Some(changelog) = changelog::parse_changelog(file, text, &mut own) else {
                    let is_page = is_in_changelog_folder(file) || self.project.layout.root_of(file).is_some();
                    let is_page = !source.is_named && (is_page || file.folder().is_empty());
                    return if is_page { self.guide(file, text, into) } else { Err(after_reading::NO_RELEASE) };
                };
                corpus.changelogs.push(changelog);
                report.merge(own);
            }
            Role::Example => corpus.example_files.extend(examples::file(file, text)),
            Role::Go | Role::Proto if text.trim().is_empty() => {}
            Role::Crd | Role::OpenApi if !source.is_named && !holds_schema(text) => {
                corpus.example_files.extend(example());
                return Err(if corpus.example_files.is_empty() {
                    after_reading::NO_SCHEMA
                } else {
                    after_reading::EXAMPLE
                });
            }
            Role::Crd | Role::OpenApi | Role::Schema => {
                let tags = &self.project.config.tags;
                *corpus = schemas::read(file, source.role, text, tags, crd_texts, report);
                corpus.example_files.extend(example().filter(|_| corpus.definitions.is_empty()));
                // Whether a named file is usable must be known at once.
                for (kinds, findings) in
                    crd_texts.extract_if(.., |_| source.is_named).map(|crd| crd.parse(tags).clone())
                {
                    corpus.merge(kinds);
                    report.merge(findings);
                }
            }
            Role::GoModule => corpus.go_modules.extend(go::parse_go_module(file, text)),
            Role::Go if !source.is_named && go::is_generated(text) => return Err(after_reading::GENERATED),
            Role::Go if !source.is_named && file.name().ends_with("_test.go") && !text.contains("\nfunc Example") => {
                return Err(after_reading::GO_TEST);
            }
            Role::Go => corpus.go_files.push(go::parse_go(file, text, report).into()),
            Role::Proto => corpus.proto_files.push(proto::parse_proto(file, text, report).into()),
        }
        Ok(())
    }

    fn guide(&self, file: &FilePath, text: &str, into: &mut Ingested) -> Result<(), Rule> {
        let mut report = Report::default();
        let mut guide = markdown::parse_guide(file, text, self.guide_options(file), &mut report);
        if guide.front.draft {
            return Err(after_reading::DRAFT);
        }
        if self.is_stand_in(&guide, text) {
            return Err(after_reading::STAND_IN);
        }
        into.looked_at = Expander::new(self, file, &mut report).expand(&mut guide.prose);
        into.corpus.guides.push(guide);
        into.report.merge(report);
        Ok(())
    }

    /// Whether a guide only holds the place of a front or search page, which this site makes for itself.
    fn is_stand_in(&self, Guide { file, front, prose, .. }: &Guide, text: &str) -> bool {
        if file.folder() != self.project.layout.docs_root() {
            return false;
        }
        let only_forwards = || text.len() < LONGEST_STUB && text.contains("http-equiv=\"refresh\"");
        match file.stem() {
            "_index" => prose.is_empty() || only_forwards(),
            _ => prose.is_empty() && front.layout.as_deref() == Some("search"),
        }
    }

    pub(crate) fn guide_options(&self, file: &FilePath) -> GuideOptions<'_> {
        GuideOptions { dialect: self.dialect, trusted: self.trusted.covers(file), inline: false, first_line: 1 }
    }
}

/// A file that the configuration names and that gives nothing is an error.
fn require_use(source: &Decision, ingested: &mut Ingested) {
    if !ingested.corpus.is_empty()
        || !ingested.corpus.example_files.is_empty()
        || matches!(ingested.left_out, Some(after_reading::DRAFT | after_reading::STAND_IN))
    {
        return;
    }
    if ingested.report.diagnostics.is_empty() {
        let message =
            format!("`{}` is named under `{}`, but holds nothing of that kind", source.file, source.role.key());
        ingested.report.push(Diagnostic::new(Code::BadConfig, Span::line(&source.file, 1), message));
    }
    ingested.report.diagnostics.iter_mut().for_each(|problem| problem.severity = Severity::Error);
}
