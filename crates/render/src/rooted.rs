//! Collects the bytes of a file, with the way to the site's root in place of each [`SITE_ROOT`].

use std::io;

use portolan_model::{href::SITE_ROOT, scan};

/// Room for what a template adds around a page's content.
const FRAME_BYTES: usize = 16 << 10;
/// Templates write many texts shorter than this, for which a search takes longer to start than to run.
const SHORT_BYTES: usize = 64;

pub(crate) struct Rooted {
    root: String,
    pub(crate) bytes: Vec<u8>,
}

impl Rooted {
    pub(crate) fn new(root: String) -> Self {
        Self { root, bytes: Vec::new() }
    }

    /// Adds `text`, which is whole characters.
    pub(crate) fn push(&mut self, text: &[u8]) {
        let marker = SITE_ROOT.as_bytes();
        if self.bytes.capacity() - self.bytes.len() < text.len() {
            self.bytes.reserve(text.len() + text.len() / 8 + FRAME_BYTES);
        }
        if text.len() < SHORT_BYTES && !scan::has_byte(text, |byte| byte == marker[0]) {
            return self.bytes.extend_from_slice(text);
        }
        let mut copied = 0;
        for at in memchr::memchr_iter(marker[0], text).filter(|at| text[*at..].starts_with(marker)) {
            self.bytes.extend_from_slice(&text[copied..at]);
            self.bytes.extend_from_slice(self.root.as_bytes());
            copied = at + marker.len();
        }
        self.bytes.extend_from_slice(&text[copied..]);
    }
}

impl io::Write for Rooted {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        self.push(text);
        Ok(text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
