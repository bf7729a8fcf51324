//! Measures how well the names of fields in guides and notes are linked, against labelled mentions.

use std::{collections::BTreeMap, fs, path::Path, process::Command};

use anyhow::{Context, Result, ensure};
use regex::Regex;

use crate::{
    labels::{Project, Sample},
    tools,
};

const LABELS: &str = include_str!("../labels/mentions.txt");
/// In percent. The tuning part shows what the rules can do, so a change must keep it above these.
const LEAST_PRECISION: usize = 98;
const LEAST_RECALL: usize = 85;

struct Label {
    file: &'static str,
    line: usize,
    name: &'static str,
    /// The fields that it may link to. With none, it must stay text.
    fields: Vec<&'static str>,
}

#[derive(Default)]
struct Score {
    meant: usize,
    linked: usize,
    right: usize,
}

pub(crate) fn run(sample: &Sample, binary: &Path) -> Result<()> {
    let mut parts: BTreeMap<_, Score> = BTreeMap::new();
    for project in &sample.projects(LABELS, Label::read)? {
        let links = links(binary, project).with_context(|| project.repository)?;
        let score = parts.entry(project.part).or_default();
        for (label, link) in project.labels.iter().zip(links) {
            // A name that is no field may well be a chart's value.
            let link = link.filter(|link| !label.fields.is_empty() || !link.contains("helm/"));
            let is_right = link.as_deref().is_some_and(|link| label.accepts(link));
            score.meant += usize::from(!label.fields.is_empty());
            score.linked += usize::from(link.is_some());
            score.right += usize::from(is_right);
            if sample.explains() && !is_right && (link.is_some() || !label.fields.is_empty()) {
                let outcome = link.map_or("missed".to_owned(), |link| format!("WRONG {link}"));
                println!("{} {}:{} {} {outcome}", project.repository, label.file, label.line, label.name);
            }
        }
    }
    for (part, Score { meant, linked, right }) in &parts {
        println!("{part}: {right} of {linked} links are right, and {right} of {meant} mentions of a field have theirs");
    }
    let holds = |it: &Score| it.right * 100 >= (it.linked * LEAST_PRECISION).max(it.meant * LEAST_RECALL);
    ensure!(parts.get("tuning").is_none_or(holds), "the tuning part has fallen below its floor");
    Ok(())
}

/// Builds `project` with an anchor before each labelled name, and gives the address of the link after each anchor.
fn links(binary: &Path, project: &Project<Label>) -> Result<Vec<Option<String>>> {
    let folder = tempfile::tempdir()?;
    let (copy, site) = (folder.path().join("project"), folder.path().join("site"));
    tools::output(tools::command("git clone --quiet --shared --no-checkout").arg(&project.clone).arg(&copy))?;
    tools::output(tools::command("git checkout --quiet --detach").arg(project.commit).current_dir(&copy))?;
    for (index, label) in project.labels.iter().enumerate() {
        let text = fs::read_to_string(copy.join(label.file))?;
        let start: usize = text.split_inclusive('\n').take(label.line - 1).map(str::len).sum();
        let at = start + text[start..].find(&format!("`{}`", label.name)).context(label.name)?;
        fs::write(copy.join(label.file), format!("{}<a id=\"label-{index}\"></a>{}", &text[..at], &text[at..]))?;
    }
    let built = Command::new(binary).arg("build").arg(&copy).arg("--out").arg(&site).output()?;
    ensure!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));

    let anchor = Regex::new(r#"id="label-(\d+)"></span><a></a>(?:<a class="mention" href="([^"]+)")?"#)?;
    let mut links = BTreeMap::new();
    for (_, page) in tools::files_in(&site)?.iter().filter(|(path, _)| path.ends_with(".html")) {
        for found in anchor.captures_iter(&String::from_utf8_lossy(page)) {
            links.insert(found[1].parse::<usize>()?, found.get(2).map(|href| href.as_str().to_owned()));
        }
    }
    // A label that no page shows counts as missed.
    Ok((0..project.labels.len()).map(|index| links.remove(&index).flatten()).collect())
}

impl Label {
    fn read(words: &[&'static str]) -> Option<Self> {
        let &[file, line, name, ref fields @ ..] = words else { return None };
        let fields = fields.iter().copied().filter(|field| *field != "-").collect();
        Some(Self { file, line: line.parse().ok()?, name, fields })
    }

    fn accepts(&self, address: &str) -> bool {
        let Some((page, anchor)) = address.split_once("/#").filter(|(page, _)| page.contains("api/")) else {
            return false;
        };
        let kind = page.rsplit('/').next().unwrap_or_default();
        let last_name = self.name.rsplit('.').next().and_then(|last| last.split('[').next());
        self.fields.iter().any(|field| match field.split_once('.') {
            Some((own_kind, path)) => own_kind.eq_ignore_ascii_case(kind) && path == anchor,
            None => anchor.rsplit('.').next() == last_name,
        })
    }
}
