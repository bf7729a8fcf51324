//! Directives with a body: where it ends, and how its indentation is undone.

use portolan_model::{config::Builtin, guide::Generator, limits};

use super::{Action, lines, scan::Scanner, spellings::Call};

/// Longer than any fence that the code inside may hold.
const CODE_FENCE: &str = "~~~~~~~~~~~~";

/// What ends a body.
#[derive(PartialEq, Eq)]
pub(super) enum End {
    /// A line that is indented no further than this.
    Indent(usize),
    /// A line of this sign, at least so many times.
    Fence(u8, usize),
    /// The closing tag of this name.
    Tag(String),
}

/// A directive whose body has not ended.
pub(super) struct Block {
    end: End,
    /// The index of the marker that opened it.
    marker: usize,
    /// What its markers' lines start with, or `None` if they stand inside a line.
    margin: Option<String>,
    /// How many columns its lines lose, those of the blocks around it included.
    pub(super) outdent: usize,
    /// Whether its body is code.
    pub(super) is_code: bool,
    /// The language of its tabs, if they hold code.
    tab_language: Option<String>,
}

impl<'t> Scanner<'t, '_> {
    /// Opens the body of `call`, which is `written` at `indent`, inside the `quotes` of its line.
    pub(super) fn open_block(
        &mut self,
        call: &Call,
        meaning: Option<Builtin>,
        written: &'t str,
        quotes: &str,
        indent: usize,
        end: End,
    ) {
        if self.blocks.len() >= limits::NESTING {
            return self.output.copy(written);
        }
        let outer = self.outdent();
        let body = self.first_body_indent(written).map_or(indent, |body| body.saturating_sub(outer));
        let base = self.items.iter().copied().rfind(|item| *item <= body).unwrap_or(0);
        let margin = if quotes.is_empty() { " ".repeat(base) } else { quotes.to_owned() };
        let body = if matches!(end, End::Indent(_)) { body.clamp(indent, indent + 4) } else { body };
        let outdent = outer + if quotes.is_empty() { body.saturating_sub(base) } else { 0 };

        let action = self.action(call, meaning, true, self.span_of(written));
        let marker = self.output.mark_block(&margin, written, action);
        if let Some(heading) = self.block_heading(call).filter(|_| meaning == Some(Builtin::Content)) {
            self.output.insert(&format!("{margin}{heading}\n\n"));
        }
        let language = self.body_language(call, meaning, written);
        if let Some(language) = &language {
            self.output.insert(&format!("{margin}{CODE_FENCE}{}\n", language.replace('\n', " ")));
        }
        let holds_code = call.name == "tabpane" && !call.arguments.flag("text");
        let tab_language = holds_code.then(|| call.arguments.any(&["lang"]).unwrap_or_default().to_owned());
        self.blocks.push(Block {
            end,
            marker,
            margin: Some(margin),
            outdent,
            is_code: language.is_some(),
            tab_language,
        });
    }

    /// Opens the body of `call` inside the current line.
    pub(super) fn open_inline(&mut self, call: &Call, meaning: Option<Builtin>, written: &'t str) {
        if self.blocks.len() >= limits::NESTING {
            return self.output.copy(written);
        }
        let action = self.action(call, meaning, true, self.span_of(written));
        let marker = self.output.mark(written, action);
        let outdent = self.outdent();
        let end = End::Tag(call.name.clone());
        self.blocks.push(Block { end, marker, margin: None, outdent, is_code: false, tab_language: None });
    }

    /// Closes the innermost block that `end` ends, and those inside it. Gives whether there is one.
    pub(super) fn close_block(&mut self, end: &End, written: &str) -> bool {
        let ends = |block: &Block| match (&block.end, end) {
            (End::Fence(sign, opened), End::Fence(closing, closed)) => sign == closing && opened <= closed,
            (opened, closed) => opened == closed,
        };
        let Some(at) = self.blocks.iter().rposition(ends) else { return false };
        while self.blocks.len() > at {
            self.pop_block(written);
        }
        true
    }

    /// Closes the innermost block, if that is code and `content` is the fence that ends it.
    pub(super) fn close_fenced_code(&mut self, content: &str) -> bool {
        let Some(&Block { is_code: true, end: End::Fence(sign, length), .. }) = self.blocks.last() else {
            return false;
        };
        let fence = content.trim_end();
        fence.len() >= length
            && fence.bytes().all(|byte| byte == sign)
            && self.close_block(&End::Fence(sign, length), content)
    }

    /// Closes the indented blocks that a line at `indent` is outside of.
    pub(super) fn close_indented_blocks(&mut self, indent: usize) {
        while self.blocks.last().is_some_and(|block| matches!(block.end, End::Indent(opened) if indent <= opened)) {
            self.pop_block("");
        }
    }

    /// Whether the innermost block is code that a closing tag of `name` ends.
    pub(super) fn ends_code(&self, name: &str) -> bool {
        self.blocks.last().is_some_and(|block| block.is_code && matches!(&block.end, End::Tag(tag) if tag == name))
    }

    /// Whether the block that a closing tag of `name` ends stands inside a line.
    pub(super) fn is_inline(&self, name: &str) -> bool {
        let block = self.blocks.iter().rfind(|block| matches!(&block.end, End::Tag(tag) if tag == name));
        block.is_none_or(|block| block.margin.is_none())
    }

    fn pop_block(&mut self, written: &str) {
        let Some(block) = self.blocks.pop() else { return };
        let Some(margin) = block.margin else {
            self.output.mark(written, Action::Close(block.marker));
            return;
        };
        if block.is_code {
            self.output.start_block(&margin);
            self.output.insert(CODE_FENCE);
        }
        self.output.mark_block(&margin, written, Action::Close(block.marker));
    }

    /// The indentation of the first line after `written` that is not blank, unless the body starts on its own line.
    pub(super) fn first_body_indent(&self, written: &str) -> Option<usize> {
        let after = self.output.offset_of(written) + written.trim_end().len();
        let mut following = self.text[after..].lines();
        following.next().filter(|rest| rest.trim().is_empty())?;
        following.find(|line| !line.trim().is_empty()).map(lines::indent)
    }

    /// The language of the body of `call`, if that is code.
    fn body_language(&self, call: &Call, meaning: Option<Builtin>, written: &str) -> Option<String> {
        let own = call.arguments.any(&["codelang", "lang"]).map(str::to_owned);
        match meaning? {
            Builtin::Code if call.name == "mermaid" => Some(call.name.clone()),
            Builtin::Code => Some(own.or(call.arguments.any(&[""]).map(str::to_owned)).unwrap_or_default()),
            Builtin::Tab if call.arguments.any(&["codelang"]).is_some() => own,
            Builtin::Tab
                if call.spelling == Generator::Hugo && written.starts_with("{{<") && !call.arguments.flag("text") =>
            {
                let inherited = self.blocks.last()?.tab_language.clone()?;
                Some(own.unwrap_or(inherited))
            }
            _ => None,
        }
    }
}
