//! Ends a flight at the instant at which a joint must change its [state](crate::joint::link): when a rope goes
//! slack, a body leaves its track, or friction sticks or breaks loose.
//!
//! The motion is smooth on both sides of such an instant, but not across it. So only flights that end there
//! keep the integrator's order.

use forcelab_sdk::Step;

use crate::constraint::row::Spatial;
use crate::engine::Engine;
use crate::flight::{Group, starts};

/// If a linkage has more links than this that can change their state, as a net of ropes has, some change in
/// nearly every flight. No flight is cut short for them, so each change waits for the end of its flight.
const MOST_CHANGEABLE: usize = 12;

/// The instant is found to this fraction of the step.
const PRECISION: f64 = 1e-10;

/// No flight is made shorter than this fraction of the step.
const SHORTEST: f64 = 1e-6;

/// A margin that runs out during a flight: its linkage, its link, and which of that link's two it is.
type Margin = (usize, usize, usize);

impl Engine {
    /// The instant just after the first change, if the trial flight of a group has gone on past one.
    pub(crate) fn sooner_for_switch(&mut self, step: &mut Step, group: &Group, until: f64) -> Option<f64> {
        let margin @ (linkage, link, which) =
            self.first_to_run_out(group).filter(|_| self.switches_left > 0)?;
        let margins = self.world.linkages.all[linkage].links[link].margins;
        let (mut early, mut late) = ((group.since, margins[0][which]), (until, margins[1][which]));
        let (slope, precision) = ((early.1 - late.1) / (late.0 - early.0), PRECISION * step.dt);
        let is_clear_of_ends = |time: f64| (time - group.since).min(until - time) > SHORTEST * step.dt;
        if !is_clear_of_ends(early.0 + early.1 / slope) {
            self.note_switch(margin, early.0 + early.1 / slope > (group.since + until) / 2.0);
            return None;
        }
        // False position, which halves the value at an end that stays, so that both ends close in.
        let (mut overshoot, mut last_side) = (late.1, 0.0);
        for _ in 0..40 {
            if -overshoot <= 2.0 * slope * precision || late.0 - early.0 <= 2.0 * precision {
                break;
            }
            let time = (early.0 + (late.0 - early.0) * early.1 / (early.1 - late.1) + precision)
                .min(late.0 - precision);
            let value = self.margin_at(step, group, margin, time);
            let side = if value > 0.0 { 1.0 } else { -1.0 };
            let weight = if std::mem::replace(&mut last_side, side) == side { 0.5 } else { 1.0 };
            if value > 0.0 {
                (early, late.1) = ((time, value), late.1 * weight);
            } else {
                (late, overshoot, early.1) = ((time, value), value, early.1 * weight);
            }
        }
        self.switches_left -= 1;
        Some(late.0)
    }

    /// If `is_so`, tells a link that is held that its force will be at its bound when the flight ends.
    fn note_switch(&mut self, (linkage, link, which): Margin, is_so: bool) {
        let link = &mut self.world.linkages.all[linkage].links[link];
        link.is_letting_go = is_so && which == 0 && link.held_at.is_some();
    }

    fn first_to_run_out(&self, group: &Group) -> Option<Margin> {
        let mut first = (f64::INFINITY, None);
        for (index, linkage) in group.linkages.iter().map(|&index| (index, &self.world.linkages.all[index])) {
            let changeable = || linkage.links.iter().filter(|link| link.margins[0] != [0.0; 2]).count();
            // The forces of contact are constant during a flight, and so do not tell of any instant in it.
            let has_contact = |&body: &usize| {
                let status = &self.world.statuses[body];
                status.in_crowd || status.support != Spatial::default()
            };
            if !linkage.has_states || linkage.bodies.iter().any(has_contact) || changeable() > MOST_CHANGEABLE
            {
                continue;
            }
            for (place, link) in linkage.links.iter().enumerate() {
                for (which, (start, end)) in link.margins[0].into_iter().zip(link.margins[1]).enumerate() {
                    if start > 0.0 && end <= 0.0 && start / (start - end) < first.0 {
                        first = (start / (start - end), Some((index, place, which)));
                    }
                }
            }
        }
        first.1
    }

    fn margin_at(
        &mut self,
        step: &mut Step,
        group: &Group,
        (linkage, link, which): Margin,
        time: f64,
    ) -> f64 {
        let solids = self.flight.fly(step, &mut self.world, group, time);
        self.flight.find_tensions(step, &mut self.world, group, &solids, time, 1);
        self.world.linkages.all[linkage].links[link].margins[1][which]
    }

    pub(crate) fn has_friction_that_sticks(&self, group: &Group) -> bool {
        let with_states = group
            .linkages
            .iter()
            .map(|&linkage| &self.world.linkages.all[linkage])
            .filter(|linkage| linkage.has_states);
        with_states.flat_map(|linkage| &linkage.links).any(|link| link.held_at.is_some() && !link.is_rigid())
    }

    /// Finds the forces with which a group's joints begin their flight. Friction that cannot hold them starts
    /// to slide. Says whether any did.
    pub(crate) fn find_first_tensions(&mut self, step: &mut Step, group: &Group) -> bool {
        if group.linkages.is_empty() {
            return false;
        }
        let (solids, mut any) = (starts(&self.world, group), false);
        loop {
            self.flight.find_tensions(step, &mut self.world, group, &solids, group.since, 0);
            let all = &mut self.world.linkages.all;
            if group
                .linkages
                .iter()
                .filter(|&&linkage| all[linkage].has_states && all[linkage].break_loose())
                .count()
                == 0
            {
                return any;
            }
            any = true;
        }
    }
}
