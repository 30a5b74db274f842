//! Where a moving point first meets a solid: for a lab's own particles, and for the pointer.
//!
//! The whole line of flight is tested, and not only its ends, so no wall is too thin. A solid
//! that moves is met in its own frame, where it stands still and the point has both motions.

use forcelab_sdk::hosting::Polyhedron;
use forcelab_sdk::{Body, BodyId, Flight, Hit, Ray, Shape, Vec3};

use super::tree::Tree;
use super::{Bounds, Solid};

/// The first hit of each flight that has one, with the bodies keeping their velocity and spin.
pub fn sweep(bodies: &[Body], flights: &[Flight], hits: &mut Vec<Hit>) {
    let horizon = flights.iter().flat_map(|flight| flight.times).fold(0.0, f64::max);
    let obstacles = Obstacles::new(bodies, horizon);
    hits.extend(flights.iter().enumerate().filter_map(|(index, flight)| obstacles.first_hit(index, flight)));
}

struct Obstacles {
    solids: Vec<(BodyId, Solid)>,
    /// Each still plane's index among the solids, its normal, and its distance from the origin.
    planes: Vec<(usize, Vec3, f64)>,
    /// All the others.
    tree: Tree,
}

impl Obstacles {
    fn new(bodies: &[Body], horizon: f64) -> Obstacles {
        let solids: Vec<(BodyId, Solid)> = bodies.iter().map(|body| (body.id, body.into())).collect();
        let (mut planes, mut others) = (Vec::new(), Vec::new());
        for (index, (_, solid)) in solids.iter().enumerate() {
            match solid.shape {
                Shape::Point => {}
                Shape::Plane { normal } if [solid.velocity, solid.spin] == [Vec3::zeros(); 2] => {
                    let normal = solid.rotation * normal;
                    planes.push((index, normal, normal.dot(&solid.position)));
                }
                shape => {
                    let turning =
                        if solid.has_faces() { solid.swing().norm() * shape.outer_radius() } else { 0.0 };
                    others
                        .push((index, Bounds::of(solid).padded((solid.velocity.norm() + turning) * horizon)));
                }
            }
        }
        Obstacles { solids, planes, tree: Tree::new(others) }
    }

    fn first_hit(&self, index: usize, &Flight { from, to, times }: &Flight) -> Option<Hit> {
        // The fraction of the flight, the solid, and for a plane its height and normal there.
        let mut first = (f64::INFINITY, 0, None);
        for &(solid, normal, offset) in &self.planes {
            let start = normal.dot(&from) - offset;
            if let Some(fraction) = below(start, normal.dot(&to) - offset)
                && fraction < first.0
            {
                first = (fraction, solid, Some((start.min(0.0), normal)));
            }
        }
        self.tree.search(&Bounds::at(from).join(Bounds::at(to)), |index| {
            let solid = &self.solids[index].1;
            // A wheel's turn about its axle would bend the flight, and moves no part of its outline.
            let solid = Solid { spin: solid.swing(), ..*solid };
            let [from, to] = [(from, times[0]), (to, times[1])]
                .map(|(point, time)| solid.coasted(time).in_own_frame(point));
            if let Some(fraction) = entry(solid.shape, from, to)
                && fraction < first.0
            {
                first = (fraction, index, None);
            }
        });

        let (fraction @ ..=1.0, solid, on_plane) = first else { return None };
        let (time, place) = (times[0] + (times[1] - times[0]) * fraction, from.lerp(&to, fraction));
        let (body, solid) = &self.solids[solid];
        let ((distance, normal), velocity) = on_plane.map_or_else(
            || {
                let then = solid.coasted(time);
                let nearest = then.distance_to(place);
                (nearest, then.surface_velocity(place, nearest.1))
            },
            |nearest| (nearest, Vec3::zeros()),
        );
        // A flight that began inside is brought to the surface.
        Some(Hit { flight: index, body: *body, time, point: place - normal * distance, normal, velocity })
    }
}

impl Solid {
    /// How far along `ray` it meets the surface from outside, if it does within `reach`.
    pub fn hit_by(&self, ray: Ray, reach: f64) -> Option<f64> {
        let [from, to] = [ray.origin, ray.origin + ray.direction * reach].map(|end| self.in_own_frame(end));
        entry(self.shape, from, to).filter(|fraction| *fraction > 0.0).map(|fraction| fraction * reach)
    }
}

/// The fraction of the way from `from` to `to` at which a point is first inside a shape.
fn entry(shape: Shape, from: Vec3, to: Vec3) -> Option<f64> {
    let way = to - from;
    match shape {
        Shape::Plane { normal } => below(from.dot(&normal), to.dot(&normal)),
        Shape::Sphere { radius } => {
            let [enters, leaves] = within(from, way, radius)?;
            (enters <= 1.0 && leaves > 0.0).then_some(enters.max(0.0))
        }
        Shape::Box { size } => {
            // It is in the box while it is between all three pairs of faces.
            let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
            for axis in 0..3 {
                let [one, other] = [-0.5, 0.5].map(|side| (side * size[axis] - from[axis]) / way[axis]);
                (enters, leaves) = (enters.max(one.min(other)), leaves.min(one.max(other)));
            }
            (enters <= leaves && leaves > 0.0).then_some(enters)
        }
        Shape::Ground { hole } => {
            let level = |vector: Vec3| Vec3::new(vector.x, 0.0, vector.z);
            let sinks = below(from.y, to.y)?;
            match within(level(from), level(way), hole) {
                Some([enters, leaves]) if (enters..leaves).contains(&sinks) => {
                    (leaves <= 1.0 && from.y + way.y * leaves <= 0.0).then_some(leaves)
                }
                _ => Some(sinks),
            }
        }
        Shape::Cylinder { radius, length } => {
            let [enters, leaves] = within(from.xy().push(0.0), way.xy().push(0.0), radius)?;
            let ends = [Vec3::z(), -Vec3::z()].map(|normal| (normal, length / 2.0));
            behind_all(&mut ends.into_iter(), from, way, [enters.max(0.0), leaves.min(1.0)])
        }
        _ => {
            let polyhedron = Polyhedron::of(&shape)?;
            behind_all(
                &mut polyhedron.faces().iter().map(|face| polyhedron.plane(face)),
                from,
                way,
                [0.0, 1.0],
            )
        }
    }
}

/// The first fraction of a span at which `from + way·fraction` is behind all the `planes`, each of which is
/// a normal and a distance from the origin.
fn behind_all(
    planes: &mut dyn Iterator<Item = (Vec3, f64)>,
    from: Vec3,
    way: Vec3,
    [mut enters, mut leaves]: [f64; 2],
) -> Option<f64> {
    for (normal, distance) in planes {
        let (height, rate) = (from.dot(&normal) - distance, way.dot(&normal));
        if rate < 0.0 {
            enters = enters.max(height / -rate);
        } else if height >= 0.0 {
            return None;
        } else if rate > 0.0 {
            leaves = leaves.min(-height / rate);
        }
    }
    (enters <= leaves && leaves > 0.0).then_some(enters)
}

/// The fraction at which a height that changes steadily is first negative.
fn below(start: f64, end: f64) -> Option<f64> {
    if start < 0.0 { Some(0.0) } else { (end < 0.0).then(|| start / (start - end)) }
}

/// The fractions between which `from + way·fraction` is within `radius` of the origin.
fn within(from: Vec3, way: Vec3, radius: f64) -> Option<[f64; 2]> {
    let nearest = if way == Vec3::zeros() { 0.0 } else { -from.dot(&way) / way.norm_squared() };
    let room = radius * radius - (from + way * nearest).norm_squared();
    let half = (room / way.norm_squared()).sqrt();
    (room > 0.0).then_some([nearest - half, nearest + half])
}

#[cfg(test)]
mod tests {
    use forcelab_sdk::{Rotation, vec3};

    use super::*;

    fn hit(bodies: &[Body], from: Vec3, to: Vec3) -> Option<Hit> {
        let mut hits = Vec::new();
        sweep(bodies, &[Flight { from, to, times: [0.0, 1.0] }], &mut hits);
        hits.pop()
    }

    #[track_caller]
    fn meets(hit: Option<Hit>, time: f64, point: Vec3, normal: Vec3) {
        let hit = hit.unwrap();
        assert!(
            (hit.time - time).abs() + (hit.point - point).norm() + (hit.normal - normal).norm() < 1e-9,
            "{hit:?}"
        );
    }

    #[test]
    fn ray_meets_a_turned_box_at_its_corner() {
        let turned = Rotation::from_scaled_axis(Vec3::z() * std::f64::consts::FRAC_PI_4);
        let solid = Solid::from(&Body::cuboid(Vec3::repeat(2.0)).with_rotation(turned));
        let towards = |y| solid.hit_by(Ray { origin: vec3(-5.0, y, 0.0), direction: Vec3::x() }, 100.0);
        assert!((towards(0.5).unwrap() - (5.5 - 2f64.sqrt())).abs() < 1e-12);
        assert_eq!(towards(1.5), None);
    }

    #[test]
    fn flight_meets_the_side_and_end_of_a_cylinder_and_the_slope_of_a_wedge() {
        let wheel = [Body::new(Shape::Cylinder { radius: 5.0, length: 2.0 }).with_spin(Vec3::z() * 100.0)];
        let side = hit(&wheel, vec3(-10.0, 3.0, 0.5), vec3(10.0, 3.0, 0.5));
        meets(side, 0.3, vec3(-4.0, 3.0, 0.5), vec3(-0.8, 0.6, 0.0));
        meets(hit(&wheel, vec3(1.0, 2.0, 3.0), vec3(1.0, 2.0, -5.0)), 0.25, vec3(1.0, 2.0, 1.0), Vec3::z());
        assert_eq!(hit(&wheel, vec3(-10.0, 3.0, 1.5), vec3(10.0, 3.0, 1.5)), None);

        let wedge = [Body::new(Shape::Wedge { size: vec3(12.0, 9.0, 2.0) })];
        meets(hit(&wedge, Vec3::y() * 7.0, -Vec3::y()), 0.5, Vec3::y() * 3.0, vec3(0.6, 0.8, 0.0));
        assert_eq!(hit(&wedge, vec3(4.0, 1.0, -5.0), vec3(4.0, 1.0, 5.0)), None);
    }

    #[test]
    fn rising_plane_meets_a_point_that_stands_still() {
        let (lift, place) = (Body::plane(Vec3::y()).with_velocity(Vec3::y() * 4.0), vec3(7.0, 1.0, 0.0));
        meets(hit(&[lift], place, place), 0.25, place, Vec3::y());
    }

    #[test]
    fn nearest_of_several_bodies_is_met() {
        let bodies = [Body::plane(-Vec3::x()).at(Vec3::x() * 8.0), Body::sphere(5.0), Body::point()];
        meets(
            hit(&bodies, vec3(-10.0, 3.0, 0.0), vec3(10.0, 3.0, 0.0)),
            0.3,
            vec3(-4.0, 3.0, 0.0),
            vec3(-0.8, 0.6, 0.0),
        );
        meets(
            hit(&bodies, vec3(-10.0, 6.0, 0.0), vec3(10.0, 6.0, 0.0)),
            0.9,
            vec3(8.0, 6.0, 0.0),
            -Vec3::x(),
        );
        assert_eq!(hit(&bodies, vec3(6.0, 0.0, 0.0), vec3(7.0, 0.0, 0.0)), None);
    }

    #[test]
    fn thin_wall_that_moves_meets_a_point_at_rest() {
        let wall = Body::cuboid(vec3(2e-6, 1.0, 1.0)).with_velocity(Vec3::x() * 10.0);
        let place = vec3(4.0 + 1e-6, 0.1, 0.0);
        meets(hit(&[wall], place, place), 0.4, place, Vec3::x());
        assert_eq!(hit(&[wall], place, place).unwrap().velocity, wall.velocity);
    }

    #[test]
    fn flight_into_a_hole_meets_its_far_wall_or_nothing() {
        let (ground, above) = ([Body::ground(1.0)], Vec3::y());
        meets(hit(&ground, above, vec3(2.0, -7.0, 0.0)), 0.5, vec3(1.0, -3.0, 0.0), -Vec3::x());
        meets(hit(&ground, above, vec3(6.0, -1.0, 0.0)), 0.5, vec3(3.0, 0.0, 0.0), Vec3::y());
        assert_eq!(hit(&ground, above, -Vec3::y()), None);
    }

    #[test]
    fn flight_that_starts_inside_is_brought_to_the_surface() {
        let cube = [Body::cuboid(Vec3::repeat(2.0))];
        meets(hit(&cube, vec3(0.0, 0.9, 0.0), vec3(0.0, -5.0, 0.0)), 0.0, Vec3::y(), Vec3::y());
    }
}
