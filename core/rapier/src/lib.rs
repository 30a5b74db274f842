//! [Rapier](https://rapier.rs), a game physics engine, as a Forcelab backend.
//!
//! The aim is to show Rapier at its best, so that what differs from the textbook is Rapier's own
//! limit and no fault of this adapter. Nothing sleeps, no speed is capped, no default overrides a
//! lab's value, and forces that vary are taken afresh at every substep.

mod contacts;
mod convert;
mod description;
mod ground;
mod hull;
mod joints;
mod materials;
mod mirror;
mod native;
mod rows;
mod shapes;

use forcelab_sdk::{Backend, Depends, Features, Info, Parameter, Result, Step};

use crate::contacts::ContactLog;
pub use crate::ground::FindContacts;
use crate::joints::Joints;
use crate::materials::PairRule;
use crate::mirror::Mirror;
pub use crate::native::Native;

/// Rapier's own default number of substeps.
const SUBSTEPS: i32 = 4;

/// The Rapier backend.
pub struct Rapier {
    mirror: Mirror,
    joints: Joints,
    log: ContactLog,
}

impl Rapier {
    /// Rapier has no ground with a hole, so it is told where that touches.
    pub fn new(ground_contacts: FindContacts) -> Rapier {
        Rapier { mirror: Mirror::new(ground_contacts), joints: Joints::default(), log: ContactLog::default() }
    }
}

impl Backend for Rapier {
    fn info(&self) -> Info {
        let shapes = Features::SPHERES
            | Features::PLANES
            | Features::GROUND
            | Features::FIXED_BOXES
            | Features::MOVING_BOXES
            | Features::CYLINDERS
            | Features::WEDGES
            | Features::HULLS;
        let lines = Features::RODS | Features::ROPES | Features::ANCHORS;
        let bearings = Features::HINGES | Features::RAILS | Features::BALL_JOINTS | Features::WELDS;
        let motions = Features::FRICTION | Features::TORQUES | Features::DRIVEN | Features::PLANAR;
        Info::new("rapier")
            .title("Rapier")
            .summary("A game engine: first-order substeps, with soft contacts.")
            .parameter(
                Parameter::integer("substeps", SUBSTEPS, 1..=64)
                    .help("Into how many parts it divides a step."),
            )
            .supports(shapes | lines | bearings | motions)
    }

    fn step(&mut self, step: &mut Step) -> Result {
        self.mirror.follow(step);
        // Rapier holds forces and driven velocities constant through its own substeps, and tells only the
        // last substep's friction and tension. Where any of that matters, we take the substeps ourselves.
        let is_plain = step.depends == Depends::NOTHING
            && step.joints.is_empty()
            && !self.mirror.rough
            && self.mirror.driven.is_empty();
        let substeps = step.params.integer("substeps") as usize;
        let pieces = if is_plain { 1 } else { substeps };
        let h = step.dt / pieces as f64;

        let settings = &mut self.mirror.world.integration_parameters;
        (settings.dt, settings.num_solver_iterations) = (h, substeps / pieces);
        self.joints.follow(&mut self.mirror, step);

        for piece in 0..pieces {
            let time = step.time + h * piece as f64;
            let (forces, torques) = step.loads(time);
            let before = step.moving_mut().to_vec();
            self.mirror.set_loads(&before, &forces, &torques);
            self.joints.prepare(&mut self.mirror, step, time);
            let accelerations = self.mirror.drive(step, time + h, h);
            self.mirror.prevent_tunnelling(step, h);
            self.mirror.world.step_with_events(&PairRule, &());
            self.mirror.write_back(step.moving_mut());
            self.joints.read(&self.mirror, step);
            self.log.read(&self.mirror, step, &before, &forces, &accelerations);
        }
        step.report(&self.log.take());
        Ok(())
    }
}
