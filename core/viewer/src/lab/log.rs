//! What plugins print.

use egui::{Frame, Margin, Panel, RichText, ScrollArea, Ui};
use forcelab_host::Log;

use crate::theme;

/// The panel shows this many of the last lines, and this many bytes of each.
const LINES: usize = 200;
const LINE: usize = 300;

/// Takes the lower part of `ui`.
pub fn show(ui: &mut Ui, log: &Log) {
    let (text, frame) = (log.text(), Frame::new().inner_margin(Margin { top: 6, ..Margin::ZERO }));
    Panel::bottom("log").frame(frame).resizable(false).exact_size(0.4 * ui.available_height()).show(
        ui,
        |ui| {
            ui.weak("Log: what the plugin prints");
            let mut lines: Vec<_> =
                text.lines().rev().take(LINES).map(|line| &line[..line.floor_char_boundary(LINE)]).collect();
            lines.reverse();
            ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
                ui.label(RichText::new(lines.join("\n")).monospace().size(theme::scaled(13.0)))
            });
        },
    );
}
