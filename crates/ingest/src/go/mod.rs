//! Reads the exported declarations of Go source, and passes over the bodies of functions.

use portolan_model::{
    FilePath, Report, Span,
    declaration::{Declaration, DeclarationKind},
    go::{GoFile, GoModule},
};

use crate::scanner::{Scanner, Token};

/// Reads a go.mod file.
pub fn parse_go_module(file: &FilePath, text: &str) -> Option<GoModule> {
    let path = text.lines().find_map(|line| line.trim().strip_prefix("module")?.split_whitespace().next())?;
    Some(GoModule { folder: file.folder().to_owned(), path: path.trim_matches('"').to_owned() })
}

/// Whether a tool wrote the file, by Go's convention.
pub fn is_generated(text: &str) -> bool {
    let mut header = text.lines().take_while(|line| !line.starts_with("package "));
    header.any(|line| line.starts_with("// Code generated ") && line.trim_end().ends_with("DO NOT EDIT."))
}

/// Reads a Go file or an excerpt of one.
pub fn parse_go(file: &FilePath, text: &str, report: &mut Report) -> GoFile {
    let mut parser = Parser { scanner: Scanner::new(file, text), report };
    let mut parsed = GoFile { file: file.clone(), package: None, declarations: Vec::new() };
    while !parser.scanner.is_done() {
        match parser.scanner.current.text {
            "package" => {
                parser.scanner.next();
                parsed.package = Some(parser.scanner.next().text.to_owned());
            }
            "type" => parsed.declarations.extend(parser.group(DeclarationKind::Type)),
            "const" | "var" => parsed.declarations.extend(parser.group(DeclarationKind::Value)),
            "func" => parsed.declarations.extend(parser.function()),
            _ => parser.scanner.skip(),
        }
    }
    parsed
}

struct Parser<'t, 'r> {
    scanner: Scanner<'t>,
    report: &'r mut Report,
}

impl<'t> Parser<'t, '_> {
    fn group(&mut self, kind: DeclarationKind) -> Vec<Declaration> {
        let keyword = self.scanner.next();
        if self.scanner.eat("(") { self.list(kind, ")") } else { self.spec(kind, keyword).into_iter().collect() }
    }

    fn list(&mut self, kind: DeclarationKind, closer: &str) -> Vec<Declaration> {
        let mut specs = Vec::new();
        while !self.scanner.is_done() && !self.scanner.eat(closer) {
            specs.extend(self.spec(kind, self.scanner.current));
        }
        specs
    }

    fn spec(&mut self, kind: DeclarationKind, first: Token<'t>) -> Option<Declaration> {
        let name = self.scanner.next();
        let start = self.scanner.current;
        if kind == DeclarationKind::Type && (self.scanner.eat("struct") || self.scanner.eat("interface")) {
            let members = if self.scanner.eat("{") { self.list(DeclarationKind::Field, "}") } else { Vec::new() };
            return Some(Declaration { members, ..self.declare(kind, first, name.text, start.text)? });
        }
        self.skip_until(|token| matches!(token, ")" | "}" | "=") || token.starts_with('`'));
        let signature = self.scanner.text_from(start);
        self.skip_until(|token| matches!(token, ")" | "}"));
        self.declare(kind, first, name.text, signature)
    }

    fn function(&mut self) -> Option<Declaration> {
        let keyword = self.scanner.next();
        let mut prefix = String::new();
        if self.scanner.current.text == "(" {
            let start = self.scanner.current;
            self.scanner.skip();
            let receiver = self.scanner.text_from(start).split(['[', ')']).next().unwrap_or_default();
            prefix = format!("{}.", receiver.rsplit([' ', '*', '(']).next().unwrap_or_default());
        }
        let name = self.scanner.next();
        self.skip_until(|token| token == "{");
        let signature = self.scanner.text_from(keyword);
        self.skip_until(|_| false);
        let is_exported = name.text.starts_with(char::is_uppercase);
        is_exported.then(|| self.declare(DeclarationKind::Function, keyword, &(prefix + name.text), signature))?
    }

    /// Passes tokens up to the end of the statement, or up to one that `stops`.
    fn skip_until(&mut self, stops: impl Fn(&str) -> bool) {
        while !self.scanner.is_done() && !stops(self.scanner.current.text) {
            if self.scanner.current.starts_line && !",+|&.=".contains(self.scanner.previous.text) {
                return;
            }
            self.scanner.skip();
        }
    }

    fn declare(&mut self, kind: DeclarationKind, first: Token<'_>, name: &str, signature: &str) -> Option<Declaration> {
        name.starts_with(char::is_uppercase).then(|| Declaration {
            kind,
            name: name.to_owned(),
            signature: signature.to_owned(),
            doc: self.scanner.doc(first, self.report),
            members: Vec::new(),
            span: Span::line(self.scanner.file, first.line),
            lines: (first.line - first.comment.lines().count(), self.scanner.previous.line),
        })
    }
}
