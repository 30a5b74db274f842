//! Tells the screen what the mouse has done over the scene.

use egui::{Event, PointerButton, Pos2, Response, Ui, Vec2};
use forcelab_presenter::screen::{Button, Pointer, Screen};
use kiss3d::window::Window;

/// What the screen calls the one pointer that a window has.
const MOUSE: i32 = 0;

#[derive(Default)]
pub struct Mouse {
    /// Whether the pointer is hidden and held in the middle, so that moving it looks around.
    is_captured: bool,
    last_place: Option<Pos2>,
    /// Whether it has been sent back to the middle, and has not yet been seen there.
    is_returning: bool,
}

impl Mouse {
    pub fn capture(&mut self, window: &Window, capture: bool) {
        if std::mem::replace(&mut self.is_captured, capture) != capture {
            window.set_cursor_grab(capture);
            window.hide_cursor(capture);
            self.last_place = None;
        }
    }

    /// `scene` is egui's response for the whole area of the panes.
    pub fn pointer(&mut self, ui: &Ui, window: &Window, scene: &Response, screen: &mut Screen) -> Pointer {
        let is_pressed = scene.is_pointer_button_down_on() || scene.drag_stopped();
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerMoved(place) => screen.gestures.move_to(MOUSE, place),
                Event::PointerButton { pressed: false, .. } => screen.gestures.release(MOUSE, false),
                Event::PointerButton { pos, button, modifiers, .. }
                    if (is_pressed || scene.clicked_by(button)) && scene.rect.contains(pos) =>
                {
                    let button = match button {
                        PointerButton::Primary => Button::Main,
                        PointerButton::Secondary => Button::Right,
                        _ => Button::Middle,
                    };
                    screen.press_scene(MOUSE, pos, button, modifiers.command);
                }
                _ => {}
            }
        }
        if !ui.input(|input| input.pointer.any_down()) {
            screen.gestures.release(MOUSE, true);
        }
        match scene.hovered() {
            true => screen.gestures.scroll(ui.input(|input| input.smooth_scroll_delta.y)),
            false if !is_pressed => screen.gestures.leave(),
            false => {}
        }
        let captured = self.is_captured.then(|| self.captured_motion(ui, window, scene.rect.center()));
        Pointer { captured, ..screen.gestures.take() }
    }

    /// How far the captured pointer has moved. It is put back in the middle, and that jump is
    /// not counted.
    fn captured_motion(&mut self, ui: &Ui, window: &Window, middle: Pos2) -> Vec2 {
        let mut motion = Vec2::ZERO;
        for event in ui.input(|input| input.events.clone()) {
            let Event::PointerMoved(place) = event else { continue };
            let Some(mut last) = self.last_place.replace(place) else { continue };
            // macOS sends no event for the jump, so it shows only in where the next move ends.
            if self.is_returning && place.distance(middle) < place.distance(last) {
                (last, self.is_returning) = (middle, false);
            }
            if place.distance(middle) > 1.5 {
                motion += place - last;
            }
        }
        if self.last_place.is_none_or(|place| place.distance(middle) > 60.0) {
            let pixels = middle * ui.pixels_per_point();
            window.set_cursor_position(pixels.x.into(), pixels.y.into());
            self.is_returning = self.last_place.is_some();
        }
        motion
    }
}
