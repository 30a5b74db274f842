//! The quantities of a run, for a menu.

use forcelab_presenter::scene::bodies;
use forcelab_presenter::screen::Screen;
use forcelab_wording::text;

/// The name of each group, and the quantities in it.
pub fn of(screen: &Screen) -> Vec<(String, Vec<String>)> {
    let Some(run) = screen.playback.run() else { return Vec::new() };
    let (lab, each) = (&run.description, run.description.body_quantities().concat());
    let bodies = bodies::listed(run.frame(), screen.selected()).map(|view| {
        (view.name.to_string(), each.iter().map(|name| format!("{}.{name}", view.name)).collect())
    });
    let own =
        [(text!(menu_readouts), lab.readout_quantities()), (text!(menu_whole_scene), lab.scene_quantities())];
    own.into_iter().chain(bodies).collect()
}
