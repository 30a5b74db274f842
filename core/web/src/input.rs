//! Turns the browser's keys and pointers into the presenter's.

use std::collections::BTreeMap;

use emath::{Pos2, Vec2};
use forcelab_presenter::screen::{Keystroke, Pointer, key_name};

/// A pointer that moves further than this many points before it is lifted has dragged, and not tapped.
const SLOP: f32 = 6.0;

/// The presenter zooms by a factor of e for this much of the wheel.
const SCROLL_PER_E: f32 = 333.0;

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

/// What a press of a finger or a button does.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// It goes to a game at once, and so does its drag.
    Game,
    /// It selects a body if it is lifted where it went down, and otherwise orbits.
    TapOrOrbit {
        selects: bool,
    },
    Orbit,
    Pan,
    /// It drags the measuring tools' handle with this index.
    Handle(usize),
}

struct Contact {
    id: i32,
    role: Role,
    origin: Pos2,
    place: Pos2,
}

/// The fingers and buttons that are down on the scene, and what they have done since the last frame.
#[derive(Default)]
pub struct Gestures {
    contacts: Vec<Contact>,
    pointer: Pointer,
}

impl Gestures {
    /// A second finger makes both move the camera. They orbit in a game, where one finger cannot.
    pub fn press(&mut self, id: i32, place: Pos2, role: Role) {
        self.contacts.retain(|contact| contact.id != id);
        self.contacts.push(Contact { id, role, origin: place, place });
        if self.contacts.len() > 1 {
            let both = if role == Role::Game { Role::Orbit } else { Role::Pan };
            return self.contacts.iter_mut().for_each(|contact| contact.role = both);
        }
        (self.pointer.place, self.pointer.origin) = (Some(place), Some(place));
        self.pointer.presses.extend((role == Role::Game).then_some((place, false)));
    }

    pub fn move_to(&mut self, id: i32, place: Pos2) {
        let (spread, count) = (self.spread(), self.contacts.len());
        if count < 2 {
            self.pointer.place = Some(place);
        }
        let Some(contact) = self.contacts.iter_mut().find(|contact| contact.id == id) else {
            return self.pointer.origin = Some(place);
        };
        let motion = (place - std::mem::replace(&mut contact.place, place)) / count as f32;
        let drag = match contact.role {
            Role::TapOrOrbit { .. } if place.distance(contact.origin) > SLOP => {
                return contact.role = Role::Orbit;
            }
            Role::Orbit => &mut self.pointer.right_drag,
            Role::Pan => &mut self.pointer.middle_drag,
            _ => return,
        };
        *drag = Some(drag.unwrap_or(Vec2::ZERO) + motion);
        if let Some((old, new)) = spread.zip(self.spread()) {
            self.scroll(SCROLL_PER_E * (new / old).ln());
        }
    }

    /// A press that the browser has taken for something else `is_cancelled`.
    pub fn release(&mut self, id: i32, is_cancelled: bool) {
        for contact in self.contacts.extract_if(.., |contact| contact.id == id) {
            if let (Role::TapOrOrbit { selects }, false) = (contact.role, is_cancelled) {
                self.pointer.presses.push((contact.origin, selects));
            }
        }
    }

    /// The mouse has left the scene. A finger that is lifted goes on pointing where it was.
    pub fn leave(&mut self) {
        self.pointer.place = None;
    }

    pub fn scroll(&mut self, amount: f32) {
        self.pointer.scroll += amount;
    }

    /// Where the handle with this index is being dragged to.
    pub fn handle(&self, index: usize) -> Option<Pos2> {
        let contact = self.contacts.iter().find(|contact| contact.role == Role::Handle(index));
        contact.map(|contact| contact.place)
    }

    /// Gives what has happened since the last frame.
    pub fn take(&mut self) -> Pointer {
        let next = Pointer { place: self.pointer.place, origin: self.pointer.origin, ..Pointer::default() };
        let is_down = self.contacts.iter().any(|contact| contact.role == Role::Game);
        Pointer { is_down, ..std::mem::replace(&mut self.pointer, next) }
    }

    /// The distance between two fingers.
    fn spread(&self) -> Option<f32> {
        let [first, second] = &self.contacts[..] else { return None };
        Some(first.place.distance(second.place).max(1.0))
    }
}
