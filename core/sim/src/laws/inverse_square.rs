//! Newton's gravitation and Coulomb's law, which are one law with two kinds of source s:
//!
//! ```text
//! repulsion = c·s₁·s₂/d²        U = c·s₁·s₂/d
//! ```
//!
//! For charges c = k, so like repels like. For masses c = −G, so all attract. Plummer's *softening* ε puts
//! √(d² + ε²) in the place of d in U, so that two masses can pass through each other.

use std::cell::{Cell, Ref, RefCell};
use std::rc::Rc;

use forcelab_engine::lanes::Arch;
use forcelab_sdk::prelude::*;

use super::all_pairs::{Constants, Source, Sums};
use super::{all_pairs, barnes_hut};
use crate::labels;

/// From this many moving sources on, [`all_pairs`] is the quicker.
const MANY: usize = 48;

/// The law between every two bodies.
pub struct InverseSquare {
    label: String,
    constants: Constants,
    is_of_charges: bool,
    /// The opening angle of the tree, or zero for the exact sum.
    opening: f64,
    /// While this is set, the sum is exact whatever the angle.
    is_exact: Rc<Cell<bool>>,
    last: RefCell<Reckoning>,
}

/// A step asks for the forces and then for the energy at one place, so the last sums are kept.
#[derive(Default)]
struct Reckoning {
    /// The bodies that are sources, by their indices.
    bodies: Vec<usize>,
    sources: Vec<Source>,
    sums: Sums,
    opening: f64,
}

/// Sums over the pairs whose first source is among the first `moving`.
fn sum_plainly(sources: &[Source], moving: usize, constants: Constants, Sums { forces, energy }: &mut Sums) {
    forces.clear();
    forces.resize(moving, Vec3::zeros());
    *energy = 0.0;
    for (a, first) in sources.iter().enumerate().take(moving) {
        for (b, second) in sources.iter().enumerate().skip(a + 1) {
            let offset = first.position - second.position;
            let squared = offset.norm_squared() + constants.softening_squared;
            let own_energy = constants.coupling * first.strength * second.strength / squared.sqrt();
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
        InverseSquare {
            label: labels::GRAVITATION.into(),
            is_of_charges: false,
            ..InverseSquare::coulomb(-g)
        }
    }

    /// Between charges, with Coulomb's k.
    pub fn coulomb(k: f64) -> Self {
        InverseSquare {
            label: labels::COULOMB.into(),
            constants: Constants { coupling: k, softening_squared: 0.0 },
            is_of_charges: true,
            opening: 0.0,
            is_exact: Rc::default(),
            last: RefCell::default(),
        }
    }

    /// The same law under a label of its own, if one is given.
    pub(crate) fn labelled(self, label: Option<String>) -> Self {
        InverseSquare { label: label.unwrap_or(self.label), ..self }
    }

    /// The same law with a softening length.
    pub(crate) fn softened(self, length: f64) -> Self {
        InverseSquare {
            constants: Constants { softening_squared: length * length, ..self.constants },
            ..self
        }
    }

    /// The same law between masses, summed by a tree with this `opening` angle unless the run `is_exact`.
    pub(crate) fn with_tree(self, opening: f64, is_exact: Rc<Cell<bool>>) -> Self {
        InverseSquare { opening, is_exact, ..self }
    }

    #[inline]
    fn strength(&self, body: &Body) -> f64 {
        match self.is_of_charges {
            true => body.charge,
            // A plane is endless, so it has no centre to pull towards. It is also fixed.
            false if body.fixed && body.shape().is_endless() => 0.0,
            false => body.mass,
        }
    }

    fn reckon(&self, scene: &Scene) -> Ref<'_, Reckoning> {
        let source = |body: &Body| Source { position: body.position, strength: self.strength(body) };
        let present =
            || scene.all().iter().map(source).enumerate().filter(|(_, source)| source.strength != 0.0);
        let wanted = if self.is_exact.get() { 0.0 } else { self.opening };
        let mut last = self.last.borrow_mut();
        let Reckoning { bodies, sources, sums, opening } = &mut *last;
        let moving_among = |bodies: &[usize]| bodies.partition_point(|&body| body < scene.moving().len());
        let is_known = present().eq(bodies.iter().copied().zip(sources.iter().copied()));
        if !is_known || moving_among(bodies) != sums.forces.len() || *opening != wanted {
            bodies.clear();
            sources.clear();
            for (body, source) in present() {
                bodies.push(body);
                sources.push(source);
            }
            *opening = wanted;
            match moving_among(bodies) {
                moving @ ..MANY => sum_plainly(sources, moving, self.constants, sums),
                moving if wanted > 0.0 => {
                    *sums = barnes_hut::sum(sources, moving, self.constants, wanted, Arch::new())
                }
                moving => *sums = all_pairs::sum(sources, moving, self.constants, Arch::new()),
            }
        }
        drop(last);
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

    fn scattered(count: usize, scale: f64, strength: fn(f64) -> f64) -> Vec<Source> {
        let source = |number: usize| Source {
            position: Vec3::from_fn(|axis, _| ((3 * number + axis).pow(2) as f64).sin()) * scale,
            strength: strength(number as f64),
        };
        (0..count).map(source).collect()
    }

    /// Checks that a `fast` sum is the plain one but for rounding, with the same bits on any threads and width.
    fn check(sources: &[Source], moving: usize, constants: Constants, fast: impl Fn(Arch) -> Sums + Sync) {
        let (mut plain, sums) = (Sums::default(), fast(Arch::new()));
        sum_plainly(sources, moving, constants, &mut plain);
        let largest = plain.forces.iter().map(Vec3::norm).fold(0.0, f64::max);
        assert_eq!(sums.forces.len(), moving);
        assert!(sums.forces.iter().zip(&plain.forces).all(|(a, b)| (a - b).norm() <= 1e-13 * largest));
        assert!((sums.energy - plain.energy).abs() <= 1e-12 * plain.energy.abs());
        for (threads, width) in
            (1..=3).flat_map(|threads| all_widths().into_iter().map(move |width| (threads, width)))
        {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            assert_eq!(pool.install(|| fast(width)), sums);
        }
    }

    #[test]
    fn fast_sums_equal_the_plain_ones_with_the_same_bits_on_any_threads_and_width() {
        for (count, moving, scale, softening) in
            [(1, 1, 1.0, 0.0), (13, 9, 1e-15, 0.0), (64, 64, 1e11, 1e10), (501, 450, 1.0, 0.0)]
        {
            let sources = scattered(count, scale, f64::cos);
            let constants = Constants { coupling: 3.0, softening_squared: softening * softening };
            check(&sources, moving, constants, |width| all_pairs::sum(&sources, moving, constants, width));
        }
    }

    #[test]
    fn tree_that_opens_every_cell_is_the_plain_sum_even_with_bodies_at_one_point() {
        for (count, moving, scale, softening) in [(50, 50, 1e20, 0.0), (1501, 1450, 1.0, 0.1)] {
            let mut sources = scattered(count, scale, |number| 1.5 + number.cos());
            if softening > 0.0 {
                sources[..200].iter_mut().for_each(|source| source.position = Vec3::repeat(0.3));
            }
            let constants = Constants { coupling: -3.0, softening_squared: softening * softening };
            check(&sources, moving, constants, |width| {
                barnes_hut::sum(&sources, moving, constants, 1e-9, width)
            });
        }
    }
}
