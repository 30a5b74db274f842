//! A grid of cubes, which finds the boxes that meet in O(n). It does the job of the
//! [tree](super::tree) for things that move, because it is far quicker to build.
//!
//! Each box is filed under the cube of its low corner. No box is wider than a cube, so two that
//! meet are in cubes that touch. Space has no edge, so cube (x, y, z) goes in slot
//! x + A·y + B·z of a ring of slots. Three cubes in a row are then one stretch of the list.

use std::ops::Range;

use forcelab_sdk::Vec3;

use super::Bounds;
use super::tree::Tree;

/// A box that is this many times wider than the mean would make every cube large.
const OUTSIZE: f64 = 2.0;

/// Boxes, by their numbers.
#[derive(Default)]
pub(super) struct Grid {
    /// In the order of their slots.
    entries: Vec<Entry>,
    /// Where each slot's entries start, and where the last one's end.
    starts: Vec<u32>,
    /// Where each number is in `entries`.
    places: Vec<Option<u32>>,
    /// The width of a cube.
    width: f64,
    /// A and B, the numbers of slots from one cube to the next along y and along z.
    strides: [usize; 2],
    /// How far each box has grown since it was filed, and the furthest that any has.
    spills: Vec<f64>,
    spill: f64,
    outsize: Vec<(usize, Bounds)>,
    outsize_tree: Tree,
}

#[derive(Clone, Copy)]
struct Entry {
    bounds: Bounds,
    item: u32,
    slot: u32,
}

impl Grid {
    /// Files these boxes in place of the old ones. Empty ones are left out.
    pub fn file(&mut self, boxes: &[Bounds]) {
        let widths = || boxes.iter().map(Bounds::width).filter(|width| *width > 0.0 && width.is_finite());
        let (sum, count) = widths().fold((0.0, 0_usize), |(sum, count), width| (sum + width, count + 1));
        let limit = OUTSIZE * sum / count as f64;
        // The hundredth is for rounding.
        self.width = 1.01 * widths().filter(|width| *width <= limit).fold(0.0, f64::max);
        // Any strides will do that keep the 27 cubes round a place in different slots.
        let slots = (3 * boxes.len()).next_power_of_two().max(64);
        self.strides = [0.0862, 0.3191].map(|fraction| (slots as f64 * fraction) as usize);
        self.spill = 0.0;
        self.spills.clear();
        self.spills.resize(boxes.len(), 0.0);

        self.starts.clear();
        self.starts.resize(slots + 1, 0);
        self.places.clear();
        self.outsize.clear();
        for (item, bounds) in boxes.iter().enumerate() {
            let is_usual = (0.0..=limit).contains(&bounds.width());
            let slot = is_usual.then(|| self.slot_of(self.cube_of(bounds.low)));
            match slot {
                Some(slot) => self.starts[slot] += 1,
                None => self.outsize.extend((bounds.width() > 0.0).then_some((item, *bounds))),
            }
            self.places.push(slot.map(|slot| slot as u32));
        }
        self.outsize_tree = Tree::new(self.outsize.clone());

        // A counting sort: each slot is filled backwards from its end.
        let mut end = 0;
        for start in &mut self.starts {
            end += *start;
            *start = end;
        }
        self.entries.resize(end as usize, Entry { bounds: Bounds::EMPTY, item: 0, slot: 0 });
        for (item, place) in self.places.iter_mut().enumerate() {
            if let Some(place) = place {
                let slot = *place;
                self.starts[slot as usize] -= 1;
                *place = self.starts[slot as usize];
                self.entries[*place as usize] = Entry { bounds: boxes[item], item: item as u32, slot };
            }
        }
    }

    /// Calls `found` once with each pair of boxes that meet. None may have grown.
    pub fn pairs(&self, mut found: impl FnMut(usize, usize)) {
        let [a, b] = self.strides;
        let mut tries = Vec::new();
        for (place, entry) in self.entries.iter().enumerate() {
            // The rest of its own row, and the four rows that come later. The others meet it from
            // their side.
            let slot = entry.slot as usize;
            let [own, wrapped] = self.stretch(slot, 2);
            list_tries(&mut tries, place, [place + 1..own.end, wrapped]);
            for offset in [a, b - a, b, b + a] {
                list_tries(&mut tries, place, self.stretch(slot + offset - 1, 3));
            }
            if tries.len() > 1000 || place + 1 == self.entries.len() {
                let entries = |[first, second]: [u32; 2]| {
                    (&self.entries[first as usize], &self.entries[second as usize])
                };
                let mut met = 0;
                for index in 0..tries.len() {
                    let (first, second) = entries(tries[index]);
                    tries[met] = tries[index];
                    met += usize::from(first.bounds.meets(&second.bounds));
                }
                for (first, second) in tries.drain(..).take(met).map(entries) {
                    found(first.item as usize, second.item as usize);
                }
            }
        }
        let mut near = Vec::new();
        for (item, bounds) in &self.outsize {
            self.search(bounds, &mut near);
            let is_new = |other: &usize| self.places[*other].is_some() || other > item;
            near.drain(..).filter(is_new).for_each(|other| found(*item, other));
        }
    }

    /// Replaces `found` by the boxes that meet `bounds`, in rising order.
    pub fn search(&self, bounds: &Bounds, found: &mut Vec<usize>) {
        found.clear();
        self.outsize_tree.search(bounds, |item| found.push(item));
        let mut try_all = |places: Range<usize>| {
            let met = self.entries[places].iter().filter(|entry| entry.bounds.meets(bounds));
            found.extend(met.map(|entry| entry.item as usize));
        };
        let low = self.cube_of(bounds.low.add_scalar(-self.width - self.spill));
        let high = self.cube_of(bounds.high.add_scalar(self.spill));
        let [across, up, along] = [0, 1, 2].map(|axis| high[axis] as f64 - low[axis] as f64 + 1.0);
        if across * up * along < self.entries.len() as f64 {
            for z in low[2]..=high[2] {
                for y in low[1]..=high[1] {
                    let [row, wrapped] = self.stretch(self.slot_of([low[0], y, z]), across as usize);
                    try_all(row);
                    try_all(wrapped);
                }
            }
        } else {
            try_all(0..self.entries.len());
        }
        // Cubes that are far apart may share a slot.
        found.sort_unstable();
        found.dedup();
    }

    /// Enlarges a box from `old` to `new`.
    pub fn grow(&mut self, item: usize, old: &Bounds, new: Bounds) {
        let Some(place) = self.places[item] else { return self.outsize_tree.grow(item, old, new) };
        self.entries[place as usize].bounds = new;
        self.spills[item] += (old.low - new.low).max().max((new.high - old.high).max());
        self.spill = self.spill.max(self.spills[item]);
    }

    fn cube_of(&self, point: Vec3) -> [i64; 3] {
        // The cast rounds towards zero, which makes one cube double. The shift takes it far away.
        [point.x, point.y, point.z].map(|x| (x / self.width + 1e6) as i64)
    }

    fn slot_of(&self, cube: [i64; 3]) -> usize {
        let ([x, y, z], [a, b]) = (cube.map(|number| number as usize), self.strides);
        x.wrapping_add(y.wrapping_mul(a)).wrapping_add(z.wrapping_mul(b)) & (self.starts.len() - 2)
    }

    /// The entries of `count` slots from `first` on: those before the ring closes, and those after.
    #[inline]
    fn stretch(&self, first: usize, count: usize) -> [Range<usize>; 2] {
        let slots = self.starts.len() - 1;
        let first = first & (slots - 1);
        let start = |slot: usize| self.starts[slot] as usize;
        match first + count {
            end if end <= slots => [start(first)..start(end), 0..0],
            end => [start(first)..start(slots), 0..start(end - slots)],
        }
    }
}

/// Lists an entry with each of a stretch. Most stretches are short, and a processor cannot guess
/// how short, so it is quicker to write four and take some back than to ask.
#[inline(always)]
fn list_tries(tries: &mut Vec<[u32; 2]>, place: usize, [stretch, wrapped]: [Range<usize>; 2]) {
    let (with, end) = (|other: usize| [place as u32, other as u32], tries.len() + stretch.len());
    tries.extend_from_slice(&std::array::from_fn::<_, 4, _>(|more| with(stretch.start + more)));
    tries.truncate(end);
    if stretch.len() > 4 || !wrapped.is_empty() {
        tries.extend(stretch.skip(4).chain(wrapped).map(with));
    }
}

#[cfg(test)]
mod tests {
    use forcelab_sdk::vec3;

    use super::*;

    /// Boxes of many sizes in a room of this size, with an empty, a huge and some far-off ones.
    fn scattered(count: usize, room: Vec3) -> Vec<Bounds> {
        let one = |i: f64| {
            let place = vec3((i * 1.7).sin(), (i * 2.9).sin(), (i * 4.3).sin()).component_mul(&room);
            Bounds::at(place).padded(0.05 + 0.3 * (i * 0.77).sin().powi(20))
        };
        let far = [1e9, 1e9 + 0.1, -1e9, -1e6 * 0.2, 1e300].map(|x| Bounds::at(Vec3::x() * x).padded(0.1));
        let odd = [Bounds::EMPTY, one(0.0).padded(3.0)];
        (0..count).map(|i| one(i as f64)).chain(far).chain(odd).collect()
    }

    #[test]
    fn pairs_and_searches_equal_brute_force() {
        let mut grid = Grid::default();
        let rooms = [Vec3::repeat(1.0), vec3(4.0, 0.0, 4.0), vec3(0.0, 30.0, 0.0), Vec3::zeros()];
        for (count, room) in [0, 3, 20, 600].into_iter().flat_map(|count| rooms.map(|room| (count, room))) {
            let mut boxes = scattered(count, room);
            grid.file(&boxes);
            let mut pairs = Vec::new();
            grid.pairs(|a, b| pairs.push([a.min(b), a.max(b)]));
            pairs.sort_unstable();
            let all = (0..boxes.len()).flat_map(|a| (a + 1..boxes.len()).map(move |b| [a, b]));
            assert_eq!(pairs, all.filter(|&[a, b]| boxes[a].meets(&boxes[b])).collect::<Vec<_>>());

            let mut found = Vec::new();
            for grown in (0..count).step_by(97).flat_map(|item| [item; 3]) {
                let larger = boxes[grown].padded(0.08);
                grid.grow(grown, &boxes[grown], larger);
                boxes[grown] = larger;
                for probe in &boxes {
                    grid.search(probe, &mut found);
                    assert_eq!(
                        found,
                        (0..boxes.len()).filter(|&i| boxes[i].meets(probe)).collect::<Vec<_>>()
                    );
                }
            }
        }
    }
}
