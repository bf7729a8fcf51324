//! Reads a changelog into releases, sections and notes.
//!
//! Generators paste notes together without checking their Markdown, so the structure is found in the source text:
//! `lines` sorts the lines, `outline` finds the releases, and `release` cuts each into sections and list items. Only
//! then is each piece parsed as Markdown, so one note's stray fence or indentation cannot harm the next. The other
//! modules are small recognisers, none of which belongs to one project.

mod date;
mod dependencies;
mod downloads;
mod forge;
mod items;
mod label;
mod lines;
mod markers;
mod naming;
mod note;
mod outline;
mod release;
mod source;
#[cfg(test)]
mod tests;
mod trailer;
mod vocabulary;

use portolan_model::{FilePath, Report, changelog::Changelog};
use rayon::prelude::*;

use self::source::Source;
use crate::markdown::front_matter;

/// Reads a changelog. Gives `None`, and reports nothing, if the file holds no release.
pub fn parse_changelog(file: &FilePath, text: &str, report: &mut Report) -> Option<Changelog> {
    let mut found = Report::default();
    let front = front_matter::split(file, text, &mut found);
    let (lines, definitions) = lines::scan(front.body, front.lines + 1);
    let repository = forge::own_repository(front.body, &lines);
    let links_pulls_as_issues = repository.is_none() && front.body.contains("/commit/");
    let sorts_by_bump = lines.iter().any(|line| line.text == "### Patch Changes");
    let source = Source { file, definitions, repository, links_pulls_as_issues, sorts_by_bump };
    let outline = outline::find(&source, &lines).filter(|_| !front.front.draft)?;

    let read = |(release, lines)| {
        let mut report = Report::default();
        (release::read(&source, release, lines, &mut report), report)
    };
    let (mut releases, reports): (Vec<_>, Vec<_>) = outline.releases.into_par_iter().map(read).unzip();
    if outline.needs_notes && releases.iter().all(|release| release.notes().next().is_none()) {
        return None;
    }
    if let [release] = &mut releases[..] {
        let in_front_matter = || date::read(front.values.text_of("date")?).date;
        release.date = release.date.take().or_else(in_front_matter);
    }
    let mut changelog = Changelog { file: file.clone(), qualifiers: naming::qualifiers(file), ..Changelog::default() };
    for lines in outline.preamble {
        changelog.preamble.nodes.extend(source.prose(lines, &mut found).nodes);
    }
    reports.into_iter().chain([found]).for_each(|found| report.merge(found));
    Some(Changelog { releases, ..changelog })
}
