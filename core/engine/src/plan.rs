//! Planning: the paths that a group of bodies will take if nothing hits them, and the events on the way.

use forcelab_sdk::{Body, Depends, Step};

use crate::clearance::stays_clear;
use crate::constraint::row::Spatial;
use crate::contact::overlap::is_overlap;
use crate::contact::patch::Contacts;
use crate::contact::resting::RestingIsland;
use crate::contact::settling;
use crate::engine::Engine;
use crate::flight::Group;
use crate::island::IslandBuilder;

impl Engine {
    // ANCHOR: plan
    /// Flies a group once to see what presses on what, finds the forces of resting contact, and flies it
    /// again with those forces. Returns when its paths end: at the `horizon`, or sooner if something turns
    /// fast or a joint changes its state. The first plan of a flight is for every body, and solves the crowds
    /// too.
    pub(crate) fn plan(&mut self, step: &mut Step, group: &Group, horizon: f64, is_first: bool) -> f64 {
        let mut until = self.longest_flight(step, group, horizon);
        let (mut close, touching, in_seams, mut islands, changed) = loop {
            self.fly_trial(step, group, until, is_first);
            if let Some(sooner) =
                self.sooner_for_joints(group, until).or_else(|| self.sooner_for_switch(step, group, until))
            {
                until = sooner;
                continue;
            }
            if is_first {
                self.world.drive(until);
                self.crowd.solve(&mut self.world, step.bodies, until);
            }
            let close = self.close_pairs(step.bodies, group);
            let (touching, in_seams) = self.touching_within(step.bodies, group, &close);
            let mut islands = self.build_islands(step.bodies, group, &touching, until);
            let changed = self.solve_islands(step.bodies, group, &mut islands);
            // The new support may be more than a joint's friction can hold.
            if !changed.is_empty()
                && self.has_friction_that_sticks(group)
                && self.find_first_tensions(step, group)
            {
                continue;
            }
            match self.sooner_for_rocking(step.bodies, &islands, group.since, until) {
                Some(sooner) => until = sooner,
                None => break (close, touching, in_seams, islands, changed),
            }
        };
        if !changed.is_empty() {
            self.fly_again(step, group, changed, until);
            close = self.close_pairs(step.bodies, group);
        }
        self.note_contacts(group, &touching, &mut islands);
        self.foresee(group, &close, &in_seams);
        if !is_first && until < horizon {
            self.foresee_end(group, until);
        }
        until
    }
    // ANCHOR_END: plan

    /// Gives the group the paths that it would take with the support that it last had.
    fn fly_trial(&mut self, step: &mut Step, group: &Group, until: f64, with_crowds: bool) {
        let world = &mut self.world;
        // Under constant forces a ball's path is a parabola, and an impact changes only its start.
        let keeps_parabola =
            |&body: &usize| world.statuses[body].has_steady_path && !world.paths.of(body).start.is_oriented();
        if !group.is_live && group.linkages.is_empty() && group.bodies.iter().all(keeps_parabola) {
            return group.bodies.iter().for_each(|&body| world.paths.carry_on(body, until));
        }
        let ends = self.flight.fly(step, world, group, until);
        for (&body, end) in group.bodies.iter().zip(&ends) {
            let status = &mut world.statuses[body];
            if with_crowds || !status.in_crowd {
                status.has_steady_path = !status.in_crowd;
                world.paths.route(body, until, end);
            }
        }
        if group.is_live {
            self.flight.note_forces(world);
        }
        self.flight.find_tensions(step, world, group, &ends, until, 1);
    }

    /// Flies the bodies whose support has `changed`. If the forces vary, that changes every body's flight.
    fn fly_again(&mut self, step: &mut Step, group: &Group, mut changed: Vec<usize>, until: f64) {
        changed.iter().for_each(|&body| self.world.statuses[body].has_steady_path = false);
        changed.sort_unstable();
        let again = match group.is_live && step.depends != Depends::NOTHING {
            true => self.everything_outside_crowds(group.since),
            false => Group {
                linkages: self.world.linkages.among(&changed),
                bodies: changed,
                since: group.since,
                is_live: false,
            },
        };
        self.find_first_tensions(step, &again);
        self.fly_trial(step, &again, until, false);
    }

    /// The live group of all the bodies, with the linkages that are outside crowds. The bodies of crowds fly
    /// along for the forces that they exert, but keep their own paths.
    pub(crate) fn everything_outside_crowds(&self, since: f64) -> Group {
        let world = &self.world;
        let is_outside = |&linkage: &usize| !world.is_linkage_in_crowd(linkage);
        let linkages = (0..world.linkages.all.len()).filter(is_outside).collect();
        Group { bodies: (0..world.paths.moving()).collect(), linkages, since, is_live: true }
    }

    /// The pairs with a body of the group that may touch on their paths, but for those that a crowd has
    /// dealt with. They are in rising order.
    fn close_pairs(&mut self, bodies: &[Body], group: &Group) -> Vec<[usize; 2]> {
        let (paths, statuses, broad_phase) =
            (&self.world.paths, &self.world.statuses, &mut self.world.broad_phase);
        let is_open = |&pair: &[usize; 2]| !self.crowd.has_dealt_with(statuses, pair);
        let is_close = |&pair: &[usize; 2]| !stays_clear(paths, pair, group.since, paths.until(pair));
        if group.is_live {
            broad_phase.cover(bodies, |body| paths.of(body).reach());
            return broad_phase.pairs().filter(is_open).filter(is_close).collect();
        }
        group.bodies.iter().for_each(|&body| broad_phase.extend(bodies, body, paths.of(body).reach()));
        let mut close = Vec::new();
        for &body in &group.bodies {
            broad_phase.near(body, |other| {
                close.extend(Some([body.min(other), body.max(other)]).filter(is_open).filter(is_close))
            });
        }
        close.sort_unstable();
        close.dedup();
        close
    }

    /// The contacts of those `close` pairs whose moving bodies are all planned now, and the pairs that seem
    /// to touch only because of a seam.
    fn touching_within(
        &self,
        bodies: &[Body],
        group: &Group,
        close: &[[usize; 2]],
    ) -> (Contacts, Vec<[usize; 2]>) {
        let is_planned = |body: usize| match self.world.statuses.get(body) {
            Some(status) => !status.in_crowd && (group.is_live || group.bodies.binary_search(&body).is_ok()),
            None => true,
        };
        let within: Vec<_> =
            close.iter().copied().filter(|pair| pair.iter().all(|&body| is_planned(body))).collect();
        self.world.touching(bodies, &within, group.since)
    }

    /// The islands that resting contacts and joints make among the group's bodies.
    fn build_islands(
        &self,
        bodies: &[Body],
        group: &Group,
        touching: &Contacts,
        until: f64,
    ) -> Vec<RestingIsland> {
        let (world, place) = (&self.world, |body: usize| group.bodies.partition_point(|&other| other < body));
        let resting = settling::find(world, bodies, touching, until - group.since);
        let is_outside_crowds = |&linkage: &usize| !world.is_linkage_in_crowd(linkage);
        let linkages: Vec<_> = group.linkages.iter().copied().filter(is_outside_crowds).collect();
        if resting.patches.is_empty() && linkages.is_empty() {
            return Vec::new();
        }
        let mut builder = IslandBuilder::new(group.bodies.len());
        resting.patches.iter().for_each(|patch| builder.link(patch.pair.map(place)));
        for members in linkages.iter().map(|&linkage| &world.linkages.all[linkage].bodies) {
            members.windows(2).for_each(|two| builder.link([place(two[0]), place(two[1])]));
        }
        let islands = builder.finish();
        let (places, patches) =
            (islands.bodies(), islands.sort(resting.patches.iter().map(|patch| place(patch.pair[0]))));
        let joined =
            islands.sort(linkages.iter().map(|&linkage| place(world.linkages.all[linkage].bodies[0])));

        let island = |number: usize| {
            let members = places.of(number).iter().map(|&place| group.bodies[place]).collect();
            let own_linkages = joined.of(number).iter().map(|&item| linkages[item]).collect();
            let mut island = RestingIsland::new(members, own_linkages, group.since, until);
            patches
                .of(number)
                .iter()
                .for_each(|&patch| island.add_patch(world, bodies, &resting, &resting.patches[patch]));
            island
        };
        (0..islands.count())
            .filter(|&number| patches.of(number).len() + joined.of(number).len() > 0)
            .map(island)
            .collect()
    }

    /// Solves each island, and takes the support from bodies that are in none. Returns the bodies whose
    /// support has changed.
    fn solve_islands(&mut self, bodies: &[Body], group: &Group, islands: &mut [RestingIsland]) -> Vec<usize> {
        let (world, mut changed) = (&mut self.world, Vec::new());
        for &body in &group.bodies {
            let status = &mut world.statuses[body];
            status.rests &= status.in_crowd;
        }
        for island in islands {
            if island.is_needed(world) && island.solve(world, bodies) {
                changed.extend(&island.bodies);
            }
            island.bodies.iter().for_each(|&body| world.statuses[body].rests = true);
        }
        for &body in &group.bodies {
            let status = &mut world.statuses[body];
            if !status.rests && status.support != Spatial::default() {
                status.support = Spatial::default();
                changed.push(body);
            }
        }
        changed
    }

    /// Keeps the islands for when they land, and the contacts for when overlap is undone.
    fn note_contacts(&mut self, group: &Group, touching: &Contacts, islands: &mut Vec<RestingIsland>) {
        group.bodies.iter().for_each(|&body| self.world.statuses[body].is_struck = false);
        for island in islands.drain(..) {
            island.bodies.iter().for_each(|&body| self.island_of[body] = Some(self.islands.len()));
            self.islands.push(island);
        }
        for patch in &touching.patches {
            self.touched.push(patch.pair);
            self.has_overlap |=
                touching.points_of(patch).iter().any(|point| is_overlap(point.gap, patch.size));
        }
    }
}
