//! The rules of flocking, each as an acceleration (after C. Reynolds, 1987).
//!
//! A neighbour at a distance d counts with the weight w = (1 − d²/sight²)², which fades to
//! nothing at the edge of sight. A force that jumped there would cost every integrator its order.
//! Means ⟨…⟩ are taken with those weights, and include the boid itself with a weight of 1.

use forcelab_sdk::libm;
use forcelab_sdk::prelude::*;

use crate::grid;

/// The corners of the space that the boids try to stay in, in m.
pub const BOUNDS: [Vec3; 2] = [vec3(-8.0, 1.6, -5.5), vec3(8.0, 5.0, 5.5)];

/// In a larger flock than this, sight and space shrink so that a boid has about as many neighbours.
/// Otherwise the cost would grow as the square of their number.
const THRONG: f64 = 500.0;

/// Sight and space shrink as this power of the number of boids. The power would be 1/3 in open air and 1/2
/// on a sheet, and the space within the bounds is between the two.
const SHRINKING: f64 = 0.45;

pub struct Rules {
    cohesion: f64,
    separation: f64,
    alignment: f64,
    robot: f64,
    bounds: f64,
    speed_limit: f64,
    thrust: f64,
    pub sight: f64,
    pub space: f64,
    cruise: f64,
    top_speed: f64,
}

/// Sums over one boid's neighbours.
#[derive(Clone, Copy, Default)]
struct Seen {
    /// Σ w, Σ w·(the neighbour's position − the boid's), and the same for velocity.
    weight: f64,
    offset: Vec3,
    velocity: Vec3,
    /// Σ (1 − d/space)² times the unit vector away from each neighbour that is within `space`.
    crowding: Vec3,
}

impl Seen {
    fn add(&mut self, weight: f64, offset: Vec3, velocity: Vec3) {
        self.weight += weight;
        self.offset += offset;
        self.velocity += velocity;
    }
}

impl Rules {
    /// The rules for a flock of `count` boids.
    pub fn new(params: &Params, count: usize) -> Rules {
        let (number, shrinking) =
            (|name| params.number(name), libm::pow(THRONG / count as f64, SHRINKING).min(1.0));
        Rules {
            cohesion: number("cohesion"),
            separation: number("separation"),
            alignment: number("alignment"),
            robot: number("robot"),
            bounds: number("bounds"),
            speed_limit: number("speed_limit"),
            thrust: number("thrust"),
            sight: shrinking * number("sight"),
            space: shrinking * number("space"),
            cruise: number("cruise"),
            top_speed: number("top_speed"),
        }
    }

    /// w, for a neighbour at this offset.
    pub fn weight(&self, offset: Vec3) -> f64 {
        (1.0 - offset.norm_squared() * self.sight.powi(-2)).max(0.0).powi(2)
    }

    // ANCHOR: rules
    /// Calls `found` with each rule's label, and the acceleration that it gives each boid.
    pub fn apply(&self, boids: &[Body], robot: Vec3, gravity: Vec3, mut found: impl FnMut(&str, Vec<Vec3>)) {
        let seen = self.look_around(boids);
        let mut rule = |label: &str, law: &dyn Fn(&Body, &Seen) -> Vec3| {
            found(label, boids.iter().zip(&seen).map(|(boid, seen)| law(boid, seen)).collect());
        };
        rule("cohesion", &|_, seen| self.cohesion * seen.offset / (1.0 + seen.weight));
        rule("separation", &|_, seen| self.separation * seen.crowding);
        rule("alignment", &|_, seen| self.alignment * seen.velocity / (1.0 + seen.weight));
        rule("robot", &|boid, _| self.robot * (robot - boid.position));
        rule("bounds", &|boid, _| {
            self.bounds * (boid.position.sup(&BOUNDS[0]).inf(&BOUNDS[1]) - boid.position)
        });
        rule("speed limit", &|boid, _| {
            self.speed_limit * (boid.velocity.cap_magnitude(self.top_speed) - boid.velocity)
        });
        rule("thrust", &|boid, _| {
            self.thrust * (1.0 - boid.velocity.norm_squared() / self.cruise.powi(2)).max(0.0) * boid.velocity
        });
        rule("lift", &|_, _| -gravity);
    }
    // ANCHOR_END: rules

    fn look_around(&self, boids: &[Body]) -> Vec<Seen> {
        let mut seen = vec![Seen::default(); boids.len()];
        let velocities: Vec<_> = boids.iter().map(|boid| boid.velocity).collect();
        let places = boids.iter().map(|boid| boid.position);
        grid::for_each_pair(places, self.sight.max(self.space), |[first, second], offset| {
            let weight = self.weight(offset);
            let (pull, drift) = (weight * offset, weight * (velocities[second] - velocities[first]));
            seen[first].add(weight, pull, drift);
            seen[second].add(weight, -pull, -drift);
            if offset.norm_squared() < self.space.powi(2) {
                // Two boids at one point have no direction to part in, until they have moved.
                let push = offset.try_normalize(0.0).unwrap_or_default()
                    * (1.0 - offset.norm() / self.space).powi(2);
                seen[first].crowding -= push;
                seen[second].crowding += push;
            }
        });
        seen
    }
}
