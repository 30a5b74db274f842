//! A linkage: the moving bodies that joints link together, with those joints.
//!
//! Whatever is asked of the links that are [held](super::link) is the same linear system,
//! J·M⁻¹·Jᵀ·λ = b − J·v, so one factorisation serves:
//!
//! | with this for v | and this for b | λ is |
//! | --- | --- | --- |
//! | the accelerations without the joints | −J̇·v | the [forces](super::forces) |
//! | the velocities | 0 | the impulses that stop all motion along the joints |
//! | 0 | −C | what gives the least shift that [restores](super::projection) every length |
//!
//! A motor or a driven body takes its own part of Ċ or C̈ off b.

use std::sync::Arc;

use forcelab_sdk::hosting::Script;
use forcelab_sdk::{Body, Rotation, Vec3};

use super::condition::Condition;
use super::link::{Bound, Link};
use crate::constraint::Problem;
use crate::constraint::equalities::Equalities;
use crate::constraint::row::{Row, SolverBody, Spatial};
use crate::driven::moved_to;
use crate::geometry::Solid;

#[derive(Default)]
pub struct Linkage {
    /// The moving bodies, in rising order.
    pub bodies: Vec<usize>,
    pub links: Vec<Link>,
    /// The state that its methods work on: the moving bodies and then the fixed ends, at one time.
    pub solids: Vec<Solid>,
    pub(super) time: f64,
    /// Whether the lengths could not be kept in the last flight.
    pub has_failed: bool,
    /// The highest frequency at which it has lately twanged, as a string under tension does, in rad/s.
    pub fastest_twang: f64,
    /// What moves its driven ends, and for each of those its place among the solids and among the step's bodies.
    pub(super) script: Option<Arc<dyn Script>>,
    pub(super) driven: Vec<(usize, usize)>,
    /// Whether it has any link that can turn a body, any motor or driven end, and any link that has states.
    pub has_arms: bool,
    pub is_driven: bool,
    pub has_states: bool,
    /// It has a row for each link, which is zero unless the link is held.
    pub(super) problem: Problem,
    pub(super) equalities: Equalities,
    /// Each link that is sliding, with its row.
    pub(super) rubbing: Vec<(usize, Row)>,
    /// The poses, and whether each link was held and was sliding, when the rows were worked out.
    linearised: (Vec<(Vec3, Rotation)>, Vec<[bool; 2]>),
    /// When the flight began, and the squares of how fast it then and at its end swung and twanged.
    pub(super) began: f64,
    pub(super) squared_rates: [[f64; 2]; 2],
    /// Where the solids would end, and how much each C would then have to grow.
    pub(super) ends: Vec<Solid>,
    pub(super) shortfalls: Vec<f64>,
}

impl Linkage {
    /// The `links` refer to the `solids`, of which the first are the moving `bodies`.
    pub fn new(
        bodies: Vec<usize>,
        links: Vec<Link>,
        solids: Vec<Solid>,
        script: Option<&Arc<dyn Script>>,
    ) -> Linkage {
        let pairs: Vec<_> = links.iter().map(|link| link.ends).collect();
        let ends = links.iter().flat_map(|link| link.ends.into_iter().zip(link.between));
        let is_driven = |(_, body): &(usize, usize)| {
            script.is_some_and(|script| script.driven().binary_search(body).is_ok())
        };
        let mut driven: Vec<_> = ends.filter(is_driven).collect();
        driven.dedup();
        Linkage {
            equalities: Equalities::new(&pairs, bodies.len()),
            has_arms: links.iter().any(|link| link.condition.has_arms()),
            is_driven: !driven.is_empty() || links.iter().any(Link::is_motor),
            has_states: links
                .iter()
                .any(|link| link.bound != Bound::None || link.condition.track().is_some() || link.is_motor()),
            script: script.cloned(),
            driven,
            bodies,
            links,
            solids,
            ..Linkage::default()
        }
    }

    /// Takes the state that each moving body has at a given `time`.
    pub fn load(&mut self, time: f64, solid: impl Fn(usize) -> Solid) {
        self.solids.iter_mut().zip(&self.bodies).for_each(|(own, body)| *own = solid(*body));
        self.set_time(time);
    }

    /// Moves the driven ends.
    #[inline]
    pub fn set_time(&mut self, time: f64) {
        self.time = time;
        if let Some(script) = &self.script {
            for &(solid, body) in &self.driven {
                self.solids[solid] = moved_to(self.solids[solid], script.motion(body, time));
            }
        }
    }

    /// Lets each link note where the solids are as a flight begins, in a run whose step is `dt`.
    pub fn follow(&mut self, dt: f64) {
        for place in (0..self.links.len()).take_while(|_| self.has_states) {
            let (earlier, [link, ..]) = self.links.split_at_mut(place) else { continue };
            let ends = link.ends.map(|end| &self.solids[end]);
            match (link.bound, &mut link.condition, earlier.last()) {
                // A track's friction is wherever its normal force is.
                (Bound::Friction { .. }, Condition::Track(own), Some(normal)) => {
                    own.s = normal.condition.coordinate();
                    link.is_off = normal.is_off;
                }
                _ => link.follow(ends, self.time, dt),
            }
        }
    }

    /// Calls [`follow`](Self::follow), and then chooses the state of each link for the flight that begins.
    pub fn choose_states(&mut self, dt: f64) {
        self.follow(dt);
        // A track's frame has moved on.
        self.forget_rows();
        for link in &mut self.links {
            link.choose_state(link.ends.map(|end| &self.solids[end]), self.time, dt);
        }
    }

    /// Notices if the lab has changed a mass.
    pub fn check_masses(&mut self, bodies: &[Body]) {
        let is_same = |(&body, own): (&usize, &SolverBody)| bodies[body].inverse_mass() == own.inverse_mass;
        if self.has_arms || !self.bodies.iter().zip(&self.problem.bodies).all(is_same) {
            self.forget_rows();
        }
    }

    fn forget_rows(&mut self) {
        self.linearised.0.clear();
    }

    #[inline]
    pub fn ends(&self, link: &Link) -> [&Solid; 2] {
        [&self.solids[link.ends[0]], &self.solids[link.ends[1]]]
    }

    /// Works out the Jacobians and factorises, unless that has been done for these poses.
    pub(super) fn linearise(&mut self, bodies: &[Body]) {
        let (poses, old_states) = &self.linearised;
        let states = || self.links.iter().map(|link| [link.held_at.is_some(), link.sliding != 0.0]);
        let is_same =
            |(a, b): (&(Vec3, Rotation), &Solid)| a.0 == b.position && (!self.has_arms || a.1 == b.rotation);
        if !poses.is_empty()
            && poses.iter().zip(&self.solids).all(is_same)
            && states().eq(old_states.iter().copied())
        {
            return;
        }
        self.linearised.0.clear();
        self.linearised.0.extend(self.solids.iter().map(|solid| (solid.position, solid.rotation)));
        self.linearised.1.clear();
        self.linearised.1.extend(states());

        let Problem { bodies: own, rows, .. } = &mut self.problem;
        own.clear();
        own.extend(
            self.bodies.iter().zip(&self.solids).map(|(body, solid)| SolverBody::new(&bodies[*body], solid)),
        );
        own.push(SolverBody::default());
        let row = |link: &Link, is_used: bool| {
            let jacobian =
                is_used.then(|| link.measure(link.ends.map(|end| &self.solids[end]), self.time).jacobian);
            Row::new(own, link.ends.map(|end| end.min(self.bodies.len())), jacobian.unwrap_or_default())
        };
        rows.clear();
        rows.extend(self.links.iter().map(|link| row(link, link.held_at.is_some())));
        self.rubbing.clear();
        let sliding = self.links.iter().enumerate().filter(|(_, link)| link.sliding != 0.0);
        self.rubbing.extend(sliding.map(|(place, link)| (place, row(link, true))));
        self.equalities.factorise(&self.problem);
    }

    /// Gives the system the v of each moving body, and the b of each link.
    #[inline]
    pub(super) fn pose(
        &mut self,
        v: impl Fn(usize, &Solid) -> Spatial,
        b: impl Fn(usize, &Link, [&Solid; 2]) -> f64,
    ) {
        for (index, body) in self.problem.bodies[..self.bodies.len()].iter_mut().enumerate() {
            body.velocity = v(index, &self.solids[index]);
        }
        for (index, (row, link)) in self.problem.rows.iter_mut().zip(&self.links).enumerate() {
            let ends = [&self.solids[link.ends[0]], &self.solids[link.ends[1]]];
            (row.bias, row.impulse) = (link.held_at.map_or(0.0, |_| b(index, link, ends)), 0.0);
        }
    }

    /// Each moving body's part of the last solution.
    pub fn answers(&self) -> impl Iterator<Item = Spatial> {
        self.problem.bodies[..self.bodies.len()].iter().map(|body| body.velocity)
    }

    /// Takes away all motion along the joints, but for what motors and driven ends ask for.
    pub fn project_velocities(&mut self, bodies: &[Body]) {
        self.project(bodies, self.is_driven);
    }

    /// As [`project_velocities`](Self::project_velocities), where the solids' velocities stand for a change
    /// of velocity. The change that is left keeps every Ċ as it was.
    pub fn project_change(&mut self, bodies: &[Body]) {
        self.project(bodies, false);
    }

    fn project(&mut self, bodies: &[Body], with_drive: bool) {
        self.linearise(bodies);
        let time = self.time;
        let drive = |_, link: &Link, ends: [&Solid; 2]| {
            if with_drive { -link.drive(&link.measure(ends, time), ends) } else { 0.0 }
        };
        self.pose(|_, solid| Spatial::velocity_of(solid), drive);
        let Problem { bodies: own, rows, .. } = &self.problem;
        let is_rounding = |row: &Row| {
            let speeds: f64 = row.bodies.map(|body| own[body].velocity.linear.amax()).iter().sum();
            (row.rate(own) - row.bias).abs() <= 4.0 * f64::EPSILON * speeds
        };
        if !rows.iter().all(is_rounding) {
            self.equalities.solve(&mut self.problem);
            for (solid, body) in self.solids.iter_mut().zip(&self.problem.bodies[..self.bodies.len()]) {
                (solid.velocity, solid.spin) = (body.velocity.linear, body.velocity.angular);
            }
        }
    }
}
