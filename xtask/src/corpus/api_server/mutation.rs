//! Makes the mistakes that people make in manifests, and some harmless changes.

use fastrand::Rng;
use serde_json::{Value as Json, json};

/// `manifest` with one change anywhere but in its `apiVersion` and `kind`.
pub(super) fn mutated(manifest: &Json, random: &mut Rng) -> Json {
    let mut pointers = Vec::new();
    add_pointers(manifest, String::new(), &mut pointers);
    pointers.retain(|pointer| !["", "/apiVersion", "/kind"].contains(&pointer.as_str()));
    let mut changed = manifest.clone();
    let pointer = &pointers[random.usize(..pointers.len())];
    let (parent, key) = pointer.rsplit_once('/').expect("a pointer starts with a slash");
    let (key, value) =
        (key.replace("~1", "/").replace("~0", "~"), manifest.pointer(pointer).expect("it was found there"));
    match (changed.pointer_mut(parent), random.u8(..8)) {
        (Some(Json::Object(fields)), 0) => _ = fields.shift_remove(&key),
        (Some(Json::Object(fields)), 1) => {
            fields.shift_remove(&key);
            fields.insert(format!("{key}z"), value.clone());
        }
        (Some(Json::Array(items)), 0) => items.retain(|item| item != value),
        (Some(Json::Array(items)), 1) => items.push(value.clone()),
        (_, way) => {
            let others = if way < 4 { of_any_type(value) } else { of_the_same_type(value) };
            *changed.pointer_mut(pointer).expect("it was found there") = others[random.usize(..others.len())].clone();
        }
    }
    changed
}

fn add_pointers(value: &Json, pointer: String, pointers: &mut Vec<String>) {
    for (key, inner) in value.as_object().into_iter().flatten() {
        add_pointers(inner, format!("{pointer}/{}", key.replace('~', "~0").replace('/', "~1")), pointers);
    }
    for (index, inner) in value.as_array().into_iter().flatten().enumerate() {
        add_pointers(inner, format!("{pointer}/{index}"), pointers);
    }
    pointers.push(pointer);
}

fn of_any_type(value: &Json) -> Vec<Json> {
    vec![
        Json::Null,
        json!(true),
        json!(7),
        json!(1.5),
        json!("text"),
        json!([]),
        json!({}),
        json!([value]),
        json!({"a": value}),
    ]
}

fn of_the_same_type(value: &Json) -> Vec<Json> {
    match value {
        Json::String(text) => {
            let changed =
                [text.to_uppercase(), text.to_lowercase(), format!("{text}-"), format!("{text} a"), text.repeat(40)];
            let usual = [
                "",
                "a",
                "30",
                "5sec",
                "1d",
                "1GB",
                "/a",
                "a/b",
                "*.example.org",
                "192.0.2.1",
                "https://example.org",
                "é",
            ];
            changed.into_iter().map(Json::from).chain(usual.map(Json::from)).collect()
        }
        Json::Number(_) => [-1_i64, 0, 1, 101, 65_536, 1 << 31, 1 << 40].map(Json::from).to_vec(),
        Json::Bool(flag) => vec![json!(!flag), json!(flag.to_string())],
        Json::Array(items) => vec![
            json!([]),
            items.iter().cycle().take(70).cloned().collect(),
            items.first().cloned().unwrap_or_default(),
        ],
        _ => vec![json!({})],
    }
}
