//! The formats of strings that the API server checks. It ignores the others.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use crate::patterns;

const DATE: &str = r"^\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])$";
const TIME: &str = r"^([01]\d|2[0-3]):[0-5]\d:([0-5]\d|60)(\.\d+)?([zZ]|[+-]\d\d:\d\d)$";
/// Go's durations, and those with units up to weeks, such as `3 days`.
const DURATION: &str =
    r"^[-+]?0$|[\d.]\s*(?i:ns|us|µs|ms|s|m|h|hr|d|w|wk|(nano|micro|milli|sec|min|hour|day|week)[a-z]*)(\d|\b)";

/// Whether `text` has `format`, or that is one with no check.
pub(super) fn fits(format: &str, text: &str) -> bool {
    let is = |pattern: &str, text: &str| patterns::matches(pattern, text) != Some(false);
    match format {
        "ipv4" => is_ipv4(text),
        "ipv6" => text.parse::<Ipv6Addr>().is_ok(),
        "cidr" => text.split_once('/').is_some_and(|(address, bits)| {
            let most = if is_ipv4(address) { Some(32) } else { address.parse::<IpAddr>().ok().map(|_| 128) };
            bits.parse::<u8>().ok().zip(most).is_some_and(|(bits, most)| bits <= most)
        }),
        "date" => is(DATE, text),
        "date-time" | "datetime" => {
            text.split_once(['T', 't']).is_some_and(|(date, time)| is(DATE, date) && is(TIME, time))
        }
        "duration" => is(DURATION, text),
        "byte" => decoded_length(text).is_some(),
        "uri" => text.starts_with('/') || text == "*" || portolan_model::href::scheme(text).is_some(),
        "email" => text.rsplit_once('@').is_some_and(|(local, domain)| !local.is_empty() && !domain.is_empty()),
        "hostname" | "k8s-long-name" | "k8s-short-name" => {
            text.len() <= 255 && text.trim_end_matches('.').split('.').all(is_label)
        }
        "uuid" | "uuid3" | "uuid4" | "uuid5" => is_hexadecimal(&text.replace('-', ""), &[32]),
        "mac" => text.contains([':', '-', '.']) && is_hexadecimal(&text.replace([':', '-', '.'], ""), &[12, 16, 40]),
        "bsonobjectid" => is_hexadecimal(text, &[24]),
        "hexcolor" => is_hexadecimal(text.strip_prefix('#').unwrap_or(text), &[3, 6]),
        _ => true,
    }
}

/// Unlike Rust, the API server accepts leading zeros, and an IPv4 address inside an IPv6 one.
fn is_ipv4(text: &str) -> bool {
    let is_octet = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit()) && part.parse::<u8>().is_ok();
    text.split('.').count() == Ipv4Addr::LOCALHOST.octets().len() && text.split('.').all(is_octet)
        || text.contains('.') && text.parse::<Ipv6Addr>().is_ok()
}

fn is_label(label: &str) -> bool {
    let is_allowed = |letter: char| !letter.is_ascii() || letter.is_ascii_alphanumeric() || letter == '-';
    (1..=63).contains(&label.len()) && label.chars().all(is_allowed) && !label.starts_with('-') && !label.ends_with('-')
}

fn is_hexadecimal(text: &str, lengths: &[usize]) -> bool {
    lengths.contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// How many bytes `text` stands for, if it is base64.
pub(super) fn decoded_length(text: &str) -> Option<usize> {
    let letters = text.replace(['\n', '\r'], "");
    let data = letters.trim_end_matches('=');
    let is_base64 = data.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+/".contains(&byte));
    (is_base64 && letters.len().is_multiple_of(4) && letters.len() - data.len() < 3).then_some(data.len() * 3 / 4)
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
            ("date", "2031-04-05", "2031-13-05"),
            ("date-time", "2031-04-05T06:07:08.9+01:00", "2031-04-05 06:07"),
            ("duration", "1h30m", "soon"),
            ("duration", "3 days", "30"),
            ("byte", "aGk=", "hi!"),
            ("uri", "https://example.org/a", "example"),
            ("email", "a@example.org", "example.org"),
            ("hostname", "a-1.example.org", "a_b.example.org"),
            ("uuid", "123e4567-e89b-12d3-a456-426614174000", "123e4567"),
            ("mac", "00:00:5e:00:53:01", "00:00:5e"),
        ];
        for (format, right, wrong) in cases {
            assert_eq!((fits(format, right), fits(format, wrong)), (true, false), "{format}");
        }
    }
}
