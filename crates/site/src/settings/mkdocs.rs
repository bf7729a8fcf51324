//! Reads mkdocs.yml, and Zensical's form of it.

use portolan_model::{
    FilePath,
    corpus::{Files, Presence},
    guide::{Generator, Layout, Mount, NavTarget, Redirect},
    source::parent_folder,
    withholding::{Building, Exclusion},
    yaml::{Value, Yaml},
};
use rustc_hash::FxHashMap;

use super::{
    awesome, blog, dropped,
    generator::{OldSite, SettingsReader},
    nav, syntax,
};

pub(super) fn read(reader: &mut SettingsReader<'_>) -> Option<OldSite> {
    let file = reader.file;
    let values = with_inherited(reader);
    let values = values.get("project").unwrap_or(&values);
    let docs = docs_folder(reader, values.text_of("docs_dir").unwrap_or("docs"))?;
    let text = |path: &[&str]| Some(values.at(path)?.text()?.to_owned());
    let theme = text(&["theme", "custom_dir"]).and_then(|path| reader.existing(file.folder(), &path, Presence::Folder));
    let image = |key| {
        let path = text(&["theme", key])?;
        [&docs].into_iter().chain(&theme).find_map(|folder| reader.existing(folder.as_str(), &path, Presence::File))
    };
    // MkDocs serves the theme's files beside the guides. Its templates and scripts are of no use here.
    let theme_images = ["assets/images", "assets/img", "images", "img"].into_iter().filter_map(|path| {
        let folder = reader.existing(theme.as_ref()?.as_str(), path, Presence::Folder)?;
        Some(Mount { folder: folder.to_string(), path: path.to_owned() })
    });
    let (logo, favicon) = (image("logo"), image("favicon"));
    let html_urls = values.get("use_directory_urls").is_some() && !values.flag("use_directory_urls");
    let mut layout = Layout {
        generator: Generator::MkDocs,
        mounts: vec![Mount::at_root(docs.as_str())],
        static_mounts: theme_images.collect(),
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
    if syntax::plugin(values, "i18n").is_some() {
        drop_language_suffix(reader, &mut layout, text(&["theme", "language"]).as_deref().unwrap_or("en"));
    }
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

/// The folder that `docs_dir` names. Some projects keep the file in that folder, and copy it to the root to build.
fn docs_folder(reader: &SettingsReader<'_>, written: &str) -> Option<FilePath> {
    let home = reader.file.folder();
    let from_root = || FilePath::join("", written).filter(|folder| folder.as_str() == home);
    reader.existing(home, written, Presence::Folder).or_else(from_root).or_else(|| FilePath::join(home, written))
}

/// The plugin i18n knows `a.en.md` as `a.md`, and so does the navigation.
fn drop_language_suffix(reader: &SettingsReader<'_>, layout: &mut Layout, language: &str) {
    let (ending, mut by_bare) = (format!(".{language}.md"), FxHashMap::default());
    for file in reader.files.iter().map(|found| &found.file) {
        let Some(start) = file.as_str().strip_suffix(&ending).filter(|_| layout.root_of(file).is_some()) else {
            continue;
        };
        let bare = FilePath::new(&format!("{start}.md"));
        if reader.tree.probe(&bare) == Presence::Absent {
            layout.file_mounts.insert(file.clone(), layout.mounted_path(&bare));
            by_bare.insert(bare, file);
        }
    }
    let mut waiting: Vec<_> = layout.nav.iter_mut().collect();
    while let Some(entry) = waiting.pop() {
        if let NavTarget::Source(file) = &mut entry.target
            && let Some(real) = by_bare.get(file)
        {
            file.clone_from(real);
        }
        waiting.extend(&mut entry.children);
    }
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
    ["plugins", "markdown_extensions"]
        .into_iter()
        .flat_map(|key| syntax::named(values, key))
        .map(|(_, options)| options)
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
    let by_plugin = syntax::named(values, "plugins").filter(|(name, _)| *name == "exclude").flat_map(|(_, options)| {
        let globs = options.texts_of("glob").into_iter().map(Exclusion::Glob);
        globs.chain(options.texts_of("regex").into_iter().map(Exclusion::Start))
    });
    lists.into_iter().map(Exclusion::Lines).chain(by_plugin).collect()
}
