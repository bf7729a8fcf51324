//! The names that a text introduces to the whole site, by calling them a feature gate or a CRD.

use std::collections::BTreeSet;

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
        let mut has_cue = false;
        prose.visit(&mut |_, node| {
            has_cue = has_cue || [FEATURE, "CRD", "custom"].iter().any(|cue| node.own_text().contains(cue));
        });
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
