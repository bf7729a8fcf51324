//! The methods that a struct gets from an unexported type that it embeds. They are documented nowhere else.

use std::sync::Arc;

use portolan_model::go::{GoDeclaration, GoFile, GoKind, element_type, is_exported};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Scope;

/// How many types one unexported type is followed into.
const MOST_HEIRS: usize = 64;

/// For each of `files`, its methods of unexported types under the names of the exported types that get them.
/// They are added to `scope`, in which a type's own members already are.
pub(super) fn promoted_methods<'a>(files: &'a [Arc<GoFile>], scope: &mut Scope<'a>) -> Vec<Vec<GoDeclaration>> {
    let mut embedders: FxHashMap<&str, Vec<&str>> = FxHashMap::default();
    for declared in files.iter().flat_map(|file| &file.declarations) {
        let embedded = declared.members.iter().filter(|member| member.detail.kind == GoKind::Embedded);
        for name in embedded.map(|member| element_type(&member.detail.go_type)).filter(|name| !is_exported(name)) {
            embedders.entry(name).or_default().push(&declared.name);
        }
    }
    let mut candidates = Vec::new();
    for (index, file) in files.iter().enumerate() {
        for method in &file.declarations {
            let Some((receiver, name)) = method.name.split_once('.') else { continue };
            candidates.extend(heirs(receiver, &embedders).map(|(heir, depth)| (depth, heir, name, index, method)));
        }
    }
    // Of two methods with one name, the one that is embedded less deeply counts.
    candidates.sort_by_key(|(depth, ..)| *depth);
    let mut promoted = vec![Vec::new(); files.len()];
    for (_, heir, name, index, method) in candidates {
        if scope.members.insert((heir, name)) {
            promoted[index].push(GoDeclaration { name: format!("{heir}.{name}"), ..method.clone() });
        }
    }
    promoted
}

/// The exported types that embed `name`, each with how many embeddings lie between.
fn heirs<'a>(
    name: &'a str,
    embedders: &FxHashMap<&str, Vec<&'a str>>,
) -> impl Iterator<Item = (&'a str, usize)> + use<'a> {
    let (mut reached, mut seen, mut at) = (vec![(name, 0)], FxHashSet::default(), 0);
    while let Some(&(inner, depth)) = reached.get(at).filter(|_| reached.len() < MOST_HEIRS) {
        let outer = embedders.get(inner).into_iter().flatten().take(MOST_HEIRS).filter(|outer| seen.insert(**outer));
        reached.extend(outer.map(|outer| (*outer, depth + 1)));
        at += 1;
    }
    reached.into_iter().skip(1).filter(|(heir, _)| is_exported(heir))
}
