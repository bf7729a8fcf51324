//! The structs that templates see. They are the theme's contract, and the manual's reference lists them.
//!
//! Every page template gets `site`, `page` and `content`; only `content` differs from one kind of page to another.

mod api;
pub(crate) mod cards;
mod chart;
mod fields;
mod frame;
mod gates;
mod guide;
mod package;
mod release;

use std::sync::OnceLock;

use portolan_link::{
    Site,
    content::{Body, GuideBody},
    page::PageId,
    piece::Piece,
};
use portolan_model::{Diagnostic, Href, SafeHtml};
use serde::Serialize;
use tera::Value;

pub(crate) use self::{
    fields::embedded_fields,
    frame::site,
    release::{feed, notes, notes_path},
};
use crate::{Renderer, prose::Printer, rooted::Rooted};

/// HTML that a template prints as it is. It is cheap to clone.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub(crate) struct Html(Value);

impl From<&SafeHtml> for Html {
    fn from(html: &SafeHtml) -> Self {
        Self(Value::safe_string(html.as_str()))
    }
}

/// Values that many pages show, each made when it is first needed.
pub(crate) struct Shared {
    site: OnceLock<Value>,
    /// Each entry of the navigation, as it looks when it is neither open nor current.
    nav: Vec<OnceLock<Value>>,
    /// Each description of the symbol table.
    docs: Vec<OnceLock<Result<Html, Diagnostic>>>,
}

impl Shared {
    pub(crate) fn new(site: &Site) -> Self {
        fn cells<T>(count: usize) -> Vec<OnceLock<T>> {
            std::iter::repeat_with(OnceLock::new).take(count).collect()
        }
        Self { site: OnceLock::new(), nav: cells(site.nav.nodes.len()), docs: cells(site.symbols.docs.len()) }
    }
}

#[derive(Serialize)]
struct PageContext<'a> {
    site: &'a Value,
    page: frame::PageView<'a>,
    content: Value,
}

/// Renders the page with `id`.
pub(crate) fn page(renderer: Renderer<'_>, id: PageId, file: Rooted) -> Result<Vec<u8>, Diagnostic> {
    let mut printer = Printer::new(renderer, renderer.site.overlay(id), true);
    let (template, content) = match renderer.site.body(id) {
        Body::Guide(body @ GuideBody { chart: Some(chart), .. }) => {
            let guide = guide::guide(renderer, id, body, &mut printer);
            ("chart.html", value(chart::chart(renderer, chart, Some(guide), &mut printer)?))
        }
        Body::Guide(body) => ("guide.html", value(guide::guide(renderer, id, body, &mut printer))),
        Body::Release(_) => ("release.html", value(release::release(renderer.site, id, &mut printer))),
        Body::Releases(stream, overview) => release::overview(renderer, *stream, *overview)?,
        Body::Gates => ("gates.html", value(gates::gates(renderer.site))),
        Body::Api(body) => api::content(renderer, id, body, &mut printer)?,
        Body::Chart(body) => ("chart.html", value(chart::chart(renderer, body, None, &mut printer)?)),
        Body::Package(body) => ("package.html", value(package::package(renderer, body, &mut printer)?)),
        Body::Listing(groups) => ("listing.html", value(groups)),
        Body::Forward(body) => ("forward.html", value(guide::forward(body, &mut printer))),
        Body::Home => ("home.html", value(guide::home(renderer.site))),
        Body::Search => ("search.html", Value::none()),
        Body::NotFound => ("404.html", Value::none()),
    };
    let outline = renderer.site.outline(id);
    let page = frame::page(renderer, id, &outline, printer.finish()?);
    renderer.theme.render_file(template, &PageContext { site: site(renderer), page, content }, file)
}

#[derive(Serialize)]
struct RedirectContext<'a> {
    site: &'a Value,
    to: &'a Href,
    canonical: Option<String>,
}

/// Renders a page that sends its reader on.
pub(crate) fn redirect(renderer: Renderer<'_>, to: &Href, file: Rooted) -> Result<Vec<u8>, Diagnostic> {
    let context = RedirectContext { site: site(renderer), to, canonical: frame::canonical(renderer, to) };
    renderer.theme.render_file("redirect.html", &context, file)
}

fn value(view: impl Serialize) -> Value {
    Value::from_serializable(&view)
}

/// The description at `index` of the symbol table, printed once however many symbols share it.
fn doc(renderer: Renderer<'_>, index: usize) -> Result<Html, Diagnostic> {
    let print = || {
        let mut printer = Printer::new(renderer, renderer.site.description_overlay(index), false);
        let html = printer.print(Piece::whole(&renderer.site.symbols.docs[index].prose));
        printer.finish().map(|_| html)
    };
    renderer.cache.shared.docs[index].get_or_init(print).clone()
}
