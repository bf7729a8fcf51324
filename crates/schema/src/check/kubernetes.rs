//! The checks of built-in Kinds that the API server has in Go, as far as guides commonly get them wrong.

use portolan_model::{
    manifest::is_placeholder,
    yaml::{Value as Shape, Yaml},
};

use super::{
    fault::Cause,
    walk::{Mode, Walk},
};

impl Walk<'_> {
    /// Whether the Kind is a built-in one whose objects are stored, and so need a name. A review is only a question.
    pub(super) fn is_stored_built_in(&self) -> bool {
        self.is_kubernetes && self.kind.resource.namespaced.is_some() && !self.kind.name.ends_with("Review")
    }

    /// Checks `node`, which fits the schema of the Go type called `type_name`.
    pub(super) fn beyond_schema(&mut self, label: &Yaml, node: &Yaml, type_name: &str, mode: Mode) {
        let has_no_address = || node.text_of("clusterIP") == Some("None") || node.get("externalName").is_some();
        let needed: &[&str] = match type_name {
            "Container" => &["image"],
            "PodTemplateSpec" => &["spec"],
            "PersistentVolumeClaimSpec" => &["accessModes", "resources"],
            "ServiceSpec" if !has_no_address() && node.get("clusterIPs").is_none() => &["ports"],
            _ => &[],
        };
        for name in needed.iter().filter(|name| node.get(name).is_none_or(|value| value.value == Shape::Null)) {
            self.lacks(label, name, mode);
        }
        match type_name {
            "ObjectMeta" => self.labels(node, mode),
            "DaemonSetSpec" | "DeploymentSpec" | "ReplicaSetSpec" | "StatefulSetSpec" => self.selector(node, mode),
            "JobSpec" => self.restart_policy(label, node, mode),
            _ => {}
        }
    }

    /// A workload's selector must select the Pods that it makes.
    fn selector(&mut self, spec: &Yaml, mode: Mode) {
        let Some(selector) = spec.get("selector").filter(|node| matches!(node.value, Shape::Map(_))) else { return };
        let wanted = selector.get("matchLabels").map_or(&[][..], Yaml::entries);
        let labels = spec.at(&["template", "metadata", "labels"]);
        self.inside(format_args!(".selector"), |walk| {
            if selector.entries().is_empty() {
                walk.absent(selector, mode, Cause::Value, |subject| format!("{subject} must not be empty"));
            }
            for (key, value) in wanted.iter().filter(|(key, value)| !is_placeholder(key) && !is_placeholder(value)) {
                let (name, text) = (key.text().unwrap_or_default(), value.text().unwrap_or_default());
                let predicate = format!("asks for the label `{name}: {text}`, which the Pod template lacks");
                match labels.and_then(|labels| labels.get(name)) {
                    Some(own) if is_placeholder(own) || own.text().unwrap_or_default() == text => {}
                    Some(_) => _ = walk.invalid(key, &predicate),
                    None if labels.is_some_and(is_placeholder) => {}
                    None => walk.absent(key, mode, Cause::Value, |subject| format!("{subject} {predicate}")),
                }
            }
        });
    }

    /// A Job's Pods must end, and by default a Pod is always restarted.
    fn restart_policy(&mut self, label: &Yaml, spec: &Yaml, mode: Mode) {
        const PREDICATE: &str = "must be `Never` or `OnFailure` in a Job";
        let Some(pod) = spec.at(&["template", "spec"]).filter(|pod| !is_placeholder(pod)) else { return };
        self.inside(format_args!(".template.spec.restartPolicy"), |walk| match pod.get("restartPolicy") {
            Some(policy) if policy.text() == Some("Always") => _ = walk.invalid(policy, PREDICATE),
            Some(_) => {}
            None => walk.absent(label, mode, Cause::Value, |subject| format!("{subject} {PREDICATE}")),
        });
    }
}
