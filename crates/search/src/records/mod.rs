//! Decides what a result is. Only this module knows the site's model.

mod backports;
mod folds;
mod guides;
mod links;
mod releases;
mod symbols;
mod text;

use std::borrow::Cow;

use portolan_link::{
    Site,
    page::{Area, PageId},
};
use serde::Serialize;

/// What a record is. Of two that match equally well, the earlier kind comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    /// A Kind of the API.
    Resource,
    Release,
    Type,
    Field,
    Function,
    Value,
    /// A release note, or a section of a release's prose.
    Note,
    /// A package, as far as the first heading of its overview.
    Package,
    /// A guide as a whole. It is never shown: it ranks the guide, and the best of the guide's records is the result.
    Subject,
    /// A guide, as far as its first heading. It follows its subject.
    Guide,
    /// A section of a guide or of a package's overview. It follows that, or the section before it.
    Section,
}

/// One possible result.
#[derive(Clone)]
pub(crate) struct Record<'a> {
    pub(crate) kind: Kind,
    pub(crate) page: PageId,
    pub(crate) anchor: &'a str,
    pub(crate) title: Cow<'a, str>,
    /// Shown beside the location, and not searched.
    pub(crate) detail: Cow<'a, str>,
    pub(crate) text: Cow<'a, str>,
    /// A query that is one of these puts the record ahead of those that only mention it.
    pub(crate) names: Vec<Cow<'a, str>>,
    /// Orders records of one name and kind: from 0 to 7, the highest first. That of a subject goes up to 10.
    pub(crate) prominence: u8,
    /// Whether it is seldom among the first results, as an old note or a proposal is.
    pub(crate) is_remote: bool,
    /// For a subject, what tells of it besides its records, each with the weight of a word there.
    pub(crate) about: Vec<(Cow<'a, str>, f32)>,
    /// What it lies within, each with whether that is so for the top place and not only for one of `others`.
    pub(crate) within: Vec<(Cow<'a, str>, bool)>,
    /// The other places that are folded into it, the best first.
    pub(crate) others: Vec<Other<'a>>,
}

impl<'a> Record<'a> {
    fn new(kind: Kind, page: PageId, anchor: &'a str, title: impl Into<Cow<'a, str>>) -> Self {
        Self {
            kind,
            page,
            anchor,
            title: title.into(),
            detail: "".into(),
            text: "".into(),
            names: Vec::new(),
            prominence: 0,
            is_remote: false,
            about: Vec::new(),
            within: Vec::new(),
            others: Vec::new(),
        }
    }
}

/// A further place of a [`Record`].
#[derive(Clone)]
pub(crate) struct Other<'a> {
    pub(crate) page: PageId,
    pub(crate) anchor: &'a str,
    /// Its text, if that is not the record's.
    pub(crate) text: Option<Cow<'a, str>>,
    /// Its title, if that is not the record's.
    pub(crate) title: Option<Cow<'a, str>>,
}

/// How results speak of their page.
pub(crate) struct Label {
    /// The address, from the site's root.
    pub(crate) url: String,
    /// What stands before the title of each result: a Kind, a release, or nothing.
    pub(crate) owner: String,
    /// Where the page is.
    pub(crate) location: String,
}

/// The label of each page, by its id.
pub(crate) fn labels(site: &Site) -> Vec<Label> {
    let label = |id: PageId| {
        let page = site.page(id);
        let (owner, location) = match page.area {
            Area::Reference(_) => symbols::label(page),
            Area::Releases => (page.title.clone(), String::new()),
            _ => (String::new(), guides::location(site, id)),
        };
        Label { url: page.href.relative_to_root().to_owned(), owner, location }
    };
    site.page_ids().map(label).collect()
}

/// All records: by kind, and then the packages and the guides with their sections. The earlier wins a tie.
pub(crate) fn collect<'a>(site: &'a Site, labels: &'a [Label]) -> Vec<Record<'a>> {
    let (mut records, (guides, releases)) = rayon::join(
        || symbols::records(site, labels),
        || rayon::join(|| guides::records(site, labels), || releases::records(site)),
    );
    records.reserve(guides.len() + releases.len());
    records.extend(releases);
    records.sort_by_cached_key(|record| record.kind);
    records.extend(guides);
    records
}

/// The records of each package and of each guide together, and each other record alone.
pub(crate) fn groups<'a, 'b>(records: &'a [Record<'b>]) -> impl Iterator<Item = &'a [Record<'b>]> {
    records.chunk_by(|_, next| matches!(next.kind, Kind::Guide | Kind::Section))
}
