//! The functions that rules can call: Kubernetes' own, a few that the library lacks or has wrong, and the meter's.

use std::sync::{Arc, LazyLock};

use kube_cel::{
    KubeCelExt,
    cel::{Context, ExecutionError, FunctionContext, ResolveResult, Value, extractors::This, functions},
};

use super::meter;
use crate::patterns;

/// No rule can name these, because no name in CEL starts with `@`.
pub(super) const STEP: &str = "@step";
pub(super) const MADE: &str = "@made";
pub(super) const OPERAND: &str = "@operand";
pub(super) const COUNT: &str = "@count";
pub(super) const IF_SET: &str = "@if_set";

const TYPES: [&str; 9] = ["int", "uint", "double", "bool", "string", "bytes", "list", "map", "null_type"];

pub(super) fn context() -> &'static Context<'static> {
    static CONTEXT: LazyLock<Context<'static>> = LazyLock::new(|| {
        let mut context = Context::default().with_all();
        add_corrections(&mut context);
        add_meter(&mut context);
        context
    });
    &CONTEXT
}

fn add_corrections(context: &mut Context<'_>) {
    context.add_function("size", |call: &FunctionContext<'_, '_>, This(value): This<Value>| match &value {
        Value::String(text) => Ok(text.chars().count() as i64),
        _ => functions::size(call, This(value)),
    });
    context.add_function("matches", |This(text): This<Arc<String>>, pattern: Arc<String>| {
        meter::charge(text.len().saturating_mul(pattern.len()) / 64 + pattern.len())?;
        patterns::matches(&pattern, &text).ok_or_else(|| ExecutionError::function_error("matches", "bad pattern"))
    });
    context.add_function("dyn", |value: Value| -> ResolveResult { Ok(value) });
    context.add_function("type", type_of);
    TYPES.iter().for_each(|name| context.add_variable_from_value(*name, format!("@{name}")));
}

fn type_of(value: Value) -> ResolveResult {
    let name = match value {
        Value::Int(_) => "int",
        Value::UInt(_) => "uint",
        Value::Float(_) => "double",
        Value::Bool(_) => "bool",
        Value::String(_) => "string",
        Value::Bytes(_) => "bytes",
        Value::List(_) => "list",
        Value::Map(_) => "map",
        Value::Null => "null_type",
        _ => return Err(ExecutionError::NoSuchOverload),
    };
    Ok(format!("@{name}").into())
}

/// Each gives its last argument back, unless it stops the rule.
fn add_meter(context: &mut Context<'_>) {
    context.add_function(STEP, |nodes: i64, goes_on: bool| meter::charge_steps(nodes as usize).map(|()| goes_on));
    context.add_function(MADE, |value: Value| -> ResolveResult { meter::charge_value(&value).map(|()| value) });
    context.add_function(OPERAND, |value: Value| -> ResolveResult { meter::charge_operand(&value).map(|()| value) });
    context.add_function(COUNT, |count: i64| meter::charge(count.unsigned_abs() as usize).map(|()| count));
    // An error is CEL's "unknown": `&&` and `||` pass over it where the other side decides.
    context.add_function(IF_SET, |is_set: bool| is_set.then_some(true).ok_or_else(|| ExecutionError::no_such_key("")));
}
