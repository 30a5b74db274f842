//! The editor's side of a drag: its handles, what is shown meanwhile, and the edit at its end.

use emath::{Align2, Pos2, vec2};
use forcelab_sdk::Vec3;

use super::Editor;
use super::grip::{Grip, with_body};
use super::handles::{Handle, size_handle};
use crate::marks::{Mark, Sheet, Stroke};
use crate::playback::Playback;
use crate::scene::{Projection, View};
use crate::theme;

impl Editor {
    pub(crate) fn is_dragging(&self) -> bool {
        self.grip.is_some()
    }

    pub(crate) fn is_holding(&self, handle: Handle) -> bool {
        self.grip.as_ref().is_some_and(|grip| grip.handle == handle)
    }

    /// Whether the body that was made after so many others is in the file's list.
    pub(crate) fn has_body(&self, order: u64) -> bool {
        order < self.body_count as u64
    }

    /// The handle of each point of a joint, and that of the selected body's size. Only the start of a run is in
    /// the file, so later there are none.
    pub(crate) fn handles(&self, playback: &Playback, view: &View) -> Vec<(Handle, Vec3)> {
        let Some(run) = playback.run().filter(|_| playback.time() == 0.0 && !playback.is_playing()) else {
            return Vec::new();
        };
        let point = |(index, point): (usize, &super::handles::Point)| {
            let held = self.grip.as_ref().filter(|grip| grip.handle == Handle::Point(index));
            (Handle::Point(index), held.map_or(point.place, |grip| grip.places[1]))
        };
        let selected = view.selection(run.frame()).filter(|view| self.has_body(view.order));
        let size = selected.and_then(|view| Some((Handle::Size(view.body.id), size_handle(&view.body)?)));
        self.points.iter().enumerate().map(point).chain(size).collect()
    }

    /// Draws the lines to which what is being dragged can snap, and its new size.
    pub(crate) fn draw_guides(&self, sheet: &mut Sheet, projection: &Projection) {
        let Some(grip) = &self.grip else { return };
        for &[through, along] in grip
            .guides
            .lines
            .iter()
            .filter(|_| self.snaps && matches!(grip.handle, Handle::Body(_) | Handle::Point(_)))
        {
            let reach = along * (2.0 * f64::from(projection.rect.width()) * projection.grain(through));
            if let [Some(from), Some(to)] =
                [through - reach, through + reach].map(|end| projection.point(end))
            {
                let stroke = Stroke::new(1.5, theme::accent().gamma_multiply(0.6));
                sheet.marks.push(Mark::Segment { ends: [from, to], stroke, dashes: Some([6.0, 5.0]) });
            }
        }
        if let Some((text, place)) = grip.reading().zip(projection.point(grip.places[1])) {
            sheet.card(place + vec2(14.0, -14.0), Align2::LEFT_BOTTOM, &text, 15.0, theme::ink());
        }
    }

    /// Follows a drag of a handle, which began at the first of the pointer's two places. The run starts again when
    /// the button is let go.
    pub(crate) fn drag(
        &mut self,
        playback: &mut Playback,
        view: &mut View,
        projection: &Projection,
        handle: Handle,
        [origin, place]: [Pos2; 2],
        is_held: bool,
    ) -> Option<()> {
        self.refresh(playback);
        let run = playback.run().filter(|_| !playback.is_starting())?;
        let start = &run.reel.frames()[0];
        if !self.is_holding(handle) {
            let offset = |at: Vec3| Some(projection.point(at)? - origin);
            let grip = match handle {
                Handle::Point(index) => self
                    .points
                    .get(index)
                    .and_then(|point| Some(Grip::of_point(handle, point, offset(point.place)?, start)))?,
                Handle::Body(id) | Handle::Velocity(id) | Handle::Size(id) => {
                    // A driven body is not at its `position`, but wherever its `motion` adds to that.
                    let own = start.bodies().find(|view| view.body.id == id && !view.body.is_scripted())?;
                    let at = size_handle(&own.body)
                        .filter(|_| handle == Handle::Size(id))
                        .unwrap_or(own.body.position);
                    Grip::of_body((handle, at), own, offset(at)?, start, (&self.points, &self.ties()))
                }
                Handle::Tool(_) => return None,
            };
            self.choose(Some(grip.part), run, view);
            self.grip = Some(grip);
        }
        let grip = self.grip.as_mut()?;
        grip.follow(place, start, view, self.snaps, projection);
        if is_held {
            let preview = grip.bodies.map(|[_, body]| with_body(start, body));
            playback.runs_mut().for_each(|run| run.preview.clone_from(&preview));
        } else {
            let grip = self.grip.take()?;
            self.change(playback, |source| grip.write(source));
        }
        Some(())
    }

    /// The names of the two bodies of each rope, rod and spring.
    fn ties(&self) -> Vec<[String; 2]> {
        let all = ["joints", "forces"].into_iter().flat_map(|list| self.history.source.items(list));
        let lines = all.filter(|item| matches!(item.variant(""), Some("Rope" | "Rod" | "Spring")));
        lines.filter_map(|item| Some([item.shown("between/0")?, item.shown("between/1")?])).collect()
    }
}
