//! Samples each `mean(quantity, seconds)` of a lab file at every step, whether or not anyone is watching.
//!
//! A step counts by the trapezoid rule. A force is the exception: an impact lasts no time, so no sample would
//! catch it. Both ends of the step use the force's own mean over the step, which includes every impulse.

use super::Simulation;
use super::averaged::{Averaged, Detail};
use crate::quantity::Quantity;
use crate::window::Window;
use crate::{Failure, Frame, Probe};

impl Simulation {
    /// What each name in a formula needs, given what each of the file's readouts does.
    pub(super) fn details_of(&self, probe: &Probe, readouts: &[Detail], frame: &Frame) -> Vec<Detail> {
        let of_plugin = self.store.readouts.len();
        let detail = |quantity: &Quantity| match (quantity.forced_body(), quantity.readout()) {
            (Some(name), _) if frame.body(name).is_some_and(|view| view.body.fixed) => Detail::Reactions,
            (Some(_), _) => Detail::Forces,
            (_, Some(index)) if index >= of_plugin => readouts[index - of_plugin],
            _ => Detail::Motion,
        };
        probe.quantities.iter().map(detail).collect()
    }

    /// Starts to take the mean of a quantity, whose names need these `details`.
    pub(super) fn add_mean(
        &mut self,
        probe: Probe,
        details: Vec<Detail>,
        seconds: f64,
    ) -> Result<(), Failure> {
        let frame = self.instant(details.iter().any(|detail| *detail != Detail::Motion))?;
        self.windows.push(Window::new(seconds, probe.value(&frame), probe.values(&frame)));
        self.averaged.push(Averaged { probe, details });
        Ok(())
    }

    /// Takes in the step of `dt` that has just ended.
    pub(super) fn sample_means(&mut self, dt: f64) -> Result<(), Failure> {
        if self.averaged.is_empty() {
            return Ok(());
        }
        let detail = self.averaged.iter().flat_map(|averaged| &averaged.details).max();
        let mut frame = self.instant_in_detail(detail.copied().unwrap_or(Detail::Motion))?;
        use_mean_forces(&mut frame);
        // A mean may use those before it, also through a readout.
        for (index, (Averaged { probe, details }, window)) in
            self.averaged.iter().zip(&mut self.windows).enumerate()
        {
            if probe.uses_readouts() {
                frame.readouts.truncate(self.store.readouts.len());
                self.fittings.read_out(&mut frame);
            }
            let now = probe.values(&frame);
            let before = std::mem::take(&mut window.latest);
            let earlier = |name: usize| before.get(name).filter(|_| details[name] == Detail::Motion);
            let at_start = probe.given(&|name| *earlier(name).unwrap_or(&now[name]));
            let at_end = probe.given(&|name| now[name]);
            window.add(dt, (at_start + at_end) / 2.0);
            (window.latest, frame.means[index]) = (now, window.mean);
        }
        Ok(())
    }
}

/// Replaces each force in a frame by its mean over the last step.
fn use_mean_forces(frame: &mut Frame) {
    for view in &mut frame.moving {
        if let Some(step) = view.last_step.take() {
            (view.forces, view.torques) = (step.forces, step.torques);
        }
    }
    for law in &mut frame.law_forces {
        (law.force, law.point, law.torque) = (law.mean, law.mean_point, law.mean_torque);
    }
    for joint in &mut frame.joints {
        (joint.forces, joint.points, joint.torques, joint.friction[0]) =
            (joint.means, joint.mean_points, joint.mean_torques, joint.friction[1]);
    }
}
