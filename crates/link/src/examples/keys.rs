//! Finds the field that each key of a manifest sets.

use portolan_model::yaml::Yaml;

use crate::symbols::Symbols;

/// A key, or the name of the Kind.
pub(super) struct Key<'y> {
    pub(super) node: &'y Yaml,
    pub(super) symbol: usize,
    /// Whether using it makes the manifest an example of it. Every manifest has `metadata`.
    pub(super) is_telling: bool,
}

/// The keys of `manifest`, whose Kind is the symbol at `root`.
pub(super) fn of<'y>(symbols: &Symbols, root: usize, manifest: &'y Yaml) -> Vec<Key<'y>> {
    let mut keys = Vec::from_iter(manifest.get("kind").map(|node| Key { node, symbol: root, is_telling: true }));
    add(symbols, root, ("", true), manifest, &mut keys);
    keys
}

/// `node` is a value of the field `parent`, and `shape` is what is left of that field's type, such as `[]Rule`.
fn add<'y>(
    symbols: &Symbols,
    parent: usize,
    (shape, is_telling): (&str, bool),
    node: &'y Yaml,
    keys: &mut Vec<Key<'y>>,
) {
    if let Some(inner) = shape.strip_prefix("map[string]") {
        return node.entries().iter().for_each(|(_, value)| add(symbols, parent, (inner, is_telling), value, keys));
    }
    for item in node.items() {
        add(symbols, parent, (shape.strip_prefix("[]").unwrap_or(shape), is_telling), item, keys);
    }
    for (key, value) in node.entries() {
        let Some(symbol) = key.text().and_then(|name| symbols.child(parent, name)) else { continue };
        let field = symbols.at(symbol);
        let is_telling =
            is_telling && !(field.depth == 1 && ["apiVersion", "kind", "metadata"].contains(&&*field.name));
        keys.push(Key { node: key, symbol, is_telling: is_telling && field.anchor != "spec" });
        add(symbols, symbol, (&field.type_name, is_telling), value, keys);
    }
}
