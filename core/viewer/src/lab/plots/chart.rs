//! Draws one plot, in the window or into a picture.

use egui::{Color32, Label, RichText, Sense, Ui, vec2};
use egui_plot::{Line, LineStyle, MarkerShape, PlotResponse, PlotUi, Points, Span, VLine};
use forcelab_labfile::{Plot, Series};

use super::axes::{dashes, plain, sample};
use super::curves::Curves;
use super::thinning::{corners, fewer};
use crate::playback::Run;
use crate::theme;

pub struct Chart<'a> {
    pub plot: &'a Plot,
    pub curves: &'a Curves,
    pub run: &'a Run,
    /// Readings, each with what the run gives at their times.
    pub measured: Vec<(&'a Series, &'a [[f64; 3]])>,
}

impl Chart<'_> {
    /// Fills `ui`.
    pub fn show(&self, ui: &mut Ui, id: &str) -> PlotResponse<()> {
        // In a scope of its own, so that a drag keeps its id when a finding appears.
        ui.vertical(|ui| self.caption(ui));
        ui.add_space(-4.0);
        self.axes(id).show(ui, |plot| self.draw(plot))
    }

    fn caption(&self, ui: &mut Ui) {
        let (x, ys) = (&self.curves.columns[0], &self.curves.columns[1..]);
        ui.spacing_mut().item_spacing = vec2(4.0, 1.0);
        ui.spacing_mut().interact_size.y = theme::scaled(18.0);
        ui.horizontal_wrapped(|ui| {
            let has_one_unit =
                ys.len() > 1 && ys.iter().all(|y| y.unit == ys[0].unit) && !ys[0].unit.is_empty();
            for (index, y) in ys.iter().enumerate() {
                let name = if has_one_unit && index + 1 < ys.len() { y.name.clone() } else { y.heading() };
                let name = ui.painter().layout_no_wrap(name + " ", theme::font(15.5), theme::ink());
                // A key stays on the line of its name.
                if index > 0 && ui.available_size_before_wrap().x < name.size().x + theme::thick(30.0) {
                    ui.end_row();
                }
                self.key(ui, index);
                ui.add(Label::new(name).extend());
            }
            ui.add(Label::new(RichText::new(format!("against {}", x.heading())).weak()).extend());
            if !self.measured.is_empty() {
                ui.add(Label::new(" ○ measured").extend());
            }
        });
        match (&self.curves.fault, ys) {
            (Some(fault), _) => drop(ui.colored_label(theme::alarm(), fault.replace('`', "\""))),
            (_, []) => drop(ui.weak("Add a curve under Plots.")),
            _ => self
                .curves
                .findings
                .iter()
                .for_each(|finding| drop(ui.colored_label(theme::accent(), finding))),
        }
    }

    /// Those of a curve. Beside readings, a run that goes on for longer is cut off.
    fn points(&self, curve: usize) -> impl Iterator<Item = [f64; 2]> {
        let ends =
            self.measured.iter().filter_map(|(series, _)| Some(series.readings.last()?[0] - series.start));
        let end = ends.reduce(f64::max).filter(|end| *end > 0.0).map_or(f64::INFINITY, |end| 1.1 * end);
        self.curves.points(curve).filter(move |[x, _]| *x <= end)
    }

    fn axes(&self, id: &str) -> egui_plot::Plot<'static> {
        let ys = &self.curves.columns[1..];
        // The axis is never so short that rounding error looks like change.
        let highest = (0..ys.len())
            .flat_map(|curve| self.points(curve).map(|[_, y]| y))
            .max_by(|a, b| a.abs().total_cmp(&b.abs()))
            .unwrap_or(0.0);
        let least = match ys.first().map(|y| y.unit.as_str()) {
            Some("kg·m/s") => 1e-2 * self.run.recent.largest_momentum,
            Some("J") => 1e-3 * (self.run.recent.energy_range[1] - self.run.recent.energy_range[0]),
            _ if highest.abs() < 1e-11 * self.run.description.pace().min(1.0) => 1e-3,
            _ => 0.0,
        };
        let least = least.max(1e-3 * highest.abs());
        let mut plot = plain(id)
            .sense(Sense::CLICK | Sense::DRAG)
            .allow_drag(false)
            .allow_boxed_zoom(false)
            .allow_double_click_reset(false);
        plot = plot
            .allow_axis_zoom_drag(false)
            .auto_bounds(true)
            .include_y(highest - least)
            .include_y(highest + least);
        let lab = &self.run.description;
        if !self.measured.is_empty() {
            return plot;
        } else if self.curves.columns[0].values.len() < 2 {
            // One point has no extent of its own.
            plot = plot.include_x(0.0).include_x(lab.pace()).include_y(0.0).include_y(if highest == 0.0 {
                1.0
            } else {
                highest
            });
        }
        if self.plot.is_against_time() && lab.view.pause {
            plot.include_x(0.0).include_x(lab.duration)
        } else {
            plot
        }
    }

    /// A sample of a curve's line, or of its marks.
    fn key(&self, ui: &mut Ui, curve: usize) {
        if self.plot.trials {
            return drop(ui.colored_label(theme::palette(curve), ["●", "■", "◆", "▲"][curve % 4]));
        }
        sample(ui, curve, theme::palette(curve));
    }

    fn draw(&self, plot: &mut PlotUi) {
        if let Some([low, high]) = self.plot.range {
            plot.span(
                Span::new("", low..=high)
                    .fill(theme::accent().gamma_multiply(0.13))
                    .border_color(Color32::TRANSPARENT),
            );
        }
        for curve in 0..self.curves.columns.len() - 1 {
            let (points, color): (Vec<_>, _) = (self.points(curve).collect(), theme::palette(curve));
            if self.plot.trials {
                let shape = [MarkerShape::Circle, MarkerShape::Square, MarkerShape::Diamond, MarkerShape::Up]
                    [curve % 4];
                plot.points(Points::new("", points).color(color).shape(shape).radius(theme::thick(4.5)));
            } else {
                plot.line(
                    Line::new("", corners(&fewer(&points)))
                        .color(color)
                        .width(theme::thick(2.0))
                        .style(dashes(curve)),
                );
            }
        }
        for (series, own) in &self.measured {
            let readings: Vec<_> =
                series.readings.iter().map(|[time, value]| [time - series.start, *value]).collect();
            plot.points(
                Points::new("", fewer(&readings)).color(theme::ink()).filled(false).radius(theme::thick(3.5)),
            );
            let own: Vec<_> = own.iter().map(|[time, _, own]| [*time, *own]).collect();
            plot.line(
                Line::new("", fewer(&own))
                    .color(theme::palette(0).gamma_multiply(0.5))
                    .width(theme::thick(1.5)),
            );
        }
        if let Some(fit) = &self.curves.fit {
            let [low, high] = self.plot.range.unwrap_or([f64::NEG_INFINITY, f64::INFINITY]);
            let xs = || self.points(0).map(|[x, _]| x).filter(|x| (low..=high).contains(x));
            let (low, high) = (xs().fold(f64::INFINITY, f64::min), xs().fold(f64::NEG_INFINITY, f64::max));
            let points: Vec<_> = (0..=600)
                .map(|part| low + (high - low) * f64::from(part) / 600.0)
                .map(|x| [x, fit.at(x)])
                .collect();
            plot.line(
                Line::new("", corners(&points))
                    .color(theme::ink())
                    .width(theme::thick(1.5))
                    .style(LineStyle::dashed_loose()),
            );
        }
        let time = self.run.frame().time;
        if self.plot.is_against_time() && self.points(0).any(|[x, _]| x > time) {
            plot.vline(VLine::new("", time).color(theme::accent()).width(1.5));
        }
    }
}
