//! The places that a symbol lists as its uses.

use portolan_model::Href;

/// A note, a part of a guide, or an example.
#[derive(Clone, Debug)]
pub struct Citation {
    /// Whether it is a release note.
    pub is_note: bool,
    /// Its address. An example file has one only if the repository is known.
    pub href: Option<Href>,
    /// A version, a guide's title or a file's path.
    pub title: String,
    /// The start of a note, or the heading above a part of a guide.
    pub detail: String,
}
