//! The contact cache: what each patch bore when it was last solved. Forces change little from one
//! step to the next, so that is the solver's first guess (*warm starting*).

use arrayvec::ArrayVec;
use forcelab_sdk::nalgebra::Vector3;
use forcelab_sdk::{Body, BodyId, Vec3};
use rustc_hash::FxHashMap;

use super::patch::{Contacts, Patch, Point};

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

/// What one patch bore.
#[derive(Default)]
pub struct Cached {
    /// The step in which it was solved.
    step: u32,
    /// For how many flights in a row it has borne a load, up to 255.
    pub age: u8,
    pub sticks: bool,
    /// The length of the flight.
    duration: f64,
    /// The normal impulse, the whole impulse with friction's, and the twist of friction's p.
    total: f64,
    impulse: Vec3,
    twist: f64,
    /// The points that bore any of the normal impulse.
    loads: ArrayVec<Load, 8>,
}

struct Load {
    /// Where the point is, as [`arm_of`] gives it. It only has to tell the points apart.
    arm: Vector3<f32>,
    impulse: f64,
}

impl Load {
    /// The index of the nearest of some `arms`.
    #[inline]
    fn nearest(&self, arms: &[Vector3<f32>]) -> usize {
        let distance = |place: usize| (arms[place] - self.arm).norm_squared();
        (1..arms.len()).fold(0, |best, place| if distance(place) < distance(best) { place } else { best })
    }
}

/// The way from the first body's centre to a point, as a multiple of the patch's size.
#[inline]
fn arm_of(patch: &Patch, point: &Point) -> Vector3<f32> {
    ((patch.arms[0] + point.position - patch.center) * (1.0 / patch.size)).map(|x| x as f32)
}

impl Cached {
    /// Whether its friction was anywhere near the limit that a patch has with this μ.
    #[inline]
    pub fn is_near_limit(&self, friction: f64) -> bool {
        let squared = self.impulse.norm_squared() - self.total * self.total + self.twist * self.twist;
        4.0 * squared > (friction * self.total).powi(2)
    }

    /// The normal force, or zero if it says nothing of a flight of length `h`.
    pub fn steady_force(&self, h: f64) -> f64 {
        if is_fair_guess(self.duration, h) { self.total / self.duration } else { 0.0 }
    }

    /// Whether a `point` is the nearest of a patch's `points` to one that bore a load.
    pub fn was_loaded(&self, patch: &Patch, points: &[Point], point: &Point) -> bool {
        let arms: ArrayVec<_, 8> = points.iter().map(|point| arm_of(patch, point)).collect();
        self.loads.iter().any(|load| points[load.nearest(&arms)].position == point.position)
    }

    /// Gives a patch the impulses that the same forces would give in a flight of length `h`.
    ///
    /// The points of two boxes have no lasting names, so each load goes to the nearest. The whole impulse
    /// keeps its direction as the normal turns, because one that turned with it would make a stack flutter.
    #[inline(always)]
    pub fn warm_start(&self, contacts: &mut Contacts, index: usize, h: f64) {
        if !is_fair_guess(self.duration, h) {
            return;
        }
        let (patch, factor) = (&mut contacts.patches[index], h / self.duration);
        let mut friction = patch.across(self.impulse);
        match &mut contacts.points[patch.points()] {
            [only] => only.impulse = self.total * factor,
            points => {
                let arms: ArrayVec<_, 8> = points.iter().map(|point| arm_of(patch, point)).collect();
                for load in &self.loads {
                    points[load.nearest(&arms)].impulse += load.impulse * factor;
                }
                friction += patch.normal * self.twist;
            }
        }
        patch.friction_impulse = friction.cap_magnitude(patch.friction * self.total) * factor;
    }
}

#[derive(Default)]
pub struct ContactCache {
    slots: FxHashMap<Key, u32>,
    entries: Vec<Cached>,
    /// The entries that are not in use.
    free: Vec<u32>,
    step: u32,
}

#[inline]
fn key(bodies: &[Body], patch: &Patch) -> Key {
    ([bodies[patch.pair[0]].id, bodies[patch.pair[1]].id], patch.ordinal)
}

impl ContactCache {
    /// Where a patch is in the cache.
    #[inline]
    pub fn slot(&self, bodies: &[Body], patch: &Patch) -> Option<u32> {
        self.slots.get(&key(bodies, patch)).copied()
    }

    /// What is in a slot, if it bore a load.
    #[inline]
    pub fn at(&self, slot: Option<u32>) -> Option<&Cached> {
        slot.map(|slot| &self.entries[slot as usize]).filter(|cached| !cached.loads.is_empty())
    }

    #[inline]
    pub fn get(&self, bodies: &[Body], patch: &Patch) -> Option<&Cached> {
        self.at(self.slot(bodies, patch))
    }

    /// Remembers a patch that has been solved for a flight of length `h`.
    #[inline]
    pub fn store(&mut self, bodies: &[Body], contacts: &Contacts, patch: &Patch, h: f64, age: u8) {
        let slot = patch.slot.unwrap_or_else(|| {
            let unused = || {
                self.free.pop().unwrap_or_else(|| {
                    self.entries.push(Cached::default());
                    self.entries.len() as u32 - 1
                })
            };
            *self.slots.entry(key(bodies, patch)).or_insert_with(unused)
        });
        let cached = &mut self.entries[slot as usize];
        (cached.step, cached.age, cached.sticks) = (self.step, age, patch.sticks);
        cached.loads.clear();
        cached.total = 0.0;
        for point in contacts.points_of(patch).iter().filter(|point| point.impulse > 0.0) {
            cached.loads.push(Load { arm: arm_of(patch, point), impulse: point.impulse });
            cached.total += point.impulse;
        }
        (cached.duration, cached.twist) = (h, patch.friction_impulse.dot(&patch.normal));
        cached.impulse = patch.friction_impulse + patch.normal * (cached.total - cached.twist);
    }

    pub fn forget(&mut self, bodies: &[Body], patch: &Patch) {
        self.slot(bodies, patch).into_iter().for_each(|slot| self.entries[slot as usize].loads.clear());
    }

    /// Forgets the patches that were not solved during the step that has just ended.
    pub fn end_step(&mut self) {
        self.slots.retain(|_, slot| {
            let is_current = self.entries[*slot as usize].step == self.step;
            self.free.extend((!is_current).then_some(*slot));
            is_current
        });
        self.step = self.step.wrapping_add(1);
    }
}
