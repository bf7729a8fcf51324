//! Lets the writer of a manifest ask what the checks make of a value.

use portolan_model::{field::Rule, manifest::Manifest, schema::Kind};
use serde_json::Value as Json;

use super::{
    cel::{Evaluator, Verdict},
    defaults::Defaulter,
    fault::Fault,
    walk::{self, Extent, STEPS, Showing},
};
use crate::Value;

/// The trials for one manifest, which share one manifest's limits.
pub(crate) struct Trial {
    defaulter: Defaulter,
    evaluator: Evaluator,
}

impl Trial {
    pub(crate) fn new() -> Self {
        Self { defaulter: Defaulter { steps: STEPS }, evaluator: Evaluator::default() }
    }

    /// Those of `rules` that refuse `value`, once it has the defaults of `schema`.
    pub(crate) fn refusing<'r>(&mut self, rules: &'r [Rule], value: &Json, schema: Value<'_>) -> Vec<&'r Rule> {
        if rules.is_empty() {
            return Vec::new();
        }
        let mut node = self.defaulter.written(value, (0, 0));
        self.defaulter.complete(&mut node, schema);
        let verdicts = self.evaluator.judge(rules, &node, schema, false).into_iter();
        verdicts.filter(|(_, verdict)| matches!(verdict, Verdict::Broken | Verdict::Failed(_))).map(|it| it.0).collect()
    }

    /// Why the API server would refuse `object` as one of `kind`.
    pub(crate) fn refusals(&mut self, kind: &Kind, object: &Json) -> Vec<String> {
        let manifest = Manifest { tree: self.defaulter.written(object, (0, 0)), ..Manifest::default() };
        let faults = walk::faults(kind, &manifest, Showing { extent: Extent::Whole, in_guide: false });
        faults.into_iter().filter(Fault::refuses).map(|fault| fault.message).collect()
    }
}
