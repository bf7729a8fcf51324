//! Counts what the rule that this thread evaluates has cost, and stops it when nothing is left.

use std::cell::Cell;

use kube_cel::cel::{ExecutionError, Value, objects::Key};

/// How many values can be copied for one unit of cost. Any step of a rule may copy the largest value in reach.
const VALUES_PER_UNIT: usize = 64;
/// How many bytes of text weigh as much as one value.
const BYTES_PER_VALUE: usize = 32;

thread_local! {
    static LEFT: Cell<usize> = const { Cell::new(0) };
    /// The weight of the largest value so far.
    static LARGEST: Cell<usize> = const { Cell::new(0) };
}

/// Allows the next rule to cost `allowed`. `own_weight` is that of `self`.
pub(super) fn start(allowed: usize, own_weight: usize) {
    LEFT.set(allowed);
    LARGEST.set(own_weight);
}

pub(super) fn left() -> usize {
    LEFT.get()
}

pub(super) fn charge(cost: usize) -> Result<(), ExecutionError> {
    LEFT.set(LEFT.get().saturating_sub(cost));
    if LEFT.get() > 0 { Ok(()) } else { Err(ExecutionError::function_error("meter", "nothing is left")) }
}

/// Charges for evaluating `nodes` nodes of a rule.
pub(super) fn charge_steps(nodes: usize) -> Result<(), ExecutionError> {
    charge(nodes.saturating_mul(1 + LARGEST.get() / VALUES_PER_UNIT))
}

/// Charges for a value that a rule has made.
pub(super) fn charge_value(value: &Value) -> Result<(), ExecutionError> {
    let weight = weight(value);
    LARGEST.set(LARGEST.get().max(weight));
    charge(weight)
}

/// Charges for an operand of a function whose work, or whose result, may be the product of its operands' sizes.
pub(super) fn charge_operand(value: &Value) -> Result<(), ExecutionError> {
    let size = if let Value::String(text) = value { text.len() } else { weight(value) };
    charge(size.saturating_mul(size) / BYTES_PER_VALUE)
}

/// About how many values `value` is made of.
pub(super) fn weight(value: &Value) -> usize {
    1 + match value {
        Value::List(items) => items.iter().map(weight).sum(),
        Value::Map(map) => {
            let of_key = |key: &Key| if let Key::String(text) = key { text.len() / BYTES_PER_VALUE } else { 0 };
            map.map.iter().map(|(key, value)| of_key(key) + weight(value)).sum()
        }
        Value::String(text) => text.len() / BYTES_PER_VALUE,
        Value::Bytes(bytes) => bytes.len() / BYTES_PER_VALUE,
        Value::Opaque(opaque) => {
            opaque.downcast_ref::<kube_cel::cel::objects::OptionalValue>().and_then(|it| it.value()).map_or(0, weight)
        }
        _ => 0,
    }
}
