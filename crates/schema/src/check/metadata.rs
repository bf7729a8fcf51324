//! The checks that an object gets whatever its schema says: those of `apiVersion`, `kind`, `metadata` and its replicas.

use portolan_model::{
    manifest::is_placeholder,
    schema::Origin,
    yaml::{Value as Shape, Yaml},
};

use super::{
    fault::Cause,
    stand_ins::{is_blank, is_shouted},
    walk::{Mode, Walk},
};
use crate::{Value, builtin};

const SUBDOMAIN: &str = "must be lower-case letters, digits, `-` and `.`, with a letter or a digit at each end";
const DNS_LABEL: &str = "must be at most 63 lower-case letters, digits and `-`, with a letter or a digit at each end";
const NAME_PART: &str = "at most 63 letters, digits, `-`, `_` and `.`, with a letter or a digit at each end";
/// The built-in groups in which a name may be almost anything, such as `system:reader`.
const FREELY_NAMED: [&str; 4] =
    ["rbac.authorization.k8s.io", "certificates.k8s.io", "apiregistration.k8s.io", "policy"];

impl Walk<'_> {
    /// Checks `node` as ObjectMeta, and against the limits that a CRD's `own` schema may put on the name.
    pub(super) fn metadata(&mut self, label: &Yaml, node: &Yaml, own: Option<Value<'_>>, mode: Mode) {
        let known_faults = self.faults.len();
        self.is_crd = false;
        self.value(label, node, builtin::object_meta(), Mode { keeps_unknown: false, ..mode });
        self.is_crd = true;
        self.labels(node, mode);
        for (index, item) in node.items_of("finalizers").iter().enumerate() {
            if item.to_json().as_str().is_some_and(|name| !is_qualified_name(name)) && !self.is_stand_in(item, mode) {
                let predicate = format!("must be an optional domain and `/`, and then {NAME_PART}");
                self.inside(format_args!(".finalizers[{index}]"), |walk| _ = walk.invalid(item, &predicate));
            }
        }
        if let Some(own) = own.filter(|own| self.faults.len() == known_faults && !own.target.properties.is_empty()) {
            self.value(label, node, own, Mode { in_branch: true, ..mode });
        }
    }

    /// Checks the labels and the keys of the annotations in `metadata`.
    pub(super) fn labels(&mut self, metadata: &Yaml, mode: Mode) {
        for map in ["labels", "annotations"] {
            for (key, value) in metadata.get(map).map_or(&[][..], Yaml::entries) {
                let name = key.text().unwrap_or_default();
                // Only an annotation's prefix may have capitals.
                let is_key = if map == "labels" {
                    is_qualified_name(name)
                } else {
                    is_qualified_name(&name.to_ascii_lowercase())
                };
                let text = value.text().filter(|text| map == "labels" && !text.is_empty());
                if !is_key && !self.is_stand_in(key, mode) {
                    let predicate = format!("cannot have the key `{}`", super::scalars::brief(name));
                    let hint = format!("after an optional domain and `/`, a key has {NAME_PART}");
                    self.inside(format_args!(".{map}"), |walk| walk.invalid(key, &predicate).hint = Some(hint));
                } else if text.is_some_and(|text| !is_name_part(text)) && !self.is_stand_in(value, mode) {
                    let predicate = format!("must be {NAME_PART}");
                    self.inside(format_args!(".{map}.{name}"), |walk| _ = walk.invalid(value, &predicate));
                }
            }
        }
    }

    /// Checks that the whole object `root` has a name and a namespace that the API server accepts.
    pub(super) fn name(&mut self, label: &Yaml, root: &Yaml, mode: Mode) {
        let given = |key| root.at(&["metadata", key]).filter(|node| node.text().is_some_and(|text| !text.is_empty()));
        let is_unread = |node: &Yaml| !matches!(node.value, Shape::Map(_) | Shape::Null) || is_placeholder(node);
        if given("name").or(given("generateName")).is_none() && !root.get("metadata").is_some_and(is_unread) {
            self.absent(label, mode, Cause::Absent("name".into()), |subject| {
                format!("{subject} lacks `metadata.name`")
            });
        }
        let is_free = self.kind.origin != Origin::Crd
            && (FREELY_NAMED.contains(&self.kind.group.as_str()) || ["Event", "IPAddress"].contains(&&*self.kind.name));
        for (key, predicate) in [("name", SUBDOMAIN), ("generateName", SUBDOMAIN), ("namespace", DNS_LABEL)] {
            let Some(node) = given(key).filter(|node| !self.is_stand_in(node, mode)) else { continue };
            let text = node.text().unwrap_or_default();
            let fits = match key {
                // kubectl drops the namespace of an object that can have none.
                "namespace" => self.kind.resource.namespaced == Some(false) || text.len() <= 63 && is_dns_label(text),
                _ if is_free => true,
                "name" => is_subdomain(text),
                _ => is_subdomain(&text.strip_suffix('-').map_or_else(|| text.to_owned(), |stem| format!("{stem}a"))),
            };
            if !fits {
                // In a guide, a name such as `appName` is as often a blank as a mistake.
                let is_doubtful = mode.is_partial && is_subdomain(&text.to_ascii_lowercase());
                self.inside(format_args!(".metadata.{key}"), |walk| {
                    walk.invalid(node, predicate).is_doubtful = is_doubtful
                });
            }
        }
    }

    /// Checks the field of the whole object `root` that the `scale` subresource takes for the number of replicas.
    pub(super) fn replicas(&mut self, root: &Yaml) {
        let Some(path) = self.kind.resource.scale_paths.first() else { return };
        let Some(node) = root.at(&path.split('.').skip(1).collect::<Vec<_>>()) else { return };
        let is_reported = self.faults.iter().any(|fault| (fault.line, fault.column) == (node.line, node.column));
        if !is_reported && node.to_json().as_i64().is_some_and(|count| !(0..=i32::MAX.into()).contains(&count)) {
            let predicate = format!("is a number of replicas, and must be 0 to {}", i32::MAX);
            self.inside(format_args!("{path}"), |walk| _ = walk.invalid(node, &predicate));
        }
    }

    /// Checks that an object inside another says what it is.
    pub(super) fn embedded(&mut self, label: &Yaml, node: &Yaml, mode: Mode) {
        let missing = ["apiVersion", "kind"].map(|key| node.text_of(key).is_none_or(str::is_empty).then_some(key));
        if let Some(first) = missing.iter().flatten().next() {
            let keys = missing.iter().flatten().copied().collect::<Vec<_>>().join("` and `");
            let message = |subject: &str| format!("{subject} is a whole object, and lacks `{keys}`");
            self.absent(label, mode, Cause::Absent((*first).to_owned()), message);
        }
        let is_version = |text: &str| text.matches('/').count() < 2;
        let is_kind = |text: &str| text.starts_with(char::is_alphabetic) && is_dns_label(&text.to_ascii_lowercase());
        let checks = [
            (&["apiVersion"][..], is_version as fn(&str) -> bool, "must be a group and a version"),
            (&["kind"], is_kind, "must be the name of a Kind"),
            (&["metadata", "namespace"], is_dns_label, DNS_LABEL),
        ];
        for (path, fits, predicate) in checks {
            let Some(value) = node.at(path).filter(|it| it.text().is_some_and(|text| !text.is_empty())) else {
                continue;
            };
            if !value.to_json().as_str().is_some_and(fits) && !self.is_stand_in(value, mode) {
                self.inside(format_args!(".{}", path.join(".")), |walk| _ = walk.invalid(value, predicate));
            }
        }
    }

    /// Whether `node` asks the reader or a script to put another name.
    fn is_stand_in(&self, node: &Yaml, mode: Mode) -> bool {
        let is_asking = |text: &str| is_blank(text) || text.split(['-', '.', '/']).any(is_shouted);
        is_placeholder(node) || (self.in_guide || mode.is_partial) && node.text().is_some_and(is_asking)
    }
}

fn is_dns_label(label: &str) -> bool {
    let is_allowed = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'-';
    !label.is_empty() && label.bytes().all(is_allowed) && !label.starts_with('-') && !label.ends_with('-')
}

fn is_subdomain(name: &str) -> bool {
    name.len() <= 253 && name.split('.').all(is_dns_label)
}

fn is_name_part(text: &str) -> bool {
    let is_end = |letter: char| letter.is_ascii_alphanumeric();
    text.len() <= 63
        && text.starts_with(is_end)
        && text.ends_with(is_end)
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte))
}

fn is_qualified_name(name: &str) -> bool {
    name.split_once('/').map_or_else(|| is_name_part(name), |(prefix, name)| is_subdomain(prefix) && is_name_part(name))
}
