//! Everything that the upgrade guide has to judge, decided once for a stream.
//!
//! The [`Ledger`] gives each note and passage its class, says which releases repeat it (`repeats`), and nets each
//! release's dependencies (`moves`). None of that depends on the reader's two versions. `way` and `guide` then only
//! select, and the theme's releases-path.js and releases-select.js select from the same data in the same way. The search
//! folds the same repeats.

mod guide;
mod kinds;
mod moves;
mod repeats;
mod way;

use portolan_model::{
    changelog::{Caution, Role, Text},
    version::Version,
};
use rayon::prelude::*;
use serde::Serialize;

use crate::content::release::{ReleaseBody, Spot};

pub use self::{
    guide::{Entry, Guide},
    kinds::NamedKinds,
    moves::Move,
    way::{Point, Way},
};

/// The part of the guide that a note or a passage stands in. Of two classes of one change, the earlier counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Class {
    /// It is marked as needing action, or it warns those who upgrade.
    Action,
    /// It says that something is removed or renamed, or has a new default or a stricter rule.
    MayBreak,
    /// A security fix or notice.
    Security,
    /// A deprecation or a removal.
    Deprecation,
    /// A change of the API.
    Api,
    /// A fault that the release is known to have.
    KnownIssue,
    /// What a release says of itself: its opening prose and its themes.
    Themes,
    /// Anything else.
    Change,
}

impl Class {
    /// The classes in the order of the guide.
    pub const IN_ORDER: [Self; 8] = [
        Self::Action,
        Self::MayBreak,
        Self::Deprecation,
        Self::Api,
        Self::Security,
        Self::KnownIssue,
        Self::Themes,
        Self::Change,
    ];

    /// The heading of its part of the guide.
    pub fn title(self) -> &'static str {
        match self {
            Self::Action => "Required actions",
            Self::MayBreak => "Changes that may break",
            Self::Security => "Security fixes",
            Self::Deprecation => "Deprecations and removals",
            Self::Api => "API changes",
            Self::KnownIssue => "Known issues",
            Self::Themes => "What the releases say of themselves",
            Self::Change => "Other changes",
        }
    }

    /// Whether a reader should look at it before upgrading.
    pub fn may_need_action(self) -> bool {
        self <= Self::MayBreak
    }

    /// The class of `text`, unless it tells of no change.
    pub fn of(text: Text<'_>) -> Option<Self> {
        Some(match text.impact() {
            (Role::Aside | Role::Downloads, _) => return None,
            (Role::KnownIssue, _) => Self::KnownIssue,
            (Role::Action, _) | (_, Caution::Warning) => Self::Action,
            // Nearly every fix of a vulnerability refuses or removes something.
            (_, Caution::MayBreak) if text.cves().is_empty() => Self::MayBreak,
            (Role::Security, _) | (_, Caution::MayBreak) => Self::Security,
            (Role::Deprecation, _) => Self::Deprecation,
            (Role::Api, _) => Self::Api,
            (Role::Themes, _) => Self::Themes,
            (Role::Change | Role::Dependencies, _) => Self::Change,
        })
    }
}

/// What the guide knows of each release of a stream, oldest first.
#[derive(Debug)]
pub struct Ledger(pub Vec<Account>);

/// What the guide knows of one release.
#[derive(Debug)]
pub struct Account {
    /// Its notes and passages, in source order. One that it lists twice is here once.
    pub items: Vec<Item>,
    /// The net change of each of its dependencies.
    pub moves: Vec<Move>,
    /// The final release that counts these moves too, if this is a pre-release.
    pub summed_up_in: Option<usize>,
}

/// A note or a passage. Releases are named by their index in the stream.
#[derive(Debug)]
pub struct Item {
    /// Where it stands in its release.
    pub spot: Spot,
    /// Its class, which is the most urgent that any release gives the change.
    pub class: Class,
    /// Where its release lists it again.
    pub twins: Vec<Spot>,
    /// The releases that have the same change, and whose text counts instead.
    pub repeated_in: Vec<Repeat>,
    /// The earlier releases that have the same change.
    pub shipped_in: Vec<usize>,
}

/// Where another release has an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Repeat {
    /// The index of the release.
    pub release: usize,
    /// The index of the item in it.
    pub item: usize,
}

impl Ledger {
    /// The ledger of `history`, which is in version order.
    pub(crate) fn new(history: &[(&Version, &ReleaseBody)]) -> Self {
        let mut items: Vec<_> = history.par_iter().map(|(_, release)| items(release)).collect();
        repeats::mark(history, &mut items);
        let mut accounts: Vec<_> = items
            .into_par_iter()
            .zip(history)
            .map(|(items, (_, release))| Account { items, moves: moves::net(release), summed_up_in: None })
            .collect();
        moves::mark_summaries(history, &mut accounts);
        Self(accounts)
    }

    /// Each two places that have the same change, as the index of a release and a spot in it.
    pub fn repeats(&self) -> impl Iterator<Item = [(usize, Spot); 2]> {
        let items =
            self.0.iter().enumerate().flat_map(|(at, account)| account.items.iter().map(move |item| (at, item)));
        items.flat_map(move |(release, item)| {
            let twins = item.twins.iter().map(move |twin| (release, *twin));
            let later = item.repeated_in.iter().map(move |it| (it.release, self.0[it.release].items[it.item].spot));
            twins.chain(later).map(move |other| [(release, item.spot), other])
        })
    }
}

fn items(release: &ReleaseBody) -> Vec<Item> {
    let (mut items, mut is_opening) = (Vec::new(), true);
    for spot in release.spots() {
        let text = release.text(spot);
        is_opening &= text.is_in_opening && text.parsed.note().is_none();
        let class = match Class::of(text.parsed) {
            Some(Class::Change) if is_caption(text.parsed) => continue,
            Some(Class::Change) if is_opening => Class::Themes,
            Some(class) => class,
            None => continue,
        };
        items.push(Item { spot, class, twins: Vec::new(), repeated_in: Vec::new(), shipped_in: Vec::new() });
    }
    items
}

/// Whether `text` is a line such as `Relevant PRs:`, which says nothing without the list under it.
fn is_caption(text: Text<'_>) -> bool {
    const LONGEST: usize = 40;
    let markdown = &text.excerpt().markdown;
    text.note().is_none() && markdown.len() <= LONGEST && markdown.trim_end_matches(['*', '_']).ends_with(':')
}
