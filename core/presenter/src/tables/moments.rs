//! The table of moments under the free-body diagram, with both sides of τ = I·α.

use ecolor::Color32;
use forcelab_sdk::Vec3;
use forcelab_sim::Interaction;
use forcelab_sim::figures::significant;
use forcelab_wording::text;

use super::vectors::{Figures, ForceRow, ForceTable};
use crate::marks::arrow::Pen;
use crate::marks::torques::couple_name;
use crate::playback::Run;
use crate::scene::Moments;
use crate::theme;

/// A component this small beside the largest is not in the figures that are shown.
const UNSEEN: f64 = 1e-5;

/// The moments on the selected body.
pub struct MomentTable {
    /// Says about what they are taken, and which way is positive.
    pub title: String,
    /// Each force's arm and moment, and each couple.
    pub table: ForceTable,
}

impl MomentTable {
    /// There is none for a body that has no pivot, and that nothing tries to turn.
    pub(super) fn of(run: &Run, moments: &Moments) -> Option<MomentTable> {
        let (labels, floor) = (&run.description.labels, moments.floor());
        (moments.largest() > 0.0 || moments.pivot.is_some()).then_some(())?;
        let (axis, pens) = (single_axis(moments), Pen::for_forces(labels, 3.5));
        // About one axis, only the part of a force that is across the axis counts.
        let across = |vector: Vec3| axis.map_or(vector, |axis| vector - Vec3::ith(axis, vector[axis]));
        let lever = |each: &Interaction| {
            let (force, moment) = (across(each.mean).norm(), moments.of(each));
            [force, axis.map_or(moment.norm(), |axis| moment[axis].abs()) / force]
        };
        let strongest = moments.forces.iter().map(|each| each.mean.norm()).fold(0.0, f64::max);
        let is_force = |each: &Interaction| across(each.mean).norm() > UNSEEN * strongest;
        let reach =
            moments.forces.iter().map(|each| (each.mean_point - moments.about).norm()).fold(0.0, f64::max);
        // What counts as zero must not be magnified until it shows.
        let [newtons, metres, torques] =
            [strongest, reach, moments.largest().max(1e3 * floor)].map(Figures::suiting);
        let row = |name: String, color: Color32, lever: Option<[f64; 2]>, moment: Vec3| {
            let [force, arm] =
                lever.map(|[force, arm]| [newtons.number(force), metres.number(arm)]).unwrap_or_default();
            let [x, y, z] = [0, 1, 2].map(|axis| torques.number(moment[axis]));
            let cells = axis
                .map_or(vec![arm.clone(), x, y, z], |axis| vec![force, arm, torques.number(moment[axis])]);
            ForceRow { name, color, cells, choice: None }
        };

        let mut forces = Vec::new();
        for each in &moments.forces {
            let (force, color) = (each.caption(&run.description), pens[each.label].stroke.color);
            forces.extend(is_force(each).then(|| row(force, color, Some(lever(each)), moments.of(each))));
            if axis.map_or(each.mean_torque.norm(), |axis| each.mean_torque[axis].abs()) > floor {
                forces.push(row(couple_name(each, &run.description), color, None, each.mean_torque));
            }
        }
        let law = if axis.is_some() { "I·α" } else { "dL/dt" };
        let sums = [(text!(net_torque), moments.net())]
            .into_iter()
            .chain(moments.measured.map(|rate| (law.into(), rate)));
        let heading = |name: String, unit: String| format!("{name}\n{unit}");
        let arm = heading(text!(column_arm), metres.unit("m"));
        let headings = match axis {
            Some(_) => vec![heading(text!(column_force), newtons.unit("N")), arm, text!(column_moment)],
            None => vec![arm, "x".into(), "y".into(), "z".into()],
        };
        let unit = text!(moments_in_unit, unit = torques.unit("N·m"));
        let sums = sums.map(|(name, torque)| row(name, theme::ink(), None, torque)).collect();
        Some(MomentTable {
            title: title(run, moments, axis),
            table: ForceTable { unit, headings, forces, sums },
        })
    }
}

/// The one of x, y and z about which the body turns and all the moments are, if there is one.
fn single_axis(moments: &Moments) -> Option<usize> {
    let (body, floor) = (&moments.view.body, (UNSEEN * moments.largest()).max(moments.floor()));
    let is_along =
        |axis: usize, vector: Vec3, floor: f64| (vector - Vec3::ith(axis, vector[axis])).norm() <= floor;
    // A spin ω about another axis counts once its gyroscopic moment, which is about I·ω², would be seen.
    let least_spin =
        |axis: usize| (floor / moments.inertia(Vec3::ith(axis, 1.0))).sqrt().max(UNSEEN * body.spin.norm());
    let fits = |&axis: &usize| {
        let mut all = moments.forces.iter().flat_map(|each| [moments.of(each), each.mean_torque]);
        all.all(|moment| is_along(axis, moment, floor)) && is_along(axis, body.spin, least_spin(axis))
    };
    if body.is_planar() { Some(2) } else { [2, 1, 0].into_iter().find(fits) }
}

fn title(run: &Run, moments: &Moments, axis: Option<usize>) -> String {
    let mut title = match moments.pivot.as_deref() {
        Some(name) => text!(moments_about_pivot, name = run.description.say(name)),
        None => text!(moments_about_centre),
    };
    if let Some(axis) = axis {
        let inertia = significant(moments.inertia(Vec3::ith(axis, 1.0)), 3);
        title = format!("{title} {}", text!(moments_one_axis, inertia, axis = ["x", "y", "z"][axis]));
    }
    if run.observer().is_some() { format!("{title} {}", text!(moments_in_lab)) } else { title }
}
