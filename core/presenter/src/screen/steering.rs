//! The pointer and the held keys over the scene. They move the camera, select a body, or go to the lab.

use emath::{Align2, Pos2, Rect, vec2};
use forcelab_engine::geometry::Solid;
use forcelab_sdk::{Body, BodyId, Ray, Vec3};
use forcelab_sim::{Action, Drawing};
use forcelab_wording::text;

use super::Pointer;
use crate::marks::{Sheet, Stroke};
use crate::playback::{Playback, Run};
use crate::scene::{Projection, View, bodies};
use crate::theme;

pub(super) const WASD: &[&str] = &["W", "A", "S", "D"];
pub(super) const ARROWS: &[&str] = &["Up", "Left", "Down", "Right"];
pub(super) const PAGES: &[&str] = &["PageUp", "PageDown"];

/// How fast the arrow keys turn the camera, in rad/s.
const TURN_RATE: f64 = 0.5;

/// Whether the lab has declared any of these keys.
pub(super) fn lab_has(run: &Run, keys: &[&str]) -> bool {
    let mut declared = run.description.keys.iter().flat_map(|key| &key.keys);
    declared.any(|declared| keys.iter().any(|key| key.eq_ignore_ascii_case(declared)))
}

/// The keys that are down.
pub struct HeldKeys<'a> {
    /// Says whether a key is down. Keys go by their place on a US keyboard, so that they work on any layout.
    pub is_held: &'a dyn Fn(&str) -> bool,
    /// Whether Ctrl, or Command, is down.
    pub command: bool,
    /// Whether Shift is down.
    pub shift: bool,
    /// Whether the arrow keys are free, because no control has the focus.
    pub has_arrows: bool,
}

/// What the scene remembers of the pointer.
#[derive(Default)]
pub struct Steering {
    /// Whether the flying camera passes through things.
    pub(super) no_clip: bool,
    /// The pane through which the pointer aims.
    pub(super) pane: Option<Rect>,
    /// All the panes, as they were last laid out.
    pub(super) panes: Vec<Rect>,
    pub(super) is_captured: bool,
    /// Whether the lab has had a click, and not yet its release.
    is_dragging: bool,
    /// The camera, the selection and the pointer as the lab last heard of them.
    sent: [Option<Action>; 3],
}

impl Steering {
    /// A run that has just started has heard nothing.
    pub(super) fn forget_what_was_sent(&mut self) {
        self.sent = Default::default();
    }

    /// Finds the pane under the pointer. A drag stays with the pane where it began, and a press in a
    /// solver's pane picks that solver out.
    pub(super) fn aim(&mut self, pointer: &Pointer, panes: &[Rect], playback: &mut Playback) {
        (self.is_captured, self.panes) = (pointer.captured.is_some(), panes.into());
        let origin = pointer.origin.filter(|_| !self.is_captured);
        let under = origin.and_then(|origin| panes.iter().position(|pane| pane.contains(origin)));
        self.pane = panes.get(under.unwrap_or(0)).copied();
        if let Some((comparison, solver)) =
            playback.comparison_mut().zip(under).filter(|_| !pointer.presses.is_empty() && panes.len() > 1)
        {
            comparison.focus_on(solver);
        }
    }

    pub(super) fn move_camera(
        &self,
        run: &Run,
        view: &mut View,
        pointer: &Pointer,
        keys: Option<&HeldKeys>,
        seconds: f64,
    ) {
        let (size, camera) = (view.size(), &mut view.camera);
        if let Some(turn) =
            pointer.captured.map(|motion| 0.5 * motion).or(pointer.right_drag.filter(|_| !camera.is_flat))
        {
            camera.turn(turn);
        } else if let Some((drag, pane)) =
            pointer.middle_drag.or(pointer.right_drag).zip(self.pane).filter(|_| !camera.is_flying)
        {
            let ([right, up, _], grain) =
                (camera.axes(), Projection::new(camera, pane).grain(camera.focus()));
            camera.shift((up * f64::from(drag.y) - right * f64::from(drag.x)) * grain);
        }
        if pointer.scroll != 0.0 && !camera.is_flying {
            camera.zoom((-0.003 * f64::from(pointer.scroll)).exp(), size);
        }
        keys.into_iter().for_each(|held| self.travel(run, view, held, seconds));
    }

    /// Gives each click to the lab, or else selects a body with it. Tells the lab where things are.
    pub(super) fn point(
        &mut self,
        playback: &mut Playback,
        view: &mut View,
        pointer: &Pointer,
        only_selects: bool,
    ) {
        let Some((run, pane)) = playback.run().zip(self.pane) else { return };
        let projection = Projection::new(&view.camera, pane);
        let aim = |place: Pos2| projection.ray(if self.is_captured { pane.center() } else { place });
        let observer = run.observer().copied();
        let in_lab = |ray: Ray| observer.map_or(ray, |observer| observer.in_lab(ray));
        let mut clicks = Vec::new();
        for &(place, selects) in &pointer.presses {
            let ray = aim(place);
            let Ray { origin, direction } = in_lab(ray);
            if !selects && !only_selects && meets_hotspot(run, ray) {
                clicks.push(Action::Click { origin, direction });
                self.is_dragging = true;
            } else {
                let is_scenery = |id| run.seen().fixed.iter().any(|view| view.body.id == id);
                view.selected = bodies::pick(run.seen(), &projection, ray)
                    .filter(|id| !(pointer.is_playing_finger && is_scenery(*id)));
            }
        }

        // A pointer that is not over the scene points at nothing: straight up from the camera.
        let Ray { origin, direction } =
            in_lab(pointer.place.map_or(Ray { origin: view.camera.eye(), direction: Vec3::y() }, aim));
        let [camera, selection, pointed] = &mut self.sent;
        tell(playback, camera, Action::Camera { eye: view.camera.eye(), focus: view.camera.focus() });
        tell(playback, selection, Action::Select(view.selected.map(BodyId::to_bits)));
        // In a slow frame the pointer has moved on since a click, so the lab hears of the pointer last.
        for click in clicks {
            *pointed = None;
            playback.send(click);
        }
        tell(playback, pointed, Action::Pointer { origin, direction });
        if self.is_dragging && !pointer.is_down {
            self.is_dragging = false;
            playback.send(Action::Release);
        }
    }

    fn travel(&self, run: &Run, view: &mut View, held: &HeldKeys, seconds: f64) {
        let (size, camera, seconds) = (view.size(), &mut view.camera, seconds.min(0.25));
        let flies = camera.is_flying;
        let axis = |more: &str, less: &str, keys: &[&str]| match (lab_has(run, keys)
            && !(flies && keys == WASD))
            || (keys == ARROWS && !held.has_arrows)
        {
            true => 0.0,
            false => f64::from((held.is_held)(more)) - f64::from((held.is_held)(less)),
        };
        let arrows = [axis("Right", "Left", ARROWS), axis("Up", "Down", ARROWS)];
        if held.command {
            return;
        } else if held.shift {
            // With Shift, the keys do what the right button and the wheel do.
            let zoom = axis("PageDown", "PageUp", PAGES);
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
        let way = right * (axis("D", "A", WASD) + if camera.is_flat { arrows[0] } else { 0.0 })
            + ahead * (axis("W", "S", WASD) + arrows[1])
            + Vec3::y() * axis("PageUp", "PageDown", PAGES);
        if way == Vec3::zeros() {
            return;
        }
        if flies {
            let fixed = run.seen().fixed.iter().map(|view| &view.body);
            let obstacles: Vec<_> =
                fixed.filter(|body| !self.no_clip && bodies::is_visible(body)).map(Solid::from).collect();
            let radius = smallest_body(run).clamp(0.04 * camera.distance, 0.15 * camera.distance);
            camera.fly(way * (2.5 * camera.distance * seconds), radius, &obstacles);
        } else {
            camera.shift(way * (0.25 * camera.distance * seconds));
        }
    }

    /// Draws what a flying camera needs: its keys, and where a click would go.
    pub(super) fn draw(&self, sheet: &mut Sheet, view: &View) {
        let Some(pane) = self.pane else { return };
        if view.camera.is_flying {
            let text = match self.no_clip {
                true => text!(flying_through),
                false => text!(flying),
            };
            sheet.card(pane.right_top() + vec2(-10.0, 10.0), Align2::RIGHT_TOP, &text, 15.0, theme::ink());
        }
        if self.is_captured {
            sheet.circle(pane.center(), 3.0, theme::ink(), Stroke::new(1.5, theme::paper()));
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
    let radii = run.seen().moving.iter().map(|view| view.body.shape().outer_radius());
    radii.filter(|radius| *radius > 0.0).fold(f64::INFINITY, f64::min)
}

/// Whether a click is meant for the lab: it is on a hotspot, and on no moving body whose centre
/// it is nearer to. So a hotspot as wide as the scene takes only the clicks that miss every body.
fn meets_hotspot(run: &Run, ray: Ray) -> bool {
    let miss = |center: Vec3| ray.direction.angle(&(center - ray.origin));
    let hotspots = run.seen().drawings.iter().filter_map(|drawing| match *drawing {
        Drawing::Hotspot { center, radius } => ray.hit_sphere(center, radius).map(|_| miss(center)),
        _ => None,
    });
    let is_hit = |body: &&Body| {
        let reach = (body.position - ray.origin).norm() + body.shape().outer_radius();
        Solid::from(*body).hit_by(ray, reach).is_some()
    };
    let bodies =
        run.seen().moving.iter().map(|view| &view.body).filter(is_hit).map(|body| miss(body.position));
    hotspots.fold(f64::INFINITY, f64::min) < bodies.fold(f64::INFINITY, f64::min)
}
