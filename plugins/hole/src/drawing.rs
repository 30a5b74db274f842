//! What is seen besides the bodies: the fence, the rim and the score.

use std::f64::consts::TAU;

use forcelab_sdk::libm;
use forcelab_sdk::prelude::*;

use crate::controls::Controls;
use crate::game::Game;
use crate::{arena, measures};

const RIM: Color = Color::hex(0xffb400);

pub fn draw(scene: &Scene, game: &Game, controls: &Controls, canvas: &mut Canvas) {
    let hole = game.hole(scene);
    arena::draw_fence(canvas);
    // A click on the ground starts a drag. One on a body still selects it.
    canvas.hotspot(-Vec3::y() * 4.0 * arena::REACH, 8.0 * arena::REACH);

    let on_rim = |corner: u8| {
        let angle = TAU * f64::from(corner) / 48.0;
        hole.center + vec3(hole.radius * libm::cos(angle), 0.02, hole.radius * libm::sin(angle))
    };
    (0..48).for_each(|corner| canvas.line(on_rim(corner), on_rim(corner + 1), 3.0, RIM));
    if let Some(place) = controls.dragged_to.filter(|place| (place - hole.center).norm() > hole.radius) {
        canvas.ring(place, Vec3::y(), 0.15, RIM);
    }
    canvas.status(&status(scene, game));
    match game.cleared_at {
        Some(time) if game.is_won() => canvas.banner(&format!("All swallowed in {time:.0} s!")),
        Some(_) => canvas.banner(&format!("Stage {} cleared!", game.stage + 1)),
        None => {}
    }
}

fn status(scene: &Scene, game: &Game) -> String {
    let (hole, left) = (game.hole(scene), scene.moving());
    let fits = |body: &Body| measures::girth(body) < hole.radius;
    let advice = if game.is_won() {
        "Press G to play again."
    } else if game.cleared_at.is_some() {
        "The hole starts small again."
    } else if left.iter().any(|body| hole.is_on_rim(body) && !fits(body)) {
        "Too large! X spits it out."
    } else if !left.iter().any(fits) && left.iter().all(|body| measures::top(body) > 0.0) {
        "Nothing that is left fits the hole."
    } else if scene.params.switch("autoplay") {
        "The pilot is playing."
    } else if left.iter().any(|body| hole.is_on_rim(body) && body.velocity.norm() < 0.1) {
        "Stuck? X spits it out."
    } else {
        "Drag the hole, or use W A S D. Small things first."
    };
    format!(
        "{} ({} of {}): {} left. {advice}",
        game.stages[game.stage],
        game.stage + 1,
        game.stages.len(),
        left.len()
    )
}
