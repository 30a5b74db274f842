//! The `regions` of a lab file: boxes of space filled with seeded copies of one body.

use std::collections::HashSet;
use std::f64::consts::TAU;

use forcelab_sdk::{Vec3, libm, vec3};
use forcelab_wording::{Problem, problem};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;

use super::builder::Builder;
use super::numbers::{Allowed, place_of};
use crate::limits::MOST_BODIES;
use crate::syntax::{Number, Region};

impl Builder<'_> {
    /// How many copies to make of a body, if there is room for them in the file.
    pub(super) fn count_of_copies(&self, written: &Number, allowed: Allowed) -> Result<f64, Problem> {
        let count = self.number(written, "count", allowed)?;
        if count.fract() != 0.0 {
            return self.refuse(written.place, problem!(count_not_whole, count));
        } else if count + (self.bodies_elsewhere + self.bodies.len()) as f64 > MOST_BODIES as f64 {
            return self.refuse(written.place, problem!(region_too_many, most_bodies = MOST_BODIES));
        }
        Ok(count)
    }

    /// Cuts the region into cells, and puts each body at a random place in a random cell of its
    /// own. So none overlap, however full the region is. Each region of a scene has its own `stream` of random
    /// numbers.
    pub(super) fn fill_region(&mut self, region: &Region, seed: u64, stream: u128) -> Result<(), Problem> {
        let random: &mut dyn FnMut() -> f64 = &mut random_numbers(seed, stream);
        let (model, count) =
            (self.copied_body(&region.body)?, self.count_of_copies(&region.count, Allowed::NotNegative)?);
        let size = self.vector(&region.size, "size", Allowed::NotNegative)?;
        let center = self.vector_or(&region.center, Vec3::zeros(), "center")?;
        let speed = self.number_or(&region.speed, 0.0, "speed", Allowed::NotNegative)?;
        if model.shape().is_endless() || (model.fixed && speed > 0.0) {
            return self.refuse(region.body.shape.place, problem!(region_wrong_body));
        }

        let width = 2.0 * model.shape().outer_radius();
        let cells = size.map(|side| if side == 0.0 { 1.0 } else { (side / width).floor().clamp(1.0, 1e5) });
        if cells.product() < count {
            return self
                .refuse(place_of(&region.size), problem!(region_too_small, room = cells.product(), count));
        }
        let (pitch, mut taken) = (size.component_div(&cells), HashSet::new());
        let play = pitch.map(|pitch| (pitch - width).max(0.0));
        while (taken.len() as f64) < count {
            let cell = cells.map(|cells| (random() * cells).floor());
            if !taken.insert(cell.map(|index| index as u32)) {
                continue;
            }
            let jitter = play.map(|play| play * (random() - 0.5));
            let mut body = model.at(model.position + center - size / 2.0
                + cell.add_scalar(0.5).component_mul(&pitch)
                + jitter);
            body.velocity +=
                heading(if self.document.file.planar { size.xy().push(0.0) } else { size }, random) * speed;
            self.add_copy(&region.body, body, taken.len())?;
        }
        Ok(())
    }
}

/// Random numbers from 0 up to 1. They are made from the generator's raw bits, which no later version of the
/// generator may change.
pub(super) fn random_numbers(seed: u64, stream: u128) -> impl FnMut() -> f64 {
    let mut generator = Pcg64::new(seed.into(), stream);
    move || (generator.next_u64() >> 11) as f64 / (1_u64 << 53) as f64
}

/// A random unit vector. In a region with no thickness it lies within the region.
fn heading(size: Vec3, random: &mut dyn FnMut() -> f64) -> Vec3 {
    let (height, angle) = (2.0 * random() - 1.0, TAU * random());
    let across = (1.0 - height * height).sqrt();
    let anywhere = vec3(across * libm::cos(angle), height, across * libm::sin(angle));
    anywhere
        .zip_map(&size, |part, side| if side > 0.0 { part } else { 0.0 })
        .try_normalize(0.0)
        .unwrap_or(anywhere)
}
