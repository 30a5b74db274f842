//! The controls that are made from a lab's parameters.

use egui::{ComboBox, Grid, Label, RichText, Slider, TextEdit, Ui};
use forcelab_presenter::screen::{Screen, Settings};
use forcelab_presenter::{read_number, theme};
use forcelab_sim::Description;
use forcelab_sim::figures::reading;
use forcelab_sim::{Control, ParameterView};
use forcelab_wording::{text, words};

const NAME_WIDTH: f32 = 98.0;

pub fn show(ui: &mut Ui, screen: &mut Screen) {
    let Some(lab) = screen.playback.run().map(|run| &run.description) else { return };
    let (parameters, mut changes) = (&lab.parameters, Vec::new());
    let is_mixed = parameters.iter().any(|parameter| !parameter.restarts);
    ui.spacing_mut().interact_size.y = theme::scaled(22.0);
    ui.spacing_mut().button_padding = egui::vec2(4.0, 2.0);
    ui.spacing_mut().slider_width = theme::scaled(100.0);
    for restarts in [false, true] {
        let mut group = parameters.iter().filter(|parameter| parameter.restarts == restarts).peekable();
        if restarts && is_mixed && group.peek().is_some() {
            ui.label(RichText::new(text!(settings_restart)).small().weak());
        }
        Grid::new(restarts).min_col_width(theme::scaled(NAME_WIDTH)).spacing([6.0, 5.0]).show(ui, |ui| {
            for current in group {
                let mut edited = screen.settings.shown(current);
                let is_unfinished = row(ui, lab, &mut edited);
                changes.push((current.clone(), edited, is_unfinished));
            }
        });
    }
    for (current, edited, is_unfinished) in changes {
        screen.settings.change(&mut screen.playback, &current, edited, is_unfinished);
    }
}

/// Returns whether the control is still being dragged or typed in.
fn row(
    ui: &mut Ui,
    lab: &Description,
    ParameterView { name, unit, help, control, .. }: &mut ParameterView,
) -> bool {
    let label = ui.vertical(|ui| {
        ui.set_max_width(theme::scaled(NAME_WIDTH));
        ui.add(Label::new(words(&lab.say(name))).wrap())
    });
    let unit = if unit.is_empty() { String::new() } else { format!(" {unit}") };
    let response = match control {
        Control::Number { value, range } => {
            // Merely showing a value must not round it.
            let slider = Slider::new(value, range[0]..=range[1]).clamping(egui::SliderClamping::Edits);
            let slider = slider.logarithmic(Settings::is_logarithmic(*range)).suffix(unit);
            ui.add(slider.custom_parser(read_number).custom_formatter(|value, _| reading(value, 3)))
        }
        Control::Integer { value, range: [low, high] } => {
            ui.add(Slider::new(value, *low..=*high).suffix(unit))
        }
        Control::Switch(on) => ui.checkbox(on, ""),
        Control::Choice { value, choices } => {
            let menu = ComboBox::from_id_salt(&name).selected_text(lab.say(value));
            menu.show_ui(ui, |ui| {
                choices
                    .iter()
                    .for_each(|choice| drop(ui.selectable_value(value, choice.clone(), lab.say(choice))))
            })
            .response
        }
        Control::Text(text) => ui.add(TextEdit::singleline(text).desired_width(190.0)),
    };
    let is_unfinished = response.dragged() || (response.has_focus() && ui.ctx().text_edit_focused());
    if !help.is_empty() {
        label.inner.on_hover_text(lab.say(help));
        response.on_hover_text(lab.say(help));
    }
    ui.end_row();
    is_unfinished
}
