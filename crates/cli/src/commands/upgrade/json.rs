//! The upgrade guide as JSON Lines.

use portolan_link::releases::upgrade::{Class, Move};
use portolan_model::log::disarmed_json;
use portolan_site::upgrade::Concern;
use serde_json::{Value as Json, json};

use super::{Change, Printout};

pub(super) fn write(printout: &Printout<'_>) -> String {
    let concerns = printout.audit.iter().flat_map(|audit| &audit.concerns).map(concern);
    let changes = printout.changes.iter().flatten().map(|it| change(it, printout.audit.is_some()));
    let rows = concerns.chain(changes).chain(printout.moves.iter().map(dependency));
    rows.map(|row| disarmed_json(row.to_string()) + "\n").collect()
}

fn concern(Concern { verdict, span, object, message }: &Concern) -> Json {
    json!({
        "section": "manifest",
        "verdict": verdict,
        "file": span.file,
        "line": span.line,
        "object": object,
        "text": message,
    })
}

fn change(change: &Change<'_>, has_manifests: bool) -> Json {
    let section = match change.class {
        // It asks nothing of someone who has it already.
        _ if change.already_in.is_some() => "other",
        Class::Action | Class::MayBreak => "action",
        Class::Deprecation => "deprecation",
        Class::Api => "api",
        Class::Security => "security",
        Class::KnownIssue => "known-issue",
        Class::Themes | Class::Change => "other",
    };
    let mut row = json!({
        "section": section,
        "release": change.version,
        "url": change.href.to_url(),
        "text": change.text.prose().plain_text(),
        "prs": change.text.prs().iter().map(|pr| pr.number).collect::<Vec<_>>(),
        "class": change.class,
        "marked": change.text.is_marked(),
        "topic": change.topic,
        "markdown": &*change.text.excerpt().markdown,
        "cves": change.text.cves(),
        "already_in": change.already_in,
    });
    if has_manifests {
        row["names"] = json!(change.names);
    }
    row
}

fn dependency(Move { module, from, to }: &Move) -> Json {
    json!({ "section": "dependency", "module": module, "from": from, "to": to })
}
