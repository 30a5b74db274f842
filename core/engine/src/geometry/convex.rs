//! Where a cylinder, a wedge or a hull touches a plane, a box, or another of these.
//!
//! The separating axis gives the normal and the nearest point. One point cannot hold a body up, so there
//! are two ways to find more:
//!
//! - What one solid shows to a face of the other is cut down to the part that is over that face.
//! - A cylinder that lies along an edge, or along another cylinder, touches at both ends of their common length.
//!
//! If the nearest point is among those, they are the contact. If not, they are what may touch next.

use forcelab_sdk::Vec3;

use super::axes::{Convex, FaceParting, partings};
use super::cylinder::Cylinder;
use super::manifold::{PREFERENCE, choose};
use super::outline::{Corner, clip};
use super::polytope::vertices_of;
use super::{Manifold, Solid, Touch};

/// Two polytopes whose edges cross meet at their faces if the two normals have at least this cosine.
const FLAT: f64 = 0.99;

/// The two ends of a line of contact share one normal if their own are within this angle of it.
const PARALLEL: f64 = 1e-6;

/// The points of a solid against a plane, with the normal out of the plane.
pub fn against_plane(plane: &Solid, solid: &Solid) -> Manifold {
    let (height, normal) = plane.distance_to(solid.position);
    let centered = Solid { position: Vec3::zeros(), ..*solid };
    let touch = |(arm, feature): Corner| {
        let gap = height + arm.dot(&normal);
        Touch { point: solid.position + arm - normal * (gap / 2.0), normal, gap, feature }
    };
    let all = match Cylinder::of(&centered) {
        Some(cylinder) => cylinder.outline(-normal, &[]).into_iter().map(touch).collect(),
        None => vertices_of(&centered).zip(0..).map(touch).collect(),
    };
    choose(all, solid.shape.inner_radius())
}

/// Two solids as seen from the centre of the first, which spares them the rounding of a distant origin.
/// If only one is a cylinder it comes second, and the sign is −1 if that has changed their order.
fn placed(a: &Solid, b: &Solid) -> Option<([Convex; 2], f64)> {
    let [first, second] =
        [a, b].map(|solid| Convex::of(&Solid { position: solid.position - a.position, ..*solid }));
    Some(match [first?, second?] {
        [round @ Convex::Round(_), flat @ Convex::Flat(_)] => ([flat, round], -1.0),
        pair => (pair, 1.0),
    })
}

/// A gap that two solids have at least, and its normal. The smaller solid has this `size`.
pub fn separation(a: &Solid, b: &Solid, size: f64) -> Option<(f64, Vec3)> {
    let (pair, sign) = placed(a, b)?;
    // A gap as wide as the solids need not be known exactly.
    let (widest, _) = partings(&pair, size, size);
    Some((widest.gap, widest.normal * sign))
}

/// The points of two solids, unless they are further apart than `margin`.
pub fn against_convex(a: &Solid, b: &Solid, size: f64, margin: f64) -> Manifold {
    let is_near =
        (b.position - a.position).norm() <= a.shape.outer_radius() + b.shape.outer_radius() + margin;
    let Some((pair, sign)) = is_near.then(|| placed(a, b)).flatten() else { return Manifold::new() };
    let mut manifold = choose(points(&pair, size, margin), size);
    for touch in &mut manifold {
        (touch.point, touch.normal) = (touch.point + a.position, touch.normal * sign);
    }
    manifold
}

fn points(pair: &[Convex; 2], size: f64, margin: f64) -> Vec<Touch> {
    let ((widest, face), blur) = (partings(pair, size, margin), PREFERENCE * size);
    if widest.gap > margin {
        return Vec::new();
    }
    let mut others = on_face(pair, &face, blur);
    let Some(point) = widest.point else { return others };
    let nearest = Touch { point, normal: widest.normal, gap: widest.gap, feature: u32::MAX };
    let has_nearest = |touches: &[Touch]| {
        let deepest = touches.iter().map(|touch| touch.gap).fold(f64::INFINITY, f64::min);
        (deepest - nearest.gap).abs() <= 2.0 * (blur + (1.0 - FLAT) * nearest.gap.abs())
    };
    let is_flat = match pair[1] {
        Convex::Flat(_) => others.iter().all(|touch| touch.normal.dot(&nearest.normal) >= FLAT),
        Convex::Round(_) => nearest.gap <= face.gap + blur,
    };
    if is_flat && has_nearest(&others) {
        return others;
    }
    if let Some(ends) = along_line(pair, nearest.normal) {
        if has_nearest(&ends) && ends.iter().all(|end| (end.normal - nearest.normal).amax() <= PARALLEL) {
            return ends.map(|end| Touch { normal: nearest.normal, ..end }).into();
        }
        others.retain(|touch| ends.iter().all(|end| (end.point - touch.point).norm() > size / 2.0));
        others.splice(..0, ends);
    }
    // A point beside the nearest would only repeat it with a worse normal.
    others.retain(|touch| touch.gap >= nearest.gap - blur && (touch.point - point).norm() > size / 2.0);
    others.push(nearest);
    others
}

/// The corners of what the other solid shows to a face, as far as that is over the face or its plateau.
/// Corners that are nearer than `blur` count as one.
fn on_face(pair: &[Convex; 2], &FaceParting { owner, face, .. }: &FaceParting, blur: f64) -> Vec<Touch> {
    let faces = match &pair[owner] {
        Convex::Flat(polytope) => {
            polytope.plateau(face).into_iter().map(|face| (face, polytope.sides(face))).collect()
        }
        Convex::Round(cylinder) => vec![(face, cylinder.sides())],
    };
    let mut all: Vec<Touch> = Vec::new();
    for (face, mut sides) in faces {
        sides.iter_mut().for_each(|side| side.limit += blur);
        let (up, level) = pair[owner].plane(face);
        let outlines = match &pair[1 - owner] {
            Convex::Flat(polytope) => polytope.outlines(-up),
            Convex::Round(cylinder) => vec![cylinder.outline(-up, &sides)],
        };
        for (corner, feature) in outlines.into_iter().flat_map(|outline| clip(outline, &sides)) {
            let gap = corner.dot(&up) - level;
            let point = corner - up * (gap / 2.0);
            if all.iter().all(|old| (old.point - point).amax() > blur) {
                all.push(Touch { point, normal: if owner == 0 { up } else { -up }, gap, feature });
            }
        }
    }
    all
}

/// The two ends of the length that a cylinder shares with an edge or a cylinder that lies roughly along it,
/// if their nearest points have this `normal`. A cylinder's side is its axis with a skin round it.
fn along_line([first, second]: &[Convex; 2], normal: Vec3) -> Option<[Touch; 2]> {
    let Convex::Round(cylinder) = second else { return None };
    let ([from, to], skin) = match first {
        Convex::Flat(polytope) => {
            (polytope.leading_edge(normal, &|way| way.dot(&cylinder.axis).abs()).0, 0.0)
        }
        Convex::Round(other) => ([0, 1].map(|end| other.end_center(end)), other.radius),
    };
    let [start, stop] = [from, to].map(|end| (end - cylinder.center).dot(&cylinder.axis));
    let (low, high) = (start.min(stop).max(-cylinder.half), start.max(stop).min(cylinder.half));
    let is_along = (stop - start).abs() > 0.9 * (to - from).norm() && normal.dot(&cylinder.axis).abs() < 0.3;
    let touch = |(level, feature): (f64, u32)| {
        let core = from.lerp(&to, (level - start) / (stop - start));
        let (outwards, distance) = cylinder.outwards(core);
        let gap = distance - cylinder.radius - skin;
        Touch { point: core - outwards * (skin + gap / 2.0), normal: -outwards, gap, feature }
    };
    (is_along && low < high).then(|| [(low, u32::MAX - 1), (high, u32::MAX - 2)].map(touch))
}
