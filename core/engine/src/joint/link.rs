//! A link: one condition of a joint, with the state that it is in.
//!
//! During a flight a link is in one of these states. It changes only between flights, and a flight is
//! [cut short](crate::switching) where it would have to change sooner.
//!
//! | state | its force |
//! | --- | --- |
//! | *Held*: a rod, a taut rope, a stop that is leant on, friction that sticks | Whatever keeps C as it is |
//! | *Slack*: a loose rope, a stop that is not reached | None, or a constant one while it settles |
//! | *Sliding* friction | Its limit, against the motion |
//! | *Off*: a track that its body has left | None |

use forcelab_sdk::Body;

use super::condition::Condition;
use super::measure::Measure;
use super::travel::Role;
use crate::constraint::row::Spatial;
use crate::geometry::{Solid, TOUCHING};

/// A rope can be held if its slack, and the slack that it would gain in a step, are under this
/// fraction of its length.
const TAUT: f64 = 1e-5;

/// Friction may stick if it would slide by under this fraction of the joint's size in a step.
const STILL: f64 = 1e-11;

/// What limits a link's force.
#[derive(Clone, Copy, PartialEq)]
pub enum Bound {
    None,
    /// It may not be negative.
    OneSided,
    /// Its size is at most the `limit`. For a track that is μ, and is multiplied by the force of as many
    /// `normals`, which are the links just before this one.
    Friction {
        limit: f64,
        normals: usize,
        may_stick: bool,
    },
}

#[derive(Clone)]
pub struct Link {
    /// Its joint's place among the step's joints.
    pub index: usize,
    /// Its two bodies, among the step's bodies and among its linkage's solids.
    pub between: [usize; 2],
    pub ends: [usize; 2],
    is_fixed: [bool; 2],
    is_planar: bool,
    /// The length against which its C is judged.
    pub size: f64,
    pub condition: Condition,
    pub bound: Bound,
    /// If it is held, the C that it keeps.
    pub held_at: Option<f64>,
    /// The sign of Ċ if it is sliding, and otherwise zero.
    pub sliding: f64,
    /// The Ċ below which its friction is at rest.
    pub still: f64,
    pub is_off: bool,
    /// Whether the last flight was cut short because its force had fallen to zero, and whether this flight
    /// is the one after that.
    pub is_letting_go: bool,
    pub has_let_go: bool,
    /// The force that it has had to bear in a crowd, if that was more than its friction can.
    pub overload: f64,
    /// Its force λ at the start of the flight and at its end. A slack link has a constant one.
    pub tensions: [f64; 2],
    /// The impulse that it has had to give besides, because a motor or a driven body changed its speed at once.
    pub jolt: f64,
    /// At the start and at the end, two numbers that are positive for as long as its state may last: one of its
    /// force or rate, and one of its place on a track.
    pub margins: [[f64; 2]; 2],
}

impl Link {
    pub fn new(
        index: usize,
        between: [usize; 2],
        bodies: &[Body],
        size: f64,
        condition: Condition,
        bound: Bound,
    ) -> Link {
        let ends = between.map(|body| bodies.get(body));
        // A body that starts on a track is taken to lean on it, until that turns out wrong.
        let tensions = [if condition.track().is_some() { f64::MIN_POSITIVE } else { 0.0 }; 2];
        Link {
            index,
            between,
            ends: between,
            is_fixed: ends.map(|body| body.is_none_or(|body| body.fixed)),
            is_planar: ends.iter().flatten().any(|body| body.is_planar()),
            size,
            condition,
            bound,
            held_at: (bound == Bound::None).then_some(0.0),
            sliding: 0.0,
            still: 0.0,
            is_off: false,
            is_letting_go: false,
            has_let_go: false,
            overload: 0.0,
            tensions,
            jolt: 0.0,
            margins: [[0.0; 2]; 2],
        }
    }

    #[inline]
    pub fn is_one_sided(&self) -> bool {
        self.bound == Bound::OneSided
    }

    #[inline]
    pub fn is_slack(&self) -> bool {
        self.is_one_sided() && self.held_at.is_none() && !self.is_off
    }

    /// Whether it can give an impulse at one instant, which a force with a limit cannot.
    #[inline]
    pub fn is_rigid(&self) -> bool {
        !self.is_off && !matches!(self.bound, Bound::Friction { .. })
    }

    #[inline(always)]
    pub fn measure(&self, ends: [&Solid; 2], time: f64) -> Measure {
        let mut measure = self.condition.measure(ends, time);
        if self.is_planar {
            let weight = |[a, b]: [Spatial; 2]| {
                a.linear.amax().max(b.linear.amax()).max(a.angular.amax().max(b.angular.amax()) / self.size)
            };
            let flat = measure.jacobian.map(Spatial::flattened);
            // What rounding leaves of a row that is out of the plane must not count as a row.
            measure.jacobian =
                if weight(flat) > 1e-9 * weight(measure.jacobian) { flat } else { Default::default() };
        }
        measure
    }

    /// Its impulse in a flight of length `h`, from the mean of its forces at the flight's two ends.
    #[inline]
    pub fn impulse_over(&self, h: f64) -> f64 {
        h * (self.tensions[0] + self.tensions[1]) / 2.0
    }

    pub fn is_motor(&self) -> bool {
        matches!(&self.condition, Condition::Travel(travel) if matches!(travel.role, Role::Motor { .. }))
    }

    /// The part of Ċ that comes from a motor or from a fixed end. A force λ has the power −λ times this.
    #[inline]
    pub fn drive(&self, measure: &Measure, ends: [&Solid; 2]) -> f64 {
        let of = |end: usize| {
            if self.is_fixed[end] { measure.jacobian[end].dot(&Spatial::velocity_of(ends[end])) } else { 0.0 }
        };
        measure.drift + of(0) + of(1)
    }

    /// How much of C is lost to rounding.
    #[inline]
    pub fn rounding(&self, [a, b]: [&Solid; 2]) -> f64 {
        let far = a.position.amax().max(b.position.amax());
        4.0 * f64::EPSILON * (self.size * (1.0 + self.condition.coordinate().abs()) + far)
    }

    /// Notes where its bodies are as a flight begins, and whether they are on its track.
    pub fn follow(&mut self, ends: [&Solid; 2], time: f64, dt: f64) {
        // A track that holds is left for good.
        if self.is_off && !self.is_one_sided() {
            return;
        }
        self.condition.follow(ends, time);
        let (is_one_sided, depth) = (self.is_one_sided(), TOUCHING * self.size);
        if let Condition::Track(track) = &mut self.condition {
            self.is_off = track.is_left_by(ends[1], STILL * self.size / dt);
            if is_one_sided && (self.is_off || track.measure(ends[1]).gap.abs() > depth) {
                self.is_off = !track.look_for_landing(ends[1], depth, dt);
            }
        }
    }

    /// Chooses its state for a flight that begins with its bodies at `ends`. Friction that is at rest sticks,
    /// until its force is known.
    pub fn choose_state(&mut self, ends: [&Solid; 2], time: f64, dt: f64) {
        self.has_let_go = std::mem::take(&mut self.is_letting_go) && self.margins[1][0] <= 0.0;
        match self.bound {
            _ if self.is_off => (self.held_at, self.sliding, self.tensions) = (None, 0.0, [0.0; 2]),
            Bound::None => {}
            Bound::OneSided => {
                self.take_up(ends, time, self.tensions[1] > 0.0 && !self.has_let_go, dt);
                self.tensions = if self.has_let_go { [0.0; 2] } else { self.tensions };
            }
            Bound::Friction { may_stick, .. } => {
                let (rate, still) = (self.measure(ends, time).rate(ends), STILL * self.size / dt);
                self.still = still;
                // The last flight may have gone on past the instant at which it stopped.
                let [last, _] = self.margins[1];
                let has_stopped =
                    self.sliding != 0.0 && last <= 0.0 && (self.sliding * rate - last).abs() <= still;
                let is_still = rate.abs() <= still || (has_stopped && may_stick);
                self.held_at = (is_still && may_stick).then_some(0.0);
                self.sliding = if is_still { 0.0 } else { rate.signum() };
                if self.overload != 0.0 {
                    (self.held_at, self.sliding) = (None, -std::mem::take(&mut self.overload).signum());
                }
            }
        }
    }

    /// Holds a one-sided link if it bears a load and is taut with its bodies at `ends`, and otherwise lets it go.
    pub fn take_up(&mut self, ends: [&Solid; 2], time: f64, is_loaded: bool, dt: f64) {
        self.held_at = None;
        if is_loaded {
            let (measure, allowed) = (self.measure(ends, time), TAUT * self.size);
            let is_taut = measure.gap.abs() <= allowed && measure.rate(ends).abs() * dt <= allowed;
            self.held_at = is_taut.then_some(measure.gap);
        }
    }
}

/// The most force that the friction `links[place]` can have, given the `force` of each link.
pub fn friction_limit(links: &[Link], place: usize, force: impl Fn(usize) -> f64) -> f64 {
    let pressing = |link: usize| if links[link].is_one_sided() { force(link).max(0.0) } else { force(link) };
    match links[place].bound {
        Bound::Friction { limit, normals: 0, .. } => limit,
        Bound::Friction { limit, normals, .. } => {
            limit * (place - normals..place).map(|link| pressing(link).powi(2)).sum::<f64>().sqrt()
        }
        _ => f64::INFINITY,
    }
}
