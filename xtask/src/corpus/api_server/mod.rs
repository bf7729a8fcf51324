//! Holds the checks of manifests against a real API server.

mod mutation;
mod server;

use std::{
    collections::{BTreeMap, BTreeSet},
    env, fs,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use portolan_ingest::yaml;
use serde_json::Value as Json;
use tempfile::TempDir;

use self::server::Server;
use super::{Corpus, shared, text};
use crate::tools;

const SITES: [&str; 2] = ["gateway-api", "argo-cd"];
const MUTANTS: usize = 7_000;
const MOST_MISSES: usize = 3;
const BUILT_IN_MUTANTS: usize = 2_000;
/// Go takes a few values against their schema, such as a list in place of bytes.
const MOST_BUILT_IN_ALARMS: usize = 5;
const LEAST_EDGE_CASES: usize = 260;

/// The recorded verdicts on manifests that were written to be hard.
pub(super) fn edge_cases(corpus: &Corpus) -> Result<()> {
    let (data, project) = (shared().join("corpus/api-server"), TempDir::new()?);
    tools::write(&project.path().join("crds/crd.yaml"), fs::read(data.join("crd.yaml"))?)?;
    let cases = fs::read_to_string(data.join("verdicts.jsonl"))?;
    let cases: Vec<Json> = cases.lines().map(serde_json::from_str).collect::<Result<_, _>>()?;
    let file = |case: &Json| format!("examples/{}.yaml", text(&case["name"]));
    cases.iter().try_for_each(|case| tools::write(&project.path().join(file(case)), text(&case["manifest"])))?;
    let reported = reported(corpus, project.path())?;
    let differing: Vec<_> =
        cases.iter().filter(|case| reported.contains_key(&file(case)) == case["refusal"].is_null()).collect();
    differing.iter().for_each(|case| println!("differs on {}:\n{}", case["name"], text(&case["manifest"])));
    println!("agrees on {} of {} edge cases", cases.len() - differing.len(), cases.len());
    ensure!(cases.len() - differing.len() >= LEAST_EDGE_CASES, "that is fewer than {LEAST_EDGE_CASES}");
    Ok(())
}

/// Seeded mutations of the manifests of the real sites, and of the projects that `$PORTOLAN_PROJECTS` lists.
pub(super) fn mutations(corpus: &Corpus) -> Result<()> {
    let mut folders: Vec<PathBuf> = SITES.iter().map(|site| corpus.sites.join(site)).collect();
    folders.extend(env::var_os("PORTOLAN_PROJECTS").iter().flat_map(env::split_paths));
    let seed = env::var("PORTOLAN_SEED").map_or(Ok(1), |seed| seed.parse())?;
    let mut trial = Trial { corpus, server: Server::start()?, random: fastrand::Rng::with_seed(seed) };
    let (mut custom, mut built_in, mut of_kubernetes) = (Tally::default(), Tally::default(), Vec::new());
    for (index, folder) in folders.iter().enumerate() {
        let Objects { crds, custom: own, built_in: others } = Objects::of(folder)?;
        let count = (MUTANTS - custom.count) / (folders.len() - index);
        println!("{}: {} CRDs, {} manifests of their Kinds", folder.display(), crds.len(), own.len());
        trial.run(&crds, &own, count, &mut custom)?;
        of_kubernetes.extend(others);
    }
    trial.run(&[], &of_kubernetes, BUILT_IN_MUTANTS, &mut built_in)?;
    custom.misses.iter().for_each(|miss| println!("missed: {miss}"));
    for (name, tally) in [("custom resources", &custom), ("built-in Kinds", &built_in)] {
        tally.false_alarms.iter().for_each(|alarm| println!("false alarm: {alarm}"));
        let (count, refused, missed, alarms) =
            (tally.count, tally.refused, tally.misses.len(), tally.false_alarms.len());
        println!("{name}: {count} manifests, {refused} refused, {missed} of those missed, {alarms} false alarms");
    }
    ensure!(custom.false_alarms.is_empty(), "there are false alarms");
    ensure!(built_in.false_alarms.len() <= MOST_BUILT_IN_ALARMS, "there are too many false alarms on built-in Kinds");
    ensure!(custom.count == MUTANTS && custom.misses.len() <= MOST_MISSES, "there are too many misses");
    Ok(())
}

/// The first warning in each example of `project`.
fn reported(corpus: &Corpus, project: &Path) -> Result<BTreeMap<String, String>> {
    let rows = corpus.rows(&["check", "--all", "--format", "json"], project)?;
    let warnings = rows.iter().rev().filter(|row| row["severity"] != "note");
    Ok(warnings.map(|row| (text(&row["file"]).to_owned(), text(&row["message"]).to_owned())).collect())
}

/// The objects in a project's YAML files and in the fences of its guides.
#[derive(Default)]
struct Objects {
    crds: Vec<Json>,
    /// Those of the CRDs' groups.
    custom: Vec<Json>,
    built_in: Vec<Json>,
}

impl Objects {
    fn of(folder: &Path) -> Result<Self> {
        let (mut all, mut seen) = (Vec::new(), BTreeSet::new());
        for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
            let path = entry?.into_path();
            let extension = path.extension().and_then(|it| it.to_str()).filter(|it| ["yaml", "yml", "md"].contains(it));
            let source = extension.and_then(|_| fs::read_to_string(&path).ok()).unwrap_or_default();
            let fences = source.split("```").skip(1).step_by(2).filter_map(|fence| Some(fence.split_once('\n')?.1));
            let texts: Vec<_> = if extension == Some("md") { fences.collect() } else { vec![&*source] };
            let trees = texts.into_iter().flat_map(yaml::documents).flatten().map(|tree| tree.to_json());
            all.extend(trees.filter(|it| it["metadata"]["name"].is_string() && seen.insert(it.to_string())));
        }
        let (crds, rest): (Vec<_>, Vec<_>) = all.into_iter().partition(|it| it["kind"] == "CustomResourceDefinition");
        let mut objects = Self::default();
        for mut crd in crds {
            let is_new = objects.crds.iter().all(|known| known["metadata"]["name"] != crd["metadata"]["name"]);
            if is_new && crd["spec"]["versions"][0]["schema"].is_object() {
                // A conversion webhook would have to be running.
                crd["spec"]["conversion"] = serde_json::json!({"strategy": "None"});
                objects.crds.push(crd);
            }
        }
        for object in rest {
            let group = text(&object["apiVersion"]).split_once('/').map_or("", |(group, _)| group);
            let defines = |crd: &Json| crd["spec"]["group"] == group && crd["spec"]["names"]["kind"] == object["kind"];
            if objects.crds.iter().any(defines) {
                objects.custom.push(object);
            } else if object["apiVersion"].is_string() && (!group.contains('.') || group.ends_with(".k8s.io")) {
                objects.built_in.push(object);
            }
        }
        Ok(objects)
    }
}

#[derive(Default)]
struct Tally {
    count: usize,
    refused: usize,
    misses: Vec<String>,
    false_alarms: Vec<String>,
}

struct Trial<'a> {
    corpus: &'a Corpus,
    server: Server,
    random: fastrand::Rng,
}

impl Trial<'_> {
    /// Installs `crds`, and has both judge `count` mutants of those `manifests` that the server accepts.
    fn run(&mut self, crds: &[Json], manifests: &[Json], count: usize, tally: &mut Tally) -> Result<()> {
        let folder = TempDir::new()?;
        let project = folder.path();
        tools::write(&project.join("README.md"), "# Mutants\n")?;
        write_all(&project.join("crds"), crds)?;
        self.server.kubectl(project, "create --validate=false -f crds")?;
        self.server.kubectl(project, "wait --for=condition=Established --all crd")?;
        self.server.kubectl(project, "api-resources")?;

        write_all(&project.join("examples"), manifests)?;
        let refused = self.server.refusals(project, manifests.len())?;
        let is_valid = |(index, _): &(usize, &Json)| !refused.contains_key(&format!("examples/{index}.json"));
        let valid: Vec<_> = manifests.iter().enumerate().filter(is_valid).map(|(_, manifest)| manifest).collect();
        ensure!(!valid.is_empty(), "the server accepts none of the manifests");
        let mutant = |_| mutation::mutated(valid[self.random.usize(..valid.len())], &mut self.random);
        let mutants: Vec<_> = (0..count).map(mutant).collect();
        write_all(&project.join("examples"), &mutants)?;
        let (refused, reported) = (self.server.refusals(project, count)?, reported(self.corpus, project)?);
        for (index, mutant) in mutants.iter().enumerate() {
            let file = format!("examples/{index}.json");
            match (refused.get(&file), reported.get(&file)) {
                (Some(cause), None) => tally.misses.push(format!("{cause}\n  {mutant}")),
                (None, Some(cause)) => tally.false_alarms.push(format!("{cause}\n  {mutant}")),
                _ => {}
            }
        }
        (tally.count, tally.refused) = (tally.count + count, tally.refused + refused.len());
        self.server.kubectl(project, "delete crd --all")?;
        Ok(())
    }
}

/// Makes `folder` hold `objects` and nothing else, each in a file named by its index.
fn write_all(folder: &Path, objects: &[Json]) -> Result<()> {
    let _ = fs::remove_dir_all(folder);
    let write = |(index, object)| tools::write(&folder.join(format!("{index}.json")), format!("{object:#}\n"));
    objects.iter().enumerate().try_for_each(write)
}
