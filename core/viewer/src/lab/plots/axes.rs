//! What all plots have in common.

use egui::{Color32, Sense, Shape, Stroke, Ui, vec2};
use egui_plot::{GridInput, GridMark, LineStyle, Plot};
use forcelab_sim::figures;

use crate::theme;

/// Curves differ in their dashes as well as in their colour.
pub fn dashes(curve: usize) -> LineStyle {
    match curve % 4 {
        0 => LineStyle::Solid,
        1 => LineStyle::Dashed { length: theme::thick(9.0) },
        2 => LineStyle::Dotted { spacing: theme::thick(7.0) },
        _ => LineStyle::Dashed { length: theme::thick(4.0) },
    }
}

/// A short piece of a curve's line, as its key.
pub fn sample(ui: &mut Ui, curve: usize, color: Color32) {
    let (rect, _) = ui.allocate_exact_size(vec2(theme::thick(24.0), theme::scaled(16.0)), Sense::hover());
    let (line, stroke) = ([rect.left_center(), rect.right_center()], Stroke::new(theme::thick(2.0), color));
    ui.painter().extend(match dashes(curve) {
        LineStyle::Solid => vec![Shape::line_segment(line, stroke)],
        LineStyle::Dashed { length } => Shape::dashed_line(&line, stroke, length, 0.618 * length),
        LineStyle::Dotted { spacing } => Shape::dotted_line(&line, color, spacing, stroke.width),
    });
}

/// A plot that the mouse does not move, with few and round marks.
pub fn plain(id: &str) -> Plot<'static> {
    Plot::new(id)
        .sense(egui::Sense::hover())
        .grid_color(theme::rule())
        .allow_scroll(false)
        .allow_zoom(false)
        .y_axis_min_width(theme::scaled(46.0))
        .x_grid_spacer(round_marks)
        .y_grid_spacer(round_marks)
        .x_axis_formatter(|mark, _| figures::plain(mark.value))
        .y_axis_formatter(|mark, _| figures::plain(mark.value))
}

pub fn against_time(id: &str) -> Plot<'static> {
    plain(id).x_axis_formatter(|mark, _| format!("{} s", figures::plain(mark.value)))
}

/// Two to five round values along an axis, all with room for their labels.
pub fn round_marks(GridInput { bounds: (low, high), .. }: GridInput) -> Vec<GridMark> {
    let power = 10_f64.powf(((high - low) / 5.0).log10().floor());
    let step = [1.0, 2.0, 5.0]
        .into_iter()
        .map(|digit| digit * power)
        .find(|step| 5.0 * step >= high - low)
        .unwrap_or(10.0 * power);
    let values =
        (0..6).map(|index| ((low / step).ceil() + f64::from(index)) * step).filter(|value| *value <= high);
    // egui fades a label whose step is short on the screen.
    values.map(|value| GridMark { value, step_size: 2.0 * step }).collect()
}
