//! Finds what is wrong with an `apiVersion` and a `kind` that name no known schema. Most are simply another project's.

use portolan_model::{
    Code,
    manifest::is_placeholder,
    schema::{CORE_GROUP, Kind, Origin, version_priority},
    yaml::Yaml,
};

use super::{Checker, fault::Fault, is_misspelling, walk::Extent};
use crate::builtin;

impl Checker {
    /// The fault of `object`, if its version is gone, its group is another or its Kind is misspelt.
    pub(super) fn misnamed(&self, object: &Yaml, extent: Extent, may_be_old: bool) -> Option<Fault> {
        let [version_node, name_node] =
            ["apiVersion", "kind"].map(|key| object.get(key).filter(|it| !is_placeholder(it)));
        let (version_node, name_node) = (version_node?, name_node?);
        let (written, name) = (version_node.text()?, name_node.text()?);
        let (group, version) = written.rsplit_once('/').unwrap_or((CORE_GROUP, written));
        let no_version = || Fault::at(version_node, Code::InvalidExample, format!("{name} has no version `{version}`"));
        let advice = |kind: &Kind| format!("write `{}`", kind.api_version());

        let mut declared =
            self.called(name).filter(|kind| kind.group == group && kind.origin == Origin::Crd).peekable();
        if declared.peek().is_some() {
            let hint = declared.find(|kind| !kind.resource.unserved).map(advice);
            // A guide may show an old version on purpose, to say how to leave it. A copy of another's CRD may lag.
            let is_imported = self.is_for_examples && !self.own.iter().any(|kind| kind.group == group);
            return Some(Fault { hint, is_doubtful: extent != Extent::Whole || is_imported, ..no_version() });
        }
        let newest = |is_in_group: &dyn Fn(&Kind) -> bool| {
            let namesakes = self.built_in().filter(|kind| kind.name == name && is_in_group(kind));
            namesakes.min_by_key(|kind| version_priority(&kind.version))
        };
        if let Some(minor) = builtin::removal(written, name).filter(|_| self.is_for_examples) {
            let message = format!("Kubernetes 1.{minor} removed {name} from `{written}`");
            let successor = newest(&|kind| kind.group == group).or_else(|| newest(&|_| true));
            let hint = Some(successor.map_or_else(|| "no other version has it".to_owned(), advice));
            let fault = Fault::at(version_node, Code::InvalidExample, message);
            return Some(Fault { hint, is_doubtful: may_be_old, ..fault });
        }
        // A Kind that is not yet stable may have a version that is newer than the table.
        if let Some(kind) = newest(&|kind| kind.group == group).filter(|kind| !kind.version.contains('a')) {
            return Some(Fault { hint: Some(advice(kind)), is_doubtful: may_be_old, ..no_version() });
        }
        if let Some(kind) = newest(&|_| written == "v1" || written == "apps/v1") {
            let fault = Fault::at(version_node, Code::InvalidExample, format!("`{written}` has no Kind {name}"));
            return Some(Fault { hint: Some(advice(kind)), ..fault });
        }
        let mut in_group =
            self.own.iter().map(|kind| &**kind).chain(self.built_in()).filter(|kind| kind.group == group);
        let meant = in_group.find(|kind| is_misspelling(name, &kind.name))?;
        let fault = Fault::at(name_node, Code::InvalidExample, format!("`{written}` has no Kind {name}"));
        let is_known = meant.name == name || self.called(name).any(|kind| kind.group == group);
        (!is_known).then(|| Fault { hint: Some(format!("did you mean `{}`?", meant.name)), ..fault })
    }
}
