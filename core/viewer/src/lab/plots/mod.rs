//! The plots under the scene, and the side panel's page that sets them up.

pub mod axes;
mod chart;
mod curves;
mod thinning;

use egui::{Button, Panel, Stroke, Ui};
use forcelab_labfile::{Desk, Model, Plot};
use forcelab_sim::Failure;

use self::chart::Chart;
use self::curves::Curves;
use super::controls::{field, number, quantity_menu, subheading};
use super::filing::Purpose;
use super::{LabScreen, Tab};
use crate::rounding::{round_below, rounded};
use crate::{picture, theme};

/// This many stand side by side. Of more, the rest are reached through the side panel.
const SHOWN: usize = 3;

#[derive(Default)]
pub struct Plots {
    /// The one that the side panel sets up.
    current: usize,
    curves: Vec<Curves>,
    /// Where on its x axis a drag began.
    anchor: f64,
}

/// Those of a lab that has none of its own.
pub fn usual() -> Vec<Plot> {
    let plot =
        |names: &[&str]| Plot { y: names.iter().map(|name| name.to_string()).collect(), ..Plot::default() };
    vec![plot(&["kinetic", "potential", "energy", "lost"]), plot(&["px", "py", "pz"])]
}

impl LabScreen {
    /// Shows a quantity against time, in a new plot unless one has it already.
    pub(super) fn show_in_time(&mut self, quantity: &String) {
        let known = self.desk.plots.iter().find(|plot| plot.is_against_time() && plot.y.contains(quantity));
        self.add_plot(known.cloned().unwrap_or(Plot { y: vec![quantity.clone()], ..Plot::default() }));
    }

    /// Shows a plot, in place of the usual ones if those are all that there is.
    pub(super) fn add_plot(&mut self, plot: Plot) {
        let plots = &mut self.desk.plots;
        if *plots == usual() {
            plots.clear();
        }
        self.plots.current = plots.iter().position(|known| *known == plot).unwrap_or_else(|| {
            plots.push(plot);
            plots.len() - 1
        });
        self.shows_plots = true;
    }

    /// With its numbers brought up to date.
    fn chart(&mut self, index: usize) -> Option<Chart<'_>> {
        let (run, plot) = (self.playback.run()?, self.desk.plots.get(index)?);
        let focus = self.playback.contest.as_ref().map_or(0, |contest| 1 + contest.focus as u64);
        let revision = [self.playback.runs_begun, focus, run.reel.revision()];
        self.plots.curves.resize_with(self.desk.plots.len(), Curves::default);
        self.plots.curves[index].update(plot, run, &self.desk, revision, self.playback.is_playing());
        let measured = self
            .desk
            .measured
            .iter()
            .enumerate()
            .filter(|(_, series)| plot.is_against_time() && plot.y.contains(&series.quantity));
        let measured = measured.map(|(index, series)| (series, self.data.points(index))).collect();
        Some(Chart { plot, curves: &self.plots.curves[index], run, measured })
    }

    /// Whether they are shown. A comparison has plots of its own, which give way only to their pages.
    pub(super) fn shows_own_plots(&self) -> bool {
        let is_wanted =
            self.playback.contest.is_none() || matches!(self.tab, Tab::Plots | Tab::Trials | Tab::Data);
        self.shows_plots && is_wanted && !self.desk.plots.is_empty()
    }

    pub(super) fn plot_panel(&mut self, ui: &mut Ui) {
        let height = (0.44 * ui.available_height()).min(theme::scaled(300.0));
        Panel::bottom("plots").frame(theme::panel()).resizable(false).exact_size(height).show(ui, |ui| {
            let count = self
                .desk
                .plots
                .len()
                .min(SHOWN)
                .min((ui.available_width() / theme::scaled(270.0)) as usize)
                .max(1);
            let first = (self.plots.current + 1).min(self.desk.plots.len()).saturating_sub(count);
            ui.columns(count, |columns| {
                columns.iter_mut().zip(first..).for_each(|(ui, index)| self.plot(ui, index))
            });
        });
    }

    /// A drag selects a range, and a click clears it.
    fn plot(&mut self, ui: &mut Ui, index: usize) {
        let Some(shown) = self.chart(index).map(|chart| chart.show(ui, &format!("plot {index}"))) else {
            return;
        };
        let (response, x_at) = (&shown.response, |place| {
            let x = shown.transform.value_from_position(shown.response.rect.clamp(place)).x;
            rounded(x, round_below(2.0 * shown.transform.dvalue_dpos()[0]))
        });
        if self.tab == Tab::Plots && index == self.plots.current {
            ui.painter().rect_stroke(
                response.rect,
                0.0,
                Stroke::new(2.0, theme::accent()),
                egui::StrokeKind::Inside,
            );
        }
        if let Some(origin) =
            ui.input(|input| input.pointer.press_origin()).filter(|_| response.drag_started())
        {
            self.plots.anchor = x_at(origin);
        }
        let (range, anchor) = (&mut self.desk.plots[index].range, self.plots.anchor);
        match response.interact_pointer_pos().map(x_at) {
            Some(x) if response.dragged() || response.drag_stopped() => {
                *range = Some([anchor.min(x), anchor.max(x)])
            }
            _ if response.clicked() => {
                *range = range.filter(|_| self.plots.current != index || self.tab != Tab::Plots)
            }
            _ => return,
        }
        (self.plots.current, self.tab, self.shows_side) = (index, Tab::Plots, true);
    }

    /// The side panel's page.
    pub(super) fn plots_page(&mut self, ui: &mut Ui) {
        let selected = self.view.as_ref().and_then(|view| view.selected);
        ui.horizontal_wrapped(|ui| {
            (0..self.desk.plots.len()).for_each(|index| {
                drop(ui.selectable_value(&mut self.plots.current, index, format!("Plot {}", index + 1)))
            });
            let menu = self.playback.run().and_then(|run| quantity_menu(ui, "New plot of…", run, selected));
            menu.into_iter().for_each(|name| self.add_plot(Plot { y: vec![name], ..Plot::default() }));
        });
        self.plots.current = self.plots.current.min(self.desk.plots.len().saturating_sub(1));
        let index = self.plots.current;
        let Some(extent) = self.chart(index).map(|chart| extent_of(chart.curves)) else { return };
        let (Some(run), Desk { plots, trials, .. }) = (self.playback.run(), &mut self.desk) else { return };
        let plot = &mut plots[index];
        let is_of_trials = plot.trials;
        let menu = |ui: &mut Ui, title: &str| match is_of_trials {
            true => ui
                .menu_button(title, |ui| {
                    trials
                        .columns
                        .iter()
                        .filter(|[name, _]| ui.button(name).clicked())
                        .fold(None, |_, [name, _]| Some(name.clone()))
                })
                .inner
                .flatten(),
            false => quantity_menu(ui, title, run, selected),
        };
        let choose = |ui: &mut Ui, key: &str, name: &mut String| {
            let typed = field(ui, &format!("plot {index} {key}"), name, "a name or a formula", 190.0);
            typed.or(menu(ui, "⏷")).map(|new| *name = new.trim().into()).is_some()
        };
        let mut curve = 0;
        plot.y.retain_mut(|name| {
            curve += 1;
            let row = ui.horizontal(|ui| {
                ui.label("y");
                choose(ui, &curve.to_string(), name);
                ui.button("×").on_hover_text("Remove this curve").clicked()
            });
            !row.inner && !name.is_empty()
        });
        ui.horizontal(|ui| {
            ui.label("x");
            plot.range = if choose(ui, "x", &mut plot.x) { None } else { plot.range };
        });
        plot.y.extend(menu(ui, "Add a curve…"));

        subheading(ui, "Measure the first curve");
        ui.horizontal_wrapped(|ui| {
            let mut has_range = plot.range.is_some();
            ui.checkbox(&mut has_range, "Range")
                .on_hover_text("Or drag across the plot. It gives the slope and the area");
            plot.range = plot.range.or(Some(extent)).filter(|_| has_range);
            if let Some([low, high]) = &mut plot.range {
                number(ui, "range from", low);
                ui.label("to");
                number(ui, "range to", high);
                *high = high.max(*low);
            }
        });
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.spacing_mut().button_padding.x = 6.0;
            ui.selectable_value(&mut plot.fit, None, "No fit");
            for model in [Model::Line, Model::Parabola, Model::Sine, Model::Exponential] {
                ui.selectable_value(&mut plot.fit, Some(model), format!("{model:?}"));
            }
        });
        ui.horizontal_wrapped(|ui| {
            for (title, purpose) in
                [("Export CSV…", Purpose::PlotTable), ("Export PNG…", Purpose::PlotPicture)]
            {
                if ui.button(title).clicked() {
                    self.ask_where(purpose);
                }
            }
            if ui.add(Button::new("Remove")).on_hover_text("Remove this plot").clicked() {
                self.desk.plots.remove(index);
            }
        });
    }

    /// The current plot as a file.
    pub(super) fn export_plot(&mut self, as_picture: bool) -> Result<Vec<u8>, Failure> {
        let title = self.playback.run().map(|run| run.description.title.clone()).unwrap_or_default();
        let chart = self.chart(self.plots.current).ok_or(Failure::Input("there is no plot.".into()))?;
        if !as_picture {
            return forcelab_study::table::Dialect::Excel.to_csv(chart.curves.cells());
        }
        picture::of_panel(|ui| {
            ui.heading(&title);
            chart.show(ui, "exported");
        })
    }
}

fn extent_of(curves: &Curves) -> [f64; 2] {
    [f64::min, f64::max].map(|end| curves.points(0).map(|[x, _]| x).reduce(end).unwrap_or(0.0))
}
