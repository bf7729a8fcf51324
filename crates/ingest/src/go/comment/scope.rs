//! What a name in brackets stands for.

use portolan_model::{
    go::{is_exported, public_docs, symbol_id},
    prose::Target,
};
use rustc_hash::{FxHashMap, FxHashSet};

/// The standard packages whose import path is one word. A comment may name them with no import.
const STANDARD: &str = "bufio bytes cmp context crypto embed encoding errors expvar flag fmt hash html image io iter \
    log maps math mime net os path plugin reflect regexp runtime slices sort strconv strings structs sync syscall \
    testing time unicode unique unsafe weak";

/// The first words of the other standard packages' paths.
const STANDARD_FOLDERS: &str = "archive cmd compress container database debug go index internal text";

/// The names that the comments of a package can link to.
#[derive(Debug, Default)]
pub struct Scope<'a> {
    /// The package's import path.
    pub path: &'a str,
    /// Its exported names.
    pub names: FxHashSet<&'a str>,
    /// The fields and methods of its types, each after its type.
    pub members: FxHashSet<(&'a str, &'a str)>,
    /// The paths that its files import, by name. A name that files use for different paths has none.
    pub imports: FxHashMap<&'a str, Option<&'a str>>,
}

impl Scope<'_> {
    /// The target of `[label]`, if that is a doc link between the texts `before` and `after`.
    pub(crate) fn link(&self, before: &str, label: &str, after: &str) -> Option<Target> {
        let joins = |letter: char| letter.is_alphanumeric() || "$+<=>^`|~".contains(letter);
        if before.ends_with(joins) || after.starts_with(joins) {
            return None;
        }
        let label = label.strip_prefix('*').unwrap_or(label);
        let package = without_name(without_name(label));
        let name = label[package.len()..].trim_start_matches('.');
        let path = match package {
            "" => self.declares(name).then_some(self.path)?,
            _ if package.contains('/') => is_import_path(package).then_some(package)?,
            _ => self.imports.get(package).copied().flatten().or(is_among(STANDARD, package).then_some(package))?,
        };
        let elsewhere = (path != self.path).then(|| public_docs(path, name)).flatten();
        Some(Target::Guess { id: symbol_id(path, name), elsewhere })
    }

    fn declares(&self, name: &str) -> bool {
        name.split_once('.').map_or(self.names.contains(name), |member| self.members.contains(&member))
    }
}

fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

/// `label` without its last part, if that is an exported name.
fn without_name(label: &str) -> &str {
    let (head, name) = label.rsplit_once('.').unwrap_or(("", label));
    let is_name = is_exported(name) && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    if is_name { head } else { label }
}

/// Whether `path` starts with a domain or a standard package. `[read/write]` is no link.
fn is_import_path(path: &str) -> bool {
    let is_part = |part: &str| {
        let is_plain = part.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._~+".contains(&byte));
        is_plain && !part.is_empty() && !part.starts_with('.') && !part.ends_with('.')
    };
    let first = path.split('/').next().unwrap_or_default();
    let is_domain = first.rsplit_once('.').is_some_and(|(_, top)| top.starts_with(char::is_alphabetic));
    path.split('/').all(is_part) && (is_domain || is_among(STANDARD, first) || is_among(STANDARD_FOLDERS, first))
}
