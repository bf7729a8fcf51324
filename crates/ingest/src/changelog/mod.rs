//! Reads a changelog into releases, sections and notes.
//!
//! Generators paste notes together without checking their Markdown, so the structure is found in the source text:
//! `lines` sorts the lines, `outline` finds the releases, and `release` cuts each into sections and list items. Only
//! then is each piece parsed as Markdown, so one note's stray fence or indentation cannot harm the next.
//!
//! What a piece means comes from its headings (`vocabulary`, `context`), its marks (`markers`) and its `wording`, which
//! `impact` weighs. The other modules are small recognisers, none of which belongs to one project.

mod context;
mod date;
mod dependencies;
mod downloads;
mod forge;
mod impact;
mod items;
mod label;
mod lines;
mod markers;
mod naming;
mod note;
mod outline;
mod phrases;
mod release;
mod release_list;
mod source;
#[cfg(test)]
mod tests;
mod trailer;
mod vocabulary;
mod wording;

use std::borrow::Cow;

use portolan_model::{FilePath, Report, changelog::Changelog};
use rayon::prelude::*;

pub use self::release_list::parse_release_list;
use self::source::Source;
use crate::markdown::front_matter;

/// Reads a changelog. Gives `None`, and reports nothing, if the file holds no release.
pub fn parse_changelog(file: &FilePath, text: &str, report: &mut Report) -> Option<Changelog> {
    let mut found = Report::default();
    let front = front_matter::split(file, text, &mut found);
    let body = with_plain_spaces(front.body);
    let (lines, definitions) = lines::scan(&body, front.lines + 1);
    let source = Source::new(file, &body, &lines, definitions);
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

/// `text` with a space for each no-break space, which editors slip in after a bullet or inside a trailer.
///
/// Those in the text of a heading stay, because its anchor depends on them.
fn with_plain_spaces(text: &str) -> Cow<'_, str> {
    const NO_BREAK_SPACE: &str = "\u{a0}";
    if !text.contains(NO_BREAK_SPACE) {
        return text.into();
    }
    let mend = |line: &str| match line.starts_with('#') && line.trim_start_matches('#').starts_with(' ') {
        true => line.to_owned(),
        false => line.replace(NO_BREAK_SPACE, " "),
    };
    text.split_inclusive('\n').map(mend).collect::<String>().into()
}
