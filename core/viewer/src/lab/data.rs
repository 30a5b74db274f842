//! The side panel's page of measured data: matching a column to a quantity, and the residual.

use std::path::Path;

use egui::{Button, ComboBox, Label, RichText, Ui};
use egui_plot::{HLine, Points};
use forcelab_host::Launch;
use forcelab_labfile::Series;
use forcelab_sim::figures::significant;
use forcelab_sim::{Failure, Probe};
use forcelab_study::measured::{self, Book, Residual};

use super::controls::{field, listed_bodies, number, quantity_menu};
use super::filing::Purpose;
use super::plots::axes::against_time;
use super::{LabScreen, Tab};
use crate::errand::Errand;
use crate::theme;
use crate::wording::brief;

type Residuals = Vec<Result<Residual, Failure>>;

#[derive(Default)]
pub struct Data {
    /// A file that has been opened, until one of its columns is matched.
    matching: Option<Matching>,
    /// One for each series, from a run of its own, so that they cover all the readings at once.
    residuals: Residuals,
    /// What the latest were asked for.
    asked: Option<(Launch, Vec<Series>)>,
    errand: Option<Errand<Residuals>>,
}

struct Matching {
    book: Book,
    column: usize,
    quantity: String,
    /// As the user has typed it, or empty.
    unit: String,
    fault: Option<String>,
    /// The warnings that have been shown. Matching again accepts them.
    warnings: Vec<String>,
}

impl Matching {
    fn series(&self, column: &str, unit: &str) -> Result<(Series, Vec<String>), Failure> {
        let mut book = self.book.clone();
        if !self.unit.is_empty() {
            book.state_unit(column, &self.unit)?;
        }
        book.series(column, &self.quantity, unit)
    }
}

impl Data {
    /// Of a series: times, readings, and what the run gives.
    pub fn points(&self, series: usize) -> &[[f64; 3]] {
        self.residuals
            .get(series)
            .and_then(|residual| residual.as_ref().ok())
            .map_or(&[], |residual| &residual.points)
    }
}

impl LabScreen {
    pub fn open_readings(&mut self, path: &Path) -> Result<(), Failure> {
        let book = Book::read(path, self.playback.launcher())?;
        let selected = self.view.as_ref().and_then(|view| view.selected);
        let bodies = self.playback.run().into_iter().flat_map(|run| listed_bodies(run, selected));
        let body = bodies.min_by_key(|view| Some(view.body.id) != selected);
        let quantity = body.map_or(String::new(), |view| format!("{}.y", view.name));
        let column = book
            .columns()
            .iter()
            .position(|(heading, _)| heading.split([' ', '(']).any(|word| word == "y"))
            .unwrap_or(0);
        self.data.matching =
            Some(Matching { book, column, quantity, unit: String::new(), fault: None, warnings: Vec::new() });
        self.open_tab(Tab::Data);
        Ok(())
    }

    /// Keeps the residuals up to date, also while a slider is being dragged. Says if they have changed.
    pub(super) fn hold_against_data(&mut self) -> bool {
        let (data, series) = (&mut self.data, &self.desk.measured);
        let outcome = data.errand.as_ref().and_then(Errand::outcome);
        let has_changed =
            outcome.map(|residuals| (data.residuals, data.errand) = (residuals, None)).is_some();
        if series.is_empty() || self.playback.is_starting() {
            return has_changed;
        }
        let mut launch = self.playback.launch().0.clone();
        launch
            .options
            .set
            .extend(self.settings.draft().map(|draft| (draft.name.clone(), draft.control.text())));
        if let Some(contest) = &self.playback.contest {
            launch = launch.on(&contest.board().entrants[contest.focus].choice);
        }
        // While a slider moves, each is let finish, or none ever would.
        let is_busy = data.errand.is_some() && self.settings.draft().is_some();
        if !is_busy && data.asked.as_ref().is_none_or(|(old, known)| (old, known) != (&launch, series)) {
            data.asked = Some((launch.clone(), series.clone()));
            let (launcher, series) = (
                forcelab_host::Launcher {
                    log: Default::default(),
                    is_quiet: true,
                    ..self.playback.launcher().clone()
                },
                series.clone(),
            );
            data.errand = Some(Errand::start(move |is_wanted| {
                series
                    .iter()
                    .map(|series| {
                        measured::hold_against(
                            series,
                            &mut launcher.start()?,
                            &launch,
                            f64::INFINITY,
                            is_wanted,
                        )
                    })
                    .collect()
            }));
        }
        has_changed
    }

    pub(super) fn data_page(&mut self, ui: &mut Ui) {
        if self.data.matching.is_some() {
            return self.match_a_column(ui);
        }
        let mut unwanted = None;
        for (index, series) in self.desk.measured.iter_mut().enumerate() {
            ui.horizontal(|ui| {
                unwanted = ui
                    .add(Button::new("×").small())
                    .on_hover_text("Remove these readings")
                    .clicked()
                    .then_some(index)
                    .or(unwanted);
                ui.add(Label::new(format!("{} = {}", series.quantity, series.name)).wrap());
            });
            match self.data.residuals.get(index) {
                Some(Ok(residual)) => show_residual(ui, index, residual),
                Some(Err(failure)) => drop(ui.colored_label(theme::alarm(), brief(&failure.to_string()))),
                None => drop(ui.weak("Running…")),
            }
            ui.horizontal(|ui| {
                ui.label("The run starts at their t =");
                number(ui, &format!("start {index}"), &mut series.start);
                ui.label("s");
            });
        }
        if let Some(index) = unwanted {
            self.desk.measured.remove(index);
            self.data = Data::default();
        }
        if self.desk.measured.is_empty() {
            ui.weak("Open a table from Tracker, phyphox, Vernier, PASCO or a spreadsheet, or drop it on the window.");
        } else {
            self.settings_page(ui);
        }
        if ui.button("Open measured data…").clicked() {
            self.ask_where(Purpose::Readings);
        }
    }

    fn match_a_column(&mut self, ui: &mut Ui) {
        let (Some(matching), Some(run)) = (&mut self.data.matching, self.playback.run()) else { return };
        let columns = matching.book.columns();
        ui.label("The column");
        let title = |index: usize| columns.get(index).map_or("", |(heading, _)| heading.as_str());
        ComboBox::from_id_salt("column").width(theme::scaled(300.0)).truncate().show_index(
            ui,
            &mut matching.column,
            columns.len(),
            title,
        );
        ui.label("is a measurement of");
        ui.horizontal(|ui| {
            let typed = field(ui, "matched", &matching.quantity, "ball.y", 240.0);
            let chosen =
                typed.or(quantity_menu(ui, "⏷", run, self.view.as_ref().and_then(|view| view.selected)));
            chosen.into_iter().for_each(|name| matching.quantity = name.trim().into());
        });
        ui.horizontal(|ui| {
            ui.label("Its unit, if the file gives none");
            field(ui, "unit", &matching.unit, "SI", 70.0)
                .into_iter()
                .for_each(|unit| matching.unit = unit.trim().into());
        });
        matching.fault.iter().for_each(|fault| drop(ui.colored_label(theme::alarm(), brief(fault))));
        let [matches, cancels] =
            ui.horizontal(|ui| ["Match", "Cancel"].map(|title| ui.button(title).clicked())).inner;
        if let Some((_, column)) = columns.get(matching.column).filter(|_| matches) {
            let series =
                Probe::new(&matching.quantity, &run.description, Some(run.frame())).and_then(|probe| {
                    matching.series(column, &probe.unit).map_err(|failure| failure.to_string())
                });
            match series {
                Ok((_, warnings)) if !warnings.is_empty() && warnings != matching.warnings => {
                    matching.fault =
                        Some(format!("{} To go on as it is, press Match again.", warnings.join(" ")));
                    matching.warnings = warnings;
                }
                Ok((series, _)) => {
                    self.show_in_time(&series.quantity);
                    self.desk.measured.push(series);
                    self.data.matching = None;
                }
                Err(fault) => matching.fault = Some(fault),
            }
        } else if cancels {
            self.data.matching = None;
        }
    }
}

fn show_residual(ui: &mut Ui, index: usize, Residual { points, rms, unit }: &Residual) {
    ui.label(
        RichText::new(format!("Residual {} {unit} (rms of {})", significant(*rms, 3), points.len()))
            .size(theme::scaled(18.0))
            .color(theme::accent()),
    );
    let residuals: Vec<_> = points
        .iter()
        .step_by(points.len().div_ceil(500))
        .map(|[time, value, own]| [*time, value - own])
        .collect();
    let plot = against_time(&format!("residual {index}"))
        .height(theme::scaled(90.0))
        .include_y(*rms)
        .include_y(-rms);
    let shown = plot.show(ui, |plot| {
        plot.hline(HLine::new("", 0.0).color(theme::faint()));
        plot.points(Points::new("", residuals).color(theme::ink()).radius(theme::thick(2.0)));
    });
    shown.response.on_hover_text("Each reading, less what the run gives");
}
