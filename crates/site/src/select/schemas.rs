//! Chooses among the definitions of Kinds and the named schemas: whose each is, and which of its copies counts.

use std::sync::Arc;

use portolan_model::{
    Corpus, Diagnostic, Report,
    config::Role,
    corpus::Project,
    folders::{self, Meaning},
    schema::{Definition, Definitions, Kind, Origin, file_preference},
};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Candidate,
    foreign_types::ForeignTypes,
    ownership::{Evidence, KindName, Owner, Owners, is_of_kubernetes},
};
use crate::{
    discover::{
        Fate, Rule, names_release,
        reasons::{import, leave, publish},
    },
    schemas::CrdText,
};

const DECLARED: Rule = publish("the project's Go or proto declares the Kind");
const ONLY_API: Rule = publish("the project has no other API");
const KUBERNETES: Rule = import("Kubernetes' own API, whose source is not here");
const REQUIRED: Rule = import("the API of a module that go.mod requires");
const UNDECLARED: Rule = import("under another domain than the CRDs that the project's source declares");
const COPY: Rule = leave("a further copy of Kinds that another file defines");
const OLD_RELEASE: Rule = leave("an earlier release's copy of the project's CRDs");

/// The schemas that are published or imported.
#[derive(Default)]
pub(super) struct Api {
    pub(super) corpus: Corpus,
    pub(super) report: Report,
    /// The findings about the CRDs and files that gave nothing.
    pub(super) lost: Vec<Diagnostic>,
}

/// One definition of a Kind, or a CRD that cannot be read.
struct Offer<'a> {
    /// The index of its file among the candidates.
    file: usize,
    /// Its CRD, which need not be parsed unless it is kept.
    text: Option<&'a CrdText>,
    /// The Kind, if it had to be parsed.
    kind: Option<&'a Arc<Kind>>,
    /// What discovery made of its file.
    place: Rule,
    /// Whether its file's path names a release.
    is_old: bool,
    rule: Rule,
}

impl<'a> Offer<'a> {
    fn name(&self) -> Option<KindName<'a>> {
        self.kind.map(|kind| (&*kind.group, &*kind.name)).or_else(|| self.text?.identity())
    }

    fn definition(&self) -> Option<&'a str> {
        if let Origin::OpenApi(definition) = &self.kind?.origin { Some(definition) } else { None }
    }

    fn is_of_kubernetes(&self) -> bool {
        self.definition().is_some_and(is_of_kubernetes)
    }

    /// Whether Kubernetes approved its CRD as a required module's API, or as anyone's if it is only a sample here.
    fn is_approved_elsewhere(&self, evidence: &Evidence) -> bool {
        let is_sample = self.place == Rule::IN_SAMPLES && evidence.builds_on_kubernetes();
        self.text.and_then(CrdText::approved_in).is_some_and(|it| is_sample || evidence.requires_repository(it))
    }

    /// Of the definitions of one Kind, only those with the least standing count.
    fn standing(&self) -> (Fate, bool, bool) {
        let is_aside = [Rule::IN_TOOLING, Rule::IN_DEPENDENCY].contains(&self.place);
        (self.rule.fate, is_aside, self.is_old && !is_settled(self.place))
    }
}

/// Whether the configuration or the command line has decided.
fn is_settled(place: Rule) -> bool {
    [Rule::NAMED, Rule::NAMED_IMPORT, Rule::ALL].contains(&place)
}

/// Chooses the schemas of `candidates`, and gives each file that has any the rule of its most public one.
pub(super) fn choose(
    project: &Project,
    evidence: &Evidence,
    foreign: &ForeignTypes<'_>,
    candidates: &[Candidate],
    rules: &mut [Rule],
) -> Api {
    let mut offers = offers(project, candidates);
    let has_source = evidence.is_kubernetes(offers.iter().filter(|it| it.is_of_kubernetes()).filter_map(Offer::name));
    judge(&mut offers, evidence, has_source);
    let is_bare = !candidates.iter().any(|it| it.decision.rule.fate == Fate::Published && has_pages(it.decision.role));
    let of_samples = if is_bare { &[Rule::IN_SAMPLES, Rule::IN_TOOLING][..] } else { &[Rule::IN_SAMPLES] };
    publish_if_alone(&mut offers, of_samples);
    let has_own_kinds = offers.iter().any(is_published_kind);
    let has_own_api = has_own_kinds || evidence.own_groups().next().is_some();
    publish_if_alone(&mut offers, &[KUBERNETES]);
    leave_copies_out(&mut offers, candidates);

    let mut by_file: FxHashMap<usize, Rule> = FxHashMap::default();
    for offer in &offers {
        by_file.entry(offer.file).and_modify(|rule| *rule = offer.rule.min(*rule)).or_insert(offer.rule);
    }
    let mut api = collect(project, &offers);
    for (index, Candidate { decision, parsed }) in candidates.iter().enumerate() {
        let is_api = matches!(decision.role, Role::Crd | Role::OpenApi | Role::Schema);
        let Some(parsed) = parsed.as_ref().filter(|parsed| is_api && parsed.left_out.is_none()) else { continue };
        if !by_file.contains_key(&index) && parsed.corpus.is_empty() && parsed.report.diagnostics.is_empty() {
            rules[index] = Rule::NO_SCHEMA;
            continue;
        }
        let is_alone = is_bare && !has_own_kinds && of_samples.contains(&decision.rule);
        let of_kinds = by_file.get(&index).copied();
        let of_file =
            of_kinds.filter(|rule| *rule != KUBERNETES).unwrap_or(if is_alone { ONLY_API } else { decision.rule });
        let imports_kubernetes = has_own_kinds && !has_source && !is_settled(decision.rule);
        let imports_modules = has_own_api && !has_source && !is_settled(decision.rule);
        let rule_of = |it: &Definition| match it.name.as_str() {
            name if imports_kubernetes && is_of_kubernetes(name) => KUBERNETES,
            name if imports_modules && !it.is_kind && foreign.has(name) => REQUIRED,
            _ => of_file,
        };
        let named = parsed.corpus.definitions.iter().flat_map(|file| file.iter()).filter(|it| !it.is_kind);
        rules[index] = named.map(rule_of).chain(of_kinds).min().unwrap_or(of_file);
        if rules[index].fate == Fate::Published {
            api.corpus.definitions.extend(parsed.corpus.definitions.iter().map(|file| with_imports(file, rule_of)));
            api.corpus.template_problems.extend_from_slice(&parsed.corpus.template_problems);
            api.lost.extend(parsed.report.diagnostics.iter().filter(|_| parsed.corpus.is_empty()).cloned());
        }
    }
    api
}

fn has_pages(role: Role) -> bool {
    matches!(role, Role::Guide | Role::Changelog | Role::Releases | Role::Go | Role::Proto)
}

fn is_published_kind(offer: &Offer<'_>) -> bool {
    offer.rule.fate == Fate::Published && offer.name().is_some()
}

/// Only a CRD whose name cannot be told from its text is parsed for this.
fn offers<'a>(project: &Project, candidates: &'a [Candidate]) -> Vec<Offer<'a>> {
    let of_file = |(file, Candidate { decision, parsed }): (usize, &'a Candidate)| {
        let parsed = parsed.as_ref().filter(|it| !it.crd_texts.is_empty() || !it.corpus.kinds.is_empty())?;
        let (place, is_old) = (decision.rule, names_release(&decision.file));
        let offer = |text, kind| Offer { file, text, kind, place, is_old, rule: place };
        let mut offers: Vec<_> = parsed.corpus.kinds.iter().map(|kind| offer(None, Some(kind))).collect();
        for crd in parsed.crd_texts.iter().map(|crd| &**crd) {
            match crd.identity().is_none().then(|| &crd.parse(&project.config.tags).0.kinds) {
                Some(kinds) if !kinds.is_empty() => {
                    offers.extend(kinds.iter().map(|kind| offer(Some(crd), Some(kind))))
                }
                // A patch, or a manifest that only speaks of CRDs.
                Some(_) if crd.is_flawless(&project.config.tags) => {}
                _ => offers.push(offer(Some(crd), None)),
            }
        }
        Some(offers)
    };
    candidates.par_iter().enumerate().filter_map(of_file).flatten_iter().collect()
}

/// Weighs the evidence on each Kind. Where there is none, the place of its file decides.
fn judge(offers: &mut [Offer<'_>], evidence: &Evidence, has_kubernetes_source: bool) {
    let crds = offers.iter().filter(|offer| offer.definition().is_none()).filter_map(Offer::name);
    let mut owners = Owners::new(evidence, crds);
    for offer in offers.iter_mut().filter(|offer| !is_settled(offer.place)) {
        let Some(kind) = offer.name() else { continue };
        offer.rule = match offer.is_of_kubernetes() {
            true if has_kubernetes_source || offer.place.fate != Fate::Published => offer.place,
            true => KUBERNETES,
            false => match owners.of(kind) {
                Owner::Project if offer.place == Rule::IN_TOOLING && is_stand_in(kind.1) => offer.place,
                Owner::Project => DECLARED,
                Owner::Module => REQUIRED,
                Owner::OtherDomain => UNDECLARED,
                // Only the manifests of releases remember a Kind that the source has dropped.
                Owner::Unknown if offer.is_old && evidence.declares_domain(kind.0) => OLD_RELEASE,
                Owner::Unknown if evidence.shares_group(kind.0) || offer.is_approved_elsewhere(evidence) => REQUIRED,
                Owner::Unknown if is_of_tests(kind.0) && evidence.has_groups() => Rule::IN_TOOLING,
                Owner::Unknown => offer.place,
            },
        };
    }
}

/// Whether `group` starts as a folder of tests is called, as `fakes.example.org` does.
fn is_of_tests(group: &str) -> bool {
    group.split('.').next().and_then(folders::meaning) == Some(Meaning::Tests)
}

/// Whether the first word of a Kind's `name` is one for tests, as in `FakeMachine`.
fn is_stand_in(name: &str) -> bool {
    let end = name.match_indices(char::is_uppercase).nth(1).map_or(name.len(), |(at, _)| at);
    folders::meaning(&name[..end].to_ascii_lowercase()) == Some(Meaning::Tests)
}

/// Publishes what is imported by one of `rules`, if no Kind is published otherwise.
fn publish_if_alone(offers: &mut [Offer<'_>], rules: &[Rule]) {
    if !offers.iter().any(is_published_kind) {
        offers.iter_mut().filter(|offer| rules.contains(&offer.rule)).for_each(|offer| offer.rule = ONLY_API);
    }
}

/// Projects keep the manifests of their releases, and install manifests and tests repeat whole CRDs.
fn leave_copies_out(offers: &mut [Offer<'_>], candidates: &[Candidate]) {
    let mut best = FxHashMap::default();
    for offer in offers.iter() {
        let least = best.entry(offer.name()).or_insert(offer.standing());
        *least = offer.standing().min(*least);
    }
    let is_outdone = |offer: &&mut Offer<'_>| offer.name().is_some() && offer.standing() > best[&offer.name()];
    for offer in offers.iter_mut().filter(|offer| !is_settled(offer.place)).filter(is_outdone) {
        offer.rule = if offer.is_old { OLD_RELEASE } else { COPY };
    }
    let mut kept: Vec<_> = offers.iter_mut().filter(|offer| offer.rule.keeps()).collect();
    kept.sort_by_cached_key(|offer| {
        let preference = file_preference(&candidates[offer.file].decision.file, None);
        (offer.standing(), offer.place == Rule::IN_SAMPLES, preference, offer.text.map(|crd| crd.neighbours))
    });
    let mut seen = FxHashSet::default();
    for offer in kept {
        if offer.text.is_some_and(|crd| !seen.insert((crd.text(), offer.kind.map(|kind| kind.id())))) {
            offer.rule = COPY;
        }
    }
}

/// Parses the CRDs that are kept. Only the flaws of those that are published are findings.
fn collect(project: &Project, offers: &[Offer<'_>]) -> Api {
    let tags = &project.config.tags;
    let kept = || offers.iter().filter(|offer| offer.rule.keeps());
    // The longest starts first, so that no thread is left with it at the end.
    let mut texts: Vec<_> = kept().filter_map(|offer| offer.text).collect();
    texts.sort_by_key(|crd| std::cmp::Reverse(crd.text().len()));
    texts.iter().par_bridge().for_each(|crd| _ = crd.parse(tags));

    let (mut api, nothing) = (Api::default(), Default::default());
    for offer in kept() {
        let (read, findings) = offer.text.map_or(&nothing, |crd| crd.parse(tags));
        let kinds = offer.kind.map_or(&read.kinds[..], std::slice::from_ref);
        if offer.rule.fate == Fate::Published {
            api.corpus.kinds.extend_from_slice(kinds);
            api.corpus.template_problems.extend_from_slice(&read.template_problems);
            api.report.diagnostics.extend_from_slice(&findings.diagnostics);
            api.lost.extend(findings.diagnostics.iter().filter(|_| kinds.is_empty()).cloned());
        } else if read.template_problems.is_empty() {
            api.corpus.sample_kinds.extend_from_slice(kinds);
        }
    }
    api
}

/// `definitions`, in which those that are not published are marked. They stay, because references count places.
fn with_imports(definitions: &Arc<Definitions>, rule_of: impl Fn(&Definition) -> Rule) -> Arc<Definitions> {
    let is_imported = |definition: &Definition| rule_of(definition).fate != Fate::Published;
    if !definitions.iter().any(is_imported) {
        return definitions.clone();
    }
    Arc::new(definitions.iter().map(|it| Definition { is_imported: is_imported(it), ..it.clone() }).collect())
}
