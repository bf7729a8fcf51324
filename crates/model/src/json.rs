//! Writes JSON that is mostly long texts. serde_json tests their bytes one by one, which takes longer than all else.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::ser::Formatter;

use crate::scan;

/// A text that this module writes as a string. No other serialiser does.
#[derive(Clone, Copy)]
pub struct LongText<T>(pub T);

impl<T: AsRef<str>> Serialize for LongText<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self.0.as_ref().as_bytes())
    }
}

/// The JSON of `value`, which is expected to have about `size` bytes.
pub fn to_vec(value: &impl Serialize, size: usize) -> Vec<u8> {
    write(size, |serializer| value.serialize(serializer))
}

/// The JSON of an object with `entries`.
pub fn map_to_vec<K: Serialize, V: Serialize>(entries: impl Iterator<Item = (K, V)>) -> Vec<u8> {
    write(0, |serializer| serializer.collect_map(entries))
}

type InMemory = serde_json::Serializer<Vec<u8>, BytesAsText>;

fn write(size: usize, fill: impl FnOnce(&mut InMemory) -> serde_json::Result<()>) -> Vec<u8> {
    let mut serializer = InMemory::with_formatter(Vec::with_capacity(size), BytesAsText);
    fill(&mut serializer).expect("texts and numbers always serialise");
    serializer.into_inner()
}

struct BytesAsText;

impl Formatter for BytesAsText {
    fn write_byte_array<W: ?Sized + Write>(&mut self, writer: &mut W, text: &[u8]) -> io::Result<()> {
        writer.write_all(b"\"")?;
        let mut copied = 0;
        for at in scan::positions(text, |byte| (byte < b' ') | (byte == b'"') | (byte == b'\\')) {
            writer.write_all(&text[copied..at])?;
            match text[at] {
                b'\n' => writer.write_all(b"\\n")?,
                sign @ (b'"' | b'\\') => writer.write_all(&[b'\\', sign])?,
                control => write!(writer, "\\u{control:04x}")?,
            }
            copied = at + 1;
        }
        writer.write_all(&text[copied..])?;
        writer.write_all(b"\"")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_text_reads_back_as_it_was() {
        let text: String = ('\0'..='é').collect();
        assert_eq!(serde_json::from_slice::<String>(&to_vec(&LongText(&text), 0)).unwrap(), text);
    }
}
