//! Finds a string or a number that fits given constraints.

use portolan_model::field::Constraints;
use regex_syntax::hir::{Class, Hir, HirKind};
use serde_json::{Number, Value as Json};

use crate::patterns;

/// The longest string that is made up.
const LONGEST: usize = 1_000;
/// Strings that read well, in the order in which they are tried against a pattern.
#[rustfmt::skip]
const NATURAL: [&str; 10] = [
    "example", "example.com", "example.com/example", "https://example.com", "/", "Example", "30s", "1", "192.0.2.1",
    "192.0.2.0/24",
];

/// Strings that fit, the best first, which differ for each `nth` where they can. If none does, one that does not.
pub(super) fn strings(constraints: &Constraints, nth: usize) -> Vec<String> {
    let least = (constraints.length.min.unwrap_or(0) as usize).min(LONGEST);
    let most = constraints.length.max.map_or(LONGEST, |most| most as usize);
    let suffix = if nth > 0 { (nth + 1).to_string() } else { String::new() };
    let padded = format!("{:x<least$}", format!("example{suffix}"));
    let plain = of_format(constraints.format.as_deref())
        .map_or_else(|| padded[padded.len().saturating_sub(most)..].to_owned(), str::to_owned);
    if constraints.pattern.is_none() && constraints.rules.is_empty() {
        return vec![plain];
    }
    let pattern = constraints.pattern.as_deref();
    let derived = [0, 1, least].into_iter().filter_map(|repeats| {
        let mut text = String::new();
        derive(&regex_syntax::parse(&patterns::from_go(pattern?)).ok()?, repeats, &mut text);
        Some(text)
    });
    let candidates = [plain.clone()].into_iter().chain(NATURAL.map(|text| format!("{text}{suffix}"))).chain(derived);
    let fits = |text: &String| {
        (least..=most).contains(&text.chars().count())
            && pattern.is_none_or(|pattern| patterns::matches(pattern, text) == Some(true))
    };
    // Only a rule can prefer a later one.
    let fitting: Vec<_> =
        candidates.filter(fits).take(if constraints.rules.is_empty() { 1 } else { usize::MAX }).collect();
    if fitting.is_empty() { vec![plain] } else { fitting }
}

fn of_format(format: Option<&str>) -> Option<&'static str> {
    Some(match format? {
        "date-time" | "datetime" => "2025-01-01T00:00:00Z",
        "date" => "2025-01-01",
        "duration" => "30s",
        "byte" => "ZXhhbXBsZQ==",
        "uri" | "url" => "https://example.com",
        "email" => "someone@example.com",
        "hostname" => "example.com",
        "ipv4" | "ip" => "192.0.2.1",
        "ipv6" => "2001:db8::1",
        "cidr" => "192.0.2.0/24",
        "mac" => "00:00:5e:00:53:01",
        "uuid" | "uuid4" => "00000000-0000-4000-8000-000000000000",
        _ => return None,
    })
}

/// Appends a text that `pattern` matches, taking each repeated part `repeats` times where it allows that.
fn derive(pattern: &Hir, repeats: usize, text: &mut String) {
    match pattern.kind() {
        HirKind::Literal(literal) => text.push_str(&String::from_utf8_lossy(&literal.0)),
        HirKind::Class(Class::Unicode(class)) => {
            let holds = |letter: &char| class.iter().any(|range| (range.start()..=range.end()).contains(letter));
            text.extend("a1A".chars().find(holds).or_else(|| Some(class.iter().next()?.start())));
        }
        HirKind::Repetition(repetition) => {
            let most = repetition.max.map_or(LONGEST, |most| most as usize);
            for _ in 0..repeats.min(most).max(repetition.min as usize) {
                let before = text.len();
                derive(&repetition.sub, repeats, text);
                if text.len() == before || text.len() > LONGEST {
                    break;
                }
            }
        }
        HirKind::Capture(capture) => derive(&capture.sub, repeats, text),
        HirKind::Concat(parts) => parts.iter().for_each(|part| derive(part, repeats, text)),
        HirKind::Alternation(choices) => choices.iter().take(1).for_each(|first| derive(first, repeats, text)),
        HirKind::Empty | HirKind::Look(_) | HirKind::Class(Class::Bytes(_)) => {}
    }
}

/// The number nearest to `1 + nth` that fits.
pub(super) fn number(constraints: &Constraints, is_whole: bool, nth: usize) -> Json {
    let float = |number: &Option<Number>| number.as_ref().and_then(Number::as_f64);
    let (least, most) =
        (float(&constraints.minimum).unwrap_or(f64::MIN), float(&constraints.maximum).unwrap_or(f64::MAX));
    let step = float(&constraints.multiple_of).filter(|step| *step > 0.0).unwrap_or(1.0);
    let fits = |value: &f64| {
        (*value > least || *value == least && !constraints.exclusive_minimum)
            && (*value < most || *value == most && !constraints.exclusive_maximum)
            && (!is_whole || value.fract() == 0.0)
    };
    let (low, high, nth) = ((least / step).ceil(), (most / step).floor(), nth as f64);
    let first = 1f64.max(low + f64::from(!fits(&(low * step))));
    let mut candidates = [first + nth, high - nth, high - 1.0].into_iter().map(|steps| steps * step);
    let value = candidates.find(fits).unwrap_or(least.midpoint(most));
    if value.fract() == 0.0 && value.abs() < 9e18 { (value as i64).into() } else { value.into() }
}

#[cfg(test)]
mod tests {
    use portolan_model::field::Count;

    use super::*;

    #[test]
    fn strings_fit_their_pattern_and_length() {
        let fitting = |pattern: &str, min| {
            let constraints = Constraints {
                pattern: Some(pattern.into()),
                length: Count { min, max: None },
                ..Constraints::default()
            };
            strings(&constraints, 0).remove(0)
        };
        assert_eq!(fitting("^[a-z.]+/[a-z]+$", None), "example.com/example");
        assert_eq!(fitting(r"^arn:(aws|gov):\d{3}$", None), "arn:aws:111");
        assert_eq!(fitting("^[A-F]*$", Some(4)), "AAAA");
    }

    #[test]
    fn numbers_keep_inside_exclusive_bounds() {
        let bounded = |minimum: i64, maximum: i64| Constraints {
            minimum: Some(minimum.into()),
            maximum: Some(maximum.into()),
            exclusive_minimum: true,
            exclusive_maximum: true,
            ..Constraints::default()
        };
        assert_eq!(number(&bounded(10, 20), true, 0), 11);
        assert_eq!(number(&bounded(-9, -3), true, 0), -4);
        assert_eq!(number(&bounded(0, 1), false, 0), 0.5);
    }
}
