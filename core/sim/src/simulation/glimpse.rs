//! Seeing a run between two of its steps, so that runs with different steps can be compared.

use super::Simulation;
use crate::store::Store;
use crate::{Failure, Frame};

impl Simulation {
    /// The frame at `time`, which is less than a step ahead. The run itself stays where it is.
    ///
    /// A shortened step would change the method: it costs Verlet its steady energy, for one. So
    /// that step is taken by a new backend, on a copy of the bodies. The lab's rules do not run
    /// in it, and the contacts are those of the last whole step.
    pub fn glimpse(&mut self, time: f64) -> Result<Frame, Failure> {
        self.seen_at(time, Simulation::frame)
    }

    /// The same frame without drawings. It leaves the news for the next whole frame.
    pub fn sample(&mut self, time: f64) -> Result<Frame, Failure> {
        self.seen_at(time, |simulation| simulation.instant(true))
    }

    fn seen_at(
        &mut self,
        time: f64,
        see: fn(&mut Simulation) -> Result<Frame, Failure>,
    ) -> Result<Frame, Failure> {
        if self.clock.has_reached(time)
            || self.is_over
            || self.stalled.is_some()
            || self.solver.info.without_solver
        {
            // So that the frames of all runs bear the same time, to the last bit.
            let is_there = (time - self.time()).abs() <= 1e-5 * self.clock.dt;
            return see(self).map(|frame| Frame { time: if is_there { time } else { frame.time }, ..frame });
        }
        self.measure_last_step();
        let ahead = self.look_ahead(time - self.time())?;
        let (mut store, clock) = (std::mem::replace(&mut self.store, ahead), self.clock);
        self.clock.set(time);
        let frame = see(self);
        store.outdate(&self.store);
        (self.store, self.clock) = (store, clock);
        match frame {
            // The real step will say what has gone wrong.
            Ok(frame) if !frame.totals.energy().is_finite() => self.run_until(time).and_then(|()| see(self)),
            frame => frame,
        }
    }

    /// The bodies and joints as a new backend has them after a time `dt`.
    fn look_ahead(&mut self, dt: f64) -> Result<Store, Failure> {
        let (now, mut solver) = (self.time(), self.solver.fresh(&self.catalog)?);
        self.fittings.prescribe(&mut self.store, now);
        if !(0..self.lookouts.len()).any(|lookout| self.is_to_act(lookout)) {
            let mut ahead = self.store.clone();
            let outcome = solver.step(now, dt, &mut ahead, &self.field);
            self.catalog.faults().check()?;
            return outcome.map(|_| ahead);
        }
        // An event may act on the way, so the whole run goes ahead and is then put back.
        let (state, memories, observer) = (self.state(), self.memories(), std::mem::take(&mut self.observer));
        std::mem::swap(&mut self.solver, &mut solver);
        let outcome = self.advance(dt);
        (self.solver, self.observer, self.is_over) = (solver, observer, false);
        self.recall(&memories);
        let ahead = self.swap_state(state).store;
        outcome.map(|()| ahead)
    }
}
