//! Cuts a release into sections, and each section into notes, data and prose.

use portolan_model::{
    Prose, Report, Span,
    changelog::{Block, Passage, Release, Role, Section},
    prose::{Heading, Node},
    version::release_order,
};

use super::{
    context::Context,
    date, dependencies, downloads, forge, impact,
    items::{self, Item},
    label,
    lines::{Line, Shape, trimmed},
    markers, note,
    source::{Source, join},
    trailer,
    vocabulary::{self, Meaning},
};

/// A line that gives a release's date is shorter than this.
const LONGEST_DATE_LINE: usize = 60;

/// Completes `release`, which has what its heading says, from the `lines` under that heading.
pub(super) fn read(source: &Source<'_>, mut release: Release, lines: &[Line<'_>], report: &mut Report) -> Release {
    let lines = take_date_line(&mut release, trimmed(lines));
    let mut outer: Vec<(u8, Context)> = Vec::new();
    let top = Context::default();
    for (heading, body) in cut(source, lines, report) {
        let section = Section { heading, ..Section::default() };
        let title = section.title();
        if let Some(heading) = &section.heading {
            outer.retain(|(level, _)| *level < heading.level);
            // A generated list of changes keeps its own level when it is pasted under hand-written sections.
            if matches!(vocabulary::meaning(&title), Meaning::Kind | Meaning::Vague) {
                outer.pop_if(|(level, _)| *level + 1 < heading.level);
            }
            let mut context = outer.last().map_or(&top, |(_, context)| context).enter(&title);
            if source.sorts_by_bump && title == "Major Changes" {
                context.role = Role::Action;
            }
            outer.push((heading.level, context));
            release.since =
                release.since.take().into_iter().chain(since(&title)).min_by_key(|base| release_order(base));
        }
        let context = outer.last().map_or(&top, |(_, context)| context);
        release.sections.push(SectionReader { source, context, title: &title, section, report }.read(body));
    }
    let links = release.link.iter().map(|link| link.in_html());
    let links = links.chain(lines.iter().filter(|line| !line.in_list).map(|line| line.text));
    let compared =
        || links.into_iter().find_map(|text| forge::compared_with(text, &release.version)).map(str::to_owned);
    let since = release.since.clone().or_else(compared);
    Release { since, ..release }
}

/// Each heading of `lines` with the lines under it. A label above a list, such as `BUG FIXES:`, counts as one.
fn cut<'l, 't>(
    source: &Source<'_>,
    lines: &'l [Line<'t>],
    report: &mut Report,
) -> Vec<(Option<Heading>, &'l [Line<'t>])> {
    let mut parts = Vec::new();
    let (mut open, mut start, mut level) = (None, 0, 1);
    for (at, line) in lines.iter().enumerate() {
        let previous = lines[..start].last().filter(|opener| opener.shape == Shape::Text);
        let heading = match line.shape {
            Shape::Heading(_) => source.heading(line, report).inspect(|heading| level = heading.level),
            Shape::Text if at == 0 || lines[at - 1].shape != Shape::Text => {
                label::read(&lines[at..], previous).map(|label| {
                    let span = Span::line(source.file, line.number);
                    Heading { in_outline: false, ..Heading::new(level + 1, Prose::from_text(label), span) }
                })
            }
            _ => None,
        };
        if heading.is_some() {
            parts.push((std::mem::replace(&mut open, heading), trimmed(&lines[start..at])));
            start = at + 1;
        }
    }
    parts.push((open, trimmed(&lines[start..])));
    parts.retain(|(heading, body)| heading.is_some() || !body.is_empty());
    parts
}

/// Takes the date of `release` from the first of `lines`. Gives `lines`, without that one if it says nothing else.
fn take_date_line<'l, 't>(release: &mut Release, lines: &'l [Line<'t>]) -> &'l [Line<'t>] {
    let [first, rest @ ..] = lines else { return lines };
    let may_be_date = release.date.is_none() && first.shape != Shape::Bullet && first.text.len() < LONGEST_DATE_LINE;
    match may_be_date.then(|| date::read(first.text)) {
        Some(stamp) if !stamp.has_more && (stamp.date.is_some() || stamp.unreleased) => {
            release.date = stamp.date;
            release.unreleased |= stamp.unreleased;
            release.yanked |= stamp.yanked;
            trimmed(rest)
        }
        Some(stamp) if first.text.to_lowercase().contains("release date") => {
            release.date = stamp.date;
            lines
        }
        _ => lines,
    }
}

/// The version in a heading such as `Changelog since v1.2.0`.
fn since(title: &str) -> Option<String> {
    let (before, version) = title.rsplit_once(' ')?;
    let is_since = before.rsplit(' ').next()?.eq_ignore_ascii_case("since");
    (is_since && release_order(version).is_some()).then(|| version.to_owned())
}

/// Reads one section.
struct SectionReader<'a> {
    source: &'a Source<'a>,
    context: &'a Context,
    title: &'a str,
    section: Section,
    report: &'a mut Report,
}

impl SectionReader<'_> {
    fn read(mut self, lines: &[Line<'_>]) -> Section {
        let role = self.context.role;
        self.section.role = role;
        self.section.kind.clone_from(&self.context.kind);
        self.section.cves = markers::vulnerabilities(self.title);
        let is_notice = role == Role::Security && !self.section.cves.is_empty();
        self.section.is_topic = is_notice || self.context.is_topic;
        if is_notice {
            self.section.fixed_in = fixed_versions(lines);
            self.add_prose(lines);
        } else if matches!(lines, [only] if markers::says_nothing(only.after_marker())) {
            self.section.role = if role == Role::Dependencies { role } else { Role::Aside };
            self.add_prose_as(Role::Aside, lines);
        } else if matches!(role, Role::Downloads | Role::Aside) || self.is_essay(lines) || self.is_facts(lines) {
            self.add_prose(lines);
        } else {
            self.add_runs(lines);
        }
        self.section
    }

    /// Whether `lines` explain one subject, so that their bullets are steps or details and not changes.
    fn is_essay(&self, lines: &[Line<'_>]) -> bool {
        matches!(self.context.role, Role::Action | Role::KnownIssue | Role::Themes | Role::Deprecation)
            && self.section.is_topic
            && lines.first().is_some_and(|first| !first.in_list)
            && !self.cites_any(lines)
    }

    /// Whether the bullets of `lines` say what the release is made of, and not what changed.
    fn is_facts(&self, lines: &[Line<'_>]) -> bool {
        self.context.role == Role::Change && vocabulary::heads_facts(self.title) && !self.cites_any(lines)
    }

    fn cites_any(&self, lines: &[Line<'_>]) -> bool {
        lines.iter().any(|line| line.in_list && trailer::ending(self.source, line.text).is_some())
    }

    fn is_signed(&self, line: &Line<'_>) -> bool {
        trailer::ending(self.source, line.text).is_some_and(|trailer| trailer.is_full())
    }

    /// Adds each list of notes in `lines`, and the prose between them.
    fn add_runs(&mut self, lines: &[Line<'_>]) {
        let runs: Vec<_> = lines.chunk_by(|a, b| a.in_list == b.in_list).collect();
        let (mut added, mut start) = (0, 0);
        for (index, run) in runs.iter().enumerate() {
            let (list, mut end) = (start, start + run.len());
            start = end;
            if !run[0].in_list {
                continue;
            }
            // A note's last paragraph may have fallen out of the list, and taken the trailer with it.
            let ends_signed = |run: &[Line<'_>]| trimmed(run).last().is_some_and(|last| self.is_signed(last));
            if let Some(next) = runs.get(index + 1).filter(|next| ends_signed(next) && !ends_signed(run)) {
                end += next.len();
            }
            let items = items::split(&lines[list..end], |line| self.is_signed(line));
            let cites = |item: &Item<'_, '_>| trailer::ending(self.source, &item.text()).is_some();
            let is_steps = run[0].is_numbered() && index > 0 && !items.iter().any(cites);
            if !is_steps && !items.iter().all(|item| item.is_navigation()) {
                let before = trimmed(&lines[added..list]);
                self.add_paragraphs(before);
                let introduced = impact::introduced(self.context, before);
                let context = introduced.as_ref().unwrap_or(self.context);
                let is_grouped = items.len() > 1 && items.iter().all(|item| item.as_group().is_some());
                items.into_iter().for_each(|item| self.add_item(item, is_grouped, context));
                added = end;
            }
        }
        self.add_paragraphs(&lines[added..]);
    }

    /// Adds what stands outside the lists. It is a note only if it ends as one does, or calls for action.
    fn add_paragraphs(&mut self, lines: &[Line<'_>]) {
        let lines = trimmed(lines);
        let is_call = self.context.role == Role::Change
            && lines.iter().any(|line| line.shape == Shape::Text && markers::calls_for_action(line.text));
        if is_call || self.context.role != Role::Themes && lines.last().is_some_and(|last| self.is_signed(last)) {
            self.add_note(join(lines).trim_end(), &Span::line(self.source.file, lines[0].number), self.context);
        } else {
            self.add_prose(lines);
        }
    }

    fn add_prose(&mut self, lines: &[Line<'_>]) {
        self.add_prose_as(self.context.role, lines);
    }

    fn add_prose_as(&mut self, role: Role, lines: &[Line<'_>]) {
        let lines = trimmed(lines);
        if let Some(table) = downloads::read(lines) {
            return self.section.blocks.push(Block::Downloads(table));
        }
        if !lines.is_empty() {
            let runs = impact::runs(self.source, self.context, role, lines);
            runs.into_iter().for_each(|run| self.add_passage(run));
        }
    }

    fn add_passage(&mut self, impact::Stretch { lines, impact, mut cves }: impact::Stretch<'_, '_>) {
        let lines = trimmed(lines);
        let prose = self.source.prose(lines, self.report);
        let is_blank = |node: &Node| matches!(node, Node::Run(run) if run.html.as_str().trim().is_empty());
        if prose.nodes.iter().all(is_blank) {
            return;
        }
        // A notice is about the ids of its heading, whatever others its text names.
        if markers::vulnerability_ranges(self.title).next().is_some() {
            cves = markers::vulnerabilities(self.title);
        } else {
            self.section.cves.extend(cves.iter().cloned());
        }
        let excerpt = self.source.excerpt(&join(lines), lines[0].number, lines[lines.len() - 1].number);
        let passage = Passage { prose, role: impact.role, caution: impact.caution, cves, excerpt };
        self.section.blocks.push(Block::Prose(Box::new(passage)));
    }

    /// Adds `item`, or the items under it if it is their label. In a list that `is_grouped`, every item is one.
    fn add_item(&mut self, item: Item<'_, '_>, is_grouped: bool, context: &Context) {
        if self.context.role == Role::Dependencies
            && item.0.len() == 1
            && let Some(change) = dependencies::listed(item.first_line(), self.title)
        {
            return match self.section.blocks.last_mut() {
                Some(Block::Dependencies(changes)) => changes.push(change),
                _ => self.section.blocks.push(Block::Dependencies(vec![change])),
            };
        }
        if let Some((label, lines)) = item.as_group() {
            let members = items::split(lines, |_| false);
            let cites = |member: &&Item<'_, '_>| !trailer::find_all(self.source, &member.text()).is_empty();
            // One trailer after several points is that of them all.
            let is_one_note = || members.len() > 1 && lines.last().is_some_and(|last| self.is_signed(last));
            if is_grouped && !is_one_note() || members.iter().filter(cites).count() >= 2 {
                let mut context = context.clone();
                context.areas.push(label.to_owned());
                return members
                    .iter()
                    .for_each(|member| self.add_note(&member.text(), &member.origin(self.source.file), &context));
            }
        }
        self.add_note(&item.text(), &item.origin(self.source.file), context);
    }

    fn add_note(&mut self, text: &str, origin: &Span, context: &Context) {
        if !text.trim().is_empty() {
            let note = note::read(self.source, text, origin, context, self.report);
            self.section.blocks.push(Block::Note(Box::new(note)));
        }
    }
}

/// The items of a security notice's list of `Fixed Versions`.
fn fixed_versions(lines: &[Line<'_>]) -> Vec<String> {
    let is_label = |line: &Line<'_>| line.text.trim_start_matches('*').to_lowercase().starts_with("fixed version");
    let list = lines.iter().skip_while(|line| !is_label(line)).skip(1).filter(|line| line.shape != Shape::Blank);
    list.take_while(|line| line.shape == Shape::Bullet).map(|line| line.after_marker().replace('`', "")).collect()
}
