//! Colours code with syntect's stock grammars. They are slow to start and to run, but know nearly every language.

use std::sync::LazyLock;

use portolan_model::code::{Colour, Colours};
use syntect::parsing::{ParseState, Scope, ScopeStack, SyntaxSet};

use super::LONGEST_LINE;

static GRAMMARS: LazyLock<SyntaxSet> = LazyLock::new(two_face::syntax::extra_newlines);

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
        ("entity.name.function", Colour::Function),
        ("support.function", Colour::Function),
        ("variable.function", Colour::Function),
        ("entity.name", Colour::Type),
        ("support.type", Colour::Type),
        ("variable", Colour::Variable),
    ];
    scopes.into_iter().filter_map(|(name, colour)| Some((Scope::new(name).ok()?, colour))).collect()
});

pub(super) fn colours(language: &str, text: &str) -> Colours {
    let set = &*GRAMMARS;
    let Some(grammar) = set.find_syntax_by_token(if language == "make" { "makefile" } else { language }) else {
        return Vec::new();
    };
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
    if let Some(colour) = scopes.as_slice().iter().skip(1).rev().find_map(colour_of).filter(|_| !range.is_empty()) {
        super::paint(colours, range, colour);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_language_has_colours_if_it_is_known() {
        assert_eq!(colours("sql", "SELECT 1\n"), [(0..6, Colour::Keyword), (7..8, Colour::Constant)]);
        assert_eq!(colours("no-such-language", "x\n"), []);
    }
}
