//! Prints what a value must be like: its constraints and its CEL rules.

use portolan_link::symbols::Symbol;
use portolan_model::{SafeHtml, field::Rule};

use super::write_type;
use crate::Renderer;

/// Appends the constraints and the further facts of `symbol`, if it has any.
pub(super) fn write_facts(renderer: Renderer<'_>, symbol: &Symbol, html: &mut SafeHtml) {
    let extras = symbol.extras.as_deref();
    let mut statements = symbol.constraints.as_ref().map(|constraints| constraints.statements()).unwrap_or_default();
    if extras.is_some_and(|extras| !extras.values.is_empty()) {
        statements.retain(|statement| statement.label != portolan_model::field::ALLOWED);
    }
    let facts = extras.map_or(&[][..], |extras| &extras.facts);
    if statements.is_empty() && facts.is_empty() {
        return;
    }
    html.markup("<ul class=\"facts\">");
    for statement in statements {
        html.markup("<li>").text(statement.label);
        statement.values.iter().for_each(|value| _ = html.markup(" <code>").text(value).markup("</code>"));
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
    html.markup("</ul>");
}

/// Appends each rule as its message, which unfolds to the expression.
pub(super) fn write_rules(rules: &[Rule], html: &mut SafeHtml) {
    for rule in rules {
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
