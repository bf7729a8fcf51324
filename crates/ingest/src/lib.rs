//! Text in, model out, one file at a time. Knows no URL and no disk.

pub mod built_page;
pub mod changelog;
pub mod go;
pub mod helm;
pub mod manifest;
pub mod markdown;
mod markers;
pub mod proto;
mod scanner;
pub mod schema;
pub mod selection;
pub mod svg;
pub mod tags;
pub mod yaml;

/// A regular expression that is compiled on first use.
macro_rules! pattern {
    ($pattern:expr) => {{
        static COMPILED: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($pattern).expect("the pattern is valid"));
        &*COMPILED
    }};
}
pub(crate) use pattern;
