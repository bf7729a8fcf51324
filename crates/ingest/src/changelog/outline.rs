//! Finds where each release starts.

use portolan_model::{
    Href, Report, Span,
    changelog::Release,
    prose::Node,
    version::{has_patch_number, release_order},
};

use super::{
    date,
    lines::{Line, Shape, trimmed},
    naming,
    source::Source,
};

/// A release's heading is shorter than this.
const LONGEST_HEADING: usize = 200;
/// Headings for the changes that have no version yet. The first means that wherever it stands.
const UPCOMING: [&str; 9] =
    ["unreleased", "upcoming", "next", "vnext", "main", "master", "head", "development", "current"];
/// Before a version, these make a heading one about that version, as in `Changes since v1.2.0`.
#[rustfmt::skip]
const RELATING_WORDS: &[&str] = &[
    "after", "and", "before", "bump", "from", "in", "migrating", "of", "on", "since", "to", "update", "upgrade",
    "upgrading", "with",
];
/// Before a version, these are not the name of a component.
#[rustfmt::skip]
const DESCRIBING_WORDS: &[&str] =
    &["bugfix", "first", "for", "hotfix", "initial", "lts", "maintenance", "major", "minor", "patch", "security", "stable"];

/// A changelog, cut into releases.
pub(super) struct Outline<'l, 't> {
    /// The runs of lines that belong to no release.
    pub(super) preamble: Vec<&'l [Line<'t>]>,
    /// What each release's heading says, and the lines under it.
    pub(super) releases: Vec<(Release, &'l [Line<'t>])>,
    /// Whether the sign of a release is so weak that it counts only if notes follow.
    pub(super) needs_notes: bool,
}

/// A heading that names a version.
struct Candidate {
    /// The index of its line.
    at: usize,
    level: u8,
    /// Whether it can hardly be anything but a release's: it is just a version or the file's name, or it has a date.
    is_certain: bool,
    release: Release,
}

pub(super) fn find<'l, 't>(source: &Source<'t>, lines: &'l [Line<'t>]) -> Option<Outline<'l, 't>> {
    let candidates: Vec<_> = lines.iter().enumerate().filter_map(|(at, line)| candidate(source, at, line)).collect();
    let has_certain = candidates.iter().any(|candidate| candidate.is_certain);
    if let Some(version) = naming::version_in_path(source.file) {
        let minor = |version: &str| release_order(version).map(|version| version.minor());
        let agrees = |candidate: &Candidate| minor(&candidate.release.version) == minor(version);
        let count = candidates.iter().filter(|candidate| candidate.is_certain || agrees(candidate)).count();
        let has_own_heading = candidates.iter().any(|candidate| candidate.is_certain && agrees(candidate));
        if !has_own_heading && (has_patch_number(version) || count < 2) {
            return Some(whole_file(source, lines, version));
        }
    }
    if !has_certain && !naming::is_named_as_changelog(source.file) && candidates.len() < 2 {
        return None;
    }
    let starts = choose(candidates);
    let needs_notes = !starts.iter().any(|start| start.is_certain && has_patch_number(&start.release.version))
        && !naming::is_named_as_changelog(source.file);
    (!starts.is_empty()).then(|| Outline { needs_notes, ..cut(lines, starts) })
}

/// The outline of a file that is one release, and has its version in its path.
fn whole_file<'l, 't>(source: &Source<'t>, lines: &'l [Line<'t>], version: &str) -> Outline<'l, 't> {
    let mut release = Release { version: version.to_owned(), span: Span::line(source.file, 1), ..Release::default() };
    let mut lines = trimmed(lines);
    if let Some(first) = lines.first().filter(|line| matches!(line.shape, Shape::Heading(_)))
        && let Some(titled) = candidate(source, 0, first).map(|candidate| candidate.release)
        && titled.order().minor() == release.order().minor()
    {
        // A title may name only the minor, or the release candidate that a draft was last made for.
        let says_more = !has_patch_number(version) && !titled.order().is_prerelease();
        let version = if says_more && has_patch_number(&titled.version) { &titled.version } else { version };
        release = Release { version: version.to_owned(), component: String::new(), ..titled };
        lines = &lines[1..];
    }
    Outline { preamble: Vec::new(), needs_notes: !has_patch_number(&release.version), releases: vec![(release, lines)] }
}

/// The candidates that start a release.
fn choose(candidates: Vec<Candidate>) -> Vec<Candidate> {
    let first = candidates.iter().find(|candidate| candidate.is_certain).or(candidates.last());
    let Some(mut level) = first.map(|first| first.level) else { return Vec::new() };
    let has_versions = candidates.iter().any(|candidate| release_order(&candidate.release.version).is_some());
    let mut starts: Vec<Candidate> = Vec::new();
    for candidate in candidates {
        let Release { version, date, .. } = &candidate.release;
        let is_release = match (candidate.is_certain, release_order(version)) {
            // `#### 1.25` inside a release is about some other product's version.
            (true, Some(_)) => has_patch_number(version) || date.is_some() || candidate.level <= level,
            (true, None) => candidate.level <= level || starts.is_empty(),
            (false, Some(_)) => candidate.level == level,
            (false, None) => candidate.level == level && starts.is_empty() && has_versions,
        };
        if is_release {
            level = candidate.level;
            starts.push(candidate);
        }
    }
    starts
}

fn cut<'l, 't>(lines: &'l [Line<'t>], starts: Vec<Candidate>) -> Outline<'l, 't> {
    let mut outline = Outline { preamble: Vec::new(), releases: Vec::new(), needs_notes: false };
    let mut end = lines.len();
    let mut next_level = 0;
    for Candidate { at, level, mut release, .. } in starts.into_iter().rev() {
        let mut body = trimmed(&lines[at + 1..end]);
        // A heading that only groups the releases after it, such as `# 1.x`, is part of none.
        if let [rest @ .., last] = body
            && matches!(last.shape, Shape::Heading(last) if last < next_level && last <= level)
        {
            outline.preamble.push(&body[rest.len()..]);
            body = rest;
        }
        if body.is_empty() && level < next_level && !has_patch_number(&release.version) && !release.unreleased {
            outline.preamble.push(&lines[at..=at]);
            end = at;
            continue;
        }
        let before = lines[..at].iter().rposition(|line| line.shape != Shape::Blank);
        let anchor = before.and_then(|before| html_anchor(lines[before].text));
        end = before.filter(|_| anchor.is_some()).unwrap_or(at);
        release.anchors.extend(anchor.map(str::to_owned));
        outline.releases.push((release, body));
        next_level = level;
    }
    outline.preamble.push(&lines[..end]);
    outline.preamble.reverse();
    outline.releases.reverse();
    outline
}

/// The name of a line that is just `<a name="…"></a>`.
fn html_anchor(text: &str) -> Option<&str> {
    let rest = text.strip_prefix("<a name=\"").or(text.strip_prefix("<a id=\""))?;
    rest.split_once('"').filter(|(_, end)| matches!(end.trim(), "></a>" | "/>" | ">")).map(|(name, _)| name)
}

fn candidate(source: &Source<'_>, at: usize, line: &Line<'_>) -> Option<Candidate> {
    let Shape::Heading(level) = line.shape else { return None };
    let lower = line.text.to_ascii_lowercase();
    if !lower.contains('.') && !UPCOMING.iter().any(|word| lower.contains(word)) {
        return None;
    }
    let heading = source.heading(line, &mut Report::default())?;
    let text = heading.content.plain_text();
    let (mut release, is_certain) = (text.len() < LONGEST_HEADING).then(|| numbered(&text).or(upcoming(&text)))??;
    let names_file = || source.file.stem().ends_with(release.version.trim_start_matches('v'));
    let is_certain = is_certain || !release.has_title && !release.unreleased && names_file();
    release.anchors.extend(heading.anchor);
    heading.content.visit(&mut |node| {
        if let Node::Anchor(anchor) = node {
            release.anchors.push(anchor.clone());
        }
    });
    release.link = link_in(source, line.text).and_then(Href::external);
    Some(Candidate { at, level, is_certain, release: Release { heading: Some(text), span: heading.span, ..release } })
}

/// The target of the first link in a heading's Markdown.
fn link_in<'t>(source: &Source<'t>, text: &'t str) -> Option<&'t str> {
    let (label, rest) = text.split_once('[')?.1.split_once(']')?;
    match (rest.strip_prefix('('), rest.strip_prefix('[')) {
        (Some(inline), _) => inline.split([')', ' ']).next(),
        (_, Some(reference)) => source.target(reference.split(']').next()?).or(source.target(label)),
        _ => source.target(label),
    }
}

/// Reads a heading such as `1.2.0 / 2031-04-05`, and gives whether it is certainly a release's.
fn numbered(text: &str) -> Option<(Release, bool)> {
    let words = text.split(|letter: char| letter.is_whitespace() || "[]():,".contains(letter));
    let (component, version) = words.map(|word| word.trim_end_matches(['/', '|'])).find_map(versioned)?;
    let start = version.as_ptr().addr() - text.as_ptr().addr();
    let (before, after) = (&text[..start - component.len()], &text[start + version.len()..]);
    let (stamp, early) = (date::read(after), date::read(before));
    let words = before.split(|letter: char| !letter.is_alphanumeric() && letter != '-').filter(|word| word.len() > 1);
    let words: Vec<_> = words.filter(|_| early.has_more).map(str::to_lowercase).collect();
    let is_title = words.iter().any(|word| naming::is_changelog_word(word));
    let name: Vec<_> = words.iter().map(String::as_str).filter(|word| !naming::is_changelog_word(word)).collect();
    if name.len() > 3 || name.iter().any(|word| RELATING_WORDS.contains(word) || *word == "for" && !is_title) {
        return None;
    }
    let name: Vec<_> = name.into_iter().filter(|word| !DESCRIBING_WORDS.contains(word)).collect();
    let date = stamp.date.or(early.date);
    let is_bare = !stamp.has_more && words.iter().all(|word| ["version", "release"].contains(&word.as_str()));
    let is_certain = date.is_some() || is_bare && (component.is_empty() || component.ends_with(['@', '/']));
    let is_subtitle = after.trim_start_matches([' ', ']']).starts_with(['-', '–', '—', ':', '(', '"', '“', '/', '|']);
    let says_changelog = after.split_whitespace().all(naming::is_changelog_word);
    let is_plausible = match has_patch_number(version) {
        true => !stamp.has_more || is_subtitle || says_changelog,
        false => stamp.has_more && says_changelog && !name.is_empty(),
    };
    let release = Release {
        version: version.to_owned(),
        component: if component.is_empty() { name.join("-") } else { component_name(component) },
        has_title: !is_bare,
        date,
        unreleased: stamp.unreleased,
        yanked: stamp.yanked,
        ..Release::default()
    };
    (is_certain || is_plausible).then_some((release, is_certain))
}

/// Whether `title` says no more than a version, as `Release v1.2.0` does.
pub(super) fn is_bare_version(title: &str) -> bool {
    numbered(title).is_some_and(|(release, _)| !release.has_title)
}

/// The name in what stands before a version, such as `pkg@`.
pub(super) fn component_name(prefix: &str) -> String {
    prefix.trim_end_matches(['@', '/', '-', '_']).to_lowercase()
}

/// Splits a word such as `v1.2.0`, `pkg@1.2.0` or `chart-1.2.0` before its version.
pub(super) fn versioned(word: &str) -> Option<(&str, &str)> {
    let mut starts = std::iter::once(0).chain(word.match_indices(['@', '/', '-', '_']).map(|(at, _)| at + 1));
    let is_version = |start: &usize| {
        let version = &word[*start..];
        release_order(version).is_some_and(|order| has_patch_number(version) || *start == 0 && order.is_conventional())
    };
    starts.find(is_version).map(|start| word.split_at(start))
}

/// Reads a heading such as `[Unreleased]` or `main / unreleased`.
fn upcoming(text: &str) -> Option<(Release, bool)> {
    let words: Vec<_> = text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let rank = |word: &str| UPCOMING.iter().position(|known| known.eq_ignore_ascii_case(word));
    let is_known = |word: &&str| {
        rank(word).is_some()
            || naming::is_changelog_word(word)
            || word.eq_ignore_ascii_case("in")
            || !date::read(word).has_more
    };
    let (rank, word) = words.iter().filter_map(|word| Some((rank(word)?, *word))).min()?;
    let release = Release { version: word.to_owned(), unreleased: true, ..Release::default() };
    words.iter().all(is_known).then_some((release, rank == 0))
}
