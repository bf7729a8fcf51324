//! Finds the CustomResourceDefinitions of a file, and reads them into Kinds.

use std::sync::Arc;

use memchr::memmem;
use portolan_model::{
    Code, Corpus, Diagnostic, FilePath, Report, Span,
    config::Tags,
    schema::{Column, Kind, Origin, Resource, Schema, TemplateProblem},
    yaml::Yaml,
};

use super::{helm, keywords::SchemaReader};
use crate::yaml::{self, SyntaxError};

const CRD: &str = "CustomResourceDefinition";
const SCHEMA_KEY: &str = "openAPIV3Schema";

/// Whether `text` has a line that says it is a CRD. Cheap enough to ask of every YAML and JSON file.
pub fn holds_crd(text: &str) -> bool {
    memmem::find_iter(text.as_bytes(), CRD)
        .any(|at| text[..at].trim_end_matches([' ', '\t', '"', '\'', ':']).ends_with("kind"))
}

/// A document of a file that may be a CRD, or a list of them.
#[derive(Clone, Copy, Debug)]
pub struct CrdDocument<'a> {
    /// Its text, from its first line that is no comment.
    pub text: &'a str,
    /// How many lines of the file stand before that.
    pub lines_before: usize,
}

/// The documents of `text` that are worth parsing. They are cut apart first, so that a bad one hides no other.
pub fn crd_documents(text: &str) -> Vec<CrdDocument<'_>> {
    let is_separator = |at: &usize| text.as_bytes().get(at + 3).is_none_or(u8::is_ascii_whitespace);
    let separators = memmem::find_iter(text.as_bytes(), "\n---").map(|at| at + 1).filter(is_separator);
    let mut documents = Vec::new();
    let (mut start, mut counted, mut lines_before) = (0, 0, 0);
    for end in separators.chain([text.len()]) {
        let is_filler = |line: &&str| line.starts_with(['#', '%']) || matches!(line.trim_end(), "" | "---");
        start += text[start..end].split_inclusive('\n').take_while(is_filler).map(str::len).sum::<usize>();
        if holds_crd(&text[start..end]) {
            lines_before += memchr::memchr_iter(b'\n', &text.as_bytes()[counted..start]).count();
            counted = start;
            documents.push(CrdDocument { text: &text[start..end], lines_before });
        }
        start = end;
    }
    documents
}

/// Reads one document: as plain YAML or JSON if it is that, and else as a Helm template.
pub fn parse_crd_document(file: &FilePath, document: CrdDocument<'_>, tags: &Tags, report: &mut Report) -> Corpus {
    let CrdDocument { text, lines_before } = document;
    let read = |tree: Result<Yaml, SyntaxError>, origin| match tree {
        Ok(tree) => {
            let (mut reader, mut kinds) = (SchemaReader::new(file, lines_before, tags), Vec::new());
            read_object(&mut reader, &tree, false, &origin, &mut kinds);
            (kinds, reader.report)
        }
        // Without names it is at most a patch, or a manifest that speaks of CRDs.
        Err(_) if !text.contains("names:") && !text.contains("names\"") => (Vec::new(), Report::default()),
        Err(error) => {
            let error = SyntaxError { line: error.line + lines_before, ..error };
            (Vec::new(), Report { diagnostics: vec![error.to_diagnostic(Code::BadSchema, file)] })
        }
    };
    let tree = yaml::parse_yaml_or_json(text);
    if !is_template(text, &tree) {
        let (kinds, found) = read(tree, Origin::Crd);
        report.merge(found);
        return Corpus { kinds, ..Corpus::default() };
    }
    let literal = helm::literal(text);
    let (kinds, mut found) = read(yaml::parse(&literal.text), Origin::Template);
    if let Some(line) = literal.schema_action.filter(|_| !kinds.is_empty()) {
        let message = "a template action writes part of this schema, and only the literal part is shown";
        let problem = Diagnostic::new(Code::BadSchema, Span::line(file, line + lines_before), message);
        found.push(problem.with_hint("keep the CRD as plain YAML too, such as in the chart's crds/ folder"));
    }
    let kind = kinds.first().map_or_else(|| guess_kind(text), |kind| &kind.name);
    let problem = |diagnostic| TemplateProblem { kind: kind.to_owned(), diagnostic };
    let template_problems = found.diagnostics.into_iter().map(problem).collect();
    Corpus { kinds, template_problems, ..Corpus::default() }
}

/// Braces in a description are literal, so they count only if they get in the way of YAML.
fn is_template(text: &str, tree: &Result<Yaml, SyntaxError>) -> bool {
    let has_braces = memmem::find(text.as_bytes(), b"{{").is_some();
    has_braces && tree.as_ref().map_or_else(|error| !error.past_limit, helm::has_action)
}

/// The name of the Kind in a CRD that cannot be parsed.
fn guess_kind(text: &str) -> &str {
    let names = text.split_once("names:").map_or("", |(_, names)| names);
    names.lines().find_map(|line| line.trim().strip_prefix("kind:")).unwrap_or_default().trim_matches([' ', '"', '\''])
}

/// Reads a CRD, or a list at any depth. The items of a `CustomResourceDefinitionList` need not say what they are.
fn read_object<'a>(
    reader: &mut SchemaReader<'a>,
    node: &'a Yaml,
    in_list: bool,
    origin: &Origin,
    kinds: &mut Vec<Arc<Kind>>,
) {
    let kind = node.text_of("kind");
    for item in node.items().iter().chain(node.items_of("items")) {
        read_object(reader, item, kind.and_then(|kind| kind.strip_suffix("List")) == Some(CRD), origin, kinds);
    }
    if kind.map_or(in_list, |kind| kind == CRD)
        && let Err((at, message)) = read_crd(reader, node, origin, kinds)
    {
        reader.warn(at, message);
    }
}

fn read_crd<'a>(
    reader: &mut SchemaReader<'a>,
    crd: &'a Yaml,
    origin: &Origin,
    kinds: &mut Vec<Arc<Kind>>,
) -> Result<(), (&'a Yaml, &'static str)> {
    // What lacks the names, or has nothing but them, is a Kustomize patch.
    let Some((spec, names)) = crd.get("spec").and_then(|spec| Some((spec, spec.get("names")?))) else { return Ok(()) };
    if ["group", "version", "versions"].iter().all(|key| spec.get(key).is_none()) {
        return Ok(());
    }
    let literal =
        |node: &'a Yaml, key| node.text_of(key).filter(|text| !text.is_empty() && !text.contains(helm::TEMPLATED));
    let group = literal(spec, "group").ok_or((spec, "this CRD has no literal `spec.group`"))?;
    let name = literal(names, "kind").ok_or((names, "this CRD has no literal `spec.names.kind`"))?;
    let is_v1beta1 = crd.text_of("apiVersion").is_some_and(|version| version.ends_with("/v1beta1"));
    let keeps_unknown =
        if spec.get("preserveUnknownFields").is_some() { spec.flag("preserveUnknownFields") } else { is_v1beta1 };
    let read_schema = |reader: &mut SchemaReader<'a>, holder: Option<&'a Yaml>| {
        let root = holder.and_then(|holder| holder.get(SCHEMA_KEY));
        if let Some((key, _)) = holder.and_then(|holder| holder.entries().first()).filter(|_| root.is_none()) {
            reader.warn(key, format!("the schema must be under `{SCHEMA_KEY}`, so this one is not read"));
        }
        let mut schema = root.map_or_else(Schema::default, |node| reader.schema(node));
        if keeps_unknown {
            Arc::make_mut(schema.constraints.get_or_insert_default()).preserve_unknown_fields = true;
        }
        Arc::new(schema)
    };
    let shared = read_schema(reader, spec.get("validation"));
    let versions = match (spec.items_of("versions"), spec.get("version")) {
        ([], Some(only)) => std::slice::from_ref(only),
        ([], None) => return Err((spec, "this CRD has no `spec.versions`")),
        (versions, _) => versions,
    };
    for version in versions {
        let Some(version_name) = literal(version, "name").or(version.text()) else {
            reader.warn(version, "this version has no literal `name`");
            continue;
        };
        kinds.push(Arc::new(Kind {
            group: group.to_owned(),
            version: version_name.to_owned(),
            name: name.to_owned(),
            schema: version.get("schema").map_or_else(|| shared.clone(), |own| read_schema(reader, Some(own))),
            definitions: Arc::default(),
            origin: origin.clone(),
            resource: Resource { keeps_unknown_fields: keeps_unknown, ..resource(crd, spec, names, version) },
            span: reader.span(version),
        }));
    }
    Ok(())
}

/// v1beta1 can say once, in `spec`, what v1 says in each version.
fn resource(crd: &Yaml, spec: &Yaml, names: &Yaml, version: &Yaml) -> Resource {
    let own_or_shared = |key| version.get(key).or_else(|| spec.get(key));
    let items = |key| own_or_shared(key).map_or(&[][..], Yaml::items).iter();
    let text = |node: &Yaml, key| node.text_of(key).map(str::to_owned);
    let column = |node: &Yaml| Column {
        name: text(node, "name").unwrap_or_default(),
        value_type: text(node, "type").unwrap_or_default(),
        path: text(node, "jsonPath").or_else(|| text(node, "JSONPath")).unwrap_or_default(),
        description: text(node, "description").unwrap_or_default(),
        wide: node.text_of("priority").is_some_and(|priority| priority != "0"),
    };
    let annotations = crd.at(&["metadata", "annotations"]).map_or(&[][..], Yaml::entries);
    let channel = annotations.iter().find(|(key, _)| key.text().is_some_and(|key| key.ends_with("/channel")));
    let scale_paths = |scale: &Yaml| {
        let keys = ["specReplicasPath", "statusReplicasPath", "labelSelectorPath"];
        keys.into_iter().filter_map(|key| scale.text_of(key)).map(str::to_owned).collect()
    };
    let subresources = own_or_shared("subresources").map_or(&[][..], Yaml::entries);
    Resource {
        namespaced: Some(spec.text_of("scope") != Some("Cluster")),
        plural: text(names, "plural"),
        singular: text(names, "singular").or_else(|| names.text_of("kind").map(str::to_lowercase)),
        list_kind: text(names, "listKind").or_else(|| Some(format!("{}List", names.text_of("kind")?))),
        short_names: names.texts_of("shortNames"),
        categories: names.texts_of("categories"),
        channel: channel.and_then(|(_, value)| value.text()).map(str::to_owned),
        unserved: version.get("served").is_some_and(|served| served.to_json() == false),
        storage: version.flag("storage") || version.text().is_some(),
        deprecated: version.flag("deprecated"),
        deprecation_warning: text(version, "deprecationWarning"),
        subresources: subresources.iter().filter_map(|(key, _)| key.text()).map(str::to_owned).collect(),
        columns: items("additionalPrinterColumns").map(column).collect(),
        selectable_fields: items("selectableFields").filter_map(|field| text(field, "jsonPath")).collect(),
        scale_paths: own_or_shared("subresources")
            .and_then(|all| all.get("scale"))
            .map(scale_paths)
            .unwrap_or_default(),
        is_generated: annotations
            .iter()
            .any(|(key, _)| key.text().is_some_and(|key| key.starts_with("controller-gen."))),
        ..Resource::default()
    }
}
