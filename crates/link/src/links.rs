//! Where the nodes of one page, or of one description, lead.

use std::ops::Range;

use portolan_model::Href;

use crate::piece::{ByPosition, Position};

/// What linking made of some prose. A node that it has nothing for is shown as plain text.
#[derive(Debug, Default)]
pub struct Links {
    /// Of links and images, and of the files that code was included from.
    pub(crate) addresses: ByPosition<Href>,
    pub(crate) mentions: ByPosition<Href>,
    pub(crate) in_code: ByPosition<Vec<(Range<usize>, Href)>>,
    pub(crate) field_tables: ByPosition<usize>,
}

impl Links {
    /// Those of prose that links to nothing.
    pub const NONE: &Self = &Self {
        addresses: ByPosition::EMPTY,
        mentions: ByPosition::EMPTY,
        in_code: ByPosition::EMPTY,
        field_tables: ByPosition::EMPTY,
    };

    /// The address of a link or an image. For a block of code, that of its file at the forge.
    pub fn address(&self, position: Position) -> Option<&Href> {
        self.addresses.get(position)
    }

    /// Where a mention leads.
    pub fn mention(&self, position: Position) -> Option<&Href> {
        self.mentions.get(position)
    }

    /// The parts of a block of code that are links, in order and apart from each other.
    pub fn in_code(&self, position: Position) -> &[(Range<usize>, Href)] {
        self.in_code.get(position).map_or(&[], Vec::as_slice)
    }

    /// The index of the symbol whose fields a component shows.
    pub fn field_table(&self, position: Position) -> Option<usize> {
        self.field_tables.get(position).copied()
    }
}
