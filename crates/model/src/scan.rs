//! Finds bytes of a class in text, a block at a time. That is several times faster than testing them one by one.
//!
//! A class is a function that must not branch: it joins its tests with `|` and `&`.

use std::ops::Range;

const BLOCK: usize = u64::BITS as usize;

/// The class of the bytes in `set`.
pub fn one_of<const N: usize>(set: &[u8; N]) -> impl Fn(u8) -> bool + Copy + use<N> {
    let set = *set;
    move |byte| set.iter().fold(false, |any, known| any | (*known == byte))
}

/// Whether any byte of `text` is `wanted`.
pub fn has_byte(text: &(impl AsRef<[u8]> + ?Sized), wanted: impl Fn(u8) -> bool) -> bool {
    fn in_block<const N: usize>(block: &[u8; N], wanted: &impl Fn(u8) -> bool) -> bool {
        block.iter().fold(0, |any, byte| any | u8::from(wanted(*byte))) != 0
    }
    let bytes = text.as_ref();
    match (bytes.last_chunk::<16>(), bytes.first_chunk::<8>(), bytes.last_chunk::<8>()) {
        (Some(last), ..) => bytes.as_chunks::<16>().0.iter().chain([last]).any(|block| in_block(block, &wanted)),
        (_, Some(first), Some(last)) => in_block(first, &wanted) | in_block(last, &wanted),
        _ => bytes.iter().fold(false, |any, byte| any | wanted(*byte)),
    }
}

/// How many bytes at the start of `text` are `wanted`.
#[inline]
pub fn leading(text: &[u8], wanted: impl Fn(u8) -> bool) -> usize {
    let (blocks, mut length) = (text.as_chunks::<16>().0, 0);
    for block in blocks {
        // Seen whole, the compiler would test these bytes one by one.
        let others = u128::from_le_bytes(std::hint::black_box(block.map(|byte| u8::from(!wanted(byte)))));
        length += others.trailing_zeros() as usize / 8;
        if others != 0 {
            return length;
        }
    }
    length + text[length..].iter().take_while(|byte| wanted(**byte)).count()
}

/// The offset of each byte of `text` that is `wanted`.
pub fn positions(text: &[u8], wanted: impl Fn(u8) -> bool) -> impl Iterator<Item = usize> {
    set_bits(text.len(), move |start| mask(text, start, &wanted))
}

/// The lines of `text`, each without its line feed.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    let last = (!text.is_empty() && !text.ends_with('\n')).then_some(text.len());
    let mut start = 0;
    let ends = positions(text.as_bytes(), |byte| byte == b'\n').chain(last);
    ends.map(move |end| &text[std::mem::replace(&mut start, end + 1)..end])
}

/// Each longest run of bytes of `text` that are `wanted`.
pub fn runs(text: &str, wanted: impl Fn(u8) -> bool) -> impl Iterator<Item = Range<usize>> {
    let mut last = 0;
    let mut edges = set_bits(text.len(), move |start| {
        let inside = mask(text.as_bytes(), start, &wanted);
        inside ^ (inside << 1 | std::mem::replace(&mut last, inside >> (BLOCK - 1)))
    });
    std::iter::from_fn(move || Some(edges.next()?..edges.next().unwrap_or(text.len())))
}

/// The offsets of the bits that `bits` sets in each block of a text of this `length`.
fn set_bits(length: usize, mut bits: impl FnMut(usize) -> u64) -> impl Iterator<Item = usize> {
    let (mut next, mut left) = (0, 0_u64);
    std::iter::from_fn(
        #[inline(always)]
        move || {
            while left == 0 {
                if next >= length {
                    return None;
                }
                left = bits(next);
                next += BLOCK;
            }
            let offset = next - BLOCK + left.trailing_zeros() as usize;
            left &= left - 1;
            Some(offset)
        },
    )
}

/// A bit for each byte that is `wanted` of the block at `start`.
fn mask(bytes: &[u8], start: usize, wanted: &impl Fn(u8) -> bool) -> u64 {
    /// Multiplying by this moves the lowest bit of each byte into the highest byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let (rest, mut block) = (&bytes[start..], [0; BLOCK]);
    match rest.first_chunk() {
        Some(whole) => block = *whole,
        None => block[..rest.len()].copy_from_slice(rest),
    }
    block.iter_mut().for_each(|byte| *byte = u8::from(wanted(*byte)));
    let eights = block.as_chunks().0.iter().map(|eight| u64::from_le_bytes(*eight).wrapping_mul(GATHER) >> 56);
    eights.rfold(0, |mask, eight| mask << 8 | eight) & u64::MAX >> BLOCK.saturating_sub(rest.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_those_of_the_standard_library() {
        ["", "\n", "a", "a\n", "\na\n\nb"].iter().for_each(|text| assert!(lines(text).eq(text.lines()), "{text}"));
    }

    #[test]
    fn a_run_is_found_at_any_place_of_a_text_of_any_length() {
        // It takes the zeros that fill the last block for its own.
        let wanted = |byte| byte != b' ';
        for (before, length) in (0..70).flat_map(|before| (1..70).map(move |length| (before, length))) {
            for after in [0, 1, 64] {
                let text = " ".repeat(before) + &"a".repeat(length) + &" ".repeat(after);
                assert!(has_byte(&text, wanted) && !has_byte(&text[..before], wanted));
                assert!(positions(text.as_bytes(), wanted).eq(before..before + length));
                assert_eq!(leading(&text.as_bytes()[before..], wanted), length);
                assert!(runs(&text, wanted).eq(std::iter::once(before..before + length)));
            }
        }
    }
}
