//! Annotations for GitHub Actions.

use std::{
    cmp::Reverse,
    collections::BTreeMap,
    io::{self, Write},
};

use portolan_model::{Severity, counted, log::on_one_line};

/// How many of one level GitHub shows for a step. It drops the rest without a word.
const MOST_OF_A_LEVEL: usize = 10;

pub(crate) struct Annotation {
    pub(crate) severity: Severity,
    /// The kind of finding.
    pub(crate) title: &'static str,
    pub(crate) message: String,
    /// From the top of the checkout. It is empty for the whole project.
    pub(crate) file: String,
    /// 0 for the whole file.
    pub(crate) line: u32,
    pub(crate) column: usize,
}

/// Prints the gravest first. Within a level the kinds take turns, so that a flood of one hides no other.
///
/// Those that GitHub would drop are counted in a notice, and printed as plain lines of the log.
pub(crate) fn print(annotations: Vec<Annotation>) -> io::Result<()> {
    let mut turns = BTreeMap::<_, usize>::new();
    let with_turn = |annotation: Annotation| {
        let turn = turns.entry((annotation.severity, annotation.title)).or_default();
        *turn += 1;
        (*turn, annotation)
    };
    let mut ordered: Vec<_> = annotations.into_iter().map(with_turn).collect();
    ordered.sort_by_key(|(turn, annotation)| (Reverse(annotation.severity), *turn));
    let levels = || ordered.chunk_by(|(_, one), (_, next)| one.severity == next.severity);
    let overflows = levels().any(|level| level.len() > MOST_OF_A_LEVEL);

    let (mut out, mut rest) = (io::BufWriter::new(io::stdout().lock()), Vec::new());
    for level in levels() {
        // The count is a notice itself.
        let room = MOST_OF_A_LEVEL - usize::from(overflows && level[0].1.severity == Severity::Note);
        level.iter().take(room).try_for_each(|(_, annotation)| writeln!(out, "{}", annotation.command()))?;
        rest.extend(level.iter().skip(room));
    }
    if overflows {
        let more = counted(rest.len(), "more finding");
        writeln!(out, "::notice title=more::{more} in this step's log, as GitHub shows only ten of a level")?;
    }
    for (_, Annotation { severity, title, message, file, line, .. }) in rest {
        writeln!(out, "{}", on_one_line(&format!("{}[{title}] {file}:{line}: {message}", severity.name())))?;
    }
    out.flush()
}

impl Annotation {
    fn command(&self) -> String {
        let data = |text: &str| on_one_line(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A"));
        let level = if self.severity == Severity::Note { "notice" } else { self.severity.name() };
        let file = data(&self.file).replace(':', "%3A").replace(',', "%2C");
        let place = match self.line {
            _ if file.is_empty() => String::new(),
            0 => format!("file={file},"),
            line => format!("file={file},line={line},col={},", self.column),
        };
        format!("::{level} {place}title={}::{}", self.title, data(&self.message))
    }
}
