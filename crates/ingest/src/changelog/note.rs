//! Reads one note from its Markdown.

use std::borrow::Cow;

use portolan_model::{
    Code, Diagnostic, Href, Report, Span,
    changelog::{Note, PullRequest, Reference, Role},
};

use super::{
    context::Context,
    dependencies,
    forge::{self, Ticket},
    impact, markers,
    source::Source,
    trailer::{self, Credit, Trailer},
    vocabulary::{self, Meaning},
    wording::{self, Hint},
};

/// The kind of a note when nothing says what it is.
const UNSORTED: &str = "Other";
/// No more pull requests, authors or areas than this are listed for one note. The rest stay in its text.
const MOST_CREDITS: usize = 200;

/// Reads the note whose Markdown is `text`, and starts at `origin`.
pub(super) fn read(source: &Source<'_>, text: &str, origin: &Span, context: &Context, report: &mut Report) -> Note {
    let mut note = Note { role: context.role, cves: wording::fixed_vulnerabilities(text), ..Note::default() };
    let whole = text;
    let text = ["[x] ", "[X] "].iter().find_map(|tick| text.strip_prefix(tick)).unwrap_or(text);
    let (leading, text) = trailer::leading(source, text).map_or((None, text), |(credits, rest)| (Some(credits), rest));
    let skipped = whole.len() - text.len();
    let trailers = trailer::find_all(source, text);
    for trailer in leading.iter().chain(&trailers).take(MOST_CREDITS) {
        add_credits(&mut note, source, trailer, &mut |message| {
            let line = origin.line as usize + text[..trailer.range.start].matches('\n').count();
            let problem = Diagnostic::new(Code::BadChangelog, Span::line(source.file, line), message);
            report.push(problem.with_hint("the address is taken to be right; correct one of the two"));
        });
    }
    if note.prs.is_empty() && context.role != Role::KnownIssue {
        add_pull_requests_within(&mut note, source, text);
    }
    // Several trailers each belong to a part of the text, so they stay where they are.
    let text = if let [only] = &trailers[..] { without(text, only) } else { text.into() };
    let body = classify(&mut note, source, &text, context);
    let shift = (skipped + text.len() - body.len()) as u32;
    let markdown = with_fences_apart(body);
    note.prose = source.markdown(&markdown, &Span { column: origin.column + shift, ..origin.clone() }, report);
    let line = origin.line as usize;
    note.excerpt = source.excerpt(&markdown, line, line + memchr::memchr_iter(b'\n', whole.as_bytes()).count());
    note.bump = dependencies::bump(body, &note.prose, context.role).map(Box::new);
    note
}

/// Adds the pull requests that `text` names elsewhere than at its end. They stay in the text.
fn add_pull_requests_within(note: &mut Note, source: &Source<'_>, text: &str) {
    let mut found = Note::default();
    trailer::embedded(source, text).for_each(|trailer| add_credits(&mut found, source, &trailer, &mut |_| {}));
    note.prs = found.prs;
    let own = forge::pulls(text).filter(|pull| source.repository.is_some_and(|own| pull.is_in(own)));
    own.take(MOST_CREDITS).for_each(|pull| add_pull_request(note, pull.number, "", Some(pull.url)));
}

/// Sets the kind, the role, the caution and the areas of `note`. Gives `text` without the tag that names its kind.
fn classify<'t>(note: &mut Note, source: &Source<'_>, text: &'t str, context: &Context) -> &'t str {
    let is_kind = |(tag, _): &(&str, &str)| context.kind.is_empty() || vocabulary::meaning(tag) != Meaning::Topic;
    let tag = markers::tag(text).filter(is_kind);
    let body = tag.map_or(text, |(_, rest)| rest);
    let message = markers::after_commit(body);
    let opening = markers::opening(message);
    let by_heading = Some(context.kind.as_str()).filter(|kind| !kind.is_empty());
    note.kind = tag.map(|(tag, _)| tag).or(by_heading).or(opening.kind).unwrap_or(UNSORTED).to_owned();
    if note.areas.is_empty() {
        note.areas.extend(context.areas.iter().cloned().chain(opening.scope.map(str::to_owned)));
    }
    let by_tag =
        tag.and_then(|(tag, _)| if let Meaning::Role(role) = vocabulary::meaning(tag) { Some(role) } else { None });
    let own = by_tag.or(opening.role);
    let role = match context.role {
        Role::Action | Role::KnownIssue => context.role,
        _ if own == Some(Role::Action) || markers::calls_for_action(body) => Role::Action,
        _ if !note.cves.is_empty() => Role::Security,
        Role::Security | Role::Deprecation | Role::Api => context.role,
        _ => own.filter(|role| matches!(role, Role::Security | Role::Deprecation | Role::Api)).unwrap_or_default(),
    };
    let tag_hint = tag.map_or(Hint::Nothing, |(tag, _)| vocabulary::hint(tag));
    let tag_hint = if tag_hint == Hint::Change && wording::is_bump(message) { Hint::Nothing } else { tag_hint };
    let impact = impact::weigh(source, context, role, tag_hint, message);
    (note.role, note.caution) = (impact.role, impact.caution);
    body
}

/// Adds what `trailer` says to `note`, and calls `disagree` where a link's label and its address differ.
///
/// Either may hold the typing error, so the label is kept beside the address.
fn add_credits(note: &mut Note, source: &Source<'_>, trailer: &Trailer<'_>, disagree: &mut impl FnMut(String)) {
    let count = |is: fn(&Credit<'_>) -> bool| trailer.credits.iter().filter(|credit| is(credit)).count();
    let is_signed = count(|credit| matches!(credit, Credit::Author { .. } | Credit::Commit { .. })) > 0;
    let is_only = is_signed && count(|credit| matches!(credit, Credit::Number { .. })) == 1;
    let has_pull =
        count(|credit| matches!(credit, Credit::Number { url: Some(url), .. } if url.contains("/pull/"))) > 0;
    for credit in &trailer.credits {
        match *credit {
            Credit::Number { label, number, url } => {
                let ticket = url.and_then(Ticket::parse);
                let is_own = match ticket {
                    // release-please links a pull request as an issue, and puts its commit beside it.
                    // So does whatever writes `GH-1`.
                    Some(ticket) if !ticket.is_pull => {
                        let may_be_pull = source.links_pulls_as_issues || label.starts_with("GH-");
                        let is_here = source.repository.is_none_or(|own| ticket.is_in(own));
                        is_here && !has_pull && (is_signed || may_be_pull && note.role != Role::KnownIssue)
                    }
                    Some(ticket) => is_only || source.repository.is_none_or(|own| ticket.is_in(own)),
                    None => !url.is_some_and(|url| url.contains("issue")),
                };
                let linked = ticket.map_or(number, |ticket| ticket.number);
                if is_own && linked != number {
                    disagree(format!("the link `{label}` leads to #{linked}"));
                    add_reference(&mut note.references, format!("(written {label})"), None);
                }
                if is_own {
                    add_pull_request(note, linked, label, url);
                } else {
                    let label = if label.is_empty() { format!("#{number}") } else { label.to_owned() };
                    add_reference(&mut note.references, label, url);
                }
            }
            Credit::Author { handle, url } => {
                let linked =
                    url.and_then(trailer::profile_handle).filter(|linked| !linked.eq_ignore_ascii_case(handle));
                let linked = linked.filter(|_| !handle.ends_with("[bot]"));
                if let Some(linked) = linked {
                    disagree(format!("the link `@{handle}` leads to @{linked}"));
                    add_reference(&mut note.references, format!("(written @{handle})"), None);
                }
                add_reference(&mut note.authors, linked.unwrap_or(handle).to_owned(), url);
            }
            Credit::Commit { label, url } => add_reference(&mut note.references, label.to_owned(), url),
            Credit::Areas(list) => add_areas(&mut note.areas, list),
        }
    }
}

fn add_pull_request(note: &mut Note, number: u64, label: &str, url: Option<&str>) {
    if note.prs.len() < MOST_CREDITS && note.prs.iter().all(|known| known.number != number) {
        let is_merge_request = label.starts_with('!') || url.is_some_and(|url| url.contains("/merge_requests/"));
        // Nearly every note has one, and a list would make room for four.
        note.prs.reserve_exact(1);
        note.prs.push(PullRequest { number, is_merge_request, href: url.and_then(Href::external) });
    }
}

fn add_reference(list: &mut Vec<Reference>, label: String, url: Option<&str>) {
    if list.len() < MOST_CREDITS && list.iter().all(|known| known.label != label) {
        list.reserve_exact(1);
        list.push(Reference { label, href: url.and_then(Href::external) });
    }
}

/// Adds the names of a list such as `Apps, Node and Testing`.
fn add_areas(areas: &mut Vec<String>, list: &str) {
    let mut name = String::new();
    let words = list.split(',').flat_map(|part| part.split_ascii_whitespace().chain(["and"]));
    for word in words.filter(|word| *word != "SIG") {
        if word != "and" {
            name.extend([if name.is_empty() { "" } else { " " }, word]);
        } else if !name.is_empty() && !areas.contains(&name) && areas.len() < MOST_CREDITS {
            areas.push(std::mem::take(&mut name));
        } else {
            name.clear();
        }
    }
}

/// `text` without `trailer`, unless nothing else is there.
fn without<'t>(text: &'t str, trailer: &Trailer<'_>) -> Cow<'t, str> {
    let before = text[..trailer.range.start].trim_end();
    let before = before.strip_suffix(" -").or(before.strip_suffix(',')).unwrap_or(before);
    let after = &text[trailer.range.end..];
    let after = after.strip_prefix('.').filter(|_| before.ends_with('.')).unwrap_or(after);
    match (before, after.trim()) {
        ("", _) => text.into(),
        (_, "") => before.into(),
        _ => [before, after].concat().into(),
    }
}

/// Gives the two ends of a fence their own lines, where an author wrote code on the same lines as both.
fn with_fences_apart(text: &str) -> Cow<'_, str> {
    if !text.contains("\n```") {
        return text.into();
    }
    let parts: Vec<_> = text.splitn(4, "```").collect();
    match parts[..] {
        [before, code, after] if code.contains('\n') && !code.trim_end_matches(' ').ends_with('\n') => {
            let names_language = code.lines().next().is_some_and(|first| !first.contains(' '));
            [before, "```", if names_language { "" } else { "\n" }, code, "\n```\n", after].concat().into()
        }
        _ => text.into(),
    }
}
