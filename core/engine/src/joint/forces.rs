//! The forces of a linkage's joints, and what they say of how long its flight may last.

use forcelab_sdk::hosting::Script;
use forcelab_sdk::{Body, Vec3};

use super::condition::Condition;
use super::link::{Bound, Link, friction_limit};
use super::linkage::Linkage;
use crate::constraint::row::Spatial;
use crate::geometry::Solid;

/// A track's friction follows its normal force, which may in turn depend on the friction. The two are worked
/// out in turn at most this often.
const MOST_ROUNDS: usize = 50;

impl Linkage {
    /// Finds the bodies' accelerations with the joints, given those that are `free` of the joints. They can
    /// then be read from [`answers`](Self::answers).
    pub fn accelerate(&mut self, bodies: &[Body], free: impl Fn(usize, &Solid) -> Spatial) {
        self.linearise(bodies);
        let time = self.time;
        self.pose(free, |_, link, ends| -link.measure(ends, time).curvature);
        self.allow_for_driven_ends(|script, body| script.motion(body, time).acceleration);
        self.equalities.solve(&mut self.problem);
        self.rub();
    }

    /// Subtracts each driven end's part from the bias b of its rows. That part is J times the end's `vector`,
    /// which is its acceleration or a jump in its velocity.
    fn allow_for_driven_ends(&mut self, vector: impl Fn(&dyn Script, usize) -> Vec3) {
        let Some(script) = &self.script else { return };
        for &(solid, body) in &self.driven {
            let vector = vector(&**script, body);
            for (row, link) in self.problem.rows.iter_mut().zip(&self.links) {
                let end = link.ends.iter().position(|end| *end == solid);
                row.bias -= end.map_or(0.0, |end| row.jacobian[end].linear.dot(&vector));
            }
        }
    }

    /// Adds the friction of the links that are sliding.
    fn rub(&mut self) {
        self.rubbing.iter_mut().for_each(|(_, row)| row.impulse = 0.0);
        for _ in 0..MOST_ROUNDS {
            let mut has_changed = false;
            for (place, row) in &mut self.rubbing {
                let force = |link: usize| {
                    self.links[link]
                        .held_at
                        .map_or(self.links[link].tensions[0], |_| self.problem.rows[link].impulse)
                };
                let wanted = -self.links[*place].sliding * friction_limit(&self.links, *place, force);
                has_changed |= (wanted - row.impulse).abs() > 1e-14 * wanted.abs();
                row.set_impulse(&mut self.problem.bodies, wanted);
            }
            if !has_changed {
                return;
            }
            self.equalities.solve(&mut self.problem);
        }
    }

    /// Whether any link is sliding, and whether the friction of any depends on the velocities.
    pub fn rubs(&self) -> [bool; 2] {
        let sliding = || self.links.iter().take_while(|_| self.has_states).filter(|link| link.sliding != 0.0);
        [sliding().next().is_some(), sliding().any(|link| link.condition.track().is_some())]
    }

    /// The part of a moving body's last acceleration that sliding friction gave it by itself.
    pub fn rubbed(&self, body: usize) -> Spatial {
        let halves = self.rubbing.iter().flat_map(|(_, row)| {
            (0..2).filter(|&end| row.bodies[end] == body).map(|end| row.jacobian[end] * row.impulse)
        });
        self.problem.bodies[body].response(&halves.fold(Spatial::default(), |sum, half| sum + half))
    }

    /// Notes the forces as those of the flight's start (0) or end (1), given the accelerations that are `free`
    /// of the joints.
    pub fn find_tensions(&mut self, bodies: &[Body], free: impl Fn(usize, &Solid) -> Spatial, when: usize) {
        self.accelerate(bodies, free);
        let held = self.links.iter_mut().zip(&self.problem.rows).filter(|(link, _)| link.held_at.is_some());
        held.for_each(|(link, row)| link.tensions[when] = row.impulse);
        self.rubbing.iter().for_each(|(place, row)| self.links[*place].tensions[when] = row.impulse);
        self.squared_rates[when] = self
            .links
            .iter()
            .map(|link| self.squared_rates_of(link, when))
            .fold([0.0_f64; 2], |a, b| [a[0].max(b[0]), a[1].max(b[1])]);
        for place in (0..self.links.len()).take_while(|_| self.has_states) {
            self.links[place].margins[when] = self.margins_of(place, when);
        }
        match when {
            0 => self.began = self.time,
            _ if self.is_driven => self.find_jolts(),
            _ => {}
        }
    }

    fn margins_of(&self, place: usize, when: usize) -> [f64; 2] {
        let (link, ends) = (&self.links[place], self.ends(&self.links[place]));
        let of_force = match (link.bound, link.held_at) {
            (Bound::OneSided, Some(_)) => link.tensions[when],
            (Bound::Friction { .. }, Some(_)) => {
                friction_limit(&self.links, place, |link| self.links[link].tensions[when])
                    - link.tensions[when].abs()
            }
            // Against a stop its rate is only rounding error, which must not count as a change.
            _ if link.sliding != 0.0 => {
                link.sliding * link.measure(ends, self.time).rate(ends) + link.still / 2.0
            }
            _ => 0.0,
        };
        [
            of_force,
            link.condition
                .track()
                .filter(|_| link.held_at.is_some())
                .map_or(0.0, |track| track.room(ends[1])),
        ]
    }

    /// Lets the friction that is most overloaded as the flight begins start to slide. Says whether there was any.
    pub fn break_loose(&mut self) -> bool {
        let is_overloaded = |link: &&mut Link| {
            let is_stuck = matches!(link.bound, Bound::Friction { .. }) && link.held_at.is_some();
            is_stuck
                && link.tensions[0] != 0.0
                && (link.has_let_go || link.margins[0][0] < -1e-12 * link.tensions[0].abs())
        };
        let worst = self
            .links
            .iter_mut()
            .filter(is_overloaded)
            .min_by(|a, b| a.margins[0][0].total_cmp(&b.margins[0][0]));
        worst.map(|link| (link.held_at, link.sliding) = (None, -link.tensions[0].signum())).is_some()
    }

    /// A crowd's forces are known only after its flight. Friction that could not have held them slides in the next.
    pub fn note_overload(&mut self) {
        for place in 0..self.links.len() {
            let limit = friction_limit(&self.links, place, |link| self.links[link].tensions[1]);
            let link = &mut self.links[place];
            link.overload =
                if link.held_at.is_some() && link.tensions[1].abs() > limit { link.tensions[1] } else { 0.0 };
        }
    }

    /// A rate that has changed by more than its acceleration explains has jumped, which took an impulse.
    fn find_jolts(&mut self) {
        let (times, h) = ([self.began, self.time], self.time - self.began);
        let jump = |_, link: &Link, _: [&Solid; 2]| {
            let Condition::Travel(travel) = &link.condition else { return 0.0 };
            let [first, last] = times.map(|time| travel.wanted(time));
            (last[1] - first[1] - h * (first[2] + last[2]) / 2.0) * travel.freedom.scale()
        };
        self.pose(|_, _| Spatial::default(), jump);
        self.allow_for_driven_ends(|script, body| {
            let [first, last] = times.map(|time| script.motion(body, time));
            last.velocity - first.velocity - (first.acceleration + last.acceleration) * (h / 2.0)
        });
        self.equalities.solve(&mut self.problem);
        self.links.iter_mut().zip(&self.problem.rows).for_each(|(link, row)| link.jolt = row.impulse);
    }

    /// The fastest that any joint swings, and that any would twang under its force at the flight's start
    /// (0) or end (1), in rad/s.
    pub fn fastest_rates(&self, when: usize) -> [f64; 2] {
        self.squared_rates[when].map(f64::sqrt)
    }

    /// In a circle of radius L, an acceleration a towards the middle goes with ω² = a/L. And a body that is
    /// pulled by a force F at an arm r swings about it with ω² = F·r/I.
    #[inline]
    fn squared_rates_of(&self, link: &Link, when: usize) -> [f64; 2] {
        if link.held_at.is_none() && link.tensions[when] == 0.0 {
            return [0.0; 2];
        }
        let (ends, own) =
            (self.ends(link), link.ends.map(|end| &self.problem.bodies[end.min(self.bodies.len())]));
        let measure = link.measure(ends, self.time);
        let mut response = (own[0].inverse_mass + own[1].inverse_mass) * measure.bend;
        for (end, anchor) in
            link.condition.anchors().into_iter().enumerate().filter(|(_, anchor)| *anchor != Vec3::zeros())
        {
            let (arm, inverse) = ((ends[end].rotation * anchor).normalize(), own[end].inverse_inertia);
            response += anchor.norm() * (inverse.trace() - arm.dot(&(inverse * arm))) / 2.0;
        }
        [
            link.held_at.map_or(0.0, |_| measure.curvature.abs() * measure.bend),
            link.tensions[when].abs() * response,
        ]
    }
}
