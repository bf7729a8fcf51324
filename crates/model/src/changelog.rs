//! Changelogs: releases and their notes.

use crate::{FilePath, Prose, Span, prose::Heading};

/// One changelog file.
#[derive(Clone, Debug, Default)]
pub struct Changelog {
    /// The source file.
    pub file: FilePath,
    /// What stands before the first release, such as a table of contents.
    pub preamble: Prose,
    /// The releases, in source order.
    pub releases: Vec<Release>,
}

/// One release.
#[derive(Clone, Debug, Default)]
pub struct Release {
    /// As its heading spells it, or else as the file's name does.
    pub version: String,
    /// The plain text of its heading, if it has one. Links to the source file count its anchor.
    pub heading: Option<String>,
    /// The content, in source order.
    pub blocks: Vec<Block>,
    /// Where it starts.
    pub span: Span,
}

/// A part of a release.
#[derive(Clone, Debug)]
pub enum Block {
    /// The heading of a section.
    Heading(Heading),
    /// One change.
    Note(Note),
    /// Anything else.
    Prose(Prose),
}

/// One change.
#[derive(Clone, Debug, Default)]
pub struct Note {
    /// The text.
    pub prose: Prose,
    /// The heading that it stands under.
    pub kind: String,
    /// The pull requests that made the change.
    pub prs: Vec<u64>,
    /// Their authors' handles.
    pub authors: Vec<String>,
    /// SIGs or areas, as labels such as `api-machinery`.
    pub areas: Vec<String>,
    /// Its permalink on the release's page. Set by the linker.
    pub anchor: String,
}
