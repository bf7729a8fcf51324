//! Holds the API reference, `diff` and `history` against real CRDs and Kubernetes' OpenAPI.

use std::{collections::BTreeMap, fs, path::Path};

use anyhow::{Context, Result, ensure};
use serde_json::{Value as Json, json};
use tempfile::TempDir;

use super::{Corpus, copy, shared, symbol, text};
use crate::tools;

/// Every field of every CRD against PyYAML, and every URL against the built pages.
pub(super) fn fields_and_urls(corpus: &Corpus) -> Result<()> {
    let mut sites = ["kubernetes", "prometheus-operator", "gateway-api", "argo-cd"].into_iter();
    sites.try_for_each(|site| ["api", "urls"].into_iter().try_for_each(|what| corpus.compare(what, site, &[])))
}

/// OpenAPI 2 and 3, as Kubernetes publishes them.
pub(super) fn openapi(corpus: &Corpus) -> Result<()> {
    openapi_file(corpus, &corpus.sites.join("kubernetes/api/openapi-spec/swagger.json"))?;
    openapi_file(corpus, &shared().join("corpus/spec/openapi-v3-apps.json"))
}

/// Each schema has a page with its own fields, and that of a Kind has its operations too.
fn openapi_file(corpus: &Corpus, file: &Path) -> Result<()> {
    let (project, out, source) = (TempDir::new()?, TempDir::new()?, fs::read_to_string(file)?);
    tools::write(&project.path().join("api/openapi.json"), &source)?;
    corpus.build(project.path(), out.path())?;
    let rows = corpus.rows(&["export", "symbols"], project.path())?;
    let symbols: BTreeMap<_, _> = rows.iter().map(|row| (text(&row["id"]), row)).collect();
    let row = |id: &str| symbols.get(id).with_context(|| format!("there is no {id}"));

    let document: Json = serde_json::from_str(&source)?;
    let schemas = document.get("definitions").unwrap_or(&document["components"]["schemas"]);
    let (mut fields, mut operations) = (0, 0);
    for (name, schema) in entries(schemas) {
        let kind = sole_kind(schema);
        let id = kind.map_or_else(|| format!("api:definitions/{name}"), kind_id);
        let page = fs::read_to_string(out.path().join(&text(&row(&id)?["url"])[1..]).join("index.html"))?;
        for (key, field) in entries(&schema["properties"]) {
            let shown = row(&format!("{id}.{key}"))?;
            let is_required = schema["required"].as_array().is_some_and(|required| required.contains(&json!(key)));
            let start = text(&field["description"]).lines().next().unwrap_or_default().trim();
            ensure!(shown["required"] == is_required, "{id}.{key} has the wrong `required`");
            ensure!(text(&shown["doc"]).contains(start), "{id}.{key} has the wrong description");
            ensure!(page.contains(&format!(" id=\"{key}\"")), "{id}.{key} is not on its page");
            fields += 1;
        }
        for path in kind.into_iter().flat_map(|kind| paths_of(&document, kind)) {
            ensure!(page.contains(&format!(">{path}<")), "the page of {id} lacks {path}");
            operations += 1;
        }
    }
    println!("{}: {} schemas, {fields} fields, {operations} paths", file.display(), entries(schemas).count());
    ensure!(fields > 0 && operations > 0, "{} holds nothing to compare", file.display());
    Ok(())
}

const KIND: &str = "x-kubernetes-group-version-kind";

fn entries(object: &Json) -> impl Iterator<Item = (&String, &Json)> {
    object.as_object().into_iter().flatten()
}

/// The group, version and kind of `schema`, unless it claims several or is a List.
fn sole_kind(schema: &Json) -> Option<&Json> {
    let [kind] = &schema[KIND].as_array()?[..] else { return None };
    (!text(&kind["kind"]).ends_with("List")).then_some(kind)
}

fn kind_id(kind: &Json) -> String {
    let group = if kind["group"] == "" { "core" } else { text(&kind["group"]) };
    format!("api:{group}/{}/{}", text(&kind["version"]), text(&kind["kind"]))
}

fn paths_of<'a>(document: &'a Json, kind: &'a Json) -> impl Iterator<Item = &'a String> {
    let is_for_kind = move |methods: &Json| entries(methods).any(|(_, operation)| operation[KIND] == *kind);
    entries(&document["paths"]).filter(move |(_, methods)| is_for_kind(methods)).map(|(path, _)| path)
}

/// Three releases of Gateway API date its fields, and `diff` counts those that came and went.
pub(super) fn history(corpus: &Corpus) -> Result<()> {
    let (releases, project) = (shared().join("corpus/gateway-api-history"), TempDir::new()?);
    copy(&releases, &project.path().join("history"))?;
    copy(&corpus.sites.join("gateway-api/config/crd"), &project.path().join("crds"))?;
    fs::write(project.path().join("portolan.yaml"), "history: [history/v1.0.0, history/v1.2.1, history/v1.4.1]")?;
    let symbols = corpus.rows(&["export", "symbols"], project.path())?;
    let since = &symbol(&symbols, "api:gateway.networking.k8s.io/v1/HTTPRoute.spec.rules.timeouts")?["since"];
    ensure!(since == "v1.2.1", "`timeouts` is since {since}");

    let old = releases.join("v1.2.1");
    let changes = corpus.rows(&["diff", "--format", "json", &old.to_string_lossy()], &releases.join("v1.4.1"))?;
    let count = |change: &str| changes.iter().filter(|row| row["change"] == change && row["field"].is_string()).count();
    let (added, removed) = (count("added"), count("removed"));
    ensure!((added, removed) == (107, 0), "the diff adds {added} fields and removes {removed}");
    Ok(())
}

/// Each excerpt of a schema gives its fields, or an error at its line.
pub(super) fn excerpts(corpus: &Corpus) -> Result<()> {
    let cases = [
        ("schema-cluster.yaml", json!([["datastoreReady", 3], ["variant", 8]])),
        ("schema-probe.yaml", json!([["failureThreshold", 2], ["httpGet", 8]])),
        ("schema-routes.yaml", json!([["routes", 5], ["routes.routesV4", 9]])),
        ("openapi.json", json!([["bad-schema", 1]])),
    ];
    for (name, wanted) in cases {
        let project = TempDir::new()?;
        fs::copy(shared().join("corpus/excerpts/pieces").join(name), project.path().join(name))?;
        fs::write(project.path().join("portolan.yaml"), format!("sources: {{schemas: [{name}]}}"))?;
        let symbols = corpus.rows(&["export", "symbols"], project.path())?;
        let findings = corpus.rows(&["check", "--format", "json"], project.path())?;
        let fields =
            symbols.iter().filter_map(|row| Some(json!([text(&row["id"]).split_once('.')?.1, row["source"]["line"]])));
        let errors =
            findings.iter().filter(|row| row["severity"] == "error").map(|row| json!([row["code"], row["line"]]));
        let found: Json = fields.chain(errors).collect();
        ensure!(found == wanted, "{name} gives {found}, not {wanted}");
    }
    Ok(())
}
