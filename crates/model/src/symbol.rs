//! The ids of symbols, and the table of the languages that declare them.

use std::fmt;

use serde::{Serialize, Serializer};

/// What declares a symbol. Each has an area of the site, in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Language {
    /// CRDs and OpenAPI.
    Api,
    /// The values of Helm charts.
    Helm,
    /// Go.
    Go,
    /// Protocol Buffers.
    Proto,
}

/// A row of [`LANGUAGES`].
struct Row {
    language: Language,
    name: &'static str,
    title: &'static str,
    separator: &'static str,
}

/// In the order of [`Language`].
const LANGUAGES: [Row; 4] = [
    Row { language: Language::Api, name: "api", title: "API", separator: "/" },
    Row { language: Language::Helm, name: "helm", title: "Helm", separator: "." },
    Row { language: Language::Go, name: "go", title: "Go", separator: "/" },
    Row { language: Language::Proto, name: "proto", title: "Proto", separator: "." },
];

impl Language {
    /// The language whose [name](Self::name) is `name`.
    pub fn named(name: &str) -> Option<Self> {
        LANGUAGES.iter().find(|row| row.name == name).map(|row| row.language)
    }

    /// The scheme of its ids, and the folder of its pages.
    pub fn name(self) -> &'static str {
        LANGUAGES[self as usize].name
    }

    /// What readers call it.
    pub fn title(self) -> &'static str {
        LANGUAGES[self as usize].title
    }

    /// What stands between the parts of a package's name.
    pub fn separator(self) -> &'static str {
        LANGUAGES[self as usize].separator
    }
}

/// The folder of the schemas that are no Kind.
const DEFINITIONS: &str = "definitions/";

/// The whole id of a symbol, such as `api:apps/v1/Deployment.spec.replicas`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SymbolId {
    text: Box<str>,
    language: Language,
}

impl SymbolId {
    /// The id whose path is `parts`, run together.
    fn new(language: Language, parts: &[&str]) -> Self {
        let length = language.name().len() + 1 + parts.iter().map(|part| part.len()).sum::<usize>();
        let mut text = String::with_capacity(length);
        text.extend([language.name(), ":"].iter().chain(parts).copied());
        Self { text: text.into(), language }
    }

    /// A version of a Kind.
    pub fn kind(group: &str, version: &str, name: &str) -> Self {
        Self::new(Language::Api, &[group, "/", version, "/", name])
    }

    /// A named schema that is no Kind.
    pub fn definition(name: &str) -> Self {
        Self::new(Language::Api, &[DEFINITIONS, name])
    }

    /// A package, or with a name that is qualified by its package, that declaration.
    pub fn qualified(language: Language, name: &str) -> Self {
        Self::new(language, &[name])
    }

    /// What lies at the dotted `path` under this symbol or package. An empty path leads nowhere further.
    pub fn member(&self, path: &str) -> Self {
        Self::new(self.language, &[self.path(), if path.is_empty() { "" } else { "." }, path])
    }

    /// This symbol as a further definition of its Kind has it.
    pub fn in_variant(&self, label: &str) -> Self {
        Self::new(self.language, &[self.path(), "@", label])
    }

    /// The id as links and exports spell it.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// What declares it.
    pub fn language(&self) -> Language {
        self.language
    }

    /// All after the colon.
    pub fn path(&self) -> &str {
        &self.text[self.language.name().len() + 1..]
    }

    /// For a top-level declaration: its package and its name.
    pub fn package_and_name(&self) -> Option<(&str, &str)> {
        self.path().rsplit_once('.')
    }

    /// The API group of a Kind or its field. Named schemas count as one group.
    pub fn group(&self) -> Option<&str> {
        self.path().split('/').next().filter(|_| self.language == Language::Api)
    }

    /// Whether it is, or lies in, a named schema that is no Kind.
    pub fn is_of_definition(&self) -> bool {
        self.language == Language::Api && self.path().starts_with(DEFINITIONS)
    }

    /// Whether it is of a further definition of its Kind.
    pub fn has_variant(&self) -> bool {
        without_variant(&self.text).len() < self.text.len()
    }
}

/// A whole or shortened id without its `@VARIANT`. A variant's name has no dot, and a field's own may start with `@`.
pub fn without_variant(id: &str) -> &str {
    match id.rsplit_once('@') {
        Some((head, variant)) if !head.ends_with('.') && !variant.contains(['.', '/']) => head,
        _ => id,
    }
}

impl fmt::Display for SymbolId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

impl Serialize for SymbolId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_language_has_its_own_row() {
        for (index, row) in LANGUAGES.iter().enumerate() {
            assert_eq!((row.language as usize, Language::named(row.name)), (index, Some(row.language)));
        }
    }

    #[test]
    fn ids_are_spelled_as_the_manual_says() {
        let field = SymbolId::kind("apps", "v1", "Deployment").member("spec.replicas");
        assert_eq!(field.in_variant("experimental").as_str(), "api:apps/v1/Deployment.spec.replicas@experimental");
        assert_eq!(
            (field.group(), field.has_variant(), field.member("@type").has_variant()),
            (Some("apps"), false, false)
        );
        assert_eq!(SymbolId::definition("a.B").member("").as_str(), "api:definitions/a.B");
        assert_eq!(SymbolId::qualified(Language::Go, "a.io/b").member("C").package_and_name(), Some(("a.io/b", "C")));
    }
}
