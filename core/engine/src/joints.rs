//! Rods, ropes and pulleys.
//!
//! A joint pulls each of its bodies along a unit vector d, with one tension T. Its span then
//! grows at the rate −Σ d·v. Write D for the matrix of all the d, and M for the masses. Each
//! question below is the same linear system:
//!
//! ```text
//! (Dᵀ·M⁻¹·D)·T = what each joint would gain in length if left alone
//! ```
//!
//! Asked of accelerations it gives the tensions. Asked of velocities it gives impulses, and of
//! positions the least shift that restores every length. The system is solved exactly, as a full
//! matrix, so n joints cost some n³ operations.

use forcelab_sdk::nalgebra::DMatrix;
use forcelab_sdk::{Body, Joint, JointKind, State, Vec3, Vector};

use crate::coordinates::{pack, set_triple, triple};
use crate::geometry::Solid;
use crate::path::Paths;

/// A rope is taut when it is within this fraction of its length.
const TAUT: f64 = 1e-9;

/// A joint, with what it needs to know of its bodies.
#[derive(Clone, Copy, Debug)]
pub struct Tie {
    /// Its place among the step's joints.
    pub index: usize,
    pub joint: Joint,
    /// For an end that is fixed, where it is.
    anchors: [Option<Vec3>; 2],
    inverse_masses: [f64; 2],
}

impl Tie {
    fn places(&self, position: impl Fn(usize) -> Vec3) -> [Vec3; 2] {
        [0, 1].map(|end| self.anchors[end].unwrap_or_else(|| position(self.joint.between[end])))
    }

    /// How much longer it would have to be to reach its bodies.
    pub fn excess(&self, position: impl Fn(usize) -> Vec3) -> f64 {
        self.joint.span(self.places(position)) - self.joint.length
    }

    /// d for each end.
    pub fn directions(&self, position: impl Fn(usize) -> Vec3) -> [Vec3; 2] {
        self.joint.legs(self.places(position)).map(|leg| leg.try_normalize(0.0).unwrap_or_default())
    }

    /// Whether it is a rod, or a rope at its full length.
    pub fn is_taut(&self, position: impl Fn(usize) -> Vec3) -> bool {
        !self.joint.can_slacken() || self.excess(position) >= -TAUT * self.joint.length
    }

    /// Each end's part of a vector of rates.
    fn rates(&self, rates: &Vector) -> [Vec3; 2] {
        [0, 1].map(|end| {
            if self.anchors[end].is_some() { Vec3::zeros() } else { triple(rates, self.joint.between[end]) }
        })
    }

    /// −Σ d·v.
    fn growth(&self, x: &Vector, rates: &Vector) -> f64 {
        let (directions, rates) = (self.directions(|body| triple(x, body)), self.rates(rates));
        -directions[0].dot(&rates[0]) - directions[1].dot(&rates[1])
    }

    /// Motion across a leg lengthens it at the second order: this is the v²/r of circular motion.
    fn swing(&self, x: &Vector, v: &Vector) -> f64 {
        let ([first, second], [va, vb]) =
            (self.joint.legs(self.places(|body| triple(x, body))), self.rates(v));
        let of = |leg: Vec3, velocity: Vec3| {
            leg.try_normalize(0.0).map_or(0.0, |d| velocity.cross(&d).norm_squared() / leg.norm())
        };
        if self.joint.kind == JointKind::PULLEY { of(first, va) + of(second, vb) } else { of(first, vb - va) }
    }
}

/// Some joints, all taken as rigid.
#[derive(Clone, Debug, Default)]
pub struct Rigging {
    pub ties: Vec<Tie>,
}

impl Rigging {
    /// All the joints that have a moving end.
    pub fn new(bodies: &[Body], joints: &[Joint]) -> Rigging {
        let tie = |(index, joint): (usize, &Joint)| {
            let ends = joint.between.map(|body| &bodies[body]);
            Tie {
                index,
                joint: *joint,
                anchors: ends.map(|end| end.fixed.then_some(end.position)),
                inverse_masses: ends.map(Body::inverse_mass),
            }
        };
        Rigging {
            ties: joints.iter().enumerate().map(tie).filter(|tie| tie.anchors.contains(&None)).collect(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.ties.is_empty()
    }

    /// The fastest that any joint swings, or would swing under these pulls, in rad/s.
    pub fn fastest_swing(&self, solids: &[Solid], pulls: &[[Vec3; 2]]) -> f64 {
        if self.is_empty() {
            return 0.0;
        }
        let State { x, v, .. } = pack(solids, 0, 0.0);
        // In a circle of radius L, an acceleration a towards the middle goes with ω = √(a/L).
        let rate = |(tie, pulls): (&Tie, &[Vec3; 2])| {
            let pulled = pulls[0].norm() * (tie.inverse_masses[0] + tie.inverse_masses[1]);
            (tie.swing(&x, &v).max(pulled) / tie.joint.length).sqrt()
        };
        self.ties.iter().zip(pulls).map(rate).fold(0.0, f64::max)
    }

    /// Those of the joints that are taut at `x`.
    fn taut(&self, x: &Vector) -> Rigging {
        Rigging {
            ties: self.ties.iter().filter(|tie| tie.is_taut(|body| triple(x, body))).copied().collect(),
        }
    }

    /// Solves the system at the top of this file for T.
    fn solve(&self, x: &Vector, gain: impl Fn(&Tie) -> f64) -> Vector {
        let count = self.ties.len();
        if count == 0 {
            return Vector::zeros(0);
        }
        let directions: Vec<_> = self.ties.iter().map(|tie| tie.directions(|body| triple(x, body))).collect();
        let coupling = |row: usize, column: usize| {
            let (a, b) = (&self.ties[row], &self.ties[column]);
            let shared = [(0, 0), (0, 1), (1, 0), (1, 1)]
                .into_iter()
                .filter(|&(i, j)| a.joint.between[i] == b.joint.between[j]);
            let sum: f64 = shared
                .map(|(i, j)| a.inverse_masses[i] * directions[row][i].dot(&directions[column][j]))
                .sum();
            // A frame with more rods than it needs has no single answer. This shares the load.
            if row == column { sum * (1.0 + 1e-13) + f64::MIN_POSITIVE } else { sum }
        };
        let gains = Vector::from_iterator(count, self.ties.iter().map(gain));
        DMatrix::from_fn(count, count, coupling).lu().solve(&gains).unwrap_or_else(|| Vector::zeros(count))
    }

    /// T·d for each end of each joint.
    pub fn pulls(&self, x: &Vector, tensions: &Vector) -> Vec<[Vec3; 2]> {
        self.ties
            .iter()
            .zip(tensions)
            .map(|(tie, tension)| tie.directions(|body| triple(x, body)).map(|d| d * *tension))
            .collect()
    }

    /// Adds M⁻¹·D·T to `target`.
    fn pull(&self, x: &Vector, tensions: &Vector, target: &mut Vector) {
        for (tie, pulls) in self.ties.iter().zip(self.pulls(x, tensions)) {
            for end in (0..2).filter(|&end| tie.anchors[end].is_none()) {
                let body = tie.joint.between[end];
                set_triple(target, body, triple(target, body) + pulls[end] * tie.inverse_masses[end]);
            }
        }
    }

    /// The tensions, given the accelerations that there would be without them.
    pub fn tensions(&self, x: &Vector, v: &Vector, free: &Vector) -> Vector {
        self.solve(x, |tie| tie.growth(x, free) + tie.swing(x, v))
    }

    /// Adds the tensions to the accelerations.
    pub fn hold_accelerations(&self, x: &Vector, v: &Vector, a: &mut Vector) {
        if !self.is_empty() {
            self.pull(x, &self.tensions(x, v, a), a);
        }
    }

    /// Takes away all motion along the joints.
    pub fn hold_velocities(&self, x: &Vector, v: &mut Vector) {
        if !self.is_empty() {
            self.pull(x, &self.solve(x, |tie| tie.growth(x, v)), v);
        }
    }

    /// Gives every joint its length.
    pub fn hold_positions(&self, x: &mut Vector) {
        let mut miss = self.miss(x);
        for _ in 0..50 {
            if miss <= 1.0 {
                break;
            }
            let mut shift = Vector::zeros(x.len());
            self.pull(x, &self.solve(x, |tie| tie.excess(|body| triple(x, body))), &mut shift);
            let Some((fraction, less)) = helping(miss, |fraction| self.miss(&(&*x + &shift * fraction)))
            else {
                break;
            };
            x.axpy(fraction, &shift, 1.0);
            miss = less;
        }
    }

    // ANCHOR: aim
    /// Gives the impulse, along the joints as they are now, after which coasting for a time `h`
    /// ends with every length right. This is the heart of RATTLE (H. Andersen, 1983).
    pub fn aim(&self, x: &Vector, v: &mut Vector, h: f64) {
        for _ in 0..if self.is_empty() { 0 } else { 50 } {
            let end = x + &*v * h;
            let miss = self.miss(&end);
            if miss <= 1.0 {
                break;
            }
            let mut kick = Vector::zeros(x.len());
            self.pull(x, &self.solve(x, |tie| tie.excess(|body| triple(&end, body)) / h), &mut kick);
            let Some((fraction, _)) = helping(miss, |fraction| self.miss(&(&end + &kick * (fraction * h))))
            else {
                break;
            };
            v.axpy(fraction, &kick, 1.0);
        }
    }

    // ANCHOR_END: aim

    /// How far the lengths are out, as a multiple of rounding error.
    fn miss(&self, x: &Vector) -> f64 {
        let blur = |tie: &Tie| {
            4.0 * f64::EPSILON * (tie.joint.length + tie.places(|body| triple(x, body))[0].amax())
        };
        let squares: f64 =
            self.ties.iter().map(|tie| (tie.excess(|body| triple(x, body)) / blur(tie)).powi(2)).sum();
        (squares / self.ties.len().max(1) as f64).sqrt()
    }

    /// Drops the ropes that would have to push, the worst first, and returns what is then needed.
    pub fn let_go(&mut self, needed: impl Fn(&Rigging) -> Vector) -> Vector {
        loop {
            let tensions = needed(self);
            let pushing = (0..self.ties.len())
                .filter(|&index| self.ties[index].joint.can_slacken() && tensions[index] < 0.0);
            match pushing.min_by(|&a, &b| tensions[a].total_cmp(&tensions[b])) {
                Some(worst) => drop(self.ties.remove(worst)),
                None => return tensions,
            }
        }
    }

    /// Moves the bodies until every rod has its length and no rope is too long.
    pub fn fit(&self, solids: &mut [Solid]) {
        if self.is_empty() {
            return;
        }
        let mut x = pack(solids, 0, 0.0).x;
        // Pulling one rope in can stretch another.
        for _ in 0..self.ties.len().min(20) {
            self.taut(&x).hold_positions(&mut x);
        }
        solids.iter_mut().enumerate().for_each(|(index, solid)| solid.position = triple(&x, index));
    }

    /// Stops all motion that would stretch a joint: a rope that snaps taut does not bounce.
    /// Adds the impulses to `joints`, and returns those that are left taut and not shortening.
    pub fn snap(&self, solids: &mut [Solid], joints: &mut [Joint]) -> Rigging {
        if self.is_empty() {
            return Rigging::default();
        }
        let State { x, mut v, .. } = pack(solids, 0, 0.0);
        let mut taut = self.taut(&x);
        let mut jerked = taut.clone();
        let impulses = jerked.let_go(|rigging| rigging.solve(&x, |tie| tie.growth(&x, &v)));
        // A change as small as rounding is left out, or it would pass for a blow.
        if jerked.ties.iter().any(|tie| tie.growth(&x, &v).abs() > TAUT * v.amax()) {
            jerked.pull(&x, &impulses, &mut v);
            jerked.credit(joints, &jerked.pulls(&x, &impulses), 1.0);
            solids.iter_mut().enumerate().for_each(|(index, solid)| solid.velocity = triple(&v, index));
        }
        taut.ties.retain(|tie| !tie.joint.can_slacken() || tie.growth(&x, &v) >= -TAUT * v.amax());
        taut
    }

    /// Adds `pulls` times `factor` to the impulses that the joints have given.
    pub fn credit(&self, joints: &mut [Joint], pulls: &[[Vec3; 2]], factor: f64) {
        for (tie, pulls) in self.ties.iter().zip(pulls) {
            (0..2).for_each(|end| joints[tie.index].impulses[end] += pulls[end] * factor);
        }
    }

    /// The first time at which a rope that is not among `holding` becomes taut along `paths`.
    pub fn next_snap(&self, holding: &Rigging, paths: &Paths) -> Option<f64> {
        let slack = self.ties.iter().filter(|tie| holding.ties.iter().all(|held| held.index != tie.index));
        let snap_time = |tie: &Tie| {
            let is_too_long = |time: f64| {
                tie.excess(|body| paths.of(body).position_at(time)) > TAUT * tie.joint.length / 1e3
            };
            let halve = |(early, late): (f64, f64), _| {
                let middle = (early + late) / 2.0;
                if is_too_long(middle) { (early, middle) } else { (middle, late) }
            };
            is_too_long(paths.duration).then(|| (0..52).fold((0.0, paths.duration), halve).1)
        };
        slack.filter_map(snap_time).min_by(f64::total_cmp)
    }

    /// The joints through which a blow to one of `bodies` can travel. The bodies that it can reach
    /// are added to those.
    pub fn reached_from(&self, bodies: &mut Vec<usize>, position: impl Fn(usize) -> Vec3) -> Vec<Tie> {
        let (mut reached, mut others): (Vec<Tie>, Vec<Tie>) = (Vec::new(), self.ties.clone());
        let is_met = |tie: &Tie, bodies: &[usize]| {
            (0..2).any(|end| tie.anchors[end].is_none() && bodies.contains(&tie.joint.between[end]))
        };
        while let Some(next) = others.iter().position(|tie| is_met(tie, bodies) && tie.is_taut(&position)) {
            let tie = others.remove(next);
            bodies.extend(
                tie.joint.between.into_iter().filter(|body| !bodies.contains(body)).collect::<Vec<_>>(),
            );
            reached.push(tie);
        }
        reached
    }
}

/// Where rods line up, a small error asks for a huge correction that only makes things worse.
/// Returns the largest of a few fractions of it that lessens `miss`, and the miss then.
fn helping(miss: f64, miss_after: impl Fn(f64) -> f64) -> Option<(f64, f64)> {
    [1.0, 0.25, 0.06]
        .into_iter()
        .map(|fraction| (fraction, miss_after(fraction)))
        .find(|(_, less)| *less < miss)
}

/// Moves the first `moving` bodies until every rod has its length and no rope is too long.
pub fn fit_to_joints(bodies: &mut [Body], moving: usize, joints: &[Joint]) {
    let mut solids: Vec<Solid> = bodies[..moving].iter().map(Solid::from).collect();
    Rigging::new(bodies, joints).fit(&mut solids);
    solids.iter().zip(bodies).for_each(|(solid, body)| solid.write_to(body));
}
