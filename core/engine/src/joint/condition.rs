//! One scalar condition C that a joint keeps. A rod has one, and a hinge has five or more.
//!
//! Every C is a length. One that is an angle is multiplied by the size of its joint, so that the same
//! tolerances serve for all.

use forcelab_sdk::Vec3;

use super::bearing::{Offset, Square};
use super::distance::Distance;
use super::measure::Measure;
use super::spool::Spool;
use super::track::Track;
use super::travel::Travel;
use crate::geometry::Solid;

#[derive(Clone)]
pub enum Condition {
    Distance(Distance),
    Offset(Offset),
    Square(Square),
    Travel(Box<Travel>),
    Spool(Box<Spool>),
    Track(Box<Track>),
}

impl Condition {
    /// C and its derivatives, with the two bodies at `ends` at a given `time`.
    #[inline(always)]
    pub fn measure(&self, ends: [&Solid; 2], time: f64) -> Measure {
        match self {
            Condition::Distance(distance) => distance.measure(ends),
            Condition::Offset(offset) => offset.measure(ends),
            Condition::Square(square) => square.measure(ends),
            Condition::Travel(travel) => travel.measure(ends, time),
            Condition::Spool(spool) => spool.measure(ends),
            Condition::Track(track) => track.measure(ends[1]),
        }
    }

    /// Notes where the bodies have got to. An angle is known only to within whole turns, and a track may
    /// cross itself, so until this is called again each is taken near its present value.
    pub fn follow(&mut self, ends: [&Solid; 2], time: f64) {
        match self {
            Condition::Distance(_) | Condition::Offset(_) | Condition::Square(_) => {}
            Condition::Travel(travel) => travel.follow(ends, time),
            Condition::Spool(spool) => spool.follow(ends),
            Condition::Track(track) => track.follow(ends[1]),
        }
    }

    /// The value that was last noted.
    #[inline]
    pub fn coordinate(&self) -> f64 {
        match self {
            Condition::Distance(_) | Condition::Offset(_) | Condition::Square(_) => 0.0,
            Condition::Travel(travel) => travel.coordinate,
            Condition::Spool(spool) => spool.mounting.coordinate,
            Condition::Track(track) => track.s,
        }
    }

    /// How much further a motor goes from one time to another than the mean of its rates at those times says.
    #[inline]
    pub fn travel_beyond_rates(&self, from: f64, to: f64) -> f64 {
        let Condition::Travel(travel) = self else { return 0.0 };
        let [first, last] = [from, to].map(|time| travel.wanted(time));
        (last[0] - first[0] - (to - from) * (first[1] + last[1]) / 2.0) * travel.freedom.scale()
    }

    /// Where its force acts, in each body's own frame.
    pub fn anchors(&self) -> [Vec3; 2] {
        match self {
            Condition::Distance(distance) => distance.anchors,
            Condition::Offset(offset) => offset.anchors,
            _ => Default::default(),
        }
    }

    /// Whether it can turn a body.
    #[inline]
    pub fn has_arms(&self) -> bool {
        match self {
            Condition::Distance(distance) => distance.has_arms(),
            other => !matches!(other, Condition::Track(_)),
        }
    }

    pub fn track(&self) -> Option<&Track> {
        if let Condition::Track(track) = self { Some(track) } else { None }
    }
}
