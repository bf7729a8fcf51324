//! Takes the pages that are withheld out of an author's navigation, so that not even their titles show.

use std::sync::Arc;

use portolan_model::{
    Code, Diagnostic, Report,
    corpus::Project,
    guide::{NavEntry, NavTarget},
};

use super::PublicFiles;

/// `project` with those entries taken out. Each that names its page itself is reported.
pub(crate) fn without_withheld(project: &Arc<Project>, files: &PublicFiles, report: &mut Report) -> Arc<Project> {
    let nav = public_entries(&project.layout.nav, files, report);
    let mut project = project.clone();
    if nav != project.layout.nav {
        Arc::make_mut(&mut project).layout.nav = nav;
    }
    project
}

fn public_entries(entries: &[NavEntry], files: &PublicFiles, report: &mut Report) -> Vec<NavEntry> {
    let mut public = Vec::new();
    for NavEntry { title, target, children, span } in entries {
        let kept = public_entries(children, files, report);
        match target {
            NavTarget::Source(file) if file.is_markdown() && files.is_withheld(file) => {
                if !span.file.as_str().is_empty() {
                    let message = format!("`{file}` is in the navigation, but is not published");
                    let problem = Diagnostic::new(Code::UnpublishedFile, span.clone(), message);
                    report.push(problem.with_hint("`portolan check --explain` with its path says why"));
                }
                public.extend(kept);
            }
            NavTarget::Source(file) if !file.is_markdown() && kept.is_empty() && !children.is_empty() => {}
            NavTarget::None if kept.is_empty() && !children.is_empty() => {}
            _ => public.push(NavEntry {
                title: title.clone(),
                target: target.clone(),
                children: kept,
                span: span.clone(),
            }),
        }
    }
    public
}
