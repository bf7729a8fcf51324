//! Reads a table of files and their hashes as data.

use portolan_model::{
    Href,
    changelog::{Downloads, Reference},
};

use super::lines::Line;

/// The hexadecimal digits of an MD5 hash, the shortest in use.
const SHORTEST_HASH: usize = 32;

/// Reads `lines` if they are such a table and nothing else.
pub(super) fn read(lines: &[Line<'_>]) -> Option<Downloads> {
    let [head, rule, rows @ ..] = lines else { return None };
    let is_rule = rule.text.bytes().all(|byte| b"-|: ".contains(&byte));
    let (name, hash) = cells(head).filter(|_| is_rule && !rows.is_empty())?;
    Some(Downloads { columns: [name, hash].map(str::to_owned), files: rows.iter().map(file).collect::<Option<_>>()? })
}

fn cells<'t>(line: &Line<'t>) -> Option<(&'t str, &'t str)> {
    let (first, second) = line.text.trim_matches('|').split_once('|')?;
    let bare = |cell: &'t str| cell.trim().trim_matches(['`', '*']);
    Some((bare(first), bare(second)))
}

fn file(line: &Line<'_>) -> Option<(Reference, String)> {
    let (name, hash) = cells(line)?;
    let (label, href) = match name.strip_prefix('[') {
        Some(link) => {
            let (label, url) = link.strip_suffix(')')?.split_once("](")?;
            (label.trim_matches('`'), Some(Href::external(url)?))
        }
        None => (name, None),
    };
    let is_hash = hash.len() >= SHORTEST_HASH && hash.bytes().all(|byte| byte.is_ascii_hexdigit());
    is_hash.then(|| (Reference { label: label.to_owned(), href }, hash.to_owned()))
}
