//! The part of a body that is below a level: its volume, and the centroid of that volume.
//!
//! Each shape is cut in its own frame, where the part is made of the points p with `up`·p < `depth`.

use std::f64::consts::PI;

use forcelab_sdk::hosting::Polyhedron;
use forcelab_sdk::libm;
use forcelab_sdk::prelude::*;

/// The positive nodes of the 16-point Gauss–Legendre rule on −1..1, and their weights.
const GAUSS_LEGENDRE: [(f64, f64); 8] = [
    (0.9894009349916499, 0.027152459411754058),
    (0.9445750230732326, 0.062253523938647776),
    (0.8656312023878318, 0.0951585116824929),
    (0.755404408355003, 0.12462897125553395),
    (0.6178762444026438, 0.14959598881657682),
    (0.45801677765722737, 0.16915651939500256),
    (0.2816035507792589, 0.1826034150449236),
    (0.09501250983763744, 0.18945061045506847),
];

#[derive(Clone, Copy, Debug, Default)]
pub struct Submerged {
    pub volume: f64,
    /// From the body's centre, along the world's axes.
    pub centroid: Vec3,
}

pub fn submerged(body: &Body, level: f64) -> Submerged {
    let (shape, depth) = (body.shape(), level - body.position.y);
    if depth.abs() >= shape.outer_radius() {
        return Submerged { volume: if depth > 0.0 { shape.volume() } else { 0.0 }, centroid: Vec3::zeros() };
    }
    let up = body.rotation.inverse_transform_vector(&Vec3::y());
    let (volume, moment) = match shape {
        Shape::Sphere { radius } => return cap(radius, radius + depth),
        Shape::Cylinder { radius, length } => of_cylinder(radius, length, up, depth),
        _ => Polyhedron::of(&shape).map_or_else(Default::default, |solid| of_polyhedron(&solid, up, depth)),
    };
    if volume > 0.0 {
        Submerged { volume, centroid: body.rotation * (moment / volume) }
    } else {
        Submerged::default()
    }
}

/// The cap of height h at the bottom of a ball.
fn cap(r: f64, h: f64) -> Submerged {
    let below_centre = 3.0 * (2.0 * r - h) * (2.0 * r - h) / (4.0 * (3.0 * r - h));
    Submerged { volume: PI * h * h * (3.0 * r - h) / 3.0, centroid: Vec3::y() * -below_centre }
}

/// The volume and its first moment. Each face is clipped, cut into triangles, and joined to an apex to make
/// tetrahedra. The apex is in the surface, so the face that the surface cuts adds nothing.
fn of_polyhedron(solid: &Polyhedron, up: Vec3, depth: f64) -> (f64, Vec3) {
    let (apex, mut volume, mut moment) = (up * depth, 0.0, Vec3::zeros());
    for face in solid.faces() {
        let mut fan: Option<[Vec3; 2]> = None;
        let mut add_corner = |c: Vec3| {
            let [a, b] = fan.unwrap_or([c; 2]);
            let own = a.dot(&(b - a).cross(&(c - a))) / 6.0;
            (volume, moment, fan) = (volume + own, moment + (a + b + c) * (own / 4.0), Some([a, c]));
        };
        for (&from, &to) in face.corners().iter().zip(face.corners().iter().cycle().skip(1)) {
            let [from, to] = [from, to].map(|corner| solid.vertex(corner) - apex);
            let [first, second] = [from, to].map(|corner| up.dot(&corner));
            if first < 0.0 {
                add_corner(from);
            }
            if (first < 0.0) != (second < 0.0) {
                add_corner(from.lerp(&to, first / (first - second)));
            }
        }
    }
    (volume, moment + apex * volume)
}

/// The volume and its first moment. Let w run across the cylinder and z along it, both towards the surface,
/// which is then s·w + c·z = depth. The slice at w = −r·cos θ is a rectangle: 2·r·sin θ wide, r·sin θ·dθ thick,
/// and wet from the lower end up to the surface or the upper end. The integrals over θ are split where the
/// surface meets an end. Each piece is then so smooth that the rule is exact to rounding.
fn of_cylinder(r: f64, length: f64, up: Vec3, depth: f64) -> (f64, Vec3) {
    let (s, c, half) = (up.xy().norm().max(f64::MIN_POSITIVE), up.z.abs(), length / 2.0);
    let angle_at = |z: f64| libm::acos(-((depth - c * z) / s / r).clamp(-1.0, 1.0));
    let (wholly_wet, dry) = (angle_at(half), angle_at(-half));
    let (mut volume, mut across, mut along) = (0.0, 0.0, 0.0);
    for (from, to, is_cut) in [(0.0, wholly_wet, false), (wholly_wet, dry, true)] {
        let nodes = GAUSS_LEGENDRE.iter().flat_map(|&(node, weight)| [(node, weight), (-node, weight)]);
        for (node, weight) in nodes.filter(|_| to > from) {
            let (sine, cosine) = libm::sincos((from + to + node * (to - from)) / 2.0);
            let w = -r * cosine;
            let top = if is_cut { ((depth - s * w) / c).clamp(-half, half) } else { half };
            let slice = weight * (to - from) * r * r * sine * sine * (top + half);
            (volume, across, along) =
                (volume + slice, across + slice * w, along + slice * (top - half) / 2.0);
        }
    }
    (volume, (up.xy() / s * across).push(along * up.z.signum()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cylinder_cut_from_a_diameter_to_its_rim_is_the_hoof_of_archimedes() {
        // A hoof of height h has the volume 2·r²·h/3, and its centroid is 3πr/16 across and 3πh/32 up.
        let (r, h) = (2.0, 3.0);
        let up = vec3(h, 0.0, r).normalize();
        let (volume, moment) = of_cylinder(r, h, up, -up.z * h / 2.0);
        assert!((volume - 2.0 * r * r * h / 3.0).abs() < 1e-13);
        let centroid = vec3(-3.0 * PI * r / 16.0, 0.0, 3.0 * PI * h / 32.0 - h / 2.0);
        assert!((moment / volume - centroid).norm() < 1e-13);
    }

    #[test]
    fn cylinder_on_its_side_and_on_its_end() {
        let (volume, moment) = of_cylinder(2.0, 3.0, Vec3::y(), 0.0);
        assert!((volume - 6.0 * PI).abs() + (moment / volume + Vec3::y() * 8.0 / (3.0 * PI)).norm() < 1e-13);
        let (volume, moment) = of_cylinder(2.0, 3.0, -Vec3::z(), -0.5);
        assert!((volume - 4.0 * PI).abs() + (moment / volume - Vec3::z()).norm() < 1e-13);
    }

    #[test]
    fn corner_of_a_cube_is_a_tetrahedron() {
        let cube = Polyhedron::of(&Shape::Box { size: Vec3::repeat(2.0) }).unwrap();
        let (volume, moment) = of_polyhedron(&cube, Vec3::repeat(1.0).normalize(), -2.0 / 3_f64.sqrt());
        assert!((volume - 1.0 / 6.0).abs() + (moment / volume + Vec3::repeat(0.75)).norm() < 1e-14);
    }

    #[test]
    fn parts_above_and_below_make_the_whole_body_at_any_tilt() {
        let size = vec3(1.0, 2.0, 0.5);
        for body in [Body::sphere(1.0), Body::cuboid(size), Body::wedge(size), Body::cylinder(0.4, 1.5)] {
            for step in (0..20).map(f64::from) {
                let (turn, level) =
                    (Rotation::from_scaled_axis(vec3(0.3, 0.1, 0.2) * step), 0.1 * step - 0.95);
                let over = Rotation::from_scaled_axis(Vec3::z() * PI);
                let below = submerged(&body.with_rotation(turn), level);
                let above = submerged(&body.with_rotation(over * turn), -level);
                assert!((below.volume + above.volume - body.shape().volume()).abs() < 1e-13);
                assert!(
                    (below.centroid * below.volume + over * above.centroid * above.volume).norm() < 1e-13
                );
            }
        }
    }
}
