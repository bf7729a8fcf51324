//! The versions of built-in Kinds that Kubernetes no longer serves.

const WORKLOADS: &[&str] = &["ControllerRevision", "DaemonSet", "Deployment", "ReplicaSet", "StatefulSet"];
const FLOW_CONTROL: &[&str] = &["FlowSchema", "PriorityLevelConfiguration"];

/// An `apiVersion`, the minor version of Kubernetes that stopped serving it, and the Kinds that this holds for.
#[rustfmt::skip]
const REMOVED: &[(&str, u8, &[&str])] = &[
    ("apps/v1beta1", 16, WORKLOADS),
    ("apps/v1beta2", 16, WORKLOADS),
    ("extensions/v1beta1", 16, &["DaemonSet", "Deployment", "NetworkPolicy", "PodSecurityPolicy", "ReplicaSet"]),
    ("extensions/v1beta1", 22, &["Ingress"]),
    ("admissionregistration.k8s.io/v1beta1", 22, &["MutatingWebhookConfiguration", "ValidatingWebhookConfiguration"]),
    ("apiextensions.k8s.io/v1beta1", 22, &["CustomResourceDefinition"]),
    ("apiregistration.k8s.io/v1beta1", 22, &["APIService"]),
    ("authentication.k8s.io/v1beta1", 22, &["TokenReview"]),
    ("authorization.k8s.io/v1beta1", 22, &["LocalSubjectAccessReview", "SelfSubjectAccessReview", "SubjectAccessReview"]),
    ("certificates.k8s.io/v1beta1", 22, &["CertificateSigningRequest"]),
    ("coordination.k8s.io/v1beta1", 22, &["Lease"]),
    ("networking.k8s.io/v1beta1", 22, &["Ingress", "IngressClass"]),
    ("rbac.authorization.k8s.io/v1beta1", 22, &["ClusterRole", "ClusterRoleBinding", "Role", "RoleBinding"]),
    ("scheduling.k8s.io/v1beta1", 22, &["PriorityClass"]),
    ("storage.k8s.io/v1beta1", 22, &["CSIDriver", "CSINode", "StorageClass", "VolumeAttachment"]),
    ("autoscaling/v2beta1", 25, &["HorizontalPodAutoscaler"]),
    ("batch/v1beta1", 25, &["CronJob"]),
    ("discovery.k8s.io/v1beta1", 25, &["EndpointSlice"]),
    ("events.k8s.io/v1beta1", 25, &["Event"]),
    ("node.k8s.io/v1beta1", 25, &["RuntimeClass"]),
    ("policy/v1beta1", 25, &["Eviction", "PodDisruptionBudget", "PodSecurityPolicy"]),
    ("autoscaling/v2beta2", 26, &["HorizontalPodAutoscaler"]),
    ("flowcontrol.apiserver.k8s.io/v1beta1", 26, FLOW_CONTROL),
    ("storage.k8s.io/v1beta1", 27, &["CSIStorageCapacity"]),
    ("flowcontrol.apiserver.k8s.io/v1beta2", 29, FLOW_CONTROL),
    ("flowcontrol.apiserver.k8s.io/v1beta3", 32, FLOW_CONTROL),
    ("admissionregistration.k8s.io/v1beta1", 34, &["ValidatingAdmissionPolicy", "ValidatingAdmissionPolicyBinding"]),
    ("networking.k8s.io/v1beta1", 37, &["IPAddress", "ServiceCIDR"]),
    ("storage.k8s.io/v1beta1", 37, &["VolumeAttributesClass"]),
];

/// The minor version of Kubernetes that stopped serving the Kind `name` in `api_version`, if one did.
pub(crate) fn removal(api_version: &str, name: &str) -> Option<u8> {
    let row = REMOVED.iter().find(|(removed, _, kinds)| *removed == api_version && kinds.contains(&name));
    row.map(|(_, minor, _)| *minor)
}

/// Whether `name` is that of a Kind with a removed version.
pub(crate) fn was_kind(name: &str) -> bool {
    REMOVED.iter().any(|(_, _, kinds)| kinds.contains(&name))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_table_of_kinds_has_no_removed_version() {
        for kind in super::super::kinds() {
            assert_eq!(super::removal(&kind.api_version(), &kind.name), None, "{}", kind.id());
        }
    }
}
