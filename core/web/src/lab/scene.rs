//! The scene's canvas: the panes, and the pointer over them.

use emath::{Align2, Pos2, Vec2, pos2, vec2};
use forcelab_presenter::marks::ForceKey;
use forcelab_presenter::screen::{Button, HeldKeys, Pointer, Screen};
use forcelab_presenter::{Quality, narration, theme};
use forcelab_wording::text;
use web_sys::PointerEvent;

use super::dialogs;
use crate::form::{Form, element};
use crate::icons::Icon;
use crate::input::Keys;
use crate::paint::{Canvas, laid_out};
use crate::stage::Stage;

/// In a scene that is fewer pixels wide than this, the arrows and the texts shrink with it, down to the least zoom.
/// Its height does not count, or the browser's own zoom would be undone.
const ROOMY: f32 = 540.0;
const LEAST_ZOOM: f32 = 0.72;

#[derive(Default)]
pub struct Scene {
    /// How many of the page's pixels made a point, when a lab was last drawn.
    zoom: Option<f32>,
    /// The canvas's size in the last frame. A panel that opens changes it, and stretches the old picture.
    size: Option<Vec2>,
    /// The legend's rows, where they were last drawn.
    legend: Vec<ForceKey>,
    /// Whether the pointer is over something that can be dragged.
    can_grab: bool,
    is_finger_in_game: bool,
    /// Whether the pointer has done anything since the scene was last drawn.
    has_input: bool,
    /// Whether the scene was drawn in the frame before this one.
    was_just_drawn: bool,
    /// Whether the last picture was coarse.
    is_unfinished: bool,
}

impl Scene {
    pub fn point(&mut self, screen: &mut Screen, event: &PointerEvent) {
        self.has_input = true;
        let place = pos2(event.offset_x() as f32, event.offset_y() as f32) / self.zoom.unwrap_or(1.0);
        match event.type_().as_str() {
            "pointerdown" => self.press(screen, event, place),
            "pointermove" => screen.gestures.move_to(event.pointer_id(), place),
            "pointerout" => screen.gestures.leave(),
            kind => screen.gestures.release(event.pointer_id(), kind == "pointercancel"),
        }
    }

    fn press(&mut self, screen: &mut Screen, event: &PointerEvent, place: Pos2) {
        let (button, selects) = (event.button(), event.ctrl_key() || event.meta_key());
        let key = self.legend.iter().find(|key| button == 0 && key.area.contains(place));
        if let Some((key, view)) = key.zip(screen.view.as_mut()) {
            return view.toggle_force(&key.label);
        }
        let button = match button {
            1 => Button::Middle,
            2.. => Button::Right,
            _ => Button::Main,
        };
        let is_in_game = screen.press_scene(event.pointer_id(), place, button, selects);
        self.is_finger_in_game = is_in_game && event.pointer_type() != "mouse";
    }

    pub fn scroll(&mut self, screen: &mut Screen, amount: f32) {
        self.has_input = true;
        screen.gestures.scroll(amount);
    }

    /// Draws the scene if it `has_changed`, or if the pointer may change it. Returns whether it has drawn.
    pub fn draw(
        &mut self,
        screen: &mut Screen,
        stage: &mut Stage,
        keys: &Keys,
        seconds: f64,
        has_changed: bool,
    ) -> bool {
        let is_playing = screen.playback.is_playing();
        if std::mem::take(&mut self.was_just_drawn) && is_playing && seconds > 0.0 {
            stage.governor.note(seconds);
        }
        let size = laid_out("scene").map(|(_, size)| size);
        let has_changed = std::mem::replace(&mut self.size, size) != size || has_changed;
        let is_due =
            std::mem::take(&mut self.has_input) || has_changed || (self.is_unfinished && !is_playing);
        let Some(canvas) = is_due.then(|| self.canvas(screen)).flatten() else { return false };
        // A picture that stands still has its shadows and all its pixels.
        let quality = stage.governor.quality.max(if is_playing { Quality::Coarse } else { Quality::Plain });
        (self.was_just_drawn, self.is_unfinished) = (true, quality == Quality::Coarse);

        let is_held = |place: &str| keys.is_held_at(place);
        let held = HeldKeys { is_held: &is_held, command: keys.command, shift: keys.shift, has_arrows: true };
        let pointer =
            Pointer { is_playing_finger: self.is_finger_in_game && is_playing, ..screen.gestures.take() };
        let panes = screen.steer(canvas.area, &pointer, Some(&held), seconds);
        canvas.fill(canvas.area, theme::sky());
        self.legend.clear();
        for (index, projection) in panes.iter().enumerate() {
            if let Some((cast, view)) = screen.cast(index).zip(screen.view.as_ref()) {
                stage.show(&canvas, &cast, view, projection, quality);
            }
            self.legend.extend(canvas.sheet(projection.rect, |sheet| screen.mark_pane(sheet, &panes, index)));
        }
        self.has_input |= screen.gestures.is_holding();
        self.can_grab =
            screen.gestures.is_holding() || pointer.place.and_then(|place| screen.handle_at(place)).is_some();
        canvas.sheet(canvas.area, |sheet| screen.mark_scene(sheet));
        if !stage.can_draw() {
            let place = canvas.area.center_bottom() - vec2(0.0, 10.0);
            canvas.sheet(canvas.area, |sheet| {
                sheet.card(place, Align2::CENTER_BOTTOM, &text!(no_webgl), 16.0, theme::alarm())
            });
        }
        true
    }

    fn canvas(&mut self, screen: &mut Screen) -> Option<Canvas> {
        Canvas::find_zoomed("scene", |size| {
            let zoom = (size.x / ROOMY).clamp(LEAST_ZOOM, 1.0);
            if let Some(run) = screen.playback.run()
                && self.zoom.replace(zoom).is_none()
            {
                // On a phone the legend would cover a game's board.
                screen.layout.shows_legend = size.x >= ROOMY || run.description.plugins.is_empty();
            }
            zoom
        })
    }

    pub fn show(&self, form: &mut Form, screen: &mut Screen) {
        let overview = screen.playback.run().map(narration::overview).unwrap_or_default();
        form.add("div#view", |form| {
            form.empty(
                element(if self.can_grab { "canvas#scene.grab" } else { "canvas#scene" })
                    // A screen reader then passes the keys on.
                    .with("role", "application")
                    .described(format!("{overview} {}", text!(cursor_help)))
                    .with("tabindex", 0)
                    .named(text!(scene_help)),
            );
            let notice = screen.notices.current().map_or("", |notice| &notice.text);
            form.text(element("p#notice.unseen").with("role", "status"), notice);
            dialogs::news(form, screen);
            let Some(view) = &mut screen.view else {
                return form.text(
                    "p#starting",
                    if screen.playback.is_starting() { text!(starting) } else { "".into() },
                );
            };
            form.add("div#corner", |form| {
                if !view.is_framed() && form.tool("button", Icon::Fit, text!(whole_scene)) {
                    view.frame();
                }
                if view.tools.stopwatch {
                    let (stopwatch, time) = (&mut screen.stopwatch, screen.playback.time());
                    form.add("div#stopwatch", |form| {
                        form.text("span", stopwatch.text(time));
                        let title = if stopwatch.is_running() {
                            text!(stopwatch_stop)
                        } else {
                            text!(stopwatch_start)
                        };
                        if form.button("button#timing", title) {
                            stopwatch.toggle(time);
                        }
                        if form.button("button", text!(stopwatch_zero)) {
                            stopwatch.zero(time);
                        }
                    });
                }
            });
        });
    }
}
