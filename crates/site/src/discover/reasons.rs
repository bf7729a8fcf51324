//! What can become of a file, and the reasons that more than one stage gives or asks about.

/// What becomes of a file or of a Kind. The lesser of two is the more public.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Fate {
    /// It has pages.
    Published,
    /// It has no page, but checks examples and resolves types.
    Imported,
    /// It is not part of the site, though a page may link to it or show it.
    LeftOut,
    /// It is meant not to be public, and no link copies it.
    Withheld,
}

/// A fate with its reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rule {
    /// What becomes of the file.
    pub fate: Fate,
    /// What is true of the file.
    pub reason: &'static str,
}

pub(crate) const fn publish(reason: &'static str) -> Rule {
    Rule { fate: Fate::Published, reason }
}

pub(crate) const fn import(reason: &'static str) -> Rule {
    Rule { fate: Fate::Imported, reason }
}

pub(crate) const fn leave(reason: &'static str) -> Rule {
    Rule { fate: Fate::LeftOut, reason }
}

pub(crate) const fn withhold(reason: &'static str) -> Rule {
    Rule { fate: Fate::Withheld, reason }
}

impl Rule {
    /// The closing summary counts these.
    pub const TRANSLATION: Rule = leave("a translation");
    /// The closing summary counts these.
    pub const FROZEN: Rule = leave("a frozen copy of an old version");
    /// Most YAML and JSON files are such, so they are not listed unless asked for.
    pub const NO_SCHEMA: Rule = leave("holds no CRD and no OpenAPI");

    pub(crate) const NAMED: Rule = publish("named under `sources`");
    pub(crate) const NAMED_IMPORT: Rule = import("named under `imports`");
    pub(crate) const ALL: Rule = publish("`--all` is given");
    pub(crate) const EXCLUDED: Rule = withhold("named under `exclude`");
    pub(crate) const DRAFT: Rule = withhold("a draft");
    pub(crate) const STAND_IN: Rule = leave("a front or search page that only the old generator fills");
    pub(crate) const CHANGELOG: Rule = publish("named like a changelog");
    pub(crate) const NO_RELEASE: Rule = leave("holds no release");
    pub(crate) const GENERATED: Rule = leave("generated Go");
    pub(crate) const NO_SOURCE: Rule = leave("no kind of source");
    pub(crate) const OUTSIDE_GUIDES: Rule = leave("outside the folder of guides, or not reached from the README");
    pub(crate) const IN_SAMPLES: Rule = import("in a folder of samples");
    pub(crate) const IN_TOOLING: Rule = import("in a folder of tests, tools or proposals");
    pub(crate) const IN_DEPENDENCY: Rule = import("in a subchart or a submodule");

    /// Whether the file is published or imported, and so is read.
    pub fn keeps(self) -> bool {
        self.fate <= Fate::Imported
    }
}
