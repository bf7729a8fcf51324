//! The URL that a guide wants, and those that it had on the old site.

use portolan_model::{
    FilePath,
    guide::{FrontMatter, Guide, Layout},
    source::{join_path, last_part, parent_folder},
};

use super::title::without_number;

/// The path of `file` under the innermost mount that holds it, or its own path if none does.
pub(crate) fn mounted_path(layout: &Layout, file: &FilePath) -> String {
    layout.mounted_path(file).to_string()
}

/// The URL path of a file with no front matter that is not the index of its folder.
pub(crate) fn path_of_file(layout: &Layout, file: &FilePath) -> String {
    join_path(parent_folder(&mounted_path(layout, file)), layout.mounted_name(file).stem())
}

pub(crate) fn is_index(file: &FilePath) -> bool {
    ["index", "_index", "readme"].iter().any(|name| file.stem().eq_ignore_ascii_case(name))
}

/// Of two guides that want one URL, the one with the lower key gets it: `a.md`, then `a/index.md`, then `a/README.md`.
/// Among equals, the earlier mount wins.
pub(super) fn precedence(layout: &Layout, guide: &Guide) -> impl Ord + use<> {
    let file = &guide.file;
    let mount = layout.mounts.iter().position(|mount| file.below(&mount.folder).is_some());
    let name = layout.mounted_name(file);
    (layout.root_of(file).is_none(), is_index(name), name.is_readme(), mount, file.clone())
}

/// The path that the guide wants: the one that its old generator gives it, where that departs from the plain rules.
pub(super) fn wanted_path(layout: &Layout, file: &FilePath, front: &FrontMatter) -> String {
    let plain = plain_path(layout, file, front);
    let unslugged = || plain_path(layout, file, &FrontMatter { id: front.id.clone(), ..FrontMatter::default() });
    let customs = layout.customs();
    match front.slug.as_deref() {
        _ if front.url.is_some() => plain,
        Some(slug) if customs.sections_are_pages && slug.starts_with('/') => {
            in_old_case(layout, hugo_spelling(&join_path(parent_folder(&unslugged()), slug.trim_matches('/'))))
        }
        _ if customs.hyphens_for_spaces => hugo_spelling(&plain),
        // The slug of a folder's own page starts inside the folder.
        Some(slug)
            if customs.urls_by_id
                && !slug.starts_with('/')
                && (is_index(file) || file.stem() == last_part(file.folder())) =>
        {
            FilePath::join(&unslugged(), slug).map_or(plain, |path| path.to_string())
        }
        _ => plain,
    }
}

/// Hugo drops most punctuation from a path.
fn hugo_spelling(path: &str) -> String {
    let is_kept = |letter: &char| !letter.is_ascii_punctuation() || "./_#+~-@".contains(*letter);
    path.chars().filter(is_kept).map(|letter| if letter == ' ' { '-' } else { letter }).collect()
}

/// The paths of the sections of Hugo that have a `slug`, which their pages follow: each without it, and with it.
/// An inner section comes before an outer one.
pub(super) fn renamed_sections<'g>(layout: &Layout, guides: impl Iterator<Item = &'g Guide>) -> Vec<(String, String)> {
    let is_renamed = |guide: &&Guide| {
        layout.customs().sections_are_pages
            && guide.file.stem() == "_index"
            && guide.front.slug.is_some()
            && guide.front.url.is_none()
    };
    let paths = |guide: &Guide| {
        [&FrontMatter::default(), &guide.front].map(|front| wanted_path(layout, &guide.file, front)).into()
    };
    let mut sections: Vec<(String, String)> = guides.filter(is_renamed).map(paths).collect();
    sections.sort_by(|a, b| b.cmp(a));
    sections
}

/// `path`, with the slug of each of those `sections` that it lies in.
pub(super) fn in_renamed_sections(path: &str, sections: &[(String, String)]) -> String {
    let rename = |path: String, (folder, renamed): &(String, String)| match path.strip_prefix(folder) {
        Some(below) if below.starts_with('/') => format!("{renamed}{below}"),
        _ => path,
    };
    sections.iter().fold(path.to_owned(), rename)
}

fn plain_path(layout: &Layout, file: &FilePath, front: &FrontMatter) -> String {
    let is_by_id = layout.customs().urls_by_id;
    let own = if is_by_id { docusaurus_id(layout, file, front) } else { path_of_file(layout, file) };
    let is_namesake = is_by_id && file.stem() == last_part(file.folder());
    let name = layout.mounted_name(file);
    let is_beside_front = layout.customs().readme_is_page && name.is_readme() && !own.contains('/');
    let own = if is_index(name) && !is_beside_front || is_namesake { parent_folder(&own) } else { &own };
    let whole = front.url.as_deref().or(front.slug.as_deref().filter(|slug| slug.starts_with('/')));
    let path = match (whole, &front.slug) {
        (Some(url), _) => return url.trim_matches('/').trim_end_matches(".html").to_owned(),
        (None, Some(slug)) if !own.is_empty() => join_path(parent_folder(own), slug.trim_matches('/')),
        _ => own.to_owned(),
    };
    let path = if layout.customs().hyphens_for_spaces { path.replace(' ', "-") } else { path };
    in_old_case(layout, path)
}

fn in_old_case(layout: &Layout, path: String) -> String {
    if layout.lower_case_urls { path.to_lowercase() } else { path }
}

/// The guide's path without the numbers that only order its parts, and with its `id` in place of its name.
pub(super) fn docusaurus_id(layout: &Layout, file: &FilePath, front: &FrontMatter) -> String {
    let path = path_of_file(layout, file);
    let folders: Vec<_> = parent_folder(&path).split('/').map(without_number).collect();
    join_path(&folders.join("/"), front.id.as_deref().unwrap_or(without_number(file.stem())))
}

/// Where a guide goes if `wanted` is taken, by another guide or by a generated page.
pub(super) fn second_choice(wanted: &str, file: &FilePath, by_guide: bool) -> String {
    match (is_index(file), by_guide) {
        (true, true) => join_path(wanted, file.stem()),
        (_, false) => format!("{wanted}-guide"),
        (false, true) => wanted.to_owned(),
    }
}

/// The paths at which the old site had the guide, and its aliases.
pub(super) fn old_paths(layout: &Layout, file: &FilePath, front: &FrontMatter, wanted: &str) -> Vec<String> {
    let alias = |alias: &String| FilePath::join(if alias.starts_with('/') { "" } else { parent_folder(wanted) }, alias);
    let mut paths: Vec<String> = front.aliases.iter().filter_map(alias).map(|path| path.to_string()).collect();
    paths.extend(front.url.as_ref().map(|url| url.trim_matches('/').to_owned()));
    paths.extend(Some(plain_path(layout, file, front)).filter(|plain| plain != wanted));
    let own = path_of_file(layout, file);
    let file = layout.mounted_name(file);
    if layout.customs().urls_ignore_front_matter {
        paths.push(if is_index(file) { parent_folder(&own) } else { &own }.to_owned());
    }
    if layout.html_urls && !is_index(file) {
        paths.push(format!("{own}.html"));
    } else if layout.customs().readme_is_page && file.is_readme() {
        paths.push(in_old_case(layout, own));
    }
    paths.extend(permalink(layout, file, front, wanted).map(|path| in_old_case(layout, path)));
    if let Some(prefix) = &layout.old_prefix {
        let prefixed: Vec<_> =
            paths.iter().map(String::as_str).chain([wanted]).map(|path| join_path(prefix, path)).collect();
        paths.extend(prefixed);
    }
    paths
}

/// The path that Hugo's pattern for its section gave the guide, if it uses only what is known here.
fn permalink(layout: &Layout, file: &FilePath, front: &FrontMatter, wanted: &str) -> Option<String> {
    let (section, _) = wanted.split_once('/').filter(|_| file.stem() != "_index" && front.url.is_none())?;
    let (_, pattern) = layout.permalinks.iter().find(|(name, _)| name.trim_matches('/') == section)?;
    let name = if is_index(file) { last_part(file.folder()) } else { file.stem() };
    let title = front.title.as_deref().unwrap_or(name);
    let title = title.replace(|letter: char| !letter.is_alphanumeric() && !" -_.".contains(letter), "");
    let title = title.split([' ', '-']).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    let date = |range| front.date.as_deref()?.get(range);
    let parts = pattern.split('/').map(|part| match part {
        ":section" => Some(section),
        ":sections" => Some(parent_folder(wanted)),
        ":year" => date(0..4),
        ":month" => date(5..7),
        ":day" => date(8..10),
        ":title" => Some(title.as_str()),
        ":slug" => Some(front.slug.as_deref().unwrap_or(&title)),
        ":filename" | ":contentbasename" => Some(name),
        ":slugorfilename" | ":slugorcontentbasename" => Some(front.slug.as_deref().unwrap_or(name)),
        _ => Some(part).filter(|part| !part.contains(':')),
    });
    Some(parts.collect::<Option<Vec<_>>>()?.join("/"))
}
