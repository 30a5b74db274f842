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

use forcelab_sdk::{Body, Rotation, Shape, Vec3};

use super::distance::Distance;
use crate::constraint::Problem;
use crate::constraint::equalities::Equalities;
use crate::constraint::row::{Row, SolverBody, Spatial};
use crate::geometry::Solid;
use crate::spin::Inertia;

/// A rope can be held if its slack, and the slack that it would gain in a step, are under this
/// fraction of its length.
const TAUT: f64 = 1e-5;

/// The lengths are right if they are out by no more than this many times the rounding error.
const CLOSE_ENOUGH: f64 = 30.0;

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
    /// The fastest that it has lately twanged, in rad/s.
    pub fastest_twang: f64,
    /// It has a row for each link, which is zero unless the link is held.
    problem: Problem,
    equalities: Equalities,
    /// The poses, and the links that were held, when the rows were worked out.
    linearised: (Vec<(Vec3, Rotation)>, Vec<bool>),
    has_arms: bool,
    /// J̇·v of each link, when the tensions were last found.
    curvatures: Vec<f64>,
    /// Where the solids would end, and how much each C would then have to grow.
    ends: Vec<Solid>,
    shortfalls: Vec<f64>,
}

impl Linkage {
    /// The `links` refer to the `solids`, of which the first are the moving `bodies`.
    pub fn new(bodies: Vec<usize>, links: Vec<Link>, solids: Vec<Solid>) -> Linkage {
        let pairs: Vec<_> = links.iter().map(|link| link.ends).collect();
        let (equalities, problem) = (Equalities::new(&pairs, bodies.len()), Problem::default());
        let has_arms = links.iter().any(|link| link.distance.has_arms());
        let (linearised, curvatures, ends, shortfalls) = Default::default();
        Linkage {
            bodies,
            links,
            solids,
            has_failed: false,
            fastest_twang: 0.0,
            problem,
            equalities,
            linearised,
            has_arms,
            curvatures,
            ends,
            shortfalls,
        }
    }

    /// Whether a joint can turn a body, so that the bodies' rotations matter.
    pub fn has_arms(&self) -> bool {
        self.has_arms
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
        let is_same =
            |(a, b): (&(Vec3, Rotation), &Solid)| a.0 == b.position && (!has_arms || a.1 == b.rotation);
        if !poses.is_empty()
            && poses.iter().zip(&self.solids).all(is_same)
            && held().eq(were_held.iter().copied())
        {
            return;
        }
        self.linearised.0.clear();
        self.linearised.0.extend(self.solids.iter().map(|solid| (solid.position, solid.rotation)));
        self.linearised.1.clear();
        self.linearised.1.extend(held());

        let Problem { bodies: own, rows, .. } = &mut self.problem;
        own.clear();
        own.extend(
            self.bodies.iter().zip(&self.solids).map(|(body, solid)| SolverBody::new(&bodies[*body], solid)),
        );
        own.push(SolverBody::default());
        rows.clear();
        rows.extend(self.links.iter().map(|link| {
            let jacobian =
                link.held_at.map(|_| link.distance.jacobian(link.ends.map(|end| &self.solids[end])));
            Row::new(own, link.ends.map(|end| end.min(self.bodies.len())), jacobian.unwrap_or_default())
        }));
        self.equalities.factorise(&self.problem);
    }

    /// Gives the system the v of each moving body, and the b of each link.
    #[inline]
    fn pose(&mut self, v: impl Fn(usize, &Solid) -> Spatial, b: impl Fn(usize, &Link, [&Solid; 2]) -> f64) {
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

    // ANCHOR: accelerate
    /// Leaves as the answers the accelerations with the joints, given those that are `free` of them.
    pub fn accelerate(&mut self, bodies: &[Body], free: impl Fn(usize, &Solid) -> Spatial) {
        self.linearise(bodies);
        self.pose(free, |_, link, ends| -link.distance.curvature(ends));
        self.equalities.solve(&mut self.problem);
    }
    // ANCHOR_END: accelerate

    /// The same, and notes the tensions as those of the flight's start (0) or end (1).
    pub fn find_tensions(&mut self, bodies: &[Body], free: impl Fn(usize, &Solid) -> Spatial, when: usize) {
        self.accelerate(bodies, free);
        self.curvatures.clear();
        self.curvatures.extend(self.problem.rows.iter().map(|row| -row.bias));
        for (link, row) in
            self.links.iter_mut().zip(&self.problem.rows).filter(|(link, _)| link.held_at.is_some())
        {
            link.tensions[when] = row.impulse;
        }
    }

    /// Takes away all motion along the joints.
    pub fn project_velocities(&mut self, bodies: &[Body]) {
        self.linearise(bodies);
        self.pose(|_, solid| Spatial::velocity_of(solid), |_, _, _| 0.0);
        let Problem { bodies: own, rows, .. } = &self.problem;
        let is_rounding = |row: &Row| {
            row.rate(own).abs()
                <= 4.0
                    * f64::EPSILON
                    * row.bodies.map(|body| own[body].velocity.linear.amax()).iter().sum::<f64>()
        };
        if !rows.iter().all(is_rounding) {
            self.equalities.solve(&mut self.problem);
            for (solid, body) in self.solids.iter_mut().zip(&self.problem.bodies[..self.bodies.len()]) {
                (solid.velocity, solid.spin) = (body.velocity.linear, body.velocity.angular);
            }
        }
    }

    /// Gives every held joint its length, by Newton's method.
    pub fn project_positions(&mut self, bodies: &[Body]) {
        let has_arms = self.has_arms;
        self.restore_lengths(
            bodies,
            true,
            |solid, shift| {
                solid.position += shift.linear;
                solid.turn(if has_arms { shift.angular } else { Vec3::zeros() });
            },
            |_, solid, end| *end = *solid,
        );
    }

    // ANCHOR: aim
    /// Gives the impulse, along the joints as they are now, after which coasting for a time `h` ends
    /// with every length right. This is the heart of RATTLE (H. Andersen, *J. Comput. Phys.* 52, 24, 1983).
    pub fn aim(&mut self, bodies: &[Body], h: f64) {
        let (has_arms, per_time) = (self.has_arms, 1.0 / h);
        let kick = |solid: &mut Solid, shift: Spatial| {
            solid.velocity += shift.linear * per_time;
            solid.spin += shift.angular * per_time;
        };
        self.restore_lengths(bodies, false, kick, |body, solid, end| {
            end.position = solid.position + solid.velocity * h;
            if has_arms && body.shape() != Shape::Point {
                (end.rotation, _) = Inertia::of(body).tumble(solid.rotation, solid.spin, h);
            }
        });
    }
    // ANCHOR_END: aim

    /// Lets `correct` change each solid by the shift that would restore the lengths, until they are right
    /// where `go` says that the bodies end. If the correction `moves` the bodies, the Jacobians follow.
    fn restore_lengths(
        &mut self,
        bodies: &[Body],
        moves: bool,
        correct: impl Fn(&mut Solid, Spatial),
        go: impl Fn(&Body, &Solid, &mut Solid),
    ) {
        self.ends.resize(self.solids.len(), self.solids[0]);
        self.ends[self.bodies.len()..].copy_from_slice(&self.solids[self.bodies.len()..]);
        let mut error = self.measure(bodies, &go);
        for iteration in 0..MOST_ITERATIONS {
            if error <= CLOSE_ENOUGH {
                return;
            } else if moves || iteration == 0 {
                self.linearise(bodies);
            }
            let shortfalls = std::mem::take(&mut self.shortfalls);
            self.pose(|_, _| Spatial::default(), |index, _, _| shortfalls[index]);
            self.shortfalls = shortfalls;
            self.equalities.solve(&mut self.problem);

            // Where rods line up, a small error asks for a huge correction that only makes things worse. So
            // ever smaller parts of it are tried, until one helps.
            let (mut taken, before) = (0.0, error);
            for part in [1.0, 0.25, 0.0625, 0.0] {
                for (solid, body) in self.solids.iter_mut().zip(&self.problem.bodies[..self.bodies.len()]) {
                    correct(solid, body.velocity * (part - taken));
                }
                (taken, error) = (part, self.measure(bodies, &go));
                if error < before {
                    break;
                }
            }
            if taken == 0.0 {
                break;
            }
        }
        // A search that stops with half of the digits right has only met rounding.
        self.has_failed |= error > 1.0 / f64::EPSILON.sqrt();
    }

    /// Notes how much each C must grow where `go` says that the bodies end. Returns the root mean square
    /// of that, as a multiple of rounding error.
    fn measure(&mut self, bodies: &[Body], go: impl Fn(&Body, &Solid, &mut Solid)) -> f64 {
        for ((&body, solid), end) in self.bodies.iter().zip(&self.solids).zip(&mut self.ends) {
            go(&bodies[body], solid, end);
        }
        self.shortfalls.resize(self.links.len(), 0.0);
        let mut squares = 0.0;
        for (shortfall, link) in self.shortfalls.iter_mut().zip(&self.links) {
            let ends = [&self.ends[link.ends[0]], &self.ends[link.ends[1]]];
            *shortfall = link.held_at.map_or(0.0, |gap| gap - link.distance.gap(ends));
            squares += (*shortfall / link.distance.rounding(ends)).powi(2);
        }
        (squares / self.links.len() as f64).sqrt()
    }

    /// Moves the bodies until every rod has its length and no rope is too long. Says whether any moved.
    pub fn fit(&mut self, bodies: &[Body]) -> bool {
        let is_out = |linkage: &Linkage, link: &Link| {
            let ends = linkage.ends(link);
            let (gap, rounding) = (link.distance.gap(ends), link.distance.rounding(ends));
            (if link.is_rope() { -gap } else { gap.abs() }) > CLOSE_ENOUGH * CLOSE_ENOUGH * rounding
        };
        if !self.links.iter().any(|link| is_out(self, link)) {
            return false;
        }
        let before = self.links.clone();
        // Pulling one rope in can stretch another.
        for _ in 0..self.links.len().min(MOST_ITERATIONS) {
            for index in 0..self.links.len() {
                let link = self.links[index];
                self.links[index].held_at =
                    if is_out(self, &link) { Some(0.0) } else { link.held_at.map(|gap| gap.max(0.0)) };
            }
            self.project_positions(bodies);
            if !self.links.iter().any(|link| link.held_at.is_none() && is_out(self, link)) {
                break;
            }
        }
        self.links = before;
        true
    }

    /// The fastest that any joint swings, and that any would twang under its tension at the flight's start
    /// (0) or end (1), in rad/s.
    pub fn fastest_rates(&self, when: usize) -> [f64; 2] {
        // In a circle of radius L, an acceleration a towards the middle goes with ω² = a/L.
        let squares = |(link, curvature): (&Link, &f64)| {
            let [a, b] = link.ends.map(|end| self.problem.bodies[end.min(self.bodies.len())].inverse_mass);
            [curvature.abs(), link.tensions[when].abs() * (a + b)].map(|a| a / link.distance.joint.length)
        };
        let fastest = self
            .links
            .iter()
            .zip(&self.curvatures)
            .map(squares)
            .fold([0.0_f64; 2], |a, b| [a[0].max(b[0]), a[1].max(b[1])]);
        fastest.map(f64::sqrt)
    }
}
