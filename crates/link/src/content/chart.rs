//! The content of a Helm chart's page.

use std::{ops::Range, sync::Arc};

use portolan_model::chart::Chart;

use crate::page::PageId;

/// The page of a chart.
#[derive(Debug)]
pub struct ChartBody {
    /// The chart.
    pub chart: Arc<Chart>,
    /// Its symbol. Those of its values follow.
    pub symbol: usize,
    /// Its values, under their headings.
    pub sections: Vec<ValueSection>,
    /// Each version of the project that changed the values, with the page of the changes, newest first.
    pub changes: Vec<(String, PageId)>,
}

/// The values under one heading.
#[derive(Debug)]
pub struct ValueSection {
    /// The heading, which is empty in a chart that has none.
    pub title: String,
    /// The heading's anchor.
    pub anchor: String,
    /// The symbols.
    pub symbols: Range<usize>,
}
