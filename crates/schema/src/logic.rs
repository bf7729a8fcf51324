//! Puts `allOf`, `anyOf`, `oneOf` and `not` into words.

use portolan_model::schema::{Composition, Schema};

use super::value::{Value, short_name};

/// Each logical keyword of `value` that its type and its fields do not already show: a label, and a text a branch.
pub fn conditions(value: Value<'_>) -> Vec<(&'static str, Vec<String>)> {
    let Some(composition) = value.own.composition.as_ref().or(value.target.composition.as_ref()) else {
        return Vec::new();
    };
    let shown_as_type = value.alternatives();
    let is_said = |branches: &[Schema]| {
        std::ptr::eq(branches, shown_as_type) && branches.iter().all(|branch| branch.constraints.is_none())
    };
    let keywords = keywords(composition).filter(|(_, branches)| !is_said(branches));
    let described = keywords.map(|(label, branches)| {
        let texts = branches.iter().map(|branch| describe(value.of(branch)));
        (label, texts.filter(|text| label != ALL_OF || text != ANYTHING).collect::<Vec<_>>())
    });
    described.filter(|(_, texts)| !texts.is_empty()).collect()
}

/// The label of `allOf`.
pub(crate) const ALL_OF: &str = "All of";
/// The label of `anyOf`.
pub(crate) const ANY_OF: &str = "At least one of";
/// The label of `oneOf`.
pub(crate) const ONE_OF: &str = "Exactly one of";
/// The label of `not`.
pub(crate) const NOT: &str = "Not";
const ANYTHING: &str = "anything";

fn keywords(composition: &Composition) -> impl Iterator<Item = (&'static str, &[Schema])> {
    let Composition { all_of, any_of, one_of, not, .. } = composition;
    let all = [(ALL_OF, &all_of[..]), (ANY_OF, any_of), (ONE_OF, one_of), (NOT, not.as_slice())];
    all.into_iter().filter(|(_, branches)| !branches.is_empty())
}

/// Such as "host + port" for a branch that requires both, or `type (allowed "IP")`.
fn describe(branch: Value<'_>) -> String {
    if let Some(definition) = branch.definition() {
        return short_name(&definition.name).to_owned();
    }
    let schema = branch.own;
    let declared = schema.properties.iter().filter(|field| field.required).map(|field| field.name.as_str());
    let undeclared = schema.composition.iter().flat_map(|composition| &composition.required).map(String::as_str);
    let mut parts = vec![declared.chain(undeclared).collect::<Vec<_>>().join(" + ")];
    parts
        .extend(schema.json_type.filter(|_| schema.properties.is_empty()).map(|json_type| json_type.name().to_owned()));
    if let Some(constraints) = &schema.constraints {
        let statements = constraints.statements().into_iter();
        parts.extend(statements.map(|said| format!("{} {}", said.label.to_lowercase(), said.values.join(" "))));
        parts.extend(constraints.rules.iter().map(|rule| rule.rule.clone()));
    }
    // A field with a type is declared here, and has a row of its own. The others are checks on the parent's fields.
    let checks =
        schema.properties.iter().filter(|field| field.schema.json_type.is_none() && field.schema.reference.is_none());
    let nested = checks
        .map(|field| (field.name.as_str(), &field.schema))
        .chain(schema.items.as_deref().map(|items| ("items", items)));
    for (name, text) in nested.map(|(name, schema)| (name, describe(branch.of(schema)))) {
        parts.extend((text != ANYTHING).then(|| format!("{name} ({text})")));
    }
    for (label, branches) in schema.composition.iter().flat_map(|composition| keywords(composition)) {
        let texts: Vec<_> = branches.iter().map(|inner| describe(branch.of(inner))).collect();
        parts.push(format!("{} ({})", label.to_lowercase(), texts.join("; ")));
    }
    parts.retain(|part| !part.is_empty());
    if parts.is_empty() { ANYTHING.to_owned() } else { parts.join(", ") }
}
