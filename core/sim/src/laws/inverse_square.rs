//! Newton's gravitation and Coulomb's law, which are one law with two kinds of source s:
//!
//! ```text
//! repulsion = c·s₁·s₂/d²        U = c·s₁·s₂/d
//! ```
//!
//! For charges c = k, so like repels like. For masses c = −G, so all attract.

use std::cell::{Ref, RefCell};

use forcelab_engine::lanes::Arch;
use forcelab_sdk::prelude::*;

use super::all_pairs;
use super::all_pairs::{Source, Sums};
use crate::labels;

/// From this many moving sources on, [`all_pairs`] is the quicker.
const MANY: usize = 48;

/// The law between every two bodies.
pub struct InverseSquare {
    label: String,
    constant: f64,
    source: fn(&Body) -> f64,
    last: RefCell<Reckoning>,
}

/// A step asks for the forces and then for the energy at one place, so the last sums are kept.
#[derive(Default)]
struct Reckoning {
    /// The bodies that are sources, by their indices.
    bodies: Vec<usize>,
    sources: Vec<Source>,
    sums: Sums,
}

/// Sums over the pairs whose first source is among the first `moving`.
fn sum_plainly(sources: &[Source], moving: usize, constant: f64, Sums { forces, energy }: &mut Sums) {
    forces.clear();
    forces.resize(moving, Vec3::zeros());
    *energy = 0.0;
    for (a, first) in sources.iter().enumerate().take(moving) {
        for (b, second) in sources.iter().enumerate().skip(a + 1) {
            let offset = first.position - second.position;
            let squared = offset.norm_squared();
            let own_energy = constant * first.strength * second.strength / squared.sqrt();
            let force = offset * (own_energy / squared);
            *energy += own_energy;
            forces[a] += force;
            if let Some(reaction) = forces.get_mut(b) {
                *reaction -= force;
            }
        }
    }
}

impl InverseSquare {
    /// Between masses, with Newton's G.
    pub fn gravitation(g: f64) -> Self {
        // A plane is endless, so it has no centre to pull towards.
        let source = |body: &Body| if body.shape().is_endless() { 0.0 } else { body.mass };
        InverseSquare { label: labels::GRAVITATION.into(), constant: -g, source, last: RefCell::default() }
    }

    /// Between charges, with Coulomb's k.
    pub fn coulomb(k: f64) -> Self {
        InverseSquare {
            label: labels::COULOMB.into(),
            constant: k,
            source: |body| body.charge,
            last: RefCell::default(),
        }
    }

    /// The same law under a label of its own, if one is given.
    pub(crate) fn labelled(self, label: Option<String>) -> Self {
        InverseSquare { label: label.unwrap_or(self.label), ..self }
    }

    fn reckon(&self, scene: &Scene) -> Ref<'_, Reckoning> {
        let source = |body: &Body| Source { position: body.position, strength: (self.source)(body) };
        let present =
            || scene.all().iter().map(source).enumerate().filter(|(_, source)| source.strength != 0.0);
        self.last.replace_with(|last| {
            let Reckoning { mut bodies, mut sources, mut sums } = std::mem::take(last);
            let moving_among = |bodies: &[usize]| bodies.partition_point(|&body| body < scene.moving().len());
            let is_known = present().eq(bodies.iter().copied().zip(sources.iter().copied()));
            if !is_known || moving_among(&bodies) != sums.forces.len() {
                bodies.clear();
                sources.clear();
                for (body, source) in present() {
                    bodies.push(body);
                    sources.push(source);
                }
                match moving_among(&bodies) {
                    moving @ MANY.. => sums = all_pairs::sum(&sources, moving, self.constant, Arch::new()),
                    moving => sum_plainly(&sources, moving, self.constant, &mut sums),
                }
            }
            Reckoning { bodies, sources, sums }
        });
        self.last.borrow()
    }
}

impl Force for InverseSquare {
    fn info(&self) -> Info {
        Info::new(&self.label).force(&self.label, Depends::POSITION)
    }

    fn forces(&self, scene: &Scene, forces: &mut Forces) {
        let (reckoning, forces) = (self.reckon(scene), forces.labelled(&self.label));
        for (&body, force) in reckoning.bodies.iter().zip(&reckoning.sums.forces) {
            forces[body] += force;
        }
    }

    fn potential(&self, scene: &Scene) -> f64 {
        self.reckon(scene).sums.energy
    }
}

#[cfg(test)]
mod tests {
    use forcelab_engine::lanes::all_widths;

    use super::*;

    #[test]
    fn fast_sums_equal_the_plain_ones_with_the_same_bits_on_any_threads_and_width() {
        for (count, moving, scale) in [(1, 1, 1.0), (13, 9, 1e-15), (64, 64, 1e11), (501, 450, 1.0)] {
            let source = |number: usize| Source {
                position: Vec3::from_fn(|axis, _| ((3 * number + axis).pow(2) as f64).sin()) * scale,
                strength: (number as f64).cos(),
            };
            let (sources, mut plain): (Vec<_>, _) = ((0..count).map(source).collect(), Sums::default());
            sum_plainly(&sources, moving, 3.0, &mut plain);

            let fast = all_pairs::sum(&sources, moving, 3.0, Arch::new());
            let largest = plain.forces.iter().map(Vec3::norm).fold(0.0, f64::max);
            assert_eq!(fast.forces.len(), moving);
            assert!(fast.forces.iter().zip(&plain.forces).all(|(a, b)| (a - b).norm() <= 1e-13 * largest));
            assert!((fast.energy - plain.energy).abs() <= 1e-12 * plain.energy.abs());
            for (threads, width) in
                (1..=3).flat_map(|threads| all_widths().into_iter().map(move |width| (threads, width)))
            {
                let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
                assert_eq!(pool.install(|| all_pairs::sum(&sources, moving, 3.0, width)), fast);
            }
        }
    }
}
