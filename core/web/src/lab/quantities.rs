//! The quantities of a run, for a menu.

use forcelab_presenter::plots::{Group, quantities};
use forcelab_presenter::screen::Screen;

/// The name of each group, and the quantities in it.
pub fn of(screen: &Screen) -> Vec<(String, Vec<String>)> {
    let Some(run) = screen.playback.run() else { return Vec::new() };
    let names = |Group { title, prefix, rows }| {
        (title, rows.concat().iter().map(|name: &String| format!("{prefix}{name}")).collect())
    };
    quantities(run, screen.selected()).into_iter().map(names).collect()
}
