//! Reads the messages, enums and services of Protocol Buffers source.

use portolan_model::{
    FilePath, Report, Span,
    declaration::{Declaration, DeclarationKind},
    limits,
    proto::ProtoFile,
};

use crate::scanner::{Scanner, Token};

/// Reads a proto file or an excerpt of one.
pub fn parse_proto(file: &FilePath, text: &str, report: &mut Report) -> ProtoFile {
    let mut parser = Parser { scanner: Scanner::new(file, text), package: None, report };
    let mut declarations = Vec::new();
    while !parser.scanner.is_done() {
        declarations.extend(parser.body(0).into_iter().filter(|found| found.kind == DeclarationKind::Type));
    }
    ProtoFile { file: file.clone(), package: parser.package, declarations }
}

struct Parser<'t, 'r> {
    scanner: Scanner<'t>,
    package: Option<String>,
    report: &'r mut Report,
}

impl<'t> Parser<'t, '_> {
    /// The declarations up to the next closing brace.
    fn body(&mut self, depth: usize) -> Vec<Declaration> {
        let mut members = Vec::new();
        while !self.scanner.is_done() && !self.scanner.eat("}") {
            let first = self.scanner.current;
            let (head, last) = self.head();
            let is_container = matches!(first.text, "message" | "enum" | "service" | "oneof");
            if is_container && depth < limits::NESTING && self.scanner.eat("{") {
                let inner = self.body(depth + 1);
                match first.text {
                    "oneof" => members.extend(inner),
                    _ => members.push(Declaration {
                        members: inner,
                        ..self.declare(DeclarationKind::Type, first, last, first.text)
                    }),
                }
                continue;
            }
            self.skip_statement();
            match first.text {
                "package" => self.package = Some(head["package".len()..].trim().to_owned()),
                "syntax" | "edition" | "import" | "option" | "reserved" | "extensions" | "extend" | ";" => {}
                "rpc" => {
                    let name = head.split([' ', '(']).nth(1).unwrap_or_default();
                    members.push(self.declare(DeclarationKind::Function, first, name, head));
                }
                _ => {
                    let written_type = head.strip_suffix(last).unwrap_or_default().trim();
                    let kind = if written_type.is_empty() { DeclarationKind::Value } else { DeclarationKind::Field };
                    members.push(self.declare(kind, first, last, written_type));
                }
            }
        }
        members
    }

    /// The statement up to its `=`, its body or its end, and the last token of that.
    fn head(&mut self) -> (&'t str, &'t str) {
        let first = self.scanner.current;
        while !matches!(self.scanner.current.text, "" | "=" | "{" | "}" | ";") {
            self.scanner.skip();
        }
        (self.scanner.text_from(first), self.scanner.previous.text)
    }

    fn skip_statement(&mut self) {
        while !matches!(self.scanner.current.text, "" | "}") {
            let ends = matches!(self.scanner.current.text, ";" | "{");
            self.scanner.skip();
            if ends {
                return;
            }
        }
    }

    fn declare(&mut self, kind: DeclarationKind, first: Token<'_>, name: &str, signature: &str) -> Declaration {
        Declaration {
            kind,
            name: name.to_owned(),
            signature: signature.to_owned(),
            doc: self.scanner.doc(first, self.report),
            members: Vec::new(),
            span: Span::line(self.scanner.file, first.line),
            lines: (first.line - first.comment.lines().count(), self.scanner.previous.line),
        }
    }
}
