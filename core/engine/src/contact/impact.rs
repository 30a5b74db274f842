//! Impacts: what bodies do at the instant that they meet, or that a rope snaps taut.
//!
//! All the points that are closing at one instant are solved together, and that is repeated until none
//! is closing (B. Smith and others, "Reflections on Simultaneous Impact", 2012). So a symmetric blow
//! stays symmetric, and a blow still passes along a cradle, one ball in each round.
//!
//! Joints, and contacts that cannot bounce, pass a blow on at once. They take part in every round.

use forcelab_sdk::Body;

use super::impact_law::{NEGLIGIBLE, collide};
use super::patch::{Contacts, Patch, Point};
use crate::constraint::row::{SolverBody, Spatial};
use crate::constraint::{self, Accuracy, Problem};
use crate::geometry::{Solid, TOUCHING};
use crate::island::IslandBuilder;
use crate::joint::link::{Link, friction_limit};
use crate::joint::rows::JointRow;
use crate::warnings;
use crate::world::World;

/// An elastic ball that exactly fits between two walls would bounce for ever in no time. Bodies are
/// taken to be wedged like that when the rounds of one instant have looked at this many patches.
const WEDGED: usize = 400_000;

/// The bodies that touch each other, or are joined, at the instant of an impact.
pub struct Impact<'a> {
    bodies: &'a [Body],
    /// In rising order.
    members: &'a [usize],
    /// One for each member, and then the fixed body.
    solver_bodies: Vec<SolverBody>,
    contacts: Contacts,
    /// For each patch, the speed below which it does not bounce. It is infinite once it cannot.
    settling_speeds: Vec<f64>,
    joints: Vec<JointRow>,
    /// The impulse that each of the `joints` has given so far.
    blows: Vec<f64>,
    /// The fastest that anything has closed.
    speed: f64,
    rounds: usize,
    has_bounced: bool,
}

/// What came of an impact.
pub struct Resolved {
    /// How many rounds it took, which is zero if nothing was closing.
    pub rounds: usize,
    pub has_bounced: bool,
}

impl<'a> Impact<'a> {
    /// For `members` that are at the starts of their paths, and have these `contacts` there.
    pub fn new(
        world: &World,
        bodies: &'a [Body],
        members: &'a [usize],
        mut contacts: Contacts,
    ) -> Impact<'a> {
        (0..contacts.patches.len()).for_each(|patch| contacts.measure_evenness(patch));
        let settling_speed = |patch: &Patch| {
            let force = world.cache.get(bodies, patch).map_or(0.0, |cached| cached.steady_force(world.dt));
            let pressings =
                contacts.points_of(patch).iter().map(|point| world.pressing(bodies, patch, point, force));
            world.settling_speed(patch, pressings.fold(0.0, f64::max))
        };
        let linkages = world.linkages.among(members);
        let rigid = world.linkages.links(&linkages).filter(|(_, link)| link.is_rigid());
        let takes_part = |(place, link): ((usize, usize), &Link)| {
            Some(world.row(place)).filter(|row| !row.is_one_sided || row.gap <= TOUCHING * link.size)
        };
        let joints: Vec<_> = rigid.filter_map(takes_part).collect();
        let moving = members.iter().map(|&body| SolverBody::new(&bodies[body], world.paths.of(body).start));
        let settling_speeds = contacts.patches.iter().map(settling_speed).collect();
        Impact {
            bodies,
            members,
            solver_bodies: Problem::new(moving).bodies,
            contacts,
            settling_speeds,
            blows: vec![0.0; joints.len()],
            joints,
            speed: 0.0,
            rounds: 0,
            has_bounced: false,
        }
    }

    /// Resolves the impact, and gives each member that is struck a new start at the time `now`.
    pub fn resolve(mut self, world: &mut World, now: f64) -> Resolved {
        while let Some(round) = self.next_round(world) {
            self.rounds += 1;
            let is_wedged = self.rounds * (self.contacts.patches.len() + self.joints.len()) > WEDGED;
            let may_go_on = self.solve_round(world, round, is_wedged);
            if is_wedged {
                world.ledger.warn(warnings::WEDGED);
            }
            if !may_go_on || world.is_overworked() {
                break;
            }
        }
        self.scrape_tracks(world);
        for (&body, solved) in self.members.iter().zip(&self.solver_bodies) {
            let start = *world.paths.of(body).start;
            if solved.velocity != Spatial::velocity_of(&start) {
                let Spatial { linear: velocity, angular: spin } = solved.velocity;
                world.paths.restart(body, now, Solid { velocity, spin, ..start });
                world.statuses[body].is_struck = true;
            }
        }
        Resolved { rounds: self.rounds, has_bounced: self.has_bounced }
    }

    /// A blow to a track comes with friction, which takes up to μ times as much from the motion along the track.
    fn scrape_tracks(&mut self, world: &mut World) {
        let linkages = world.linkages.among(self.members);
        let mut rows = Vec::new();
        for (place, link) in world
            .linkages
            .links(&linkages)
            .filter(|(_, link)| !link.is_rigid() && link.condition.track().is_some())
        {
            let blow = |link: usize| {
                self.joints
                    .binary_search_by_key(&(place.0, link), |row| row.place)
                    .map_or(0.0, |row| self.blows[row])
            };
            let limit = friction_limit(&world.linkages.all[place.0].links, place.1, blow);
            rows.extend((limit > 0.0 && !link.is_off).then(|| (world.row(place), limit)));
        }
        for (mut row, limit) in rows {
            // Against the motion, and no more than would stop it.
            let before = row.rate(|body| self.velocity(body));
            (row.jacobian, row.is_one_sided) = (row.jacobian.map(|half| half * before.signum()), true);
            let mut problem = Problem::new(self.solver_bodies[..self.members.len()].iter().copied());
            row.pose(self.members, &mut problem);
            problem.rows[0].lower_bound = -limit;
            self.joints.iter().for_each(|joint| joint.pose(self.members, &mut problem));
            constraint::solve(&mut problem, Accuracy::new(before.abs(), NEGLIGIBLE * before.abs()));
            let (impulse, after) = (problem.rows[0].impulse, problem.rows[0].rate(&problem.bodies));
            world.ledger.lost_to_friction -= impulse * (before.abs() + after) / 2.0;
            for (joint, solved) in [&row].into_iter().chain(&self.joints).zip(&problem.rows) {
                world.ledger.enter_joint(joint.link(&world.linkages), joint, solved.impulse);
            }
            self.solver_bodies = problem.bodies;
        }
    }

    fn velocity(&self, body: usize) -> Spatial {
        self.solver_bodies[Problem::place(self.members, body)].velocity
    }

    /// What takes part in the next round, if anything is closing.
    fn next_round(&mut self, world: &World) -> Option<Round> {
        for index in 0..self.contacts.patches.len() {
            let patch = &self.contacts.patches[index];
            let relative = patch.relative_velocity(patch.pair.map(|body| self.velocity(body)));
            for point in &mut self.contacts.points[patch.points()] {
                point.closing = -patch.rate(&relative, point) - patch.drive_rate(point);
                point.bias = -patch.drive_rate(point);
                self.speed = self.speed.max(point.closing);
            }
        }
        let stretching = |joint: &JointRow| {
            let rate = joint.rate(|body| self.velocity(body)) + joint.drive;
            if joint.is_one_sided { -rate } else { rate.abs() }
        };
        let stretches: Vec<_> = self.joints.iter().map(stretching).collect();
        self.speed = stretches.iter().copied().fold(self.speed, f64::max);

        let mut round = Round::default();
        for (source, (patch, &settling_speed)) in
            self.contacts.patches.iter().zip(&self.settling_speeds).enumerate()
        {
            let least = NEGLIGIBLE * self.speed + world.rounding_speed(patch.pair, patch.size) / 2.0;
            let closing =
                self.contacts.points_of(patch).iter().map(|point| point.closing).fold(0.0, f64::max);
            let is_inelastic = patch.material.restitution == 0.0
                || settling_speed.is_infinite()
                || world.ledger.is_spent(patch.pair);
            let takes_part = |point: &Point| is_inelastic || point.closing > least;
            if round.contacts.add_part(&self.contacts, patch, takes_part).is_some() {
                let is_fast = closing > settling_speed.max(least);
                let restitution = if is_fast && !is_inelastic { patch.material.restitution } else { 0.0 };
                round.sources.push(Source {
                    patch: source,
                    restitution,
                    is_fast,
                    is_new: settling_speed.is_finite(),
                });
                round.closing.extend((closing > least).then_some(patch.pair[0]));
            }
        }
        for (joint, stretch) in self.joints.iter().zip(stretches) {
            let length = joint.link(&world.linkages).size;
            let least = NEGLIGIBLE * self.speed + world.rounding_speed(joint.pair, length);
            round.closing.extend((stretch > least).then_some(joint.moving_end()));
        }
        (!round.closing.is_empty()).then_some(round)
    }

    /// Solves each island of the round in which something is closing. Returns whether another round
    /// could do any good: that takes a bounce, or a contact that has only now been drawn in.
    fn solve_round(&mut self, world: &mut World, mut round: Round, is_wedged: bool) -> bool {
        let place = |body: usize| Problem::place(self.members, body);
        let mut builder = IslandBuilder::new(self.members.len());
        round.contacts.patches.iter().for_each(|patch| builder.link(patch.pair.map(place)));
        self.joints.iter().for_each(|joint| builder.link(joint.pair.map(place)));
        let islands = builder.finish();
        let patches = islands.sort(round.contacts.patches.iter().map(|patch| place(patch.pair[0])));
        let (joints, places) =
            (islands.sort(self.joints.iter().map(|joint| place(joint.moving_end()))), islands.bodies());
        let mut struck: Vec<_> = round.closing.iter().map(|&body| islands.of(place(body))).collect();
        struck.sort_unstable();
        struck.dedup();
        round.sources.iter_mut().filter(|_| is_wedged).for_each(|source| source.restitution = 0.0);

        let mut may_go_on = self.rounds == 1;
        for island in struck {
            let (patches, joints, places) = (patches.of(island), joints.of(island), places.of(island));
            let members: Vec<_> = places.iter().map(|&place| self.members[place]).collect();
            let mut problem = Problem::new(places.iter().map(|&place| self.solver_bodies[place]));
            round.contacts.pose(patches, &members, &mut problem);
            joints.iter().for_each(|&joint| self.joints[joint].pose(&members, &mut problem));
            let of_patch = |&index: &usize| round.contacts.patches[index].points().map(move |_| index);
            let restitutions =
                patches.iter().flat_map(of_patch).map(|index| round.sources[index].restitution);
            let outcome = collide(&mut problem, &Vec::from_iter(restitutions));

            places.iter().zip(&problem.bodies).for_each(|(&place, body)| self.solver_bodies[place] = *body);
            world.charge(self.members, problem.factorisations * members.len());
            round.contacts.take_impulses(patches, &problem);
            for (&joint, row) in joints.iter().zip(&problem.rows[problem.rows.len() - joints.len()..]) {
                world.ledger.enter_joint(
                    self.joints[joint].link(&world.linkages),
                    &self.joints[joint],
                    row.impulse,
                );
                self.blows[joint] += row.impulse;
            }
            for &index in patches {
                may_go_on |=
                    self.record(world, &round.contacts, index, &round.sources[index], outcome.retained());
            }
            if outcome.retained() < 1.0 {
                world.ledger.lost_to_impacts += outcome.lost;
            }
        }
        may_go_on
    }

    /// Notes what one patch of a round has done. Returns whether it will take part differently from now on.
    fn record(
        &mut self,
        world: &mut World,
        contacts: &Contacts,
        index: usize,
        source: &Source,
        retained: f64,
    ) -> bool {
        let patch = &contacts.patches[index];
        let has_pushed = contacts.points_of(patch).iter().any(|point| point.impulse > 0.0);
        if has_pushed {
            world.ledger.enter(contacts, patch, 1.0, u64::from(source.is_fast));
            world.ledger.work += contacts.work(patch, patch.drive);
        }
        if source.restitution == 0.0 {
            self.settling_speeds[source.patch] = f64::INFINITY;
            return has_pushed && source.is_new;
        }
        if has_pushed {
            if retained < 1.0 {
                world.ledger.note_loss(patch.pair, retained);
            }
            world.cache.forget(self.bodies, patch);
            self.has_bounced = true;
            for body in patch.pair.into_iter().filter(|&body| body < world.paths.moving()) {
                world.statuses[body].has_bounced = true;
            }
        }
        has_pushed
    }
}

/// The contacts that take part in one round.
#[derive(Default)]
struct Round {
    contacts: Contacts,
    /// One for each patch of the `contacts`.
    sources: Vec<Source>,
    /// A moving body of each contact or joint that is closing.
    closing: Vec<usize>,
}

struct Source {
    /// The patch among all those of the impact.
    patch: usize,
    restitution: f64,
    /// Whether it closes fast enough to count as an impact.
    is_fast: bool,
    /// Whether it has not been brought to rest in an earlier round.
    is_new: bool,
}
