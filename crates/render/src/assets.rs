//! Joins the theme's style sheets and scripts, and gives them their published names.

use std::{borrow::Cow, collections::BTreeMap};

use portolan_link::OWN_FOLDER;
use portolan_model::{
    FilePath, Href, OutputFile, content_hash,
    source::{last_part, parent_folder},
};

use crate::ThemeFile;

/// Names the assets by one hash of them all, so that scripts can import each other in any order.
pub(crate) fn bundle(files: &[ThemeFile]) -> (Vec<OutputFile>, BTreeMap<String, Href>) {
    let latest: BTreeMap<_, _> = files.iter().map(|file| (file.name.as_str(), file)).collect();
    let names = names(latest.keys().copied());
    let mut bundles: BTreeMap<&str, Vec<(&str, Vec<u8>)>> = BTreeMap::new();
    for (path, file) in latest {
        let text = str::from_utf8(&file.bytes).ok().filter(|_| file.source.is_none() && is_code(path));
        let stripped = text.map(|text| lines_of_code(text).flat_map(|line| [line, "\n"]).collect::<String>().into());
        bundles.entry(&names[path]).or_default().push((path, stripped.unwrap_or_else(|| file.bytes.to_vec())));
    }
    let joined = |parts: &[(&str, Vec<u8>)]| parts.iter().map(|(_, bytes)| &bytes[..]).collect::<Vec<_>>().concat();
    let hashes: String =
        bundles.iter().map(|(name, parts)| format!("{name}{}", content_hash(&joined(parts)))).collect();
    let hash = content_hash(hashes.as_bytes());
    let published = |name: &str| {
        let flat = name.replace('/', "--");
        flat.rsplit_once('.').map_or_else(|| format!("{flat}.{hash}"), |(stem, kind)| format!("{stem}.{hash}.{kind}"))
    };

    // A relative path names the file that it leads to, or else the asset that is called as that file is.
    let renamed = |from: &str, quoted: &str| {
        let path = Some(quoted).filter(|path| path.starts_with("./") || path.starts_with("../"))?;
        let exact = FilePath::join(parent_folder(from), path).and_then(|file| names.get(file.as_str()));
        let name = exact.map(String::as_str).or(Some(last_part(path)).filter(|name| bundles.contains_key(name)))?;
        Some(format!("./{}", published(name)))
    };
    let (mut assets, mut hrefs) = (Vec::new(), BTreeMap::new());
    for (name, parts) in &bundles {
        let with_new_names =
            |(from, bytes): &(&str, Vec<u8>)| match str::from_utf8(bytes).ok().filter(|_| is_code(name)) {
                Some(text) => {
                    let pieces =
                        text.split('"').map(|quoted| renamed(from, quoted).map_or(Cow::from(quoted), Cow::from));
                    pieces.collect::<Vec<_>>().join("\"").into_bytes()
                }
                None => bytes.clone(),
            };
        let path = format!("{OWN_FOLDER}/{}", published(name));
        hrefs.insert((*name).to_owned(), Href::file(&path));
        assets.push(OutputFile { path, bytes: parts.iter().map(with_new_names).collect::<Vec<_>>().concat() });
    }
    (assets, hrefs)
}

/// What templates call each of `paths`: its last part, or its whole path if another file with that name is as near the top.
///
/// The style sheets of a folder under css/ are joined, in the order of their names, into one named after the folder.
fn names<'a>(paths: impl Iterator<Item = &'a str> + Clone) -> BTreeMap<&'a str, String> {
    let joined_as = |path: &str| match path.split('/').collect::<Vec<_>>()[..] {
        ["css", folder, _] => Some(format!("{folder}.css")),
        _ => None,
    };
    let mut namesakes: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for path in paths.clone().filter(|path| joined_as(path).is_none()) {
        namesakes.entry(last_part(path)).or_default().push(path);
    }
    let name = |path: &str| {
        let depth = |path: &str| path.matches('/').count();
        let is_first = namesakes[last_part(path)].iter().all(|other| *other == path || depth(other) > depth(path));
        (if is_first { last_part(path) } else { path }).to_owned()
    };
    paths.map(|path| (path, joined_as(path).unwrap_or_else(|| name(path)))).collect()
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
        let after_comment = is_comment.then(|| line.split_once("*/")).flatten().map(|(_, after)| after);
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
