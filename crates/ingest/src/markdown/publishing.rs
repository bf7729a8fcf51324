//! The keys of front matter that decide whether a page is built.

use chrono::{DateTime, NaiveDate, NaiveDateTime, NaiveTime};
use portolan_model::{
    withholding::{Cascade, Moment, Publishing},
    yaml::Yaml,
};

/// The value of the first of `keys` that `values` has. Hugo's keys are the same in any case.
pub(super) fn get<'y>(values: &'y Yaml, keys: &[&str]) -> Option<&'y Yaml> {
    keys.iter().find_map(|key| {
        let is_key = |(name, _): &&(Yaml, Yaml)| name.text().is_some_and(|name| name.eq_ignore_ascii_case(key));
        values.entries().iter().find(is_key).map(|(_, value)| value)
    })
}

pub(super) fn read(values: &Yaml) -> Publishing {
    let text = |keys: &[&str]| get(values, keys)?.text();
    let flag = |key| text(&[key]).and_then(truth);
    let render = get(values, &["build", "_build"]).and_then(|build| get(build, &["render"])?.text());
    let is_unrendered = render.map(|when| ["never", "link"].contains(&when) || truth(when) == Some(false));
    Publishing {
        draft: flag("draft").max(flag("published").map(|published| !published)),
        headless: flag("headless").max(is_unrendered),
        dated: text(&["date"]).and_then(moment),
        from: text(&["publishDate", "pubdate", "published"]).and_then(moment),
        until: text(&["expiryDate", "unpublishdate"]).and_then(moment),
    }
}

/// What can still be made out of `settings` that do not parse, so that a typo does not publish a draft.
pub(super) fn salvage(settings: &str) -> Publishing {
    let of_line = |line: &str| {
        let (key, value) = line.trim().trim_end_matches(',').split_once([':', '='])?;
        Some(read(&crate::yaml::parse(&format!("{}: {}", key.trim(), value.trim())).ok()?))
    };
    settings.lines().filter_map(of_line).fold(Publishing::default(), Publishing::or)
}

/// The rules of the `cascade` in a page's front matter or in Hugo's configuration.
pub fn cascade(values: &Yaml) -> Vec<Cascade> {
    let rules = get(values, &["cascade"]).into_iter().flat_map(|rules| rules.items().iter().chain([rules]));
    let rule = |rule: &Yaml| {
        let target = |key| Some(get(get(rule, &["target", "_target"])?, &[key])?.text()?.to_owned());
        let is_for_release = target("environment").is_none_or(|name| name.contains("production") || name == "*");
        let publishing = Some(read(rule)).filter(|own| is_for_release && *own != Publishing::default())?;
        Some(Cascade { path: target("path"), kind: target("kind"), publishing })
    };
    rules.filter_map(rule).collect()
}

fn truth(text: &str) -> Option<bool> {
    match text.to_ascii_lowercase().as_str() {
        "true" | "yes" | "on" | "1" => Some(true),
        "false" | "no" | "off" | "0" => Some(false),
        _ => None,
    }
}

/// A time with no zone is in UTC, so that a site is the same wherever it is built.
fn moment(text: &str) -> Option<Moment> {
    let zoned = ["%Y-%m-%dT%H:%M:%S%.f%#z", "%Y-%m-%d %H:%M:%S%.f %#z"].into_iter();
    let local = ["%Y-%m-%dT%H:%M:%S", "%Y-%m-%d %H:%M:%S", "%Y-%m-%dT%H:%M", "%Y-%m-%d %H:%M"].into_iter();
    let days = ["%Y-%m-%d", "%Y/%m/%d", "%d %B %Y", "%B %d, %Y"].into_iter();
    let zoned = zoned.filter_map(|form| Some(DateTime::parse_from_str(text, form).ok()?.naive_utc()));
    let local = local.filter_map(|form| Some(NaiveDateTime::parse_and_remainder(text, form).ok()?.0));
    let days =
        days.filter_map(|form| Some(NaiveDate::parse_and_remainder(text, form).ok()?.0.and_time(NaiveTime::MIN)));
    zoned.chain(local).chain(days).next().map(|time| time.and_utc().timestamp())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_moment_may_have_a_time_and_a_zone() {
        let day = 86_400;
        for (text, seconds) in [
            ("1970-01-02", day),
            ("2 Jan 1970", day),
            ("1970-01-02T00:01", day + 60),
            ("1970-01-02T00:00:05Z", day + 5),
            ("1970-01-02T02:00:00+02:00", day),
            ("1970-01-02 00:00:00 -0100", day + 3600),
        ] {
            assert_eq!(moment(text), Some(seconds), "{text}");
        }
        assert_eq!(moment("soon"), None);
    }
}
