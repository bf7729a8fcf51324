//! Weighs what a text hints at against the role that its headings and marks give it, and classes prose.

use portolan_model::changelog::{Caution, Role};

use super::{
    context::Context,
    lines::{Line, Shape},
    markers,
    source::{Source, join},
    wording::{self, Hint},
};

/// What a note or a passage means to someone who upgrades.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Impact {
    pub(super) role: Role,
    pub(super) caution: Caution,
}

/// The impact of `text`, which has `role` so far. `tag_hint` is what its tag hints at.
pub(super) fn weigh(source: &Source<'_>, context: &Context, role: Role, tag_hint: Hint, text: &str) -> Impact {
    let impact = |role, caution| Impact { role, caution };
    if matches!(role, Role::Action | Role::KnownIssue | Role::Downloads | Role::Aside) {
        return impact(role, Caution::Nothing);
    }
    let worded = if context.is_workshop { Hint::Nothing } else { wording::hint(text) };
    // `Removed` under `Dependencies` lists modules.
    let above = if context.role == Role::Dependencies { Hint::Nothing } else { context.hint };
    match worded.max(tag_hint).max(above) {
        Hint::Warning => impact(role, Caution::Warning),
        Hint::Nothing => impact(role, Caution::Nothing),
        Hint::Removal if source.lists_actions && role == Role::Change => impact(Role::Deprecation, Caution::Nothing),
        _ if source.lists_actions => impact(role, Caution::Nothing),
        Hint::Removal | Hint::Change => impact(role, Caution::MayBreak),
    }
}

/// A run of paragraphs with one impact.
pub(super) struct Stretch<'l, 't> {
    pub(super) lines: &'l [Line<'t>],
    pub(super) impact: Impact,
    /// The vulnerabilities that it deals with.
    pub(super) cves: Vec<String>,
}

/// Cuts the prose in `lines` where its impact changes. It has `role` by its headings.
pub(super) fn runs<'l, 't>(
    source: &Source<'_>,
    context: &Context,
    role: Role,
    lines: &'l [Line<'t>],
) -> Vec<Stretch<'l, 't>> {
    if matches!(role, Role::Downloads | Role::Aside) {
        return vec![Stretch { lines, impact: Impact { role, caution: Caution::Nothing }, cves: Vec::new() }];
    }
    let mut runs: Vec<Stretch<'l, 't>> = Vec::new();
    let mut end = 0;
    for paragraph in paragraphs(lines) {
        end += paragraph.len();
        let (impact, cves) = judge(source, context, role, &join(paragraph));
        match runs.last_mut().filter(|last| last.impact == impact) {
            Some(last) => {
                last.lines = &lines[end - paragraph.len() - last.lines.len()..end];
                last.cves.extend(cves);
            }
            None => runs.push(Stretch { lines: paragraph, impact, cves }),
        }
    }
    runs
}

fn judge(source: &Source<'_>, context: &Context, role: Role, text: &str) -> (Impact, Vec<String>) {
    /// A paragraph of thanks is shorter than this, in bytes.
    const LONGEST_COURTESY: usize = 1000;
    let cves = wording::fixed_vulnerabilities(text);
    let is_flagged = role == Role::Action || context.hint != Hint::Nothing;
    // A label has no end, so the credits that close a release may stand under it.
    if is_flagged && text.len() < LONGEST_COURTESY && wording::is_courtesy(text) && wording::hint(text) == Hint::Nothing
    {
        return (Impact { role: Role::Change, caution: Caution::Nothing }, cves);
    }
    let role = match role {
        Role::KnownIssue => role,
        _ if markers::calls_for_action(text) => Role::Action,
        Role::Change | Role::Themes | Role::Dependencies if !cves.is_empty() => Role::Security,
        _ => role,
    };
    (weigh(source, context, role, Hint::Nothing, text), cves)
}

/// The paragraphs of `lines`, each with the lists and the code that follow it. They leave out no line.
pub(super) fn paragraphs<'l, 't>(lines: &'l [Line<'t>]) -> Vec<&'l [Line<'t>]> {
    // An HTML element may span paragraphs.
    let has_html = lines.iter().any(|line| line.raw.starts_with('<') && !line.raw.starts_with("<!--"));
    let (mut parts, mut start, mut introduces) = (Vec::new(), 0, false);
    for (at, line) in lines.iter().enumerate().filter(|(_, line)| line.shape != Shape::Blank && !has_html) {
        let is_at_margin = line.shape == Shape::Text && line.indent == 0 && !line.in_list;
        let is_code = line.text.starts_with("```") || line.text.starts_with("~~~");
        if at > 0 && lines[at - 1].shape == Shape::Blank && is_at_margin && !is_code && !introduces {
            parts.push(&lines[start..at]);
            start = at;
        }
        introduces = line.shape == Shape::Text && line.text.ends_with(':');
    }
    parts.push(&lines[start..]);
    parts
}

/// The context of a list under the prose in `before`, if that announces what the list means.
pub(super) fn introduced(context: &Context, before: &[Line<'_>]) -> Option<Context> {
    let last = paragraphs(before).pop().filter(|_| context.role != Role::KnownIssue)?;
    let text = join(last);
    let lead = text.trim_end().trim_end_matches(['*', '_']).strip_suffix(':')?;
    let sentence = lead.rsplit(". ").next().unwrap_or(lead);
    let mut inner = context.clone();
    if markers::calls_for_action(sentence) {
        inner.role = Role::Action;
    }
    inner.hint = inner.hint.max(wording::hint(sentence));
    Some(inner)
}
