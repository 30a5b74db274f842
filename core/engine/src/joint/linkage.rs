//! A linkage: the moving bodies that joints link together, with those joints.
//!
//! During a flight each rod and each taut rope is *held*: its C keeps its value. Whatever is asked of
//! the held joints is the same linear system, J·M⁻¹·Jᵀ·λ = b − J·v, so one factorisation serves:
//!
//! | with this for v | and this for b | λ is |
//! | --- | --- | --- |
//! | the accelerations without the joints | −J̇·v | the tensions |
//! | the velocities | 0 | the impulses that stop all motion along the joints |
//! | 0 | −C | what gives the least shift that restores every length |

use forcelab_sdk::{Body, Vec3};

use super::distance::Distance;
use crate::constraint::Problem;
use crate::constraint::equalities::Equalities;
use crate::constraint::row::{Row, SolverBody, Spatial};
use crate::geometry::Solid;
use crate::spin::tumble;

/// A rope can be held if its slack, and the slack that it would gain in a step, are under this
/// fraction of its length.
const TAUT: f64 = 1e-5;

/// The most iterations that are spent on restoring the lengths.
const MOST_ITERATIONS: usize = 50;

/// One joint of a linkage.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    /// Its place among the step's joints.
    pub index: usize,
    pub distance: Distance,
    /// Its two bodies, among the linkage's solids.
    pub ends: [usize; 2],
    /// If it is held, the C that it keeps.
    pub held_at: Option<f64>,
    /// The tension at the start of the flight and at its end. A rope that is not held has a constant one.
    pub tensions: [f64; 2],
}

impl Link {
    pub fn is_rope(&self) -> bool {
        self.distance.joint.can_slacken()
    }

    /// Holds a rod, or a rope that bears a load and is taut with the bodies at `ends`.
    pub fn take_up(&mut self, ends: [&Solid; 2], is_loaded: bool, dt: f64) {
        if self.is_rope() {
            let (gap, allowed) = (self.distance.gap(ends), TAUT * self.distance.joint.length);
            let is_taut = || gap.abs() <= allowed && self.distance.rate(ends).abs() * dt <= allowed;
            self.held_at = (is_loaded && is_taut()).then_some(gap);
        }
    }
}

pub struct Linkage {
    /// The moving bodies, in rising order.
    pub bodies: Vec<usize>,
    pub links: Vec<Link>,
    /// The state that the methods below work on: the moving bodies, and then the fixed ends.
    pub solids: Vec<Solid>,
    /// Whether the lengths could not be kept in the last flight.
    pub has_failed: bool,
    /// It has a row for each link, which is zero unless the link is held.
    problem: Problem,
    equalities: Equalities,
    /// The poses, and the links that were held, when the rows were worked out.
    linearised: (Vec<Solid>, Vec<bool>),
}

impl Linkage {
    /// The `links` refer to the `solids`, of which the first are the moving `bodies`.
    pub fn new(bodies: Vec<usize>, links: Vec<Link>, solids: Vec<Solid>) -> Linkage {
        let pairs: Vec<_> = links.iter().map(|link| link.ends).collect();
        let (equalities, problem) = (Equalities::new(&pairs, bodies.len()), Problem::default());
        Linkage { bodies, links, solids, has_failed: false, problem, equalities, linearised: Default::default() }
    }

    /// Whether a joint can turn a body, so that the bodies' rotations matter.
    pub fn has_arms(&self) -> bool {
        self.links.iter().any(|link| link.distance.has_arms())
    }

    /// Takes the state of each moving body.
    pub fn load(&mut self, solid: impl Fn(usize) -> Solid) {
        self.solids.iter_mut().zip(&self.bodies).for_each(|(own, body)| *own = solid(*body));
    }

    /// Notices if the lab has changed a mass.
    pub fn check_masses(&mut self, bodies: &[Body]) {
        let is_same = |(&body, own): (&usize, &SolverBody)| bodies[body].inverse_mass() == own.inverse_mass;
        if self.has_arms() || !self.bodies.iter().zip(&self.problem.bodies).all(is_same) {
            self.linearised.0.clear();
        }
    }

    #[inline]
    pub fn ends(&self, link: &Link) -> [&Solid; 2] {
        [&self.solids[link.ends[0]], &self.solids[link.ends[1]]]
    }

    /// Works out the Jacobians and factorises, unless that has been done for these poses.
    fn linearise(&mut self, bodies: &[Body]) {
        let (poses, were_held) = &self.linearised;
        let held = || self.links.iter().map(|link| link.held_at.is_some());
        let has_arms = self.has_arms();
        let is_same = |(a, b): (&Solid, &Solid)| a.position == b.position && (!has_arms || a.rotation == b.rotation);
        if !poses.is_empty() && poses.iter().zip(&self.solids).all(is_same) && held().eq(were_held.iter().copied()) {
            return;
        }
        self.linearised.0.clone_from(&self.solids);
        self.linearised.1.clear();
        self.linearised.1.extend(held());

        let Problem { bodies: own, rows, .. } = &mut self.problem;
        own.clear();
        own.extend(self.bodies.iter().zip(&self.solids).map(|(body, solid)| SolverBody::new(&bodies[*body], solid)));
        own.push(SolverBody::default());
        rows.clear();
        rows.extend(self.links.iter().map(|link| {
            let jacobian = link.held_at.map(|_| link.distance.jacobian(link.ends.map(|end| &self.solids[end])));
            Row::new(own, link.ends.map(|end| end.min(self.bodies.len())), jacobian.unwrap_or_default())
        }));
        self.equalities.factorise(&self.problem);
    }

    /// Solves the system for the v of each moving body and the b of each link.
    fn solve(&mut self, v: impl Fn(usize, &Solid) -> Spatial, b: impl Fn(&Link, [&Solid; 2]) -> f64, at: &[Solid]) {
        let solids = if at.is_empty() { &self.solids } else { at };
        for (index, body) in self.problem.bodies[..self.bodies.len()].iter_mut().enumerate() {
            body.velocity = v(index, &solids[index]);
        }
        for (row, link) in self.problem.rows.iter_mut().zip(&self.links) {
            row.bias = link.held_at.map_or(0.0, |_| b(link, link.ends.map(|end| &solids[end])));
            row.impulse = 0.0;
        }
        self.equalities.solve(&mut self.problem);
    }

    /// Each moving body's part of the last solution.
    pub fn answers(&self) -> impl Iterator<Item = Spatial> {
        self.problem.bodies[..self.bodies.len()].iter().map(|body| body.velocity)
    }

    // ANCHOR: accelerate
    /// Leaves as the answers the accelerations with the joints, given those that are `free` of them.
    pub fn accelerate(&mut self, bodies: &[Body], free: impl Fn(usize, &Solid) -> Spatial) {
        self.linearise(bodies);
        self.solve(free, |link, ends| -link.distance.curvature(ends), &[]);
    }
    // ANCHOR_END: accelerate

    /// The same, and notes the tensions as those of the flight's start (0) or end (1).
    pub fn find_tensions(&mut self, bodies: &[Body], free: impl Fn(usize, &Solid) -> Spatial, when: usize) {
        self.accelerate(bodies, free);
        for (link, row) in self.links.iter_mut().zip(&self.problem.rows).filter(|(link, _)| link.held_at.is_some()) {
            link.tensions[when] = row.impulse;
        }
    }

    /// Takes away all motion along the joints.
    pub fn project_velocities(&mut self, bodies: &[Body]) {
        self.linearise(bodies);
        self.solve(|_, solid| Spatial::velocity_of(solid), |_, _| 0.0, &[]);
        for (solid, body) in self.solids.iter_mut().zip(&self.problem.bodies[..self.bodies.len()]) {
            (solid.velocity, solid.spin) = (body.velocity.linear, body.velocity.angular);
        }
    }

    /// Gives every held joint its length, by Newton's method.
    pub fn project_positions(&mut self, bodies: &[Body]) {
        let mut error = self.error(&self.solids);
        for _ in 0..MOST_ITERATIONS {
            if error <= 1.0 {
                return;
            }
            self.linearise(bodies);
            self.solve(|_, _| Spatial::default(), shortfall, &[]);
            let shift = |solid: &Solid, shift: Spatial| solid.displaced(shift.linear, shift.angular);
            let Some((less, shifted, _)) = self.backtrack(error, shift, |_, solid| solid) else { break };
            (error, self.solids) = (less, shifted);
        }
        self.note_failure(error);
    }

    // ANCHOR: aim
    /// Gives the impulse, along the joints as they are now, after which coasting for a time `h` ends
    /// with every length right. This is the heart of RATTLE (H. Andersen, *J. Comput. Phys.* 52, 24, 1983).
    pub fn aim(&mut self, bodies: &[Body], h: f64) {
        self.linearise(bodies);
        let inertias: Vec<_> = self.bodies.iter().filter(|_| self.has_arms()).map(|body| bodies[*body].principal_inertia()).collect();
        let coast = |index: usize, solid: Solid| coasted(solid, inertias.get(index), h);
        let mut ends = self.solids.clone();
        ends[..self.bodies.len()].iter_mut().enumerate().for_each(|(index, end)| *end = coast(index, *end));
        let mut error = self.error(&ends);
        for _ in 0..MOST_ITERATIONS {
            if error <= 1.0 {
                return;
            }
            self.solve(|_, _| Spatial::default(), |link, ends| shortfall(link, ends) / h, &ends);
            let kick = |solid: &Solid, kick: Spatial| {
                Solid { velocity: solid.velocity + kick.linear, spin: solid.spin + kick.angular, ..*solid }
            };
            let Some(better) = self.backtrack(error, kick, coast) else { break };
            (error, self.solids, ends) = better;
        }
        self.note_failure(error);
    }
    // ANCHOR_END: aim

    /// Where rods line up, a small error asks for a huge correction that only makes things worse. So
    /// this tries ever smaller parts of the answers, until one lessens the `error` of where the bodies
    /// `end`. It returns that error, the corrected solids and their ends.
    fn backtrack(
        &self,
        error: f64,
        correct: impl Fn(&Solid, Spatial) -> Solid,
        end: impl Fn(usize, Solid) -> Solid,
    ) -> Option<(f64, Vec<Solid>, Vec<Solid>)> {
        [1.0, 0.25, 0.0625].into_iter().find_map(|fraction| {
            let (mut corrected, mut ends) = (self.solids.clone(), self.solids.clone());
            for (index, answer) in self.answers().enumerate() {
                corrected[index] = correct(&self.solids[index], answer * fraction);
                ends[index] = end(index, corrected[index]);
            }
            let less = self.error(&ends);
            (less < error).then_some((less, corrected, ends))
        })
    }

    /// How far the lengths are out with the bodies at `solids`, as a multiple of rounding error.
    fn error(&self, solids: &[Solid]) -> f64 {
        let square = |link: &Link| {
            let ends = link.ends.map(|end| &solids[end]);
            (shortfall(link, ends) / link.distance.rounding(ends)).powi(2)
        };
        (self.links.iter().map(square).sum::<f64>() / self.links.len() as f64).sqrt()
    }

    /// A search that stops with half of the digits right has only met rounding.
    fn note_failure(&mut self, error: f64) {
        self.has_failed |= error > 1.0 / f64::EPSILON.sqrt();
    }

    /// Moves the bodies until every rod has its length and no rope is too long. Says whether any moved.
    pub fn fit(&mut self, bodies: &[Body]) -> bool {
        let is_out = |linkage: &Linkage, link: &Link| {
            let ends = linkage.ends(link);
            let (gap, rounding) = (link.distance.gap(ends), link.distance.rounding(ends));
            (if link.is_rope() { -gap } else { gap.abs() }) > 1e3 * rounding
        };
        if !self.links.iter().any(|link| is_out(self, link)) {
            return false;
        }
        let before = self.links.clone();
        // Pulling one rope in can stretch another.
        for _ in 0..self.links.len().min(MOST_ITERATIONS) {
            for index in 0..self.links.len() {
                let link = self.links[index];
                self.links[index].held_at = if is_out(self, &link) { Some(0.0) } else { link.held_at.map(|gap| gap.max(0.0)) };
            }
            self.project_positions(bodies);
            if !self.links.iter().any(|link| link.held_at.is_none() && is_out(self, link)) {
                break;
            }
        }
        self.links = before;
        true
    }

    /// The fastest that any joint swings, or would swing under its tension at the flight's start (0)
    /// or end (1), in rad/s.
    pub fn fastest_swing(&self, bodies: &[Body], when: usize) -> f64 {
        // In a circle of radius L, an acceleration a towards the middle goes with ω² = a/L.
        let square = |link: &Link| {
            let [a, b] = link.distance.joint.between.map(|body| bodies[body].inverse_mass());
            let swinging = link.held_at.map_or(0.0, |_| link.distance.curvature(self.ends(link)).abs());
            swinging.max(link.tensions[when].abs() * (a + b)) / link.distance.joint.length
        };
        self.links.iter().map(square).fold(0.0, f64::max).sqrt()
    }
}

/// How much C must grow to have the value at which a link is held.
#[inline]
fn shortfall(link: &Link, ends: [&Solid; 2]) -> f64 {
    link.held_at.map_or(0.0, |gap| gap - link.distance.gap(ends))
}

/// A solid after coasting for a time `h`. It turns only if it is given an `inertia`.
#[inline]
fn coasted(mut solid: Solid, inertia: Option<&Vec3>, h: f64) -> Solid {
    solid.position += solid.velocity * h;
    if let Some(inertia) = inertia.filter(|inertia| inertia.x > 0.0) {
        (solid.rotation, solid.spin) = tumble(*inertia, solid.rotation, solid.spin, h);
    }
    solid
}
