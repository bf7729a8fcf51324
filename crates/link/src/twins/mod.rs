//! Finds what is one thing in several languages. Go is the hub: schemas and proto are both made from it.

mod catalog;
mod enrich;
mod proto;
mod schema;

use std::sync::Arc;

use portolan_model::{Report, proto::ProtoFile};

use self::{catalog::Catalog, schema::Joiner};
use crate::{content::api::SchemaBody, go::Types, relation::Relation, symbols::Symbols};

/// Gives each symbol its twins, and adds to the schemas' fields what only their Go knows. All must be placed.
pub(crate) fn join(
    symbols: &mut Symbols,
    schemas: &[&SchemaBody],
    go: &Types<'_>,
    proto_files: &[Arc<ProtoFile>],
    report: &mut Report,
) {
    if go.packages.is_empty() || schemas.is_empty() && proto_files.is_empty() {
        return;
    }
    let (catalog, _) = rayon::join(|| Catalog::new(go), || symbols.by_id());
    let join_schemas = || {
        let mut joiner = Joiner::new(&catalog, symbols, report);
        schemas.iter().for_each(|body| joiner.join_page(body));
        joiner.joined
    };
    let (proto_of, joined) = rayon::join(|| proto::join(&catalog, proto_files, symbols), join_schemas);

    let mut pairs: Vec<_> = proto_of.iter().map(|(go, proto)| (*go, *proto)).collect();
    for (field, rows) in &joined {
        let proto = rows.iter().flatten().find_map(|row| proto_of.get(row).copied());
        pairs.extend(rows.iter().flatten().copied().chain(proto).map(|twin| (*field, twin)));
        if let [Some(inlined), Some(_)] = rows {
            pairs.extend(proto.map(|proto| (*inlined, proto)));
        }
        if let Some(row) = rows.iter().flatten().next() {
            enrich::add_from_go(&mut symbols.list, *field, *row);
        }
    }
    let both_ways = pairs.into_iter().flat_map(|(one, other)| [(one as u32, other as u32), (other as u32, one as u32)]);
    symbols.twins = Relation::new(both_ways.collect());
}
