//! Reads, in parallel, the files that discovery keeps.

use std::sync::Arc;

use percent_encoding::percent_decode_str;
use portolan_model::{
    FilePath,
    corpus::Project,
    guide::Guide,
    prose::{Node, Target},
};
use rayon::prelude::*;

use crate::{
    Progress,
    cache::Cache,
    discover::{Decision, Rule, reasons::publish},
    ingest::{Ingester, Parsed},
    select::Candidate,
};

/// Each of `decisions`, with what its file holds if it is kept.
pub(crate) fn gather(
    ingester: &Ingester<'_>,
    decisions: Vec<Decision>,
    mut cache: Option<&mut Cache>,
    progress: &dyn Progress,
) -> Vec<Candidate> {
    if let Some(cache) = &mut cache {
        cache.keep_only_for(ingester, &decisions);
    }
    let mut candidates: Vec<_> = decisions.into_iter().map(|decision| Candidate { decision, parsed: None }).collect();
    let mut round: Vec<_> = (0..candidates.len()).filter(|index| candidates[*index].decision.rule.keeps()).collect();
    progress.begin("ingest", round.len());
    while !round.is_empty() {
        let sources: Vec<_> = round.iter().map(|index| &candidates[*index].decision).collect();
        let ingest = |source: &&Decision| Arc::new(ingester.ingest(source));
        let all: Vec<Arc<Parsed>> = match &mut cache {
            Some(cache) => cache.ingest(ingester, &sources),
            None => sources.par_iter().with_max_len(1).map(ingest).inspect(|_| progress.advance()).collect(),
        };
        for (index, parsed) in std::mem::take(&mut round).into_iter().zip(all) {
            let linked = parsed.corpus.guides.iter().flat_map(|guide| linked_files(ingester.project, guide));
            round.extend(linked.filter_map(|file| take(&file, &mut candidates)));
            candidates[index].parsed = Some(parsed);
        }
    }
    candidates
}

/// The files that the links of `guide` make into guides too, as they do in a project with no folder of guides.
pub(crate) fn linked_files(project: &Project, guide: &Guide) -> Vec<FilePath> {
    let mut files = Vec::new();
    if project.layout.mounts.is_empty() {
        guide.prose.visit(&mut |node| {
            let Node::Link(link) = node else { return };
            let Target::Path(url) = &link.target else { return };
            let path = percent_decode_str(url.split(['#', '?']).next().unwrap_or_default()).decode_utf8_lossy();
            let folder = if path.starts_with('/') { "" } else { link.span.file.folder() };
            files.extend(
                [&path, &*format!("{path}/README.md")].into_iter().filter_map(|path| FilePath::join(folder, path)),
            );
        });
    }
    files
}

/// Takes `file` as a guide if it was left out only for lying outside any folder of guides. Gives its index.
fn take(file: &FilePath, candidates: &mut [Candidate]) -> Option<usize> {
    let index = candidates.binary_search_by(|candidate| candidate.decision.file.cmp(file)).ok()?;
    let rule = &mut candidates[index].decision.rule;
    (*rule == Rule::OUTSIDE_GUIDES).then(|| {
        *rule = publish("reached from the README");
        index
    })
}
