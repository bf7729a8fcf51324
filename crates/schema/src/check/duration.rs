//! Reads durations, in nanoseconds: strictly as CEL's `duration` does, and loosely as the format of that name does.

const SECOND: f64 = 1e9;

/// Each unit's length and names. The first name is Go's, and the last may go on, as in `seconds`.
const UNITS: [(f64, &[&str]); 8] = [
    (1.0, &["ns", "nano"]),
    (1e3, &["us", "µs", "micro"]),
    (1e6, &["ms", "milli"]),
    (SECOND, &["s", "sec"]),
    (60.0 * SECOND, &["m", "min"]),
    (3_600.0 * SECOND, &["h", "hr", "hour"]),
    (86_400.0 * SECOND, &["d", "day"]),
    (604_800.0 * SECOND, &["w", "wk", "week"]),
];
/// Go has no unit above hours.
const GO_UNITS: usize = 6;

/// Reads a duration such as `1h30m` or `-1.5s`, as Go does.
pub(super) fn of_go(text: &str) -> Option<i64> {
    let is_digit = |letter: char| letter.is_ascii_digit() || letter == '.';
    let (mut rest, mut total) = (text.strip_prefix(['-', '+']).unwrap_or(text), 0.0);
    if rest == "0" {
        return Some(0);
    }
    loop {
        let (number, tail) = rest.split_at(rest.find(|letter| !is_digit(letter))?);
        let (unit, tail) = tail.split_at(tail.find(is_digit).unwrap_or(tail.len()));
        let unit = if ["µs", "μs"].contains(&unit) { "us" } else { unit };
        let (length, _) = UNITS[..GO_UNITS].iter().find(|(_, names)| names[0] == unit)?;
        total += number.parse::<f64>().ok()? * length;
        rest = tail;
        if rest.is_empty() {
            let signed = if text.starts_with('-') { -total } else { total };
            return (total < i64::MAX as f64).then_some(signed.round() as i64);
        }
    }
}

/// Reads a duration as Go does, or else adds up each whole number with a unit and ignores the rest, as in `3 days`.
pub(super) fn of_format(text: &str) -> Option<i64> {
    let part = |piece: &str| {
        let (number, tail) = piece.split_at(piece.find(|letter: char| !letter.is_ascii_digit())?);
        let unit = tail.trim_start().split(|letter: char| !letter.is_alphabetic()).next()?.to_lowercase();
        let is_it =
            |names: &[&str]| names.contains(&unit.as_str()) || names.last().is_some_and(|it| unit.starts_with(it));
        Some(number.parse::<f64>().ok()? * UNITS.iter().find(|(_, names)| is_it(names))?.0)
    };
    let bytes = text.as_bytes();
    let starts =
        (0..bytes.len()).filter(|at| bytes[*at].is_ascii_digit() && (*at == 0 || !bytes[at - 1].is_ascii_digit()));
    of_go(text).or_else(|| Some(starts.filter_map(|at| part(&text[at..])).reduce(|sum, next| sum + next)? as i64))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn go_reads_fewer_durations_than_the_format() {
        let seconds = |nanoseconds: Option<i64>| nanoseconds.map(|count| count as f64 / SECOND);
        let cases = [
            ("1m30s", Some(90.0), Some(90.0)),
            ("-.5s", Some(-0.5), Some(-0.5)),
            ("0", Some(0.0), Some(0.0)),
            ("5sec", None, Some(5.0)),
            ("1m30", None, Some(60.0)),
            ("1 day 1H", None, Some(90_000.0)),
            ("30", None, None),
            ("1 month", None, None),
            ("", None, None),
        ];
        for (text, strictly, loosely) in cases {
            assert_eq!((seconds(of_go(text)), seconds(of_format(text))), (strictly, loosely), "{text}");
        }
    }
}
