//! Finds the colours of code with syntect.
//!
//! The languages that fill most docs have lean grammars of our own, in grammars/. The stock grammars, which are slow
//! to start and to run, are loaded only for the others.

use std::sync::LazyLock;

use portolan_model::code::{Colour, Colours};
use syntect::{
    dumps::from_uncompressed_data,
    parsing::{ParseState, Scope, ScopeStack, SyntaxSet},
};

/// Longer lines are data, such as certificates, and can make a grammar take quadratic time.
const LONGEST_LINE: usize = 1000;
/// Longer blocks are not read for their colours.
const LONGEST_BLOCK: usize = 256 << 10;

static LEAN: LazyLock<SyntaxSet> = LazyLock::new(|| {
    from_uncompressed_data(include_bytes!(concat!(env!("OUT_DIR"), "/grammars.bin")))
        .expect("build.rs wrote the grammars")
});
static STOCK: LazyLock<SyntaxSet> = LazyLock::new(two_face::syntax::extra_newlines);

/// The first scope that fits gives the colour.
static PALETTE: LazyLock<Vec<(Scope, Colour)>> = LazyLock::new(|| {
    let scopes = [
        ("comment", Colour::Comment),
        ("entity.name.tag", Colour::Key),
        ("entity.other.attribute-name", Colour::Key),
        ("string", Colour::String),
        ("constant", Colour::Constant),
        ("keyword", Colour::Keyword),
        ("storage", Colour::Keyword),
        ("markup.heading", Colour::Keyword),
        ("meta.diff.range", Colour::Comment),
        ("entity.name.function", Colour::Function),
        ("support.function", Colour::Function),
        ("variable.function", Colour::Function),
        ("entity.name", Colour::Type),
        ("support.type", Colour::Type),
        ("variable", Colour::Variable),
        ("markup.inserted", Colour::Inserted),
        ("markup.deleted", Colour::Deleted),
    ];
    scopes.into_iter().filter_map(|(name, colour)| Some((Scope::new(name).ok()?, colour))).collect()
});

pub(super) fn of(language: &str, text: &str) -> Colours {
    let language = match language {
        "text" | "txt" | "plain" | "plaintext" | "none" | "output" | "log" | "csv" | "mermaid" => return Vec::new(),
        "docker" => "dockerfile",
        "protobuf" => "proto",
        "make" => "makefile",
        other => other,
    };
    let found = [&LEAN, &STOCK].into_iter().find_map(|set| Some((set, set.find_syntax_by_token(language)?)));
    let Some((set, grammar)) = found.filter(|_| text.len() <= LONGEST_BLOCK) else { return Vec::new() };

    let (mut state, mut scopes) = (ParseState::new(grammar), ScopeStack::new());
    let mut colours = Colours::new();
    let mut line_start = 0;
    for line in text.split_inclusive('\n') {
        let operations =
            if line.len() <= LONGEST_LINE { state.parse_line(line, set).unwrap_or_default() } else { Vec::new() };
        let mut start = line_start;
        for (offset, operation) in operations {
            paint(&mut colours, start..line_start + offset, &scopes);
            start = line_start + offset;
            // A grammar that pops too much spoils only the colours.
            let _ = scopes.apply(&operation);
        }
        line_start += line.len();
        paint(&mut colours, start..line_start, &scopes);
    }
    colours
}

fn paint(colours: &mut Colours, range: std::ops::Range<usize>, scopes: &ScopeStack) {
    let colour_of =
        |scope: &Scope| PALETTE.iter().find(|(prefix, _)| prefix.is_prefix_of(*scope)).map(|(_, colour)| *colour);
    let Some(colour) = scopes.as_slice().iter().skip(1).rev().find_map(colour_of).filter(|_| !range.is_empty()) else {
        return;
    };
    match colours.last_mut() {
        Some((last, same)) if last.end == range.start && *same == colour => last.end = range.end,
        _ => colours.push((range, colour)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn coloured<'t>(language: &str, text: &'t str) -> Vec<(&'t str, Colour)> {
        of(language, text).into_iter().map(|(range, colour)| (&text[range], colour)).collect()
    }

    #[test]
    fn helm_templates_stay_readable() {
        let found = coloured("yaml", "{{- if .x }}\n- port: 80 # web\n  url: http://a#b it's \"{{ .y }}\"\n");
        let wanted = [
            ("{{- if .x }}", Colour::Variable),
            ("port", Colour::Key),
            ("80", Colour::Constant),
            ("# web", Colour::Comment),
            ("url", Colour::Key),
            ("\"{{ .y }}\"", Colour::String),
        ];
        assert_eq!(found, wanted);
    }

    #[test]
    fn aliases_and_stock_grammars_are_found() {
        for (language, text) in
            [("console", "$ ls -l\n"), ("shell", "# a\n"), ("golang", "func f()\n"), ("python", "def f(): pass\n")]
        {
            assert!(!coloured(language, text).is_empty(), "{language}");
        }
        assert_eq!(coloured("no-such-language", "x\n"), []);
    }
}
