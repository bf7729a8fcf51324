//! Finds the values that a Go template reads, without running it.
//!
//! It follows `with`, variables and the functions that pick a key. A map that goes anywhere else, such as to `toYaml` or
//! to another template, may be used whole, so any key under it counts as read.

use portolan_model::{chart::Keys, limits};
use rustc_hash::FxHashMap;

use crate::pattern;

/// The functions that look at a value and hand none of it on.
const TESTS: [&str; 11] = ["not", "empty", "eq", "ne", "len", "kindIs", "kindOf", "typeIs", "typeOf", "all", "any"];
/// The functions whose result is one of their arguments.
const CHOICES: [&str; 7] = ["and", "or", "default", "coalesce", "required", "ternary", "deepCopy"];
/// An expression that may stand for more values is not followed further.
const MOST_PATHS: usize = 8;

/// The values that an expression may stand for, each by its keys.
type Paths<'t> = Vec<Vec<&'t str>>;

enum Term<'t> {
    Values(Paths<'t>),
    Text(&'t str),
    Word(&'t str),
}

/// Adds to `read` what the template `text` reads.
pub(super) fn scan(text: &str, read: &mut Keys) {
    if !text.contains("Values") {
        return;
    }
    let mut scanner = Scanner { read, dots: Vec::new(), variables: FxHashMap::default() };
    let token = pattern!(r#"(?s)/\*.*?\*/|"(?:[^"\\\n]|\\.)*"|`[^`]*`|\}\}|:=|\)[.\w]*|[$.\w]+|[(|=]"#);
    let mut at = 0;
    while let Some(start) = text[at..].find("{{").map(|found| at + found + 2) {
        let mut tokens = Vec::new();
        at = text.len();
        for found in token.find_iter(&text[start..]) {
            match found.as_str() {
                "}}" => {
                    at = start + found.end();
                    break;
                }
                comment if comment.starts_with("/*") => {}
                other => tokens.push(other),
            }
        }
        scanner.action(&tokens);
    }
}

struct Scanner<'t, 'k> {
    read: &'k mut Keys,
    /// What the dot stands for in each open block.
    dots: Vec<Paths<'t>>,
    variables: FxHashMap<&'t str, Paths<'t>>,
}

impl<'t> Scanner<'t, '_> {
    fn action(&mut self, tokens: &[&'t str]) {
        match tokens {
            ["end", ..] => _ = self.dots.pop(),
            ["else", rest @ ..] => {
                self.dots.pop();
                let is_chained = matches!(rest.first(), Some(&("if" | "with")));
                self.action(if is_chained { rest } else { &["if"] });
            }
            ["if", rest @ ..] => {
                self.statement(rest);
                self.dots.push(self.dot());
            }
            ["with", rest @ ..] => {
                let (paths, _) = self.statement(rest);
                self.dots.push(paths);
            }
            ["range" | "define" | "block", rest @ ..] => {
                let (paths, _) = self.statement(rest);
                self.open(&paths);
                self.dots.push(Vec::new());
            }
            _ => {
                if let (paths, false) = self.statement(tokens) {
                    self.open(&paths);
                }
            }
        }
    }

    /// The result of a pipeline, and whether that goes into a variable.
    fn statement(&mut self, tokens: &[&'t str]) -> (Paths<'t>, bool) {
        let assignment = tokens.iter().take(3).position(|token| [":=", "="].contains(token));
        let paths = self.pipeline(&mut tokens[assignment.map_or(0, |at| at + 1)..].iter(), 0).0;
        if assignment.is_some() {
            // Which assignment ran last is not known, so a variable stands for all that it was given.
            let earlier = self.variables.remove(tokens[0]).unwrap_or_default();
            let all = self.bounded([earlier, paths.clone()].concat());
            self.variables.insert(tokens[0], all);
        }
        (paths, assignment.is_some())
    }

    /// Reads up to a closing parenthesis. Gives the result, and the chain of fields that follows the parenthesis.
    fn pipeline(&mut self, tokens: &mut std::slice::Iter<'_, &'t str>, depth: usize) -> (Paths<'t>, &'t str) {
        let (mut terms, mut piped) = (Vec::new(), None);
        loop {
            match tokens.next().copied().unwrap_or(")") {
                "(" if depth < limits::NESTING => {
                    let (paths, chain) = self.pipeline(tokens, depth + 1);
                    terms.push(Term::Values(self.follow(paths, chain)));
                }
                end if end == "|" || end.starts_with(')') => {
                    terms.extend(piped.take().map(Term::Values));
                    let result = self.call(&std::mem::take(&mut terms));
                    match end.strip_prefix(')') {
                        Some(chain) => return (result, chain),
                        None => piped = Some(result),
                    }
                }
                text if text.starts_with(['"', '`']) => terms.push(Term::Text(&text[1..text.len() - 1])),
                chain if chain.starts_with(['.', '$']) => {
                    let (variable, fields) = chain.split_at(chain.find('.').unwrap_or(chain.len()));
                    let start =
                        if variable.is_empty() { Some(self.dot()) } else { self.variables.get(variable).cloned() };
                    terms.push(Term::Values(self.follow(start.unwrap_or_default(), fields)));
                }
                word => terms.push(Term::Word(word)),
            }
        }
    }

    fn call(&mut self, terms: &[Term<'t>]) -> Paths<'t> {
        let values = |terms: &[Term<'t>]| -> Paths<'t> {
            let of = |term: &Term<'t>| if let Term::Values(paths) = term { paths.clone() } else { Vec::new() };
            terms.iter().flat_map(of).collect()
        };
        match terms {
            [Term::Values(paths)] => paths.clone(),
            [Term::Word("index" | "get"), Term::Values(map), keys @ ..]
            | [Term::Word("dig"), keys @ .., _, Term::Values(map)] => self.pick(map, keys),
            [Term::Word("hasKey"), Term::Values(map), keys @ ..] => {
                self.pick(map, keys);
                Vec::new()
            }
            [Term::Word(name), ..] if TESTS.contains(name) => Vec::new(),
            [Term::Word(name), arguments @ ..] if CHOICES.contains(name) => self.bounded(values(arguments)),
            _ => {
                self.open(&values(terms));
                Vec::new()
            }
        }
    }

    /// What lies at `keys` of `map`. A key that is computed may be any.
    fn pick(&mut self, map: &Paths<'t>, keys: &[Term<'t>]) -> Paths<'t> {
        let literal = |key: &Term<'t>| if let Term::Text(name) = key { Some(*name) } else { None };
        let names: Vec<_> = keys.iter().map_while(literal).collect();
        let paths = self.descend(map.clone(), &names);
        if names.len() == keys.len() {
            return paths;
        }
        self.open(&paths);
        Vec::new()
    }

    /// What a `chain` such as `.a.b` leads to from `start`. Whatever stands before `.Values` is taken for the root.
    fn follow(&mut self, start: Paths<'t>, chain: &'t str) -> Paths<'t> {
        let names: Vec<_> = chain.split('.').filter(|name| !["", "AsMap"].contains(name)).collect();
        match names.iter().position(|name| *name == "Values") {
            Some(root) => self.descend(vec![Vec::new()], &names[root + 1..]),
            None => self.descend(start, &names),
        }
    }

    fn descend(&mut self, mut paths: Paths<'t>, names: &[&'t str]) -> Paths<'t> {
        for path in &mut paths {
            path.extend(names);
            path.truncate(limits::NESTING);
            self.read.add(path);
        }
        paths
    }

    fn bounded(&mut self, mut paths: Paths<'t>) -> Paths<'t> {
        paths.sort_unstable();
        paths.dedup();
        if paths.len() > MOST_PATHS {
            self.open(&std::mem::take(&mut paths));
        }
        paths
    }

    fn open(&mut self, paths: &Paths<'t>) {
        paths.iter().for_each(|path| self.read.add(path).is_open = true);
    }

    fn dot(&self) -> Paths<'t> {
        self.dots.last().cloned().unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The innermost paths that `text` reads, with a `*` after each that it may use whole.
    fn read(text: &str) -> String {
        fn list(keys: &Keys, path: &str, all: &mut Vec<String>) {
            if keys.is_open || keys.children.is_empty() {
                return all.push(format!("{path}{}", if keys.is_open { "*" } else { "" }));
            }
            keys.children.iter().for_each(|(name, keys)| list(keys, &format!("{path}.{name}"), all));
        }
        let (mut keys, mut all) = (Keys::default(), Vec::new());
        scan(text, &mut keys);
        list(&keys, "", &mut all);
        all.join(" ")
    }

    #[test]
    fn reads_are_followed_through_blocks_variables_and_functions() {
        let cases = [
            ("{{ if and .Values.a (not $.Values.b.c) }}{{ .Values.d | quote }}{{ end }}", ".a .b.c .d*"),
            ("{{- with .Values.a -}}{{ .b }}{{ else }}{{ .c }}{{ end }}{{ .d }}", ".a.b*"),
            ("{{ with .Values.a }}{{ if .b }}{{ toYaml . }}{{ end }}{{ end }}", ".a*"),
            ("{{ $v := .Values.a | default dict }}{{ $v.b }}{{ (.Values.c).d }}", ".a.b* .c.d*"),
            (r#"{{ index .Values "a-b" "c" }}{{ if hasKey .Values "d" }}{{ end }}"#, ".a-b.c* .d"),
            (r#"{{ index .Values.a $name }}{{ .Values.b | dig "c" "d" 1 }}"#, ".a* .b.c.d*"),
            ("{{ range $k, $v := .Values.a }}{{ .b }}{{ $.Values.c.d }}{{ end }}", ".a* .c.d*"),
            (r#"{{ include "x" (dict "v" .Values.a "c" $) }}{{ .c.Values.b }}"#, ".a* .b*"),
            (r#"{{/* .Values.a }} */}} .Values.b {{ print "}} .Values.c" .Values.d }}"#, ".d*"),
            ("{{ toYaml .Values }}", "*"),
        ];
        for (text, wanted) in cases {
            assert_eq!(read(text), wanted, "{text}");
        }
    }
}
