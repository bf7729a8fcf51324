//! Prints the sections of a release. A page can have a thousand notes, so they do not go through a template.
//!
//! The filter's script reads this markup: `.changes` is a section, `.change` a note, and `.passage` a run of prose.

use portolan_link::{
    content::release::{PlacedBlock, PlacedNote, PlacedSection, Region},
    credits::Credits,
};
use portolan_model::{
    Href, SafeHtml,
    changelog::{Caution, DependencyChange, Downloads, Note, Role, Section, facet_label},
    counted,
};
use rustc_hash::FxHashMap;

use crate::prose::Printer;

pub(super) struct Writer<'w, 'a> {
    pub(super) printer: &'w mut Printer<'a>,
    pub(super) credits: &'w Credits,
    /// The release's page, if the notes are being printed on another one.
    pub(super) elsewhere: Option<&'w Href>,
    /// The page that has each dependency's history.
    pub(super) dependencies: Option<&'w Href>,
    pub(super) labels: Labels,
}

/// The labels of the kinds and the areas so far. A page has few, and each note repeats some.
#[derive(Default)]
pub(super) struct Labels(FxHashMap<String, String>);

impl Labels {
    fn write(&mut self, name: &str, html: &mut SafeHtml) {
        match self.0.get(name) {
            Some(label) => html.text(label),
            None => html.text(self.0.entry(name.to_owned()).or_insert(facet_label(name))),
        };
    }
}

/// The kinds that `kind` stands for. A tag such as `CHANGE/BUGFIX` is several.
pub(super) fn kinds(kind: &str) -> impl Iterator<Item = &str> {
    kind.splitn(if kind.contains(char::is_lowercase) { 1 } else { usize::MAX }, '/')
}

impl Writer<'_, '_> {
    /// Prints `sections`. If they are folded, the first heading is left for the caller to put above the fold.
    pub(super) fn sections(&mut self, sections: &[PlacedSection<'_>], is_folded: bool, html: &mut SafeHtml) {
        for (index, &section) in sections.iter().enumerate() {
            let has_children = sections.get(index + 1).is_some_and(|next| next.level() > section.level());
            let is_empty = section.is_empty() && section.moved() == 0 && !has_children;
            let is_remark = is_empty || section.parsed.title().starts_with('(');
            html.markup(if is_remark { "<div class=\"changes remark\">" } else { "<div class=\"changes\">" });
            if let Some((text, heading)) = section.heading().filter(|_| !is_folded || index > 0) {
                self.printer.heading(text, heading, html);
            }
            if section.moved() > 0 && section.heading().is_some() {
                let verbs = if section.moved() == 1 { "needs action, and stands" } else { "need action, and stand" };
                html.markup("<p class=\"changes-moved muted\">").text(&counted(section.moved(), "note"));
                html.markup(" of this section ").markup(verbs).markup(" at the top of the page.</p>");
            }
            self.blocks(section, html);
            html.markup("</div>\n");
        }
    }

    /// Prints the content of `section`.
    pub(super) fn blocks(&mut self, section: PlacedSection<'_>, html: &mut SafeHtml) {
        let are_notes =
            |a: &PlacedBlock<'_>, b: &PlacedBlock<'_>| matches!((a, b), (PlacedBlock::Note(_), PlacedBlock::Note(_)));
        for run in section.blocks().collect::<Vec<_>>().chunk_by(are_notes) {
            match run[0] {
                PlacedBlock::Note(_) => {
                    html.markup("<ul class=\"change-list\">\n");
                    for block in run {
                        if let PlacedBlock::Note(note) = block {
                            self.note(*note, section.parsed, html);
                        }
                    }
                    html.markup("</ul>");
                }
                PlacedBlock::Prose(prose) => {
                    self.printer.write(prose, html.markup("<div class=\"passage\">"));
                    html.markup("</div>");
                }
                PlacedBlock::Dependencies(changes) => self.dependencies(changes, html),
                PlacedBlock::Downloads(table) if section.region() == Region::Downloads => downloads(table, html),
                PlacedBlock::Downloads(table) => {
                    html.markup("<details><summary>").text(&counted(table.files.len(), "file")).markup("</summary>");
                    downloads(table, html);
                    html.markup("</details>");
                }
            }
        }
    }

    fn note(&mut self, placed: PlacedNote<'_>, section: &Section, html: &mut SafeHtml) {
        let PlacedNote { parsed: note, prose, anchor, other_anchors } = placed;
        html.markup("<li class=\"change\"");
        if self.elsewhere.is_none() {
            html.attribute("id", anchor);
            list_attribute("data-areas", &note.areas, html, |area, html| self.labels.write(area, html));
            list_attribute("data-kinds", kinds(&note.kind), html, |kind, html| self.labels.write(kind, html));
        }
        if note.role != Role::Change {
            html.attribute("data-role", note.role.name());
        }
        html.markup(">");
        for anchor in other_anchors.iter().filter(|_| self.elsewhere.is_none()) {
            html.markup("<span").attribute("id", anchor).markup("></span>");
        }
        self.printer.write(prose, html.markup("<div class=\"change-text\">"));
        html.markup("</div><div class=\"change-meta\">");
        if note.caution != Caution::Nothing {
            html.markup("<span class=\"badge warning\">May need action</span> ");
        }
        labels(note, section, html);
        credits(note, self.credits, html);
        html.markup("<a class=\"change-link\" aria-label=\"Link to this note\"").href(self.elsewhere, anchor);
        html.markup("></a></div></li>\n");
    }

    fn dependencies(&self, changes: &[DependencyChange], html: &mut SafeHtml) {
        html.markup("<div class=\"table\" tabindex=\"0\"><table class=\"modules\">");
        html.markup("<thead><tr><th>Module</th><th>Version</th></tr></thead><tbody>\n");
        for change in changes {
            let history = self.dependencies.map(|page| page.with_anchor(&change.module));
            link(history.as_ref(), "", &change.module, html.markup("<tr><td>"));
            versions(change, html.markup("</td><td>"));
            html.markup("</td></tr>\n");
        }
        html.markup("</tbody></table></div>");
    }
}

/// Prints an attribute with spaces between its values, unless there is none.
fn list_attribute<T>(
    name: &'static str,
    values: impl IntoIterator<Item = T>,
    html: &mut SafeHtml,
    mut write: impl FnMut(T, &mut SafeHtml),
) {
    let mut values = values.into_iter();
    let Some(first) = values.next() else { return };
    write(first, html.markup(" ").markup(name).markup("=\""));
    values.for_each(|value| write(value, html.markup(" ")));
    html.markup("\"");
}

/// What the headings above `note` do not already say of it.
pub(super) fn labels(note: &Note, section: &Section, html: &mut SafeHtml) {
    if note.role == Role::Security && section.role != Role::Security {
        html.markup("<span class=\"badge important\">Security</span> ");
    }
    let is_in_text = ["Fixed", "Added", "Removed", "Deprecated", "Other"].contains(&note.kind.as_str());
    if note.kind != section.kind && !is_in_text {
        html.markup("<span class=\"badge change-kind\">").text(&note.kind).markup("</span> ");
    }
}

/// Prints the pull requests, the authors and the areas of `note`.
pub(super) fn credits(note: &Note, credits: &Credits, html: &mut SafeHtml) {
    for pr in &note.prs {
        link(
            credits.pull_request(pr).as_deref(),
            if pr.is_merge_request { "!" } else { "#" },
            itoa::Buffer::new().format(pr.number),
            html,
        );
        html.markup(" ");
    }
    for author in &note.authors {
        link(credits.author(author, note).as_deref(), "@", &author.label, html);
        html.markup(" ");
    }
    for reference in &note.references {
        link(reference.href.as_ref(), "", &reference.label, html);
        html.markup(" ");
    }
    if let [first, others @ ..] = &note.areas[..] {
        html.markup("<span class=\"change-areas\">").text(first);
        others.iter().for_each(|area| _ = html.markup(", ").text(area));
        html.markup("</span>");
    }
}

/// Prints `sign` and `label`, as a link if there is an address.
pub(super) fn link(href: Option<&Href>, sign: &'static str, label: &str, html: &mut SafeHtml) {
    match href {
        Some(href) => {
            html.markup("<a").attribute("href", href.in_html()).markup(">").markup(sign).text(label).markup("</a>")
        }
        None => html.markup("<span>").markup(sign).text(label).markup("</span>"),
    };
}

/// Prints `v1 → v2`, or the one version of a module that came or went.
pub(super) fn versions(change: &DependencyChange, html: &mut SafeHtml) {
    let versions: Vec<_> = [&change.from, &change.to].into_iter().flatten().map(String::as_str).collect();
    link(change.href.as_ref(), "", &versions.join(" → "), html);
}

fn downloads(table: &Downloads, html: &mut SafeHtml) {
    let [name, hash] = &table.columns;
    html.markup("<div class=\"table\" tabindex=\"0\"><table class=\"downloads\"><thead><tr><th>").text(name);
    html.markup("</th><th>").text(hash).markup("</th></tr></thead><tbody>\n");
    for (file, hash) in &table.files {
        link(file.href.as_ref(), "", &file.label, html.markup("<tr><td>"));
        html.markup("</td><td>").text(hash).markup("</td></tr>\n");
    }
    html.markup("</tbody></table></div>");
}
