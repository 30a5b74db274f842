//! The electric-force maze: steer charged balls into the goal by switching the rings above them.
//!
//! This crate is an ordinary plugin. It uses nothing of Forcelab's but the SDK.

mod drawing;
mod game;
mod laws;
mod maze;
mod pilot;
mod spanish;
mod stage;

use forcelab_sdk::prelude::*;

use crate::game::Game;
use crate::pilot::Pilot;
use crate::stage::Stage;

export!(as forcelab_entry_magnets; lab: Magnets);

/// The lab.
#[derive(Default)]
pub struct Magnets {
    stage: Stage,
    game: Game,
    pilot: Pilot,
}

impl Lab for Magnets {
    fn info(&self) -> Info {
        Info::new("magnets")
            .title("Magnet maze")
            .summary("Steer charged balls through a maze by switching the rings above it.")
            .notes(include_str!("notes.md"))
            .translations("es", spanish::PHRASES)
            .key("north", "+ =", "Set the marked ring to north")
            .key("south", "-", "Set the marked ring to south")
            .key("off", "0", "Switch the marked ring off")
            .key("field_lines", "L", "Show or hide field lines")
            .key("textures", "U", "Switch textures")
            .readout("balls", "")
            .readout("captured", "")
            .readout("won", "yes/no")
            .force("coulomb", Depends::POSITION)
            .force("attraction", Depends::POSITION)
            .force("drag", Depends::VELOCITY)
            .force("goal", Depends::POSITION | Depends::VELOCITY)
            .parameters(parameters())
    }

    fn start(&mut self, world: &mut World) -> Result {
        self.stage = Stage::build(world);
        self.game = Game::start(world, &self.stage)?;
        Ok(())
    }

    fn input(&mut self, world: &mut World, input: Input) -> Result {
        self.game.answer(world, &self.stage, input);
        Ok(())
    }

    fn update(&mut self, world: &mut World) -> Result {
        if world.params.switch("autoplay") {
            for input in self.pilot.play(&world.scene(), &self.stage, &self.game) {
                self.game.answer(world, &self.stage, input);
            }
        }
        self.game.capture(world, &self.stage);
        Ok(())
    }

    fn forces(&self, scene: &Scene, forces: &mut Forces) {
        laws::forces(scene, &self.stage, &self.game, forces);
    }

    fn potential(&self, scene: &Scene) -> f64 {
        laws::potential(scene, &self.stage, &self.game)
    }

    fn draw(&self, scene: &Scene, canvas: &mut Canvas) {
        drawing::draw(scene, &self.stage, &self.game, canvas);
    }

    /// The stage follows from the seed and the parameters, so `start` has rebuilt it.
    fn save(&self) -> Option<Vec<u8>> {
        postcard::to_stdvec(&(&self.game, &self.pilot)).ok()
    }

    fn restore(&mut self, saved: &[u8]) -> Result {
        (self.game, self.pilot) = postcard::from_bytes(saved)?;
        Ok(())
    }
}

fn parameters() -> Vec<Parameter> {
    let (number, integer) = (Parameter::number, Parameter::integer);
    vec![
        Parameter::switch("autoplay", false).help("A pilot plays, with the same pointer and keys as you."),
        Parameter::switch("field_lines", false)
            .help("Show the field of the rings and balls. L does the same."),
        number("ring_charge", 60.0, 0.0..=150.0).unit("µC").help("Q, the charge of a ring that is on."),
        number("ball_charge", 1.0, 0.1..=5.0).unit("µC").help("q, the charge of a north or south ball."),
        number("neutral_charge", 1.0, 0.0..=5.0)
            .unit("µC")
            .help("q₀, how strongly a neutral ball is drawn to any charge."),
        number("drag", 0.15, 0.0..=1.0).unit("kg/s").help("b in F = −b·v, which lets a ball come to rest."),
        Parameter::choice("layout", "maze", &["maze", "ice rink"])
            .help("The rink has no maze, rings, goal or friction: the balls feel only each other.")
            .restarts(),
        integer("maze_size", 5, 2..=40)
            .help("The number of cells along each side. A cell is 1 m wide.")
            .restarts(),
        integer("north_balls", 2, 0..=6).help("How many north (+) balls there are.").restarts(),
        integer("south_balls", 1, 0..=6).help("How many south (−) balls there are.").restarts(),
        integer("neutral_balls", 1, 0..=6).help("How many neutral balls there are.").restarts(),
        number("wall_height", 0.35, 0.2..=1.0)
            .unit("m")
            .help("The rings hover higher over higher walls.")
            .restarts(),
        number("wall_thickness", 0.08, 0.01..=0.3)
            .unit("m")
            .help("Thick walls leave narrow passages.")
            .restarts(),
        number("bounce", 0.6, 0.0..=1.0).help("The coefficient of restitution.").restarts(),
    ]
}
