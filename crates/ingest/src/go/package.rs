//! Reads the comments and colours the listings of a package that is published.

use std::{collections::BTreeMap, sync::Arc};

use portolan_model::{
    FilePath, Report, Span,
    config::Tags,
    declaration::Comment,
    field::Doc,
    go::{GoDeclaration, GoFile, GoKind, GoPackage, group_version, is_api_package, package_name},
};
use rayon::prelude::*;

use super::{Scope, listing::annotate, parse_doc_comment, promotion::promoted_methods};
use crate::{
    markers::{Style, Taken, markdown, take_comment},
    tags::take_tags,
};

/// Reads the package at the import path `path`.
pub fn read_package(path: &str, sources: &[Arc<GoFile>], tags: &Tags, report: &mut Report) -> GoPackage {
    let is_api = is_api_package(sources);
    let describes_json = is_api || sources.iter().any(|file| has_marked_fields(file));
    let mut scope = scope(path, sources);
    let promoted = promoted_methods(sources, &mut scope);
    let reader = CommentReader { tags, scope, style: if describes_json { Style::Markdown } else { Style::Go } };
    let (files, reports): (Vec<_>, Vec<_>) =
        sources.par_iter().zip(promoted).map(|(file, promoted)| reader.file(file, promoted)).unzip();
    reports.into_iter().for_each(|found| report.merge(found));
    GoPackage {
        path: path.to_owned(),
        name: package_name(sources).map(str::to_owned),
        group_version: group_version(sources).filter(|_| is_api).map(|(group, version)| (group.into(), version.into())),
        describes_json,
        comment: reader.package_comment(sources, report),
        files,
    }
}

/// Whether the file's fields carry the markers of API types, as those of shared types and of snippets do.
fn has_marked_fields(file: &GoFile) -> bool {
    let is_marked = |field: &GoDeclaration| {
        let marks = ["+optional", "+required", "+kubebuilder:", "+listType", "+k8s:"];
        let text = &field.comment.leading;
        text.contains('+') && marks.iter().any(|mark| text.contains(mark))
    };
    let fields = file.declarations.iter().flat_map(|found| found.members.iter().chain([found]));
    fields.filter(|field| file.package.is_none() || field.tag("json").is_some()).any(is_marked)
}

fn scope<'a>(path: &'a str, files: &'a [Arc<GoFile>]) -> Scope<'a> {
    let mut scope = Scope { path, ..Scope::default() };
    for file in files.iter().filter(|file| !file.is_test()) {
        for declared in file.declarations.iter().filter(|found| found.is_exported()) {
            match declared.name.split_once('.') {
                Some(method) => scope.members.insert(method),
                None => scope.names.insert(&declared.name),
            };
            scope.members.extend(declared.members.iter().map(|member| (declared.name.as_str(), member.name.as_str())));
        }
        for (name, path) in &file.imports {
            let known = scope.imports.entry(name).or_insert(Some(path));
            known.take_if(|known| known != path);
        }
    }
    if let Some(name) = package_name(files) {
        scope.imports.entry(name).or_insert(Some(path));
    }
    scope
}

struct CommentReader<'a> {
    scope: Scope<'a>,
    style: Style,
    tags: &'a Tags,
}

impl CommentReader<'_> {
    fn file(&self, source: &GoFile, promoted: Vec<GoDeclaration>) -> (GoFile, Report) {
        let mut file = GoFile { comment: Comment::default(), ..source.clone() };
        file.declarations.extend(promoted);
        let GoFile { declarations, imports, examples, .. } = &mut file;
        let read = |mut report, declared| {
            self.declaration(declared, imports, &mut report);
            report
        };
        let reports: Vec<_> = declarations.par_iter_mut().with_min_len(16).fold(Report::default, read).collect();
        let mut report = Report { diagnostics: reports.into_iter().flat_map(|found| found.diagnostics).collect() };
        for example in examples {
            self.comment(&mut example.comment, &source.file, &mut report);
            annotate(&mut example.code, "", imports, &self.scope);
        }
        (file, report)
    }

    fn declaration(&self, declared: &mut GoDeclaration, imports: &BTreeMap<String, String>, report: &mut Report) {
        // The fields of an unexported type are shown only where JSON inlines them.
        if !declared.is_exported() && (self.style == Style::Go || declared.detail.kind == GoKind::Func) {
            return;
        }
        self.comment(&mut declared.comment, &declared.span.file, report);
        if let Some(comment) = &mut declared.detail.group_comment {
            self.comment(comment, &declared.span.file, report);
        }
        let own_name = declared.name.rsplit('.').next().unwrap_or_default();
        annotate(&mut declared.detail.listing, own_name, imports, &self.scope);
        declared.members.iter_mut().for_each(|member| self.declaration(member, imports, report));
    }

    /// The comments of all files' package clauses, doc.go's first, and their free-standing markers.
    fn package_comment(&self, files: &[Arc<GoFile>], report: &mut Report) -> Comment {
        let mut files: Vec<_> = files.iter().filter(|file| !file.is_test()).collect();
        files.sort_by_key(|file| file.file.name() != "doc.go");
        let (mut whole, mut doc) = (Comment::default(), Doc::default());
        let mut said = rustc_hash::FxHashSet::default();
        for file in files {
            let mut comment = file.comment.clone();
            self.comment(&mut comment, &file.file, report);
            if let Some(part) = comment.doc.filter(|part| said.insert(part.source.clone())) {
                doc.source.extend([if doc.source.is_empty() { "" } else { "\n\n" }, &part.source]);
                doc.prose.nodes.extend(Arc::unwrap_or_clone(part).prose.nodes);
            }
            whole.markers = whole.markers.or(comment.markers.filter(|markers| markers.required.is_some()));
        }
        Comment { doc: (!doc.source.is_empty()).then(|| Arc::new(doc)), ..whole }
    }

    fn comment(&self, comment: &mut Comment, file: &FilePath, report: &mut Report) {
        let Some(Taken { source, written }) = take_comment(comment, self.style) else { return };
        let span = Span::line(file, comment.line);
        let (source, badges) = take_tags(&source, self.tags);
        let prose = match self.style {
            Style::Go => parse_doc_comment(&span, &source, &self.scope),
            Style::Markdown => {
                markdown(&span, &source, &written, |before, name, after| self.scope.link(before, name, after), report)
            }
        };
        comment.doc = Some(Arc::new(Doc { source: source.into_owned(), prose, badges }));
    }
}
