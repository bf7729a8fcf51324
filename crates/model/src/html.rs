//! HTML that is known to be safe.

use crate::{Href, href, scan};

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
    #[inline]
    pub fn markup(&mut self, markup: &'static str) -> &mut Self {
        self.0.push_str(markup);
        self
    }

    /// Appends `text`, escaped for an element's content or a double-quoted attribute.
    pub fn text(&mut self, text: &str) -> &mut Self {
        let is_sign = scan::one_of(b"&<>\"");
        if !scan::has_byte(text, is_sign) {
            self.0.push_str(text);
            return self;
        }
        let mut copied = 0;
        for at in scan::positions(text.as_bytes(), is_sign) {
            let entity = match text.as_bytes()[at] {
                b'&' => "&amp;",
                b'<' => "&lt;",
                b'>' => "&gt;",
                _ => "&quot;",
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

    /// Appends the `href` of `anchor` on `page`, or else on the current page. It spares making that address.
    pub fn href(&mut self, page: Option<&Href>, anchor: &str) -> &mut Self {
        let [page, sign, anchor] = href::anchored(page.map_or("", Href::in_html), anchor);
        self.markup(" href=\"").text(&page).trusted(&sign).text(&anchor).markup("\"")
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

impl AsRef<str> for SafeHtml {
    fn as_ref(&self) -> &str {
        &self.0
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
