//! Fields, extensions, enums' values and methods.

use portolan_model::proto::{Payload, ProtoField, ProtoKind, ProtoMethod};

use super::{Body, Parser, compact, options};
use crate::scanner::Token;

impl<'t> Parser<'t, '_> {
    pub(super) fn field(&mut self, body: &mut Body) -> Option<()> {
        let first = self.scanner.current;
        let mut field = ProtoField::default();
        if matches!(first.text, "optional" | "required" | "repeated") {
            field.label = self.scanner.next().text.to_owned();
        }
        if self.scanner.current.text == "map" && self.scanner.peek().text == "<" {
            self.scanner.next();
            self.scanner.next();
            field.key = Some(self.type_name()?);
            self.expect(",")?;
        }
        field.type_name = self.type_name()?;
        if field.key.is_some() {
            self.expect(">")?;
        }
        let name = self.name()?;
        field.number = self.number()?;
        let options = self.field_options();
        let group = (field.type_name == "group" && self.scanner.current.text == "{").then(|| {
            field.type_name = name.text.to_owned();
            self.block(ProtoKind::Message)
        });
        self.scanner.eat(";");
        let mut own = Body::new(ProtoKind::Field(field));
        own.detail.options = options;
        let mut declared = self.declare(first, name, self.scanner.current, own);
        // A group declares a message, and a field of that type under its name in lower case.
        if let Some((inner, after)) = group {
            declared.name.make_ascii_lowercase();
            body.members.push(self.declare(first, name, after, inner));
        }
        body.members.push(declared);
        Some(())
    }

    pub(super) fn value(&mut self, body: &mut Body) -> Option<()> {
        let name = self.name()?;
        let mut own = Body::new(ProtoKind::Value(self.number()?));
        own.detail.options = self.field_options();
        self.scanner.eat(";");
        body.members.push(self.declare(name, name, self.scanner.current, own));
        Some(())
    }

    pub(super) fn extend(&mut self, body: &mut Body) -> Option<()> {
        self.scanner.next();
        let extended = self.type_name().filter(|_| self.scanner.current.text == "{")?;
        for mut member in self.block(ProtoKind::Message).0.members {
            if let ProtoKind::Field(field) = &mut member.detail.kind {
                field.extends = Some(extended.clone());
            }
            body.members.push(member);
        }
        Some(())
    }

    pub(super) fn method(&mut self, body: &mut Body) -> Option<()> {
        let (first, name) = (self.scanner.next(), self.name()?);
        let request = self.payload()?;
        self.expect("returns")?;
        let response = self.payload()?;
        let (mut own, after) = if self.scanner.current.text == "{" {
            self.block(ProtoKind::Service)
        } else {
            self.scanner.eat(";");
            (Body::new(ProtoKind::Service), self.scanner.current)
        };
        let routes = options::take_routes(&mut own.detail.options);
        own.detail.kind = ProtoKind::Method(ProtoMethod { request, response, routes });
        own.members.clear();
        body.members.push(self.declare(first, name, after, own));
        Some(())
    }

    /// Reads the list of a `reserved` or an `extensions` statement.
    pub(super) fn ranges(&mut self, ranges: &mut Vec<String>) -> Option<()> {
        self.scanner.next();
        loop {
            ranges.push(options::on_one_line(self.pass(|token| matches!(token.text, "," | "["))));
            if !self.scanner.eat(",") {
                self.pass(|_| false);
                return self.expect(";");
            }
        }
    }

    fn payload(&mut self) -> Option<Payload> {
        self.expect("(")?;
        let next = self.scanner.peek();
        let streams = next.text != ")" && !next.space.is_empty() && self.scanner.eat("stream");
        let type_name = self.type_name()?;
        self.expect(")").map(|()| Payload { type_name, streams })
    }

    fn type_name(&mut self) -> Option<String> {
        let start = self.scanner.current;
        self.scanner.eat(".");
        self.name()?;
        while self.scanner.eat(".") {
            self.name()?;
        }
        Some(compact(self.scanner.text_from(start)))
    }

    /// Reads `= 1`.
    fn number(&mut self) -> Option<String> {
        self.expect("=")?;
        let sign = if self.scanner.eat("-") { "-" } else { "" };
        self.scanner.current.is_number().then(|| [sign, self.scanner.next().text].concat())
    }

    fn name(&mut self) -> Option<Token<'t>> {
        self.scanner.current.is_name().then(|| self.scanner.next())
    }

    pub(super) fn expect(&mut self, text: &str) -> Option<()> {
        self.scanner.eat(text).then_some(())
    }
}
