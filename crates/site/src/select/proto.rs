//! Which of the proto files that were read are copies of other projects'.

use portolan_model::{Corpus, FilePath, corpus::Project, proto::ProtoFile};

/// Packages that projects copy in order to compile their own.
const COPIED: [&str; 14] = [
    "google.protobuf",
    "google.api",
    "google.rpc",
    "google.type",
    "google.longrunning",
    "gogoproto",
    "validate",
    "buf.validate",
    "grpc.gateway",
    "grpc.health",
    "gnostic",
    "openapi.v3",
    "udpa.annotations",
    "xds.annotations",
];

/// The proto files that only serve to resolve types, each with the reason.
pub(super) fn choose(corpus: &Corpus, project: &Project) -> Vec<(FilePath, &'static str)> {
    let is_copy = |file: &ProtoFile| {
        let is_own = |path: &str| corpus.go_modules.iter().any(|module| is_under(path, &module.path, '/'));
        let package = file.package.as_deref().unwrap_or_default();
        let is_known = COPIED.iter().any(|copied| is_under(package, copied, '.'))
            || file.file.as_str().contains("google/protobuf/");
        let is_foreign = |path: &str| !corpus.go_modules.is_empty() && path.starts_with("k8s.io/");
        let go_package = file.go_package().unwrap_or_default();
        (is_known || is_foreign(go_package)) && !is_own(go_package) && !corpus.named.contains(&file.file)
    };
    let copies: Vec<_> = corpus.proto_files.iter().filter(|file| !project.all && is_copy(file)).collect();
    // A repository of nothing but such packages is their home.
    if copies.len() == corpus.proto_files.len() && corpus.go_modules.is_empty() {
        return Vec::new();
    }
    copies
        .iter()
        .map(|file| (file.file.clone(), "a copy of another project's proto, which only resolves types"))
        .collect()
}

fn is_under(name: &str, parent: &str, separator: char) -> bool {
    name.strip_prefix(parent).is_some_and(|rest| rest.is_empty() || rest.starts_with(separator))
}
