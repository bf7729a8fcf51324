//! Kubernetes' own types and Kinds, by the names that a CRD or a guide shows of them.

use std::sync::LazyLock;

use portolan_model::{Href, schema::Definition};
use portolan_schema::{Value, builtin, short_name};
use rustc_hash::{FxHashMap, FxHashSet};

const REFERENCE: &str = "https://kubernetes.io/docs/reference/generated/kubernetes-api/latest/";

pub(crate) static TABLE: LazyLock<Table> = LazyLock::new(Table::new);

pub(crate) struct Table {
    by_name: FxHashMap<&'static str, &'static Definition>,
    /// The indexes of the types that have a field of each name.
    by_field: FxHashMap<&'static str, Vec<usize>>,
    kinds: FxHashSet<&'static str>,
}

impl Table {
    fn new() -> Self {
        let kinds = builtin::kinds().iter().map(|kind| kind.name.as_str()).collect();
        let mut table = Self { by_name: FxHashMap::default(), by_field: FxHashMap::default(), kinds };
        for (index, definition) in builtin::definitions().iter().enumerate() {
            table.by_name.insert(&definition.name, definition);
            for property in &definition.schema.properties {
                table.by_field.entry(&property.name).or_default().push(index);
            }
        }
        table
    }

    pub(crate) fn has_kind(&self, name: &str) -> bool {
        self.kinds.contains(name)
    }

    pub(crate) fn has_field(&self, name: &str) -> bool {
        self.by_field.contains_key(name)
    }

    /// The type that Go calls `name`, such as `k8s.io/api/core/v1.Container`.
    pub(super) fn of_go_type(&self, name: &str) -> Option<&'static Definition> {
        let name = format!("io.k8s.{}", name.strip_prefix("k8s.io/")?.replace('/', "."));
        self.by_name.get(name.as_str()).copied()
    }

    /// Each type that has some of the fields `names`, with how many, in the order of the table.
    pub(super) fn sharing<'n>(&self, names: impl Iterator<Item = &'n str>) -> Vec<(&'static Definition, usize)> {
        let mut indexes: Vec<usize> = names.filter_map(|name| self.by_field.get(name)).flatten().copied().collect();
        indexes.sort_unstable();
        indexes.chunk_by(|one, next| one == next).map(|run| (&builtin::definitions()[run[0]], run.len())).collect()
    }
}

pub(super) fn value_of(definition: &'static Definition) -> Value<'static> {
    Value::new(&definition.schema, builtin::definitions())
}

/// Where Kubernetes documents the type. Its anchors read `container-v1-core` and `ingress-v1-networking-k8s-io`.
pub(super) fn public_docs(definition: &Definition) -> Option<Href> {
    let (package, _) = definition.name.rsplit_once('.')?;
    let mut parts = package.rsplit('.');
    let (version, folder) = (parts.next()?, parts.next()?);
    let of_package = builtin::kinds().iter().find(|kind| kind.group.split('.').next() == Some(folder));
    let group = of_package.map_or(folder, |kind| kind.group.as_str()).replace('.', "-");
    let anchor = format!("{}-{version}-{group}", short_name(&definition.name).to_lowercase());
    Some(Href::external(REFERENCE)?.with_anchor(&anchor))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_go_type_leads_to_its_anchor_in_the_reference() {
        let anchors = [
            ("k8s.io/api/core/v1.Container", "container-v1-core"),
            ("k8s.io/apimachinery/pkg/apis/meta/v1.LabelSelector", "labelselector-v1-meta"),
            ("k8s.io/api/rbac/v1.PolicyRule", "policyrule-v1-rbac-authorization-k8s-io"),
        ];
        for (name, anchor) in anchors {
            let docs = TABLE.of_go_type(name).and_then(public_docs).unwrap();
            assert_eq!(docs.to_url(), format!("{REFERENCE}#{anchor}"));
        }
    }
}
