//! What the engine knows of the bodies, which all the phases of a step share.

use std::sync::Arc;

use forcelab_sdk::hosting::Script;
use forcelab_sdk::{Body, Shape, Vec3};

use crate::constraint::row::Spatial;
use crate::contact::cache::ContactCache;
use crate::contact::patch::{Contacts, Patch, Point};
use crate::contact::{ROUNDING, seams, settling_speed};
use crate::driven::{as_joint_end, moved_to};
use crate::geometry::{BroadPhase, Solid, TOUCHING, pair_size, patch};
use crate::joint::Linkages;
use crate::joint::link::Link;
use crate::joint::rows::JointRow;
use crate::ledger::Ledger;
use crate::path::Paths;

/// What is known of one moving body, besides its path.
#[derive(Clone, Copy, Default)]
pub struct Status {
    /// The force laws on it, as last evaluated.
    pub applied: Vec3,
    pub applied_torque: Vec3,
    /// What resting contact does to it. This is constant during a flight.
    pub support: Spatial,
    /// The length of the flight for which the `support` was found.
    pub support_duration: f64,
    /// Whether the lab has put it where it is since the last step.
    pub is_new: bool,
    /// Whether its velocity has jumped since its contacts were last solved.
    pub is_struck: bool,
    /// Whether it has bounced since the lab put it down.
    pub has_bounced: bool,
    /// Whether it was resting on anything when its contacts were last solved.
    pub rests: bool,
    /// Whether its path has the accelerations that its forces give it.
    pub has_steady_path: bool,
    /// Whether it is in a crowd during this flight.
    pub in_crowd: bool,
    /// Whether it has been charged any work during this flight.
    pub is_costly: bool,
    /// For how many more flights it counts as inelastic, because its impacts were too many to follow.
    pub busy_for: u8,
    /// How many flights must pass before its island of a crowd is solved directly again.
    pub direct_in: u16,
    /// Whether it has been found to take part in the event that is being handled.
    pub in_cluster: bool,
}

/// One hard impact may take the work of this many flights.
const RESERVE: usize = 100;

/// How much the engine spends on following impacts one by one.
#[derive(Clone, Copy)]
pub struct Patience {
    /// Where forces vary, this many impacts in one step may start every body's flight afresh. After that the
    /// forces are frozen.
    pub restarts: usize,
    /// A heap of up to this many bodies is never a crowd.
    pub few: usize,
    /// A larger heap becomes a crowd if its contacts cost too much. The cost is counted as factorisations
    /// times bodies. Each flight is allowed this much, and the heap may overspend by the allowance of
    /// [`RESERVE`] flights.
    pub work: usize,
}

impl Patience {
    /// What keeps a scene in real time. A lesson has no more inelastic bodies in one heap than this.
    pub const USUAL: Patience = Patience { restarts: 16, few: 8, work: 600 };

    /// Enough for any real step of a small scene, and still an end to bounces that never die.
    pub const UNHURRIED: Patience = Patience { restarts: 2000, few: 32, work: 20_000 };
}

impl Default for Patience {
    fn default() -> Patience {
        Patience::USUAL
    }
}

#[derive(Default)]
pub struct World {
    pub patience: Patience,
    /// What contacts among more than a few bodies have cost beyond their [`Patience::work`].
    pub work: usize,
    /// Whether this flight has a savepoint.
    pub can_take_back: bool,
    pub dt: f64,
    /// When the flight began. Every other time is counted from then.
    pub time: f64,
    pub script: Option<Arc<dyn Script>>,
    pub paths: Paths,
    pub statuses: Vec<Status>,
    pub broad_phase: BroadPhase,
    pub linkages: Linkages,
    pub cache: ContactCache,
    pub ledger: Ledger,
}

impl World {
    /// Whether the impacts of this flight have turned out to be too many to follow.
    pub fn is_overworked(&self) -> bool {
        self.can_take_back && self.work > RESERVE * self.patience.work
    }

    /// Gives a new flight its allowance of work.
    pub fn allow_work(&mut self) {
        self.work = self.work.min(RESERVE * self.patience.work).saturating_sub(self.patience.work);
    }

    /// Counts some `work` that has been done for some bodies that touch.
    pub fn charge(&mut self, touching: &[usize], work: usize) {
        if touching.len() > self.patience.few && work > 0 {
            self.work += work;
            touching.iter().for_each(|&body| self.statuses[body].is_costly = true);
        }
    }

    /// Whether a linkage is in a crowd. Its first body answers for all, because they share one island.
    #[inline]
    pub fn is_linkage_in_crowd(&self, linkage: usize) -> bool {
        self.statuses[self.linkages.all[linkage].bodies[0]].in_crowd
    }

    /// A moving body at the start of its path, which is at `now`, or a fixed one at that time.
    #[inline]
    pub fn solid(&self, body: usize, now: f64) -> Solid {
        let path = self.paths.of(body);
        match &self.script {
            Some(script) if self.paths.is_driven(body) => {
                moved_to(*path.start, script.motion(body, self.time + now))
            }
            _ if path.start.is_ground() => path.shape_at(now),
            _ => *path.start,
        }
    }

    /// Gives each driven body its path for a flight of this `duration`.
    pub fn drive(&mut self, duration: f64) {
        for (script, &body) in
            self.script.iter().flat_map(|script| script.driven().iter().map(move |body| (script, body)))
        {
            let [start, end] = [0.0, duration]
                .map(|time| moved_to(*self.paths.of(body).start, script.motion(body, self.time + time)));
            self.paths.drive(body, start, end, duration);
        }
    }

    /// How much a driven body's velocity grows from one time to another. It is zero for any other body.
    #[inline]
    pub fn driven_change(&self, body: usize, since: f64, until: f64) -> Vec3 {
        if self.paths.is_driven(body) {
            self.solid(body, until).velocity - self.solid(body, since).velocity
        } else {
            Vec3::zeros()
        }
    }

    /// When the paths of a link's moving bodies start.
    #[inline]
    pub fn since(&self, link: &Link) -> f64 {
        self.paths.of(link.between[0].min(link.between[1])).course.since
    }

    /// The bodies of a link at the time `now`, when each that moves is as `moving` says.
    #[inline]
    pub fn ends(&self, link: &Link, now: f64, moving: impl Fn(usize) -> Solid) -> [Solid; 2] {
        link.between.map(|body| {
            if body < self.paths.moving() { moving(body) } else { as_joint_end(self.solid(body, now)) }
        })
    }

    /// The bodies of a link at the starts of their paths.
    #[inline]
    pub fn starts(&self, link: &Link) -> [Solid; 2] {
        self.ends(link, self.since(link), |body| *self.paths.of(body).start)
    }

    /// The row of the link that has this `place`, at the starts of the paths.
    #[inline]
    pub fn row(&self, place: (usize, usize)) -> JointRow {
        let link = &self.linkages.all[place.0].links[place.1];
        JointRow::new(place, link, self.starts(link).each_ref(), self.time + self.since(link))
    }

    /// How much a row's drive grows from one time to another, because a driven end speeds up.
    pub fn drive_change(&self, row: &JointRow, since: f64, until: f64) -> f64 {
        (0..2).map(|end| row.jacobian[end].linear.dot(&self.driven_change(row.pair[end], since, until))).sum()
    }

    /// Gives a linkage the starts of its bodies' paths.
    pub fn load(&mut self, linkage: usize) {
        let (linkage, paths) = (&mut self.linkages.all[linkage], &self.paths);
        linkage.load(self.time + paths.of(linkage.bodies[0]).course.since, |body| *paths.of(body).start);
    }

    /// The velocity with which a body starts its path. The solver takes a fixed body to have none.
    #[inline]
    pub fn velocity(&self, body: usize) -> Spatial {
        self.paths.starts().get(body).map_or_else(Spatial::default, Spatial::velocity_of)
    }

    /// The patches at which some `pairs` touch at the starts of their paths, which are at `now`, and
    /// the pairs that seem to touch only because of a seam.
    pub fn touching(&self, bodies: &[Body], pairs: &[[usize; 2]], now: f64) -> (Contacts, Vec<[usize; 2]>) {
        let mut contacts = Contacts::default();
        for &pair in pairs {
            let (a, b) = (&self.solid(pair[0], now), &self.solid(pair[1], now));
            contacts.add(bodies, pair, [a, b], &patch(a, b, TOUCHING * pair_size(a, b)));
        }
        let in_seams = self.smooth_seams(&mut contacts, |_| true);
        (contacts, in_seams)
    }

    /// As [`seams::smooth`], at the starts of the paths.
    pub fn smooth_seams(
        &self,
        contacts: &mut Contacts,
        stays_put: impl Fn(usize) -> bool,
    ) -> Vec<[usize; 2]> {
        let shape = |body: usize| -> Shape { self.paths.of(body).start.shape };
        seams::smooth(contacts, |body| *self.paths.of(body).start, shape, stays_put, self.paths.moving())
    }

    /// The acceleration with which the bodies are pressed together at a point: what their paths have,
    /// and what the contact's last `force` was holding off.
    pub fn pressing(&self, bodies: &[Body], patch: &Patch, point: &Point, force: f64) -> f64 {
        let of = |side: usize| {
            self.paths.of(patch.pair[side]).acceleration_at(patch.arms[side] + point.position - patch.center)
        };
        let held_off = force * (bodies[patch.pair[0]].inverse_mass() + bodies[patch.pair[1]].inverse_mass());
        ((of(0) - of(1)).dot(&patch.normal) + held_off).max(0.0)
    }

    /// A speed between two bodies of this `size` that cannot be told from rounding error.
    pub fn rounding_speed(&self, pair: [usize; 2], size: f64) -> f64 {
        let speed = |body: usize| {
            let solid = self.paths.of(body).start;
            solid.velocity.amax() + solid.spin.amax() * size
        };
        ROUNDING * (speed(pair[0]) + speed(pair[1]) + size / self.dt)
    }

    /// The [`settling_speed`] of a patch, which allows for rounding and for a pair that is spent.
    pub fn settling_speed(&self, patch: &Patch, pressing: f64) -> f64 {
        let restitution = if self.ledger.is_spent(patch.pair) { 0.0 } else { patch.material.restitution };
        settling_speed(restitution, pressing, patch.size, self.dt)
            + self.rounding_speed(patch.pair, patch.size)
    }
}
