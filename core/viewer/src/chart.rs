//! Draws the presenter's charts with `egui_plot`.

use egui::{Color32, Sense, Shape, Stroke, Ui, vec2};
use egui_plot::{
    GridInput, GridMark, HLine, Line, LineStyle, MarkerShape, Plot, PlotResponse, Points, Span, VLine,
};
use forcelab_presenter::plots::{Axis, Chart, Dashes, Marker, Trace};
use forcelab_presenter::theme;

/// Draws a chart that the pointer does not move. `adjust` may change how it is set up.
pub fn show(ui: &mut Ui, id: &str, chart: Chart, adjust: impl FnOnce(Plot) -> Plot) -> PlotResponse<()> {
    let Chart { axes: [x, y], include: [xs, ys], traces, .. } = chart;
    let plot = Plot::new(id)
        .sense(Sense::hover())
        .grid_color(theme::rule())
        .allow_scroll(false)
        .allow_zoom(false)
        .show_y(y != Axis::Powers)
        .y_axis_min_width(theme::scaled(46.0))
        .x_grid_spacer(move |input| grid(x, input))
        .y_grid_spacer(move |input| grid(y, input))
        .x_axis_formatter(move |mark, _| x.label(mark.value))
        .y_axis_formatter(move |mark, _| y.label(mark.value));
    let plot = ys.into_iter().fold(xs.into_iter().fold(adjust(plot), Plot::include_x), Plot::include_y);
    plot.show(ui, |plot| {
        for trace in traces {
            match trace {
                Trace::Line { points, color, width, dashes } => {
                    plot.line(Line::new("", points).color(color).width(width).style(style(dashes)))
                }
                Trace::Markers { points, color, radius, marker } => {
                    let points = Points::new("", points).color(color).radius(radius);
                    plot.points(points.shape(shape(marker)).filled(marker != Marker::Ring))
                }
                Trace::Vertical { x, color, width, dashes } => {
                    plot.vline(VLine::new("", x).color(color).width(width).style(style(dashes)))
                }
                Trace::Horizontal { y, color } => plot.hline(HLine::new("", y).color(color)),
                Trace::Band { range: [low, high], color, label } => {
                    plot.span(Span::new(label, low..=high).fill(color))
                }
            }
        }
    })
}

/// Draws a short piece of a curve's line, as its key.
pub fn sample(ui: &mut Ui, curve: usize, color: Color32) {
    let (rect, _) = ui.allocate_exact_size(vec2(theme::thick(24.0), theme::scaled(16.0)), Sense::hover());
    let (line, stroke) = ([rect.left_center(), rect.right_center()], Stroke::new(theme::thick(2.0), color));
    ui.painter().extend(match Dashes::of_curve(curve) {
        Dashes::None => vec![Shape::line_segment(line, stroke)],
        Dashes::Dashed(length) => Shape::dashed_line(&line, stroke, length, 0.618 * length),
        Dashes::Dotted(spacing) => Shape::dotted_line(&line, color, spacing, stroke.width),
    });
}

fn grid(axis: Axis, GridInput { bounds: (low, high), .. }: GridInput) -> Vec<GridMark> {
    let (values, step) = axis.ticks(low, high);
    // egui fades a label whose step is short on the screen.
    values.into_iter().map(|value| GridMark { value, step_size: 2.0 * step }).collect()
}

fn style(dashes: Dashes) -> LineStyle {
    match dashes {
        Dashes::None => LineStyle::Solid,
        Dashes::Dashed(length) => LineStyle::Dashed { length },
        Dashes::Dotted(spacing) => LineStyle::Dotted { spacing },
    }
}

fn shape(marker: Marker) -> MarkerShape {
    match marker {
        Marker::Disc | Marker::Ring => MarkerShape::Circle,
        Marker::Square => MarkerShape::Square,
        Marker::Diamond => MarkerShape::Diamond,
        Marker::Triangle => MarkerShape::Up,
    }
}
