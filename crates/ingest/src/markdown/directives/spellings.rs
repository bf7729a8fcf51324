//! Thin readers for each tool's way of writing a directive. They all give a [`Call`].

use portolan_model::guide::Generator;

use super::liquid;
use crate::markdown::arguments::Arguments;

/// A tag is looked for this far, so that a stray `{{` costs little.
pub(super) const LONGEST_TAG: usize = 2000;

/// A directive's name and arguments, whatever its spelling.
#[derive(Debug, Default)]
pub(super) struct Call {
    pub(super) name: String,
    pub(super) arguments: Arguments,
    /// Whether it is a closing tag.
    pub(super) closes: bool,
    /// Whether it says that it has no body.
    pub(super) is_empty: bool,
    /// Whether it is Jinja's own `include`, which reads its file as a template.
    pub(super) is_template: bool,
    /// The tool whose spelling it is.
    pub(super) spelling: Generator,
}

impl Call {
    pub(super) fn new(spelling: Generator, name: &str, arguments: &[(&str, &str)]) -> Self {
        let arguments = arguments.iter().map(|(name, value)| ((*name).to_owned(), (*value).to_owned()));
        Self { name: name.to_owned(), arguments: Arguments(arguments.collect()), spelling, ..Self::default() }
    }

    /// Reads `name arguments`, `/name` or `name arguments /`.
    fn parse(spelling: Generator, inner: &str) -> Option<Self> {
        let inner = inner.trim();
        let (closes, inner) = inner.strip_prefix('/').map_or((false, inner), |rest| (true, rest.trim_start()));
        let (name, rest) = inner.split_at(inner.find(|letter| !is_name_letter(letter)).unwrap_or(inner.len()));
        let is_empty = rest.ends_with(" /") || rest.ends_with("\"/") || rest.is_empty() && name.ends_with('/');
        let arguments = Arguments::parse(if is_empty { rest.trim_end_matches('/') } else { rest });
        let name = name.trim_end_matches('/').to_owned();
        let call = Self { name, arguments, closes, is_empty, spelling, is_template: false };
        call.name.starts_with(char::is_alphabetic).then_some(call)
    }
}

fn is_name_letter(letter: char) -> bool {
    letter.is_alphanumeric() || "_-/.".contains(letter)
}

/// What stands between braces.
pub(super) enum Tag<'t> {
    Call(Call),
    /// Hugo's `{{</* name */>}}`, as the three parts of the shortcode that it shows.
    Escaped([&'t str; 3]),
    /// `{% raw %}` or `{% endraw %}`.
    Raw(bool),
    /// `{{ name }}`.
    Variable(&'t str),
    /// MDX's `{/* text */}`.
    Comment(&'t str),
}

/// Reads the tag that `text` starts with, and gives its length.
pub(super) fn tag(text: &str) -> Option<(Tag<'_>, usize)> {
    const PAIRS: [(&str, &str); 9] = [
        ("{{</*", "*/>}}"),
        ("{{%/*", "*/%}}"),
        ("{{<", ">}}"),
        ("{{%", "%}}"),
        ("{{#", "}}"),
        ("{{", "}}"),
        ("{%", "%}"),
        ("{!", "!}"),
        ("{/*", "*/}"),
    ];
    let (open, close) = PAIRS.into_iter().find(|(open, _)| text.starts_with(open))?;
    let window = &text.as_bytes()[open.len()..text.len().min(LONGEST_TAG)];
    let end = open.len() + memchr::memmem::find(window, close.as_bytes())?;
    let inner = &text[open.len()..end];
    let tag = match open {
        "{{</*" | "{{%/*" => Tag::Escaped([&text[..3], inner, &text[end + 2..end + 5]]),
        "{{<" | "{{%" => Tag::Call(Call::parse(Generator::Hugo, inner)?),
        "{%" => jinja(inner.trim_matches(['-', '+']).trim())?,
        "{/*" => Tag::Comment(inner.trim()),
        _ if inner.contains('\n') => return None,
        "{{#" => Tag::Call(mdbook(inner)?),
        "{{" if let Some(call) = inner.trim_start().strip_prefix('#').and_then(mdbook) => Tag::Call(call),
        "{!" => Tag::Call(markdown_include(inner.trim())?),
        _ => Tag::Variable(inner.trim()),
    };
    Some((tag, end + close.len()))
}

fn jinja(inner: &str) -> Option<Tag<'static>> {
    let mut call = Call::parse(Generator::MkDocs, inner)?;
    match call.name.as_str() {
        "raw" | "endraw" => Some(Tag::Raw(call.name == "raw")),
        "include" | "include-markdown" | "include_relative" => {
            for (_, mark) in call.arguments.0.iter_mut().filter(|(name, _)| ["start", "end"].contains(&name.as_str())) {
                *mark = mark.replace("\\n", "\n").replace("\\t", "\t");
            }
            Some(Tag::Call(Call { name: "include".into(), is_empty: true, is_template: true, ..call }))
        }
        _ => liquid::statement(call).map(Tag::Call),
    }
}

/// `text` without its `{% raw %}` and `{% endraw %}` tags. Every line keeps its number.
pub(crate) fn without_raw_tags(text: &str) -> String {
    let (mut kept, mut copied, mut is_raw) = (String::new(), 0, false);
    for (at, _) in text.match_indices("{%") {
        if let Some((Tag::Raw(starts), length)) = tag(&text[at..]).filter(|_| at >= copied)
            && starts != is_raw
        {
            kept.push_str(&text[copied..at]);
            (copied, is_raw) = (at + length, starts);
        }
    }
    kept + &text[copied..]
}

fn markdown_include(inner: &str) -> Option<Call> {
    let (path, rest) = inner.split_once('!').unwrap_or((inner, ""));
    let lines = rest.trim().strip_prefix("lines=").map(|lines| ("lines", lines));
    let arguments: Vec<_> = [("", path.trim())].into_iter().chain(lines).collect();
    let is_path = path.contains('.') && !path.contains(['{', '(', '=']);
    is_path.then(|| Call { is_empty: true, ..Call::new(Generator::MkDocs, "include", &arguments) })
}

fn mdbook(inner: &str) -> Option<Call> {
    let mut call = Call::parse(Generator::MdBook, inner)?;
    match call.name.as_str() {
        "include" | "rustdoc_include" | "playground" => {
            return Some(include_with_suffix(Generator::MdBook, call.arguments.any(&[""])?));
        }
        "endtab" | "endtabs" => (call.name, call.closes) = (call.name[3..].to_owned(), true),
        "tab" if call.arguments.any(&["name"]).is_none() => {
            call.arguments = Arguments(vec![("name".into(), call.arguments.bare().collect::<Vec<_>>().join(" "))]);
        }
        _ => {}
    }
    Some(call)
}

/// Reads `path`, `path:region`, `path:2`, `path:2:` and `path:2:10`.
fn include_with_suffix(spelling: Generator, written: &str) -> Call {
    let (path, suffix) = written.split_once(':').filter(|_| !written.contains("://")).unwrap_or((written, ""));
    let is_lines = suffix.bytes().all(|byte| byte.is_ascii_digit() || b":,".contains(&byte));
    // One number is one line to mdBook, and the first of all the rest to MkDocs.
    let open_end = if spelling == Generator::MkDocs && is_lines && !suffix.contains(':') { ":" } else { "" };
    let value = format!("{suffix}{open_end}");
    let part = (!suffix.is_empty()).then_some((if is_lines { "lines" } else { "region" }, value.as_str()));
    let arguments: Vec<_> = [("", path)].into_iter().chain(part).collect();
    Call { is_empty: true, ..Call::new(spelling, "include", &arguments) }
}

/// Reads a line that is `--8<-- "path"`. The path is empty on the lines around a list of paths.
pub(super) fn snippet(content: &str) -> Option<&str> {
    let rest = content.strip_prefix('-')?.trim_start_matches('-').strip_prefix("8<-")?;
    let path = rest.trim_start_matches('-').trim();
    (path.is_empty() || path.starts_with(['"', '\''])).then(|| path.trim_matches(['"', '\'']))
}

pub(super) fn snippet_call(path: &str) -> Call {
    include_with_suffix(Generator::MkDocs, path)
}

/// Reads a line that opens an indented block: `!!! note "Title"`, `???+ tip` or `=== "Tab"`.
pub(super) fn indented_opener(content: &str) -> Option<Call> {
    let (sign, rest) =
        content.trim_end().split_at_checked(3).filter(|(sign, _)| ["!!!", "???", "==="].contains(sign))?;
    let open = rest.trim_start_matches('!').starts_with('+');
    let rest = rest.trim_start_matches(['+', '!']).trim_start();
    let quoted = rest.split_once('"').and_then(|(_, title)| title.strip_suffix('"'));
    if sign == "===" {
        let title = quoted.filter(|_| rest.starts_with('"'))?;
        return Some(Call::new(Generator::MkDocs, "tab", &[("title", title), ("select", &open.to_string())]));
    }
    let (name, words) = rest.split_at(rest.find(|letter| !is_name_letter(letter)).unwrap_or(rest.len()));
    let words = words.trim_start_matches(':').trim();
    let unquoted = Some(words).filter(|words| !["", "inline", "inline end"].contains(words));
    let name = if name.is_empty() { quoted.map(|_| "note")? } else { name };
    let title = quoted.or(unquoted).map_or_else(|| capitalised(name), str::to_owned);
    let arguments = [("title", title.as_str()), ("open", if open { "true" } else { "false" })];
    Some(Call::new(Generator::MkDocs, &if sign == "???" { "details".into() } else { name.to_lowercase() }, &arguments))
}

/// Reads `:::note`, `:::tip Title` and `:::tip[Title]`, or the bare colons that close them. Gives their number too.
pub(super) fn colon_fence(content: &str) -> Option<(usize, Call)> {
    let rest = content.trim_start_matches(':');
    let colons = Some(content.len() - rest.len()).filter(|colons| *colons >= 3)?;
    let rest = rest.trim().trim_start_matches('{');
    let (name, title) =
        rest.split_at(rest.find(|letter: char| !letter.is_alphanumeric() && letter != '-').unwrap_or(rest.len()));
    if name.is_empty() && !rest.is_empty() || title.starts_with('.') {
        return None;
    }
    let title = title.trim_start_matches('}').trim();
    let title = title.strip_prefix('[').and_then(|title| title.rsplit_once(']')).map_or(title, |(title, _)| title);
    let arguments = if title.is_empty() || title.starts_with('{') { vec![] } else { vec![("title", title)] };
    Some((
        colons,
        Call { closes: name.is_empty(), ..Call::new(Generator::Docusaurus, &name.to_lowercase(), &arguments) },
    ))
}

/// Reads `/// note | Title`, or the bare slashes that close it. Gives their number too.
pub(super) fn slash_fence(content: &str) -> Option<(usize, Call)> {
    let rest = content.trim_start_matches('/');
    let slashes = Some(content.len() - rest.len()).filter(|slashes| *slashes >= 3)?;
    let (name, title) =
        rest.split_once('|').map_or((rest.trim(), None), |(name, title)| (name.trim(), Some(title.trim())));
    let name = match name {
        "html" | "define" | "caption" | "figure-caption" | "table-caption" => "markdown",
        _ => Some(name).filter(|name| name.chars().all(is_name_letter))?,
    };
    let arguments: Vec<_> = title.map(|title| ("title", title)).into_iter().collect();
    Some((slashes, Call { closes: name.is_empty(), ..Call::new(Generator::MkDocs, name, &arguments) }))
}

/// Reads the MDX tag for tabs that `content` starts with, and gives its length.
pub(super) fn mdx_tab(content: &str) -> Option<(Call, usize)> {
    let name = content.strip_prefix('<')?.trim_start_matches('/');
    let builtin = [("TabItem", "tab"), ("Tabs", "tabs")].into_iter().find(|(tag, _)| name.starts_with(tag))?.1;
    let end = content.bytes().take(LONGEST_TAG).position(|byte| byte == b'>')?;
    Some((Call { name: builtin.into(), ..Call::parse(Generator::Docusaurus, &content[1..end])? }, end + 1))
}

pub(in crate::markdown) fn capitalised(name: &str) -> String {
    let mut letters = name.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
