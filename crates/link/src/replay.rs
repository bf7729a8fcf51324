//! Lets a later run add the pages of the reference that an earlier one placed, if it has the very same inputs.

use std::sync::Arc;

use portolan_model::{
    Corpus,
    corpus::Project,
    schema::{Snapshot, State},
};

use crate::{
    content::Body,
    draft::Draft,
    nav::NavItem,
    page::{Area, Page, PageId},
};

/// The last placing, which gave a `T`.
pub(crate) struct Replay<T>(Option<Placing<T>>);

struct Placing<T> {
    project: Project,
    inputs: Corpus,
    first_page: PageId,
    pages: Vec<(Arc<Page>, Arc<Body>)>,
    areas: Vec<(Area, NavItem)>,
    outcome: T,
}

impl<T> Default for Replay<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Clone> Replay<T> {
    /// Does to `draft` what `place` does, which depends on nothing but the project and `inputs`.
    pub(crate) fn or_place(
        &mut self,
        draft: &mut Draft<'_>,
        inputs: Corpus,
        place: impl FnOnce(&mut Draft<'_>) -> T,
    ) -> T {
        let first_page = draft.next_page();
        if let Some(last) = &self.0
            && (last.first_page, &last.project) == (first_page, draft.project)
            && has_same_inputs(&last.inputs, &inputs)
        {
            last.pages.iter().for_each(|(page, body)| _ = draft.add_placed(page.clone(), body.clone()));
            draft.areas.extend(last.areas.iter().cloned());
            return last.outcome.clone();
        }
        let outcome = place(draft);
        let pages = draft.pages.shared().iter().cloned().zip(draft.bodies.iter().cloned());
        let pages = pages.skip(first_page.index()).collect();
        let areas = draft.areas.iter().filter(|(area, _)| matches!(area, Area::Reference(_)));
        let areas = areas.map(|(area, root)| (*area, root.clone())).collect();
        let project = draft.project.clone();
        self.0.insert(Placing { project, inputs, first_page, pages, areas, outcome }).outcome.clone()
    }
}

fn has_same_inputs(old: &Corpus, new: &Corpus) -> bool {
    fn same<T>(old: &[Arc<T>], new: &[Arc<T>]) -> bool {
        old.iter().map(Arc::as_ptr).eq(new.iter().map(Arc::as_ptr))
    }
    // The present version holds nothing but its name.
    let is_same_version = |(old, new): (&Arc<Snapshot>, &Arc<Snapshot>)| {
        Arc::ptr_eq(old, new) || [old.state, new.state] == [State::Present; 2] && old.version == new.version
    };
    same(&old.kinds, &new.kinds)
        && same(&old.definitions, &new.definitions)
        && old.history.len() == new.history.len()
        && old.history.iter().zip(&new.history).all(is_same_version)
        && same(&old.charts, &new.charts)
        && same(&old.go_packages, &new.go_packages)
        && same(&old.proto_files, &new.proto_files)
        && same(&old.proto_imports, &new.proto_imports)
        && old.template_problems == new.template_problems
        && old.named == new.named
}
