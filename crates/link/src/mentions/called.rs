//! The names that a text introduces to the whole site, by calling them a feature gate or a CRD.

use std::{collections::BTreeSet, sync::LazyLock};

use memchr::memmem::Finder;
use portolan_model::prose::Node;
use rayon::prelude::*;

use super::{
    gates::{FEATURE, is_called_gate},
    passage::Passage,
};
use crate::piece::Piece;

/// What follows a name that is called a CRD.
const CRD_CUES: [&str; 2] = [" CRD", " custom resource"];

/// How some prose bears on the mentions of every page. It is a part of its page's summary.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct CalledNames {
    pub(crate) gates: BTreeSet<String>,
    pub(crate) crds: BTreeSet<String>,
}

impl CalledNames {
    pub(crate) fn of(prose: Piece<'_>) -> Self {
        static CUES: LazyLock<[Finder<'static>; 3]> = LazyLock::new(|| [FEATURE, "CRD", "custom res"].map(Finder::new));
        let any = |test: &dyn Fn(&Node) -> bool| {
            let mut is_found = false;
            prose.visit(&mut |_, node| is_found = is_found || test(node));
            is_found
        };
        let has_cue = any(&|node| matches!(node, Node::Mention(_)))
            && any(&|node| CUES.iter().any(|cue| cue.find(node.own_text().as_bytes()).is_some()));
        let mut called = Self::default();
        for written in has_cue.then(|| Passage::of(prose)).flatten().iter().flat_map(Passage::mentions) {
            let is_called_crd = CRD_CUES.iter().any(|cue| written.is_followed_by(cue));
            called.gates.extend(is_called_gate(written).then(|| written.name.to_owned()));
            called.crds.extend(is_called_crd.then(|| written.name.to_owned()));
        }
        called
    }

    pub(crate) fn of_all<'a>(pieces: impl ParallelIterator<Item = Piece<'a>>) -> Self {
        pieces.map(Self::of).reduce(Self::default, Self::and)
    }

    pub(crate) fn and(mut self, other: Self) -> Self {
        self.gates.extend(other.gates);
        self.crds.extend(other.crds);
        self
    }
}
