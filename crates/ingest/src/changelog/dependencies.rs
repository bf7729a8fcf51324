//! Reads changes of dependencies as data.

use portolan_model::{
    Href, Prose,
    changelog::{DependencyChange, Role},
};

/// Reads `module: v1 → v2`, or `module: v1` under a heading with `title`. A link may wrap the versions.
pub(super) fn listed(text: &str, title: &str) -> Option<DependencyChange> {
    let (module, versions) = text.split_once(": ")?;
    let link = versions.strip_prefix('[').and_then(|link| link.strip_suffix(')')?.split_once("]("));
    let (versions, url) = link.map_or((versions, None), |(label, url)| (label, Some(url)));
    let (from, to) = match versions.split_once('→').or_else(|| versions.split_once("->")) {
        Some((from, to)) => (Some(version(from)?), Some(version(to)?)),
        None if title.eq_ignore_ascii_case("added") => (None, Some(version(versions)?)),
        None if title.eq_ignore_ascii_case("removed") => (Some(version(versions)?), None),
        None => return None,
    };
    let module = Some(module.trim_matches('`')).filter(|module| !module.contains([' ', '[', '*']))?;
    Some(DependencyChange { module: module.to_owned(), from, to, href: url.and_then(Href::external) })
}

/// Reads a note such as Dependabot's `Bump module from 1.2.0 to 1.3.0`, whose Markdown is `text`.
pub(super) fn bump(text: &str, prose: &Prose, role: Role) -> Option<DependencyChange> {
    if !text.contains(" from ") {
        return None;
    }
    let plain = prose.plain_text();
    let words: Vec<_> = plain.split_ascii_whitespace().take(8).collect();
    words.windows(6).find_map(|words| {
        let [verb, module, "from", from, "to", to] = *words else { return None };
        let verb = verb.to_ascii_lowercase();
        // Defaults and limits are updated too, so other verbs need a further sign.
        let is_module = role == Role::Dependencies || module.contains('/') && module.contains('.');
        let is_bump =
            verb.starts_with("bump") || is_module && (verb.starts_with("updat") || verb.starts_with("upgrad"));
        let (from, to) = (version(from)?, version(to.trim_end_matches(['.', ',']))?);
        is_bump.then(|| DependencyChange { module: module.to_owned(), from: Some(from), to: Some(to), href: None })
    })
}

/// `text`, if it is a version or a commit.
fn version(text: &str) -> Option<String> {
    let text = text.trim().trim_matches('`');
    let is_number = text.trim_start_matches('v').starts_with(|first: char| first.is_ascii_digit());
    let is_commit = text.len() >= 7 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
    let is_plain = text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-+_".contains(&byte));
    (is_plain && (is_number || is_commit)).then(|| text.to_owned())
}
