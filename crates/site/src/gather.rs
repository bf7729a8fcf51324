//! Reads, in parallel, the files that discovery keeps.

use std::sync::Arc;

use portolan_model::{
    FilePath,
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
            if ingester.project.layout.mounts.is_empty() {
                round.extend(take_linked(&parsed.corpus.guides, &mut candidates));
            }
            candidates[index].parsed = Some(parsed);
        }
    }
    candidates
}

/// In a project with no folder of guides, takes the Markdown that `guides` link to. Gives their indexes.
fn take_linked(guides: &[Arc<Guide>], candidates: &mut [Candidate]) -> Vec<usize> {
    let mut taken = Vec::new();
    for guide in guides {
        guide.prose.visit(&mut |node| {
            let Node::Link(link) = node else { return };
            let Target::Path(url) = &link.target else { return };
            let path = percent_encoding::percent_decode_str(url.split(['#', '?']).next().unwrap_or_default())
                .decode_utf8_lossy();
            let folder = if path.starts_with('/') { "" } else { link.span.file.folder() };
            let files = [path.to_string(), format!("{path}/README.md")].map(|path| FilePath::join(folder, &path));
            for file in files.into_iter().flatten() {
                let index = candidates.binary_search_by(|candidate| candidate.decision.file.cmp(&file));
                if let Some(index) = index.ok().filter(|index| candidates[*index].decision.rule == Rule::OUTSIDE_GUIDES)
                {
                    candidates[index].decision.rule = publish("reached from the README");
                    taken.push(index);
                }
            }
        });
    }
    taken
}
