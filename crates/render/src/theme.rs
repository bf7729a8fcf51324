//! The templates, and the style sheets and scripts that pages load.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::OnceLock,
};

use portolan_link::OWN_FOLDER;
use portolan_model::{Code, Diagnostic, FilePath, Href, OutputFile, Span, content_hash};
use serde::Serialize;
use tera::{Context, ErrorKind, Tera, Value};

/// A template or an asset.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ThemeFile {
    /// Its path under templates/, or under the theme's folder.
    pub name: String,
    /// The content.
    pub bytes: std::borrow::Cow<'static, [u8]>,
    /// The project file that it comes from, unless it is built in.
    pub source: Option<FilePath>,
}

/// A project's template can extend the built-in one of its own name under this prefix.
const BUILT_IN: &str = "default/";

/// Templates that are ready to render, and assets under their final names.
pub struct Theme {
    /// The built-in templates cannot fail, so alone they are parsed only once a page needs them.
    tera: OnceLock<Tera>,
    templates: Vec<ThemeFile>,
    /// The project file of each template that is not built in.
    sources: BTreeMap<String, FilePath>,
    assets: Vec<OutputFile>,
    hrefs: BTreeMap<String, Href>,
}

impl Theme {
    /// Loads a theme. Of two files with one name, the later counts.
    pub fn new(templates: &[ThemeFile], assets: &[ThemeFile]) -> Result<Self, Diagnostic> {
        let (assets, hrefs) = bundle(assets);
        let sources = templates.iter().filter_map(|file| Some((file.name.clone(), file.source.clone()?))).collect();
        let theme = Self { tera: OnceLock::new(), templates: templates.to_vec(), sources, assets, hrefs };
        if theme.is_customised() {
            let tera = parse(templates).map_err(|error| theme.explain(&error))?;
            theme.tera.get_or_init(|| tera);
        }
        Ok(theme)
    }

    fn tera(&self) -> &Tera {
        self.tera.get_or_init(|| parse(&self.templates).expect("the built-in templates are valid"))
    }

    /// Whether the project has templates of its own, which unlike the built-in ones may fail.
    pub fn is_customised(&self) -> bool {
        !self.sources.is_empty()
    }

    /// The names of the components that a guide can call as shortcodes.
    pub fn shortcodes(&self) -> BTreeSet<String> {
        let names = self.is_customised().then(|| self.tera().get_component_names());
        names.into_iter().flatten().filter(|name| !name.starts_with("ui.")).map(str::to_owned).collect()
    }

    pub(crate) fn assets(&self) -> &[OutputFile] {
        &self.assets
    }

    /// The address of each asset, by its name before hashing.
    pub(crate) fn asset_hrefs(&self) -> &BTreeMap<String, Href> {
        &self.hrefs
    }

    /// Renders `template` with the fields of `view` as its variables.
    pub(crate) fn render(&self, template: &str, view: &impl Serialize) -> Result<String, Diagnostic> {
        Context::from_serialize(view)
            .and_then(|context| self.tera().render(template, &context))
            .map_err(|error| self.explain(&error))
    }

    /// Renders the component `name`, if there is one. Arguments with no name go to its parameters in order.
    pub(crate) fn render_shortcode(
        &self,
        name: &str,
        arguments: &[(String, String)],
        body: &str,
        site: &Value,
    ) -> Option<Result<String, Diagnostic>> {
        let definition = self.tera().get_component_definition(name).filter(|_| !name.starts_with("ui."))?;
        let mut parameters = definition.args().iter().map(|parameter| parameter.name());
        let mut context = Context::new();
        for (given, value) in arguments {
            let name = if given.is_empty() {
                parameters.next().unwrap_or_default().to_owned()
            } else {
                given.replace('-', "_")
            };
            if definition.rest_param().is_some() || definition.args().iter().any(|parameter| parameter.name() == name) {
                context.insert(name, value);
            }
        }
        let mut implicits = Context::new();
        implicits.insert_value("site", site.clone());
        let html = self.tera().render_component_with_implicits(name, &context, &implicits, Some(body), true);
        Some(html.map_err(|error| self.explain(&error)))
    }

    fn explain(&self, error: &tera::Error) -> Diagnostic {
        let (ErrorKind::SyntaxError(report) | ErrorKind::RenderingError(report)) = error.kind() else {
            return self.explain_text(&error.to_string());
        };
        let span = self.span(report.filename(), report.span().start_line, report.span().start_col + 1);
        Diagnostic::new(
            Code::BadTemplate,
            span,
            format!("in the template `{}`: {}", report.filename(), report.message()),
        )
    }

    /// Tera gives some errors only as text, with the place on a line of the form ` --> name:line:column`.
    fn explain_text(&self, text: &str) -> Diagnostic {
        let place = text.lines().find_map(|line| {
            let mut parts = line.trim().strip_prefix("--> ")?.rsplitn(3, ':');
            let (column, line) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
            Some(self.span(parts.next()?, line, column))
        });
        let named =
            || self.sources.iter().find(|(name, _)| text.contains(name.as_str())).map(|(_, file)| Span::line(file, 1));
        let message = text.lines().next().unwrap_or_default().trim_start_matches("error: ");
        Diagnostic::new(Code::BadTemplate, place.or_else(named).unwrap_or_default(), message)
    }

    fn span(&self, template: &str, line: usize, column: usize) -> Span {
        self.sources.get(template).map(|file| Span::new(file, line, column, 0)).unwrap_or_default()
    }
}

fn parse(templates: &[ThemeFile]) -> Result<Tera, tera::Error> {
    let name_of =
        |file: &ThemeFile| if file.source.is_some() { file.name.clone() } else { format!("{BUILT_IN}{}", file.name) };
    let texts: BTreeMap<_, _> =
        templates.iter().map(|file| (name_of(file), String::from_utf8_lossy(&file.bytes))).collect();
    let mut tera = Tera::new();
    tera.set_fallback_prefixes([BUILT_IN])?;
    tera.add_raw_templates(texts)?;
    Ok(tera)
}

/// Names the assets by one hash of them all, so that scripts can import each other in any order.
///
/// The style sheets of a folder under css/ are joined, in the order of their names, into one named after the folder.
fn bundle(files: &[ThemeFile]) -> (Vec<OutputFile>, BTreeMap<String, Href>) {
    let latest: BTreeMap<_, _> = files.iter().map(|file| (file.name.as_str(), file)).collect();
    let mut bundles: BTreeMap<String, Vec<u8>> = BTreeMap::new();
    for (name, file) in latest {
        let name = match name.split('/').collect::<Vec<_>>()[..] {
            ["css", folder, _] => format!("{folder}.css"),
            _ => portolan_model::source::last_part(name).to_owned(),
        };
        let is_ours = file.source.is_none() && is_code(&name);
        let bundle = bundles.entry(name).or_default();
        match str::from_utf8(&file.bytes).ok().filter(|_| is_ours) {
            Some(text) => lines_of_code(text).for_each(|line| bundle.extend(line.bytes().chain(*b"\n"))),
            None => bundle.extend_from_slice(&file.bytes),
        }
    }
    let hashes: String = bundles.iter().map(|(name, bytes)| format!("{name}{}", content_hash(bytes))).collect();
    let hash = content_hash(hashes.as_bytes());
    let hashed = |name: &str| {
        name.rsplit_once('.').map_or_else(|| format!("{name}.{hash}"), |(stem, kind)| format!("{stem}.{hash}.{kind}"))
    };

    let mut assets = Vec::new();
    let mut hrefs = BTreeMap::new();
    for (name, bytes) in &bundles {
        let path = format!("{OWN_FOLDER}/{}", hashed(name));
        hrefs.insert(name.clone(), Href::file(&path));
        let text = str::from_utf8(bytes).ok().filter(|_| is_code(name));
        let rename = |quoted: &str| match quoted
            .strip_prefix("./")
            .or(quoted.strip_prefix("../"))
            .map(portolan_model::source::last_part)
        {
            Some(name) if bundles.contains_key(name) => format!("./{}", hashed(name)),
            _ => quoted.to_owned(),
        };
        let renamed = text.map(|text| text.split('"').map(rename).collect::<Vec<_>>().join("\"").into_bytes());
        assets.push(OutputFile { path, bytes: renamed.unwrap_or_else(|| bytes.clone()) });
    }
    (assets, hrefs)
}

fn is_code(name: &str) -> bool {
    name.ends_with(".js") || name.ends_with(".css")
}

/// A built-in script or style sheet without indentation and lines of comment, which are a fifth of what it costs to load.
/// It relies on there being no string of several lines.
fn lines_of_code(text: &str) -> impl Iterator<Item = &str> {
    let mut in_comment = false;
    text.lines().map(str::trim_ascii).filter(move |line| {
        let is_comment = in_comment || line.starts_with("/*");
        let after_comment = line.split_once("*/").map(|(_, after)| after);
        in_comment = is_comment && after_comment.is_none();
        if is_comment {
            after_comment.is_some_and(|code| !code.is_empty())
        } else {
            !line.is_empty() && !line.starts_with("//")
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_lines_of_comment_are_dropped() {
        let text = "/**\n * A.\n */\n* {\n  /* B. */\n\n  // C.\n  /** @type {D} */ (e);\n}\n";
        assert_eq!(lines_of_code(text).collect::<Vec<_>>(), ["* {", "/** @type {D} */ (e);", "}"]);
    }
}
