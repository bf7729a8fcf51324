//! Seeded properties that hold however the sources are cut and spliced.

use std::collections::{BTreeMap, BTreeSet};

use percent_encoding::percent_decode_str;
use regex::Regex;

use crate::support::{EVERY_KIND, Project, Random, Run, files_in};

type Files = BTreeMap<String, Vec<u8>>;

#[test]
fn spliced_files_give_the_same_bytes_twice_with_unique_ids_and_no_dead_link() {
    let sources = files_in(&Project::new(EVERY_KIND).path(""));
    let checker = Checker::new();
    for seed in 0..40 {
        let project = spliced(&sources, seed);
        let [files, again] = ["1", "4"].map(|threads| {
            let out = format!("../on-{threads}");
            let mut build = project.command(&["build", "--all", "--base-url", "/", "--out", &out]);
            Run::of(build.env("RAYON_NUM_THREADS", threads)).assert_status(0);
            files_in(&project.path(&out))
        });
        assert!(files == again, "seed {seed} builds differently twice");
        assert_eq!(checker.faults(&files), [""; 0], "seed {seed}");
    }
}

#[test]
fn the_checker_sees_each_fault() {
    let page = r#"<a id="a" href="/b/"><a id="a" href="/#c"><a href="/#a">"#;
    let faults = Checker::new().faults(&[("index.html".into(), page.into())].into());
    assert_eq!(faults, ["index.html repeats the id a", "/b/ in index.html is dead", "/#c in index.html is dead"]);
}

/// Each source has up to three stretches replaced, by stretches of itself or of another.
fn spliced(sources: &Files, seed: u64) -> Project {
    let (mut random, all) = (Random::new(seed), sources.values().collect::<Vec<_>>());
    let project = Project::of(&[("docs/kept.md", "# Kept")]);
    for (path, source) in sources.iter().filter(|(path, _)| *path != "portolan.yaml") {
        let mut bytes = source.clone();
        for _ in 0..random.below(4) {
            let donor = if random.below(2) == 0 { source } else { all[random.below(all.len())] };
            let (gap, graft) = (random.range(bytes.len()), random.range(donor.len()));
            bytes.splice(gap, donor[graft].iter().copied());
        }
        project.write(path, bytes);
    }
    project
}

/// Looks for repeated ids and dead links in a built site.
struct Checker {
    id: Regex,
    link: Regex,
}

impl Checker {
    fn new() -> Self {
        let attribute = |pattern: &str| Regex::new(&format!(r"<[^<>]*\s{pattern}")).unwrap();
        Self { id: attribute(r#"id="([^"]*)""#), link: attribute(r#"(?:href|src)="([/#][^"]*)""#) }
    }

    fn faults(&self, files: &Files) -> Vec<String> {
        let pages = || files.iter().filter(|(path, _)| path.ends_with(".html"));
        let (mut places, mut faults): (BTreeSet<_>, Vec<_>) = Default::default();
        places.extend(files.keys().map(|path| (path.clone(), String::new())));
        for (path, html) in pages() {
            let repeated = values(&self.id, html).filter(|id| !places.insert((path.clone(), id.clone())));
            faults.extend(repeated.map(|id| format!("{path} repeats the id {id}")));
        }
        for (path, html) in pages() {
            let dead =
                values(&self.link, html).filter(|href| !href.starts_with("//") && !places.contains(&place(href, path)));
            faults.extend(dead.map(|href| format!("{href} in {path} is dead")));
        }
        faults
    }
}

fn values(attribute: &Regex, html: &[u8]) -> impl Iterator<Item = String> {
    let entities = [("&quot;", "\""), ("&lt;", "<"), ("&gt;", ">"), ("&#39;", "'"), ("&amp;", "&")];
    let decoded = move |value: &str| entities.iter().fold(value.to_owned(), |text, (from, to)| text.replace(from, to));
    attribute.captures_iter(str::from_utf8(html).unwrap()).map(move |found| decoded(&found[1]))
}

/// The file and the anchor that `href` leads to from the file `page`.
fn place(href: &str, page: &str) -> (String, String) {
    let decoded = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
    let (address, anchor) = href.split_once('#').unwrap_or((href, ""));
    let address = decoded(address.split('?').next().unwrap());
    let index = if address.ends_with('/') { "index.html" } else { "" };
    (address.strip_prefix('/').map_or(page.to_owned(), |inside| format!("{inside}{index}")), decoded(anchor))
}

#[test]
fn no_word_of_a_whole_declaration_is_lost_when_its_file_is_cut() {
    let declarations = |write: fn(usize) -> String| (0..8).map(write).collect::<Vec<_>>();
    let go = declarations(|at| format!("// word{at}x\ntype T{at} struct {{\n\t// field{at}x\n\tA int\n}}\n\n"));
    let proto = declarations(|at| format!("// word{at}x\nmessage T{at} {{\n  // field{at}x\n  int32 a = 1;\n}}\n\n"));
    let crds = declarations(|at| {
        let schema = format!("{{description: word{at}x, properties: {{a: {{description: field{at}x}}}}}}");
        let versions = format!("[{{name: v1, served: true, schema: {{openAPIV3Schema: {schema}}}}}]");
        let spec = format!("  group: SEED.org\n  names: {{kind: T{at}}}\n  versions: {versions}");
        format!("---\napiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nspec:\n{spec}\n")
    });
    let (project, mut wanted) = (Project::new(""), Vec::new());
    for (seed, (extension, parts)) in (0..60).zip([("go", go), ("proto", proto), ("yaml", crds)].iter().cycle()) {
        let mut random = Random::new(seed);
        let (first, last) = (&parts[0], &parts[parts.len() - 1]);
        // A file loses whole lines at its start, and is cut anywhere at its end.
        let start: String = first.split_inclusive('\n').skip(random.below(5)).collect();
        let text = [&start, &parts[1..parts.len() - 1].concat(), &last[..random.below(last.len())]].concat();
        let own = |text: &str| text.replace("word", &format!("word{seed}x")).replace("field", &format!("field{seed}x"));
        project.write(&format!("s{seed}/s{seed}.{extension}"), own(&text).replace("SEED", &format!("s{seed}")));
        wanted.extend((1..parts.len() - 1).flat_map(|at| [own(&format!("word{at}x")), own(&format!("field{at}x"))]));
    }
    project.run(&["build", "--all"]).assert_status(0);
    assert_shown(&project, wanted);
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
    assert_shown(project.build(), words);
}

#[track_caller]
fn assert_shown(project: &Project, mut words: Vec<String>) {
    let files = files_in(&project.path("public"));
    let shown: String = files
        .iter()
        .filter(|(path, _)| path.ends_with(".html"))
        .map(|(_, bytes)| str::from_utf8(bytes).unwrap())
        .collect();
    words.retain(|word| !shown.contains(word));
    assert_eq!(words, [""; 0]);
}
