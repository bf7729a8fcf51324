//! Reads the `_category_` files with which Docusaurus labels and orders folders. Its configuration may be elsewhere.

use std::collections::BTreeMap;

use portolan_ingest::yaml;
use portolan_model::guide::{Category, Layout};

use crate::tree::{Found, SourceTree};

pub(super) fn read(tree: &SourceTree, files: &[Found], layout: &Layout) -> BTreeMap<String, Category> {
    let files = files.iter().map(|found| &found.file);
    let categories =
        files.filter(|file| file.stem() == "_category_" && layout.root_of(file).is_some()).filter_map(|file| {
            let values = yaml::parse_yaml_or_json(&tree.read_text(file).ok()?).ok()?;
            let weight = values.text_of("position").and_then(|position| position.parse().ok());
            Some((file.folder().to_owned(), Category { title: values.text_of("label").map(str::to_owned), weight }))
        });
    categories.collect()
}
