//! How each solver stands, and the verdict.

use egui::{Grid, Label, RichText, Sense, Ui};

use crate::lab::plots::axes::sample;
use crate::playback::Contest;
use crate::theme;
use crate::wording::{LONGEST_MESSAGE, shortened};

/// More bytes of a remark than this would leave the scenes no room.
const LONGEST_REMARK: usize = 300;

pub fn show(ui: &mut Ui, contest: &mut Contest) {
    let (board, mut picked) = (contest.board(), None);
    let (rows, standings) = (board.table(false), board.standings());
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.spacing_mut().interact_size.y = 18.0;
    // The verdict stands beside the table where there is room, and else under it.
    let layout = if ui.available_width() > theme::scaled(1150.0) {
        egui::Layout::left_to_right(egui::Align::Min)
    } else {
        *ui.layout()
    };
    ui.allocate_ui_with_layout(egui::vec2(ui.available_width(), 0.0), layout, |ui| {
        Grid::new("scores").striped(true).min_col_width(62.0).spacing([12.0, 2.0]).show(ui, |ui| {
            rows[0].iter().for_each(|title| drop(ui.weak(title)));
            ui.end_row();
            for (solver, row) in rows[1..].iter().enumerate() {
                let star = if standings[solver].rank == Some(1) && standings[solver].diverges_at.is_none() {
                    " ★"
                } else {
                    ""
                };
                let name = RichText::new(format!("{}. {}{star}", solver + 1, row[0]))
                    .color(theme::solver_color(solver));
                let name = if solver == contest.focus { name.underline() } else { name };
                let label = ui.horizontal(|ui| {
                    sample(ui, solver, theme::solver_color(solver));
                    ui.add(Label::new(name).sense(Sense::click()))
                });
                if label.inner.on_hover_text("Click to see its forces and readouts").clicked() {
                    picked = Some(solver);
                }
                row[1..].iter().for_each(|cell| drop(ui.label(cell)));
                ui.end_row();
            }
        });
        ui.vertical(|ui| {
            ui.add(Label::new(board.verdict().replace('`', "")).wrap());
            let remarks = board.remarks();
            for remark in remarks.iter().map(|remark| remark.replace('`', "")) {
                // Of several there is room only for the causes. The pointer brings up the advice.
                let cause = remark.find(". ").filter(|_| remarks.len() > 1).map(|end| end + 1);
                let short = shortened(&remark, cause.unwrap_or(usize::MAX).min(LONGEST_REMARK));
                let short = RichText::new(short).color(theme::alarm());
                ui.add(Label::new(short).wrap()).on_hover_text(shortened(&remark, LONGEST_MESSAGE));
            }
        });
    });
    picked.into_iter().for_each(|solver| contest.focus_on(solver));
}
