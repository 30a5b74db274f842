//! Which patch goes in which lane of which batch, and what all kinds of batch work on.
//!
//! Patches that share no moving body do not disturb each other, so they can go in one batch. Each
//! patch goes in the first batch with room that comes after those of its bodies' earlier patches.
//! Every body so meets its patches in the same order as in the plain solver, and the answer is the same.

use forcelab_sdk::Vec3;

use crate::contact::patch::Contacts;
use crate::lanes::{Eight, Lanes, Padded, Part, Simd};

#[derive(Default)]
pub struct Batches {
    /// Each patch's index, and eight times its batch plus its lane.
    pub seats: Vec<(usize, usize)>,
    /// The two bodies in each lane of each batch. A lane that is not used joins the fixed body to itself.
    pub pairs: Vec<[[u32; 8]; 2]>,
    /// The patches whose fixed body is driven. Each has a body of its own after the fixed one, which carries the drive.
    pub driven: Vec<usize>,
    pub state: State,
}

/// All that an iteration changes.
#[derive(Default)]
pub struct State {
    /// Four entries for each batch, and then one for each of the batches of corners.
    pub impulses: Vec<Eight>,
    pub velocities: Vec<Padded>,
    pub spins: Vec<Padded>,
}

impl Batches {
    pub fn find_seats(&mut self, fixed: usize, contacts: &Contacts, chosen: &[usize]) {
        self.seats.clear();
        self.pairs.clear();
        self.driven.clear();
        // The first batch that each body may join.
        let mut earliest = vec![0; fixed + 1];
        // How many lanes each batch has filled, and a later batch to try once it is full.
        let mut filling: Vec<(usize, usize)> = Vec::new();
        for &index in chosen {
            let [a, b] = contacts.patches[index].pair.map(|body| body.min(fixed));
            let first = earliest[a].max(earliest[b]);
            let mut batch = first;
            while let Some(&(8, later)) = filling.get(batch) {
                batch = later;
            }
            if batch == filling.len() {
                filling.push((0, batch + 1));
                self.pairs.push([[fixed as u32; 8]; 2]);
            }
            // The next search from here can skip the full batches.
            filling[first].1 = filling[first].1.max(batch);
            (earliest[a], earliest[b], earliest[fixed]) = (batch + 1, batch + 1, 0);
            let lane = filling[batch].0;
            let is_driven = b == fixed && contacts.patches[index].is_driven();
            self.driven.extend(is_driven.then_some(index));
            let b = if is_driven { fixed + self.driven.len() } else { b };
            (self.pairs[batch][0][lane], self.pairs[batch][1][lane]) = (a as u32, b as u32);
            self.seats.push((index, 8 * batch + lane));
            filling[batch].0 += 1;
        }
    }
}

/// The squares of what one iteration has changed, added up in each lane.
#[derive(Default)]
pub struct Change {
    /// Each impulse's square over its bodies' reduced mass.
    pub energies: Eight,
    /// Each impulse's square over the square of that mass, which is the square of a speed.
    pub speeds: Eight,
}

impl Change {
    #[inline(always)]
    pub fn add<S: Simd>(&mut self, part: Part<S>, squared_impulse: Lanes<S>, [a, b]: &[Eight; 2]) {
        let response = part.load(a) + part.load(b);
        let energy = squared_impulse * response;
        let sums = (part.load(&self.energies) + energy, part.load(&self.speeds) + energy * response);
        part.store(&mut self.energies, sums.0);
        part.store(&mut self.speeds, sums.1);
    }
}

pub fn put(eights: &mut [Eight; 3], lane: usize, vector: Vec3) {
    (eights[0][lane], eights[1][lane], eights[2][lane]) = (vector.x, vector.y, vector.z);
}
