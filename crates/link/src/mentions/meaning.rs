//! Decides what a name means where it stands. A wrong link is worse than none, so in doubt it means nothing.
//!
//! A name is tried as a feature gate first. In plain prose it can otherwise only be a Kind. In code it can be a Kind, a
//! declaration, or a path to a field.

use std::{collections::BTreeSet, sync::Arc};

use super::{
    cues::{follows_word_for_value, is_part_of_longer_name, is_something_else, is_used_as_feature},
    declared::is_qualified_by,
    fields::{is_root, segments},
    gates::{is_called_gate, speaks_of_features},
    kinds::choose,
    names::Names,
    passage::{Written, is_capitalised, is_compound},
    setting::Setting,
};
use crate::{
    gates::{self, Gate},
    symbols::{Symbol, SymbolKind},
};

/// What a mention stands for, by its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Meaning {
    Symbol(usize),
    Gate(usize),
}

/// All that a name can mean on a site.
pub(crate) struct Lexicon {
    pub(crate) names: Arc<Names>,
    pub(crate) gates: Arc<[Gate]>,
    /// The names that some text calls a CRD. A Go type of such a name only refers to another project's Kind.
    pub(crate) called_crd: BTreeSet<String>,
}

impl Lexicon {
    pub(super) fn meaning(&self, written: Written<'_>, setting: Setting<'_>) -> Option<Meaning> {
        match gates::position(&self.gates, written.name) {
            Some(gate) if self.means_gate(written) => Some(Meaning::Gate(gate)),
            Some(_) if is_used_as_feature(written) => None,
            _ if self.names.symbols.list.is_empty() => None,
            _ if written.in_code => self.code(written, setting).map(Meaning::Symbol),
            _ => self.kind(written, setting).map(Meaning::Symbol),
        }
    }

    /// Whether the name of a gate stands for that gate here.
    fn means_gate(&self, written: Written<'_>) -> bool {
        let is_unmistakable = || is_compound(written.name) && !self.names.has_kind_or_type(written.name);
        is_called_gate(written) || is_unmistakable() && speaks_of_features(written.paragraph())
    }

    fn kind(&self, written: Written<'_>, setting: Setting<'_>) -> Option<usize> {
        let families = self.names.kinds.called(written.name);
        if families.is_empty()
            || is_part_of_longer_name(written)
            || is_something_else(written)
            || is_called_gate(written)
        {
            return None;
        }
        let paragraph = written.paragraph();
        Some(setting.version(choose(families, paragraph, setting.group)?, paragraph, &self.names.symbols))
    }

    fn code(&self, written: Written<'_>, setting: Setting<'_>) -> Option<usize> {
        let function = written.name.strip_suffix("()");
        let path = segments(function.unwrap_or(written.name))?;
        let field = || self.names.field(&path, written, setting);
        match path[..] {
            [] => None,
            _ if written.name.starts_with('.') => field(),
            [name] if function.is_some() => {
                self.names.declaration(name, |symbol| symbol.kind == SymbolKind::Function && is_compound(name))
            }
            [name] if !self.names.kinds.called(name).is_empty() => self.kind(written, setting),
            [name] if !is_compound(name) || self.called_crd.contains(name) => None,
            [name] if is_capitalised(name) => {
                let found = self.names.declaration(name, |symbol| symbol.kind == SymbolKind::Type);
                found.filter(|_| {
                    !is_something_else(written) && !follows_word_for_value(written) && !self.names.is_value(name)
                })
            }
            [_] => field(),
            [first, second, ..] if self.starts_with_kind(first, second) => {
                self.path_from_kind(&path, written.paragraph(), setting).or_else(field)
            }
            _ => self.path_from_declaration(&path).or_else(field),
        }
    }

    /// `Widget.size` does and so does `widget.spec`, while `widget.size` may be anything.
    fn starts_with_kind(&self, first: &str, second: &str) -> bool {
        !self.names.kinds.spelled(first).is_empty() && (is_capitalised(first) || is_root(second))
    }

    /// `Widget.spec.size`, or a Kind with its group: `Widget.example.com`.
    fn path_from_kind(&self, path: &[&str], paragraph: &str, setting: Setting<'_>) -> Option<usize> {
        let (families, rest) = (self.names.kinds.spelled(path[0]), &path[1..]);
        if let Some(family) = families.iter().find(|family| family.is_in(&rest.join("."))) {
            return Some(family.main());
        }
        let family = choose(families, paragraph, setting.group)?;
        self.names.field_of(setting.version(family, paragraph, &self.names.symbols), rest)
    }

    /// `WidgetSpec.Size` or `corev1.Pod.Spec`. Where the type is a Kind's, the Kind's own field is meant.
    fn path_from_declaration(&self, path: &[&str]) -> Option<usize> {
        let symbols = &self.names.symbols;
        let (qualifier, rest) = path.split_at(path.iter().position(|part| is_capitalised(part))?);
        let (name, members) = rest.split_first()?;
        let fits = |symbol: &Symbol| match qualifier {
            [] => symbol.kind == SymbolKind::Type && !is_root(name),
            _ => is_qualified_by(symbol, qualifier),
        };
        let declaration = self.names.declaration(name, fits)?;
        let kind = symbols.twins_of(declaration).find(|twin| symbols.at(*twin).kind == SymbolKind::Kind);
        kind.into_iter().chain([declaration]).find_map(|start| symbols.follow(start, members))
    }
}
