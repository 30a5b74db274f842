//! Making the bodies ready for the first step.

use std::collections::HashSet;

use forcelab_engine::geometry::overlaps;
use forcelab_sdk::{Features, Joint, JointKind, Mounting, Shape};
use forcelab_wording::problem;

use super::Simulation;
use super::solver::ask_engine;
use crate::Failure;
use crate::figures::in_message;
use crate::joints::{labels_of, points_of};
use crate::labels::{FRICTION, NORMAL, SUPPORT, TENSION};

impl Simulation {
    /// Lets the lab plugin add its bodies, checks them all, and takes the totals at time zero. The lab may add
    /// some kinds of joint `later`.
    pub(super) fn start(&mut self, later: Features) -> Result<(), Failure> {
        self.call_lab(self.clock.dt, |lab, world| lab.start(world))?;
        self.describe_forces(later);
        self.fittings.prescribe(&mut self.store, 0.0);
        self.check_support(&self.solver, &self.store.bodies)?;
        self.checked_layout = Some(self.store.layout_revision);
        if self.field.lab.as_ref().is_some_and(|lab| lab.plugin.save().is_none()) {
            self.history = Some(Vec::new());
        }
        self.fit_to_joints();
        self.statistics.start = self.totals(0.0)?;
        self.energy = self.statistics.start.energy();
        (self.energy_scale, self.set_going) = (self.statistics.start.energy_scale(), 0);
        self.observer.begin_step(0.0, 0.0, self.store.moving());
        self.check_finite(0.0, 0.0, &self.statistics.start.clone())?;
        if let Some(culprit) = self.field.bad_typed_load(self.store.bodies()) {
            return Err(self.blame(0.0, culprit));
        }
        self.warn_of_overlap();
        Ok(())
    }

    /// Settles the labels: those of the laws, and then those of the forces that backends report.
    fn describe_forces(&mut self, later: Features) {
        let (store, lab) = (&self.store, &mut self.description);
        let declared =
            (0..).map(JointKind::from_bits).take(64).filter(|kind| later.lacks(kind.needs()).is_none());
        let of_events = self.fittings.joined.iter().map(|_| JointKind::WELD);
        let kinds: Vec<_> =
            store.joints.iter().map(|joint| joint.kind()).chain(declared).chain(of_events).collect();
        // Points alone never touch, and between two of them a weld is a rod.
        let solids = store.bodies.iter().filter(|body| body.shape() != Shape::Point).count();
        let may_touch = !self.solver.info.without_solver && (self.field.lab.is_some() || solids > 1);
        let may_tie = kinds.len() > store.joints.len()
            && (self.field.lab.is_some()
                || store.moving().iter().filter(|body| body.shape() == Shape::Point).count() > 1);
        let is_wanted = |label: &&str| {
            kinds.iter().any(|kind| labels_of(*kind).contains(label))
                || (may_touch && [NORMAL, FRICTION].contains(label))
                || (may_tie && *label == TENSION)
        };
        lab.labels = self.field.labels();
        let missing: Vec<_> = [TENSION, SUPPORT, NORMAL, FRICTION]
            .into_iter()
            .filter(is_wanted)
            .map(String::from)
            .filter(|label| !lab.labels.contains(label))
            .collect();
        lab.labels.extend(missing);
        let may_snap =
            |(joint, mounting): (&Joint, &Mounting)| joint.can_slacken() || mounting.limits[0].is_finite();
        lab.may_jolt = may_touch || self.fittings.joined.is_some() || store.linked().iter().any(may_snap);
        let names = store.joints.iter().filter_map(|joint| joint.name.as_deref());
        lab.joints = names.filter(|name| !store.has_body(name)).map(String::from).collect();
    }

    /// Moves bodies that start where their joints cannot reach, and tells the user.
    fn fit_to_joints(&mut self) {
        let store = &mut self.store;
        if store.joints.is_empty() {
            return;
        }
        let (report, fitted) =
            ask_engine(forcelab_engine::fit_to_joints, 0.0, self.clock.dt, store, &self.field);
        for (joint, mounting) in report.linked.iter() {
            let ends = joint.between.map(|index| &store.bodies[index]);
            let (span, [a, b]) =
                (joint.span(points_of(joint, mounting, ends)), ends.map(|body| &store.label(body).name));
            let distance = (fitted[joint.between[1]].position - ends[1].position).norm();
            self.observer.warnings.extend(match joint.kind {
                JointKind::TRACK => (distance > 0.001 * joint.length)
                    .then(|| problem!(moved_to_track, name = b, distance = in_message(distance, 2))),
                JointKind::ROD | JointKind::ROPE | JointKind::PULLEY
                    if span > 1.001 * joint.length
                        || (span < 0.999 * joint.length && !joint.can_slacken()) =>
                {
                    let [length, span] = [joint.length, span].map(|x| in_message(x, 4));
                    Some(problem!(joint_moved_to_fit, a, b, length, span))
                }
                _ => None,
            });
        }
        store.bodies[..store.moving].copy_from_slice(&fitted[..store.moving]);
    }

    /// Tells the user of bodies that start inside each other.
    fn warn_of_overlap(&mut self) {
        let bodies = &self.store.bodies;
        let size = |pair: &[usize; 2]| {
            pair.iter().map(|&body| bodies[body].shape().inner_radius()).fold(f64::INFINITY, f64::min)
        };
        let bearings = self.store.linked().joints.into_iter().filter(|joint| joint.kind.is_bearing());
        let joined: HashSet<_> =
            bearings.flat_map(|Joint { between: [a, b], .. }| [[a, b], [b, a]]).collect();
        let mut overlapping = overlaps(bodies, self.store.moving)
            .filter(|(pair, depth)| *depth >= 0.01 * size(pair) && !joined.contains(pair));
        if let Some((pair, _)) = overlapping.next() {
            let [a, b] = pair.map(|index| self.store.name_of(index));
            self.observer.warnings.push(match overlapping.count() {
                0 => problem!(start_overlapping, a, b),
                others => problem!(start_overlapping_many, a, b, others),
            });
        }
    }
}
