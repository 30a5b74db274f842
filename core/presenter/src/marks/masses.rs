//! The label of each body's mass, which stands beside the body.

use emath::{Align2, Rect, Vec2};
use forcelab_sim::figures::{plain, significant};

use super::Sheet;
use super::patch::{DIRECTIONS, Patch, direction};
use crate::playback::Run;
use crate::scene::{Projection, bodies};
use crate::theme;

const SIZE: f32 = 15.0;

/// A label keeps this many points away from its body.
const GAP: f32 = 6.0;

/// The directions in which a place is looked for, from the best to the worst. Arrows mostly go along the axes,
/// so the diagonals come first.
const CHOICES: [usize; DIRECTIONS] = [14, 10, 15, 9, 13, 11, 12, 0, 8, 2, 6, 1, 7, 3, 5, 4];

/// Labels the first few moving bodies. No label covers a moving body or a place that is `taken`, and none
/// covers one of the `arrows` if it can stand elsewhere.
pub fn draw(sheet: &mut Sheet, run: &Run, projection: &Projection, taken: &[Rect], arrows: &[Patch]) {
    let listed = bodies::listed(run.seen(), None).filter(|view| bodies::is_visible(&view.body));
    let listed: Vec<_> = listed.map(|view| (view, Patch::of_body(&view.body, projection))).collect();
    let mut filled: Vec<_> =
        listed.iter().map(|(_, patch)| *patch).chain(taken.iter().copied().map(Patch::of_rect)).collect();
    for (view, patch) in listed.iter().filter(|(view, _)| run.description.reveals_any(&view.name, &["mass"]))
    {
        let body = &view.body;
        let Some(center) = projection.point(body.position) else { continue };
        let rounded = format!("{:.2e}", body.mass).parse().unwrap_or(body.mass);
        let text = format!(
            "{} kg",
            if (1e-3..1e6).contains(&rounded) { plain(rounded) } else { significant(rounded, 3) }
        );
        let middle = Rect::from_center_size(center, sheet.size_of(&text, SIZE) + Vec2::new(6.0, 0.0));
        let overlaps = patch.overlaps(&Patch::of_rect(middle));
        // The label slides out from the centre, until it is clear of the body in any direction.
        let places = CHOICES.map(direction).map(|way| {
            let distances =
                (0..DIRECTIONS).map(|index| (overlaps[index] + GAP) / direction(index).dot(way).max(1e-6));
            middle.translate(way * distances.fold(f32::MAX, f32::min))
        });
        let is_clear = |area: Rect, of: &[Patch]| Patch::count_under(area, of) == 0;
        let mut free =
            places.into_iter().filter(|area| sheet.area.contains_rect(*area) && is_clear(*area, &filled));
        let Some(area) = free.clone().find(|area| is_clear(*area, arrows)).or(free.next()) else { continue };
        sheet.fill(area, 3.0, theme::paper().gamma_multiply(0.85));
        sheet.text(area.center(), Align2::CENTER_CENTER, &text, SIZE, theme::ink());
        filled.push(Patch::of_rect(area));
    }
}
