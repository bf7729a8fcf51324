//! Runs a guide as the Jinja template that MkDocs' macros plugin takes it for.
//!
//! Jinja stops at its first error. Here the tag that failed is reported and hidden from it, and the page is run again.
//! So that tag shows as it is written, and all the others have their values.

mod engine;
mod tags;

use minijinja::{Error, ErrorKind, OutputSpan, OutputSpanKind};
use portolan_model::{Code, Diagnostic, Report, limits, syntax::Macros, yaml::Yaml};
use rustc_hash::FxHashSet;

use self::{
    engine::{Engine, PAGE},
    tags::{Kind, Tag, Tags},
};
use super::{
    Dialect,
    source_map::{Segment, SourceMap},
};

/// The files that a page may import, each under the name that it gives.
pub type Templates = [(String, String)];

/// The paths that the Jinja of `text` asks for. An `include` counts only on a page with variables of its own to hand
/// on: any other is an ordinary request, whose content keeps the name and the lines of its file.
pub fn wanted_templates(text: &str, dialect: &Dialect) -> Vec<String> {
    let Some(tags) = dialect.syntax.macros.as_ref().and_then(|macros| Tags::find(text, macros)) else {
        return Vec::new();
    };
    let has_variables = tags.all.iter().any(|tag| tag.bound_names().next().is_some());
    let wanted = tags.all.iter().filter(|tag| tag.keyword() != "include" || has_variables);
    wanted.filter_map(Tag::template).map(str::to_owned).collect()
}

/// The output of the text of `map`, or `None` if it is no template or cannot be run.
pub(super) fn run(
    map: &SourceMap<'_>,
    dialect: &Dialect,
    front_matter: &Yaml,
    templates: &Templates,
    report: &mut Report,
) -> Option<(String, Vec<Segment>)> {
    let macros = dialect.syntax.macros.as_ref().filter(|macros| is_template(macros, front_matter))?;
    let mut tags = Tags::find(map.text(), macros)?;
    let has_tags = |path| templates.iter().any(|(name, text)| name == path && Tags::find(text, macros).is_some());
    for index in 0..tags.all.len() {
        let tag = tags.all[index];
        if tag.is_for_directives() || tag.keyword() == "include" && tag.template().is_some_and(|path| !has_tags(path)) {
            tags.hide(index);
        }
    }
    let mut run = Run { map, tags, unset: FxHashSet::default(), report };
    let output = Engine::new(macros, dialect, front_matter, templates).and_then(|engine| run.settle(&engine, macros));
    output.map_err(|error| run.give_up(&error)).ok()
}

fn is_template(macros: &Macros, front_matter: &Yaml) -> bool {
    match front_matter.get("render_macros") {
        Some(_) => front_matter.flag("render_macros"),
        None => macros.by_default && !front_matter.flag("ignore_macros"),
    }
}

struct Run<'a> {
    map: &'a SourceMap<'a>,
    tags: Tags<'a>,
    /// The names that a hidden tag would have set. That tag has been reported, so they are not.
    unset: FxHashSet<&'a str>,
    report: &'a mut Report,
}

impl<'a> Run<'a> {
    /// Runs the page until no tag fails.
    fn settle(&mut self, engine: &Engine<'_>, macros: &Macros) -> Result<(String, Vec<Segment>), Error> {
        for _ in 0..limits::FAILED_MACROS {
            let (outcome, missing) = engine.render(self.tags.template());
            match outcome {
                Ok(_) if let Some(index) = self.first_guess(&missing) => {
                    self.fail(index, &ErrorKind::UndefinedError.into(), &missing);
                }
                Ok((output, spans)) => {
                    // A test of a name with no value is no error, but Python may have given it one.
                    if macros.has_python {
                        self.report_first_uses(missing);
                    }
                    return Ok((self.tags.with_hidden_shown(&output), segments(&output, &spans)));
                }
                Err(error) if error.kind() == ErrorKind::OutOfFuel => return Err(error),
                Err(error) => match self.culprit(&error) {
                    Some(index) => self.fail(index, &error, &missing),
                    None => return Err(error),
                },
            }
        }
        Err(ErrorKind::OutOfFuel.into())
    }

    /// The first tag that made something of a `missing` name with no error, as a slice of it does.
    fn first_guess(&self, missing: &FxHashSet<String>) -> Option<usize> {
        let bound: FxHashSet<_> = self.tags.live().flat_map(|(_, tag)| tag.bound_names()).collect();
        let has_no_value = |name: &str| missing.contains(name) && !bound.contains(name);
        let mut tags = self.tags.live().filter(|(_, tag)| tag.kind != Kind::Comment && !tag.is_guarded());
        tags.find(|(_, tag)| tag.names().any(has_no_value)).map(|(index, _)| index)
    }

    /// The tag at which `error` arose, or through which the page reached the file where it did.
    fn culprit(&self, error: &Error) -> Option<usize> {
        let mut live = self.tags.live();
        let found = match error.name().filter(|name| *name != PAGE) {
            Some(name) => live.find(|(_, tag)| tag.template() == Some(name)),
            None => {
                let at = error.range()?.start;
                live.take_while(|(_, tag)| tag.start <= at).last()
            }
        };
        found.map(|(index, _)| index)
    }

    fn fail(&mut self, index: usize, error: &Error, missing: &FxHashSet<String>) {
        let tag = self.tags.all[index];
        let unknown: Vec<_> = tag.names().filter(|name| missing.contains(*name)).collect();
        let uses_unset = tag.names().any(|name| self.unset.contains(name));
        for name in unknown.iter().filter(|name| !self.unset.contains(**name)) {
            self.report.push(self.no_value(name, tag));
        }
        // A hidden `include` of a path is still carried out, as an ordinary request.
        let is_request = tag.keyword() == "include" && tag.template().is_some();
        if unknown.is_empty() && !uses_unset && !is_request {
            self.report.push(match (error.kind(), tag.kind) {
                (ErrorKind::UndefinedError, Kind::Expression) => self.no_value(tag.inner, tag),
                _ => self.cannot_run(tag, error),
            });
        }
        self.unset.extend(tag.bound_names());
        self.tags.hide_with_its_like(index);
    }

    fn report_first_uses(&mut self, mut missing: FxHashSet<String>) {
        for (_, tag) in self.tags.live() {
            for name in tag.names().filter(|name| missing.remove(*name) && !self.unset.contains(name)) {
                self.report.push(self.no_value(name, tag));
            }
        }
    }

    fn no_value(&self, name: &str, tag: Tag<'_>) -> Diagnostic {
        let hint = if tag.inner.contains(&format!("{name}(")) {
            format!("Python is not run; give the value for each argument with `--param {name}.ARGUMENT=VALUE`")
        } else {
            format!("set it under `params` in portolan.yaml, or with `--param {name}=VALUE`")
        };
        let span = self.map.span_from(tag.start, tag.written.len());
        Diagnostic::new(Code::MissingValue, span, format!("no value for `{name}`")).with_hint(hint)
    }

    fn cannot_run(&self, tag: Tag<'_>, error: &Error) -> Diagnostic {
        let span = self.map.span_from(tag.start, tag.written.lines().next().map_or(0, str::len));
        Diagnostic::new(Code::BadMacro, span, format!("this Jinja cannot be run: {}", cause(error)))
            .with_hint("it shows as it is written; if that is meant, put it between `{% raw %}` and `{% endraw %}`")
    }

    fn give_up(&mut self, error: &Error) {
        let span = self.map.span_from(0, 0);
        let finding = if error.kind() == ErrorKind::OutOfFuel {
            let (steps, tags) = (limits::MACRO_STEPS, limits::FAILED_MACROS);
            let message = format!("the page's Jinja passes the limit of {steps} steps or {tags} tags that fail");
            Diagnostic::new(Code::LimitExceeded, span, message)
        } else {
            Diagnostic::new(Code::BadMacro, span, format!("the page's Jinja cannot be run: {}", cause(error)))
        };
        self.report.push(finding.with_hint("the whole page shows as it is written"));
    }
}

fn cause(error: &Error) -> String {
    error.detail().map_or_else(|| error.kind().to_string(), str::to_owned)
}

/// Copied text leads to itself. Each line of a value, or of another file, leads to the tag that brought it.
fn segments(output: &str, spans: &[OutputSpan]) -> Vec<Segment> {
    let mut segments = vec![Segment { parsed: 0, source: 0 }];
    let mut reached = 0;
    for span in spans {
        let (range, is_own) = (span.output_range(), span.name() == PAGE);
        let source = if is_own { span.source_range().start } else { reached };
        segments.push(Segment { parsed: range.start, source });
        if !is_own || span.kind() != OutputSpanKind::Raw {
            let lines = output[range.clone()].match_indices('\n');
            segments.extend(lines.map(|(at, _)| Segment { parsed: range.start + at + 1, source }));
        }
        reached = if is_own { span.source_range().end } else { reached };
    }
    segments
}
