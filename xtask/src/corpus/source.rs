//! Holds Go and proto against go/doc and protoc, and the reader of doc comments against go/doc/comment's own cases.

use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};
use portolan_ingest::{
    go::{Scope, parse_doc_comment},
    markdown::parse_description,
};
use portolan_model::{
    Prose, Report, SafeHtml, Span,
    prose::{Node, Target},
};

use super::{Corpus, shared, symbol, text};

pub(super) fn declarations(corpus: &Corpus) -> Result<()> {
    println!("doc comments: {} cases", doc_comments(&corpus.sites.join("go-std"))?);
    ["kubernetes", "etcd", "go-std"].iter().try_for_each(|site| corpus.compare("go", site, &[]))?;
    corpus.compare("proto", "kubernetes", &[])
}

/// Each method of etcd's KV service shows its HTTP route.
pub(super) fn routes(corpus: &Corpus) -> Result<()> {
    let out = tempfile::tempdir()?;
    corpus.build(&corpus.sites.join("etcd"), out.path())?;
    let page = fs::read_to_string(out.path().join("proto/etcdserverpb/index.html"))?;
    let routes =
        [("Range", "range"), ("Put", "put"), ("DeleteRange", "deleterange"), ("Txn", "txn"), ("Compact", "compaction")];
    for (method, path) in routes {
        let (_, rest) =
            page.split_once(&format!(" id=\"KV.{method}\"")).with_context(|| format!("{method} is missing"))?;
        let row = rest.split(" id=\"").next().unwrap_or_default();
        ensure!(row.contains(&format!("POST /v3/kv/{path}<")), "{method} does not show its route");
    }
    Ok(())
}

/// The snippets give their declarations, and the files beside them that are no documentation give no page.
pub(super) fn excerpts(corpus: &Corpus) -> Result<()> {
    let pieces = shared().join("corpus/excerpts/pieces");
    let symbols = corpus.rows(&["export", "symbols"], &pieces)?;
    symbol(&symbols, "go:_/container_image.ContainerImage.Names")?;
    symbol(&symbols, "proto:_/container_image.ContainerImage.names")?;
    symbol(&symbols, "go:_/probe.Probe.InitialDelaySeconds")?;
    for page in corpus.rows(&["export", "pages"], &pieces)? {
        let is_made_of = |name: &&str| text(&page["url"]).contains(name) || text(&page["source"]).contains(name);
        ensure!(!["cgo-doc", "check_index", "idna-table", "source-map"].iter().any(is_made_of), "{page} is published");
    }
    Ok(())
}

/// Checks every case in the Go source tree at `go_std`, and gives how many there are.
fn doc_comments(go_std: &Path) -> Result<usize> {
    // The names that Go's own test gives its parser.
    let mut scope = Scope { path: "own", ..Scope::default() };
    scope.names.insert("Doc");
    scope.members.insert(("Parser", "Parse"));
    scope.imports.insert("comment", Some("go/doc/comment"));
    let (mut count, mut misses) = (0, Vec::new());
    for entry in fs::read_dir(go_std.join("go/doc/comment/testdata"))? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "txt") {
            let case = fs::read_to_string(&path)?.replace("$\n", "\n");
            let (got, wanted) = outlines(&case, &scope).with_context(|| format!("{} is no case", path.display()))?;
            misses.extend((got != wanted).then(|| format!("{}:\n  got    {got}\n  wanted {wanted}", path.display())));
            count += 1;
        }
    }
    ensure!(count > 0, "there are no cases under {}", go_std.display());
    ensure!(misses.is_empty(), "{} of {count} doc comments differ:\n{}", misses.len(), misses.join("\n"));
    Ok(count)
}

/// What we read and what Go prints, in the fullest form that the case has.
fn outlines(case: &str, scope: &Scope<'_>) -> Option<(String, String)> {
    let part = |name: &str| case.split_once(&format!("-- {name} --\n"))?.1.split("\n-- ").next();
    let got = outline(&html(&parse_doc_comment(&Span::default(), part("input")?, scope)));
    if let Some(wanted) = part("html") {
        // `Parser.Words` is an option of Go's parser, not a part of the syntax.
        let wanted = wanted.replace("<a href=\"https://example.com/linkedword\"><i>linkedword</i></a>", "linkedword");
        return Some((got, outline(&wanted)));
    }
    if let Some(wanted) = part("markdown") {
        return Some((got, outline(&html(&parse_description(&Span::default(), wanted, &mut Report::default())))));
    }
    let mut blocks: Vec<_> = got.split(' ').filter(|word| ["<p>", "<pre>", "<h>", "<list>"].contains(word)).collect();
    blocks.dedup_by(|a, b| a == b && *a == "<list>");
    Some((blocks.join(" "), blocks_of_text(part("gofmt").or_else(|| part("text"))?)))
}

fn html(prose: &Prose) -> String {
    let part = |node: &Node| match node {
        Node::Run(run) => run.html.as_str().to_owned(),
        Node::Heading(heading) => format!("<h>{}", html(&heading.content)),
        Node::Code(code) => format!("<pre>{}", SafeHtml::default().text(&code.text).as_str()),
        Node::Link(link) => {
            let href = match &link.target {
                Target::Guess { elsewhere: Some(href), .. } => href.to_url(),
                Target::Guess { id, .. } => id.as_str().replace("go:own.", "#"),
                Target::Path(url) | Target::Symbol(url) => url.clone(),
            };
            format!("<a href=\"{href}\">{}</a>", html(&link.content))
        }
        other => other.own_text().to_owned(),
    };
    prose.nodes.iter().map(part).collect()
}

/// The starts of blocks, the links and the words of `html`, whoever printed it.
fn outline(html: &str) -> String {
    let (mut words, mut in_list) = (String::new(), false);
    for (tag, text) in html.split('<').filter_map(|part| part.split_once('>')) {
        match tag.split(' ').next().unwrap_or_default() {
            "ul" | "ol" => (in_list, words) = (true, words + " <list> "),
            "/ul" | "/ol" => in_list = false,
            "p" if in_list => words.push_str(if words.trim_end().ends_with("<li>") { "" } else { " <more> " }),
            name @ ("p" | "pre" | "li" | "/a") => words.push_str(&format!(" <{name}> ")),
            "h" | "h3" | "h5" => words.push_str(" <h> "),
            "a" => {
                let href = tag.split('"').nth(1).unwrap_or_default();
                let href = href.trim_start_matches("https://pkg.go.dev/").trim_start_matches("https://go.dev/pkg/");
                words.push_str(&format!(" <{}> ", href.trim_start_matches('/').replace("/#", "#")));
            }
            _ => {}
        }
        words.push_str(&text.replace("&apos;", "'"));
    }
    words.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The kinds of the blocks of a comment that Go has formatted.
fn blocks_of_text(text: &str) -> String {
    let kind = |block: &str| match block.as_bytes() {
        [b'\t', ..] => "<pre>",
        [b' ', ..] => "<list>",
        [b'#', b' ', ..] => "<h>",
        _ => "<p>",
    };
    // Some cases ask for a margin of spaces on every line.
    let margin =
        text.lines().filter(|line| !line.trim().is_empty()).map(|line| line.len() - line.trim_start_matches(' ').len());
    let margin = margin.min().unwrap_or_default();
    let text = text.lines().map(|line| line.get(margin..).unwrap_or_default()).collect::<Vec<_>>().join("\n");
    let mut kinds = Vec::new();
    for block in text.split("\n\n").filter(|block| !block.trim().is_empty()) {
        let list_below = block.contains("\n  - ").then_some("<list>");
        kinds.extend([kind(block)].into_iter().chain(list_below));
    }
    kinds.dedup_by(|a, b| a == b && *a != "<p>");
    kinds.join(" ")
}
