//! The growing hole: move a hole in the ground, and whatever falls in makes it larger.
//!
//! This crate is an ordinary plugin. It uses nothing of Forcelab's but the SDK.

mod arena;
mod controls;
mod drawing;
mod game;
mod measures;
mod pilot;
mod spanish;
mod stages;

use forcelab_sdk::prelude::*;

use crate::controls::Controls;
use crate::game::Game;
use crate::pilot::Pilot;

export!(as forcelab_entry_hole; lab: Hole);

/// The lab.
#[derive(Default)]
pub struct Hole {
    game: Game,
    controls: Controls,
    pilot: Pilot,
}

impl Lab for Hole {
    fn info(&self) -> Info {
        let info = Info::new("hole")
            .title("Growing hole")
            .summary(
                "Move a hole in the ground. Whatever falls in makes it larger, until it swallows a town.",
            )
            .notes(include_str!("notes.md"))
            .translations("es", spanish::PHRASES);
        Joystick::declare(info, ["W Up", "A Left", "S Down", "D Right"], "Move the hole")
            .key("spit", "X", "Spit out whatever is stuck in the hole")
            .readout("stage", "")
            .readout("radius", "m")
            .readout("swallowed", "")
            .readout("won", "yes/no")
            .force("drag", Depends::VELOCITY)
            .parameters(parameters())
    }

    fn start(&mut self, world: &mut World) -> Result {
        self.game = Game::start(world)?;
        Ok(())
    }

    fn input(&mut self, world: &mut World, input: Input) -> Result {
        match input {
            Input::Key { name: "spit", down: true } => self.game.spit(world),
            input => self.controls.answer(input),
        }
        Ok(())
    }

    fn update(&mut self, world: &mut World) -> Result {
        for input in self.pilot.play(&world.scene(), &self.game) {
            self.input(world, input)?;
        }
        let wish = self.controls.wish(self.game.hole(&world.scene()).center, world.params.number("speed"));
        self.game.play(world, wish)
    }

    /// F = −m·γ·v. Friction alone would let a ball roll for ever.
    fn forces(&self, scene: &Scene, forces: &mut Forces) {
        let rate = scene.params.number("drag");
        for (body, force) in scene.moving().iter().zip(forces.labelled("drag")) {
            *force -= body.mass * rate * body.velocity;
        }
    }

    fn draw(&self, scene: &Scene, canvas: &mut Canvas) {
        drawing::draw(scene, &self.game, &self.controls, canvas);
    }

    fn save(&self) -> Option<Vec<u8>> {
        postcard::to_stdvec(&(&self.game, &self.controls, &self.pilot)).ok()
    }

    fn restore(&mut self, saved: &[u8]) -> Result {
        (self.game, self.controls, self.pilot) = postcard::from_bytes(saved)?;
        Ok(())
    }
}

fn parameters() -> Vec<Parameter> {
    let number = Parameter::number;
    vec![
        Parameter::switch("autoplay", false).help("A pilot plays, by dragging as you would."),
        number("speed", 3.0, 0.2..=8.0).unit("m/s").help("The hole's top speed."),
        number("growth", 0.6, 0.0..=2.0)
            .help("The share of a body's cross-section that is added to the hole's area."),
        number("drag", 0.4, 0.0..=2.0).unit("/s").help("γ in F = −m·γ·v, which lets a ball come to rest."),
        Parameter::integer("first_stage", 1, 1..=20).help("The stage to begin with.").restarts(),
        number("start_radius", 0.35, 0.05..=3.0)
            .unit("m")
            .help("The hole's radius as each stage begins.")
            .restarts(),
        number("bounce", 0.45, 0.0..=1.0).help("The restitution of the ground and the walls.").restarts(),
        number("friction", 0.5, 0.0..=1.0).help("The friction of the ground.").restarts(),
    ]
}
