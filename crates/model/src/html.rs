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
        if !has_byte(text, |byte| (byte == b'&') | (byte == b'<') | (byte == b'>') | (byte == b'"')) {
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

/// Whether any byte of `text` is `wanted`. Where few texts have one, this is several times faster than `any`, because
/// each block is tested at once. `wanted` must not branch.
pub(crate) fn has_byte(text: &str, wanted: impl Fn(u8) -> bool) -> bool {
    fn in_block<const N: usize>(block: &[u8; N], wanted: &impl Fn(u8) -> bool) -> bool {
        block.iter().fold(0, |any, byte| any | u8::from(wanted(*byte))) != 0
    }
    let bytes = text.as_bytes();
    match (bytes.last_chunk::<16>(), bytes.first_chunk::<8>(), bytes.last_chunk::<8>()) {
        (Some(last), ..) => bytes.as_chunks::<16>().0.iter().chain([last]).any(|block| in_block(block, &wanted)),
        (_, Some(first), Some(last)) => in_block(first, &wanted) | in_block(last, &wanted),
        _ => bytes.iter().any(|byte| wanted(*byte)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sign_is_escaped_at_any_place_of_a_text_of_any_length() {
        for (before, after) in
            (0..40).flat_map(|before| (0..40).map(move |after| ("a".repeat(before), "b".repeat(after))))
        {
            let mut html = SafeHtml::default();
            assert_eq!(html.text(&format!("{before}<{after}")).as_str(), format!("{before}&lt;{after}"));
        }
    }
}
