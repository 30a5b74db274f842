//! What a press on the scene takes hold of, and what dragging that does.
//!
//! While the lab runs a body is pulled by the user's hand, and while it is paused a body is placed. Each is a
//! command, so it replays, and reaches every solver of a comparison. In the editor the lab file is changed instead.

use emath::{Pos2, Rect};
use forcelab_sdk::{Body, BodyId, Ray, Vec3};
use forcelab_sim::{Action, Grip};
use forcelab_wording::text;

use super::gestures::Role;
use super::{Button, Drag, Screen};
use crate::editor::{Handle, aimed, draw_velocity, velocity_handle};
use crate::marks::Sheet;
use crate::playback::Run;
use crate::scene::{Projection, View, bodies};
use crate::tools;

/// A finger needs this many more points of room than the pointer of a mouse does.
const FINGER: f32 = 8.0;

/// Among more bodies than this, only the selected body's velocity can be dragged.
const FEW: usize = 4;

impl Screen {
    /// Takes in a press on the scene. It `selects` if Ctrl is held. Returns whether it has gone to a game.
    pub fn press_scene(&mut self, id: i32, place: Pos2, button: Button, selects: bool) -> bool {
        if self.playback.run().is_none() {
            return false;
        }
        let role = match (button, self.handle_at(place)) {
            (Button::Middle, _) => Role::Pan,
            (Button::Right, _) => Role::Orbit,
            _ if self.steering.is_captured => Role::Game,
            (_, Some(handle)) => Role::Hold { handle, has_moved: false },
            _ if self.is_game() && !selects => Role::Game,
            _ => Role::TapOrOrbit { selects },
        };
        self.gestures.press(id, place, role);
        role == Role::Game
    }

    /// Whether a press on the scene goes to the lab's plugin.
    pub(super) fn is_game(&self) -> bool {
        let lab = self.playback.run().map(|run| &run.description);
        lab.is_some_and(|lab| !lab.plugins.is_empty() && lab.hand.is_none()) && !self.layout.is_editing()
    }

    /// What a press at a place would take hold of.
    pub fn handle_at(&self, place: Pos2) -> Option<Handle> {
        let (run, view) = self.playback.run().zip(self.view.as_ref())?;
        let pane = self.steering.panes.iter().find(|pane| pane.contains(place))?;
        let projection = &Projection::new(&view.camera, *pane);
        let body = bodies::pick(run.seen(), projection, projection.ray(place));
        let body = run.seen().bodies().find(|view| Some(view.body.id) == body);
        let body = body.filter(|view| match self.layout.is_editing() {
            true => self.editor.has_body(view.order),
            false => !view.body.fixed && run.description.hand.is_some(),
        });
        // A handle gets the finger's room only where that takes none from a body.
        let room = if body.is_some() { -3.0 } else { FINGER };
        let handles = self
            .handles(projection)
            .into_iter()
            .filter(|(_, at)| tools::handle_area(*at).expand(room).contains(place));
        let nearest = handles.min_by(|(_, a), (_, b)| a.distance(place).total_cmp(&b.distance(place)));
        nearest.map(|(handle, _)| handle).or(body.map(|view| Handle::Body(view.body.id)))
    }

    /// Each handle that is drawn in a pane, with its place.
    pub fn handles(&self, projection: &Projection) -> Vec<(Handle, Pos2)> {
        let Some((run, view)) = self.playback.run().zip(self.view.as_ref()) else { return Vec::new() };
        let of_tools =
            tools::points(&view.tools).enumerate().map(|(index, point)| (Handle::Tool(index), point));
        let of_editor =
            if self.layout.is_editing() { self.editor.handles(&self.playback, view) } else { Vec::new() };
        let placed =
            of_tools.chain(of_editor).filter_map(|(handle, point)| Some((handle, projection.point(point)?)));
        let aimable = self.aimable(run, view).into_iter();
        placed
            .chain(aimable.filter_map(|body| {
                Some((Handle::Velocity(body.id), velocity_handle(body, view, projection)?))
            }))
            .collect()
    }

    /// The bodies whose velocities can be dragged now: the selected one, and those of a few whose arrows are on.
    fn aimable<'a>(&self, run: &'a Run, view: &View) -> Vec<&'a Body> {
        let (lab, moving) = (&run.description, &run.seen().moving);
        let may = match self.layout.is_editing() {
            true => self.playback.time() == 0.0,
            false => lab.hand.is_some() && run.observer().is_none() && !run.frame().is_over,
        };
        let has_arrow =
            |body: &Body| view.layers.velocities && moving.len() <= FEW && body.velocity != Vec3::zeros();
        let shown = moving.iter().take_while(|_| may && !self.playback.is_playing()).filter(|own| {
            (Some(own.body.id) == view.selected || has_arrow(&own.body))
                && lab.reveals_any(&own.name, &bodies::VELOCITY)
        });
        shown.map(|own| &own.body).collect()
    }

    /// Draws the handles of a pane, and the velocities that can be dragged. Returns the room that they take.
    pub(super) fn mark_handles(&self, sheet: &mut Sheet, projection: &Projection) -> Vec<Rect> {
        let Some((run, view)) = self.playback.run().zip(self.view.as_ref()) else { return Vec::new() };
        let mut taken = Vec::new();
        for body in self
            .aimable(run, view)
            .into_iter()
            .filter(|body| Some(body.id) == view.selected || self.hand.is_aiming(body))
        {
            draw_velocity(sheet, body, view, projection, &mut taken);
        }
        self.editor.draw_guides(sheet, projection);
        for (handle, place) in self.handles(projection) {
            tools::draw_handle(sheet, place, self.editor.is_holding(handle));
            taken.push(tools::handle_area(place).shrink(4.0));
        }
        taken
    }

    /// Follows a drag in the pane where it began.
    pub(super) fn drag(&mut self, drag: &Drag, projection: &Projection) {
        let (Some(run), Some(view)) = (self.playback.run(), &mut self.view) else { return };
        match drag.handle {
            Handle::Tool(index) => tools::drag(run, view, projection, index, drag.place),
            _ if !self.layout.is_editing() => _ = self.grab(drag, projection),
            _ if self.playback.is_playing() || self.playback.time() != 0.0 => {
                self.playback.seek(f64::NEG_INFINITY)
            }
            handle => {
                let pointer = [drag.origin, drag.place];
                self.editor.drag(&mut self.playback, view, projection, handle, pointer, drag.is_held);
            }
        }
        if !drag.is_held && matches!(std::mem::take(&mut self.hand).sent, Some(Action::Pull(Some(_)))) {
            self.playback.send(Action::Pull(None));
        }
    }

    fn grab(&mut self, Drag { handle, origin, place, .. }: &Drag, projection: &Projection) -> Option<()> {
        let (run, view) = self.playback.run().zip(self.view.as_ref())?;
        let (Handle::Body(id) | Handle::Velocity(id)) = *handle else { return None };
        let find = |id: BodyId| Some(run.seen().moving.iter().find(|view| view.body.id == id)?.body);
        let (body, point) = match self.hand.held {
            Some(held) => held,
            None => {
                let body = find(id)?;
                // A body that was moving has gone on since the press, and is caught by its centre.
                let point = projection
                    .dragged(body.position, *origin)
                    .filter(|_| !self.playback.is_playing() || body.velocity == Vec3::zeros());
                *self.hand.held.insert((body, point.unwrap_or(body.position)))
            }
        };
        let seen = projection.dragged(point, *place)?;
        let target = run
            .observer()
            .map_or(seen, |observer| observer.in_lab(Ray { origin: seen, direction: Vec3::y() }).origin);
        let grip =
            Grip { body: id.to_bits(), arm: body.rotation.inverse() * (point - body.position), target };
        let action = match handle {
            Handle::Velocity(_) => {
                Action::Throw { body: id.to_bits(), velocity: aimed(&body, *place, view, projection)? }
            }
            _ if self.playback.is_playing() => Action::Pull(Some(grip)),
            _ => Action::Place(grip),
        };
        if !run.frame().is_handled && run.frame().expected.iter().any(Option::is_some) {
            self.notices.tell(text!(formulas_wait_for_reset));
        }
        if run.frame().is_over && !self.playback.is_starting() {
            self.playback.restart();
        }
        let last = self.hand.sent.replace(action.clone());
        if matches!((&last, &action), (Some(Action::Pull(Some(_))), Action::Place(_))) {
            self.playback.send(Action::Pull(None));
        }
        (last.as_ref() != Some(&action)).then(|| _ = self.playback.send(action))
    }
}
