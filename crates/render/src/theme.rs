//! The templates, and the style sheets and scripts that pages load.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::OnceLock,
};

use portolan_model::{Code, Diagnostic, FilePath, Href, OutputFile, Span};
use serde::Serialize;
use tera::{Context, ErrorKind, Tera, Value};

use crate::{assets::bundle, rooted::Rooted};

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

    /// The same into `file`, whose bytes it gives.
    pub(crate) fn render_file(
        &self,
        template: &str,
        view: &impl Serialize,
        mut file: Rooted,
    ) -> Result<Vec<u8>, Diagnostic> {
        Context::from_serialize(view)
            .and_then(|context| self.tera().render_to(template, &context, &mut file))
            .map_err(|error| self.explain(&error))?;
        Ok(file.bytes)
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
