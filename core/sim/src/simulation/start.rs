//! Making the bodies ready for the first step.

use forcelab_engine::geometry::overlaps;
use forcelab_wording::problem;

use super::Simulation;
use crate::Failure;
use crate::figures::significant;

impl Simulation {
    /// Lets the lab plugin add its bodies, checks them all, and takes the totals at time zero.
    pub(super) fn start(&mut self) -> Result<(), Failure> {
        self.call_lab(self.clock.dt, |lab, world| lab.start(world))?;
        self.check_support(&self.solver, &self.store.bodies)?;
        self.checked_layout = Some(self.store.layout_revision);
        if self.field.lab.as_ref().is_some_and(|lab| lab.plugin.save().is_none()) {
            self.history = Some(Vec::new());
        }
        self.fit_to_joints();
        self.statistics.start = self.totals(0.0)?;
        self.energy = self.statistics.start.energy();
        self.energy_scale = self.statistics.start.energy_scale();
        self.observer.begin_step(0.0, 0.0, self.store.moving());
        self.check_finite(0.0, 0.0, &self.statistics.start.clone())?;
        if let Some(culprit) = self.field.bad_typed_load(self.store.bodies()) {
            return Err(self.blame(0.0, culprit));
        }
        self.warn_of_overlap();
        Ok(())
    }

    /// Moves bodies that start where their joints cannot reach, and tells the user.
    fn fit_to_joints(&mut self) {
        let (joints, store) = (self.fittings.joints(self.store.bodies()), &mut self.store);
        for joint in &joints {
            let ends = joint.between.map(|index| &store.bodies[index]);
            let span = joint.span(ends.map(|body| body.position));
            if span > 1.001 * joint.length || (span < 0.999 * joint.length && !joint.can_slacken()) {
                let ([a, b], [length, span]) = (
                    ends.map(|body| &store.label(body).name),
                    [joint.length, span].map(|x| significant(x, 4)),
                );
                self.observer.warnings.push(problem!(joint_moved_to_fit, a, b, length, span));
            }
        }
        forcelab_engine::fit_to_joints(&mut store.bodies, store.moving, &joints);
    }

    /// Tells the user of bodies that start inside each other.
    fn warn_of_overlap(&mut self) {
        let bodies = &self.store.bodies;
        let size = |pair: &[usize; 2]| {
            pair.iter().map(|&body| bodies[body].shape().inner_radius()).fold(f64::INFINITY, f64::min)
        };
        let mut overlapping =
            overlaps(bodies, self.store.moving).filter(|(pair, depth)| *depth >= 0.01 * size(pair));
        if let Some((pair, _)) = overlapping.next() {
            let [a, b] = pair.map(|index| &self.store.label(&bodies[index]).name);
            self.observer.warnings.push(match overlapping.count() {
                0 => problem!(start_overlapping, a, b),
                others => problem!(start_overlapping_many, a, b, others),
            });
        }
    }
}
