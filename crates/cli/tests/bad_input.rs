//! Files as people save them, files past the limits, and files that were cut and spliced.

use std::collections::{BTreeMap, BTreeSet};

use percent_encoding::percent_decode_str;
use regex::Regex;

use crate::support::{EVERY_KIND, Project, Random, assert_contains, files_in};

fn built_with(change: impl Fn(&str) -> Vec<u8>) -> BTreeMap<String, Vec<u8>> {
    let project = Project::new(EVERY_KIND);
    for path in files_in(&project.path("")).keys() {
        project.write(path, change(&project.read(path)));
    }
    project.run(&["build", "--strict"]).assert_status(0);
    files_in(&project.path("public"))
}

#[test]
fn ordinary_variants_give_the_same_site() {
    type Variant = fn(&str) -> Vec<u8>;
    let variants: [(&str, Variant); 6] = [
        ("CRLF", |text| text.replace('\n', "\r\n").into()),
        ("BOM", |text| format!("\u{FEFF}{text}").into()),
        ("UTF-16", |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("no final newline", |text| text.trim_end().into()),
        ("final blank lines", |text| format!("{text}\n\n").into()),
        ("trailing spaces", |text| {
            text.lines()
                .map(|line| format!("{line}{}\n", if line.starts_with("  ") { "" } else { " " }))
                .collect::<String>()
                .into()
        }),
    ];
    let clean = built_with(|text| text.into());
    for (name, variant) in variants {
        let built = built_with(variant);
        // Code is shown as it is written, with the spaces at the ends of its lines.
        let is_kept = |byte: &&u8| **byte != b' ' || name != "trailing spaces";
        let is_same = |path| {
            built.get(path).is_some_and(|bytes| bytes.iter().filter(is_kept).eq(clean[path].iter().filter(is_kept)))
        };
        let different: Vec<_> = clean.keys().filter(|path| !is_same(*path)).collect();
        assert!(different.is_empty(), "{name}: {different:?}");
    }
}

#[test]
fn names_may_have_spaces_other_letters_and_any_case_of_extension() {
    let project = Project::of(&[
        ("portolan.yml", "title: Short"),
        ("docs/Déjà vu.MD", "# A"),
        ("docs/index.md", "[a](<Déjà vu.MD>)"),
    ]);
    project.run(&["build", "--strict"]).assert_status(0);
    assert_contains(&project.page(""), &["Short", "D%C3%A9j%C3%A0%20vu/"]);
}

#[test]
fn a_file_that_cannot_be_decoded_is_named_with_the_cause_unless_it_is_no_documentation() {
    let project = Project::of(&[("docs/empty.md", ""), ("empty.go", ""), ("empty.proto", ""), ("CHANGELOG.md", "")]);
    project.write("docs/a.md", b"# A\n\ncaf\xE9\n");
    project.write("data.json", b"\xFF\x00\xFE");
    assert_eq!(project.findings(), ["docs/a.md:3 unreadable-file"]);
    assert_contains(&project.run(&["build"]).assert_status(0).stderr, &["`docs/a.md`: it is not UTF-8 text"]);
}

#[test]
fn input_past_a_limit_is_refused_by_name() {
    let wide = format!("a: &a [{}]\nb: [{}]\n", ["x"; 3000].join(","), ["*a"; 3000].join(","));
    let cases = [
        ("docs/a.md", format!("---\n{wide}---\n")),
        ("docs/a.md", ">".repeat(100_000)),
        ("docs/a.md", "<div>".repeat(100_000)),
        ("docs/a.md", "{!p0.md!}".into()),
        ("crd.yaml", format!("kind: CustomResourceDefinition\n{wide}spec: {{names: {{kind: A}}}}")),
        ("crd.yaml", format!("kind: CustomResourceDefinition\nspec:\n  names: {}", "[".repeat(200) + &"]".repeat(200))),
        ("a.proto", "message A {".repeat(10_000)),
        ("portolan.yaml", wide.clone()),
    ];
    for (path, text) in cases {
        let project = Project::of(&[("docs/index.md", ""), (path, &text)]);
        (0..12)
            .for_each(|level| project.write(&format!("p{level}.md"), format!("{{!p{}.md!}}\n\n", level + 1).repeat(9)));
        project.write("p12.md", "end");
        let said = project.run(&["check"]).stderr;
        assert!(said.contains("limit of"), "{path} {}: {said}", &text[..9]);
    }
}

#[test]
fn a_huge_file_is_refused_if_it_is_documentation_and_else_passed_over() {
    let project = Project::of(&[("docs/index.md", "")]);
    for path in ["docs/huge.md", "dump.json"] {
        std::fs::File::create(project.path(path)).unwrap().set_len(4 << 30).unwrap();
    }
    assert_eq!(project.findings(), ["docs/huge.md:1 limit-exceeded"]);
}

#[test]
fn cut_and_spliced_files_give_a_sound_site() {
    let (id, link) = (
        Regex::new(r#"<[^<>]*\sid="([^"]*)""#).unwrap(),
        Regex::new(r#"<[^<>]*\s(?:href|src)="([/#][^"]*)""#).unwrap(),
    );
    let sources = files_in(&Project::new(EVERY_KIND).path(""));
    let all: Vec<_> = sources.values().collect();
    for seed in 0..40 {
        let mut random = Random::new(seed);
        let project = Project::new("");
        for (path, bytes) in sources.iter().filter(|(path, _)| *path != "portolan.yaml") {
            let mut bytes = bytes.clone();
            for _ in 0..random.below(4) {
                let donor = if random.below(2) == 0 { &sources[path] } else { all[random.below(all.len())] };
                let (gap, graft) = (random.range(bytes.len()), random.range(donor.len()));
                bytes.splice(gap, donor[graft].iter().copied());
            }
            project.write(path, bytes);
        }
        project.write("docs/kept.md", "# Kept");
        let build = || {
            project.run(&["build", "--base-url", "/"]).assert_status(0);
            files_in(&project.path("public"))
        };
        let files = build();
        assert!(files == build(), "seed {seed} builds differently twice");

        let text = |html: &str| {
            html.replace("&amp;", "&")
                .replace("&quot;", "\"")
                .replace("&lt;", "<")
                .replace("&gt;", ">")
                .replace("&#39;", "'")
        };
        let pages: BTreeMap<_, _> = files
            .iter()
            .filter(|(path, _)| path.ends_with(".html"))
            .map(|(path, bytes)| (path, str::from_utf8(bytes).unwrap()))
            .collect();
        let ids: BTreeMap<_, Vec<_>> = pages
            .iter()
            .map(|(path, html)| (*path, id.captures_iter(html).map(|found| text(&found[1])).collect()))
            .collect();
        for (path, html) in &pages {
            assert_eq!(
                ids[path].iter().collect::<BTreeSet<_>>().len(),
                ids[path].len(),
                "seed {seed}: an id repeats in {path}"
            );
            for href in link.captures_iter(html).map(|found| text(&found[1])).filter(|href| !href.starts_with("//")) {
                let (address, anchor) = href.split_once('#').unwrap_or((&href, ""));
                let address = percent_decode_str(address.split('?').next().unwrap()).decode_utf8_lossy();
                let file = match address.strip_prefix('/') {
                    None => (*path).clone(),
                    Some(inside) => format!("{inside}{}", if address.ends_with('/') { "index.html" } else { "" }),
                };
                assert!(files.contains_key(&file), "seed {seed}: {href} in {path} is dead");
                let anchor = percent_decode_str(anchor).decode_utf8_lossy().into_owned();
                assert!(
                    anchor.is_empty() || ids[&file].contains(&anchor),
                    "seed {seed}: {href} in {path} has no anchor"
                );
            }
        }
    }
}

#[test]
fn no_word_of_a_cut_guide_or_changelog_is_lost() {
    let shapes = [
        "W\n",
        "\n",
        "## W\n",
        "## v1.N.0\n",
        "- W (#N)\n",
        "  - W\n",
        "> W\n",
        "```\n",
        "!!! note\n    W\n",
        ":::tip\n",
        ":::\n",
        "<div>W\n",
        "</div>\n",
        "{{% x %}}W\n",
        "{{% /x %}}\n",
        "=== \"W\"\n",
        "### Added\n",
    ];
    let project = Project::new("");
    let mut words = Vec::new();
    for seed in 0..60 {
        let mut random = Random::new(seed);
        let mut line = |number: usize| {
            let (shape, word) = (shapes[random.below(shapes.len())], format!("word{seed}x{number}x"));
            words.extend(shape.contains('W').then(|| word.clone()));
            shape.replace('W', &word).replace('N', &(seed as usize * 100 + number).to_string())
        };
        let path = if seed % 2 == 0 { format!("docs/{seed}.md") } else { format!("CHANGELOG/{seed}.md") };
        project.write(&path, (0..30).map(&mut line).collect::<String>());
    }
    let files = files_in(&project.build().path("public"));
    let shown: String = files
        .iter()
        .filter(|(path, _)| path.ends_with(".html"))
        .map(|(_, bytes)| str::from_utf8(bytes).unwrap())
        .collect();
    words.retain(|word| !shown.contains(word));
    assert_eq!(words, [""; 0]);
}
