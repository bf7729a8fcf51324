//! What the stages of Portolan hand to each other. Does no I/O and knows no stage.

pub mod changelog;
pub mod chart;
pub mod code;
pub mod config;
pub mod corpus;
pub mod declaration;
pub mod diagnostic;
pub mod field;
pub mod folders;
pub mod go;
pub mod guide;
pub mod href;
pub mod html;
pub mod include;
pub mod json;
pub mod limits;
pub mod log;
pub mod manifest;
pub mod prose;
pub mod proto;
pub mod scan;
pub mod schema;
pub mod source;
pub mod spelling;
pub mod symbol;
pub mod syntax;
pub mod version;
pub mod withholding;
pub mod yaml;

pub use corpus::Corpus;
pub use diagnostic::{Code, Diagnostic, Report, Severity};
pub use href::Href;
pub use html::SafeHtml;
pub use prose::Prose;
pub use source::{FilePath, Span};
pub use symbol::{Language, SymbolId};

/// A short, stable name for `bytes`: 12 hexadecimal digits.
pub fn content_hash(bytes: &[u8]) -> String {
    format!("{:012x}", xxhash_rust::xxh3::xxh3_64(bytes) >> 16)
}

/// A file of the built site.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OutputFile {
    /// The path under the output folder, with `/` between its parts.
    pub path: String,
    /// The content.
    pub bytes: Vec<u8>,
}

/// Writes `count` and `noun`, the latter in the plural where needed: "1 guide", "1,200 fields".
pub fn counted(count: usize, noun: &str) -> String {
    let digits = count.to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    format!("{text} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The value of `cell`, which `make` gives if there is none yet.
///
/// Two threads may both make it, and neither waits. So `make` can work in parallel: a thread that waits for such work
/// takes on other jobs meanwhile, and would hang on one that needs the same cell.
pub fn made_once<T>(cell: &std::sync::OnceLock<T>, make: impl FnOnce() -> T) -> &T {
    cell.get().unwrap_or_else(|| {
        let value = make();
        cell.get_or_init(|| value)
    })
}
