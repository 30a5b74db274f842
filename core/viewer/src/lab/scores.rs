//! The scoreboard and the charts of a comparison, across the whole window.

use egui::{Grid, Label, Panel, RichText, Sense, Ui, vec2};
use forcelab_presenter::playback::Comparison;
use forcelab_presenter::plots::Charts;
use forcelab_presenter::screen::Screen;
use forcelab_presenter::tables::{ScoreRow, Scores};
use forcelab_presenter::theme;
use forcelab_wording::text;

use crate::{chart, style};

pub fn show(ui: &mut Ui, screen: &mut Screen) {
    let charts = screen.shown_charts();
    let Some(comparison) = screen.playback.comparison_mut() else { return };
    // In a small window these panels give way to the scene.
    if ui.available_height() > 320.0 {
        Panel::bottom("scoreboard")
            .frame(style::panel())
            .resizable(false)
            .show(ui, |ui| scoreboard(ui, comparison, charts));
    }
    if charts.is_some() && ui.available_height() > 380.0 {
        let panel = Panel::bottom("curves").frame(style::panel()).resizable(false);
        // Pictures of phase space need more height than curves against time.
        let share = if charts.is_some_and(Charts::are_tall) { 0.45 } else { 0.28 };
        panel
            .exact_size((share * ui.available_height()).max(154.0))
            .show(ui, |ui| curves(ui, comparison, &mut screen.layout.charts));
    }
}

fn scoreboard(ui: &mut Ui, comparison: &mut Comparison, charts: Option<Charts>) {
    let Scores { headings, rows, verdict, notes, remarks } = Scores::of(comparison, charts);
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.spacing_mut().interact_size.y = 18.0;
    // The verdict stands beside the table where there is room, and else under it.
    let is_wide = ui.available_width() > theme::scaled(1150.0);
    let layout = if is_wide { egui::Layout::left_to_right(egui::Align::Min) } else { *ui.layout() };
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 0.0), layout, |ui| {
        Grid::new("scores").striped(true).min_col_width(62.0).spacing([12.0, 2.0]).show(ui, |ui| {
            headings.iter().for_each(|heading| drop(ui.weak(heading)));
            ui.end_row();
            for (solver, ScoreRow { name, cells }) in rows.into_iter().enumerate() {
                let name = RichText::new(name).color(theme::solver_color(solver));
                let name = if solver == comparison.focus { name.underline() } else { name };
                let label = ui.horizontal(|ui| {
                    chart::sample(ui, solver, theme::solver_color(solver));
                    ui.add(Label::new(name).sense(Sense::click()))
                });
                if label.inner.on_hover_text(text!(score_row_help)).clicked() {
                    comparison.focus_on(solver);
                }
                cells.iter().for_each(|cell| drop(ui.label(cell)));
                ui.end_row();
            }
        });
        ui.vertical(|ui| {
            if !verdict.is_empty() {
                ui.add(Label::new(verdict).wrap());
            }
            for [short, whole] in notes {
                ui.add(Label::new(RichText::new(short).weak()).wrap()).on_hover_text(whole);
            }
            for [short, whole] in remarks {
                ui.add(Label::new(RichText::new(short).color(theme::alarm())).wrap()).on_hover_text(whole);
            }
        });
    });
}

fn curves(ui: &mut Ui, comparison: &Comparison, chosen: &mut Charts) {
    ui.spacing_mut().item_spacing.y = 8.0;
    ui.spacing_mut().interact_size.y = 18.0;
    ui.horizontal_top(|ui| {
        ui.vertical(|ui| {
            for charts in Charts::ALL {
                let tab = ui.selectable_value(chosen, charts, charts.title());
                charts.help().map(|help| tab.on_hover_text(help));
            }
        });
        let charts = chosen.of(comparison);
        ui.columns(charts.len().max(2), |columns| {
            for (index, (ui, (title, chart))) in columns.iter_mut().zip(charts).enumerate() {
                ui.add(Label::new(title).truncate());
                chart::show(ui, &format!("{chosen:?} {index}"), chart, |plot| plot);
            }
        });
    });
}
