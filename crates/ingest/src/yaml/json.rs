//! Reads JSON, several times faster than the YAML parser would and with the escapes that only JSON has.

use std::fmt;

use portolan_model::yaml::{Value, Yaml};
use serde::de::{DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::SyntaxError;

/// Reads one JSON value. Strings know their place, and any other value takes that of the string before it.
pub fn parse_json(text: &str) -> Result<Yaml, SyntaxError> {
    let mut deserializer = serde_json::Deserializer::from_str(text);
    let mut cursor = Cursor { text, offset: 0, line: 1, line_start: 0 };
    let tree = (&mut cursor).deserialize(&mut deserializer).and_then(|tree| deserializer.end().map(|()| tree));
    tree.map_err(|error| {
        let whole = error.to_string();
        let cause = whole.rsplit_once(" at line ").map_or(whole.as_str(), |(cause, _)| cause);
        let line = error.line().clamp(1, text.trim_end().lines().count().max(1));
        SyntaxError::of_library("JSON", cause, line, error.column().max(1))
    })
}

/// The place of the last string that was borrowed from the text. serde_json tells no other.
struct Cursor<'a> {
    text: &'a str,
    offset: usize,
    line: u32,
    line_start: usize,
}

impl Cursor<'_> {
    fn here(&self, value: Value) -> Yaml {
        Yaml { value, line: self.line, column: (self.offset - self.line_start + 1) as u32 }
    }
}

impl<'de> DeserializeSeed<'de> for &mut Cursor<'de> {
    type Value = Yaml;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Yaml, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Cursor<'de> {
    type Value = Yaml;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<Yaml, E> {
        Ok(self.here(Value::Null))
    }

    fn visit_bool<E>(self, value: bool) -> Result<Yaml, E> {
        Ok(self.here(Value::Plain(value.to_string())))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Yaml, E> {
        Ok(self.here(Value::Plain(value.to_string())))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Yaml, E> {
        Ok(self.here(Value::Plain(value.to_string())))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Yaml, E> {
        Ok(self.here(Value::Plain(value.to_string())))
    }

    fn visit_str<E>(self, value: &str) -> Result<Yaml, E> {
        Ok(self.here(Value::Quoted(value.to_owned())))
    }

    fn visit_borrowed_str<E>(self, value: &'de str) -> Result<Yaml, E> {
        let quote = value.as_ptr().addr() - self.text.as_ptr().addr() - 1;
        for at in memchr::memchr_iter(b'\n', &self.text.as_bytes()[self.offset..quote]) {
            self.line += 1;
            self.line_start = self.offset + at + 1;
        }
        self.offset = quote;
        Ok(self.here(Value::Quoted(value.to_owned())))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut sequence: A) -> Result<Yaml, A::Error> {
        let (start, mut items) = (self.here(Value::Null), Vec::new());
        while let Some(item) = sequence.next_element_seed(&mut *self)? {
            items.push(item);
        }
        Ok(Yaml { value: Value::List(items), ..start })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Yaml, A::Error> {
        let (start, mut entries) = (self.here(Value::Null), Vec::new());
        while let Some(key) = map.next_key_seed(&mut *self)? {
            entries.push((key, map.next_value_seed(&mut *self)?));
        }
        Ok(Yaml { value: Value::Map(entries), ..start })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_know_their_place_and_surrogates_pair_up() {
        let tree = parse_json("{\n\t\"a\": \"\\ud83d\\ude00\",\n  \"b\": [1.5, null]\n}").unwrap();
        let places: Vec<_> = tree.entries().iter().map(|(key, _)| (key.line, key.column)).collect();
        assert_eq!(places, [(2, 2), (3, 3)]);
        assert_eq!(tree.to_json(), serde_json::json!({"a": "😀", "b": [1.5, null]}));
    }

    #[test]
    fn deep_nesting_is_refused() {
        assert!(parse_json(&"[".repeat(10_000)).unwrap_err().past_limit);
    }
}
