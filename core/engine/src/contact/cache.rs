//! The contact cache: what each patch bore when it was last solved. Forces change little from one
//! step to the next, so that is the solver's first guess (*warm starting*).

use arrayvec::ArrayVec;
use forcelab_sdk::{Body, BodyId, Vec3};
use rustc_hash::FxHashMap;

use super::patch::{Contacts, Patch};

/// A force found for a short flight may be mostly a jolt. It is no guess for a flight that is this
/// many times as long.
const LONGER: f64 = 8.0;

/// Whether a force that was found for a flight of length `then` is a fair guess for one of length `now`.
pub fn is_fair_guess(then: f64, now: f64) -> bool {
    now <= LONGER * then
}

/// A pair by its handles, which outlast its indices when bodies are added or removed, and the
/// ordinal of the patch.
type Key = ([BodyId; 2], u8);

/// One patch that bore a load.
pub struct Cached {
    /// The step in which it did.
    step: u32,
    /// For how many flights in a row it has borne one, up to 255.
    pub age: u8,
    pub sticks: bool,
    /// The length of the flight.
    duration: f64,
    /// Friction's p.
    friction_impulse: Vec3,
    /// The feature and the impulse of each point that bore any.
    loads: ArrayVec<(u32, f64), 8>,
}

impl Cached {
    /// The normal force.
    pub fn force(&self) -> f64 {
        self.loads.iter().map(|(_, impulse)| impulse).sum::<f64>() / self.duration
    }

    /// The same, or zero if it says nothing of a flight of length `h`.
    pub fn steady_force(&self, h: f64) -> f64 {
        if is_fair_guess(self.duration, h) { self.force() } else { 0.0 }
    }

    pub fn was_loaded(&self, feature: u32) -> bool {
        self.loads.iter().any(|(known, _)| *known == feature)
    }

    /// Gives a patch the impulses that the same forces would give in a flight of length `h`. The load
    /// of a point that is gone goes to the deepest.
    #[inline]
    pub fn warm_start(&self, contacts: &mut Contacts, index: usize, h: f64) {
        if !is_fair_guess(self.duration, h) {
            return;
        }
        let (patch, factor) = (&mut contacts.patches[index], h / self.duration);
        let points = &mut contacts.points[patch.points()];
        let mut total = 0.0;
        for &(feature, impulse) in &self.loads {
            let deepest = || (0..points.len()).min_by(|&a, &b| points[a].gap.total_cmp(&points[b].gap));
            if let Some(place) = points.iter().position(|point| point.feature == feature).or_else(deepest) {
                points[place].impulse += impulse * factor;
                total += impulse * factor;
            }
        }
        let friction = self.friction_impulse * factor;
        let friction = if points.len() == 1 { patch.across(friction) } else { friction };
        patch.friction_impulse = friction.cap_magnitude(patch.friction * total);
    }
}

#[derive(Default)]
pub struct ContactCache {
    patches: FxHashMap<Key, Cached>,
    step: u32,
}

fn key(bodies: &[Body], patch: &Patch) -> Key {
    (patch.pair.map(|body| bodies[body].id), patch.ordinal)
}

impl ContactCache {
    #[inline]
    pub fn get(&self, bodies: &[Body], patch: &Patch) -> Option<&Cached> {
        self.patches.get(&key(bodies, patch))
    }

    /// Remembers a patch that has been solved for a flight of length `h`, or forgets it if it bore nothing.
    #[inline]
    pub fn store(&mut self, bodies: &[Body], contacts: &Contacts, patch: &Patch, h: f64, age: u8) {
        let loaded = contacts.points_of(patch).iter().filter(|point| point.impulse > 0.0);
        let loads: ArrayVec<_, 8> = loaded.map(|point| (point.feature, point.impulse)).collect();
        if loads.is_empty() {
            return self.forget(bodies, patch);
        }
        let Patch { sticks, friction_impulse, .. } = *patch;
        self.patches.insert(key(bodies, patch), Cached { step: self.step, age, sticks, duration: h, friction_impulse, loads });
    }

    pub fn forget(&mut self, bodies: &[Body], patch: &Patch) {
        self.patches.remove(&key(bodies, patch));
    }

    /// Forgets the patches that bore nothing during the step that has just ended.
    pub fn end_step(&mut self) {
        self.patches.retain(|_, cached| cached.step == self.step);
        self.step = self.step.wrapping_add(1);
    }
}
