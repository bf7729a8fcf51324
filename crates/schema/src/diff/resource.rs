//! Compares how the API server offers two definitions of one version of a Kind.

use std::sync::Arc;

use portolan_model::schema::{Kind, Origin};

use super::Difference;

pub(super) fn differences(old: Option<&Arc<Kind>>, new: Option<&Arc<Kind>>) -> Vec<Difference> {
    let Some((old_kind, new_kind)) = old.zip(new) else { return Vec::new() };
    let (old, new) = (&old_kind.resource, &new_kind.resource);
    let mut found = Vec::new();
    let scope = |namespaced| if namespaced { "Namespaced" } else { "Cluster" }.to_owned();
    let names = [
        ("scope changed", old.namespaced.map(scope), new.namespaced.map(scope)),
        ("plural changed", old.plural.clone(), new.plural.clone()),
    ];
    for (summary, from, to) in names {
        if from.is_some() && to.is_some() && from != to {
            found.push(Difference::changed(true, summary, from, to));
        }
    }
    // OpenAPI does not tell the rest, so against a CRD it would all seem to have changed.
    if matches!(old_kind.origin, Origin::OpenApi(_)) != matches!(new_kind.origin, Origin::OpenApi(_)) {
        return found;
    }
    let flags = [
        (old.unserved, new.unserved, "no longer served", "now served", true),
        (old.storage, new.storage, "now the storage version", "no longer the storage version", false),
        (old.deprecated, new.deprecated, "deprecated", "no longer deprecated", false),
    ];
    for (_, is_set, set, cleared, breaks) in flags.into_iter().filter(|(was_set, is_set, ..)| was_set != is_set) {
        found.push(Difference::changed(is_set && breaks, if is_set { set } else { cleared }, None, None));
    }
    let lists = [
        ("subresource", &old.subresources, &new.subresources),
        ("short name", &old.short_names, &new.short_names),
        ("selectable field", &old.selectable_fields, &new.selectable_fields),
    ];
    for (noun, old, new) in lists {
        let (gone, came) = super::field::gone_and_new(old, new, |name| name.clone());
        found.extend(
            gone.into_iter()
                .map(|name| Difference::changed(true, &format!("{noun} removed"), Some(name.clone()), None)),
        );
        found.extend(
            came.into_iter().map(|name| Difference::changed(false, &format!("{noun} added"), None, Some(name.clone()))),
        );
    }
    found
}
