//! Holds guides, as the binary builds them, against the CommonMark spec, GitHub's anchors and real sites.

use std::{collections::BTreeSet, fs, path::Path};

use anyhow::{Context, Result, ensure};
use percent_encoding::percent_decode_str;
use regex::{Captures, Regex};
use serde_json::Value as Json;
use tempfile::TempDir;

use super::{Corpus, shared};
use crate::tools;

/// Keeps a text's first heading in its body, and its first rule from being read as front matter.
const FRONT_MATTER: &str = "---\ntitle: Not a heading\n---\n";

/// The spec's examples that differ on purpose, beyond what [`Normaliser`] evens out.
const DELIBERATE: &[(&str, &[usize])] = &[
    ("an unknown or unfinished tag is text", &[156, 157, 158, 182, 183, 184, 615, 616, 617, 625, 629, 630, 631]),
    ("a tag is closed, and has the allowed attributes", &[189, 346, 477, 478, 479, 618]),
    ("a comment is dropped", &[628]),
    ("a link that leads nowhere is text", &[21, 31, 202, 204, 487, 488, 489, 503, 504, 569, 632, 633, 646]),
    ("a file is published under a name that every system can store", &[502, 645]),
    ("an unknown scheme is refused", &[600, 601, 603]),
    ("a bare address is a link, as on GitHub", &[604, 610, 613, 614]),
];

/// An example of the spec.
struct Example {
    number: usize,
    markdown: String,
    html: String,
}

/// Each example gives the spec's HTML. One with raw HTML may need a trusted guide for that.
pub(super) fn commonmark(corpus: &Corpus) -> Result<()> {
    let examples = examples()?;
    ensure!(examples.len() > 600, "the spec has only {} examples", examples.len());
    let (normaliser, project) = (Normaliser::new()?, bare_project()?);
    for Example { number, markdown, html } in &examples {
        let folder = project.path().join(format!("docs/{number}"));
        tools::write(&folder.join("index.md"), format!("{FRONT_MATTER}{markdown}"))?;
        normaliser.write_link_targets(html, &folder, &project.path().join("docs"));
    }
    let sanitised = built(corpus, project.path())?;
    tools::write(&project.path().join("portolan.yaml"), "trusted: [docs]")?;
    let trusted = built(corpus, project.path())?;

    let (mut right, mut right_if_trusted, mut surprises) = (0, 0, Vec::new());
    for Example { number, markdown, html } in &examples {
        let page = |out: &TempDir| fs::read_to_string(out.path().join(format!("{number}/index.html")));
        let (wanted, found) = (normaliser.apply(&under_a_title(html)), normaliser.apply(&page(&sanitised)?));
        let is_right_if_trusted = found != wanted && normaliser.apply(&page(&trusted)?) == wanted;
        right += usize::from(found == wanted);
        right_if_trusted += usize::from(is_right_if_trusted);
        if (found == wanted || is_right_if_trusted) == DELIBERATE.iter().any(|(_, numbers)| numbers.contains(number)) {
            surprises.push(format!("example {number}: {markdown:?}\n  wanted {wanted:?}\n  found  {found:?}"));
        }
    }
    println!(
        "CommonMark: {right} of {} examples match, and {right_if_trusted} more in a trusted guide",
        examples.len()
    );
    DELIBERATE.iter().for_each(|(reason, numbers)| println!("  {} differ: {reason}", numbers.len()));
    ensure!(surprises.is_empty(), "these differ, or are listed as deliberate and do not:\n{}", surprises.join("\n"));
    Ok(())
}

fn examples() -> Result<Vec<Example>> {
    let spec = fs::read_to_string(shared().join("corpus/spec/commonmark-spec.txt"))?.replace('→', "\t");
    let example = Regex::new(r"(?ms)^`{32} example\n(.*?)^\.\n(.*?)^`{32}$")?;
    let numbered = example.captures_iter(&spec).zip(1..);
    Ok(numbered.map(|(found, number)| Example { number, markdown: found[1].into(), html: found[2].into() }).collect())
}

/// A project whose pages are only their content.
fn bare_project() -> Result<TempDir> {
    let project = TempDir::new()?;
    tools::write(&project.path().join("templates/guide.html"), "{{ content.body }}")?;
    let code = r#"<pre><code{% if language %} class="language-{{ language }}"{% endif %}>{{ code }}</code></pre>"#;
    tools::write(&project.path().join("templates/components/code.html"), code)?;
    Ok(project)
}

fn built(corpus: &Corpus, project: &Path) -> Result<TempDir> {
    let out = TempDir::new()?;
    corpus.build(project, out.path())?;
    Ok(out)
}

/// Evens out anchors, highlighting, comments, where files are published, and white space between blocks.
struct Normaliser {
    address: Regex,
    code: Regex,
    rewrites: Vec<(Regex, &'static str)>,
}

impl Normaliser {
    fn new() -> Result<Self> {
        let rewrites = [
            (r#"<a class="permalink"[^>]*></a>| loading="lazy""#, ""),
            (r#"<h([1-6]) id="[^"]*">"#, "<h$1>"),
            (r"(?s)<!--.*?-->", ""),
            (r"\n*(</code></pre>)", "$1"),
            (r"\s*/>", ">"),
            (r#"<img (src="[^"]*") ([^>]*)>"#, "<img $2 $1>"),
            (r"\s*(</?(?:p|li|ul|ol|blockquote|pre|hr|h\d|div|table|tr|td)\b[^>]*>)\s*", "$1"),
        ];
        Ok(Self {
            address: Regex::new(r#"\b(href|src)="([^"]*)""#)?,
            code: Regex::new(r#"(?s)<span class="hl-[^"]*">(.*?)</span>"#)?,
            rewrites: rewrites.into_iter().map(|(from, to)| Ok((Regex::new(from)?, to))).collect::<Result<_>>()?,
        })
    }

    /// A link that leads nowhere is shown as text, so each file that `html` names is made, if a file can be so named.
    fn write_link_targets(&self, html: &str, beside: &Path, root: &Path) {
        for address in self.address.captures_iter(html).map(|found| decoded(&found[2])) {
            let path = address.split(['#', '?']).next().unwrap_or_default().trim_end_matches('/');
            if !path.contains("://") && !path.contains("..") {
                let (folder, path) =
                    if path.starts_with('/') { (root, path.trim_start_matches('/')) } else { (beside, path) };
                let _ = tools::write(&folder.join(path), "");
            }
        }
    }

    fn apply(&self, html: &str) -> String {
        let html = self.code.replace_all(html.trim(), "$1");
        let html = self.address.replace_all(&html, |found: &Captures<'_>| {
            let address = decoded(&found[2]);
            let name = address.trim_end_matches('/').rsplit('/').next().unwrap_or_default();
            let name = name.trim_end_matches(".md").replace(['*', '"'], "_");
            format!("{}=\"{}\"", &found[1], if address.contains("://") { &address } else { &name })
        });
        self.rewrites.iter().fold(html.into_owned(), |html, (from, to)| from.replace_all(&html, *to).into_owned())
    }
}

/// A page has one H1, its title. So a further one moves down a level, with all the headings after it.
fn under_a_title(html: &str) -> String {
    let (before, after) = html.split_at(html.find("<h1>").unwrap_or(html.len()));
    let moved = |html: String, level: u8| html.replace(&format!("h{level}>"), &format!("h{}>", level + 1));
    before.to_owned() + &(1..6).rev().fold(after.to_owned(), moved)
}

fn decoded(address: &str) -> String {
    percent_decode_str(&address.replace("&amp;", "&")).decode_utf8_lossy().into_owned()
}

/// The cases are the headings of one page, in order, since a repeat gets a number.
pub(super) fn anchors(corpus: &Corpus) -> Result<()> {
    let cases: Vec<Json> = serde_json::from_slice(&fs::read(shared().join("corpus/spec/github-slugs.json"))?)?;
    let cases: Vec<_> = cases.iter().filter(|case| case["name"] != "Unassigned").collect();
    let heading = |case: &&Json| {
        let is_markup = |letter: char| letter.is_ascii_punctuation() && letter != ':';
        let escape = |letter: char| if is_markup(letter) { format!("\\{letter}") } else { letter.into() };
        let escaped =
            || format!("# {}", case["input"].as_str().unwrap_or_default().chars().map(escape).collect::<String>());
        case["markdownOverwrite"].as_str().map_or_else(escaped, str::to_owned) + "\n"
    };
    let project = bare_project()?;
    let headings: String = cases.iter().map(heading).collect();
    tools::write(&project.path().join("docs/index.md"), format!("{FRONT_MATTER}{headings}"))?;
    let page = fs::read_to_string(built(corpus, project.path())?.path().join("index.html"))?;
    let found: Vec<_> = Regex::new(r#"<h\d id="([^"]*)""#)?.captures_iter(&page).map(|id| id[1].to_owned()).collect();
    ensure!(cases.len() > 70 && found.len() == cases.len(), "{} anchors for {} cases", found.len(), cases.len());
    let wrong = cases.iter().zip(&found).filter(|(case, anchor)| case["expected"] != **anchor);
    let wrong: Vec<_> =
        wrong.map(|(case, anchor)| format!("{}: {anchor}, not {}", case["name"], case["expected"])).collect();
    println!("GitHub's anchors: {} of {} match", cases.len() - wrong.len(), cases.len());
    ensure!(wrong.is_empty(), "{}", wrong.join("\n"));
    Ok(())
}

/// No directive is left as text outside code.
pub(super) fn directives(corpus: &Corpus) -> Result<()> {
    let code = Regex::new(r"(?s)<pre\b.*?</pre>|<code\b.*?</code>")?;
    let directive = Regex::new(concat!(
        r"(?m)(?:\{\{(?:&lt;|%|#)|\{%|\{!|-8&lt;-|\[!(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION)\]|&lt;/?(?:Tab|meta)|[\u{FDD0}-\u{FDEF}]",
        r"|(?:^|>)\s*(?:!!!|\?\?\?|:::|=== &quot;))[^<\n]{0,60}",
    ))?;
    let mut left = Vec::new();
    for site in ["argo-cd", "gateway-api"] {
        let files = tools::files_in(built(corpus, &corpus.sites.join(site))?.path())?;
        for (path, bytes) in files.iter().filter(|(path, _)| path.ends_with(".html")) {
            let prose = code.replace_all(str::from_utf8(bytes)?, "<code/>");
            left.extend(directive.find_iter(&prose).map(|found| format!("{site}/{path}: {}", found.as_str())));
        }
    }
    ensure!(left.is_empty(), "{}", left.join("\n"));
    Ok(())
}

/// In files that were cut and mixed, an entry of a table of contents links if its heading is there, and else warns.
/// The search finds a word of their YAML.
pub(super) fn excerpts(corpus: &Corpus) -> Result<()> {
    let project = TempDir::new()?;
    let files = tools::files_in(&shared().join("corpus/excerpts/mixed"))?;
    files.iter().try_for_each(|(name, bytes)| tools::write(&project.path().join(name), bytes))?;
    let out = built(corpus, project.path())?;
    let findings = corpus.rows(&["check", "--format", "json"], project.path())?;
    let pages = corpus.rows(&["export", "pages"], project.path())?;
    let (entry, id) = (Regex::new(r"^ {0,12}- \[.*\]\(#(.*)\)$")?, Regex::new(r#" id="([^"]*)""#)?);
    let (mut linked, mut warned) = (0, 0);
    for (name, bytes) in &files {
        let page = pages.iter().find(|page| page["source"] == **name).with_context(|| format!("{name} has no page"))?;
        let html =
            fs::read_to_string(out.path().join(format!(".{}index.html", page["url"].as_str().unwrap_or_default())))?;
        let ids: BTreeSet<_> = id.captures_iter(&html).map(|found| found[1].to_owned()).collect();
        for (line, number) in str::from_utf8(bytes)?.lines().zip(1..) {
            let Some(found) = entry.captures(line) else { continue };
            let warns = findings
                .iter()
                .any(|row| row["file"] == **name && row["line"] == number && row["code"] == "broken-anchor");
            let links = html.contains(&format!("/#{}\">", &found[1]));
            let is_code = html.contains(line.trim());
            ensure!(is_code || (links, warns) == (ids.contains(&found[1]), !links), "{name}:{number} is wrong");
            (linked, warned) = (linked + usize::from(links), warned + usize::from(warns));
        }
    }
    println!("Mixed excerpts: {linked} entries link, and {warned} warn");
    ensure!(linked > 0 && warned > 0, "no entry links, or none warns");
    let found = tools::output(tools::command("node xtask/src/corpus/ask.js").arg(out.path()).arg("datastoreReady"))?;
    ensure!(found.lines().any(|url| url.starts_with("2/")), "the search gives `{found}`");
    Ok(())
}
