//! Resting contact: resting, sliding and rolling, and ropes that are taut.
//!
//! We ask which impulses would stop the bodies from sinking or slipping at the *end* of a trial flight,
//! and then spread them over the flight as constant forces. A ball on a ramp so feels its true, constant
//! normal force and friction, and rolls as the textbook says.
//!
//! The rows are those of the bodies half-way through the flight, which is where a constant force best
//! stands for one that turns. On a curved surface the same velocities mean another rate a moment later.
//! What the first half of the flight does to the rate, the second half will do again, so the bias aims
//! off by as much. This is where a normal force gets its m·v²/r.

use arrayvec::ArrayVec;
use forcelab_sdk::{Body, Vec3};

use super::halfway::{has_crossed_seam, later_touches};
use super::overlap::SLOP;
use super::patch::{Contacts, Patch};
use super::rocking;
use super::settling::link_rests;
use crate::constraint::row::{SolverBody, Spatial};
use crate::constraint::{self, Accuracy, Problem};
use crate::geometry::TOUCHING;
use crate::joint::link::Link;
use crate::joint::rows::JointRow;
use crate::warnings;
use crate::world::World;

/// The forces are solved to this fraction of the speed that they give in the flight.
const TOLERANCE: f64 = 1e-10;

/// The bodies of one island, and what holds them from one time to another.
#[derive(Default)]
pub struct RestingIsland {
    /// In rising order.
    pub bodies: Vec<usize>,
    pub linkages: Vec<usize>,
    pub since: f64,
    pub until: f64,
    pub contacts: Contacts,
    /// One for each patch.
    pub(super) notes: Vec<Note>,
    /// The held joints, and the ropes that are nearly taut.
    pub joints: Vec<JointRow>,
}

/// What decides whether the work of a patch's forces is a loss, or only the step's error.
pub(super) struct Note {
    pub age: u8,
    pub has_gap_to_close: bool,
    pub has_slipped: bool,
    /// The mean of its drive over the flight. The patch has the drive of the flight's end.
    pub mean_drive: Spatial,
    /// Where its points are as the flight begins.
    places: ArrayVec<Vec3, 8>,
}

/// The rate to end a flight of length `h` with, so that the next flight can end at rest with no gap.
/// A gap under the `slop` is left as it is, so that rounding asks nothing of bodies that are still.
fn landing_rate(gap: f64, closing: f64, slop: f64, h: f64, dt: f64) -> f64 {
    ((closing * h - 2.0 * (gap.max(0.0) - slop)) / (h + dt)).min(0.0)
}

impl RestingIsland {
    /// An island with no contacts yet.
    pub fn new(bodies: Vec<usize>, linkages: Vec<usize>, since: f64, until: f64) -> RestingIsland {
        RestingIsland { bodies, linkages, since, until, ..RestingIsland::default() }
    }

    /// Whether there is anything to solve. Joints that are held and still pull look after themselves.
    pub fn is_needed(&self, world: &World) -> bool {
        let is_in_doubt = |(place, link): ((usize, usize), &Link)| match link.held_at {
            Some(_) => link.is_one_sided() && link.tensions[0] + link.tensions[1] <= 0.0,
            None => {
                link.is_slack()
                    && (link.tensions != [0.0; 2] || link_rests(world, place, self.until - self.since))
            }
        };
        !self.contacts.patches.is_empty()
            || self.bodies.iter().any(|&body| world.statuses[body].support != Spatial::default())
            || world.linkages.links(&self.linkages).any(is_in_doubt)
    }

    /// Adds one of the `resting` patches, as it will be half-way through the flight.
    pub fn add_patch(&mut self, world: &World, bodies: &[Body], resting: &Contacts, now: &Patch) {
        let (h, points) = (self.until - self.since, resting.points_of(now));
        let solids = now.pair.map(|body| world.solid(body, self.since));
        let velocities = now.pair.map(|body| world.velocity(body));
        let halfway = solids.map(|solid| solid.coasted(h / 2.0));
        let index = self.contacts.patches.len();
        match later_touches(&solids, &halfway, now, points)
            .filter(|later| !has_crossed_seam(world, now, &halfway, &later[0]))
        {
            Some(touches) => {
                self.contacts.add_patch(bodies, now.pair, halfway.each_ref(), touches.iter()).ordinal =
                    now.ordinal
            }
            None => _ = self.contacts.add_part(resting, now, |_| true),
        }

        self.contacts.measure_evenness(index);
        let patch = &mut self.contacts.patches[index];
        let middle =
            points.iter().map(|point| point.position - now.center).sum::<Vec3>() / points.len() as f64;
        let before = now.relative_velocity(velocities) + now.drive;
        let before = before.linear + before.angular.cross(&now.across(middle));
        if patch.center != now.center {
            patch.friction_bias =
                patch.across(before - (patch.relative_velocity(velocities) + patch.drive).linear);
        } else if patch.is_driven() {
            // The points could not be followed, but a turning surface still has another velocity where they will be.
            let shift = (velocities[0].linear - solids[1].velocity) * h;
            patch.friction_bias = -patch.across(patch.drive.angular.cross(&shift));
        }
        let change = Spatial {
            linear: world.driven_change(now.pair[1], self.since, self.until),
            angular: Vec3::zeros(),
        };
        let mean_drive = patch.drive + change * 0.5;
        patch.drive += change;
        for (point, now) in self.contacts.points[patch.points()].iter_mut().zip(points) {
            let opening = now.closing - point.closing;
            point.bias = landing_rate(now.gap, now.closing, 0.01 * SLOP * patch.size, h, world.dt)
                - opening
                - patch.drive_rate(point);
            point.gap = now.gap;
        }

        let cached = world.cache.get(bodies, now);
        let is_struck =
            now.pair.iter().any(|&body| world.statuses.get(body).is_some_and(|body| body.is_struck));
        let kick = world.paths.of(now.pair[0]).acceleration_at(Default::default()).norm() * world.dt;
        let still = 1e-6 * (kick + TOUCHING * now.size / world.dt);
        patch.sticks = cached.is_some_and(|cached| cached.sticks && !is_struck)
            || resting.slip_speed(now, velocities) <= still;
        if patch.sticks {
            patch.friction = patch.material.static_friction;
        }
        let has_gap_to_close =
            points.iter().any(|point| point.gap.max(point.closing.abs() * h) > 1e-9 * now.size);
        let age = cached.filter(|_| !is_struck).map_or(0, |cached| cached.age.saturating_add(1));
        self.notes.push(Note {
            age,
            has_gap_to_close,
            has_slipped: !patch.sticks,
            mean_drive,
            places: points.iter().map(|point| point.position).collect(),
        });
        if let Some(cached) = cached {
            cached.warm_start(&mut self.contacts, index, h);
        }
    }

    /// Where a pair rests as the flight begins.
    pub fn places(&self, pair: [usize; 2]) -> ArrayVec<Vec3, 8> {
        let first = self.contacts.patches.partition_point(|patch| patch.pair < pair);
        let own = self
            .contacts
            .patches
            .iter()
            .zip(&self.notes)
            .skip(first)
            .take_while(|(patch, _)| patch.pair == pair);
        own.flat_map(|(_, note)| note.places.iter().copied()).collect()
    }

    /// Adds the joints of the island's linkages.
    fn add_joints(&mut self, world: &World) {
        let h = self.until - self.since;
        for (place, link) in world.linkages.links(&self.linkages) {
            if link.held_at.is_none() && !link_rests(world, place, h) {
                continue;
            }
            let halfway = world
                .starts(link)
                .map(|solid| solid.displaced(solid.velocity * (h / 2.0), solid.spin * (h / 2.0)));
            let row = self.joints.push_mut(JointRow::new(
                place,
                link,
                halfway.each_ref(),
                world.time + self.since + h / 2.0,
            ));
            row.impulse = link.impulse_over(h);
            if link.held_at.is_some() {
                // The trial has kept this joint's length already.
                row.bias = row.rate(|body| trial_velocity(world, body));
            } else {
                let (now, change) = (world.row(place), world.drive_change(row, self.since, self.until));
                let landing = landing_rate(now.gap, -now.opening, 0.01 * SLOP * link.size, h, world.dt);
                row.bias = landing - (row.opening - now.opening) - row.drive - change;
                row.drive += change / 2.0;
            }
        }
    }

    /// Finds the forces that the island needs, in place of those with which its trial was flown.
    /// Returns whether they differ, so that the island must be flown again.
    pub fn solve(&mut self, world: &mut World, bodies: &[Body]) -> bool {
        let h = self.until - self.since;
        self.add_joints(world);
        let (mut problem, kick) = self.free_of_support(world, bodies);
        let all = Vec::from_iter(0..self.contacts.patches.len());
        self.warm_start(world, &mut problem);
        let speed = problem.bodies.iter().map(|body| body.velocity.linear.amax()).fold(0.0, f64::max);
        let (mut scale, mut tolerance, mut residual) = (kick, 0.0, 0.0);
        for _ in 0..=all.len() {
            problem.clear_rows();
            self.contacts.pose(&all, &self.bodies, &mut problem);
            self.joints.iter().for_each(|joint| joint.pose(&self.bodies, &mut problem));
            scale = scale.max(problem.residual());
            tolerance = TOLERANCE * scale + 16.0 * f64::EPSILON * speed;
            residual = constraint::solve(&mut problem, Accuracy::new(scale, tolerance));
            self.take_impulses(&all, &problem);
            if !self.break_loose(&problem, 1e3 * tolerance + 10.0 * residual) {
                break;
            }
        }
        if self
            .contacts
            .patches
            .iter()
            .any(|patch| residual * world.dt > TOUCHING * patch.size && residual > 0.01 * scale)
        {
            world.ledger.warn(warnings::UNSOLVED);
        }
        world.charge(
            &self.bodies,
            (usize::from(self.since > 0.0) + problem.factorisations) * self.bodies.len(),
        );
        for (patch, note) in self.contacts.patches.iter().zip(&self.notes) {
            world.cache.store(bodies, &self.contacts, patch, h, note.age);
        }
        self.take_up_ropes(world) | self.set_support(world, &problem, tolerance)
    }

    /// A problem with the velocities that the trial would have ended with if it had had no support,
    /// and the most speed that any body would then have gained.
    fn free_of_support(&self, world: &World, bodies: &[Body]) -> (Problem, f64) {
        let (h, mut kick) = (self.until - self.since, 0.0_f64);
        let free = |&body: &usize| {
            let path = world.paths.of(body);
            let mut free = SolverBody::new(&bodies[body], path.end);
            free.apply(world.statuses[body].support * -h);
            kick = kick.max((free.velocity.linear - path.start.velocity).norm());
            free
        };
        (Problem::new(self.bodies.iter().map(free)), kick)
    }

    /// Applies the first guess. The trial's velocities hold the impulses of the held joints already.
    fn warm_start(&self, world: &World, problem: &mut Problem) {
        for patch in &self.contacts.patches {
            self.contacts.apply(patch, &mut problem.bodies, Problem::places(&self.bodies, patch.pair));
        }
        for joint in self.joints.iter().filter(|joint| joint.link(&world.linkages).held_at.is_none()) {
            for (place, half) in Problem::places(&self.bodies, joint.pair).into_iter().zip(joint.jacobian) {
                problem.bodies[place].apply(half * joint.impulse);
            }
        }
    }

    fn take_impulses(&mut self, all: &[usize], problem: &Problem) {
        self.contacts.take_impulses(all, problem);
        let rows = &problem.rows[problem.rows.len() - self.joints.len()..];
        self.joints.iter_mut().zip(rows).for_each(|(joint, row)| joint.impulse = row.impulse);
    }

    /// Notes which patches slip. Returns whether static friction has failed to hold any of them.
    fn break_loose(&mut self, problem: &Problem, creep: f64) -> bool {
        let mut any = false;
        for (index, note) in self.notes.iter_mut().enumerate() {
            let places = Problem::places(&self.bodies, self.contacts.patches[index].pair);
            any |=
                self.contacts.break_loose(index, places.map(|place| problem.bodies[place].velocity), creep);
            note.has_slipped |= !self.contacts.patches[index].sticks;
        }
        any
    }

    /// Holds the ropes that pull and are taut, and lets go of the others. Says whether that is a change.
    fn take_up_ropes(&self, world: &mut World) -> bool {
        let (h, mut has_changed) = (self.until - self.since, false);
        for &linkage in &self.linkages {
            let slack = world.linkages.all[linkage].links.iter_mut().filter(|link| link.is_slack());
            slack.for_each(|link| link.tensions = [0.0; 2]);
        }
        for joint in self.joints.iter().filter(|joint| joint.is_one_sided) {
            let (ends, time) = (world.starts(joint.link(&world.linkages)), world.time + self.since);
            let rope = &mut world.linkages.all[joint.place.0].links[joint.place.1];
            let was_held = rope.held_at.is_some();
            rope.take_up(ends.each_ref(), time, joint.impulse > 0.0, world.dt);
            if !(was_held && rope.held_at.is_some()) {
                rope.tensions = [joint.impulse / h; 2];
            }
            has_changed |= was_held != rope.held_at.is_some();
        }
        has_changed
    }

    /// Gives each body its constant force, unless none would change a speed by more than `tolerance`.
    fn set_support(&self, world: &mut World, problem: &Problem, tolerance: f64) -> bool {
        let (h, mut impulses) = (self.until - self.since, vec![Spatial::default(); self.bodies.len() + 1]);
        let mut add = |pair: [usize; 2], halves: [Spatial; 2]| {
            Problem::places(&self.bodies, pair)
                .into_iter()
                .zip(halves)
                .for_each(|(place, half)| impulses[place] += half);
        };
        for patch in &self.contacts.patches {
            let [pushing, rubbing] = self.contacts.wrenches(patch);
            add(patch.pair, patch.on_bodies(pushing + rubbing));
        }
        for joint in self.joints.iter().filter(|joint| joint.link(&world.linkages).held_at.is_none()) {
            add(joint.pair, joint.jacobian.map(|half| half * joint.impulse));
        }
        let differs = |((&body, impulse), solver_body): ((&usize, &Spatial), &SolverBody)| {
            let change = solver_body.response(&(*impulse - world.statuses[body].support * h));
            change.linear.amax().max(change.angular.amax() * world.paths.of(body).course.radius)
                > 0.1 * tolerance
        };
        let has_changed = self.bodies.iter().zip(&impulses).zip(&problem.bodies).any(differs);
        for (&body, impulse) in self.bodies.iter().zip(impulses) {
            let status = &mut world.statuses[body];
            status.support_duration = h;
            if has_changed {
                status.support = impulse * (1.0 / h);
            }
        }
        has_changed
    }

    /// The highest rate of [`rocking`] among the island's patches.
    pub fn fastest_rocking(&self, world: &World, bodies: &[Body]) -> f64 {
        let rate = |patch: &Patch| {
            let force = self.contacts.normal_impulse(patch) / (self.until - self.since);
            let solids = patch.pair.map(|body| world.paths.of(body).start);
            let of = |side: usize| {
                rocking::on_curve(&bodies[patch.pair[side]], solids[side], solids[1 - side], patch, force)
                    .max(rocking::on_rim(solids[side], patch))
            };
            of(0).max(of(1))
        };
        self.contacts.patches.iter().map(rate).fold(0.0, f64::max)
    }
}

/// The velocity with which a body ends its trial flight.
pub fn trial_velocity(world: &World, body: usize) -> Spatial {
    if body < world.paths.moving() {
        Spatial::velocity_of(world.paths.of(body).end)
    } else {
        Spatial::default()
    }
}
