//! The user's plots, under the scene or in a picture.

use egui::{Label, Panel, RichText, Sense, Stroke, Ui, vec2};
use egui_plot::PlotResponse;
use forcelab_presenter::plots::{Figure, Marker};
use forcelab_presenter::screen::{Page, Screen};
use forcelab_presenter::theme;
use forcelab_sim::Failure;
use forcelab_wording::text;

use crate::{chart, picture, style};

#[derive(Default)]
pub struct PlotPanel {
    /// Where on its x axis a drag began.
    anchor: f64,
}

impl PlotPanel {
    pub fn show(&mut self, ui: &mut Ui, screen: &mut Screen) {
        let height = (0.44 * ui.available_height()).min(theme::scaled(300.0));
        Panel::bottom("plots").frame(style::panel()).resizable(false).exact_size(height).show(ui, |ui| {
            let shown = screen.plots.shown(ui.available_width());
            ui.columns(shown.len(), |columns| {
                columns.iter_mut().zip(shown).for_each(|(ui, index)| self.plot(ui, screen, index))
            });
        });
    }

    /// A drag selects a range, and a click clears it.
    fn plot(&mut self, ui: &mut Ui, screen: &mut Screen, index: usize) {
        let Some(figure) = screen.figure(index) else { return };
        ui.shrink_clip_rect(ui.max_rect().expand(4.0));
        let PlotResponse { response, transform, .. } = draw(ui, &format!("plot {index}"), &figure);
        let x_at = |place| transform.value_from_position(response.rect.clamp(place)).x;
        if screen.layout.page == Page::Plots && index == screen.plots.current {
            ui.painter().rect_stroke(
                response.rect,
                0.0,
                Stroke::new(2.0, theme::accent()),
                egui::StrokeKind::Inside,
            );
        }
        if let Some(origin) =
            ui.input(|input| input.pointer.press_origin()).filter(|_| response.drag_started())
        {
            self.anchor = x_at(origin);
        }
        let dragged =
            response.interact_pointer_pos().filter(|_| response.dragged() || response.drag_stopped());
        if let Some(place) = dragged {
            screen.plots.drag_range(index, [self.anchor, x_at(place)], transform.dvalue_dpos()[0]);
        }
        if dragged.is_some() || response.clicked() {
            screen.pick_plot(index, dragged.is_none());
        }
    }
}

/// The bytes of a PNG file that shows a plot.
pub fn to_png(title: &str, figure: &Figure) -> Result<Vec<u8>, Failure> {
    picture::of_panel(|ui| {
        ui.heading(title);
        draw(ui, "exported", figure);
    })
}

fn draw(ui: &mut Ui, id: &str, figure: &Figure) -> PlotResponse<()> {
    // The caption has a scope of its own, so that a drag keeps its id when a finding appears.
    ui.vertical(|ui| caption(ui, figure));
    ui.add_space(-4.0);
    chart::show(ui, id, figure.chart(), |plot| {
        let plot = plot.sense(Sense::CLICK | Sense::DRAG).allow_drag(false).allow_boxed_zoom(false);
        plot.allow_double_click_reset(false).allow_axis_zoom_drag(false).auto_bounds(true)
    })
}

fn caption(ui: &mut Ui, figure: &Figure) {
    ui.spacing_mut().item_spacing = vec2(4.0, 1.0);
    ui.spacing_mut().interact_size.y = theme::scaled(18.0);
    ui.horizontal_wrapped(|ui| {
        for (curve, name) in figure.names().into_iter().enumerate() {
            // However long a caption is, it does not widen its plot.
            let widest = ui.max_rect().width() - theme::thick(30.0);
            let name = ui.painter().layout(name + " ", style::font(14.0), theme::ink(), widest);
            // A key stays on the line of its name.
            if curve > 0 && ui.available_size_before_wrap().x < name.size().x + theme::thick(30.0) {
                ui.end_row();
            }
            match figure.plot.trials {
                true => drop(ui.colored_label(theme::palette(curve), Marker::of_curve(curve).1)),
                false => chart::sample(ui, curve, theme::palette(curve)),
            }
            ui.add(Label::new(name).extend());
        }
        ui.label(RichText::new(figure.against()).size(theme::scaled(14.0)).weak());
        if figure.has_readings() {
            ui.label(format!(" ○ {}", text!(plot_measured)));
        }
    });
    match figure.findings() {
        Err(fault) => drop(ui.colored_label(theme::alarm(), fault)),
        Ok(_) if figure.plot.y.is_empty() => drop(ui.weak(text!(plot_is_empty))),
        Ok(findings) => findings.iter().for_each(|finding| drop(ui.colored_label(theme::accent(), finding))),
    }
}
