//! The top level of a Go file: its package clause, its imports and its functions.

use portolan_model::{
    Code, Diagnostic, FilePath, Report, Span,
    declaration::Comment,
    go::{GoDeclaration, GoDetail, GoFile, GoKind, is_exported},
};

use crate::scanner::{Group, Scanner, Token};

/// Reads all declarations of a file, exported or not.
pub(crate) fn parse(file: &FilePath, text: &str, report: &mut Report) -> GoFile {
    let parsed = GoFile { file: file.clone(), ..GoFile::default() };
    let mut parser = Parser { scanner: Scanner::for_excerpt(text), parsed, too_deep: None };
    let mut stray = None;
    while !parser.scanner.is_done() {
        let first = parser.scanner.current;
        parser.note_free_markers(first);
        match first.text {
            "package" if parser.parsed.package.is_none() => parser.package_clause(),
            "import" => parser.imports(),
            "type" => parser.types(),
            "const" => parser.values(GoKind::Const),
            "var" => parser.values(GoKind::Var),
            "func" => parser.function(),
            ")" | "}" => stray = stray.or(Some(parser.scanner.next())),
            _ if parser.parsed.package.is_none() && stray.is_none() && first.starts_line => parser.orphan(),
            _ => parser.scanner.skip(),
        }
    }
    parser.note_free_markers(parser.scanner.current);
    parser.report(stray, report);
    parser.parsed
}

pub(super) struct Parser<'t> {
    pub(super) scanner: Scanner<'t>,
    pub(super) parsed: GoFile,
    /// A struct whose fields were passed over, because it lies too deep.
    pub(super) too_deep: Option<Token<'t>>,
}

impl<'t> Parser<'t> {
    fn report(&self, stray: Option<Token<'_>>, report: &mut Report) {
        let file = &self.parsed.file;
        self.scanner.report_cuts(file, stray, report);
        if self.parsed.package.is_none() && stray.is_none() {
            let message = "the source is cut off at its start: it has no `package` line";
            report.push(Diagnostic::new(Code::BadSource, Span::line(file, 1), message));
        }
        if let Some(token) = self.too_deep {
            let message = format!(
                "structs are nested too deeply, past the limit of {} levels, so the inner fields are left out",
                portolan_model::limits::NESTING
            );
            report.push(Diagnostic::new(Code::LimitExceeded, self.scanner.span(file, token), message));
        }
    }

    fn package_clause(&mut self) {
        let keyword = self.scanner.next();
        if !self.scanner.current.is_name() {
            return;
        }
        self.parsed.package = Some(self.scanner.next().text.to_owned());
        let groups = keyword.groups(true);
        if let Some(doc) = groups.last().filter(|group| group.leads(keyword) && !group.is_licence()) {
            (self.parsed.comment.leading, self.parsed.comment.line) = (doc.text.to_owned(), doc.first_line);
        }
        let lines = || groups.iter().filter(|group| group.text.starts_with("//")).flat_map(|group| group.text.lines());
        self.parsed.constraint = match lines().find_map(|line| line.strip_prefix("//go:build ")) {
            Some(expression) => expression.trim().to_owned(),
            None => old_constraint(lines().filter_map(|line| line.strip_prefix("// +build "))),
        };
    }

    /// Markers that belong to no declaration are the package's.
    fn note_free_markers(&mut self, token: Token<'t>) {
        if !token.space.contains('+') {
            return;
        }
        let groups = token.groups(true);
        let leading = usize::from(groups.last().is_some_and(|group| group.leads(token)));
        let owned = leading + usize::from(token.text == "type");
        let is_free = |at: usize, group: &Group<'_>| at + owned < groups.len() || group.text.contains("+groupName");
        for (_, group) in groups.iter().enumerate().filter(|(at, group)| is_free(*at, group)) {
            self.parsed.comment.detached.extend([group.text, "\n"]);
        }
    }

    fn imports(&mut self) {
        self.specs(|parser, _| {
            let name = (!parser.scanner.current.is_string()).then(|| parser.scanner.next().text);
            if !parser.scanner.current.is_string() {
                return;
            }
            let path = parser.scanner.next().text.trim_matches(['"', '`']);
            let imports = &mut parser.parsed.imports;
            match name {
                Some("_" | ".") => {}
                Some(name) => _ = imports.insert(name.to_owned(), path.to_owned()),
                None => likely_names(path).for_each(|name| _ = imports.entry(name.to_owned()).or_insert(path.into())),
            }
        });
    }

    /// Passes a keyword, and calls `spec` for its one specification or for each in its parentheses.
    /// `spec` gets the token whose comment is the specification's.
    pub(super) fn specs(&mut self, mut spec: impl FnMut(&mut Self, Token<'t>)) {
        let keyword = self.scanner.next();
        if !self.scanner.eat("(") {
            return spec(self, keyword);
        }
        self.until(keyword, ")", |parser| spec(parser, parser.scanner.current));
    }

    /// Calls `item` for each item up to `closer`.
    pub(super) fn until(&mut self, opener: Token<'t>, closer: &str, mut item: impl FnMut(&mut Self)) {
        while !self.scanner.closes(opener, closer) {
            let before = self.scanner.current.start;
            if !self.scanner.eat(";") {
                item(self);
            }
            if self.scanner.current.start == before {
                self.scanner.skip();
            }
        }
    }

    fn function(&mut self) {
        let keyword = self.scanner.next();
        let receiver = (self.scanner.current.text == "(").then(|| self.receiver());
        let name = self.scanner.current;
        if !name.is_name() || name.starts_line {
            return;
        }
        self.scanner.next();
        while matches!(self.scanner.current.text, "[" | "(") && self.scanner.previous.text != ")" {
            self.scanner.skip();
        }
        let results = self.scanner.current;
        while !self.at_end() && (self.scanner.current.text != "{" || self.follows_type_keyword()) {
            self.scanner.skip();
        }
        let detail = GoDetail {
            kind: GoKind::Func,
            listing: self.scanner.text_from(keyword).to_owned().into(),
            go_type: first_result(self.scanner.text_from(results)).to_owned(),
            ..GoDetail::default()
        };
        self.pass(|_| false);
        let mut function = self.declare(keyword, name, detail);
        function.comment.trailing.clear();
        if let Some(receiver) = receiver {
            function.name = format!("{receiver}.{}", name.text);
        }
        self.parsed.declarations.push(function);
    }

    fn follows_type_keyword(&self) -> bool {
        matches!(self.scanner.previous.text, "struct" | "interface")
    }

    /// Passes a receiver, and gives the name of its type.
    fn receiver(&mut self) -> &'t str {
        let start = self.scanner.current;
        self.scanner.skip();
        let mut inner = Scanner::new(self.scanner.text_from(start));
        let mut name = "";
        while !inner.is_done() && inner.current.text != "[" {
            name = Some(inner.next()).filter(|token| token.is_name()).map_or(name, |token| token.text);
        }
        name
    }

    /// A line before the first declaration of a snippet: it may be the tail of a struct or of a group of constants.
    fn orphan(&mut self) {
        let first = self.scanner.current;
        let mut ahead = Parser { scanner: self.scanner.clone(), parsed: GoFile::default(), too_deep: None };
        ahead.scanner.next();
        let second = ahead.scanner.current;
        ahead.pass(|token| token.starts_line || token.is_string() || !token.is_name() && !"*.,[".contains(token.text));
        let stop = ahead.scanner.current;
        let words = ahead.scanner.text_from(second).split_whitespace().count();
        let is_declared = is_exported(first.text) && !second.starts_line && words <= 1;
        if is_declared && stop.text == "=" {
            let values = self.value_spec(GoKind::Const, first, &mut String::new());
            self.parsed.declarations.extend(values);
        } else if is_declared && !second.space.is_empty() && (ahead.at_end() || stop.text.starts_with('`')) {
            let fields = self.field(0);
            self.parsed.declarations.extend(fields);
        } else {
            self.scanner.skip();
        }
    }

    /// Whether the statement ends before the current token, as Go's rule for semicolons has it.
    pub(super) fn at_end(&self) -> bool {
        let (previous, current) = (self.scanner.previous, self.scanner.current);
        let can_end = || previous.is_name() || previous.is_number() || previous.is_string() || previous.is_closer();
        matches!(current.text, "" | ";") || current.is_closer() || current.starts_line && can_end()
    }

    /// Passes tokens up to the end of the statement, or up to one that `stops`. Gives their source.
    pub(super) fn pass(&mut self, stops: impl Fn(Token<'t>) -> bool) -> &'t str {
        let start = self.scanner.current;
        while !self.at_end() && !stops(self.scanner.current) {
            self.scanner.skip();
        }
        self.scanner.text_from(start)
    }

    /// The declaration of `name`, which starts at `first` and has just been passed.
    pub(super) fn declare(&self, first: Token<'t>, name: Token<'t>, detail: GoDetail) -> GoDeclaration {
        let mut comment = comment_above(first);
        let after = self.scanner.current;
        if after.space.trim_start_matches([' ', '\t']).starts_with('/') {
            comment.trailing = after.groups(true).first().map_or("", |group| group.text).to_owned();
        }
        let (span, lines) = (self.scanner.span(&self.parsed.file, name), (comment.line, self.scanner.last_line()));
        GoDeclaration { name: name.text.to_owned(), comment, members: Vec::new(), span, lines, detail }
    }

    /// `declared`, and a declaration like it for each of the other `names` of its line.
    pub(super) fn for_each_name(&self, declared: GoDeclaration, names: &[Token<'_>]) -> Vec<GoDeclaration> {
        /// What is longer stays with the first name, so that many names cannot multiply it.
        const LONGEST_SHARED: usize = 4096;
        let (Comment { leading, detached, trailing, .. }, detail) = (&declared.comment, &declared.detail);
        let is_shared = |texts: &[&String]| texts.iter().all(|text| text.len() <= LONGEST_SHARED);
        let bare = GoDetail { kind: detail.kind, ..GoDetail::default() };
        let other = |name: &Token<'_>| GoDeclaration {
            name: name.text.to_owned(),
            comment: if is_shared(&[leading, detached, trailing]) {
                declared.comment.clone()
            } else {
                Comment::default()
            },
            members: Vec::new(),
            span: self.scanner.span(&self.parsed.file, *name),
            lines: declared.lines,
            detail: if is_shared(&[&detail.go_type, &detail.tag]) { detail } else { &bare }.clone(),
        };
        let mut all: Vec<_> = names[1..].iter().map(other).collect();
        all.insert(0, declared);
        all
    }
}

/// The comment right above `token`, and the markers of the one above that.
pub(super) fn comment_above(token: Token<'_>) -> Comment {
    let mut groups = token.groups(true);
    let leading = groups.pop_if(|group| group.leads(token));
    let detached = groups.pop().filter(|group| !group.trails() && group.text.contains('+'));
    Comment {
        leading: leading.map_or("", |group| group.text).to_owned(),
        detached: detached.map_or("", |group| group.text).to_owned(),
        line: leading.map_or(token.line, |group| group.first_line),
        ..Comment::default()
    }
}

/// The type of the first of `results`, which may have a name.
fn first_result(results: &str) -> &str {
    let first = results.trim_start_matches('(').split([',', ')']).next().unwrap_or_default();
    first.split('[').next().filter(|head| head.contains("func")).map_or(first, |_| "").rsplit(' ').next().unwrap_or("")
}

/// The names that the package at `path` may have. Only its own source could tell for sure.
fn likely_names(path: &str) -> impl Iterator<Item = &str> {
    let is_major_version =
        |part: &str| part.strip_prefix('v').and_then(|n| n.parse::<u32>().ok()).is_some_and(|n| n > 1);
    let count = if path.rsplit('/').next().is_some_and(is_major_version) { 2 } else { 1 };
    path.rsplit('/').take(count).filter_map(|part| part.trim_start_matches("go-").split(['.', '-']).next())
}

/// `// +build` lines as one `//go:build` expression.
fn old_constraint<'t>(lines: impl Iterator<Item = &'t str>) -> String {
    let options = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" || ").replace(',', " && ");
    lines.map(|line| format!("({})", options(line))).collect::<Vec<_>>().join(" && ")
}
