//! One picture, as SVG. The only text from a lab in it is that of the axes, which plotters escapes. A curve bears
//! only a number.

use std::ops::Range;

use forcelab_sdk::libm;
use plotters::prelude::*;

use crate::picture::{Picture, Scale, Style, bounds};
use crate::{REFERENCE_COLOR, color_of};

const SIZE: (u32, u32) = (560, 380);

/// The width over the height of the part inside the axes.
pub const ASPECT: f64 = (SIZE.0 - 120) as f64 / (SIZE.1 - 70) as f64;

/// The room that a curve's number takes, across and up, in pixels.
const TAG: [i32; 2] = [14, 16];

fn span(scale: &Scale, places: impl Iterator<Item = f64>) -> Range<f64> {
    let [low, high] = scale.range.or_else(|| bounds(places)).unwrap_or([0.0, 1.0]);
    match (0.03 * (high - low)).max(1e-9 * high.abs()) {
        _ if scale.is_logarithmic => (low - 0.1).floor()..(high + 0.1).ceil(),
        margin if margin > 0.0 && margin.is_finite() => low - margin..high + margin,
        _ => -1.0..1.0,
    }
}

/// The factor by which an axis is drawn smaller. plotters puts no marks on one that is under 10⁻¹⁶ long.
fn unit_of(scale: &Scale, span: &Range<f64>) -> f64 {
    if scale.is_logarithmic { 1.0 } else { libm::exp10(libm::log10(span.end - span.start).floor()) }
}

fn label(scale: &Scale, place: f64, span: &Range<f64>) -> String {
    match scale.is_logarithmic {
        true if (place - place.round()).abs() < 1e-9 => format!("1e{}", place.round() as i32),
        true => String::new(),
        false if place.abs() < 1e-9 * (span.end - span.start) => "0".into(),
        false => forcelab_sim::figures::plain(place),
    }
}

/// Where several solvers share a picture, each one's number is written at its last point, so that colour is not the
/// only sign.
pub fn draw(picture: &Picture) -> String {
    let mut svg = String::new();
    paint(&mut svg, picture).expect("writing to a string cannot fail");
    svg
}

fn paint(svg: &mut String, picture: &Picture) -> Result<(), Box<dyn std::error::Error>> {
    let Picture { axes, curves, .. } = picture;
    let stretches: Vec<_> = curves.iter().map(|curve| picture.stretches(curve)).collect();
    let [across, up] =
        [0, 1].map(|axis| span(&axes[axis], stretches.iter().flatten().flatten().map(|point| point[axis])));
    let units = [unit_of(&axes[0], &across), unit_of(&axes[1], &up)];
    let drawn = |[x, y]: &[f64; 2]| (x / units[0], y / units[1]);
    let [(left, bottom), (right, top)] =
        [[across.start, up.start], [across.end, up.end]].each_ref().map(drawn);
    let area = SVGBackend::with_string(svg, SIZE).into_drawing_area();
    let mut chart = ChartBuilder::on(&area)
        .margin(12)
        .margin_right(26)
        .x_label_area_size(46)
        .y_label_area_size(82)
        .build_cartesian_2d(left..right, bottom..top)?;
    chart
        .configure_mesh()
        .x_labels(if axes[0].is_logarithmic { 9 } else { 7 })
        .y_labels(8)
        .max_light_lines(0)
        .bold_line_style(RGBColor(0xe3, 0xe7, 0xee))
        .label_style(("sans-serif", 16))
        .x_desc(&axes[0].title)
        .y_desc(&axes[1].title)
        .x_label_formatter(&|place| label(&axes[0], place * units[0], &across))
        .y_label_formatter(&|place| label(&axes[1], place * units[1], &up))
        .draw()?;

    let mut solvers = curves.iter().filter_map(|curve| curve.solver);
    let is_shared = solvers.next().is_some_and(|first| solvers.any(|other| other != first));
    let mut tags = Vec::new();
    for (curve, stretches) in curves.iter().zip(&stretches) {
        let [_, red, green, blue] = curve.solver.map_or(REFERENCE_COLOR, color_of).to_be_bytes();
        let (color, points) = (RGBColor(red, green, blue), || stretches.iter().flatten().map(drawn));
        let dot = if curve.points.len() < 300 { 2 } else { 1 };
        // The reference's dots are faint and wide, so that a solver's can be seen on them.
        let (stroke, radius, fill) = match (curve.style, curve.solver) {
            (Style::Hatch, _) => (color.mix(0.2).stroke_width(5), 0, color.filled()),
            (Style::Dots, None) => (color.into(), dot + 1, color.mix(0.3).filled()),
            (style, _) => (color.stroke_width(2), if style == Style::Both { 3 } else { dot }, color.filled()),
        };
        for stretch in stretches.iter().filter(|it| it.len() > 1 && curve.style != Style::Dots) {
            chart.draw_series(LineSeries::new(stretch.iter().map(drawn), stroke))?;
        }
        if matches!(curve.style, Style::Dots | Style::Both) {
            chart.draw_series(points().map(|point| Circle::new(point, radius, fill)))?;
        }
        if let (Some(solver), Some(first), Some(last)) = (curve.solver, points().next(), points().next_back())
        {
            let (x, y) = chart.backend_coord(&last);
            tags.push(([x + if last.0 < first.0 { -TAG[0] } else { 5 }, y - 8], solver, color));
        }
    }
    tags.sort_by_key(|([_, y], ..)| *y);
    let places = parted(tags.iter().map(|(place, ..)| *place).collect());
    for ([x, y], (_, solver, color)) in places.into_iter().zip(tags).filter(|_| is_shared) {
        area.draw(&Text::new(
            (solver + 1).to_string(),
            (x, y),
            ("sans-serif", 18).into_font().color(&color),
        ))?;
    }
    Ok(area.present()?)
}

/// Moves each number up or down to the nearest place where it covers no earlier one.
fn parted(mut places: Vec<[i32; 2]>) -> Vec<[i32; 2]> {
    for index in 0..places.len() {
        let [x, y] = places[index];
        let is_free = |y: &i32| {
            (0..SIZE.1 as i32 - 58 - TAG[1]).contains(y)
                && places[..index]
                    .iter()
                    .all(|other| (other[0] - x).abs() >= TAG[0] || (other[1] - y).abs() >= TAG[1])
        };
        places[index][1] =
            (0..SIZE.1 as i32).flat_map(|shift| [y + shift, y - shift]).find(is_free).unwrap_or(y);
    }
    places
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_of_curves_that_end_together_do_not_overlap() {
        for y in [2, 100, 310] {
            let mut heights: Vec<_> = parted(vec![[500, y]; 8]).iter().map(|[_, y]| *y).collect();
            heights.sort();
            assert!(
                heights[0] >= 0 && heights.windows(2).all(|pair| pair[1] - pair[0] >= TAG[1]),
                "{heights:?}"
            );
        }
    }
}
