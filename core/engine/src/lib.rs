//! Forcelab's hand-written physics engine. Game engines trade truth for speed; this one gives
//! the textbook's answer.
//!
//! Read it in this order:
//!
//! 1. [`integrators`]: how a body flies when nothing touches it. `implicit` solves the equations
//!    of the methods that have the unknown on both sides.
//! 2. `step`: the algorithm, on one screen, and then its parts.
//! 3. `flight` and `joints`: the equations of motion, as an integrator meets them.
//! 4. `path`: where a body is between the two ends of a flight.
//! 5. [`geometry`]: where shapes touch, and which are near enough to ask.
//! 6. `contact`: when a touch is an impact, and when it lasts.
//! 7. `contact::solver`: impulses that keep bodies out of each other, with friction.
//! 8. `contact::lasting` and `contact::overlap`: resting, sliding and rolling.
//! 9. `contact::impact` and `contact::blow`: bouncing.
//! 10. `meeting` and `sweep`: finding each impact at its time. `contact::ledger` adds them up.
//! 11. `heap`: crowds of dull bodies, whose impacts are too many to follow.
//!
//! The rest can be skipped. `clearance`, `geometry::grid` and `contact::batches`, which is written
//! with [`lanes`], only save time, and a test holds each to the plain way. `contact::haste` and
//! `contact::stacks` make the solver converge, which tall stacks need.
//!
//! No rule uses a fixed speed or distance, because scenes range from nuclei to planets. Every
//! tolerance is a fraction of a body's size, or of the speed that a force gives in one step.

mod clearance;
mod constraint;
mod contact;
mod coordinates;
mod crowd;
mod engine;
mod events;
mod flight;
mod foresee;
pub mod geometry;
mod handle;
mod implicit;
pub mod integrators;
mod island;
mod joint;
pub mod lanes;
mod ledger;
mod path;
mod plan;
mod savepoint;
mod spin;
mod step;
mod time_of_impact;
mod warnings;
mod world;

pub use engine::Engine;
pub use joint::fit_to_joints;

/// Reports the forces of contacts and joints with which a step would begin, as if they lasted for all of
/// it. This leaves the step's bodies in some trial state.
pub fn report_forces(step: &mut forcelab_sdk::Step) {
    Engine::new(Box::new(integrators::Verlet)).report_forces(step);
}
