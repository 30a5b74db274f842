//! Forcelab's hand-written physics engine. Game engines trade truth for speed; this one gives the
//! textbook's answer.
//!
//! Read it in this order:
//!
//! 1. [`integrators`]: how a body flies when nothing touches it. `implicit` solves the equations of the
//!    methods that have the unknown on both sides, and `kepler` and [`planets`] serve the method for planets.
//! 2. `step`: the algorithm, on one screen. Its phases are `plan`, `foresee` and `handle`.
//! 3. `constraint`: the one solver. Begin with `row`, `gauss_seidel` and `friction`.
//! 4. `joint`, `flight` and `spin`: the equations of motion, as an integrator meets them. `switching` ends a
//!    flight where a joint changes its state, and `driven` is for fixed bodies that move.
//! 5. [`geometry`]: the broad phase, and the manifold of each pair of shapes.
//! 6. `contact`: a manifold as rows, in `patch`, and then `resting`, `impact` and `overlap`.
//! 7. `path`, `time_of_impact` and `events`: finding each impact at its time.
//! 8. `crowd`: many inelastic bodies, whose impacts are too many to follow.
//!
//! The rest can be skipped. `particles`, `clearance`, `geometry::grid` and `constraint::wide`, which is written
//! with [`lanes`], only save time, and a test holds each to the plain way.
//!
//! No rule uses a fixed speed or distance, because scenes range from nuclei to planets. Every tolerance is
//! a fraction of a body's size, or of the speed that a force gives in one step.

mod clearance;
mod constraint;
mod contact;
mod coordinates;
mod crowd;
mod driven;
mod engine;
mod events;
mod flight;
mod flight_length;
mod foresee;
pub mod geometry;
mod handle;
mod implicit;
pub mod integrators;
mod island;
mod joint;
mod kepler;
pub mod lanes;
mod ledger;
mod particles;
mod path;
mod plan;
pub mod planets;
mod savepoint;
mod spin;
mod step;
mod switching;
mod time_of_impact;
mod warnings;
mod world;

pub use engine::Engine;

/// Reports the forces of contacts and joints with which a step would begin, as if they lasted for all of
/// it. This leaves the step's bodies in some trial state.
pub fn report_forces(step: &mut forcelab_sdk::Step) {
    Engine::new(Box::new(integrators::Verlet)).report_forces(step);
}

/// Moves the bodies of a step until its joints have their lengths. No time passes, and no velocity changes.
pub fn fit_to_joints(step: &mut forcelab_sdk::Step) {
    Engine::new(Box::new(integrators::Verlet)).obey_joints(step, false);
}

/// The same, and then stops at once any motion that the joints forbid. It books what that impact takes.
pub fn jerk_joints(step: &mut forcelab_sdk::Step) {
    Engine::new(Box::new(integrators::Verlet)).obey_joints(step, true);
}

/// Moves the bodies of a step until its joints have their lengths and none overlaps another. No time passes, and
/// no velocity changes.
pub fn fit_to_surroundings(step: &mut forcelab_sdk::Step) {
    Engine::new(Box::new(integrators::Verlet)).make_room(step);
}
