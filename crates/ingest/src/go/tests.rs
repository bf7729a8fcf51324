use portolan_model::{
    FilePath, Prose, Report, Span,
    go::GoDeclaration,
    prose::{Node, Target},
};

use super::{Scope, parse_doc_comment, parse_go};

/// Each declaration as `name: listing`, and each finding as `line: message`.
fn read(text: &str) -> (Vec<String>, Vec<String>) {
    fn list(prefix: &str, declarations: &[GoDeclaration], lines: &mut Vec<String>) {
        for declared in declarations {
            lines.push(format!("{prefix}{}: {}", declared.name, declared.detail.listing.text));
            list(&format!("{prefix}{}.", declared.name), &declared.members, lines);
        }
    }
    let (mut report, mut lines) = (Report::default(), Vec::new());
    list("", &parse_go(&FilePath::new("a.go"), text, &mut report).declarations, &mut lines);
    (lines, report.diagnostics.iter().map(|found| format!("{}: {}", found.span.line, found.message)).collect())
}

#[test]
fn generics_aliases_and_groups() {
    let (found, problems) = read(
        "package p\ntype (\n\tSet[T comparable] map[T]struct{}\n\tRow [N]int\n\tOld = Row\n)\n\
         func (s *Set[T]) Add(v T) interface{ M() } { x := \"}\" /* } */; _ = '{' }\nfunc hidden() {}\n\
         const (\n\tfirst Op = iota\n\tSecond\n\tA, B = 1,\n\t\t2\n)\nvar Table = []int{\n\t1,\n}\n",
    );
    let wanted = [
        "Set: type Set[T comparable] map[T]struct{}",
        "Row: type Row [N]int",
        "Old: type Old = Row",
        "Set.Add: func (s *Set[T]) Add(v T) interface{ M() }",
        "Second: Op",
        "A: = 1",
        "B: = 2",
        "Table: = []int{…}",
    ];
    assert_eq!((found, problems.len()), (wanted.map(String::from).to_vec(), 0));
}

#[test]
fn fields_and_methods() {
    let (found, _) = read(
        "package p\ntype S struct {\n\t*pkg.Base[int] `json:\"\"`\n\tX, Y [2]int\n\tIn []struct{ Z func(a int) }\n}\n\
         type I interface {\n\tio.Reader\n\tGet(k string) error\n\t~int | ~string\n}\n",
    );
    let wanted = [
        "S: type S struct",
        "S.Base: *pkg.Base[int]",
        "S.X: [2]int",
        "S.Y: [2]int",
        "S.In: []struct",
        "S.In.Z: func(a int)",
        "I: type I interface {\n\t~int | ~string\n}",
        "I.Reader: io.Reader",
        "I.Get: (k string) error",
    ];
    assert_eq!(found, wanted);
}

#[test]
fn a_snippet_gives_what_it_holds_and_says_where_it_was_cut() {
    let (found, problems) =
        read("me=a\"`\n\tTail *v1.Ref `json:\"tail\"`\n}\n\ntype Next struct {\n\tA int\n\t// B is\n");
    assert_eq!(found, ["Tail: *v1.Ref", "Next: type Next struct", "Next.A: int"]);
    let wanted = [
        "3: the source is cut off at its start: nothing opens this `}`",
        "7: the source is cut off at its end, inside what line 5 opens",
    ];
    assert_eq!(problems, wanted);
    assert_eq!(read("\tRun(x)\n\treturn nil\n}\n").0, [""; 0]);
}

#[test]
fn every_cut_of_a_file_is_read_without_a_panic() {
    let text = "/* é */\npackage p\nimport (a \"b\")\n// T é.\ntype T[K any] struct {\n\tÉ, B struct{ C int `x:\"y\"` } // z\n}\n\
                type I interface{ M() }\nconst (\n\tA T = T(\"é\\\"\")\n)\nfunc (t T[K]) F() (*T, error) { 'é' }\n";
    let cuts = text.char_indices().flat_map(|(at, _)| [&text[..at], &text[at..]]);
    assert_eq!(cuts.map(|cut| read(cut).0.len()).max(), Some(8));
    let (_, problems) = read(&format!("package p\ntype T {}", "struct { A ".repeat(10_000)));
    assert!(problems.iter().any(|problem| problem.contains("nested too deeply")), "{problems:?}");
}

fn print(prose: &Prose) -> String {
    let part = |node: &Node| match node {
        Node::Run(run) => run.html.as_str().replace('\n', ""),
        Node::Heading(heading) => format!("<h>{}</h>", heading.content.plain_text()),
        Node::Code(code) => format!("<pre>{}</pre>", code.text),
        Node::Link(link) => match &link.target {
            Target::Guess { id, .. } => format!("<{id}>"),
            other => format!("{other:?}"),
        },
        other => format!("{other:?}"),
    };
    prose.nodes.iter().map(part).collect()
}

#[test]
fn doc_comments_have_gos_syntax() {
    let mut scope = Scope { path: "x.io/p", ..Scope::default() };
    scope.names.insert("T");
    scope.members.insert(("T", "Field"));
    for (text, wanted) in [
        ("*a* <b>\n\n# Use\n\nRun:\n\n\tgo vet", "<p>*a* &lt;b&gt;</p><h>Use</h><p>Run:</p><pre>go vet\n</pre>"),
        (
            "Do:\n  2. this\n     now\n  5. that",
            "<p>Do:</p><ol><li value=\"2\">this now</li><li value=\"5\">that</li></ol>",
        ),
        ("[*T], [T.Field], [runtime.Pinner]", "<p><go:x.io/p.T>, <go:x.io/p.T.Field>, <go:runtime.Pinner></p>"),
        ("http://a:1,b=2 http://host:port", "<p>http://a:1,b=2 http://host:port</p>"),
        ("[U], map[T]int, [read/write]", "<p>[U], map[T]int, [read/write]</p>"),
        ("See [it].\n\n[it]: https://x.io/a", "<p>See <a href=\"https://x.io/a\">it</a>.</p>"),
        (
            "(https://x.io/a_(b)). file:///x",
            "<p>(<a href=\"https://x.io/a_(b)\">https://x.io/a_(b)</a>). file:///x</p>",
        ),
    ] {
        assert_eq!(print(&parse_doc_comment(&Span::default(), text, &scope)), wanted);
    }
}
