//! Tells the values that ask a guide's reader to put their own from those that are wrong.

use portolan_model::{
    schema::JsonType,
    yaml::{Value as Shape, Yaml},
};

use crate::Value;

/// Words that no real value has.
const ASKING: [&str; 5] = ["your", "changeme", "replaceme", "todo", "redacted"];
/// What an outline of a Kind shows in place of a value.
const TYPE_NAMES: [&str; 9] = ["string", "int", "int32", "int64", "integer", "number", "bool", "boolean", "object"];

/// Whether `node` tells the reader what to write where `schema` applies.
pub(super) fn is_instruction(node: &Yaml, schema: Value<'_>) -> bool {
    let is_not = |json_type| schema.json_type().is_some_and(|wanted| wanted != json_type);
    let text = match (&node.value, node.items(), node.entries()) {
        (_, [Yaml { value: Shape::Plain(only), .. }], _) => return is_shouted(only) && is_not(JsonType::Array),
        // To YAML, `{name}` is a mapping.
        (_, _, [(_, Yaml { value: Shape::Null, .. })]) => return is_not(JsonType::Object) && is_not(JsonType::Array),
        (Shape::Plain(text) | Shape::Quoted(text), ..) => text.as_str(),
        _ => return false,
    };
    // An arrow leads from the value to a remark on it.
    if text.contains(" <--") || text.contains(" <==") {
        return true;
    }
    let constraints = schema.constraints();
    let allowed = constraints.as_ref().map_or(&[][..], |constraints| &constraints.allowed);
    let is_option = |part: &str| {
        allowed.iter().any(|value| value == part) || is_not(JsonType::String) && ["true", "false"].contains(&part)
    };
    let separators = ['/', '|', ','];
    let is_choice =
        text.contains(separators) && !is_option(text) && text.split(separators).map(str::trim).all(is_option);
    let is_encoded = constraints.as_ref().is_some_and(|constraints| constraints.format.as_deref() == Some("byte"));
    // Allowed values are often in capitals themselves, and a wrong one is a fault.
    let is_name = allowed.is_empty() && is_shouted(text) && (text.contains('_') || is_not(JsonType::Object));
    is_choice || is_encoded || is_name && !is_option(text) || TYPE_NAMES.contains(&text) || is_blank(text)
}

/// Whether `text` is a blank to fill in, as `subnet-xxx`, `x.x.x.x`, `[zone]`, `your ID here` and `A or B` are, or ends in
/// the number of a remark, as `default [1]` does.
pub(super) fn is_blank(text: &str) -> bool {
    const LONGEST: usize = 200;
    if text.len() > LONGEST {
        return false;
    }
    let words = || text.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let crosses = words().filter(|word| word.bytes().all(|byte| byte.eq_ignore_ascii_case(&b'x'))).map(str::len);
    let is_phrase = text.contains(' ') && text.split([' ', '*']).any(|word| word == "here" || word == "or");
    let is_bracketed = [('[', ']'), ('{', '}')].iter().any(|(open, close)| {
        let inner = text.split_once(*open).and_then(|(_, rest)| rest.split_once(*close));
        inner.is_some_and(|(name, _)| name.len() > 1 && name.chars().all(|it| it.is_alphabetic() || "-_ ".contains(it)))
    });
    let callout = text.strip_suffix([']', ')']).map(|rest| rest.trim_end_matches(|it: char| it.is_ascii_digit()));
    crosses.sum::<usize>() > 1
        || callout.is_some_and(|rest| rest.ends_with(" [") || rest.ends_with(" ("))
        || is_phrase
        || is_bracketed
        || words().any(|word| ASKING.iter().any(|asking| asking.eq_ignore_ascii_case(word)))
}

/// Whether `text` is a name in capitals, as `SECRET_NAME` is.
pub(super) fn is_shouted(text: &str) -> bool {
    text.len() > 2
        && text.trim_start_matches('_').starts_with(|first: char| first.is_ascii_uppercase())
        && text.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit() || b"_-".contains(&byte))
}
