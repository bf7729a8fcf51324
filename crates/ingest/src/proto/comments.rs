//! Attaches comments to declarations as protoc does, and reads them.

use std::sync::Arc;

use portolan_model::{
    FilePath, Language, Report, Span, SymbolId,
    declaration::Comment,
    field::Doc,
    prose::Target,
    proto::{ProtoDeclaration, ProtoFile},
};
use rayon::prelude::*;

use crate::{
    markers::{Style, Taken, markdown, take_comment},
    scanner::Token,
};

/// The comments of a declaration that starts at `first`. `after` follows its semicolon or its opening brace.
pub(super) fn around(first: Token<'_>, after: Token<'_>) -> Comment {
    let leading = first.groups(false).pop().filter(|group| group.leads(first));
    let groups = after.groups(false);
    let trailing = groups.first().filter(|group| match group.distance {
        Some(0) => after.line > group.last_line || after.text.is_empty(),
        Some(1) => groups.len() > 1 || !group.leads(after),
        _ => false,
    });
    Comment {
        leading: leading.map_or("", |group| group.text).to_owned(),
        trailing: trailing.map_or("", |group| group.text).to_owned(),
        line: leading.map_or(first.line, |group| group.first_line),
        ..Comment::default()
    }
}

/// The comment above the `syntax` or `package` at `keyword`, unless it is a licence.
pub(super) fn of_file(keyword: Token<'_>) -> Option<Comment> {
    let group = keyword.groups(false).pop().filter(|group| group.leads(keyword) && !group.is_licence())?;
    Some(Comment { leading: group.text.to_owned(), line: group.first_line, ..Comment::default() })
}

/// Reads the prose and the markers of all comments of `file`.
pub(super) fn read(file: &mut ProtoFile, report: &mut Report) {
    read_comment(&mut file.comment, &file.file, report);
    let read = |mut report, declared| {
        read_declaration(declared, &mut report);
        report
    };
    let reports: Vec<_> = file.declarations.par_iter_mut().with_min_len(16).fold(Report::default, read).collect();
    reports.into_iter().for_each(|found| report.merge(found));
}

fn read_declaration(declared: &mut ProtoDeclaration, report: &mut Report) {
    read_comment(&mut declared.comment, &declared.span.file, report);
    declared.members.iter_mut().for_each(|member| read_declaration(member, report));
}

fn read_comment(comment: &mut Comment, file: &FilePath, report: &mut Report) {
    let Some(Taken { source, written }) = take_comment(comment, Style::Markdown) else { return };
    let prose = markdown(&Span::line(file, comment.line), &source, &written, link, report);
    comment.doc = Some(Arc::new(Doc { source, prose, ..Doc::default() }));
}

/// The target of `[text][a.b.Type]` or `[a.b.Type][]`, which give a whole name.
fn link(before: &str, name: &str, after: &str) -> Option<Target> {
    let is_name = name.contains('.')
        && name.contains(char::is_uppercase)
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._".contains(&byte));
    (is_name && (before.ends_with(']') || after.starts_with("[]"))).then(|| {
        let name = name.trim_start_matches('.');
        Target::Guess {
            id: SymbolId::qualified(Language::Proto, name),
            elsewhere: portolan_model::proto::public_docs(name),
        }
    })
}
