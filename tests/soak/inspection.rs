//! What must hold of every frame, in any lab.

use forcelab_sdk::{Body, Vec3};
use forcelab_sim::{BodyView, Description, Frame, JointView};

/// The first thing that is wrong with a frame. Rapier lets a fast ball sink into a wall for a step
/// before it bounces, so a body has escaped only if it was in that wall in the frame `before` too.
pub fn inspect(lab: &Description, before: &Frame, frame: &Frame) -> Result<(), String> {
    if !(frame.totals.energy() + frame.statistics.lost.total()).is_finite() {
        return Err("the energy is not finite".into());
    }
    let arena = arena(lab, frame);
    for BodyView { name, body, forces, .. } in &frame.moving {
        let sum = body.position + body.velocity + body.spin + forces.iter().sum::<Vec3>();
        let is_inside = |wall: &&BodyView| {
            let holds = |body: &Body| wall.body.distance_to(body.position).0 < 0.0;
            // Two bodies that a bearing joins do not collide.
            let joins = |joint: &JointView| {
                joint.kind().is_bearing() && [name, &wall.name].iter().all(|it| joint.between.contains(it))
            };
            !frame.joints.iter().any(joins)
                && holds(body)
                && before.body(name).is_some_and(|earlier| holds(&earlier.body))
        };
        let can_collide = body.shape().outer_radius() > 0.0 && !lab.solvers.is_empty();
        if !sum.sum().is_finite() {
            return Err(format!("`{name}` is not finite"));
        } else if let Some(wall) = frame.fixed.iter().filter(|_| can_collide).find(is_inside) {
            return Err(format!("the centre of `{name}` stays inside `{}`", wall.name));
        } else if can_collide
            && arena.is_some_and(|[low, high]| !(low < body.position && body.position < high))
        {
            return Err(format!("`{name}` has left the arena, and is at {:?}", body.position));
        }
    }
    Ok(())
}

/// The corners of a box that holds a game: its walls or its view, and half as much again on each side.
/// In other labs a body may rightly fly off, and so may a point, which no wall holds.
fn arena(lab: &Description, frame: &Frame) -> Option<[Vec3; 2]> {
    let walls = frame.fixed.iter().map(|view| view.body).filter(|body| !body.shape().is_endless());
    let framed = lab.view.frame.iter().flat_map(|[center, size]| [center - size / 2.0, center + size / 2.0]);
    let corners = walls.map(|body| [body.position; 2]).chain(framed.map(|corner| [corner; 2]));
    let [low, high] = corners.reduce(|[low, high], [point, _]| [low.inf(&point), high.sup(&point)])?;
    let margin = (high - low).max() / 2.0;
    (!lab.plugins.is_empty()).then(|| [low.add_scalar(-margin), high.add_scalar(margin)])
}
