//! Finds the API as one version has it: in `history`, at its tag, or in the project as it is now.

use std::sync::Arc;

use anyhow::{anyhow, bail, ensure};
use portolan_model::{
    config::EarlierVersion,
    corpus::Project,
    schema::{Snapshot, State},
    version::release_order,
};

use crate::{
    SourceTree,
    history::{self, Reading},
    tags,
};

/// One end of an upgrade.
#[derive(Clone, Copy, Debug)]
pub struct End<'a> {
    /// Its version.
    pub version: &'a str,
    /// Whether no release follows it, so that the project's present state may stand for it.
    pub is_newest: bool,
}

/// The API at `end`. Adds to `caveats` if another state has to stand for it.
pub(super) fn read(
    tree: &SourceTree,
    project: &Project,
    end: End<'_>,
    caveats: &mut Vec<String>,
) -> anyhow::Result<Arc<Snapshot>> {
    let (version, order) = (end.version, release_order(end.version));
    let is_it = |name: &str| name == version || order.is_some() && release_order(name) == order;
    let listed = project.config.history.iter().find(|entry| is_it(entry.version()));
    // `1.2.0` and `v1.2.0` may be tags of different things, such as a chart and its program.
    let tag = || {
        let names = tags::list(tree).into_iter().map(|tag| tag.name);
        names.filter(|name| is_it(name)).min_by_key(|name| name.as_str() != version)
    };
    let reading = match listed.cloned().or_else(|| tag().map(EarlierVersion::Named)) {
        Some(entry) => history::read_one(tree, &project.config, &entry).map_err(|problem| anyhow!(problem.message))?,
        None if end.is_newest => {
            caveats.push(format!("{version} has no tag here, so the project’s present API stands for it."));
            history::read_present(tree, &project.config, version)?
        }
        None => bail!(
            "the API of {version} is in no tag here and not under `history`; fetch the tags with `git fetch --tags`"
        ),
    };
    let Reading { snapshot, failures } = match reading.snapshot.state {
        State::Present => history::read_present(tree, &project.config, version)?,
        _ => reading,
    };
    ensure!(!snapshot.kinds.is_empty(), "{version} has no CRD and no OpenAPI to hold manifests against");
    let unread = failures
        .iter()
        .map(|failure| format!("In {version}, `{}` cannot be read: {}.", failure.span.file, failure.message));
    caveats.extend(unread);
    Ok(snapshot)
}
