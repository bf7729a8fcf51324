//! What a directive means, once its spelling has been read.

use portolan_model::{
    Code, Diagnostic, FilePath, Prose, Span,
    config::Builtin,
    guide::Generator,
    include::Include,
    prose::{Component, ComponentKind, Node, Tone},
    source::last_part,
    syntax::Extension,
};
use serde_json::Value as Json;

use super::{
    Action,
    scan::Scanner,
    spellings::{Call, capitalised},
};
use crate::markdown::{Flavour, code, parse_fragment};

/// The built-in that the common tools mean by `name`.
fn usual_meaning(name: &str) -> Option<Builtin> {
    Some(match name {
        "note" | "info" | "alert" | "admonition" | "callout" | "notice" | "pageinfo" | "abstract" | "summary"
        | "question" | "example" | "quote" | "todo" | "seealso" | "primary" | "secondary" => Builtin::Note,
        "tip" | "hint" | "success" | "check" => Builtin::Tip,
        "important" => Builtin::Important,
        "warning" | "warn" | "attention" => Builtin::Warning,
        "caution" | "danger" | "error" | "failure" | "bug" => Builtin::Caution,
        "details" | "expand" | "collapse" => Builtin::Details,
        "tabs" | "tabpane" | "code-group" => Builtin::Tabs,
        "tab" => Builtin::Tab,
        "include" | "readfile" => Builtin::Include,
        "code_sample" | "code-sample" | "codenew" | "snippet" => Builtin::Snippet,
        "highlight" | "mermaid" => Builtin::Code,
        "figure" => Builtin::Figure,
        "link-card" | "linkcard" | "youtube" | "vimeo" => Builtin::Link,
        "ref" | "relref" => Builtin::Ref,
        "param" => Builtin::Param,
        "fields" => Builtin::Fields,
        "cardpane" | "markdown" | "toc" | "title" => Builtin::Content,
        "blocks/section" | "blocks/lead" | "blocks/cover" | "blocks/feature" | "blocks/link-down" => Builtin::Content,
        "comment" => Builtin::Hidden,
        _ => return None,
    })
}

/// What a project's own shortcode plainly is: tabs in a folder of shortcodes, an include of a `file`, or code.
fn by_name(call: &Call) -> Option<Builtin> {
    let in_folder = usual_meaning(last_part(&call.name)).filter(|it| matches!(it, Builtin::Tabs | Builtin::Tab));
    let includes = call.name.starts_with("include") && call.arguments.any(&["file"]).is_some();
    in_folder.or(includes.then_some(Builtin::Include)).or_else(|| code_by_name(call))
}

/// A project's shortcode such as `{{< codeBlock lang="bash" >}}` holds code, which would be garbled as Markdown.
fn code_by_name(call: &Call) -> Option<Builtin> {
    let is_code = call.name.starts_with("code") && call.arguments.any(&["lang"]).is_some();
    is_code.then(|| if call.arguments.any(&["file"]).is_some() { Builtin::Snippet } else { Builtin::Code })
}

fn tone_of(builtin: Builtin) -> Option<Tone> {
    match builtin {
        Builtin::Note => Some(Tone::Note),
        Builtin::Tip => Some(Tone::Tip),
        Builtin::Important => Some(Tone::Important),
        Builtin::Warning => Some(Tone::Warning),
        Builtin::Caution => Some(Tone::Caution),
        _ => None,
    }
}

/// The tone that the common tools mean by `name`.
pub(in crate::markdown) fn tone_named(name: &str) -> Option<Tone> {
    tone_of(usual_meaning(&name.to_lowercase())?)
}

impl Scanner<'_, '_> {
    /// The built-in that `call` stands for. A project's own component wins over a usual name.
    pub(super) fn meaning(&self, call: &Call) -> Option<Builtin> {
        let is_own = self.dialect.components.contains(&component_name(&call.name));
        let usual = || usual_meaning(&call.name).or_else(|| by_name(call)).filter(|_| !is_own);
        self.dialect.directives.get(&call.name).copied().or_else(usual)
    }

    /// What the converter is to do at `call`, which has a body if it is `paired`.
    pub(super) fn action(&mut self, call: &Call, builtin: Option<Builtin>, paired: bool, span: Span) -> Action {
        let given_title = call.arguments.any(&["title", "summary", "header", "label", "name", "tabName", "value"]);
        let (kind, title) = match builtin {
            Some(Builtin::Include | Builtin::Snippet) => return self.include(call, builtin, span),
            Some(Builtin::Hidden) if paired => return Action::Hide,
            Some(Builtin::Details) => {
                let title = given_title.or(call.arguments.any(&[""])).unwrap_or("Details");
                (ComponentKind::Details { open: call.arguments.flag("open") }, title.to_owned())
            }
            Some(Builtin::Tabs) => (ComponentKind::Tabs, String::new()),
            Some(Builtin::Tab) => {
                let chosen = ["select", "selected", "default"].iter().any(|name| call.arguments.flag(name));
                (ComponentKind::Tab { chosen }, given_title.or(call.arguments.any(&[""])).unwrap_or("Tab").into())
            }
            Some(Builtin::Fields) => (
                ComponentKind::Fields { id: call.arguments.any(&["id", ""]).unwrap_or_default().into() },
                String::new(),
            ),
            Some(builtin) => match tone_of(builtin) {
                Some(tone) => admonition(call, tone, given_title),
                None => return Action::Skip,
            },
            None => (self.shortcode(call, paired, &span), String::new()),
        };
        let title = self.title(&title, &span);
        let node = Node::Component(Box::new(Component { kind, title, body: Prose::default(), span }));
        if paired { Action::Open(node) } else { Action::Leaf(node) }
    }

    /// A title is inline Markdown. One that starts like a block, as `1. Install` does, is plain text.
    fn title(&mut self, title: &str, span: &Span) -> Prose {
        let starts_like_block = super::lines::list_marker(title).is_some() || title.starts_with(['#', '>', '-', ' ']);
        if starts_like_block {
            Prose::from_text(title)
        } else {
            parse_fragment(span, title, Flavour::Guide, Some(self.dialect), self.report)
        }
    }

    fn shortcode(&mut self, call: &Call, paired: bool, span: &Span) -> ComponentKind {
        let name = component_name(&call.name);
        if !self.dialect.components.contains(&name) {
            let finding =
                Diagnostic::new(Code::UnknownDirective, span.clone(), format!("unknown directive `{}`", call.name));
            self.report.push(finding.with_hint(remedy(call, &name, paired)));
        }
        ComponentKind::Shortcode { name, arguments: call.arguments.0.clone() }
    }

    fn include(&mut self, call: &Call, builtin: Option<Builtin>, span: Span) -> Action {
        let path = call.arguments.any(&["file", "path", "src", ""]).unwrap_or_default();
        let mut include = match code::selection(&call.arguments) {
            Ok(selection) => Include { selection, ..Include::new(path, span.clone()) },
            Err(message) => {
                self.report.push(Diagnostic::new(Code::MissingInclude, span, message));
                return Action::Skip;
            }
        };
        include.from_root = call.spelling == Generator::MkDocs && !path.starts_with('.');
        include.is_template = call.is_template;
        let is_projects_own = match call.is_template {
            true => self.dialect.syntax.has(Extension::IncludeTags),
            false => call.spelling == self.dialect.generator,
        };
        include.optional = self.in_fence() && !is_projects_own;
        let language = call.arguments.any(&["lang", "language"]);
        if self.in_fence() || !(builtin == Some(Builtin::Snippet) || call.arguments.flag("code") || language.is_some())
        {
            return Action::Leaf(Node::Include(Box::new(include)));
        }
        let mut block = code::code_block(language.unwrap_or_default().to_lowercase(), &call.arguments, span);
        block.includes.push((0..0, include));
        Action::Leaf(Node::Code(Box::new(block)))
    }

    /// The Markdown that stands in place of a directive that is only text.
    pub(super) fn substitute(&mut self, call: &Call, builtin: Builtin, span: Span) -> Option<String> {
        match builtin {
            Builtin::Ref => {
                self.output.has_refs = true;
                let path = call.arguments.any(&["path", ""]).unwrap_or_default().replace(' ', "%20");
                Some(if self.dialect.generator == Generator::Hugo { as_file(&path) } else { path })
            }
            Builtin::Param => {
                let name = call.arguments.any(&["name", ""]).unwrap_or_default();
                Some(self.param(name).unwrap_or_else(|| {
                    let finding = Diagnostic::new(Code::UnknownDirective, span, format!("no value for param `{name}`"));
                    self.report.push(finding.with_hint("set it under `params` in portolan.yaml"));
                    name.to_owned()
                }))
            }
            Builtin::Figure => Some(figure(call)),
            Builtin::Link => Some(link(call)),
            _ => None,
        }
    }

    /// The texts that a block of a Docsy landing page has as arguments, as HTML. The page's title is not repeated.
    pub(super) fn block_heading(&self, call: &Call) -> Option<String> {
        call.name.strip_prefix("blocks/")?;
        let title = call.arguments.any(&["title"]).filter(|title| Some(*title) != self.front_matter.text_of("title"));
        let mut html = portolan_model::SafeHtml::default();
        if let Some(title) = title {
            match call.arguments.any(&["url"]) {
                Some(url) => html.markup("<p><strong><a").attribute("href", url).markup(">").text(title).markup("</a>"),
                None => html.markup("<p><strong>").text(title),
            }
            .markup("</strong></p>");
        }
        if let Some(subtitle) = call.arguments.any(&["subtitle"]) {
            html.markup("<p>").text(subtitle).markup("</p>");
        }
        (!html.is_empty()).then(|| html.as_str().replace('\n', " "))
    }

    /// The page's value for a dotted `name`, or else the site's.
    pub(super) fn param(&self, name: &str) -> Option<String> {
        let path: Vec<&str> = name.split('.').collect();
        let own = self.front_matter.at(&path).or_else(|| self.front_matter.get("params")?.at(&path));
        own.and_then(|value| value.text().map(str::to_owned)).or_else(|| self.site_param(name))
    }

    pub(super) fn site_param(&self, name: &str) -> Option<String> {
        let mut table = Some(&self.dialect.params);
        let mut found = None;
        for part in name.split('.') {
            found = table?.iter().find(|(key, _)| key.eq_ignore_ascii_case(part)).map(|(_, value)| value);
            table = found?.as_object();
        }
        match found? {
            Json::String(text) => Some(text.clone()),
            value @ (Json::Number(_) | Json::Bool(_)) => Some(value.to_string()),
            _ => None,
        }
    }
}

/// The target of a `ref` that starts with a dot, as a file. It starts from the page's folder, and not from its URL.
fn as_file(target: &str) -> String {
    let (path, anchor) = target.split_at(target.find('#').unwrap_or(target.len()));
    match path.trim_end_matches('/') {
        path if !path.starts_with('.') || FilePath::new(path).is_markdown() => target.to_owned(),
        path if path.ends_with('.') => format!("{path}/index.md{anchor}"),
        path => format!("{path}.md{anchor}"),
    }
}

/// What to paste so that `call` has a meaning: a line of portolan.yaml if a built-in fits, and else a `component`.
fn remedy(call: &Call, component: &str, paired: bool) -> String {
    let by_word = call.name.split(['-', '_', '/']).find_map(usual_meaning);
    let by_argument = [("src", Builtin::Figure), ("file", Builtin::Include), ("href", Builtin::Link)];
    let by_argument = by_argument.into_iter().find(|(name, _)| !paired && call.arguments.any(&[name]).is_some());
    let fallback = match (call.arguments.0.is_empty(), paired) {
        (false, _) => None,
        (true, true) => Some(Builtin::Content),
        (true, false) => Some(Builtin::Hidden),
    };
    if let Some(builtin) = by_word.or(by_argument.map(|(_, builtin)| builtin)).or(fallback) {
        let builtin = format!("{builtin:?}").to_lowercase();
        return format!("if it is like `{builtin}`, add `directives: {{{}: {builtin}}}` to portolan.yaml", call.name);
    }
    let parameter = |((name, _), place): (&(String, String), usize)| match name.as_str() {
        "" => format!("value{place}"),
        name => component_name(name),
    };
    let parameters: Vec<_> = call.arguments.0.iter().zip(1..).map(parameter).collect();
    let declared: Vec<_> = parameters.iter().map(|name| format!("{name}=\"\"")).collect();
    let shown = parameters.iter().map(String::as_str).chain(paired.then_some("body"));
    let shown: Vec<_> = shown.map(|name| format!("{{{{ {name} }}}}")).collect();
    let (declared, shown) = (declared.join(", "), shown.join(" "));
    format!(
        "put `{{% component {component}({declared}) %}}{shown}{{% endcomponent %}}` in templates/components/{component}.html"
    )
}

/// Docsy's `alert` and its like name their tone in an argument.
fn admonition(call: &Call, tone: Tone, title: Option<&str>) -> (ComponentKind, String) {
    let named = call.arguments.any(&["color", "type", "severity", ""]).and_then(tone_named);
    let by_title = || tone_named(title?).filter(|_| call.name == "alert");
    let tone = named.or_else(by_title).unwrap_or(tone);
    let is_generic = call.spelling == Generator::Hugo || usual_meaning(&call.name).is_none();
    let default = if is_generic { format!("{tone:?}") } else { capitalised(&call.name) };
    (ComponentKind::Admonition(tone), title.map_or(default, str::to_owned))
}

/// A figure is rewritten as HTML, which is then sanitised and linked like the author's own.
pub(super) fn figure(call: &Call) -> String {
    let mut html = portolan_model::SafeHtml::default();
    html.markup("<figure><img");
    for name in ["src", "alt", "width", "height"] {
        if let Some(value) = call.arguments.any(&[name]) {
            html.attribute(name, value);
        }
    }
    html.markup(">");
    if let Some(caption) = call.arguments.any(&["caption", "title"]) {
        html.markup("<figcaption>").text(caption).markup("</figcaption>");
    }
    html.markup("</figure>").as_str().replace('\n', " ")
}

/// A link is rewritten as HTML, as a figure is.
fn link(call: &Call) -> String {
    let target = call.arguments.any(&["href", "link", "url", "id", ""]).unwrap_or_default();
    // Hugo embeds a player here, which would call another host.
    let href = &match call.name.as_str() {
        "youtube" => format!("https://youtu.be/{target}"),
        "vimeo" => format!("https://vimeo.com/{target}"),
        _ => target.to_owned(),
    };
    let mut html = portolan_model::SafeHtml::default();
    html.markup("<a").attribute("href", href);
    html.markup(">").text(call.arguments.any(&["title"]).unwrap_or(href)).markup("</a>");
    if let Some(description) = call.arguments.any(&["description"]) {
        html.markup("<br>").text(description);
    }
    html.as_str().replace('\n', " ")
}

/// Tera's names have no hyphens or slashes.
fn component_name(name: &str) -> String {
    name.replace(['-', '/', '.'], "_")
}
