//! What nested headings say together of the notes under them: their role, their kind and their areas.

use portolan_model::changelog::Role;

use super::{
    vocabulary::{self, LONGEST_NAME, Meaning},
    wording::{self, Hint},
};

/// What the headings above a note say of it.
#[derive(Clone, Debug, Default)]
pub(super) struct Context {
    pub(super) role: Role,
    /// The kind of change, or nothing.
    pub(super) kind: String,
    pub(super) areas: Vec<String>,
    /// Whether the nearest heading names a subject of its own.
    pub(super) is_topic: bool,
    /// What the headings hint at for every note, as `Important changes` does.
    pub(super) hint: Hint,
    /// Whether the notes are about the docs or the tests, so that their wording hints at nothing.
    pub(super) is_workshop: bool,
    /// What the nearest heading is. At the top of a release there is none.
    meaning: Option<Meaning>,
    /// Whether `kind` stays, whatever kinds the headings further in name.
    has_clear_kind: bool,
}

impl Context {
    /// The context under a heading with `title`, which stands in this one.
    pub(super) fn enter(&self, title: &str) -> Self {
        let name = vocabulary::name_of(title);
        let meaning = self.meaning_of(title, name);
        let mut inner = Self { meaning: Some(meaning), is_topic: meaning == Meaning::Topic, ..self.clone() };
        match meaning {
            Meaning::Role(role) => inner.take_role(role, name),
            Meaning::Kind => inner.take_kind(name),
            Meaning::Vague if self.kind.is_empty() => inner.kind = name.to_owned(),
            Meaning::Topic => inner.take_area(name),
            Meaning::Vague | Meaning::Frame | Meaning::ListOfKinds => {}
        }
        let inherited = if inner.kind == self.kind { self.hint } else { Hint::Nothing };
        // A subject's heading often says all, as in `The legacy server is removed`.
        let is_sentence = inner.is_topic || !is_short(name);
        let worded = if is_sentence { wording::hint(title) } else { Hint::Nothing };
        inner.hint = inherited.max(worded).max(vocabulary::hint(name));
        inner.is_workshop = self.is_workshop && inner.is_topic || wording::is_workshop(name);
        inner
    }

    /// What a heading means here. Where kinds are expected, any name is that of a kind.
    fn meaning_of(&self, title: &str, name: &str) -> Meaning {
        // Generators put an emoji before each kind. The arrows are the first block of Unicode that has emoji.
        let has_emoji = title.starts_with(|first: char| first > '←' && !first.is_alphanumeric());
        let looks_generated = has_emoji && self.meaning.is_none() && !name.contains(' ');
        match vocabulary::meaning(title) {
            Meaning::Topic | Meaning::Vague if looks_generated || self.meaning == Some(Meaning::ListOfKinds) => {
                Meaning::Kind
            }
            meaning => meaning,
        }
    }

    /// Applies a heading that would give its section `role` if it stood alone.
    fn take_role(&mut self, role: Role, name: &str) {
        let (outer, is_one_word) = (self.role, !name.contains(' '));
        let is_subject = matches!(role, Role::Api | Role::Security | Role::Dependencies);
        // Under `Known issues`, `API changes for drivers` is one of those issues.
        let holds_subjects = matches!(outer, Role::Action | Role::KnownIssue | Role::Themes);
        self.is_topic = holds_subjects && !is_one_word && (is_subject || role == Role::Deprecation);
        let outer_role_stays = match outer {
            _ if role == outer => true,
            // `Removed` lists modules here.
            Role::Dependencies => role == Role::Deprecation,
            // What needs action does so whatever it is about.
            Role::Action => is_subject || role == Role::Deprecation,
            Role::Themes => is_subject && !is_one_word,
            Role::KnownIssue => is_subject && !is_one_word || !is_short(name),
            _ => false,
        };
        if outer_role_stays {
            return;
        }
        // Under `Features`, `Security` is an area.
        if outer == Role::Change && role == Role::Security && is_one_word && !self.kind.is_empty() {
            return self.areas.push(name.to_owned());
        }
        self.role = role;
        if let Some(plain) = plain_kind(role) {
            self.set_kind(if is_short(name) && !name.contains(['.', ':']) { name } else { plain });
        }
    }

    /// Applies a heading that names a kind of change.
    fn take_kind(&mut self, name: &str) {
        match self.role {
            // `Added` and `Changed` list modules here.
            Role::Dependencies => {}
            // These hold no changes, so a kind means that the changes start.
            Role::KnownIssue | Role::Themes | Role::Downloads | Role::Aside => {
                self.role = Role::Change;
                self.set_kind(name);
            }
            // Features are deprecated, but fixes and improvements are not.
            Role::Deprecation if !name.eq_ignore_ascii_case("features") => {
                (self.role, self.kind) = (Role::Change, name.to_owned());
            }
            _ if self.has_clear_kind => {}
            _ => self.set_kind(name),
        }
    }

    fn set_kind(&mut self, name: &str) {
        (self.kind, self.has_clear_kind) = (name.to_owned(), true);
    }

    /// Applies any other heading. A short one above changes names their area.
    fn take_area(&mut self, name: &str) {
        let lists_changes = matches!(self.role, Role::Change | Role::Action | Role::Deprecation | Role::Api);
        let area = without_sig(name);
        if lists_changes && is_short(name) && !area.is_empty() {
            self.areas.push(area.to_owned());
        }
    }
}

fn is_short(name: &str) -> bool {
    name.split(' ').count() <= LONGEST_NAME
}

/// The kind of the notes under a heading that has `role` and is too long to be a kind's name. Some roles are no kind.
fn plain_kind(role: Role) -> Option<&'static str> {
    match role {
        Role::Action => Some("Action required"),
        Role::Security => Some("Security"),
        Role::KnownIssue => Some("Known issues"),
        Role::Deprecation => Some("Deprecation"),
        Role::Api => Some("API changes"),
        Role::Dependencies => Some("Dependencies"),
        Role::Themes | Role::Change | Role::Downloads | Role::Aside => None,
    }
}

fn without_sig(name: &str) -> &str {
    let mut name = name.trim();
    while let Some(rest) = name.strip_prefix("SIG ").or(name.strip_prefix("SIG-")) {
        name = rest.trim_start();
    }
    name
}

#[cfg(test)]
mod tests {
    use super::*;

    fn context(titles: &[&str]) -> (Role, String, String) {
        let context = titles.iter().fold(Context::default(), |outer, title| outer.enter(title));
        (context.role, context.kind, context.areas.join("+"))
    }

    #[test]
    fn headings_give_role_kind_and_area() {
        let cases: [(&[&str], Role, &str, &str); 14] = [
            (&["Changes by Kind", "Bug or Regression"], Role::Change, "Bug or Regression", ""),
            (&["Changes by Kind", "Brand New Label"], Role::Change, "Brand New Label", ""),
            (&["Changelog since v1.0.0", "Action Required"], Role::Action, "Action Required", ""),
            (&["Urgent Upgrade Notes", "(No, really)", "SIG Node"], Role::Action, "Urgent Upgrade Notes", "Node"),
            (&["⚠ BREAKING CHANGES", "Removed"], Role::Action, "BREAKING CHANGES", ""),
            (&["Non-breaking changes"], Role::Change, "", "Non-breaking changes"),
            (&["🐛 Bug Fixes"], Role::Change, "Bug Fixes", ""),
            (&["Other notable changes", "Bug fixes"], Role::Change, "Bug fixes", ""),
            (&["Notable Features", "Security"], Role::Change, "Notable Features", "Security"),
            (&["Removed"], Role::Deprecation, "Removed", ""),
            (&["Dependencies", "Removed"], Role::Dependencies, "Dependencies", ""),
            (&["Known Issues", "Bug or Regression"], Role::Change, "Bug or Regression", ""),
            (&["What’s New (Major Themes)", "Security fixes for drivers"], Role::Themes, "", ""),
            (&["Package clientv3"], Role::Change, "", "Package clientv3"),
        ];
        for (titles, role, kind, areas) in cases {
            assert_eq!(context(titles), (role, kind.into(), areas.into()), "{titles:?}");
        }
    }
}
