//! The stopwatch in the corner of the scene.

use egui::{Align2, Rect, RichText, Ui, vec2};
use forcelab_sim::figures::significant;

use crate::theme;

/// It counts simulated time, so it is right at any speed, and runs back with the timeline.
#[derive(Default)]
pub struct Stopwatch {
    /// What it had counted when it was last stopped, and when it was started, if it is running.
    counted: f64,
    since: Option<f64>,
}

impl Stopwatch {
    pub fn toggle(&mut self, time: f64) {
        (self.counted, self.since) = (self.reading(time), self.since.is_none().then_some(time));
    }

    /// One that is running starts again with the run.
    pub fn restart(&mut self) {
        if self.since.is_some() {
            *self = Stopwatch { counted: 0.0, since: Some(0.0) };
        }
    }

    fn reading(&self, time: f64) -> f64 {
        self.counted + self.since.map_or(0.0, |since| (time - since).max(0.0))
    }

    pub fn show(&mut self, ui: &Ui, area: Rect, time: f64) {
        let place = egui::Area::new("stopwatch".into())
            .pivot(Align2::RIGHT_BOTTOM)
            .fixed_pos(area.right_bottom() - vec2(12.0, 26.0));
        place.order(egui::Order::Middle).show(ui.ctx(), |ui| {
            egui::Frame::window(ui.style()).inner_margin(8).shadow(egui::Shadow::NONE).show(ui, |ui| {
                let reading = self.reading(time);
                let text = if reading == 0.0 || (1e-3..1e5).contains(&reading) {
                    format!("{reading:.3}")
                } else {
                    significant(reading, 4)
                };
                ui.add(
                    egui::Label::new(RichText::new(format!("{text} s")).size(theme::scaled(26.0))).extend(),
                );
                ui.horizontal(|ui| {
                    if ui
                        .button(if self.since.is_some() { "Stop" } else { "Start" })
                        .on_hover_text("I")
                        .clicked()
                    {
                        self.toggle(time);
                    }
                    if ui.button("Zero").clicked() {
                        *self = Stopwatch { counted: 0.0, since: self.since.map(|_| time) };
                    }
                });
            });
        });
    }
}
