//! One droplet: how it flies, and what it does at a surface.

use forcelab_sdk::libm;
use forcelab_sdk::prelude::*;
use rand::RngExt;
use serde::{Deserialize, Serialize};

/// The normal of a splash is tilted by adding a random vector up to this long.
const TILT: f64 = 0.9;

/// A droplet that slides on a surface loses speed at this rate, in 1/s.
const WET_DRAG: f64 = 2.5;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Droplet {
    pub position: Vec3,
    pub velocity: Vec3,
    /// When it left the muzzle, in s.
    pub born: f64,
    pub color: [u8; 4],
    /// Whether it has met nothing yet, and so is still part of the jet.
    pub in_jet: bool,
}

/// The laws that all droplets obey during one step.
pub struct Nature {
    /// A droplet's mass, in kg.
    pub mass: f64,
    gravity: Vec3,
    /// The world's drag coefficients, divided by a droplet's mass.
    drag: Drag,
    splash_speed: f64,
    bounce: f64,
    scatter: f64,
    /// The fraction of its speed that a sliding droplet keeps through the step.
    sliding: f64,
}

/// The mass of a droplet, in kg.
pub fn mass(params: &Params) -> f64 {
    params.number("droplet_mass") / 1000.0
}

impl Nature {
    pub fn new(world: &World) -> Nature {
        let mass = mass(world.params);
        Nature {
            mass,
            gravity: world.gravity,
            drag: Drag { linear: world.drag.linear / mass, quadratic: world.drag.quadratic / mass },
            splash_speed: world.params.number("splash_speed"),
            bounce: world.params.number("bounce"),
            scatter: world.params.number("scatter"),
            sliding: libm::exp(-WET_DRAG * world.dt),
        }
    }

    // ANCHOR: laws
    /// The position and velocity after flying for a time `h`.
    ///
    /// Drag is taken at the new velocity, so no drag is too strong for the step. The position
    /// moves by the mean velocity, which is exact under gravity alone.
    pub fn fly(&self, position: Vec3, velocity: Vec3, h: f64) -> (Vec3, Vec3) {
        let rate = self.drag.linear + self.drag.quadratic * velocity.norm();
        let after = (velocity + self.gravity * h) / (1.0 + rate * h);
        (position + (velocity + after) * (h / 2.0), after)
    }

    /// The velocity with which a droplet leaves a surface. Both are as seen from the surface.
    pub fn rebound(&self, velocity: Vec3, normal: Vec3, is_sliding: bool, random: &mut impl RngExt) -> Vec3 {
        let approach = -velocity.dot(&normal);
        if approach <= 0.0 {
            velocity
        } else if approach > self.splash_speed {
            let ideal = velocity + normal * (2.0 * approach);
            let tilted = (normal + in_ball(random) * TILT).normalize();
            self.bounce * ideal + self.scatter * velocity.norm() * tilted
        } else {
            (velocity + normal * approach) * if is_sliding { self.sliding } else { 1.0 }
        }
    }
    // ANCHOR_END: laws
}

/// A random point in a ball of radius 1.
pub fn in_ball(random: &mut impl RngExt) -> Vec3 {
    loop {
        let point = Vec3::from_fn(|_, _| random.random_range(-1.0..1.0));
        if point.norm_squared() <= 1.0 {
            return point;
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    const WATER: Nature = Nature {
        mass: 1.0,
        gravity: vec3(0.0, -10.0, 0.0),
        drag: Drag { linear: 0.0, quadratic: 0.0 },
        splash_speed: 4.0,
        bounce: 0.2,
        scatter: 0.1,
        sliding: 0.5,
    };

    fn random() -> impl RngExt {
        rand_pcg::Pcg64::seed_from_u64(1)
    }

    #[test]
    fn slow_droplet_clings_and_slides() {
        let arrival = vec3(6.0, -3.9, 0.0);
        assert_eq!(WATER.rebound(arrival, Vec3::y(), false, &mut random()), vec3(6.0, 0.0, 0.0));
        assert_eq!(WATER.rebound(arrival, Vec3::y(), true, &mut random()), vec3(3.0, 0.0, 0.0));
        assert_eq!(WATER.rebound(-arrival, Vec3::y(), true, &mut random()), -arrival);
    }

    #[test]
    fn splash_blends_the_ideal_bounce_with_a_tilted_normal_at_its_speed() {
        let (mut random, mut sum) = (random(), Vec3::zeros());
        for _ in 0..10_000 {
            let after = WATER.rebound(vec3(6.0, -8.0, 0.0), Vec3::y(), false, &mut random);
            let tilted = (after - 0.2 * vec3(6.0, 8.0, 0.0)) / (0.1 * 10.0);
            assert!((tilted.norm() - 1.0).abs() < 1e-12 && tilted.xz().norm() <= TILT && tilted.y > 0.0);
            sum += tilted;
        }
        // The tilts favour no side. For a ball of tilts of radius t, the mean cosine is 1 − t²/5.
        assert!((sum / 10_000.0 - Vec3::y() * (1.0 - TILT * TILT / 5.0)).norm() < 0.015, "{sum}");
    }

    #[test]
    fn falling_droplet_reaches_its_terminal_speed_however_long_the_step() {
        let nature = Nature { drag: Drag { linear: 500.0, quadratic: 0.0 }, ..WATER };
        let (_, velocity) = (0..20).fold((Vec3::zeros(), Vec3::x()), |(x, v), _| nature.fly(x, v, 0.1));
        assert!((velocity - vec3(0.0, -10.0 / 500.0, 0.0)).norm() < 1e-12);
    }
}
