//! Picks the notes that name a Kind or a field that some manifests use.
//!
//! It goes by the words alone. The site's links know only today's API, and a note about a removed field matters most.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

/// The Kinds and the fields that some manifests use.
#[derive(Debug, Default)]
pub struct Interests {
    kinds: FxHashSet<String>,
    /// Each way to name a field: the end of its path, if that is more than a common word.
    fields: FxHashSet<String>,
}

impl Interests {
    /// Adds an object of `kind`, which sets the fields at `paths`.
    pub(super) fn add<'p>(&mut self, kind: &str, paths: impl Iterator<Item = &'p str>) {
        self.kinds.insert(kind.to_owned());
        for path in paths.filter(|path| path.contains('.') && !path.starts_with("metadata.")) {
            let ends = path.match_indices('.').map(|(at, _)| &path[at + 1..]).chain([path]);
            let telling = ends.filter(|end| end.contains('.') || end.contains(char::is_uppercase));
            self.fields.extend(telling.map(str::to_owned));
        }
    }

    /// The Kinds and the fields of the manifests that `text` names.
    pub fn named_in(&self, text: &str) -> BTreeSet<&str> {
        let text = text.replace("[]", "").replace("[*]", "");
        let mut named = BTreeSet::new();
        for word in text.split(|letter: char| !letter.is_alphanumeric() && letter != '.' && letter != '_') {
            let word = word.trim_matches('.');
            let (first, rest) = word.split_once('.').unwrap_or((word, ""));
            let singulars = [Some(first), first.strip_suffix('s'), first.strip_suffix("es")];
            let by_ies = first.strip_suffix("ies").map(|stem| format!("{stem}y"));
            let kind = singulars.into_iter().chain([by_ies.as_deref()]).find_map(|name| self.kinds.get(name?));
            let field = self.fields.get(if kind.is_some() { rest } else { word });
            named.extend(kind.into_iter().chain(field).map(String::as_str));
        }
        named
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_note_names_a_kind_or_the_telling_end_of_a_path() {
        let mut interests = Interests::default();
        interests.add("Policy", ["spec", "spec.size", "spec.rules.maxAge", "metadata.name"].into_iter());
        let cases = [
            ("Policies load faster.", "Policy"),
            ("Policy.spec.size has a limit", "Policy spec.size"),
            ("Check .spec.rules[].maxAge and maxAge.", "maxAge spec.rules.maxAge"),
            ("The size of a PolicyReport, its spec and its metadata.name", ""),
        ];
        for (text, wanted) in cases {
            assert_eq!(Vec::from_iter(interests.named_in(text)).join(" "), wanted, "{text}");
        }
    }
}
