//! The `content` of a release's page.

use portolan_model::{
    SafeHtml,
    changelog::{Block, Release},
};
use serde::Serialize;

use super::Html;
use crate::prose::Printer;

#[derive(Serialize)]
pub(super) struct BlockView<'a> {
    /// The permalink, if the block is a note.
    anchor: Option<&'a str>,
    html: Html,
}

pub(super) fn release<'a>(release: &'a Release, printer: &mut Printer<'_>) -> Vec<BlockView<'a>> {
    let view = |block: &'a Block| match block {
        Block::Heading(heading) => {
            let mut html = SafeHtml::default();
            printer.heading(heading, &mut html);
            BlockView { anchor: None, html: Html::from(&html) }
        }
        Block::Note(note) => BlockView { anchor: Some(&note.anchor), html: printer.print(&note.prose) },
        Block::Prose(prose) => BlockView { anchor: None, html: printer.print(prose) },
    };
    release.blocks.iter().map(view).collect()
}
