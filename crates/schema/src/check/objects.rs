//! The checks of objects and maps.

use portolan_model::{
    Code,
    diagnostic::nearest,
    manifest::is_placeholder,
    schema::{JsonType, Property},
    yaml::{Value as Shape, Yaml},
};
use rustc_hash::FxHashSet;

use super::{
    defaults::is_nullable,
    fault::{Cause, Fault},
    walk::{Mode, Walk},
};
use crate::{Value, builtin};

impl Walk<'_> {
    pub(super) fn object(&mut self, label: &Yaml, node: &Yaml, schema: Value<'_>, mode: Mode) {
        let constraints = schema.constraints();
        let is_embedded = constraints.as_ref().is_some_and(|constraints| constraints.embedded_resource);
        let is_resource = !mode.in_branch && (self.path.is_empty() || is_embedded);
        let declared = declared(schema).count() / 16;
        if !self.spend(node.entries().len() * (1 + declared) + declared) {
            return;
        }
        let mut strays = 0;
        for (key, value) in node.entries().iter().filter(|(key, _)| !is_placeholder(key) && key.items().is_empty()) {
            let known_faults = self.faults.len();
            let name = key.text().unwrap_or_default();
            self.inside(format_args!(".{name}"), |walk| walk.entry(label, (key, value), (schema, is_resource), mode));
            let is_stray = |fault: &Fault| fault.code == Code::UnknownField && fault.line == key.line;
            strays += usize::from(self.faults.get(known_faults).is_some_and(is_stray) && schema.field(name).is_none());
            if self.faults.len() > known_faults && !mode.in_branch {
                self.blame_depth(value, schema, known_faults);
                self.blame_indentation(key, (schema, is_resource), known_faults);
            }
        }
        // An object that has nothing but unknown fields is wrong as a whole.
        let has_default =
            |field: Value<'_>| field.constraints().is_some_and(|constraints| constraints.default.is_some());
        let may_be_filled_in = |key: &Yaml| key.text().and_then(|name| schema.field(name)).is_some_and(has_default);
        if strays == 0 || strays < node.entries().iter().filter(|(key, _)| !may_be_filled_in(key)).count() {
            self.missing(label, node, schema, mode);
        }
        if is_resource && !self.path.is_empty() {
            self.embedded(label, node, mode);
        } else if is_resource && (self.is_crd || self.is_stored_built_in()) {
            self.name(label, node, mode);
            self.replicas(node);
        }
        let count = constraints.map(|constraints| constraints.properties).unwrap_or_default();
        self.count(label, node.entries().len(), (count, "key"), mode);
    }

    /// Checks one key of an object with `schema`, and its value.
    fn entry(
        &mut self,
        label: &Yaml,
        (key, value): (&Yaml, &Yaml),
        (schema, is_resource): (Value<'_>, bool),
        mode: Mode,
    ) {
        let name = key.text().unwrap_or_default();
        let property = declared(schema).find(|field| field.name == name);
        if property.is_some_and(|property| property.is_read_as_boolean != key.is_boolean()) && !mode.in_branch {
            return self.misread(key);
        }
        let field = property.map(|property| &property.schema).or(schema.target.values.as_deref());
        let inner = Mode { keeps_unknown: false, is_map_value: property.is_none(), ..mode };
        match (name, field.map(|field| schema.of(field))) {
            (_, Some(field)) if value.value == Shape::Null && !(self.is_crd && is_nullable(field)) => {}
            ("metadata", field) if is_resource && self.is_crd => self.metadata(key, value, field, inner),
            ("status", Some(field)) if self.path == ".status" && self.ignores_status() => {
                let known_faults = self.faults.len();
                self.value(key, value, field, Mode { is_partial: true, ..inner });
                let is_unknown = |fault: &Fault| fault.code == Code::UnknownField || fault.cause == Cause::UnknownKeys;
                let found = self.faults.split_off(known_faults);
                self.faults.extend(found.into_iter().filter(is_unknown));
            }
            (_, Some(field)) => self.value(key, value, field, inner),
            ("apiVersion" | "kind" | "metadata", None) if is_resource => {}
            (_, None) => self.undeclared(label, key, schema, mode),
        }
    }

    /// kubectl reads YAML 1.1, in which a bare `on` or `y` is a boolean even as a key.
    fn misread(&mut self, key: &Yaml) {
        let name = key.text().unwrap_or_default();
        let hint = if key.is_boolean() {
            format!("kubectl reads a bare `{name}` as `{}`; write `\"{name}\"`", key.to_json())
        } else {
            format!("the CRD has a bare `{name}`, which kubectl reads as a boolean; write it in quotes there")
        };
        let message = format!("{} does not reach the API server under that name", self.subject());
        self.add(Fault::at(key, Code::UnknownField, message)).hint = Some(hint);
    }

    /// Takes the faults of `key` for lost indentation, if it would be right under the empty key on the line above.
    fn blame_indentation(&mut self, key: &Yaml, (schema, is_resource): (Value<'_>, bool), known_faults: usize) {
        let Some(above) = self.empty_key_before.get(&(key.line, key.column)) else { return };
        let holder =
            if is_resource && *above == "metadata" { Some(builtin::object_meta()) } else { schema.field(above) };
        let name = key.text().unwrap_or_default();
        let is_map_key = |holder: Value<'_>| holder.target.values.is_some() && schema.field(name).is_none();
        if holder.is_some_and(|holder| holder.field(name).is_some() || is_map_key(holder)) {
            let fault = &mut self.faults[known_faults];
            fault.cause = Cause::Flattened;
            fault.hint = Some(format!("`{above}` above it is empty: indent what belongs under that"));
        }
    }

    fn undeclared(&mut self, label: &Yaml, key: &Yaml, schema: Value<'_>, mode: Mode) {
        let (name, fields) = (key.text().unwrap_or_default(), schema.fields());
        let is_open = mode.keeps_unknown
            || self.is_crd && self.kind.resource.keeps_unknown_fields
            || schema.keeps_unknown_fields()
            // In a CRD an object with no fields is empty, and in OpenAPI it is any object.
            || fields.is_empty() && !(self.is_crd && (schema.json_type() == Some(JsonType::Object) || mode.is_map_value));
        let is_closed = schema.target.closed || !is_open && !mode.in_branch;
        if !self.spend(fields.len()) || !is_closed || fields.iter().any(|field| field.property.name == name) {
            return;
        }
        if self.follows_gap(label, key) && self.is_below(name, schema) {
            return self.doubts += 1;
        }
        // A wrong indentation puts a field one level too high.
        let holder = fields.iter().map(|field| field.property).find(|field| {
            let inner = schema.of(&field.schema).levels().last();
            inner.is_some_and(|inner| inner.target.properties.iter().any(|property| property.name == name))
        });
        let near = nearest(name, fields.iter().map(|field| field.property.name.as_str()));
        let parent = self.path.strip_suffix(name).unwrap_or_default();
        let (hint, meant, home) = match (holder, near) {
            (Some(holder), near) if near.is_none_or(|near| !super::is_misspelling(name, near)) => {
                let hint = format!("`{}` has a field of that name", holder.name);
                (Some(hint), name, Some(format!("{parent}{}", holder.name)))
            }
            (_, Some(near)) => (Some(format!("did you mean `{near}`?")), near, Some(format!("{parent}{near}"))),
            _ => (None, name, None),
        };
        let cause = Cause::Stray { meant: meant.to_owned(), home };
        self.unless_misplaced(label, key, |walk| {
            let message = format!("{} has no field {}", walk.kind.name, walk.subject());
            walk.add(Fault { hint, cause, ..Fault::at(key, Code::UnknownField, message) });
        });
    }

    /// Takes the unknown keys of `node` that the object around it has as fields for ones that are indented too far.
    fn blame_depth(&mut self, node: &Yaml, parent: Value<'_>, known_faults: usize) {
        for fault in &mut self.faults[known_faults..] {
            let Cause::Stray { meant, home: home @ None } = &mut fault.cause else { continue };
            let is_child = node.entries().first().is_some_and(|(first, _)| first.column == fault.column);
            if is_child && fault.hint.is_none() && parent.field(meant).is_some() {
                *home = Some(self.path.clone());
                fault.hint = Some("the object one level up has a field of that name".to_owned());
            }
        }
    }

    /// Whether a field at any depth of `schema` is called `name`.
    fn is_below(&mut self, name: &str, schema: Value<'_>) -> bool {
        let (mut waiting, mut seen) = (vec![schema], FxHashSet::default());
        while let Some(inner) = waiting.pop().and_then(|outer| outer.levels().last()) {
            let fields = if seen.insert(std::ptr::from_ref(inner.target)) { &inner.target.properties[..] } else { &[] };
            if !self.spend(fields.len()) || fields.iter().any(|field| field.name == name) {
                return true;
            }
            waiting.extend(fields.iter().map(|field| inner.of(&field.schema)));
        }
        false
    }

    fn missing(&mut self, label: &Yaml, node: &Yaml, schema: Value<'_>, mode: Mode) {
        let is_given =
            |name: &str, is_nullable: bool| node.get(name).is_some_and(|it| it.value != Shape::Null || is_nullable);
        let mut lacking = Vec::new();
        for field in declared(schema).filter(|field| field.required || mode.in_branch) {
            let inner = schema.of(&field.schema);
            let has_default = || inner.constraints().is_some_and(|constraints| constraints.default.is_some());
            match is_given(&field.name, is_nullable(inner)) {
                true => {}
                false if field.required && !has_default() && !says_defaulted(inner) => lacking.push(&field.name),
                // A branch tests a field that may be left out.
                false => self.doubts += usize::from(mode.is_partial),
            }
        }
        let undeclared = schema.target.composition.iter().flat_map(|composition| &composition.required);
        lacking.extend(undeclared.filter(|name| !is_given(name, self.is_crd && !mode.is_partial)));
        lacking.into_iter().for_each(|name| self.lacks(label, name, mode));
    }

    /// Reports that the object at hand lacks the field `name`, unless that may only be left out.
    pub(super) fn lacks(&mut self, label: &Yaml, name: &str, mode: Mode) {
        let message = |subject: &str| format!("{subject} lacks the required field `{name}`");
        self.absent(label, mode, Cause::Absent(name.to_owned()), message);
    }
}

/// The fields that `schema` and its target list.
fn declared(schema: Value<'_>) -> impl Iterator<Item = &Property> {
    let inherited = if std::ptr::eq(schema.own, schema.target) { &[][..] } else { &schema.target.properties };
    schema.own.properties.iter().chain(inherited)
}

/// Whether the description says that the field is filled in, as a webhook does before the server validates.
fn says_defaulted(value: Value<'_>) -> bool {
    value.own.doc.as_ref().is_some_and(|doc| doc.source.contains("is defaulted to"))
}
