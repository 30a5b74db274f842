//! A tree of bounding boxes, which finds what is near a place in O(log n).

use super::Bounds;

/// Each node holds its two children's boxes, and each leaf one item's.
#[derive(Default)]
pub(super) struct Tree {
    /// In depth-first order, so a node's first child comes right after it.
    nodes: Vec<Node>,
}

struct Node {
    bounds: Bounds,
    /// The first node that is not below this one.
    after: usize,
    /// What a leaf stands for.
    item: Option<usize>,
}

impl Tree {
    pub fn new(mut items: Vec<(usize, Bounds)>) -> Tree {
        let mut tree = Tree { nodes: Vec::with_capacity(2 * items.len()) };
        if !items.is_empty() {
            tree.build(&mut items);
        }
        tree
    }

    /// Splits the items in half along the axis on which they spread furthest.
    fn build(&mut self, items: &mut [(usize, Bounds)]) {
        let bounds = items.iter().fold(Bounds::EMPTY, |all, (_, bounds)| all.join(*bounds));
        let after = self.nodes.len() + 2 * items.len() - 1;
        self.nodes.push(Node { bounds, after, item: (items.len() == 1).then_some(items[0].0) });
        if items.len() > 1 {
            let (axis, half) = ((bounds.high - bounds.low).imax(), items.len() / 2);
            items.select_nth_unstable_by(half, |(_, a), (_, b)| a.low[axis].total_cmp(&b.low[axis]));
            let (first, second) = items.split_at_mut(half);
            self.build(first);
            self.build(second);
        }
    }

    /// Calls `found` with each item whose box meets `bounds`.
    pub fn search(&self, bounds: &Bounds, mut found: impl FnMut(usize)) {
        let mut index = 0;
        while let Some(node) = self.nodes.get(index) {
            if node.bounds.meets(bounds) {
                node.item.into_iter().for_each(&mut found);
                index += 1;
            } else {
                index = node.after;
            }
        }
    }

    /// Enlarges an item's box from `old` to `new`, and the boxes above it.
    pub fn grow(&mut self, item: usize, old: &Bounds, new: Bounds) {
        self.grow_below(0, item, old, new);
    }

    fn grow_below(&mut self, index: usize, item: usize, old: &Bounds, new: Bounds) -> bool {
        let Some(node) = self.nodes.get(index) else { return false };
        let here = match node.item {
            Some(leaf) => leaf == item,
            None if node.bounds.holds(old) => {
                let children = [index + 1, self.nodes[index + 1].after];
                children.into_iter().any(|child| self.grow_below(child, item, old, new))
            }
            None => false,
        };
        if here {
            self.nodes[index].bounds = self.nodes[index].bounds.join(new);
        }
        here
    }
}

#[cfg(test)]
mod tests {
    use forcelab_sdk::vec3;

    use super::*;

    #[test]
    fn search_equals_brute_force_before_and_after_growing() {
        let scattered = |i: usize| {
            let i = i as f64;
            Bounds::at(vec3((i * 1.7).sin(), (i * 2.9).sin(), (i * 4.3).sin())).padded(0.1)
        };
        let mut boxes: Vec<_> = (0..200).map(scattered).collect();
        let mut tree = Tree::new(boxes.iter().copied().enumerate().collect());
        for grown in (0..200).step_by(7) {
            for probe in &boxes {
                let mut found = Vec::new();
                tree.search(probe, |item| found.push(item));
                found.sort_unstable();
                assert_eq!(found, (0..200).filter(|&i| boxes[i].meets(probe)).collect::<Vec<_>>());
            }
            let larger = boxes[grown].padded(0.4);
            tree.grow(grown, &boxes[grown], larger);
            boxes[grown] = larger;
        }
    }
}
