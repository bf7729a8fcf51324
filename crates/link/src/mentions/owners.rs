//! Finds the symbol that each shared description is written for.

use crate::symbols::Symbols;

/// Who has a description.
#[derive(Clone, Copy)]
pub(super) struct Owner {
    /// The shallowest symbol that has it.
    pub(super) symbol: usize,
    /// The Kind or the type that this symbol is in.
    pub(super) top: usize,
    /// Whether a Kind or a type of another name has it too.
    pub(super) is_shared: bool,
}

/// The owner of each description.
pub(super) fn owners(symbols: &Symbols) -> Vec<Option<Owner>> {
    let (mut owners, mut top) = (vec![None; symbols.docs.len()], 0);
    for (index, symbol) in symbols.list.iter().enumerate() {
        top = if symbol.depth == 0 { index } else { top };
        let Some(doc) = symbol.doc else { continue };
        let owner: &mut Owner = owners[doc].get_or_insert(Owner { symbol: index, top, is_shared: false });
        owner.is_shared |= owner.top != top && symbols.at(owner.top).name != symbols.at(top).name;
        if symbol.depth < symbols.at(owner.symbol).depth && !symbol.is_copy {
            (owner.symbol, owner.top) = (index, top);
        }
    }
    owners
}
