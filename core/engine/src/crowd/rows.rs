//! The rows of all the crowds, sorted into the islands that they link.

use forcelab_sdk::Body;

use super::summary::Summary;
use crate::constraint::row::{SolverBody, Spatial};
use crate::constraint::wide::WideSolver;
use crate::contact::overlap::SLOP;
use crate::contact::patch::{Contacts, Patch, Point};
use crate::contact::resting::trial_velocity;
use crate::geometry::TOUCHING;
use crate::island::{IslandBuilder, Islands, Sorted};
use crate::joint::rows::JointRow;
use crate::world::World;

/// A contact sticks, and a body is still, below this fraction of the island's [kick](Summary::kick).
pub const CREEP: f64 = 0.01;

#[derive(Default)]
pub struct CrowdRows {
    pub contacts: Contacts,
    pub joints: Vec<JointRow>,
    /// The joints' friction that is sliding. The trial has had its force already.
    pub sliding: Vec<JointRow>,
    /// One for each moving body, and then the fixed one.
    pub solver_bodies: Vec<SolverBody>,
    pub islands: Islands,
    /// The bodies, patches and joints of each island.
    pub members: Sorted,
    pub patches: Sorted,
    pub joined: Sorted,
    pub summaries: Vec<Summary>,
    /// The length of the flight.
    pub duration: f64,
    /// The energy that friction takes in the flight, and the energy that impacts take.
    pub losses: [f64; 2],
    /// The work that driven bodies do through contacts in the flight.
    pub work: f64,
    pub wide: WideSolver,
    /// The patches that the wide solver holds.
    pub arranged: Vec<usize>,
}

impl CrowdRows {
    #[inline]
    pub fn velocities(&self, pair: [usize; 2]) -> [Spatial; 2] {
        let fixed = self.solver_bodies.len() - 1;
        [self.solver_bodies[pair[0].min(fixed)].velocity, self.solver_bodies[pair[1].min(fixed)].velocity]
    }

    pub(super) fn patches_of(&self, island: usize) -> impl Iterator<Item = &Patch> {
        self.patches.of(island).iter().map(|&patch| &self.contacts.patches[patch])
    }

    /// Whether a patch has been hit, or has landed.
    #[inline]
    pub(super) fn is_struck(&self, patch: &Patch, h: f64) -> bool {
        let is_struck = |point: &Point| {
            point.impulse > 0.0 && (point.closing.abs() * h).max(point.gap) > TOUCHING * patch.size
        };
        self.contacts.points_of(patch).iter().any(is_struck)
    }

    /// Whether a point came fast enough to make an impact, and was stopped.
    #[inline]
    pub fn is_blow(&self, patch: &Patch, point: &Point, h: f64) -> bool {
        point.impulse > 0.0
            && (point.closing - 2.0 * self.summaries[self.islands.of(patch.pair[0])].kick) * h
                > TOUCHING * patch.size
    }

    /// Whether no row of an island is out by more than the speed `enough`.
    pub(super) fn is_within(&self, island: usize, enough: f64) -> bool {
        let out = |error: f64, is_free: bool| if is_free { error.abs() } else { -error };
        let mut worst = 0.0_f64;
        for joint in self.joined.of(island).iter().map(|&joint| &self.joints[joint]) {
            let error = joint.rate(|body| self.velocities([body; 2])[0]) - joint.bias;
            worst = worst.max(if joint.is_one_sided && joint.impulse < 0.0 {
                f64::INFINITY
            } else {
                out(error, !joint.is_one_sided || joint.impulse > 0.0)
            });
        }
        for patch in self.patches_of(island) {
            if worst > enough {
                break;
            }
            let (velocities, points) = (self.velocities(patch.pair), self.contacts.points_of(patch));
            let relative = patch.relative_velocity(velocities);
            worst = points
                .iter()
                .map(|point| out(patch.rate(&relative, point) - point.bias, point.impulse > 0.0))
                .fold(worst, f64::max);
            let limit = patch.friction * self.contacts.normal_impulse(patch);
            if limit > 0.0 {
                // A patch that slips has friction at its limit, and straight against the slip.
                let slip = self.contacts.slip_speed(patch, velocities);
                let opposed =
                    -patch.across(relative.linear + patch.drive.linear).dot(&patch.friction_impulse) / limit;
                worst = worst.max((slip * slip - opposed.max(0.0).powi(2)).max(0.0).sqrt());
            }
        }
        worst <= enough
    }

    /// Sorts the rows into islands, and starts each body at the velocity with which its trial flight ended.
    pub(super) fn find_islands(&mut self, world: &World, bodies: &[Body], members: &[usize]) {
        let moving = world.paths.moving();
        let mut builder = IslandBuilder::new(moving);
        self.contacts.patches.iter().for_each(|patch| builder.link(patch.pair));
        world.linkages.link_all(&mut builder);
        self.islands = builder.finish();
        self.members = self.islands.bodies();
        self.patches = self.islands.sort(self.contacts.patches.iter().map(|patch| patch.pair[0]));
        self.joined = self.islands.sort(self.joints.iter().map(JointRow::moving_end));
        self.arranged.clear();

        self.solver_bodies.resize(moving + 1, SolverBody::default());
        self.solver_bodies[moving] = SolverBody::default();
        self.summaries.clear();
        self.summaries.resize(self.islands.count(), Summary::default());
        for &body in members {
            let (path, summary) = (world.paths.of(body), &mut self.summaries[self.islands.of(body)]);
            self.solver_bodies[body] = SolverBody {
                velocity: trial_velocity(world, body),
                ..SolverBody::new(&bodies[body], path.start)
            };
            summary.kick =
                summary.kick.max(world.statuses[body].applied.amax() / bodies[body].mass * path.course.until);
            summary.speed = summary
                .speed
                .max(path.start.velocity.amax().max(path.start.spin.amax() * path.course.radius));
            summary.heaviest = summary.heaviest.max(bodies[body].mass);
            summary.lightness = summary.lightness.max(self.solver_bodies[body].inverse_mass);
            summary.has_boxes |= path.start.is_oriented();
        }
    }

    /// Gives each row its bias, and the impulse that its last force would give.
    pub(super) fn warm_start(&mut self, world: &World, bodies: &[Body], h: f64) {
        let fixed = world.paths.moving();
        for index in 0..self.contacts.patches.len() {
            let patch = &mut self.contacts.patches[index];
            let summary = &mut self.summaries[self.islands.of(patch.pair[0])];
            if patch.pair[1] >= fixed {
                patch.drive.linear += world.driven_change(patch.pair[1], 0.0, h);
                summary.is_driven |= patch.is_driven();
            }
            summary.leaves_plane |= patch.is_planar && patch.normal.z.abs() > 1e-9;
            for point in &mut self.contacts.points[patch.points()] {
                point.bias = -(point.gap - SLOP * patch.size).max(0.0) / h - patch.drive_rate(point);
                summary.closing = summary.closing.max(point.closing);
            }
            patch.slot = world.cache.slot(bodies, patch);
            let (cached, patch) = (world.cache.at(patch.slot), &self.contacts.patches[index]);
            let places = [patch.pair[0], patch.pair[1].min(fixed)];
            if patch.material.static_friction > patch.material.friction {
                let is_still = self.contacts.slip_speed(patch, patch.pair.map(|body| world.velocity(body)))
                    <= CREEP * summary.kick;
                if is_still || cached.is_some_and(|cached| cached.sticks) {
                    self.contacts.patches[index].friction =
                        self.contacts.patches[index].material.static_friction;
                }
            }
            if let Some(cached) = cached {
                if self.contacts.patches[index].points().len() > 2
                    && cached.is_near_limit(self.contacts.patches[index].friction)
                {
                    self.contacts.measure_evenness(index);
                }
                cached.warm_start(&mut self.contacts, index, h);
                self.contacts.apply(&self.contacts.patches[index], &mut self.solver_bodies, places);
            }
        }
        self.joints.iter().for_each(|joint| {
            self.summaries[self.islands.of(joint.moving_end())].is_driven |= joint.drive != 0.0
        });
        for joint in self.joints.iter().filter(|joint| joint.link(&world.linkages).held_at.is_none()) {
            (0..2).for_each(|end| {
                self.solver_bodies[joint.pair[end].min(fixed)].apply(joint.jacobian[end] * joint.impulse)
            });
        }
    }
}
