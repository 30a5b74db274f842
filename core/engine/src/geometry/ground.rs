//! Where a solid touches a ground with a hole. The words ρ, y and cut are those of [`hole`](super::hole).

use forcelab_sdk::hosting::Polyhedron;
use forcelab_sdk::{Shape, Vec3};

use super::cylinder::Cylinder;
use super::hole::{Cut, cut, innermost, inwards, nearest_to_rim, slope, touch};
use super::manifold::choose;
use super::{Manifold, Solid, Touch, cylinder_on_ground};

/// The points of `other` against a ground with a hole of this radius, with normals out of the ground.
pub fn touches(ground: &Solid, hole: f64, other: &Solid) -> Manifold {
    let center = ground.in_own_frame(other.position);
    let mut manifold = if let Shape::Sphere { radius } = other.shape {
        ball(hole, center, radius)
    } else {
        let solid =
            Solid { position: center, rotation: ground.rotation.inverse() * other.rotation, ..*other };
        let all = match (Polyhedron::of(&solid.shape), Cylinder::of(&solid)) {
            (Some(shape), _) => polyhedron(hole, &shape, &solid),
            (_, Some(round)) => cylinder_on_ground::touches(hole, &round, way_to_hole(ground, other) > 0.0),
            _ => Vec::new(),
        };
        let mut chosen = choose(all, solid.shape.inner_radius());
        chosen.sort_by(|a, b| a.gap.total_cmp(&b.gap).then(a.feature.cmp(&b.feature)));
        chosen
    };
    for touch in &mut manifold {
        (touch.point, touch.normal) =
            (ground.position + ground.rotation * touch.point, ground.rotation * touch.normal);
    }
    manifold
}

/// How far a solid must go, at least, before any of it is over a ground's hole.
pub fn way_to_hole(ground: &Solid, solid: &Solid) -> f64 {
    let Shape::Ground { hole } = ground.shape else { return f64::INFINITY };
    ground.in_own_frame(solid.position).xz().norm() - hole - solid.shape.outer_radius()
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

/// A polyhedron touches with its corners, and where its edges cross the rim. A face never touches
/// first: the rim curves away from it.
fn polyhedron(hole: f64, shape: &Polyhedron, solid: &Solid) -> Vec<Touch> {
    let (ground, axes) = (Shape::Ground { hole }, solid.rotation.to_rotation_matrix());
    let corner = |number: u8| solid.position + axes * shape.vertex(number);
    let on_corner =
        |number: u8| touch(corner(number), ground.distance_to(corner(number)), 0.0, number.into());
    let mut all: Vec<Touch> = (0..shape.vertices().len() as u8).map(on_corner).collect();
    for (number, edge) in shape.edges().iter().enumerate() {
        // An edge with both ends over the floor is held by those.
        if edge.ends.iter().all(|&end| all[usize::from(end)].normal.y == 1.0) {
            continue;
        }
        let ends = edge.ends.map(corner);
        for (side, outer) in ends.into_iter().enumerate() {
            let feature = shape.vertices().len() + 2 * number + side;
            let found = crossing(hole, outer, innermost(ends));
            all.extend(found.map(|(point, nearest)| touch(point, nearest, 0.0, feature)));
        }
    }
    all
}

/// The point between `outer` and `inner` that passes nearest to the rim, with its gap and normal.
fn crossing(hole: f64, outer: Vec3, inner: Vec3) -> Option<(Vec3, (f64, Vec3))> {
    let (point, way) = (nearest_to_rim(hole, outer, inner)?, inner - outer);

    // The normal is square to the edge and to the rim. For an edge that rises as it goes inwards
    // that would point into the ground, and the nearer of the floor's and the wall's serves.
    let along = slope(point, way).try_normalize(0.0)?;
    let normal = match along.y <= 0.0 {
        true => Cut::new(-along.y, along.x),
        false if along.x > along.y => Cut::y(),
        false => Cut::x(),
    };
    // If the edge would come free more easily straight up or straight in, a corner has the contact.
    let (gap, easiest) = (normal.dot(&cut(hole, point)), cut(hole, outer).x.max(outer.y.min(inner.y)));
    (gap >= easiest - 1e-9 * way.norm())
        .then(|| (point, (gap, inwards(point) * normal.x + Vec3::y() * normal.y)))
}

#[cfg(test)]
mod tests {
    use forcelab_sdk::{Body, Rotation, vec3};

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
