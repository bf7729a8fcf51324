//! Tells the OpenAPI definitions that a tool made of other modules' Go types from the project's own.

use std::cell::OnceCell;

use portolan_model::{Corpus, source::last_part};
use rustc_hash::FxHashSet;

/// How the definitions start that grpc-gateway adds to every file, and that come with any type of Kubernetes.
#[rustfmt::skip]
const ADDED_BY_TOOLS: [&str; 11] = [
    "protobufAny", "protobufNullValue", "rpcStatus", "googlerpcStatus", "runtimeError", "runtimeStreamError",
    "google.protobuf.", "google.rpc.", "grpc.gateway.", "intstr.", "resource.Quantity",
];

/// The packages that the project imports and the types that it declares. They are gathered when first asked for.
pub(super) struct ForeignTypes<'a> {
    code: &'a Corpus,
    names: OnceCell<Names<'a>>,
}

struct Names<'a> {
    /// The import path of each package of another module, and its last one or two parts, as [`flattened`] spells them.
    imported: FxHashSet<String>,
    /// Each type of Go with the name of its package, and each of proto with none.
    declared: FxHashSet<(&'a str, &'a str)>,
}

impl<'a> ForeignTypes<'a> {
    pub(super) fn of(code: &'a Corpus) -> Self {
        Self { code, names: OnceCell::new() }
    }

    /// Whether `definition` is named after a type of another module, as `v1.Volume` and `k8s_io_api_core_v1.Volume` are.
    pub(super) fn has(&self, definition: &str) -> bool {
        if ADDED_BY_TOOLS.iter().any(|start| definition.starts_with(start)) {
            return true;
        }
        let Some((package, name)) = definition.rsplit_once('.') else { return false };
        let Names { imported, declared } = self.names.get_or_init(|| Names::of(self.code));
        let is_declared = declared.contains(&(package.rsplit('.').next().unwrap_or_default(), name))
            || !package.contains('.') && declared.contains(&("", name));
        imported.contains(&flattened(package)) && !is_declared
    }
}

impl<'a> Names<'a> {
    fn of(code: &'a Corpus) -> Self {
        let paths: FxHashSet<_> = code.go_files.iter().flat_map(|file| file.imports.values()).collect();
        let is_own = |path: &str| code.go_modules.iter().any(|module| path.starts_with(&module.path));
        let others = paths.into_iter().map(String::as_str).filter(|path| !is_own(path));
        let in_go = code.go_files.iter().flat_map(|file| {
            let package = file.package.as_deref().unwrap_or_default();
            file.declarations.iter().filter(|it| it.detail.kind.is_type()).map(move |it| (package, it.name.as_str()))
        });
        let in_proto = code.proto_files.iter().flat_map(|file| &file.declarations).map(|it| ("", it.name.as_str()));
        Self {
            imported: others.flat_map(|path| [path, last_part(path), last_two_parts(path)]).map(flattened).collect(),
            declared: in_go.chain(in_proto).collect(),
        }
    }
}

fn last_two_parts(path: &str) -> &str {
    path.rmatch_indices('/').nth(1).map_or(path, |(at, _)| &path[at + 1..])
}

/// Each tool has its own stand-ins for the punctuation of an import path.
fn flattened(path: &str) -> String {
    path.replace(['/', '.', '-'], "_")
}
