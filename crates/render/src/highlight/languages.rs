//! The lean grammars, for the languages that fill the docs of Kubernetes-style projects.

use portolan_model::code::Colour::*;

use super::lean::{Cursor, Grammar, Pattern::*, is_of_word};

/// The grammar of `language`, which is in lower case.
pub(super) fn grammar(language: &str) -> Option<Grammar> {
    Some(match language {
        "" | "text" | "txt" | "plain" | "plaintext" | "none" | "output" | "log" | "csv" | "mermaid" => &[],
        "yaml" | "yml" | "helm" | "gotemplate" | "gotmpl" | "tpl" => YAML,
        "sh" | "bash" | "zsh" | "shell" | "console" | "shell-session" | "shellsession" | "terminal" => SHELL,
        "powershell" | "pwsh" | "ps1" => SHELL,
        "json" | "jsonc" | "json5" | "jsonl" => JSON,
        "go" | "golang" | "js" | "javascript" | "jsx" | "mjs" | "ts" | "typescript" | "tsx" => C_LIKE,
        "rust" | "rs" => RUST,
        "java" => JAVA,
        "proto" | "protobuf" => PROTO,
        "python" | "py" => PYTHON,
        "lua" => LUA,
        "dockerfile" | "docker" => DOCKERFILE,
        "toml" | "ini" | "hcl" | "terraform" | "tf" => SETTINGS,
        "xml" | "html" => MARKUP,
        "markdown" | "md" => MARKDOWN,
        "diff" | "patch" => DIFF,
        _ => return None,
    })
}

/// It knows Helm's actions. A key inside a block scalar is coloured like any other.
const YAML: Grammar = &[
    (Other(yaml_key), Key),
    (Other(yaml_constant), Constant),
    (Remark("#"), Comment),
    (Between("{{", "}}"), Variable),
    (Quoted(b'"'), String),
    (Other(raw_string), String),
];

/// Commands, and sessions with their prompts.
const SHELL: Grammar = &[
    (Other(prompt), Comment),
    (Remark("#"), Comment),
    (Other(flag), Key),
    (Between("${", "}"), Variable),
    (Other(variable), Variable),
    (Quoted(b'"'), String),
    (Other(raw_string), String),
    (FirstWord(&["if", "then", "else", "elif", "fi", "for", "while", "do", "done", "case", "esac", "export"]), Keyword),
];

/// With the comments that excerpts have.
const JSON: Grammar = &[
    (Other(json_key), Key),
    (Quoted(b'"'), String),
    (Other(number), Constant),
    (Word(&["true", "false", "null"]), Constant),
    (ToLineEnd("//"), Comment),
];

/// Go, JavaScript and TypeScript share their comments, their strings and most of their keywords.
#[rustfmt::skip]
const C_LIKE: Grammar = &[
    (ToLineEnd("//"), Comment),
    (Block("/*", "*/"), Comment),
    (Quoted(b'"'), String),
    (Quoted(b'\''), String),
    (Block("`", "`"), String),
    (Word(&[
        "async", "await", "break", "case", "catch", "chan", "class", "const", "continue", "default", "defer", "else",
        "export", "extends", "for", "func", "function", "go", "if", "import", "interface", "let", "map", "new",
        "package", "range", "return", "select", "struct", "switch", "throw", "try", "type", "var", "while",
    ]), Keyword),
    (Word(&[
        "any", "bool", "boolean", "byte", "error", "float32", "float64", "int", "int8", "int16", "int32", "int64",
        "number", "rune", "string", "uint", "uint8", "uint16", "uint32", "uint64",
    ]), Type),
    (Word(&["true", "false", "nil", "null", "undefined", "iota"]), Constant),
    (Other(number), Constant),
    (Other(call), Function),
];

#[rustfmt::skip]
const RUST: Grammar = &[
    (ToLineEnd("//"), Comment),
    (Block("/*", "*/"), Comment),
    (Other(|at| at.string(b'"')), String),
    (Word(&[
        "as", "async", "await", "break", "const", "continue", "dyn", "else", "enum", "fn", "for", "if", "impl", "in",
        "let", "loop", "match", "mod", "move", "mut", "pub", "return", "self", "static", "struct", "trait", "type",
        "use", "where", "while",
    ]), Keyword),
    (Word(&["true", "false"]), Constant),
    (Other(number), Constant),
    (Other(capitalised), Type),
    (Other(call), Function),
];

#[rustfmt::skip]
const JAVA: Grammar = &[
    (ToLineEnd("//"), Comment),
    (Block("/*", "*/"), Comment),
    (Quoted(b'"'), String),
    (Quoted(b'\''), String),
    (Word(&[
        "abstract", "break", "case", "catch", "class", "continue", "else", "enum", "extends", "final", "finally", "for",
        "if", "implements", "import", "interface", "new", "package", "private", "protected", "public", "return",
        "static", "switch", "this", "throw", "throws", "try", "var", "void", "while",
    ]), Keyword),
    (Word(&["boolean", "byte", "char", "double", "float", "int", "long"]), Type),
    (Word(&["true", "false", "null"]), Constant),
    (Other(number), Constant),
    (Other(capitalised), Type),
    (Other(call), Function),
];

#[rustfmt::skip]
const PROTO: Grammar = &[
    (ToLineEnd("//"), Comment),
    (Block("/*", "*/"), Comment),
    (Quoted(b'"'), String),
    (Word(&[
        "edition", "enum", "extend", "import", "map", "message", "oneof", "option", "optional", "package", "repeated",
        "required", "reserved", "returns", "rpc", "service", "stream", "syntax",
    ]), Keyword),
    (Word(&[
        "bool", "bytes", "double", "fixed32", "fixed64", "float", "int32", "int64", "sint32", "sint64", "string",
        "uint32", "uint64",
    ]), Type),
    (Word(&["true", "false"]), Constant),
    (Other(number), Constant),
    (Other(call), Function),
];

#[rustfmt::skip]
const PYTHON: Grammar = &[
    (ToLineEnd("#"), Comment),
    (Block("\"\"\"", "\"\"\""), String),
    (Block("'''", "'''"), String),
    // A letter may stand before a string, as in `f"{name}"`.
    (Other(|at| at.string(b'"').or_else(|| at.string(b'\''))), String),
    (Word(&[
        "and", "as", "assert", "async", "await", "break", "class", "continue", "def", "del", "elif", "else", "except",
        "finally", "for", "from", "if", "import", "in", "is", "lambda", "not", "or", "pass", "raise", "return", "try",
        "while", "with", "yield",
    ]), Keyword),
    (Word(&["True", "False", "None"]), Constant),
    (Other(number), Constant),
    (Other(call), Function),
];

#[rustfmt::skip]
const LUA: Grammar = &[
    (Block("--[[", "]]"), Comment),
    (ToLineEnd("--"), Comment),
    (Quoted(b'"'), String),
    (Quoted(b'\''), String),
    (Word(&[
        "and", "break", "do", "else", "elseif", "end", "for", "function", "if", "in", "local", "not", "or", "repeat",
        "return", "then", "until", "while",
    ]), Keyword),
    (Word(&["true", "false", "nil"]), Constant),
    (Other(number), Constant),
    (Other(call), Function),
];

#[rustfmt::skip]
const DOCKERFILE: Grammar = &[
    (Remark("#"), Comment),
    (FirstWord(&[
        "ADD", "ARG", "CMD", "COPY", "ENTRYPOINT", "ENV", "EXPOSE", "FROM", "HEALTHCHECK", "LABEL", "ONBUILD", "RUN",
        "SHELL", "STOPSIGNAL", "USER", "VOLUME", "WORKDIR",
    ]), Keyword),
    (Word(&["AS"]), Keyword),
    (Other(flag), Key),
    (Between("${", "}"), Variable),
    (Other(variable), Variable),
    (Quoted(b'"'), String),
    (Other(raw_string), String),
];

/// TOML, INI and HCL all write `key = value`.
const SETTINGS: Grammar = &[
    (Remark("#"), Comment),
    (Remark("//"), Comment),
    (Line(";"), Comment),
    (Other(|at| (at.opens_line() && at.rest[0] == b'[' && at.rest.ends_with(b"]")).then_some(at.rest.len())), Type),
    (Other(|at| at.opens_line().then(|| assigned_name(at))?), Key),
    (FirstWord(&["data", "locals", "module", "output", "provider", "resource", "terraform", "variable"]), Keyword),
    (Block("\"\"\"", "\"\"\""), String),
    (Quoted(b'"'), String),
    (Other(raw_string), String),
    (Word(&["true", "false", "null"]), Constant),
    (Other(number), Constant),
];

const MARKUP: Grammar = &[
    (Block("<!--", "-->"), Comment),
    (Other(|at| (at.before.ends_with(b"<") || at.before.ends_with(b"</")).then(|| at.end_of(0, is_of_name))), Key),
    (Other(|at| at.follows_space().then(|| assigned_name(at))?), Key),
    (Other(|at| at.before.ends_with(b"=").then(|| at.string(b'"').or_else(|| at.string(b'\'')))?), String),
];

const MARKDOWN: Grammar =
    &[(Line("#"), Keyword), (Line("```"), Comment), (Block("<!--", "-->"), Comment), (Between("`", "`"), String)];

const DIFF: Grammar = &[
    (Line("@@"), Comment),
    (Line("+++ "), Comment),
    (Line("--- "), Comment),
    (Line("+"), Inserted),
    (Line(">"), Inserted),
    (Line("-"), Deleted),
    (Line("<"), Deleted),
];

/// A key is the first thing on its line, but for the dashes of lists. A plain one has up to four words.
fn yaml_key(at: Cursor<'_>) -> Option<usize> {
    if !at.follows_space() || !at.before.iter().rev().all(|byte| b" \t-".contains(byte)) {
        return None;
    }
    let is_of_key = |byte: u8| !byte.is_ascii_whitespace() && !matches!(byte, b'#' | b':' | b'{' | b'}');
    let next_word = |end: &usize| match at.rest[*end..] {
        [b' ', first, ..] if is_of_word(first) || first == b'(' => Some(at.end_of(end + 1, is_of_key)),
        _ => None,
    };
    let end = match at.rest[0] {
        b'"' => at.string(b'"')?,
        first if !is_of_word(first) && !b"./$<*".contains(&first) => return None,
        _ => std::iter::successors(Some(at.end_of(0, is_of_key)), next_word).take(4).last()?,
    };
    matches!(at.rest[end..], [b':'] | [b':', b' ' | b'\t', ..]).then_some(end)
}

/// A number, a boolean or `null` that is all of a key's value.
fn yaml_constant(at: Cursor<'_>) -> Option<usize> {
    if !at.follows_space() || !at.before.trim_ascii_end().ends_with(b":") {
        return None;
    }
    let end = match at.rest {
        [b'0'..=b'9', ..] | [b'-', b'0'..=b'9', ..] => at.end_of(1, |byte| byte.is_ascii_digit() || byte == b'.'),
        _ => matches!(at.word, b"true" | b"false" | b"null").then_some(at.word.len())?,
    };
    matches!(at.rest[end..].trim_ascii_start(), [] | [b'#', ..]).then_some(end)
}

fn json_key(at: Cursor<'_>) -> Option<usize> {
    at.string(b'"').filter(|end| at.rest[*end..].trim_ascii_start().starts_with(b":"))
}

/// A string in single quotes that knows no escapes.
fn raw_string(at: Cursor<'_>) -> Option<usize> {
    let inner = at.rest.strip_prefix(b"'").filter(|_| !at.before.last().is_some_and(|last| is_of_word(*last)))?;
    memchr::memchr(b'\'', inner).map(|length| length + 2)
}

fn prompt(at: Cursor<'_>) -> Option<usize> {
    (at.before.is_empty() && matches!(at.rest, [b'$' | b'%', b' ', next, ..] if *next != b' ')).then_some(2)
}

fn flag(at: Cursor<'_>) -> Option<usize> {
    let ([b'-', b'-', first, ..] | [b'-', first, ..]) = at.rest else { return None };
    (first.is_ascii_alphabetic() && at.follows_space()).then(|| at.end_of(0, |byte| is_of_word(byte) || byte == b'-'))
}

fn variable(at: Cursor<'_>) -> Option<usize> {
    (at.rest[0] == b'$').then(|| at.end_of(1, is_of_word)).filter(|end| *end > 1)
}

fn number(at: Cursor<'_>) -> Option<usize> {
    let is_negative = matches!(at.rest, [b'-', b'0'..=b'9', ..]) && at.follows_space();
    (is_negative || at.rest[0].is_ascii_digit()).then(|| at.end_of(1, |byte| is_of_word(byte) || byte == b'.'))
}

fn call(at: Cursor<'_>) -> Option<usize> {
    (at.rest.get(at.word.len()) == Some(&b'(')).then_some(at.word.len())
}

fn capitalised(at: Cursor<'_>) -> Option<usize> {
    at.rest[0].is_ascii_uppercase().then_some(at.word.len())
}

fn is_of_name(byte: u8) -> bool {
    is_of_word(byte) || matches!(byte, b'-' | b'.' | b':')
}

/// The name before a `=`.
fn assigned_name(at: Cursor<'_>) -> Option<usize> {
    Some(at.end_of(0, is_of_name)).filter(|end| at.rest[*end..].trim_ascii_start().starts_with(b"="))
}

#[cfg(test)]
mod tests {
    use super::{super::lean, grammar};

    /// `text` with each coloured part as `‹Colour part›`.
    fn marked(language: &str, text: &str) -> String {
        let (mut shown, mut copied) = (String::new(), 0);
        for (range, colour) in lean::colours(grammar(language).unwrap(), text) {
            shown += &format!("{}‹{colour:?} {}›", &text[copied..range.start], &text[range.clone()]);
            copied = range.end;
        }
        shown + &text[copied..]
    }

    #[test]
    fn each_language_colours_what_its_readers_expect() {
        let cases = [
            ("yaml", "‹Variable {{- if .x }}›\n- ‹Key port›: ‹Constant 80› ‹Comment # web›\n"),
            ("yaml", "  ‹Key url›: http://a#b it's ‹String \"{{ .y }}\"›\n‹Key Last Seen›: 5m\n‹Key größe›:"),
            ("console", "‹Comment $ ›ls ‹Key -l› a-b ‹Variable ${A}›/‹Variable $B› ‹String 'c\\'› ‹Comment # d›"),
            ("sh", "‹Keyword export› A=b; echo export"),
            ("json", "{‹Key \"a\"›: [‹String \"b\\\"\"›, ‹Constant -1.5›, ‹Constant null›]}"),
            ("go", "‹Keyword func› ‹Function f›(a1 ‹Type int›) ‹Comment /* b\n*/› ‹String `c\n`› ‹Comment // d›"),
            ("rust", "‹Keyword fn› ‹Function f›(a: &'b ‹Type C›) { b‹String \"d\"› }"),
            ("java", "‹Keyword new› ‹Type A›().‹Function b›(‹String 'c'›)"),
            ("proto", "‹Keyword repeated› ‹Type string› names = ‹Constant 1›;"),
            ("python", "‹Keyword def› ‹Function f›(): ‹String \"\"\"a\n\"\"\"› f‹String '{b}'› ‹Constant None›"),
            ("lua", "‹Keyword local› a = ‹Constant nil› ‹Comment -- b›"),
            ("dockerfile", "‹Keyword COPY› ‹Key --from›=a b ‹Variable $C›"),
            ("toml", "‹Type [a.b]›\n‹Key c-d› = [‹String \"e\"›, ‹Constant 1›]"),
            ("hcl", "‹Keyword resource› ‹String \"a\"› {\n  ‹Key data› = ‹Constant true›"),
            ("xml", "<‹Key a› ‹Key b›=‹String \"c\"›>it's \"d\"</‹Key a›>‹Comment <!-- e -->›"),
            ("markdown", "‹Keyword # A›\nb ‹String `c`›"),
            ("diff", "‹Comment @@ -1 +1 @@›\n‹Deleted -a›\n‹Inserted +b›\n - c"),
        ];
        for (language, wanted) in cases {
            let parts = wanted.split(['‹', '›']).enumerate();
            let text: String =
                parts.map(|(at, part)| if at % 2 == 0 { part } else { part.split_once(' ').unwrap().1 }).collect();
            assert_eq!(marked(language, &text), wanted);
        }
    }

    #[test]
    fn no_text_is_cut_inside_a_character() {
        let pieces = ["é", "\"", "'", "\\", "\n", " ", ":", "-", "$", "<", "/*", "`", "1", "=", "("];
        for language in ["yaml", "sh", "json", "go", "py", "lua", "toml", "xml", "md"] {
            for number in 0..pieces.len().pow(4) {
                let text: String = (0..4).map(|at| pieces[number / pieces.len().pow(at) % pieces.len()]).collect();
                let colours = lean::colours(grammar(language).unwrap(), &text);
                assert!(colours.into_iter().all(|(range, _)| text.get(range).is_some()), "{language}: {text}");
            }
        }
    }
}
