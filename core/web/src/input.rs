//! Turns the browser's keys into the presenter's.

use std::collections::BTreeMap;

use forcelab_presenter::screen::{Keystroke, key_name};

/// The keys that are down, by their place on the keyboard, each with its name.
#[derive(Default)]
pub struct Keys {
    held: BTreeMap<String, String>,
    pub command: bool,
    pub shift: bool,
}

impl Keys {
    /// Takes in a keyboard event's `code` and `key`. The repeats of a held key give no stroke.
    pub fn stroke(&mut self, code: &str, key: &str, down: bool) -> Option<Keystroke> {
        let place = match code {
            "NumpadEnter" => "Enter".into(),
            code => code.trim_start_matches("Key").trim_start_matches("Arrow").replace("Digit", "Key"),
        };
        let name = if down {
            let name = key_name(&place, key.parse().ok(), self.command);
            // A Mac says nothing when a key is let go while Command is held.
            (self.command || self.held.insert(place, name.clone()).is_none()).then_some(name)?
        } else {
            self.held.remove(&place)?
        };
        Some(Keystroke { name, down, command: self.command, shift: self.shift })
    }

    /// Lets go of every key, because the page will not hear of it once the focus is elsewhere.
    pub fn release_all(&mut self) -> Vec<Keystroke> {
        let names = std::mem::take(self).held.into_values();
        names.map(|name| Keystroke { name, down: false, command: false, shift: false }).collect()
    }

    pub fn is_held_at(&self, place: &str) -> bool {
        self.held.contains_key(place)
    }

    pub fn any_held(&self) -> bool {
        !self.held.is_empty()
    }
}
