//! Reads from an OpenAPI document's paths what the API server offers for each Kind.

use std::sync::Arc;

use portolan_model::{
    schema::{Operation, Parameter, Resource},
    yaml::Yaml,
};
use rustc_hash::FxHashMap;

use super::openapi::{KindName, claimed_kind};

const METHODS: [&str; 7] = ["get", "post", "put", "patch", "delete", "head", "options"];

/// The operations of each Kind, and what their paths tell of it.
pub(super) fn resources(document: &Yaml) -> FxHashMap<KindName<'_>, Resource> {
    let paths = document.get("paths").map_or(&[][..], Yaml::entries);
    let paths = || paths.iter().filter_map(|(path, item)| Some((path.text()?, item)));
    let owners: FxHashMap<&str, KindName<'_>> = paths()
        .filter_map(|(path, item)| Some((path, operations(item).find_map(|(_, node)| claimed_kind(node))?)))
        .collect();
    let mut parameters = Parameters::new(document);
    let mut resources: FxHashMap<KindName<'_>, Resource> = FxHashMap::default();
    for (path, item) in paths() {
        // A subresource belongs to the object above it, even if it speaks another Kind, as `scale` does.
        let subresource = path.split_once("/{name}/").and_then(|(collection, rest)| {
            let owner = owners.get(&path[..collection.len() + "/{name}".len()])?;
            Some((*owner, rest.split('/').next()?))
        });
        for (method, node) in operations(item) {
            let operation = Operation {
                method: method.to_uppercase(),
                path: path.to_owned(),
                description: node.text_of("description").or(node.text_of("summary")).unwrap_or_default().to_owned(),
                parameters: parameters.of(item, node),
            };
            let claimed = claimed_kind(node);
            if let Some((owner, name)) = subresource {
                let resource = resources.entry(owner).or_default();
                if resource.subresources.last().is_none_or(|last| last != name) {
                    resource.subresources.push(name.to_owned());
                }
                if claimed != Some(owner) {
                    resource.operations.push(operation.clone());
                }
            }
            let Some(kind) = claimed else { continue };
            let resource = resources.entry(kind).or_default();
            resource.namespaced = Some(resource.namespaced == Some(true) || path.contains("/{namespace}/"));
            if subresource.is_none() {
                resource.plural = path.trim_end_matches("/{name}").rsplit('/').next().map(str::to_owned);
            }
            resource.operations.push(operation);
        }
    }
    resources
}

fn operations(item: &Yaml) -> impl Iterator<Item = (&'static str, &Yaml)> {
    METHODS.into_iter().filter_map(|method| Some((method, item.get(method)?)))
}

/// Reads query parameters. A few of them are repeated in every operation, so each is kept once.
struct Parameters<'a> {
    /// Those that references can name.
    named: FxHashMap<&'a str, &'a Yaml>,
    known: FxHashMap<(&'a str, &'a str), Arc<Parameter>>,
}

impl<'a> Parameters<'a> {
    fn new(document: &'a Yaml) -> Self {
        let holder = document.get("parameters").or_else(|| document.at(&["components", "parameters"]));
        let named = holder.map_or(&[][..], Yaml::entries).iter().filter_map(|(key, node)| Some((key.text()?, node)));
        Self { named: named.collect(), known: FxHashMap::default() }
    }

    fn of(&mut self, item: &'a Yaml, operation: &'a Yaml) -> Vec<Arc<Parameter>> {
        let nodes = item.items_of("parameters").iter().chain(operation.items_of("parameters"));
        nodes.filter_map(|node| self.read(node)).collect()
    }

    fn read(&mut self, node: &'a Yaml) -> Option<Arc<Parameter>> {
        let node = match node.text_of("$ref") {
            Some(reference) => self.named.get(reference.rsplit('/').next()?)?,
            None => node,
        };
        let name = node.text_of("name").filter(|_| node.text_of("in") == Some("query"))?;
        let description = node.text_of("description").unwrap_or_default();
        let parameter = self.known.entry((name, description)).or_insert_with(|| {
            let value_type = node.get("schema").unwrap_or(node).text_of("type").unwrap_or_default().to_owned();
            Arc::new(Parameter { name: name.to_owned(), value_type, description: description.to_owned() })
        });
        Some(parameter.clone())
    }
}
