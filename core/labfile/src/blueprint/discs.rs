//! The `discs` of a lab file: seeded copies of one body, on circular orbits round another.

use std::f64::consts::TAU;

use forcelab_sdk::{Shape, Vec3, libm};
use forcelab_wording::{Problem, problem};

use super::builder::Builder;
use super::laws::LawKind;
use super::numbers::{Allowed, place_of};
use crate::syntax::{Disc, Force};

impl Builder<'_> {
    /// Gives each body a radius of its own, at even spaces, and a `random` angle. Its speed is that of a circle
    /// round the central body and the bodies inside it, as if they were all at the centre.
    pub(super) fn fill_disc(&mut self, disc: &Disc, random: &mut dyn FnMut() -> f64) -> Result<(), Problem> {
        let (model, count) =
            (self.copied_body(&disc.body)?, self.count_of_copies(&disc.count, Allowed::NotNegative)?);
        let center = self.bodies[self.find(&disc.around)?].1;
        let inner = self.number(&disc.radii[0], "radii", Allowed::Positive)?;
        let outer = self.number(&disc.radii[1], "radii", Allowed::Positive)?;
        let axis = disc.axis.as_ref().map_or(Ok(Vec3::z()), |axis| self.direction(axis, "axis"))?;
        let law = self.document.file.forces.iter().find(|force| matches!(force, Force::Gravitation { .. }));
        let (g, softening) = match law.map(|law| self.law(law)).transpose()?.map(|law| law.kind) {
            Some(LawKind::Gravitation { g, softening, .. }) if g > 0.0 && !center.shape().is_endless() => {
                (g, softening)
            }
            _ => return self.refuse(disc.around.place, problem!(disc_needs_gravitation)),
        };
        if model.fixed || model.shape() != Shape::Point {
            return self.refuse(disc.body.shape.place, problem!(disc_wrong_body));
        } else if outer < inner {
            return self.refuse(disc.radii[1].place, problem!(disc_radii_reversed));
        } else if let Some(written) =
            disc.axis.as_ref().filter(|_| self.document.file.planar && axis.xy().amax() > 0.0)
        {
            return self.refuse(place_of(written), problem!(planar_body_leaves_plane, field = "axis"));
        }

        let first = axis.cross(&Vec3::ith(axis.iamin(), 1.0)).normalize();
        let second = axis.cross(&first);
        for number in 0..count as usize {
            let (radius, angle) = (inner + (outer - inner) * (number as f64 + 0.5) / count, TAU * random());
            let outwards = first * libm::cos(angle) + second * libm::sin(angle);
            let mass = center.mass + model.mass * number as f64;
            let softened = radius * radius + softening * softening;
            let speed = radius * (g * mass / (softened * softened.sqrt())).sqrt();
            let mut body = model.at(model.position + center.position + outwards * radius);
            body.velocity += center.velocity + axis.cross(&outwards) * speed;
            self.add_copy(&disc.body, body, number + 1)?;
        }
        Ok(())
    }
}
