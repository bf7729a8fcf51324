//! Says what an upgrade means for each object: whether it is refused, and what becomes of the fields that it sets.

use std::collections::BTreeMap;

use portolan_model::{
    Code, Diagnostic, Span,
    code::CodeBlock,
    manifest::Manifest,
    schema::{Kind, Snapshot, State},
    yaml::{self, Yaml},
};
use portolan_schema::{
    Value,
    check::Checker,
    diff::{Action, Change, diff},
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Audit, Concern, Verdict};

/// The two ends of an upgrade, the earlier first.
struct Upgrade<'a> {
    states: [&'a Snapshot; 2],
    checkers: [Checker; 2],
    /// The API groups of both.
    groups: FxHashSet<&'a str>,
    /// The changes to the fields of each `apiVersion` and Kind.
    changes: FxHashMap<(String, String), Vec<Change>>,
}

/// Adds the concerns and the interests of the manifests in `blocks` to `audit`. It needs the stacks of a checker.
pub(super) fn judge(blocks: &[CodeBlock], states: [&Snapshot; 2], audit: &mut Audit) {
    let mut changes: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for change in diff(states[0], states[1]).into_iter().filter(|change| !change.nested && change.field.is_some()) {
        changes.entry((change.api_version.clone().unwrap_or_default(), change.kind.clone())).or_default().push(change);
    }
    let checkers = states.map(|state| Checker::new(&state.kinds, &[], &[]));
    let groups = states.iter().flat_map(|state| &state.kinds).map(|kind| kind.group.as_str()).collect();
    let upgrade = Upgrade { states, checkers, groups, changes };
    blocks.iter().for_each(|block| upgrade.judge_block(block, audit));
}

/// What one end of the upgrade says of one object.
#[derive(Default)]
struct Reception<'a> {
    /// The definition that it fits best.
    kind: Option<&'a Kind>,
    findings: Vec<Diagnostic>,
}

/// How `checker` receives each manifest of `block`.
fn receptions<'a>(checker: &'a Checker, block: &'a CodeBlock) -> Vec<Reception<'a>> {
    let start = |manifest: &Manifest| (manifest.lines_before + manifest.tree.line, manifest.tree.column);
    let holder = |place| block.manifests.partition_point(|manifest| start(manifest) <= place).saturating_sub(1);
    let mut receptions: Vec<_> = block.manifests.iter().map(|_| Reception::default()).collect();
    let checked = checker.check(block, false);
    for (manifest, kind) in checked.objects {
        receptions[holder(start(manifest))].kind = Some(kind);
    }
    for finding in checked.findings {
        receptions[holder((finding.span.line, finding.span.column))].findings.push(finding);
    }
    receptions
}

/// One object, and where its concerns go.
struct Object<'a> {
    block: &'a CodeBlock,
    manifest: &'a Manifest,
    concerns: Vec<Concern>,
}

impl Object<'_> {
    fn add(&mut self, verdict: Verdict, span: Span, message: String) {
        let tree = &self.manifest.tree;
        let name = tree.at(&["metadata", "name"]).and_then(Yaml::text);
        let object = tree.text_of("kind").into_iter().chain(name).collect::<Vec<_>>().join("/");
        self.concerns.push(Concern { verdict, span, object: Some(object), message });
    }

    fn span_of(&self, node: &Yaml) -> Span {
        let span = node.span(&self.block.span.file);
        Span { line: span.line + self.manifest.lines_before, ..span }
    }

    fn top(&self, key: &str) -> Span {
        self.span_of(self.manifest.tree.get(key).unwrap_or(&self.manifest.tree))
    }
}

impl Upgrade<'_> {
    fn judge_block(&self, block: &CodeBlock, audit: &mut Audit) {
        let [before, after] = self.checkers.each_ref().map(|checker| receptions(checker, block));
        for ((manifest, before), after) in block.manifests.iter().zip(before).zip(after) {
            self.judge_object(Object { block, manifest, concerns: Vec::new() }, [before, after], audit);
        }
    }

    fn judge_object(&self, mut object: Object<'_>, [before, after]: [Reception<'_>; 2], audit: &mut Audit) {
        let (manifest, old, new) = (object.manifest, before.kind, after.kind);
        // Another project's Kind may have the same name.
        let group = manifest.tree.text_of("apiVersion").and_then(|it| it.rsplit_once('/')).map(|(group, _)| group);
        if old.or(new).is_none() && (after.findings.is_empty() || !group.is_some_and(|it| self.groups.contains(it))) {
            return;
        }
        self.add_findings(&mut object, &after.findings, &before.findings);
        let [old_fields, new_fields] =
            [old, new].map(|kind| kind.map(|kind| set_fields(&manifest.tree, kind)).unwrap_or_default());
        match (old, new) {
            (_, Some(kind)) if !kind.resource.unserved => {
                add_deprecations(&mut object, kind, &new_fields);
                self.add_changes(&mut object, kind, &old_fields);
            }
            (Some(kind), _) | (_, Some(kind)) if after.findings.is_empty() => self.add_loss(&mut object, kind),
            _ => {}
        }
        let paths = old_fields.iter().chain(&new_fields).map(|field| field.path.as_str());
        audit.interests.add(manifest.tree.text_of("kind").unwrap_or_default(), paths);
        audit.concerns.extend(object.concerns);
        audit.objects += 1;
    }

    fn add_findings(&self, object: &mut Object<'_>, findings: &[Diagnostic], earlier: &[Diagnostic]) {
        let earlier: FxHashSet<_> = earlier.iter().map(|finding| (finding.span.line, &finding.message)).collect();
        for Diagnostic { code, span, message, hint, .. } in findings {
            let is_refusal = matches!(code, Code::UnknownField | Code::InvalidExample);
            let is_old = is_refusal && earlier.contains(&(span.line, message));
            let since = if is_old { format!(" (in {} too)", self.states[0].version) } else { String::new() };
            let hint = hint.as_ref().filter(|_| is_refusal).map(|hint| format!("; {hint}")).unwrap_or_default();
            let verdict = if is_refusal { Verdict::Refused } else { Verdict::Unchecked };
            object.add(verdict, span.clone(), format!("{message}{since}{hint}"));
        }
    }

    /// The concern of an object whose `kind` the target does not serve.
    fn add_loss(&self, object: &mut Object<'_>, kind: &Kind) {
        let (target, name, api_version) = (self.states[1], &kind.name, kind.api_version());
        // A state that is only a folder says nothing of the groups that it lacks.
        let (verdict, message) =
            match target.state == State::Whole || target.kinds.iter().any(|it| it.group == kind.group) {
                true => (Verdict::Refused, format!("{} serves no {name} of `{api_version}`", target.version)),
                false => (Verdict::Unchecked, format!("the API of {} has no group `{}`", target.version, kind.group)),
            };
        object.add(verdict, object.top("apiVersion"), message);
    }

    /// Adds the removals and the new defaults that touch the object, which sets `fields` of the earlier API.
    fn add_changes(&self, object: &mut Object<'_>, kind: &Kind, fields: &[SetField<'_>]) {
        let mut by_path: BTreeMap<&str, Vec<&SetField<'_>>> = BTreeMap::new();
        fields.iter().for_each(|field| by_path.entry(&field.path).or_default().push(field));
        let set = |path: &str| by_path.get(path).into_iter().flatten();
        for change in self.changes.get(&(kind.api_version(), kind.name.clone())).into_iter().flatten() {
            let (path, difference) = (change.field.as_deref().unwrap_or_default(), &change.difference);
            // A field that only a further variant lost is still there for an object that fits the target.
            if difference.change == Action::Removed && change.variant.is_none() {
                set(path).for_each(|field| self.add_removal(object, field));
            } else if difference.summary.starts_with("default ") {
                let [from, to] = [&difference.from, &difference.to]
                    .map(|value| value.as_ref().map_or("none".into(), |value| format!("`{value}`")));
                let news = format!("the default of `{path}` changes from {from} to {to}");
                let (holder, name) = path.rsplit_once('.').unwrap_or(("", path));
                if let Some(holder) = set(holder).find(|holder| lacks(holder.value, name)) {
                    object.add(
                        Verdict::NewDefault,
                        object.span_of(holder.key),
                        format!("{news}, and the object relies on it"),
                    );
                } else if let Some(field) = set(path).next() {
                    object.add(
                        Verdict::NewDefault,
                        object.span_of(field.key),
                        format!("{news}, but the object sets its own value"),
                    );
                }
            }
        }
    }

    /// A removed field is usually refused as unknown, and then that concern says why.
    fn add_removal(&self, object: &mut Object<'_>, field: &SetField<'_>) {
        let span = object.span_of(field.key);
        let message = format!("`{}` is removed in {}", field.path, self.states[1].version);
        let is_here = |concern: &&mut Concern| (concern.span.line, concern.span.column) == (span.line, span.column);
        match object.concerns.iter_mut().find(is_here) {
            Some(refusal) => refusal.message = message,
            None => object.add(Verdict::Removed, span, message),
        }
    }
}

fn add_deprecations(object: &mut Object<'_>, kind: &Kind, fields: &[SetField<'_>]) {
    if kind.resource.deprecated {
        let warning =
            kind.resource.deprecation_warning.as_ref().map(|warning| format!(": {warning}")).unwrap_or_default();
        object.add(
            Verdict::Deprecated,
            object.top("apiVersion"),
            format!("`{}` is deprecated{warning}", kind.api_version()),
        );
    }
    for field in fields.iter().filter(|field| field.is_deprecated && !field.path.starts_with("status.")) {
        object.add(Verdict::Deprecated, object.span_of(field.key), format!("`{}` is deprecated", field.path));
    }
}

/// Whether `node`, or an item of it, is an object without a field called `name`.
fn lacks(node: &Yaml, name: &str) -> bool {
    match &node.value {
        yaml::Value::List(items) => items.iter().any(|item| lacks(item, name)),
        _ => node.text().is_none() && node.get(name).is_none(),
    }
}

/// A field of a schema that an object sets.
struct SetField<'a> {
    /// Without the indexes of lists and the keys of maps.
    path: String,
    key: &'a Yaml,
    value: &'a Yaml,
    is_deprecated: bool,
}

/// The fields of `kind` that `object` sets, once for each place.
fn set_fields<'a>(object: &'a Yaml, kind: &Kind) -> Vec<SetField<'a>> {
    let mut found = Vec::new();
    let mut waiting = vec![(String::new(), object, Value::new(&kind.schema, &kind.definitions))];
    while let Some((path, node, schema)) = waiting.pop() {
        let (fields, element) = (schema.fields(), schema.element());
        if let Some(element) = element {
            waiting.extend(node.items().iter().map(|item| (path.clone(), item, element)));
        }
        for (key, value) in node.entries() {
            let Some(field) = fields.iter().find(|field| Some(field.property.name.as_str()) == key.text()) else {
                waiting.extend(element.map(|element| (path.clone(), value, element)));
                continue;
            };
            let (name, inner) = (&field.property.name, schema.of(&field.property.schema));
            let path = if path.is_empty() { name.clone() } else { format!("{path}.{name}") };
            let is_deprecated = inner.own.deprecated || inner.doc().is_some_and(|doc| doc.says_deprecated());
            found.push(SetField { path: path.clone(), key, value, is_deprecated });
            waiting.push((path, value, inner));
        }
    }
    found
}
