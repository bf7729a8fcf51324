//! Reads Hugo's configuration, in one file or in config/_default/.

use portolan_model::{
    FilePath,
    corpus::Presence,
    guide::{Generator, Layout, Mount},
    source::{join_path, last_part, parent_folder},
    yaml::{Value, Yaml},
};

use super::{
    dropped,
    generator::{OldSite, SettingsReader},
    hugo_content::{building, file_mounts, report_lost_mounts, root_redirect},
};

const LOGO_FOLDERS: [&str; 5] = ["assets/icons", "static", "static/images", "static/images/logo", "static/img"];
const FAVICONS: [&str; 4] = ["favicon.svg", "favicon.png", "favicon.ico", "favicons/favicon.ico"];

pub(super) fn read(reader: &mut SettingsReader<'_>) -> Option<OldSite> {
    let folder = reader.file.folder();
    let is_split = last_part(folder) == "_default";
    let home = if is_split { parent_folder(parent_folder(folder)) } else { folder };
    let values = if is_split { merged(reader) } else { single(reader, home)? };
    dropped::report(reader, &values, dropped::HUGO);
    let default_language = text(&values, &["defaultContentLanguage"]).unwrap_or("en");
    let language = get(&values, &["languages", default_language]);
    let setting = |path: &[&str]| language.and_then(|own| text(own, path)).or_else(|| text(&values, path));

    report_lost_mounts(reader, &values, home);
    let mut mounts = mounts(&values, home, default_language, "content", setting(&["contentDir"]));
    let file_mounts = file_mounts(reader, &mut mounts, default_language);
    let static_mounts = self::mounts(&values, home, default_language, "static", setting(&["staticDir"]));
    let docs = &mounts.first()?.folder;
    let searched = [(home, ""), (home, "static"), (home, "assets"), (docs, "examples"), (docs, "includes")];
    let tables = [Some(&values), language].into_iter().flatten().filter_map(|table| get(table, &["params"]));
    let favicon = |name| static_mounts.iter().find_map(|mount| reader.existing(&mount.folder, name, Presence::File));
    let in_subfolder = setting(&["defaultContentLanguageInSubdir"]) == Some("true");
    let holder = setting(&["params", "copyright"]).or(setting(&["params", "copyright", "authors"]));
    let copyright = setting(&["copyright"]).map(str::to_owned).or(holder.map(|holder| format!("© {holder}")));
    Some(OldSite {
        footer: copyright.map(|html| reader.footer(&html)),
        title: setting(&["title"]).map(str::to_owned),
        description: setting(&["params", "description"]).or(setting(&["description"])).map(str::to_owned),
        language: Some(default_language.to_owned()),
        repository: setting(&["params", "github_repo"]).or_else(|| linked_repository(&values)).map(str::to_owned),
        branch: setting(&["params", "github_branch"]).map(str::to_owned),
        logo: logo(reader, home),
        favicon: FAVICONS.into_iter().find_map(favicon),
        layout: Layout {
            generator: Generator::Hugo,
            include_folders: searched.iter().map(|(folder, name)| join_path(folder, name)).collect(),
            include_mounts: self::mounts(&values, home, default_language, "assets", setting(&["assetDir"])),
            old_url: setting(&["baseURL"]).filter(|url| url.contains("://")).map(str::to_owned),
            old_prefix: in_subfolder.then(|| default_language.to_owned()),
            permalinks: permalinks(&values),
            html_urls: setting(&["uglyURLs"]) == Some("true"),
            lower_case_urls: setting(&["disablePathToLower"]) != Some("true"),
            // Hugo then passes each link through `GetPage`.
            links_from_root: language.is_some(),
            params: tables.filter_map(|table| table.to_shown_json().as_object().cloned()).flatten().collect(),
            building: building(&values, home, default_language),
            redirects: root_redirect(reader, docs).into_iter().collect(),
            file_mounts,
            mounts,
            static_mounts,
            ..Layout::default()
        },
    })
}

/// Many tools have a config.yaml, so one counts as Hugo's only beside a site's folders and with a key of Hugo's.
fn single(reader: &mut SettingsReader<'_>, home: &str) -> Option<Yaml> {
    if reader.file.stem() == "hugo" {
        return Some(reader.values(reader.file).unwrap_or_default());
    }
    ["content", "layouts", "themes", "archetypes"]
        .iter()
        .find_map(|name| reader.existing(home, name, Presence::Folder))?;
    let keys = ["baseURL", "contentDir", "theme", "module", "languageCode"];
    reader.values(reader.file).filter(|values| keys.iter().any(|key| get(values, &[key]).is_some()))
}

/// Each further file of config/_default/ holds the table that it is named after.
fn merged(reader: &mut SettingsReader<'_>) -> Yaml {
    let mut entries = reader.values(reader.file).unwrap_or_default().entries().to_vec();
    for file in reader.files.iter().map(|found| &found.file) {
        if file.folder() == reader.file.folder()
            && ["params", "languages", "module", "permalinks"].contains(&file.stem())
        {
            let key = Yaml { value: Value::Plain(file.stem().into()), ..Yaml::default() };
            entries.extend(reader.values(file).map(|table| (key, table)));
        }
    }
    Yaml { value: Value::Map(entries), ..Yaml::default() }
}

/// Hugo's keys are the same in any case.
pub(super) fn get<'y>(values: &'y Yaml, path: &[&str]) -> Option<&'y Yaml> {
    path.iter().try_fold(values, |table, key| {
        let is_key = |(name, _): &&(Yaml, Yaml)| name.text().is_some_and(|name| name.eq_ignore_ascii_case(key));
        table.entries().iter().find(is_key).map(|(_, value)| value)
    })
}

pub(super) fn text<'y>(values: &'y Yaml, path: &[&str]) -> Option<&'y str> {
    get(values, path)?.text()
}

/// The folders that make up `component`, with the one at the site's root first.
fn mounts(values: &Yaml, home: &str, language: &str, component: &str, named: Option<&str>) -> Vec<Mount> {
    let written = get(values, &["module", "mounts"]).map_or(&[][..], Yaml::items).iter().filter_map(|mount| {
        let target = FilePath::join("", text(mount, &["target"])?)?;
        let path = if target.as_str() == component { "" } else { target.below(component)? };
        let folder = FilePath::join(home, text(mount, &["source"])?)?.to_string();
        let languages = get(mount, &["sites", "matrix"]).map(|matrix| matrix.texts_of("languages")).unwrap_or_default();
        let is_ours = text(mount, &["lang"]).is_none_or(|own| own == language)
            && (languages.is_empty() || languages.iter().any(|own| own == language || own.starts_with('*')));
        (is_ours && !folder.contains("node_modules")).then(|| Mount { folder, path: path.to_owned() })
    });
    let mut mounts: Vec<_> = written.collect();
    if mounts.iter().all(|mount| !mount.path.is_empty()) {
        mounts.extend(FilePath::join(home, named.unwrap_or(component)).map(|folder| Mount::at_root(folder.as_str())));
    }
    mounts.sort_by_key(|mount| !mount.path.is_empty());
    mounts
}

/// Docsy puts its logo's markup into the page. As an image, one that loads a further file would be blank.
fn logo(reader: &SettingsReader<'_>, home: &str) -> Option<FilePath> {
    let stands_alone = |svg: String| !svg.contains("<image") || svg.contains("data:");
    let mut logos =
        LOGO_FOLDERS.iter().filter_map(|folder| reader.existing(&join_path(home, folder), "logo.svg", Presence::File));
    logos.find(|file| reader.tree.read_text(file).is_ok_and(stands_alone))
}

/// Docsy's footer links to the repository.
fn linked_repository(values: &Yaml) -> Option<&str> {
    let links = get(values, &["params", "links"])?.entries().iter().flat_map(|(_, links)| links.items());
    let is_repository =
        |url: &&str| url.starts_with("https://github.com/") && url.trim_end_matches('/').matches('/').count() == 4;
    links.filter_map(|link| text(link, &["url"])).find(is_repository)
}

/// The pattern of the URLs of each section's pages.
fn permalinks(values: &Yaml) -> Vec<(String, String)> {
    let table = get(values, &["permalinks", "page"]).or(get(values, &["permalinks"])).map_or(&[][..], Yaml::entries);
    table
        .iter()
        .filter_map(|(section, pattern)| Some((section.text()?.to_owned(), pattern.text()?.to_owned())))
        .collect()
}
