//! The stages are the lab file's `scenes`, in its order.

use forcelab_sdk::prelude::*;

use crate::{arena, measures};

/// The names of the stages. All are checked now, so that none stops a game half-way.
pub fn read(world: &mut World) -> Result<Vec<String>> {
    let names = world.scene_names();
    if names.is_empty() {
        return Err(r#"it has no stages. Add one, as in `scenes: { "stage 1": (bodies: [...]) }`."#.into());
    }
    for name in &names {
        let bodies = world.peek_scene(name)?;
        if let Some((index, [cause, remedy])) =
            bodies.iter().enumerate().find_map(|(index, body)| Some((index, fault_in(body)?)))
        {
            return Err(world.scene_error(name, Some(index), &format!("in `{name}`, {cause}"), &remedy));
        } else if bodies.iter().all(|body| body.fixed) {
            let cause = format!("`{name}` has nothing to swallow");
            return Err(world.scene_error(name, None, &cause, "Add a sphere or a box that is not fixed."));
        }
    }
    Ok(names)
}

/// What is wrong with a body, and the remedy.
fn fault_in(body: &Body) -> Option<[String; 2]> {
    let (shape, depth) = (body.shape(), -measures::bottom(body));
    let kind = shape.name();
    Some(if !matches!(shape, Shape::Sphere { .. } | Shape::Box { .. }) {
        [
            format!("there is a {kind}"),
            "A stage has only spheres and boxes. The lab adds the ground and the walls.".into(),
        ]
    } else if !arena::holds(body) {
        [
            format!("this {kind} is not inside the arena"),
            format!("Keep all of it within {} m of the middle.", arena::REACH),
        ]
    } else if !body.fixed && depth > 0.01 * shape.inner_radius() {
        let height = body.position.y + depth;
        [
            format!("this {kind} starts in the ground"),
            format!("The ground is at y = 0, so give its `position` a y of at least {height:.3}."),
        ]
    } else {
        return None;
    })
}
