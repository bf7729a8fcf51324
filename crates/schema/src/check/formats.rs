//! The formats of strings that the API server checks. It ignores the others.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use base64::{
    Engine, alphabet,
    engine::{GeneralPurpose, GeneralPurposeConfig},
};

use super::{duration, url::Url};
use crate::patterns;

const TIME: &str = r"^([01]\d|2[0-3]):[0-5]\d:[0-5]\d(.\d+)?([zZ]|[+-]\d\d:\d\d)$";
const MAILBOX: &str =
    r#"^("[^"]+"|[^\s"(),.:;<>@\[\\\]]+(\.[^\s"(),.:;<>@\[\\\]]+)*)@[^\s"(),.:;<>@\\]+(\.[^\s"(),.:;<>@\\]+)*$"#;
const QUANTITY: &str = r"^[+-]?(\d+\.?\d*|\.\d*)?([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$";

/// The test of `format`, if the API server has one.
pub(crate) fn test_of(format: &str) -> Option<fn(&str) -> bool> {
    Some(match format.replace('-', "").as_str() {
        "ipv4" => is_ipv4,
        "ipv6" => |text| text.parse::<Ipv6Addr>().is_ok(),
        "cidr" => is_cidr,
        "date" => is_date,
        "datetime" => |text| text.split_once(['T', 't']).is_some_and(|(date, time)| is_date(date) && is(TIME, time)),
        "duration" => |text| duration::of_format(text).is_some(),
        "byte" => |text| !text.is_empty() && decoded(text).is_some(),
        "uri" => |text| Url::parse(text).is_some(),
        "email" => is_email,
        "hostname" => is_hostname,
        "uuid" => |text| is_uuid(text, None),
        "uuid3" => |text| is_uuid(text, Some(b'3')),
        "uuid4" => |text| is_uuid(text, Some(b'4')),
        "uuid5" => |text| is_uuid(text, Some(b'5')),
        "mac" => {
            |text| text.contains([':', '-', '.']) && is_hexadecimal(&text.replace([':', '-', '.'], ""), &[12, 16, 40])
        }
        "bsonobjectid" => |text| is_hexadecimal(text, &[24]),
        "hexcolor" => |text| is_hexadecimal(text.strip_prefix('#').unwrap_or(text), &[3, 6]),
        // Of these only the shape is checked, and no check digit or range.
        "rgbcolor" => |text| is(r"^rgb\(\s*\d{1,3}\s*(,\s*\d{1,3}\s*){2}\)$", text),
        "isbn" | "isbn10" | "isbn13" => |text| is(r"^(\d{9}[\dX]|\d{13})$", &text.replace(['-', ' '], "")),
        "creditcard" => |text| (13..=16).contains(&text.bytes().filter(u8::is_ascii_digit).count()),
        "ssn" => |text| is(r"^\d{3}[- ]\d\d[- ]\d{4}$", text),
        _ => return None,
    })
}

fn is(pattern: &str, text: &str) -> bool {
    patterns::matches(pattern, text) != Some(false)
}

/// Whether a built-in Kind takes `text` for an amount, as it does `500m` and `1Gi`.
pub(super) fn is_quantity(text: &str) -> bool {
    !text.trim().is_empty() && is(QUANTITY, text.trim())
}

/// Unlike Rust, the API server accepts leading zeros, and an IPv4 address inside an IPv6 one.
fn is_ipv4(text: &str) -> bool {
    let is_octet = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit()) && part.parse::<u8>().is_ok();
    text.split('.').count() == Ipv4Addr::LOCALHOST.octets().len() && text.split('.').all(is_octet)
        || text.contains('.') && text.parse::<Ipv6Addr>().is_ok()
}

fn is_cidr(text: &str) -> bool {
    text.split_once('/').is_some_and(|(address, bits)| {
        let is_short = !address.contains(':') && is_ipv4(address);
        let most = if is_short { Some(32) } else { address.parse::<IpAddr>().ok().map(|_| 128) };
        bits.parse::<u8>().ok().filter(|_| !bits.starts_with('+')).zip(most).is_some_and(|(bits, most)| bits <= most)
    })
}

fn is_date(text: &str) -> bool {
    let parts: Vec<u32> = text.split('-').filter_map(|part| part.parse().ok()).collect();
    let [year, month, day] = parts[..] else { return false };
    let is_leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
    let days = match month {
        2 => 28 + u32::from(is_leap),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    };
    is(r"^\d{4}-\d\d-\d\d$", text) && (1..=12).contains(&month) && (1..=days).contains(&day)
}

/// A name may stand before the address, which is then in angle brackets.
fn is_email(text: &str) -> bool {
    let bracketed = text.trim().strip_suffix('>').and_then(|rest| rest.rsplit_once('<'));
    is(MAILBOX, bracketed.map_or(text.trim(), |(_, address)| address))
}

/// The API server wants a last label of letters, and allows a lone label a `-` only after its first character.
fn is_hostname(text: &str) -> bool {
    let is_plain = |letter: char| !letter.is_ascii() || letter.is_ascii_alphanumeric() || "$+<=>^`|~".contains(letter);
    let is_label = |label: &str| {
        label.len() <= 63
            && label.starts_with(is_plain)
            && label.ends_with(is_plain)
            && label.chars().all(|letter| is_plain(letter) || letter == '-')
    };
    match text.rsplit_once('.') {
        Some((head, last)) => {
            let is_top = (2..=63).contains(&last.len()) && last.chars().all(char::is_alphabetic);
            text.len() <= 255 && is_top && head.split('.').all(is_label)
        }
        None => {
            let fits = |(at, letter): (usize, char)| is_plain(letter) || at == 1 && letter == '-';
            (1..=63).contains(&text.len()) && text.chars().enumerate().all(fits)
        }
    }
}

fn is_uuid(text: &str, version: Option<u8>) -> bool {
    let digits = text.replace('-', "").to_ascii_lowercase();
    let has_version =
        |version: u8| digits.as_bytes()[12] == version && (version == b'3' || b"89ab".contains(&digits.as_bytes()[16]));
    is("^[[:xdigit:]]{8}(-?[[:xdigit:]]{4}){3}-?[[:xdigit:]]{12}$", text) && version.is_none_or(has_version)
}

fn is_hexadecimal(text: &str, lengths: &[usize]) -> bool {
    lengths.contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// The bytes that `text` stands for, if it is base64.
pub(super) fn decoded(text: &str) -> Option<Vec<u8>> {
    const AS_GO: GeneralPurpose =
        GeneralPurpose::new(&alphabet::STANDARD, GeneralPurposeConfig::new().with_decode_allow_trailing_bits(true));
    AS_GO.decode(text).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_format_tells_right_from_wrong() {
        let cases = [
            ("ipv4", "010.0.0.1", "1.1.1"),
            ("ipv6", "2001:db8::1", ":::1"),
            ("cidr", "10.0.0.0/8", "10.0.0.0/33"),
            ("date", "2032-02-29", "2031-02-29"),
            ("date-time", "2031-04-05T06:07:08.9+01:00", "2031-04-05 06:07"),
            ("duration", "1h30m", "soon"),
            ("duration", "3 days", "30"),
            ("byte", "aGk=", "aGk=\n"),
            ("uri", "https://example.org/a", "https://example org"),
            ("email", "Ann <a@example.org>", "a b@example.org"),
            ("hostname", "a-1.example.org", "a_b.example.org"),
            ("hostname", "localhost", "192.0.2.1"),
            ("uuid", "123e4567-e89b-12d3-a456-426614174000", "123e4567"),
            ("uuid4", "123e4567-e89b-42d3-a456-426614174000", "123e4567-e89b-12d3-a456-426614174000"),
            ("mac", "00:00:5e:00:53:01", "00:00:5e"),
            ("rgbcolor", "rgb(1, 2, 3)", "red"),
        ];
        for (format, right, wrong) in cases {
            let fits = test_of(format).unwrap();
            assert_eq!((fits(right), fits(wrong)), (true, false), "{format}");
        }
        assert!(test_of("password").is_none() && test_of("int32").is_none());
    }
}
