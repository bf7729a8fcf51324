//! Reads Go source in two steps, with no toolchain.
//!
//! [`parse_go`] finds the declarations of a file and passes over the bodies of functions. It is cheap, and runs on
//! every file. [`read_package`] reads the comments and colours the listings of a package that is published.

mod comment;
mod examples;
mod listing;
mod package;
mod parser;
mod promotion;
#[cfg(test)]
mod tests;
mod types;
mod values;

use portolan_model::{
    FilePath, Report,
    go::{GoFile, GoModule, is_exported},
};

pub(crate) use self::parser::parse as parse_everything;
pub use self::{
    comment::{Scope, parse_doc_comment},
    package::read_package,
};

/// Reads a go.mod file.
pub fn parse_go_module(file: &FilePath, text: &str) -> Option<GoModule> {
    let mut words = text.lines().flat_map(|line| line.split("//").next().unwrap_or_default().split_whitespace());
    words.find(|word| *word == "module")?;
    let path = words.find(|word| *word != "(")?.trim_matches(['"', '`']);
    Some(GoModule { folder: file.folder().to_owned(), path: path.to_owned(), requires: requirements(text) })
}

fn requirements(text: &str) -> Vec<String> {
    let mut in_block = false;
    let required = |line: &str| {
        let path = match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["require", "(", ..] | [")", ..] => {
                in_block = line.contains("require");
                return None;
            }
            ["require", path, ..] => path,
            [path, _, ..] if in_block && path != "//" => path,
            _ => return None,
        };
        (!line.ends_with("// indirect")).then(|| path.trim_matches('"').to_owned())
    };
    text.lines().filter_map(required).collect()
}

/// Whether a tool wrote the file, by Go's convention.
pub fn is_generated(text: &str) -> bool {
    let mut header = text.lines().take_while(|line| !line.starts_with("package "));
    header.any(|line| line.starts_with("// Code generated ") && line.trim_end().ends_with("DO NOT EDIT."))
}

/// Reads a Go file or an excerpt of one.
pub fn parse_go(file: &FilePath, text: &str, report: &mut Report) -> GoFile {
    let mut parsed = parser::parse(file, text, report);
    if parsed.is_test() {
        parsed.examples = examples::examples(text, &std::mem::take(&mut parsed.declarations));
    }
    parsed
        .declarations
        .retain(|found| is_exported(found.name.rsplit('.').next().unwrap_or_default()) || found.detail.kind.is_type());
    parsed
}
