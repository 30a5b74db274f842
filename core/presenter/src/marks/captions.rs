//! The text in a pane: the lab's own, the legend, and the energy bars.

use emath::{Align2, Pos2, Rect, vec2};
use forcelab_sim::Drawing;
use forcelab_sim::figures::{fixed, reading};
use forcelab_wording::text;

use super::sheet::backing;
use super::{Bars, ForceKey, Sheet, legend};
use crate::playback::Run;
use crate::scene::{Projection, View};
use crate::theme;

/// Draws the lab's own texts, and the legend if it is given a corner. Returns the areas that they take.
pub fn draw(
    sheet: &mut Sheet,
    run: &Run,
    view: &View,
    projection: &Projection,
    legend: Option<Pos2>,
    keys: &mut Vec<ForceKey>,
) -> Vec<Rect> {
    let rect = projection.rect;
    if rect.width() < 280.0 || rect.height() < 220.0 {
        return Vec::new();
    }
    let mut taken = Vec::from_iter(legend.map(|corner| legend::draw(sheet, run, view, corner, keys)));
    if view.tools.energy_bars
        && let Some(bars) = Bars::of(run)
    {
        let area = Align2::LEFT_BOTTOM.anchor_size(rect.left_bottom() + vec2(18.0, -28.0), bars.size());
        sheet.marks.push(backing(area.expand(8.0)));
        bars.draw(sheet, area);
        taken.push(area);
    }
    if !run.records.is_empty() {
        let lines: Vec<_> = run
            .records
            .iter()
            .map(|(title, seconds)| format!("{}: {} s", run.say_drawn(title), fixed(*seconds, 1)))
            .collect();
        let place = rect.center_top() + vec2(0.0, 10.0);
        taken.push(sheet.card(place, Align2::CENTER_TOP, &lines.join("\n"), 17.0, theme::accent()));
    }
    let bottom = rect.center_bottom() - vec2(0.0, 10.0);
    for drawing in &run.frame().drawings {
        taken.push(match drawing {
            Drawing::Status(text) => {
                sheet.card(bottom, Align2::CENTER_BOTTOM, &run.say_drawn(text), 17.0, theme::ink())
            }
            Drawing::Banner(text) => {
                sheet.card(rect.center(), Align2::CENTER_CENTER, &run.say_drawn(text), 44.0, theme::accent())
            }
            _ => continue,
        });
    }
    // A label gives way to any text that is already there.
    for drawing in &run.seen().drawings {
        let Drawing::Label { at, text, color } = drawing else { continue };
        let Some(place) = projection.point(*at) else { continue };
        let text = &run.say_drawn(text);
        let area =
            Align2::CENTER_CENTER.anchor_size(place, sheet.size_of(text, 17.0)).expand2(vec2(4.0, 1.0));
        if !taken.iter().any(|other| other.intersects(area)) {
            sheet.fill(area, 4.0, theme::paper().gamma_multiply(0.8));
            let color = theme::legible(theme::color(*color));
            sheet.text(area.min + vec2(4.0, 1.0), Align2::LEFT_TOP, text, 17.0, color);
            taken.push(area);
        }
    }
    taken
}

/// Says what a still picture shows. A live screen has its toolbar for that.
pub fn title(sheet: &mut Sheet, run: &Run) {
    let (frame, lab, rect) = (run.frame(), &run.description, sheet.area);
    let solver = if lab.solvers.is_empty() { String::new() } else { format!("{}, ", frame.solver) };
    let text = format!("{}\n{solver}{}", run.title(), text!(time_is, time = reading(frame.time, 4)));
    let corner = rect.right_top() + vec2(-10.0, 10.0);
    sheet.right_of(rect.center().x, |sheet| sheet.card(corner, Align2::RIGHT_TOP, &text, 17.0, theme::ink()));
}
