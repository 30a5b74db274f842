//! Tells taps, drags and pinches apart, for a mouse and for fingers.

use emath::{Pos2, Vec2};

use crate::editor::Handle;

/// A pointer that moves further than this many points before it is lifted has dragged, and not tapped.
const SLOP: f32 = 4.0;

/// The camera zooms by a factor of e for this much of the wheel.
const SCROLL_PER_E: f32 = 333.0;

/// A button of the mouse. A finger is the main one.
#[derive(Clone, Copy, PartialEq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Button {
    Main,
    Middle,
    Right,
}

/// Something in the scene that the pointer has taken hold of.
#[derive(Clone, Copy)]
pub struct Drag {
    /// What it is.
    pub handle: Handle,
    /// Where the button went down.
    pub origin: Pos2,
    /// Where the pointer is.
    pub place: Pos2,
    /// Whether the button is still down.
    pub is_held: bool,
}

/// What the pointer has done over the scene since the last frame. All places are in points.
#[derive(Clone, Default)]
pub struct Pointer {
    /// Where it is, if it is over the scene or is being dragged from there.
    pub place: Option<Pos2>,
    /// Where a button that is down was pressed, or else where the pointer was last seen.
    pub origin: Option<Pos2>,
    /// Where the main button went down on the scene, and whether Ctrl was held. A slow frame may hold
    /// several presses.
    pub presses: Vec<(Pos2, bool)>,
    /// Whether the main button is down.
    pub is_down: bool,
    /// What it is dragging, after any drags that have ended since the last frame.
    pub drags: Vec<Drag>,
    /// Whether it is a finger in a game. A finger cannot point without pressing, and often misses, so its
    /// presses select no scenery and open no page.
    pub is_playing_finger: bool,
    /// How far it was dragged to orbit the camera.
    pub right_drag: Option<Vec2>,
    /// How far it was dragged to move the camera sideways.
    pub middle_drag: Option<Vec2>,
    /// How far the wheel was turned.
    pub scroll: f32,
    /// How far it has moved, if it is hidden and held in the middle so that moving it looks around.
    pub captured: Option<Vec2>,
}

/// What a press of a finger or a button does.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// It goes to a game at once, and so does its drag.
    Game,
    /// It selects a body if it is lifted where it went down, and otherwise orbits.
    TapOrOrbit {
        selects: bool,
    },
    Orbit,
    Pan,
    /// It drags a handle at once. If that is a body, it selects it instead if it is lifted where it went down.
    Hold {
        handle: Handle,
        has_moved: bool,
    },
}

struct Contact {
    id: i32,
    role: Role,
    origin: Pos2,
    place: Pos2,
}

impl Contact {
    fn drag(&self, is_held: bool) -> Option<Drag> {
        let Role::Hold { handle, has_moved: true } = self.role else { return None };
        Some(Drag { handle, origin: self.origin, place: self.place, is_held })
    }
}

/// The fingers and buttons that are down on the scene, and what they have done since the last frame.
#[derive(Default)]
pub struct Gestures {
    contacts: Vec<Contact>,
    pointer: Pointer,
}

impl Gestures {
    /// A second finger makes both move the camera. They orbit in a game, where one finger cannot.
    pub(super) fn press(&mut self, id: i32, place: Pos2, role: Role) {
        self.release(id, true);
        self.pointer.drags.extend(self.contacts.iter().filter_map(|contact| contact.drag(false)));
        self.contacts.push(Contact { id, role, origin: place, place });
        if self.contacts.len() > 1 {
            let both = if role == Role::Game { Role::Orbit } else { Role::Pan };
            return self.contacts.iter_mut().for_each(|contact| contact.role = both);
        }
        (self.pointer.place, self.pointer.origin) = (Some(place), Some(place));
        self.pointer.presses.extend((role == Role::Game).then_some((place, false)));
    }

    /// The finger or button with this `id` has moved. So has a mouse with no button down.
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
            Role::Hold { handle, .. } if place.distance(contact.origin) > SLOP => {
                return contact.role = Role::Hold { handle, has_moved: true };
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
            self.pointer.drags.extend(contact.drag(false));
            match contact.role {
                _ if is_cancelled => {}
                Role::TapOrOrbit { selects } => self.pointer.presses.push((contact.origin, selects)),
                Role::Hold { handle: Handle::Body(_), has_moved: false } => {
                    self.pointer.presses.push((contact.origin, true))
                }
                _ => {}
            }
        }
    }

    /// The mouse has left the scene. A finger that is lifted goes on pointing where it was.
    pub fn leave(&mut self) {
        self.pointer.place = None;
    }

    /// The wheel has been turned.
    pub fn scroll(&mut self, amount: f32) {
        self.pointer.scroll += amount;
    }

    /// Gives what has happened since the last frame.
    pub fn take(&mut self) -> Pointer {
        let next = Pointer { place: self.pointer.place, origin: self.pointer.origin, ..Pointer::default() };
        let is_down = self.contacts.iter().any(|contact| contact.role == Role::Game);
        self.pointer.drags.extend(self.contacts.iter().filter_map(|contact| contact.drag(true)));
        Pointer { is_down, ..std::mem::replace(&mut self.pointer, next) }
    }

    /// Whether something is being held, so that the scene must be attended to even if the pointer is still.
    pub fn is_holding(&self) -> bool {
        self.contacts.iter().any(|contact| contact.drag(true).is_some())
    }

    /// The distance between two fingers.
    fn spread(&self) -> Option<f32> {
        let [first, second] = &self.contacts[..] else { return None };
        Some(first.place.distance(second.place).max(1.0))
    }
}
