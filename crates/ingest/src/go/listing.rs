//! Colours and links a piece of Go from the scanner's tokens.

use std::collections::BTreeMap;

use portolan_model::{
    code::Colour,
    declaration::{Listing, Reference},
    go::{is_exported, public_docs, symbol_id},
};

use super::Scope;
use crate::scanner::{Scanner, Token, comment_length};

/// Fills in the colours and references of `listing`, which declares `own_name` in a file with `imports`.
pub(super) fn annotate(listing: &mut Listing, own_name: &str, imports: &BTreeMap<String, String>, scope: &Scope<'_>) {
    let Listing { text, colours, references } = listing;
    let mut scanner = Scanner::new(text);
    let mut own_name = Some(own_name);
    loop {
        let (before, token) = (scanner.previous, scanner.next());
        colours.extend(comments(token).map(|range| (range, Colour::Comment)));
        if token.text.is_empty() {
            return;
        }
        let (range, after) = (token.start..token.end(), scanner.current);
        let is_free_name = token.is_name() && before.text != "." || text[..token.start].ends_with("...");
        if let Some(colour) = colour(token) {
            colours.push((range, colour));
        } else if !is_free_name {
        } else if own_name.take_if(|name| *name == token.text && matches!(before.text, "func" | "type" | ")")).is_some()
        {
            colours.push((range, if before.text == "type" { Colour::Type } else { Colour::Function }));
        } else if after.text == "."
            && let Some(path) = imports.get(token.text).filter(|path| *path != "C")
            && is_exported(scanner.peek().text)
        {
            scanner.next();
            let name = scanner.next();
            let elsewhere = public_docs(path, name.text);
            references.push(Reference { range: token.start..name.end(), id: symbol_id(path, name.text), elsewhere });
        } else if scope.names.contains(token.text) && !is_label(after) {
            references.push(Reference { range, id: symbol_id(scope.path, token.text), elsewhere: None });
        }
    }
}

/// Whether the name before `after` is that of a field or a parameter, and so stands for no declaration.
fn is_label(after: Token<'_>) -> bool {
    let starts_type = after.is_name() || after.text == "[" && !after.space.is_empty();
    after.text == ":" || !after.starts_line && starts_type
}

fn comments(token: Token<'_>) -> impl Iterator<Item = std::ops::Range<usize>> {
    let (origin, mut at) = (token.start - token.space.len(), 0);
    std::iter::from_fn(move || {
        let start = at + token.space[at..].find('/')?;
        at = start + comment_length(&token.space[start..])?;
        Some(origin + start..origin + at)
    })
}

fn colour(token: Token<'_>) -> Option<Colour> {
    Some(match token.text {
        "break" | "case" | "chan" | "const" | "continue" | "default" | "defer" | "else" | "fallthrough" | "for"
        | "func" | "go" | "goto" | "if" | "import" | "interface" | "map" | "package" | "range" | "return"
        | "select" | "struct" | "switch" | "type" | "var" => Colour::Keyword,
        "any" | "bool" | "byte" | "comparable" | "complex64" | "complex128" | "error" | "float32" | "float64"
        | "int" | "int8" | "int16" | "int32" | "int64" | "rune" | "string" | "uint" | "uint8" | "uint16" | "uint32"
        | "uint64" | "uintptr" => Colour::Type,
        "true" | "false" | "iota" | "nil" => Colour::Constant,
        _ if token.is_number() => Colour::Constant,
        _ if token.is_string() => Colour::String,
        _ => return None,
    })
}
