//! Builds the tree of a chart's values from values.yaml, and flattens it for the model.

use std::sync::Arc;

use portolan_model::{
    FilePath, Report, Span,
    chart::{ChartValue, Keys},
    code::CodeBlock,
    field::{Constraints, Doc},
    yaml::{Value, Yaml},
};
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value as Json;

use super::{
    comments::{Around, Comments, Loose},
    description::{Description, Part},
};
use crate::yaml;

/// A default that is longer, in bytes of JSON, is shown as a block.
const LONGEST_DEFAULT: usize = 100;

/// A value, or at the root all of them.
#[derive(Debug, Default)]
pub(super) struct Node {
    pub(super) name: String,
    pub(super) span: Span,
    /// None for a map with keys, and for a value that values.yaml does not set.
    pub(super) default: Option<Json>,
    pub(super) description: Description,
    /// The keys of a map, or those of the items of a list.
    pub(super) children: Vec<Node>,
    pub(super) schema: Schematic,
}

/// What values.schema.json says of a value.
#[derive(Debug, Default)]
pub(super) struct Schematic {
    pub(super) type_name: Option<String>,
    pub(super) doc: Option<Arc<Doc>>,
    pub(super) constraints: Option<Arc<Constraints>>,
    pub(super) required: bool,
    /// Whether it describes keys that it does not name.
    pub(super) is_map: bool,
}

/// The values of `tree`, which was parsed from `text`. `read` has the keys that templates read.
pub(super) fn read(file: &FilePath, text: &str, tree: &Yaml, read: &Keys) -> Node {
    let mut paths = FxHashSet::default();
    list_paths(tree, "", &mut paths);
    let comments = Comments::of(text, &|path| paths.contains(path));
    let reader = ValuesReader { file, comments: &comments };
    let mut root = Node { children: reader.children(&[tree], "", 0), ..Node::default() };
    comments.loose.iter().for_each(|loose| reader.add_commented_out(loose, &mut root, read, &mut paths));
    for child in &mut root.children {
        let above = &comments.headings[..comments.headings.partition_point(|(line, _)| *line < child.span.line)];
        child.description.section = child.first_section().or_else(|| Some(above.last()?.1.to_owned()));
    }
    root
}

fn joined(parent: &str, name: &str) -> String {
    if parent.is_empty() { name.to_owned() } else { [parent, name].join(".") }
}

/// The entries of a map, or those of the maps in a list.
fn entries(value: &Yaml) -> Vec<&(Yaml, Yaml)> {
    value.entries().iter().chain(value.items().iter().flat_map(entries)).collect()
}

fn list_paths(value: &Yaml, path: &str, paths: &mut FxHashSet<String>) {
    for (key, value) in entries(value) {
        let path = joined(path, key.text().unwrap_or("null"));
        list_paths(value, &path, paths);
        paths.insert(path);
    }
}

struct ValuesReader<'a> {
    file: &'a FilePath,
    comments: &'a Comments<'a>,
}

impl ValuesReader<'_> {
    /// The keys of `values`, which all lie at `path`, as the items of a list do. Their own key is on `parent_line`.
    fn children(&self, values: &[&Yaml], path: &str, parent_line: u32) -> Vec<Node> {
        let (mut names, mut by_name) = (Vec::new(), FxHashMap::<_, Vec<_>>::default());
        for entry in values.iter().flat_map(|value| entries(value)) {
            let name = entry.0.text().unwrap_or("null");
            names.extend((!by_name.contains_key(name)).then_some(name));
            by_name.entry(name).or_default().push(entry);
        }
        let none = Around::default();
        let node = |name: &str| {
            let (entries, path) = (&by_name[name], joined(path, name));
            let named = self.comments.named.get(&path).map_or(&[][..], Vec::as_slice);
            // The comments of a line are those of its first key.
            let around = |key: &Yaml| self.comments.around.get(&key.line).filter(|_| key.line != parent_line);
            let mut descriptions =
                entries.iter().map(|(key, _)| Description::of(name, named, around(key).unwrap_or(&none)));
            let first = descriptions.next().unwrap_or_default();
            let description =
                if first.has_text() { first } else { descriptions.find(Description::has_text).unwrap_or(first) };
            let (key, last) = (&entries[0].0, &entries[entries.len() - 1].1);
            let values: Vec<_> = entries.iter().map(|(_, value)| value).collect();
            let has_keys = matches!(&last.value, Value::Map(entries) if !entries.is_empty());
            Node {
                name: name.to_owned(),
                span: key.span(self.file),
                default: (!has_keys).then(|| last.to_json()),
                description,
                children: self.children(&values, &path, key.line),
                schema: Schematic::default(),
            }
        };
        names.into_iter().map(node).collect()
    }

    /// A key that is commented out is a value with no default, if a template reads it. `paths` has those so far.
    fn add_commented_out(&self, loose: &Loose<'_>, root: &mut Node, read: &Keys, paths: &mut FxHashSet<String>) {
        let description = Description::of("", &[], &Around { above: loose.texts.clone(), ..Around::default() });
        let Some(Part::Example(example)) = description.parts.last() else { return };
        let tree = yaml::parse(example).unwrap_or_default();
        let Some(name) = tree.entries().first().and_then(|(key, _)| key.text()) else { return };
        let (mut parent, mut keys) = (root, Vec::new());
        let before = |parent: &Node| parent.children.partition_point(|child| child.span.line < loose.line);
        while let Some(last) = before(parent).checked_sub(1)
            && parent.children[last].span.column as usize <= loose.indent
        {
            parent = &mut parent.children[last];
            keys.push(parent.name.clone());
        }
        keys.push(name.to_owned());
        if read.at(&keys).is_some() && paths.insert(keys.join(".")) {
            let span = Span::new(self.file, loose.line as usize, loose.indent + 1, 0);
            let schema = Schematic { type_name: Some(type_of(&tree.entries()[0].1.to_json())), ..Schematic::default() };
            let node = Node { name: name.to_owned(), span, description, schema, ..Node::default() };
            parent.children.insert(before(parent), node);
        }
    }
}

impl Node {
    fn first_section(&self) -> Option<String> {
        self.description.section.clone().or_else(|| self.children.iter().find_map(Self::first_section))
    }

    /// Adds the keys under it to `keys`, which has those that templates read.
    pub(super) fn add_keys_to(&self, keys: &mut Keys) {
        for child in &self.children {
            let is_read = keys.children.contains_key(&child.name);
            let own = keys.add(&[&child.name]);
            own.is_open = match &child.default {
                Some(Json::Bool(_) | Json::Number(_)) => false,
                // YAML in a string is handed to a helper that takes the same as a map or a list too.
                Some(Json::String(text)) if text.contains(['\n', '{', '[']) => true,
                // Some values take a word or a map.
                Some(Json::String(text)) => text.is_empty() || own.is_open && !own.children.is_empty(),
                Some(_) => true,
                // What no template is seen to read is read in a way that the scan does not follow, or not at all.
                None => own.is_open || !is_read || own.children.is_empty(),
            } || child.schema.is_map;
            child.add_keys_to(own);
        }
    }

    /// The values under the root, with those of each section together.
    pub(super) fn into_values(mut self, report: &mut Report) -> Vec<ChartValue> {
        let mut ranks = FxHashMap::default();
        for section in self.children.iter().filter_map(|child| child.description.section.clone()) {
            let next = ranks.len();
            ranks.entry(section).or_insert(next);
        }
        let rank = |child: &Node| child.description.section.as_ref().map_or(usize::MAX, |section| ranks[section]);
        self.children.sort_by_key(rank);
        let mut values = Vec::new();
        self.flatten(&[], false, &mut values, report);
        // A key called `a.b` and the key `b` of `a` want one path, and the theme's ids start with `ui:`.
        let mut taken = FxHashSet::default();
        for (index, value) in values.iter_mut().enumerate() {
            while value.path.is_empty() || value.path.starts_with("ui:") || !taken.insert(value.path.clone()) {
                value.path = format!("_{index}-{}", value.path);
            }
        }
        values
    }

    fn flatten(&self, keys: &[String], is_in_list: bool, values: &mut Vec<ChartValue>, report: &mut Report) {
        for child in self.children.iter().filter(|child| !child.description.is_hidden) {
            let keys = [keys, std::slice::from_ref(&child.name)].concat();
            values.push(child.to_value(&keys, is_in_list, report));
            child.flatten(&keys, is_in_list || child.default.as_ref().is_some_and(Json::is_array), values, report);
        }
    }

    fn to_value(&self, keys: &[String], is_in_list: bool, report: &mut Report) -> ChartValue {
        let Self { description, schema, span, .. } = self;
        let default = self.default.clone().filter(|_| !is_in_list);
        let in_words = description.default.as_ref().filter(|_| self.default.is_some() || self.children.is_empty());
        let shown = default.as_ref().filter(|default| !default.is_null());
        let block = shown.and_then(|default| as_block(default, span));
        let constraints = Constraints {
            default: shown.filter(|_| block.is_none() && in_words.is_none()).cloned(),
            nullable: false,
            ..schema.constraints.as_deref().cloned().unwrap_or_default()
        };
        let doc = description.to_doc(schema.doc.as_deref(), block, span, report);
        let by_default = || match &self.default {
            Some(default) => type_of(default),
            None => if self.children.is_empty() { "any" } else { "object" }.to_owned(),
        };
        let stated = description.type_name.as_deref().map(in_schema_words).or(schema.type_name.as_deref());
        ChartValue {
            keys: keys.to_vec(),
            path: keys.join("."),
            type_name: stated.map_or_else(by_default, str::to_owned),
            // Helm merges the defaults in before it applies the schema, so only a value without one must be given.
            required: schema.required && shown.is_none() && self.children.is_empty() && !is_in_list,
            default,
            default_in_words: in_words.map(|words| words.replace('`', "")),
            is_in_list,
            doc: (!doc.prose.is_empty()).then(|| Arc::new(doc)),
            constraints: (constraints != Constraints::default()).then(|| Arc::new(constraints)),
            section: description.section.clone().filter(|_| keys.len() == 1),
            span: span.clone(),
        }
    }
}

/// `default` as a block of code, if it is too long for a line.
fn as_block(default: &Json, span: &Span) -> Option<CodeBlock> {
    let (language, text) = match default {
        Json::String(text) if text.trim_end().contains('\n') => ("", text.clone()),
        Json::Array(_) if default.to_string().len() > LONGEST_DEFAULT => ("yaml", serde_yaml::to_string(default).ok()?),
        _ => return None,
    };
    Some(CodeBlock { language: language.to_owned(), text, span: span.clone(), ..CodeBlock::default() })
}

fn type_of(value: &Json) -> String {
    let name = match value {
        Json::Null => "any",
        Json::Bool(_) => "boolean",
        Json::Number(number) if number.is_f64() => "number",
        Json::Number(_) => "integer",
        Json::String(_) => "string",
        Json::Object(_) => "object",
        Json::Array(items) => {
            return items.first().map_or_else(|| "array".to_owned(), |item| format!("[]{}", type_of(item)));
        }
    };
    name.to_owned()
}

/// The name that the rest of the site has for a type of helm-docs.
fn in_schema_words(name: &str) -> &str {
    match name {
        "bool" => "boolean",
        "int" => "integer",
        "float" => "number",
        "list" => "array",
        other => other,
    }
}
