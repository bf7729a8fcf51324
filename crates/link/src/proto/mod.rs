//! Makes a page for each proto package.

mod names;
mod package;
mod rows;

use std::{collections::BTreeMap, sync::Arc};

use portolan_model::proto::ProtoFile;
use rayon::prelude::*;

use self::names::Names;
pub(crate) use self::package::types_of;
use crate::declarations::PackageDraft;

/// The page of each package of `files`. `imports` only resolve types.
pub(crate) fn prepare(files: &[Arc<ProtoFile>], imports: &[Arc<ProtoFile>]) -> Vec<PackageDraft> {
    let mut packages: BTreeMap<String, Vec<&ProtoFile>> = BTreeMap::new();
    for file in files {
        packages.entry(file.package_name()).or_default().push(file);
    }
    let names = Names::new(files.iter().chain(imports).map(|file| &**file));
    let users = names.users(&packages);
    packages.par_iter().filter_map(|(name, files)| package::page(name, files, &names, &users)).collect()
}
