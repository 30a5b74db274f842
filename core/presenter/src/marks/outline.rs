//! A body drawn flat, as in a textbook's figure.

use std::f64::consts::TAU;

use ecolor::Color32;
use emath::Pos2;
use forcelab_sdk::hosting::Polyhedron;
use forcelab_sdk::{Body, Shape, Vec3, vec3};

use super::{Sheet, Stroke};
use crate::scene::bodies;
use crate::theme;

/// A circle is drawn as a polygon with this many corners.
const CORNERS: u32 = 48;

/// Draws a body with no perspective. `place` says where each arm from its centre ends.
pub fn draw(sheet: &mut Sheet, body: &Body, place: &dyn Fn(Vec3) -> Pos2) {
    let (fill, center) =
        (theme::color(body.look.color.0).lerp_to_gamma(theme::paper(), 0.5), place(Vec3::zeros()));
    let own = |point: Vec3| place(body.rotation * point);
    match (body.shape(), Polyhedron::of(&body.shape())) {
        (_, Some(solid)) => {
            for corners in solid.faces().iter().map(|face| face.corners()) {
                face(sheet, corners.iter().map(|&corner| own(solid.vertex(corner))).collect(), fill);
            }
        }
        (Shape::Cylinder { radius, length }, _) => {
            // Each end's rim goes anticlockwise as seen from outside.
            let [top, bottom] = [1.0, -1.0].map(|end| {
                move |radius: f64| {
                    let angles =
                        (0..CORNERS).map(|corner| end * TAU * f64::from(corner) / f64::from(CORNERS));
                    let point =
                        |angle: f64| vec3(radius * angle.cos(), radius * angle.sin(), end * length / 2.0);
                    angles.map(point).map(own).collect::<Vec<_>>()
                }
            });
            face(sheet, silhouette([top(radius), bottom(radius)].concat()), fill);
            for rim in [top, bottom] {
                face(sheet, rim(radius), fill);
                face(sheet, rim(radius * bodies::bore(body)), theme::paper());
            }
        }
        (Shape::Sphere { radius }, _) => {
            let lengths = (0..3).map(|axis| place(Vec3::ith(axis, radius)).distance_sq(center));
            sheet.disc(center, (lengths.sum::<f32>() / 2.0).sqrt(), fill);
        }
        _ => sheet.disc(center, 6.0, fill),
    }
}

/// Twice the area of a triangle. It is positive if the corners go anticlockwise on the screen.
fn turn(a: Pos2, b: Pos2, c: Pos2) -> f32 {
    (b - a).rot90().dot(c - a)
}

/// Draws a face if it looks towards us, which is when its corners go anticlockwise.
fn face(sheet: &mut Sheet, mut corners: Vec<Pos2>, fill: Color32) {
    if corners.windows(2).map(|side| turn(corners[0], side[0], side[1])).sum::<f32>() > 1.0 {
        // A shell smooths the edges of a polygon that goes clockwise.
        corners.reverse();
        sheet.polygon(corners, fill, Stroke::new(1.0, theme::faint()));
    }
}

/// The convex hull of some points, anticlockwise. Andrew's monotone chain finds its lower half, and then
/// its upper half.
fn silhouette(mut points: Vec<Pos2>) -> Vec<Pos2> {
    points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let mut hull = Vec::new();
    for _ in 0..2 {
        let mut chain: Vec<Pos2> = Vec::new();
        for &point in &points {
            while matches!(chain[..], [.., a, b] if turn(a, b, point) <= 1e-3) {
                chain.pop();
            }
            chain.push(point);
        }
        chain.pop();
        hull.append(&mut chain);
        points.reverse();
    }
    hull
}
