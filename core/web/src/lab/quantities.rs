//! The quantities of a run, for a menu.

use forcelab_presenter::plots::{Group, quantities};
use forcelab_presenter::screen::Screen;

pub fn of(screen: &Screen) -> Vec<Group> {
    screen.playback.run().map(|run| quantities(run, screen.selected())).unwrap_or_default()
}
