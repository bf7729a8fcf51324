//! Holds a manifest against a schema. A fault is what is wrong whatever a partial manifest leaves out.

use portolan_model::{
    Code,
    field::Constraints,
    limits,
    manifest::{Manifest, is_placeholder},
    schema::{Composition, Kind, Origin, Schema},
    yaml::{Value as Shape, Yaml},
};
use rustc_hash::FxHashMap;

use super::{
    cel::{self, Verdict},
    defaults::{Defaulter, drop_repeated_keys, is_nullable},
    fault::{Cause, Fault, one_for_each_mistake},
    scalars, stand_ins,
};
use crate::{Value, builtin, logic, short_name};

/// How many values and fields may be looked at for one manifest.
pub(super) const STEPS: usize = 2_000_000;
/// What a branch with a reference costs, since its fields are gathered from all that it inherits.
const REFERENCE_STEPS: usize = 100;

/// How much of an object a manifest is meant to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Extent {
    Whole,
    /// It may leave anything out.
    Part,
    /// It shows a few fields, and says nothing of the others: they need not have their defaults.
    Fragment,
}

/// How a manifest is presented, which decides what it may get away with.
#[derive(Clone, Copy)]
pub(super) struct Showing {
    pub(super) extent: Extent,
    /// Whether a guide shows it, so that a value may be an instruction to the reader.
    pub(super) in_guide: bool,
}

/// The faults of `manifest` as an object of `kind`.
pub(super) fn faults(kind: &Kind, manifest: &Manifest, Showing { extent, in_guide }: Showing) -> Vec<Fault> {
    let (schema, is_crd) = (Value::new(&kind.schema, &kind.definitions), !matches!(kind.origin, Origin::OpenApi(_)));
    let (mut tree, mut repeats) = (manifest.tree.clone(), Vec::new());
    drop_repeated_keys(&mut tree, &mut repeats);
    // Where something is left out, a field that is not shown need not have its default.
    let has_gaps = !manifest.gaps.is_empty() || extent == Extent::Fragment;
    let mut defaulter = Defaulter { steps: if is_crd && !has_gaps { STEPS } else { 0 } };
    defaulter.complete(&mut tree, schema);
    let is_complete = !has_gaps && (defaulter.steps > 0 || !is_crd) && !has_stand_in(&tree);
    let mut walk = Walk {
        kind,
        is_crd,
        is_kubernetes: builtin::is_kubernetes(kind),
        in_guide,
        gaps: &manifest.gaps,
        empty_key_before: FxHashMap::default(),
        path: String::new(),
        faults: Vec::new(),
        doubts: 0,
        instructions: 0,
        steps: STEPS,
        depth: 0,
        rules: cel::Evaluator::default(),
    };
    walk.note_empty_keys(&manifest.tree);
    let is_partial = extent != Extent::Whole || !is_complete;
    let name = manifest.tree.get("kind").unwrap_or(&tree);
    walk.value(name, &tree, schema, Mode { is_partial, in_branch: false, keeps_unknown: false, is_map_value: false });
    if walk.steps == 0 {
        let message = format!("this {} is too large to check in full", kind.name);
        return vec![Fault::at(name, Code::LimitExceeded, message)];
    }
    // What a gap leaves out may be the start of a further item or object.
    walk.faults.extend(repeats.into_iter().filter(|_| manifest.gaps.is_empty()));
    one_for_each_mistake(walk.faults)
}

/// Whether a key is a placeholder, or a directive of a patch such as `$patch`.
fn has_stand_in(node: &Yaml) -> bool {
    let in_entry = |(key, value): &(Yaml, Yaml)| is_placeholder(key) || has_stand_in(value);
    node.entries().iter().any(in_entry) || node.items().iter().any(has_stand_in)
}

#[derive(Clone, Copy)]
pub(super) struct Mode {
    /// Whether what is absent may only be left out.
    pub(super) is_partial: bool,
    /// Whether the schema is a branch of `oneOf` or the like, which declares only the fields that it tests.
    pub(super) in_branch: bool,
    /// Whether the value is an item of a list that keeps unknown fields.
    pub(super) keeps_unknown: bool,
    /// Whether it is a value of a map.
    pub(super) is_map_value: bool,
}

/// Whether a value fits a branch.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fit {
    Yes,
    No,
    /// It depends on what is left out.
    Maybe,
}

pub(super) struct Walk<'w> {
    pub(super) kind: &'w Kind,
    /// Whether the schema at hand is a CRD's, and not OpenAPI's.
    pub(super) is_crd: bool,
    /// Whether the Kind is built in.
    pub(super) is_kubernetes: bool,
    pub(super) in_guide: bool,
    gaps: &'w [(u32, u32)],
    /// For the line and column of each key that follows one with no value, the name of that one.
    pub(super) empty_key_before: FxHashMap<(u32, u32), &'w str>,
    /// Such as `spec.rules[0].name`.
    pub(super) path: String,
    pub(super) faults: Vec<Fault>,
    /// How often something could not be judged.
    pub(super) doubts: usize,
    /// How many values told the reader what to write.
    instructions: usize,
    steps: usize,
    depth: usize,
    rules: cel::Evaluator,
}

impl<'w> Walk<'w> {
    fn note_empty_keys(&mut self, node: &'w Yaml) {
        for pair in node.entries().windows(2).filter(|pair| pair[0].1.value == Shape::Null) {
            let (empty, next) = (&pair[0].0, &pair[1].0);
            self.empty_key_before.extend(empty.text().map(|name| ((next.line, next.column), name)));
        }
        node.entries().iter().map(|(_, value)| value).chain(node.items()).for_each(|inner| self.note_empty_keys(inner));
    }

    /// Whether the API server sets the status itself, and drops the one that it is sent.
    pub(super) fn ignores_status(&self) -> bool {
        !self.is_crd || self.kind.resource.subresources.iter().any(|name| name == "status")
    }

    /// Checks `node`. A fault of a whole list or object is placed at `label`, which is its key if it has one.
    pub(super) fn value(&mut self, label: &Yaml, node: &Yaml, schema: Value<'_>, mode: Mode) {
        let steps = if mode.in_branch && schema.own.reference.is_some() { REFERENCE_STEPS } else { 1 };
        if !self.spend(steps) || self.depth > 2 * limits::NESTING || is_placeholder(node) {
            return self.doubts += 1;
        }
        if node.value == Shape::Null {
            let is_listed = |of: &Constraints| of.allowed.is_empty() || of.allowed.iter().any(|value| value.is_null());
            let is_allowed = is_nullable(schema) && schema.constraints().is_none_or(|of| is_listed(&of));
            if self.is_crd && !is_allowed && schema.json_type().is_some() {
                self.absent(label, mode, Cause::Value, |path| format!("{path} has no value"));
            }
            return;
        }
        if self.in_guide && stand_ins::is_instruction(node, schema) {
            self.instructions += 1;
            return self.doubts += 1;
        }
        if let Some((message, hint)) = scalars::wrong_type(node, schema, self.is_crd) {
            let place = if node.text().is_some() { node } else { label };
            let cause = if node.entries().is_empty() { Cause::Value } else { Cause::UnknownKeys };
            return self.unless_misplaced(label, node, |walk| {
                let fault = walk.invalid(place, &message);
                (fault.hint, fault.cause) = (hint, cause);
                fault.is_doubtful |= scalars::is_raw_json(schema);
            });
        }
        let (known_faults, known_instructions) = (self.faults.len(), self.instructions);
        let constraints = schema.constraints();
        let constraints = constraints.as_deref();
        self.depth += 1;
        match &node.value {
            Shape::Map(_) => self.object(label, node, schema, mode),
            Shape::List(items) => self.list(label, items, schema, mode),
            _ => {}
        }
        // To a built-in Kind an empty string is no value, and in a guide it is one for the reader to give.
        let is_unset = node.text() == Some("") && (!self.is_crd || self.in_guide && !mode.in_branch);
        match scalars::broken_constraint(node, schema, self.is_crd) {
            Some(_) if is_unset => self.instructions += 1,
            Some((message, hint)) => {
                self.invalid(if node.text().is_some() { node } else { label }, &message).hint = hint
            }
            None => {}
        }
        let inherited = schema.target.composition.as_ref().filter(|_| !std::ptr::eq(schema.own, schema.target));
        for composition in schema.own.composition.iter().chain(inherited) {
            self.branches(label, node, (schema, composition), mode);
        }
        self.depth -= 1;
        // A rule takes it for granted that the value fits its schema.
        if !self.faults[known_faults..].iter().all(|fault| !fault.refuses() || fault.cause == Cause::Rule) {
            return;
        }
        if let Some(definition) = schema.definition().filter(|_| self.is_kubernetes) {
            self.beyond_schema(label, node, short_name(&definition.name), mode);
        }
        match constraints.filter(|constraints| !constraints.rules.is_empty()) {
            Some(_) if self.instructions > known_instructions => self.doubts += 1,
            Some(constraints) => self.rules(label, node, (schema, constraints), mode),
            None => {}
        }
    }

    /// Checks `node` under a further `step` of the path.
    pub(super) fn inside(&mut self, step: std::fmt::Arguments<'_>, check: impl FnOnce(&mut Self)) {
        let length = self.path.len();
        let _ = std::fmt::Write::write_fmt(&mut self.path, step);
        check(self);
        self.path.truncate(length);
    }

    /// Gives whether there were `steps` left to take.
    pub(super) fn spend(&mut self, steps: usize) -> bool {
        self.steps = self.steps.saturating_sub(steps);
        self.steps > 0
    }

    /// The value at hand, for the start of a message.
    pub(super) fn subject(&self) -> String {
        match self.path.strip_prefix('.') {
            Some(path) => format!("`{path}`"),
            None => format!("this {}", self.kind.name),
        }
    }

    /// Reports that the value at hand is as `predicate` says.
    pub(super) fn invalid(&mut self, place: &Yaml, predicate: &str) -> &mut Fault {
        self.add(Fault::at(place, Code::InvalidExample, format!("{} {predicate}", self.subject())))
    }

    pub(super) fn add(&mut self, fault: Fault) -> &mut Fault {
        let index = self.faults.len();
        self.faults.push(fault);
        &mut self.faults[index]
    }

    /// Reports that something is missing, unless it may only be left out.
    pub(super) fn absent(&mut self, place: &Yaml, mode: Mode, cause: Cause, message: impl FnOnce(&str) -> String) {
        if mode.is_partial {
            return self.doubts += 1;
        }
        self.add(Fault { cause, ..Fault::at(place, Code::InvalidExample, message(&self.subject())) });
    }

    /// Reports, unless a `...` between `above` and `node` may stand for the levels that `node` is really in.
    pub(super) fn unless_misplaced(&mut self, above: &Yaml, node: &Yaml, report: impl FnOnce(&mut Self)) {
        if self.gap_columns(above, node).any(|column| column < node.column) { self.doubts += 1 } else { report(self) }
    }

    /// Whether a `...` stands among the siblings before `key`, which may then have lost its indentation too.
    pub(super) fn follows_gap(&self, above: &Yaml, key: &Yaml) -> bool {
        self.gap_columns(above, key).any(|column| column <= key.column)
    }

    fn gap_columns(&self, above: &Yaml, node: &Yaml) -> impl Iterator<Item = u32> {
        const MOST_GAPS: usize = 64;
        let after = self.gaps.partition_point(|(line, _)| *line <= above.line);
        self.gaps[after..].iter().take(MOST_GAPS).take_while(|(line, _)| *line < node.line).map(|(_, column)| *column)
    }

    fn branches(&mut self, label: &Yaml, node: &Yaml, (schema, composition): (Value<'_>, &Composition), mode: Mode) {
        let mode = Mode { in_branch: true, ..mode };
        composition.all_of.iter().for_each(|part| self.value(label, node, schema.of(part), mode));
        // For each keyword: its words, its branches, and how many of those must fit.
        let keywords = [
            (logic::ANY_OF, &composition.any_of[..], 1..=usize::MAX),
            (logic::ONE_OF, &composition.one_of[..], 1..=1),
            (logic::NOT, composition.not.as_slice(), 0..=0),
        ];
        for (words, branches, wanted) in keywords.into_iter().filter(|(_, branches, _)| !branches.is_empty()) {
            let fits: Vec<_> = branches.iter().map(|branch| self.fit(label, node, schema, branch, mode)).collect();
            let least = fits.iter().filter(|fit| **fit == Fit::Yes).count();
            let most = fits.iter().filter(|fit| **fit != Fit::No).count();
            if least > *wanted.end() || most < *wanted.start() {
                let predicate = match (most, wanted.end()) {
                    (0, _) => "fits none of the forms that it may have",
                    (_, 0) => "has a form that it must not have",
                    _ => "fits several forms, and must fit exactly one",
                };
                let forms = logic::conditions(schema).into_iter().find(|(label, _)| *label == words);
                let hint = forms.map(|(label, forms)| format!("{}: {}", label.to_lowercase(), forms.join("; ")));
                let fault = self.invalid(label, predicate);
                (fault.hint, fault.cause) = (hint, if most > 0 { Cause::Choice } else { Cause::Value });
            } else if !wanted.contains(&least) || !wanted.contains(&most) {
                self.doubts += 1;
            }
        }
    }

    fn fit(&mut self, label: &Yaml, node: &Yaml, schema: Value<'_>, branch: &Schema, mode: Mode) -> Fit {
        let (faults, doubts) = (self.faults.len(), self.doubts);
        self.value(label, node, schema.of(branch), mode);
        let has_faults = self.faults.drain(faults..).any(|fault| fault.refuses());
        match (has_faults, std::mem::replace(&mut self.doubts, doubts) > doubts) {
            (true, _) => Fit::No,
            (false, true) => Fit::Maybe,
            (false, false) => Fit::Yes,
        }
    }

    fn rules(&mut self, label: &Yaml, node: &Yaml, (schema, constraints): (Value<'_>, &Constraints), mode: Mode) {
        let without_status =
            (self.path.is_empty() && self.ignores_status() && node.get("status").is_some()).then(|| {
                let entries = node.entries().iter().filter(|(key, _)| key.text() != Some("status"));
                Yaml { value: Shape::Map(entries.cloned().collect()), ..*node }
            });
        let node = without_status.as_ref().unwrap_or(node);
        for (rule, verdict) in self.rules.judge(&constraints.rules, node, schema, mode.is_partial) {
            let mut fault = match verdict {
                Verdict::Holds => continue,
                Verdict::Unknown => {
                    self.doubts += 1;
                    continue;
                }
                Verdict::Skipped(cause) => {
                    let message = format!("a rule of {} is not checked: {cause}", self.subject());
                    Fault::at(label, Code::SkippedRule, message)
                }
                Verdict::Failed(cause) => {
                    let message = format!("{} makes a rule fail: {}", self.subject(), scalars::brief(&cause));
                    let place = if node.text().is_some() { node } else { label };
                    Fault { cause: Cause::Rule, ..Fault::at(place, Code::InvalidExample, message) }
                }
                Verdict::Broken => {
                    let path: Vec<_> = rule.field_path.iter().flat_map(|path| path.split('.').skip(1)).collect();
                    let place = node.at(&path).filter(|found| found.text().is_some()).unwrap_or(label);
                    let said = rule.message.as_deref().filter(|message| !message.trim().is_empty());
                    let message =
                        format!("{} breaks a rule: {}", self.subject(), scalars::brief(said.unwrap_or(&rule.rule)));
                    Fault { cause: Cause::Rule, ..Fault::at(place, Code::InvalidExample, message) }
                }
            };
            if !fault.message.ends_with(&scalars::brief(&rule.rule)) {
                fault.hint = Some(format!("the rule is `{}`", scalars::brief(&rule.rule)));
            }
            self.faults.push(fault);
        }
    }
}
