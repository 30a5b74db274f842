//! Choosing the solvers of a comparison.

use egui::{Button, ComboBox, RichText, TextEdit, Ui};
use forcelab_presenter::playback::MOST_SOLVERS;
use forcelab_presenter::screen::Lineup;
use forcelab_presenter::screen::{Purpose, Screen, ShellRequest};
use forcelab_presenter::theme;
use forcelab_presenter::{as_in_a_field, as_in_a_file};
use forcelab_sim::Description;
use forcelab_sim::figures::plain;
use forcelab_sim::{Control, SolverChoice, SolverView};
use forcelab_study::step_text;
use forcelab_wording::{text, words};

use crate::lab::controls::solver_items;

pub fn show(ui: &mut Ui, screen: &mut Screen) {
    screen.lineup.follow(&screen.playback);
    let Some(lab) = screen.playback.run().map(|run| &run.description) else { return };
    let (solvers, mut unwanted) = (&mut screen.lineup.solvers, None);
    let may_remove = solvers.len() > 2;
    ui.spacing_mut().item_spacing.y = 3.0;
    for (index, choice) in solvers.iter_mut().enumerate() {
        ui.horizontal(|ui| {
            ui.label(RichText::new(format!("{}.", index + 1)).color(theme::solver_color(index)));
            choose(ui, index, choice, lab);
            ui.label("dt");
            let mut step = as_in_a_field(&choice.dt);
            let field = TextEdit::singleline(&mut step).hint_text(step_text(lab.lab_dt));
            if ui
                .add(field.desired_width(theme::scaled(72.0)))
                .on_hover_text(text!(solver_step_help))
                .changed()
            {
                choice.dt = as_in_a_file(&step);
            }
            if ui
                .add_enabled(may_remove, Button::new("×").small())
                .on_hover_text(text!(remove_solver))
                .clicked()
            {
                unwanted = Some(index);
            }
        });
        options(ui, choice, &lab.solvers);
    }
    unwanted.map(|index| solvers.remove(index));

    ui.add_space(4.0);
    ui.horizontal(|ui| {
        if ui
            .add_enabled(screen.lineup.solvers.len() < MOST_SOLVERS, Button::new(text!(add_solver)))
            .clicked()
        {
            screen.lineup.add();
        }
        let is_edited = screen.lineup.is_edited();
        let split = ui.add(Button::new(text!(split_here)).selected(is_edited));
        if split.on_hover_text(text!(split_these_help)).clicked() {
            screen.split_here();
        }
        if ui.add(Button::new(text!(from_the_start)).selected(is_edited)).clicked() {
            screen.playback.start_with(screen.lineup.solvers.clone());
        }
    });
    if screen.playback.comparison().is_some() {
        ui.horizontal(|ui| {
            for (title, purpose) in Purpose::of_comparison() {
                let is_clicked = ui.button(title).on_hover_text(text!(export_series_help)).clicked();
                screen.requests.extend(is_clicked.then_some(ShellRequest::Choose(purpose)));
            }
        });
    }
    if let Some(comparison) = screen.playback.comparison_mut().filter(|it| !it.board().reference.is_over()) {
        let help = text!(drop_reference_help);
        if ui.small_button(text!(drop_reference)).on_hover_text(help).clicked() {
            comparison.drop_reference();
        }
    }
}

fn choose(ui: &mut Ui, index: usize, choice: &mut SolverChoice, lab: &Description) {
    let title = lab
        .solvers
        .iter()
        .find(|solver| solver.name == choice.name)
        .map_or(&choice.name, |solver| &solver.title);
    let menu =
        ComboBox::from_id_salt(("contender", index)).width(theme::scaled(156.0)).height(500.0).truncate();
    let chosen = menu
        .selected_text(lab.say(title))
        .show_ui(ui, |ui| solver_items(ui, lab, &choice.name))
        .inner
        .flatten();
    if let Some(name) = chosen.filter(|name| *name != choice.name) {
        *choice = SolverChoice { dt: choice.dt.clone(), ..SolverChoice::named(&name) };
    }
}

/// Shows a field for each of a solver's options. An empty field has its default.
fn options(ui: &mut Ui, choice: &mut SolverChoice, known: &[SolverView]) {
    let Some(solver) = known.iter().find(|solver| solver.name == choice.name) else { return };
    for option in &solver.options {
        let given = choice.options.iter().find(|(name, _)| *name == option.name);
        let (mut text, default) =
            (given.map(|(_, value)| as_in_a_field(value)).unwrap_or_default(), option.control.text());
        ui.horizontal(|ui| {
            ui.add_space(26.0);
            ui.label(words(&option.name));
            let has_changed = if let Control::Choice { choices, .. } = &option.control {
                let mut chosen = if text.is_empty() { default.clone() } else { text.clone() };
                let mut offer = |name: &String| {
                    ui.selectable_value(&mut chosen, name.clone(), name).on_hover_text(&option.help)
                };
                let clicks = choices.iter().filter(|name| offer(name).changed()).count();
                text = chosen;
                clicks > 0
            } else {
                let field = TextEdit::singleline(&mut text).hint_text(default.parse().map_or(default, plain));
                ui.add(field.desired_width(70.0)).on_hover_text(&option.help).changed()
            };
            if has_changed {
                Lineup::set_option(choice, option, &text);
            }
        });
    }
}
