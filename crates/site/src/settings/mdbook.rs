//! Reads book.toml and its SUMMARY.md.

use portolan_model::{
    FilePath, Span,
    corpus::Presence,
    guide::{Generator, Layout, Mount, NavEntry, NavTarget, Redirect},
    href::scheme,
    source::parent_folder,
    withholding::Building,
    yaml::Yaml,
};

use super::{
    dropped,
    generator::{OldSite, SettingsReader},
    mkdocs::branch_of_edit_url,
    nav, syntax,
};

pub(super) fn read(reader: &mut SettingsReader<'_>) -> Option<OldSite> {
    let file = reader.file;
    let values = reader.values(file).unwrap_or_default();
    let text = |path: &[&str]| Some(values.at(path)?.text()?.to_owned());
    let docs = FilePath::join(file.folder(), &text(&["book", "src"]).unwrap_or_else(|| "src".into()))?;
    let summary = FilePath::join(docs.as_str(), "SUMMARY.md")?;
    let redirect = |(from, to): &(Yaml, Yaml)| {
        let (from, target) = (from.text()?, to.text()?);
        let is_relative = scheme(target).is_none() && !target.starts_with('/');
        let target = if is_relative { FilePath::join(parent_folder(from), target)?.to_string() } else { target.into() };
        Some(Redirect { from: from.to_owned(), to: target, span: to.span(file) }).filter(|_| !from.contains('#'))
    };
    let redirects = values.at(&["output", "html", "redirect"]).map_or(&[][..], Yaml::entries);
    let nav = reader.tree.read_text(&summary).map(|text| nav::from_summary(&summary, &text)).unwrap_or_default();
    let front = first_chapter(reader, &nav).or_else(|| first_file(reader, &summary));
    let layout = Layout {
        generator: Generator::MdBook,
        mounts: vec![Mount::at_root(docs.as_str())],
        include_folders: vec![file.folder().to_owned()],
        building: Building { only_navigation: !nav.is_empty(), copies_every_file: true, ..Building::default() },
        nav,
        redirects: redirects.iter().filter_map(redirect).chain(front).collect(),
        old_url: text(&["output", "html", "site-url"]).map(|path| format!("https://host{path}")),
        html_urls: true,
        syntax: syntax::of_mdbook(&values),
        ..Layout::default()
    };
    let edit_url = text(&["output", "html", "edit-url-template"]);
    let repository = text(&["output", "html", "git-repository-url"]);
    dropped::report(reader, &values, dropped::MDBOOK);
    Some(OldSite {
        footer: None,
        layout,
        title: text(&["book", "title"]),
        description: text(&["book", "description"]),
        language: text(&["book", "language"]),
        repository: repository.map(|url| url.split("/tree/").next().unwrap_or_default().to_owned()),
        branch: edit_url.and_then(|url| branch_of_edit_url(&url)),
        logo: None,
        favicon: ["svg", "png"]
            .iter()
            .find_map(|kind| reader.existing(file.folder(), &format!("theme/favicon.{kind}"), Presence::File)),
    })
}

/// mdBook shows its first chapter at the root too. The redirect gives way if a page is there.
fn first_chapter(reader: &SettingsReader<'_>, entries: &[NavEntry]) -> Option<Redirect> {
    entries.iter().find_map(|entry| match &entry.target {
        NavTarget::Source(file) if reader.existing("", file.as_str(), Presence::File).is_some() => {
            Some(Redirect { from: "/".to_owned(), to: format!("/{file}"), span: entry.span.clone() })
        }
        _ => first_chapter(reader, &entry.children),
    })
}

/// Where a preprocessor writes the `summary`, the book starts at its introduction, or else at its first file.
fn first_file(reader: &SettingsReader<'_>, summary: &FilePath) -> Option<Redirect> {
    let files = reader.files.iter().map(|found| &found.file).filter(|file| file.is_markdown());
    let chapters = files.filter(|file| file.below(summary.folder()).is_some() && !file.stem().starts_with("SUMMARY"));
    let file = chapters.min_by_key(|file| file.folder() != summary.folder() || !file.stem().contains("intro"))?;
    Some(Redirect { from: "/".to_owned(), to: format!("/{file}"), span: Span::line(summary, 1) })
}
