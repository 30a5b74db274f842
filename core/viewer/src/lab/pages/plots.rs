//! Setting the plots up.

use egui::Ui;
use forcelab_labfile::{Model, Plot};
use forcelab_presenter::plots::{fit_name, quantities};
use forcelab_presenter::screen::{Purpose, Screen, ShellRequest};
use forcelab_wording::text;

use crate::lab::controls::{button, field, number, quantity_menu, subheading};

pub fn show(ui: &mut Ui, screen: &mut Screen) {
    let selected = screen.selected();
    ui.horizontal_wrapped(|ui| {
        for index in 0..screen.plots.list.len() {
            ui.selectable_value(&mut screen.plots.current, index, text!(plot_number, number = index + 1));
        }
        let chosen = screen
            .playback
            .run()
            .and_then(|run| quantity_menu(ui, &text!(new_plot), || quantities(run, selected)));
        chosen.into_iter().for_each(|name| screen.add_plot(Plot { y: vec![name], ..Plot::default() }));
    });
    screen.plots.current = screen.plots.current.min(screen.plots.list.len().saturating_sub(1));
    let index = screen.plots.current;
    let Some((extent, run)) = screen.figure(index).map(|figure| figure.extent()).zip(screen.playback.run())
    else {
        return;
    };
    let plot = &mut screen.plots.list[index];
    let is_of_trials = plot.trials;
    let known = || {
        if is_of_trials {
            vec![screen.trials.quantities(&run.description)]
        } else {
            quantities(run, selected)
        }
    };
    axes(ui, index, plot, |ui, title| quantity_menu(ui, title, known));
    analysis(ui, plot, extent);
    ui.horizontal_wrapped(|ui| {
        for (title, purpose) in
            [(text!(export_csv), Purpose::PlotTable), (text!(export_png), Purpose::PlotPicture)]
        {
            screen.requests.extend(ui.button(title).clicked().then_some(ShellRequest::Choose(purpose)));
        }
        if button(ui, text!(remove), text!(remove_plot)) {
            screen.plots.list.remove(index);
        }
    });
}

/// `menu` shows a menu of quantities with a title, and gives the one that is chosen.
fn axes(ui: &mut Ui, index: usize, plot: &mut Plot, menu: impl Fn(&mut Ui, &str) -> Option<String>) {
    let choose = |ui: &mut Ui, key: &str, name: &mut String| {
        let typed = field(ui, &format!("plot {index} {key}"), name, &text!(quantity_hint), 190.0);
        typed.or(menu(ui, "⏷")).map(|new| *name = new.trim().into()).is_some()
    };
    let mut curve = 0;
    plot.y.retain_mut(|name| {
        curve += 1;
        let row = ui.horizontal(|ui| {
            ui.label("y");
            choose(ui, &curve.to_string(), name);
            button(ui, "×".into(), text!(remove_curve))
        });
        !row.inner && !name.is_empty()
    });
    ui.horizontal(|ui| {
        ui.label("x");
        plot.range = if choose(ui, "x", &mut plot.x) { None } else { plot.range };
    });
    plot.y.extend(menu(ui, &text!(add_curve)));
}

fn analysis(ui: &mut Ui, plot: &mut Plot, extent: [f64; 2]) {
    subheading(ui, text!(measure_curve));
    ui.horizontal_wrapped(|ui| {
        let mut has_range = plot.range.is_some();
        ui.checkbox(&mut has_range, text!(plot_range)).on_hover_text(text!(plot_range_help));
        plot.range = plot.range.or(Some(extent)).filter(|_| has_range);
        if let Some([low, high]) = &mut plot.range {
            number(ui, "range from", low);
            ui.label(text!(range_to));
            number(ui, "range to", high);
            *high = high.max(*low);
        }
    });
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 6.0;
        for model in
            [None, Some(Model::Line), Some(Model::Parabola), Some(Model::Sine), Some(Model::Exponential)]
        {
            ui.selectable_value(&mut plot.fit, model, fit_name(model));
        }
    });
}
