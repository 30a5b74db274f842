//! The keys: those that every lab has, and those that one lab declares.

use egui::Ui;
use forcelab_sim::{Action, Control, ParameterView};

use super::LabScreen;

use crate::events::{Events, Keystroke};

/// For the help. `Q` and `V` belong to the window, and the rest are answered below.
pub const HELP: [(&str, &str); 11] = [
    ("P  Space", "Play or pause"),
    (".", "Take one step"),
    ("R", "Reset"),
    ("G", "New game"),
    ("B", "Swap to the next solver"),
    ("K", "Split: compare solvers from here"),
    ("F", "Force arrows"),
    ("T", "Trails"),
    ("V", "Full screen"),
    ("H", "This help"),
    ("Q", "Leave"),
];

/// A lab cannot take these for itself.
const RESERVED: [&str; 6] = ["H", "G", "P", "F", "V", "Q"];

impl LabScreen {
    pub(super) fn answer_keys(&mut self, ui: &Ui, events: &Events, is_typing: bool) {
        for Keystroke { name, down } in events.keystrokes.iter().filter(|stroke| !(is_typing && stroke.down))
        {
            // On a focused button, these are a click.
            if *down
                && ["Space", "Enter"].contains(&name.as_str())
                && ui.memory(|memory| memory.focused().is_some())
            {
                continue;
            }
            match self.lab_key(name) {
                Some(name) => self.press(name, *down),

                None if *down => self.shortcut(name),
                None => {}
            }
        }
    }

    /// A lab's key flips the switch that it is named after, or else goes to the lab.
    fn press(&mut self, name: String, down: bool) {
        let mut parameters = self.playback.run().into_iter().flat_map(|run| &run.description.parameters);
        match parameters.find(|parameter| parameter.name == name).cloned() {
            Some(switch @ ParameterView { control: Control::Switch(on), .. }) if down => {
                self.playback.set(ParameterView { control: Control::Switch(!on), ..switch });
            }
            Some(ParameterView { control: Control::Switch(_), .. }) => {}
            _ => self.playback.send(Action::Key { name, down }),
        }
    }

    /// What the lab calls this key, if it wants it.
    fn lab_key(&self, typed: &str) -> Option<String> {
        let is_flying = self.view.as_ref().is_some_and(|view| view.camera.is_flying);
        if RESERVED.contains(&typed) || (is_flying && ["W", "A", "S", "D", "N", "C"].contains(&typed)) {
            return None;
        }
        let mut keys = self.playback.run().into_iter().flat_map(|run| &run.description.keys);
        keys.find(|key| key.keys.iter().any(|key| key.eq_ignore_ascii_case(typed)))
            .map(|key| key.name.clone())
    }

    fn shortcut(&mut self, name: &str) {
        let playback = &mut self.playback;
        match (name, &mut self.view) {
            ("P" | "Space", _) => playback.toggle_pause(),
            (".", _) => playback.step(),
            ("R", _) => playback.restart(),
            ("G", _) => playback.new_game(),
            ("B", _) => playback.next_solver(),
            ("K", _) => self.split_here(),
            ("H", _) => self.shows_help = !self.shows_help,
            ("N", _) => self.steering.no_clip = !self.steering.no_clip,
            ("C", _) => self.toggle_flight(),
            ("F", Some(view)) => view.layers.forces = !view.layers.forces,
            ("T", Some(view)) => view.layers.trails = !view.layers.trails,
            ("Home", Some(view)) => view.frame(self.aspect),
            ("Escape", _) if self.shows_help => self.shows_help = false,
            ("Escape", Some(view)) if view.camera.is_flying => self.toggle_flight(),
            ("Escape", Some(view)) => view.selected = None,
            _ => {}
        }
    }

    pub(super) fn toggle_flight(&mut self) {
        let Some(view) = &mut self.view else { return };
        if view.camera.is_flying {
            view.frame(self.aspect);
        } else {
            view.camera.take_off(view.size());
        }
    }
}
