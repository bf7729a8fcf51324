//! Protocol Buffers source.

use crate::{FilePath, declaration::Declaration};

/// The declarations of one proto file.
#[derive(Clone, Debug)]
pub struct ProtoFile {
    /// The source file.
    pub file: FilePath,
    /// The package. A snippet has none.
    pub package: Option<String>,
    /// The declarations, in source order.
    pub declarations: Vec<Declaration>,
}
