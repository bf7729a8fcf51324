//! Holds a manifest against a schema. A fault is what is wrong whatever a partial manifest leaves out.

use portolan_model::{
    Code,
    field::Constraints,
    limits,
    manifest::{Manifest, is_placeholder},
    schema::{Composition, Kind, Origin, Schema},
    yaml::{Value as Shape, Yaml},
};

use super::{
    cel::{self, Verdict},
    defaults::{Defaulter, is_nullable},
    scalars,
};
use crate::{Value, logic::conditions};

/// How many values and fields may be looked at for one manifest.
const STEPS: usize = 2_000_000;
/// What a branch with a reference costs, since its fields are gathered from all that it inherits.
const REFERENCE_STEPS: usize = 100;

/// A finding, placed in its manifest.
pub(super) struct Fault {
    pub(super) line: u32,
    pub(super) column: u32,
    pub(super) length: u32,
    pub(super) code: Code,
    pub(super) message: String,
    pub(super) hint: Option<String>,
    /// Whether it may be meant, and so is only a note.
    pub(super) is_doubtful: bool,
    /// Whether a CEL rule found it, so that the value has the shape that further rules expect.
    is_rule: bool,
}

impl Fault {
    pub(super) fn at(node: &Yaml, code: Code, message: String) -> Self {
        let length = if let Shape::Plain(text) = &node.value { text.len() as u32 } else { 0 };
        Self {
            line: node.line,
            column: node.column,
            length,
            code,
            message,
            hint: None,
            is_doubtful: false,
            is_rule: false,
        }
    }
}

/// How a manifest is presented, which decides what it may get away with.
#[derive(Clone, Copy)]
pub(super) struct Showing {
    /// Whether it is meant to be a whole object. If not, it may leave anything out.
    pub(super) is_whole: bool,
    /// Whether a guide shows it, so that a value may be an instruction to the reader.
    pub(super) in_guide: bool,
}

/// The faults of `manifest` as an object of `kind`.
pub(super) fn faults(kind: &Kind, manifest: &Manifest, Showing { is_whole, in_guide }: Showing) -> Vec<Fault> {
    let (schema, is_crd) = (Value::new(&kind.schema, &kind.definitions), !matches!(kind.origin, Origin::OpenApi(_)));
    let mut tree = manifest.tree.clone();
    // Where something is left out, a field that is not shown need not have its default.
    let mut defaulter = Defaulter { steps: if is_crd && manifest.gaps.is_empty() { STEPS } else { 0 } };
    defaulter.complete(&mut tree, schema);
    let is_complete = manifest.gaps.is_empty() && (defaulter.steps > 0 || !is_crd) && !has_stand_in(&tree);
    let mut walk = Walk {
        kind,
        is_crd,
        in_guide,
        gaps: &manifest.gaps,
        path: String::new(),
        faults: Vec::new(),
        doubts: 0,
        steps: STEPS,
        depth: 0,
        rules: cel::Evaluator::default(),
    };
    let keeps_unknown = schema.constraints().is_some_and(|constraints| constraints.preserve_unknown_fields);
    let mode = Mode { is_partial: !is_whole || !is_complete, in_branch: false, keeps_unknown };
    let name = manifest.tree.get("kind").unwrap_or(&tree);
    walk.value(name, &tree, schema, mode);
    if walk.steps == 0 {
        let message = format!("this {} is too large to check in full", kind.name);
        return vec![Fault::at(name, Code::LimitExceeded, message)];
    }
    walk.faults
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
    /// Whether the schema keeps unknown fields at any depth.
    pub(super) keeps_unknown: bool,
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
    pub(super) is_crd: bool,
    in_guide: bool,
    gaps: &'w [(u32, u32)],
    /// Such as `spec.rules[0].name`.
    pub(super) path: String,
    pub(super) faults: Vec<Fault>,
    /// How often something could not be judged.
    pub(super) doubts: usize,
    steps: usize,
    depth: usize,
    rules: cel::Evaluator,
}

impl Walk<'_> {
    /// Checks `node`. A fault of a whole list or object is placed at `label`, which is its key if it has one.
    pub(super) fn value(&mut self, label: &Yaml, node: &Yaml, schema: Value<'_>, mode: Mode) {
        let steps = if mode.in_branch && schema.own.reference.is_some() { REFERENCE_STEPS } else { 1 };
        if !self.spend(steps) || self.depth > 2 * limits::NESTING || is_placeholder(node) {
            return self.doubts += 1;
        }
        if node.value == Shape::Null {
            if self.is_crd && !is_nullable(schema) && schema.json_type().is_some() {
                self.absent(label, mode, |path| format!("{path} has no value"));
            }
            return;
        }
        if self.in_guide && scalars::is_instruction(node, schema) {
            return self.doubts += 1;
        }
        if let Some((message, hint)) = scalars::wrong_type(node, schema, self.is_crd) {
            let place = if node.text().is_some() { node } else { label };
            return self.unless_misplaced(label, node, |walk| walk.invalid(place, &message).hint = hint);
        }
        let (known_faults, constraints) = (self.faults.len(), schema.constraints());
        let constraints = constraints.as_deref();
        self.depth += 1;
        match &node.value {
            Shape::Map(_) => self.object(label, node, schema, mode),
            Shape::List(items) => self.list(label, items, schema, mode),
            _ => {}
        }
        if let Some((message, hint)) = constraints.and_then(|constraints| scalars::broken_constraint(node, constraints))
        {
            self.invalid(if node.text().is_some() { node } else { label }, &message).hint = hint;
        }
        let inherited = schema.target.composition.as_ref().filter(|_| !std::ptr::eq(schema.own, schema.target));
        for composition in schema.own.composition.iter().chain(inherited) {
            self.branches(label, node, (schema, composition), mode);
        }
        self.depth -= 1;
        // A rule takes it for granted that the value fits its schema.
        let is_sound = self.faults[known_faults..].iter().all(|fault| fault.code == Code::SkippedRule || fault.is_rule);
        if let Some(constraints) = constraints.filter(|constraints| is_sound && !constraints.rules.is_empty()) {
            self.rules(label, node, (schema, constraints), mode);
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
    pub(super) fn absent(&mut self, place: &Yaml, mode: Mode, message: impl FnOnce(&str) -> String) {
        if mode.is_partial {
            return self.doubts += 1;
        }
        self.add(Fault::at(place, Code::InvalidExample, message(&self.subject())));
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
            ("At least one of", &composition.any_of[..], 1..=usize::MAX),
            ("Exactly one of", &composition.one_of[..], 1..=1),
            ("Not", composition.not.as_slice(), 0..=0),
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
                let forms = conditions(schema).into_iter().find(|(label, _)| *label == words);
                let hint = forms.map(|(label, forms)| format!("{}: {}", label.to_lowercase(), forms.join("; ")));
                self.invalid(label, predicate).hint = hint;
            } else if !wanted.contains(&least) || !wanted.contains(&most) {
                self.doubts += 1;
            }
        }
    }

    fn fit(&mut self, label: &Yaml, node: &Yaml, schema: Value<'_>, branch: &Schema, mode: Mode) -> Fit {
        let (faults, doubts) = (self.faults.len(), self.doubts);
        self.value(label, node, schema.of(branch), mode);
        let has_faults = self.faults.drain(faults..).any(|fault| fault.code != Code::SkippedRule);
        match (has_faults, std::mem::replace(&mut self.doubts, doubts) > doubts) {
            (true, _) => Fit::No,
            (false, true) => Fit::Maybe,
            (false, false) => Fit::Yes,
        }
    }

    fn rules(&mut self, label: &Yaml, node: &Yaml, (schema, constraints): (Value<'_>, &Constraints), mode: Mode) {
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
                Verdict::Broken => {
                    let path: Vec<_> = rule.field_path.iter().flat_map(|path| path.split('.').skip(1)).collect();
                    let place = node.at(&path).filter(|found| found.text().is_some()).unwrap_or(label);
                    let said = rule.message.as_deref().filter(|message| !message.trim().is_empty());
                    let message =
                        format!("{} breaks a rule: {}", self.subject(), scalars::brief(said.unwrap_or(&rule.rule)));
                    Fault { is_rule: true, ..Fault::at(place, Code::InvalidExample, message) }
                }
            };
            if fault.code == Code::SkippedRule || rule.message.is_some() {
                fault.hint = Some(format!("the rule is `{}`", scalars::brief(&rule.rule)));
            }
            self.faults.push(fault);
        }
    }
}
