//! Whose a Kind is, by what the project's Go, proto and go.mod say.

use std::collections::HashSet;

use portolan_model::{Corpus, FilePath, declaration::Declaration, go, proto::ProtoDetail, schema::CORE_GROUP};
use rustc_hash::{FxHashMap, FxHashSet};

/// How the OpenAPI definitions of Kubernetes itself are named.
const KUBERNETES_DEFINITIONS: [&str; 4] =
    ["io.k8s.api.", "io.k8s.apimachinery.", "io.k8s.apiextensions-apiserver.", "io.k8s.kube-aggregator."];
const KUBERNETES_API: &str = "k8s.io/api";
/// Domains under which unrelated projects have their groups.
const SHARED_DOMAINS: [&str; 4] = ["k8s", "x-k8s", "github", "gitlab"];

/// A group and a Kind's name.
pub(super) type KindName<'a> = (&'a str, &'a str);

/// Whose a Kind is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Owner {
    Project,
    /// A module that go.mod requires.
    Module,
    /// Someone else, because the project's source declares its CRDs, and has them under other domains.
    OtherDomain,
    Unknown,
}

/// Weighs the evidence on the Kinds of one project.
pub(super) struct Owners<'a> {
    evidence: &'a Evidence,
    /// The domains of the CRDs that the source declares.
    own_domains: FxHashSet<&'a str>,
    /// Whether one of those has the project's name.
    has_namesake: bool,
    by_group: FxHashMap<&'a str, Owner>,
}

impl<'a> Owners<'a> {
    pub(super) fn new(evidence: &'a Evidence, crds: impl Iterator<Item = KindName<'a>>) -> Self {
        let declared = crds.filter(|kind| evidence.declares(*kind) || evidence.declares_name(kind.1));
        let mut own_domains: FxHashSet<_> = declared.map(|(group, _)| domain(group)).collect();
        // A project that makes its CRDs in code has none of them as a file.
        if own_domains.is_empty() && evidence.builds_on_kubernetes() {
            own_domains.extend(evidence.own_groups().map(domain));
        }
        let has_namesake = own_domains.iter().any(|domain| evidence.is_named_after_project(domain));
        Self { evidence, own_domains, has_namesake, by_group: FxHashMap::default() }
    }

    pub(super) fn of(&mut self, kind: KindName<'a>) -> Owner {
        let of_group = self.by_group.get(kind.0).copied().unwrap_or_else(|| self.of_group(kind.0));
        self.by_group.insert(kind.0, of_group);
        let is_copied = of_group == Owner::Module && self.evidence.declares_group(kind.0);
        match of_group {
            _ if self.evidence.declares(kind) && !is_copied => Owner::Project,
            Owner::Unknown if self.evidence.declares_name(kind.1) => Owner::Project,
            Owner::Unknown if self.is_of_required_module(kind) => Owner::Module,
            other => other,
        }
    }

    /// Whether go.mod requires a module that is named after a Kind, which lies under none of the project's domains.
    fn is_of_required_module(&self, (group, name): KindName<'_>) -> bool {
        !self.own_domains.is_empty()
            && !self.own_domains.contains(domain(group))
            && self.evidence.required.iter().any(|module| has_name(module, name))
    }

    /// What speaks against `group` being the project's.
    fn of_group(&self, group: &str) -> Owner {
        let (evidence, has_own_domain) = (self.evidence, self.own_domains.contains(domain(group)));
        let has_name = evidence.is_named_after_project(group);
        // A project may keep a copy of the types of a module's old version, beside an API that has its own name.
        let may_be_copy = self.has_namesake && !has_name;
        match self.own_domains.is_empty() {
            true if has_name => Owner::Unknown,
            _ if evidence.declares_group(group) && !may_be_copy => Owner::Unknown,
            _ if evidence.requires(group, has_own_domain || has_name) => Owner::Module,
            false if !has_own_domain && !has_name && !evidence.declares_group(group) => Owner::OtherDomain,
            _ => Owner::Unknown,
        }
    }
}

/// What the project's source says about APIs.
#[derive(Default)]
pub(super) struct Evidence {
    /// The groups that Go packages give as theirs.
    groups: FxHashSet<String>,
    /// For the name of each Kind in Go, the groups of its packages. A package may name none.
    go_kinds: FxHashMap<String, Vec<Option<String>>>,
    /// For the name of each message, its proto packages.
    messages: FxHashMap<String, Vec<String>>,
    modules: Vec<String>,
    /// The modules of others that go.mod requires.
    required: Vec<String>,
}

impl Evidence {
    pub(super) fn of(code: &Corpus) -> Self {
        let modules: Vec<_> = code.go_modules.iter().map(|module| module.path.clone()).collect();
        let required = code.go_modules.iter().flat_map(|module| &module.requires);
        let required = required.filter(|path| !modules.contains(path)).cloned().collect();
        let mut evidence = Self { modules, required, ..Self::default() };
        for (path, files) in &go::gather(&code.go_modules, &code.go_files) {
            // The internal types of a group under a domain that is reserved for examples are there for tests.
            let is_made_up = |(group, _): (&str, &str)| labels(group).last() == Some("example");
            if super::go::is_internal(path) && go::group_version(files).is_some_and(is_made_up) {
                continue;
            }
            let kinds: Vec<_> = files.iter().flat_map(|file| &file.declarations).filter(|it| it.is_kind()).collect();
            let group = go::group_version(files).filter(|_| !kinds.is_empty());
            let group = group.map(|(group, _)| if group.is_empty() { CORE_GROUP } else { group }.to_owned());
            kinds.iter().for_each(|kind| evidence.go_kinds.entry(kind.name.clone()).or_default().push(group.clone()));
            evidence.groups.extend(group);
        }
        for file in &code.proto_files {
            let note = |message: &Declaration<ProtoDetail>| {
                evidence.messages.entry(message.name.clone()).or_default().extend(file.package.clone());
            };
            file.declarations.iter().for_each(note);
        }
        evidence
    }

    /// Whether Go declares the Kind in its group, or proto does in a package that is named after its group.
    fn declares(&self, (group, name): KindName<'_>) -> bool {
        let is_of_group = |package: &String| labels(group).all(|label| package.split('.').any(|word| word == label));
        self.go_kinds.get(name).is_some_and(|groups| groups.iter().any(|own| own.as_deref() == Some(group)))
            || group.contains('.') && self.messages.get(name).is_some_and(|packages| packages.iter().any(is_of_group))
    }

    /// Whether Go declares a Kind of this name without saying of which group.
    fn declares_name(&self, name: &str) -> bool {
        self.go_kinds.get(name).is_some_and(|groups| groups.contains(&None))
    }

    pub(super) fn has_groups(&self) -> bool {
        !self.groups.is_empty()
    }

    pub(super) fn declares_domain(&self, group: &str) -> bool {
        self.groups.iter().any(|own| domain(own) == domain(group))
    }

    fn declares_group(&self, group: &str) -> bool {
        self.groups.contains(group)
    }

    /// The groups in Go that have the project's name.
    pub(super) fn own_groups(&self) -> impl Iterator<Item = &str> {
        self.groups.iter().map(String::as_str).filter(|group| self.is_named_after_project(group))
    }

    /// Whether go.mod requires a module of the repository `OWNER/NAME` on GitHub.
    pub(super) fn requires_repository(&self, repository: &str) -> bool {
        let is_in_it = |module: &String| {
            module
                .strip_prefix("github.com/")
                .is_some_and(|it| FilePath::new(it).below(repository).is_some() || it == repository)
        };
        self.required.iter().any(is_in_it) && !self.modules.iter().any(is_in_it)
    }

    /// Whether Go adds Kinds to a `group` that is named after the owner of a required module, and not after the project.
    pub(super) fn shares_group(&self, group: &str) -> bool {
        let is_of_maker = |module: &String| module.split('/').take(2).eq(["github.com", maker(group)]);
        self.declares_group(group) && !self.is_named_after_project(group) && self.required.iter().any(is_of_maker)
    }

    pub(super) fn builds_on_kubernetes(&self) -> bool {
        self.required.iter().any(|path| path == KUBERNETES_API)
    }

    /// Whether the project has the source of Kubernetes' own API, of which `kinds` are part.
    pub(super) fn is_kubernetes<'a>(&self, mut kinds: impl Iterator<Item = KindName<'a>>) -> bool {
        self.modules.iter().any(|path| path == KUBERNETES_API)
            || !self.builds_on_kubernetes() && kinds.any(|kind| self.declares(kind) || self.declares_name(kind.1))
    }

    /// Whether go.mod requires a module that is named after `group`, as `sigs.k8s.io/gateway-api` is after
    /// `gateway.networking.k8s.io`. Under a domain that is not the project's own, the domain's name is enough.
    fn requires(&self, group: &str, is_under_own_domain: bool) -> bool {
        let (first, owner) = (labels(group).next().unwrap_or_default(), labels(group).last().unwrap_or_default());
        let is_shared = SHARED_DOMAINS.contains(&owner);
        let owner = if owner == "x-k8s" { "k8s" } else { owner };
        self.required
            .iter()
            .any(|module| has_name(module, owner) && (has_name(module, first) || !is_shared && !is_under_own_domain))
    }

    /// Whether the domain of `group` has the name of the project or of its makers.
    fn is_named_after_project(&self, group: &str) -> bool {
        let name = maker(group);
        // `github.com/acme-tea/pot` only builds on the `tea` of `github.com/tea/leaf`.
        let is_part = |module: &String| module.split(['/', '.']).any(|part| part.eq_ignore_ascii_case(name));
        self.modules
            .iter()
            .any(|module| is_part(module) || has_name(module, name) && !self.required.iter().any(is_part))
    }
}

/// The names and the texts of the constants in the Go of `code`, published or not.
pub(super) fn constants(code: &Corpus) -> HashSet<String> {
    let declarations = code.go_files.iter().flat_map(|file| &file.declarations);
    let values = declarations.filter(|it| matches!(it.detail.kind, go::GoKind::Const | go::GoKind::Var));
    values.flat_map(|it| [&it.name, it.detail.value.trim_matches('"')]).map(str::to_owned).collect()
}

pub(super) fn is_of_kubernetes(definition: &str) -> bool {
    KUBERNETES_DEFINITIONS.iter().any(|start| definition.starts_with(start))
}

/// The end of `group` that one owner has: `example.org` of `kettle.example.org`, and all of `cluster.x-k8s.io`.
fn domain(group: &str) -> &str {
    let is_shared = labels(group).last().is_some_and(|owner| SHARED_DOMAINS.contains(&owner));
    group.rmatch_indices('.').nth(1 + usize::from(is_shared)).map_or(group, |(at, _)| &group[at + 1..])
}

/// The name in the domain of `group`: `example` of `kettle.example.org`.
fn maker(group: &str) -> &str {
    domain(group).split('.').next().unwrap_or_default()
}

/// The parts of `group` before its top-level domain.
fn labels(group: &str) -> impl Iterator<Item = &str> {
    group.rsplit_once('.').map_or(group, |(labels, _)| labels).split('.')
}

/// Whether a part of the path of `module`, or a word of one, is `name`. Hyphens do not count.
fn has_name(module: &str, name: &str) -> bool {
    let is_it = |part: &str| {
        let letters = |text: &str| text.replace('-', "").to_ascii_lowercase();
        letters(part) == letters(name)
    };
    module.split(['/', '.']).any(|part| is_it(part) || part.split('-').any(is_it))
}
