//! The controls of a comparison, and the panel under its panes.

mod plots;
mod scoreboard;

use egui::{Button, ComboBox, Panel, RichText, TextEdit, Ui};
use forcelab_sim::{SolverChoice, SolverView};

use super::{LabScreen, Tab};
use crate::theme;
use crate::wording::words;

/// The window compares at most this many solvers.
pub const MOST_SOLVERS: usize = 4;

/// When a solver is added, it is the first of these that is not there yet.
const RIVALS: [&str; 4] = ["verlet", "rapier", "euler", "rk4"];

/// The solvers as the user is editing them.
pub struct Lineup {
    solvers: Vec<SolverChoice>,
    /// Those that were running when the editing began.
    running: Vec<SolverChoice>,
    pub shows_plots: bool,
}

impl Default for Lineup {
    fn default() -> Lineup {
        Lineup { solvers: Vec::new(), running: Vec::new(), shows_plots: true }
    }
}

impl Lineup {
    /// Begins afresh if other solvers are running now.
    fn follow(&mut self, running: Vec<SolverChoice>) {
        if self.running != running {
            (self.solvers, self.running) = (running.clone(), running);
        }
        if self.solvers.len() == 1 {
            self.add();
        }
    }

    fn add(&mut self) {
        let rival = RIVALS.into_iter().find(|rival| self.solvers.iter().all(|solver| solver.name != *rival));
        self.solvers.extend(rival.map(SolverChoice::named));
    }
}

impl LabScreen {
    /// Compares the solvers of the side panel, from the present moment.
    pub(super) fn split_here(&mut self) {
        if self.playback.run().is_some_and(|run| !run.description.solvers.is_empty()) {
            self.lineup.follow(self.playback.solvers());
            self.playback.split(self.lineup.solvers.clone());
            self.tab = Tab::Compare;
        }
    }

    pub(super) fn end_comparison(&mut self) {
        let Some(contest) = &self.playback.contest else { return };
        let heir = contest.board().entrants[contest.living().unwrap_or(contest.focus)].choice.clone();
        self.playback.split(vec![heir]);
    }

    /// The side panel's page.
    pub(super) fn lineup(&mut self, ui: &mut Ui) {
        self.lineup.follow(self.playback.solvers());
        let Some(lab) = self.playback.run().map(|run| &run.description) else { return };
        let (solvers, mut unwanted) = (&mut self.lineup.solvers, None);
        let may_remove = solvers.len() > 2;
        ui.spacing_mut().item_spacing.y = 3.0;
        for (index, choice) in solvers.iter_mut().enumerate() {
            ui.horizontal(|ui| {
                ui.label(RichText::new(format!("{}.", index + 1)).color(theme::solver_color(index)));
                choose(ui, index, choice, &lab.solvers);
                ui.label("dt");
                let field =
                    TextEdit::singleline(&mut choice.dt).hint_text(forcelab_study::step_text(lab.lab_dt));
                ui.add(field.desired_width(theme::scaled(72.0)))
                    .on_hover_text("Its step in seconds, such as 0.01 or 1/60");
                if ui.add_enabled(may_remove, Button::new("×").small()).on_hover_text("Remove it").clicked()
                {
                    unwanted = Some(index);
                }
            });
            options(ui, choice, &lab.solvers);
        }
        unwanted.map(|index| solvers.remove(index));

        ui.add_space(4.0);
        ui.horizontal(|ui| {
            if ui.add_enabled(self.lineup.solvers.len() < MOST_SOLVERS, Button::new("Add")).clicked() {
                self.lineup.add();
            }
            let is_edited = self.lineup.solvers != self.lineup.running;
            if ui
                .add(Button::new("Split here").selected(is_edited))
                .on_hover_text("Compare these from this moment on (K)")
                .clicked()
            {
                self.split_here();
            }
            if ui.add(Button::new("From the start").selected(is_edited)).clicked() {
                self.playback.start_with(self.lineup.solvers.clone());
            }
        });
        if let Some(contest) =
            self.playback.contest.as_mut().filter(|contest| !contest.board().reference.is_over())
        {
            let button = ui
                .small_button("Drop the reference")
                .on_hover_text("It is the slowest run by far. Without it there are no errors");
            if button.clicked() {
                contest.race.drop_reference();
            }
        }
    }

    /// The plots and the scoreboard, across the whole window.
    pub(super) fn scores(&mut self, ui: &mut Ui) {
        let gives_way = self.shows_own_plots();
        let Some(contest) = &mut self.playback.contest else { return };
        // In a small window they give way to the scene.
        if ui.available_height() > 320.0 {
            Panel::bottom("scoreboard")
                .frame(theme::panel())
                .resizable(false)
                .show(ui, |ui| scoreboard::show(ui, contest));
        }
        if self.lineup.shows_plots && !gives_way && ui.available_height() > 380.0 {
            let height = (0.28 * ui.available_height()).max(154.0);
            Panel::bottom("curves")
                .frame(theme::panel())
                .resizable(false)
                .exact_size(height)
                .show(ui, |ui| plots::show(ui, contest));
        }
    }
}

fn choose(ui: &mut Ui, index: usize, choice: &mut SolverChoice, known: &[SolverView]) {
    let title =
        known.iter().find(|solver| solver.name == choice.name).map_or(&choice.name, |solver| &solver.title);
    ComboBox::from_id_salt(("contender", index))
        .width(theme::scaled(156.0))
        .height(500.0)
        .truncate()
        .selected_text(title)
        .show_ui(ui, |ui| {
            for solver in known {
                let is_chosen = solver.name == choice.name;
                if ui.selectable_label(is_chosen, &solver.title).on_hover_text(&solver.summary).clicked()
                    && !is_chosen
                {
                    *choice = SolverChoice { dt: choice.dt.clone(), ..SolverChoice::named(&solver.name) };
                }
            }
        });
}

/// A field for each of a solver's options. An empty one has its default.
fn options(ui: &mut Ui, choice: &mut SolverChoice, known: &[SolverView]) {
    for option in known.iter().filter(|solver| solver.name == choice.name).flat_map(|solver| &solver.options)
    {
        let given = choice.options.iter().find(|(name, _)| *name == option.name);
        let (mut text, default) =
            (given.map(|(_, value)| value.clone()).unwrap_or_default(), option.control.text());
        ui.horizontal(|ui| {
            ui.add_space(26.0);
            ui.label(words(&option.name));
            let default = default.parse().map_or(default, forcelab_sim::figures::plain);
            if ui
                .add(TextEdit::singleline(&mut text).hint_text(default).desired_width(70.0))
                .on_hover_text(&option.help)
                .changed()
            {
                choice.options.retain(|(name, _)| *name != option.name);
                choice.options.extend((!text.is_empty()).then(|| (option.name.clone(), text)));
            }
        });
    }
}
