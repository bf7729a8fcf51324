//! Keeps each stage's results, and after a change redoes those whose inputs it touched.
//!
//! | What changed | What is done again |
//! |---|---|
//! | The text or the headings of a guide | That guide is read and linked |
//! | Anything else in a source | That source is read; then all is selected and placed, and linked on demand |
//! | A setting, or which files there are | The tree is walked too |

use std::sync::Arc;

use portolan_model::FilePath;

use crate::{Analysis, Options, cache::Cache, publication::Publication, run::Run, survey::Survey, tree::SourceTree};

/// A project on the disk that is read again and again.
pub struct Preview {
    options: Options,
    cache: Cache,
    /// The last run, unless the project was unfit for one.
    run: Option<Run>,
}

/// What became of a change.
pub enum Update {
    /// It touched nothing that the site is made of.
    Nothing,
    /// The site can be served at once, and no finding of [`Preview::analysis`] will be an error.
    Ready(Publication),
    /// The site has to be judged by its findings first.
    Analysed(Box<Analysis>),
}

impl Preview {
    /// A preview that has read nothing yet.
    pub fn new(options: Options) -> Self {
        Self { options, cache: Cache::for_edits(), run: None }
    }

    /// Walks the project anew, and reads the `changed` files and any others that differ from the last run's.
    pub fn survey(&mut self, changed: &[FilePath]) -> anyhow::Result<Analysis> {
        self.run = None;
        self.cache.forget(changed);
        Ok(match Survey::of(crate::open(&self.options)?, &self.options, Some(&mut self.cache)) {
            Ok(survey) => self.run.insert(Run::new(Arc::new(survey), Some(&mut self.cache), &())).analysis(),
            Err(unfit) => unfit.into(),
        })
    }

    /// Takes in a change of which it is known that it touched only the `changed` paths.
    pub fn update(&mut self, changed: &[FilePath]) -> anyhow::Result<Update> {
        let Some(run) = self.run.as_mut().filter(|run| changed.iter().all(|path| leaves_survey(&run.survey, path)))
        else {
            return Ok(Update::Analysed(Box::new(self.survey(changed)?)));
        };
        let survey = run.survey.clone();
        // A file that a page links to becomes an input only once that page is linked.
        let is_input = |path: &&FilePath| survey.tree.is_input(path) || is_copied(&run.publication, &survey.tree, path);
        let changed: Vec<_> = changed.iter().filter(is_input).cloned().collect();
        if changed.is_empty() {
            return Ok(Update::Nothing);
        }
        let revisions = self.cache.read_again(&survey.ingester(), &changed);
        if !run.revise(&changed, &revisions) {
            *run = Run::new(survey, Some(&mut self.cache), &());
        }
        let sources: Vec<_> = revisions.into_iter().map(|revision| revision.file).collect();
        Ok(match run.is_sure_to_build() && run.publication.renders(&sources) {
            true => Update::Ready(run.publication.clone()),
            false => Update::Analysed(Box::new(run.analysis())),
        })
    }

    /// The present state with its findings, unless the project is unfit.
    pub fn analysis(&self) -> Option<Analysis> {
        self.run.as_ref().map(Run::analysis)
    }

    /// Whether the latest run had to read any source.
    pub fn has_read_anew(&self) -> bool {
        self.cache.has_read_anew()
    }
}

/// Whether a change at `path` can only have been to the content of a source, an include or a copy.
fn leaves_survey(survey: &Survey, path: &FilePath) -> bool {
    survey.tree.is_as_listed(path) && !survey.settings.contains(path)
}

fn is_copied(publication: &Publication, tree: &SourceTree, path: &FilePath) -> bool {
    tree.lists(path) && {
        publication.note_copies();
        tree.is_input(path)
    }
}
