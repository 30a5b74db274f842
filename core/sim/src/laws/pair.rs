//! Any potential energy U(r) between every two bodies whose centres are a distance r apart:
//!
//! ```text
//! repulsion = −dU/dr
//! ```
//!
//! The pairs that are within reach are gathered into batches, and the formula is run on a whole batch at once.

use std::array::from_fn;
use std::cell::{Ref, RefCell};

use forcelab_labfile::formula::Program;
use forcelab_sdk::prelude::*;

use super::local::only_if;

/// The number of pairs in a batch.
const LANES: usize = 32;

pub struct Pair {
    pub label: String,
    /// The body that each pair must include, if there is one.
    pub on: Option<BodyId>,
    /// U and dU/dr.
    pub energy: Program,
    pub reach: f64,
    pub uses_time: bool,
    pub last: RefCell<Reckoning>,
}

#[derive(Clone, Copy, PartialEq)]
struct Particle {
    position: Vec3,
    mass: f64,
    charge: f64,
    /// Of two, the one with the lower rank has m1 and q1.
    rank: Option<usize>,
}

/// A step asks for the forces and then for the energy at one place, so the last sums are kept.
#[derive(Default)]
pub struct Reckoning {
    time: f64,
    particles: Vec<Particle>,
    /// How many of the particles move.
    moving: usize,
    forces: Vec<Vec3>,
    energy: f64,
    registers: Vec<[f64; LANES]>,
}

/// Pairs of one first particle with some others.
struct Batch {
    first: usize,
    others: [usize; LANES],
    squared_distances: [f64; LANES],
    count: usize,
}

impl Pair {
    fn reckon(&self, scene: &Scene) -> Ref<'_, Reckoning> {
        let particle = |body: &Body| Particle {
            position: body.position,
            mass: body.mass,
            charge: body.charge,
            rank: (self.on != Some(body.id)).then_some(body.id.slot()),
        };
        // A plane is endless, so it has no centre. It is also fixed, so the moving bodies keep their indices.
        let present = || scene.all().iter().filter(|body| !body.shape().is_endless()).map(particle);
        let (mut last, time) = (self.last.borrow_mut(), if self.uses_time { scene.time } else { 0.0 });
        if (last.time, last.moving) != (time, scene.moving().len())
            || !present().eq(last.particles.iter().copied())
        {
            (last.time, last.moving) = (time, scene.moving().len());
            last.particles.clear();
            last.particles.extend(present());
            self.sum(&mut last);
        }
        drop(last);
        self.last.borrow()
    }

    /// Sums over the pairs of which at least one moves.
    fn sum(&self, sums: &mut Reckoning) {
        let (count, limit) = (sums.particles.len(), self.reach * self.reach);
        sums.energy = 0.0;
        sums.forces.clear();
        sums.forces.resize(count, Vec3::zeros());
        sums.registers.resize(self.energy.registers(), [0.0; LANES]);
        let chosen = sums.particles.iter().position(|particle| particle.rank.is_none());
        let firsts = match (self.on, chosen) {
            (None, _) => 0..sums.moving,
            (Some(_), chosen) => chosen.map_or(0..0, |index| index..index + 1),
        };
        for first in firsts {
            let others = match chosen {
                None => first + 1..count,
                Some(_) => 0..if first < sums.moving { count } else { sums.moving },
            };
            let mut batch =
                Batch { first, others: [first; LANES], squared_distances: [1.0; LANES], count: 0 };
            let here = sums.particles[first].position;
            for other in others {
                let squared = (here - sums.particles[other].position).norm_squared();
                (batch.others[batch.count], batch.squared_distances[batch.count]) = (other, squared);
                batch.count += usize::from(squared < limit && other != first);
                if batch.count == LANES {
                    self.add(&mut batch, sums);
                }
            }
            if batch.count > 0 {
                self.add(&mut batch, sums);
            }
        }
    }

    /// Adds a batch to the sums, and empties it.
    fn add(&self, batch: &mut Batch, sums: &mut Reckoning) {
        let Reckoning { time, particles, forces, energy, registers, .. } = sums;
        let (first, distances) = (&particles[batch.first], batch.squared_distances.map(f64::sqrt));
        let of_pair = |place: usize, property: fn(&Particle) -> f64| {
            from_fn(|lane| {
                let other = &particles[batch.others[lane]];
                property(if first.rank < other.rank { [first, other] } else { [other, first] }[place])
            })
        };
        // The numbers are those of `PAIR_VARIABLES`.
        self.energy.run(registers, &|number| match number {
            0 => distances,
            1 | 2 => of_pair(number - 1, |particle| particle.mass),
            3 | 4 => of_pair(number - 3, |particle| particle.charge),
            _ => [*time; LANES],
        });
        let [energies, slopes] = [0, 1].map(|formula| &registers[self.energy.output(formula)]);
        // Two bodies may be at one point, if the energy is flat there.
        let factors: [f64; LANES] =
            from_fn(|lane| if slopes[lane] == 0.0 { 0.0 } else { -slopes[lane] / distances[lane] });
        let (mut own_force, mut own_energy) = (Vec3::zeros(), 0.0);
        for (lane, &other) in batch.others[..std::mem::take(&mut batch.count)].iter().enumerate() {
            let force = (first.position - particles[other].position) * factors[lane];
            (own_force, own_energy) = (own_force + force, own_energy + energies[lane]);
            forces[other] -= force;
        }
        forces[batch.first] += own_force;
        *energy += own_energy;
    }
}

impl Force for Pair {
    fn info(&self) -> Info {
        Info::new(&self.label).force(&self.label, Depends::POSITION | only_if(self.uses_time, Depends::TIME))
    }

    fn forces(&self, scene: &Scene, forces: &mut Forces) {
        let (reckoning, forces) = (self.reckon(scene), forces.labelled(&self.label));
        forces.iter_mut().zip(&reckoning.forces).for_each(|(total, force)| *total += force);
    }

    fn potential(&self, scene: &Scene) -> f64 {
        self.reckon(scene).energy
    }
}
