//! Embeds the scripts without their comments and indentation, which are a tenth of what a first query would load.

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=js");
    let mut scripts = Vec::new();
    for entry in fs::read_dir("js")? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "js") {
            let text = fs::read_to_string(&path)?;
            let code: Vec<_> = text.lines().map(str::trim).filter(|line| is_code(line)).collect();
            scripts.push((path.file_name().unwrap_or_default().to_owned(), code.join("\n")));
        }
    }
    scripts.sort();
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("scripts.rs"), format!("&{scripts:?}"))
}

/// Relies on the formatter, which starts no line of code with `*`, and on there being no string of several lines.
fn is_code(line: &str) -> bool {
    let is_block_comment = line == "/**" || line.starts_with('*') || line.starts_with("/**") && line.ends_with("*/");
    !(line.is_empty() || line.starts_with("//") || is_block_comment)
}
