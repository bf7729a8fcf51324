//! Reads what stands beside a version: a date, or a word that says that there is none yet.

use portolan_model::changelog::Date;

#[rustfmt::skip]
const MONTHS: [&str; 12] = [
    "january", "february", "march", "april", "may", "june", "july", "august", "september", "october", "november",
    "december",
];
const WEEKDAYS: [&str; 7] = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
const UNRELEASED: [&str; 9] = ["tbd", "tbc", "tba", "unreleased", "upcoming", "pending", "wip", "xx", "yyyy"];
const YANKED: [&str; 3] = ["yanked", "retracted", "withdrawn"];
const FILLERS: [&str; 12] =
    ["release", "released", "date", "published", "on", "of", "not", "yet", "latest", "mm", "dd", "xxxx"];

/// What a heading or a line says of a release.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Stamp {
    pub(super) date: Option<Date>,
    pub(super) unreleased: bool,
    pub(super) yanked: bool,
    /// Whether the text has other words too.
    pub(super) has_more: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Field {
    Year(u32),
    /// A day, or a month in digits.
    Number(u32),
    Month(u32),
}

pub(super) fn read(text: &str) -> Stamp {
    let words = text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let words: Vec<_> = words.collect();
    let fields: Vec<_> = words.iter().map(|word| field(word)).collect();
    let offset = |word: &str| word.as_ptr().addr() - text.as_ptr().addr();
    let mut stamp = Stamp::default();
    let mut at = 0;
    while let Some(word) = words.get(at) {
        if let Some((length, iso)) = date_at(&fields[at..]).filter(|_| stamp.date.is_none()) {
            let last = words[at + length - 1];
            // The time of `2031-04-05T10:00:00Z` is left out.
            let last = last.split('T').next().filter(|day| !day.is_empty()).unwrap_or(last);
            stamp.date = Some(Date { written: text[offset(word)..offset(last) + last.len()].to_owned(), iso });
            at += length;
            continue;
        }
        let word = word.to_lowercase();
        let is = |list: &[&str]| list.contains(&word.as_str());
        let is_marker = is(&UNRELEASED) || is(&YANKED);
        stamp.unreleased |= is(&UNRELEASED) || word == "yet";
        stamp.yanked |= is(&YANKED);
        let is_year = matches!(fields[at], Some(Field::Year(_)));
        stamp.has_more |= !is_marker && !is_year && !is(&FILLERS) && position(&WEEKDAYS, &word).is_none();
        at += 1;
    }
    stamp
}

fn field(word: &str) -> Option<Field> {
    let digits = word.bytes().take_while(u8::is_ascii_digit).count();
    let (number, suffix) = word.split_at(digits);
    match digits {
        0 => position(&MONTHS, &word.to_lowercase()).map(|index| Field::Month(index + 1)),
        4 if suffix.is_empty() => number.parse().ok().filter(|year| (1970..2200).contains(year)).map(Field::Year),
        1 | 2 if ["", "st", "nd", "rd", "th"].contains(&suffix) || suffix.starts_with('T') => {
            number.parse().ok().map(Field::Number)
        }
        _ => None,
    }
}

/// The index of the name that `word` is, or is short for.
fn position(names: &[&str], word: &str) -> Option<u32> {
    names.iter().position(|name| word.len() >= 3 && name.starts_with(word)).map(|index| index as u32)
}

/// How many of `fields` make a date, and its ISO form.
fn date_at(fields: &[Option<Field>]) -> Option<(usize, Option<String>)> {
    use Field::{Month, Number, Year};
    let (year, month, day) = match *fields {
        [Some(Year(year)), Some(Number(month) | Month(month)), Some(Number(day)), ..]
        | [Some(Number(day)), Some(Month(month)), Some(Year(year)), ..]
        | [Some(Month(month)), Some(Number(day)), Some(Year(year)), ..] => (year, month, day),
        [Some(Number(first)), Some(Number(second)), Some(Year(year)), ..] => {
            if first != second && first.max(second) <= 12 {
                return Some((3, None));
            }
            (year, first.min(second), first.max(second))
        }
        [Some(Year(year)), Some(Number(month) | Month(month)), ..] | [Some(Month(month)), Some(Year(year)), ..] => {
            return (1..=12).contains(&month).then(|| (2, Some(format!("{year}-{month:02}"))));
        }
        _ => return None,
    };
    Some((3, (1..=days_in(year, month)).contains(&day).then(|| format!("{year}-{month:02}-{day:02}"))))
}

fn days_in(year: u32, month: u32) -> u32 {
    match month {
        2 if year.is_multiple_of(4) && year != 2100 => 29,
        2 => 28,
        4 | 6 | 9 | 11 => 30,
        1..=12 => 31,
        _ => 0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_are_read_in_every_common_spelling() {
        let spellings =
            ["(2031-04-05)", "/ 2031-4-05", "05 Apr 2031", "- April 5th, 2031", "Released on Sat, 5 April 2031"];
        for text in spellings {
            let stamp = read(text);
            assert_eq!((stamp.date.unwrap().iso.as_deref(), stamp.has_more), (Some("2031-04-05"), false), "{text}");
        }
        assert_eq!(read("2031-04-05T10:00:00Z").date.unwrap().written, "2031-04-05");
        assert_eq!(read("(2031-04)").date.unwrap().iso.as_deref(), Some("2031-04"));
        assert_eq!(read("25/04/2031").date.unwrap().iso.as_deref(), Some("2031-04-25"));
    }

    #[test]
    fn an_ambiguous_or_impossible_date_is_only_kept_as_written() {
        for text in ["04/05/2031", "2031-02-30"] {
            assert_eq!(read(text).date, Some(Date { written: text.into(), iso: None }));
        }
    }

    #[test]
    fn placeholders_mean_unreleased() {
        for text in ["(TBD)", "(2031-TBD)", "- Unreleased", "/ 2031-xx-xx", "YYYY-MM-DD", "(not yet released)"] {
            assert_eq!(read(text), Stamp { unreleased: true, ..Stamp::default() }, "{text}");
        }
    }
}
