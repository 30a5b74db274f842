//! Looks for the cause when the energy leaps in a scene that has typed potentials.
//!
//! A solver sees a potential only through its slope. So it misses a jump in U altogether, and it steps across a
//! wall or a pole that is narrower than one step. Either shows in U along the straight way that the bodies have
//! come: its third difference, which is zero for a parabola, is then as large as the energy itself.

use forcelab_sdk::Body;
use forcelab_sdk::hosting::Bodies;
use forcelab_wording::problem;

use super::Simulation;
use super::diagnosis::failure_at;
use crate::figures::moment;
use crate::{Failure, Totals};

/// A jump counts if it is this fraction of the scene's energy.
const JUMP: f64 = 1e-3;

/// A smooth potential is too steep for the step if its third difference is this fraction of that energy.
const STEEP: f64 = 0.05;

/// What is still rough when the way has been halved this often is a jump or a pole.
const HALVINGS: usize = 36;

impl Simulation {
    /// Ends the run if a potential has jumped, and warns if one was too steep, in the step that began at
    /// `time` and ended with these `totals`.
    pub(super) fn check_leap(&mut self, time: f64, totals: &Totals) -> Result<(), Failure> {
        let leap = (totals.energy() - self.energy).abs();
        let scale = self.energy_scale.max(totals.energy_scale() - leap);
        if !self.field.has_typed_potential || leap <= JUMP * scale {
            return Ok(());
        }
        let moving = self.store.moving;
        let roughness = |[from, to]: [f64; 2]| {
            let [a, b, c, d] = [0.0, 1.0, 2.0, 3.0]
                .map(|third| self.potential_along(time, [from + (to - from) * third / 3.0; 2], 0));
            let difference = (d - a - 3.0 * (c - b)).abs();
            if difference.is_nan() { f64::INFINITY } else { difference }
        };
        // Rounding in U is no jump, even in a scene that has no energy to speak of.
        let least = (JUMP * scale).max(1e-3 * leap);
        let (whole, mut part) = (roughness([0.0, 1.0]), [0.0, 1.0]);
        let mut rough = whole;
        for _ in 0..HALVINGS {
            if rough > least {
                let middle = (part[0] + part[1]) / 2.0;
                let [first, second] =
                    [[part[0], middle], [middle, part[1]]].map(|half| (roughness(half), half));
                (rough, part) = if first.0 > second.0 { first } else { second };
            }
        }
        if rough <= least && whole <= (STEEP * scale).max(least) {
            return Ok(());
        }

        // The body to name is found by halving too: those before an index cross the rough part, and the rest wait.
        let (mut first, mut last) = (0, moving);
        while last - first > 1 {
            let middle = (first + last) / 2;
            let [a, b, c] = [first, middle, last].map(|crossed| self.potential_along(time, part, crossed));
            *(if (b - a).abs() >= (c - b).abs() { &mut last } else { &mut first }) = middle;
        }
        let body = self.store.name_of(first);
        if rough > least {
            return Err(failure_at(time, problem!(potential_jumps, when = moment(time), body)));
        }
        self.observer.warn(problem!(potential_too_steep, body));
        Ok(())
    }

    /// U with the moving bodies at a fraction of their way through the last step. Those with an index under
    /// `crossed` are at the second of the two `fractions`, and the rest at the first.
    fn potential_along(&self, time: f64, fractions: [f64; 2], crossed: usize) -> f64 {
        let mut all = self.store.bodies.clone();
        for (index, (body, before)) in all.iter_mut().zip(&self.observer.before).enumerate() {
            let (fraction, Body { position, rotation, .. }) =
                (fractions[usize::from(index < crossed)], *body);
            body.position = before.position.lerp(&position, fraction);
            body.rotation = before.rotation.try_slerp(&rotation, fraction, 0.0).unwrap_or(rotation);
        }
        self.field.potential(time, Bodies { all: &all, ..self.store.bodies() })
    }
}
