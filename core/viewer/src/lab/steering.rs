//! The mouse and the moving keys over the scene: they steer the camera, select, or go to the lab.

use egui::{Align2, Event, Painter, PointerButton, Pos2, Rect, Response, Sense, Stroke, Ui, Vec2, vec2};
use forcelab_engine::geometry::Solid;
use forcelab_sdk::{Body, BodyId, Ray, Vec3};
use forcelab_sim::{Action, Drawing};
use kiss3d::event::Key;
use kiss3d::window::Window;

use crate::camera::Projection;
use crate::events::Events;
use crate::playback::{Playback, Run};
use crate::view::View;
use crate::{bodies, overlay, theme};

/// For the help.
pub const HELP: [(&str, &str); 9] = [
    ("Click", "Use the lab, or select a body"),
    ("Ctrl + click", "Always select a body"),
    ("Click legend", "Hide a force, to enlarge the rest"),
    ("Right drag", "Orbit, or look around"),
    ("Wheel", "Zoom"),
    ("Middle drag", "Move the view"),
    ("C", "Fly camera; in full screen the mouse looks"),
    ("N", "No-clip: fly through walls"),
    ("Home", "See the whole scene"),
];

const WASD: &[&str] = &["W", "A", "S", "D"];
const ARROWS: &[&str] = &["Up", "Left", "Down", "Right"];
const PAGES: &[&str] = &["PageUp", "PageDown"];

/// The keys that move the camera unless the lab has them, with their help.
pub const MOVING_KEYS: [(&[&str], &str, &str); 5] = [
    (WASD, "W A S D", "Move the view"),
    (ARROWS, "Arrows", "Walk and turn the camera"),
    (PAGES, "PageUp  PageDown", "Raise and lower it"),
    (ARROWS, "Shift + arrows", "Orbit"),
    (PAGES, "Shift + PageUp  PageDown", "Zoom"),
];

/// How fast the arrow keys turn the camera, in rad/s.
const TURN_RATE: f64 = 0.5;

/// Whether the lab has declared any of these keys.
pub fn lab_has(run: &Run, keys: &[&str]) -> bool {
    let mut declared = run.description.keys.iter().flat_map(|key| &key.keys);
    declared.any(|declared| keys.iter().any(|key| key.eq_ignore_ascii_case(declared)))
}

#[derive(Default)]
pub struct Steering {
    /// Whether the flying camera passes through things.
    pub no_clip: bool,
    /// Whether the scene is being edited, so that no click goes to the lab.
    pub only_selects: bool,
    /// Whether the pointer is hidden and held in the middle, so that moving it looks around.
    is_captured: bool,
    last_place: Option<Pos2>,
    /// Whether it has been sent back to the middle, and not yet seen there.
    is_returning: bool,
    /// The pane through which the pointer aims.
    pane: Option<Rect>,
    /// Whether the lab has had a click, and not yet its release.
    is_dragging: bool,
    /// The camera, the selection and the pointer as the lab last heard of them.
    sent: [Option<Action>; 3],
}

impl Steering {
    /// A run that has just started has heard nothing.
    pub fn forget_what_was_sent(&mut self) {
        self.sent = Default::default();
    }

    pub fn capture_pointer(&mut self, window: &Window, capture: bool) {
        if std::mem::replace(&mut self.is_captured, capture) != capture {
            window.set_cursor_grab(capture);
            window.hide_cursor(capture);
            self.last_place = None;
        }
    }

    /// Finds the pane under the pointer. A drag stays with the pane where it began, and a press
    /// in a solver's pane picks that solver out.
    pub fn aim_at(&mut self, ui: &Ui, panes: &[Rect], playback: &mut Playback) {
        let (place, is_pressed) = ui.input(|input| {
            (input.pointer.press_origin().or(input.pointer.latest_pos()), input.pointer.primary_pressed())
        });
        let under = place
            .filter(|_| !self.is_captured)
            .and_then(|place| panes.iter().position(|pane| pane.contains(place)));
        self.pane = panes.get(under.unwrap_or(0)).copied();
        if let Some((contest, solver)) =
            playback.contest.as_mut().zip(under).filter(|_| is_pressed && panes.len() > 1)
        {
            contest.focus_on(solver);
        }
    }

    /// `events` is none while the keys are being used to type.
    pub fn steer(
        &mut self,
        ui: &Ui,
        window: &Window,
        view: &mut View,
        playback: &mut Playback,
        events: Option<&Events>,
        seconds: f64,
    ) -> Response {
        let rect = self.pane.unwrap_or(ui.max_rect());
        let response = ui.interact(ui.max_rect(), ui.id().with("scene"), Sense::CLICK | Sense::DRAG);
        let Some(run) = playback.run() else { return response };
        self.look(ui, window, &response, view);
        if let Some(events) = events {
            self.travel(run, view, events, ui.memory(|memory| memory.focused().is_none()), seconds);
        }

        let projection = Projection::new(&view.camera, rect);
        let aim = |place: Pos2| projection.ray(if self.is_captured { rect.center() } else { place });
        let mut clicks = Vec::new();
        for (place, selects) in presses(ui, &response) {
            let ray @ Ray { origin, direction } = aim(place);
            if !selects && !self.only_selects && meets_hotspot(run, ray) {
                clicks.push(Action::Click { origin, direction });
                self.is_dragging = true;
            } else {
                view.selected = bodies::pick(run.frame(), &projection, ray);
            }
        }

        // A pointer that is not over the scene points at nothing: straight up from the camera.
        let nowhere = Ray { origin: view.camera.eye(), direction: Vec3::y() };
        let Ray { origin, direction } =
            response.interact_pointer_pos().or(response.hover_pos()).map_or(nowhere, aim);
        let [camera, selection, pointer] = &mut self.sent;
        tell(playback, camera, Action::Camera { eye: view.camera.eye(), focus: view.camera.focus() });
        tell(playback, selection, Action::Select(view.selected.map(BodyId::to_bits)));
        // In a slow frame the pointer has moved on since a click, so the lab hears of it last.
        for click in clicks {
            *pointer = None;
            playback.send(click);
        }
        tell(playback, pointer, Action::Pointer { origin, direction });
        if self.is_dragging && !ui.input(|input| input.pointer.primary_down()) {
            self.is_dragging = false;
            playback.send(Action::Release);
        }
        response
    }

    fn look(&mut self, ui: &Ui, window: &Window, response: &Response, view: &mut View) {
        let size = view.size();
        let camera = &mut view.camera;
        if self.is_captured {
            camera.turn(0.5 * self.captured_motion(ui, window, response.rect.center()));
        } else if response.dragged_by(PointerButton::Secondary) && !camera.is_flat {
            camera.turn(response.drag_delta());
        } else if [PointerButton::Middle, PointerButton::Secondary]
            .into_iter()
            .any(|button| response.dragged_by(button))
            && !camera.is_flying
        {
            let ([right, up, _], drag) = (camera.axes(), response.drag_delta());
            let grain = Projection::new(camera, self.pane.unwrap_or(response.rect)).grain(camera.focus());
            camera.shift((up * f64::from(drag.y) - right * f64::from(drag.x)) * grain);
        }
        let scroll = ui.input(|input| input.smooth_scroll_delta.y);
        if scroll != 0.0 && response.hovered() && !camera.is_flying {
            camera.zoom((-0.003 * f64::from(scroll)).exp(), size);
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

    /// The keys go by their place on the keyboard, so they work on any layout.
    fn travel(&self, run: &Run, view: &mut View, events: &Events, has_arrows: bool, seconds: f64) {
        let (size, camera, seconds) = (view.size(), &mut view.camera, seconds.min(0.25));
        let flies = camera.is_flying;
        let axis = |more: Key, less: Key, keys: &[&str]| match (lab_has(run, keys)
            && !(flies && keys == WASD))
            || (keys == ARROWS && !has_arrows)
        {
            true => 0.0,
            false => f64::from(events.is_held(more)) - f64::from(events.is_held(less)),
        };
        let modifiers = events.modifiers();
        let arrows = [axis(Key::Right, Key::Left, ARROWS), axis(Key::Up, Key::Down, ARROWS)];
        if modifiers.command {
            return;
        } else if modifiers.shift {
            // What the right button and the wheel do.
            let zoom = axis(Key::PageDown, Key::PageUp, PAGES);
            if arrows != [0.0; 2] && !camera.is_flat {
                camera.turn(vec2(-arrows[0] as f32, arrows[1] as f32) * (200.0 * seconds) as f32);
            }
            if zoom != 0.0 {
                camera.zoom((zoom * seconds).exp(), size);
            }
            return;
        }
        camera.look_left(-arrows[0] * TURN_RATE * seconds);
        let [right, up, forward] = camera.axes();
        let ahead = if flies {
            forward
        } else if camera.is_flat {
            up
        } else {
            Vec3::y().cross(&right)
        };
        let way = right * (axis(Key::D, Key::A, WASD) + if camera.is_flat { arrows[0] } else { 0.0 })
            + ahead * (axis(Key::W, Key::S, WASD) + arrows[1])
            + Vec3::y() * axis(Key::PageUp, Key::PageDown, PAGES);
        if way == Vec3::zeros() {
            return;
        }
        if flies {
            let fixed = run.frame().fixed.iter().map(|view| &view.body);
            let obstacles: Vec<_> =
                fixed.filter(|body| !self.no_clip && bodies::is_visible(body)).map(Solid::from).collect();
            let radius = smallest_body(run).clamp(0.04 * camera.distance, 0.15 * camera.distance);
            camera.fly(way * (2.5 * camera.distance * seconds), radius, &obstacles);
        } else {
            camera.shift(way * (0.25 * camera.distance * seconds));
        }
    }

    /// Draws what a flyer needs: the keys, and where a click would go.
    pub fn paint(&self, painter: &Painter, view: &View) {
        let Some(rect) = self.pane else { return };
        if view.camera.is_flying {
            let text = format!(
                "Flying: W A S D.  N: no-clip is {}.  C: back to orbit.",
                if self.no_clip { "on" } else { "off" }
            );
            overlay::card(
                painter,
                rect.right_top() + vec2(-10.0, 10.0),
                Align2::RIGHT_TOP,
                &text,
                15.0,
                theme::ink(),
            );
        }
        if self.is_captured {
            painter.circle(rect.center(), 3.0, theme::ink(), Stroke::new(1.5, theme::paper()));
        }
    }
}

/// Sends an action, unless it is the one that was `sent` last.
fn tell(playback: &mut Playback, sent: &mut Option<Action>, action: Action) {
    if sent.replace(action.clone()).as_ref() != Some(&action) {
        playback.send(action);
    }
}

/// A flying camera is about this large, so that it fits wherever the bodies do.
fn smallest_body(run: &Run) -> f64 {
    let radii = run.frame().moving.iter().map(|view| view.body.shape().outer_radius());
    radii.filter(|radius| *radius > 0.0).fold(f64::INFINITY, f64::min)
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

/// Whether a click is meant for the lab: it is on a hotspot, and on no moving body whose centre
/// it is nearer to. A hotspot as wide as the scene so takes only the clicks that miss every body.
fn meets_hotspot(run: &Run, ray: Ray) -> bool {
    let miss = |center: Vec3| ray.direction.angle(&(center - ray.origin));
    let hotspots = run.frame().drawings.iter().filter_map(|drawing| match *drawing {
        Drawing::Hotspot { center, radius } => ray.hit_sphere(center, radius).map(|_| miss(center)),
        _ => None,
    });
    let is_hit = |body: &&Body| {
        let reach = (body.position - ray.origin).norm() + body.shape().outer_radius();
        Solid::from(*body).hit_by(ray, reach).is_some()
    };
    let bodies =
        run.frame().moving.iter().map(|view| &view.body).filter(is_hit).map(|body| miss(body.position));
    hotspots.fold(f64::INFINITY, f64::min) < bodies.fold(f64::INFINITY, f64::min)
}
