//! The *separating axis* of two convex solids that are not both boxes.
//!
//! Along any unit vector n, the gap between the shadows of two solids is
//!
//! ```text
//! min n·b − max n·a
//! ```
//!
//! and the solids are at least that far apart. The n with the widest gap is the normal of their contact. It
//! is square to both surfaces where they are nearest, so each kind of meeting gives one n to try:
//!
//! | what meets | n |
//! | --- | --- |
//! | a face or an end, and anything | the face's normal |
//! | two edges | their cross product |
//! | a vertex and a cylinder | the way from the cylinder to the vertex |
//! | an edge and a cylinder | the way from the cylinder to the edge's line |
//! | a cylinder's side and a cylinder | the way from the second to the axis of the first |
//! | two rims | the cross product of their tangents, where they pass |

use forcelab_sdk::Vec3;

use super::Solid;
use super::cylinder::Cylinder;
use super::manifold::PREFERENCE;
use super::polytope::{Polytope, Ridge};

/// Gaps that differ by less than this fraction of size are the same.
const ROUNDING: f64 = 1e-12;

pub enum Convex {
    Flat(Polytope),
    Round(Cylinder),
}

impl Convex {
    /// There is none for a ball, or for a shape that is endless.
    pub fn of(solid: &Solid) -> Option<Convex> {
        Cylinder::of(solid).map(Convex::Round).or_else(|| Polytope::of(solid).map(Convex::Flat))
    }

    fn reach(&self, direction: Vec3) -> f64 {
        match self {
            Convex::Flat(polytope) => polytope.reach(direction),
            Convex::Round(cylinder) => cylinder.reach(direction),
        }
    }

    /// The outward normal n of a face or an end, and the n·x of its points.
    pub fn plane(&self, face: usize) -> (Vec3, f64) {
        match self {
            Convex::Flat(polytope) => polytope.planes[face],
            Convex::Round(cylinder) => {
                (cylinder.end_normal(face), cylinder.end_normal(face).dot(&cylinder.end_center(face)))
            }
        }
    }

    /// The face that an `other` solid is furthest above, and how far.
    fn clearest_face(&self, other: &Convex, size: f64) -> (usize, f64) {
        let count = if let Convex::Flat(polytope) = self { polytope.planes.len() } else { 2 };
        (0..count).fold((0, f64::NEG_INFINITY), |best, face| {
            let (normal, level) = self.plane(face);
            let gap = -other.reach(-normal) - level;
            if gap > best.1 + ROUNDING * size { (face, gap) } else { best }
        })
    }
}

/// The widest gap along the normal of a face.
pub struct FaceParting {
    pub gap: f64,
    /// Whether the face is the first solid's (0) or the second's (1), and its number there.
    pub owner: usize,
    pub face: usize,
}

/// The widest gap of all.
pub struct Parting {
    pub gap: f64,
    /// From the first solid to the second.
    pub normal: Vec3,
    /// Half-way between the nearest points, unless the normal is that of a face.
    pub point: Option<Vec3>,
    /// By how much another gap must be wider to take its place.
    lead: f64,
}

impl Parting {
    /// Takes a gap if it is wider. It begins at a point `on_first`.
    fn widen(&mut self, gap: f64, normal: Vec3, on_first: Vec3) {
        if gap > self.gap + self.lead {
            *self = Parting { gap, normal, point: Some(on_first + normal * (gap / 2.0)), lead: 0.0 };
        }
    }
}

/// The partings of two solids, whose smaller has this `size`. If only one is a cylinder, it is the second.
/// Any gap over `enough` will do.
pub fn partings([a, b]: &[Convex; 2], size: f64, enough: f64) -> (Parting, FaceParting) {
    let faces = [a.clearest_face(b, size), b.clearest_face(a, size)];
    let owner = usize::from(faces[1].1 > faces[0].1 + PREFERENCE * size);
    let ((face, gap), planes) = (faces[owner], [a.plane(faces[0].0), b.plane(faces[1].0)]);
    let normal = if owner == 0 { planes[0].0 } else { -planes[1].0 };
    // A curved surface leaves a face smoothly, so there a face is preferred only against rounding.
    let lead = size * if matches!(b, Convex::Flat(_)) { PREFERENCE } else { ROUNDING };
    let mut widest = Parting { gap, normal, point: None, lead };

    // An edge that is far above a face of the other solid cannot be about to touch that solid.
    let ridges = |polytope: &Polytope, (normal, level): (Vec3, f64)| {
        polytope.ridges_below(normal, level + 2.0 * gap.abs() + size)
    };
    match (a, b) {
        _ if gap > enough => {}
        (Convex::Flat(first), Convex::Flat(second)) => {
            let others = ridges(second, planes[0]);
            for ridge in ridges(first, planes[1]) {
                others.iter().for_each(|other| try_edges(&mut widest, &ridge, other));
            }
        }
        (Convex::Flat(polytope), Convex::Round(cylinder)) => {
            ridges(polytope, planes[1]).iter().for_each(|ridge| try_edge(&mut widest, ridge, cylinder));
            try_vertex(&mut widest, polytope, cylinder);
        }
        (Convex::Round(first), Convex::Round(second)) => try_cylinders(&mut widest, first, second, enough),
        (Convex::Round(_), Convex::Flat(_)) => unreachable!("a cylinder comes second"),
    }
    (widest, FaceParting { gap, owner, face })
}

fn try_edges(widest: &mut Parting, a: &Ridge, b: &Ridge) {
    let cross = a.along.cross(&b.along);
    let facing = [cross, -cross].into_iter().find(|&way| a.is_foremost(way) && b.is_foremost(-way));
    // Parallel edges have no cross product, and a face's normal serves for them.
    if let Some(normal) = facing.and_then(|way| way.try_normalize(1e-6)) {
        let (offset, across_b) = (b.ends[0] - a.ends[0], b.along.cross(&normal));
        let crossing = a.ends[0] + a.along * (offset.dot(&across_b) / a.along.dot(&across_b));
        widest.widen(offset.dot(&normal), normal, a.nearest(crossing));
    }
}

fn try_edge(widest: &mut Parting, ridge: &Ridge, cylinder: &Cylinder) {
    for way in cylinder.ways_to_line(ridge.ends[0], ridge.along) {
        if ridge.is_foremost(-way.normal) {
            widest.widen(way.gap, -way.normal, ridge.nearest(way.point));
        }
    }
}

/// Only the vertex that is nearest to the cylinder can give the widest gap.
fn try_vertex(widest: &mut Parting, polytope: &Polytope, cylinder: &Cylinder) {
    let mut nearest = (f64::INFINITY, Vec3::zeros(), Vec3::zeros());
    for &vertex in &polytope.vertices {
        let ((outwards, from_axis), level) =
            (cylinder.outwards(vertex), (vertex - cylinder.center).dot(&cylinder.axis));
        let (beside, beyond) = (from_axis - cylinder.radius, level.abs() - cylinder.half);
        let (distance, way) = if beside > 0.0 && beyond > 0.0 {
            let from_rim = outwards * beside + cylinder.axis * beyond.copysign(level);
            (from_rim.norm(), from_rim.normalize())
        } else {
            (beside.max(beyond), outwards)
        };
        nearest = if distance < nearest.0 { (distance, -way, vertex) } else { nearest };
    }
    let (_, normal, vertex) = nearest;
    widest.widen(-cylinder.reach(-normal) - polytope.reach(normal), normal, vertex);
}

fn try_cylinders(widest: &mut Parting, a: &Cylinder, b: &Cylinder, enough: f64) {
    for way in b.ways_to_line(a.center, a.axis) {
        let gap = way.gap - a.radius;
        widest.widen(gap, -way.normal, way.point + way.normal * gap);
    }
    for way in a.ways_to_line(b.center, b.axis) {
        widest.widen(way.gap - b.radius, way.normal, way.point);
    }
    let is_beside =
        |point: Vec3| [a, b].iter().all(|c| (point - c.center).dot(&c.axis).abs() < 0.99 * c.half);
    if widest.gap > enough || widest.point.is_some_and(is_beside) {
        return;
    }
    // The search goes round the smaller rim, on which two passings are further apart in angle.
    for [of_a, of_b] in [[0, 0], [0, 1], [1, 0], [1, 1]] {
        let (rims, smaller) = ([a.rim(of_a, b.axis), b.rim(of_b, a.axis)], usize::from(b.radius < a.radius));
        for passing in rims[smaller].passings(&rims[1 - smaller]) {
            for normal in [passing.normal, -passing.normal] {
                let gap = -b.reach(-normal) - a.reach(normal);
                widest.widen(gap, normal, passing.point - normal * (gap * smaller as f64));
            }
        }
    }
}
