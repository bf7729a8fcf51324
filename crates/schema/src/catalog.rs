//! Gathers the definitions of each Kind and named schema: copies become one, and those that differ are variants.

use std::{collections::BTreeMap, sync::Arc};

use portolan_model::{
    Code, Diagnostic, Span, SymbolId, counted, limits,
    schema::{Definitions, Kind, Origin, TemplateProblem, file_preference, version_priority},
};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::{
    diff,
    rows::{Row, expanded_rows, own_rows},
    stripped::only_drops_schema,
    value::Value,
};

/// One version of a Kind, or one named schema: the subject of a page.
pub struct Subject<'a> {
    /// Its symbol id.
    pub id: SymbolId,
    /// Its definitions, the main one first. There is at least one.
    pub variants: Vec<Variant<'a>>,
}

impl<'a> Subject<'a> {
    /// The definition that users install.
    pub fn main(&self) -> &Variant<'a> {
        &self.variants[0]
    }
}

/// One definition of a [`Subject`].
pub struct Variant<'a> {
    /// What sets it apart from the subject's others, such as `experimental`. Empty if there are none.
    pub label: String,
    /// The name of the Kind or of the schema.
    pub name: &'a str,
    /// The Kind, unless it is a named schema.
    pub kind: Option<&'a Arc<Kind>>,
    /// Whether it is a named schema of a file that has Kinds, which show its fields too.
    pub is_part: bool,
    /// The whole, and then its fields.
    pub rows: Vec<Row<'a>>,
    /// The limit that kept its fields from being listed in full, if one did.
    pub cut_by: Option<Limit>,
}

/// A limit on the fields of a [`Variant`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Limit {
    /// [`limits::FIELDS_PER_KIND`].
    OwnFields,
    /// [`limits::REFERENCED_FIELDS`].
    AllFields,
}

impl Variant<'_> {
    /// The finding that not all its fields are shown, if that is so.
    pub fn past_limit(&self) -> Option<Diagnostic> {
        let limit = match self.cut_by {
            Some(Limit::OwnFields) => counted(limits::FIELDS_PER_KIND, "field"),
            Some(Limit::AllFields) => format!("{} for all Kinds", counted(limits::REFERENCED_FIELDS, "field")),
            None if self.rows.iter().any(|row| row.is_cut) => counted(limits::NESTING, "level"),
            None => return None,
        };
        let message = format!("`{}` expands past the limit of {limit}, so not all are shown", self.name);
        Some(Diagnostic::new(Code::LimitExceeded, self.span().clone(), message))
    }

    /// Where it is defined.
    pub fn span(&self) -> &Span {
        self.rows[0].span
    }
}

/// The Kinds by group, name and version, and then the named schemas by name.
pub fn catalog<'a>(kinds: &'a [Arc<Kind>], files: &'a [Arc<Definitions>]) -> Vec<Subject<'a>> {
    let key = |kind: &'a Kind| (kind.group.as_str(), kind.name.as_str());
    let literal: FxHashSet<_> =
        kinds.iter().filter(|kind| kind.origin != Origin::Template).map(|kind| key(kind)).collect();
    let mut by_kind: BTreeMap<_, Vec<&Arc<Kind>>> = BTreeMap::new();
    for kind in kinds.iter().filter(|kind| kind.origin != Origin::Template || !literal.contains(&key(kind))) {
        by_kind.entry((key(kind), version_priority(&kind.version))).or_default().push(kind);
    }
    let mut by_name: BTreeMap<&SymbolId, Vec<_>> = BTreeMap::new();
    for file in files {
        let is_part = file.iter().any(|definition| definition.is_kind);
        for definition in file.iter().filter(|definition| !definition.is_kind && !definition.is_imported) {
            by_name.entry(&definition.id).or_default().push((definition, file, is_part));
        }
    }

    let mut by_kind: Vec<_> = by_kind.into_values().collect();
    by_kind.par_iter_mut().for_each(|kinds| kinds.sort_by_cached_key(|kind| preference(kind)));
    let mut variants = kind_variants(&by_kind.concat()).into_iter();
    let kinds: Vec<_> =
        by_kind.iter().map(|kinds| (kinds[0].id(), variants.by_ref().take(kinds.len()).collect::<Vec<_>>())).collect();
    let kinds = kinds.into_par_iter().map(|(id, variants)| subject(id, variants.into_iter()));
    let schemas = by_name.into_iter().collect::<Vec<_>>().into_par_iter().map(|(id, definitions)| {
        let variants = definitions.into_iter().map(|(definition, file, is_part)| {
            let rows = own_rows(Value::new(&definition.schema, file), &definition.span);
            let cut_by = (rows.len() > limits::FIELDS_PER_KIND).then_some(Limit::OwnFields);
            Variant { label: String::new(), name: &definition.name, kind: None, is_part, rows, cut_by }
        });
        subject(id.clone(), variants)
    });
    let mut subjects: Vec<_> = kinds.with_max_len(1).collect();
    subjects.par_extend(schemas);
    subjects
}

/// Flattens `kinds`. In each round, those that are left share equally what references may still add.
fn kind_variants<'a>(kinds: &[&'a Arc<Kind>]) -> Vec<Variant<'a>> {
    const ROUNDS: usize = 8;
    let root = |kind: &'a Kind| Value::new(&kind.schema, &kind.definitions);
    let unexpanded = |kind: &&'a Arc<Kind>| {
        let rows = own_rows(root(kind), &kind.span);
        let cut_by = match rows.len() > limits::FIELDS_PER_KIND {
            true => Some(Limit::OwnFields),
            false => (!kind.definitions.is_empty()).then_some(Limit::AllFields),
        };
        Variant { label: String::new(), name: &kind.name, kind: Some(kind), is_part: false, rows, cut_by }
    };
    let mut variants: Vec<_> = kinds.par_iter().with_max_len(1).map(unexpanded).collect();
    let mut spare = limits::REFERENCED_FIELDS;
    for _ in 0..ROUNDS {
        let left: Vec<_> =
            variants.iter_mut().zip(kinds).filter(|(it, _)| it.cut_by == Some(Limit::AllFields)).collect();
        let share = spare / left.len().max(1);
        let expand = |(variant, kind): (&mut Variant<'a>, &&'a Arc<Kind>)| {
            let (own, most) = (variant.rows.len(), limits::FIELDS_PER_KIND.min(variant.rows.len() + share));
            let Some(rows) = expanded_rows(root(kind), &kind.span, most) else {
                variant.cut_by =
                    Some(if most == limits::FIELDS_PER_KIND { Limit::OwnFields } else { Limit::AllFields });
                return None;
            };
            (variant.rows, variant.cut_by) = (rows, None);
            Some(variant.rows.len().saturating_sub(own))
        };
        let Some(added) = left.into_par_iter().with_max_len(1).filter_map(expand).reduce_with(|a, b| a + b) else {
            break;
        };
        spare -= added;
    }
    variants
}

/// Orders the definitions of a Kind so that the one that users install, and that the others are made from, is first.
pub(crate) fn preference(kind: &Kind) -> impl Ord + use<'_> {
    // Generators name a file after its Kind, whose plural may change the last letter.
    let stem = kind.name.to_lowercase();
    let is_bundled = !kind.span.file.stem().to_lowercase().contains(stem.trim_end_matches('y'));
    (
        file_preference(&kind.span.file, kind.resource.channel.as_deref()),
        kind.origin != Origin::Crd,
        is_bundled,
        &kind.span,
    )
}

/// A definition that only lacks descriptions or whole parts of the schema, as CRDs that are cut down for size do, is a copy too.
fn subject<'a>(id: SymbolId, definitions: impl Iterator<Item = Variant<'a>>) -> Subject<'a> {
    let covers = |full: &Variant<'_>, copy: &Variant<'_>| diff::covers(full, copy) || only_drops_schema(full, copy);
    let mut variants: Vec<Variant<'a>> = Vec::new();
    for definition in definitions {
        if variants.iter().any(|known| covers(known, &definition)) {
            continue;
        }
        match variants.iter().position(|known| covers(&definition, known)) {
            Some(index) => variants[index] = definition,
            None => variants.push(definition),
        }
    }
    if variants.len() > 1 {
        let labels = labels(&variants);
        variants.iter_mut().zip(labels).for_each(|(variant, label)| variant.label = label);
    }
    Subject { id, variants }
}

/// Their channels if each has its own, and else the first part of each one's path that no other has in that place.
fn labels(variants: &[Variant<'_>]) -> Vec<String> {
    let channels: Vec<_> = variants.iter().filter_map(|variant| variant.kind?.resource.channel.as_deref()).collect();
    let by_channel = channels.iter().collect::<FxHashSet<_>>().len() == variants.len();
    let mut users: BTreeMap<(usize, &str), usize> = BTreeMap::new();
    for part in variants.iter().flat_map(|variant| variant.span().file.as_str().split('/').enumerate()) {
        *users.entry(part).or_default() += 1;
    }
    let mut taken = FxHashSet::default();
    let label = |(index, variant): (usize, &Variant<'_>)| {
        let file = &variant.span().file;
        let own_folder = file.folder().split('/').enumerate().find(|part| users.get(part) == Some(&1));
        let name = if by_channel { channels[index] } else { own_folder.map_or(file.stem(), |(_, folder)| folder) };
        let mut label = name.replace(|letter: char| !letter.is_alphanumeric() && letter != '_', "-");
        while label.is_empty() || !taken.insert(label.clone()) {
            label = format!("{label}-{}", index + 1);
        }
        label
    };
    variants.iter().enumerate().map(label).collect()
}

/// The flaws of those Helm templates whose Kind no plain file defines.
pub fn unmended(problems: &[TemplateProblem], kinds: &[Arc<Kind>]) -> Vec<Diagnostic> {
    let literal: FxHashSet<_> =
        kinds.iter().filter(|kind| kind.origin != Origin::Template).map(|kind| &kind.name).collect();
    problems
        .iter()
        .filter(|problem| !literal.contains(&problem.kind))
        .map(|problem| problem.diagnostic.clone())
        .collect()
}
