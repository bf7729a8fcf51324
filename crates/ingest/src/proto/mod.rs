//! Reads Protocol Buffers source: proto2, proto3 and editions, whole or in excerpts. Needs none of its imports.

mod comments;
mod members;
mod options;
#[cfg(test)]
mod tests;

use portolan_model::{
    Code, Diagnostic, FilePath, Report, Span, limits,
    proto::{ProtoDeclaration, ProtoDetail, ProtoFile, ProtoKind},
};

use crate::scanner::{Scanner, Token};

/// Reads a proto file or an excerpt of one.
pub fn parse_proto(file: &FilePath, text: &str, report: &mut Report) -> ProtoFile {
    let parsed = ProtoFile { file: file.clone(), ..ProtoFile::default() };
    let mut parser = Parser { scanner: Scanner::for_excerpt(text), parsed, depth: 0, report, has_failed: false };
    let mut top = Body::new(ProtoKind::Message);
    let mut stray = None;
    while !parser.scanner.is_done() {
        match parser.scanner.current.text {
            "}" => stray = stray.or(Some(parser.scanner.next())),
            "syntax" | "edition" | "package" | "import" => parser.header(),
            _ => parser.statement(&mut top),
        }
    }
    let Parser { scanner, mut parsed, .. } = parser;
    scanner.report_cuts(file, stray, report);
    if parsed.package.is_none() && parsed.syntax.is_empty() && stray.is_none() {
        let message = "the source is cut off at its start: it has no `syntax` or `package` line";
        report.push(Diagnostic::new(Code::BadSource, Span::line(file, 1), message));
    }
    (parsed.options, parsed.declarations) = (top.detail.options, top.members);
    comments::read(&mut parsed, report);
    parsed
}

struct Parser<'t, 'r> {
    scanner: Scanner<'t>,
    parsed: ProtoFile,
    depth: usize,
    report: &'r mut Report,
    /// Whether a statement could not be read. Only the first is reported, as the others tend to follow from it.
    has_failed: bool,
}

/// What the statements between two braces add up to.
struct Body {
    detail: ProtoDetail,
    members: Vec<ProtoDeclaration>,
}

impl Body {
    fn new(kind: ProtoKind) -> Self {
        let detail = ProtoDetail { kind, options: Vec::new(), reserved: Vec::new(), extension_ranges: Vec::new() };
        Self { detail, members: Vec::new() }
    }
}

impl<'t> Parser<'t, '_> {
    fn header(&mut self) {
        let keyword = self.scanner.next();
        self.scanner.eat("=");
        let start = self.scanner.current;
        self.pass(|token| token.starts_line && token.start > start.start);
        let last = self.scanner.previous.text.trim_matches(['"', '\'']);
        match keyword.text {
            "syntax" => self.parsed.syntax = last.to_owned(),
            "edition" => self.parsed.syntax = format!("edition {last}"),
            "import" => self.parsed.imports.push(last.to_owned()),
            _ => self.parsed.package = Some(compact(self.scanner.text_from(start))).filter(|name| !name.is_empty()),
        }
        self.scanner.eat(";");
        // Some tools read a package's description above `syntax`, and others above `package`.
        if keyword.text != "import" {
            self.parsed.comment = comments::of_file(keyword).unwrap_or(std::mem::take(&mut self.parsed.comment));
        }
    }

    /// Reads one statement into `body`. It passes at least one token.
    fn statement(&mut self, body: &mut Body) {
        let first = self.scanner.current;
        let read = self.try_statement(body);
        if read.is_none() {
            self.recover(first);
        }
    }

    fn try_statement(&mut self, body: &mut Body) -> Option<()> {
        let first = self.scanner.current;
        let mut ahead = self.scanner.clone();
        if matches!(first.text, "export" | "local") && matches!(ahead.peek().text, "message" | "enum") {
            ahead.next();
        }
        // A keyword may also be the name of a type, of a field or of an enum's value.
        let (keyword, name, third) = (ahead.next(), ahead.next(), ahead.current);
        let kind = match keyword.text {
            ";" => return self.scanner.eat(";").then_some(()),
            _ if name.text == "=" => return self.value(body),
            "option" => return self.option_statement(&mut body.detail),
            "reserved" if third.text != "=" => return self.ranges(&mut body.detail.reserved),
            "extensions" if name.is_number() => return self.ranges(&mut body.detail.extension_ranges),
            "extend" if third.text != "=" => return self.extend(body),
            "rpc" if third.text == "(" => return self.method(body),
            "message" if third.text != "=" => ProtoKind::Message,
            "enum" if third.text != "=" => ProtoKind::Enum,
            "service" if third.text != "=" => ProtoKind::Service,
            "oneof" if third.text != "=" => ProtoKind::Oneof,
            _ => return self.field(body),
        };
        if !name.is_name() || !matches!(third.text, "{" | "") {
            return self.field(body);
        }
        self.scanner = ahead;
        let (inner, after) = self.block(kind);
        body.members.push(self.declare(first, name, after, inner));
        Some(())
    }

    /// Reads the braces at the current token. Gives also the token whose comments may trail the declaration.
    fn block(&mut self, kind: ProtoKind) -> (Body, Token<'t>) {
        let (mut body, opener, after) = (Body::new(kind), self.scanner.current, self.scanner.peek());
        if self.depth >= limits::NESTING {
            self.fail(
                Code::LimitExceeded,
                opener,
                &format!(
                    "messages are nested past the limit of {} levels, so the inner ones are left out",
                    limits::NESTING
                ),
            );
            self.scanner.skip();
            return (body, after);
        }
        self.scanner.next();
        self.depth += 1;
        while !self.scanner.closes(opener, "}") {
            self.statement(&mut body);
        }
        self.depth -= 1;
        (body, after)
    }

    /// Passes what is left of the statement at `first`, which cannot be read.
    fn recover(&mut self, first: Token<'t>) {
        if self.scanner.current.start == first.start && first.text != "{" {
            self.scanner.skip();
        }
        self.pass(|token| token.starts_line || token.text == "{");
        if matches!(self.scanner.current.text, ";" | "{") {
            self.scanner.skip();
        }
        // What a cut leaves of a statement is reported as that cut.
        let is_cut_at_start = self.depth == 0 && self.parsed.package.is_none() && self.parsed.syntax.is_empty();
        let is_cut_at_end = self.depth > 0 && self.scanner.is_done();
        if !is_cut_at_start && !is_cut_at_end {
            self.fail(Code::BadSource, first, "this statement cannot be read as Protocol Buffers, and is left out");
        }
    }

    fn fail(&mut self, code: Code, token: Token<'t>, message: &str) {
        if !std::mem::replace(&mut self.has_failed, true) {
            self.report.push(Diagnostic::new(code, self.scanner.span(&self.parsed.file, token), message));
        }
    }

    /// Passes tokens up to the end of the statement, or up to one that `stops`. Gives their source.
    fn pass(&mut self, stops: impl Fn(Token<'t>) -> bool) -> &'t str {
        let start = self.scanner.current;
        while !matches!(self.scanner.current.text, "" | ";" | "}") && !stops(self.scanner.current) {
            self.scanner.skip();
        }
        self.scanner.text_from(start)
    }

    /// The declaration of `name`, which starts at `first` and has just been passed.
    fn declare(&self, first: Token<'t>, name: Token<'t>, after: Token<'t>, body: Body) -> ProtoDeclaration {
        let comment = comments::around(first, after);
        let (span, lines) = (self.scanner.span(&self.parsed.file, name), (comment.line, self.scanner.last_line()));
        let Body { detail, members } = body;
        ProtoDeclaration { name: name.text.to_owned(), comment, members, span, lines, detail }
    }
}

/// The tokens of `source`, with nothing between them.
fn compact(source: &str) -> String {
    let mut scanner = Scanner::new(source);
    std::iter::from_fn(|| (!scanner.is_done()).then(|| scanner.next().text)).collect()
}
