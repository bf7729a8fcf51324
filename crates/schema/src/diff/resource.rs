//! Compares how the API server offers two definitions of one version of a Kind.

use std::sync::Arc;

use portolan_model::schema::{Kind, Origin};

use super::{
    Difference,
    Impact::{Breaking, Clients, Safe},
};

pub(super) fn differences(old: Option<&Arc<Kind>>, new: Option<&Arc<Kind>>) -> Vec<Difference> {
    let Some((old_kind, new_kind)) = old.zip(new) else { return Vec::new() };
    let (old, new) = (&old_kind.resource, &new_kind.resource);
    let mut found = Vec::new();
    let scope = |namespaced| if namespaced { "Namespaced" } else { "Cluster" }.to_owned();
    let paths = |all: &[String]| (!all.is_empty()).then(|| all.join(", "));
    let names = [
        ("scope changed", old.namespaced.map(scope), new.namespaced.map(scope), Breaking),
        ("plural changed", old.plural.clone(), new.plural.clone(), Breaking),
        ("singular changed", old.singular.clone(), new.singular.clone(), Clients),
        ("list Kind changed", old.list_kind.clone(), new.list_kind.clone(), Clients),
        ("paths of scale changed", paths(&old.scale_paths), paths(&new.scale_paths), Clients),
    ];
    for (summary, from, to, impact) in names {
        if from.is_some() && to.is_some() && from != to {
            found.push(Difference::changed(impact, summary, from, to));
        }
    }
    // OpenAPI does not tell the rest, so against a CRD it would all seem to have changed.
    if matches!(old_kind.origin, Origin::OpenApi(_)) != matches!(new_kind.origin, Origin::OpenApi(_)) {
        return found;
    }
    let flags = [
        (old.unserved, new.unserved, ("no longer served", Breaking), ("now served", Safe)),
        (old.storage, new.storage, ("now the storage version", Safe), ("no longer the storage version", Safe)),
        (old.deprecated, new.deprecated, ("deprecated", Safe), ("no longer deprecated", Safe)),
        (
            old.keeps_unknown_fields,
            new.keeps_unknown_fields,
            ("now keeps unknown fields at any depth", Safe),
            ("no longer keeps unknown fields at any depth", Breaking),
        ),
    ];
    for (_, is_set, set, cleared) in flags.into_iter().filter(|(was_set, is_set, ..)| was_set != is_set) {
        let (summary, impact) = if is_set { set } else { cleared };
        found.push(Difference::changed(impact, summary, None, None));
    }
    let lists = [
        ("subresource", &old.subresources, &new.subresources, Breaking),
        ("short name", &old.short_names, &new.short_names, Breaking),
        ("selectable field", &old.selectable_fields, &new.selectable_fields, Breaking),
        ("category", &old.categories, &new.categories, Clients),
    ];
    for (noun, old, new, impact) in lists {
        let (gone, came) = super::field::gone_and_new(old, new, |name| name.clone());
        for name in gone {
            found.push(Difference::changed(impact, &format!("{noun} removed"), Some(name.clone()), None));
        }
        for name in came {
            // From then on, the status in a manifest or in a plain update is dropped.
            let impact = if noun == "subresource" && name == "status" { Breaking } else { Safe };
            found.push(Difference::changed(impact, &format!("{noun} added"), None, Some(name.clone())));
        }
    }
    found
}
