//! Gravitation among many bodies, in which a far cell of an [`Octree`] pulls as one mass. That takes N·log N
//! terms where all pairs take N², and leaves an error that grows with the opening angle.
//!
//! Neighbours see nearly the same cells, so a group of them walks the tree once and shares one list of sources
//! (J. Barnes, *J. Comput. Phys.* 87, 161, 1990). A body's sum has the same order on any threads and processor.

use forcelab_engine::lanes::{Arch, Eight, Part, Simd, Vectors, WithSimd};
use forcelab_sdk::Vec3;
use rayon::prelude::*;

use super::all_pairs::{Constants, Source, Sums, WORTH_THREADS};
use super::octree::{Cell, Octree, corners};

/// A group is the largest cell with no more bodies than this.
const GROUP: usize = 128;

/// This fills a lane that has no source. It is too far away to coincide with any body.
const NOTHING: Source = Source { position: Vec3::new(1e150, 0.0, 0.0), strength: 0.0 };

/// Eight sources.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Block {
    position: [Eight; 3],
    strength: Eight,
}

/// The sources that pull on a group.
#[derive(Default)]
struct List {
    blocks: Vec<Block>,
    count: usize,
}

impl List {
    #[inline]
    fn push(&mut self, source: &Source) {
        if self.count.is_multiple_of(8) {
            self.blocks.push(Block {
                position: <[f64; 3]>::from(NOTHING.position).map(|part| [part; 8]),
                strength: [0.0; 8],
            });
        }
        self.set(self.count, source);
        self.count += 1;
    }

    #[inline]
    fn set(&mut self, index: usize, source: &Source) {
        let (block, lane) = (&mut self.blocks[index / 8], index % 8);
        (0..3).for_each(|axis| block.position[axis][lane] = source.position[axis]);
        block.strength[lane] = source.strength;
    }

    /// Lists the bodies of a `group` first, and then every other body, alone or within a cell.
    fn gather(&mut self, tree: &Octree, group: &Cell) {
        self.blocks.clear();
        self.count = 0;
        bodies_of(tree, group).iter().for_each(|(source, _)| self.push(source));
        let ([low, high], mut index) = (corners(bodies_of(tree, group)), 0);
        while let Some(cell) = tree.cells.get(index) {
            let place = cell.monopole.position;
            let gap = (low - place).sup(&(place - high)).sup(&Vec3::zeros());
            if std::ptr::eq(cell, group) {
                // Its bodies are in the list already.
            } else if gap.norm_squared() > cell.reach_squared {
                self.push(&cell.monopole);
            } else if cell.next as usize == index + 1 {
                bodies_of(tree, cell).iter().for_each(|(source, _)| self.push(source));
            } else {
                index += 1;
                continue;
            }
            index = cell.next as usize;
        }
    }
}

fn bodies_of<'a>(tree: &'a Octree, cell: &Cell) -> &'a [(Source, u32)] {
    &tree.bodies[cell.bodies.start as usize..cell.bodies.end as usize]
}

/// The forces on the first `moving` of the `sources`, and their energy. The other sources are summed exactly.
pub fn sum(sources: &[Source], moving: usize, constants: Constants, opening: f64, width: Arch) -> Sums {
    let (tree, mut fixed) = (Octree::new(&sources[..moving], opening), List::default());
    sources[moving..].iter().for_each(|source| fixed.push(source));
    let (mut groups, mut index) = (Vec::new(), 0);
    while let Some(cell) = tree.cells.get(index) {
        let is_group = cell.bodies.len() <= GROUP || cell.next as usize == index + 1;
        groups.extend(is_group.then_some(cell));
        index = if is_group { cell.next as usize } else { index + 1 };
    }

    let pull = |list: &List, at: Vec3| {
        width.dispatch(Pull { blocks: &list.blocks, at, softening_squared: constants.softening_squared })
    };
    let of_group = |list: &mut List, group: &Cell| -> Vec<(Vec3, f64)> {
        list.gather(&tree, group);
        let of_body = |(own, (source, _)): (usize, &(Source, u32))| {
            list.set(own, &NOTHING);
            let (field, potential) = pull(list, source.position);
            list.set(own, source);
            let (more, outer) =
                if fixed.count > 0 { pull(&fixed, source.position) } else { Default::default() };
            // Two moving bodies share the energy of their pair.
            let factor = constants.coupling * source.strength;
            ((field + more) * factor, (potential / 2.0 + outer) * factor)
        };
        bodies_of(&tree, group).iter().enumerate().map(of_body).collect()
    };
    let answers: Vec<_> = match moving < WORTH_THREADS {
        true => groups.iter().map(|group| of_group(&mut List::default(), group)).collect(),
        false => groups.par_iter().map_init(List::default, |list, group| of_group(list, group)).collect(),
    };
    let mut sums = Sums { forces: vec![Vec3::zeros(); moving], energy: 0.0 };
    for ((_, index), (force, energy)) in tree.bodies.iter().zip(answers.into_iter().flatten()) {
        sums.forces[*index as usize] = force;
        sums.energy += energy;
    }
    sums
}

/// The sums Σ m·offset/d³ and Σ m/d at one place.
struct Pull<'a> {
    blocks: &'a [Block],
    at: Vec3,
    softening_squared: f64,
}

impl WithSimd for Pull<'_> {
    type Output = (Vec3, f64);

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> Self::Output {
        let (mut fields, mut potentials) = ([Eight::default(); 3], Eight::default());
        for part in Part::all(simd) {
            let here = Vectors([part.repeat(self.at.x), part.repeat(self.at.y), part.repeat(self.at.z)]);
            let (zero, one, softening) =
                (part.repeat(0.0), part.repeat(1.0), part.repeat(self.softening_squared));
            let (mut field, mut potential) = (Vectors([zero; 3]), zero);
            for block in self.blocks {
                let offset = here - part.load_vectors(&block.position);
                let nearness = one / (offset.dot(offset) + softening).sqrt();
                let term = part.load(&block.strength) * nearness;
                (field, potential) = (field + offset * (term * (nearness * nearness)), potential + term);
            }
            part.store_vectors(&mut fields, field);
            part.store(&mut potentials, potential);
        }
        (fields.map(|lanes| lanes.iter().sum()).into(), potentials.iter().sum())
    }
}
