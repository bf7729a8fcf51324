//! The choices of what to publish that need every file to have been read.

use portolan_model::{Corpus, FilePath, corpus::Project};

use crate::discover::{Decision, Rule, after_reading};

/// Takes out of `corpus` what is not to be published, and says so in `decisions`.
pub(crate) fn choose(corpus: &mut Corpus, _project: &Project, decisions: &mut [Decision]) {
    corpus.named = decisions.iter().filter(|decision| decision.rule.is_named()).map(|named| named.file.clone()).collect();
    set_samples_aside(corpus, decisions);
}

fn decision_on<'d>(decisions: &'d mut [Decision], file: &FilePath) -> Option<&'d mut Decision> {
    let index = decisions.binary_search_by(|decision| decision.file.cmp(file)).ok()?;
    Some(&mut decisions[index])
}

/// A Kind from a folder of tests or samples is published only if there is no other.
fn set_samples_aside(corpus: &mut Corpus, decisions: &mut [Decision]) {
    let mut is_sample = |file| decision_on(decisions, file).is_some_and(|decision| decision.rule == Rule::SAMPLE_SCHEMA);
    let samples: Vec<_> = corpus.kinds.iter().map(|kind| is_sample(&kind.span.file)).collect();
    if samples.iter().all(|is_sample| *is_sample) {
        return;
    }
    let mut samples = samples.into_iter();
    corpus.sample_kinds = corpus.kinds.extract_if(.., |_| samples.next() == Some(true)).collect();
    for kind in &corpus.sample_kinds {
        decision_on(decisions, &kind.span.file).into_iter().for_each(|decision| decision.rule = after_reading::OTHERS_SCHEMA);
    }
}
