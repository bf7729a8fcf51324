//! The fields of a struct as JSON has them: under their JSON names, with inlined structs flattened.

use std::sync::Arc;

use portolan_model::{
    field::{Constraints, Count},
    go::GoKind,
    limits,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::types::{Found, Types};
use crate::{
    declarations::{PackageDraft, add_badge, add_fact, add_item_facts, extras, linked},
    symbols::{AllowedValue, Symbol, SymbolKind},
};

/// The values of a longer enum are shown with its type only, not with each field.
const LONGEST_ENUM: usize = 64;

/// Places the fields of the struct `owner`, whose anchor is `anchor`, at `depth`.
pub(super) fn place_fields<'a>(
    page: &mut PackageDraft,
    types: &Types<'a>,
    owner: Found<'a>,
    anchor: &str,
    depth: usize,
) {
    // Past the limit, an inlined struct is still a row that links to its fields.
    let levels = if page.symbol_count() < limits::FIELDS_PER_KIND { limits::NESTING } else { 0 };
    let mut fields = json_fields(types, owner, levels);
    let own_names: FxHashSet<_> = owner.declared.members.iter().map(|field| field.name.as_str()).collect();
    fields.sort_by_key(|json| json.field.declared.json_name().is_none());
    for JsonField { field, level, .. } in fields {
        let is_shadowed = level > 0 && own_names.contains(field.declared.name.as_str());
        let anchor = [anchor, ".", &field.declared.name, if is_shadowed { "-inlined" } else { "" }].concat();
        if let Some(mut symbol) = page.symbol(field.declared, SymbolKind::Field, anchor.clone()) {
            symbol.depth = depth;
            describe(&mut symbol, field);
            add_from_type(page, types, &mut symbol, field);
            page.push(symbol);
            if !field.declared.members.is_empty() {
                place_fields(page, types, field, &anchor, depth + 1);
            }
        }
    }
}

/// A field of a struct, or of one that it inlines.
pub(crate) struct JsonField<'a> {
    pub(crate) field: Found<'a>,
    /// The struct that declares it.
    pub(crate) holder: Found<'a>,
    /// How many inlined structs it lies in.
    pub(crate) level: usize,
}

/// The exported fields of `owner`, and those that it inlines through up to `levels` structs and does not shadow.
pub(crate) fn json_fields<'a>(types: &Types<'a>, owner: Found<'a>, levels: usize) -> Vec<JsonField<'a>> {
    let mut fields = Vec::new();
    flatten(types, owner, (0, levels), &mut FxHashSet::default(), &mut fields);
    let mut shallowest = FxHashMap::default();
    for JsonField { field, level, .. } in &fields {
        let least: &mut usize = shallowest.entry(field.declared.json_name()).or_insert(*level);
        *least = *level.min(least);
    }
    fields.retain(|JsonField { field, level, .. }| {
        *level == 0 || field.declared.json_name().is_some_and(|name| shallowest[&Some(name)] == *level)
    });
    fields
}

/// Whether `owner` inlines, at any of `levels`, a type that was not read, and so has fields that nobody can list.
pub(crate) fn inlines_unknown<'a>(types: &Types<'a>, owner: Found<'a>, levels: usize) -> bool {
    let mut fields = Vec::new();
    flatten(types, owner, (0, levels), &mut FxHashSet::default(), &mut fields);
    fields.iter().any(|JsonField { field, .. }| {
        field.declared.is_inlined() && field.declared.name != "TypeMeta" && types.struct_of(*field).is_none()
    })
}

fn flatten<'a>(
    types: &Types<'a>,
    owner: Found<'a>,
    (level, levels): (usize, usize),
    seen: &mut FxHashSet<usize>,
    fields: &mut Vec<JsonField<'a>>,
) {
    if !seen.insert(std::ptr::from_ref(owner.declared).addr()) {
        return;
    }
    for field in owner.members() {
        fields.extend(field.declared.is_exported().then_some(JsonField { field, holder: owner, level }));
        if field.declared.is_inlined() && level < levels && !field.is_collection() {
            let inlined = types.struct_of(field);
            inlined.into_iter().for_each(|inlined| flatten(types, inlined, (level + 1, levels), seen, fields));
        }
    }
}

fn describe(symbol: &mut Symbol, field: Found<'_>) {
    let declared = field.declared;
    symbol.type_name = linked(&declared.detail.listing);
    let Some(name) = declared.json_name() else {
        symbol.required = false;
        return add_badge(symbol, if declared.is_inlined() { "inlined" } else { "not in JSON" }, None);
    };
    if name != declared.name {
        extras(symbol).other_name = Some(std::mem::replace(&mut symbol.name, name.to_owned()));
    }
    let marked =
        [&declared.comment, &field.package.comment].into_iter().find_map(|comment| comment.markers.as_ref()?.required);
    let is_omitted = declared.has_json_option("omitempty") || declared.has_json_option("omitzero");
    symbol.required = marked.unwrap_or(declared.tag("json").is_some() && !is_omitted);
    if let Some(form) = wire_form(field) {
        add_fact(
            symbol,
            if field.is_collection() && !form.starts_with("base64") { "Each item in JSON" } else { "In JSON" },
            form.to_owned().into(),
        );
    }
}

/// What JSON has for a type that is not written as its Go suggests.
fn wire_form(field: Found<'_>) -> Option<&str> {
    if let Some(marked) = field.declared.comment.markers.as_ref().and_then(|markers| markers.wire_type.as_deref()) {
        return Some(marked);
    }
    let (path, name) = field.type_key()?;
    Some(match (path.strip_prefix("k8s.io/apimachinery/pkg/").unwrap_or(path), name) {
        _ if field.declared.detail.go_type == "[]byte" => "base64 string",
        _ if field.declared.has_json_option("string") => "string",
        ("apis/meta/v1", "Time" | "MicroTime") | ("time", "Time") => "date-time string",
        ("apis/meta/v1", "Duration") => "duration string",
        ("api/resource", "Quantity") | ("util/intstr", "IntOrString") => "integer or string",
        ("runtime", "RawExtension") => "any object",
        ("encoding/json", "RawMessage") => "any value",
        (_, "JSON") if path.starts_with("k8s.io/apiextensions-apiserver/") => "any value",
        _ => return None,
    })
}

/// Adds what the markers and the constants of a field's type say. The field's own markers win.
fn add_from_type<'a>(page: &mut PackageDraft, types: &Types<'a>, symbol: &mut Symbol, field: Found<'a>) {
    let markers = field.declared.comment.markers.as_deref();
    let mut own = markers.map(|markers| markers.constraints.clone()).unwrap_or_default();
    own.default = own.default.or_else(|| types.value(field, markers?.default_constant.as_ref()?));
    let (mut items, mut in_collection) = (Constraints::default(), field.is_collection());
    let (mut constants, mut is_enum) = (&[][..], false);
    for found in types.chain(field).take_while(|found| found.declared.detail.kind != GoKind::Struct) {
        if let Some(markers) = &found.declared.comment.markers {
            inherit(if in_collection { &mut items } else { &mut own }, &markers.constraints);
            is_enum |= markers.is_enum;
        }
        constants = if constants.is_empty() { types.constants(found) } else { constants };
        in_collection |= found.is_collection();
    }
    let allowed = if in_collection { &mut items.allowed } else { &mut own.allowed };
    if (is_enum || !allowed.is_empty()) && (1..=LONGEST_ENUM).contains(&constants.len()) {
        extras(symbol).values = values(page, types, constants, allowed);
        *allowed = extras(symbol).values.iter().filter(|_| !in_collection).map(|value| value.value.clone()).collect();
    }
    add_item_facts(symbol, &items);
    symbol.constraints = (own != Constraints::default()).then(|| Arc::new(own));
}

/// The `allowed` values with their constants' comments. With no such list, the constants' values, each once.
fn values<'a>(
    page: &mut PackageDraft,
    types: &Types<'a>,
    constants: &[Found<'a>],
    allowed: &[serde_json::Value],
) -> Vec<AllowedValue> {
    let mut values: Vec<_> =
        allowed.iter().map(|value| AllowedValue { value: value.clone(), name: None, doc: None }).collect();
    for constant in constants {
        let Some(value) = types.value(*constant, &constant.declared.detail.value) else { continue };
        let (name, doc) = (Some(constant.declared.name.clone()), page.doc(&constant.declared.comment));
        match values.iter_mut().find(|known| known.value == value) {
            Some(known) if known.name.is_none() => *known = AllowedValue { value, name, doc },
            None if allowed.is_empty() => values.push(AllowedValue { value, name, doc }),
            _ => {}
        }
    }
    values
}

/// Fills in what `own` leaves open from the constraints of its type. Where both bound a count, both hold.
fn inherit(own: &mut Constraints, of_type: &Constraints) {
    macro_rules! fill {
        ($($field:ident),*) => { $(own.$field = own.$field.take().or_else(|| of_type.$field.clone());)* };
    }
    fill!(default, example, format, pattern, minimum, maximum, multiple_of, list_type, map_type);
    let narrow = |own: &mut Count, other: Count| {
        *own = Count { min: own.min.max(other.min), max: own.max.into_iter().chain(other.max).min() };
    };
    narrow(&mut own.length, of_type.length);
    narrow(&mut own.items, of_type.items);
    narrow(&mut own.properties, of_type.properties);
    own.exclusive_minimum |= of_type.exclusive_minimum && own.minimum == of_type.minimum;
    own.exclusive_maximum |= of_type.exclusive_maximum && own.maximum == of_type.maximum;
    own.nullable |= of_type.nullable;
    own.unique_items |= of_type.unique_items;
    own.preserve_unknown_fields |= of_type.preserve_unknown_fields;
    if own.allowed.is_empty() {
        own.allowed.clone_from(&of_type.allowed);
    }
    if own.list_map_keys.is_empty() {
        own.list_map_keys.clone_from(&of_type.list_map_keys);
    }
    own.rules.extend(of_type.rules.iter().cloned());
}
