//! A player that wins: it aims high on the nearest target, allowing for the fall of the water.
//!
//! It can only point, and no faster than a person could.

use forcelab_sdk::prelude::*;
use serde::{Deserialize, Serialize};

use crate::droplet::Nature;
use crate::gallery::{Gallery, MUZZLE, TARGET};
use crate::gun::AIMING_DEPTH;

/// The time between the pilot's moves, in s.
const REACTION: f64 = 0.25;

/// The step with which the pilot foresees a droplet's flight, in s.
const FORESIGHT: f64 = 0.005;

#[derive(Default, Serialize, Deserialize)]
pub struct Pilot {
    next_move: f64,
    /// Whether the pilot has had a hand in this game.
    pub has_played: bool,
}

impl Pilot {
    /// The input that the pilot gives now, if any.
    pub fn play(&mut self, world: &World, nature: &Nature, gallery: &Gallery) -> Option<Input<'static>> {
        if !world.params.switch("autoplay") || world.time < self.next_move {
            return None;
        }
        let places = gallery.standing.iter().map(|target| world.body(target.id()).position);
        let goal = places.max_by(|a, b| a.z.round().total_cmp(&b.z.round()).then(b.x.total_cmp(&a.x)))?
            + Vec3::y() * (0.25 * TARGET.y);
        (self.next_move, self.has_played) = (world.time + REACTION, true);

        // Aim straight at it, see how far the water would miss, and aim off by as much.
        let speed = world.params.number("speed");
        let aim = (0..8).fold(goal, |aim, _| {
            aim + (goal - landing(nature, aim, speed, goal.z))
                .cap_magnitude(1.0)
                .component_mul(&vec3(1.0, 1.0, 0.0))
        });
        let mark = MUZZLE.lerp(&aim, (AIMING_DEPTH - MUZZLE.z) / (aim.z - MUZZLE.z));
        Some(Input::Pointer(Ray { origin: mark + Vec3::z(), direction: -Vec3::z() }))
    }
}

/// Where a droplet that is aimed at `aim` reaches `depth`, or is after two seconds.
fn landing(nature: &Nature, aim: Vec3, speed: f64, depth: f64) -> Vec3 {
    let start = (MUZZLE, (aim - MUZZLE).normalize() * speed);
    let flight = std::iter::successors(Some(start), |&(position, velocity)| {
        Some(nature.fly(position, velocity, FORESIGHT))
    });
    let places = flight.map(|(position, _)| position).take((2.0 / FORESIGHT) as usize);
    places.take_while(|position| position.z > depth).last().unwrap_or(MUZZLE)
}
