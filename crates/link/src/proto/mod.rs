//! Gathers proto files into packages.

use std::{collections::BTreeMap, sync::Arc};

use portolan_model::proto::ProtoFile;

use crate::{declarations::place_package, draft::Draft, page::Area};

pub(crate) fn place(draft: &mut Draft<'_>, files: &[Arc<ProtoFile>]) {
    let mut packages: BTreeMap<String, Vec<_>> = BTreeMap::new();
    for file in files.iter().filter(|file| !file.declarations.is_empty()) {
        let name = file.package.clone().unwrap_or_else(|| format!("_/{}", file.file.stem()));
        packages.entry(name).or_default().extend(&file.declarations);
    }
    let items = packages
        .iter()
        .map(|(name, declarations)| place_package(draft, Area::Proto, "proto", name, declarations))
        .collect();
    draft.add_area(Area::Proto, "proto", "Proto packages", items);
}
