//! The stage: the part of space that a lab is about.

use forcelab_engine::geometry::Bounds;
use forcelab_labfile::View as Viewpoint;
use forcelab_sdk::{Body, Shape, Vec3};
use forcelab_sim::{Drawing, Frame};

use super::bodies::{foot, is_visible};

/// What the lab file says to frame, or else all that can be seen. A plane counts only as the place under
/// the other bodies.
pub fn stage_at(wanted: &Viewpoint, frame: &Frame) -> Bounds {
    if let Some([center, size]) = wanted.frame {
        return Bounds { low: center - size / 2.0, high: center + size / 2.0 };
    }
    let visible = || frame.bodies().map(|view| &view.body).filter(|body| is_visible(body));
    let is_plane = |body: &&Body| body.shape().is_endless();
    let solids = visible().filter(|body| !is_plane(body)).map(|body| Bounds::of(&body.into()));
    let drawings = frame.drawings.iter().filter_map(|drawing| match drawing {
        Drawing::Ring { center, radius, .. } | Drawing::Disc { center, radius, .. } => {
            Some(Bounds::at(*center).padded(*radius))
        }
        Drawing::Line { from, to, .. } => Some(Bounds::at(*from).join(Bounds::at(*to))),
        Drawing::Block { center, rotation, size, .. } => {
            Some(Bounds::of(&(&Body::cuboid(*size).at(*center).with_rotation(*rotation)).into()))
        }
        _ => None,
    });
    let things = solids.chain(drawings).reduce(Bounds::join).unwrap_or(Bounds::at(Vec3::zeros()));
    let feet = visible().filter(is_plane).map(|plane| Bounds::at(foot(plane, things.center()).0));
    let stage = feet.fold(things, Bounds::join);
    // Bodies with no walls round them need room to move in, and one body alone has no scale.
    let size = (stage.high - stage.low).norm();
    let is_walled = frame.fixed.iter().filter(|view| view.body.shape() != Shape::Point).count() >= 4;
    // A slender body, such as a beam, needs less room than a ball as long.
    let room =
        |shape: Shape| (9.0 * shape.inner_radius()).clamp(shape.outer_radius(), 3.0 * shape.outer_radius());
    let widest = visible().filter(|body| !body.fixed).map(|body| room(body.shape())).fold(0.0, f64::max);
    match size {
        _ if is_walled => stage,
        0.0 => stage.padded(1.0),
        _ => stage.padded((0.35 * size).max(widest)),
    }
}
