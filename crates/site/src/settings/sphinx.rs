//! Reads what can be read of Sphinx's conf.py without running it. Of its guides, only those in Markdown are read.

use portolan_model::{FilePath, source::join_path, syntax::Extension, withholding::Exclusion};

use super::generator::OldSite;
use crate::tree::SourceTree;

/// Adds to `site` what a conf.py in its folder of guides says.
pub(super) fn read(tree: &SourceTree, site: &mut OldSite) {
    let docs = site.layout.docs_root().to_owned();
    let Ok(script) = tree.read_text(&FilePath::new(&join_path(&docs, "conf.py"))) else { return };
    let excluded =
        assigned(&script, "exclude_patterns").map(|pattern| Exclusion::Pattern(join_path(&docs, &guides(pattern))));
    site.layout.building.exclusions.extend(excluded);
    site.layout.syntax.extensions.insert(Extension::Labels);
    site.title = assigned(&script, "project").next().map(str::to_owned);
}

/// The guides among what `pattern` names. Sphinx still copies an image from an excluded folder.
fn guides(pattern: &str) -> String {
    match pattern.trim_end_matches("/**") {
        folder if !folder.ends_with(".md") => format!("{folder}/**/*.md"),
        file => file.to_owned(),
    }
}

/// The strings of the one value, or of the list, that `script` assigns to `name`.
fn assigned<'s>(script: &'s str, name: &str) -> impl Iterator<Item = &'s str> {
    let after = |(at, _)| script[at + name.len()..].trim_start().strip_prefix('=').map(str::trim_start);
    let value = script.match_indices(name).filter(|(at, _)| *at == 0 || script[..*at].ends_with('\n')).find_map(after);
    let value = value.and_then(|value| value.split(if value.starts_with('[') { ']' } else { '\n' }).next());
    let lines = value.unwrap_or_default().lines().filter_map(|line| line.split('#').next());
    lines.flat_map(|line| line.split(['\'', '"']).skip(1).step_by(2))
}
