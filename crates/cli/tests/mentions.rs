//! Which field a name or a path in a guide means.

use serde_json::{Value as Json, json};

use crate::support::Project;

/// An object with a field at each of the dotted `paths`. Each has a description of its own.
fn object(kind: &str, paths: &[&str]) -> Json {
    let mut root = json!({"type": "object"});
    for path in paths {
        let leaf = path.split('.').fold(&mut root, |holder, name| &mut holder["properties"][name]);
        *leaf = json!({"type": "string", "description": format!("Of {kind}, {path}.")});
    }
    root
}

fn crd(kind: &str, paths: &[&str]) -> String {
    let versions = json!([{"name": "v1", "served": true, "schema": {"openAPIV3Schema": object(kind, paths)}}]);
    let spec = json!({"group": "example.org", "names": {"kind": kind}, "versions": versions});
    serde_json::to_string_pretty(&json!({"kind": "CustomResourceDefinition", "spec": spec})).unwrap()
}

/// Checks that each guide mentions just the field beside it, or none.
#[track_caller]
fn check(cases: &[(&str, &str)]) {
    let kettle = [
        "spec.descaleAfterDays",
        "spec.limits.maxWaterHeat",
        "spec.nodeSelector",
        "spec.lid.sealType",
        "spec.spout.sealType",
        "spec.plumbing.drain.tankID",
        "spec.tls.key",
        "spec.spout.minReplicas",
        "spec.lid.whistlePolicy.pitch",
        "spec.spout.whistlePolicy.pitch",
        "spec.warmUpSeconds",
        "status.lastBoil.heatSourceName",
    ];
    let project = Project::of(&[
        ("crds/kettle.json", &crd("Kettle", &kettle)),
        ("crds/tea-urn.json", &crd("TeaUrn", &["spec.limits.maxWaterHeat", "spec.tankID", "spec.warmUpSeconds"])),
        ("crds/rack.json", &crd("SpareCupRack", &["status.conditions", "spec.selector"])),
    ]);
    for (index, (guide, _)) in cases.iter().enumerate() {
        project.write(&format!("docs/case{index}.md"), guide);
    }
    let symbols = project.export("symbols");
    for (index, (guide, wanted)) in cases.iter().enumerate() {
        let is_here = |url: &Json| url.as_str().unwrap().starts_with(&format!("/case{index}/"));
        let mentioned = symbols.iter().filter(|symbol| symbol["mentioned_in"].as_array().unwrap().iter().any(is_here));
        let ids = mentioned.map(|symbol| symbol["id"].as_str().unwrap().rsplit('/').next().unwrap());
        assert_eq!(ids.filter(|id| id.contains('.')).collect::<Vec<_>>().join(" "), *wanted, "{guide}");
    }
}

#[test]
fn a_name_that_one_field_has_is_linked_unless_it_is_said_to_be_something_else() {
    check(&[
        ("Set `descaleAfterDays` first.", "Kettle.spec.descaleAfterDays"),
        ("Pass the `descaleAfterDays` flag.", ""),
        ("Set `descaleAfterDays` in the StorageClass.", ""),
        ("In the `BrewClass`, set `descaleAfterDays`.", ""),
        ("# Helm values\n\nSet `descaleAfterDays`.", ""),
        ("Set `descaleAfterDays`:\n\n```yaml\napiVersion: v1\nkind: ConfigMap\ndata:\n  descaleAfterDays: x\n```", ""),
        ("A Kettle reads `tls.key`.", ""),
        ("Set a `nodeSelector`.", ""),
        ("Give the Kettle a `nodeSelector`.", "Kettle.spec.nodeSelector"),
        ("Set `minReplicas`.", ""),
        ("A spout has `minReplicas`.", "Kettle.spec.spout.minReplicas"),
        ("In the chart, set `descaleAfterDays`.", ""),
        ("Set `descaleAfterDays`:\n\n```yaml\ndaemon:\n  descaleAfterDays: 3\n```", ""),
        ("`heatSourceName` is gone.", ""),
        ("The status has a `heatSourceName`.", "Kettle.status.lastBoil.heatSourceName"),
        ("A SpareCupRack has a `spec.selector`.", "SpareCupRack.spec.selector"),
        ("A SpareCupRack makes a Service with a `spec.selector`.", ""),
        ("See `status.conditions` of the SCR.", "SpareCupRack.status.conditions"),
    ]);
}

#[test]
fn the_nearest_evidence_chooses_among_the_fields_of_a_name() {
    let example = "```yaml\napiVersion: example.org/v1\nkind: Kettle\nspec:\n  limits:\n    maxWaterHeat: high\n```";
    check(&[
        ("# Tea urns\n\nSet `maxWaterHeat`.", "TeaUrn.spec.limits.maxWaterHeat"),
        ("# Tea urns\n\nA Kettle has `maxWaterHeat`.", "Kettle.spec.limits.maxWaterHeat"),
        (&format!("# A\n## TeaUrn tuning\n\nSet `spec.limits`:\n\n{example}"), "Kettle.spec.limits"),
        (&format!("# A\n## First\n\n{example}\n\n## Tea urns\n\nSet `spec.limits`."), "TeaUrn.spec.limits"),
        ("# Kettles\n\nSet `sealType`.", ""),
        ("# Kettles\n## The spout\n\nSet `sealType`.", "Kettle.spec.spout.sealType"),
        ("Set `tankID` to the namespace that has the Kettle.", ""),
        ("The drain of a Kettle has a `tankID`.", "Kettle.spec.plumbing.drain.tankID"),
    ]);
}

#[test]
fn a_setting_that_is_declared_several_times_leads_to_the_first() {
    check(&[
        ("Set `warmUpSeconds`.", "Kettle.spec.warmUpSeconds"),
        ("A TeaUrn and a Kettle have `warmUpSeconds`.", "TeaUrn.spec.warmUpSeconds"),
        ("Set `whistlePolicy`.", "Kettle.spec.lid.whistlePolicy"),
    ]);
}

#[test]
fn a_field_that_the_main_version_lacks_is_found_in_another() {
    let version =
        |name, paths| json!({"name": name, "served": true, "schema": {"openAPIV3Schema": object("Urn", paths)}});
    let versions =
        [version("v1", &["spec.warmUpSeconds"]), version("v1beta1", &["spec.warmUpSeconds", "spec.coalPerHour"])];
    let spec = json!({"group": "example.org", "names": {"kind": "Urn"}, "versions": versions});
    let crd = json!({"kind": "CustomResourceDefinition", "spec": spec}).to_string();
    let project = Project::of(&[("crds/urn.json", &crd), ("docs/a.md", "`coalPerHour` is now `warmUpSeconds`.")]);
    for id in ["v1beta1/Urn.spec.coalPerHour", "v1/Urn.spec.warmUpSeconds"] {
        assert_eq!(project.symbol(&format!("api:example.org/{id}"))["mentioned_in"], json!(["/a/"]), "{id}");
    }
}

#[test]
fn a_value_is_not_taken_for_the_go_type_of_its_name() {
    let go = "// +groupName=example.org\npackage v1\ntype SlowBoil struct {\nHeat int `json:\"heat\"`\n}\n";
    let mentions = |guide| {
        let project = Project::of(&[("go.mod", "module example.org/a"), ("api/v1/types.go", go), ("docs/a.md", guide)]);
        project.symbol("go:example.org/a/api/v1.SlowBoil")["mentioned_in"].clone()
    };
    assert_eq!([mentions("A `SlowBoil` is quiet."), mentions("Default: `SlowBoil`.")], [json!(["/a/"]), json!([])]);
}
