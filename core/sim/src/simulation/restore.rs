//! Saving a moment of a run, and going on from it.

use forcelab_wording::problem;

use super::Simulation;
use super::checkpoint::{Entry, Past};
use crate::{Action, Checkpoint, Command, Failure, SolverChoice, Statistics};

impl Simulation {
    /// The present moment.
    pub fn checkpoint(&self) -> Result<Checkpoint, Failure> {
        self.stalled.clone().map_or(Ok(()), Err)?;
        let past = match &self.history {
            Some(history) => Past::History(history.clone()),
            None => {
                let lab = self.field.lab.as_ref().map_or(Some(Vec::new()), |lab| lab.plugin.save());
                self.catalog.faults().check()?;
                let lab = lab.ok_or(Failure::Run(problem!(lab_will_not_save)))?;
                let live = self.description.parameters.iter().filter(|parameter| !parameter.restarts);
                let parameters =
                    live.map(|parameter| (parameter.name.clone(), parameter.control.text())).collect();
                Past::Saved {
                    store: Box::new(self.store.clone()),
                    lab,
                    parameters,
                    statistics: self.statistics,
                    windows: self.windows.clone(),
                }
            }
        };
        let pending = self.pending.iter().cloned().collect();
        Ok(Checkpoint {
            clock: self.clock,
            solver: self.solver.choice.to_string(),
            pending,
            past,
            heir: None,
        })
    }

    /// Takes a simulation that has only just been set up to a checkpoint.
    ///
    /// A backend's caches are not saved, so it is rebuilt as a solver swap would rebuild it.
    /// From then on the run is, bit for bit, the original with such a swap at that moment.
    pub fn restore(mut self, checkpoint: Checkpoint) -> Result<Simulation, Failure> {
        match checkpoint.past {
            Past::Saved { store, lab, parameters, statistics, windows } => {
                for (name, value) in parameters {
                    self.send(Command { time: 0.0, action: Action::Set { name, value } })?;
                }
                (self.store, self.statistics, self.clock) = (*store, statistics, checkpoint.clock);
                (self.observer, self.windows) = (Default::default(), windows);

                self.swap_solver(&checkpoint.solver)?;
                self.call_lab(self.clock.dt, |plugin, _| plugin.restore(&lab))?;
                let totals = self.totals(self.time())?;
                self.energy = totals.energy();
                self.energy_scale = self.energy_scale.max(totals.energy_scale());
                self.set_going = self.clock.steps;
                self.post_lookouts()?;
            }
            Past::History(history) => {
                for entry in history {
                    match entry {
                        Entry::RunUntil(time) => self.run_until(time)?,
                        Entry::Command(command) => {
                            while self.step_towards(command.time)? {}
                            self.send(command)?;
                        }
                    }
                }
                while self.step_towards(checkpoint.clock.time())? {}
                self.send(Command { time: self.time(), action: Action::Solver(checkpoint.solver) })?;
                self.observer.events.clear();
            }
        }
        (self.pending, self.description.dt) = (checkpoint.pending.into(), self.clock.dt);
        checkpoint.heir.map_or(Ok(()), |heir| self.hand_over(heir))?;
        Ok(self)
    }

    fn hand_over(&mut self, heir: SolverChoice) -> Result<(), Failure> {
        let (time, lab_dt) = (self.time(), self.description.lab_dt);
        let heir = if heir.dt.is_empty() { heir.with_dt(lab_dt) } else { heir }.to_string();
        self.swap_solver(&heir)?;
        self.remember(|| Entry::Command(Command { time, action: Action::Solver(heir) }));
        self.statistics = Statistics {
            start: self.totals(time)?,
            impacts: self.statistics.impacts,
            ..Statistics::default()
        };
        Ok(())
    }

    pub(super) fn remember(&mut self, entry: impl FnOnce() -> Entry) {
        if let Some(history) = &mut self.history {
            history.push(entry());
        }
    }
}
