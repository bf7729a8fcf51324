//! A property of `diff`: after changes that it does not call breaking, each object that was accepted still is.
//!
//! The objects are like stored ones, so they have a `null` only where the old schema allows it.

use std::sync::Arc;

use fastrand::Rng;
use portolan_ingest::{
    schema::{crd_documents, parse_crd_document},
    yaml::parse_json,
};
use portolan_model::{
    FilePath, Report,
    config::Tags,
    manifest::Manifest,
    schema::{Kind, Snapshot},
};
use portolan_schema::{
    check::{Checker, on_deep_stacks},
    diff::diff,
};
use serde_json::{Value as Json, json};

const NAMES: [&str; 3] = ["a", "b", "c"];
const KEEPS: &str = "x-kubernetes-preserve-unknown-fields";

fn pick(random: &mut Rng, choices: &Json) -> Json {
    random.choice(choices.as_array().unwrap()).unwrap().clone()
}

fn schema(random: &mut Rng, depth: usize) -> Json {
    let mut made = match random.u8(if depth == 0 { 0..5 } else { 0..10 }) {
        0 => json!({"type": "string"}),
        1 => json!({"type": "integer"}),
        2 => json!({"type": "number"}),
        3 => json!({"x-kubernetes-int-or-string": true}),
        4 => json!({KEEPS: true}),
        5 => json!({"type": "array", "items": schema(random, depth - 1)}),
        6 => json!({"type": "object", "additionalProperties": schema(random, depth - 1)}),
        _ => json!({"type": "object", "properties": {"a": schema(random, depth - 1)}}),
    };
    (0..random.u8(..3)).for_each(|_| change_keyword(random, &mut made));
    made
}

/// The keywords that suit a type, each with some values.
fn keywords(json_type: Option<&str>, name: &str) -> Json {
    let choices = json!([[{"required": ["a"]}], [{"required": ["a"]}, {"required": [name]}]]);
    match json_type {
        Some("string") => json!({
            "minLength": [1, 2], "maxLength": [1, 4], "pattern": ["^a", "^[a-z]*$"], "enum": [["a"], ["a", "bb"]],
            "format": ["date", "ipv4", "password"], "default": ["a"], "nullable": [true],
            "x-kubernetes-validations": [[{"rule": "self != 'bb'"}]],
        }),
        Some("integer" | "number") => json!({
            "minimum": [0, 2], "maximum": [2, 6], "exclusiveMinimum": [true], "exclusiveMaximum": [true],
            "multipleOf": [2, 3, 6], "format": ["int32", "int64"], "enum": [[2], [2, 3]], "type": ["integer", "number"],
        }),
        Some("array") => json!({
            "minItems": [1], "maxItems": [1, 2], "x-kubernetes-list-type": ["set", "atomic"], KEEPS: [true],
        }),
        Some(_) => json!({
            "required": [[name]], "minProperties": [1], "maxProperties": [1, 2], KEEPS: [true], "oneOf": choices,
            "anyOf": choices, "allOf": choices, "not": [{"required": [name]}], "x-kubernetes-embedded-resource": [true],
        }),
        None => json!({"nullable": [true]}),
    }
}

/// Sets, changes or removes one keyword or field of the schema `own`.
fn change_keyword(random: &mut Rng, own: &mut Json) {
    let name = random.choice(NAMES).unwrap();
    let keywords = keywords(own["type"].as_str(), name);
    let (keyword, values) = random.choice(keywords.as_object().unwrap()).unwrap();
    if own["type"] == "object" && own.get("additionalProperties").is_none() && random.u8(..3) == 0 {
        own["properties"][name] =
            if random.bool() { json!({"type": "integer", "default": 2}) } else { schema(random, 0) };
    } else if own.get(keyword).is_some() && keyword != "type" && random.bool() {
        own.as_object_mut().unwrap().shift_remove(keyword);
    } else {
        own[keyword] = pick(random, values);
    }
}

fn change(random: &mut Rng, own: &mut Json) {
    let field = format!("/properties/{}", random.choice(NAMES).unwrap());
    match ["/items", "/additionalProperties", &field].into_iter().find(|pointer| own.pointer(pointer).is_some()) {
        Some(pointer) if random.u8(..3) > 0 => change(random, own.pointer_mut(pointer).unwrap()),
        _ if random.u8(..8) == 0 => *own = schema(random, 1),
        _ => change_keyword(random, own),
    }
}

/// A value that is likely to fit the schema `own`.
fn value(random: &mut Rng, own: &Json) -> Json {
    match own["type"].as_str() {
        _ if own["nullable"] == true && random.u8(..4) == 0 => Json::Null,
        Some("string") => pick(random, &json!(["", "a", "bb", "Abcdef", "2031-04-05", "192.0.2.1"])),
        Some("integer") => pick(random, &json!([-1, 0, 2, 3, 6, 12, 1_u64 << 40])),
        Some("number") => pick(random, &json!([0, 2, 2.5, 6, 12])),
        Some("array") => (0..random.u8(..4)).map(|_| value(random, &own["items"])).collect(),
        Some(_) => {
            let is_whole = own["x-kubernetes-embedded-resource"] == true;
            let mut object = if is_whole { json!({"apiVersion": "v1", "kind": "Thing"}) } else { json!({}) };
            for name in NAMES {
                let field = own["properties"].get(name).or(own.get("additionalProperties"));
                if random.bool() && (field.is_some() || own[KEEPS] == true) {
                    object[name] = value(random, field.unwrap_or(&Json::Null));
                }
            }
            object
        }
        None => pick(random, &json!(["a", 2, 2.5, {}, {"b": {"c": 1}}, [1]])),
    }
}

fn kind(spec: &Json) -> Arc<Kind> {
    let root = json!({"type": "object", "properties": {"spec": spec}});
    let version = json!({"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": root}});
    let spec = json!({"group": "example.org", "names": {"kind": "Widget"}, "versions": [version]});
    let text = json!({"kind": "CustomResourceDefinition", "spec": spec}).to_string();
    let file = FilePath::new("crd.json");
    parse_crd_document(&file, crd_documents(&text)[0], &Tags::default(), &mut Report::default()).kinds.remove(0)
}

fn accepts(kind: &Kind, spec: &Json) -> bool {
    let object = json!({"apiVersion": "example.org/v1", "kind": "Widget", "metadata": {"name": "a"}, "spec": spec});
    Checker::accepts(kind, &Manifest { tree: parse_json(&object.to_string()).unwrap(), ..Manifest::default() })
}

/// The API server refuses a CRD with a default that does not fit its own schema.
fn defaults_fit(own: &Json) -> bool {
    own.get("default").is_none_or(|default| accepts(&kind(own), default))
        && own.as_object().into_iter().flatten().all(|(_, inner)| defaults_fit(inner))
}

/// How many objects were tried across a safe change, and whether a breaking one was shown to refuse an object.
fn try_seed(seed: u64) -> (usize, bool) {
    let random = &mut Rng::with_seed(seed);
    let old = schema(random, 2);
    let mut new = old.clone();
    (0..random.u8(1..3)).for_each(|_| change(random, &mut new));
    if !defaults_fit(&old) || !defaults_fit(&new) {
        return (0, false);
    }
    let [before, after] = [&old, &new].map(kind);
    let state = |kind: &Arc<Kind>| Snapshot { kinds: vec![kind.clone()], ..Snapshot::default() };
    let is_safe = diff(&state(&before), &state(&after)).iter().all(|change| !change.difference.breaking);
    let accepted: Vec<_> = (0..20).map(|_| value(random, &old)).filter(|spec| accepts(&before, spec)).collect();
    let refused = accepted.iter().find(|spec| !accepts(&after, spec));
    assert!(!is_safe || refused.is_none(), "seed {seed}: {old}\nto {new}\nis called safe, but refuses {refused:?}");
    (if is_safe && old != new { accepted.len() } else { 0 }, refused.is_some())
}

#[test]
fn what_is_called_safe_refuses_no_object() {
    let seeds = std::env::var("PORTOLAN_SEEDS").map_or(5_000, |count| count.parse().unwrap());
    let outcomes: Vec<_> = on_deep_stacks(|| (0..seeds).map(try_seed).collect()).unwrap();
    let tried: usize = outcomes.iter().map(|(tried, _)| tried).sum();
    let witnessed = outcomes.iter().filter(|(_, is_witnessed)| *is_witnessed).count();
    assert!(tried > 5_000 && witnessed > 500, "{tried} objects and {witnessed} refusals are too few to prove much");
}
