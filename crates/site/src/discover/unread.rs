//! Reports guides in formats that are not read, so that a site does not lack them in silence.

use portolan_model::{Code, Diagnostic, Span, corpus::Project};

use super::exclusions::Exclusions;
use crate::tree::{Found, SourceTree};

const FORMATS: [(&str, &[&str]); 3] =
    [("AsciiDoc", &["adoc", "asciidoc"]), ("reStructuredText", &["rst"]), ("Org", &["org"])];

/// Where such guides are looked for if no folder holds Markdown.
const FOLDERS: [&str; 3] = ["docs", "doc", "documentation"];

/// One finding for each format, at its first file. A generator of Markdown would not have built such files either.
pub(crate) fn findings(
    tree: &SourceTree,
    project: &Project,
    files: &[Found],
    exclusions: &Exclusions,
) -> Vec<Diagnostic> {
    let layout = &project.layout;
    if !layout.customs().read_at_forge || project.config.discover == Some(false) {
        return Vec::new();
    }
    // The site's own reference takes the place of one that a tool wrote.
    let says_generated = |text: String| {
        text.lines().next().is_some_and(|line| line.starts_with("//") && line.to_lowercase().contains("generated"))
    };
    let is_generated = |file| tree.read_text(file).is_ok_and(says_generated);
    let lacks_readme = || !files.iter().any(|found| found.file.is_root_readme() && found.file.is_markdown());
    let of_format = |(format, extensions): (&str, &[&str])| {
        let all = files.iter().map(|found| &found.file).filter(|file| file.has_extension(extensions));
        let mut guides = all.filter(|file| {
            let is_in_usual = || layout.mounts.is_empty() && FOLDERS.iter().any(|folder| file.below(folder).is_some());
            (layout.root_of(file).is_some() || is_in_usual() || file.is_root_readme() && lacks_readme())
                && !exclusions.cover(file)
                && !is_generated(file)
        });
        let span = Span::line(guides.next()?, 1);
        let message = format!("guides in {format} are not published, because only Markdown is read");
        let hint = format!("convert or `exclude` such files, of which there are {}", guides.count() + 1);
        Some(Diagnostic::new(Code::UnpublishedFile, span, message).with_hint(hint))
    };
    FORMATS.into_iter().filter_map(of_format).collect()
}
