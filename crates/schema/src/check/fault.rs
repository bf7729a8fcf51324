//! What is wrong with a manifest, and which of its faults are one mistake.

use portolan_model::{
    Code,
    yaml::{Value as Shape, Yaml},
};
use rustc_hash::FxHashSet;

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
    pub(super) cause: Cause,
}

/// What a fault comes from, as far as that bears on other faults.
#[derive(PartialEq, Eq)]
pub(super) enum Cause {
    Value,
    /// A CEL rule found it, so the value has the shape that further rules expect.
    Rule,
    /// Several things are given where one may be.
    Choice,
    RepeatedKey,
    /// An object stands where none may, so each of its keys is an unknown field too.
    UnknownKeys,
    /// The required field of this name is missing.
    Absent(String),
    /// A key is not where, or not what, the schema wants.
    Stray {
        /// The name of the field that it is meant to be.
        meant: String,
        /// The path that it belongs at or under, if that is known.
        home: Option<String>,
    },
    /// A block has lost its indentation, so nothing else in the manifest can be trusted to be in its place.
    Flattened,
}

impl Fault {
    /// Whether it may come of showing several alternatives at once. The message of a rule is all that tells.
    pub(super) fn is_of_choice(&self) -> bool {
        matches!(self.cause, Cause::Choice | Cause::RepeatedKey)
            || ["exactly one", "only one", "at most one", "mutually exclusive"]
                .iter()
                .any(|it| self.message.contains(it))
    }

    pub(super) fn at(node: &Yaml, code: Code, message: String) -> Self {
        let length = if let Shape::Plain(text) = &node.value { text.len() as u32 } else { 0 };
        let (line, column) = (node.line, node.column);
        Self { line, column, length, code, message, hint: None, is_doubtful: false, cause: Cause::Value }
    }

    /// Whether the API server would refuse the manifest for it.
    pub(super) fn refuses(&self) -> bool {
        self.code != Code::SkippedRule
    }
}

/// How many of `faults` refuse their manifest.
pub(super) fn weight(faults: &[Fault]) -> usize {
    faults.iter().filter(|fault| fault.refuses()).count()
}

/// Drops the faults that mending another would mend too.
pub(super) fn one_for_each_mistake(mut faults: Vec<Fault>) -> Vec<Fault> {
    if let Some(first) = faults.iter().position(|fault| fault.cause == Cause::Flattened) {
        return vec![faults.swap_remove(first)];
    }
    let meant = |fault: &Fault| if let Cause::Stray { meant, .. } = &fault.cause { Some(meant.clone()) } else { None };
    let (meant, mut homes): (FxHashSet<_>, _) = (faults.iter().filter_map(meant).collect(), FxHashSet::default());
    faults.retain(|fault| match &fault.cause {
        Cause::Absent(name) => !meant.contains(name),
        Cause::Stray { home: Some(home), .. } => homes.insert(home.clone()),
        _ => true,
    });
    faults
}
