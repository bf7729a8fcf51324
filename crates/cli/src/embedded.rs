//! The templates and the default theme, which the binary carries.

use include_dir::{Dir, DirEntry, include_dir};
use portolan_site::{BuiltIn, ThemeFile};

static TEMPLATES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/templates");
static THEME: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/themes/default");

pub(crate) fn built_in() -> BuiltIn {
    BuiltIn { templates: files(&TEMPLATES), assets: files(&THEME) }
}

fn files(folder: &'static Dir<'static>) -> Vec<ThemeFile> {
    let of_entry = |entry: &'static DirEntry<'static>| match entry {
        DirEntry::Dir(inner) => files(inner),
        DirEntry::File(file) => {
            let name = file.path().to_string_lossy().replace('\\', "/");
            vec![ThemeFile { name, bytes: file.contents().into(), source: None }]
        }
    };
    folder.entries().iter().flat_map(of_entry).collect()
}
