//! Prints prose as HTML. Components go through their templates, which get their content ready printed.

use portolan_link::symbols::Lookup;
use portolan_model::{
    Diagnostic, Href, Prose, SafeHtml,
    code::CodeBlock,
    prose::{Component, ComponentKind, Heading, Link, Media, Mention, Node, Target, Tone},
};
use serde::Serialize;

use crate::{
    Renderer,
    views::{self, Html},
};

/// Prints the prose of one page, or one description.
pub(crate) struct Printer<'a> {
    renderer: Renderer<'a>,
    /// Whether headings and anchors get their ids. A description may stand on a page many times, so it has none.
    with_ids: bool,
    /// What the page needs beyond the ordinary styles and scripts.
    pub(crate) needs: Needs,
    /// The first failure of a template.
    failure: Option<Diagnostic>,
}

/// The features that load only on the pages that use them.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Needs {
    pub(crate) tabs: bool,
    pub(crate) diagrams: bool,
    pub(crate) fields: bool,
}

#[derive(Serialize)]
struct BoxView {
    title: Html,
    body: Html,
    tone: Option<Tone>,
    open: bool,
    chosen: bool,
}

#[derive(Serialize)]
struct TabsView {
    tabs: Vec<BoxView>,
}

#[derive(Serialize)]
struct CodeView<'a> {
    language: &'a str,
    title: Option<&'a str>,
    source_href: Option<&'a Href>,
    code: Html,
}

#[derive(Serialize)]
struct UnknownView<'a> {
    name: &'a str,
    /// Each is a name, which may be empty, and a value.
    arguments: &'a [(String, String)],
}

impl<'a> Printer<'a> {
    pub(crate) fn new(renderer: Renderer<'a>, with_ids: bool) -> Self {
        Self { renderer, with_ids, needs: Needs::default(), failure: None }
    }

    /// Fails if a template did.
    pub(crate) fn finish(self) -> Result<Needs, Diagnostic> {
        self.failure.map_or(Ok(self.needs), Err)
    }

    pub(crate) fn print(&mut self, prose: &Prose) -> Html {
        let mut html = SafeHtml::default();
        self.write(prose, &mut html);
        Html::from(&html)
    }

    pub(crate) fn write(&mut self, prose: &Prose, html: &mut SafeHtml) {
        for node in &prose.nodes {
            match node {
                Node::Run(run) => _ = html.html(&run.html),
                Node::Link(link) => self.link(link, html),
                Node::Media(media) => self.media(media, html),
                Node::Heading(heading) => self.heading(heading, html),
                Node::Anchor(anchor) if self.with_ids && !anchor.is_empty() => {
                    html.markup("<span").attribute("id", anchor).markup("></span>");
                }
                Node::Code(code) => self.code(code, html),
                Node::Mention(mention) => write_mention(mention, html),
                Node::Component(component) => self.component(component, html),
                Node::Anchor(_) | Node::Include(_) => {}
            }
        }
    }

    fn link(&mut self, link: &Link, html: &mut SafeHtml) {
        let Some(href) = &link.href else { return self.write(&link.content, html) };
        html.markup("<a").attribute("href", href.in_html());
        if !matches!(link.target, Target::Path(_)) && href.is_internal() {
            html.markup(" class=\"symbol\"");
        }
        if !link.title.is_empty() {
            html.attribute("title", &link.title);
        }
        self.write(&link.content, html.markup(">"));
        html.markup("</a>");
    }

    fn media(&mut self, media: &Media, html: &mut SafeHtml) {
        match &media.href {
            Some(href) => self.write(&media.rest, html.html(&media.tag).attribute("src", href.in_html()).markup(">")),
            None => {
                let label =
                    if media.alt.is_empty() { portolan_model::source::last_part(&media.path) } else { &media.alt };
                html.markup("<span class=\"missing-image\">").text(label).markup("</span>");
            }
        }
    }

    pub(crate) fn heading(&mut self, heading: &Heading, html: &mut SafeHtml) {
        let tag = ["h1", "h2", "h3", "h4", "h5", "h6"][usize::from(heading.level.clamp(1, 6) - 1)];
        let anchor = heading.anchor.as_deref().filter(|anchor| self.with_ids && !anchor.is_empty());
        html.markup("<").markup(tag);
        if let Some(anchor) = anchor {
            html.attribute("id", anchor);
        }
        self.write(&heading.content, html.markup(">"));
        if let Some(anchor) = anchor {
            html.markup("<a class=\"permalink\" aria-label=\"Link to this section\"");
            html.attribute("href", Href::fragment(anchor).in_html()).markup("></a>");
        }
        html.markup("</").markup(tag).markup(">");
    }

    fn code(&mut self, block: &CodeBlock, html: &mut SafeHtml) {
        if block.language == "mermaid" && self.renderer.site.chrome.mermaid.is_some() {
            self.needs.diagrams = true;
            html.markup("<pre class=\"mermaid\">").text(&block.text).markup("</pre>");
            return;
        }
        let view = CodeView {
            language: &block.language,
            title: block.title.as_deref().or(block.origin.as_ref().map(|file| file.as_str())),
            source_href: block.origin_href.as_ref(),
            code: Html::from(&self.renderer.cache.highlighter.html(block)),
        };
        self.template("components/code.html", &view, html);
    }

    fn component(&mut self, component: &Component, html: &mut SafeHtml) {
        match &component.kind {
            ComponentKind::Admonition(_) => self.boxed("components/admonition.html", component, html),
            ComponentKind::Details { .. } | ComponentKind::Tab { .. } => {
                self.boxed("components/details.html", component, html)
            }
            ComponentKind::Tabs => self.tabs(&component.body, html),
            ComponentKind::Moved => self.write(&component.body, html),
            ComponentKind::Fields { id } => {
                if let Lookup::Found(index) = self.renderer.site.symbols.find(id) {
                    self.needs.fields = true;
                    let table = views::embedded_fields(self.renderer, index);
                    self.add(table, html);
                }
            }
            ComponentKind::Shortcode { name, arguments } => {
                let mut body = SafeHtml::default();
                self.write(&component.body, &mut body);
                let site = views::site(self.renderer);
                match self.renderer.theme.render_shortcode(name, arguments, body.as_str(), site) {
                    Some(rendered) => self.add(rendered.map_err(|failure| at_call(failure, name, component)), html),
                    None if body.is_empty() => {
                        self.template("components/unknown.html", &UnknownView { name, arguments }, html)
                    }
                    None => _ = html.html(&body),
                }
            }
        }
    }

    fn boxed(&mut self, template: &str, component: &Component, html: &mut SafeHtml) {
        let view = self.box_view(component);
        self.template(template, &view, html);
    }

    fn box_view(&mut self, component: &Component) -> BoxView {
        BoxView {
            title: self.print(&component.title),
            body: self.print(&component.body),
            tone: if let ComponentKind::Admonition(tone) = component.kind { Some(tone) } else { None },
            open: component.kind != ComponentKind::Details { open: false },
            chosen: component.kind == ComponentKind::Tab { chosen: true },
        }
    }

    /// Whatever stands between the tabs of a group is shown before the group.
    fn tabs(&mut self, group: &Prose, html: &mut SafeHtml) {
        let mut tabs = Vec::new();
        for node in &group.nodes {
            match node {
                Node::Component(tab) if matches!(tab.kind, ComponentKind::Tab { .. }) => tabs.push(self.box_view(tab)),
                other => self.write(&Prose { nodes: vec![other.clone()] }, html),
            }
        }
        self.needs.tabs = true;
        self.template("components/tabs.html", &TabsView { tabs }, html);
    }

    fn template(&mut self, name: &str, view: &impl Serialize, html: &mut SafeHtml) {
        self.add(self.renderer.theme.render(name, view), html);
    }

    fn add(&mut self, rendered: Result<String, Diagnostic>, html: &mut SafeHtml) {
        match rendered {
            Ok(rendered) => _ = html.trusted(rendered.trim()),
            Err(failure) => _ = self.failure.get_or_insert(failure),
        }
    }
}

/// A failure that has no place in a template is one of the guide's call, such as a missing argument.
fn at_call(failure: Diagnostic, name: &str, call: &Component) -> Diagnostic {
    if !failure.span.file.as_str().is_empty() {
        return failure;
    }
    let message = format!("the shortcode `{name}` fails: {}", failure.message);
    Diagnostic { span: call.span.clone(), message, ..failure }
}

fn write_mention(mention: &Mention, html: &mut SafeHtml) {
    if let Some(href) = &mention.href {
        html.markup("<a class=\"mention\"").attribute("href", href.in_html()).markup(">");
    }
    let (start, end) = if mention.in_code { ("<code>", "</code>") } else { ("", "") };
    html.markup(start).text(&mention.text).markup(end).markup(if mention.href.is_some() { "</a>" } else { "" });
}
