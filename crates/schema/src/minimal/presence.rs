//! Judges the CEL rules that say which fields an object must have. It knows only the logic that those use.

use serde_json::Value as Json;

/// The most tokens that are read for one rule, repeats counted.
const MOST_STEPS: usize = 600;
/// The deepest nesting of brackets that is read.
const MOST_DEPTH: usize = 24;
/// The binary operators, from the loosest to the tightest.
const OPERATORS: [&[&str]; 4] = [&["||"], &["&&"], &["==", "!=", "<", "<=", ">", ">=", "in"], &["+"]];

/// Whether `rule` is sure to refuse `object`.
pub(super) fn refuses(rule: &str, object: &Json) -> bool {
    let mut evaluator = Evaluator { rest: rule, variables: vec![("self", Some(object.clone()))], steps: 0, depth: 0 };
    evaluator.expression() == Some(false.into()) && evaluator.rest.trim().is_empty() && evaluator.steps < MOST_STEPS
}

/// Evaluates as it parses. `None` is a value that is unknown.
struct Evaluator<'r> {
    rest: &'r str,
    variables: Vec<(&'r str, Option<Json>)>,
    steps: usize,
    depth: usize,
}

impl<'r> Evaluator<'r> {
    fn peek(&self) -> &'r str {
        let rest = self.rest.trim_start();
        let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
        let length = match rest.chars().next() {
            _ if self.steps >= MOST_STEPS => 0,
            Some(quote @ ('"' | '\'')) => rest[1..].find(quote).map_or(rest.len(), |end| end + 2),
            Some(first) if is_word(first) => rest.find(|letter| !is_word(letter)).unwrap_or(rest.len()),
            _ if ["||", "&&", "==", "!=", "<=", ">="].iter().any(|pair| rest.starts_with(pair)) => 2,
            first => first.map_or(0, char::len_utf8),
        };
        &rest[..length]
    }

    fn next(&mut self) -> &'r str {
        let token = self.peek();
        self.rest = &self.rest.trim_start()[token.len()..];
        self.steps += 1;
        token
    }

    fn takes(&mut self, token: &str) -> bool {
        self.peek() == token && self.next() == token
    }

    fn expression(&mut self) -> Option<Json> {
        let condition = self.binary(0);
        if !self.takes("?") {
            return condition;
        }
        let then = self.binary(0);
        self.takes(":");
        let otherwise = self.expression();
        if condition?.as_bool()? { then } else { otherwise }
    }

    fn binary(&mut self, level: usize) -> Option<Json> {
        let Some(operators) = OPERATORS.get(level) else { return self.member() };
        let mut left = self.binary(level + 1);
        while operators.contains(&self.peek()) {
            let operator = self.next();
            left = apply(operator, left, self.binary(level + 1));
        }
        left
    }

    /// The expressions up to `end`.
    fn list(&mut self, end: &str) -> Option<Vec<Json>> {
        let mut items = Vec::new();
        self.depth += 1;
        if self.depth > MOST_DEPTH {
            self.steps = MOST_STEPS;
        }
        while !self.takes(end) && !self.peek().is_empty() {
            items.push(self.expression());
            self.takes(",");
        }
        self.depth -= 1;
        items.into_iter().collect()
    }

    /// A field that is absent is null, so that `has` can see it.
    fn member(&mut self) -> Option<Json> {
        let mut value = match self.next() {
            "!" => return Some((!self.member()?.as_bool()?).into()),
            "(" => self.list(")").and_then(|mut inside| inside.pop()),
            "[" => self.list("]").map(Json::from),
            name if self.takes("(") => self.list(")").and_then(|arguments| call(name, arguments.first()?)),
            text if text.starts_with(['"', '\'']) => text.get(1..text.len() - 1).map(Json::from),
            word => match self.variables.iter().rfind(|(name, _)| *name == word) {
                Some((_, value)) => value.clone(),
                None => word.parse().ok(),
            },
        };
        while self.takes(".") {
            let name = self.next();
            value = match name {
                _ if !self.takes("(") => value.filter(Json::is_object).map(|object| object[name].clone()),
                "filter" | "exists" | "exists_one" | "all" => self.each(name, value),
                _ => self.list(")").and_then(|_| call(name, &value?)),
            };
        }
        value
    }

    fn each(&mut self, name: &str, list: Option<Json>) -> Option<Json> {
        let variable = self.next();
        self.takes(",");
        let start = self.rest;
        let mut test = |item: Option<&Json>| {
            self.rest = start;
            self.variables.push((variable, item.cloned()));
            let verdict = self.list(")");
            self.variables.pop();
            verdict?.first()?.as_bool()
        };
        let items = list.as_ref().and_then(Json::as_array);
        let verdicts: Vec<_> = items.into_iter().flatten().map(|item| test(Some(item))).collect();
        // Once more, to get past the test whether or not there were items.
        test(None);
        let (items, verdicts) = (items?, verdicts.into_iter().collect::<Option<Vec<_>>>()?);
        let passed: Vec<_> =
            items.iter().zip(verdicts).filter(|(_, passes)| *passes).map(|(item, _)| item.clone()).collect();
        Some(match name {
            "filter" => passed.into(),
            "exists" => (!passed.is_empty()).into(),
            "exists_one" => (passed.len() == 1).into(),
            _ => (passed.len() == items.len()).into(),
        })
    }
}

fn call(function: &str, argument: &Json) -> Option<Json> {
    match (function, argument) {
        ("has", _) => Some((!argument.is_null()).into()),
        ("size", Json::String(text)) => Some(text.chars().count().into()),
        ("size", Json::Array(items)) => Some(items.len().into()),
        ("size", Json::Object(entries)) => Some(entries.len().into()),
        _ => None,
    }
}

fn apply(operator: &str, left: Option<Json>, right: Option<Json>) -> Option<Json> {
    if let "||" | "&&" = operator {
        let decisive = Some(Json::Bool(operator == "||"));
        return if left == decisive || right == decisive { decisive } else { left.and(right) };
    }
    let (left, right) = left.zip(right).filter(|(left, right)| !left.is_null() && !right.is_null())?;
    Some(match operator {
        "==" => (left == right).into(),
        "!=" => (left != right).into(),
        "in" => right.as_array()?.contains(&left).into(),
        "+" => left.as_i64()?.checked_add(right.as_i64()?)?.into(),
        _ => {
            let (left, right) = (left.as_f64()?, right.as_f64()?);
            (if left == right { operator.ends_with('=') } else { (left < right) == operator.starts_with('<') }).into()
        }
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn the_usual_ways_to_ask_for_a_field_are_understood() {
        for rule in [
            "has(self.a) || has(self.b)",
            "has(self.a) != has(self.b)",
            "(size(self.group) == 0 && self.kind in ['S', 'T']) ? has(self.a) : true",
            "!(self.kind == \"S\" && !has(self.a))",
            "[has(self.a), has(self.b)].filter(x, x == true).size() == 1",
            "(has(self.a)?1:0) + (has(self.b)?1:0) >= 1",
            "has(self.a) && size(self.a) > 0",
        ] {
            assert!(refuses(rule, &json!({"group": "", "kind": "S"})), "{rule}");
            assert!(!refuses(rule, &json!({"group": "", "kind": "S", "a": [1]})), "{rule}");
        }
    }

    #[test]
    fn what_is_not_understood_refuses_nothing() {
        for rule in
            ["self.a.matches('x')", "self == oldSelf", "false - 1", "'é", &"(".repeat(100_000), &"!".repeat(100_000)]
        {
            assert!(!refuses(rule, &json!({"a": "y"})));
        }
    }
}
