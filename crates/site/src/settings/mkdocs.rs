//! Reads mkdocs.yml, and Zensical's form of it.

use portolan_model::{
    FilePath,
    corpus::Presence,
    guide::{Generator, Layout, Mount, Redirect},
    source::parent_folder,
    withholding::{Building, Exclusion},
    yaml::{Value, Yaml},
};

use super::{
    awesome, blog, dropped,
    generator::{OldSite, SettingsReader},
    nav, syntax,
};

pub(super) fn read(reader: &mut SettingsReader<'_>) -> Option<OldSite> {
    let file = reader.file;
    let values = with_inherited(reader);
    let values = values.get("project").unwrap_or(&values);
    let docs = FilePath::join(file.folder(), values.text_of("docs_dir").unwrap_or("docs"))?;
    let text = |path: &[&str]| Some(values.at(path)?.text()?.to_owned());
    let image = |key| reader.existing(docs.as_str(), &text(&["theme", key])?, Presence::File);
    let (logo, favicon) = (image("logo"), image("favicon"));
    let html_urls = values.get("use_directory_urls").is_some() && !values.flag("use_directory_urls");
    let mut layout = Layout {
        generator: Generator::MkDocs,
        mounts: vec![Mount::at_root(docs.as_str())],
        include_folders: include_folders(values, file.folder()),
        nav: match values.get("nav").or(values.get("pages")) {
            Some(entries) => nav::from_yaml(entries, file, docs.as_str()),
            None => nav::from_summary_in(reader, docs.as_str()).unwrap_or_else(|| awesome::read(reader, values, &docs)),
        },
        redirects: redirects(values, file, html_urls),
        building: Building {
            exclusions: exclusions(values),
            enters_every_folder: true,
            index_hides_readme: true,
            copies_every_file: true,
            ..Building::default()
        },
        // `!ENV NAME` has lost its tag by now, and is no URL.
        old_url: text(&["site_url"]).filter(|url| url.contains("://")),
        html_urls,
        ..Layout::default()
    };
    syntax::of_mkdocs(reader, values, &mut layout);
    for (_, options) in syntax::named(values, "plugins").filter(|(name, _)| *name == "blog") {
        blog::add(reader, options, &mut layout);
    }
    dropped::report(reader, values, dropped::MKDOCS);
    Some(OldSite {
        footer: text(&["copyright"]).map(|html| reader.footer(&html)),
        layout,
        title: text(&["site_name"]),
        description: text(&["site_description"]),
        language: text(&["theme", "language"]),
        repository: text(&["repo_url"]),
        branch: text(&["edit_uri"]).and_then(|uri| branch_of_edit_url(&uri)),
        logo,
        favicon,
    })
}

/// The file's values, after those of the file that it inherits from.
fn with_inherited(reader: &mut SettingsReader<'_>) -> Yaml {
    let own = reader.values(reader.file).unwrap_or_default();
    let parent = own.text_of("INHERIT").and_then(|path| FilePath::join(reader.file.folder(), path));
    let Some(parent) = parent.and_then(|file| reader.values(&file)) else { return own };
    Yaml { value: Value::Map([parent.entries(), own.entries()].concat()), ..own }
}

pub(super) fn branch_of_edit_url(url: &str) -> Option<String> {
    let mut parts = url.split('/').skip_while(|part| !["edit", "blob", "tree"].contains(part));
    parts.nth(1).filter(|branch| !branch.is_empty()).map(str::to_owned)
}

/// The options of each plugin and extension, which are written as a list or as a map.
fn options(values: &Yaml) -> impl Iterator<Item = &Yaml> {
    let groups = ["plugins", "markdown_extensions"].into_iter().filter_map(|key| values.get(key));
    groups.flat_map(|group| group.items().iter().chain([group])).flat_map(Yaml::entries).map(|(_, options)| options)
}

fn include_folders(values: &Yaml, home: &str) -> Vec<String> {
    let named =
        options(values).flat_map(|options| [options.texts_of("base_path"), options.texts_of("include_dir")]).flatten();
    // Some projects run MkDocs from the repository's root, and some from the configuration's folder.
    let found = named.flat_map(|folder| [FilePath::join(home, &folder), FilePath::join("", &folder)]).flatten();
    found.map(|folder| folder.to_string()).chain([home.to_owned()]).collect()
}

fn redirects(values: &Yaml, file: &FilePath, html_urls: bool) -> Vec<Redirect> {
    let maps = options(values).filter_map(|options| options.get("redirect_maps")).flat_map(Yaml::entries);
    let redirect = |(from, to): &(Yaml, Yaml)| {
        let old = FilePath::new(from.text()?);
        let bare = old.as_str().trim_end_matches(".md");
        let from = match old.stem() {
            "index" | "README" => parent_folder(bare).to_owned(),
            _ if html_urls => format!("{bare}.html"),
            _ => bare.to_owned(),
        };
        Some(Redirect { from, to: to.text()?.to_owned(), span: to.span(file) })
    };
    maps.filter_map(redirect).collect()
}

/// `exclude_docs`, after the line that MkDocs puts before it; `draft_docs`; and the options of the `exclude` plugin.
fn exclusions(values: &Yaml) -> Vec<Exclusion> {
    let lines = |key| values.text_of(key).unwrap_or_default();
    let lists = [format!("/templates/\n{}", lines("exclude_docs")), lines("draft_docs").to_owned()];
    let plugins = values.get("plugins").into_iter().flat_map(|group| group.items().iter().chain([group]));
    let by_plugin = plugins.filter_map(|plugin| plugin.get("exclude")).flat_map(|options| {
        let globs = options.texts_of("glob").into_iter().map(Exclusion::Glob);
        globs.chain(options.texts_of("regex").into_iter().map(Exclusion::Start))
    });
    lists.into_iter().map(Exclusion::Lines).chain(by_plugin).collect()
}
