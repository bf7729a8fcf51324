//! The functions that rules can call: Kubernetes' own, a few that the library lacks or has wrong, and the meter's.

use std::{
    net::IpAddr,
    sync::{Arc, LazyLock},
};

use kube_cel::{
    KubeCelExt,
    cel::{
        Context, ExecutionError, FunctionContext, ResolveResult, Value, extractors::This, functions,
        objects::OptionalValue,
    },
};

use super::{meter, urls};
use crate::{check::duration, patterns};

/// No rule can name these, because no name in CEL starts with `@`.
pub(super) const STEP: &str = "@step";
pub(super) const MADE: &str = "@made";
pub(super) const OPERAND: &str = "@operand";
pub(super) const COUNT: &str = "@count";
pub(super) const IF_SET: &str = "@if_set";
pub(super) const FOLD: &str = "@fold";
pub(super) const SETTLED: &str = "@settled";
pub(super) const SECONDS: &str = "@seconds";
pub(super) const EQUALS: &str = "@equals";
/// The variable that holds the lists in `self` whose order does not matter.
pub(super) const UNORDERED: &str = "@unordered";
/// Gives the keys or indexes of a map or list, each with its value.
pub(super) const PAIRS: &str = "_pairs";
/// Gives the value of an optional in a list, or an empty list.
pub(super) const LISTED: &str = "_listed";
/// Gives the first item of the first of some lists, as an optional.
pub(super) const FIRST: &str = "_first";

/// The functions that fail for the API server where they fail here. An error of any other may be the library's own.
const FALLIBLE: [&str; 15] = [
    "int",
    "uint",
    "double",
    "timestamp",
    "ip",
    "cidr",
    "containsIP",
    "containsCIDR",
    "ip.isCanonical",
    "quantity",
    "asInteger",
    "semver",
    "value",
    "substring",
    "charAt",
];
/// The name in the errors that are worded here.
const OWN: &str = "@own";

const TYPES: [&str; 9] = ["int", "uint", "double", "bool", "string", "bytes", "list", "map", "null_type"];

pub(super) fn context() -> &'static Context<'static> {
    static CONTEXT: LazyLock<Context<'static>> = LazyLock::new(|| {
        let mut context = Context::default().with_all();
        add_corrections(&mut context);
        add_rewrites(&mut context);
        add_meter(&mut context);
        urls::add(&mut context);
        context
    });
    &CONTEXT
}

/// The error of a function that the API server would have too.
pub(super) fn failure(cause: String) -> ExecutionError {
    ExecutionError::function_error(OWN, cause)
}

/// Why the API server would refuse the object, if `error` is one that it would have too.
pub(super) fn refusal(error: &ExecutionError) -> Option<String> {
    Some(match error {
        ExecutionError::NoSuchKey(name) => format!("it reads `{name}`, which is not set"),
        ExecutionError::IndexOutOfBounds(_) => "it reads an item that the list does not have".to_owned(),
        ExecutionError::DivisionByZero(_) | ExecutionError::RemainderByZero(_) => "it divides by zero".to_owned(),
        ExecutionError::Overflow(..) => "a number overflows".to_owned(),
        ExecutionError::FunctionError { function, message } if function == OWN => message.clone(),
        ExecutionError::FunctionError { function, .. } if FALLIBLE.contains(&function.as_str()) => {
            format!("`{function}` does not accept the value")
        }
        _ => return None,
    })
}

pub(super) fn duration_of(nanoseconds: i64) -> ResolveResult {
    functions::duration(Arc::new(format!("{nanoseconds}ns")))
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
    context.add_function("duration", |value: Value| -> ResolveResult {
        let Value::String(text) = &value else { return Ok(value) };
        duration_of(duration::of_go(text).ok_or_else(|| failure(format!("`{text}` is no duration, such as `1h30m`")))?)
    });
    context.add_function("isCIDR", |text: Arc<String>| is_cidr(&text));
    context.add_function("dyn", |value: Value| -> ResolveResult { Ok(value) });
    context.add_function("type", type_of);
    TYPES.iter().for_each(|name| context.add_variable_from_value(*name, format!("@{name}")));
}

/// Stricter than the format of that name: no number has a leading zero.
fn is_cidr(text: &str) -> bool {
    let Some((address, bits)) = text.split_once('/') else { return false };
    let address = address.parse::<IpAddr>().ok().filter(|address| address.to_canonical() == *address);
    let bits = bits.parse::<u8>().ok().filter(|number| number.to_string() == bits);
    address.zip(bits).is_some_and(|(address, bits)| bits <= if address.is_ipv4() { 32 } else { 128 })
}

/// The functions that `program` and `macros` put into a rule.
fn add_rewrites(context: &mut Context<'_>) {
    context.add_function(FOLD, fold);
    context.add_function(SETTLED, |so_far: Value| -> ResolveResult {
        if let Value::String(cause) = &so_far { Err(failure(cause.to_string())) } else { Ok(so_far) }
    });
    context.add_function(SECONDS, |value: Value| -> ResolveResult {
        let Value::Duration(length) = &value else { return Ok(value) };
        Ok(format!("{}s", length.as_seconds_f64()).into())
    });
    context.add_function(EQUALS, |left: Value, right: Value, unordered: Arc<Vec<Value>>| match (&left, &right) {
        (Value::List(own), Value::List(other)) if own.len() == other.len() && unordered.contains(&left) => {
            own.iter().all(|item| other.contains(item))
        }
        _ => left == right,
    });
    context.add_function(LISTED, |optional: Value| -> ResolveResult {
        Ok(Vec::from_iter(<&OptionalValue>::try_from(&optional)?.value().cloned()).into())
    });
    context.add_function(FIRST, |lists: Arc<Vec<Value>>| -> ResolveResult {
        let first = if let Some(Value::List(items)) = lists.first() { items.first().cloned() } else { None };
        Ok(Value::Opaque(Arc::new(first.map_or_else(OptionalValue::none, OptionalValue::of))))
    });
    context.add_function(PAIRS, |range: Value| -> ResolveResult {
        let pair = |key: Value, value: &Value| Value::from(vec![key, value.clone()]);
        Ok(Value::List(Arc::new(match &range {
            Value::List(items) => items.iter().zip(0..).map(|(item, index)| pair(Value::Int(index), item)).collect(),
            Value::Map(map) => map.map.iter().map(|(key, value)| pair(key.into(), value)).collect(),
            _ => return Err(ExecutionError::NoSuchOverload),
        })))
    });
}

/// One step of `all` or `exists`. Its arguments are the result that decides, the result so far, and the next item's
/// test. After an error, the result so far is the error's cause.
fn fold(call: &FunctionContext<'_, '_>) -> ResolveResult {
    let argument = |index: usize| call.ptx.resolve(&call.args[index]);
    match argument(2) {
        Ok(result) if result == argument(0)? => Ok(result),
        Ok(_) => argument(1),
        Err(error) => refusal(&error).map(Value::from).ok_or(error),
    }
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
