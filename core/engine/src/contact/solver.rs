//! Finds the impulses that stop bodies from moving into each other.
//!
//! At each point, with relative velocity u, normal n and impulse P = Pₙ·n + Pₜ:
//!
//! ```text
//! Pₙ ≥ 0,   u·n ≥ 0,   and one of the two is zero      (surfaces push, and only while they touch)
//! |Pₜ| ≤ μ·Pₙ,   and if they slide, Pₜ = −μ·Pₙ·ûₜ      (Coulomb's friction)
//! ```
//!
//! One point alone is easy to solve. Points that share a body disturb each other, so we solve
//! them in turn, again and again, until nothing changes (projected Gauss–Seidel, with
//! [`haste`](super::haste)).

use forcelab_sdk::nalgebra::Matrix3;
use forcelab_sdk::{Body, Vec3};

use super::haste::{EASY_TURNS, Haste};
use crate::geometry::{Solid, Touch};
use crate::joints::Rigging;

/// How hard to try.
#[derive(Clone, Copy)]
pub struct Effort {
    /// The solution is final when a turn changes it by less than this fraction.
    pub tolerance: f64,
    /// A small problem may take extra turns, until it has visited this many points in all.
    visits: usize,
}

/// However many points there are, they may have this many turns each. Fewer let a stack fall.
const TURNS: usize = 20;

/// However few points there are, they have no more turns than this.
const MOST_TURNS: usize = 2000;

/// For an impact, where any error is energy made or lost.
pub const EXACT: Effort = Effort { tolerance: 1e-14, visits: 4000 };

/// For lasting contact, whose next step starts from this solution and mends its error.
pub const CLOSE: Effort = Effort { tolerance: 1e-8, visits: 4000 };

/// For one of the thousands of impacts in a crowd, if it loses energy anyway.
pub const QUICK: Effort = Effort { tolerance: 1e-4, visits: 0 };

/// A body as impulses see it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mover {
    pub velocity: Vec3,
    pub spin: Vec3,
    pub inverse_mass: f64,
    pub inverse_inertia: Matrix3<f64>,
}

impl Mover {
    /// The body, when it is placed and moving as `solid` is.
    pub fn new(body: &Body, solid: &Solid) -> Mover {
        let inverse_inertia = match solid.is_box() {
            true => body.with_rotation(solid.rotation).inverse_inertia(),
            false => body.inverse_inertia(),
        };
        Mover {
            velocity: if body.fixed { Vec3::zeros() } else { solid.velocity },
            spin: solid.spin,
            inverse_mass: body.inverse_mass(),
            inverse_inertia,
        }
    }

    /// Δv = P/m and Δω = I⁻¹·L, for an impulse P and an angular impulse L.
    pub fn push(&mut self, impulse: Vec3, angular_impulse: Vec3) {
        self.velocity += impulse * self.inverse_mass;
        self.spin += self.inverse_inertia * angular_impulse;
    }

    /// The speed that the point at `arm` gains along each of three perpendicular directions d, from
    /// a unit impulse along it: 1/m + (r × d)·I⁻¹·(r × d). Last comes what the second gives the third.
    #[inline]
    fn responses(&self, arm: Vec3, [n, f, s]: [Vec3; 3]) -> [f64; 4] {
        if self.inverse_mass == 0.0 {
            return [0.0; 4];
        }
        let (n, f, s) = (arm.cross(&n), arm.cross(&f), arm.cross(&s));
        let (inverse, from_second) = (&self.inverse_inertia, self.inverse_inertia * f);
        let own = self.inverse_mass;
        [
            own + n.dot(&(inverse * n)),
            own + f.dot(&from_second),
            own + s.dot(&(inverse * s)),
            s.dot(&from_second),
        ]
    }
}

/// One point of contact.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    /// Indices into the solver's movers.
    pub movers: [usize; 2],
    /// From each body's centre to the point.
    pub arms: [Vec3; 2],
    pub normal: Vec3,
    /// μ.
    pub friction: f64,
    /// The part of the relative velocity that is due to a moving rim.
    pub rim_velocity: Vec3,
    /// The relative velocity that counts as rest.
    pub target: Vec3,
    /// The least that Pₙ may be.
    pub least: f64,
    /// Pₙ, on the second body.
    pub normal_impulse: f64,
    /// Pₜ, on the second body.
    pub friction_impulse: Vec3,
    /// The impulse along the normal that changes the relative velocity by 1 m/s.
    pub normal_mass: f64,
    /// The same across the normal, for the direction that gives way most easily. It has to be
    /// one number for all directions, or friction would not end up opposite to the sliding.
    pub sliding_mass: f64,
}

impl Row {
    /// P, on the second body.
    pub fn impulse(&self) -> Vec3 {
        self.normal * self.normal_impulse + self.friction_impulse
    }

    /// The part of a vector that lies across the normal.
    pub fn across(&self, vector: Vec3) -> Vec3 {
        vector - self.normal * vector.dot(&self.normal)
    }

    /// Whether friction is giving all that it can.
    pub fn is_slipping(&self) -> bool {
        self.friction_impulse.norm() >= self.friction * self.normal_impulse * (1.0 - 1e-9)
    }

    /// u: the velocity of the second body's surface as seen from the first's.
    #[inline(always)]
    pub fn relative_velocity(&self, movers: &[Mover]) -> Vec3 {
        let at = |side: usize| {
            let mover = &movers[self.movers[side]];
            mover.velocity + mover.spin.cross(&self.arms[side])
        };
        at(1) - at(0) + self.rim_velocity
    }

    /// Gives the second body `impulse`, and the first its opposite.
    #[inline(always)]
    fn exchange(&self, movers: &mut [Mover], impulse: Vec3) {
        movers[self.movers[0]].push(-impulse, -self.arms[0].cross(&impulse));
        movers[self.movers[1]].push(impulse, self.arms[1].cross(&impulse));
    }

    // ANCHOR: point
    /// Solves this point as if it were the only one. Returns the change of its impulse.
    fn solve(&mut self, movers: &mut [Mover]) -> Vec3 {
        let closing = (self.target - self.relative_velocity(movers)).dot(&self.normal);
        let change = (closing * self.normal_mass).max(self.least - self.normal_impulse);
        self.normal_impulse += change;
        self.exchange(movers, self.normal * change);
        if self.friction == 0.0 {
            return self.normal * change;
        }

        let sliding = self.across(self.relative_velocity(movers) - self.target);
        let to_stop = self.friction_impulse - sliding * self.sliding_mass;
        let friction_change =
            to_stop.cap_magnitude(self.friction * self.normal_impulse) - self.friction_impulse;
        self.friction_impulse += friction_change;
        self.exchange(movers, friction_change);
        self.normal * change + friction_change
    }
    // ANCHOR_END: point
}

/// A joint: a row with no friction, whose direction may differ at its two ends.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    movers: [usize; 2],
    pub directions: [Vec3; 2],
    /// The least that the impulse may be: zero for a rope.
    least: f64,
    /// Positive when it pulls.
    pub impulse: f64,
    mass: f64,
}

impl Link {
    /// Adds to the impulse.
    pub fn pull(&mut self, movers: &mut [Mover], change: f64) {
        self.impulse += change;
        (0..2).for_each(|end| movers[self.movers[end]].push(self.directions[end] * change, Vec3::zeros()));
    }

    /// Returns how much the impulse changed.
    fn solve(&mut self, movers: &mut [Mover]) -> f64 {
        let growth: f64 =
            (0..2).map(|end| -self.directions[end].dot(&movers[self.movers[end]].velocity)).sum();
        let change = (growth * self.mass).max(self.least - self.impulse);
        self.pull(movers, change);
        change.abs()
    }
}

/// Bodies, the points at which they touch, and the joints between them.
#[derive(Clone, Debug, Default)]
pub struct Solver {
    pub movers: Vec<Mover>,
    pub rows: Vec<Row>,
    pub links: Vec<Link>,
}

impl Solver {
    /// For all the moving bodies, and one last mover that stands for every fixed body.
    pub fn for_all(bodies: &[Body], moving: &[Solid]) -> Solver {
        let mut solver = Solver::default();
        solver.reset(bodies, moving);
        solver
    }

    /// The same, in the memory of an old solver.
    pub fn reset(&mut self, bodies: &[Body], moving: &[Solid]) {
        let movers = bodies.iter().zip(moving).map(|(body, solid)| Mover::new(body, solid));
        self.movers.clear();
        self.movers.extend(movers.chain([Mover::default()]));
        self.rows.clear();
        self.links.clear();
    }

    /// Adds a point with no impulse yet. An index past the last mover means the last.
    pub fn add(&mut self, pair: [usize; 2], solids: [&Solid; 2], touch: &Touch, friction: f64) -> &mut Row {
        let last = self.movers.len() - 1;
        let (movers, normal) = ([pair[0].min(last), pair[1].min(last)], touch.normal);
        let arms = [touch.point - solids[0].position, touch.point - solids[1].position];
        let (a, b) = (&self.movers[movers[0]], &self.movers[movers[1]]);
        // The speed that a unit impulse gives along the normal, and at most across it.
        let (along, easiest) = if solids[0].is_box() || solids[1].is_box() {
            let first = normal.cross(&Vec3::ith(normal.iamin(), 1.0)).normalize();
            let second = normal.cross(&first);
            let ([n, f, s, mixed], [m, g, t, also_mixed]) = (
                a.responses(arms[0], [normal, first, second]),
                b.responses(arms[1], [normal, first, second]),
            );
            (n + m, (f + g).max(s + t) + (mixed + also_mixed).abs())
        } else {
            // A ball's arm lies along the normal, and it turns alike about every axis.
            let turning = |mover: &Mover, arm: Vec3| mover.inverse_inertia[(0, 0)] * arm.norm_squared();
            let along = a.inverse_mass + b.inverse_mass;
            (along, along + turning(a, arms[0]) + turning(b, arms[1]))
        };
        let of_rim = |solid: &Solid| {
            if solid.is_ground() { solid.surface_velocity(touch.point, normal) } else { Vec3::zeros() }
        };
        self.rows.push_mut(Row {
            movers,
            arms,
            normal,
            friction,
            rim_velocity: of_rim(solids[1]) - of_rim(solids[0]),
            target: Vec3::zeros(),
            least: 0.0,
            normal_impulse: 0.0,
            friction_impulse: Vec3::zeros(),
            normal_mass: 1.0 / along,
            sliding_mass: 1.0 / easiest,
        })
    }

    /// Adds a joint with no impulse yet. An index past the last mover means the last.
    pub fn link(&mut self, pair: [usize; 2], directions: [Vec3; 2], can_slacken: bool) {
        let movers = pair.map(|index| index.min(self.movers.len() - 1));
        let mass = 1.0 / movers.iter().map(|&mover| self.movers[mover].inverse_mass).sum::<f64>();
        self.links.push(Link {
            movers,
            directions,
            least: if can_slacken { 0.0 } else { f64::NEG_INFINITY },
            impulse: 0.0,
            mass,
        });
    }

    /// Adds the joints of a rigging, for a solver made by [`for_all`](Self::for_all).
    pub fn link_all(&mut self, rigging: &Rigging, moving: &[Solid]) {
        for tie in &rigging.ties {
            self.link(tie.joint.between, tie.directions(|body| moving[body].position), false);
        }
    }

    /// Replaces a point's impulse, and the velocities with it.
    pub fn set_impulse(&mut self, index: usize, normal_impulse: f64, friction_impulse: Vec3) {
        let row = &mut self.rows[index];
        let old = row.impulse();
        (row.normal_impulse, row.friction_impulse) = (normal_impulse, friction_impulse);
        row.exchange(&mut self.movers, row.impulse() - old);
    }

    /// Adds the impulse of the last flight to a point's, as a first guess. It keeps its direction
    /// as the normal turns, because one that turned with it would make a stack flutter.
    pub fn guess(&mut self, index: usize, impulse: Vec3) {
        let row = &self.rows[index];
        let total = row.impulse() + impulse;
        let normal_impulse = total.dot(&row.normal).max(0.0);
        self.set_impulse(
            index,
            normal_impulse,
            row.across(total).cap_magnitude(row.friction * normal_impulse),
        );
    }

    /// How many turns an effort allows.
    pub fn turns(&self, effort: Effort) -> usize {
        if effort.visits == 0 {
            return TURNS;
        }
        // A light body under a heavy one passes its load on only a little at each turn.
        let inverses =
            self.rows.iter().flat_map(|row| row.movers).map(|mover| self.movers[mover].inverse_mass);
        let (least, most) = inverses
            .filter(|inverse| *inverse > 0.0)
            .fold((f64::INFINITY, 0.0_f64), |(least, most), inverse| (least.min(inverse), most.max(inverse)));
        (effort.visits * (most / least).sqrt().clamp(1.0, 50.0) as usize / self.rows.len().max(1))
            .clamp(TURNS, MOST_TURNS)
    }

    /// Improves the impulses until they settle, or the turns run out.
    pub fn solve(&mut self, effort: Effort) {
        self.take_turns(self.turns(effort), effort.tolerance);
    }

    /// Takes up to `turns`, until one changes the impulses by less than the fraction `tolerance`.
    pub fn take_turns(&mut self, turns: usize, tolerance: f64) {
        let (mut haste, mut numbers, mut involved) = (Haste::default(), Vec::new(), Vec::new());
        for turn in 1..=turns {
            let (change, has_settled) = self.turn(tolerance);
            if has_settled || turn == turns {
                break;
            } else if turn == EASY_TURNS {
                let of_links = self.links.iter().flat_map(|link| link.movers);
                involved.extend(self.rows.iter().flat_map(|row| row.movers).chain(of_links));
                involved.sort_unstable();
                involved.dedup();
                self.each_number(&involved, |number| numbers.push(*number));
                haste.begin(&[&mut numbers]);
            } else if turn > EASY_TURNS {
                numbers.clear();
                self.each_number(&involved, |number| numbers.push(*number));
                haste.carry_on(&mut [&mut numbers], change);
                let mut carried = numbers.iter();
                self.each_number(&involved, |number| {
                    *number = *carried.next().expect("they are the same numbers")
                });
            }
        }
    }

    /// Solves each joint and point once. Returns the sum of the squared changes of the impulses,
    /// each over its bodies' masses, and whether all are within the tolerance.
    fn turn(&mut self, tolerance: f64) -> (f64, bool) {
        // The last two are speeds, so that a light body counts as much as a heavy one.
        let (mut total, mut largest, mut scale) = (0.0, 0.0_f64, 0.0_f64);
        for link in &mut self.links {
            let change = link.solve(&mut self.movers);
            (total, largest) = (total + change * change / link.mass, largest.max(change / link.mass));
        }
        for row in &mut self.rows {
            let change = row.solve(&mut self.movers);
            let lightness = self.movers[row.movers[0]].inverse_mass + self.movers[row.movers[1]].inverse_mass;
            total += change.norm_squared() * lightness;
            largest = largest.max(change.amax() / row.normal_mass);
            scale = scale.max(row.normal_impulse / row.normal_mass);
        }
        (total, largest <= tolerance * scale)
    }

    /// Visits all that a turn changes. The `involved` movers are those with a point or a joint.
    fn each_number(&mut self, involved: &[usize], mut visit: impl FnMut(&mut f64)) {
        for &index in involved {
            let Mover { velocity, spin, .. } = &mut self.movers[index];
            velocity.as_mut_slice().iter_mut().chain(spin.as_mut_slice()).for_each(&mut visit);
        }
        for Row { normal_impulse, friction_impulse, .. } in &mut self.rows {
            friction_impulse.as_mut_slice().iter_mut().chain([normal_impulse]).for_each(&mut visit);
        }
        self.links.iter_mut().for_each(|link| visit(&mut link.impulse));
    }
}
