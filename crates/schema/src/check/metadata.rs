//! The checks of a custom resource's `metadata`, which its CRD does not describe.

use portolan_model::{
    diagnostic::nearest,
    manifest::is_placeholder,
    schema::{JsonType, Schema},
    yaml::{Value as Shape, Yaml},
};

use super::walk::{Mode, Walk};
use crate::Value;

/// The fields of ObjectMeta, each with its type.
const FIELDS: [(&str, JsonType); 15] = [
    ("annotations", JsonType::Object),
    ("creationTimestamp", JsonType::String),
    ("deletionGracePeriodSeconds", JsonType::Integer),
    ("deletionTimestamp", JsonType::String),
    ("finalizers", JsonType::Array),
    ("generateName", JsonType::String),
    ("generation", JsonType::Integer),
    ("labels", JsonType::Object),
    ("managedFields", JsonType::Array),
    ("name", JsonType::String),
    ("namespace", JsonType::String),
    ("ownerReferences", JsonType::Array),
    ("resourceVersion", JsonType::String),
    ("selfLink", JsonType::String),
    ("uid", JsonType::String),
];

impl Walk<'_> {
    /// Checks `node` as ObjectMeta, and against the limits that `own` may put on the name.
    pub(super) fn metadata(&mut self, label: &Yaml, node: &Yaml, own: Option<Value<'_>>, mode: Mode) {
        let of_type = |json_type| Schema { json_type: Some(json_type), ..Schema::default() };
        let no_definitions = Vec::new();
        for (key, value) in
            node.entries().iter().filter(|(key, value)| !is_placeholder(key) && value.value != Shape::Null)
        {
            let name = key.text().unwrap_or_default();
            self.inside(format_args!(".{name}"), |walk| match FIELDS.iter().find(|(known, _)| *known == name) {
                Some((_, json_type)) => {
                    let values = (*json_type == JsonType::Object).then(|| Box::new(of_type(JsonType::String)));
                    let schema = Schema { values, ..of_type(*json_type) };
                    walk.value(key, value, Value::new(&schema, &no_definitions), mode);
                }
                None => {
                    let near = nearest(name, FIELDS.iter().map(|(known, _)| *known));
                    walk.unknown(label, key, near.map(|near| format!("did you mean `{near}`?")));
                }
            });
        }
        if let Some(own) = own.filter(|own| !own.target.properties.is_empty() || node.entries().is_empty()) {
            self.value(label, node, own, Mode { in_branch: true, ..mode });
        }
    }

    /// Checks that the whole object `root` has a name that a custom resource can have.
    pub(super) fn name(&mut self, label: &Yaml, root: &Yaml, mode: Mode) {
        let given = |key| root.at(&["metadata", key]).filter(|node| node.text().is_some());
        let Some(name) = given("name") else {
            if given("generateName").is_none() && !root.get("metadata").is_some_and(is_placeholder) {
                self.absent(label, mode, |subject| format!("{subject} lacks `metadata.name`"));
            }
            return;
        };
        // Capitals in a name, as in `MY_APP`, ask the reader to put their own.
        let text = name.text().unwrap_or_default();
        let is_stand_in = mode.is_partial
            || is_placeholder(name)
            || !text.contains(char::is_lowercase) && text.contains(char::is_uppercase);
        if !is_stand_in && !is_subdomain(text) {
            let predicate = "must be lower-case letters, digits, `-` and `.`, with a letter or a digit at each end";
            self.inside(format_args!(".metadata.name"), |walk| _ = walk.invalid(name, predicate));
        }
    }
}

fn is_subdomain(name: &str) -> bool {
    let is_label = |label: &str| {
        let is_allowed = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'-';
        !label.is_empty() && label.bytes().all(is_allowed) && !label.starts_with('-') && !label.ends_with('-')
    };
    name.len() <= 253 && name.split('.').all(is_label)
}
