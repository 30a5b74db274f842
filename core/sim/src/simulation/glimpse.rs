//! Seeing a run between two of its steps, so that runs with different steps can be compared.

use super::Simulation;
use crate::{Failure, Frame};

impl Simulation {
    /// The frame at `time`, which is less than a step ahead. The run itself stays where it is.
    ///
    /// A shortened step would change the method: it costs Verlet its steady energy, for one. So
    /// that step is taken by a new backend, on a copy of the bodies. The lab's rules do not run
    /// in it, and the contacts are those of the last whole step.
    pub fn glimpse(&mut self, time: f64) -> Result<Frame, Failure> {
        if self.clock.has_reached(time)
            || self.is_over
            || self.stalled.is_some()
            || self.solver.info.without_solver
        {
            // So that the frames of all runs bear the same time, to the last bit.
            let is_there = (time - self.time()).abs() <= 1e-5 * self.clock.dt;
            return self
                .frame()
                .map(|frame| Frame { time: if is_there { time } else { frame.time }, ..frame });
        }
        self.measure_last_step();
        let (now, mut ahead) = (self.time(), self.store.clone());
        let mut solver = self.solver.fresh(&self.catalog)?;
        let outcome =
            solver.step(now, time - now, &mut ahead, &self.field, self.fittings.joints(self.store.bodies()));
        self.catalog.faults().check()?;
        outcome?;

        let (mut store, clock) = (std::mem::replace(&mut self.store, ahead), self.clock);
        self.clock.set(time);
        let frame = self.frame();
        // If a hole has moved, no later layout may pass for the one that was glimpsed.
        if self.store.layout_revision != store.layout_revision {
            store.layout_revision = self.store.layout_revision + 1;
        }
        (self.store, self.clock) = (store, clock);
        match frame {
            // The real step will say what has gone wrong.
            Ok(frame) if !frame.totals.energy().is_finite() => {
                self.run_until(time).and_then(|()| self.frame())
            }
            frame => frame,
        }
    }
}
