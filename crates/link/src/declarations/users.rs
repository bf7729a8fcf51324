//! Which declarations name which types.

use portolan_model::{SymbolId, schema::is_api_version};
use rustc_hash::FxHashMap;

use crate::symbols::{TypeLink, TypeName};

/// For the id of each type, the package and the name of each declaration that uses it.
#[derive(Default)]
pub(crate) struct Users<'a>(FxHashMap<SymbolId, Vec<(&'a str, String)>>);

impl<'a> Users<'a> {
    /// Notes that `name` in `package` uses the type `id`.
    pub(crate) fn note(&mut self, id: &SymbolId, package: &'a str, name: &str) {
        let users = match self.0.get_mut(id) {
            Some(users) => users,
            None => self.0.entry(id.clone()).or_default(),
        };
        if users.last().is_none_or(|last| (last.0, last.1.as_str()) != (package, name)) {
            users.push((package, name.to_owned()));
        }
    }

    /// Links to the users of the type `id` of `package`: those of that package, then the others.
    pub(crate) fn of(&self, id: &SymbolId, package: &str) -> Vec<TypeName> {
        let mut users: Vec<_> = self.0.get(id).into_iter().flatten().collect();
        users.sort_by_key(|(home, name)| (*home != package, *home, name));
        users.dedup();
        let link = |(home, name): &(&str, String)| {
            let label = if *home == package { name.clone() } else { format!("{}.{name}", short_name(home)) };
            let user = SymbolId::qualified(id.language(), home).member(name);
            let link = TypeLink { range: 0..label.len(), id: user, elsewhere: None };
            TypeName::new(label, vec![link])
        };
        users.into_iter().map(link).collect()
    }
}

/// The last part of a package's name, or the last two if that is a version.
fn short_name(package: &str) -> &str {
    let mut starts = package.rmatch_indices(['/', '.']).map(|(at, _)| &package[at + 1..]);
    let last = starts.next().unwrap_or(package);
    if is_api_version(last) { starts.next().unwrap_or(package) } else { last }
}
