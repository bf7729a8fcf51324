//! The checks of objects, maps and lists.

use portolan_model::{
    Code,
    diagnostic::nearest,
    field::Count,
    manifest::is_placeholder,
    schema::{JsonType, Property},
    yaml::{Value as Shape, Yaml},
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    defaults::is_nullable,
    scalars::brief,
    walk::{Fault, Mode, Walk},
};
use crate::Value;

impl Walk<'_> {
    pub(super) fn object(&mut self, label: &Yaml, node: &Yaml, schema: Value<'_>, mode: Mode) {
        let constraints = schema.constraints();
        let inherited = if std::ptr::eq(schema.own, schema.target) { &[][..] } else { &schema.target.properties };
        let declared = || schema.own.properties.iter().chain(inherited);
        let is_resource = !mode.in_branch
            && (self.path.is_empty() || constraints.as_ref().is_some_and(|constraints| constraints.embedded_resource));
        if !self.spend(node.entries().len() * (1 + declared().count() / 16) + declared().count() / 16) {
            return;
        }
        for (key, value) in node.entries().iter().filter(|(key, _)| !is_placeholder(key)) {
            let name = key.text().unwrap_or_default();
            let field = declared().find(|field| field.name == name).map(|field| schema.of(&field.schema));
            let field = field.or_else(|| Some(schema.of(schema.target.values.as_ref()?)));
            self.inside(format_args!(".{name}"), |walk| match (name, field) {
                _ if field.is_some() && value.value == Shape::Null => {}
                ("metadata", _) if is_resource && walk.is_crd => walk.metadata(key, value, field, mode),
                // The API server sets the status itself, and ignores the one that it is sent.
                ("status", Some(field)) if is_resource => {
                    walk.value(key, value, field, Mode { is_partial: true, ..mode })
                }
                (_, Some(field)) => walk.value(key, value, field, mode),
                ("apiVersion" | "kind" | "metadata", None) if is_resource => {}
                (_, None) => walk.undeclared(label, key, schema, mode),
            });
        }
        self.missing(label, node, (schema, declared()), mode);
        if self.path.is_empty() && self.is_crd && !mode.in_branch {
            self.name(label, node, mode);
        }
        let count = constraints.map(|constraints| constraints.properties).unwrap_or_default();
        self.count(label, node.entries().len(), (count, "key"), mode);
    }

    fn undeclared(&mut self, label: &Yaml, key: &Yaml, schema: Value<'_>, mode: Mode) {
        let (name, fields) = (key.text().unwrap_or_default(), schema.fields());
        let is_open = mode.keeps_unknown
            || schema.constraints().is_some_and(|constraints| constraints.preserve_unknown_fields)
            // In a CRD an object with no fields is empty, and in OpenAPI it is any object.
            || fields.is_empty() && !(self.is_crd && schema.json_type() == Some(JsonType::Object));
        let is_closed = schema.target.closed || !is_open && !mode.in_branch;
        if !self.spend(fields.len()) || !is_closed || fields.iter().any(|field| field.property.name == name) {
            return;
        }
        let names = || fields.iter().map(|field| field.property.name.as_str());
        // A wrong indentation puts a field one level too high.
        let mut holders = fields.iter().filter(|field| {
            let inner = schema.of(&field.property.schema).levels().last();
            inner.is_some_and(|inner| inner.target.properties.iter().any(|property| property.name == name))
        });
        if self.follows_gap(label, key) && self.is_below(name, schema) {
            return self.doubts += 1;
        }
        let hint = holders.next().map(|holder| format!("`{}` has a field of that name", holder.property.name));
        let hint = hint.or_else(|| Some(format!("did you mean `{}`?", nearest(name, names())?)));
        self.unknown(label, key, hint);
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

    /// Reports the key at the end of the path.
    pub(super) fn unknown(&mut self, label: &Yaml, key: &Yaml, hint: Option<String>) {
        self.unless_misplaced(label, key, |walk| {
            let message = format!("{} has no field {}", walk.kind.name, walk.subject());
            walk.add(Fault::at(key, Code::UnknownField, message)).hint = hint;
        });
    }

    fn missing<'s>(
        &mut self,
        label: &Yaml,
        node: &Yaml,
        (schema, declared): (Value<'s>, impl Iterator<Item = &'s Property>),
        mode: Mode,
    ) {
        let is_given =
            |name: &str, is_nullable: bool| node.get(name).is_some_and(|it| it.value != Shape::Null || is_nullable);
        let mut lacking = Vec::new();
        for field in declared.filter(|field| field.required || mode.in_branch) {
            let inner = schema.of(&field.schema);
            let has_default = || inner.constraints().is_some_and(|constraints| constraints.default.is_some());
            match is_given(&field.name, is_nullable(inner)) {
                true => {}
                false if field.required && !has_default() => lacking.push(&field.name),
                // A branch tests a field that may be left out.
                false => self.doubts += usize::from(mode.is_partial),
            }
        }
        let undeclared = schema.target.composition.iter().flat_map(|composition| &composition.required);
        lacking.extend(undeclared.filter(|name| !is_given(name, false)));
        for name in lacking {
            self.absent(label, mode, |subject| format!("{subject} lacks the required field `{name}`"));
        }
    }

    pub(super) fn list(&mut self, label: &Yaml, items: &[Yaml], schema: Value<'_>, mode: Mode) {
        let constraints = schema.constraints().unwrap_or_default();
        if let Some(element) = schema.element() {
            let mode = Mode { keeps_unknown: mode.keeps_unknown || constraints.preserve_unknown_fields, ..mode };
            for (index, item) in items.iter().enumerate() {
                self.inside(format_args!("[{index}]"), |walk| walk.value(item, item, element, mode));
            }
        }
        self.count(label, items.len(), (constraints.items, "item"), mode);
        // The built-in Kinds have list types too, but accept repeats.
        let list_type = constraints.list_type.as_deref().filter(|_| self.is_crd);
        if list_type == Some("map") && !constraints.list_map_keys.is_empty() {
            self.repeats(items, &constraints.list_map_keys);
        } else if list_type == Some("set") || constraints.unique_items {
            self.repeats(items, &[]);
        }
    }

    /// Reports each item that has the `keys` of an earlier one, or that equals it if there are none.
    fn repeats(&mut self, items: &[Yaml], keys: &[String]) {
        let shown = |node: &Yaml| (!is_placeholder(node)).then(|| node.to_json().to_string());
        let mut firsts = FxHashMap::default();
        for (index, item) in items.iter().enumerate() {
            let parts = keys.iter().map(|key| Some(format!("{key}: {}", shown(item.get(key)?)?)));
            let identity = if keys.is_empty() {
                shown(item)
            } else {
                parts.collect::<Option<Vec<_>>>().map(|parts| parts.join(", "))
            };
            let Some(identity) = identity else { continue };
            let first = *firsts.entry(identity.clone()).or_insert(index);
            if first != index {
                let predicate = format!("repeats `{}`, which item {first} has", brief(&identity));
                self.inside(format_args!("[{index}]"), |walk| _ = walk.invalid(item, &predicate));
            }
        }
    }

    fn count(&mut self, label: &Yaml, count: usize, (bounds, noun): (Count, &str), mode: Mode) {
        let counted = |bound: u64| portolan_model::counted(bound as usize, noun);
        if let Some(most) = bounds.max.filter(|most| count as u64 > *most) {
            self.invalid(label, &format!("must have at most {}, not {count}", counted(most)));
        }
        if let Some(least) = bounds.min.filter(|least| (count as u64) < *least) {
            self.absent(label, mode, |subject| format!("{subject} must have at least {}, not {count}", counted(least)));
        }
    }
}
