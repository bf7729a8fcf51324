//! The API reference: a page for each version of each Kind and for each named schema, and a symbol for each field.
//!
//! `tree` makes symbols of the rows of each subject, and `history` dates each field.

mod history;
mod index;
mod tree;

use std::sync::Arc;

use portolan_model::{
    Corpus, Report, SymbolId,
    field::Doc,
    schema::{Definitions, STANDARD_FIELDS},
};
use portolan_schema::{
    Value,
    catalog::{self, Subject, unmended},
    check::on_deep_stacks,
    minimal::{self, Minimal},
    rows::{self, Row},
    short_name,
};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use self::{
    history::History,
    tree::{Pending, Tree},
};
use crate::{
    content::{
        Body,
        api::{ApiBody, SchemaBody, Version},
    },
    draft::Draft,
    page::{Area, Page, PageId, Pages},
    symbols::{Symbols, TypeLink, TypeName},
};

/// How many fields a Kind's outline lists.
const LONGEST_OUTLINE: usize = 150;

/// Places the API reference. Gives each version of the project with the page of its changes, newest first.
pub(crate) fn place(
    draft: &mut Draft<'_>,
    table: &mut Symbols,
    sources: &Corpus,
    report: &mut Report,
) -> Vec<(String, PageId)> {
    report.diagnostics.extend(unmended(&sources.template_problems, &sources.kinds));
    let (subjects, (mut history, mut users)) = rayon::join(
        || catalog::catalog(&sources.kinds, &sources.definitions),
        || (History::new(&sources.history), users(&sources.definitions)),
    );
    if subjects.is_empty() {
        return Vec::new();
    }
    history.place(draft, &subjects);
    let first_page = draft.next_page().index();
    let trees = subjects
        .par_iter()
        .enumerate()
        .with_max_len(4)
        .map(|(index, subject)| tree::tree(subject, PageId::new(first_page + index), history.of(subject)));
    let (trees, manifests): (Vec<_>, _) = rayon::join(|| trees.collect(), || minimal_manifests(&subjects, report));
    table.list.reserve(trees.iter().map(|tree| tree.symbols.len()).sum());
    let kinds = versions_of_kinds(&subjects, first_page);
    let mut versions = kinds.iter().flat_map(|versions| std::iter::repeat_n(versions, versions.len()));
    let (mut schemas, mut known_docs) = (Vec::new(), KnownDocs::default());
    for (subject, (Tree { symbols, variants }, manifest)) in subjects.iter().zip(trees.into_iter().zip(manifests)) {
        report.diagnostics.extend(subject.variants.iter().filter_map(catalog::Variant::past_limit));
        let body = SchemaBody {
            symbols: add_symbols(table, symbols, &mut known_docs),
            kind: subject.main().kind.cloned(),
            versions: versions.next().cloned().unwrap_or_default(),
            manifest,
            variants,
            appears_in: users.remove(&subject.id).unwrap_or_default(),
        };
        schemas.extend(body.kind.is_none().then(|| (subject.main().name, draft.next_page())));
        draft.add(page(subject, &body), Body::Api(Box::new(ApiBody::Schema(body))));
    }
    index::place(draft, &kinds, &schemas, history.pages.clone());
    history.pages
}

/// One for each of `subjects` that is a Kind.
fn minimal_manifests(subjects: &[Subject<'_>], report: &mut Report) -> Vec<Option<Minimal>> {
    let all = || subjects.par_iter().map(|subject| subject.main().kind.map(|kind| minimal::manifest(kind))).collect();
    on_deep_stacks(all).unwrap_or_else(|problem| {
        report.push(problem);
        vec![None; subjects.len()]
    })
}

/// A summary for each page that had none, if its subject has since got the description of a twin.
pub(crate) fn borrowed_summaries(pages: &Pages, table: &Symbols, schemas: &[&SchemaBody]) -> Vec<(PageId, String)> {
    let subjects = schemas.iter().map(|body| table.at(body.symbols.start));
    let bare = subjects.filter(|subject| pages[subject.page].description.is_none());
    bare.filter_map(|subject| Some((subject.page, table.doc(subject)?.prose.first_sentence()))).collect()
}

/// For each Kind, its versions: those that are served and not deprecated first, and else in Kubernetes' order.
fn versions_of_kinds(subjects: &[Subject<'_>], first_page: usize) -> Vec<Arc<[Version]>> {
    let versions = subjects
        .iter()
        .zip(first_page..)
        .filter_map(|(subject, page)| Some(Version { kind: subject.main().kind?.clone(), page: PageId::new(page) }));
    let mut versions: Vec<_> = versions.collect();
    let of_one_kind =
        versions.chunk_by_mut(|one, next| one.kind.group == next.kind.group && one.kind.name == next.kind.name);
    let ordered = of_one_kind.map(|versions| {
        versions.sort_by_key(|version| (version.kind.resource.unserved, version.kind.resource.deprecated));
        Arc::from(&*versions)
    });
    ordered.collect()
}

/// The descriptions so far. Equal ones become one, across files.
#[derive(Default)]
struct KnownDocs<'a> {
    by_source: FxHashMap<&'a str, &'a Arc<Doc>>,
    /// The index in the table, by the address of each that has been seen. Many fields share one.
    indexes: FxHashMap<usize, Option<usize>>,
}

impl<'a> KnownDocs<'a> {
    fn index(&mut self, doc: &'a Arc<Doc>, table: &mut Symbols) -> Option<usize> {
        *self.indexes.entry(Arc::as_ptr(doc).addr()).or_insert_with(|| {
            let twin = *self.by_source.entry(&doc.source).or_insert(doc);
            table.intern(Some(if Arc::ptr_eq(twin, doc) || twin == doc { twin } else { doc }))
        })
    }
}

/// Adds a page's symbols, and gives the range of those that it shows.
fn add_symbols<'a>(
    table: &mut Symbols,
    symbols: Vec<Pending<'a>>,
    known: &mut KnownDocs<'a>,
) -> std::ops::Range<usize> {
    let first = table.list.len();
    let shown = symbols.partition_point(|pending| !pending.symbol.is_copy);
    for Pending { mut symbol, doc, element_doc } in symbols {
        let [doc, element_doc] = [doc, element_doc].map(|doc| known.index(doc?, table));
        symbol.doc = doc;
        if let Some(extras) = symbol.extras.as_mut().filter(|_| element_doc.is_some()) {
            Arc::make_mut(extras).elements[0].doc = element_doc;
        }
        table.list.push(symbol);
    }
    first..first + shown
}

fn page(subject: &Subject<'_>, body: &SchemaBody) -> Page {
    let main = subject.main();
    let path = match main.kind {
        Some(kind) => format!("api/{}/{}/{}", kind.group, kind.version, kind.name.to_lowercase()),
        None => format!("api/definitions/{}", main.name),
    };
    let mut page = Page::new(&path, short_name(main.name), Area::API);
    page.description = main.rows[0].value.doc().map(|doc| doc.prose.first_sentence());
    page.source = Some(main.span().file.clone());
    let Some(kind) = main.kind else { return page };
    page.is_kind = true;
    let mut add = |level, title: &str, anchor: &str| page.add_section(level, title, anchor);
    add(2, "Fields", "ui:fields");
    let has_spec = main.rows.iter().any(|row| row.depth == 1 && row.name == "spec");
    let is_listed = |row: &&Row<'_>| match row.depth {
        1 => !STANDARD_FIELDS.contains(&row.name),
        depth => depth == 2 && main.rows[row.parent].name == "spec",
    };
    for row in main.rows.iter().filter(is_listed).take(LONGEST_OUTLINE) {
        add(if has_spec && row.depth == 1 { 2 } else { 3 }, row.name, &row.path);
    }
    let sections = [
        (true, "Minimal manifest", "ui:manifest"),
        (true, "JSON Schema", "ui:schema"),
        (true, "Resource", "ui:resource"),
        (!kind.resource.columns.is_empty(), "Printer columns", "ui:columns"),
        (!kind.resource.operations.is_empty(), "Operations", "ui:operations"),
        (!body.appears_in.is_empty(), "Appears in", "ui:appears-in"),
    ];
    sections.into_iter().filter(|(is_there, ..)| *is_there).for_each(|(_, title, anchor)| add(2, title, anchor));
    page
}

/// For the id of each definition, links to the fields whose type names it.
fn users(files: &[Arc<Definitions>]) -> FxHashMap<SymbolId, Vec<TypeName>> {
    let mut users: FxHashMap<SymbolId, Vec<TypeName>> = FxHashMap::default();
    let mut seen = FxHashSet::default();
    let definitions = files.iter().flat_map(|file| file.iter().map(move |definition| (file, definition)));
    for (file, definition) in definitions.filter(|(_, definition)| seen.insert(&definition.id)) {
        for row in rows::own_rows(Value::new(&definition.schema, file), &definition.span) {
            let mut links = Vec::new();
            row.value.write_type(&mut String::new(), Some(&mut links));
            for link in links {
                // The last two parts of a name, such as `v1.Pod`, tell the versions of a type apart.
                let owner = definition
                    .name
                    .rmatch_indices('.')
                    .nth(1)
                    .map_or(&*definition.name, |(at, _)| &definition.name[at + 1..]);
                let dot = if row.depth > 0 { "." } else { "" };
                let (text, id) = ([owner, dot, &row.path].concat(), definition.id.member(&row.path));
                let whole = TypeLink { range: 0..text.len(), id, elsewhere: None };
                users.entry(link.definition.id.clone()).or_default().push(TypeName::new(text, vec![whole]));
            }
        }
    }
    users
}
