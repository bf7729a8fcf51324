//! Reads portolan.yaml, and refuses one that cannot mean what its author wanted.

use std::collections::BTreeSet;

use portolan_ingest::yaml;
use portolan_model::{
    Code, Diagnostic, FilePath, Report, Span,
    config::{self, Config, ConfigFile},
    corpus::{BaseUrl, Files, Presence},
    diagnostic::nearest,
    yaml::Value,
};
use url::Url;

use super::git;
use crate::{
    output::Version,
    patterns::{self, Patterns},
    tree::SourceTree,
};

/// The configuration, which is empty if the project has none.
pub(super) fn read(tree: &SourceTree) -> Result<(Config, ConfigFile), Diagnostic> {
    let mut names = [config::FILE_NAME, "portolan.yml"].map(FilePath::new).into_iter();
    let Some(file) = names.find(|file| tree.probe(file) != Presence::Absent) else { return Ok(Default::default()) };
    let as_error = |problem: Diagnostic| Diagnostic { hint: problem.hint, ..bad(problem.span, problem.message) };
    let text = tree.read_settings(&file).map_err(as_error)?;
    // This parser bounds aliases, which serde's does not.
    let values = yaml::parse(&text).map_err(|error| as_error(error.to_diagnostic(Code::BadConfig, &file)))?;
    if values.value == Value::Null {
        return Ok(Default::default());
    }
    let config = serde_yaml::from_str(&text).map_err(|error| explain(&error, &file))?;
    Ok((config, ConfigFile { file, values }))
}

fn bad(span: Span, message: String) -> Diagnostic {
    Diagnostic::new(Code::BadConfig, span, message)
}

/// serde names a wrong key, and then the right ones, each in backticks.
fn explain(error: &serde_yaml::Error, file: &FilePath) -> Diagnostic {
    let (line, column) = error.location().map_or((1, 1), |at| (at.line(), at.column()));
    let text = error.to_string();
    let message = text.rsplit_once(" at line ").map_or(text.as_str(), |(message, _)| message);
    let quoted: Vec<_> = message.split('`').skip(1).step_by(2).collect();
    let what =
        [("unknown field", "key"), ("unknown variant", "value")].into_iter().find(|(said, _)| message.contains(said));
    let (Some((_, what)), [wrong, known @ ..]) = (what, quoted.as_slice()) else {
        return bad(Span::new(file, line, column, 0), message.to_owned());
    };
    let hint = match nearest(wrong, known.iter().copied()) {
        Some(name) => format!("did you mean `{name}`?"),
        None => format!("the choices here are {}", known.join(", ")),
    };
    bad(Span::new(file, line, column, wrong.len()), format!("unknown {what} `{wrong}`")).with_hint(hint)
}

/// The paths that must exist. Naming one makes it public.
fn named_paths(config: &Config) -> impl Iterator<Item = &str> {
    let sources = config.sources.lists().into_iter().flat_map(|(_, patterns)| patterns);
    sources
        .chain(&config.imports)
        .chain(&config.docs)
        .chain(&config.static_folders)
        .map(|pattern| patterns::fixed_part(pattern))
}

/// The dotfiles and ignored files that may be published.
pub(super) fn allowed(config: &Config) -> Patterns {
    let single = [&config.logo, &config.favicon, &config.mermaid].into_iter().flatten();
    let loaded = single.chain(&config.extra_css).chain(&config.extra_js).filter(|file| !patterns::is_glob(file));
    Patterns::new(
        named_paths(config).chain(config.history_folders()).chain(loaded.chain(&config.allow).map(String::as_str)),
    )
}

/// Reports each value that cannot be used.
pub(super) fn validate(config: &Config, source: &ConfigFile, tree: &SourceTree, report: &mut Report) {
    let mut refuse = |value: &str, message: String| report.push(bad(source.span_of(value), message));
    let sources = config.sources.lists().into_iter().flat_map(|(_, patterns)| patterns);
    let filters = config.overrides.iter().flat_map(|entry| &entry.paths).chain(&config.exclude).chain(&config.trusted);
    for pattern in sources
        .chain(&config.imports)
        .chain(filters)
        .chain(&config.allow)
        .chain(&config.docs)
        .chain(&config.static_folders)
    {
        if let Err(message) = patterns::check(pattern) {
            refuse(pattern, message);
        }
    }
    for written in named_paths(config) {
        let must_be_folder = config.docs.iter().chain(&config.static_folders).any(|folder| folder == written);
        match FilePath::join("", written).map(|path| tree.probe(&path)) {
            Some(Presence::Absent) => refuse(written, format!("there is no `{written}` in the project")),
            Some(Presence::Private | Presence::Forbidden) => {
                refuse(written, format!("`{written}` leads out of the project"))
            }
            Some(Presence::File) if must_be_folder => refuse(written, format!("`{written}` is no folder")),
            _ => {}
        }
    }
    version_faults(config).for_each(|(value, message)| refuse(value, message));
    if let Some((url, Err(message))) = config.base_url.as_ref().map(|url| (url, base_url(url))) {
        refuse(url, message);
    }
    if let Some(url) = config.repository.as_ref().filter(|url| git::web_address(url).is_none()) {
        refuse(url, "`repository` must be a web address, such as `https://github.com/team/tool`".into());
    }
    if let Some(accent) = config.accent.as_ref().filter(|accent| !is_colour(accent)) {
        refuse(accent, "`accent` must be a colour, such as `\"#326ce5\"`".into());
    }
    if let Some(key) = source.values.get("accent").filter(|accent| accent.value == Value::Null) {
        let problem = bad(Span::line(&source.file, key.line as usize), "`accent` is empty".into());
        report.push(problem.with_hint("put the colour in quotes, because `#` starts a comment"));
    }
}

/// Each value under `versions` that cannot be used, and why.
fn version_faults(config: &Config) -> impl Iterator<Item = (&str, String)> {
    let mut taken = BTreeSet::new();
    let names = config.versions.iter().flat_map(|entry| [&entry.version].into_iter().chain(&entry.aliases));
    let of_names = names.filter_map(move |name| match Version::check_name(name) {
        Err(rule) => Some((name.as_str(), format!("`{name}` cannot name a version; {rule}"))),
        Ok(_) => {
            (!taken.insert(name.to_lowercase())).then(|| (name.as_str(), format!("`versions` has `{name}` twice")))
        }
    });
    let further = config.versions.iter().filter(|entry| entry.is_present()).skip(1);
    let advice = "only one version can be `from: .`; give it further names under `aliases`";
    of_names.chain(further.map(move |entry| (entry.version.as_str(), advice.to_owned())))
}

fn is_colour(text: &str) -> bool {
    let is_hex = |digits: &str| [3, 6].contains(&digits.len()) && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    text.strip_prefix('#').is_some_and(is_hex)
}

/// Reads an `http` or `https` URL, or a path from a host's root.
pub fn base_url(text: &str) -> Result<BaseUrl, String> {
    let is_path = text.starts_with('/') && !text.starts_with("//");
    let url = Url::parse(&if is_path { format!("http://host{text}") } else { text.to_owned() });
    let url = url.ok().filter(|url| ["http", "https"].contains(&url.scheme()));
    let url = url.ok_or("the base URL must start with `https://`, `http://` or `/`")?;
    let parts = url.path().split('/').filter(|part| !part.is_empty());
    let path = parts.fold("/".to_owned(), |path, part| path + &part.replace('&', "%26").replace('\'', "%27") + "/");
    Ok(BaseUrl { origin: (!is_path).then(|| url.origin().ascii_serialization()), path: Some(path) })
}
