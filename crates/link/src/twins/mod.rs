//! Finds what is one thing in several languages. Go is the hub, since schemas and proto are both made from it.
//! A Kind with no Go type is joined straight to its proto `messages`.

mod catalog;
mod enrich;
mod messages;
mod proto;
mod schema;

use std::sync::Arc;

use portolan_model::{Report, proto::ProtoFile, schema::Origin};

use rustc_hash::FxHashSet;

use self::{catalog::Catalog, messages::MessageJoiner, schema::Joiner};
use crate::{content::api::SchemaBody, go::Types, relation::Relation, symbols::Symbols};

/// Gives each symbol its twins, and adds to the schemas' fields what only their source knows. All must be placed.
pub(crate) fn join(
    symbols: &mut Symbols,
    schemas: &[&SchemaBody],
    go: &Types<'_>,
    proto_files: &[Arc<ProtoFile>],
    report: &mut Report,
) {
    let has_work = !go.packages.is_empty() && (!schemas.is_empty() || !proto_files.is_empty());
    let mut pairs = if has_work { through_go(symbols, schemas, go, proto_files, report) } else { Vec::new() };
    if !proto_files.is_empty() {
        let with_go: FxHashSet<_> =
            pairs.iter().map(|(one, _)| *one).filter(|one| symbols.at(*one).depth == 0).collect();
        let without_go = schemas.iter().filter(|body| body.kind.is_some() && !with_go.contains(&body.symbols.start));
        pairs.extend(to_messages(symbols, &without_go.copied().collect::<Vec<_>>()));
    }
    let both_ways = pairs.into_iter().flat_map(|(one, other)| [(one as u32, other as u32), (other as u32, one as u32)]);
    symbols.twins = Relation::new(both_ways.collect());
}

fn through_go(
    symbols: &mut Symbols,
    schemas: &[&SchemaBody],
    go: &Types<'_>,
    proto_files: &[Arc<ProtoFile>],
    report: &mut Report,
) -> Vec<(usize, usize)> {
    let (catalog, _) = rayon::join(|| Catalog::new(go), || symbols.by_id());
    let join_schemas = || {
        let mut joiner = Joiner::new(&catalog, symbols, report);
        schemas.iter().for_each(|body| joiner.join_page(body));
        joiner.joined
    };
    let (proto_of, joined) = rayon::join(|| proto::join(&catalog, proto_files, symbols), join_schemas);

    let crds = schemas.iter().filter(|body| body.kind.as_ref().is_some_and(|kind| kind.origin == Origin::Crd));
    let crds: FxHashSet<_> = crds.map(|body| symbols.at(body.symbols.start).page).collect();
    let mut pairs: Vec<_> = proto_of.iter().map(|(go, proto)| (*go, *proto)).collect();
    for (field, rows) in &joined {
        let proto = rows.iter().flatten().find_map(|row| proto_of.get(row).copied());
        pairs.extend(rows.iter().flatten().copied().chain(proto).map(|twin| (*field, twin)));
        if let [Some(inlined), Some(_)] = rows {
            pairs.extend(proto.map(|proto| (*inlined, proto)));
        }
        if let Some(row) = rows.iter().flatten().next() {
            let is_in_crd = crds.contains(&symbols.at(*field).page);
            enrich::add_from_go(&mut symbols.list, *field, *row, is_in_crd);
            enrich::add_description(symbols, *field, *row);
        }
    }
    pairs
}

fn to_messages(symbols: &mut Symbols, kinds: &[&SchemaBody]) -> Vec<(usize, usize)> {
    if kinds.is_empty() {
        return Vec::new();
    }
    let mut joiner = MessageJoiner::new(symbols);
    kinds.iter().for_each(|body| joiner.join_page(body));
    let joined = joiner.joined;
    for (field, twin) in &joined {
        enrich::add_from_proto(symbols, *field, *twin);
        enrich::add_description(symbols, *field, *twin);
    }
    joined
}
