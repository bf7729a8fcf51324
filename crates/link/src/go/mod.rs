//! Makes the pages of the Go packages.

mod json;
mod package;
mod types;

use std::{collections::BTreeSet, sync::Arc};

use portolan_model::{FilePath, corpus::Project, go::GoPackage};
use rayon::prelude::*;

pub(crate) use self::{
    json::{inlines_unknown, json_fields},
    package::is_resource,
    types::{Found, Types},
};
use crate::declarations::PackageDraft;

/// The pages of `packages`, and their types.
pub(crate) fn prepare<'a>(
    project: &Project,
    packages: &'a [Arc<GoPackage>],
    named: &BTreeSet<FilePath>,
) -> (Vec<PackageDraft>, Types<'a>) {
    let packages: Vec<&GoPackage> = packages.iter().map(|package| &**package).collect();
    let types = Types::new(&packages);
    let page = |package: &&'a GoPackage| {
        let is_asked_for = project.all || package.files.iter().any(|file| named.contains(&file.file));
        package::page(package, &types, is_asked_for || !package.is_command())
    };
    (packages.par_iter().with_max_len(1).filter_map(page).collect(), types)
}
