//! Finds the Jinja tags of a page, and hides single ones from Jinja without moving any other.

use std::ops::Range;

use portolan_model::syntax::Macros;

/// In a hidden tag, each byte of an opening delimiter is the one of these for its [`Kind`].
const MASKS: [&str; 3] = ["\u{1}", "\u{2}", "\u{3}"];

/// A statement that has no effect.
const IDLE: &str = "set _=0";

/// The statements that have a body, which `end` and their name close.
const BLOCKS: [&str; 8] = ["if", "for", "macro", "call", "filter", "with", "block", "autoescape"];

/// In the order of [`Macros::delimiters`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Expression,
    Statement,
    Comment,
}

#[derive(Clone, Copy)]
pub(super) struct Tag<'t> {
    pub(super) kind: Kind,
    pub(super) start: usize,
    /// With its delimiters. That of `raw` reaches to the end of its `endraw`, and one that is never closed is only
    /// its opening delimiter.
    pub(super) written: &'t str,
    pub(super) inner: &'t str,
}

impl<'t> Tag<'t> {
    pub(super) fn keyword(&self) -> &'t str {
        let word = self.inner.split([' ', '\n', '\t', '(', '"', '\'']).next();
        word.filter(|_| self.kind == Kind::Statement).unwrap_or_default()
    }

    /// Whether it asks if a variable has a value, or says what to do if it has none.
    pub(super) fn is_guarded(&self) -> bool {
        self.names().any(|name| ["if", "elif", "or", "default", "d", "defined", "undefined"].contains(&name))
    }

    /// The words outside its strings, other than attributes and methods.
    pub(super) fn names(&self) -> impl Iterator<Item = &'t str> + use<'t> {
        words(self.inner)
    }

    /// The names that it gives a value.
    pub(super) fn bound_names(&self) -> impl Iterator<Item = &'t str> + use<'t> {
        let targets = match self.keyword() {
            "set" | "with" => self.inner.split('=').next(),
            "for" => self.inner.split(" in ").next(),
            "macro" => Some(self.inner),
            "import" | "from" => self.inner.rsplit(['"', '\'']).next(),
            _ => None,
        };
        words(targets.unwrap_or_default())
    }

    /// The path of the file that it includes or imports, if that is written out.
    pub(super) fn template(&self) -> Option<&'t str> {
        let keyword = Some(self.keyword()).filter(|keyword| ["include", "import", "from"].contains(keyword))?;
        let quoted = self.inner[keyword.len()..].trim_start().strip_prefix(['"', '\''])?;
        let (path, rest) = quoted.split_once(['"', '\''])?;
        (!rest.trim_start().starts_with(['+', '~'])).then_some(path)
    }

    /// Whether it is left to `directives`: the tags of the include-markdown plugin, and text that is to stay as it is.
    pub(super) fn is_for_directives(&self) -> bool {
        let has_options = self.keyword() == "include" && self.inner.contains('=');
        self.written.starts_with("{%") && (has_options || ["include-markdown", "raw"].contains(&self.keyword()))
    }

    fn opens_block(&self) -> bool {
        BLOCKS.contains(&self.keyword()) || self.keyword() == "set" && !self.inner.contains('=')
    }
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    let unquoted = code.split(['"', '\'']).step_by(2);
    let paths =
        unquoted.flat_map(|part| part.split(|letter: char| !letter.is_alphanumeric() && !"_.".contains(letter)));
    let words = paths.filter_map(|path| path.split('.').next());
    words.filter(|word| !word.is_empty() && !["set", "with", "for", "macro", "import", "as"].contains(word))
}

pub(super) struct Tags<'t> {
    pub(super) all: Vec<Tag<'t>>,
    is_hidden: Vec<bool>,
    /// The page, with the hidden tags masked.
    template: String,
    macros: &'t Macros,
}

impl<'t> Tags<'t> {
    /// The tags of `text`, if it has any.
    pub(super) fn find(text: &'t str, macros: &'t Macros) -> Option<Self> {
        let (mut all, mut passed) = (Vec::<Tag<'_>>::new(), 0);
        let mut raw: Option<usize> = None;
        let mut is_ever_closed = [true; 3];
        for (start, kind) in openers(text, macros) {
            let (open, close) = &macros.delimiters[kind as usize];
            if start < passed || raw.is_some() && kind != Kind::Statement {
                continue;
            }
            let rest = &text[start + open.len()..];
            let length = is_ever_closed[kind as usize].then(|| rest.find(close.as_str())).flatten();
            is_ever_closed[kind as usize] = length.is_some();
            passed = start + open.len() + length.map_or(0, |length| length + close.len());
            let inner = rest[..length.unwrap_or(0)].trim_matches(['-', '+']).trim();
            let tag = Tag { kind, start, written: &text[start..passed], inner };
            match raw {
                Some(index) if tag.keyword() == "endraw" => {
                    all[index].written = &text[all[index].start..passed];
                    raw = None;
                }
                Some(_) => {}
                None => {
                    raw = (tag.keyword() == "raw").then_some(all.len());
                    all.push(tag);
                }
            }
        }
        (!all.is_empty()).then(|| Self { is_hidden: vec![false; all.len()], all, template: text.to_owned(), macros })
    }

    pub(super) fn template(&self) -> &str {
        &self.template
    }

    /// The tags that Jinja sees, with their indexes.
    pub(super) fn live(&self) -> impl Iterator<Item = (usize, Tag<'t>)> {
        self.all.iter().copied().enumerate().filter(|(index, _)| !self.is_hidden[*index])
    }

    pub(super) fn hide(&mut self, index: usize) {
        self.is_hidden[index] = true;
        let tag = self.all[index];
        for (at, kind) in openers(tag.written, self.macros) {
            let length = self.macros.delimiters[kind as usize].0.len();
            self.mask(tag.start + at..tag.start + at + length, kind);
        }
    }

    /// Hides a tag with those that cannot stand without it, and an expression with its repeats.
    pub(super) fn hide_with_its_like(&mut self, index: usize) {
        let failed = self.all[index];
        // An assignment prints nothing, so one that does nothing takes its place.
        if failed.keyword() == "set" && !failed.opens_block() && failed.inner.len() >= IDLE.len() {
            let start = failed.start + (failed.inner.as_ptr().addr() - failed.written.as_ptr().addr());
            self.template.replace_range(start..start + failed.inner.len(), &format!("{IDLE:0$}", failed.inner.len()));
            self.is_hidden[index] = true;
            return;
        }
        let mut hidden = vec![index];
        if failed.kind == Kind::Expression {
            hidden.extend(self.live().filter(|(_, tag)| tag.written == failed.written).map(|(index, _)| index));
        }
        hidden.extend(self.block_of(index));
        hidden.into_iter().for_each(|index| self.hide(index));
    }

    /// The tags that open, divide and close the block that the tag at `wanted` is one of.
    fn block_of(&self, wanted: usize) -> Vec<usize> {
        let mut open: Vec<Vec<usize>> = Vec::new();
        for (index, tag) in self.live() {
            match (tag.keyword(), open.last_mut()) {
                _ if tag.opens_block() => open.push(vec![index]),
                ("elif" | "else", Some(block)) => block.push(index),
                (keyword, Some(block)) if keyword.starts_with("end") => {
                    block.push(index);
                    if let Some(block) = open.pop().filter(|block| block.contains(&wanted)) {
                        return block;
                    }
                }
                _ => {}
            }
        }
        open.into_iter().find(|block| block.contains(&wanted)).unwrap_or_default()
    }

    /// Delimiters may overlap, as in `{{{`. One that has lost a byte to another is hidden already.
    fn mask(&mut self, range: Range<usize>, kind: Kind) {
        if self.template.get(range.clone()) == Some(&self.macros.delimiters[kind as usize].0) {
            self.template.replace_range(range.clone(), &MASKS[kind as usize].repeat(range.len()));
        }
    }

    /// Jinja's `output`, with the hidden tags as their author wrote them.
    pub(super) fn with_hidden_shown(&self, output: &str) -> String {
        let masks = MASKS.iter().zip(&self.macros.delimiters);
        masks.fold(output.to_owned(), |text, (mask, (open, _))| text.replace(&mask.repeat(open.len()), open))
    }
}

/// Where each opening delimiter is, in order. Of two at one place, the longer comes first.
fn openers(text: &str, macros: &Macros) -> Vec<(usize, Kind)> {
    let kinds = [Kind::Expression, Kind::Statement, Kind::Comment].into_iter().zip(&macros.delimiters);
    let found = kinds.flat_map(|(kind, (open, _))| {
        memchr::memmem::find_iter(text.as_bytes(), open.as_bytes()).map(move |at| (at, kind))
    });
    let mut found: Vec<_> = found.collect();
    found.sort_by_key(|(at, kind)| (*at, usize::MAX - macros.delimiters[*kind as usize].0.len()));
    found
}
