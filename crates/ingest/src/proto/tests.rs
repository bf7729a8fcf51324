use portolan_model::{
    FilePath, Report,
    proto::{ProtoDeclaration, ProtoFile, ProtoKind},
};

use super::parse_proto;

fn read(text: &str) -> (ProtoFile, Vec<u32>) {
    let mut report = Report::default();
    let file = parse_proto(&FilePath::new("a.proto"), text, &mut report);
    (file, report.diagnostics.iter().map(|found| found.span.line).collect())
}

/// Each declaration as `name: comment`, parents first.
fn comments(declarations: &[ProtoDeclaration]) -> Vec<String> {
    let own = |found: &ProtoDeclaration| {
        format!("{}: {}", found.name, found.comment.doc.as_ref().map_or("", |doc| &doc.source))
    };
    declarations.iter().flat_map(|found| [own(found)].into_iter().chain(comments(&found.members))).collect()
}

#[test]
fn comments_attach_as_protoc_attaches_them() {
    let (file, problems) = read(
        "syntax = \"proto3\";\n\n// Detached.\n\nmessage M { // Of M.\n  int32 a = 1; // Of a.\n  // Of b.\n  // +optional\n  \
         int32 b = 2;\n  int32 c = 3;\n  // Of c.\n\n  /**\n   * Of d.\n   */\n  int32 d = 4; /* Of none. */ int32 e = 5;\n}\n",
    );
    assert_eq!(comments(&file.declarations), ["M: Of M.", "a: Of a.", "b: Of b.", "c: Of c.", "d: Of d.", "e: "]);
    assert_eq!(problems, [0; 0]);
}

#[test]
fn keywords_can_be_names_and_groups_declare_two_things() {
    let (file, problems) = read(
        "edition = \"2024\";\nexport message message { message option = 1 [default = -1, (a).b = { c: [1, 2] }];\n\
         reserved 2, 9 to max; repeated group Hit = 3 { map<string, .a.B> reserved = 4; } enum E { option = -1; } }",
    );
    let wanted = ["message: ", "option: ", "Hit: ", "reserved: ", "hit: ", "E: ", "option: "];
    assert_eq!((comments(&file.declarations), problems), (wanted.map(String::from).to_vec(), Vec::new()));
    assert_eq!(file.declarations[0].detail.reserved, ["2", "9 to max"]);
    assert_eq!(file.declarations[0].members[0].option("(a).b"), Some("{ c: [1, 2] }"));
}

#[test]
fn routes_have_several_spellings() {
    for (options, wanted) in [
        ("(google.api.http).get = '/a/{id}'", "GET /a/{id} None"),
        ("(google.api.http) = { custom < kind: \"HEAD\", path: \"/a\" \"/b\" > }", "HEAD /a/b None"),
        (
            "(google.api.http) = { post: '/a' additional_bindings: [{ get: '/b' }, { put: '/c' body: 'x' }] body: '*' }",
            "POST /a Some(\"*\"); GET /b None; PUT /c Some(\"x\")",
        ),
    ] {
        let (file, _) =
            read(&format!("package p; service S {{ rpc M(stream A) returns (B) {{ option {options}; }} }}"));
        let ProtoKind::Method(method) = &file.declarations[0].members[0].detail.kind else { panic!("no method") };
        let routes: Vec<_> =
            method.routes.iter().map(|route| format!("{} {} {:?}", route.verb, route.path, route.body)).collect();
        assert_eq!((routes.join("; ").as_str(), method.request.streams), (wanted, true));
    }
}

#[test]
fn cuts_and_faults_are_reported_at_their_lines() {
    let (file, problems) = read("  bool tty = 18;\n}\nmessage M {\n  string a = 1;\n  string b =");
    assert_eq!(
        (comments(&file.declarations), problems),
        (["tty: ", "M: ", "a: "].map(String::from).to_vec(), vec![2, 5])
    );
    let (file, problems) = read("package p;\nmessage M {\n  what is this;\n  string a = 1;\n}");
    assert_eq!((file.declarations[0].members.len(), problems), (1, vec![3]));
    assert!(!read(&"message M {".repeat(10_000)).1.is_empty());
}

#[test]
fn every_cut_of_a_file_is_read_without_a_panic() {
    let text = "/* é */ package p; import \"é\"; option (a) = { b: \"é\" \"c\" };\nmessage M { oneof o { map<a, b> m = 1 [x = 1]; }\n\
                reserved \"a\"; extend N { int32 e = 2; } }\nservice S { rpc M(A) returns (B) { option (google.api.http).get = \"/\"; } }";
    let cuts = text.char_indices().flat_map(|(at, _)| [&text[..at], &text[at..]]);
    assert_eq!(cuts.map(|cut| comments(&read(cut).0.declarations).len()).max(), Some(6));
}
