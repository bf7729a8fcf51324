//! Chooses the Go packages to publish, and places their pages.

mod choice;
mod constraint;
mod json;
mod package;
mod types;

use std::{collections::BTreeSet, sync::Arc};

use portolan_model::{FilePath, go::GoPackage};

pub use self::choice::choose;
pub(crate) use self::{
    json::json_fields,
    package::is_resource,
    types::{Found, Types},
};
use crate::{declarations::add_index, draft::Draft, page::Area};

/// Gives the types of all packages.
pub(crate) fn place<'a>(
    draft: &mut Draft<'_>,
    packages: &'a [Arc<GoPackage>],
    named: &BTreeSet<FilePath>,
) -> Types<'a> {
    let packages: Vec<&GoPackage> = packages.iter().map(|package| &**package).collect();
    let types = Types::new(&packages);
    let place = |package: &&'a GoPackage| {
        let is_asked_for = draft.project.all || package.files.iter().any(|file| named.contains(&file.file));
        package::place(draft, package, &types, is_asked_for || !package.is_command())
    };
    let pages: Vec<_> = packages.iter().filter_map(place).collect();
    add_index(draft, Area::Go, "go", "/", &pages);
    types
}
