//! MyST's directives: a name in braces after a fence of colons or backticks, and options on the lines under it.

use portolan_model::{guide::Generator, prose::Node, syntax::Extension};

use super::{Action, blocks::End, builtins::figure, scan::Scanner, spellings::Call};

/// What the common tools call MyST's `name`, and the argument that the rest of its line is.
fn usual_call(name: &str) -> Option<(&str, &'static str)> {
    Some(match name {
        "note" | "tip" | "hint" | "important" | "warning" | "attention" | "caution" | "danger" | "error"
        | "seealso" | "admonition" => (name, "title"),
        "card" | "grid-item-card" => ("note", "title"),
        "dropdown" => ("details", "title"),
        "tab-set" | "tabs" => ("tabs", ""),
        "tab-item" | "tab" | "group-tab" => ("tab", "title"),
        "grid" | "grid-item" | "div" => ("markdown", ""),
        "code" | "code-block" | "sourcecode" => ("highlight", "lang"),
        "figure" | "image" => ("markdown", "src"),
        "mermaid" => (name, ""),
        "include" => (name, "file"),
        "literalinclude" => ("snippet", "file"),
        // The navigation takes the place of these.
        "toctree" | "contents" => ("comment", ""),
        _ => return None,
    })
}

/// The options of those directives in docutils, Sphinx and sphinx-design. In prose, any other `:name:` is text, such as an emoji.
const OPTIONS: &str = "align alt animate backlinks caption chevron child class collapsible color columns config dedent depth \
    diff emphasize encoding end figclass figwidth force glob gutter heading height hidden icon img includehidden language \
    lineno linenos lines link literal local margin maxdepth name number numbered open outline padding prepend append \
    pyobject relative reverse reversed scale selected shadow start sync tab target text title titlesonly width zoom";

/// Whether `name` is an option, or starts with one as `class-title` does.
fn is_option(name: &str) -> bool {
    OPTIONS.split(' ').any(|known| name.split('-').next() == Some(known))
}

/// The name and the value in a line such as `class: tip`.
fn option(line: &str) -> Option<(&str, &str)> {
    line.split_once(':').filter(|(name, _)| name.starts_with(char::is_alphabetic))
}

/// Whether only options stand between the rule that starts `text` and another.
fn opens_options(text: &str) -> bool {
    text.lines().skip(1).map(str::trim).find(|line| option(line).is_none()) == Some("---")
}

fn label(content: &str) -> Option<&str> {
    content.trim_end().strip_prefix('(')?.strip_suffix(")=").filter(|name| !name.is_empty() && !name.contains(' '))
}

impl<'t> Scanner<'t, '_> {
    /// Deals with a line that is a label, opens such a directive, or closes one between backticks. Gives whether `content` does.
    pub(super) fn scan_myst(&mut self, indent: usize, content: &'t str) -> bool {
        if let Some(label) = label(content).filter(|_| self.dialect.syntax.has(Extension::Labels)) {
            let margin = self.item_margin();
            self.output.mark_block(&margin, content, Action::Leaf(Node::Anchor(label.to_owned())));
            return true;
        }
        let Some(sign @ (b'`' | b':')) = content.bytes().next() else { return false };
        let rest = content.trim_start_matches(char::from(sign));
        let end = End::Fence(sign, content.len() - rest.len());
        if content.len() - rest.len() < 3 {
            return false;
        }
        if rest.trim().is_empty() {
            return sign == b'`' && self.close_block(&end, content);
        }
        // Other names in braces are languages, as R Markdown writes them.
        let Some((name, argument)) = rest.strip_prefix('{').and_then(|rest| rest.split_once('}')) else { return false };
        let Some((name, key)) = usual_call(name) else { return false };
        let arguments = Some((key, argument.trim())).filter(|(key, value)| !key.is_empty() && !value.is_empty());
        let mut call = Call::new(Generator::Plain, name, arguments.as_slice());
        let written = self.take_options(content, &mut call);
        self.open_block(&call, self.meaning(&call), written, "", indent, end);
        // The body of a figure is its caption.
        if key == "src" {
            let margin = self.item_margin();
            self.output.replace(written, &format!("{margin}{}\n\n", figure(&call)));
        }
        true
    }

    /// Adds to `call` the lines such as `:class: tip` under its `first`. Gives all of those lines.
    fn take_options(&mut self, first: &'t str, call: &mut Call) -> &'t str {
        let (mut in_rules, is_code) = (false, ["highlight", "snippet"].contains(&&*call.name));
        while let Some(line) = self.text[self.at..].lines().next().map(str::trim) {
            // They may stand between two rules instead, with no colon in front.
            let is_first = self.at == self.output.offset_of(first) + first.len();
            if line == "---" && (in_rules || is_first && opens_options(&self.text[self.at..])) {
                in_rules ^= true;
                self.take_line(self.at);
                continue;
            }
            let after_colon = || option(line.strip_prefix(':')?).filter(|(name, _)| is_code || is_option(name));
            let option = if in_rules { option(line) } else { after_colon() };
            let Some((name, value)) = option else { break };
            let (arguments, value) = (&mut call.arguments.0, value.trim());
            match (name, arguments.first_mut()) {
                ("link", Some((_, title))) => *title = format!("[{title}](<{value}>)"),
                ("class", _) => arguments.push(("type".into(), value.into())),
                _ => arguments.push((name.into(), if value.is_empty() { "true" } else { value }.into())),
            }
            self.take_line(self.at);
        }
        let written = &self.text[self.output.offset_of(first)..self.at];
        // A blank line sets the body off, and is no part of its code.
        if self.text[self.at..].starts_with('\n') {
            self.take_line(self.at);
        }
        written
    }
}
