//! Go and proto from text to the linked site. Most cases are faults that users of other reference tools have reported.

use std::sync::Arc;

use portolan_ingest::{go, proto::parse_proto};
use portolan_link::{Site, content::Body, piece::Piece, symbols::Symbol};
use portolan_model::{
    Corpus, FilePath, Report,
    corpus::{Files, Presence, Project},
};
use portolan_site::packages;

struct NoFiles;

impl Files for NoFiles {
    fn probe(&self, _: &FilePath) -> Presence {
        Presence::Absent
    }

    fn under(&self, _: &str) -> Vec<FilePath> {
        Vec::new()
    }
}

struct Linked(Site, Report);

/// Links `files` as the module `x.io/m`.
fn link_with(project: Project, files: &[(&str, &str)]) -> Linked {
    let (mut corpus, mut report) = (Corpus::default(), Report::default());
    corpus.go_modules.extend(go::parse_go_module(&FilePath::new("go.mod"), "module x.io/m // ours"));
    for (file, text) in files.iter().map(|(name, text)| (FilePath::new(name), text)) {
        match file.extension() {
            "go" => corpus.go_files.push(go::parse_go(&file, text, &mut report).into()),
            _ => corpus.proto_files.push(parse_proto(&file, text, &mut report).into()),
        }
    }
    let left_out = packages::unpublished_code(&corpus, &project);
    let is_left_out = |file: &FilePath| left_out.iter().any(|(other, _)| other == file);
    corpus.go_files.retain(|go| !is_left_out(&go.file));
    corpus.proto_imports = corpus.proto_files.extract_if(.., |proto| is_left_out(&proto.file)).collect();
    packages::read(&mut corpus, &project, &mut packages::PackageCache::default(), &mut report);
    let site = portolan_link::link(&corpus, Arc::new(project), Arc::new(NoFiles), &mut <_>::default());
    report.merge(site.report());
    Linked(site, report)
}

fn link(files: &[(&str, &str)]) -> Linked {
    link_with(Project::default(), files)
}

/// Links `declarations` as the API package `x.io/m/v1`.
fn api(declarations: &str) -> Linked {
    let header = "// +groupName=x.io\npackage v1\nimport metav1 \"k8s.io/apimachinery/pkg/apis/meta/v1\"\n";
    link(&[("v1/types.go", &[header, declarations].concat())])
}

impl Linked {
    fn symbol(&self, id: &str) -> &Symbol {
        let portolan_link::symbols::Lookup::Found(index) = self.0.symbols.find(id) else { panic!("no symbol {id}") };
        &self.0.symbols.list[index]
    }

    fn packages(&self) -> Vec<&str> {
        let ids = self.0.page_ids().filter(|id| matches!(self.0.body(*id), Body::Package(_)));
        ids.map(|id| self.0.page(id).title.as_str()).collect()
    }

    /// The names of the rows under `id`, with a star on the required ones.
    fn rows(&self, id: &str) -> String {
        let symbols = &self.0.symbols;
        let rows = &symbols.list[symbols.subtree(symbols.index_of(&self.symbol(id).id).unwrap())][1..];
        rows.iter()
            .map(|row| [row.name.as_str(), if row.required { "*" } else { "" }].concat())
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// Where the parts of the type of `id` lead.
    fn targets(&self, id: &str) -> Vec<String> {
        let links = self.symbol(id).type_name.links().iter().filter_map(|link| {
            let here = self.0.symbols.index_of(&link.id).map(|index| self.0.symbols.list[index].href(&self.0.pages));
            Some(here.or(link.elsewhere.clone())?.to_url())
        });
        links.collect()
    }

    fn doc(&self, id: &str) -> String {
        self.0.symbols.doc(self.symbol(id)).map(|doc| doc.prose.plain_text()).unwrap_or_default()
    }

    /// The constraints, the values and the facts of `id`.
    fn facts(&self, id: &str) -> Vec<String> {
        let symbol = self.symbol(id);
        let statements = symbol.constraints.iter().flat_map(|constraints| constraints.statements());
        let mut facts: Vec<_> = statements.map(|said| format!("{} {}", said.label, said.values.join(" "))).collect();
        for fact in symbol.extras.iter().flat_map(|extras| &extras.facts) {
            facts.push(format!(
                "{} {}",
                fact.label,
                fact.values.iter().map(|value| value.as_str()).collect::<Vec<_>>().join(" ")
            ));
        }
        facts
    }
}

#[test]
fn api_packages_and_the_types_that_they_use_are_chosen() {
    let files = [
        (
            "api/v1/t.go",
            "package v1\nimport \"x.io/m/shared\"\n// +genclient\ntype A struct { B []shared.B `json:\"b\"` }",
        ),
        ("cmd/a/doc.go", "// A does things.\npackage main\nfunc Exported() {}"),
        ("controller/c.go", "package controller\nfunc Run() {"),
        ("internal/i.go", "package internal\nfunc Run() {}"),
        ("shared/b.go", "package shared\nimport \"x.io/m/unit\"\ntype B map[string]*unit.U"),
        ("unit/u.go", "package unit\ntype U int"),
    ];
    let chosen = link(&files);
    assert_eq!(chosen.packages(), ["x.io/m/api/v1", "x.io/m/shared", "x.io/m/unit"]);
    let public = link(&files[1..]);
    assert_eq!(public.packages(), ["x.io/m/cmd/a", "x.io/m/controller", "x.io/m/shared", "x.io/m/unit"]);
    assert!(public.0.symbols.list.iter().all(|symbol| symbol.id.as_str() != "go:x.io/m/cmd/a.Exported"));
    assert_eq!(link_with(Project { all: true, ..Project::default() }, &files).packages().len(), 6);
}

#[test]
fn build_constraints_choose_one_platform() {
    let files = [
        ("a.go", "//go:build unix && !(cgo || arm64)\n\npackage m\nconst Unix = 1"),
        ("b.go", "// +build windows,amd64 extra\n\npackage m\nconst Old = 1"),
        ("c_windows_amd64.go", "package m\nconst Windows = 1"),
        ("windows.go", "package m\nconst Any = 1"),
    ];
    let names = |tags: &[&str]| {
        let mut project = Project::default();
        project.config.go_tags = tags.iter().map(|tag| tag.to_string()).collect();
        link_with(project, &files).0.symbols.list.iter().map(|symbol| symbol.name.clone()).collect::<Vec<_>>()
    };
    assert_eq!(names(&[]), ["Unix", "Any"]);
    assert_eq!(names(&["windows"]), ["Old", "Windows", "Any"]);
}

#[test]
fn a_name_in_two_versions_leads_to_its_own() {
    let text =
        |version| format!("// +groupName=x.io\npackage {version}\ntype A struct {{ B B `json:\"b\"` }}\ntype B int");
    let site = link(&[("v1/t.go", &text("v1")), ("v2/t.go", &text("v2"))]);
    assert_eq!(site.targets("go:v2.A.B"), ["/go/x.io/m/v2/#B"]);
    assert_eq!(site.targets("go:v1.A.B"), ["/go/x.io/m/v1/#B"]);
}

#[test]
fn inlined_structs_are_flattened_though_pointers_hidden_or_cyclic() {
    let site = api(
        "type A struct {\n*Hidden `json:\",inline\"`\nlower `json:\"\"`\nOwn int `json:\"own\"`\nSkip int `json:\"-\"`\n}\n\
         // +hidefromdoc\ntype Hidden struct {\n*A\nOne int `json:\"one,omitzero\"`\nOther int `json:\"own\"`\n}\n\
         type lower struct {\n// +optional\nTwo int `json:\"two\"`\n}",
    );
    assert_eq!(site.rows("go:A"), "one two own* Hidden Skip");
    assert!(site.0.symbols.list.iter().all(|symbol| symbol.id.as_str() != "go:x.io/m/v1.Hidden"));
}

#[test]
fn aliases_keep_their_comments_and_imported_types_link_outward() {
    let site = api("// One.\ntype A = C\n// Two.\ntype B = C\ntype C struct { Wait *metav1.Duration `json:\"wait\"` }");
    assert_eq!([site.doc("go:A"), site.doc("go:B")], ["One.", "Two."]);
    assert_eq!(site.targets("go:C.Wait"), ["https://pkg.go.dev/k8s.io/apimachinery/pkg/apis/meta/v1#Duration"]);
    assert_eq!(site.facts("go:C.Wait"), ["In JSON duration string"]);
}

#[test]
fn a_long_chain_of_types_is_published_to_its_end() {
    let link_of = |at: usize| {
        let next = at + 1;
        (
            format!("p{at}/t.go"),
            format!("package p{at}\nimport \"x.io/m/p{next}\"\ntype T struct {{ Next p{next}.T `json:\"next\"` }}"),
        )
    };
    let mut files: Vec<_> = (0..15).map(link_of).collect();
    files[0].1.insert_str(0, "// +groupName=x.io\n");
    files.push(("p15/t.go".into(), "package p15\ntype T string".into()));
    let site = link(&files.iter().map(|(path, text)| (path.as_str(), text.as_str())).collect::<Vec<_>>());
    assert_eq!(site.targets("go:p14.T.Next"), ["/go/x.io/m/p15/#T"]);
}

#[test]
fn a_type_of_another_module_leads_to_its_own_documentation() {
    let site = link(&[(
        "v1/t.go",
        "// +groupName=x.io\npackage v1\nimport \"y.io/other/names\"\ntype A struct { Host names.Host `json:\"host\"` }",
    )]);
    assert_eq!(site.targets("go:A.Host"), ["https://pkg.go.dev/y.io/other/names#Host"]);
}

#[test]
fn a_field_is_required_as_its_crd_would_say_and_shows_its_default() {
    let site =
        api("type A struct {\n// +kubebuilder:default=1\nSize int `json:\"size\"`\nName string `json:\"name\"`\n\
         Note string `json:\"note,omitempty\"`\n}");
    assert_eq!(site.rows("go:A"), "size* name* note");
    assert_eq!(site.facts("go:A.Size"), ["Default 1"]);
}

#[test]
fn markers_become_constraints_and_leave_the_prose() {
    let site = api(
        "type A struct {\n// Is <operator> or */*, as [Mode] says.\n// TODO: more\n// <gateway:experimental>\n// ---\n// Private.\n\
         // +optional\n// +default=ref(Fast)\n// +featureGate=Speed\nMode Mode `json:\"mode\"`\n}\n\n\
         // +kubebuilder:validation:Pattern=`a|b`\n\n// +enum\ntype Mode string\nconst (\n// Hurries.\nFast Mode = \"a\"\nSlow = Mode(\"b\")\nQuick Mode = Fast\n)",
    );
    let mode = site.symbol("go:A.Mode");
    assert_eq!(site.doc("go:A.Mode"), "Is <operator> or */*, as Mode says.");
    assert_eq!(site.facts("go:A.Mode"), ["Default \"a\"", "Allowed \"a\" \"b\"", "Pattern a|b", "Feature gate Speed"]);
    assert_eq!(mode.extras.as_ref().unwrap().values[0].doc, site.symbol("go:Fast").doc);
    let doc = mode.doc.unwrap();
    assert_eq!((mode.required, site.0.symbols.docs[doc].badges.join("")), (false, "experimental".into()));
    let href = Piece::whole(&site.0.symbols.docs[doc].prose)
        .nodes()
        .find_map(|(at, _)| site.0.description_overlay(doc).links.address(at));
    assert_eq!(href.map(|href| href.to_url()).as_deref(), Some("/go/x.io/m/v1/#Mode"));
}

#[test]
fn a_broken_link_below_markers_is_reported_at_its_line() {
    let site = api("// +genclient\n// +optional\n// See [it](gone.md).\ntype A struct { B int `json:\"b\"` }");
    assert_eq!(site.1.diagnostics.iter().map(|found| found.span.line).collect::<Vec<_>>(), [6]);
}

#[test]
fn a_type_gathers_its_constructors_methods_examples_and_users() {
    let site = link(&[
        (
            "a.go",
            "package m\ntype T struct{ base }\ntype base struct{}\n// Deprecated: no.\nfunc (base) Old() {}\nfunc New() (*T, error)\ntype U []T",
        ),
        ("a_test.go", "package m_test\nfunc ExampleT_Old_twice() {\n\tgo1()\n\t// Output: 1\n}\nfunc TestA() {}"),
    ]);
    let Body::Package(body) = site.0.body(site.symbol("go:T").page) else { panic!("no package") };
    let entries = &body.sections[0].entries;
    let names: Vec<_> =
        entries.iter().map(|entry| site.0.symbols.list[entry.symbol.unwrap()].anchor.as_str()).collect();
    assert_eq!(names, ["T", "New", "T.Old", "U"]);
    assert_eq!(entries[0].used_by.iter().map(|user| user.as_str()).collect::<Vec<_>>(), ["New", "U"]);
    let example = &entries[2].examples[0];
    assert_eq!(
        (&*example.anchor, &*example.code, example.output.as_deref()),
        ("example-T.Old-twice", "go1()", Some("1"))
    );
    assert!(site.symbol("go:T.Old").deprecated);
}

#[test]
fn proto_names_resolve_from_the_inside_out_and_across_files() {
    let site = link(&[
        (
            "a.proto",
            "package a.b; message T {} message M { message T {} T inner = 1; .a.b.T outer = 2; c.U far = 3;\n\
          map<string, google.protobuf.FieldMask> known = 4; nowhere.X unknown = 5; }",
        ),
        ("c.proto", "package a.c; enum U { ZERO = 0; }"),
        ("mask.proto", "package google.protobuf; message FieldMask {}"),
    ]);
    assert_eq!(site.packages(), ["a.b", "a.c"]);
    let targets =
        ["inner", "outer", "far", "known", "unknown"].map(|name| site.targets(&format!("proto:M.{name}")).concat());
    let well_known = "https://protobuf.dev/reference/protobuf/google.protobuf/#field-mask";
    assert_eq!(targets, ["/proto/a.b/#M.T", "/proto/a.b/#T", "/proto/a.c/#U", well_known, ""]);
    assert_eq!(&*site.symbol("proto:M.known").type_name, "map<string, google.protobuf.FieldMask> = 4");
    assert_eq!(site.symbol("proto:a.c.U.ZERO").anchor, "U.ZERO");
}

#[test]
fn proto_oneofs_editions_options_and_routes() {
    let site = link(&[(
        "a.proto",
        "edition = \"2023\"; package p; extend google.protobuf.FieldOptions { string unit = 5000; }\n\
         message M {\n// One.\n//\n// Two.\nstring id = 1 [features.field_presence = LEGACY_REQUIRED, (unit) = \"s\"];\n\
         oneof by { int32 page_size = 2; bool all = 3 [deprecated = true]; } }\n\
         service S { rpc Get(M) returns (stream M) { option (google.api.http) = { get: \"/v1/{id=m/*}\" }; } }",
    )]);
    assert_eq!(site.rows("proto:M"), "id* by page_size all");
    assert_eq!((site.symbol("proto:M.all").depth, site.symbol("proto:M.all").deprecated), (2, true));
    assert_eq!(site.doc("proto:M.id"), "One.\nTwo.");
    assert_eq!(site.facts("proto:M.id"), ["Options (unit) = \"s\""]);
    assert_eq!(site.facts("proto:p.unit"), ["Extends google.protobuf.FieldOptions"]);
    assert_eq!(site.facts("proto:S.Get"), ["HTTP GET /v1/{id=m/*}", "Query page_size all"]);
    assert_eq!(&*site.symbol("proto:S.Get").type_name, "(M) returns (stream M)");
}

#[test]
fn a_snippet_is_a_page_unless_it_declares_nothing() {
    let site = link(&[
        ("note.go", "// Only a comment.\n"),
        ("probe.go", "}\ntype Probe struct {\n\t// +optional\n\tDelay int32\n"),
    ]);
    assert_eq!((site.packages(), site.rows("go:_/probe.Probe")), (vec!["_/probe"], "Delay".into()));
}
