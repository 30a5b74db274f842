//! What comes in front of the scene: the help, and the news that the run cannot go on.

use egui::{Align2, Grid, RichText, Ui, Window};

use super::{Exit, LabScreen, keys, steering};
use crate::playback::Offer;
use crate::theme;
use crate::wording::sentence;

impl LabScreen {
    pub(super) fn dialogs(&mut self, ui: &Ui) {
        let dialog = |name: &str| {
            let frame = egui::Frame::window(ui.style()).inner_margin(20);
            Window::new(name)
                .frame(frame)
                .title_bar(false)
                .resizable(false)
                .anchor(Align2::CENTER_CENTER, [0.0, 0.0])
        };
        if let Some(why) = self.playback.stopped.clone().filter(|_| !self.playback.is_looking_back()) {
            dialog("stopped").fixed_size([620.0, 0.0]).show(ui.ctx(), |ui| self.stopped(ui, &why));
        } else if let Some(offer) = self.playback.offer.clone() {
            dialog("offer").fixed_size([620.0, 0.0]).show(ui.ctx(), |ui| self.offer(ui, &offer));
        } else if self.shows_help {
            let width = theme::scaled(1060.0).min(ui.ctx().content_rect().width() - 60.0);
            dialog("help").min_width(width).max_width(width).show(ui.ctx(), |ui| self.help(ui));
        }
        self.file_dialogs(ui);
    }

    fn stopped(&mut self, ui: &mut Ui, why: &str) {
        ui.label(RichText::new("The simulation has stopped").heading().color(theme::alarm()));
        ui.label(RichText::new(sentence(why)).size(theme::scaled(17.0)));
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            if ui.button("⟲ Reset (R)").clicked() {
                self.playback.restart();
            }
            if ui.button("Back to the gallery").clicked() {
                self.leave(Exit::Gallery);
            }
        });
    }

    fn offer(&mut self, ui: &mut Ui, offer: &Offer) {
        ui.label(RichText::new("This needs another solver").heading().color(theme::accent()));
        let text = sentence(&format!("{}. Choose one, and the lab goes on from here.", offer.lack));
        ui.label(RichText::new(text).size(theme::scaled(17.0)));
        ui.add_space(8.0);
        let solvers = self.playback.run().into_iter().flat_map(|run| &run.description.solvers);
        let able: Vec<_> = solvers.filter(|solver| offer.able.contains(&solver.name)).cloned().collect();
        ui.horizontal_wrapped(|ui| {
            for solver in able {
                if ui.button(&solver.title).on_hover_text(&solver.summary).clicked() {
                    self.playback.choose_solver(solver.name);
                }
            }
        });
    }

    fn help(&mut self, ui: &mut Ui) {
        let table = |ui: &mut Ui, heading: &str, rows: Vec<(String, &str)>| {
            ui.label(RichText::new(heading).heading());
            Grid::new(heading).min_col_width(90.0).min_row_height(20.0).spacing([12.0, 3.0]).show(ui, |ui| {
                for (keys, help) in rows {
                    ui.label(RichText::new(keys).color(theme::accent()));
                    ui.label(help);
                    ui.end_row();
                }
            });
            ui.add_space(8.0);
        };
        let owned = |rows: &[(&str, &'static str)]| {
            rows.iter().map(|(keys, help)| (keys.to_string(), *help)).collect()
        };
        let height = ui.ctx().content_rect().height() - 130.0;
        egui::ScrollArea::both().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| {
                    if let Some(lab) =
                        self.playback.run().map(|run| &run.description).filter(|lab| !lab.keys.is_empty())
                    {
                        table(
                            ui,
                            "This lab",
                            lab.keys.iter().map(|key| (key.keys.join("  "), key.help.as_str())).collect(),
                        );
                    }
                    let mut camera: Vec<_> = owned(&steering::HELP);
                    for (keys, shown, help) in steering::MOVING_KEYS {
                        if !self.playback.run().is_some_and(|run| steering::lab_has(run, keys)) {
                            camera.push((shown.to_string(), help));
                        }
                    }
                    table(ui, "Mouse and camera", camera);
                });
                ui.add_space(24.0);
                ui.vertical(|ui| table(ui, "Every lab", owned(&keys::HELP)));
            })
        });
        if ui.button("Close").clicked() {
            self.shows_help = false;
        }
    }
}
