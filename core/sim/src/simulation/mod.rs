//! The step loop.

mod acts;
mod averaged;
mod binding;
mod checkpoint;
mod commands;
mod concealing;
mod dead_ends;
mod diagnosis;
mod encounters;
mod events;
mod glimpse;
mod handling;
mod lawmaking;
mod leaps;
mod lookout;
mod losses;
mod means;
mod measure;
mod observe;
mod observer;
mod oscillator;
mod restore;
mod setup;
mod solver;
mod start;
mod support;
mod turns;

use std::collections::VecDeque;

use forcelab_sdk::hosting::{Bodies, Conditions};
use forcelab_sdk::{Body, Lab, World};
use forcelab_wording::{Message, Place, message};

use self::averaged::Averaged;
pub use self::checkpoint::Checkpoint;
use self::checkpoint::Entry;
use self::lookout::Lookout;
use self::observer::Observer;
pub use self::oscillator::growth_in_a_step;
use self::solver::Solver;
use crate::clock::{Clock, SHORTEST};
use crate::field::Field;
use crate::figures::moment;
use crate::fittings::Fittings;
use crate::store::Store;
use crate::window::Window;
use crate::world::{Answers, Host, Surroundings};
use crate::{Catalog, Command, Description, Failure, Statistics, Totals};

/// One run of one lab. After any failure but [`Failure::Solver`] it cannot go on.
pub struct Simulation {
    description: Description,
    catalog: Catalog,
    clock: Clock,
    store: Store,
    surroundings: Surroundings,
    answers: Answers,
    field: Field,
    fittings: Fittings,
    solver: Solver,
    statistics: Statistics,
    /// The energy after the last step.
    energy: f64,
    /// The size of the kinetic and potential energy as the run began, or as an event set it going.
    energy_scale: f64,
    /// The step at which the run was last set going: by its start, an event, the hand or a checkpoint.
    set_going: u64,
    observer: Observer,
    /// Commands whose time has not come, earliest first.
    pending: VecDeque<Command>,
    /// All that has been done to the run. It is kept only for a lab that cannot save itself.
    history: Option<Vec<Entry>>,
    /// The layout in which the bodies were last found sound.
    checked_layout: Option<u64>,
    /// Why no step can be taken until the solver is swapped.
    stalled: Option<Failure>,
    /// Whether the lab has run its rules for a step that has not been taken.
    updated: bool,
    lookouts: Vec<Lookout>,
    /// Whether an event has ended the run.
    is_over: bool,
    /// The quantity of each of the lab file's means, and what it has been lately.
    averaged: Vec<Averaged>,
    windows: Vec<Window>,
    has_warned_of_turns: bool,
}

impl Simulation {
    /// The lab's controls, help and legend.
    pub fn description(&self) -> &Description {
        &self.description
    }

    /// The simulated time, in s.
    pub fn time(&self) -> f64 {
        self.clock.time()
    }

    /// How many steps have been taken.
    pub fn steps(&self) -> u64 {
        self.clock.steps
    }

    /// The potential energy that its moving bodies would have if they were as in `moving`, or
    /// none if those are other bodies.
    pub fn potential_of(&self, time: f64, moving: &[Body]) -> Option<f64> {
        let all = [moving, &self.store.bodies[self.store.moving..]].concat();
        let are_ours = moving.iter().map(|body| body.id).eq(self.store.moving().iter().map(|body| body.id));
        are_ours.then(|| self.field.potential(time, Bodies { all: &all, ..self.store.bodies() }))
    }

    /// Takes one whole step if it ends no later than `time`, and says whether it did.
    pub fn step_towards(&mut self, time: f64) -> Result<bool, Failure> {
        let fits = !self.is_over && self.clock.fits_step_before(time);
        if fits {
            self.step(self.clock.dt)?;
            self.apply_due_commands()?;
        }
        Ok(fits)
    }

    /// Runs until exactly `time`, shortening the last step if it must, or until an event stops it.
    pub fn run_until(&mut self, time: f64) -> Result<(), Failure> {
        while self.step_towards(time)? {}
        if self.is_over || self.clock.has_passed(time) {
            return Ok(());
        } else if !self.clock.has_reached(time) {
            self.step(time - self.time())?;
        }
        if !self.is_over {
            self.clock.set(time);
        }
        self.remember(|| Entry::RunUntil(time));
        self.apply_due_commands()
    }

    /// The lab runs its rules, and then the backend advances the bodies.
    fn step(&mut self, dt: f64) -> Result<(), Failure> {
        let time = self.time();
        if !std::mem::replace(&mut self.updated, true) {
            self.call_lab(dt, |lab, world| lab.update(world))?;
        }
        if let Some(lack) = self.stalled.clone() {
            // The lab has changed the bodies, so the last step can no longer be measured.
            self.observer.begin_step(time, 0.0, self.store.moving());
            return Err(lack);
        }
        self.updated = false;
        self.advance(dt)
    }

    /// Moves the bodies on by `dt`. An event that acts divides that time, but the clock still counts one step.
    fn advance(&mut self, dt: f64) -> Result<(), Failure> {
        let (mut clock, mut left) = (self.clock, dt);
        while left > SHORTEST * dt && !self.is_over {
            let (time, bookmark) = (self.time(), self.bookmark());
            self.move_bodies(left)?;
            // The clock has counted a whole step, which this may not be.
            if left != self.clock.dt {
                self.clock.set(time + left);
            }
            self.sample_means(left)?;
            left -= self.time_events(bookmark, left)?;
        }
        if !self.is_over {
            let end = clock.time() + dt;
            clock.steps += 1;
            if dt != clock.dt {
                clock.set(end);
            }
            self.clock = clock;
        }
        Ok(())
    }

    /// The backend's part of a step, and the checks and accounts that follow it.
    fn move_bodies(&mut self, dt: f64) -> Result<(), Failure> {
        let time = self.time();
        self.observer.begin_step(time, dt, self.store.moving());
        let opening = self.open_books(time);

        self.fittings.prescribe(&mut self.store, time);
        self.check_script(time, dt)?;
        let outcome = self.solver.step(time, dt, &mut self.store, &self.field);
        self.catalog.faults().check()?;
        self.check_loads(time, dt, outcome.is_err())?;
        let report = outcome?;
        self.clock.steps += 1;
        self.count_turns(dt);

        let totals = self.totals(time + dt)?;
        self.check_finite(time, dt, &totals)?;
        self.check_leap(time, &totals)?;
        self.check_encounters(time, &totals)?;
        self.check_joints(time, dt, &report.linked)?;
        self.check_crushing(time, &report.contacts)?;
        self.book_step(time, dt, opening, &report, totals.energy())?;
        self.check_growth(time, &totals)?;
        let statistics = &mut self.statistics;
        statistics.max_drift = statistics.max_drift.max((totals.energy() - statistics.start.energy()).abs());
        statistics.impacts += report.contacts.iter().map(|contact| contact.impacts).sum::<u64>();
        statistics.force_evaluations += report.force_evaluations;
        statistics.divided_steps += u64::from(report.is_divided);
        statistics.has_implicit_kick |= report.has_implicit_kick;
        self.observer.end_step(report, &self.store);
        Ok(())
    }

    /// Lets the lab plugin change the world, and checks what it has done.
    fn call_lab(
        &mut self,
        dt: f64,
        call: impl FnOnce(&mut dyn Lab, &mut World) -> forcelab_sdk::Result,
    ) -> Result<(), Failure> {
        let (time, seed) = (self.time(), self.description.seed);
        let Some(lab) = &mut self.field.lab else { return Ok(()) };
        let Surroundings { gravity, drag, ref library } = self.surroundings;
        let mut host = Host {
            store: &mut self.store,
            library,
            answers: &mut self.answers,
            labels: self.checked_layout.map(|_| &self.description.labels[..]),
        };
        let conditions = Conditions { time, dt, seed, gravity, drag };
        let result = call(&mut *lab.plugin, &mut World::new(conditions, &lab.parameters.params, &mut host));
        self.catalog.faults().check()?;
        // An error before the run has begun is the lab refusing its parameters.
        let begun = self.checked_layout.is_some();
        result.map_err(|error| self.answers.problem(error.to_string())).map_err(|why| match begun {
            true => Failure::Run(
                why.within(|cause| message!(lab_stopped, lab = lab.name, time = moment(time), cause)),
            ),
            false => Failure::Input(why.within(|cause| message!(lab_cannot_start, lab = lab.name, cause))),
        })?;

        let touched = std::mem::take(&mut self.store.touched);
        let rearranged = self.checked_layout != Some(self.store.layout_revision);
        if touched || rearranged || !lab.forces.is_empty() {
            self.solver.forget_forces();
        }
        let suspects =
            if rearranged { self.store.bodies.len() } else { usize::from(touched) * self.store.moving };
        let blame = |cause: Message| message!(lab_at_fault, time = moment(time), lab = lab.name, cause);
        self.store
            .check(suspects)
            .map_err(|fault| Failure::Run(fault.within(blame).at(Place::Time(time))))?;
        if begun {
            self.stalled = self
                .check_support(&self.solver, &self.store.bodies[..suspects])
                .err()
                .or(self.stalled.take());
            self.checked_layout = Some(self.store.layout_revision);
        }
        Ok(())
    }

    fn totals(&self, time: f64) -> Result<Totals, Failure> {
        let potential = self.field.potential(time, self.store.bodies());
        self.catalog.faults().check()?;
        Ok(Totals::of(self.store.moving(), potential))
    }
}
