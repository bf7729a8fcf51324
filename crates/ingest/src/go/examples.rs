//! The `Example` functions of a test file.

use portolan_model::{
    go::{Example, GoDeclaration, GoKind},
    source::LineIndex,
};

use crate::{markers::unindent, scanner::comment_lines};

/// The examples among the `declarations` of `text`.
pub(super) fn examples(text: &str, declarations: &[GoDeclaration]) -> Vec<Example> {
    let index = LineIndex::new(text);
    let lines = |first: usize, last: usize| {
        let offset = |line| index.line_start(line).unwrap_or(text.len());
        text.get(offset(first)..offset(last + 1)).unwrap_or_default()
    };
    let is_run = |found: &&GoDeclaration| {
        let is_named = ["Example", "Test", "Benchmark", "Fuzz"].iter().any(|start| found.name.starts_with(start));
        found.detail.kind == GoKind::Func && is_named && !found.name.contains('.')
    };
    // A file with one example and its helpers, and nothing else that runs, is shown whole.
    let is_whole = declarations.iter().filter(is_run).count() == 1 && declarations.len() > 1;
    let mut examples = Vec::new();
    let mut shown_to = 0;
    for function in declarations.iter().filter(is_run) {
        let name = function.name.strip_prefix("Example").filter(|name| !name.starts_with(char::is_lowercase));
        let (first, last) = (function.span.line as usize, function.lines.1);
        let Some(name) = name.filter(|_| first > shown_to) else { continue };
        shown_to = last;
        let own = lines(first, last);
        let Some((body, _)) = own.split_once('{').and_then(|(_, rest)| rest.rsplit_once('}')) else { continue };
        let (code, output) = split_output(body);
        let code = if is_whole {
            let (start, end) = (declarations[0].lines.0, declarations[declarations.len() - 1].lines.1);
            let before = if start < function.lines.0 { lines(start, function.lines.0 - 1) } else { "" };
            format!("{before}func main() {{{}\n}}\n{}", code.trim_end(), lines(last + 1, end)).trim_end().to_owned()
        } else {
            unindent(&code.lines().collect::<Vec<_>>()).join("\n")
        };
        examples.push(Example { name: name.to_owned(), comment: function.comment.clone(), code: code.into(), output });
    }
    examples
}

/// Parts the code of `body` from the `// Output:` comment that ends it.
fn split_output(body: &str) -> (&str, Option<String>) {
    let is_comment = |line: &&str| line.trim_start().starts_with("//");
    let body = body.trim_end();
    let (mut start, mut found) = (body.len(), None);
    for line in body.split_inclusive('\n').rev().take_while(is_comment) {
        start -= line.len();
        let label = line.trim_start_matches([' ', '\t', '/']).to_ascii_lowercase();
        if label.starts_with("output:") || label.starts_with("unordered output:") {
            found = Some(start);
        }
    }
    let Some(start) = found else { return (body, None) };
    let comment = comment_lines(&body[start..]).collect::<Vec<_>>().join("\n");
    (&body[..start], comment.split_once(':').map(|(_, output)| output.trim().to_owned()))
}
