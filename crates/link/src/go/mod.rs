//! Gathers Go files into packages, by import path.

use std::{collections::BTreeMap, sync::Arc};

use portolan_model::{
    go::{GoFile, GoModule},
    source::{join_path, parent_folder},
};

use crate::{declarations::place_package, draft::Draft, page::Area};

pub(crate) fn place(draft: &mut Draft<'_>, modules: &[GoModule], files: &[Arc<GoFile>]) {
    let mut packages: BTreeMap<String, Vec<_>> = BTreeMap::new();
    for file in files.iter().filter(|file| file.package.as_deref() != Some("main") && !file.declarations.is_empty()) {
        packages.entry(import_path(file, modules)).or_default().extend(&file.declarations);
    }
    let items =
        packages.iter().map(|(path, declarations)| place_package(draft, Area::Go, "go", path, declarations)).collect();
    draft.add_area(Area::Go, "go", "Go packages", items);
}

fn import_path(file: &GoFile, modules: &[GoModule]) -> String {
    if file.package.is_none() {
        return format!("_/{}", file.file.stem());
    }
    let module = file.file.ancestors().find_map(|folder| modules.iter().find(|module| module.folder == folder));
    let Some(module) = module else { return file.file.folder().to_owned() };
    let prefix = if module.path == "std" { "" } else { &module.path };
    join_path(prefix, parent_folder(file.file.below(&module.folder).unwrap_or_default()))
}
