//! Finds what is one thing in several languages. Go is the hub: schemas and proto are both made from it.

mod catalog;
mod enrich;
mod proto;
mod schema;

use portolan_model::Report;

use self::{catalog::Catalog, schema::Joiner};
use super::{Relation, Sources, Tree, schema_body};
use crate::draft::Draft;

/// Gives the twins of each symbol, and adds to the schemas' fields what only their Go knows.
pub(super) fn join(draft: &mut Draft<'_>, sources: &Sources<'_>, report: &mut Report) -> Relation {
    let bodies: Vec<_> = draft.bodies.iter().filter_map(schema_body).collect();
    if sources.go.packages.is_empty() || bodies.is_empty() && sources.proto_files.is_empty() {
        return Relation::default();
    }
    let (catalog, _) = rayon::join(|| Catalog::new(sources.go), || draft.symbols.by_id());
    let join_schemas = || {
        let tree = Tree::new(&draft.symbols);
        let mut joiner = Joiner::new(&catalog, &tree, report);
        bodies.into_iter().for_each(|body| joiner.join_page(body));
        joiner.joined
    };
    let (proto_of, joined) = rayon::join(|| proto::join(&catalog, sources.proto_files, &draft.symbols), join_schemas);

    let mut pairs: Vec<_> = proto_of.iter().map(|(go, proto)| (*go, *proto)).collect();
    for (field, rows) in &joined {
        let proto = rows.iter().flatten().find_map(|row| proto_of.get(row).copied());
        pairs.extend(rows.iter().flatten().copied().chain(proto).map(|twin| (*field, twin)));
        if let [Some(inlined), Some(_)] = rows {
            pairs.extend(proto.map(|proto| (*inlined, proto)));
        }
        if let Some(row) = rows.iter().flatten().next() {
            enrich::add_from_go(&mut draft.symbols.list, *field, *row);
        }
    }
    let both_ways = pairs.into_iter().flat_map(|(one, other)| [(one as u32, other as u32), (other as u32, one as u32)]);
    Relation::new(both_ways.collect())
}
