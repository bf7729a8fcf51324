//! The upgrade guide as Markdown. Notes are in their authors' own Markdown.

use std::fmt::{self, Write};

use portolan_link::releases::upgrade::{Class, Move};
use portolan_model::{
    changelog::PullRequest,
    counted,
    log::{disarmed, on_one_line},
};
use portolan_site::upgrade::{Audit, Concern, Verdict};

use super::{Change, Printout};
use crate::commands::diff::code_span;

pub(super) fn write(printout: &Printout<'_>) -> Result<String, fmt::Error> {
    let mut out = format!("# Upgrading from {} to {}\n", printout.from, printout.to);
    if let Some(audit) = printout.audit {
        write_audit(printout, audit, &mut out)?;
    }
    printout.caveats.iter().try_for_each(|caveat| write!(out, "\n> {}\n", on_one_line(caveat)))?;
    if let Some(changes) = &printout.changes {
        write_changes(printout, changes, &mut out)?;
    }
    Ok(disarmed(&out))
}

fn write_audit(printout: &Printout<'_>, audit: &Audit, out: &mut String) -> fmt::Result {
    let verdict = if audit.has_refusal() { "Not all would be accepted." } else { "None would be refused." };
    write!(
        out,
        "\n## Your manifests\n\n{} held against {}. {verdict}\n",
        counted(audit.objects, "object"),
        printout.to
    )?;
    let titles = [
        (Verdict::Refused, "Refused"),
        (Verdict::Removed, "Removed fields"),
        (Verdict::Deprecated, "Deprecated"),
        (Verdict::NewDefault, "New defaults"),
        (Verdict::Unchecked, "Not checked"),
    ];
    for (verdict, title) in titles {
        let mut concerns = audit.concerns.iter().filter(|concern| concern.verdict == verdict).peekable();
        if concerns.peek().is_some() {
            write!(out, "\n### {title}\n\n")?;
        }
        for Concern { span, object, message, .. } in concerns {
            let object = object.as_ref().map(|object| format!(" {}", code_span(object))).unwrap_or_default();
            writeln!(
                out,
                "- {}{object}: {}",
                code_span(&format!("{}:{}", span.file, span.line)),
                on_one_line(message)
            )?;
        }
    }
    let own =
        printout.changes.iter().flatten().filter(|change| !change.names.is_empty() && change.already_in.is_none());
    write_list(printout, "### Notes that name your Kinds and fields", own, out)
}

fn write_changes(printout: &Printout<'_>, changes: &[Change<'_>], out: &mut String) -> fmt::Result {
    for class in Class::IN_ORDER {
        let mut own = changes.iter().filter(|change| change.class == class && change.already_in.is_none()).peekable();
        let heading = format!("## {}", class.title());
        if class == Class::Action && own.peek().is_none() {
            write!(
                out,
                "\n{heading}\n\nNo note was found that is marked as needing action. One of the others still may.\n"
            )?;
        }
        write_list(printout, &heading, own, out)?;
    }
    if !printout.moves.is_empty() {
        out.push_str("\n## Dependencies\n\n| Module | From | To |\n|---|---|---|\n");
    }
    for Move { module, from, to } in &printout.moves {
        let module = code_span(module).replace('|', "\\|");
        writeln!(
            out,
            "| {module} | {} | {} |",
            from.as_deref().unwrap_or("(added)"),
            to.as_deref().unwrap_or("(removed)")
        )?;
    }
    let known = changes.iter().filter(|change| change.already_in.is_some());
    write_list(printout, "## What you already run", known, out)
}

/// Writes `changes` under `heading`, or nothing if there are none.
fn write_list<'c>(
    printout: &Printout<'_>,
    heading: &str,
    changes: impl Iterator<Item = &'c Change<'c>>,
    out: &mut String,
) -> fmt::Result {
    for (index, change) in changes.enumerate() {
        if index == 0 {
            write!(out, "\n{heading}\n\n")?;
        }
        let markdown = change.text.excerpt().markdown.trim_end();
        let topic = change.topic.as_deref().map(escaped);
        let lead = match (topic, change.text.note()) {
            (Some(topic), Some(_)) if !markdown.contains('\n') => format!("**{topic}:** "),
            (Some(topic), _) => format!("**{topic}**\n\n"),
            (None, _) => String::new(),
        };
        // After several lines, the credits could land in a fence or a quote.
        let gap = if markdown.contains('\n') { "\n\n" } else { " " };
        let item = format!("{lead}{markdown}{gap}({})", credits(printout, change));
        for (index, line) in item.lines().enumerate() {
            let margin = if index == 0 { "- " } else { "  " };
            writeln!(out, "{}", format!("{margin}{}", on_one_line(line)).trim_end())?;
        }
    }
    Ok(())
}

fn credits(printout: &Printout<'_>, change: &Change<'_>) -> String {
    let pull_request = |pr: &PullRequest| {
        let label = format!("{}{}", if pr.is_merge_request { '!' } else { '#' }, pr.number);
        change.credits.pull_request(pr).map_or_else(|| label.clone(), |href| link(&label, href.in_html()))
    };
    let mut parts = vec![link(change.version, &printout.url(&change.href))];
    parts.extend(change.text.prs().iter().map(pull_request));
    parts.extend(change.already_in.map(|version| format!("also in {version}")));
    parts.join(", ")
}

pub(super) fn link(label: &str, url: &str) -> String {
    format!("[{}]({})", escaped(label), url.replace('(', "%28").replace(')', "%29"))
}

fn escaped(text: &str) -> String {
    let escape = |letter: char| "\\`*_[]<&".contains(letter).then_some('\\').into_iter().chain([letter]);
    on_one_line(text).chars().flat_map(escape).collect()
}
