//! The three things that a crowd's rows are solved for: to stop gaps closing, to bounce, and to part what
//! overlaps. Each takes up only the islands that need it, so those at rest cost little.

use forcelab_sdk::{Body, Vec3};

use super::rows::{CREEP, CrowdRows};
use crate::constraint::row::{Spatial, kinetic_energy};
use crate::contact::overlap::SLOP;
use crate::contact::patch::Patch;
use crate::geometry::TOUCHING;
use crate::world::World;

/// The iterations that go to stopping the gaps. What one flight leaves unsolved, the next goes on with.
const ITERATIONS: usize = 14;

/// The iterations that go to bouncing, and to parting what overlaps.
const FEW_ITERATIONS: usize = 6;

impl CrowdRows {
    /// Solves for the velocities with which no gap closes by more than it has.
    pub fn stop_closing(&mut self, world: &mut World, bodies: &[Body], members: &[usize], h: f64) {
        self.find_islands(world, bodies, members);
        self.warm_start(world, bodies, h);
        let mut unsolved = Vec::new();
        for island in 0..self.islands.count() {
            unsolved.extend((!self.is_within(island, self.summaries[island].tolerance())).then_some(island));
        }
        unsolved.retain(|&island| !self.is_iterated(island) || !self.solve_new_loads(island, world));
        self.solve(&unsolved, ITERATIONS);
        unsolved.retain(|&island| self.is_iterated(island));
        self.go_on(&unsolved, world, h);

        let mut loosened = Vec::new();
        for index in 0..self.contacts.patches.len() {
            let pair = self.contacts.patches[index].pair;
            let (island, velocities) = (self.islands.of(pair[0]), self.velocities(pair));
            let has_two_laws = self.contacts.patches[index].material.static_friction
                > self.contacts.patches[index].material.friction;
            if has_two_laws
                && self.contacts.break_loose(index, velocities, CREEP * self.summaries[island].kick)
            {
                loosened.push(island);
            }
        }
        loosened.sort_unstable();
        loosened.dedup();
        self.solve(&loosened, ITERATIONS);
        self.take_stock(world, bodies, h);
    }

    /// Remembers the forces, and notes what each island has been through.
    fn take_stock(&mut self, world: &mut World, bodies: &[Body], h: f64) {
        let moving = world.paths.moving();
        world.statuses.iter_mut().filter(|status| status.in_crowd).for_each(|status| status.rests = false);
        for patch in &self.contacts.patches {
            let is_struck = self.is_struck(patch, h);
            let (summary, points) =
                (&mut self.summaries[self.islands.of(patch.pair[0])], self.contacts.points_of(patch));
            let loaded = || points.iter().filter(|point| point.impulse > 0.0);
            if loaded().next().is_some() {
                world.cache.store(bodies, &self.contacts, patch, h, u8::MAX);
                summary.is_pushed = true;
                summary.is_anchored |= patch.pair[1] >= moving;
                summary.is_hit |= is_struck;
            }
            if points.iter().any(|point| point.impulse > 0.0 || point.gap <= TOUCHING * patch.size) {
                patch
                    .pair
                    .into_iter()
                    .filter(|&body| body < moving)
                    .for_each(|body| world.statuses[body].rests = true);
            }
        }
        for joint in &self.joints {
            let (summary, link) =
                (&mut self.summaries[self.islands.of(joint.moving_end())], joint.link(&world.linkages));
            summary.is_anchored |= joint.pair.iter().any(|&body| body >= moving);
            summary.is_pushed |=
                link.held_at.map_or(joint.impulse > 0.0, |_| joint.is_one_sided && joint.impulse == 0.0);
            if link.held_at.is_none() && joint.impulse > 0.0 {
                summary.is_hit |= (joint.opening.abs() * h).max(joint.gap) > SLOP * link.size;
            }
        }
    }

    /// A point that has landed leaves at e times the speed at which it came, as the flight ends. `gaps`
    /// are those of that moment. An island that this would give more energy than it had does not bounce.
    pub fn bounce(&mut self, bodies: &[Body], world: &World, gaps: &[f64], h: f64) {
        let mut bouncing = Vec::new();
        for index in 0..self.contacts.patches.len() {
            let patch = &self.contacts.patches[index];
            let island = self.islands.of(patch.pair[0]);
            for place in patch.points().filter(|_| self.summaries[island].is_hit) {
                let point = &self.contacts.points[place];
                let rebound = if self.is_blow(patch, point, h) {
                    point.closing * patch.material.restitution
                } else {
                    0.0
                };
                self.contacts.points[place].bias =
                    rebound - (gaps[place] - SLOP * patch.size).max(0.0) / h - patch.drive_rate(point);
                bouncing.extend((rebound > 0.0 && bouncing.last() != Some(&island)).then_some(island));
            }
        }
        bouncing.sort_unstable();
        bouncing.dedup();
        if bouncing.is_empty() {
            return;
        }
        let stopped: Vec<_> = self.solver_bodies.iter().map(|body| body.velocity).collect();
        let impulses: Vec<_> = self.contacts.points.iter().map(|point| point.impulse).collect();
        let frictions: Vec<_> = self.contacts.patches.iter().map(|patch| patch.friction_impulse).collect();
        self.solve(&bouncing, FEW_ITERATIONS);
        for island in bouncing {
            let members = self.members.of(island);
            let gain = |&body: &usize| {
                let (start, end) = (world.paths.of(body).start, self.solver_bodies[body].velocity);
                let work = world.statuses[body].applied.dot(&stopped[body].linear) * h;
                kinetic_energy(&bodies[body], start, end)
                    - kinetic_energy(&bodies[body], start, Spatial::velocity_of(start))
                    - work
            };
            if !self.summaries[island].is_driven && members.iter().map(gain).sum::<f64>() > 0.0 {
                members.iter().for_each(|&body| self.solver_bodies[body].velocity = stopped[body]);
                for &index in self.patches.of(island) {
                    self.contacts.patches[index].friction_impulse = frictions[index];
                    self.contacts.patches[index]
                        .points()
                        .for_each(|place| self.contacts.points[place].impulse = impulses[place]);
                }
            }
        }
    }

    /// The shift and turn that take each body out of the others, as [`overlap`](crate::contact::overlap)
    /// finds them, if these `gaps` are left. The list is empty if nothing overlaps.
    pub fn part(&mut self, gaps: &[f64]) -> Vec<Spatial> {
        let overlaps =
            |patch: &&Patch| gaps[patch.points()].iter().any(|gap| *gap < -2.0 * TOUCHING * patch.size);
        let mut overlapping: Vec<_> = self
            .contacts
            .patches
            .iter()
            .filter(overlaps)
            .map(|patch| self.islands.of(patch.pair[0]))
            .collect();
        overlapping.dedup();
        overlapping.sort_unstable();
        overlapping.dedup();
        if overlapping.is_empty() {
            return Vec::new();
        }
        let velocities: Vec<_> =
            self.solver_bodies.iter_mut().map(|body| std::mem::take(&mut body.velocity)).collect();
        let impulses: Vec<_> =
            self.contacts.points.iter_mut().map(|point| std::mem::take(&mut point.impulse)).collect();
        let (mut frictions, joints) = (Vec::with_capacity(self.contacts.patches.len()), self.joints.clone());
        for patch in &mut self.contacts.patches {
            frictions.push((
                std::mem::take(&mut patch.friction),
                std::mem::replace(&mut patch.friction_impulse, Vec3::zeros()),
            ));
            patch
                .points()
                .for_each(|place| self.contacts.points[place].bias = -gaps[place] - TOUCHING * patch.size);
        }
        self.joints.iter_mut().for_each(|joint| (joint.bias, joint.impulse) = (0.0, 0.0));
        self.solve(&overlapping, FEW_ITERATIONS);

        self.joints = joints;
        self.contacts.points.iter_mut().zip(impulses).for_each(|(point, impulse)| point.impulse = impulse);
        for (patch, friction) in self.contacts.patches.iter_mut().zip(frictions) {
            (patch.friction, patch.friction_impulse) = friction;
        }
        self.solver_bodies
            .iter_mut()
            .zip(velocities)
            .map(|(body, velocity)| std::mem::replace(&mut body.velocity, velocity))
            .collect()
    }
}
