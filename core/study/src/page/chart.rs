//! One chart, as SVG. No text from a lab or a plugin goes into it: a curve bears only a number.

use std::ops::Range;

use forcelab_sdk::libm;
use plotters::prelude::*;

const SIZE: (u32, u32) = (560, 380);

pub struct Axis {
    pub title: String,
    pub is_logarithmic: bool,
    /// The range of the axis. With none, the axis spans the curves.
    pub range: Option<Range<f64>>,
}

impl Axis {
    pub fn linear(title: &str, range: Option<Range<f64>>) -> Axis {
        Axis { title: title.into(), is_logarithmic: false, range }
    }

    pub fn logarithmic(title: &str) -> Axis {
        Axis { title: title.into(), is_logarithmic: true, range: None }
    }

    fn place(&self, value: f64) -> f64 {
        if self.is_logarithmic { libm::log10(value) } else { value }
    }

    fn span(&self, places: impl Iterator<Item = f64>) -> Range<f64> {
        let ends = places.filter(|place| place.is_finite()).map(|place| (place, place));
        let (low, high) = ends.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((0.0, 1.0));
        let Range { start: low, end: high } = self.range.clone().unwrap_or(low..high);
        match (0.03 * (high - low)).max(1e-9 * high.abs()) {
            _ if self.is_logarithmic => (low - 0.1).floor()..(high + 0.1).ceil(),
            margin if margin > 0.0 && margin.is_finite() => low - margin..high + margin,
            _ => -1.0..1.0,
        }
    }

    fn label(&self, place: f64, span: &Range<f64>) -> String {
        match self.is_logarithmic {
            true if (place - place.round()).abs() < 1e-9 => format!("1e{}", place.round() as i32),
            true => String::new(),
            false if place.abs() < 1e-9 * (span.end - span.start) => "0".into(),
            false => forcelab_sim::figures::plain(place),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Line,
    Dots,
    Both,
}

pub struct Curve {
    pub points: Vec<[f64; 2]>,
    pub color: u32,
    pub style: Style,
    /// The curve's number is written at its last point, so that colour is not the only sign.
    pub number: Option<usize>,
}

/// The width over the height of the part inside the axes.
pub const ASPECT: f64 = (SIZE.0 - 100) as f64 / (SIZE.1 - 70) as f64;

pub fn draw(axes: [Axis; 2], curves: &[Curve]) -> String {
    let mut svg = String::new();
    paint(&mut svg, &axes, curves).expect("writing to a string cannot fail");
    svg
}

fn paint(svg: &mut String, axes: &[Axis; 2], curves: &[Curve]) -> Result<(), Box<dyn std::error::Error>> {
    let placed = |curve: &Curve| -> Vec<(f64, f64)> {
        curve.points.iter().map(|[x, y]| (axes[0].place(*x), axes[1].place(*y))).collect()
    };
    let all = || curves.iter().flat_map(placed).filter(|(x, y)| (x + y).is_finite());
    let (across, up) = (axes[0].span(all().map(|(x, _)| x)), axes[1].span(all().map(|(_, y)| y)));
    let area = SVGBackend::with_string(svg, SIZE).into_drawing_area();
    let mut chart = ChartBuilder::on(&area)
        .margin(12)
        .margin_right(20)
        .x_label_area_size(46)
        .y_label_area_size(68)
        .build_cartesian_2d(across.clone(), up.clone())?;
    chart
        .configure_mesh()
        .x_labels(8)
        .y_labels(8)
        .max_light_lines(0)
        .bold_line_style(RGBColor(0xe3, 0xe7, 0xee))
        .label_style(("sans-serif", 16))
        .x_desc(&axes[0].title)
        .y_desc(&axes[1].title)
        .x_label_formatter(&|place| axes[0].label(*place, &across))
        .y_label_formatter(&|place| axes[1].label(*place, &up))
        .draw()?;

    // A point off the chart would be drawn on its edge, so a curve is broken there.
    let is_shown = |(x, y): &(f64, f64)| across.contains(x) && up.contains(y);
    for curve in curves {
        let ([_, red, green, blue], points) = (curve.color.to_be_bytes(), placed(curve));
        let (color, shown) = (RGBColor(red, green, blue), || points.iter().copied().filter(is_shown));
        for stretch in
            points.split(|point| !is_shown(point)).filter(|it| it.len() > 1 && curve.style != Style::Dots)
        {
            chart.draw_series(LineSeries::new(stretch.iter().copied(), color.stroke_width(2)))?;
        }
        let radius = if curve.style == Style::Both { 3 } else { 1 };
        chart.draw_series(
            shown()
                .filter(|_| curve.style != Style::Line)
                .map(|point| Circle::new(point, radius, color.filled())),
        )?;
        let side = if shown().next_back().map(|(x, _)| x) < shown().next().map(|(x, _)| x) { -15 } else { 5 };
        let tag = |(number, point): (usize, _)| {
            EmptyElement::at(point)
                + Text::new(number.to_string(), (side, -8), ("sans-serif", 18).into_font().color(&color))
        };
        chart.draw_series(curve.number.zip(shown().next_back()).map(tag))?;
    }
    Ok(area.present()?)
}
