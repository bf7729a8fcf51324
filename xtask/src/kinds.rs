//! Writes the table of built-in Kinds, whose format crates/schema/src/builtin/mod.rs describes.
//!
//! The types come from the JSON schemas in the source of the crate k8s-openapi. Those lack the allowed values, which
//! come from the `+enum` types in the source of the Go module k8s.io/api.

use std::{
    collections::BTreeMap,
    fmt::Write,
    fs,
    path::{Path, PathBuf},
    sync::LazyLock,
};

use anyhow::{Context, Result};
use regex::{Captures, Regex};
use serde_json::Value as Json;

use crate::tools;

const TABLE: &str = "crates/schema/src/builtin/kinds.txt";
/// Types that hold any JSON, though their schema says `object`.
const ANY: [&str; 2] = ["JSON", "RawExtension"];
/// Fields that a schema requires, and that the API server does not.
const OPTIONAL: [&str; 1] = ["metadata"];

#[derive(clap::Args)]
pub(crate) struct Kinds {
    /// One version's folder in the source of k8s-openapi, such as k8s-openapi-0.29.0/src/v1_37
    schemas: PathBuf,
    /// A checkout of github.com/kubernetes/api at the same version
    go_types: PathBuf,
}

/// The allowed values of each field that has a list, by a name such as `io.k8s.api.core.v1.PodSpec.restartPolicy`.
type Allowed = BTreeMap<String, Vec<String>>;

impl Kinds {
    pub(crate) fn write(&self) -> Result<()> {
        let version = self.schemas.file_name().context("the folder has no name")?.to_string_lossy().replace('_', ".");
        let allowed = allowed_values(&self.go_types)?;
        let mut table = format!(
            "# The types of Kubernetes {version}, from k8s-openapi and k8s.io/api (both Apache-2.0).\n\
             # `cargo xtask kinds` writes this file.\n"
        );
        for (path, bytes) in tools::files_in(&self.schemas)? {
            write_type(&String::from_utf8(bytes)?, &allowed, &mut table).with_context(|| format!("in {path}"))?;
        }
        tools::write(Path::new(TABLE), table)
    }
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

/// Appends the type that the Rust file `source` defines, if it defines one.
fn write_type(source: &str, allowed: &Allowed, table: &mut String) -> Result<()> {
    let after = |mark: &str, end: char| source.split_once(mark).and_then(|(_, rest)| rest.split(end).next());
    let Some(name) = after("// Generated from definition ", '\n').filter(|name| !name.ends_with(".List")) else {
        return Ok(());
    };
    let schema = schema_in(source)?;
    let is_any = ANY.iter().any(|any| name.rsplit('.').next() == Some(any));
    write!(table, "{name} {}", if is_any { "any".to_owned() } else { shape(&schema) })?;
    if let Some(api_version) = after("const API_VERSION: &'static str = \"", '"').filter(|_| !name.contains(".meta.")) {
        write!(table, " {api_version}")?;
        // What cannot be listed, as a review cannot, is not stored and needs no name.
        if source.contains("impl crate::ListableResource") {
            table.push_str(if source.contains("NamespaceResourceScope") { " Namespaced" } else { " Cluster" });
        }
    }
    table.push('\n');
    for (field, schema_of_field) in schema["properties"].as_object().into_iter().flatten() {
        let is_listed = schema["required"].as_array().is_some_and(|names| names.iter().any(|name| name == field));
        let mark = if is_listed && !OPTIONAL.contains(&field.as_str()) { "!" } else { "" };
        let values = allowed.get(&format!("{name}.{field}")).into_iter().flatten();
        let words: Vec<_> = [shape(schema_of_field)].into_iter().chain(values.cloned()).collect();
        writeln!(table, " {field}{mark} {}", words.join(" "))?;
    }
    Ok(())
}

/// The argument of `json_schema!` in `source`, without descriptions and with a `$ref` for each other type.
fn schema_in(source: &str) -> Result<Json> {
    static DESCRIPTION: LazyLock<Regex> =
        LazyLock::new(|| pattern(r#"(?m)^ *("description": "|schema_obj\.ensure).*$"#));
    static REFERENCE: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(\(\{\s*let mut schema_obj = |\()?__gen\.subschema_for::<.*::(\w+)::(\w+)::(\w+)>\(\)(;\s*schema_obj\s*\}\)|\))?",
        )
    });
    static LAST_COMMA: LazyLock<Regex> = LazyLock::new(|| pattern(r",(\s*[}\]])"));
    let (_, rest) = source.split_once("json_schema!(").context("there is no schema")?;
    let text = DESCRIPTION.replace_all(&rest[..rest.rfind(')').context("the schema has no end")?], "");
    let text = REFERENCE.replace_all(&text, r#"{"$$ref": "$2.$3.$4"}"#);
    Ok(serde_json::from_str(&LAST_COMMA.replace_all(&text, "$1"))?)
}

fn shape(schema: &Json) -> String {
    let text = |key: &str| schema[key].as_str();
    match text("type") {
        _ if schema["x-kubernetes-int-or-string"] == true => "int-or-string".to_owned(),
        Some("array") => format!("[]{}", shape(&schema["items"])),
        Some("object") if schema["additionalProperties"].is_object() => {
            format!("{{}}{}", shape(&schema["additionalProperties"]))
        }
        name => text("$ref").or(text("format")).or(name).unwrap_or("any").to_owned(),
    }
}

fn allowed_values(module: &Path) -> Result<Allowed> {
    let enumeration = pattern(r"(?m)^// \+enum\n(?://.*\n)*type (\w+) string");
    let structure = pattern(r"(?ms)^type (\w+) struct \{\n(.*?)^\}");
    let field = pattern(r#"(?m)^\t\w+\s+(?:\*|\[\])?(\w+)\s+`[^`]*json:"(\w+)"#);
    let mut allowed = Allowed::new();
    for entry in walkdir::WalkDir::new(module).min_depth(3).max_depth(3) {
        let path = entry?.into_path();
        let Some(package) = path.strip_prefix(module)?.parent().filter(|_| path.ends_with("types.go")) else {
            continue;
        };
        let (package, source) = (package.to_string_lossy().replace(['/', '\\'], "."), fs::read_to_string(&path)?);
        let with_values = |found: Captures<'_>| Some((found[1].to_owned(), constants(&source, &found[1])?));
        let values: BTreeMap<_, _> = enumeration.captures_iter(&source).filter_map(with_values).collect();
        for holder in structure.captures_iter(&source) {
            for member in field.captures_iter(&holder[2]) {
                let name = format!("io.k8s.api.{package}.{}.{}", &holder[1], &member[2]);
                allowed.extend(values.get(&member[1]).map(|values| (name, values.clone())));
            }
        }
    }
    Ok(allowed)
}

/// The constants of the Go type `name`, unless one is not a literal of one word. An empty one goes without saying.
fn constants(source: &str, name: &str) -> Option<Vec<String>> {
    let constant = pattern(&format!(r#"(?m)^\s*(?:const )?\w+\s+(?:{name}\s*=\s*|=\s*{name}\()(?:"([^"\s]*)")?"#));
    let values = constant.captures_iter(source).map(|found| Some(found.get(1)?.as_str().to_owned()));
    Some(values.collect::<Option<Vec<_>>>()?.into_iter().filter(|value| !value.is_empty()).collect())
}
