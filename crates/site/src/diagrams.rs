//! Draws the `mermaid` blocks of a guide as SVG files.
//!
//! A page shows each as an image, so it can run no script and needs no exception to a content security policy.

use std::sync::{Arc, LazyLock};

use merman::{MermaidEngine, ParseOptions, RenderError, Renderer, SourcePresentationConfig};
use portolan_ingest::svg;
use portolan_link::OWN_FOLDER;
use portolan_model::{
    Code, Diagnostic, Prose, Report, Span,
    code::{CodeBlock, Drawing},
    content_hash, limits,
    prose::Node,
};
use quick_xml::{Reader, escape::unescape, events::Event};
use rayon::prelude::*;

/// The families of diagrams that are compiled in.
const FAMILIES: &str = "flowcharts, and sequence, class, state, ER, Gantt and pie diagrams";

/// There is one drawing, in dark on light, which the theme inverts for its dark scheme. So any colours that an author
/// gives keep their contrast. A diagram's own settings may change neither the theme nor the level of security.
static RENDERER: LazyLock<Renderer> = LazyLock::new(|| {
    let config = SourcePresentationConfig::from_value(serde_json::json!({
        "theme": "default",
        "themeVariables": {"clusterBkg": "#f6f7f9", "clusterBorder": "#9aa3b2"},
        "look": "classic",
        "layout": "dagre",
        "flowchart": {"wrappingWidth": 200, "minNodeWidth": 0},
        "securityLevel": "strict",
        "secure": ["secure", "securityLevel", "maxTextSize", "maxEdges", "theme", "darkMode", "look", "layout"],
    }));
    let engine = MermaidEngine::new().with_site_config(config);
    Renderer::new().with_presentation_engine(engine).with_parse_options(ParseOptions::strict())
});

/// Draws the diagrams of `prose`, and gives the drawings. One that cannot be drawn is reported, and stays code.
pub(crate) fn draw_all(prose: &mut Prose, report: &mut Report) -> Vec<Arc<Drawing>> {
    let mut blocks = Vec::new();
    find(prose, &mut blocks);
    let outcomes: Vec<_> = blocks.par_iter().map(|block| draw(block)).collect();
    for (block, outcome) in blocks.iter_mut().zip(outcomes) {
        block.drawing = outcome.map(Arc::new).map_err(|problem| report.push(problem)).ok();
    }
    blocks.into_iter().filter_map(|block| block.drawing.clone()).collect()
}

fn find<'p>(prose: &'p mut Prose, blocks: &mut Vec<&'p mut CodeBlock>) {
    for node in &mut prose.nodes {
        match node {
            Node::Code(code) if code.language == "mermaid" => blocks.push(code),
            Node::Component(component) => find(&mut component.body, blocks),
            _ => {}
        }
    }
}

fn draw(block: &CodeBlock) -> Result<Drawing, Diagnostic> {
    if block.text.len() > limits::DIAGRAM_BYTES {
        let message = format!("the diagram is longer than the limit of {} KiB", limits::DIAGRAM_BYTES >> 10);
        return Err(Diagnostic::new(Code::LimitExceeded, block.span.clone(), message));
    }
    let output = RENDERER.render_svg(&block.text).map_err(|error| explain(&error, block))?;
    let mut drawing =
        describe(output.svg()).ok_or_else(|| cannot_draw(block.span.clone(), "its drawing is not well-formed"))?;
    drawing.svg = svg::disarmed(output.svg().as_bytes()).unwrap_or_else(|| output.svg().to_owned());
    drawing.path = format!("{OWN_FOLDER}/diagrams/{}.svg", content_hash(drawing.svg.as_bytes()));
    Ok(drawing)
}

/// The size of `svg`, and its title and description, or else its family.
fn describe(svg: &str) -> Option<Drawing> {
    let mut reader = Reader::from_str(svg);
    let Event::Start(root) = reader.read_event().ok()? else { return None };
    let value = |name| Some(root.try_get_attribute(name).ok()??.value.into_owned());
    let bounds: Vec<f64> = value("viewBox")?.split(' ').filter_map(|number| number.parse().ok()).collect();
    let [_, _, width, height] = bounds[..] else { return None };
    let mut sentences = Vec::new();
    while let Event::Start(element) = reader.read_event().ok()?
        && ["title", "desc"].contains(&element.name().as_ref())
    {
        sentences.push(unescape(&reader.read_text(element.name()).ok()?).ok()?.trim_end_matches('.').to_owned());
    }
    if sentences.is_empty() {
        let family = value("aria-roledescription").unwrap_or_default();
        sentences.push(format!(
            "Diagram ({}); its source follows",
            family.trim_end_matches("-v2").trim_end_matches("Diagram")
        ));
    }
    let (width, height) = (width.ceil() as u32, height.ceil() as u32);
    Some(Drawing { path: String::new(), svg: String::new(), width, height, alt: sentences.join(". ") })
}

fn explain(error: &RenderError, block: &CodeBlock) -> Diagnostic {
    let RenderError::Parse(problem) = error else { return cannot_draw(block.span.clone(), &error.to_string()) };
    let details = problem.terminal_diagnostic_details();
    if details.code.ends_with("unsupported_diagram") {
        let cause = format!("`{}` is not built in", details.diagram_type.unwrap_or_default());
        let hint = format!("{FAMILIES} are; for any other, name Mermaid's script under `mermaid` in portolan.yaml");
        return cannot_draw(block.span.clone(), &cause).with_hint(hint);
    }
    let before = details.span.and_then(|span| block.text.trim_end().get(..span.start)).unwrap_or_default();
    let span = Span::line(&block.span.file, block.span.line as usize + before.matches('\n').count());
    let message = problem.terminal_safe_message();
    let cause = message.split_once("): ").map_or(&*message, |(_, cause)| cause);
    // An offset in bytes tells the author nothing.
    let cause =
        cause.rsplit_once(" at ").filter(|(_, at)| at.parse::<usize>().is_ok()).map_or(cause, |(cause, _)| cause);
    Diagnostic { hint: details.help, ..cannot_draw(span, cause) }
}

fn cannot_draw(span: Span, cause: &str) -> Diagnostic {
    Diagnostic::new(Code::BadDiagram, span, format!("the diagram cannot be drawn: {cause}"))
}
