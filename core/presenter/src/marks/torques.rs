//! Curved arrows: the net torque on each body, and the couples on it.
//!
//! An arrow goes round the axis of its torque, the way that the torque would turn the body. Its length along
//! the curve is to scale.

use std::f64::consts::TAU;

use emath::{Pos2, Vec2};
use forcelab_sdk::{Rotation, Vec3};
use forcelab_sim::Description;
use forcelab_sim::Interaction;
use forcelab_sim::figures::significant;
use forcelab_wording::text;

use super::arrow::{Name, Pen, arrow};
use super::{Mark, Sheet, Stroke};
use crate::playback::Run;
use crate::scene::{Moments, Projection, View, bodies};
use crate::theme;

/// The radius of the innermost arrow, and how much further out each next one is, in points.
pub const RADII: [f64; 2] = [38.0, 13.0];

/// An arrow that would turn further than this is cut short, and dashed to say so.
const LONGEST_TURN: f64 = 0.9 * TAU;

/// An arrow that is shorter than this many points is not drawn.
const SHORTEST: f64 = 4.0;

/// Among more bodies than this, only the selected body's arrows have names.
const MOST_NAMED: usize = 4;

/// One curved arrow.
pub struct Curl {
    /// The torque, scaled so that its size is the arrow's length in points.
    pub torque: Vec3,
    pub radius: f64,
    pub pen: Pen,
    pub name: String,
}

impl Curl {
    /// Draws it about a `center`. `flat` says how a vector that is measured in points looks on the screen.
    pub fn draw(&self, sheet: &mut Sheet, center: Pos2, flat: &dyn Fn(Vec3) -> Vec2, names: &mut Vec<Name>) {
        let Curl { torque, radius, pen, ref name } = *self;
        let Some(axis) = torque.try_normalize(SHORTEST).filter(|axis| axis.sum().is_finite()) else { return };
        // The middle of the arrow is up and to the right, where few straight arrows are.
        let across = |way: Vec3| (way - axis * axis.dot(&way)).try_normalize(0.3);
        let middle = across(Vec3::new(1.0, 1.0, 0.0)).or(across(Vec3::z())).unwrap_or_default() * radius;
        let (turn, is_cut) =
            ((torque.norm() / radius).min(LONGEST_TURN), torque.norm() / radius > LONGEST_TURN);
        let at = |angle: f64| center + flat(Rotation::from_scaled_axis(axis * (angle - turn / 2.0)) * middle);
        let neck = (turn - f64::from(7.0 + 3.7 * pen.stroke.width) / radius).max(0.0);
        let shaft: Vec<_> = (0..=32).map(|part| at(neck * f64::from(part) / 32.0)).collect();
        if is_cut {
            let dash = |points: &[Pos2]| Mark::Line { points: points.into(), stroke: pen.stroke };
            sheet.marks.extend(shaft.chunks(3).map(dash));
        } else if neck > 0.0 {
            sheet.line(
                shaft.clone(),
                Stroke::new(pen.stroke.width + 2.0, theme::paper().gamma_multiply(0.75)),
            );
            sheet.line(shaft, pen.stroke);
        }
        arrow(sheet, at(neck), at(turn) - at(neck), pen);
        let (tail, text) = (at(turn / 2.0), name.clone());
        names.push(Name { tail, vector: (tail - center).normalized() * 16.0, text, color: pen.stroke.color });
    }
}

/// What people call the couple that comes with a force. A pure torque has no other part, and keeps its name.
pub fn couple_name(each: &Interaction, lab: &Description) -> String {
    let force = each.caption(lab);
    if each.mean == Vec3::zeros() { force } else { text!(couple_of, force) }
}

/// Draws the arrows of the first few bodies and of the selected body, about the point of their moments.
pub fn draw(sheet: &mut Sheet, run: &Run, view: &View, projection: &Projection, names: &mut Vec<Name>) {
    let (labels, scale) = (&run.description.labels, view.scales.torque.points_per_unit(view.arrow_size));
    let (pens, listed) =
        (Pen::for_forces(labels, 2.5), Vec::from_iter(bodies::listed(run.frame(), view.selected)));
    for moments in Moments::on(run, &listed) {
        let about = run.observer().map_or(moments.about, |observer| observer.point(moments.about));
        let Some(center) = projection.point(about) else { continue };
        let is_few = listed.len() <= MOST_NAMED || Some(moments.view.body.id) == view.selected;
        let (has_names, net, floor) =
            (is_few && projection.rect.width() > 300.0, moments.net(), moments.floor());
        let shown = moments.forces.iter().filter(|each| !view.hidden.contains(&labels[each.label]));
        let couples =
            shown.map(|each| (each.mean_torque, pens[each.label], couple_name(each, &run.description)));
        let all = [(net, Pen::for_torque(), text!(net_torque_is, size = significant(net.norm(), 3)))]
            .into_iter()
            .chain(couples);
        // A picture as small as the gallery's has small arrows, and so needs small circles.
        let shrink = view.arrow_size.clamp(0.5, 1.0);
        for (ring, (torque, pen, name)) in (0_u8..).zip(all.filter(|(torque, ..)| torque.norm() > floor)) {
            let curl = Curl {
                torque: run.observer().map_or(torque, |observer| observer.vector(torque)) * scale,
                radius: (RADII[0] + RADII[1] * f64::from(ring)) * shrink,
                pen,
                name: if has_names { name } else { String::new() },
            };
            curl.draw(sheet, center, &|vector| projection.vector(about, vector), names);
        }
    }
}
