//! Checks the paths in a guide's prose that start with one of the project's Kinds, such as `Widget.spec.size`.

use portolan_model::{Code, Diagnostic, Severity, diagnostic::nearest, prose::Mention, schema::Kind};

use super::{
    Checker,
    guide::{Surroundings, has_stem, segments},
    is_misspelling,
};
use crate::Value;

/// The starts of words with which a paragraph speaks of a field that is gone, or not there yet.
const ANOTHER_TIME: [&str; 9] =
    ["remov", "renam", "deprecat", "replaced", "previous", "former", "longer", "future", "propos"];

/// Where a path leaves a schema.
struct Stray<'a> {
    /// How many of its names are fields.
    depth: usize,
    /// The object that lacks the next.
    holder: Value<'a>,
}

impl Checker {
    pub(super) fn starts_with_own_kind(&self, path: &str) -> bool {
        let first = path.split('.').next().unwrap_or_default();
        self.own.iter().any(|kind| kind.name.eq_ignore_ascii_case(first))
    }

    /// The finding for `mention`, unless it is right or `reported` has its wrong part already.
    pub(super) fn stale(
        &self,
        mention: &Mention,
        around: &Surroundings<'_>,
        reported: &mut Vec<String>,
    ) -> Option<Diagnostic> {
        const MOST_REPORTED: usize = 200;
        let names = segments(&mention.text);
        let (first, path) = names.split_first().filter(|(_, path)| !path.is_empty())?;
        let own = self.own.iter().find(|kind| kind.name.eq_ignore_ascii_case(first))?;
        // Without `spec` or `status`, it is more often a file, a group, a key of a configuration or a name in Go.
        let is_rooted = ["spec", "status"].contains(&path[0]);
        if !is_rooted && own.name != *first {
            return None;
        }
        let namesakes = self.called(&own.name).chain(self.built_in().filter(|kind| kind.name == own.name));
        let strays: Option<Vec<_>> = namesakes.map(|kind| stray(kind, path)).collect();
        let Stray { depth, holder } = strays?.into_iter().rev().max_by_key(|stray| stray.depth)?;
        let fields = holder.fields();
        let near = nearest(path[depth], fields.iter().map(|field| field.property.name.as_str()));
        let is_plain = is_rooted || depth > 0 || near.is_some_and(|near| is_misspelling(path[0], near));
        let is_in_go = path.iter().any(|name| name.starts_with(char::is_uppercase));
        let message = format!("{} has no field `{}`", own.name, path[..=depth].join("."));
        if !is_plain || is_in_go || has_stem(around.lead, &ANOTHER_TIME) || reported.contains(&message) {
            return None;
        }
        if reported.len() < MOST_REPORTED {
            reported.push(message.clone());
        }
        let mut holders = fields.iter().filter(|field| holder.of(&field.property.schema).field(path[depth]).is_some());
        let hint = holders.next().map(|field| format!("`{}` has a field of that name", field.property.name));
        let hint = hint.or(near.map(|near| format!("did you mean `{near}`?")));
        let finding = Diagnostic { hint, ..Diagnostic::new(Code::StaleMention, mention.span.clone()?, message) };
        // A guide about migrating names the old fields on purpose.
        Some(if around.is_about_migrating { Diagnostic { severity: Severity::Note, ..finding } } else { finding })
    }
}

/// Where `path` leaves the schema of `kind`, if it does. It may leave out `spec`.
fn stray<'a>(kind: &'a Kind, path: &[&str]) -> Option<Stray<'a>> {
    let root = Value::new(&kind.schema, &kind.definitions);
    if ["metadata", "apiVersion", "kind"].contains(&path[0]) {
        return None;
    }
    let spec = root.field("spec").filter(|_| root.field(path[0]).is_none() && !["spec", "status"].contains(&path[0]));
    let mut value = spec.unwrap_or(root);
    for (depth, name) in path.iter().enumerate() {
        let holder = value.levels().find(|level| !level.is_list())?;
        let fields = holder.fields();
        // What follows a map, a scalar or an open object is a key or a value, which no schema lists.
        if fields.is_empty()
            || holder.keeps_unknown_fields()
            || kind.resource.keeps_unknown_fields
            || *name == "metadata"
        {
            return None;
        }
        match fields.iter().find(|field| field.property.name.eq_ignore_ascii_case(name)) {
            Some(field) => value = holder.of(&field.property.schema),
            None => return Some(Stray { depth, holder }),
        }
    }
    None
}
