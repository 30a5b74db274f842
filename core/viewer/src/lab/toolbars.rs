//! The bar above the scene, which drives the run, and the one below, which sets what is seen.

use egui::{Align, Button, ComboBox, Key, Layout, RichText, Slider, Ui, vec2};
use forcelab_sim::figures;
use kiss3d::window::Window;

use super::{Exit, LabScreen};
use crate::theme;
use crate::view::View;

const SPEEDS: [f64; 8] = [0.02, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 10.0];

impl LabScreen {
    pub(super) fn run_bar(&mut self, ui: &mut Ui) {
        let (playback, mut splits, mut ends) = (&mut self.playback, false, false);
        let mut leaves = false;
        ui.horizontal_wrapped(|ui| {
            leaves = ui.button("⏴ Labs").on_hover_text("Back to the gallery").clicked();
            ui.separator();
            let play = Button::new(if playback.is_playing() { "⏸ Pause" } else { "⏵ Play" })
                .min_size(vec2(theme::scaled(88.0), 0.0));
            if ui.add(play).on_hover_text("P").clicked() {
                playback.toggle_pause();
            }
            if ui.button("⏭ Step").on_hover_text("Take one step (.)").clicked() {
                playback.step();
            }
            if ui.button("⟲ Reset").on_hover_text("Start again (R)").clicked() {
                playback.restart();
            }
            let is_a_game = playback.run().is_none_or(|run| !run.description.plugins.is_empty());
            if is_a_game && ui.button("New game").on_hover_text("Start again with another seed (G)").clicked()
            {
                playback.new_game();
            }
            // Menus do not wrap by themselves.
            if ui.available_size_before_wrap().x < theme::scaled(370.0) {
                ui.end_row();
            }
            let own =
                playback.run().map(|run| run.description.view.speed).filter(|speed| !SPEEDS.contains(speed));
            ComboBox::from_id_salt("speed")
                .width(124.0)
                .height(400.0)
                .selected_text(format!("Speed {}×", playback.speed))
                .show_ui(ui, |ui| {
                    SPEEDS.into_iter().chain(own).for_each(|speed| {
                        drop(ui.selectable_value(&mut playback.speed, speed, format!("{speed}×")))
                    });
                });

            let Some(run) = playback.run() else { return };
            let (solvers, frame) = (&run.description.solvers, run.frame());
            let current = solvers
                .iter()
                .find(|solver| solver.name == frame.solver)
                .map_or(&frame.solver, |solver| &solver.title);
            let mut chosen = None;
            let menu = ComboBox::from_id_salt("solver").width(220.0).height(500.0);
            if solvers.is_empty() {
                ui.label(RichText::new("No solver: its own rules, not Newton's").color(theme::accent()));
            } else if playback.contest.is_some() {
                ends = ui
                    .button("End comparison")
                    .on_hover_text("Go on with the solver that is picked out")
                    .clicked();
            } else {
                let prefix = if theme::room().projector { "" } else { "Solver: " };
                menu.selected_text(format!("{prefix}{current}")).show_ui(ui, |ui| {
                    for solver in solvers {
                        let item = ui.selectable_label(solver.name == frame.solver, &solver.title);
                        if item.on_hover_text(&solver.summary).clicked() {
                            chosen = Some(solver.name.clone());
                        }
                    }
                });
            }
            if !solvers.is_empty() {
                splits = ui
                    .button("Split here")
                    .on_hover_text("Compare solvers from this moment on (K)")
                    .clicked();
            }
            let time = if run.description.pace() == 1.0 {
                format!("{:.3}", playback.time())
            } else {
                figures::significant(playback.time(), 4)
            };
            if ui.available_size_before_wrap().x < theme::scaled(150.0) {
                ui.end_row();
            }
            ui.add(
                egui::Label::new(RichText::new(format!("t = {time} s")).size(theme::scaled(17.0))).extend(),
            );
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.toggle_value(&mut self.shows_help, "Help").on_hover_text("H");
                if ui.available_width() > 120.0 {
                    ui.add(
                        egui::Label::new(RichText::new(&run.description.title).heading().strong()).truncate(),
                    );
                }
            });
            chosen.into_iter().for_each(|name| playback.choose_solver(name));
        });
        if splits {
            self.split_here();
        } else if ends {
            self.end_comparison();
        } else if leaves {
            self.leave(Exit::Gallery);
        }
    }

    pub(super) fn timeline(&mut self, ui: &mut Ui) {
        let playback = &mut self.playback;
        ui.horizontal(|ui| {
            for (title, help, count) in [("⏴", "One step back (,)", -1), ("⏵", "One step forward (.)", 1)]
            {
                match ui.button(title).on_hover_text(help).clicked() {
                    true if count < 0 => playback.step_through_frames(count),
                    true => playback.step(),
                    false => {}
                }
            }
            let ([first, last], mut time) = (playback.span(), playback.time());
            ui.spacing_mut().slider_width = (ui.available_width() - theme::scaled(140.0)).max(40.0);
            let slider = Slider::new(&mut time, first..=if last > first { last } else { first + 1.0 })
                .show_value(false)
                .smart_aim(false);
            let response = ui.add_enabled(last > first, slider).on_hover_text("Drag back in time");
            // Each press of a key moves at least one frame.
            let keys = ui.input(|input| {
                input.num_presses(Key::ArrowRight) as isize - input.num_presses(Key::ArrowLeft) as isize
            });
            let before = playback.time();
            if response.changed() || response.is_pointer_button_down_on() {
                playback.seek(time);
            }
            if response.has_focus() && keys != 0 && playback.time() == before {
                playback.step_through_frames(keys);
            }
            let title = if playback.is_starting() && playback.is_looking_back() {
                "Going back…"
            } else {
                "Resume here"
            };
            let help =
                "Forget what came after this moment, and go on from it. Any input to the lab does the same";
            if ui
                .add_enabled(playback.is_looking_back() && playback.contest.is_none(), Button::new(title))
                .on_hover_text(help)
                .clicked()
            {
                playback.resume_playing();
            }
        });
    }

    pub(super) fn view_bar(&mut self, ui: &mut Ui, window: &Window) {
        ui.horizontal_wrapped(|ui| {
            ui.menu_button("File", |ui| self.file_menu(ui));
            ui.menu_button("Window", |ui| self.window_menu(ui, window));
            ui.separator();
            let Some(view) = &mut self.view else { return };
            ui.checkbox(&mut view.layers.forces, "Forces").on_hover_text("F");
            ui.checkbox(&mut view.layers.normals, "Contacts")
                .on_hover_text("Contact points, their normals, and impacts");
            ui.checkbox(&mut view.layers.velocities, "Velocities");
            ui.checkbox(&mut view.layers.momenta, "Momenta");
            ui.checkbox(&mut view.layers.trails, "Trails").on_hover_text("T");
            if self.playback.contest.is_some() {
                ui.checkbox(&mut self.lineup.shows_plots, "Plots");
                ui.checkbox(&mut self.shows_ghosts, "Ghosts")
                    .on_hover_text("Show all the solvers in one pane");
            } else {
                ui.checkbox(&mut self.shows_plots, "Plots")
                    .on_hover_text("They are set up in the side panel");
            }
            if ui.available_size_before_wrap().x > theme::scaled(210.0) {
                ui.separator();
                arrow_size(ui, view);
            }
        });
    }

    fn window_menu(&mut self, ui: &mut Ui, window: &Window) {
        let Some(view) = &mut self.view else { return };
        let (mut room, mut flying, mut is_full) =
            (theme::room(), view.camera.is_flying, window.is_fullscreen());
        ui.checkbox(&mut room.projector, "Projector (Ctrl+P)");
        ui.checkbox(&mut room.dark, "Dark (Ctrl+D)");
        theme::set_room(ui.ctx(), room);
        if ui.checkbox(&mut is_full, "Full screen (V)").changed() {
            window.set_fullscreen(is_full);
        }
        ui.checkbox(&mut self.shows_side, "Side panel");
        let flies = ui.checkbox(&mut flying, "Fly camera (C)").changed();
        ui.horizontal(|ui| arrow_size(ui, view));
        if flies {
            self.toggle_flight();
        }
    }
}

fn arrow_size(ui: &mut Ui, view: &mut View) {
    ui.label("Arrow size");
    let slider =
        Slider::new(&mut view.arrow_size, 0.1..=30.0).logarithmic(true).clamping(egui::SliderClamping::Edits);
    ui.add(slider.show_value(false));
}
