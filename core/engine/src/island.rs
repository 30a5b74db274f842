//! Islands: the groups into which contacts and joints link the moving bodies. A fixed body links
//! nothing, because nothing passes through it. Each island can be solved by itself.

/// Builds islands from links, by *union–find*: each body points to another of its island, and the
/// island's root points to itself.
pub struct IslandBuilder {
    parents: Vec<usize>,
}

/// The islands, numbered from zero in the order of their first bodies.
#[derive(Default)]
pub struct Islands {
    /// Each body's island.
    numbers: Vec<usize>,
    count: usize,
}

/// Items that have been sorted by island, keeping their order within each.
#[derive(Default)]
pub struct Sorted {
    items: Vec<usize>,
    /// Where each island's items end.
    ends: Vec<usize>,
}

impl IslandBuilder {
    /// Starts with each of `count` bodies alone.
    pub fn new(count: usize) -> IslandBuilder {
        IslandBuilder { parents: (0..count).collect() }
    }

    fn root(&mut self, mut body: usize) -> usize {
        while self.parents[body] != body {
            // Skipping a link shortens the way for the next time.
            self.parents[body] = self.parents[self.parents[body]];
            body = self.parents[body];
        }
        body
    }

    /// Puts two bodies in one island. An index past the last body is a fixed one.
    #[inline]
    pub fn link(&mut self, [a, b]: [usize; 2]) {
        if a.max(b) < self.parents.len() {
            let (a, b) = (self.root(a), self.root(b));
            self.parents[a.max(b)] = a.min(b);
        }
    }

    pub fn finish(self) -> Islands {
        // A parent comes before its child, so it has its number by then.
        let (mut numbers, mut count) = (self.parents, 0);
        for body in 0..numbers.len() {
            let is_root = numbers[body] == body;
            numbers[body] = if is_root { count } else { numbers[numbers[body]] };
            count += usize::from(is_root);
        }
        Islands { numbers, count }
    }
}

impl Islands {
    pub fn count(&self) -> usize {
        self.count
    }

    /// The number of a moving body's island.
    #[inline]
    pub fn of(&self, body: usize) -> usize {
        self.numbers[body]
    }

    /// The bodies of each island.
    pub fn bodies(&self) -> Sorted {
        self.sort(0..self.numbers.len())
    }

    /// Sorts the indices of some items by island, given a moving body of each item.
    pub fn sort(&self, bodies: impl Iterator<Item = usize> + Clone) -> Sorted {
        let mut ends = vec![0; self.count];
        bodies.clone().for_each(|body| ends[self.of(body)] += 1);
        // Each island's end starts at its beginning, and moves on as its items are put in.
        let total = ends.iter_mut().fold(0, |total, end| total + std::mem::replace(end, total));
        let mut items = vec![0; total];
        for (item, body) in bodies.enumerate() {
            let end = &mut ends[self.of(body)];
            items[*end] = item;
            *end += 1;
        }
        Sorted { items, ends }
    }
}

impl Sorted {
    /// The items of one island.
    pub fn of(&self, island: usize) -> &[usize] {
        &self.items[island.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[island]]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fixed_body_links_nothing() {
        let mut builder = IslandBuilder::new(6);
        [[4, 5], [1, 6], [2, 6], [0, 5], [3, 1]].into_iter().for_each(|pair| builder.link(pair));
        let islands = builder.finish();
        let bodies = islands.bodies();
        let groups: Vec<_> = (0..islands.count()).map(|island| bodies.of(island)).collect();
        assert_eq!(groups, [&[0, 4, 5][..], &[1, 3], &[2]]);
    }
}
