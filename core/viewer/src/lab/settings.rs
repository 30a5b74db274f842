//! The controls that are made from a lab's parameters.

use egui::{ComboBox, RichText, Slider, TextEdit, Ui};
use forcelab_sim::{Control, ParameterView};

use crate::theme;
use crate::wording::words;

#[derive(Default)]
pub struct Settings {
    /// A value that is being dragged or typed, and would restart the run if it were set now.
    draft: Option<ParameterView>,
}

impl Settings {
    pub fn draft(&self) -> Option<&ParameterView> {
        self.draft.as_ref()
    }

    /// Returns the parameters that the user has changed.
    pub fn show(&mut self, ui: &mut Ui, parameters: &[ParameterView]) -> Vec<ParameterView> {
        if parameters.is_empty() {
            ui.weak("This lab has no settings.");
        }
        ui.spacing_mut().slider_width = theme::scaled(104.0);
        let mut changes = Vec::new();
        for restarts in [false, true] {
            let mut group = parameters.iter().filter(|parameter| parameter.restarts == restarts).peekable();
            if restarts && group.peek().is_some() {
                ui.add_space(6.0);
                ui.label(RichText::new("These start the run again").color(theme::accent()));
            }
            egui::Grid::new(restarts).min_col_width(theme::scaled(104.0)).spacing([6.0, 5.0]).show(
                ui,
                |ui| {
                    changes.extend(group.filter_map(|parameter| self.row(ui, parameter)));
                },
            );
        }
        changes
    }

    fn row(&mut self, ui: &mut Ui, current: &ParameterView) -> Option<ParameterView> {
        let mut edited =
            self.draft.take_if(|draft| draft.name == current.name).unwrap_or_else(|| current.clone());
        let label = ui.label(words(&current.name));
        let unit = if current.unit.is_empty() { String::new() } else { format!(" {}", current.unit) };
        let response = match &mut edited.control {
            Control::Number { value, range: [low, high] } => {
                // Merely showing a value must not round it.
                let slider = Slider::new(value, *low..=*high)
                    .clamping(egui::SliderClamping::Edits)
                    .custom_parser(super::controls::read_number)
                    .logarithmic(*low > 0.0 && *high / *low > 500.0);
                ui.add(
                    slider.suffix(unit).custom_formatter(|value, _| forcelab_sim::figures::reading(value, 3)),
                )
            }
            Control::Integer { value, range: [low, high] } => {
                ui.add(Slider::new(value, *low..=*high).suffix(unit))
            }
            Control::Switch(on) => ui.checkbox(on, ""),
            Control::Choice { value, choices } => {
                let menu = ComboBox::from_id_salt(&current.name).selected_text(value.as_str());
                menu.show_ui(ui, |ui| {
                    choices.iter().for_each(|choice| drop(ui.selectable_value(value, choice.clone(), choice)))
                })
                .response
            }
            Control::Text(text) => ui.add(TextEdit::singleline(text).desired_width(190.0)),
        };
        let is_unfinished = response.dragged() || (response.has_focus() && ui.ctx().text_edit_focused());
        if !current.help.is_empty() {
            label.on_hover_text(&current.help);
            response.on_hover_text(&current.help);
        }
        ui.end_row();

        if is_unfinished && (current.restarts || matches!(current.control, Control::Text(_))) {
            self.draft = Some(edited);
            return None;
        }
        (edited != *current).then_some(edited)
    }
}
