//! Helm charts, their values, and the places in guides that set those.

use std::{collections::BTreeMap, ops::Range, sync::Arc};

use serde_json::Value as Json;

use crate::{
    Language, Span, SymbolId,
    field::{Constraints, Doc},
    limits,
};

/// A chart that can be installed.
#[derive(Clone, Debug, Default)]
pub struct Chart {
    /// The name.
    pub name: String,
    /// The chart's own version.
    pub version: Option<String>,
    /// The version of what it installs.
    pub app_version: Option<String>,
    /// The versions of Kubernetes that it accepts.
    pub kube_version: Option<String>,
    /// Whether it should no longer be used.
    pub deprecated: bool,
    /// The description.
    pub doc: Option<Arc<Doc>>,
    /// The addresses of its home and its sources.
    pub addresses: Vec<String>,
    /// The charts that it brings along.
    pub dependencies: Vec<Dependency>,
    /// The documented values, each parent before its children. Those of one section are neighbours.
    pub values: Vec<ChartValue>,
    /// Every key that has an effect, documented or not.
    pub keys: Keys,
    /// Where its name is written.
    pub span: Span,
}

impl Chart {
    /// Its symbol id.
    pub fn id(&self) -> SymbolId {
        Self::id_of(&self.name)
    }

    /// The symbol id of the chart called `name`.
    pub fn id_of(name: &str) -> SymbolId {
        SymbolId::qualified(Language::Helm, name)
    }

    /// The folder that holds it.
    pub fn folder(&self) -> &str {
        self.span.file.folder()
    }
}

/// A chart that another brings along.
#[derive(Clone, Debug, Default, serde::Serialize)]
pub struct Dependency {
    /// The name.
    pub name: String,
    /// The key under which its values are set: its alias, or else its name.
    pub key: String,
    /// The versions that will do.
    pub version: Option<String>,
    /// Where it comes from.
    pub repository: Option<String>,
    /// The paths of the values that switch it on or off.
    pub conditions: Vec<String>,
}

/// A documented value.
#[derive(Clone, Debug, Default)]
pub struct ChartValue {
    /// The keys that lead to it, its own last. The items of a list add none.
    pub keys: Vec<String>,
    /// The same with dots between them. No other value has it.
    pub path: String,
    /// Such as `string` or `[]object`.
    pub type_name: String,
    /// What it is unless it is set. A map has the defaults of its keys instead.
    pub default: Option<Json>,
    /// What its comment says in place of the default.
    pub default_in_words: Option<String>,
    /// Whether it lies in the items of a list, so that only the list has a default.
    pub is_in_list: bool,
    /// Whether the schema requires it.
    pub required: bool,
    /// Its description and its examples.
    pub doc: Option<Arc<Doc>>,
    /// What the schema asks of it, and the default if that fits on a line.
    pub constraints: Option<Arc<Constraints>>,
    /// The heading that it stands under, if it is at the top.
    pub section: Option<String>,
    /// Where its key is written.
    pub span: Span,
}

/// The keys that exist under a value.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Keys {
    /// Whether any key does, at any depth.
    pub is_open: bool,
    /// Those that are known by name.
    pub children: BTreeMap<String, Keys>,
}

impl Keys {
    /// The keys under `path`, which exists from now on.
    pub fn add(&mut self, path: &[impl AsRef<str>]) -> &mut Self {
        let names = path.iter().take(limits::NESTING);
        names.fold(self, |keys, name| keys.children.entry(name.as_ref().to_owned()).or_default())
    }

    /// The keys under `path`, if each part of it is known by name.
    pub fn at(&self, path: &[impl AsRef<str>]) -> Option<&Self> {
        path.iter().try_fold(self, |keys, name| keys.children.get(name.as_ref()))
    }

    /// Whether setting `path` can have an effect.
    pub fn has(&self, path: &[impl AsRef<str>]) -> bool {
        let Some((first, rest)) = path.split_first() else { return true };
        self.is_open || self.children.get(first.as_ref()).is_some_and(|keys| keys.has(rest))
    }
}

/// What a block of code does that may concern a chart.
#[derive(Clone, Debug, PartialEq)]
pub enum HelmUse {
    /// It runs `helm install`, `upgrade` or `template`.
    Command(Command),
    /// It shows YAML that is no manifest.
    Values {
        /// The name of the file that it is to be saved as, if the block gives one.
        file: Option<String>,
        /// Its outermost keys.
        keys: Vec<Key>,
    },
}

/// A command that renders a chart.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Command {
    /// The name of the release, or nothing.
    pub release: String,
    /// The chart as it is written: a path, a URL, or a name in a repository.
    pub chart: String,
    /// The argument of `--version`.
    pub version: Option<String>,
    /// The names of the files of values.
    pub files: Vec<String>,
    /// The outermost keys that it sets.
    pub keys: Vec<Key>,
}

/// A key that a block of code sets.
#[derive(Clone, Debug, PartialEq)]
pub struct Key {
    /// The name, without quotes and escapes.
    pub name: String,
    /// The bytes of the block that spell it. In `--set a.b`, those of `b` start at `a`.
    pub range: Range<usize>,
    /// The keys under it, or under its items.
    pub children: Vec<Key>,
}
