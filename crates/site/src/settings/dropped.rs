//! Names the settings of the old generator that a reader would miss, and that are not carried over.

use portolan_model::{
    Code, Diagnostic,
    yaml::{Value, Yaml},
};

use super::{generator::SettingsReader, hugo, syntax::named};

/// Each setting's dotted path, with what to do in its place.
type Settings = &'static [(&'static str, &'static str)];

const ANALYTICS: &str = "add the script of your analytics under `extra_js`";
const LINKS: &str = "list links for the header under `links`";
const TEMPLATES: &str = "override a template in templates/";
const STYLES: &str = "list style sheets under `extra_css`";
const SCRIPTS: &str = "list scripts under `extra_js`";
const GENERATED: &str = "write generated pages before the build";

pub(super) const MKDOCS: Settings = &[
    ("extra.analytics", ANALYTICS),
    ("google_analytics", ANALYTICS),
    ("extra.social", LINKS),
    ("extra.alternate", LINKS),
    ("extra.consent", TEMPLATES),
    ("theme.custom_dir", TEMPLATES),
    ("extra_css", STYLES),
    ("extra_javascript", SCRIPTS),
    ("hooks", GENERATED),
];

/// The plugins of MkDocs that add pages or text.
const PLUGINS: [&str; 9] =
    ["gen-files", "i18n", "mkdocs-jupyter", "mkdocstrings", "monorepo", "multirepo", "rss", "swagger-ui-tag", "tags"];

pub(super) const HUGO: Settings = &[
    ("googleAnalytics", ANALYTICS),
    ("services.googleAnalytics.id", ANALYTICS),
    ("disqusShortname", TEMPLATES),
    ("params.privacy_policy", LINKS),
    ("params.versions", LINKS),
    ("menu", LINKS),
    ("menus", LINKS),
];

pub(super) const MDBOOK: Settings = &[
    ("output.html.google-analytics", ANALYTICS),
    ("output.html.additional-css", STYLES),
    ("output.html.additional-js", SCRIPTS),
    ("output.html.mathjax-support", SCRIPTS),
];

pub(super) const JEKYLL: Settings =
    &[("google_analytics", ANALYTICS), ("ga_tracking", ANALYTICS), ("aux_links", LINKS), ("disqus", TEMPLATES)];

/// Adds one note for those of `settings` that `values` has.
pub(super) fn report(reader: &mut SettingsReader<'_>, values: &Yaml, settings: Settings) {
    let set = settings.iter().filter_map(|&(path, remedy)| Some((path, remedy, value_at(values, path)?)));
    let plugins = named(values, "plugins").filter(|(name, _)| PLUGINS.contains(name));
    let dropped: Vec<_> = set.chain(plugins.map(|(name, options)| (name, GENERATED, options))).collect();
    let Some((.., first)) = dropped.first() else { return };
    let names: Vec<_> = dropped.iter().map(|(name, ..)| format!("`{name}`")).collect();
    let mut remedies: Vec<_> = dropped.iter().map(|(_, remedy, _)| *remedy).collect();
    remedies.dedup();
    let message = format!("these settings are not carried over: {}", names.join(", "));
    let finding = Diagnostic::new(Code::DroppedSetting, first.span(reader.file), message);
    reader.report.push(finding.with_hint(format!("with portolan.yaml, {}", remedies.join("; "))));
}

/// The value at a dotted `path`, in any case, unless it is empty or off.
fn value_at<'y>(values: &'y Yaml, path: &str) -> Option<&'y Yaml> {
    let value = hugo::get(values, &path.split('.').collect::<Vec<_>>())?;
    let is_set = match &value.value {
        Value::Plain(text) | Value::Quoted(text) => !text.is_empty() && text != "false",
        _ => !value.items().is_empty() || !value.entries().is_empty(),
    };
    is_set.then_some(value)
}
