//! Prints what a value must be like: its constraints and its CEL rules.

use portolan_link::symbols::Fact;
use portolan_model::{
    Href, SafeHtml,
    field::{ALLOWED, Constraints, FEATURE_GATE},
};

use super::write_type;
use crate::Renderer;

/// Appends `constraints` and `facts` as one list, if there are any. The allowed values may be listed elsewhere.
pub(super) fn write_facts(
    renderer: Renderer<'_>,
    constraints: Option<&Constraints>,
    facts: &[Fact],
    with_allowed: bool,
    html: &mut SafeHtml,
) {
    let mut statements = constraints.map(Constraints::statements).unwrap_or_default();
    statements.retain(|statement| with_allowed || statement.label != ALLOWED);
    let see_also = constraints.and_then(|constraints| Href::external(constraints.see_also.as_ref()?));
    if statements.is_empty() && facts.is_empty() && see_also.is_none() {
        return;
    }
    html.markup("<ul class=\"facts\">");
    for statement in statements {
        html.markup("<li>").text(statement.label);
        for value in &statement.values {
            match (statement.label == FEATURE_GATE).then(|| renderer.site.gate_href(value)).flatten() {
                Some(href) => html
                    .markup(" <code><a")
                    .attribute("href", href.in_html())
                    .markup(">")
                    .text(value)
                    .markup("</a></code>"),
                None => html.markup(" <code>").text(value).markup("</code>"),
            };
        }
        html.markup("</li>");
    }
    for fact in facts {
        html.markup("<li>").text(&fact.label);
        for value in &fact.values {
            write_type(renderer, value, html.markup(" <code>"));
            html.markup("</code>");
        }
        html.markup("</li>");
    }
    if let Some(href) = see_also {
        html.markup("<li><a").attribute("href", href.in_html()).markup(">Further documentation</a></li>");
    }
    html.markup("</ul>");
}

/// Appends each rule as its message, which unfolds to the expression.
pub(super) fn write_rules(constraints: Option<&Constraints>, html: &mut SafeHtml) {
    for rule in constraints.iter().flat_map(|constraints| &constraints.rules) {
        let unnamed = if rule.is_immutability() { "Cannot be changed" } else { "Validation rule" };
        let message = rule.message.as_deref().filter(|message| !message.trim().is_empty());
        let open = if message.is_none() && !rule.is_immutability() { " open" } else { "" };
        html.markup("<details class=\"rule\"").markup(open).markup("><summary>").text(message.unwrap_or(unnamed));
        html.markup("</summary><code>").text(rule.rule.trim()).markup("</code>");
        let notes =
            [("Message", &rule.message_expression), ("Reason", &rule.reason), ("Reported on", &rule.field_path)];
        for (label, value) in notes {
            if let Some(value) = value {
                html.markup("<p>").markup(label).markup(" <code>").text(value).markup("</code></p>");
            }
        }
        if rule.rule.contains("oldSelf") && !rule.optional_old_self {
            html.markup("<p>Checked only on update.</p>");
        }
        html.markup("</details>");
    }
}
