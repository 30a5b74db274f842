//! The areas that the line between two bodies sweeps out in equal times, for Kepler's second law.
//!
//! While the line r grows at the velocity v, it sweeps out area at the rate |r × v|/2.

use std::f64::consts::TAU;

use emath::{Align2, Rect};
use forcelab_labfile::Swept;
use forcelab_sdk::Vec3;
use forcelab_sim::Frame;
use forcelab_sim::figures::significant;

use super::{Mark, Sheet, Stroke};
use crate::playback::Run;
use crate::scene::Projection;
use crate::theme;

/// Each sector is made of this many triangles.
const SLICES: u32 = 32;

/// At most this many of the latest sectors are shaded.
const MOST_SECTORS: u32 = 60;

/// What the line has swept out in one interval of time.
struct Sector {
    is_odd: bool,
    /// The line at even times, from the latest to the earliest.
    rim: Vec<Vec3>,
    /// There is none for a sector that is not yet finished, or that later sectors have begun to cover.
    area: Option<f64>,
}

/// Shades the sectors of the last full turn in two colours by turns, and writes the area of each.
pub fn draw(sheet: &mut Sheet, run: &Run, projection: &Projection) -> Option<()> {
    // The law is one of the lab's frame of reference.
    let swept = run.description.view.swept.as_ref().filter(|_| run.observer().is_none())?;
    let (center, sectors) = (run.frame().body(&swept.around)?.body.position, sectors(run, swept));
    let (hub, place) = (projection.point(center)?, |line: &Vec3| projection.point(center + line));
    for Sector { is_odd, rim, .. } in &sectors {
        let (rim, color) =
            (Vec::from_iter(rim.iter().filter_map(place)), theme::palette(if *is_odd { 5 } else { 0 }));
        let slices = rim.windows(2).map(|ends| ([hub, ends[0], ends[1]], color.gamma_multiply(0.25)));
        sheet.marks.push(Mark::Triangles(slices.collect()));
        rim.first().into_iter().for_each(|end| sheet.segment([hub, *end], Stroke::new(1.0, theme::faint())));
    }
    let mut taken: Vec<Rect> = Vec::new();
    for Sector { rim, area, .. } in sectors.iter().filter(|_| projection.rect.width() > 300.0) {
        let Some((area, middle)) = area.zip(place(&(rim[rim.len() / 2] * 0.7))) else { continue };
        let text = format!("{} m²", significant(area, 3));
        let room = Align2::CENTER_CENTER.anchor_size(middle, sheet.size_of(&text, 13.0));
        if !room.expand(8.0).contains(hub) && !taken.iter().any(|other| other.intersects(room)) {
            taken.push(sheet.text(middle, Align2::CENTER_CENTER, &text, 13.0, theme::ink()));
        }
    }
    Some(())
}

/// Goes back from the time that is shown, until the line has made a full turn.
fn sectors(run: &Run, swept: &Swept) -> Vec<Sector> {
    let (now, start) = (run.frame().time, run.reel.frames()[0].time);
    let (mut sectors, mut angle) = (Vec::new(), 0.0);
    let numbers = (0..MOST_SECTORS).map(|back| (now / swept.every + 1e-9).floor() - f64::from(back));
    for number in numbers.take_while(|number| (number + 1.0) * swept.every > start) {
        let (from, to) = ((number * swept.every).max(start), ((number + 1.0) * swept.every).min(now));
        let slice = (to - from) / f64::from(SLICES);
        let (mut rim, mut area) = (Vec::<Vec3>::new(), 0.0);
        for index in 0..=SLICES {
            let Some([r, v]) = line_at(run, swept, to - slice * f64::from(index)) else { break };
            angle += rim.last().map_or(0.0, |later| later.angle(&r));
            if angle > TAU * (1.0 + 1e-3) {
                break;
            }
            rim.push(r);
            // The trapezium rule gives each end half the weight.
            area += r.cross(&v).norm() / 2.0 * slice * if index % SLICES == 0 { 0.5 } else { 1.0 };
        }
        let is_cut = rim.len() <= SLICES as usize;
        let is_whole = !is_cut && to - from > (1.0 - 1e-6) * swept.every;
        sectors.push(Sector { is_odd: number % 2.0 != 0.0, rim, area: is_whole.then_some(area) });
        if is_cut {
            break;
        }
    }
    sectors
}

/// The line and its rate of change at any time. Between two frames it is taken as Hermite's cubic, which has
/// the right value and the right slope at both.
fn line_at(run: &Run, swept: &Swept, time: f64) -> Option<[Vec3; 2]> {
    let line = |frame: &Frame| {
        let (body, around) = (&frame.body(&swept.body)?.body, &frame.body(&swept.around)?.body);
        Some([body.position - around.position, body.velocity - around.velocity])
    };
    let (frames, index) = (run.reel.frames(), run.reel.index_at(time));
    let Some(after) = frames.get(index + 1) else { return line(&frames[index]) };
    let ([r0, v0], [r1, v1], gap) = (line(&frames[index])?, line(after)?, after.time - frames[index].time);
    let (s, chord) = ((time - frames[index].time) / gap, (r1 - r0) / gap);
    let (square, cube) = (3.0 * chord - 2.0 * v0 - v1, v0 + v1 - 2.0 * chord);
    // Frames that have been thinned too far cannot tell where the line was.
    (gap <= swept.every.max(2.0 * run.description.dt))
        .then(|| [r0 + (v0 + (square + cube * s) * s) * (s * gap), v0 + (2.0 * square + 3.0 * cube * s) * s])
}
