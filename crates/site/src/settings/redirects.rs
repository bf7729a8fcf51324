//! Reads the redirects that the old site's host carried out: `_redirects` and netlify.toml.

use portolan_ingest::yaml;
use portolan_model::{
    FilePath, Span,
    guide::{Layout, Redirect},
    source::LineIndex,
};

use crate::tree::SourceTree;

/// `home` is the folder of the old generator's configuration.
pub(super) fn for_hosts(tree: &SourceTree, home: &str, layout: &Layout) -> Vec<Redirect> {
    let mounted = layout.static_mounts.iter().chain(&layout.mounts).map(|mount| mount.folder.as_str());
    let mut folders: Vec<_> = mounted.chain([home, ""]).collect();
    folders.sort_unstable();
    folders.dedup();
    let mut redirects = Vec::new();
    for name in ["_redirects", "netlify.toml"] {
        for file in folders.iter().filter_map(|folder| FilePath::join(folder, name)) {
            let Ok(text) = tree.read_text(&file) else { continue };
            redirects.extend(if name == "_redirects" { from_lines(&file, &text) } else { from_toml(&file, &text) });
        }
    }
    redirects
}

fn from_lines(file: &FilePath, text: &str) -> Vec<Redirect> {
    let rule = |(line, number): (&str, usize)| {
        let mut words = line.split_whitespace();
        redirect(words.next()?, words.next()?, words.next(), Span::line(file, number))
    };
    text.lines().zip(1..).filter_map(rule).collect()
}

fn from_toml(file: &FilePath, text: &str) -> Vec<Redirect> {
    let lines = LineIndex::new(text);
    let mut starts = text.match_indices("[[redirects]]").map(|(at, _)| lines.position(at).0);
    let values = yaml::parse_toml(text).unwrap_or_default();
    let rules = values.items_of("redirects").iter().filter_map(|rule| {
        let span = Span::line(file, starts.next().unwrap_or(1));
        redirect(rule.text_of("from")?, rule.text_of("to")?, rule.text_of("status"), span)
    });
    rules.collect()
}

/// A static page can stand in only for a rule that sends one path on, with no pattern and no rewriting.
fn redirect(from: &str, to: &str, status: Option<&str>, span: Span) -> Option<Redirect> {
    let is_plain = from.starts_with('/') && !from.contains(['*', ':']) && (to.starts_with('/') || to.contains("://"));
    let moves = status.is_none_or(|status| status.starts_with(['3', '#']));
    (is_plain && moves).then(|| Redirect { from: from.to_owned(), to: to.to_owned(), span })
}
