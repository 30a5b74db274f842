//! How long a flight may be. Most are a whole step.

use forcelab_sdk::{Body, Depends, Step};

use crate::constraint::row::Spatial;
use crate::contact::cache::is_fair_guess;
use crate::contact::resting::RestingIsland;
use crate::engine::Engine;
use crate::flight::Group;
use crate::warnings;

/// In one flight, a body whose rotation matters turns by at most this many radians. A rotation vector fails
/// at a full turn, and a path is a fair picture of a box only for a small part of a turn.
const WIDEST_TURN: f64 = 0.5;

/// A lone joint may swing by [`WIDEST_TURN`] in one flight. A joint that is one of many gets a share of that,
/// but never less than this many radians.
const NARROWEST_SWING: f64 = 0.1;

/// A joint under tension twangs like a string. Verlet cannot follow that beyond √2 radians in a flight.
const WIDEST_TWANG: f64 = 1.0;

/// A step is cut into no more flights than this. A run that has blown up must not stall the step that
/// will report it.
const MOST_FLIGHTS: f64 = 1000.0;

/// The most flights into which a step is cut because its joints cannot keep their lengths. It is lower,
/// because a shorter flight may not help them.
const MOST_FLIGHTS_FOR_FAILURE: f64 = 16.0;

impl Engine {
    /// Decides which links are held, and how long the flight may be, from how the bodies start.
    pub(crate) fn longest_flight(&mut self, step: &mut Step, group: &Group, horizon: f64) -> f64 {
        let world = &mut self.world;
        for &linkage in &group.linkages {
            if world.linkages.all[linkage].has_states {
                world.load(linkage);
                world.linkages.all[linkage].choose_states(world.dt);
            }
        }
        let driven = world.script.iter().flat_map(|script| script.driven());
        let mut fastest_spin =
            driven.map(|&body| world.paths.of(body).start.swing().norm_squared()).fold(0.0, f64::max);
        for &body in &group.bodies {
            let (status, solid) = (&mut world.statuses[body], world.paths.of(body).start);
            if status.in_crowd {
                continue;
            } else if solid.is_oriented()
                || step.depends.on(Depends::ROTATION)
                || world.linkages.of(body).is_some_and(|linkage| world.linkages.all[linkage].has_arms)
            {
                fastest_spin = fastest_spin.max(solid.spin.norm_squared());
            }
            if !is_fair_guess(status.support_duration, horizon - group.since)
                && status.support != Spatial::default()
            {
                (status.support, status.has_steady_path) = (Spatial::default(), false);
            }
        }
        self.find_first_tensions(step, group);
        let frequency = (fastest_spin.sqrt() / WIDEST_TURN).max(self.frequency_for_joints(group, 0));
        self.end_for(group.since, horizon, frequency)
    }

    /// An earlier end, if the trial's own end shows that its joints needed one. Judging a flight by both
    /// of its ends keeps it the same when it is run backwards, which is what keeps Verlet's energy.
    pub(crate) fn sooner_for_joints(&mut self, group: &Group, until: f64) -> Option<f64> {
        let has_failed = group.linkages.iter().any(|&linkage| self.world.linkages.all[linkage].has_failed);
        let mut frequency = self.frequency_for_joints(group, 1);
        if has_failed {
            frequency =
                (2.0 / (until - group.since)).min(MOST_FLIGHTS_FOR_FAILURE / self.world.dt).max(frequency);
        }
        let sooner = self.end_for(group.since, until, frequency * (1.0 - 1e-9));
        if sooner == until && (has_failed || frequency * self.world.dt > MOST_FLIGHTS) {
            self.world.ledger.warn(warnings::JOINTS);
        }
        // The end of a flight that went wrong may be far faster than anything on the way.
        (sooner < until).then(|| sooner.max(group.since + (until - group.since) / 4.0))
    }

    /// How many flights a second the joints need, as they are at the flight's start (0) or end (1).
    ///
    /// Verlet keeps its energy only while its step stays the same. A step that followed every twang would
    /// pump the twang up, like a child on a swing. So a linkage is slow to forget its fastest twang.
    fn frequency_for_joints(&mut self, group: &Group, when: usize) -> f64 {
        let mut highest = 0.0_f64;
        for &linkage in &group.linkages {
            let linkage = &mut self.world.linkages.all[linkage];
            let [swing, twang] = linkage.fastest_rates(when);
            // A whip gathers the energy of all its links in the last one.
            let widest_swing = (WIDEST_TURN / linkage.links.len() as f64).max(NARROWEST_SWING);
            // The end of a flight that went wrong may be far faster than anything on the way.
            linkage.fastest_twang = linkage.fastest_twang.max(if when == 0 { twang } else { 0.0 });
            highest = highest.max(swing / widest_swing).max(twang.max(linkage.fastest_twang) / WIDEST_TWANG);
        }
        highest
    }

    /// When a flight from `since` must end, if `frequency` flights are needed each second. The time until the
    /// `horizon` is cut into equal parts, and this is the end of the first part.
    fn end_for(&mut self, since: f64, horizon: f64, frequency: f64) -> f64 {
        let parts = ((horizon - since) * frequency.min(MOST_FLIGHTS / self.world.dt)).ceil();
        self.world.ledger.is_divided |= parts > 1.0;
        if parts > 1.0 { since + (horizon - since) / parts } else { horizon }
    }

    /// An earlier end, if a body rocks or wobbles too fast for the forces of these `islands` to be constant,
    /// as a box on a ball may.
    pub(crate) fn sooner_for_rocking(
        &mut self,
        bodies: &[Body],
        islands: &[RestingIsland],
        since: f64,
        until: f64,
    ) -> Option<f64> {
        let rocking =
            islands.iter().map(|island| island.fastest_rocking(&self.world, bodies)).fold(0.0, f64::max);
        Some(self.end_for(since, until, rocking / WIDEST_TWANG)).filter(|sooner| *sooner < until)
    }
}
