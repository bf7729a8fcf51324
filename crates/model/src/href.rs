//! Addresses that are safe to put in a page.

use std::{borrow::Cow, sync::Arc};

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde::Serialize;

use crate::scan::has_byte;

/// Stands for the site's root in rendered HTML, until the page that holds the HTML is known.
/// It is a Unicode noncharacter, which is reserved for such use.
pub const SITE_ROOT: &str = "\u{FDD2}";

const UNSAFE: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'`').add(b'\\');
const FRAGMENT: &AsciiSet = &UNSAFE.add(b'%').add(b'#');
const PATH: &AsciiSet = &FRAGMENT.add(b'?').add(b':');

/// The schemes that a link may have. The others can run code or read local files.
const SCHEMES: [&str; 12] =
    ["http", "https", "mailto", "tel", "ftp", "irc", "ircs", "xmpp", "ssh", "git", "slack", "matrix"];

/// An address inside or outside the site. It serialises as it must stand in HTML.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Href(Arc<str>);

impl Href {
    /// The page at `path`, which has no outer slashes and is not yet percent-encoded.
    pub fn page(path: &str) -> Self {
        let slash = if path.is_empty() { "" } else { "/" };
        Self(format!("{SITE_ROOT}{}{slash}", encode_path(path)).into())
    }

    /// The file at `path` under the site's root.
    pub fn file(path: &str) -> Self {
        Self(format!("{SITE_ROOT}{}", encode_path(path)).into())
    }

    /// An anchor of the current page.
    pub fn fragment(anchor: &str) -> Self {
        Self(anchored("", anchor).concat().into())
    }

    /// An address on another host. Gives `None` unless its scheme is a harmless one.
    pub fn external(url: &str) -> Option<Self> {
        is_harmless_url(url).then(|| Self(encode_url(url).into()))
    }

    /// This address, leading to `anchor`. An empty anchor leads to the top.
    pub fn with_anchor(&self, anchor: &str) -> Self {
        if anchor.is_empty() { self.clone() } else { Self(anchored(&self.0, anchor).concat().into()) }
    }

    /// This address with a query string, which must already be percent-encoded.
    pub fn with_query(&self, query: &str) -> Self {
        Self(format!("{}?{}", self.0, encode_url(query)).into())
    }

    /// Whether the address is inside the site.
    pub fn is_internal(&self) -> bool {
        self.0.starts_with(SITE_ROOT) || self.0.starts_with('#')
    }

    /// Whether the address leads to a page of the site, and to another one than `page`.
    pub fn is_other_page(&self, page: &Self) -> bool {
        let path = self.0.split(['#', '?']).next().unwrap_or_default();
        path.starts_with(SITE_ROOT) && path != &*page.0 && (path == SITE_ROOT || path.ends_with('/'))
    }

    /// The address for an `href` attribute, with [`SITE_ROOT`] in it.
    pub fn in_html(&self) -> &str {
        &self.0
    }

    /// An internal address relative to the site's root, or an external one whole.
    pub fn relative_to_root(&self) -> &str {
        self.0.strip_prefix(SITE_ROOT).unwrap_or(&self.0)
    }

    /// An internal address as a path from the site's root, or an external one whole.
    pub fn to_url(&self) -> String {
        self.0.replacen(SITE_ROOT, "/", 1)
    }
}

/// The parts of the address of `anchor` on the page at `address`.
pub(crate) fn anchored<'t>(address: &'t str, anchor: &'t str) -> [Cow<'t, str>; 3] {
    let page = &address[..memchr::memchr(b'#', address.as_bytes()).unwrap_or(address.len())];
    [page.into(), if anchor.is_empty() { "" } else { "#" }.into(), encode(anchor, FRAGMENT)]
}

/// Percent-encodes a path that is plain text.
pub fn encode_path(path: &str) -> Cow<'_, str> {
    encode(path, PATH)
}

/// Percent-encodes what a URL must not hold, and leaves its structure and its escapes alone.
pub fn encode_url(url: &str) -> Cow<'_, str> {
    encode(url, UNSAFE)
}

/// Nearly all names and addresses have nothing to encode.
fn encode<'t>(text: &'t str, set: &'static AsciiSet) -> Cow<'t, str> {
    let keeps_colon = set != PATH;
    let is_plain = |byte: u8| {
        (b'-'..=b'9').contains(&byte)
            | (byte | 0x20).is_ascii_lowercase()
            | (byte == b'_')
            | (byte == b':') & keeps_colon
    };
    if has_byte(text, |byte| !is_plain(byte)) { utf8_percent_encode(text, set).into() } else { text.into() }
}

/// The scheme of `url`, if it has one.
pub fn scheme(url: &str) -> Option<&str> {
    let end = url.bytes().position(|byte| !byte.is_ascii_alphanumeric() && !matches!(byte, b'+' | b'-' | b'.'))?;
    (url.as_bytes()[end] == b':' && url.as_bytes()[0].is_ascii_alphabetic()).then(|| &url[..end])
}

/// Whether `url` leads to another host by a scheme that cannot run code.
pub fn is_harmless_url(url: &str) -> bool {
    url.starts_with("//") || scheme(url).is_some_and(|name| SCHEMES.iter().any(|ok| ok.eq_ignore_ascii_case(name)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_encoded() {
        assert_eq!(Href::page("a b/é?").with_anchor("x#y").to_url(), "/a%20b/%C3%A9%3F/#x%23y");
        assert_eq!(Href::page("").to_url(), "/");
        for (text, set) in (0..128)
            .map(|byte| char::from(byte).to_string())
            .flat_map(|text| [UNSAFE, FRAGMENT, PATH].map(|set| (text.clone(), set)))
        {
            assert_eq!(encode(&text, set), utf8_percent_encode(&text, set).to_string());
        }
    }

    #[test]
    fn only_harmless_schemes_are_external() {
        assert!(Href::external("HTTPS://example.org").is_some());
        for url in ["javascript:alert(1)", " javascript:alert(1)", "java\tscript:x", "data:text/html,x", "file:///x"] {
            assert_eq!(Href::external(url), None, "{url}");
        }
    }
}
