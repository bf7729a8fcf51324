//! Works out which files Hugo takes for pages, and under which names.

use portolan_model::{
    Code, Diagnostic, FilePath, Span,
    corpus::{Files, Presence},
    guide::{FileMounts, Layout, Mount, Redirect},
    source::join_path,
    withholding::{Building, Exclusion},
    yaml::Yaml,
};

use super::{
    generator::SettingsReader,
    hugo::{get, text},
};

/// Takes the mounts of single files out of `mounts`, and adds the pages that are HTML or are named as `a.en.md` is.
pub(super) fn file_mounts(reader: &SettingsReader<'_>, mounts: &mut Vec<Mount>, language: &str) -> FileMounts {
    let mut single = FileMounts::default();
    for mount in mounts.extract_if(.., |mount| reader.existing("", &mount.folder, Presence::File).is_some()) {
        single.insert(FilePath::new(&mount.folder), FilePath::new(&mount.path));
    }
    let (layout, suffix) = (Layout { mounts: mounts.clone(), ..Layout::default() }, format!(".{language}"));
    for file in reader.files.iter().map(|found| &found.file).filter(|file| layout.root_of(file).is_some()) {
        let has_front_matter = |text: String| text.starts_with("---") || text.starts_with("+++");
        let is_html_page = file.has_extension(&["html"]) && reader.tree.read_text(file).is_ok_and(has_front_matter);
        let bare = file.stem().strip_suffix(&suffix);
        if is_html_page || bare.is_some() && file.is_markdown() {
            let path = join_path(layout.mounted_path(file).folder(), &format!("{}.md", bare.unwrap_or(file.stem())));
            single.insert(file.clone(), FilePath::new(&path));
        }
    }
    single
}

/// Reports each mount of pages or static files whose source cannot be published.
pub(super) fn report_lost_mounts(reader: &mut SettingsReader<'_>, values: &Yaml, home: &str) {
    for mount in get(values, &["module", "mounts"]).map_or(&[][..], Yaml::items) {
        let Some((source, target)) = text(mount, &["source"]).zip(text(mount, &["target"])) else { continue };
        let component = target.trim_start_matches(['.', '/']).split('/').next().unwrap_or_default();
        let cause = match FilePath::join(home, source).map(|path| reader.tree.probe(&path)) {
            _ if !["content", "static"].contains(&component) || source.contains("node_modules") => continue,
            Some(Presence::File | Presence::Folder) => continue,
            // Sites mount each of the usual folders, whether or not they have it.
            Some(Presence::Absent) if source == component => continue,
            Some(Presence::Absent) => "there is no such file or folder",
            Some(Presence::Hidden | Presence::Private) => {
                "it is a dotfile or ignored by git, and `allow` does not name it"
            }
            _ => "it is outside the project",
        };
        let message = format!("the mount of `{source}` is not published: {cause}");
        reader.report.push(Diagnostic::new(Code::UnpublishedFile, mount.span(reader.file), message));
    }
}

pub(super) fn building(values: &Yaml, home: &str, language: &str) -> Building {
    let texts = |table: &Yaml, key| {
        let list = get(table, &[key]).into_iter().flat_map(|list| list.items().iter().chain([list]));
        list.filter_map(Yaml::text).map(str::to_owned).collect::<Vec<_>>()
    };
    let mut exclusions: Vec<_> = texts(values, "ignoreFiles").into_iter().map(Exclusion::Anywhere).collect();
    for mount in get(values, &["module", "mounts"]).map_or(&[][..], Yaml::items) {
        let Some(folder) = text(mount, &["source"]).and_then(|source| FilePath::join(home, source)) else { continue };
        let negated = texts(mount, "files").into_iter().filter_map(|glob| Some(glob.strip_prefix("! ")?.to_owned()));
        let globs = texts(mount, "excludeFiles").into_iter().chain(negated);
        exclusions.extend(globs.map(|glob| Exclusion::Pattern(join_path(folder.as_str(), glob.trim_matches('/')))));
    }
    let languages = get(values, &["languages"]).map_or(&[][..], Yaml::entries).iter().filter_map(|(key, _)| key.text());
    let themes = [text(values, &["themesDir"]).unwrap_or("themes"), "_vendor"];
    let themes = themes.iter().filter_map(|folder| FilePath::join(home, folder));
    Building {
        exclusions,
        cascade: portolan_ingest::markdown::cascade(values),
        other_languages: languages.filter(|other| !other.eq_ignore_ascii_case(language)).map(str::to_owned).collect(),
        // A theme's own example site has its themes in a folder around it.
        theme_folders: themes
            .filter(|it| it.below(home).is_some_and(|name| !name.is_empty()))
            .map(|it| it.to_string())
            .collect(),
        enters_every_folder: true,
        has_bundles: true,
        copies_every_file: true,
        waits_for_date: true,
        builds_future: text(values, &["buildFuture"]) == Some("true"),
        builds_expired: text(values, &["buildExpired"]) == Some("true"),
        ..Building::default()
    }
}

/// The redirect that a front page in HTML carries out, as those of sites with no landing page do.
pub(super) fn root_redirect(reader: &SettingsReader<'_>, docs: &str) -> Option<Redirect> {
    let file = reader.existing(docs, "_index.html", Presence::File)?;
    let html = reader.tree.read_text(&file).ok()?;
    let tag = html.split('<').find(|tag| tag.starts_with("meta") && tag.contains("http-equiv=\"refresh\""))?;
    let to = tag.split_once("url=")?.1.split(['"', '>']).next().filter(|url| !url.contains("{{"))?;
    Some(Redirect { from: "/".to_owned(), to: to.to_owned(), span: Span::line(&file, 1) })
}
