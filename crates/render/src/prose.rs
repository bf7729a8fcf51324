//! Prints prose as HTML. Components go through their templates, which get their content ready printed.

use portolan_link::{
    Overlay,
    anchors::PlacedHeading,
    piece::{Piece, Position},
};
use portolan_model::{
    Diagnostic, Href, SafeHtml,
    code::{CodeBlock, Drawing},
    prose::{Component, ComponentKind, Link, Media, Mention, Node, Target, Tone},
};
use serde::Serialize;

use crate::{
    Renderer,
    views::{self, Html},
};

/// Prints the prose of one page, or one description.
pub(crate) struct Printer<'a> {
    renderer: Renderer<'a>,
    overlay: Overlay<'a>,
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
struct DiagramView<'a> {
    href: Href,
    width: u32,
    height: u32,
    alt: &'a str,
    title: Option<&'a str>,
    source: &'a str,
}

#[derive(Serialize)]
struct UnknownView<'a> {
    name: &'a str,
    /// Each is a name, which may be empty, and a value.
    arguments: &'a [(String, String)],
}

impl<'a> Printer<'a> {
    pub(crate) fn new(renderer: Renderer<'a>, overlay: Overlay<'a>, with_ids: bool) -> Self {
        Self { renderer, overlay, with_ids, needs: Needs::default(), failure: None }
    }

    /// Fails if a template did.
    pub(crate) fn finish(self) -> Result<Needs, Diagnostic> {
        self.failure.map_or(Ok(self.needs), Err)
    }

    pub(crate) fn print(&mut self, prose: Piece<'_>) -> Html {
        let (mut html, mut bytes) = (SafeHtml::default(), 0);
        prose.prose().visit(&mut |node| bytes += usual_size(node));
        self.write(prose, html.reserve(bytes));
        Html::from(&html)
    }

    pub(crate) fn write(&mut self, prose: Piece<'_>, html: &mut SafeHtml) {
        prose.nodes().for_each(|(at, node)| self.node(at, node, html));
    }

    fn node(&mut self, at: Position, node: &Node, html: &mut SafeHtml) {
        let Overlay { placement, links } = self.overlay;
        match node {
            Node::Run(run) => _ = html.html(&run.html),
            Node::Link(link) => self.link(at, link, html),
            Node::Media(media) => self.media(at, media, html),
            Node::Heading(heading) => {
                let unplaced = PlacedHeading { level: heading.level, ..PlacedHeading::default() };
                self.heading(at.inside(&heading.content), placement.heading(at).unwrap_or(&unplaced), html);
            }
            Node::Anchor(anchor) if placement.has_id(at) => self.anchor(anchor, html),
            Node::Code(code) => self.code(at, code, html),
            Node::Mention(mention) => write_mention(mention, links.mention(at), html),
            Node::Component(component) => self.component(at, component, html),
            Node::Anchor(_) | Node::Include(_) => {}
        }
    }

    fn anchor(&self, id: &str, html: &mut SafeHtml) {
        if self.with_ids {
            html.markup("<span").attribute("id", id).markup("></span>");
        }
    }

    fn link(&mut self, at: Position, link: &Link, html: &mut SafeHtml) {
        let content = at.inside(&link.content);
        let Some(href) = self.overlay.links.address(at) else { return self.write(content, html) };
        html.markup("<a").attribute("href", href.in_html());
        if !matches!(link.target, Target::Path(_)) && href.is_internal() {
            html.markup(" class=\"symbol\"");
        }
        if !link.title.is_empty() {
            html.attribute("title", &link.title);
        }
        self.write(content, html.markup(">"));
        html.markup("</a>");
    }

    fn media(&mut self, at: Position, media: &Media, html: &mut SafeHtml) {
        match self.overlay.links.address(at) {
            Some(href) => {
                self.write(at.inside(&media.rest), html.html(&media.tag).attribute("src", href.in_html()).markup(">"))
            }
            None => {
                let label =
                    if media.alt.is_empty() { portolan_model::source::last_part(&media.path) } else { &media.alt };
                html.markup("<span class=\"missing-image\">").text(label).markup("</span>");
            }
        }
    }

    pub(crate) fn heading(&mut self, text: Piece<'_>, heading: &PlacedHeading, html: &mut SafeHtml) {
        let tag = ["h1", "h2", "h3", "h4", "h5", "h6"][usize::from(heading.level.clamp(1, 6) - 1)];
        let anchor = Some(&heading.anchor).filter(|anchor| self.with_ids && !anchor.is_empty());
        html.markup("<").markup(tag);
        if let Some(anchor) = anchor {
            html.attribute("id", anchor);
        }
        self.heading_text(text, heading, html.markup(">"));
        if let Some(anchor) = anchor {
            html.markup("<a class=\"permalink\" aria-label=\"Link to this section\"");
            html.href(None, anchor).markup("></a>");
        }
        html.markup("</").markup(tag).markup(">");
    }

    /// What stands between the tags of a heading.
    pub(crate) fn heading_text(&mut self, text: Piece<'_>, heading: &PlacedHeading, html: &mut SafeHtml) {
        heading.old_anchor.iter().for_each(|id| self.anchor(id, html));
        self.write(text, html);
    }

    fn code(&mut self, at: Position, block: &CodeBlock, html: &mut SafeHtml) {
        if block.language == "mermaid" && self.renderer.site.chrome.mermaid.is_some() {
            self.needs.diagrams = true;
            html.markup("<pre class=\"mermaid\">").text(&block.text).markup("</pre>");
            return;
        }
        if let Some(Drawing { path, width, height, alt, .. }) = block.drawing.as_deref() {
            let (title, source) = (block.title.as_deref(), &block.text);
            let view = DiagramView { href: Href::file(path), width: *width, height: *height, alt, title, source };
            return self.template("components/diagram.html", &view, html);
        }
        let view = CodeView {
            language: &block.language,
            title: block.title.as_deref().or(block.origin.as_ref().map(|file| file.as_str())),
            source_href: self.overlay.links.address(at),
            code: Html::from(&self.renderer.cache.highlighter.html(block, self.overlay.links.in_code(at))),
        };
        self.template("components/code.html", &view, html);
    }

    fn component(&mut self, at: Position, component: &Component, html: &mut SafeHtml) {
        let content = at.inside(&component.title).then(&component.body);
        match &component.kind {
            ComponentKind::Admonition(_) => self.boxed("components/admonition.html", at, component, html),
            ComponentKind::Details { .. } | ComponentKind::Tab { .. } => {
                self.boxed("components/details.html", at, component, html)
            }
            ComponentKind::Tabs => self.tabs(content, html),
            ComponentKind::Moved => self.write(content, html),
            ComponentKind::Fields { .. } => {
                if let Some(index) = self.overlay.links.field_table(at) {
                    self.needs.fields = true;
                    let table = views::embedded_fields(self.renderer, index);
                    self.add(table, html);
                }
            }
            ComponentKind::Shortcode { name, arguments } => {
                let mut body = SafeHtml::default();
                self.write(content, &mut body);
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

    fn boxed(&mut self, template: &str, at: Position, component: &Component, html: &mut SafeHtml) {
        let view = self.box_view(at, component);
        self.template(template, &view, html);
    }

    fn box_view(&mut self, at: Position, component: &Component) -> BoxView {
        let title = at.inside(&component.title);
        BoxView {
            title: self.print(title),
            body: self.print(title.then(&component.body)),
            tone: if let ComponentKind::Admonition(tone) = component.kind { Some(tone) } else { None },
            open: component.kind != ComponentKind::Details { open: false },
            chosen: component.kind == ComponentKind::Tab { chosen: true },
        }
    }

    /// Whatever stands between the tabs of a group is shown before the group.
    fn tabs(&mut self, group: Piece<'_>, html: &mut SafeHtml) {
        let mut tabs = Vec::new();
        for (at, node) in group.nodes() {
            match node {
                Node::Component(tab) if matches!(tab.kind, ComponentKind::Tab { .. }) => {
                    tabs.push(self.box_view(at, tab))
                }
                other => self.node(at, other, html),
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

/// About how many bytes `node` takes when it is printed, its children aside.
fn usual_size(node: &Node) -> usize {
    match node {
        Node::Run(run) => run.html.as_str().len(),
        Node::Code(code) => 100 + 3 * code.text.len(),
        _ => 100,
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

fn write_mention(mention: &Mention, href: Option<&Href>, html: &mut SafeHtml) {
    if let Some(href) = href {
        html.markup("<a class=\"mention\"").attribute("href", href.in_html()).markup(">");
    }
    let (start, end) = if mention.in_code { ("<code>", "</code>") } else { ("", "") };
    html.markup(start).text(&mention.text).markup(end).markup(if href.is_some() { "</a>" } else { "" });
}
