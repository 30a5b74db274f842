//! Any potential energy U(r) between every two bodies whose centres are a distance r apart:
//!
//! ```text
//! repulsion = −dU/dr
//! ```
//!
//! The pairs that are within reach are gathered into batches, and the formula is run on a whole batch at once.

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
    /// In a pair, the particle with the lower rank gives the formula its m1 and q1. The body that the law is
    /// `on` has no rank, and so comes first.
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
    /// Each is squared while the batch is being gathered.
    distances: [f64; LANES],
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
        let mut batch = Batch { first: 0, others: [0; LANES], distances: [1.0; LANES] };
        for first in firsts {
            let mut others = match chosen {
                None => first + 1..count,
                Some(_) => 0..if first < sums.moving { count } else { sums.moving },
            };
            batch.first = first;
            while !others.is_empty() {
                let (particles, mut gathered) = (&sums.particles[..], 0);
                let here = particles[first].position;
                while gathered < LANES
                    && let Some(other) = others.next()
                {
                    let squared = (here - particles[other].position).norm_squared();
                    (batch.others[gathered], batch.distances[gathered]) = (other, squared);
                    gathered += usize::from(squared < limit && other != first);
                }
                if gathered > 0 {
                    self.add(&mut batch, gathered, sums);
                }
            }
        }
    }

    /// Adds the first `count` pairs of a batch to the sums.
    fn add(&self, batch: &mut Batch, count: usize, sums: &mut Reckoning) {
        let Reckoning { time, particles, forces, energy, registers, .. } = sums;
        let (first, Batch { others, distances, .. }) = (particles[batch.first], &mut *batch);
        distances.iter_mut().for_each(|distance| *distance = distance.sqrt());
        // The numbers are those of `PAIR_VARIABLES`.
        self.energy.run(registers, &|number, values| match number {
            0 => *values = *distances,
            1..=4 => {
                for (value, other) in values.iter_mut().zip(others.iter().map(|&other| &particles[other])) {
                    let is_first = (first.rank < other.rank) == (number % 2 == 1);
                    let particle = if is_first { &first } else { other };
                    *value = if number <= 2 { particle.mass } else { particle.charge };
                }
            }
            _ => values.fill(*time),
        });
        let [energies, slopes] = [0, 1].map(|formula| &registers[self.energy.output(formula)]);
        let (mut own_force, mut own_energy) = (Vec3::zeros(), 0.0);
        for (lane, &other) in others[..count].iter().enumerate() {
            // Two bodies may be at one point, if the energy is flat there.
            let factor = if slopes[lane] == 0.0 { 0.0 } else { -slopes[lane] / distances[lane] };
            let force = (first.position - particles[other].position) * factor;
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
