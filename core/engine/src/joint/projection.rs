//! Moves the bodies of a linkage until its joints have their lengths.

use forcelab_sdk::{Body, Shape, Vec3};

use super::condition::Condition;
use super::link::{Bound, Link};
use super::linkage::Linkage;
use crate::constraint::row::Spatial;
use crate::driven::moved_to;
use crate::geometry::Solid;
use crate::spin::Inertia;

/// The lengths are right if they are out by no more than this many times the rounding error.
const CLOSE_ENOUGH: f64 = 30.0;

/// The most iterations that are spent on restoring the lengths.
const MOST_ITERATIONS: usize = 50;

/// A joint is broken if its C is out by this fraction of its size, or its Ċ by as much of what drives it.
const BROKEN: f64 = 0.01;

impl Linkage {
    /// Gives every held joint its length, by Newton's method.
    pub fn project_positions(&mut self, bodies: &[Body]) {
        let has_arms = self.has_arms;
        let shift = |solid: &mut Solid, shift: Spatial| {
            solid.position += shift.linear;
            solid.turn(if has_arms { shift.angular } else { Vec3::zeros() });
        };
        self.restore_lengths(bodies, 0.0, shift, |_, solid, end| *end = *solid);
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
        self.restore_lengths(bodies, h, kick, |body, solid, end| {
            end.position = solid.position + solid.velocity * h;
            if has_arms && body.shape() != Shape::Point {
                (end.rotation, _) = Inertia::of(body).tumble(solid.rotation, solid.spin, h);
            }
        });
    }
    // ANCHOR_END: aim

    /// Lets `correct` change each solid by the shift that would restore the lengths, until they are right
    /// where `go` says that the bodies are a time `h` later. If that is no later, the Jacobians follow them.
    fn restore_lengths(
        &mut self,
        bodies: &[Body],
        h: f64,
        correct: impl Fn(&mut Solid, Spatial),
        go: impl Fn(&Body, &Solid, &mut Solid),
    ) {
        self.ends.clone_from(&self.solids);
        for (script, &(solid, body)) in self.script.iter().cycle().zip(&self.driven) {
            self.ends[solid] = moved_to(self.ends[solid], script.motion(body, self.time + h));
        }
        let mut error = self.find_shortfalls(bodies, h, &go);
        for iteration in 0..MOST_ITERATIONS {
            if error <= CLOSE_ENOUGH {
                return;
            } else if h == 0.0 || iteration == 0 {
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
                (taken, error) = (part, self.find_shortfalls(bodies, h, &go));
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
    fn find_shortfalls(&mut self, bodies: &[Body], h: f64, go: impl Fn(&Body, &Solid, &mut Solid)) -> f64 {
        for ((&body, solid), end) in self.bodies.iter().zip(&self.solids).zip(&mut self.ends) {
            go(&bodies[body], solid, end);
        }
        self.shortfalls.resize(self.links.len(), 0.0);
        let mut squares = 0.0;
        for (shortfall, link) in self.shortfalls.iter_mut().zip(&self.links) {
            let ends = [&self.ends[link.ends[0]], &self.ends[link.ends[1]]];
            *shortfall =
                link.held_at.map_or(0.0, |gap| gap - link.condition.measure(ends, self.time + h).gap);
            squares += (*shortfall / link.rounding(ends)).powi(2);
        }
        (squares / self.links.len() as f64).sqrt()
    }

    /// By how much a link that can give an impulse is too long or too short.
    #[inline]
    fn error_of(&self, link: &Link) -> f64 {
        let gap = || link.condition.measure(self.ends(link), self.time).gap;
        match link.bound {
            _ if !link.is_rigid() => 0.0,
            // A body behind a track that it does not lean on has come from there.
            Bound::OneSided if link.held_at.is_none() && link.condition.track().is_some() => 0.0,
            Bound::OneSided => -gap(),
            _ => gap().abs(),
        }
    }

    /// Moves the bodies until every rod has its length and no rope is too long. Says whether any moved.
    pub fn fit(&mut self, bodies: &[Body]) -> bool {
        let is_out = |linkage: &Linkage, link: &Link| {
            linkage.error_of(link) > CLOSE_ENOUGH * CLOSE_ENOUGH * link.rounding(linkage.ends(link))
        };
        if !self.links.iter().any(|link| is_out(self, link)) {
            return false;
        }
        let before: Vec<_> = self.links.iter().map(|link| link.held_at).collect();
        // Pulling one rope in can stretch another.
        for _ in 0..self.links.len().min(MOST_ITERATIONS) {
            for index in 0..self.links.len() {
                let link = &self.links[index];
                let kept = link.held_at.filter(|_| link.is_rigid()).map(|gap| gap.max(0.0));
                self.links[index].held_at = if is_out(self, link) { Some(0.0) } else { kept };
            }
            self.project_positions(bodies);
            if !self.links.iter().any(|link| link.held_at.is_none() && is_out(self, link)) {
                break;
            }
        }
        self.links.iter_mut().zip(before).for_each(|(link, held_at)| link.held_at = held_at);
        true
    }

    /// The link that is furthest from what it should keep, if that is too far to be the step's error. Rods and
    /// ropes that nothing drives stay as wrong as they began, and go on with a warning.
    pub fn broken(&self) -> Option<&Link> {
        let is_line = |link: &Link| matches!(link.condition, Condition::Distance(_));
        if !self.has_failed || (!self.is_driven && self.links.iter().all(is_line)) {
            return None;
        }
        let drive =
            |link: &Link| link.drive(&link.measure(self.ends(link), self.time), self.ends(link)).abs();
        let fastest = self.links.iter().map(drive).fold(0.0, f64::max);
        let fault = |link: &Link| {
            let is_kept = link.held_at.is_some() && link.is_rigid() && fastest > 0.0;
            let of_rate = if is_kept {
                link.measure(self.ends(link), self.time).rate(self.ends(link)).abs() / fastest
            } else {
                0.0
            };
            of_rate.max(self.error_of(link) / link.size)
        };
        self.links.iter().max_by(|a, b| fault(a).total_cmp(&fault(b))).filter(|link| fault(link) > BROKEN)
    }
}
