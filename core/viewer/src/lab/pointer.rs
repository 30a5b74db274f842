//! Tells the screen what the mouse has done over the scene.

use egui::{Event, PointerButton, Pos2, Response, Ui, Vec2};
use forcelab_presenter::screen::Pointer;
use kiss3d::window::Window;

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
    pub fn pointer(&mut self, ui: &Ui, window: &Window, scene: &Response) -> Pointer {
        let (state, scroll) = ui.input(|input| (input.pointer.clone(), input.smooth_scroll_delta.y));
        let drag = |button| scene.dragged_by(button).then(|| scene.drag_delta());
        Pointer {
            place: scene.interact_pointer_pos().or(scene.hover_pos()),
            origin: state.press_origin().or(state.latest_pos()),
            presses: presses(ui, scene),
            is_down: state.primary_down(),
            is_playing_finger: false,
            right_drag: drag(PointerButton::Secondary),
            middle_drag: drag(PointerButton::Middle),
            scroll: if scene.hovered() { scroll } else { 0.0 },
            captured: self.is_captured.then(|| self.captured_motion(ui, window, scene.rect.center())),
        }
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

/// Where the left button went down on the scene, and whether Ctrl was held. A slow frame may
/// hold several presses.
fn presses(ui: &Ui, response: &Response) -> Vec<(Pos2, bool)> {
    let press = |event: &Event| match *event {
        Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, modifiers } => {
            Some((pos, modifiers.command))
        }
        _ => None,
    };
    let is_ours = response.is_pointer_button_down_on() || response.clicked() || response.drag_stopped();
    ui.input(|input| {
        input
            .events
            .iter()
            .filter_map(press)
            .filter(|(place, _)| is_ours && response.rect.contains(*place))
            .collect()
    })
}
