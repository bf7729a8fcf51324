//! `portolan check --explain`: what discovery took and left.

use std::{collections::BTreeMap, io::Write};

use anyhow::Context;
use portolan_model::{
    FilePath,
    config::Role,
    counted,
    log::{disarmed_json, on_one_line},
};
use portolan_site::{
    Analysis,
    discover::{Decision, Fate, Rule, why_unseen},
};

use crate::Outcome;

/// A longer list of folders is cut short, unless a path was asked for.
const MOST_FOLDERS: usize = 12;

/// Prints the decisions under `path`, by kind of source and by rule.
pub(super) fn print(analysis: &Analysis, path: &str) -> anyhow::Result<Outcome> {
    let path = FilePath::join("", path).with_context(|| format!("`{path}` is outside the project"))?;
    let is_asked_for = |decision: &&Decision| {
        decision.file == path || decision.file.below(path.as_str()).is_some() && decision.rule != Rule::NO_SCHEMA
    };
    let mut groups: BTreeMap<(&str, Rule), Vec<&Decision>> = BTreeMap::new();
    for decision in
        analysis.decisions.iter().filter(is_asked_for).filter(|it| it.role != Role::GoModule || it.file == path)
    {
        groups.entry((decision.role.key(), decision.rule)).or_default().push(decision);
    }
    let mut out = std::io::stdout().lock();
    if groups.is_empty() {
        let rule = why_unseen(&analysis.tree, &path).with_context(|| format!("there is no `{path}` in the project"))?;
        let path = if path.as_str().is_empty() { "." } else { path.as_str() };
        writeln!(
            out,
            "left {}: {}\n  to take it: sources: {{KIND: [{}]}}",
            on_one_line(path),
            rule.reason,
            quoted(path)
        )?;
    }
    for ((key, rule), decisions) in groups {
        let verb = match rule.fate {
            Fate::Published => "took",
            Fate::Imported => "imported",
            Fate::LeftOut => "left",
            Fate::Withheld => "withheld",
        };
        writeln!(out, "{key}: {verb} {}: {}", counted(decisions.len(), "file"), rule.reason)?;
        let mut places = places(&decisions, path.as_str().split_terminator('/').count() + 2);
        places.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
        let shown = if path.as_str().is_empty() { MOST_FOLDERS } else { usize::MAX };
        for (place, count) in places.iter().take(shown) {
            writeln!(
                out,
                "    {}{}",
                on_one_line(place),
                if *count > 1 { format!("/ ({count})") } else { String::new() }
            )?;
        }
        if places.len() > shown {
            writeln!(out, "    and {} more; give a PATH to see them", places.len() - shown)?;
        }
        let example = quoted(decisions[0].file.as_str());
        match rule.fate == Fate::Published {
            true => writeln!(out, "  to leave one out: exclude: [{example}]\n")?,
            false => writeln!(out, "  to take one: sources: {{{key}: [{example}]}}\n")?,
        }
    }
    Ok(Outcome::Done)
}

/// Each folder, down to `depth`, with the number of files under it; or the file itself if it is alone.
fn places<'a>(decisions: &[&'a Decision], depth: usize) -> Vec<(&'a str, usize)> {
    let mut folders: BTreeMap<&str, Vec<&FilePath>> = BTreeMap::new();
    for Decision { file, .. } in decisions {
        let folder = file.folder();
        let end = folder.match_indices('/').nth(depth - 1).map_or(folder.len(), |(at, _)| at);
        folders.entry(&folder[..end]).or_default().push(file);
    }
    let place = |(folder, files): (&'a str, Vec<&'a FilePath>)| match files[..] {
        [file] => (file.as_str(), 1),
        _ => (if folder.is_empty() { "." } else { folder }, files.len()),
    };
    folders.into_iter().map(place).collect()
}

fn quoted(path: &str) -> String {
    disarmed_json(serde_json::Value::from(path).to_string())
}
