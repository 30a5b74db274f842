//! Decides which keys belong to egui's controls, and gives the rest to the screen.

use egui::Ui;
use forcelab_presenter::screen::{Keystroke, Page, Screen};

use super::filing::Filing;
use crate::events::Events;

#[derive(Default)]
pub struct Keyboard {
    was_typing: bool,
    /// The keys that wait for the typing to end.
    held_back: Vec<Keystroke>,
}

impl Keyboard {
    pub fn is_typing(&self, ui: &Ui) -> bool {
        // Escape has ended the typing by now, but still belongs to it.
        ui.ctx().text_edit_focused() || self.was_typing
    }

    pub fn end_frame(&mut self, ui: &Ui) {
        self.was_typing = ui.ctx().text_edit_focused();
    }

    /// Saving, leaving and turning the page wait until the last letter is in its field, and then end the
    /// typing, so that it counts. Returns the keys that are to be answered once the fields have been shown.
    pub fn end_typing(&mut self, ui: &Ui, events: &Events, filing: &Filing) -> Vec<Keystroke> {
        if self.is_typing(ui) && !filing.is_asking() {
            self.held_back.extend(events.keystrokes.iter().filter(|stroke| ends_typing(stroke)).cloned());
        }
        if self.held_back.is_empty() && !filing.wants_to_leave() {
            return Vec::new();
        }
        ui.ctx().request_repaint();
        if events.has_unread_keys {
            return Vec::new();
        }
        ui.memory_mut(|memory| memory.stop_text_input());
        std::mem::take(&mut self.held_back)
    }
}

pub fn answer(ui: &Ui, screen: &mut Screen, strokes: &[Keystroke], is_typing: bool) {
    for stroke @ Keystroke { name, down, .. } in strokes {
        let focused = ui.memory(|memory| memory.focused());
        let is_for_control =
            focused.is_some() && ["Space", "Enter", "Left", "Right", "Up", "Down"].contains(&name.as_str());
        if *down && (is_typing || is_for_control) {
            continue;
        } else if let Some(id) = focused.filter(|_| *down && Page::of_key(name).is_some()) {
            ui.memory_mut(|memory| memory.surrender_focus(id));
        }
        screen.answer_key(stroke);
    }
}

fn ends_typing(Keystroke { name, down, command, .. }: &Keystroke) -> bool {
    *down && (Page::of_key(name).is_some() || (*command && ["S", "O", "N"].contains(&name.as_str())))
}
