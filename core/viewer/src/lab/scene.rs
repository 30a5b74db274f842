//! The middle of a lab's window: the panes, and the stopwatch over them.

use egui::{Align2, CursorIcon, Label, Rect, RichText, Sense, Stroke, StrokeKind, Ui, vec2};
use forcelab_presenter::marks::ForceKey;
use forcelab_presenter::scene::View;
use forcelab_presenter::screen::{HeldKeys, Screen, Stopwatch};
use forcelab_presenter::{Quality, theme};
use forcelab_wording::text;
use kiss3d::window::Window;

use super::controls::button;
use super::pointer::Mouse;
use crate::events::Events;
use crate::paint;
use crate::pane::Pane;

/// There are no `events` while the keys are being used to type.
pub fn show(
    ui: &mut Ui,
    window: &mut Window,
    screen: &mut Screen,
    mouse: &mut Mouse,
    panes: &mut Vec<Pane>,
    events: Option<&Events>,
    seconds: f64,
) {
    let area = ui.max_rect();
    ui.painter().rect_filled(area, 0.0, theme::sky());
    let is_flying = screen.view.as_ref().is_some_and(|view| view.camera.is_flying);
    let has_dialog = screen.layout.shows_help || screen.playback.is_held_up();
    mouse.capture(window, is_flying && !has_dialog && window.is_fullscreen());

    let response = ui.interact(area, ui.id().with("scene"), Sense::CLICK | Sense::DRAG);
    let is_held = |place: &str| events.is_some_and(|events| events.is_held_at(place));
    let has_arrows = ui.memory(|memory| memory.focused().is_none());
    let keys = events.map(Events::modifiers).map(|held| HeldKeys {
        is_held: &is_held,
        command: held.command,
        shift: held.shift,
        has_arrows,
    });
    let pointer = mouse.pointer(ui, window, &response, screen);
    let projections = screen.steer(area, &pointer, keys.as_ref(), seconds);
    if projections.is_empty() {
        return;
    } else if screen.gestures.is_holding()
        || pointer.place.and_then(|place| screen.handle_at(place)).is_some()
    {
        ui.ctx().set_cursor_icon(CursorIcon::Grab);
    }
    panes.extend((panes.len()..projections.len()).flat_map(|_| Pane::new([1, 1], Quality::Plain)));
    for (index, (pane, projection)) in panes.iter_mut().zip(&projections).enumerate() {
        if let Some((cast, view)) = screen.cast(index).zip(screen.view.as_ref()) {
            pane.show(ui, window, &cast, view, projection);
        }
        let keys = paint::sheet(ui, projection.rect, |sheet| screen.mark_pane(sheet, &projections, index));
        screen.view.iter_mut().for_each(|view| legend(ui, view, &keys));
    }
    if screen.view.as_ref().is_some_and(|view| view.tools.stopwatch) {
        stopwatch(ui, &mut screen.stopwatch, area, screen.playback.time());
    }
    paint::sheet(ui, area, |sheet| screen.mark_scene(sheet));
}

/// Makes the legend's rows into buttons.
fn legend(ui: &Ui, view: &mut View, keys: &[ForceKey]) {
    for ForceKey { label, area } in keys {
        let response = ui.interact(*area, ui.id().with(label), Sense::click());
        if response.has_focus() {
            ui.painter().rect_stroke(
                area.expand(1.0),
                3.0,
                Stroke::new(2.0, theme::accent()),
                StrokeKind::Outside,
            );
        }
        if response.on_hover_text(text!(legend_help)).clicked() {
            view.toggle_force(label);
        }
    }
}

fn stopwatch(ui: &Ui, stopwatch: &mut Stopwatch, area: Rect, time: f64) {
    let place = egui::Area::new("stopwatch".into())
        .pivot(Align2::RIGHT_BOTTOM)
        .fixed_pos(area.right_bottom() - vec2(12.0, 26.0));
    place.order(egui::Order::Middle).show(ui.ctx(), |ui| {
        egui::Frame::window(ui.style()).inner_margin(8).shadow(egui::Shadow::NONE).show(ui, |ui| {
            ui.add(Label::new(RichText::new(stopwatch.text(time)).size(theme::scaled(26.0))).extend());
            ui.horizontal(|ui| {
                if button(
                    ui,
                    if stopwatch.is_running() { text!(stopwatch_stop) } else { text!(stopwatch_start) },
                    "I",
                ) {
                    stopwatch.toggle(time);
                }
                if ui.button(text!(stopwatch_zero)).clicked() {
                    stopwatch.zero(time);
                }
            });
        });
    });
}
