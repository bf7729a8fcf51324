//! Go source.

use crate::{FilePath, declaration::Declaration};

/// A go.mod file.
#[derive(Clone, Debug)]
pub struct GoModule {
    /// The folder that holds it.
    pub folder: String,
    /// The module path.
    pub path: String,
}

/// The exported declarations of one Go file.
#[derive(Clone, Debug)]
pub struct GoFile {
    /// The source file.
    pub file: FilePath,
    /// The package's name. A snippet has none.
    pub package: Option<String>,
    /// The declarations, in source order.
    pub declarations: Vec<Declaration>,
}
