//! Writes where a body is, how it moves and how large it is into a lab file. A number that has not changed keeps
//! its formula.

use forcelab_labfile::edit::{Part, Source, number, quoted, vector};
use forcelab_sdk::{Body, Shape, Vec3};

use super::snapping::face_towards;
use crate::numbers::rounded;

/// A number without the last digits, which are only rounding error.
pub fn tidy(value: f64) -> f64 {
    format!("{value:.12e}").parse::<f64>().unwrap_or(value) + 0.0
}

pub fn write_vector(source: &mut Source, path: &str, old: Vec3, new: Vec3) {
    let new = new.map(|part| if part.abs() < 1e-13 * new.amax() { 0.0 } else { part });
    if source.get(&format!("{path}/0")).is_none() && old != new {
        source.set(path, &vector(new.map(tidy)));
    }
    for axis in (0..3).filter(|axis| old[*axis] != new[*axis]) {
        source.set(&format!("{path}/{axis}"), &number(tidy(new[axis])));
    }
}

/// Writes a body that has been moved or resized. It now stands on the `plane` with that index, or on none.
pub fn write_pose(source: &mut Source, part: Part, [old, new]: [Body; 2], plane: Option<u64>) {
    let was_on = source.get(&part.path("on")).is_some();
    write_vector(source, &part.path("position"), old.position, new.position);
    match (old.shape(), new.shape()) {
        (old, new) if old == new => {}
        (
            Shape::Box { size: old } | Shape::Wedge { size: old },
            Shape::Box { size } | Shape::Wedge { size },
        ) => write_vector(source, &part.path("shape/size"), old, size),
        (_, Shape::Sphere { radius } | Shape::Cylinder { radius, .. }) => {
            source.set(&part.path("shape/radius"), &number(radius))
        }
        _ => {}
    }
    let plane = plane.and_then(|index| source.shown(&format!("bodies/{index}/name")));
    source.put(&part.path("on"), plane.as_deref().map(quoted).as_deref());
    if face_towards(new.shape(), Vec3::y()).is_some() && (old.rotation != new.rotation || was_on) {
        // A body that stands on a plane is turned by that alone.
        let turn = new.rotation.axis_angle().filter(|(_, angle)| plane.is_none() && *angle > 1e-12);
        let turn = turn.map(|(axis, angle)| {
            format!(
                "(axis: {}, degrees: {})",
                vector(axis.map(tidy)),
                number(rounded(angle.to_degrees(), 1e-9))
            )
        });
        source.put(&part.path("rotation"), turn.as_deref());
    }
}
