//! What the old generator's configuration adds to Markdown.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value as Json};

/// Syntax that would change plain Markdown, and so applies only where a project turns it on.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Syntax {
    /// The notations that are on.
    pub extensions: BTreeSet<Extension>,
    /// What each abbreviation stands for, on every page.
    pub abbreviations: Vec<(String, String)>,
    /// By language, the sign that starts a line of code that readers do not see.
    pub hidden_lines: BTreeMap<String, String>,
    /// The settings of MkDocs' macros plugin, if the project has it.
    pub macros: Option<Macros>,
}

impl Syntax {
    /// Whether `extension` is on.
    pub fn has(&self, extension: Extension) -> bool {
        self.extensions.contains(&extension)
    }
}

/// A notation that a project can turn on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Extension {
    /// Python-Markdown's reading of headings, fences, tables, links and HTML, and Material's icons and annotations.
    PythonMarkdown,
    /// `*[CRD]: Custom resource definition`.
    Abbreviations,
    /// `/// note` over a body, and `///` after it.
    SlashBlocks,
    /// `^superscript^` and `^^inserted^^`.
    Carets,
    /// `#!go` at the start of a code span.
    InlineLanguages,
    /// `++ctrl+c++`.
    Keys,
    /// `==marked==`.
    Marks,
    /// `~subscript~`.
    Subscripts,
    /// Markdown inside an HTML element that has the attribute `markdown`.
    MarkdownInHtml,
    /// MyST's `(name)=`, an anchor that a link on any page may give as its whole target.
    Labels,
    /// A plugin carries out `{% include %}`, in code too.
    IncludeTags,
    /// Jekyll's Liquid tags and variables, and kramdown's reading of attribute lists and HTML.
    Liquid,
}

/// How the guides are run as Jinja templates.
#[derive(Clone, Debug, PartialEq)]
pub struct Macros {
    /// What opens and closes an expression, a statement and a comment, in that order.
    pub delimiters: [(String, String); 3],
    /// Whether a page is a template unless its front matter says otherwise.
    pub by_default: bool,
    /// Whether the project defines variables in Python, so that a name with no value here may have one there.
    pub has_python: bool,
    /// The value of the variable `config`.
    pub config: Map<String, Json>,
}
