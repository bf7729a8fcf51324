//! Picks the part of a file that an include asks for.

use portolan_model::{FilePath, Report, declaration::Declaration, diagnostic::nearest, include::Selection};

use crate::{markdown::without_raw_tags, pattern};

/// A part of a file.
#[derive(Debug, PartialEq, Eq)]
pub struct Excerpt {
    /// The text, without the indentation that all its lines share.
    pub text: String,
    /// The line of the file at which it starts.
    pub first_line: usize,
}

impl Excerpt {
    /// The excerpt of a Jinja template, without the `{% raw %}` wrappers that only protect its braces.
    pub fn unwrapped(self) -> Self {
        let text = without_raw_tags(&self.text);
        let blank_lines = text.lines().take_while(|line| line.trim().is_empty()).count();
        Self { text: text.split_inclusive('\n').skip(blank_lines).collect(), first_line: self.first_line + blank_lines }
    }
}

/// What a file lacks, and the nearest name that it has.
#[derive(Debug, PartialEq, Eq)]
pub struct Missing {
    /// The cause, as the end of a sentence that starts with the file's name.
    pub message: String,
    /// A name that was perhaps meant.
    pub suggestion: Option<String>,
}

/// Takes `selection` out of the `text` of `file`.
pub fn select(file: &FilePath, text: &str, selection: &Selection) -> Result<Excerpt, Missing> {
    let lines: Vec<&str> = text.lines().collect();
    let ranges = match selection {
        Selection::Whole => return Ok(Excerpt { text: text.to_owned(), first_line: 1 }),
        Selection::Between(start, end) => return between(text, start.as_deref(), end.as_deref()),
        Selection::Lines(ranges) => ranges.clone(),
        Selection::Region(name) => vec![region(&lines, name)?],
        Selection::Symbol(name) => vec![symbol(file, text, name)?],
    };
    let mut chosen = Vec::new();
    for &(first, last) in &ranges {
        let part = lines.get(first.saturating_sub(1)..last.min(lines.len())).filter(|_| first <= lines.len());
        chosen.extend(part.ok_or_else(|| Missing {
            message: format!("has {}, and no such range of them", portolan_model::counted(lines.len(), "line")),
            suggestion: None,
        })?);
        // Ranges may overlap, so a short request could otherwise repeat a large file without end.
        chosen.truncate(lines.len());
    }
    if matches!(selection, Selection::Region(_)) {
        chosen.retain(|line: &&str| region_marker(line).is_none());
    }
    Ok(Excerpt { text: dedent(&chosen), first_line: ranges.first().map_or(1, |range| range.0) })
}

fn dedent(lines: &[&str]) -> String {
    let indent_of = |line: &&str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let shared = lines.iter().filter(|line| !line.trim().is_empty()).map(indent_of).min().unwrap_or(0);
    lines.iter().flat_map(|line| [line.get(shared..).unwrap_or_default(), "\n"]).collect()
}

/// Whether `line` starts or ends a region, and that region's name if the line gives it.
fn region_marker(line: &str) -> Option<(bool, &str)> {
    let marker = pattern!(concat!(
        r"(?-u)(?:(ANCHOR:|--8<-- *\[start:|\[START |\btag::|^[ \t]*(?:// ?#?|<!-- ?#?|# ?)region )",
        r"|ANCHOR_END:|--8<-- *\[end:|\[END |\bend::|^[ \t]*(?:// ?#?|<!-- ?#?|# ?)endregion) *(\w[\w.-]*)?"
    ));
    let found = marker.captures(line)?;
    Some((found.get(1).is_some(), found.get(2).map_or("", |name| name.as_str())))
}

fn region(lines: &[&str], name: &str) -> Result<(usize, usize), Missing> {
    let markers: Vec<_> = lines.iter().zip(1..).filter_map(|(line, at)| Some((at, region_marker(line)?))).collect();
    let Some(start) = markers.iter().position(|(_, marker)| *marker == (true, name)) else {
        let suggestion = nearest(name, markers.iter().map(|(_, (_, name))| *name)).map(str::to_owned);
        return Err(Missing { message: format!("has no region `{name}`"), suggestion });
    };
    let mut depth = 0;
    let end = markers[start..].iter().find(|(_, (opens, label))| {
        depth += if *opens { 1 } else { -1 };
        !opens && (*label == name || label.is_empty() && depth == 0)
    });
    Ok((markers[start].0 + 1, end.map_or(usize::MAX, |(line, _)| line - 1)))
}

fn between(text: &str, start: Option<&str>, end: Option<&str>) -> Result<Excerpt, Missing> {
    let lacks = |mark: &str| Missing { message: format!("does not contain `{mark}`"), suggestion: None };
    let from = start.map_or(Ok(0), |mark| text.find(mark).map(|at| at + mark.len()).ok_or_else(|| lacks(mark)))?;
    let length = end.map_or(Ok(text.len() - from), |mark| text[from..].find(mark).ok_or_else(|| lacks(mark)))?;
    Ok(Excerpt { text: text[from..from + length].to_owned(), first_line: text[..from].matches('\n').count() + 1 })
}

fn symbol(file: &FilePath, text: &str, name: &str) -> Result<(usize, usize), Missing> {
    let extents = if file.has_extension(&["proto"]) {
        extents(&crate::proto::parse_proto(file, text, &mut Report::default()).declarations, "")
    } else {
        extents(&crate::go::parse_everything(file, text, &mut Report::default()).declarations, "")
    };
    extents.iter().find(|(declared, _)| declared == name).map(|(_, lines)| *lines).ok_or_else(|| Missing {
        message: format!("declares no `{name}`"),
        suggestion: nearest(name, extents.iter().map(|(declared, _)| declared.as_str())).map(str::to_owned),
    })
}

/// Each declaration's dotted name, with its first and last line.
fn extents<D>(declarations: &[Declaration<D>], prefix: &str) -> Vec<(String, (usize, usize))> {
    let mut found = Vec::new();
    for declaration in declarations {
        let name = format!("{prefix}{}", declaration.name);
        found.extend(extents(&declaration.members, &format!("{name}.")));
        found.push((name, declaration.lines));
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    fn selected(name: &str, text: &str, selection: Selection) -> Result<String, Missing> {
        select(&FilePath::new(name), text, &selection).map(|excerpt| excerpt.text)
    }

    #[test]
    fn regions_have_several_spellings_and_hide_inner_markers() {
        for (start, end) in [
            ("# ANCHOR: spec", "# ANCHOR_END: spec"),
            ("# --8<-- [start:spec]", "# --8<-- [end:spec]"),
            ("// #region spec", "// #endregion"),
            ("# [START spec]", "# [END spec]"),
        ] {
            let text = format!("a\n{start}\n  b\n# ANCHOR: inner\n    c\n# ANCHOR_END: inner\n{end}\nd\n");
            assert_eq!(selected("a.yaml", &text, Selection::Region("spec".into())), Ok("b\n  c\n".into()), "{start}");
        }
    }

    #[test]
    fn a_symbol_comes_with_its_comment() {
        let text = "package p\n\n// Probe checks.\ntype Probe struct {\n\tA int\n}\n\ntype Other int\n";
        let probe = selected("a.go", text, Selection::Symbol("Probe".into()));
        assert_eq!(probe, Ok("// Probe checks.\ntype Probe struct {\n\tA int\n}\n".into()));
        let missing = selected("a.go", text, Selection::Symbol("Prbe".into())).unwrap_err();
        assert_eq!(missing.suggestion.as_deref(), Some("Probe"));
    }

    #[test]
    fn a_range_past_the_end_is_missing() {
        assert_eq!(selected("a", "1\n2\n3\n", Selection::Lines(vec![(2, usize::MAX)])), Ok("2\n3\n".into()));
        assert!(selected("a", "1\n2\n", Selection::Lines(vec![(3, 4)])).is_err());
    }
}
