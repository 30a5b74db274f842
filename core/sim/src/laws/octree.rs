//! Masses sorted into cubes within cubes (J. Barnes and P. Hut, *Nature* 324, 446, 1986).

use std::ops::Range;

use forcelab_sdk::Vec3;

use super::all_pairs::Source;

/// A cell with no more bodies than this is not divided.
const LEAF: usize = 8;

/// Bodies at one point can never be parted, so no cell is divided more often than this.
const DEEPEST: u32 = 60;

/// One cube, which stands for its bodies when it is seen from afar.
pub struct Cell {
    /// The whole mass, at its centre of mass.
    pub monopole: Source,
    /// The square of the distance from there within which the cell must be opened.
    pub reach_squared: f64,
    /// Its bodies, among those of the tree.
    pub bodies: Range<u32>,
    /// The index of the first cell that is not within this one. Those within it come directly after it.
    pub next: u32,
}

pub struct Octree {
    pub cells: Vec<Cell>,
    /// Each source with its index, in such an order that the bodies of every cell stand together.
    pub bodies: Vec<(Source, u32)>,
    opening: f64,
}

impl Octree {
    /// A cell of side s must be opened by a body that is nearer than s/`opening`. Every source has a positive mass.
    pub fn new(sources: &[Source], opening: f64) -> Octree {
        let mut tree =
            Octree { cells: Vec::new(), bodies: sources.iter().copied().zip(0..).collect(), opening };
        let [low, high] = corners(&tree.bodies);
        tree.divide(0..sources.len(), (low + high) / 2.0, (high - low).amax(), 0);
        tree
    }

    /// Adds the cell that has these bodies, and then all the cells within it. Returns its monopole.
    fn divide(&mut self, range: Range<usize>, middle: Vec3, side: f64, depth: u32) -> Source {
        let (index, bodies) = (self.cells.len(), range.start as u32..range.end as u32);
        let mut whole = Source { position: Vec3::zeros(), strength: 0.0 };
        self.cells.push(Cell { monopole: whole, reach_squared: 0.0, bodies, next: 0 });
        let mut add = |part: Source| {
            whole.position += part.position * part.strength;
            whole.strength += part.strength;
        };
        if range.len() <= LEAF || depth == DEEPEST {
            self.bodies[range].iter().for_each(|(source, _)| add(*source));
        } else {
            // Each halving along one axis puts the bodies on its lower side first.
            let mut starts = [range.start; 9];
            starts[8] = range.end;
            for (axis, width) in [(2, 8), (1, 4), (0, 2)] {
                for first in (0..8).step_by(width) {
                    let part = &mut self.bodies[starts[first]..starts[first + width]];
                    starts[first + width / 2] = starts[first] + partition(part, axis, middle[axis]);
                }
            }
            for octant in (0..8).filter(|&octant| starts[octant] < starts[octant + 1]) {
                let shift = Vec3::from_fn(|axis, _| if octant >> axis & 1 == 0 { -side } else { side }) / 4.0;
                add(self.divide(starts[octant]..starts[octant + 1], middle + shift, side / 2.0, depth + 1));
            }
        }
        whole.position /= whole.strength;
        // A centre of mass may be far from the middle. Adding that distance keeps every body from taking its own
        // cell as a whole, for any opening angle up to 1.
        let (reach, next) = (side / self.opening + (whole.position - middle).norm(), self.cells.len() as u32);
        let cell = &mut self.cells[index];
        (cell.monopole, cell.reach_squared, cell.next) = (whole, reach * reach, next);
        whole
    }
}

/// The lowest and the highest corner of the box round some bodies.
pub fn corners(bodies: &[(Source, u32)]) -> [Vec3; 2] {
    let places = || bodies.iter().map(|(source, _)| source.position);
    [Vec3::inf, Vec3::sup].map(|end| places().reduce(|a, b| end(&a, &b)).unwrap_or_default())
}

/// Puts first the bodies that are below a `limit` along an axis, and counts them.
fn partition(bodies: &mut [(Source, u32)], axis: usize, limit: f64) -> usize {
    let mut count = 0;
    for index in 0..bodies.len() {
        let is_below = bodies[index].0.position[axis] < limit;
        bodies.swap(count, index);
        count += usize::from(is_below);
    }
    count
}
