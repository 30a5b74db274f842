//! A player that wins: it drags the hole under the nearest body that fits, round those that
//! do not. It can only drag and press a key, and no faster than a person could.

use forcelab_sdk::prelude::*;
use serde::{Deserialize, Serialize};

use crate::game::{Game, Hole};
use crate::measures::{self, level};

/// The time between the pilot's moves, in s.
const REACTION: f64 = 0.1;

/// How long the pilot lets a body sit on the rim before spitting it out, in s.
const PATIENCE: f64 = 3.0;

/// How far ahead of a rolling body the pilot aims, in s.
const LEAD: f64 = 0.35;

#[derive(Default, Serialize, Deserialize)]
pub struct Pilot {
    next_move: f64,
    is_dragging: bool,
    /// The body that the pilot is after.
    prey: u64,
    /// The body that is on the rim, and since when.
    on_rim: Option<(u64, f64)>,
}

impl Pilot {
    /// The inputs that the pilot gives now.
    pub fn play(&mut self, scene: &Scene, game: &Game) -> Vec<Input<'static>> {
        let hole = game.hole(scene);
        let prey = scene.params.switch("autoplay").then(|| self.choose(scene, hole)).flatten();
        let Some(prey) = prey else {
            return Vec::from_iter(std::mem::take(&mut self.is_dragging).then_some(Input::Release));
        };
        if scene.time < self.next_move {
            return Vec::new();
        }
        (self.next_move, self.is_dragging, self.prey) = (scene.time + REACTION, true, prey.id.to_bits());
        let aim = detour(scene, hole, prey, place_under(prey, hole));
        let mut inputs = vec![Input::Click(Ray { origin: aim + Vec3::y(), direction: -Vec3::y() })];
        if self.is_stuck(scene, hole) {
            inputs.extend([true, false].map(|down| Input::Key { name: "spit", down }));
        }
        inputs
    }

    /// The nearest body that fits with room to spare, or else the one that comes closest to that.
    fn choose<'a>(&self, scene: &Scene<'a>, hole: Hole) -> Option<&'a Body> {
        let cost = |body: &Body| {
            let tightness = (body.shape().outer_radius() / hole.radius - 0.9).max(0.0);
            let loyalty = if body.id.to_bits() == self.prey { 0.5 } else { 1.0 };
            100.0 * tightness + loyalty * level(body.position - hole.center).norm()
        };
        let fitting = scene.moving().iter().filter(|body| measures::girth(body) < hole.radius);
        fitting.filter(|body| measures::top(body) > 0.0).min_by(|a, b| cost(a).total_cmp(&cost(b)))
    }

    fn is_stuck(&mut self, scene: &Scene, hole: Hole) -> bool {
        let largest = scene
            .moving()
            .iter()
            .filter(|body| hole.is_on_rim(body))
            .max_by(|a, b| measures::girth(a).total_cmp(&measures::girth(b)));
        let id = largest.map(|body| body.id.to_bits());
        self.on_rim = self.on_rim.filter(|(known, _)| Some(*known) == id).or(id.map(|id| (id, scene.time)));
        let fits = largest.is_some_and(|body| measures::girth(body) < hole.radius);
        self.on_rim
            .take_if(|(_, since)| scene.time > *since + if fits { PATIENCE } else { PATIENCE / 5.0 })
            .is_some()
    }
}

/// Where the hole should be. A box that is too long to drop in flat must be tipped in by one end.
fn place_under(prey: &Body, hole: Hole) -> Vec3 {
    let center = level(prey.position + prey.velocity * LEAD);
    let Shape::Box { size } = prey.shape() else { return center };
    let half = level(prey.rotation * Vec3::ith(size.imax(), size.max() / 2.0));
    let room = 0.9 * (hole.radius.powi(2) - measures::girth(prey).powi(2)).sqrt();
    let along = half.try_normalize(0.0).unwrap_or_default();
    center + along * (half.norm() - room).max(0.0).copysign(along.dot(&(hole.center - center)))
}

/// The place to head for on the way to `goal`, so as not to pass under a body that would jam.
fn detour(scene: &Scene, hole: Hole, prey: &Body, goal: Vec3) -> Vec3 {
    let (way, distance) = (goal - hole.center, (goal - hole.center).norm());
    let large =
        scene.moving().iter().filter(|body| body.id != prey.id && body.shape().outer_radius() > hole.radius);
    let offsets: Vec<_> = large.map(|body| level(body.position - hole.center)).collect();
    let is_clear = |step: &Vec3| {
        offsets.iter().all(|offset| {
            let nearest = step * (offset.dot(step) / step.norm_squared()).clamp(0.0, 1.0);
            // A body that is near already, or near the goal, need only be kept from getting nearer.
            (offset - nearest).norm()
                >= (hole.radius + 0.15).min(offset.norm()).min((offset - way).norm()) - 1e-9
        })
    };
    let step = way.cap_magnitude(hole.radius + 1.0);
    let turns = [0.0, 0.3, -0.3, 0.6, -0.6, 0.9, -0.9, 1.2, -1.2, 1.5, -1.5];
    let mut steps = turns.into_iter().map(|angle| Rotation::from_scaled_axis(Vec3::y() * angle) * step);
    hole.center + steps.find(is_clear).filter(|_| distance > hole.radius).unwrap_or(way)
}
