//! The YAML, TOML or JSON settings at the top of a guide.

use portolan_model::{
    Code, FilePath, Report, Span,
    guide::FrontMatter,
    yaml::{Value, Yaml},
};

use super::publishing;
use crate::yaml;

/// A guide, divided into its front matter and the rest.
#[derive(Clone)]
pub(crate) struct Split<'t> {
    pub(crate) front: FrontMatter,
    /// Every key, for `param`.
    pub(crate) values: Yaml,
    /// How many lines stand before `body`.
    pub(crate) lines: usize,
    pub(crate) body: &'t str,
}

/// The front matter of a file that is not read as a guide. Its flaws are left to the file's own parser.
pub fn read_front_matter(file: &FilePath, text: &str) -> FrontMatter {
    split(file, text, &mut Report::default()).front
}

pub(crate) fn split<'t>(file: &FilePath, text: &'t str, report: &mut Report) -> Split<'t> {
    let whole = Split { front: FrontMatter::default(), values: Yaml::default(), lines: 0, body: text };
    let Some((fence, settings, body)) = find(text).or_else(|| find_json(text)) else { return whole };
    let lines_before = |part: &str| text[..part.as_ptr().addr() - text.as_ptr().addr()].matches('\n').count();
    let (front, values) = match if fence == "+++" { yaml::parse_toml(settings) } else { yaml::parse(settings) } {
        Ok(values) if matches!(values.value, Value::Map(_)) => (read(&values), values),
        Err(mut error) if fence != "---" || starts_with_key(settings) => {
            error.line += lines_before(settings);
            report.push(error.to_diagnostic(Code::BadFrontMatter, file));
            let publishing = publishing::salvage(settings);
            (FrontMatter { draft: publishing.draft == Some(true), publishing, ..whole.front }, whole.values)
        }
        // Prose between two thematic breaks.
        _ => return whole,
    };
    Split { front, values, lines: lines_before(body), body }
}

/// Hugo's third form: an object that starts the file, and ends with a line that is not indented.
fn find_json(text: &str) -> Option<(&str, &str, &str)> {
    text.strip_prefix('{').filter(|rest| rest.trim_start().starts_with('"'))?;
    let mut end = 0;
    text.split_inclusive('\n').find(|line| {
        end += line.len();
        line.trim_end().ends_with('}') && !line.starts_with([' ', '\t'])
    })?;
    Some(("{", &text[..end], &text[end..]))
}

/// The fence, the text between the fences, and the text after them.
fn find(text: &str) -> Option<(&str, &str, &str)> {
    // Some projects put it in a comment, so that the forge does not show it.
    if let Some(commented) = text.strip_prefix("<!--\n").filter(|rest| rest.starts_with("---")) {
        let (fence, settings, body) = find(commented)?;
        return Some((fence, settings, body.strip_prefix("-->\n")?));
    }
    // Others have a licence above it.
    if let Some((_, rest)) = text.strip_prefix("<!--").and_then(|comment| comment.split_once("-->\n")) {
        return find_fenced(rest).filter(|(_, settings, _)| starts_with_key(settings) && !settings.starts_with('\n'));
    }
    find_fenced(text)
}

fn find_fenced(text: &str) -> Option<(&str, &str, &str)> {
    let (first, rest) = text.trim_start_matches('\n').split_once('\n')?;
    let fence = Some(first.trim_end()).filter(|fence| ["---", "+++"].contains(fence))?;
    let mut at = 0;
    for line in rest.split_inclusive('\n') {
        if line.trim_end() == fence || fence == "---" && line.trim_end() == "..." {
            return Some((fence, &rest[..at], &rest[at + line.len()..]));
        }
        at += line.len();
    }
    None
}

fn starts_with_key(settings: &str) -> bool {
    let mut lines = settings.lines().skip_while(|line| line.starts_with('#') || line.trim().is_empty());
    let key = lines.next().unwrap_or_default().split_once(':').map_or("", |(key, _)| key);
    !key.is_empty() && key.chars().all(|letter| letter.is_alphanumeric() || "_-".contains(letter))
}

fn read(values: &Yaml) -> FrontMatter {
    let get = |key: &str| publishing::get(values, &[key]);
    let publishing = publishing::read(values);
    let text = |keys: &[&str]| {
        let found = keys.iter().find_map(|key| get(key)?.text())?.trim();
        (!found.is_empty()).then(|| found.to_owned())
    };
    let weight = text(&["weight", "sidebar_position", "nav_order"]).and_then(|weight| weight.parse::<f64>().ok());
    FrontMatter {
        title: text(&["title"]),
        nav_title: text(&["linkTitle", "sidebar_label"]),
        description: text(&["description"]).map(without_markdown),
        weight: weight.filter(|weight| weight.is_finite()),
        aliases: [values.texts_of("aliases"), values.texts_of("Aliases"), values.texts_of("redirect_from")].concat(),
        draft: publishing.draft == Some(true),
        publishing,
        cascade: publishing::cascade(values),
        hidden: values.flag("toc_hide") || values.flag("unlisted"),
        hidden_below: get("cascade").map(hidden_by_cascade).unwrap_or_default(),
        id: text(&["id"]),
        layout: text(&["layout", "template"]),
        slug: text(&["slug"]),
        date: text(&["date"]).or_else(|| Some(get("date")?.text_of("created")?.to_owned())),
        keeps_files: [Some(values), get("cascade")].into_iter().flatten().any(keeps_files),
        categories: values.texts_of("categories"),
        // Some themes use the key for a link to another site.
        url: text(&["url", "permalink"]).filter(|url| !url.contains("://")),
    }
}

/// Themes read a description as Markdown, and here it is text. One with a `<` stays as it is, so that no word is lost.
fn without_markdown(description: String) -> String {
    let has_markup = ["](", "**", "&"].iter().any(|mark| description.contains(mark));
    if !has_markup || description.contains('<') {
        return description;
    }
    let line = description.split_whitespace().collect::<Vec<_>>().join(" ");
    super::parse_inline(&Span::default(), &line, &mut Report::default()).plain_text()
}

/// Whether `settings`, or one of a list of them, turn off Hugo's `publishResources`.
fn keeps_files(settings: &Yaml) -> bool {
    let setting = |table| publishing::get(publishing::get(table, &["build", "_build"])?, &["publishResources"])?.text();
    settings.items().iter().chain([settings]).any(|table| setting(table) == Some("false"))
}

/// Hugo's `cascade` hands settings down to the pages of a section, or to those of them that a target names.
fn hidden_by_cascade(cascade: &Yaml) -> Vec<String> {
    let rules = cascade.items().iter().chain([cascade]);
    let hides = |rule: &&Yaml| rule.get("params").unwrap_or(rule).flag("toc_hide");
    let glob = |rule: &Yaml| match rule.get("target").or(rule.get("_target")) {
        Some(target) => target.text_of("path").map(str::to_owned),
        None => Some("**".to_owned()),
    };
    rules.filter(hides).filter_map(glob).collect()
}
