//! A curve c(s) that holds a body's centre x.
//!
//! The body is at the s for which x − c(s) is square to the curve. With n a unit vector across the curve there,
//!
//! ```text
//! C = n·(x − c)        Ċ = n·v
//! J̇·v = −n·c″·ṡ²       ṡ = v·c′/|c′|²
//! ```
//!
//! The last term is the v²/r of circular motion. A track that holds keeps two such conditions at zero, and one
//! that only pushes keeps one from being negative. Friction acts along the tangent.

use std::sync::Arc;

use forcelab_sdk::Vec3;
use forcelab_sdk::hosting::Script;

use super::measure::Measure;
use crate::constraint::row::Spatial;
use crate::geometry::Solid;

/// A body that is in the air looks for where it may land among this many pieces of the track.
const PIECES: usize = 1024;

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    /// To the left of growing s, as seen from `up`.
    Left,
    Up,
    Along,
}

#[derive(Clone)]
pub struct Track {
    script: Arc<dyn Script>,
    joint: usize,
    range: [f64; 2],
    pub direction: Direction,
    /// Where the body was last found.
    pub s: f64,
    /// A unit vector across the track there. It is z for a track in the side view.
    up: Vec3,
    /// The ends of the pieces, if the track only pushes.
    outline: Arc<[Vec3]>,
}

impl Track {
    pub fn new(script: Arc<dyn Script>, joint: usize, range: [f64; 2], s: f64, is_one_sided: bool) -> Track {
        let point = |piece: usize| script.curve(joint, along(range, piece))[0];
        let outline = (0..=PIECES).take_while(|_| is_one_sided).map(point).collect();
        let is_steep = script.curve(joint, s)[1].normalize().z.abs() > 0.9;
        let up = if is_steep { Vec3::x() } else { Vec3::z() };
        Track { script, joint, range, direction: Direction::Left, s, up, outline }
    }

    /// The s of the point nearest to a `place`, by Newton's method from a `guess`, and c, c′ and c″ there.
    fn nearest(&self, place: Vec3, guess: f64) -> (f64, [Vec3; 3]) {
        let (mut s, mut curve) = (guess, self.script.curve(self.joint, guess));
        for _ in 0..30 {
            let [point, slope, bend] = curve;
            // Near the centre of a bend the distance has no clear minimum, so the step is kept short.
            let stiffness =
                (slope.norm_squared() - (place - point).dot(&bend)).max(slope.norm_squared() / 4.0);
            let change = (place - point).dot(&slope) / stiffness;
            if change.abs() <= 4.0 * f64::EPSILON * (s.abs() + point.amax() / slope.amax()) {
                break;
            }
            s += change;
            curve = self.script.curve(self.joint, s);
        }
        (s, curve)
    }

    pub fn measure(&self, body: &Solid) -> Measure {
        let (s, [point, slope, bend]) = self.nearest(body.position, self.s);
        let (tangent, squared) = (slope.normalize(), slope.norm_squared());
        let left = self.up.cross(&tangent).normalize();
        let along = |linear: Vec3| [Spatial::default(), Spatial { linear, angular: Vec3::zeros() }];
        let normal = match self.direction {
            Direction::Left => left,
            Direction::Up => tangent.cross(&left),
            Direction::Along => {
                return Measure {
                    gap: (s - self.s) * slope.norm(),
                    jacobian: along(tangent),
                    ..Measure::default()
                };
            }
        };
        Measure {
            gap: normal.dot(&(body.position - point)),
            jacobian: along(normal),
            drift: 0.0,
            curvature: -normal.dot(&bend) * body.velocity.dot(&tangent).powi(2) / squared,
            bend: normal.dot(&bend).abs() / squared,
        }
    }

    pub fn follow(&mut self, body: &Solid) {
        let (s, [_, slope, _]) = self.nearest(body.position, self.s);
        (self.s, self.up) = (s, slope.cross(&self.up.cross(&slope)).normalize());
    }

    /// How far a body is from the nearer end, as a fraction of the range. It is negative beyond that end.
    pub fn room(&self, body: &Solid) -> f64 {
        let ([first, last], s) = (self.range, self.nearest(body.position, self.s).0);
        (s - first).min(last - s) / (last - first)
    }

    /// Whether a body is beyond an end, or is at one and is leaving faster than the speed `still`.
    pub fn is_left_by(&self, body: &Solid, still: f64) -> bool {
        let outwards = self.script.curve(self.joint, self.s)[1].normalize()
            * (2.0 * self.s - self.range[0] - self.range[1]).signum();
        self.room(body) < if body.velocity.dot(&outwards) > still { 1e-9 } else { -1e-9 }
    }

    /// For a body that is in the air: finds the nearest part of the track that faces it, and says whether there
    /// is one. The body may be up to `depth` behind that part, or a time `dt` short of its end.
    pub fn look_for_landing(&mut self, body: &Solid, depth: f64, dt: f64) -> bool {
        let distance = |piece: usize| {
            self.outline.get(piece).map_or(f64::INFINITY, |point| (point - body.position).norm_squared())
        };
        let is_lowest =
            |&piece: &usize| distance(piece) <= distance(piece.wrapping_sub(1)).min(distance(piece + 1));
        let faces = |piece: usize| {
            let (s, [point, slope, _]) = self.nearest(body.position, along(self.range, piece));
            let gap = Vec3::z().cross(&slope).normalize().dot(&(body.position - point));
            let beyond = (self.range[0] - s).max(s - self.range[1]) * slope.norm();
            (gap >= -depth && beyond <= if gap > depth { body.velocity.norm() * dt } else { 0.0 })
                .then_some((s, gap))
        };
        let found = (0..=PIECES).filter(is_lowest).filter_map(faces).min_by(|a, b| a.1.total_cmp(&b.1));
        found.inspect(|(s, _)| self.s = *s).is_some()
    }
}

/// The s at which a piece begins.
fn along([first, last]: [f64; 2], piece: usize) -> f64 {
    first + (last - first) * piece as f64 / PIECES as f64
}
