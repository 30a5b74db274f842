//! The keys that every lab has, and the keys that one lab declares.

use forcelab_labfile::Flat;
use forcelab_sim::{Action, Control, ParameterView};

use super::cursor::ARROW_KEYS;
use super::{Page, Purpose, Screen, ShellRequest};

/// A lab cannot take these keys for itself.
const RESERVED: [&str; 6] = ["H", "G", "P", "F", "V", "Q"];

/// A flying camera takes these keys from the lab.
const FLYING: [&str; 6] = ["W", "A", "S", "D", "N", "C"];

/// A key that went down or up.
#[derive(Clone)]
pub struct Keystroke {
    /// The key's name as the user would give it, such as "H", "+", "Space" or "Left".
    pub name: String,
    /// Whether it went down.
    pub down: bool,
    /// Whether Ctrl, or Command, was held.
    pub command: bool,
    /// Whether Shift was held.
    pub shift: bool,
}

impl Screen {
    /// Answers a key that no control of the shell has taken.
    pub fn answer_key(&mut self, Keystroke { name, down, command, shift }: &Keystroke) {
        match (Page::of_key(name), self.lab_key(name)) {
            (Some(page), _) if *down => self.open_page(page),
            _ if *down && *command => self.command(name, *shift),
            (_, Some(name)) => self.press(name, *down),
            _ if *down => self.shortcut(name, *shift),
            _ => {}
        }
    }

    /// Answers a key with Ctrl.
    fn command(&mut self, name: &str, shift: bool) {
        match (name, shift) {
            ("S", false) => self.requests.push(ShellRequest::Save),
            ("S", true) => self.requests.push(ShellRequest::Choose(Purpose::Lab)),
            ("O", _) => self.requests.push(ShellRequest::Choose(Purpose::Open)),
            ("N", _) => self.requests.push(ShellRequest::NewScene),
            _ if self.has_mystery() => {}
            ("C", _) if self.layout.is_editing() => self.editor.copy(),
            ("V", _) if self.layout.is_editing() => self.editor.paste(&mut self.playback, self.view.as_ref()),
            ("Z", forward) => self.editor.undo(&mut self.playback, forward),
            ("Y", _) => self.editor.undo(&mut self.playback, true),
            _ => {}
        }
    }

    /// What the lab calls this key, if the lab wants it.
    pub(super) fn lab_key(&self, typed: &str) -> Option<String> {
        let is_flying = self.view.as_ref().is_some_and(|view| view.camera.is_flying);
        if RESERVED.contains(&typed) || (is_flying && FLYING.contains(&typed)) {
            return None;
        }
        let mut keys = self.playback.run()?.description.keys.iter();
        keys.find(|key| key.keys.iter().any(|key| key.eq_ignore_ascii_case(typed)))
            .map(|key| key.name.clone())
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

    fn shortcut(&mut self, name: &str, shift: bool) {
        if let Some((_, way)) = ARROW_KEYS.into_iter().find(|(key, _)| *key == name) {
            return self.move_cursor(way, shift);
        }
        let (playback, layout) = (&mut self.playback, &mut self.layout);
        match (name, &mut self.view) {
            ("P" | "Space", _) => playback.toggle_pause(),
            (".", _) => playback.step(),
            (",", _) => playback.step_through_frames(-1),
            ("R", _) => playback.restart(),
            ("G", _) => playback.new_game(),
            ("B", _) => playback.next_solver(),
            ("K", _) => self.split_here(),
            ("Y", _) => self.record_trial(),
            ("O", _) => self.select_next(),
            ("E", _) => self.point_at_next(shift),
            ("Enter", _) => self.toggle_hold(),
            // A Mac's key for deleting is Backspace.
            ("Delete" | "Backspace", _) if layout.page == Page::Edit => self.delete_part(),
            ("H", _) => layout.shows_help = !layout.shows_help,
            ("N", _) => self.steering.no_clip = !self.steering.no_clip,
            ("I", Some(view)) => {
                view.tools.stopwatch = true;
                self.stopwatch.toggle(playback.time());
            }
            ("J", Some(view)) => view.set_flat(match view.flat() {
                None => Some(Flat::Side),
                Some(Flat::Side) => Some(Flat::Top),
                Some(Flat::Top) => None,
            }),
            ("C", Some(view)) => view.toggle_flight(),
            ("F", Some(view)) => view.layers.forces = !view.layers.forces,
            ("T", Some(view)) => view.layers.trails = !view.layers.trails,
            ("Home", Some(view)) => view.frame(),
            ("Escape", _) if layout.shows_help => layout.shows_help = false,
            ("Escape", _) if self.cursor.is_some() => self.put_cursor_away(),
            ("Escape", Some(view)) if view.camera.is_flying => view.toggle_flight(),
            ("Escape", Some(view)) => view.selected = None,
            _ => {}
        }
    }
}

/// A key goes by what it types, so that the help is true on any layout. But it goes by its `place` on a
/// US keyboard if it is one of the four that move, a digit, or types a letter of another alphabet.
/// Places are named as "A", "Key1", "Left" and "Period" are.
pub fn key_name(place: &str, typed: Option<char>, command: bool) -> String {
    let digit = place.strip_prefix("Key").filter(|digit| digit.len() == 1);
    match (typed, digit) {
        _ if !command && ["W", "A", "S", "D"].contains(&place) => place.into(),
        // Some systems give Ctrl with a letter as a control character.
        (Some(code @ '\u{1}'..='\u{1a}'), _) if command && place.len() == 1 => {
            char::from(b'@' + code as u8).into()
        }
        (Some(sign @ ('+' | '-' | '=' | '/')), _) => sign.into(),
        (_, Some(digit)) => digit.into(),
        (Some(typed), _) if typed.is_ascii_graphic() => typed.to_ascii_uppercase().into(),
        _ => [("Period", "."), ("Comma", ",")]
            .iter()
            .find(|(known, _)| *known == place)
            .map_or(place, |(_, sign)| sign)
            .into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_keep_their_meaning_on_french_german_and_russian_layouts() {
        let cases = [
            ("A", 'q', false, "A"),
            ("W", 'z', true, "Z"),
            ("Key1", '&', false, "1"),
            ("Key6", '-', false, "-"),
            ("M", ',', false, ","),
            ("Y", '\u{1a}', true, "Z"),
            ("RBracket", '+', false, "+"),
            ("P", 'з', false, "P"),
            ("Period", 'ю', false, "."),
            ("S", 'ы', true, "S"),
        ];
        for (place, typed, command, name) in cases {
            assert_eq!(key_name(place, Some(typed), command), name, "{place}");
        }
    }
}
