//! Energy bars: one for each kind, and one for their sum, which is kept.
//!
//! The work that has been done from outside is taken off, since energy + lost − work is what stays the same.

use emath::{Align2, Rect, Vec2, pos2, vec2};
use forcelab_sim::figures::significant;
use forcelab_sim::{Frame, Losses};
use forcelab_wording::{list_of_numbers, text};

use super::{Sheet, Stroke};
use crate::playback::Run;
use crate::theme;

/// Energy this small beside the largest is rounding error.
const NEGLIGIBLE: f64 = 1e-7;

const ROW: f32 = 20.0;

/// The room for the bars themselves.
const LENGTH: f32 = 100.0;

/// The name and the amount of each kind of energy.
fn kinds(run: &Run, frame: &Frame) -> Vec<(String, f64)> {
    let lab = &run.description;
    let (rotational, lost) = (frame.rotational_energy(), frame.statistics.lost);
    // A kind has the name that the plots give it, unless the run has several of its sort.
    let (last, or) = (
        run.reel.last(),
        |is_alone: bool, general: String, own: String| if is_alone { general } else { own },
    );
    let turns =
        last.rotational_energy().max(rotational) > NEGLIGIBLE * last.totals.kinetic.max(frame.totals.kinetic);
    let motion = [
        (or(!turns, text!(energy_kinetic), text!(energy_translational)), frame.totals.kinetic - rotational),
        (text!(energy_rotational), rotational),
    ];
    let potential =
        |label: &String| or(lab.potentials.len() == 1, text!(energy_potential), lab.force_caption(label));
    let potentials = lab.potentials.iter().map(potential).zip(frame.potentials.iter().copied());
    let Losses { friction, impacts, drag } = last.statistics.lost;
    let has_one_loss = [friction, impacts, drag]
        .iter()
        .filter(|loss| **loss > NEGLIGIBLE * (friction + impacts + drag))
        .count()
        <= 1;
    let heat = |own: String| or(has_one_loss, text!(quantity_heat), own);
    let losses = [
        (heat(text!(quantity_heat_of_friction)), lost.friction),
        (heat(text!(quantity_heat_of_impacts)), lost.impacts),
        (heat(text!(quantity_heat_of_drag)), lost.drag),
        (text!(energy_minus_work), -frame.statistics.work),
    ];
    motion.into_iter().chain(potentials).chain(losses).collect()
}

/// The energy bars of one frame.
pub struct Bars {
    /// Each bar's index in the palette, its name and its energy.
    rows: Vec<(usize, String, f64)>,
    range: [f64; 2],
}

impl Bars {
    /// Rotation, work and each kind of loss get a bar only once there has been some. There are none while
    /// there is a mystery, which they would give away.
    pub fn of(run: &Run) -> Option<Bars> {
        (!run.description.has_mystery()).then_some(())?;
        let (lab, [low, high]) = (&run.description, run.recent.energy_range);
        let is_real = |energy: f64| energy.abs() > NEGLIGIBLE * (high - low);
        let all = kinds(run, run.frame());
        let total = all.iter().map(|(_, energy)| energy).sum();
        let is_wanted = |index: usize, energies: [f64; 2]| {
            index == 0 || (2..2 + lab.potentials.len()).contains(&index) || energies.into_iter().any(is_real)
        };
        let shown = all.into_iter().zip(kinds(run, run.reel.last())).enumerate().filter_map(
            |(index, ((name, now), (_, last)))| is_wanted(index, [now, last]).then_some((index, name, now)),
        );
        let rows = shown.chain([(7, text!(energy_total), total)]);
        Some(Bars {
            rows: rows
                .map(|(style, name, energy)| (style, name, if is_real(energy) { energy } else { 0.0 }))
                .collect(),
            range: [low, high],
        })
    }

    /// The name and the amount of each bar, for those who cannot see them.
    pub fn in_words(&self) -> String {
        let rows = self.rows.iter().map(|(_, name, energy)| format!("{name} {} J", significant(*energy, 4)));
        format!("{}: {}", text!(energy_bars), list_of_numbers(&Vec::from_iter(rows)))
    }

    /// The room that the bars need, with their names and amounts.
    pub fn size(&self) -> Vec2 {
        vec2(theme::scaled(192.0) + LENGTH, theme::scaled(ROW) * self.rows.len() as f32)
    }

    /// Draws the bars in a rectangle.
    pub fn draw(&self, sheet: &mut Sheet, rect: Rect) {
        let ([low, high], row) = (self.range, theme::scaled(ROW));
        let widths = self.rows.iter().map(|(_, name, _)| sheet.size_of(name, 15.0).x + 4.0);
        let (left, right) =
            (rect.left() + widths.fold(theme::scaled(116.0), f32::max), rect.right() - theme::scaled(76.0));
        let x = |energy: f64| {
            left + (right - left)
                * ((energy - low) / (high - low).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0) as f32
        };
        for (index, (style, name, energy)) in self.rows.iter().enumerate() {
            let y = rect.top() + row * (index as f32 + 0.5);
            sheet.text(pos2(rect.left(), y), Align2::LEFT_CENTER, name, 15.0, theme::ink());
            sheet.fill(
                Rect::from_two_pos(pos2(x(0.0), y - 0.36 * row), pos2(x(*energy), y + 0.36 * row)),
                0.0,
                theme::palette(*style),
            );
            let amount = format!("{} J", significant(*energy, 4));
            sheet.text(pos2(rect.right(), y), Align2::RIGHT_CENTER, &amount, 15.0, theme::ink());
        }
        sheet.vertical(x(0.0), rect.y_range(), Stroke::new(1.0, theme::ink()));
        sheet.horizontal(rect.x_range(), rect.bottom() - row, Stroke::new(1.0, theme::faint()));
    }
}
