//! Prints the rows of a field tree.

use std::ops::Range;

use portolan_link::symbols::{AllowedValue, KubernetesType, Since, Symbol, UNRELEASED};
use portolan_model::{
    Diagnostic, FilePath, Href, SafeHtml, Span, counted, field::Rule, prose::Tone, schema::STANDARD_FIELDS,
};

use super::{facts, related, write_type};
use crate::{Renderer, views::doc};

pub(super) struct RowPrinter<'a> {
    renderer: Renderer<'a>,
    /// Whether the rows are on their symbols' own page.
    with_ids: bool,
    /// The version that added the page's subject. The fields that came with it do not repeat it.
    pub(super) implied_since: Option<&'a Since>,
    /// The file of the last row, with its address at the forge. Neighbours share it.
    source: (FilePath, Option<Href>),
    pub(super) html: SafeHtml,
}

impl<'a> RowPrinter<'a> {
    pub(super) fn new(renderer: Renderer<'a>, with_ids: bool) -> Self {
        Self { renderer, with_ids, implied_since: None, source: <_>::default(), html: SafeHtml::default() }
    }

    /// Prints the fields of `kind`. Those that every object has share one line, which unfolds to their rows.
    pub(super) fn rows_of_kind(&mut self, kind: &Symbol, range: Range<usize>) -> Result<(), Diagnostic> {
        let symbols = &self.renderer.site.symbols;
        let fields = range.filter(|index| symbols.list[*index].depth == 1).map(|index| symbols.subtree(index));
        let (standard, own): (Vec<_>, Vec<_>) = fields.partition(|field| is_standard(&symbols.list[field.clone()]));
        if !standard.is_empty() {
            self.html.markup("<div class=\"field standard\"><details class=\"fold\"><summary>");
            for field in standard.iter().map(|field| &symbols.list[field.start]) {
                let line = match field.name.as_str() {
                    "apiVersion" => format!("apiVersion: {}", kind.type_name.as_str()),
                    "kind" => format!("kind: {}", kind.name),
                    name => name.to_owned(),
                };
                self.html.markup("<code>").text(&line).markup("</code> ");
            }
            self.html.markup("</summary>");
            standard.into_iter().try_for_each(|field| self.rows(field, false))?;
            self.html.markup("</details></div>\n");
        }
        own.into_iter().try_for_each(|field| self.rows(field, true))
    }

    /// Prints the symbols of `range`, in which each parent stands before its children.
    pub(super) fn rows(&mut self, mut range: Range<usize>, is_top: bool) -> Result<(), Diagnostic> {
        while let Some((symbol, rest)) = self.renderer.site.symbols.list[range.clone()].split_first() {
            let inside = &rest[..rest.iter().take_while(|next| next.depth > symbol.depth).count()];
            let below = range.start + 1..range.start + 1 + inside.len();
            self.head(symbol);
            self.details(range.start)?;
            if let Some(embedded) = symbol.kubernetes_type() {
                self.changes(symbol, embedded);
            }
            if !inside.is_empty() {
                // The reader came for something else than the metadata that every Kind has, or Kubernetes' own types.
                let is_open = is_top && symbol.name != "metadata" && symbol.kubernetes_type().is_none();
                let children = inside.iter().filter(|child| child.depth == symbol.depth + 1).count();
                self.html.markup("<details class=\"fold\"").markup(if is_open { " open" } else { "" });
                self.html.markup("><summary>").text(&counted(children, "field")).markup("</summary>");
                self.rows(below.clone(), false)?;
                self.html.markup("</details>");
            }
            self.html.markup("</div>\n");
            range.start = below.end;
        }
        Ok(())
    }

    /// Links to the fields inside `holder` that are not as Kubernetes has them.
    fn changes(&mut self, holder: &Symbol, embedded: &KubernetesType) {
        if embedded.changed.is_empty() {
            return;
        }
        let site = self.renderer.site;
        self.html.markup("<p class=\"changed\">Differs from Kubernetes’ type in");
        for field in embedded.changed.iter().map(|index| &site.symbols.list[*index]) {
            let path =
                field.anchor.strip_prefix(&holder.anchor).map_or(&*field.name, |rest| rest.trim_start_matches('.'));
            self.html.markup(" <a").attribute("href", field.href(&site.pages).in_html());
            self.html.markup(">").text(path).markup("</a>");
        }
        self.html.markup("</p>");
    }

    fn head(&mut self, symbol: &Symbol) {
        self.html.markup(if symbol.is_stock { "<div class=\"field stock\"" } else { "<div class=\"field\"" });
        let has_id = self.with_ids && !symbol.anchor.is_empty();
        if has_id {
            self.html.attribute("id", &symbol.anchor);
        }
        let page = (!has_id).then(|| &self.renderer.site.page(symbol.page).href);
        self.html.markup("><p class=\"head\"><a").href(page, &symbol.anchor);
        self.html.markup(">").text(&symbol.name).markup("</a>");
        if let Some(name) = symbol.extras.as_ref().and_then(|extras| extras.other_name.as_ref()) {
            self.html.markup(" <span class=\"other-name\">").text(name).markup("</span>");
        }
        if let Some(embedded) = symbol.kubernetes_type() {
            self.kubernetes_type(symbol, embedded);
        } else if !symbol.type_name.is_empty() {
            write_type(self.renderer, &symbol.type_name, self.html.markup(" <code>"));
            self.html.markup("</code>");
        }
        self.badges(symbol);
        self.source(&symbol.span);
        self.html.markup("</p>");
    }

    /// Names the type where the schema only says `object`, as in `[]Container`.
    fn kubernetes_type(&mut self, symbol: &Symbol, embedded: &KubernetesType) {
        let (shape, name) = (symbol.type_name.as_str(), embedded.name);
        let collection = &shape[..shape.rfind(']').map_or(0, |at| at + 1)];
        self.html.markup(" <code>").text(collection);
        match &embedded.docs {
            Some(docs) => {
                self.html.markup("<a").attribute("href", docs.in_html()).markup(">").text(name).markup("</a>")
            }
            None => self.html.text(name),
        };
        self.html.markup("</code>");
        self.badge("Kubernetes", None);
    }

    fn source(&mut self, span: &Span) {
        if self.source.0 != span.file {
            self.source = (span.file.clone(), self.renderer.site.forge().file(&span.file));
        }
        if let Some(file) = &self.source.1 {
            self.html.markup(" <a class=\"source\" href=\"").text(file.in_html()).markup("#L");
            self.html.text(itoa::Buffer::new().format(span.line)).markup("\">Source</a>");
        }
    }

    pub(super) fn badges(&mut self, symbol: &Symbol) {
        let constraints = symbol.constraints.as_deref();
        if symbol.required {
            self.badge("required", Some(Tone::Important));
        }
        if constraints.is_some_and(|constraints| constraints.rules.iter().any(Rule::is_immutability)) {
            self.badge("immutable", Some(Tone::Note));
        }
        if constraints.is_some_and(|constraints| constraints.nullable) {
            self.badge("nullable", None);
        }
        if symbol.deprecated {
            self.badge("deprecated", Some(Tone::Caution));
        }
        for label in self.renderer.site.symbols.doc(symbol).into_iter().flat_map(|doc| &doc.badges) {
            self.badge(label, Some(Tone::Warning));
        }
        for badge in symbol.extras.iter().flat_map(|extras| &extras.badges) {
            self.badge(&badge.label, badge.tone);
        }
        if let Some(since) = symbol.since.as_deref().filter(|since| Some(*since) != self.implied_since) {
            let label =
                if since.version == UNRELEASED { UNRELEASED.to_owned() } else { format!("since {}", since.version) };
            let Some(href) = &since.href else { return self.badge(&label, Some(Tone::Tip)) };
            self.html.markup(" <a class=\"badge tip\"").attribute("href", href.in_html());
            self.html.markup(">").text(&label).markup("</a>");
        }
    }

    fn badge(&mut self, label: &str, tone: Option<Tone>) {
        let class = match tone {
            None => "",
            Some(Tone::Note) => " note",
            Some(Tone::Tip) => " tip",
            Some(Tone::Important) => " important",
            Some(Tone::Warning) => " warning",
            Some(Tone::Caution) => " caution",
        };
        self.html.markup(" <span class=\"badge").markup(class).markup("\">").text(label).markup("</span>");
    }

    pub(super) fn details(&mut self, index: usize) -> Result<(), Diagnostic> {
        let symbol = &self.renderer.site.symbols.list[index];
        self.description(symbol.doc)?;
        let (constraints, extras) = (symbol.constraints.as_deref(), symbol.extras.as_deref());
        let (facts, values) = extras.map_or((&[][..], &[][..]), |extras| (&extras.facts, &extras.values));
        facts::write_facts(self.renderer, constraints, facts, values.is_empty(), &mut self.html);
        if !values.is_empty() {
            if extras.is_some_and(|extras| extras.values_are_unenforced) {
                self.html.markup(
                    "<ul class=\"facts\"><li>Go knows these values, but the CRD does not enforce them</li></ul>",
                );
            }
            self.values(values)?;
        }
        facts::write_rules(constraints, &mut self.html);
        for element in extras.iter().flat_map(|extras| &extras.elements) {
            let constraints = element.constraints.as_deref();
            self.html.markup("<div class=\"element\"><p>").text(element.label);
            if constraints.is_some_and(|constraints| constraints.nullable) {
                self.badge("nullable", None);
            }
            self.html.markup("</p><div>");
            self.description(element.doc)?;
            facts::write_facts(self.renderer, constraints, &element.facts, true, &mut self.html);
            facts::write_rules(constraints, &mut self.html);
            self.html.markup("</div></div>");
        }
        related::write(self.renderer, index, &mut self.html);
        Ok(())
    }

    fn description(&mut self, index: Option<usize>) -> Result<(), Diagnostic> {
        let Some(index) = index else { return Ok(()) };
        let printed = doc(self.renderer, index)?;
        if let Some(printed) = printed.0.as_str().filter(|printed| !printed.is_empty()) {
            self.html.markup("<div class=\"prose\">").trusted(printed).markup("</div>");
        }
        Ok(())
    }

    fn values(&mut self, values: &[AllowedValue]) -> Result<(), Diagnostic> {
        self.html.markup("<ul class=\"values\" aria-label=\"Allowed values\">");
        for allowed in values {
            self.html.markup("<li><code>").text(&allowed.value.to_string()).markup("</code>");
            if let Some(name) = &allowed.name {
                self.html.markup(" <span class=\"other-name\">").text(name).markup("</span>");
            }
            self.description(allowed.doc)?;
            self.html.markup("</li>");
        }
        self.html.markup("</ul>");
        Ok(())
    }
}

/// Whether `field`, which is given with all under it, is one that every object has, and the project has not narrowed it.
fn is_standard(field: &[Symbol]) -> bool {
    let is_as_usual = field[0].constraints.is_none() && (field.len() == 1 || !field[0].type_name.links().is_empty());
    is_as_usual && STANDARD_FIELDS.contains(&field[0].name.as_str())
}
