//! Joins the theme's style sheets and scripts, and gives them their published names.

use std::collections::BTreeMap;

use portolan_link::OWN_FOLDER;
use portolan_model::{Href, OutputFile, content_hash};

use crate::ThemeFile;

/// Names the assets by one hash of them all, so that scripts can import each other in any order.
///
/// The style sheets of a folder under css/ are joined, in the order of their names, into one named after the folder.
pub(crate) fn bundle(files: &[ThemeFile]) -> (Vec<OutputFile>, BTreeMap<String, Href>) {
    let latest: BTreeMap<_, _> = files.iter().map(|file| (file.name.as_str(), file)).collect();
    let mut bundles: BTreeMap<String, Vec<u8>> = BTreeMap::new();
    for (name, file) in latest {
        let name = match name.split('/').collect::<Vec<_>>()[..] {
            ["css", folder, _] => format!("{folder}.css"),
            _ => portolan_model::source::last_part(name).to_owned(),
        };
        let is_ours = file.source.is_none() && is_code(&name);
        let bundle = bundles.entry(name).or_default();
        match str::from_utf8(&file.bytes).ok().filter(|_| is_ours) {
            Some(text) => lines_of_code(text).for_each(|line| bundle.extend(line.bytes().chain(*b"\n"))),
            None => bundle.extend_from_slice(&file.bytes),
        }
    }
    let hashes: String = bundles.iter().map(|(name, bytes)| format!("{name}{}", content_hash(bytes))).collect();
    let hash = content_hash(hashes.as_bytes());
    let hashed = |name: &str| {
        name.rsplit_once('.').map_or_else(|| format!("{name}.{hash}"), |(stem, kind)| format!("{stem}.{hash}.{kind}"))
    };

    let mut assets = Vec::new();
    let mut hrefs = BTreeMap::new();
    for (name, bytes) in &bundles {
        let path = format!("{OWN_FOLDER}/{}", hashed(name));
        hrefs.insert(name.clone(), Href::file(&path));
        let text = str::from_utf8(bytes).ok().filter(|_| is_code(name));
        let rename = |quoted: &str| match quoted
            .strip_prefix("./")
            .or(quoted.strip_prefix("../"))
            .map(portolan_model::source::last_part)
        {
            Some(name) if bundles.contains_key(name) => format!("./{}", hashed(name)),
            _ => quoted.to_owned(),
        };
        let renamed = text.map(|text| text.split('"').map(rename).collect::<Vec<_>>().join("\"").into_bytes());
        assets.push(OutputFile { path, bytes: renamed.unwrap_or_else(|| bytes.clone()) });
    }
    (assets, hrefs)
}

fn is_code(name: &str) -> bool {
    name.ends_with(".js") || name.ends_with(".css")
}

/// A built-in script or style sheet without indentation and lines of comment, which are a fifth of what it costs to load.
/// It relies on there being no string of several lines.
fn lines_of_code(text: &str) -> impl Iterator<Item = &str> {
    let mut in_comment = false;
    text.lines().map(str::trim_ascii).filter(move |line| {
        let is_comment = in_comment || line.starts_with("/*");
        let after_comment = line.split_once("*/").map(|(_, after)| after);
        in_comment = is_comment && after_comment.is_none();
        if is_comment {
            after_comment.is_some_and(|code| !code.is_empty())
        } else {
            !line.is_empty() && !line.starts_with("//")
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_lines_of_comment_are_dropped() {
        let text = "/**\n * A.\n */\n* {\n  /* B. */\n\n  // C.\n  /** @type {D} */ (e);\n}\n";
        assert_eq!(lines_of_code(text).collect::<Vec<_>>(), ["* {", "/** @type {D} */ (e);", "}"]);
    }
}
