//! Compiles the grammars in grammars/, so that a build need not parse them.

use std::{env, error::Error, path::Path};

use syntect::{dumps::dump_to_uncompressed_file, parsing::SyntaxSetBuilder};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=grammars");
    let mut files: Vec<_> =
        std::fs::read_dir("grammars")?.map(|entry| Ok(entry?.path())).collect::<Result<_, std::io::Error>>()?;
    files.sort();
    let mut grammars = SyntaxSetBuilder::new();
    for file in files {
        grammars.add(syntect::parsing::SyntaxDefinition::load_from_str(&std::fs::read_to_string(file)?, true, None)?);
    }
    dump_to_uncompressed_file(&grammars.build(), Path::new(&env::var("OUT_DIR")?).join("grammars.bin"))?;
    Ok(())
}
