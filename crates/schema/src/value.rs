//! A schema with its references followed: its type, its constraints and its fields.

use std::{ops::Range, sync::Arc};

use portolan_model::{
    field::{Constraints, Doc},
    limits,
    schema::{Definition, Definitions, JsonType, Property, Schema},
};
use rustc_hash::FxHashSet;

/// The schema of a value, in the file that defines it.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    /// The schema as it is written.
    pub own: &'a Schema,
    /// The one that its references end at, or `own` again.
    pub target: &'a Schema,
    definitions: &'a Definitions,
}

/// A field of a [`Value`].
#[derive(Clone, Copy)]
pub struct Field<'a> {
    /// Its declaration.
    pub property: &'a Property,
    /// Whether it must be given.
    pub required: bool,
}

/// A part of a type's text that names a definition.
pub struct NamedType<'a> {
    /// The bytes of the text that it covers.
    pub range: Range<usize>,
    /// What it names.
    pub definition: &'a Definition,
}

impl<'a> Value<'a> {
    /// `own`, whose references lead into `definitions`.
    pub fn new(own: &'a Schema, definitions: &'a Definitions) -> Self {
        let chain =
            std::iter::successors(Some(own), |schema| Some(&*definitions.get(schema.reference? as usize)?.schema));
        Self { own, target: chain.take(limits::NESTING).last().unwrap_or(own), definitions }
    }

    /// Another schema of the same file.
    pub fn of(self, schema: &'a Schema) -> Self {
        Self::new(schema, self.definitions)
    }

    /// The definition that it refers to.
    pub fn definition(self) -> Option<&'a Definition> {
        self.definitions.get(self.own.reference? as usize)
    }

    /// The type that it states or that its keywords imply.
    pub fn json_type(self) -> Option<JsonType> {
        let implied = || match self.target {
            Schema { items: Some(_), .. } => Some(JsonType::Array),
            target => (!target.properties.is_empty() || target.values.is_some()).then_some(JsonType::Object),
        };
        self.own.json_type.or(self.target.json_type).or_else(implied)
    }

    /// Its own description, or else that of its target.
    pub fn doc(self) -> Option<&'a Arc<Doc>> {
        self.own.doc.as_ref().or(self.target.doc.as_ref())
    }

    /// Its own constraints, laid over those of its target.
    pub fn constraints(self) -> Option<Arc<Constraints>> {
        match (&self.own.constraints, &self.target.constraints) {
            (Some(own), Some(base)) if !Arc::ptr_eq(own, base) => Some(Arc::new(own.over(base))),
            (own, base) => own.as_ref().or(base.as_ref()).cloned(),
        }
    }

    /// Whether it has items.
    pub fn is_list(self) -> bool {
        self.target.items.is_some()
    }

    /// The items of a list, or the values of a map.
    pub fn element(self) -> Option<Self> {
        self.target.items.as_ref().or(self.target.values.as_ref()).map(|element| self.of(element))
    }

    /// The value, its element, that one's element and so on. They share one path. A list of itself is cut short.
    pub fn levels(self) -> impl Iterator<Item = Self> {
        let mut references = 0;
        std::iter::successors(Some(self), |level| level.element()).take_while(move |level| {
            references += usize::from(level.own.reference.is_some());
            references <= 4
        })
    }

    /// The fields that it declares, and those that only its branches do. `allOf` is how OpenAPI inherits.
    pub fn fields(self) -> Vec<Field<'a>> {
        self.fields_within_limit().0
    }

    /// The same, and whether branches that lie too deep were left out.
    pub(crate) fn fields_within_limit(self) -> (Vec<Field<'a>>, bool) {
        let field = |property: &'a Property| Field { property, required: property.required };
        let is_plain =
            std::ptr::eq(self.own, self.target) || self.own.properties.is_empty() && self.own.composition.is_none();
        if is_plain && self.target.composition.is_none() {
            return (self.target.properties.iter().map(field).collect(), false);
        }
        let (mut fields, mut required, mut is_cut) = (Vec::new(), FxHashSet::default(), false);
        let (mut names, mut visited) = (FxHashSet::default(), FxHashSet::default());
        let mut waiting = std::collections::VecDeque::from([(self.own, true, 0), (self.target, true, 0)]);
        while let Some((schema, always_holds, depth)) = waiting.pop_front() {
            if !visited.insert(std::ptr::from_ref(schema)) {
                continue;
            }
            fields.extend(schema.properties.iter().filter(|property| names.insert(&property.name)));
            if always_holds {
                required.extend(schema.properties.iter().filter(|field| field.required).map(|field| &field.name));
                required.extend(schema.composition.iter().flat_map(|composition| &composition.required));
            }
            is_cut |= schema.composition.is_some() && depth >= limits::NESTING;
            let Some(composition) = schema.composition.as_ref().filter(|_| depth < limits::NESTING) else { continue };
            waiting.extend(
                composition
                    .all_of
                    .iter()
                    .flat_map(|part| [part, self.of(part).target])
                    .map(|part| (part, always_holds, depth + 1)),
            );
            waiting
                .extend(composition.any_of.iter().chain(&composition.one_of).map(|choice| (choice, false, depth + 1)));
        }
        let fields = fields.into_iter().map(|property| Field { property, required: required.contains(&property.name) });
        (fields.collect(), is_cut)
    }

    /// The value of the field `name` that it, or the innermost item of it as a list, declares.
    pub fn field(self, name: &str) -> Option<Self> {
        let object = self.levels().find(|level| !level.is_list())?;
        let direct =
            [object.own, object.target].into_iter().flat_map(|schema| &schema.properties).find(|it| it.name == name);
        let in_branch = || {
            object.own.composition.as_ref().or(object.target.composition.as_ref())?;
            object.fields().into_iter().map(|field| field.property).find(|property| property.name == name)
        };
        direct.or_else(in_branch).map(|property| self.of(&property.schema))
    }

    /// Whether it is part of a CRD, which alone has no named schemas.
    pub(crate) fn is_in_crd(self) -> bool {
        self.definitions.is_empty()
    }

    /// Whether it says that fields which it does not declare are kept.
    pub(crate) fn keeps_unknown_fields(self) -> bool {
        self.constraints().is_some_and(|constraints| constraints.preserve_unknown_fields)
    }

    /// The alternatives, if the schema has no type of its own but a choice of types.
    pub fn alternatives(self) -> &'a [Schema] {
        let Some(composition) = self.target.composition.as_ref().filter(|_| self.json_type().is_none()) else {
            return &[];
        };
        let choice = if composition.one_of.is_empty() { &composition.any_of } else { &composition.one_of };
        if choice.iter().all(|branch| branch.json_type.is_some() || branch.reference.is_some()) { choice } else { &[] }
    }

    /// Appends the type, such as `[]Container`. With no `links`, a reference is named by the shape of its target.
    pub fn write_type(self, text: &mut String, mut links: Option<&mut Vec<NamedType<'a>>>) {
        for level in self.levels() {
            if let Some((definition, links)) = level.definition().zip(links.as_deref_mut()) {
                let start = text.len();
                text.push_str(short_name(&definition.name));
                return links.push(NamedType { range: start..text.len(), definition });
            }
            if level.is_list() {
                text.push_str("[]");
            } else if level.target.values.is_some() && level.target.properties.is_empty() {
                text.push_str("map[string]");
            } else {
                return level.write_plain_type(text, links);
            }
        }
        text.push_str("any");
    }

    fn write_plain_type(self, text: &mut String, mut links: Option<&mut Vec<NamedType<'a>>>) {
        let alternatives = self.alternatives();
        if alternatives.is_empty() {
            let is_object = || self.target.composition.is_some() && !self.fields().is_empty();
            return text
                .push_str(self.json_type().map_or_else(|| if is_object() { "object" } else { "any" }, JsonType::name));
        }
        for (index, branch) in alternatives.iter().map(|branch| self.of(branch)).enumerate() {
            text.push_str(if index == 0 { "" } else { " | " });
            match links.as_deref_mut() {
                Some(links) => branch.write_type(text, Some(links)),
                // A branch can lead back here, so it is not followed.
                None => text.push_str(branch.json_type().map_or("any", JsonType::name)),
            }
        }
    }
}

/// `Container` for `io.k8s.api.core.v1.Container`.
pub fn short_name(name: &str) -> &str {
    name.rsplit('.').next().filter(|last| last.starts_with(char::is_uppercase)).unwrap_or(name)
}
