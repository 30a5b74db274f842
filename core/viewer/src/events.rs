//! The window's events, for egui and for the lab.
//!
//! kiss3d would pass them to egui a frame late, and put each click wherever the pointer is by
//! then. On a slow machine that misses buttons, so we pass them on ourselves.

use std::collections::HashMap;
use std::path::PathBuf;

use egui::{Event, Modifiers, PointerButton, Pos2, vec2};
use forcelab_host::{HAS_COMMAND_KEY, scroll_factor};
use forcelab_presenter::screen::{Keystroke, key_name};
use kiss3d::event::{Action, Key, Modifiers as SystemModifiers, MouseButton, TouchAction, WindowEvent};
use kiss3d::window::Window;

#[derive(Default)]
pub struct Events {
    /// The keys since the last frame. Repeats of a held key are left out.
    pub keystrokes: Vec<Keystroke>,
    /// Whether the user has asked to close the window, and the files dropped on it, since then.
    pub wants_to_close: bool,
    pub dropped: Vec<PathBuf>,
    /// Whether egui has yet to be given some keys that were pressed.
    pub has_unread_keys: bool,
    /// The keys that are down, by their place on the keyboard, with what each typed.
    held: HashMap<Key, String>,
    pointer: Pos2,
}

/// Hands events to egui at the start of its next frame.
#[derive(Default)]
struct Feed {
    waiting: Vec<Event>,
    /// Whether the next frame gets none, so that the focus has time to move.
    pauses: bool,
}

impl egui::Plugin for Feed {
    fn debug_name(&self) -> &'static str {
        "events"
    }

    /// A slider ignores a press that ends within the same frame, so its end waits for the next.
    fn input_hook(&mut self, _: &egui::Context, input: &mut egui::RawInput) {
        let is_button = |event: &Event, down: bool| matches!(event, Event::PointerButton { pressed, .. } if *pressed == down);
        let press =
            self.waiting.iter().position(|event| is_button(event, true)).unwrap_or(self.waiting.len());
        let release = (press..self.waiting.len()).find(|&index| is_button(&self.waiting[index], false));
        // Focus moves once a frame, so what is typed after such a key waits until it has.
        let moves_focus = |event: &Event| {
            matches!(
                event,
                Event::Key { key: egui::Key::Tab | egui::Key::Enter | egui::Key::Escape, pressed: true, .. }
            )
        };
        let after_key = self.waiting.iter().position(moves_focus).map(|index| index.max(1));
        // A press takes the focus from a field, so it waits for the letters before it.
        let after_text =
            self.waiting[..press].iter().any(|event| matches!(event, Event::Text(_))).then_some(press);
        let end = release.into_iter().chain(after_key).chain(after_text).min().unwrap_or(self.waiting.len());
        input.events =
            if std::mem::take(&mut self.pauses) { Vec::new() } else { self.waiting.drain(..end).collect() };
        self.pauses = input.events.iter().any(moves_focus);
    }
}

impl Events {
    /// Whether the key with this name on a US keyboard is down.
    pub fn is_held_at(&self, place: &str) -> bool {
        self.held.keys().any(|key| format!("{key:?}") == place)
    }

    fn is_held(&self, key: Key) -> bool {
        self.held.contains_key(&key)
    }

    /// Whether the key of this name has gone down, with or without Ctrl.
    pub fn was_pressed(&self, name: &str, command: bool) -> bool {
        self.keystrokes.iter().any(|stroke| stroke.down && stroke.name == name && stroke.command == command)
    }

    pub fn any_held(&self) -> bool {
        !self.held.is_empty()
    }

    /// Forgets what a frame has answered.
    pub fn clear(&mut self) {
        self.keystrokes.clear();
        self.dropped.clear();
        self.wants_to_close = false;
    }

    /// Takes in what has happened, and says whether anything has.
    pub fn poll(&mut self, window: &mut Window) -> bool {
        window.canvas_mut().poll_events();
        let take = |mut event: kiss3d::event::Event| {
            event.inhibited = true;
            event.value
        };
        let happened: Vec<_> = window.events().iter().map(take).collect();

        self.dropped.extend(window.dropped_files());
        let mut for_egui = Vec::new();
        for (index, event) in happened.iter().enumerate() {
            self.release_stale_modifiers(event, &mut for_egui);
            match *event {
                WindowEvent::Close => self.wants_to_close = true,
                WindowEvent::Key(key, action, _) => {
                    self.key(key, action == Action::Press, happened.get(index + 1), &mut for_egui)
                }
                // Ctrl with a letter is a shortcut. With Alt as well it is AltGr, and types.
                WindowEvent::Char(letter)
                    if !letter.is_control() && (!self.modifiers().command || self.modifiers().alt) =>
                {
                    for_egui.push(Event::Text(letter.into()))
                }
                _ => self.point(event, window.scale_factor(), &mut for_egui),
            }
        }
        let feed = window.egui_context().plugin_or_default::<Feed>();
        let waiting = &mut feed.lock().waiting;
        waiting.append(&mut for_egui);
        self.has_unread_keys =
            waiting.iter().any(|event| matches!(event, Event::Text(_) | Event::Key { pressed: true, .. }));
        !(happened.is_empty() && waiting.is_empty() && self.dropped.is_empty())
    }

    /// macOS does not say that a key has gone up in another program, as Command does after
    /// Command+Tab. But the next event says which modifiers are down.
    fn release_stale_modifiers(&mut self, event: &WindowEvent, for_egui: &mut Vec<Event>) {
        let Some(down) = event.modifiers() else { return };
        // A modifier's own event may come before the system has counted it.
        if matches!(event, WindowEvent::Key(key, ..) if modifier_of(*key).is_some()) {
            return;
        }
        let before = self.modifiers();
        self.held.retain(|key, _| modifier_of(*key).is_none_or(|modifier| down.contains(modifier)));
        if self.modifiers() != before {
            for_egui.push(Event::ModifiersChanged(self.modifiers()));
        }
    }

    /// A key that types a character is followed by that character.
    fn key(&mut self, key: Key, down: bool, next: Option<&WindowEvent>, for_egui: &mut Vec<Event>) {
        let place = match key {
            Key::Back => "Backspace".to_string(),
            Key::Return | Key::NumpadEnter => "Enter".to_string(),
            key => format!("{key:?}"),
        };
        let typed = if let Some(WindowEvent::Char(typed)) = next { Some(*typed) } else { None };
        let Modifiers { command, alt, shift, .. } = self.modifiers();
        // Ctrl with Alt is AltGr.
        let command = command && !alt;
        let name = key_name(&place, typed, command);
        if !down {
            self.keystrokes.extend(self.held.remove(&key).map(|name| Keystroke {
                name,
                down,
                command,
                shift,
            }));
        } else if !self.is_held(key) {
            self.held.insert(key, name.clone());
            self.keystrokes.push(Keystroke { name: name.clone(), down, command, shift });
        }

        let modifiers = self.modifiers();
        for_egui.push(Event::ModifiersChanged(modifiers));
        let event = |key| Event::Key { key, physical_key: None, pressed: down, repeat: false, modifiers };
        for_egui.extend(egui::Key::from_name(&name).map(event));
    }

    fn point(&mut self, event: &WindowEvent, scale: f64, for_egui: &mut Vec<Event>) {
        if let WindowEvent::CursorPos(x, y, _) | WindowEvent::Touch(_, x, y, ..) = *event {
            self.pointer = Pos2::new((x / scale) as f32, (y / scale) as f32);
            for_egui.push(Event::PointerMoved(self.pointer));
        }
        let modifiers = self.modifiers();
        let (button, pressed) = match *event {
            WindowEvent::MouseButton(MouseButton::Button1, action, _) => {
                (PointerButton::Primary, action == Action::Press)
            }
            WindowEvent::MouseButton(MouseButton::Button2, action, _) => {
                (PointerButton::Secondary, action == Action::Press)
            }
            WindowEvent::MouseButton(MouseButton::Button3, action, _) => {
                (PointerButton::Middle, action == Action::Press)
            }
            WindowEvent::Touch(.., action, _) if action != TouchAction::Move => {
                (PointerButton::Primary, action == TouchAction::Start)
            }
            WindowEvent::Scroll(x, y, _) => {
                let (unit, delta) =
                    (egui::MouseWheelUnit::Point, vec2(x as f32, y as f32) * scroll_factor(scale));
                return for_egui.push(Event::MouseWheel {
                    unit,
                    delta,
                    phase: egui::TouchPhase::Move,
                    modifiers,
                });
            }
            _ => return,
        };
        for_egui.push(Event::PointerButton { pos: self.pointer, button, pressed, modifiers });
    }

    pub fn modifiers(&self) -> Modifiers {
        let either = |left, right| self.is_held(left) || self.is_held(right);
        let (ctrl, mac_cmd) =
            (either(Key::LControl, Key::RControl), HAS_COMMAND_KEY && either(Key::LWin, Key::RWin));
        Modifiers {
            alt: either(Key::LAlt, Key::RAlt),
            shift: either(Key::LShift, Key::RShift),
            ctrl,
            mac_cmd,
            command: ctrl || mac_cmd,
        }
    }
}

fn modifier_of(key: Key) -> Option<SystemModifiers> {
    match key {
        Key::LShift | Key::RShift => Some(SystemModifiers::Shift),
        Key::LControl | Key::RControl => Some(SystemModifiers::Control),
        Key::LAlt | Key::RAlt => Some(SystemModifiers::Alt),
        Key::LWin | Key::RWin => Some(SystemModifiers::Super),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn modifier_that_went_up_in_another_program_is_released() {
        let mut events = Events::default();
        events.key(Key::LControl, true, None, &mut Vec::new());
        for (down, is_held) in [(SystemModifiers::Control, true), (SystemModifiers::empty(), false)] {
            events.release_stale_modifiers(&WindowEvent::CursorPos(0.0, 0.0, down), &mut Vec::new());
            assert_eq!(events.modifiers().command, is_held);
        }
    }
}
