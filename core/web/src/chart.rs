//! Draws the presenter's charts as flat marks.

use ecolor::Color32;
use emath::{Align2, Pos2, Rect, pos2, vec2};
use forcelab_presenter::marks::{Mark, Sheet, Stroke};
use forcelab_presenter::plots::{Chart, Dashes, Marker, Trace};
use forcelab_presenter::theme;
use forcelab_study::bounds;

use crate::paint::Canvas;

/// The size of the labels on the axes.
const LABEL: f32 = 13.0;

/// Each axis is longer at either end by this fraction of what it must show.
const MARGIN: f64 = 0.04;

/// Where a chart's values are on its canvas.
pub struct Axes {
    /// The area between the axes.
    area: Rect,
    /// The least and the greatest value on each axis.
    bounds: [[f64; 2]; 2],
}

impl Axes {
    /// How far the x axis goes in one point of the screen.
    pub fn grain(&self) -> f64 {
        (self.bounds[0][1] - self.bounds[0][0]) / f64::from(self.area.width())
    }

    /// The value on the x axis at a place on the canvas.
    pub fn x_at(&self, place: f32) -> f64 {
        self.bounds[0][0] + self.grain() * f64::from(self.area.x_range().clamp(place) - self.area.left())
    }

    fn place(&self, point: [f64; 2]) -> Pos2 {
        let [across, up] = [0, 1].map(|axis| {
            let [low, high] = self.bounds[axis];
            ((point[axis] - low) / (high - low)) as f32
        });
        self.area.lerp_inside(vec2(across, 1.0 - up))
    }
}

pub fn draw(canvas: &Canvas, room: Rect, chart: Chart) -> Axes {
    let bounds = [0, 1].map(|axis| bounds_of(&chart, axis));
    let [xs, ys] = [0, 1].map(|axis| chart.axes[axis].ticks(bounds[axis][0], bounds[axis][1]).0);
    let axes = canvas.sheet(room, |sheet| {
        let widths = ys.iter().map(|y| sheet.size_of(&chart.axes[1].label(*y), LABEL).x);
        let left = widths.fold(theme::scaled(30.0), f32::max) + 7.0;
        let area = Rect::from_min_max(room.min + vec2(left, 5.0), room.max - vec2(8.0, theme::scaled(19.0)));
        let (axes, rule) = (Axes { area, bounds }, Stroke::new(1.0, theme::rule()));
        let mut taken = f32::NEG_INFINITY;
        for x in xs {
            let (place, label) = (axes.place([x, 0.0]).x, chart.axes[0].label(x));
            sheet.vertical(place, area.y_range(), rule);
            let half = sheet.size_of(&label, LABEL).x / 2.0;
            if place - half > taken && place + half < room.right() {
                sheet.text(
                    pos2(place, area.bottom() + 3.0),
                    Align2::CENTER_TOP,
                    &label,
                    LABEL,
                    theme::faint(),
                );
                taken = place + half + 6.0;
            }
        }
        for y in ys {
            let (place, label) = (axes.place([0.0, y]).y, chart.axes[1].label(y));
            sheet.horizontal(area.x_range(), place, rule);
            sheet.text(pos2(area.left() - 5.0, place), Align2::RIGHT_CENTER, &label, LABEL, theme::faint());
        }
        sheet.marks.push(Mark::Rectangle {
            rect: area,
            rounding: 0.0,
            fill: Color32::TRANSPARENT,
            stroke: rule,
        });
        axes
    });
    for trace in chart.traces {
        let dashes = match trace {
            Trace::Line { dashes, .. } | Trace::Vertical { dashes, .. } => pattern(dashes),
            _ => None,
        };
        // The lengths of the dashes are sound, so the browser has no cause to refuse them.
        let _ = canvas.dashed(dashes, || canvas.sheet(axes.area, |sheet| draw_trace(sheet, &axes, trace)));
    }
    axes
}

/// The lengths of a dash and of a gap.
pub fn pattern(dashes: Dashes) -> Option<[f32; 2]> {
    match dashes {
        Dashes::None => None,
        Dashes::Dashed(length) => Some([length, 0.6 * length]),
        Dashes::Dotted(spacing) => Some([0.35 * spacing, 0.45 * spacing]),
    }
}

fn bounds_of(Chart { include, traces, .. }: &Chart, axis: usize) -> [f64; 2] {
    let points = traces.iter().flat_map(|trace| match trace {
        Trace::Line { points, .. } | Trace::Markers { points, .. } => &points[..],
        _ => &[],
    });
    let values = points.map(|point| point[axis]).chain(include[axis].iter().copied());
    match bounds(values) {
        Some([low, high]) if high > low => [low - MARGIN * (high - low), high + MARGIN * (high - low)],
        Some([low, _]) => [-0.5, 0.5].map(|side| low + side * if low == 0.0 { 1.0 } else { low.abs() }),
        None => [0.0, 1.0],
    }
}

fn draw_trace(sheet: &mut Sheet, axes: &Axes, trace: Trace) {
    let (area, x_of) = (axes.area, |x: f64| axes.place([x, 0.0]).x);
    match trace {
        Trace::Line { points, color, width, .. } => {
            sheet.line(points.into_iter().map(|point| axes.place(point)).collect(), Stroke::new(width, color))
        }
        Trace::Markers { points, color, radius, marker } => {
            points.into_iter().for_each(|point| draw_marker(sheet, axes.place(point), marker, radius, color))
        }
        Trace::Vertical { x, color, width, .. } => {
            sheet.vertical(x_of(x), area.y_range(), Stroke::new(width, color))
        }
        Trace::Horizontal { y, color } => {
            sheet.horizontal(area.x_range(), axes.place([0.0, y]).y, Stroke::new(1.0, color))
        }
        Trace::Band { range: [low, high], color, label } => {
            let band = Rect::from_x_y_ranges(x_of(low)..=x_of(high), area.y_range());
            sheet.fill(band, 0.0, color);
            sheet.text(band.left_top() + vec2(4.0, 2.0), Align2::LEFT_TOP, &label, LABEL, theme::faint());
        }
    }
}

fn draw_marker(sheet: &mut Sheet, center: Pos2, marker: Marker, radius: f32, color: Color32) {
    let corners: &[[f32; 2]] = match marker {
        Marker::Disc => return sheet.disc(center, radius, color),
        Marker::Ring => return sheet.ring(center, radius - 1.0, Stroke::new(1.0, color)),
        Marker::Square => &[[-0.8, -0.8], [0.8, -0.8], [0.8, 0.8], [-0.8, 0.8]],
        Marker::Diamond => &[[0.0, -1.1], [1.1, 0.0], [0.0, 1.1], [-1.1, 0.0]],
        Marker::Triangle => &[[0.0, -1.1], [1.0, 0.7], [-1.0, 0.7]],
    };
    let corners = corners.iter().map(|[x, y]| center + radius * vec2(*x, *y)).collect();
    sheet.polygon(corners, color, Stroke::new(0.0, color));
}
