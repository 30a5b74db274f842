//! The keys: those that every lab has, and those that one lab declares.

use egui::Ui;
use forcelab_labfile::Flat;
use forcelab_sim::{Action, Control, ParameterView};

use super::filing::Purpose;
use super::side::{TABS, Tab};
use super::{Exit, LabScreen};
use crate::events::{Events, Keystroke};
use crate::files;

/// For the help. Those of the theme, of full screen and of leaving belong to the window, and the rest
/// are answered below.
pub const HELP: [(&str, &str); 21] = [
    ("P  Space", "Play or pause"),
    (",  .", "Step back, or forward"),
    ("R", "Reset"),
    ("G", "New game"),
    ("B", "Swap to the next solver"),
    ("K", "Split: compare solvers from here"),
    ("F", "Force arrows"),
    ("T", "Trails"),
    ("O", "Select the next body"),
    ("J", "3D, side or top view"),
    ("I", "Start or stop the stopwatch"),
    ("Y", "Record a trial"),
    ("F1 to F10", "The side panel's pages"),
    ("Tab  Enter", "Go to a control, and use it"),
    ("Ctrl + Z  Y", "Undo, or redo, an edit"),
    ("Ctrl + S  O  N", "Save, open, new scene"),
    ("Ctrl + P", "Projector: large text"),
    ("Ctrl + D", "Dark or light"),
    ("V", "Full screen"),
    ("H", "This help"),
    ("Q  Ctrl + Q", "Leave"),
];

/// A lab cannot take these for itself.
const RESERVED: [&str; 6] = ["H", "G", "P", "F", "V", "Q"];

impl LabScreen {
    /// Saving, leaving and turning the page wait until the last letter is in its field, and then end the
    /// typing, so that it counts. Returns the keys that are to be answered once the fields have been shown.
    pub(super) fn end_typing(&mut self, ui: &Ui, events: &Events) -> Vec<Keystroke> {
        if self.is_typing(ui) && !self.filing.is_asking() {
            self.held_back.extend(events.keystrokes.iter().filter(|stroke| ends_typing(stroke)).cloned());
        }
        if self.held_back.is_empty() && !self.filing.wants_to_leave() {
            return Vec::new();
        }
        ui.ctx().request_repaint();
        if events.has_unread_keys {
            return Vec::new();
        }
        ui.memory_mut(|memory| memory.stop_text_input());
        std::mem::take(&mut self.held_back)
    }

    pub(super) fn answer_keys(&mut self, ui: &Ui, strokes: &[Keystroke], is_typing: bool) {
        let is_free = |stroke: &&Keystroke| !(is_typing && stroke.down);
        for Keystroke { name, down, command, shift } in strokes.iter().filter(is_free) {
            let has_focus = ui.memory(|memory| memory.focused().is_some());
            if let Some((tab, _)) = page_of(name).and_then(|page| TABS.get(page)).filter(|_| *down) {
                self.open_tab(*tab);
                ui.memory_mut(|memory| {
                    memory.focused().into_iter().for_each(|id| memory.surrender_focus(id))
                });
                continue;
            } else if *down && *command {
                self.command(name, *shift);
                continue;
            }
            // A control that has the focus takes these.
            if *down
                && has_focus
                && ["Space", "Enter", "Left", "Right", "Up", "Down"].contains(&name.as_str())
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

    /// A key with Ctrl.
    fn command(&mut self, name: &str, shift: bool) {
        match (name, shift) {
            ("S", false) => self.save(),
            ("S", true) => self.ask_where(Purpose::Lab),
            ("O", _) => self.ask_where(Purpose::Open),
            ("N", _) => self.leave(Exit::To(Box::new(files::empty_scene()))),
            ("Z", forward) => self.undo(forward),
            ("Y", _) => self.undo(true),
            _ => {}
        }
    }

    /// With nothing in focus, Tab goes to the side panel's page, which is where the work is.
    pub(super) fn steer_focus(&self, ui: &Ui) {
        let is_tab = ui.input(|input| input.key_pressed(egui::Key::Tab) && !input.modifiers.shift);
        if let Some(last_tab) = self.last_tab.filter(|_| {
            is_tab
                && self.shows_side
                && !self.filing.is_asking()
                && !self.shows_help
                && self.playback.stopped.is_none()
                && self.playback.offer.is_none()
        }) {
            ui.memory_mut(|memory| {
                if memory.focused().is_none() {
                    memory.request_focus(last_tab);
                }
            });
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
            _ => drop(self.playback.send(Action::Key { name, down })),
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
            (",", _) => playback.step_through_frames(-1),
            ("Y", _) => self.record_trial(),
            ("O", _) => self.select_next(),
            // A Mac's key for deleting is Backspace.
            ("Delete" | "Backspace", _) if self.tab == Tab::Edit => self.delete_part(),
            ("I", Some(view)) => {
                view.tools.stopwatch = true;
                self.stopwatch.toggle(playback.time());
            }
            ("J", Some(view)) => {
                let next = [None, Some(Flat::Side), Some(Flat::Top), None]
                    .into_iter()
                    .skip_while(|side| *side != view.flat())
                    .nth(1);
                view.set_flat(next.flatten(), self.aspect);
            }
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

    /// After the last comes none. Fixed bodies are passed over, unless they can be edited.
    fn select_next(&mut self) {
        let (Some(run), Some(view)) = (self.playback.run(), &mut self.view) else { return };
        let after = view.selection(run.frame()).map(|view| view.order);
        let bodies = run
            .frame()
            .bodies()
            .filter(|view| (!view.body.fixed || self.tab == Tab::Edit) && Some(view.order) > after);
        view.selected = bodies.min_by_key(|view| view.order).map(|view| view.body.id);
        self.note_selection();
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

fn ends_typing(Keystroke { name, down, command, .. }: &Keystroke) -> bool {
    *down && (page_of(name).is_some() || (*command && ["S", "O", "N"].contains(&name.as_str())))
}

/// The index of the page that a function key opens.
fn page_of(key: &str) -> Option<usize> {
    key.strip_prefix('F')?.parse::<usize>().ok()?.checked_sub(1)
}
