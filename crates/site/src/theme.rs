//! Lays a project's own templates and theme over the built-in ones.

use std::sync::Arc;

use portolan_model::{
    Code, Diagnostic, FilePath,
    corpus::{Files, Presence, Project},
};
use portolan_render::{Theme, ThemeFile};

use crate::tree::SourceTree;

/// The templates and the default theme that the binary carries.
#[derive(Clone, Debug, Default)]
pub struct BuiltIn {
    /// The files of templates/.
    pub templates: Vec<ThemeFile>,
    /// The files of themes/default/.
    pub assets: Vec<ThemeFile>,
}

/// The last theme, with the templates and the assets that it was made of.
pub(crate) type LastTheme = Option<([Vec<ThemeFile>; 2], Arc<Theme>)>;

pub(crate) fn load(
    tree: &SourceTree,
    project: &Project,
    built_in: &BuiltIn,
    cache: &mut LastTheme,
) -> Result<Arc<Theme>, Diagnostic> {
    let name = project.config.theme.as_deref();
    let folder = FilePath::new(&format!("themes/{}", name.unwrap_or("default").trim_matches('/')));
    if let Some(name) = name.filter(|name| *name != "default" && tree.probe(&folder) != Presence::Folder) {
        let message = format!("there is no folder `themes/{name}`");
        return Err(Diagnostic::new(Code::BadConfig, project.config_file.span_of(name), message));
    }
    let own_templates = format!("{folder}/templates");
    let BuiltIn { mut templates, mut assets } = built_in.clone();
    for folder in [own_templates.as_str(), "templates"] {
        templates.extend(templates_in(tree, folder, project, built_in)?);
    }
    assets.extend(portolan_search::SCRIPTS.iter().map(|(name, text)| generated(name, text.as_bytes().into())));
    for file in tree.under(folder.as_str()).into_iter().filter(|file| file.below(&own_templates).is_none()) {
        let unreadable =
            |error| Diagnostic::new(Code::BadConfig, Default::default(), format!("cannot read `{file}`: {error}"));
        // Another generator may have a themes/default too, so only the folders of ours count unless it is named.
        if name.is_some() || ["css", "js", "icons"].iter().any(|ours| file.below(&format!("{folder}/{ours}")).is_some())
        {
            assets.push(own(&file, folder.as_str(), tree.read_bytes(&file).map_err(unreadable)?));
        }
    }
    let accent = project.config.accent.as_ref().map(|colour| format!(":root {{ --brand: {colour}; }}\n"));
    assets.extend(accent.map(|rule| generated("css/site/zz-accent.css", rule.into_bytes().into())));
    let files = [templates, assets];
    let theme = match cache.take().filter(|(earlier, _)| *earlier == files) {
        Some((_, theme)) => theme,
        None => Arc::new(Theme::new(&files[0], &files[1])?),
    };
    *cache = Some((files, theme.clone()));
    Ok(theme)
}

/// Helm, Go and Python projects have a templates/ too. A file there is ours if it replaces a built-in template or
/// defines a component, or if such a file names it. With no portolan.yaml, one in another tool's syntax is not.
fn templates_in(
    tree: &SourceTree,
    folder: &str,
    project: &Project,
    built_in: &BuiltIn,
) -> Result<Vec<ThemeFile>, Diagnostic> {
    let as_error = |problem: Diagnostic| Diagnostic::new(Code::BadTemplate, problem.span, problem.message);
    let mut others = Vec::new();
    for file in tree.under(folder).into_iter().filter(|file| file.has_extension(&["html"])) {
        match tree.read_text(&file) {
            Ok(text) => others.push(own(&file, folder, text.into_bytes())),
            Err(problem) if !project.config_file.is_absent() => return Err(as_error(problem)),
            Err(_) => {}
        }
    }
    let contains = |file: &ThemeFile, text: &str| memchr::memmem::find(&file.bytes, text.as_bytes()).is_some();
    let replaces = |file: &ThemeFile| built_in.templates.iter().any(|built_in| built_in.name == file.name);
    let is_ours = |file: &mut ThemeFile| {
        let is_foreign = project.config_file.is_absent()
            && ["{{ .", "{{.", "{{ define", "{{define", "{% load", "url_for("].iter().any(|sign| contains(file, sign));
        !is_foreign && (replaces(file) || contains(file, "endcomponent"))
    };
    others.retain(|file| !built_in.templates.iter().any(|same| (&same.name, &same.bytes) == (&file.name, &file.bytes)));
    let mut ours: Vec<_> = others.extract_if(.., is_ours).collect();
    while let Some(at) = others.iter().position(|other| ours.iter().any(|file| contains(file, &other.name))) {
        ours.push(others.remove(at));
    }
    Ok(ours)
}

fn own(file: &FilePath, folder: &str, bytes: Vec<u8>) -> ThemeFile {
    ThemeFile {
        name: file.below(folder).unwrap_or_default().to_owned(),
        bytes: bytes.into(),
        source: Some(file.clone()),
    }
}

fn generated(name: &str, bytes: std::borrow::Cow<'static, [u8]>) -> ThemeFile {
    ThemeFile { name: name.to_owned(), bytes, source: None }
}
