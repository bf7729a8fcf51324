//! Links the keys that a guide's commands and YAML set to their values, and reports those that the chart lacks.

use std::ops::Range;

use portolan_model::{
    Code, Diagnostic, Severity, Span,
    chart::{Chart, Command, HelmUse, Key, Keys},
    code::CodeBlock,
    diagnostic::nearest,
    prose::Node,
    source::LineIndex,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    PlacedChart, mentions,
    subject::{self, Cue},
};
use crate::{
    citation::Citation,
    content::{Body, GuideBody},
    linked::LinkedPage,
    mentions::Meaning,
    page::PageId,
    piece::Position,
    symbols::only,
    targets::Targets,
};

/// A block of code that may concern a chart, and what stands before it.
struct Block<'g> {
    position: Position,
    code: &'g CodeBlock,
    /// The heading above it, with its text.
    heading: Option<(Position, String)>,
    /// The paragraph that leads to it.
    lead: String,
}

/// Adds to `linked` what the page `id` has to do with the site's charts.
pub(crate) fn link_page(targets: &Targets, id: PageId, body: &Body, linked: &mut LinkedPage) {
    if targets.charts.is_empty() {
        return;
    }
    let page = targets.page(id);
    let mut named = mentions::link(targets, page, body, &mut linked.links);
    if let Body::Guide(guide) = body {
        named.extend(link_code(targets, guide, linked).into_iter().map(|(heading, symbols)| {
            let anchor = heading.as_ref().map_or("", |(position, _)| guide.placement.anchor(*position));
            let (href, detail) =
                (Some(page.href.with_anchor(anchor)), heading.map(|(_, text)| text).unwrap_or_default());
            (Citation { is_note: false, href, title: page.title.clone(), detail }, symbols)
        }));
    }
    // A guide is listed once with each value, and so is a note.
    let place = |citation: &Citation| citation.href.clone().filter(|_| citation.is_note);
    let earlier = linked.mentioning.iter().flat_map(|(citation, all)| all.iter().map(|it| (place(citation), *it)));
    let mut listed: FxHashSet<_> = earlier.collect();
    for (citation, symbols) in named {
        let meanings = symbols.into_iter().map(Meaning::Symbol).filter(|it| listed.insert((place(&citation), *it)));
        let meanings: Vec<_> = meanings.collect();
        linked.mentioning.extend((!meanings.is_empty()).then_some((citation, meanings)));
    }
}

type Named = (Option<(Position, String)>, Vec<usize>);

/// Gives the symbols that each block sets, with the heading above it.
fn link_code(targets: &Targets, guide: &GuideBody, linked: &mut LinkedPage) -> Vec<Named> {
    let blocks = blocks(guide);
    let commands = Commands::of(targets, &blocks);
    let mut named = Vec::new();
    for block in &blocks {
        let heading = block.heading.as_ref().map_or("", |(_, text)| text.as_str());
        let is_exempt = block.code.unchecked || subject::is_shown_as_past(&block.lead, heading);
        // YAML whose keys are linked already is part of a manifest.
        let is_of_kind = !linked.links.in_code(block.position).is_empty();
        let (mut places, lines) = (Vec::new(), LineIndex::new(&block.code.text));
        for found in &block.code.helm_uses {
            let (placed, keys) = match found {
                HelmUse::Command(command) => (commands.chart_of(command, block), &command.keys[..]),
                HelmUse::Values { file, keys } => {
                    let keys = subject::unwrapped(keys, &targets.charts);
                    (commands.chart_for(file.as_deref(), keys, block).filter(|_| !is_of_kind), keys)
                }
            };
            let Some(placed) = placed else { continue };
            add_places(placed, keys, "", &mut places);
            let is_old = matches!(found, HelmUse::Command(command) if subject::is_for_earlier(command, &placed.chart));
            let faults = if is_old || is_exempt { Vec::new() } else { unknown(&placed.chart, keys) };
            let findings = faults.iter().map(|fault| fault.finding(&placed.chart, block.code, &lines));
            linked.findings.report.diagnostics.extend(findings);
        }
        // The parts of a dotted key start together, and the longest wins. An alias repeats the keys of its anchor.
        places.sort_by_key(|(range, _)| (range.start, std::cmp::Reverse(range.end)));
        places.dedup_by_key(|(range, _)| range.start);
        named.push((block.heading.clone(), places.iter().map(|(_, symbol)| *symbol).collect()));
        let hrefs = places.into_iter().map(|(range, symbol)| (range, targets.symbols.at(symbol).href(&targets.pages)));
        match linked.links.in_code.get_mut(block.position) {
            Some(links) => {
                links.extend(hrefs);
                links.sort_by_key(|(range, _)| range.start);
                links.dedup_by(|next, last| next.0.start < last.0.end);
            }
            None => linked.links.in_code.insert(block.position, hrefs.collect()),
        }
    }
    named
}

fn blocks(guide: &GuideBody) -> Vec<Block<'_>> {
    let (mut blocks, mut heading, mut text) = (Vec::new(), None, String::new());
    guide.text().visit(&mut |position, node| match node {
        Node::Heading(found) => heading = Some((position, &found.content)),
        Node::Code(code) => {
            if !code.helm_uses.is_empty() {
                let lead = text.lines().rfind(|line| !line.trim().is_empty()).unwrap_or_default().to_owned();
                let heading = heading.map(|(position, content)| (position, content.plain_text()));
                blocks.push(Block { position, code, heading, lead });
            }
            text.clear();
        }
        other => text.push_str(other.own_text()),
    });
    blocks
}

/// What the commands of a guide tell of its YAML.
struct Commands<'a> {
    targets: &'a Targets,
    /// For the name of each file of values, the blocks that pass it on, in order, each with the chart if that is ours.
    by_file: FxHashMap<&'a str, Vec<(Position, Option<&'a PlacedChart>)>>,
    /// The headings under which a command renders another project's chart.
    foreign: FxHashSet<Option<Position>>,
}

impl<'a> Commands<'a> {
    fn of(targets: &'a Targets, blocks: &[Block<'a>]) -> Self {
        let mut commands = Self { targets, by_file: FxHashMap::default(), foreign: FxHashSet::default() };
        for block in blocks {
            for found in &block.code.helm_uses {
                let HelmUse::Command(command) = found else { continue };
                let chart = commands.chart_of(command, block);
                commands.foreign.extend(chart.is_none().then(|| block.section()));
                for file in &command.files {
                    commands.by_file.entry(file).or_default().push((block.position, chart));
                }
            }
        }
        commands
    }

    fn chart_of(&self, command: &Command, block: &Block<'_>) -> Option<&'a PlacedChart> {
        let repository = self.targets.project.repository.as_ref().map_or("", |repository| &repository.url);
        subject::of_command(&self.targets.charts, command, &block.code.span.file, repository)
    }

    /// The chart that YAML with `keys` is for. The next command that passes its `file` on knows best.
    fn chart_for(&self, file: Option<&str>, keys: &[Key], block: &Block<'_>) -> Option<&'a PlacedChart> {
        let words = block.lead.split(|letter: char| !letter.is_alphanumeric() && !"._-".contains(letter));
        let mut files =
            words.map(|word| word.trim_end_matches('.')).filter(|it| it.ends_with(".yaml") || it.ends_with(".yml"));
        let file = file.or_else(|| files.next_back());
        if let Some(users) = file.and_then(|file| self.by_file.get(file)) {
            let next = users.partition_point(|(position, _)| *position < block.position).min(users.len() - 1);
            return subject::of_values(users[next].1.into_iter(), keys, Cue::Clear);
        }
        let heading = block.heading.as_ref().map_or("", |(_, text)| text);
        let cue = match file {
            Some(file) if !file.contains("values") => Cue::None,
            Some(_) => Cue::Clear,
            None => Cue::in_text(&block.lead).max(Cue::in_text(heading).min(Cue::Faint)),
        };
        subject::of_values(self.targets.charts.iter(), keys, cue).filter(|_| !self.foreign.contains(&block.section()))
    }
}

impl Block<'_> {
    fn section(&self) -> Option<Position> {
        self.heading.as_ref().map(|(position, _)| *position)
    }
}

/// Adds the place of each of `keys` that has a symbol. They lie under the path `above`.
fn add_places(placed: &PlacedChart, keys: &[Key], above: &str, places: &mut Vec<(Range<usize>, usize)>) {
    for key in keys {
        let path = [above, &key.name].concat();
        if let Some(symbol) = placed.symbols.get(&path) {
            places.push((key.range.clone(), *symbol));
            add_places(placed, &key.children, &(path + "."), places);
        }
    }
}

/// A key that has no effect.
pub(super) struct Unknown<'k> {
    /// The whole path, as far as it is written in one piece.
    path: Vec<&'k str>,
    /// The index of the first part that does not exist.
    wrong: usize,
    range: Range<usize>,
}

/// The outermost of `keys` that `chart` lacks.
pub(super) fn unknown<'k>(chart: &Chart, keys: &'k [Key]) -> Vec<Unknown<'k>> {
    fn walk<'k>(known: &Keys, keys: &'k [Key], above: &[&'k str], found: &mut Vec<Unknown<'k>>) {
        let is_blank = |name: &str| name.contains(['<', '$', '{', '*', '…', ' ']) || name.contains("..");
        for key in keys.iter().filter(|key| !known.is_open && !is_blank(&key.name)) {
            let mut path = [above, &[key.name.as_str()]].concat();
            if let Some(inner) = known.children.get(&key.name) {
                walk(inner, &key.children, &path, found);
                continue;
            }
            let mut last = key;
            while let Some(next) = last.children.first().filter(|next| next.range.start == key.range.start) {
                path.push(&next.name);
                last = next;
            }
            found.push(Unknown { path, wrong: above.len(), range: last.range.clone() });
        }
    }
    let mut found = Vec::new();
    walk(&chart.keys, keys, &[], &mut found);
    found
}

impl Unknown<'_> {
    fn finding(&self, chart: &Chart, code: &CodeBlock, lines: &LineIndex) -> Diagnostic {
        let ((line, column), first) = (lines.position(self.range.start), &code.span);
        let (line, column) = (first.line as usize + line - 1, first.column as usize + column - 1);
        let message = format!("the chart `{}` has no value `{}`", chart.name, self.path.join("."));
        let hint = self.nearest(chart).map_or_else(
            || "neither its values.yaml nor its templates have this key".to_owned(),
            |path| format!("did you mean `{path}`?"),
        );
        let span = Span::new(&first.file, line, column, self.range.len());
        let finding = Diagnostic::new(Code::UnknownValue, span, message).with_hint(hint);
        let may_be_old = subject::is_about_upgrading(&first.file) && self.mended(chart).is_none();
        if may_be_old { Diagnostic { severity: Severity::Note, ..finding } } else { finding }
    }

    /// The path with its slips mended.
    fn mended(&self, chart: &Chart) -> Option<String> {
        let (mut path, mut keys) = (self.path.clone(), chart.keys.at(&self.path[..self.wrong])?);
        for part in &mut path[self.wrong..] {
            if keys.is_open {
                break;
            }
            *part = nearest(part, keys.children.keys().map(String::as_str))?;
            keys = &keys.children[*part];
        }
        Some(path.join("."))
    }

    /// That, or else the one value that ends as it does, as one that has moved would.
    fn nearest(&self, chart: &Chart) -> Option<String> {
        let ends_alike = |keys: &[String]| {
            let tail = &self.path[self.wrong..];
            keys.len() >= tail.len() && keys[keys.len() - tail.len()..].iter().eq(tail)
        };
        let moved =
            || only(chart.values.iter().filter(|value| ends_alike(&value.keys))).map(|value| value.path.clone());
        let paths = || chart.values.iter().map(|value| value.path.as_str());
        self.mended(chart).or_else(moved).or_else(|| nearest(&self.path.join("."), paths()).map(str::to_owned))
    }
}
