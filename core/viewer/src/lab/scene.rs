//! The middle of a lab's screen: one pane, or one for each solver that is compared.

use egui::{Align2, Painter, Rect, Stroke, Ui, vec2};
use forcelab_sim::figures::significant;
use kiss3d::window::Window;

use super::{LabScreen, Tab, tools};
use crate::camera::Projection;
use crate::cast::{Cast, Ghost};
use crate::events::Events;
use crate::pane::Pane;
use crate::playback::{Contest, Playback, Run};
use crate::quality::Quality;
use crate::{overlay, theme};

/// A ghost's bodies bear its number if there are at most this many.
const MOST_TAGS: usize = 3;

impl LabScreen {
    /// `events` is none while the keys are being used to type.
    pub(super) fn scene(
        &mut self,
        ui: &mut Ui,
        window: &mut Window,
        panes: &mut Vec<Pane>,
        events: Option<&Events>,
        seconds: f64,
    ) {
        let area = ui.max_rect();
        ui.painter().rect_filled(area, 0.0, theme::sky());
        let Some(view) = self.view.as_mut().filter(|_| area.width() > 32.0 && area.height() > 32.0) else {
            return;
        };
        let count = self
            .playback
            .contest
            .as_ref()
            .filter(|_| !self.shows_ghosts)
            .map_or(1, |contest| contest.runs.len());
        let rects = divide(area, count);
        // A camera that the user has not moved goes on framing the scene as the panels change.
        let old_aspect = std::mem::replace(&mut self.aspect, rects[0].aspect_ratio().into());
        if view.is_framed(old_aspect) {
            view.frame(self.aspect);
        }

        let may_capture = !self.shows_help && self.playback.stopped.is_none();
        self.steering.capture_pointer(window, may_capture && view.camera.is_flying && window.is_fullscreen());
        let was_selected = view.selected;
        self.steering.aim_at(ui, &rects, &mut self.playback);
        self.steering.only_selects = self.tab == Tab::Edit && self.shows_side;
        let response = self.steering.steer(ui, window, view, &mut self.playback, events, seconds);
        if view.selected != was_selected {
            self.note_selection();
        }
        let Some(view) = &mut self.view else { return };
        if let Some(contest) = &mut self.playback.contest {
            let mut bodies = contest.focused().into_iter().flat_map(|run| &run.frame().moving);
            contest.history.wanted =
                bodies.find(|body| Some(body.body.id) == view.selected).map(|body| body.order);
        }

        panes.extend((panes.len()..count).flat_map(|_| Pane::new([1, 1], Quality::Plain)));
        for (index, (pane, rect)) in panes.iter_mut().zip(&rects).enumerate() {
            let (projection, painter) =
                (Projection::new(&view.camera, *rect), ui.painter().with_clip_rect(*rect));
            if let Some(cast) = cast_of(&self.playback, self.shows_ghosts, index) {
                pane.show(ui, window, &cast, view, &projection);
                overlay::marks(&painter, cast.lead, view, &projection);
                // In a narrow pane the legend stands under the solver's name.
                let legend =
                    rect.with_min_y(rect.top() + if count > 1 && rect.width() < 420.0 { 54.0 } else { 0.0 });
                overlay::captions(ui, cast.lead, view, &projection, (index + 1 == count).then_some(legend));
            }
            match &self.playback.contest {
                Some(contest) if self.shows_ghosts => name_ghosts(&painter, contest, &projection),
                Some(contest) => frame_pane(&painter, contest, index, *rect),
                None => {}
            }
        }

        self.steering.paint(ui.painter(), view);
        // In a comparison, things are dragged in the first pane.
        let projection = Projection::new(&view.camera, rects[0]);
        self.playback.run().into_iter().for_each(|run| tools::drag_tools(ui, run, view, &projection));
        if view.tools.stopwatch {
            self.stopwatch.show(ui, area, self.playback.time());
        }
        if self.steering.only_selects {
            self.drag_bodies(ui, &response, &projection);
        }
        if let Some(text) = self.playback.slowness() {
            let corner = area.right_bottom() - vec2(10.0, 56.0);
            overlay::card(
                &ui.painter().with_clip_rect(area),
                corner,
                Align2::RIGHT_BOTTOM,
                &text,
                16.0,
                theme::accent(),
            );
        }
        if let Some(notice) = &self.notice {
            let clear_of_legend = ui.painter().with_clip_rect(area.with_min_x(area.left() + 170.0));
            let color = if notice.is_bad { theme::alarm() } else { theme::accent() };
            overlay::card(
                &clear_of_legend,
                area.right_top() + vec2(-10.0, 56.0),
                Align2::RIGHT_TOP,
                &notice.text,
                16.0,
                color,
            );
        }
    }

    /// A body that is picked shows its forces, unless a page is open that has its own use for it.
    pub(super) fn note_selection(&mut self) {
        match self.tab {
            Tab::Edit => self.edit_selection(),
            Tab::Notes | Tab::Settings | Tab::FreeBody | Tab::Compare
                if self.view.as_ref().is_some_and(|view| view.selected.is_some()) =>
            {
                self.open_tab(Tab::FreeBody)
            }
            _ => {}
        }
    }
}

/// Equal panes, in as many rows as lets a picture a little wider than high be largest.
fn divide(area: Rect, count: usize) -> Vec<Rect> {
    let size = |columns: usize| (area.size() / vec2(columns as f32, count.div_ceil(columns) as f32)).floor();
    let fit = |columns: &usize| (size(*columns).x / 1.2).min(size(*columns).y);
    let columns = (1..=count).max_by(|a, b| fit(a).total_cmp(&fit(b))).unwrap_or(1);
    let corner =
        |index: usize| area.min + size(columns) * vec2((index % columns) as f32, (index / columns) as f32);
    (0..count).map(|index| Rect::from_min_size(corner(index), size(columns))).collect()
}

fn running(contest: &Contest) -> impl Iterator<Item = (usize, &Run)> {
    contest
        .runs
        .iter()
        .enumerate()
        .filter_map(|(index, run)| Some((index, run.as_ref().filter(|_| !contest.has_stopped(index))?)))
}

fn cast_of(playback: &Playback, as_ghosts: bool, pane: usize) -> Option<Cast<'_>> {
    let Some(contest) = &playback.contest else { return playback.run().map(Cast::alone) };
    let reference = contest.reference.iter().map(Ghost::of_reference);
    Some(if as_ghosts {
        let solvers = running(contest).map(|(index, run)| Ghost::of_solver(index, run));
        Cast { lead: contest.focused()?, is_solid: false, ghosts: reference.chain(solvers).collect() }
    } else {
        Cast {
            ghosts: reference.filter(|_| !contest.has_stopped(pane)).collect(),
            ..Cast::alone(contest.runs[pane].as_ref()?)
        }
    })
}

/// A solver's number and name, and on a second line what has become of it.
fn heading(contest: &Contest, solver: usize, separator: &str) -> String {
    let entrant = &contest.board().entrants[solver];
    let news = match contest.board().standings()[solver].diverges_at {
        _ if entrant.dt == 0.0 => format!("{separator}cannot run this lab"),
        _ if entrant.failure.is_some() => {
            format!("{separator}stopped")
        }
        Some(time) => format!("{separator}left the reference at {} s", significant(time, 3)),
        None => String::new(),
    };
    format!("{}. {}{news}", solver + 1, entrant.choice)
}

fn frame_pane(painter: &Painter, contest: &Contest, solver: usize, rect: Rect) {
    let color = theme::solver_color(solver);
    if contest.has_stopped(solver) {
        painter.rect_filled(rect, 0.0, theme::paper().gamma_multiply(0.55));
        overlay::card(painter, rect.center(), Align2::CENTER_CENTER, "Stopped", 26.0, theme::alarm());
    }
    let width = if solver == contest.focus { 4.0 } else { 1.5 };
    painter.rect_stroke(rect, 0.0, Stroke::new(width, color), egui::StrokeKind::Inside);
    overlay::card(
        painter,
        rect.right_top() + vec2(-8.0, 8.0),
        Align2::RIGHT_TOP,
        &heading(contest, solver, "\n"),
        16.0,
        color,
    );
}

fn name_ghosts(painter: &Painter, contest: &Contest, projection: &Projection) {
    for (solver, run) in running(contest).filter(|(_, run)| run.frame().moving.len() <= MOST_TAGS) {
        // Each has a corner of its own, so that the numbers of ghosts at one place can be read.
        let corner = vec2([-13.0, 13.0][solver % 2], [-13.0, 13.0][solver / 2 % 2]);
        for place in run.frame().moving.iter().filter_map(|view| projection.point(view.body.position)) {
            painter.text(
                place + corner,
                Align2::CENTER_CENTER,
                solver + 1,
                theme::font(16.0),
                theme::solver_color(solver),
            );
        }
    }
    let mut corner = projection.rect.right_top() + vec2(-8.0, 8.0);
    for solver in 0..contest.runs.len() {
        let text = heading(contest, solver, ": ");
        corner = overlay::card(painter, corner, Align2::RIGHT_TOP, &text, 15.0, theme::solver_color(solver))
            .right_bottom()
            + vec2(0.0, 3.0);
    }
}
