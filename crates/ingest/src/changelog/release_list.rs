//! Reads a forge's list of releases, as the APIs of GitHub and GitLab give it.

use portolan_model::{
    Code, Diagnostic, FilePath, Href, Report, Span,
    changelog::{Changelog, Release},
};
use rayon::prelude::*;
use serde::Deserialize;
use serde_json::Value as Json;

use super::{
    date,
    lines::{self, Line, Shape},
    outline, release,
    source::Source,
    with_plain_spaces,
};

/// One release. Each alias is GitLab's name for what GitHub has.
#[derive(Deserialize)]
struct Record {
    tag_name: String,
    name: Option<String>,
    #[serde(alias = "description")]
    body: Option<String>,
    #[serde(alias = "released_at")]
    published_at: Option<String>,
    html_url: Option<String>,
    #[serde(rename = "_links")]
    links: Option<Links>,
    draft: Option<bool>,
    upcoming_release: Option<bool>,
}

#[derive(Deserialize)]
struct Links {
    #[serde(rename = "self")]
    page: Option<String>,
}

/// Reads the JSON of a list of releases: one array, an array for each page, or one release a line.
///
/// Drafts are left out, and so are tags that name no version, such as `nightly`.
pub fn parse_release_list(file: &FilePath, text: &str, report: &mut Report) -> Option<Changelog> {
    let records = records(file, text).map_err(|problem| report.push(*problem)).ok()?;
    let read = |record: &Record| {
        let mut report = Report::default();
        (read(file, record, &mut report), report)
    };
    let published = records.par_iter().filter(|record| record.draft != Some(true));
    let (releases, reports): (Vec<_>, Vec<_>) = published.map(read).unzip();
    reports.into_iter().for_each(|found| report.merge(found));
    let releases = releases.into_iter().flatten().collect();
    Some(Changelog { file: file.clone(), releases, is_from_forge: true, ..Changelog::default() })
}

fn records(file: &FilePath, text: &str) -> Result<Vec<Record>, Box<Diagnostic>> {
    let problem = |line: usize, cause: String| {
        let message = format!("`{file}` is no list of releases: {cause}");
        let hint = "write it with `gh api --paginate repos/OWNER/NAME/releases` \
                    or `glab api --paginate projects/:id/releases`";
        Box::new(Diagnostic::new(Code::BadChangelog, Span::line(file, line.max(1)), message).with_hint(hint))
    };
    let values: Result<Vec<Json>, _> = serde_json::Deserializer::from_str(text).into_iter().collect();
    let mut waiting = values.map_err(|error| problem(error.line(), error.to_string()))?;
    if waiting.is_empty() {
        return Err(problem(1, "it is empty".to_owned()));
    }
    waiting.reverse();
    let mut records = Vec::new();
    while let Some(value) = waiting.pop() {
        match (value.get("message").and_then(Json::as_str).map(str::to_owned), value) {
            (_, Json::Array(values)) => waiting.extend(values.into_iter().rev()),
            (Some(message), _) => return Err(problem(1, format!("the forge answered “{message}”"))),
            (_, value) => records.push(Record::deserialize(value).map_err(|error| problem(1, error.to_string()))?),
        }
    }
    Ok(records)
}

fn read(file: &FilePath, record: &Record, report: &mut Report) -> Option<Release> {
    let (component, version) = outline::versioned(&record.tag_name)?;
    let page = record.html_url.as_deref().or(record.links.as_ref().and_then(|links| links.page.as_deref()));
    let title = record.name.as_deref().map(str::trim).filter(|name| !name.is_empty());
    let head = Release {
        version: version.to_owned(),
        component: outline::component_name(component),
        heading: title.map(as_text),
        has_title: title.is_some_and(|title| !outline::is_bare_version(title)),
        link: page.and_then(Href::external),
        date: record.published_at.as_deref().and_then(|time| date::read(time.get(.."2031-04-05".len())?).date),
        unreleased: record.upcoming_release == Some(true),
        span: Span::line(file, 1),
        ..Release::default()
    };
    let body = as_text(record.body.as_deref().unwrap_or_default());
    let (mut lines, definitions) = lines::scan(&body, 1);
    // The body's lines are no lines of the file.
    lines.iter_mut().for_each(|line| line.number = 1);
    let mut source = Source::new(file, &body, &lines, definitions);
    source.repository = page.and_then(repository_of).or(source.repository);
    Some(release::read(&source, head, without_own_heading(&lines, version), report))
}

/// A string of the JSON as a file's text would be read. Escapes can spell what no source file may hold.
fn as_text(string: &str) -> String {
    let is_reserved = |letter: char| letter == '\0' || ('\u{FDD0}'..='\u{FDEF}').contains(&letter);
    with_plain_spaces(&string.replace("\r\n", "\n").replace('\r', "\n")).replace(is_reserved, "\u{FFFD}")
}

/// The address of the repository whose release is at `page`.
fn repository_of(page: &str) -> Option<&str> {
    page.split_once("/-/releases/").or(page.split_once("/releases/")).map(|(repository, _)| repository)
}

/// A body that was cut from a changelog often starts with the heading that it had there.
fn without_own_heading<'l, 't>(lines: &'l [Line<'t>], version: &str) -> &'l [Line<'t>] {
    let names_version = |line: &Line<'_>| {
        let words = line.text.split([' ', '[', ']']).filter(|word| !word.is_empty());
        words.take(3).any(|word| word.trim_start_matches('v') == version.trim_start_matches('v'))
    };
    match lines::trimmed(lines) {
        [first, rest @ ..] if matches!(first.shape, Shape::Heading(_)) && names_version(first) => rest,
        lines => lines,
    }
}
