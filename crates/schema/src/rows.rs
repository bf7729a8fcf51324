//! Flattens a schema into one row a field. Pages, diffs and history all start from these rows.

use portolan_model::{Span, limits, schema::Schema};
use rustc_hash::FxHashSet;

use super::value::Value;

/// A field, or in the first row the whole object.
pub struct Row<'a> {
    /// Such as `spec.rules.matches`. No other row has it.
    pub path: String,
    /// The last part of the path.
    pub name: &'a str,
    /// How many rows lie above it.
    pub depth: usize,
    /// The index of the row above it. The first row has its own.
    pub parent: usize,
    /// Whether it must be given.
    pub required: bool,
    /// Whether its fields are left out because a row above it shows them.
    pub is_recursive: bool,
    /// Whether some of its fields are left out because they lie too deep.
    pub is_cut: bool,
    /// Its schema.
    pub value: Value<'a>,
    /// Where it is declared.
    pub span: &'a Span,
}

/// The rows of `root`, each parent before its children, with references left as they are.
pub fn own_rows<'a>(root: Value<'a>, span: &'a Span) -> Vec<Row<'a>> {
    let mut walk = Walk::new(root, span, false, limits::FIELDS_PER_KIND);
    walk.descend(0);
    walk.finish()
}

/// The same with references expanded until a cycle, or `None` if that gives more than `most` rows.
pub(crate) fn expanded_rows<'a>(root: Value<'a>, span: &'a Span, most: usize) -> Option<Vec<Row<'a>>> {
    let mut walk = Walk::new(root, span, true, most);
    walk.descend(0);
    (walk.rows.len() <= most).then(|| walk.finish())
}

struct Walk<'a> {
    rows: Vec<Row<'a>>,
    expands: bool,
    most: usize,
    /// The schemas whose fields are being listed.
    open: Vec<&'a Schema>,
    /// Whether a name or a schema is odd enough that two rows could get one path.
    may_collide: bool,
}

impl<'a> Walk<'a> {
    fn new(value: Value<'a>, span: &'a Span, expands: bool, most: usize) -> Self {
        let root = Row {
            path: String::new(),
            name: "",
            depth: 0,
            parent: 0,
            required: false,
            is_recursive: false,
            is_cut: false,
            value,
            span,
        };
        Self { rows: vec![root], expands, most, open: Vec::new(), may_collide: false }
    }

    fn descend(&mut self, parent: usize) {
        let (value, depth) = (self.rows[parent].value, self.rows[parent].depth + 1);
        let (already_open, first_child) = (self.open.len(), self.rows.len());
        for level in value.levels() {
            if level.own.reference.is_some() && !self.expands && parent > 0 {
                break;
            }
            if level.target.properties.is_empty()
                && level.target.composition.is_none()
                && level.own.properties.is_empty()
            {
                continue;
            }
            if self.open.iter().any(|open| std::ptr::eq(*open, level.target)) {
                self.rows[parent].is_recursive = true;
                break;
            }
            let (fields, is_cut) = level.fields_within_limit();
            self.rows[parent].is_cut |= is_cut || depth > limits::NESTING;
            if depth > limits::NESTING {
                break;
            }
            self.open.push(level.target);
            self.may_collide |= self.rows.len() > first_child;
            for field in fields {
                if self.rows.len() > self.most {
                    break;
                }
                let (name, above) = (field.property.name.as_str(), &self.rows[parent].path);
                self.may_collide |= name.is_empty() || name.contains(['.', ':']);
                self.rows.push(Row {
                    path: if parent == 0 { name.to_owned() } else { [above, name].join(".") },
                    name,
                    depth,
                    parent,
                    required: field.required,
                    is_recursive: false,
                    is_cut: false,
                    value: value.of(&field.property.schema),
                    span: &field.property.span,
                });
                self.descend(self.rows.len() - 1);
            }
        }
        self.open.truncate(already_open);
    }

    /// A field called `a.b` and the field `b` of `a` want one path, and the theme's ids start with `ui:`.
    fn finish(mut self) -> Vec<Row<'a>> {
        if self.may_collide {
            let mut taken = FxHashSet::default();
            for (index, row) in self.rows.iter_mut().enumerate() {
                if row.path.starts_with("ui:") {
                    row.path.insert(0, '_');
                }
                while !taken.insert(row.path.clone()) {
                    row.path += &if row.path.ends_with("-2") { format!("-{index}") } else { "-2".to_owned() };
                }
            }
        }
        self.rows
    }
}
