//! What an event does to a run: it cuts a joint, kicks a body, or joins two.
//!
//! Each is the same for every solver. The jerk that follows in the joints is the hand-written engine's to find.

use forcelab_labfile::{Act, Spanned};
use forcelab_sdk::{Body, JointPlan};
use forcelab_wording::{Problem, problem};

use super::Simulation;
use super::diagnosis::failure_at;
use super::solver::ask_engine;
use crate::Failure;
use crate::world::add_joint;

impl Simulation {
    /// Whether an event will do anything when it next happens.
    pub(super) fn is_to_act(&self, lookout: usize) -> bool {
        let lookout = &self.lookouts[lookout];
        !lookout.acts.is_empty() && !self.store.spent.contains(&lookout.name)
    }

    /// Does what an event says, unless it has done so before.
    pub(super) fn act(&mut self, lookout: usize) -> Result<(), Failure> {
        if !self.is_to_act(lookout) {
            return Ok(());
        }
        self.store.spent.insert(self.lookouts[lookout].name.clone());
        for act in self.lookouts[lookout].acts.clone() {
            self.obey(act).map_err(|problem| failure_at(self.time(), problem))?;
        }
        self.start_afresh()
    }

    /// Goes on from a sudden change, of which the backend and the last step know nothing.
    pub(super) fn start_afresh(&mut self) -> Result<(), Failure> {
        self.solver = self.solver.fresh(&self.catalog)?;
        self.energy = self.totals(self.time())?.energy();
        self.set_going = self.clock.steps;
        self.observer.outdate();
        Ok(())
    }

    fn obey(&mut self, act: Act) -> Result<(), Problem> {
        let find = |name: &Spanned<String>| {
            self.store.find(name).ok_or_else(|| {
                problem!(
                    unknown_body,
                    name = name.value,
                    suggestion = forcelab_labfile::suggest(name, [""; 0])
                )
            })
        };
        match act {
            // Another event may have cut it already.
            Act::Cut(name) => {
                self.store.find_joint(&name).into_iter().for_each(|id| _ = self.store.remove_joint(id))
            }
            Act::Kick(name, impulse) => {
                let (index, before) = (find(&name)?, self.kinetic_energy());
                let body = &mut self.store.bodies[index];
                body.apply_impulse(impulse, body.position);
                self.jerk();
                self.statistics.work += self.kinetic_energy() - before;
            }
            Act::Join([a, b]) => {
                let (between, before) =
                    ([find(&a)?, find(&b)?].map(|index| self.store.bodies[index].id), self.kinetic_energy());
                add_joint(&mut self.store, None, &JointPlan::weld(between))?;
                let work = self.jerk();
                self.statistics.work += work;
                self.statistics.lost.impacts += (before + work - self.kinetic_energy()).max(0.0);
            }
        }
        Ok(())
    }

    fn kinetic_energy(&self) -> f64 {
        self.store.moving().iter().map(Body::kinetic_energy).sum()
    }

    /// Stops any motion that the joints forbid. Returns the work that motors and driven bodies do in that.
    pub(super) fn jerk(&mut self) -> f64 {
        let (time, moving) = (self.time(), self.store.moving);
        self.fittings.prescribe(&mut self.store, time);
        let (report, bodies) =
            ask_engine(forcelab_engine::jerk_joints, time, self.clock.dt, &self.store, &self.field);
        self.store.bodies[..moving].copy_from_slice(&bodies[..moving]);
        report.books.map_or(0.0, |[_, _, work]| work)
    }
}
