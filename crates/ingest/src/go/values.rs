//! Constants and variables.

use portolan_model::go::{GoDeclaration, GoDetail, GoKind};

use super::parser::{Parser, comment_above};
use crate::scanner::Token;

/// A longer value is shown cut short.
const LONGEST_VALUE: usize = 240;

impl<'t> Parser<'t> {
    pub(super) fn values(&mut self, kind: GoKind) {
        let keyword = self.scanner.current;
        let is_group = self.scanner.peek().text == "(";
        let (mut values, mut carried_type) = (Vec::new(), String::new());
        self.specs(|parser, first| values.extend(parser.value_spec(kind, first, &mut carried_type)));
        values.iter_mut().for_each(|value| value.detail.group = keyword.line);
        if let Some(first) = values.iter_mut().find(|value| is_group && value.is_exported()) {
            first.detail.group_comment = Some(Box::new(comment_above(keyword)));
        }
        self.parsed.declarations.extend(values);
    }

    /// One line of values. A constant with no expression repeats the one above, and so has `carried_type`.
    pub(super) fn value_spec(
        &mut self,
        kind: GoKind,
        first: Token<'t>,
        carried_type: &mut String,
    ) -> Vec<GoDeclaration> {
        if !self.scanner.current.is_name() {
            return Vec::new();
        }
        let names = self.names();
        let written_type = self.pass(|token| token.text == "=");
        let mut expressions = Vec::new();
        while self.scanner.eat(if expressions.is_empty() { "=" } else { "," }) {
            expressions.push(self.pass(|token| token.text == ","));
        }
        if kind == GoKind::Var || !expressions.is_empty() {
            *carried_type = shortened(written_type);
        }
        let mut values = self.for_each_name(self.declare(first, names[0], GoDetail::default()), &names);
        for (at, declared) in values.iter_mut().enumerate() {
            let expression = shortened(expressions.get(at).filter(|_| expressions.len() == names.len()).unwrap_or(&""));
            let sign = if expression.is_empty() { "" } else { " = " };
            let listing = [carried_type, sign, &expression].concat().trim_start().to_owned().into();
            let converted = conversion(&expression).filter(|_| kind == GoKind::Const && carried_type.is_empty());
            let (go_type, value) = converted.unwrap_or((carried_type, &expression));
            let (go_type, value) = (go_type.to_owned(), value.to_owned());
            declared.detail = GoDetail { kind, listing, go_type, value, ..GoDetail::default() };
        }
        values
    }
}

/// The type and the operand of `Type(operand)`.
fn conversion(expression: &str) -> Option<(&str, &str)> {
    let (go_type, operand) = expression.strip_suffix(')')?.split_once('(')?;
    let is_name = !go_type.is_empty() && go_type.chars().all(|letter| letter.is_alphanumeric() || letter == '.');
    (is_name && (operand.starts_with('"') || !operand.contains(')'))).then_some((go_type, operand))
}

/// `source` if it is one short line, and else its start.
fn shortened(source: &str) -> String {
    let start = &source[..source.floor_char_boundary(LONGEST_VALUE)];
    let start = start.lines().next().unwrap_or_default();
    match start.chars().next_back() {
        _ if start.len() == source.len() => source.to_owned(),
        Some('{') => format!("{start}…}}"),
        Some('(') => format!("{start}…)"),
        _ => format!("{start} …"),
    }
}
