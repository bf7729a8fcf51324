//! The YAML or TOML settings at the top of a guide.

use portolan_model::{
    Code, FilePath, Report,
    guide::FrontMatter,
    yaml::{Value, Yaml},
};

use crate::yaml;

/// A guide, divided into its front matter and the rest.
pub(crate) struct Split<'t> {
    pub(crate) front: FrontMatter,
    /// Every key, for `param`.
    pub(crate) values: Yaml,
    /// How many lines stand before `body`.
    pub(crate) lines: usize,
    pub(crate) body: &'t str,
}

pub(crate) fn split<'t>(file: &FilePath, text: &'t str, report: &mut Report) -> Split<'t> {
    let whole = Split { front: FrontMatter::default(), values: Yaml::default(), lines: 0, body: text };
    let Some((fence, settings, body)) = find(text) else { return whole };
    let lines_before = |part: &str| text[..part.as_ptr().addr() - text.as_ptr().addr()].matches('\n').count();
    let values = match if fence == "+++" { yaml::parse_toml(settings) } else { yaml::parse(settings) } {
        Ok(values) if matches!(values.value, Value::Map(_)) => values,
        Err(mut error) if fence == "+++" || starts_with_key(settings) => {
            error.line += lines_before(settings);
            report.push(error.to_diagnostic(Code::BadFrontMatter, file));
            Yaml::default()
        }
        // Prose between two thematic breaks.
        _ => return whole,
    };
    Split { front: read(&values), values, lines: lines_before(body), body }
}

/// The fence, the text between the fences, and the text after them.
fn find(text: &str) -> Option<(&str, &str, &str)> {
    // Some projects put it in a comment, so that the forge does not show it.
    if let Some(commented) = text.strip_prefix("<!--\n").filter(|rest| rest.starts_with("---")) {
        let (fence, settings, body) = find(commented)?;
        return Some((fence, settings, body.strip_prefix("-->\n")?));
    }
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
    let key = settings.split_once(':').map_or("", |(key, _)| key);
    !key.is_empty() && key.chars().all(|letter| letter.is_alphanumeric() || "_-".contains(letter))
}

fn read(values: &Yaml) -> FrontMatter {
    // Hugo's keys are the same in any case.
    let get = |key: &str| {
        let named = |(name, _): &&(Yaml, Yaml)| name.text().is_some_and(|name| name.eq_ignore_ascii_case(key));
        values.entries().iter().find(named).map(|(_, value)| value)
    };
    let text = |keys: &[&str]| {
        let found = keys.iter().find_map(|key| get(key)?.text())?.trim();
        (!found.is_empty()).then(|| found.to_owned())
    };
    let weight = text(&["weight", "sidebar_position", "nav_order"]).and_then(|weight| weight.parse::<f64>().ok());
    FrontMatter {
        title: text(&["title"]),
        nav_title: text(&["linkTitle", "sidebar_label"]),
        description: text(&["description"]),
        weight: weight.filter(|weight| weight.is_finite()),
        aliases: [values.texts_of("aliases"), values.texts_of("redirect_from")].concat(),
        draft: values.flag("draft") || values.flag("headless"),
        hidden: values.flag("toc_hide") || values.flag("unlisted"),
        hidden_below: get("cascade").map(hidden_by_cascade).unwrap_or_default(),
        id: text(&["id"]),
        layout: text(&["layout"]),
        slug: text(&["slug"]),
        date: text(&["date"]),
        url: text(&["url", "permalink"]),
    }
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
