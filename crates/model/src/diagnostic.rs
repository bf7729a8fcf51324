//! The one way to report a problem with the content.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Span, corpus::Presence};

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// Not reported.
    Off,
    /// Reported, and never fails a command.
    Note,
    /// A flaw in a site that still builds. Fails `check` and `--strict`.
    Warning,
    /// Stops the build.
    Error,
}

impl Severity {
    /// The name in reports and in the configuration.
    pub fn name(self) -> &'static str {
        match self {
            Self::Off => "off",
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

macro_rules! codes {
    ($($(#[$doc:meta])* $variant:ident = $name:literal, $severity:ident;)*) => {
        /// The kind of a finding.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
        pub enum Code {
            $($(#[$doc])* #[serde(rename = $name)] $variant,)*
        }

        impl Code {
            /// Every code.
            pub const ALL: &[Code] = &[$(Code::$variant),*];

            /// The name in reports and in the configuration.
            pub fn name(self) -> &'static str {
                match self {
                    $(Code::$variant => $name,)*
                }
            }

            /// The level unless the configuration changes it.
            pub fn default_severity(self) -> Severity {
                match self {
                    $(Code::$variant => Severity::$severity,)*
                }
            }
        }
    };
}

codes! {
    /// portolan.yaml cannot be used.
    BadConfig = "bad-config", Error;
    /// A template cannot be parsed or rendered.
    BadTemplate = "bad-template", Error;
    /// The project holds nothing to publish.
    NothingFound = "nothing-found", Error;
    /// A file cannot be read or decoded.
    UnreadableFile = "unreadable-file", Warning;
    /// Input is past a stated limit.
    LimitExceeded = "limit-exceeded", Warning;
    /// Another generator's configuration cannot be read.
    BadGeneratorConfig = "bad-generator-config", Warning;
    /// A guide's front matter cannot be read.
    BadFrontMatter = "bad-front-matter", Warning;
    /// A shortcode or directive has no meaning here.
    UnknownDirective = "unknown-directive", Warning;
    /// Another tool's syntax shows in the finished prose.
    RawSyntax = "raw-syntax", Warning;
    /// A variable of a guide has no value.
    MissingValue = "missing-value", Warning;
    /// A guide's Jinja cannot be run.
    BadMacro = "bad-macro", Warning;
    /// A diagram cannot be drawn.
    BadDiagram = "bad-diagram", Warning;
    /// A guide that is not trusted has a script, a style sheet or a frame.
    UntrustedHtml = "untrusted-html", Warning;
    /// A setting of the old generator is not carried over.
    DroppedSetting = "dropped-setting", Note;
    /// An included file, line range, region or symbol is absent.
    MissingInclude = "missing-include", Warning;
    /// A file includes itself, directly or not.
    IncludeCycle = "include-cycle", Warning;
    /// A link leads to no page, file or symbol.
    BrokenLink = "broken-link", Warning;
    /// A link leads to a page that lacks its anchor.
    BrokenAnchor = "broken-anchor", Warning;
    /// A shortened symbol id fits several symbols.
    AmbiguousLink = "ambiguous-link", Warning;
    /// A link could run code or publish a private file.
    UnsafeLink = "unsafe-link", Warning;
    /// A mount or a file that is meant for the site does not reach it.
    UnpublishedFile = "unpublished-file", Warning;
    /// An image is absent.
    MissingImage = "missing-image", Warning;
    /// Two pages want one URL.
    UrlCollision = "url-collision", Note;
    /// A URL of the old site is neither a page nor a redirect.
    LostUrl = "lost-url", Warning;
    /// An anchor of the old site is not on its page.
    LostAnchor = "lost-anchor", Warning;
    /// A passage of the old site is not on its page.
    LostText = "lost-text", Warning;
    /// A link leads to a page that one of the project's scripts has yet to write.
    UnwrittenPage = "unwritten-page", Note;
    /// A link is written for a larger site that the project is part of.
    OutsideLink = "outside-link", Note;
    /// The site is larger than common hosts accept.
    HostLimit = "host-limit", Warning;

    /// A changelog contradicts itself.
    BadChangelog = "bad-changelog", Warning;

    /// A CRD, an OpenAPI file or a schema cannot be read.
    BadSchema = "bad-schema", Warning;
    /// An earlier version named under `history` cannot be read.
    BadHistory = "bad-history", Error;

    /// A Helm chart cannot be read.
    BadChart = "bad-chart", Warning;
    /// A guide sets a value that its chart lacks.
    UnknownValue = "unknown-value", Warning;

    /// Go or proto source is cut off or malformed.
    BadSource = "bad-source", Warning;

    /// A CRD and its Go type disagree on which fields exist.
    StaleSchema = "stale-schema", Warning;
    /// An example has a field that its schema lacks.
    UnknownField = "unknown-field", Warning;
    /// An example breaks its schema in another way.
    InvalidExample = "invalid-example", Warning;
    /// A path in a guide's prose names no field of its Kind.
    StaleMention = "stale-mention", Warning;
    /// A CEL rule was not evaluated.
    SkippedRule = "skipped-rule", Note;
}

/// One finding: what, where, and what to try.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Diagnostic {
    /// Where. The file is empty if the finding is about the whole project.
    pub span: Span,
    /// The kind of finding.
    pub code: Code,
    /// What is wrong.
    pub message: String,
    /// How much it matters.
    pub severity: Severity,
    /// What to try.
    pub hint: Option<String>,
}

impl Diagnostic {
    /// A finding at its code's default level.
    pub fn new(code: Code, span: Span, message: impl Into<String>) -> Self {
        Self { span, code, message: message.into(), severity: code.default_severity(), hint: None }
    }

    /// The finding for a link to, or an include of, a file that must not be published.
    pub fn private_file(file: &crate::FilePath, presence: Presence, span: &Span) -> Self {
        let allow = "name it under `allow` in portolan.yaml if it is meant to be public";
        let (cause, hint) = match presence {
            Presence::Forbidden => ("is in `.git` or leads out of the project", "use a copy inside the project"),
            Presence::Withheld => (
                "is excluded, or is no page that is due",
                "`portolan check --explain` with its path says why; remove the link, or publish the file",
            ),
            Presence::Hidden => ("is a dotfile, or lies in a folder that is one", allow),
            _ => ("is ignored by git", allow),
        };
        Self::new(Code::UnsafeLink, span.clone(), format!("`{file}` is not published: it {cause}")).with_hint(hint)
    }

    /// Adds what to try.
    pub fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = Some(hint.into());
        self
    }

    /// Adds "did you mean", if one of `candidates` is close to `wrong`.
    pub fn with_suggestion<'a>(self, wrong: &str, candidates: impl IntoIterator<Item = &'a str>) -> Self {
        match nearest(wrong, candidates) {
            Some(name) => self.with_hint(format!("did you mean `{name}`?")),
            None => self,
        }
    }
}

/// The candidate that `wrong` is most likely a misspelling of, if any is close.
pub fn nearest<'a>(wrong: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_NAME: usize = 200;
    if wrong.len() > LONGEST_NAME {
        return None;
    }
    let wrong = wrong.to_lowercase();
    let allowed = wrong.len().div_ceil(3);
    candidates
        .into_iter()
        .filter(|name| name.len().abs_diff(wrong.len()) <= allowed)
        .filter_map(|name| Some((crate::spelling::distance_within(&wrong, name, allowed)?, name)))
        .min()
        .map(|(_, name)| name)
}

/// The findings of a stage or of a whole run.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// The findings.
    pub diagnostics: Vec<Diagnostic>,
}

impl Report {
    /// Adds a finding.
    pub fn push(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    /// Adds the findings of `other`.
    pub fn merge(&mut self, other: Report) {
        self.diagnostics.extend(other.diagnostics);
    }

    /// Orders the findings by place, and drops repeats and those that are switched off.
    pub fn tidy(&mut self) {
        self.diagnostics.retain(|diagnostic| diagnostic.severity != Severity::Off);
        self.diagnostics.sort();
        self.diagnostics.dedup();
    }

    /// How many findings have `severity`.
    pub fn count(&self, severity: Severity) -> usize {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.severity == severity).count()
    }

    /// Whether any finding stops the build.
    pub fn has_errors(&self) -> bool {
        self.reaches(Severity::Error)
    }

    /// Whether any finding has `severity` or a higher one.
    pub fn reaches(&self, severity: Severity) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.severity >= severity)
    }
}
