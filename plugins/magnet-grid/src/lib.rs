//! Game physics on a grid: a turn-based puzzle of magnets, rocks and walls.
//!
//! It follows force rules of its own, and not Newton's, so it has no bodies and uses no solver.
//! Start with `tick`, which has the nine phases.
//!
//! This crate is an ordinary plugin. It uses nothing of Forcelab's but the SDK.

mod board;
mod captions;
mod drawing;
mod forces;
mod game;
mod level;
mod moves;
mod pilot;
mod rules;
mod spanish;
mod tick;

use forcelab_sdk::prelude::*;

use crate::forces::Kind;
use crate::game::Game;
use crate::level::Level;
use crate::pilot::Pilot;

export!(as forcelab_entry_magnet_grid; lab: MagnetGrid);

/// The lab.
#[derive(Default)]
pub struct MagnetGrid {
    levels: Vec<Level>,
    game: Game,
    pilot: Pilot,
}

impl Lab for MagnetGrid {
    fn info(&self) -> Info {
        let mut info = Info::new("magnet-grid")
            .title("Magnet grid")
            .summary("A puzzle of magnets and rocks, with a game's own force rules to step through.")
            .notes(include_str!("notes.md"))
            .translations("es", spanish::PHRASES)
            .without_solver()
            .key("up", "W Up", "Move up")
            .key("left", "A Left", "Move left")
            .key("down", "S Down", "Move down")
            .key("right", "D Right", "Move right")
            .key("wait", "X", "Let a tick pass")
            .key("undo", "Z", "Undo")
            .key("again", "L", "Start this level again")
            .key("step_phases", "M", "Step through the phases, or stop")
            .key("next", "N Enter", "Next phase")
            .readout("level", "")
            .readout("moves", "")
            .readout("won", "yes/no");
        for label in Kind::ALL.map(Kind::label).into_iter().chain([drawing::NET]) {
            info = info.force(label, Depends::NOTHING);
        }
        info.parameters([
            Parameter::switch("autoplay", false).help("A pilot plays, with the same keys as you."),
            Parameter::switch("step_phases", false)
                .help("A move waits at each of its nine phases. M does the same."),
            Parameter::integer("first_level", 1, 1..=30).help("The level to begin with.").restarts(),
        ])
        .parameters(rules::parameters())
    }

    fn start(&mut self, world: &mut World) -> Result {
        self.levels = level::read_all(world)?;
        let first = world.params.integer("first_level") as usize;
        if first > self.levels.len() {
            return Err(
                format!("`first_level` cannot be {first}: the last level is {}.", self.levels.len()).into()
            );
        }
        self.game = Game::new(&self.levels, first - 1);
        self.report(world);
        Ok(())
    }

    fn input(&mut self, world: &mut World, input: Input) -> Result {
        if let Input::Key { name, down: true } = input {
            self.game.press(name, &self.levels, &world.scene());
        }
        self.report(world);
        Ok(())
    }

    fn update(&mut self, world: &mut World) -> Result {
        self.game.keep_up(&self.levels, &world.scene());
        if let Some(name) = self.pilot.play(&world.scene(), &self.levels[self.game.level], &self.game) {
            self.input(world, Input::Key { name, down: true })?;
        }
        self.report(world);
        Ok(())
    }

    fn draw(&self, scene: &Scene, canvas: &mut Canvas) {
        drawing::draw(scene, &self.levels[self.game.level], &self.game, canvas);
        captions::write(scene, &self.levels, &self.game, &self.pilot, canvas);
    }

    /// The levels come from the lab file, so `start` has read them.
    fn save(&self) -> Option<Vec<u8>> {
        postcard::to_stdvec(&(&self.game, &self.pilot)).ok()
    }

    fn restore(&mut self, saved: &[u8]) -> Result {
        (self.game, self.pilot) = postcard::from_bytes(saved)?;
        Ok(())
    }
}

impl MagnetGrid {
    fn report(&self, world: &mut World) {
        world.set_readout("level", self.game.level as f64 + 1.0);
        world.set_readout("moves", self.game.moves as f64);
        world.set_readout("won", self.game.is_won(&self.levels));
    }
}
