//! The stages from the sources of a surveyed project to its site: ingest, select and link.

use std::{collections::BTreeMap, env, sync::Arc, time::UNIX_EPOCH};

use portolan_link::page::Area;
use portolan_model::{FilePath, Report, withholding::Moment};

use crate::{
    Analysis, Progress,
    cache::{Cache, Revision},
    discover::{Decision, Fate},
    examples::ExampleReader,
    findings, gather, history, packages,
    publication::Publication,
    select::{self, Groups, PublicFiles, Selection},
    survey::Survey,
    tags,
};

/// A site whose pages are placed, and what was learned on the way to it.
pub(crate) struct Run {
    pub(crate) survey: Arc<Survey>,
    pub(crate) publication: Publication,
    decisions: Vec<Decision>,
    groups: Groups,
    files: Arc<PublicFiles>,
    examples: ExampleReader,
    /// What reading each selected file found.
    flaws: BTreeMap<FilePath, Report>,
    /// What the stages before linking found otherwise.
    report: Report,
    /// When a page will next be due or expire.
    next_date: Option<Moment>,
}

impl Run {
    pub(crate) fn new(survey: Arc<Survey>, mut cache: Option<&mut Cache>, progress: &dyn Progress) -> Self {
        let Survey { tree, project, .. } = &*survey;
        let candidates = gather::gather(&survey.ingester(), survey.decisions.clone(), cache.as_deref_mut(), progress);
        let now = now();
        let next_date = select::next_date(project, &candidates, now);
        let Selection { decisions, mut corpus, mut flaws, mut report, withheld, .. } =
            select::select(project, candidates, now);
        let examples = ExampleReader::of(&corpus);
        for (file, found) in examples.read_all(&mut corpus) {
            flaws.entry(file).or_default().merge(found);
        }
        let mut unused = Cache::default();
        let cache = cache.unwrap_or(&mut unused);
        packages::read(&mut corpus, project, &mut cache.packages, &mut report);
        corpus.tags = tags::for_dates(tree, &corpus);
        corpus.history = history::read(tree, project, &cache.history, &mut report);

        progress.begin("link", 0);
        let (exclusions, named) = (survey.exclusions.clone(), corpus.named.clone());
        let files = Arc::new(PublicFiles { tree: tree.clone(), exclusions, withheld, named, drafts: <_>::default() });
        let project = select::without_withheld(project, &files, &mut report);
        let site = portolan_link::link(&corpus, project, files.clone(), &mut cache.link);
        let publication = Publication::new(site, survey.theme.clone(), tree.clone());
        Self { publication, decisions, groups: Groups::of(&corpus), files, examples, flaws, report, next_date, survey }
    }

    /// Takes in the `revisions` that the `changed` files caused, if each is an edit of a guide's text or headings.
    /// If one is not, a new run is needed.
    pub(crate) fn revise(&mut self, changed: &[FilePath], revisions: &[Revision]) -> bool {
        let is_edit = |file: &FilePath| file.is_markdown() && self.files.is_as_probed(file);
        if !changed.iter().all(is_edit) || self.next_date.is_some_and(|date| date <= now()) {
            return false;
        }
        revisions.iter().all(|revision| self.revise_guide(revision).is_some())
    }

    fn revise_guide(&mut self, Revision { file, old, new }: &Revision) -> Option<()> {
        let project = &self.survey.project;
        let mut guide = new.corpus.guides.first().filter(|_| old.summary(project) == new.summary(project))?.clone();
        let mut flaws = new.report.clone();
        flaws.merge(self.examples.read_guide(&mut guide));
        self.publication = self.publication.with_site(self.publication.site.with_guide(&guide)?);
        self.flaws.insert(file.clone(), flaws);
        Some(())
    }

    /// Whether no finding can be an error, whatever linking the pages turns up.
    pub(crate) fn is_sure_to_build(&self) -> bool {
        let site = &self.publication.site;
        let mut known =
            [&self.survey.report, &self.report, site.placing_report()].into_iter().chain(self.flaws.values());
        !findings::raises_errors(&site.project.config) && !known.any(Report::has_errors) && !self.is_empty()
    }

    fn is_empty(&self) -> bool {
        self.publication.site.pages.iter().all(|page| page.area == Area::Site)
    }

    /// Links the pages that are not linked yet, and gives all findings but those of templates.
    pub(crate) fn analysis(&self) -> Analysis {
        let (survey, site) = (&self.survey, &self.publication.site);
        let mut report = site.report();
        let earlier = [&survey.report, &self.report].into_iter().chain(self.flaws.values());
        report.diagnostics.extend(earlier.flat_map(|found| &found.diagnostics).cloned());
        findings::unpublished(site, &self.files, &mut report);
        if self.is_empty() && !report.has_errors() {
            report.push(findings::nothing_found());
        }
        findings::settle(&mut report, &survey.project.config, &survey.tree);
        let is_page = |file: &&FilePath| {
            let index = self.decisions.binary_search_by(|decision| decision.file.cmp(file));
            index.is_ok_and(|index| self.decisions[index].rule.fate == Fate::Published)
        };
        Analysis {
            tree: survey.tree.clone(),
            settings: survey.settings.iter().filter(|file| !is_page(file)).cloned().collect(),
            decisions: self.decisions.clone(),
            groups: self.groups.clone(),
            report,
            publication: Some(self.publication.clone()),
        }
    }
}

/// The moment that decides which pages are due. `SOURCE_DATE_EPOCH` replaces the clock.
fn now() -> Moment {
    let given = env::var("SOURCE_DATE_EPOCH").ok().and_then(|seconds| seconds.trim().parse().ok());
    given.unwrap_or_else(|| UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs() as Moment))
}
