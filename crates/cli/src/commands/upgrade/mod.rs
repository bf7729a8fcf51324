//! `portolan upgrade`: the upgrade guide of the site, and what it means for an operator's own manifests.

mod json;
mod markdown;

use std::{
    collections::BTreeSet,
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Context, ensure};
use portolan_link::{
    Site,
    credits::Credits,
    releases::{
        Stream,
        upgrade::{Class, Guide, Move, Point, Way},
    },
};
use portolan_model::{Href, Severity, changelog::Text, log::on_one_line};
use portolan_site::upgrade::{Audit, End, audit};

use crate::{Outcome, arguments::Project, progress::Stages, report};

const EXAMPLES: &str = "\
Examples:
  portolan upgrade v1.2.0 v1.4.1
  portolan upgrade 1.2 1.4 --manifests ../clusters/production
  kubectl get widgets -A -o yaml | portolan upgrade 1.2 1.4 --manifests -";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Upgrade {
    /// The version that you run
    from: String,
    /// The version that you want
    to: String,
    #[command(flatten)]
    project: Project,
    /// How to print the guide
    #[arg(long, value_enum, default_value = "markdown")]
    format: Format,
    /// Your own YAML, as a file, a folder or `-`. Exits with 1 if the target would refuse an object
    #[arg(long, value_name = "PATH")]
    manifests: Vec<PathBuf>,
    /// Take in the backports to older minors
    #[arg(long)]
    backports: bool,
    /// Read the changelog of this component, and not the project's own
    #[arg(long, value_name = "NAME")]
    component: Option<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// For an issue or a runbook
    Markdown,
    /// One JSON object a line
    Json,
}

/// What both formats print.
struct Printout<'a> {
    site: &'a Site,
    from: String,
    to: String,
    /// What the guide leaves out, and where else to read, as sentences of Markdown.
    caveats: Vec<String>,
    /// In the order of their classes. A project with no changelog has no list.
    changes: Option<Vec<Change<'a>>>,
    moves: Vec<Move>,
    audit: Option<&'a Audit>,
}

/// A note or a passage on the way.
struct Change<'a> {
    class: Class,
    version: &'a str,
    href: Href,
    /// The heading above it, if that names a subject of its own.
    topic: Option<String>,
    text: Text<'a>,
    credits: &'a Credits,
    /// The version from which the reader has it already.
    already_in: Option<&'a str>,
    /// The Kinds and the fields of the reader's manifests that it names.
    names: BTreeSet<&'a str>,
}

pub(crate) fn run(upgrade: &Upgrade, quiet: bool) -> anyhow::Result<Outcome> {
    let stages = Stages::start(quiet);
    let analysis = portolan_site::analyse(&upgrade.project.options(None), None, &stages)?;
    stages.finish();
    report::print_for_people(&analysis, Severity::Error);
    let Some(publication) = analysis.publication.as_ref().filter(|_| !analysis.report.has_errors()) else {
        return Ok(Outcome::FaultyContent);
    };
    let site = &publication.site;
    let stream = upgrade.stream(site)?;
    let points = stream.map(|stream| upgrade.points(site, stream)).transpose()?;
    let ends = match &points {
        Some(points) => points.each_ref().map(|point| End { version: &point.name, is_newest: point.is_newest }),
        None => [&upgrade.from, &upgrade.to].map(|version| End { version, is_newest: false }),
    };
    let wants_audit = !upgrade.manifests.is_empty();
    let audit = wants_audit.then(|| audit(&analysis.tree, &site.project, ends, &upgrade.manifests)).transpose()?;
    let [from, to] = ends.map(|end| end.version.to_owned());
    let caveats = audit.iter().flat_map(|audit| audit.caveats.clone()).collect();
    let mut printout = Printout { site, from, to, caveats, changes: None, moves: Vec::new(), audit: audit.as_ref() };
    match stream.zip(points) {
        Some((stream, points)) => printout.add_guide(stream, points, upgrade.backports),
        None => printout.caveats.push("The project has no changelog, so there are no notes to read.".to_owned()),
    }
    let text = match upgrade.format {
        Format::Markdown => markdown::write(&printout)?,
        Format::Json => {
            printout.caveats.iter().filter(|_| !quiet).for_each(|caveat| eprintln!("note: {}", on_one_line(caveat)));
            json::write(&printout)
        }
    };
    let outcome = if audit.as_ref().is_some_and(Audit::has_refusal) { Outcome::FaultyContent } else { Outcome::Done };
    super::leave_to_exit(analysis);
    super::allow_closed_pipe(io::stdout().write_all(text.as_bytes()))?;
    Ok(outcome)
}

impl Upgrade {
    /// The stream to tell of. There need be none if there are manifests to audit.
    fn stream<'s>(&self, site: &'s Site) -> anyhow::Result<Option<&'s Stream>> {
        let wanted = self.component.as_deref().unwrap_or_default();
        let stream = match &site.streams[..] {
            [only] if wanted.is_empty() => Some(only),
            streams => streams.iter().find(|stream| stream.name == wanted),
        };
        let names: Vec<_> = site.streams.iter().map(|stream| &*stream.name).filter(|name| !name.is_empty()).collect();
        let advice = match &names[..] {
            [] => {
                "name a changelog under `sources.changelogs`, or the forge's releases under `sources.releases`".into()
            }
            names => format!("give `--component` one of {}", names.join(", ")),
        };
        let can_do_without = wanted.is_empty() && !self.manifests.is_empty();
        ensure!(stream.is_some() || can_do_without, "there are no releases to read; {advice}");
        Ok(stream)
    }

    fn points(&self, site: &Site, stream: &Stream) -> anyhow::Result<[Point; 2]> {
        let locate = |text: &str| {
            Point::locate(site, stream, text)
                .with_context(|| format!("`{text}` is no version, such as `v1.2.0` or `1.2`"))
        };
        Ok([locate(&self.from)?, locate(&self.to)?])
    }
}

impl<'a> Printout<'a> {
    fn add_guide(&mut self, stream: &'a Stream, [mut from, mut to]: [Point; 2], with_backports: bool) {
        if from.is_after(&to) {
            self.caveats.push(format!("{} is older than {}. Going back undoes all this.", to.name, from.name));
            std::mem::swap(&mut from, &mut to);
        }
        let (site, audit) = (self.site, self.audit);
        let way = Way::new(site, stream, from, to, with_backports);
        self.add_caveats(stream, &way, with_backports);
        let guide = Guide::new(site.ledger(stream), &way);
        let version = |index: usize| site.release(&stream.releases[index]).version.as_str();
        let mut changes = Vec::new();
        for entry in guide.entries {
            let listed = &stream.releases[entry.release];
            let release = site.release(listed);
            let placed = release.text(entry.item.spot);
            let (topic, text) = (placed.topic(), placed.parsed);
            let words = || format!("{}\n{}", topic.as_deref().unwrap_or_default(), text.prose().plain_text());
            let names = audit.map(|audit| audit.interests.named_in(&words()));
            changes.push(Change {
                class: entry.item.class,
                version: version(entry.release),
                href: site.page(listed.page).href.with_anchor(placed.anchor),
                topic,
                text,
                credits: &release.credits,
                already_in: entry.already_in.map(version),
                names: names.unwrap_or_default(),
            });
        }
        changes.sort_by_key(|change| {
            (change.already_in.is_some(), Class::IN_ORDER.iter().position(|it| *it == change.class))
        });
        (self.changes, self.moves) = (Some(changes), guide.moves);
    }

    fn add_caveats(&mut self, stream: &Stream, way: &Way<'_>, with_backports: bool) {
        let site = self.site;
        let version = |index: &usize| site.release(&stream.releases[*index]).version.clone();
        let page = |title: &str, page| markdown::link(title, &self.url(&site.page(page).href));
        let api_page = |index: &usize| Some(page(&version(index), stream.releases[*index].api_changes?));
        let backports = if with_backports { "Included" } else { "Left out (`--backports` takes them in)" };
        let lists = [
            ("The changelog has a gap in this range: it has no notes for".to_owned(), way.missing.clone()),
            (format!("{backports}, as backports to older minors:"), way.backports.iter().map(version).collect()),
            (
                "Read the project’s own upgrade guides too:".to_owned(),
                way.guides.iter().map(|guide| page(&site.page(guide.page).title, guide.page)).collect(),
            ),
            ("The API changes, field by field:".to_owned(), way.steps.iter().filter_map(api_page).collect()),
        ];
        let filled = lists.into_iter().filter(|(_, list)| !list.is_empty());
        self.caveats.extend(filled.map(|(lead, list): (_, Vec<String>)| format!("{lead} {}.", list.join(", "))));
    }

    /// The absolute URL of `href`, or its path from the site's root if the site's address is not known.
    fn url(&self, href: &Href) -> String {
        self.site.project.base.absolute(href)
    }
}
