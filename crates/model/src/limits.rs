//! The limits on input. Each is far above real use; the manual's page on trust lists them.

/// The largest source file, in bytes.
pub const FILE_BYTES: u64 = 64 << 20;
/// The largest Markdown file, in bytes.
pub const MARKDOWN_BYTES: u64 = 16 << 20;
/// How many signs of markup one Markdown file may hold. The parser needs some 400 bytes for each.
pub const MARKDOWN_SIGNS: usize = 1_000_000;
/// The deepest nesting of Markdown blocks, HTML tags, YAML or JSON values, and Go or proto declarations.
pub const NESTING: usize = 128;
/// How many values the aliases of one YAML file may expand to.
pub const ALIAS_NODES: usize = 1_000_000;
/// How many bytes of text the aliases of one YAML file may expand to.
pub const ALIAS_BYTES: usize = 64 << 20;
/// How many times its size the directives of a file may expand it to.
pub const DIRECTIVE_GROWTH: usize = 4;
/// How many bytes they may add beyond that.
pub const DIRECTIVE_BYTES: usize = 64 << 10;
/// How many steps one run of a page's Jinja may take. Each 64 bytes that it makes count as one.
pub const MACRO_STEPS: u64 = 500_000;
/// How many different Jinja tags of one page may fail.
pub const FAILED_MACROS: usize = 100;
/// The longest source of a diagram, in bytes.
pub const DIAGRAM_BYTES: usize = 48 << 10;
/// The longest chain of includes.
pub const INCLUDE_DEPTH: usize = 16;
/// How many includes one page may expand, nested ones counted.
pub const INCLUDES_PER_PAGE: usize = 2_000;
/// How many bytes the includes of one page may read.
pub const INCLUDE_BYTES: usize = 32 << 20;
/// How many fields one Kind may expand to.
pub const FIELDS_PER_KIND: usize = 100_000;
/// How many fields references may add to all Kinds together.
pub const REFERENCED_FIELDS: usize = 500_000;
