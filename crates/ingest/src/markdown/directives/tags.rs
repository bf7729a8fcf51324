//! Directives between braces, which may stand anywhere in a line.

use portolan_model::{config::Builtin, guide::Generator, prose::Node, syntax::Extension};
use rustc_hash::FxHashSet;

use super::{
    Action,
    blocks::End,
    lines::{self, CodeSpans},
    liquid,
    scan::Scanner,
    spellings::{self, Call, Tag},
};

impl<'t> Scanner<'t, '_> {
    /// Copies `line`, which is at `indent`, with markers in place of its tags.
    pub(super) fn scan_tags(&mut self, line: &'t str, indent: usize) {
        let quotes = Some(lines::margin(line)).filter(|margin| margin.contains('>')).unwrap_or_default();
        let mut spans = CodeSpans::default();
        let is_mdbook = self.dialect.generator == Generator::MdBook;
        let mut rest = line;
        while let Some(brace) = memchr::memchr(b'{', rest.as_bytes()) {
            let in_span = !self.in_fence() && spans.pass(&rest[..brace]);
            // To mdBook, a backslash makes text of the tag after it, in code too.
            let escaped = rest[..brace].strip_suffix('\\').filter(|_| is_mdbook && rest[brace..].starts_with("{{#"));
            self.output.copy(escaped.unwrap_or(&rest[..brace]));
            let start = self.output.offset_of(rest) + brace;
            let tag = escaped.is_none().then(|| spellings::tag(&self.text[start..])).flatten();
            rest = match tag.filter(|(tag, _)| self.is_active(tag, in_span)) {
                Some((tag, length)) => self.apply_tag(tag, &self.text[start..start + length], quotes, indent),
                None => {
                    self.output.copy(&rest[brace..=brace]);
                    &rest[brace + 1..]
                }
            };
        }
        self.output.copy(rest);
    }

    /// Whether `tag` is a directive where it stands. In code, most are only text.
    fn is_active(&self, tag: &Tag<'_>, in_span: bool) -> bool {
        let generator = self.dialect.generator;
        let has_liquid = self.dialect.syntax.has(Extension::Liquid);
        match tag {
            _ if self.output.is_past_limit() => false,
            Tag::Raw(starts) => *starts != self.raw && (!in_span || generator == Generator::MkDocs || has_liquid),
            _ if self.raw => false,
            Tag::Escaped(_) => generator == Generator::Hugo,
            Tag::Comment(_) => self.is_mdx && !in_span && !self.in_fence(),
            Tag::Variable(inner) if has_liquid => liquid::output(inner).is_some(),
            Tag::Variable(_) if self.dialect.syntax.macros.is_some() => false,
            Tag::Variable(name) => generator == Generator::MkDocs && self.site_param(name).is_some(),
            Tag::Call(call) if call.spelling == Generator::Plain && !has_liquid => false,
            Tag::Call(call) if call.closes && self.ends_code(&call.name) => true,
            Tag::Call(call) => match self.meaning(call) {
                Some(Builtin::Param | Builtin::Ref) if generator == Generator::Hugo => true,
                Some(Builtin::Include | Builtin::Snippet) => !in_span,
                _ if in_span || self.in_fence() => false,
                // Elsewhere `{{#name}}` is more likely Handlebars, shown as an example.
                None if call.spelling == Generator::MdBook => generator == Generator::MdBook,
                _ => true,
            },
        }
    }

    /// Applies `tag`, and gives the rest of the line on which it ends.
    fn apply_tag(&mut self, tag: Tag<'t>, written: &'t str, quotes: &str, indent: usize) -> &'t str {
        match tag {
            Tag::Call(call) => return self.apply_call(call, written, quotes, indent),
            Tag::Escaped(parts) => self.output.copy_verbatim(&parts),
            // At the end of a heading, `{/* #id */}` gives its id.
            Tag::Comment(id) if id.starts_with('#') && !self.is_alone(written) && !id.contains(' ') => {
                self.output.replace(written, &format!("{{{id}}}"));
            }
            Tag::Comment(_) => {}
            Tag::Variable(inner)
                if let Some(output) = liquid::output(inner).filter(|_| self.dialect.syntax.has(Extension::Liquid)) =>
            {
                self.apply_liquid(output, written);
            }
            Tag::Variable(name) => self.output.replace(written, &self.site_param(name).unwrap_or_default()),
            Tag::Raw(starts) => {
                self.raw = starts;
                self.output.set_verbatim(starts);
                if self.is_alone(written) {
                    self.output.drop_empty_line();
                    return self.skip_rest(written);
                }
            }
        }
        self.rest_after(written)
    }

    /// Applies `call`, and gives what is still to be scanned of the line on which it ends.
    pub(super) fn apply_call(&mut self, call: Call, written: &'t str, quotes: &str, indent: usize) -> &'t str {
        let meaning = self.meaning(&call);
        let span = self.span_of(written);
        if let Some(text) = meaning.and_then(|builtin| self.substitute(&call, builtin, span.clone())) {
            self.output.replace(written, if call.closes { "" } else { &text });
            return self.rest_after(written);
        }
        let is_alone = self.is_alone(written);
        let is_block = is_alone || meaning.is_some_and(needs_block) && !self.is_in_table(written);
        if call.closes {
            let is_inline = self.is_inline(&call.name);
            self.close_block(&End::Tag(call.name), written);
            return if is_inline { self.rest_after(written) } else { self.rest_after_block(written, quotes) };
        }
        if !call.is_empty && self.has_closing_tag(&call.name) {
            if !is_block && (self.closes_in_paragraph(&call.name, written) || self.is_in_table(written)) {
                self.open_inline(&call, meaning, written);
                return self.rest_after(written);
            }
            self.open_block(&call, meaning, written, quotes, indent, End::Tag(call.name.clone()));
            return self.rest_after_block(written, quotes);
        }
        let mut action = self.action(&call, meaning, false, span);
        if is_block && !self.in_fence() {
            self.output.mark_block(&self.margin(quotes), written, action);
            return self.rest_after_block(written, quotes);
        }
        if let Action::Leaf(Node::Include(include)) = &mut action {
            include.inline = !is_alone;
        }
        self.output.mark(written, action);
        self.rest_after(written)
    }

    fn has_closing_tag(&self, name: &str) -> bool {
        let closed_names = || -> FxHashSet<String> {
            let tags = self.text.match_indices('{').filter_map(|(at, _)| spellings::tag(&self.text[at..]));
            let closed = tags
                .filter_map(|(tag, _)| if let Tag::Call(call) = tag { call.closes.then_some(call.name) } else { None });
            let mdx = self.text.contains("</Tabs>").then(|| ["tabs".to_owned(), "tab".to_owned()]);
            closed.chain(mdx.into_iter().flatten()).collect()
        };
        self.closed_names.get_or_init(closed_names).contains(name)
    }

    /// Whether the body that `written` opens ends before its paragraph does. A long one is taken not to.
    fn closes_in_paragraph(&self, name: &str, written: &str) -> bool {
        let rest = &self.text[self.output.offset_of(written) + written.len()..];
        let near = &rest[..rest.floor_char_boundary(spellings::LONGEST_TAG)];
        near.split_once(&format!("/{name}")).is_some_and(|(body, _)| !body.contains("\n\n"))
    }

    /// What the lines of a block at the current place start with.
    fn margin(&self, quotes: &str) -> String {
        if quotes.is_empty() { self.item_margin() } else { quotes.to_owned() }
    }

    /// Whether nothing but a margin shares the lines of `written`.
    fn is_alone(&self, written: &str) -> bool {
        let start = self.output.offset_of(written);
        let before = self.text[..start].trim_end_matches([' ', '\t', '>']);
        let after = self.text[start + written.len()..].trim_start_matches([' ', '\t']);
        (before.is_empty() || before.ends_with('\n')) && (after.is_empty() || after.starts_with('\n'))
    }

    fn is_in_table(&self, written: &str) -> bool {
        self.text[..self.at.max(self.output.offset_of(written))].trim_end().ends_with('|')
    }

    fn rest_after(&mut self, written: &str) -> &'t str {
        let end = self.output.offset_of(written) + written.len();
        self.take_line(end)
    }

    fn skip_rest(&mut self, written: &str) -> &'t str {
        let rest = self.rest_after(written);
        &rest[rest.len()..]
    }

    /// Text after a block's tag starts a line of its own.
    fn rest_after_block(&mut self, written: &str, quotes: &str) -> &'t str {
        let rest = self.rest_after(written).trim_start();
        if !rest.is_empty() {
            self.output.insert(&self.margin(quotes));
        }
        rest
    }
}

/// Whether a built-in is a block even if it is written inside a line.
fn needs_block(builtin: Builtin) -> bool {
    !matches!(builtin, Builtin::Include | Builtin::Content | Builtin::Hidden)
}
