//! Numbers the nodes of a page, so that what the linker decides can stand beside prose that never changes.

use portolan_model::{Prose, prose::Node};

/// The number of a node on its page. A node comes before its children, and they before its next sibling.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position(u32);

impl Position {
    /// `prose`, whose first node is here.
    pub(crate) fn start(self, prose: &Prose) -> Piece<'_> {
        Piece { prose, first: self, left_out: None }
    }

    /// `prose`, which holds the first children of the node here.
    pub fn inside(self, prose: &Prose) -> Piece<'_> {
        Self(self.0 + 1).start(prose)
    }
}

/// Some prose, with the positions that its nodes have on their page.
#[derive(Clone, Copy, Debug)]
pub struct Piece<'a> {
    prose: &'a Prose,
    first: Position,
    /// The index of a node that is shown elsewhere.
    left_out: Option<usize>,
}

impl<'a> Piece<'a> {
    /// Prose that is numbered on its own: all that a page has, or a description.
    pub fn whole(prose: &'a Prose) -> Self {
        Position::default().start(prose)
    }

    /// The same without the node at `index`. The others keep their positions.
    pub(crate) fn without(self, index: Option<usize>) -> Self {
        Self { left_out: index, ..self }
    }

    /// The position after its last node.
    pub(crate) fn end(self) -> Position {
        let mut end = self.first;
        self.prose.visit(&mut |_| end.0 += 1);
        end
    }

    /// `prose`, which follows this piece.
    pub fn then(self, prose: &Prose) -> Piece<'_> {
        self.end().start(prose)
    }

    /// Its outermost nodes.
    pub fn nodes(self) -> impl Iterator<Item = (Position, &'a Node)> {
        let mut next = self.first;
        self.prose.nodes.iter().enumerate().filter_map(move |(index, node)| {
            let position = next;
            node.visit(&mut |_| next.0 += 1);
            (Some(index) != self.left_out).then_some((position, node))
        })
    }

    /// Calls `visitor` on every node in reading order.
    pub fn visit(self, visitor: &mut impl FnMut(Position, &'a Node)) {
        let mut next = self.first;
        for (index, node) in self.prose.nodes.iter().enumerate() {
            node.visit(&mut |node| {
                if Some(index) != self.left_out {
                    visitor(next, node);
                }
                next.0 += 1;
            });
        }
    }

    /// All of its prose, without positions.
    pub fn prose(self) -> &'a Prose {
        self.prose
    }
}

/// A value for some of the nodes of a page.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ByPosition<T>(Vec<(Position, T)>);

impl<T> ByPosition<T> {
    pub(crate) const EMPTY: Self = Self(Vec::new());

    /// Values come nearly in order, so this is nearly always a push.
    pub(crate) fn insert(&mut self, position: Position, value: T) {
        let at = match self.0.last() {
            Some((last, _)) if *last > position => self.0.partition_point(|(other, _)| *other < position),
            _ => self.0.len(),
        };
        self.0.insert(at, (position, value));
    }

    pub(crate) fn get(&self, position: Position) -> Option<&T> {
        self.index(position).map(|index| &self.0[index].1)
    }

    pub(crate) fn get_mut(&mut self, position: Position) -> Option<&mut T> {
        self.index(position).map(|index| &mut self.0[index].1)
    }

    fn index(&self, position: Position) -> Option<usize> {
        self.0.binary_search_by_key(&position, |(position, _)| *position).ok()
    }
}

impl<T> Default for ByPosition<T> {
    fn default() -> Self {
        Self::EMPTY
    }
}

#[cfg(test)]
mod tests {
    use portolan_model::{Span, prose::Heading};

    use super::*;

    #[test]
    fn every_way_through_prose_gives_a_node_the_same_position() {
        let heading = Node::Heading(Box::new(Heading::new(2, Prose::from_text("a"), Span::default())));
        let prose = Prose { nodes: vec![heading.clone(), Node::Anchor("b".into()), heading] };
        let piece = Piece::whole(&prose).without(Some(0));
        let mut visited = Vec::new();
        piece.visit(&mut |position, _| visited.push(position.0));
        assert_eq!(visited, [2, 3, 4]);
        assert_eq!(piece.nodes().map(|(position, _)| position.0).collect::<Vec<_>>(), [2, 3]);
        assert_eq!((Position(3).inside(&prose).first, piece.end()), (Position(4), Position(5)));
    }
}
