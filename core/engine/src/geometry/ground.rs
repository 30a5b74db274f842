//! Where a ball or a box touches a ground with a hole.
//!
//! Every cut through the hole's axis looks alike: the ground is a square corner, with the rim at
//! its tip. So a point is placed by two numbers, ρ (how far it is inside the hole's wall) and y
//! (how far above the floor), and the ground is where neither is positive.

use arrayvec::ArrayVec;
use forcelab_sdk::nalgebra::Vector2;
use forcelab_sdk::{Shape, Vec3, vec3};

use super::{Manifold, Solid, Touch};

/// (ρ, y).
type Cut = Vector2<f64>;

/// The points of `other` against a ground with a hole of this radius, with normals out of the ground.
pub fn touches(ground: &Solid, hole: f64, other: &Solid) -> Manifold {
    let center = ground.in_own_frame(other.position);
    let mut manifold = match other.shape {
        Shape::Sphere { radius } => ball(hole, center, radius),
        Shape::Box { size } => {
            let axes = (ground.rotation.inverse() * other.rotation).to_rotation_matrix();
            let signs = |number: usize| Vec3::from_fn(|axis, _| (number >> axis & 1) as f64 - 0.5);
            cuboid(hole, std::array::from_fn(|number| center + axes * size.component_mul(&signs(number))))
        }
        Shape::Point | Shape::Plane { .. } | Shape::Ground { .. } => Manifold::new(),
        other => unreachable!("the engine declares no contact of a ground with a {}", other.name()),
    };
    for touch in &mut manifold {
        (touch.point, touch.normal) =
            (ground.position + ground.rotation * touch.point, ground.rotation * touch.normal);
    }
    manifold
}

/// The touch of a point that has a `skin` round it.
fn touch(point: Vec3, (distance, normal): (f64, Vec3), skin: f64, feature: usize) -> Touch {
    let gap = distance - skin;
    Touch { point: point - normal * (skin + gap / 2.0), normal, gap, feature: feature as u32 }
}

/// A ball touches at the nearest point. One that sits in the hole touches the whole rim, and
/// four more points, one on each side, stand for that.
fn ball(hole: f64, center: Vec3, radius: f64) -> Manifold {
    let ground = Shape::Ground { hole };
    let mut manifold = Manifold::from_iter([touch(center, ground.distance_to(center), radius, 0)]);
    if center.xz().norm() < hole {
        for (outwards, feature) in [Vec3::x(), Vec3::z(), -Vec3::x(), -Vec3::z()].into_iter().zip(1..) {
            let beyond = Cut::new(hole - center.dot(&outwards), center.y.max(0.0));
            let normal = (Vec3::y() * beyond.y - outwards * beyond.x) / beyond.norm();
            manifold.push(touch(center, (beyond.norm(), normal), radius, feature));
        }
    }
    manifold
}

/// A box touches with its corners, and where its edges cross the rim. A face never touches
/// first: the rim curves away from it.
fn cuboid(hole: f64, corners: [Vec3; 8]) -> Manifold {
    let ground = Shape::Ground { hole };
    let mut all: ArrayVec<Touch, 32> = (0..8)
        .map(|number| touch(corners[number], ground.distance_to(corners[number]), 0.0, number))
        .collect();
    let edges = (0..24).map(|n| [n % 8, (n % 8) | 1 << (n / 8)]).filter(|[low, high]| low != high);
    for (number, ends) in edges.enumerate() {
        // An edge with both ends over the floor is held by those.
        if ends.iter().all(|&end| all[end].normal.y == 1.0) {
            continue;
        }
        // Each side of its closest approach to the axis, an edge can cross the rim once.
        let [first, second] = ends.map(|end| corners[end]);
        let way = (second - first).xz();
        let innermost = first.lerp(
            &second,
            (-first.xz().dot(&way) / way.norm_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0),
        );
        for (side, outer) in [first, second].into_iter().enumerate() {
            let found = crossing(hole, outer, innermost);
            all.extend(found.map(|(point, nearest)| touch(point, nearest, 0.0, 8 + 2 * number + side)));
        }
    }
    all.sort_by(|a, b| a.gap.total_cmp(&b.gap));
    all.into_iter().take(Manifold::new().capacity()).collect()
}

/// The point between `outer` and `inner` that passes nearest to the rim, with its gap and normal.
fn crossing(hole: f64, outer: Vec3, inner: Vec3) -> Option<(Vec3, (f64, Vec3))> {
    let way = inner - outer;
    let inwards = |point: Vec3| vec3(-point.x, 0.0, -point.z).try_normalize(0.0).unwrap_or_default();
    let cut = |point: Vec3| -> Cut { Cut::new(hole - point.xz().norm(), point.y) };
    let slope = |point: Vec3| -> Cut { Cut::new(way.dot(&inwards(point)), way.y) };
    let is_nearing = |point: Vec3| cut(point).dot(&slope(point)) < 0.0;
    // Towards the axis ρ stops growing, so the test is made a little short of it.
    let last = outer.lerp(&inner, 1.0 - 1e-6);
    if !is_nearing(outer) || is_nearing(last) {
        return None;
    }
    let halve = |(early, late): (Vec3, Vec3), _| {
        let middle = (early + late) / 2.0;
        if is_nearing(middle) { (middle, late) } else { (early, middle) }
    };
    let point = (0..48).fold((outer, last), halve).0;

    // The normal is square to the edge and to the rim. For an edge that rises as it goes inwards
    // that would point into the ground, and the nearer of the floor's and the wall's serves.
    let along = slope(point).try_normalize(0.0)?;
    let normal = match along.y <= 0.0 {
        true => Cut::new(-along.y, along.x),
        false if along.x > along.y => Cut::y(),
        false => Cut::x(),
    };
    // If the edge would come free more easily straight up or straight in, a corner has the contact.
    let (gap, easiest) = (normal.dot(&cut(point)), cut(outer).x.max(outer.y.min(inner.y)));
    (gap >= easiest - 1e-9 * way.norm())
        .then(|| (point, (gap, inwards(point) * normal.x + Vec3::y() * normal.y)))
}

#[cfg(test)]
mod tests {
    use forcelab_sdk::{Body, Rotation};

    use super::*;

    fn near(body: Body, margin: f64) -> Manifold {
        super::super::touches(&(&Body::ground(1.0)).into(), &(&body).into(), margin)
    }

    #[test]
    fn plank_that_overhangs_rests_on_two_corners_and_the_rim() {
        let manifold = near(Body::cuboid(vec3(2.0, 0.2, 1.2)).at(vec3(1.0, 0.1, 0.0)), 1e-9);
        let mut places: Vec<_> = manifold.iter().map(|touch| (touch.point.x * 1e6).round() / 1e6).collect();
        places.sort_by(f64::total_cmp);
        assert_eq!(places, [0.8, 0.8, 2.0, 2.0]);
        assert!(manifold.iter().all(|touch| touch.normal == Vec3::y()));
    }

    #[test]
    fn tilted_stick_touches_the_rim_square_to_its_length() {
        let (along, normal) = (vec3(0.8, 0.6, 0.0), vec3(-0.6, 0.8, 0.0));
        let turned = Rotation::rotation_between(&Vec3::x(), &along).unwrap();
        let stick = Body::cuboid(vec3(2.0, 0.2, 1e-6)).with_rotation(turned).at(Vec3::x() + normal * 0.11);
        let manifold = near(stick, 0.05);
        assert_eq!(manifold.len(), 2);
        assert!(
            manifold
                .iter()
                .all(|touch| (touch.gap - 0.01).abs() < 1e-9 && (touch.normal - normal).norm() < 1e-6)
        );
    }

    #[test]
    fn box_that_scrapes_the_wall_deep_down_is_not_lifted() {
        let tilt = Rotation::from_scaled_axis(Vec3::z() * 1e-4);
        let manifold =
            near(Body::cuboid(vec3(1.0, 1.0, 1.2)).with_rotation(tilt).at(vec3(0.301, -3.0, 0.0)), 0.0);
        assert!(
            manifold.len() == 4 && manifold.iter().all(|touch| touch.normal.y == 0.0 && touch.gap > -1e-3)
        );
    }
}
