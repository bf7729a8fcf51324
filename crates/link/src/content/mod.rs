//! What each page shows. Parsed prose is shared and never changed; its anchors stand beside it.

pub mod api;
pub mod chart;
pub mod package;
pub mod release;

use std::sync::Arc;

use portolan_model::{
    Href, Prose,
    guide::Guide,
    prose::{Heading, Node},
};
use serde::Serialize;

use self::{
    api::{ApiBody, SchemaBody},
    chart::ChartBody,
    package::PackageBody,
    release::{Overview, ReleaseBody},
};
use crate::{
    anchors::{PlacedHeading, Placement},
    credits::Credits,
    piece::Piece,
};

/// The content of a page.
#[derive(Debug)]
pub enum Body {
    /// A hand-written page.
    Guide(GuideBody),
    /// One release.
    Release(Box<ReleaseBody>),
    /// A page about all releases of the stream with this index.
    Releases(usize, Overview),
    /// The list of feature gates.
    Gates,
    /// A page of the API reference.
    Api(Box<ApiBody>),
    /// A Helm chart.
    Chart(Arc<ChartBody>),
    /// A Go or proto package.
    Package(Box<PackageBody>),
    /// Links to other pages.
    Listing(Vec<ListingGroup>),
    /// Stands at the URL of a file that became other pages, and sends each of its anchors on.
    Forward(ForwardBody),
    /// What the site holds, for a project with no index page.
    Home,
    /// The search page.
    Search,
    /// The page for missing addresses.
    NotFound,
}

impl Body {
    /// Its schema, if it is the page of a Kind or of a named schema.
    pub fn schema(&self) -> Option<&SchemaBody> {
        let Self::Api(api) = self else { return None };
        if let ApiBody::Schema(schema) = &**api { Some(schema) } else { None }
    }

    /// Whether search engines should list its page.
    pub fn is_indexed(&self) -> bool {
        !matches!(self, Self::Search | Self::NotFound | Self::Forward(_))
    }

    /// The anchors of its prose.
    pub fn placement(&self) -> &Placement {
        match self {
            Self::Guide(guide) => &guide.placement,
            Self::Release(release) => &release.placement,
            Self::Package(package) => &package.placement,
            Self::Forward(forward) => &forward.placement,
            _ => Placement::NONE,
        }
    }

    /// All its prose. Descriptions are shared between pages, and belong to the symbol table.
    pub(crate) fn prose(&self) -> Vec<Piece<'_>> {
        match self {
            Self::Guide(guide) => vec![Piece::whole(&guide.parsed.prose)],
            Self::Release(release) => {
                let of_sections = release.sections().flat_map(|section| {
                    let heading = section.heading().map(|(text, _)| text);
                    heading.into_iter().chain(section.pieces().map(|(piece, _)| piece))
                });
                of_sections.collect()
            }
            Self::Package(package) => vec![package.overview()],
            Self::Forward(forward) => vec![Piece::whole(&forward.prose)],
            _ => Vec::new(),
        }
    }

    /// What a reader sees of its prose.
    pub fn plain_text(&self) -> String {
        self.prose().iter().map(|piece| piece.prose().plain_text() + "\n").collect()
    }

    /// The prose in which names are linked. In a release, each piece comes with its anchor.
    pub(crate) fn running_text(&self) -> Vec<(Piece<'_>, &str)> {
        match self {
            Self::Guide(guide) => vec![(guide.text(), "")],
            Self::Release(release) => release.sections().flat_map(|section| section.pieces()).collect(),
            Self::Package(package) => vec![(package.overview(), "")],
            _ => Vec::new(),
        }
    }

    /// Where a bare `#901` leads, if the prose is a changelog's.
    pub(crate) fn credits(&self) -> Option<&Credits> {
        match self {
            Self::Release(release) => Some(&release.credits),
            Self::Forward(forward) => forward.credits.as_ref(),
            _ => None,
        }
    }
}

/// The content of a guide.
#[derive(Clone, Debug)]
pub struct GuideBody {
    /// The guide.
    pub parsed: Arc<Guide>,
    /// The index of the node that is the author's heading for the title.
    pub(crate) title: Option<usize>,
    /// The chart whose page this is too.
    pub chart: Option<Arc<ChartBody>>,
    pub(crate) placement: Placement,
}

impl GuideBody {
    /// The author's heading for the title, with its text and its anchor.
    pub fn title(&self) -> Option<(&Heading, Piece<'_>, &PlacedHeading)> {
        let (position, Node::Heading(heading)) = Piece::whole(&self.parsed.prose).nodes().nth(self.title?)? else {
            return None;
        };
        Some((heading, position.inside(&heading.content), self.placement.heading(position)?))
    }

    /// All but that heading.
    pub fn text(&self) -> Piece<'_> {
        Piece::whole(&self.parsed.prose).without(self.title)
    }
}

/// The content of a page that sends anchors on.
#[derive(Debug, Default)]
pub struct ForwardBody {
    /// What the file says of itself.
    pub prose: Prose,
    /// The file's anchors, in source order.
    pub entries: Vec<ForwardEntry>,
    pub(crate) placement: Placement,
    pub(crate) credits: Option<Credits>,
}

/// An anchor of a file, and where its content is now.
#[derive(Clone, Debug, Serialize)]
pub struct ForwardEntry {
    /// The anchor in the file.
    pub anchor: String,
    /// The text of its heading.
    pub title: String,
    /// The level of its heading, or 0 for an anchor that needs no line of its own.
    pub level: u8,
    /// Where it leads.
    pub href: Href,
}

/// Links under one heading.
#[derive(Debug, Serialize)]
pub struct ListingGroup {
    /// The heading, or nothing.
    pub title: String,
    /// The links.
    pub entries: Vec<ListingEntry>,
}

/// A link with a summary.
#[derive(Debug, Serialize)]
pub struct ListingEntry {
    /// The label.
    pub title: String,
    /// Where it leads.
    pub href: Href,
    /// One sentence, or nothing.
    pub summary: String,
}
