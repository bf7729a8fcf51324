//! Options, and the HTTP routes among them.

use portolan_model::proto::{ProtoDetail, ProtoOption, Route};

use super::{Parser, compact};
use crate::scanner::Scanner;

const HTTP: &str = "(google.api.http)";

impl Parser<'_, '_> {
    pub(super) fn option_statement(&mut self, detail: &mut ProtoDetail) -> Option<()> {
        self.scanner.next();
        detail.options.push(self.option()?);
        self.scanner.eat(";");
        Some(())
    }

    /// Reads the options in brackets, if there are any.
    pub(super) fn field_options(&mut self) -> Vec<ProtoOption> {
        let mut options = Vec::new();
        while self.scanner.eat(if options.is_empty() { "[" } else { "," }) {
            let Some(option) = self.option() else { break };
            options.push(option);
        }
        self.scanner.eat("]");
        options
    }

    fn option(&mut self) -> Option<ProtoOption> {
        let name = compact(self.pass(|token| matches!(token.text, "=" | "]")));
        self.expect("=")?;
        let start = self.scanner.current.start;
        let value = self.pass(|token| {
            matches!(token.text, "," | "]") || token.starts_line && token.is_name() && token.start > start
        });
        Some(ProtoOption { name, value: on_one_line(value) })
    }
}

/// `source` without its comments, and with one space for each run of white space. Neighbouring strings are joined.
pub(super) fn on_one_line(source: &str) -> String {
    let (mut scanner, mut line) = (Scanner::new(source), String::new());
    while !scanner.is_done() {
        let (before, token) = (scanner.previous, scanner.next());
        if before.text.len() > 1 && before.text.ends_with('"') && token.text.starts_with('"') {
            line.pop();
            line.push_str(&token.text[1..]);
        } else {
            line.extend([if token.space.is_empty() { "" } else { " " }, token.text]);
        }
    }
    line
}

/// Takes the `google.api.http` options out of a method's, whether it is set whole or field by field.
pub(super) fn take_routes(options: &mut Vec<ProtoOption>) -> Vec<Route> {
    let mut rule = String::new();
    for option in options.extract_if(.., |option| option.name.starts_with(HTTP)) {
        match option.name[HTTP.len()..].rsplit_once('.') {
            Some((_, field)) => rule.extend([field, ": ", &option.value, " "]),
            None => rule.extend([&option.value, " "]),
        }
    }
    routes(&rule)
}

/// The routes of an `HttpRule` in text format: its own, then its `additional_bindings`.
fn routes(rule: &str) -> Vec<Route> {
    let mut scanner = Scanner::new(rule);
    let mut routes = vec![Route::default()];
    // While inside `additional_bindings`: the depth at which it is written, and that at which a binding opens.
    let mut bindings: Option<(usize, usize)> = None;
    let (mut depth, mut key) = (0_usize, "");
    while !scanner.is_done() {
        let token = scanner.next();
        match token.text {
            "additional_bindings" => bindings = Some((depth, depth)),
            "[" | "{" | "<" => {
                match &mut bindings {
                    Some((_, opens_at)) if token.text == "[" => *opens_at += 1,
                    Some((_, opens_at)) if *opens_at == depth => routes.push(Route::default()),
                    _ => {}
                }
                depth += 1;
            }
            "]" | "}" | ">" => {
                depth = depth.saturating_sub(1);
                bindings.take_if(|(written_at, _)| *written_at >= depth);
            }
            _ if token.is_string() => {
                let at = if bindings.is_some() { routes.len() - 1 } else { 0 };
                set(&mut routes[at], key, token.text.trim_matches(['"', '\'']).to_owned());
            }
            _ if token.is_name() => key = token.text,
            _ => {}
        }
    }
    routes.retain(|route| !route.path.is_empty());
    routes
}

fn set(route: &mut Route, key: &str, value: String) {
    match key {
        "get" | "put" | "post" | "delete" | "patch" => (route.verb, route.path) = (key.to_ascii_uppercase(), value),
        "kind" => route.verb = value,
        "path" => route.path = value,
        "body" => route.body = Some(value).filter(|body| !body.is_empty()),
        "response_body" => route.response_body = Some(value),
        _ => {}
    }
}
