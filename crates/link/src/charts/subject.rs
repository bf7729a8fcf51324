//! Decides which chart a command or a piece of YAML is for. A false alarm is worse than a miss, so in doubt it is none.

use portolan_model::{
    FilePath,
    chart::{Chart, Command, Key},
    diagnostic::nearest,
    source::last_part,
    version::release_order,
};

use super::PlacedChart;

/// Repositories that publish charts of their own for other people's projects, under those projects' names.
const CATALOGS: [&str; 6] = ["bitnami", "bitnamicharts", "stable", "incubator", "truecharts", "k8s-at-home"];

/// The chart that `command`, which is written in `file`, renders. `repository` is the project's address.
pub(super) fn of_command<'c>(
    charts: &'c [PlacedChart],
    command: &Command,
    file: &FilePath,
    repository: &str,
) -> Option<&'c PlacedChart> {
    let reference = command.chart.trim_end_matches('/');
    let is_named = |chart: &Chart| {
        let is_own =
            |part: &str| chart.addresses.iter().map(String::as_str).chain([repository]).any(|it| it.contains(part));
        let is_in_catalog = reference.split('/').any(|part| CATALOGS.contains(&part) && !is_own(part));
        names(last_part(reference), &chart.name) && !is_in_catalog
    };
    let is_at = |chart: &Chart| {
        let path = reference.trim_start_matches(['.', '/']);
        let is_path = reference.starts_with('.') || chart.folder() == path;
        match path {
            "" => file.below(chart.folder()).is_some() || command.release == chart.name,
            _ => is_path && format!("/{}", chart.folder()).ends_with(&format!("/{path}")),
        }
    };
    let found = charts.iter().find(|it| is_at(&it.chart)).or_else(|| charts.iter().find(|it| is_named(&it.chart)))?;
    // Whatever its name, a chart for which most of several keys are wrong is another.
    let unknown = command.keys.len() - known(&found.chart, &command.keys);
    (unknown < 3 || unknown * 2 <= command.keys.len()).then_some(found)
}

/// Whether `written` is `name`, perhaps with a tag, with a digest or as an archive.
fn names(written: &str, name: &str) -> bool {
    let Some(rest) = written.strip_prefix(name) else { return false };
    let is_version = |rest: &str| rest.trim_start_matches('v').starts_with(|first: char| !first.is_ascii_lowercase());
    let is_archive = rest == ".tgz" || rest.ends_with(".tgz") && rest.strip_prefix('-').is_some_and(is_version);
    rest.is_empty() || rest.starts_with([':', '@']) || is_archive
}

/// Whether `command` asks for an earlier minor version than `chart` is, whose values may have been others.
pub(super) fn is_for_earlier(command: &Command, chart: &Chart) -> bool {
    let minor = |version: &Option<String>| Some(release_order(version.as_ref()?)?.minor());
    // Builds of the main branch are published as 0.0.0.
    minor(&command.version).zip(minor(&chart.version)).is_some_and(|(asked, own)| asked != (0, 0) && asked < own)
}

/// Whether the paragraph that `leads` to some code, or the `heading` above it, presents the code as how things were.
pub(super) fn is_shown_as_past(lead: &str, heading: &str) -> bool {
    const PAST: [&str; 7] = ["old", "previous", "previously", "formerly", "legacy", "deprecated", "renamed"];
    [lead, heading].map(str::to_lowercase).iter().any(|text| {
        let words = || text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
        words().any(|word| PAST.contains(&word)) || matches!(words().next_back(), Some("from" | "before"))
    })
}

/// `keys`, or those under their one key `values`, which is where tools that install charts take them.
pub(super) fn unwrapped<'k>(keys: &'k [Key], charts: &[PlacedChart]) -> &'k [Key] {
    match keys {
        [only] if only.name == "values" && !charts.iter().any(|it| it.symbols.contains_key("values")) => &only.children,
        _ => keys,
    }
}

/// Whether the path of `file` says that it is about leaving an older version, whose values its commands may set.
pub(super) fn is_about_upgrading(file: &FilePath) -> bool {
    let path = file.as_str().to_ascii_lowercase();
    path.contains("upgrad") || path.contains("migrat")
}

/// How plainly the words around some YAML say that it holds values.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Cue {
    None,
    /// They speak of values, of Helm or of a chart.
    Faint,
    /// They speak of Helm's values, or name a file of them.
    Clear,
}

impl Cue {
    pub(super) fn in_text(text: &str) -> Self {
        let text = text.to_lowercase();
        let has = |wanted: &str| text.split(|letter: char| !letter.is_alphanumeric()).any(|word| word == wanted);
        let (of_values, of_helm) = (has("values"), has("helm") || has("chart"));
        if of_values && (of_helm || has("yaml") || has("yml")) {
            Self::Clear
        } else if of_values || of_helm {
            Self::Faint
        } else {
            Self::None
        }
    }
}

/// The chart that YAML with `keys` fits best among `charts`, if it fits as well as the `cue` demands.
pub(super) fn of_values<'c>(
    charts: impl Iterator<Item = &'c PlacedChart>,
    keys: &[Key],
    cue: Cue,
) -> Option<&'c PlacedChart> {
    let fits = |placed: &&PlacedChart| {
        let names = || placed.chart.keys.children.keys().map(String::as_str);
        let is_close = |key: &&Key| nearest(&key.name, names()).is_some();
        match cue {
            Cue::None => false,
            Cue::Faint => keys.iter().all(|key| placed.symbols.contains_key(&key.name)),
            Cue::Clear => keys.iter().filter(is_close).count() * 2 >= keys.len(),
        }
    };
    charts.filter(fits).min_by_key(|placed| super::uses::unknown(&placed.chart, keys).len())
}

fn known(chart: &Chart, keys: &[Key]) -> usize {
    keys.iter().filter(|key| chart.keys.has(&[&key.name])).count()
}
