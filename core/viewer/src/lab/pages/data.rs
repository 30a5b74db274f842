//! Measured data: the form that matches a column to a quantity, and the residuals.

use egui::{Button, ComboBox, Label, RichText, Ui};
use forcelab_labfile::Series;
use forcelab_presenter::measured::Measured;
use forcelab_presenter::plots::quantities;
use forcelab_presenter::screen::{Purpose, Screen, ShellRequest};
use forcelab_presenter::theme;
use forcelab_wording::text;

use crate::chart;
use crate::lab::controls::{field, number, quantity_menu};

pub fn show(ui: &mut Ui, screen: &mut Screen) {
    if screen.measured.matching.is_some() {
        return matching(ui, screen);
    }
    let unwanted =
        (0..screen.measured.series.len()).filter(|index| series(ui, &mut screen.measured, *index)).last();
    unwanted.into_iter().for_each(|index| screen.measured.remove(index));
    if screen.measured.series.is_empty() {
        ui.weak(text!(no_readings));
    }
    if ui.button(text!(open_readings)).clicked() {
        screen.requests.push(ShellRequest::Choose(Purpose::Readings));
    }
}

/// Returns whether the series is to be removed.
fn series(ui: &mut Ui, measured: &mut Measured, index: usize) -> bool {
    let heading = ui.horizontal(|ui| {
        let remove = ui.add(Button::new("×").small()).on_hover_text(text!(remove_readings));
        let Series { quantity, name, .. } = &measured.series[index];
        ui.add(Label::new(format!("{quantity} = {name}")).wrap());
        remove.clicked()
    });
    match measured.residual(index) {
        Some(Ok((text, chart))) => {
            ui.label(RichText::new(text).size(theme::scaled(18.0)).color(theme::accent()));
            let shown =
                chart::show(ui, &format!("residual {index}"), chart, |plot| plot.height(theme::scaled(90.0)));
            shown.response.on_hover_text(text!(residual_help));
        }
        Some(Err(why)) => drop(ui.colored_label(theme::alarm(), why)),
        None => drop(ui.weak(text!(residual_running))),
    }
    ui.horizontal(|ui| {
        ui.label(text!(readings_start));
        number(ui, &format!("start {index}"), &mut measured.series[index].start);
        ui.label("s");
    });
    heading.inner
}

fn matching(ui: &mut Ui, screen: &mut Screen) {
    let selected = screen.selected();
    let (Some(form), Some(run)) = (&mut screen.measured.matching, screen.playback.run()) else { return };
    let headings = form.headings();
    ui.label(text!(match_column));
    let menu = ComboBox::from_id_salt("column").width(theme::scaled(300.0)).truncate();
    menu.show_index(ui, &mut form.column, headings.len(), |index| {
        headings.get(index).map_or("", String::as_str)
    });
    ui.label(text!(match_quantity));
    ui.horizontal(|ui| {
        let chosen =
            field(ui, "matched", &form.quantity, "ball.y", 240.0)
                .or(quantity_menu(ui, "⏷", || quantities(run, selected)));
        chosen.into_iter().for_each(|name| form.quantity = name.trim().into());
    });
    ui.horizontal(|ui| {
        ui.label(text!(match_unit));
        field(ui, "unit", &form.unit, "SI", 70.0).into_iter().for_each(|unit| form.unit = unit.trim().into());
    });
    form.fault.iter().for_each(|fault| drop(ui.colored_label(theme::alarm(), fault)));
    match ui
        .horizontal(|ui| [text!(match_readings), text!(cancel)].map(|title| ui.button(title).clicked()))
        .inner
    {
        [true, _] => screen.match_readings(),
        [_, true] => screen.measured.matching = None,
        _ => {}
    }
}
