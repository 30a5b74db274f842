//! Energy and momentum against time.

use egui::{Color32, RichText, Ui};
use egui_plot::{GridInput, GridMark, Line, Plot};
use forcelab_sim::{Totals, figures};

use crate::recent::Recent;
use crate::theme::{ACCENT, ALARM, INK};

const GREEN: Color32 = Color32::from_rgb(0x1a, 0x86, 0x41);

type Curve = (&'static str, Color32, fn(&Totals) -> f64);

const ENERGY: [Curve; 3] = [
    ("kinetic", ALARM, |totals| totals.kinetic),
    ("potential", ACCENT, |totals| totals.potential),
    ("total", INK, Totals::energy),
];

const MOMENTUM: [Curve; 3] = [
    ("x", ALARM, |totals| totals.momentum.x),
    ("y", GREEN, |totals| totals.momentum.y),
    ("z", ACCENT, |totals| totals.momentum.z),
];

pub fn show(ui: &mut Ui, recent: &Recent) {
    // The axis spans at least a typical body's momentum, so that rounding error looks like zero.
    let typical = recent.largest_momentum;
    ui.columns_const(|[left, right]| {
        plot(left, recent, "Energy (J)", &ENERGY, 0.0);
        plot(right, recent, "Momentum (kg·m/s)", &MOMENTUM, typical);
    });
}

fn plot(ui: &mut Ui, recent: &Recent, title: &str, curves: &[Curve], reach: f64) {
    ui.horizontal_wrapped(|ui| {
        ui.label(title);
        curves.iter().for_each(|(name, color, _)| drop(ui.label(RichText::new(*name).color(*color))));
    });
    against_time(title).include_y(-reach).include_y(reach).show(ui, |plot| {
        for (name, color, value) in curves {
            let points: Vec<_> = recent.totals.iter().map(|(time, totals)| [*time, value(totals)]).collect();
            plot.line(Line::new(*name, points).color(*color).width(2.0));
        }
    });
}

/// A plot that the mouse does not move, with few and round marks.
pub fn plain(id: &str) -> Plot<'static> {
    Plot::new(id)
        .sense(egui::Sense::hover())
        .allow_scroll(false)
        .allow_zoom(false)
        .y_axis_min_width(46.0)
        .x_grid_spacer(round_marks)
        .y_grid_spacer(round_marks)
        .x_axis_formatter(|mark, _| figures::plain(mark.value))
        .y_axis_formatter(|mark, _| figures::plain(mark.value))
}

pub fn against_time(id: &str) -> Plot<'static> {
    plain(id).x_axis_formatter(|mark, _| format!("{} s", figures::plain(mark.value)))
}

/// Two to five round values along an axis, all with room for their labels.
pub fn round_marks(GridInput { bounds: (low, high), .. }: GridInput) -> Vec<GridMark> {
    let power = 10_f64.powf(((high - low) / 5.0).log10().floor());
    let step = [1.0, 2.0, 5.0]
        .into_iter()
        .map(|digit| digit * power)
        .find(|step| 5.0 * step >= high - low)
        .unwrap_or(10.0 * power);
    let values =
        (0..6).map(|index| ((low / step).ceil() + f64::from(index)) * step).filter(|value| *value <= high);
    // egui fades a label whose step is short on the screen.
    values.map(|value| GridMark { value, step_size: 2.0 * step }).collect()
}
