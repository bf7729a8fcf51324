//! HTML that is known to be safe.

/// HTML in which all of the users' text has been escaped.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SafeHtml(String);

impl SafeHtml {
    /// Makes room for `bytes` more.
    pub fn reserve(&mut self, bytes: usize) -> &mut Self {
        self.0.reserve(bytes);
        self
    }

    /// Appends markup. It is `'static`, so it cannot be a user's text.
    pub fn markup(&mut self, markup: &'static str) -> &mut Self {
        self.0.push_str(markup);
        self
    }

    /// Appends `text`, escaped for an element's content or a double-quoted attribute.
    pub fn text(&mut self, text: &str) -> &mut Self {
        // Most text needs no escape, and a search that cannot stop early is done many bytes at a time.
        let is_special = |byte| (byte == b'&') | (byte == b'<') | (byte == b'>') | (byte == b'"');
        if !text.bytes().fold(false, |any, byte| any | is_special(byte)) {
            self.0.push_str(text);
            return self;
        }
        let mut copied = 0;
        for (at, byte) in text.bytes().enumerate() {
            let entity = match byte {
                b'&' => "&amp;",
                b'<' => "&lt;",
                b'>' => "&gt;",
                b'"' => "&quot;",
                _ => continue,
            };
            self.0.push_str(&text[copied..at]);
            self.0.push_str(entity);
            copied = at + 1;
        }
        self.0.push_str(&text[copied..]);
        self
    }

    /// Appends a number.
    pub fn number(&mut self, number: u64) -> &mut Self {
        self.0.push_str(itoa::Buffer::new().format(number));
        self
    }

    /// Appends ` name="value"`.
    pub fn attribute(&mut self, name: &'static str, value: &str) -> &mut Self {
        self.markup(" ").markup(name).markup("=\"").text(value).markup("\"")
    }

    /// Appends other safe HTML.
    pub fn html(&mut self, html: &Self) -> &mut Self {
        self.0.push_str(&html.0);
        self
    }

    /// Appends HTML on the caller's word: a template's output, or a guide that the configuration trusts.
    pub fn trusted(&mut self, html: &str) -> &mut Self {
        self.0.push_str(html);
        self
    }

    /// Takes back `markup` if only white space has followed it. Gives whether it did.
    pub fn retract(&mut self, markup: &'static str) -> bool {
        let kept = self.0.trim_ascii_end().strip_suffix(markup).map(str::len);
        kept.inspect(|length| self.0.truncate(*length)).is_some()
    }

    /// The HTML.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether there is no HTML.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
