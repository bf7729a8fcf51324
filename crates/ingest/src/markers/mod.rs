//! The `+marker` lines of Go and proto comments: what they mean, and the prose that is left without them.

mod prose;
mod value;

use portolan_model::{
    declaration::Markers,
    field::{Constraints, Rule},
};

pub(crate) use self::prose::{Style, Taken, markdown, take_comment, unindent};

/// Markers that steer code generators, and say nothing to a reader.
const FOR_GENERATORS: [&str; 14] = [
    "build",
    "genclient",
    "genconversion",
    "protobuf",
    "groupName",
    "groupGoName",
    "versionName",
    "kubebuilder:object",
    "kubebuilder:scaffold",
    "kubebuilder:skip",
    "kubebuilder:rbac",
    "kubebuilder:ac",
    "k8s:conversion-fn",
    "k8s:openapi-model-package",
];

/// Reads markers, each without its `+`. Gives nothing if they say nothing.
pub(crate) fn parse_markers(lines: &[&str]) -> Option<Markers> {
    let mut lines: Vec<_> = lines.iter().map(|line| without_wrappers(line)).collect();
    // The later marker wins, and controller-gen's own beat the common ones.
    lines.sort_by_key(|line| match name_and_value(line).0 {
        "optional" | "k8s:optional" => 1,
        "kubebuilder:validation:Required" | "kubebuilder:default" => 2,
        "kubebuilder:validation:Optional" => 3,
        _ => 0,
    });
    let mut markers = Markers::default();
    for line in lines {
        let (name, text) = name_and_value(line);
        let is_known = add_meaning(&mut markers, name, text)
            || add_constraint(&mut markers.constraints, line)
            || add_item_constraint(&mut markers, line)
            || add_kind_fact(&mut markers, line).is_some();
        if !is_known && !name.contains("-gen") && !FOR_GENERATORS.iter().any(|start| name.starts_with(start)) {
            markers.facts.push(("Markers", format!("+{line}")));
        }
    }
    (markers != Markers::default()).then_some(markers)
}

/// A `+k8s:` tag without its trailing comment, and without the stability level around it.
fn without_wrappers(line: &str) -> &str {
    if !line.starts_with("k8s:") {
        return line;
    }
    let line = line.split_once(" #").filter(|(tag, _)| tag.matches('"').count() % 2 == 0).map_or(line, |(tag, _)| tag);
    let is_level = line.starts_with("k8s:alpha") || line.starts_with("k8s:beta");
    line.split_once("=+").filter(|_| is_level).map_or(line, |(_, inner)| inner).trim_end()
}

fn name_and_value(line: &str) -> (&str, &str) {
    let (name, text) = line.split_at(line.find(['=', '(', ' ']).unwrap_or(line.len()));
    (name.trim_end_matches(':'), text.trim_start().strip_prefix('=').unwrap_or(text).trim())
}

fn add_meaning(markers: &mut Markers, name: &str, text: &str) -> bool {
    let is_set = text != "false";
    let mut badge = |label| markers.badges.extend((!markers.badges.contains(&label)).then_some(label));
    match name {
        "immutable" | "k8s:immutable" => badge("immutable"),
        "union" => badge("union"),
        "unionDiscriminator" | "k8s:unionDiscriminator" => badge("union discriminator"),
        "unionMember" | "k8s:unionMember" => badge("union member"),
        "kubebuilder:storageversion" => badge("storage"),
        "kubebuilder:unservedversion" | "kubebuilder:skipversion" => badge("not served"),
        "kubebuilder:validation:Schemaless" => badge("schemaless"),
        "optional" | "k8s:optional" | "kubebuilder:validation:Optional" => markers.required = Some(!is_set),
        "required" | "k8s:required" | "kubebuilder:validation:Required" => markers.required = Some(is_set),
        "enum" | "k8s:enum" => markers.is_enum = true,
        "hidefromdoc" | "kubebuilder:hidefromdoc" => markers.hidden = is_set,
        "deprecated" | "kubebuilder:deprecatedversion" => markers.deprecated = true,
        "kubebuilder:validation:Type" => markers.wire_type = Some(value::string(text)),
        "kubebuilder:validation:XIntOrString" => markers.wire_type = Some("integer or string".to_owned()),
        "default" if text.starts_with("ref(") => {
            markers.default_constant = Some(text["ref(".len()..].trim_end_matches(')').to_owned());
        }
        "genclient:nonNamespaced" => markers.facts.push(("Scope", "Cluster".to_owned())),
        _ => return add_fact(markers, name, text),
    }
    true
}

fn add_fact(markers: &mut Markers, name: &str, text: &str) -> bool {
    let label = match name {
        "kubebuilder:validation:ExactlyOneOf" => "Exactly one of",
        "kubebuilder:validation:AtMostOneOf" => "At most one of",
        "kubebuilder:validation:AtLeastOneOf" => "At least one of",
        "kubebuilder:title" => "Title",
        "k8s:update" => "On update",
        "k8s:prerelease-lifecycle-gen:introduced" => "Introduced in",
        "k8s:prerelease-lifecycle-gen:deprecated" => "Deprecated in",
        "k8s:prerelease-lifecycle-gen:removed" => "Removed in",
        "k8s:prerelease-lifecycle-gen:replacement" => "Replaced by",
        _ => return false,
    };
    let text = value::string(text.trim_matches(['{', '}']));
    markers.facts.push((label, text.replace(';', ", ")));
    true
}

/// Adds what a marker with named arguments says of a Kind.
fn add_kind_fact(markers: &mut Markers, line: &str) -> Option<()> {
    let (name, text) = line.strip_prefix("kubebuilder:")?.split_once(':')?;
    let argument = |wanted| value::arguments(text).find(|(name, _)| *name == wanted).map(|pair| value::string(pair.1));
    match name {
        "resource" => {
            let labels =
                [("path", "Plural"), ("scope", "Scope"), ("shortName", "Short names"), ("categories", "Categories")];
            for (name, label) in labels {
                let values = argument(name).unwrap_or_default();
                let values = values.trim_matches(['{', '}']).split([';', ',']).filter(|value| !value.is_empty());
                markers.facts.extend(values.map(|value| (label, value::string(value))));
            }
        }
        "subresource" => markers.facts.push(("Subresources", text.split(':').next()?.to_owned())),
        "printcolumn" => {
            markers.facts.push(("Printer columns", format!("{}: {}", argument("name")?, argument("JSONPath")?)));
        }
        "selectablefield" => markers.facts.push(("Selectable fields", argument("JSONPath")?)),
        "metadata" => markers.facts.push(("Metadata", value::string(text.split_once('=')?.1))),
        "externalDocs" => markers.facts.push(("See also", argument("url")?)),
        "deprecatedversion" => {
            markers.deprecated = true;
            markers.facts.extend(argument("warning").map(|warning| ("Warning", warning)));
        }
        _ => return None,
    }
    Some(())
}

fn add_item_constraint(markers: &mut Markers, line: &str) -> bool {
    let of_kubebuilder = line.strip_prefix("kubebuilder:validation:items:");
    let Some(inner) = of_kubebuilder.or_else(|| line.strip_prefix("k8s:eachVal=+")) else { return false };
    add_constraint(markers.items.get_or_insert_default(), inner)
}

fn add_constraint(constraints: &mut Constraints, line: &str) -> bool {
    let families = ["kubebuilder:validation:", "kubebuilder:pruning:", "kubebuilder:", "k8s:validation:", "k8s:"];
    let line = families.iter().find_map(|family| line.strip_prefix(family)).unwrap_or(line);
    if let Some(arguments) = line.strip_prefix("XValidation:") {
        constraints.rules.push(rule(arguments));
        return true;
    }
    let (name, text) = name_and_value(line);
    let (is_set, string) = (text != "false", || Some(value::string(text)));
    let (number, count) = (|| value::number(text), || value::string(text).parse().ok());
    match name.to_ascii_lowercase().as_str() {
        "default" => constraints.default = Some(value::any(text)),
        "example" => constraints.example = Some(value::any(text)),
        "enum" => constraints.allowed = value::list(text),
        "format" => constraints.format = string(),
        "pattern" => constraints.pattern = string(),
        "minimum" => constraints.minimum = number(),
        "maximum" => constraints.maximum = number(),
        "exclusiveminimum" => constraints.exclusive_minimum = is_set,
        "exclusivemaximum" => constraints.exclusive_maximum = is_set,
        "multipleof" => constraints.multiple_of = number(),
        "minlength" => constraints.length.min = count(),
        "maxlength" => constraints.length.max = count(),
        "minitems" => constraints.items.min = count(),
        "maxitems" => constraints.items.max = count(),
        "minproperties" => constraints.properties.min = count(),
        "maxproperties" => constraints.properties.max = count(),
        "uniqueitems" => constraints.unique_items = is_set,
        "nullable" => constraints.nullable = is_set,
        "listtype" => constraints.list_type = string(),
        "listmapkey" => {
            // A key is often given twice, once for each generator.
            let is_new = |key: &String| !constraints.list_map_keys.iter().rev().take(16).any(|known| known == key);
            let key = string().filter(is_new);
            constraints.list_map_keys.extend(key);
        }
        "maptype" | "structtype" => constraints.map_type = string(),
        "patchstrategy" => constraints.patch_strategy = string(),
        "patchmergekey" => constraints.patch_merge_key = string(),
        "preserveunknownfields" | "xpreserveunknownfields" => constraints.preserve_unknown_fields = is_set,
        "embeddedresource" | "xembeddedresource" => constraints.embedded_resource = is_set,
        "featuregate" => constraints.feature_gates.extend(text.split([',', ';']).map(value::string)),
        _ => return false,
    }
    true
}

fn rule(arguments: &str) -> Rule {
    let mut rule = Rule::default();
    for (name, text) in value::arguments(arguments) {
        let text = value::string(text);
        match name {
            "rule" => rule.rule = text,
            "message" => rule.message = Some(text),
            "messageExpression" => rule.message_expression = Some(text),
            "reason" => rule.reason = Some(text),
            "fieldPath" => rule.field_path = Some(text),
            "optionalOldSelf" => rule.optional_old_self = text == "true",
            _ => {}
        }
    }
    rule
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn parsed(lines: &[&str]) -> Markers {
        parse_markers(lines).unwrap_or_default()
    }

    #[test]
    fn presence_follows_controller_gens_order() {
        assert_eq!(parsed(&["optional", "required"]).required, Some(false));
        assert_eq!(parsed(&["kubebuilder:validation:Required", "optional"]).required, Some(true));
        assert_eq!(parsed(&["k8s:alpha(since: \"1.36\")=+k8s:required # why"]).required, Some(true));
    }

    #[test]
    fn values_have_several_spellings() {
        for (marker, wanted) in [
            ("default=\"TCP\"", json!("TCP")),
            ("kubebuilder:default:=Always", json!("Always")),
            ("kubebuilder:default=false", json!(false)),
            ("kubebuilder:default={a,\"b,c\"}", json!(["a", "b,c"])),
            ("kubebuilder:default={{path: {type: \"A:B\", n: 1}}}", json!([{"path": {"type": "A:B", "n": 1}}])),
        ] {
            assert_eq!(parsed(&[marker]).constraints.default, Some(wanted), "{marker}");
        }
        assert_eq!(parsed(&["kubebuilder:default=1", "default=2"]).constraints.default, Some(json!(1)));
        assert_eq!(
            parsed(&["kubebuilder:validation:Enum=A;\"\";301"]).constraints.allowed,
            [json!("A"), json!(""), json!(301)]
        );
    }

    #[test]
    fn patterns_and_rules_keep_their_punctuation() {
        let markers = parsed(&[
            r"kubebuilder:validation:Pattern=`^(a|b){1,2}\.;=$`",
            r#"kubebuilder:validation:XValidation:message="a, \"b\"",rule="self == ''""#,
            "kubebuilder:validation:items:MaxLength=5",
        ]);
        assert_eq!(markers.constraints.pattern.as_deref(), Some(r"^(a|b){1,2}\.;=$"));
        let rule = &markers.constraints.rules[0];
        assert_eq!((rule.rule.as_str(), rule.message.as_deref()), ("self == ''", Some("a, \"b\"")));
        assert_eq!(markers.items.map(|items| items.length.max), Some(Some(5)));
    }

    #[test]
    fn generators_markers_are_silent_and_unknown_ones_are_kept() {
        assert_eq!(parse_markers(&["genclient", "k8s:deepcopy-gen=package", "protobuf.nullable=true"]), None);
        assert_eq!(parsed(&["acme:tier=gold"]).facts, [("Markers", "+acme:tier=gold".to_owned())]);
    }
}
