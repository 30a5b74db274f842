//! The status line and the banner.

use forcelab_sdk::prelude::*;

use crate::game::Game;
use crate::level::Level;
use crate::pilot::Pilot;
use crate::tick::PHASES;

const PHASE_TEXTS: [&str; PHASES as usize] = [
    "Clear all forces.",
    "Join each magnet to its neighbours of the opposite colour, and find the groups.",
    "Add the player's input.",
    "Sum the fields. A magnet feels those from outside its group.",
    "Pass forces along the joins, weaker at each.",
    "Pass each net force to the piece in its way, again and again.",
    "The net force so far gives the cell that each piece wishes for.",
    "Walls answer with normal forces, one axis at a time.",
    "Combine the forces by source. What normal forces cancel sets the friction.",
];

pub fn write(scene: &Scene, levels: &[Level], game: &Game, pilot: &Pilot, canvas: &mut Canvas) {
    let level = &levels[game.level];
    if let Some(tick) = game.under_way() {
        let next = if tick.phase < PHASES { "goes on" } else { "makes the move" };
        let text = PHASE_TEXTS[usize::from(tick.phase) - 1];
        return canvas.status(&format!("Phase {} of {PHASES}: {text}  N {next}.", tick.phase));
    }
    let is_piloted = scene.params.switch("autoplay");
    let advice = if game.is_won(levels) {
        canvas.banner(&format!("Solved in {} moves!", game.moves));
        "Press G to play again."
    } else if level.board.is_solved(&game.places) {
        canvas.banner("Level solved!");
        ""
    } else if is_piloted && pilot.has_given_up {
        "The pilot has given up: this level is too hard for it, or cannot be won."
    } else if is_piloted {
        "The pilot is playing."
    } else if scene.params.switch("step_phases") {
        "Make a move to step through its phases. M goes back to plain play."
    } else if level.hint.is_empty() {
        "Bring the piece in the green ring to the goal. Z undoes."
    } else {
        &level.hint
    };
    canvas.status(&format!("{} ({} of {}). {advice}", level.name, game.level + 1, levels.len()));
}
