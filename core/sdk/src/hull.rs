//! The convex hull of some points: its faces and edges, and how its mass is spread.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use nalgebra::Matrix3;

use crate::Vec3;
use crate::abi::Slice;

/// A convex, uniform solid, shifted so that its centre of mass is the origin.
///
/// This is a handle, and is cheap to copy. Each different hull is kept until the program ends.
///
/// ```
/// # use forcelab_sdk::prelude::*;
/// let hull = Hull::new(&[Vec3::zeros(), Vec3::x(), Vec3::y(), Vec3::z()]).unwrap();
/// assert!((hull.center() - Vec3::repeat(0.25)).norm() < 1e-15);
/// let pyramid = Body::new(Shape::Hull(hull)).at(hull.center());
/// ```
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Hull(pub(crate) &'static HullData);

/// Why some points have no [`Hull`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum HullError {
    /// There are more than [`Hull::MOST_POINTS`].
    TooManyPoints,
    /// They all lie in one plane, or are not finite.
    Flat,
}

impl std::fmt::Display for HullError {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            HullError::TooManyPoints => write!(out, "a hull may have at most {} points", Hull::MOST_POINTS),
            HullError::Flat => write!(out, "a hull needs four finite points that do not lie in one plane"),
        }
    }
}

impl std::error::Error for HullError {}

/// Host and plugin read each other's hulls, so this layout is part of the ABI.
#[repr(C)]
pub(crate) struct HullData {
    pub points: Slice<Vec3>,
    pub center: Vec3,
    pub vertices: Slice<Vec3>,
    pub faces: Slice<Face>,
    pub edges: Slice<Edge>,
    pub volume: f64,
    /// The mean of r·rᵀ over the solid.
    pub spread: Matrix3<f64>,
    pub inner_radius: f64,
    pub outer_radius: f64,
}

// SAFETY: the slices point at memory that is never changed or freed.
unsafe impl Sync for HullData {}

/// For hosts: one flat side of a hull.
#[doc(hidden)]
#[repr(C)]
pub struct Face {
    /// The unit vector that points out.
    pub normal: Vec3,
    corners: Slice<u8>,
}

impl Face {
    /// Its vertices by their indices, anticlockwise as seen from outside.
    pub fn corners(&self) -> &[u8] {
        lasting(self.corners)
    }
}

/// For hosts: where two faces of a hull meet.
#[doc(hidden)]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Edge {
    /// The indices of its vertices, in the order in which its first face has them.
    pub ends: [u8; 2],
    pub faces: [u8; 2],
}

fn leak<T>(items: Vec<T>) -> Slice<T> {
    Slice::new(Box::leak(items.into_boxed_slice()))
}

pub(crate) fn lasting<T>(items: Slice<T>) -> &'static [T] {
    // SAFETY: every slice of a hull came from `leak`.
    unsafe { items.get() }
}

impl Hull {
    /// A hull is made from at most this many points.
    pub const MOST_POINTS: usize = 64;

    /// The smallest convex solid that holds all the points.
    pub fn new(points: &[Vec3]) -> Result<Hull, HullError> {
        static KNOWN: Mutex<BTreeMap<Vec<u64>, Hull>> = Mutex::new(BTreeMap::new());
        if points.len() > Hull::MOST_POINTS {
            return Err(HullError::TooManyPoints);
        }
        let key: Vec<_> = points.iter().flat_map(|point| point.iter().map(|x| x.to_bits())).collect();
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(hull) = known.get(&key) {
            return Ok(*hull);
        }
        // Points that are only just out of one plane may give faces that do not close. Those count as
        // in the plane at the next try.
        let data = [1e-9, 1e-7, 1e-5].into_iter().find_map(|flatness| wrap(points, flatness));
        let hull = Hull(Box::leak(Box::new(data.ok_or(HullError::Flat)?)));
        known.insert(key, hull);
        Ok(hull)
    }

    /// The points that it was made from.
    pub fn points(self) -> &'static [Vec3] {
        lasting(self.0.points)
    }

    /// Where its centre of mass is among those points.
    pub fn center(self) -> Vec3 {
        self.0.center
    }

    /// Its corners, measured from its centre of mass.
    pub fn vertices(self) -> &'static [Vec3] {
        lasting(self.0.vertices)
    }
}

impl PartialEq for Hull {
    fn eq(&self, other: &Hull) -> bool {
        std::ptr::eq(self.0, other.0) || self.points() == other.points()
    }
}

impl std::fmt::Debug for Hull {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_list().entries(self.points()).finish()
    }
}

/// The hull, in which a point lies in a plane if it is within `flatness` times the hull's size of it.
fn wrap(points: &[Vec3], flatness: f64) -> Option<HullData> {
    let middle = points.iter().sum::<Vec3>() / points.len() as f64;
    let size = points.iter().map(|point| (point - middle).norm()).fold(0.0, f64::max);
    let scaled: Vec<_> = points.iter().map(|point| (point - middle) / size).collect();
    let sides = supporting_planes(&scaled, flatness);
    let outlines: Vec<_> = sides.iter().map(|&(members, normal)| outline(&scaled, members, normal)).collect();

    let mut used = outlines.concat();
    used.sort_unstable();
    used.dedup();
    let renumber = |point: &usize| used.partition_point(|other| other < point) as u8;
    let outlines: Vec<Vec<u8>> =
        outlines.iter().map(|outline| outline.iter().map(renumber).collect()).collect();
    let edges = edges_of(&outlines).filter(|edges| used.len() + outlines.len() == edges.len() + 2)?;

    let corners: Vec<_> = used.iter().map(|&point| scaled[point]).collect();
    let (volume, center, spread) = moments(&corners, &outlines);
    let vertices: Vec<_> = corners.iter().map(|corner| (corner - center) * size).collect();
    let depth =
        |((_, normal), outline): (&(u64, Vec3), &Vec<u8>)| normal.dot(&vertices[usize::from(outline[0])]);
    let inner_radius = sides.iter().zip(&outlines).map(depth).fold(f64::INFINITY, f64::min);
    let face = |(&(_, normal), outline): (&(u64, Vec3), Vec<u8>)| Face { normal, corners: leak(outline) };
    (outlines.len() >= 4 && inner_radius > 10.0 * flatness * size).then(|| HullData {
        points: leak(points.into()),
        center: middle + center * size,
        faces: leak(sides.iter().zip(outlines).map(face).collect()),
        edges: leak(edges),
        volume: volume * size * size * size,
        spread: spread * size * size,
        inner_radius,
        outer_radius: vertices.iter().map(Vec3::norm).fold(0.0, f64::max),
        vertices: leak(vertices),
    })
}

/// Each plane through three points that has all the others behind it: a bit for each point in the plane,
/// and its normal. The points have the origin as their mean.
fn supporting_planes(points: &[Vec3], flatness: f64) -> Vec<(u64, Vec3)> {
    let mut planes = BTreeMap::<u64, Vec3>::new();
    let triples = (0..points.len()).flat_map(|a| (0..a).flat_map(move |b| (0..b).map(move |c| [a, b, c])));
    for [a, b, c] in triples.map(|triple| triple.map(|point| points[point])) {
        let area = (b - a).cross(&(c - a));
        let area = area * area.dot(&a).signum();
        let height = |point: &Vec3| (point - a).dot(&area) / area.norm();
        if area.norm() > flatness && points.iter().all(|point| height(point) <= flatness) {
            let members =
                points.iter().enumerate().map(|(bit, at)| u64::from(height(at) >= -flatness) << bit);
            // The largest triangle of a face gives the truest normal.
            let best = planes.entry(members.sum()).or_default();
            *best = if area.norm() > best.norm() { area } else { *best };
        }
    }
    let is_whole = |members: u64| !planes.keys().any(|&other| other != members && other & members == members);
    planes
        .iter()
        .filter(|(members, _)| is_whole(**members))
        .map(|(&bits, area)| (bits, area.normalize()))
        .collect()
}

/// The corners among the `members` of a face, anticlockwise about its normal, by gift wrapping.
fn outline(points: &[Vec3], members: u64, normal: Vec3) -> Vec<usize> {
    let members = || (0..points.len()).filter(move |bit| members >> bit & 1 == 1);
    let further = |best: usize, next: usize| match points[next].norm() > points[best].norm() {
        true => next,
        false => best,
    };
    let mut corners = Vec::from_iter(members().reduce(further));
    for step in 0..points.len() {
        let from = points[corners[step]];
        let outermost = |best: usize, next: usize| {
            let (old, new) = (points[best] - from, points[next] - from);
            let turn = old.cross(&new).dot(&normal);
            let is_better = if turn.abs() > 1e-12 { turn < 0.0 } else { new.norm() > old.norm() };
            if is_better { next } else { best }
        };
        let next = members().fold(corners[step], outermost);
        if (points[next] - points[corners[0]]).norm() < 1e-12 {
            break;
        }
        corners.push(next);
    }
    corners
}

/// The edges of the faces with these outlines. It is `None` unless each side of each face is shared with exactly
/// one other face.
fn edges_of(outlines: &[Vec<u8>]) -> Option<Vec<Edge>> {
    let mut sides = BTreeMap::new();
    for (face, outline) in outlines.iter().enumerate() {
        for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
            if sides.insert([from, to], u8::try_from(face).ok()?).is_some() {
                return None;
            }
        }
    }
    let edge = |(&ends @ [from, to], &face): (&[u8; 2], &u8)| {
        Some(Edge { ends, faces: [face, *sides.get(&[to, from])?] })
    };
    let both_ways = sides.iter().map(edge).collect::<Option<Vec<_>>>()?;
    Some(both_ways.into_iter().filter(|edge| edge.ends[0] < edge.ends[1]).collect())
}

/// The volume, the centre of mass, and the mean of r·rᵀ about it. Each triangle of the surface makes a
/// tetrahedron with the origin, over which the mean of r·rᵀ is (Σ v·vᵀ + (Σ v)·(Σ v)ᵀ) / 20.
fn moments(vertices: &[Vec3], outlines: &[Vec<u8>]) -> (f64, Vec3, Matrix3<f64>) {
    let (mut volume, mut first, mut second) = (0.0, Vec3::zeros(), Matrix3::zeros());
    for outline in outlines {
        for side in outline[1..].windows(2) {
            let [a, b, c] = [outline[0], side[0], side[1]].map(|corner| vertices[usize::from(corner)]);
            let (part, sum) = (a.dot(&b.cross(&c)) / 6.0, a + b + c);
            volume += part;
            first += sum * (part / 4.0);
            second += [a, b, c, sum].iter().map(|v| v * v.transpose()).sum::<Matrix3<f64>>() * (part / 20.0);
        }
    }
    let center = first / volume;
    (volume, center, second / volume - center * center.transpose())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Body, Shape, vec3};

    #[test]
    fn lattice_of_points_gives_the_box_round_them() {
        let size = vec3(1.0, 2.0, 3.0);
        let place =
            |n: i32| vec3((n % 4).into(), (n / 4 % 4).into(), (n / 16).into()).component_mul(&size) / 3.0;
        let hull = Hull::new(&Vec::from_iter((0..64).map(place))).unwrap();
        assert_eq!((hull.vertices().len(), hull.0.faces.len, hull.0.edges.len), (8, 6, 12));
        assert!((hull.center() - size / 2.0).norm() < 1e-14);
        let [ours, cuboid] = [Shape::Hull(hull), Shape::Box { size }].map(Body::new);
        assert!((ours.inertia() - cuboid.inertia()).norm() < 1e-14);
        for point in [vec3(0.1, 0.2, 0.3), vec3(3.0, 0.0, 0.0), vec3(2.0, -3.0, 0.5), vec3(-2.0, 3.0, 4.0)] {
            let (found, wanted) = (ours.distance_to(point), cuboid.distance_to(point));
            assert!((found.0 - wanted.0).abs() + (found.1 - wanted.1).norm() < 1e-14);
        }
    }

    #[test]
    fn every_point_of_a_sphere_is_a_corner_at_any_scale() {
        for scale in [1e-15, 1.0, 1e11] {
            let any = |seed: usize| Vec3::from_fn(|axis, _| ((3 * seed + axis).pow(2) as f64).sin());
            let points: Vec<_> = (1..=64).map(|seed| any(seed).normalize() * scale).collect();
            let hull = Hull::new(&points).unwrap();
            assert_eq!((hull.vertices().len(), hull.0.faces.len), (64, 124));
        }
    }

    #[test]
    fn points_with_no_volume_are_refused() {
        let square = [Vec3::zeros(), Vec3::x(), Vec3::y(), vec3(1.0, 1.0, 0.0)];
        let broken = [Vec3::zeros(), Vec3::x(), Vec3::y(), Vec3::z(), Vec3::repeat(f64::NAN)];
        for points in [&[][..], &square[..1], &square[..3], &square, &[Vec3::x(); 5], &broken] {
            assert_eq!(Hull::new(points), Err(HullError::Flat));
        }
        assert_eq!(Hull::new(&[Vec3::x(); 65]), Err(HullError::TooManyPoints));
    }
}
