//! The key to the arrows: their colours, and their scale.

use ecolor::Color32;
use emath::{Align2, Pos2, Rect, vec2};
use forcelab_sim::figures::significant;
use forcelab_wording::text;

use super::arrow::{Head, Pen, arrow};
use super::sheet::backing;
use super::{Sheet, Stroke};
use crate::playback::Run;
use crate::scene::bodies::CROWD;
use crate::scene::{Scale, View, bodies};
use crate::theme;

const ROW: f32 = 21.0;

/// A scale's bar is at most this many points long.
const BAR_ROOM: f64 = 75.0;

/// A force's row in the legend. A click on it should call [`View::toggle_force`].
pub struct ForceKey {
    /// The force's identifier.
    pub label: String,
    /// Where the row is.
    pub area: Rect,
}

/// Draws the legend with its top left at `corner`, and returns its area.
pub fn draw(sheet: &mut Sheet, run: &Run, view: &View, corner: Pos2, keys: &mut Vec<ForceKey>) -> Rect {
    let (lab, first_mark, is_crowd) = (&run.description, sheet.marks.len(), run.frame().moving.len() > CROWD);
    let mut legend = Legend { sheet, is_crowd, next: corner + vec2(20.0, 28.0), area: Rect::NOTHING };
    if let Some(name) = lab.view.carrier.as_deref().filter(|_| run.observer().is_some()) {
        legend.finish_row(0.0, &text!(seen_from, name = lab.say(name)), theme::accent());
    }
    if view.shows_forces() && (0..lab.labels.len()).any(|label| run.shows_label(label)) {
        let all = lab.labels.iter().zip(Pen::for_forces(&lab.labels, 3.5)).enumerate();
        for (_, (label, pen)) in all.filter(|(index, _)| view.scales.lists(run, *index)) {
            let area = legend.key(&lab.force_caption(label), pen, !view.hidden.contains(label));
            keys.push(ForceKey { label: label.clone(), area });
        }
        for &kind in &view.scales.fictitious {
            let area = legend.key(
                &kind.caption(),
                Pen::for_fictitious(kind, 3.5),
                !view.hidden.contains(kind.label()),
            );
            keys.push(ForceKey { label: kind.label().into(), area });
        }
        // The forces of a lab with rules of its own are not in newtons.
        legend.bar(
            &view.scales.force,
            view.arrow_size,
            if lab.solvers.is_empty() { "" } else { "N" },
            theme::ink(),
        );
    }
    if view.shows_torques {
        legend.key(&text!(net_torque), Pen::for_torque(), true);
        legend.bar(&view.scales.torque, view.arrow_size, "N·m", theme::torque());
    }
    if view.layers.velocities {
        legend.key(&text!(legend_velocity), Pen::for_velocity(3.5), true);
        legend.bar(&view.scales.speed, view.arrow_size, "m/s", theme::velocity());
    }
    let reveals = |parts: &[&str]| run.frame().moving.iter().any(|view| lab.reveals_any(&view.name, parts));
    if view.layers.accelerations && reveals(&bodies::ACCELERATION) {
        legend.key(&text!(legend_acceleration), Pen::for_acceleration(3.5), true);
        legend.bar(&view.scales.acceleration, view.arrow_size, "m/s²", theme::acceleration());
    }
    if view.layers.momenta && reveals(&bodies::MOMENTUM) {
        legend.key(&text!(legend_momentum), Pen::for_momentum(3.5), true);
        legend.bar(&view.scales.momentum, view.arrow_size, "kg·m/s", theme::momentum());
    }
    if view.layers.normals && lab.may_jolt {
        let kinds =
            [(text!(legend_contact), theme::ink(), 0.0), (text!(legend_impact), theme::impact(), 7.0)];
        for (name, color, ring) in kinds {
            legend.sheet.ring(legend.next + vec2(2.0, 0.0), ring, Stroke::new(1.5, color));
            legend.sheet.disc(legend.next + vec2(2.0, 0.0), 3.5, color);
            legend.key(&name, Pen::new(1.5, color, Head::Solid), true);
        }
    }
    if legend.area.is_positive() {
        if is_crowd {
            legend.finish_row(0.0, &text!(legend_crowd), theme::faint());
        }
        legend.area = legend.area.expand2(vec2(10.0, 7.0));
        legend.sheet.marks.insert(first_mark, backing(legend.area));
    }
    legend.area
}

struct Legend<'a, 'b> {
    sheet: &'a mut Sheet<'b>,
    /// Whether the arrows are drawn as a swarm, and so all have one kind of head.
    is_crowd: bool,
    /// The middle of the next row's left edge.
    next: Pos2,
    area: Rect,
}

impl Legend<'_, '_> {
    /// Adds a row with an arrow and its name. The row of an arrow that is off is struck through.
    fn key(&mut self, name: &str, mut pen: Pen, is_on: bool) -> Rect {
        pen.stroke.color = if is_on { pen.stroke.color } else { theme::rule() };
        pen.head = if self.is_crowd { Head::Solid } else { pen.head };
        let length = theme::thick(34.0);
        arrow(self.sheet, self.next, vec2(length, 0.0), pen);
        let row = self.finish_row(length + 8.0, name, if is_on { theme::ink() } else { theme::faint() });
        if !is_on {
            self.sheet.horizontal(row.x_range(), row.center().y, Stroke::new(1.0, theme::faint()));
        }
        row
    }

    fn bar(&mut self, scale: &Scale, factor: f64, unit: &str, color: Color32) {
        let ((value, length), stroke) = (scale.bar(factor, BAR_ROOM), Stroke::new(2.0, color));
        self.sheet.horizontal(self.next.x..=self.next.x + length, self.next.y, stroke);
        for x in [0.0, length] {
            self.sheet.vertical(self.next.x + x, self.next.y - 5.0..=self.next.y + 5.0, stroke);
        }
        self.finish_row(length + 8.0, &format!("{} {unit}", significant(value, 1)), color);
    }

    fn finish_row(&mut self, indent: f32, text: &str, color: Color32) -> Rect {
        let text = self.sheet.text(self.next + vec2(indent, 0.0), Align2::LEFT_CENTER, text, 15.5, color);
        let half = theme::scaled(ROW) / 2.0;
        let row = Rect::from_x_y_ranges(self.next.x..=text.right(), self.next.y - half..=self.next.y + half);
        self.area |= row;
        self.next.y += theme::scaled(ROW);
        row
    }
}
