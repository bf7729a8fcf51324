//! Type declarations, with their fields and methods.

use portolan_model::{
    go::{GoDeclaration, GoDetail, GoKind, is_exported},
    limits,
};

use super::parser::{Parser, comment_above};
use crate::scanner::Token;

impl<'t> Parser<'t> {
    pub(super) fn types(&mut self) {
        let keyword = self.scanner.current;
        // A group's comment stands in for that of its first type.
        let mut of_group = (self.scanner.peek().text == "(").then(|| comment_above(keyword));
        self.specs(|parser, first| {
            let Some(mut declared) = parser.type_spec(first) else { return };
            if let Some(comment) = of_group.take().filter(|_| declared.comment.leading.is_empty()) {
                (declared.comment.leading, declared.comment.line) = (comment.leading, comment.line);
            }
            parser.parsed.declarations.push(declared);
        });
    }

    fn type_spec(&mut self, first: Token<'t>) -> Option<GoDeclaration> {
        let name = Some(self.scanner.current).filter(|name| name.is_name())?;
        self.scanner.next();
        if self.at_type_parameters() {
            self.scanner.skip();
        }
        let is_alias = self.scanner.eat("=");
        let head = format!("type {} ", self.scanner.text_from(name));
        let (kind, go_type, members) = if self.scanner.current.text == "interface" && self.scanner.peek().text == "{" {
            let (go_type, members) = self.interface();
            (GoKind::Interface, go_type, members)
        } else {
            let (go_type, members) = self.type_with_fields(0);
            let other = if is_alias { GoKind::Alias } else { GoKind::Defined };
            (if go_type == "struct" { GoKind::Struct } else { other }, go_type, members)
        };
        let detail = GoDetail { kind, listing: (head + &go_type).into(), go_type, ..GoDetail::default() };
        Some(GoDeclaration { members, ..self.declare(first, name, detail) })
    }

    /// Tells `[T any]` from the length of an array.
    fn at_type_parameters(&self) -> bool {
        let mut ahead = self.scanner.clone();
        let (bracket, name, after) = (ahead.next(), ahead.next(), ahead.next());
        let is_bound = after.is_name() || matches!(after.text, "," | "~" | "[");
        bracket.text == "[" && name.is_name() && (is_bound || after.text == "*" && bracket.space.is_empty())
    }

    /// Passes a type. If it is a struct, or a collection of one, its fields are given apart from its text.
    fn type_with_fields(&mut self, depth: usize) -> (String, Vec<GoDeclaration>) {
        let start = self.scanner.current;
        self.pass(|token| token.is_string() || matches!(token.text, "struct" | "func" | "chan"));
        let mut ahead = self.scanner.clone();
        let opens_fields = ahead.eat("struct") && ahead.eat("{");
        let is_empty = ahead.current.text == "}" && (depth > 0 || start.text != "struct");
        if opens_fields && depth >= limits::NESTING {
            self.too_deep.get_or_insert(start);
        }
        if !opens_fields || is_empty || depth >= limits::NESTING {
            self.pass(Token::is_string);
            return (self.scanner.text_from(start).to_owned(), Vec::new());
        }
        let keyword = self.scanner.next();
        let (go_type, mut fields) = (self.scanner.text_from(start).to_owned(), Vec::new());
        self.scanner.next();
        self.until(keyword, "}", |parser| fields.extend(parser.field(depth + 1)));
        (go_type, fields)
    }

    /// One line of a struct, which may declare several fields.
    pub(super) fn field(&mut self, depth: usize) -> Vec<GoDeclaration> {
        let first = self.scanner.current;
        let (kind, names, (go_type, members)) = match self.embedded() {
            Some(name) => (GoKind::Embedded, vec![name], (self.scanner.text_from(first).to_owned(), Vec::new())),
            None if first.is_name() => (GoKind::Field, self.names(), self.type_with_fields(depth)),
            None => return Vec::new(),
        };
        let tag = match self.pass(|_| false) {
            quoted if quoted.starts_with('"') => serde_json::from_str(quoted).unwrap_or_default(),
            raw => raw.trim_matches('`').to_owned(),
        };
        let detail = GoDetail { kind, listing: go_type.clone().into(), go_type, tag, ..GoDetail::default() };
        self.for_each_name(GoDeclaration { members, ..self.declare(first, names[0], detail) }, &names)
    }

    /// Passes `a, b, c`.
    pub(super) fn names(&mut self) -> Vec<Token<'t>> {
        let mut names = vec![self.scanner.next()];
        while self.scanner.current.text == "," && self.scanner.peek().is_name() {
            self.scanner.next();
            names.push(self.scanner.next());
        }
        names
    }

    /// Passes an embedded type and gives its name, if the line is one.
    fn embedded(&mut self) -> Option<Token<'t>> {
        let before = self.scanner.clone();
        self.scanner.eat("*");
        let mut name = self.scanner.next();
        if self.scanner.eat(".") {
            name = self.scanner.next();
        }
        if self.scanner.current.text == "[" {
            self.scanner.skip();
        }
        if name.is_name() && (self.at_end() || self.scanner.current.is_string()) {
            return Some(name);
        }
        self.scanner = before;
        None
    }

    /// Passes an interface. What is neither an exported method nor an embedded interface stays in its text.
    fn interface(&mut self) -> (String, Vec<GoDeclaration>) {
        let keyword = self.scanner.next();
        self.scanner.next();
        let (mut terms, mut members, mut is_sealed) = (String::new(), Vec::new(), false);
        self.until(keyword, "}", |parser| {
            let first = parser.scanner.current;
            let (kind, name) = match parser.embedded() {
                Some(name) => (GoKind::Embedded, name),
                None => (GoKind::Func, parser.scanner.next()),
            };
            let start = if kind == GoKind::Func { parser.scanner.current } else { first };
            parser.pass(|_| false);
            let text = parser.scanner.text_from(start).to_owned();
            let is_method = kind == GoKind::Func && start.text == "(";
            if is_exported(name.text) && (is_method || kind == GoKind::Embedded) {
                let detail = GoDetail { kind, listing: text.clone().into(), go_type: text, ..GoDetail::default() };
                members.push(parser.declare(first, name, detail));
            } else if is_method {
                is_sealed = true;
            } else {
                terms.extend(["\n\t", &parser.scanner.text_from(first).replace("\n\t\t", "\n\t")]);
            }
        });
        terms.push_str(if is_sealed { "\n\t// Has unexported methods." } else { "" });
        let text = match (terms.is_empty(), members.is_empty()) {
            (true, true) => "interface{}".to_owned(),
            (true, false) => "interface".to_owned(),
            (false, _) => format!("interface {{{terms}\n}}"),
        };
        (text, members)
    }
}
