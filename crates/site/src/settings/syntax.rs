//! Reads what the old generator's configuration adds to Markdown.

use portolan_ingest::markdown::abbreviation;
use portolan_model::{
    corpus::Presence,
    guide::Layout,
    syntax::{Extension, Macros, Syntax},
    yaml::{Value, Yaml},
};
use serde_json::{Map, Value as Json};

use super::generator::SettingsReader;

/// The extensions of Python-Markdown that turn a notation on, by the start of their names. `extra` is a bundle.
const EXTENSIONS: [(&str, Extension); 10] = [
    ("abbr", Extension::Abbreviations),
    ("extra", Extension::Abbreviations),
    ("extra", Extension::MarkdownInHtml),
    ("md_in_html", Extension::MarkdownInHtml),
    ("blocks.", Extension::SlashBlocks),
    ("caret", Extension::Carets),
    ("inlinehilite", Extension::InlineLanguages),
    ("keys", Extension::Keys),
    ("mark", Extension::Marks),
    ("tilde", Extension::Subscripts),
];

/// The name and the options of each plugin or extension under `key`. They are written as a list or as a map.
pub(super) fn named<'y>(values: &'y Yaml, key: &str) -> impl Iterator<Item = (&'y str, &'y Yaml)> + use<'y> {
    let entries = values.get(key).into_iter().flat_map(|group| group.items().iter().chain([group]));
    let pairs = entries.flat_map(|entry| {
        let with_options = entry.entries().iter().map(|(name, options)| (name, options));
        with_options.chain([(entry, entry)])
    });
    let bare = |name: &'y str| {
        ["markdown.extensions.", "pymdownx.", "material/"].iter().find_map(|set| name.strip_prefix(set)).unwrap_or(name)
    };
    pairs.filter_map(move |(name, options)| Some((bare(name.text()?), options)))
}

/// The options of MkDocs' plugin `name`, if the project has it.
pub(super) fn plugin<'y>(values: &'y Yaml, name: &str) -> Option<&'y Yaml> {
    named(values, "plugins").find(|(own, _)| *own == name).map(|(_, options)| options)
}

/// Sets the syntax and the params of `layout` from the `values` of mkdocs.yml.
pub(super) fn of_mkdocs(reader: &mut SettingsReader<'_>, values: &Yaml, layout: &mut Layout) {
    let extensions = || named(values, "markdown_extensions");
    let is_on =
        |start: &str| extensions().any(|(name, _)| name == start || start.ends_with('.') && name.starts_with(start));
    let turned_on = EXTENSIONS.iter().filter(|(start, _)| is_on(start)).map(|(_, extension)| *extension);
    let includes = plugin(values, "macros").or(plugin(values, "include-markdown")).map(|_| Extension::IncludeTags);
    layout.syntax.extensions = turned_on.chain(includes).chain([Extension::PythonMarkdown]).collect();
    for path in extensions().flat_map(|(_, options)| options.texts_of("auto_append")) {
        let file = layout.include_folders.iter().find_map(|folder| reader.existing(folder, &path, Presence::File));
        let text = file.and_then(|file| reader.tree.read_text(&file).ok()).unwrap_or_default();
        let definitions = text.lines().filter_map(abbreviation);
        layout.syntax.abbreviations.extend(definitions.map(|(short, meaning)| (short.into(), meaning.into())));
    }
    if let Some(extra) = values.get("extra") {
        let text = reader.tree.read_text(reader.file).unwrap_or_default();
        layout.params = table(&without_environment(extra, &text.lines().collect::<Vec<_>>()).unwrap_or_default());
    }
    if let Some(options) = plugin(values, "macros").or(named(values, "markdown_extensions").find_map(zensical_macros)) {
        layout.params.extend(included_values(reader, options));
        layout.syntax.macros = Some(macros(reader, values, options));
    }
}

fn zensical_macros<'y>((name, options): (&str, &'y Yaml)) -> Option<&'y Yaml> {
    (name == "zensical.extensions.macros").then_some(options)
}

fn table(values: &Yaml) -> Map<String, Json> {
    if let Json::Object(table) = values.to_shown_json() { table } else { Map::new() }
}

/// `value`, which is written in `lines`, with the default of each `!ENV [NAME, default]`, and without any other `!ENV`.
/// The environment is not read, because a pull request could then publish its secrets.
fn without_environment(value: &Yaml, lines: &[&str]) -> Option<Yaml> {
    let line = lines.get((value.line as usize).wrapping_sub(1)).copied().unwrap_or_default();
    let (before, from) = line.split_at_checked(value.column.saturating_sub(1) as usize).unwrap_or(("", line));
    let is_tagged = before.trim_end().ends_with("!ENV") || from.starts_with("!ENV");
    let kept = |(key, inner): &(Yaml, Yaml)| Some((key.clone(), without_environment(inner, lines)?));
    match &value.value {
        Value::Map(entries) => Some(Yaml { value: Value::Map(entries.iter().filter_map(kept).collect()), ..*value }),
        _ if is_tagged => value.items().get(1..)?.last().cloned(),
        _ => Some(value.clone()),
    }
}

/// The values of the files under `include_yaml`. One that is written as `name: path` is a table of that name.
fn included_values(reader: &mut SettingsReader<'_>, options: &Yaml) -> Map<String, Json> {
    let mut all = Map::new();
    for entry in options.items_of("include_yaml") {
        let (name, path) = entry.entries().first().map_or((None, entry), |(name, path)| (name.text(), path));
        let file = path.text().and_then(|path| reader.existing(reader.file.folder(), path, Presence::File));
        match (name, file.and_then(|file| reader.values(&file))) {
            (Some(name), Some(values)) => _ = all.insert(name.to_owned(), values.to_shown_json()),
            (None, Some(values)) => all.extend(table(&values)),
            (_, None) => {}
        }
    }
    all
}

fn macros(reader: &SettingsReader<'_>, values: &Yaml, options: &Yaml) -> Macros {
    let delimiters = [("variable", "{{", "}}"), ("block", "{%", "%}"), ("comment", "{#", "#}")];
    let given = |kind, side, usual| {
        options.text_of(&format!("j2_{kind}_{side}_string")).filter(|own| !own.is_empty()).unwrap_or(usual).to_owned()
    };
    let is_module = |path| reader.existing(reader.file.folder(), path, Presence::File).is_some();
    let mut config = table(values);
    config.retain(|key, value| {
        value.is_string() && ["site_", "repo_", "edit_", "copyright"].iter().any(|start| key.starts_with(start))
    });
    Macros {
        delimiters: delimiters.map(|(kind, start, end)| (given(kind, "start", start), given(kind, "end", end))),
        by_default: options.get("render_by_default").is_none() || options.flag("render_by_default"),
        has_python: ["module_name", "modules"].iter().any(|key| options.get(key).is_some())
            || ["main.py", "main/__init__.py"].into_iter().any(is_module),
        config,
    }
}

/// The syntax that the `values` of book.toml turn on.
pub(super) fn of_mdbook(values: &Yaml) -> Syntax {
    let signs = values.at(&["output", "html", "code", "hidelines"]).map_or(&[][..], Yaml::entries);
    let signs = signs.iter().filter_map(|(language, sign)| Some((language.text()?, sign.text()?)));
    let hidden_lines = [("rust", "# ")].into_iter().chain(signs).map(|(language, sign)| (language.into(), sign.into()));
    Syntax { hidden_lines: hidden_lines.collect(), ..Syntax::default() }
}
