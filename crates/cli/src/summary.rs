//! The closing lines: what was found and built, and how long it took.

use std::{path::Path, time::Duration};

use portolan_link::{content::Body, symbols::SymbolKind};
use portolan_model::{Language, Severity, counted};
use portolan_site::{
    Analysis, Groups,
    discover::Rule,
    output::{Fate, Written},
};

use crate::report::print_status;

pub(crate) fn print_built(analysis: &Analysis, written: Option<&Written>, out: &Path, time: Duration) {
    let Some(written) = written else {
        return print_status("Failed", &format!("with {}; nothing was written", findings(analysis)));
    };
    if written.versions.is_empty() || written.versions.iter().any(|(entry, _)| entry.is_present()) {
        print_selection(analysis);
    }
    for (entry, fate) in &written.versions {
        let (name, from) = (&entry.version, &entry.from);
        match fate {
            Fate::Built { pages } => {
                print_status("Version", &format!("{name}: {} from `{from}`", counted(*pages, "page")))
            }
            Fate::Current => print_status("Version", &format!("{name}: up to date with `{from}`")),
            Fate::Foreign => {
                print_status(
                    "Version",
                    &format!("{name}: left as another tool built it; remove its folder to replace it"),
                );
            }
        }
    }
    let removed = if written.removed > 0 { format!(", {} removed", written.removed) } else { String::new() };
    let files = format!("{} written{removed}", counted(written.changed, "file"));
    let out = out.strip_prefix(".").unwrap_or(out).display();
    let built =
        if written.versions.is_empty() { contents(analysis) } else { counted(written.versions.len(), "version") };
    print_status("Built", &format!("{built} into {out} ({files}) in {}, with {}", duration(time), findings(analysis)));
}

pub(crate) fn print_checked(analysis: &Analysis, time: Duration) {
    print_selection(analysis);
    print_status("Checked", &format!("{} in {}, with {}", contents(analysis), duration(time), findings(analysis)));
}

/// Says whose API the site has, and what a guess has kept out of it.
fn print_selection(analysis: &Analysis) {
    let Groups { published, imported } = &analysis.groups;
    for (status, groups, purpose) in [("Published", published, ""), ("Imported", imported, ", only to check examples")]
    {
        if !groups.is_empty() {
            let names: Vec<_> = groups.iter().map(String::as_str).collect();
            let line = format!("{}{purpose}: {}", counted(names.len(), "API group"), names.join(", "));
            print_status(status, &line);
        }
    }
    let count = |rule| analysis.decisions.iter().filter(|decision| decision.rule == rule).count();
    let kinds = list([(count(Rule::TRANSLATION), "translated guide"), (count(Rule::FROZEN), "old version's guide")]);
    if !kinds.is_empty() {
        print_status("Left out", &format!("{kinds}; `portolan check --explain` has the details"));
    }
}

pub(crate) fn contents(analysis: &Analysis) -> String {
    let Some(site) = analysis.publication.as_ref().map(|publication| &publication.site) else {
        return "nothing".into();
    };
    let bodies = |test: fn(&Body) -> bool| site.bodies().filter(|body| test(body)).count();
    let symbols = || site.symbols.list.iter().filter(|symbol| !symbol.is_copy);
    let packages = |language| {
        let mut pages: Vec<_> =
            symbols().filter(|symbol| symbol.id.language() == language).map(|symbol| symbol.page).collect();
        pages.dedup();
        pages.len()
    };
    let sources = list([
        (bodies(|body| matches!(body, Body::Guide(_))), "guide"),
        (bodies(|body| matches!(body, Body::Release(_))), "release"),
        (symbols().filter(|symbol| symbol.kind == SymbolKind::Kind).count(), "Kind version"),
        (packages(Language::Helm), "Helm chart"),
        (packages(Language::Go), "Go package"),
        (packages(Language::Proto), "proto package"),
    ]);
    let pages = counted(site.pages.iter().len(), "page");
    if sources.is_empty() { pages } else { format!("{pages} ({sources})") }
}

pub(crate) fn findings(analysis: &Analysis) -> String {
    let counts = list([Severity::Error, Severity::Warning].map(|level| (analysis.report.count(level), level.name())));
    if counts.is_empty() { "no warnings".into() } else { counts }
}

fn list<'a>(counts: impl IntoIterator<Item = (usize, &'a str)>) -> String {
    let present = counts.into_iter().filter(|(count, _)| *count > 0);
    present.map(|(count, noun)| counted(count, noun)).collect::<Vec<_>>().join(", ")
}

pub(crate) fn duration(time: Duration) -> String {
    if time.as_secs() == 0 { format!("{} ms", time.as_millis()) } else { format!("{:.1} s", time.as_secs_f64()) }
}
