//! The middle of a screen: one pane, or one for each solver that is compared.

use ecolor::Color32;
use emath::{Align2, Rect, vec2};
use forcelab_sim::figures::significant;
use forcelab_wording::text;

use super::{HeldKeys, Notice, Pointer, Screen};
use crate::marks::{ForceKey, Mark, Sheet, Stroke};
use crate::playback::Comparison;
use crate::scene::{Cast, Ghost, Projection};
use crate::{marks, theme};

/// A ghost's bodies bear its number if there are at most this many of them.
const MOST_TAGS: usize = 3;

impl Screen {
    /// Divides the scene's area into panes, and answers the pointer and the held keys over them.
    pub fn steer(
        &mut self,
        area: Rect,
        pointer: &Pointer,
        keys: Option<&HeldKeys>,
        seconds: f64,
    ) -> Vec<Projection> {
        let pointer = &self.with_cursor(pointer, keys, seconds);
        let keys =
            keys.map(|keys| HeldKeys { has_arrows: keys.has_arrows && self.cursor.is_none(), ..*keys });
        let Some(view) = self.view.as_mut().filter(|_| area.width() > 32.0 && area.height() > 32.0) else {
            return Vec::new();
        };
        let apart = self.playback.comparison().filter(|_| !self.layout.shows_ghosts);
        let (panes, was_selected) =
            (divide(area, apart.map_or(1, |comparison| comparison.runs.len())), view.selected);
        view.set_pane(panes[0]);
        self.steering.aim(pointer, &panes, &mut self.playback);
        if let Some(run) = self.playback.run() {
            self.steering.move_camera(run, view, pointer, keys.as_ref(), seconds);
            self.steering.point(&mut self.playback, view, pointer, self.layout.is_editing());
        }
        if let Some(comparison) = self.playback.comparison_mut() {
            let mut bodies = comparison.focused().into_iter().flat_map(|run| &run.frame().moving);
            comparison.history.wanted =
                bodies.find(|body| Some(body.body.id) == view.selected).map(|body| body.order);
        }
        let projections: Vec<_> = panes.into_iter().map(|pane| Projection::new(&view.camera, pane)).collect();
        if view.selected != was_selected && !pointer.is_playing_finger {
            self.note_selection();
        }
        for drag in &pointer.drags {
            let pane = projections.iter().find(|pane| pane.rect.contains(drag.origin));
            self.drag(drag, pane.unwrap_or(&projections[0]));
        }
        projections
    }

    /// The runs that the pane with this index shows.
    pub fn cast(&self, pane: usize) -> Option<Cast<'_>> {
        let Some(comparison) = self.playback.comparison() else {
            return self.playback.run().map(Cast::alone);
        };
        let reference = comparison.reference.iter().map(Ghost::of_reference);
        Some(if self.layout.shows_ghosts {
            let solvers = comparison.running().map(|(index, run)| Ghost::of_solver(index, run));
            Cast { lead: comparison.focused()?, is_solid: false, ghosts: reference.chain(solvers).collect() }
        } else {
            let ghosts = reference.filter(|_| !comparison.has_stopped(pane)).collect();
            Cast { ghosts, ..Cast::alone(comparison.runs[pane].as_ref()?) }
        })
    }

    /// Draws all the marks of one of the `panes`. Returns the legend's rows of forces, if the pane has them.
    pub fn mark_pane(&self, sheet: &mut Sheet, panes: &[Projection], pane: usize) -> Vec<ForceKey> {
        let (projection, mut keys) = (&panes[pane], Vec::new());
        // The handles are placed first, so that no name stands under one.
        let (handles, taken) = sheet.aside(|sheet| self.mark_handles(sheet, projection));
        if let Some((cast, view)) = self.cast(pane).zip(self.view.as_ref()) {
            // In a narrow pane the legend stands under the solver's name.
            let is_narrow = panes.len() > 1 && sheet.area.width() < 420.0;
            let corner = sheet.area.min + vec2(0.0, if is_narrow { 54.0 } else { 0.0 });
            keys = marks::captioned(
                sheet,
                cast.lead,
                view,
                projection,
                (self.layout.shows_legend && pane + 1 == panes.len()).then_some(corner),
                taken,
            );
        }
        sheet.marks.extend(handles);
        match self.playback.comparison() {
            Some(comparison) if self.layout.shows_ghosts => name_ghosts(sheet, comparison, projection),
            Some(comparison) => frame_pane(sheet, comparison, pane),
            None => {}
        }
        keys
    }

    /// Draws what stands over all the panes: the flying camera's keys, the keys' pointer, the slowness and the notice.
    pub fn mark_scene(&self, sheet: &mut Sheet) {
        let area = sheet.area;
        self.view.iter().for_each(|view| self.steering.draw(sheet, view));
        self.mark_cursor(sheet);
        if let Some(text) = self.playback.slowness() {
            sheet.card(
                area.right_bottom() - vec2(10.0, 56.0),
                Align2::RIGHT_BOTTOM,
                &text,
                16.0,
                theme::accent(),
            );
        }
        if let Some(Notice { text, is_bad, .. }) = self.notices.current() {
            let (corner, color) = (
                area.right_top() + vec2(-10.0, 56.0),
                if *is_bad { theme::alarm() } else { theme::accent() },
            );
            // The notice keeps clear of the legend.
            sheet.right_of(area.left() + 170.0, |sheet| {
                sheet.card(corner, Align2::RIGHT_TOP, text, 16.0, color)
            });
        }
    }
}

/// Makes equal panes, in as many rows as lets a picture that is a little wider than high be largest.
fn divide(area: Rect, count: usize) -> Vec<Rect> {
    let size = |columns: usize| (area.size() / vec2(columns as f32, count.div_ceil(columns) as f32)).floor();
    let fit = |columns: &usize| (size(*columns).x / 1.2).min(size(*columns).y);
    let columns = (1..=count).max_by(|a, b| fit(a).total_cmp(&fit(b))).unwrap_or(1);
    let corner =
        |index: usize| area.min + size(columns) * vec2((index % columns) as f32, (index / columns) as f32);
    (0..count).map(|index| Rect::from_min_size(corner(index), size(columns))).collect()
}

/// A solver's number and name, and after the separator what has become of it.
fn heading(comparison: &Comparison, solver: usize, separator: &str) -> String {
    let entrant = &comparison.board().entrants[solver];
    let name = format!("{}. {}", solver + 1, entrant.choice);
    let news = match comparison.board().standings()[solver].diverges_at {
        _ if entrant.dt == 0.0 => text!(pane_cannot_run),
        _ if entrant.failure.is_some() => text!(state_stopped),
        Some(time) => text!(pane_diverged, time = significant(time, 3)),
        None => return name,
    };
    format!("{name}{separator}{news}")
}

fn frame_pane(sheet: &mut Sheet, comparison: &Comparison, solver: usize) {
    let (rect, color) = (sheet.area, theme::solver_color(solver));
    if comparison.has_stopped(solver) {
        sheet.fill(rect, 0.0, theme::paper().gamma_multiply(0.55));
        sheet.card(rect.center(), Align2::CENTER_CENTER, &text!(pane_stopped), 26.0, theme::alarm());
    }
    let stroke = Stroke::new(if solver == comparison.focus { 4.0 } else { 1.5 }, color);
    sheet.marks.push(Mark::Rectangle { rect, rounding: 0.0, fill: Color32::TRANSPARENT, stroke });
    sheet.card(
        rect.right_top() + vec2(-8.0, 8.0),
        Align2::RIGHT_TOP,
        &heading(comparison, solver, "\n"),
        16.0,
        color,
    );
}

fn name_ghosts(sheet: &mut Sheet, comparison: &Comparison, projection: &Projection) {
    for (solver, run) in comparison.running().filter(|(_, run)| run.frame().moving.len() <= MOST_TAGS) {
        // Each solver has a corner of its own, so that the numbers of ghosts at one place can be read.
        let corner = vec2([-13.0, 13.0][solver % 2], [-13.0, 13.0][solver / 2 % 2]);
        for place in run.seen().moving.iter().filter_map(|view| projection.point(view.body.position)) {
            sheet.text(
                place + corner,
                Align2::CENTER_CENTER,
                &(solver + 1).to_string(),
                16.0,
                theme::solver_color(solver),
            );
        }
    }
    let mut corner = projection.rect.right_top() + vec2(-8.0, 8.0);
    for solver in 0..comparison.runs.len() {
        let card = sheet.card(
            corner,
            Align2::RIGHT_TOP,
            &heading(comparison, solver, ": "),
            15.0,
            theme::solver_color(solver),
        );
        corner = card.right_bottom() + vec2(0.0, 3.0);
    }
}
