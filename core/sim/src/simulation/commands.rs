//! Applying the user's commands, each at its time.

use forcelab_wording::problem;

use super::Simulation;
use super::checkpoint::Entry;
use super::solver::Solver;
use crate::{Action, Command, Failure};

impl Simulation {
    /// Gives the run a command. If its time has come it is applied at once, so a paused lab
    /// still answers. One that cannot be obeyed becomes a warning, and the run goes on.
    pub fn send(&mut self, command: Command) -> Result<(), Failure> {
        let place = self.pending.partition_point(|earlier| earlier.time <= command.time);
        self.pending.insert(place, command);
        self.apply_due_commands()
    }

    pub(super) fn apply_due_commands(&mut self) -> Result<(), Failure> {
        while let Some(Command { action, .. }) =
            self.pending.pop_front_if(|command| self.clock.has_reached(command.time))
        {
            // The last step must be measured under the forces that it was taken with.
            self.measure_last_step();
            let time = self.time();
            self.remember(|| Entry::Command(Command { time, action: action.clone() }));
            match self.apply(&action) {
                Err(Failure::Input(refusal)) => self.observer.warnings.push(refusal),
                result => result?,
            }
        }
        Ok(())
    }

    fn apply(&mut self, action: &Action) -> Result<(), Failure> {
        match (action, action.input()) {
            (_, Some(input)) => self.call_lab(self.clock.dt, |lab, world| lab.input(world, input)),
            (Action::Set { name, value }, _) => self.set_parameter(name, value),
            (Action::Solver(name), _) => self.swap_solver(name).map_err(Failure::refusal),
            (Action::Pull(grip), _) => self.pull(*grip),
            (Action::Place(grip), _) => self.place(*grip),
            (Action::Throw { body, velocity }, _) => self.throw(*body, *velocity),
            (Action::Reverse, _) => {
                self.reverse();
                Ok(())
            }
            (_, None) => Ok(()),
        }
    }

    /// A backend's caches are of the old motion, so it is told that everything has changed.
    fn reverse(&mut self) {
        let moving = self.store.moving;
        for body in &mut self.store.bodies_mut(true)[..moving] {
            (body.velocity, body.spin) = (-body.velocity, -body.spin);
        }
        self.solver.forget_forces();
        self.observer.outdate();
    }

    fn set_parameter(&mut self, name: &str, value: &str) -> Result<(), Failure> {
        let only_at_start = || problem!(setting_only_at_start, name);
        let Some(lab) = &mut self.field.lab else {
            return Err(Failure::Input(problem!(no_such_parameter, name)));
        };
        if lab.parameters.declared.iter().any(|parameter| parameter.name == name && parameter.restarts) {
            return Err(Failure::Input(only_at_start()));
        }
        lab.parameters.set(name, value, &|_| Err(only_at_start()))?;
        let shown = std::mem::replace(&mut self.description.parameters, lab.parameters.views());
        self.description.parameters.retain(|new| shown.iter().any(|old| old.name == new.name));
        self.solver.forget_forces();
        self.observer.outdate();
        Ok(())
    }

    /// The bodies are the whole state, so a new backend simply starts from them.
    pub(super) fn swap_solver(&mut self, name: &str) -> Result<(), Failure> {
        if self.solver.info.without_solver {
            let refusal = problem!(lab_uses_no_solver, name);
            return if name == self.solver.info.name { Ok(()) } else { Err(Failure::Input(refusal)) };
        }
        let solver = Solver::new(&self.catalog, name)?;
        self.check_support(&solver, &self.store.bodies)?;
        if let Some(dt) = solver.dt() {
            self.clock.change_step(dt);
            self.description.dt = dt;
        }
        // A steady drive counts from here, as it does in a run that is restored from here.
        self.store.script.0 = None;
        self.field.is_exact.set(solver.is_reference());
        (self.solver, self.stalled, self.observer.is_current) = (solver, None, false);
        self.follow_grip();
        Ok(())
    }
}
