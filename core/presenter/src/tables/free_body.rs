//! The free-body diagram of the selected body, and its table with both sides of F = m·a.

use ecolor::Color32;
use emath::{Align2, vec2};
use forcelab_labfile::Components;
use forcelab_sdk::{Shape, Vec3};
use forcelab_sim::figures::significant;
use forcelab_sim::{BodyView, Interaction};
use forcelab_wording::text;

use crate::marks::arrow::{Head, Pen, arrow, note_nearby};
use crate::marks::{Sheet, outline};
use crate::playback::Run;
use crate::scene::{View, bodies};
use crate::theme;

/// The longest arrow is this many points long.
const REACH: f64 = 80.0;

/// A force this small beside the largest is rounding error.
const NEGLIGIBLE: f64 = 1e-7;

/// The body is drawn within this many points of its centre.
const BODY_RADIUS: f64 = 24.0;

/// One force on the body.
#[derive(Clone)]
struct Force {
    name: String,
    pen: Pen,
    value: Vec3,
    /// From the body's centre to where the force acts.
    arm: Vec3,
}

impl Force {
    fn at_center(name: String, value: Vec3) -> Force {
        Force { name, pen: plain_pen(), value, arm: Vec3::zeros() }
    }
}

/// The forces on the selected body.
pub struct FreeBody<'a> {
    /// The body, as it is in the frame that is shown.
    pub selected: &'a BodyView,
    run: &'a Run,
    view: &'a View,
    /// For a moving body, each force by its source. For a fixed body, the force from each body that touches it.
    forces: Vec<Force>,
    /// The size of the largest force.
    largest: f64,
}

/// Forces as numbers. Every number has the same decimals, so that the columns can be added up.
pub struct ForceTable {
    /// Says what unit the numbers are in.
    pub unit: String,
    /// The headings of the size and of the three components.
    pub headings: [String; 4],
    /// A row for each force.
    pub forces: Vec<ForceRow>,
    /// The rows under the line: the net force, and m·a once a step has been taken.
    pub sums: Vec<ForceRow>,
}

/// One vector in a [`ForceTable`].
pub struct ForceRow {
    /// What the vector is.
    pub name: String,
    /// The colour of its arrow.
    pub color: Color32,
    /// Its size and its three components.
    pub cells: [String; 4],
}

fn plain_pen() -> Pen {
    Pen::new(3.5, theme::ink(), Head::Solid)
}

impl<'a> FreeBody<'a> {
    /// The diagram needs this many points of height.
    pub const HEIGHT: f32 = 2.0 * (REACH + BODY_RADIUS) as f32 + 8.0;

    /// Finds the forces on the selected body. With none selected, says what the user can do.
    pub fn of(run: &'a Run, view: &'a View) -> Result<FreeBody<'a>, String> {
        let selected =
            view.selection(run.frame()).ok_or_else(|| match run.description.solvers.is_empty() {
                true => text!(free_body_own_rules),
                false => text!(free_body_select),
            })?;
        let mut forces = if selected.body.fixed { pressing(run, selected) } else { acting(run, selected) };
        let largest = forces.iter().map(|force| force.value.norm()).fold(0.0, f64::max);
        forces.retain(|force| selected.body.fixed || force.value.norm() > NEGLIGIBLE * largest);
        Ok(FreeBody { selected, run, view, forces, largest })
    }

    /// The line under the body's name.
    pub fn summary(&self) -> String {
        let body = &self.selected.body;
        if body.fixed {
            return text!(free_body_fixed);
        }
        let is_at_rest =
            body.mass * body.velocity.norm() <= NEGLIGIBLE * self.largest * self.run.description.dt;
        let speed = significant(if is_at_rest { 0.0 } else { body.velocity.norm() }, 3);
        let charge = if body.charge == 0.0 {
            String::new()
        } else {
            format!(", q = {} C", significant(body.charge, 3))
        };
        format!("m = {} kg{charge}, v = {speed} m/s", significant(body.mass, 3))
    }

    /// Says how the numbers of a moving body were found.
    pub fn footnote(&self) -> String {
        match self.selected.last_step {
            Some(_) => text!(free_body_means),
            None => text!(free_body_now),
        }
    }

    /// The forces as numbers, with as many decimals as suit the largest.
    pub fn table(&self) -> ForceTable {
        let BodyView { body, last_step, .. } = self.selected;
        let wants_surface = !body.fixed && self.view.tools.components == Some(Components::Surface);
        let (axes, [first, second, third]) =
            match bodies::surface_axes(self.run.frame(), body).filter(|_| wants_surface) {
                Some(axes) => (axes, [text!(axis_along), text!(axis_across), text!(axis_aside)]),
                None => ([Vec3::x(), Vec3::y(), Vec3::z()], ["x", "y", "z"].map(String::from)),
            };
        let magnitude = if self.largest > 0.0 { self.largest.log10().floor() as i32 } else { 0 };
        let power = if (-1..=3).contains(&magnitude) { 0 } else { magnitude };
        let decimals = (3 - (magnitude - power)).clamp(0, 3) as usize;
        let number = |value: f64| {
            let text = format!("{:.decimals$}", value / 10_f64.powi(power));
            if text.parse() == Ok(0.0) { "0".to_string() } else { text.replace('-', "−") }
        };
        let row = |Force { name, pen, value: force, .. }| {
            let [x, y, z] = axes.map(|axis| axis.dot(&force));
            ForceRow { name, color: pen.stroke.color, cells: [force.norm(), x, y, z].map(number) }
        };
        let net = Force::at_center(text!(net_force), self.net_force());
        let measured =
            last_step.as_ref().map(|step| Force::at_center("m·a".into(), body.mass * step.acceleration));
        ForceTable {
            unit: text!(in_unit, unit = if power == 0 { "N".into() } else { format!("1e{power} N") }),
            headings: [text!(vector_size), first, second, third],
            forces: self.forces.iter().cloned().map(row).collect(),
            sums: [net].into_iter().chain(measured).filter(|_| !body.fixed).map(row).collect(),
        }
    }

    fn net_force(&self) -> Vec3 {
        self.forces.iter().map(|force| force.value).sum()
    }

    /// Draws the arrows as they are seen from the camera's side, but from nearly level, so that up is up.
    pub fn draw(&self, sheet: &mut Sheet) {
        let (area, right, scale) = (sheet.area, self.view.camera.axes()[0], REACH / self.largest);
        let up = Vec3::y() * 0.94 + Vec3::y().cross(&right) * 0.34;
        let flat = |vector: Vec3| vec2(vector.dot(&right) as f32, -vector.dot(&up) as f32);
        sheet.fill(area, 6.0, theme::sky().gamma_multiply(0.5));
        let body = &self.selected.body;
        let body_scale =
            if body.shape() == Shape::Point { 0.0 } else { BODY_RADIUS / body.shape().outer_radius() };
        let place = |arm: Vec3| area.center() + flat((arm * body_scale).cap_magnitude(BODY_RADIUS));
        outline::draw(sheet, body, &place);

        let corner = area.left_bottom() + vec2(40.0, -34.0);
        for (axis, name) in ["x", "y", "z"].into_iter().enumerate() {
            let direction = flat(Vec3::ith(axis, 1.0));
            arrow(sheet, corner, direction * 24.0, Pen::new(1.0, theme::faint(), Head::Solid));
            let place = corner + direction * 24.0 + direction.normalized() * 8.0;
            sheet.text(place, Align2::CENTER_CENTER, name, 13.0, theme::faint());
        }
        // The net force is not a force of its own, so it stands apart.
        let aside = area.center() + vec2(0.38 * area.width(), 0.0);
        sheet.disc(aside, 3.0, theme::ink());
        arrow(sheet, aside, flat(self.net_force() * scale), plain_pen());
        sheet.text(
            area.right_top() + vec2(-8.0, 6.0),
            Align2::RIGHT_TOP,
            &text!(net_force),
            14.0,
            theme::ink(),
        );

        let (mut longest_first, mut taken) = (self.forces.clone(), Vec::new());
        longest_first.sort_by(|a, b| b.value.norm().total_cmp(&a.value.norm()));
        longest_first
            .iter()
            .for_each(|force| arrow(sheet, place(force.arm), flat(force.value * scale), force.pen));
        for Force { name, pen, value, arm } in longest_first {
            note_nearby(sheet, place(arm), flat(value * scale), &name, pen.stroke.color, &mut taken);
        }
    }
}

/// Each force as its mean over the last step, or as it is now if there has been no step.
fn acting(run: &Run, view: &BodyView) -> Vec<Force> {
    let labels = &run.description.labels;
    let pens = Pen::for_forces(labels, 3.5);
    let force = |each: Interaction| Force {
        name: each.caption(labels),
        pen: pens[each.label],
        value: each.mean,
        arm: each.point - view.body.position,
    };
    run.frame().interactions(labels, &[view]).into_iter().flatten().map(force).collect()
}

fn pressing(run: &Run, body: &BodyView) -> Vec<Force> {
    let mut forces: Vec<Force> = Vec::new();
    for contact in &run.frame().contacts {
        let Some(side) = contact.between.iter().position(|name| *name == body.name) else { continue };
        let (other, force) =
            (&*contact.between[1 - side], if side == 1 { contact.force } else { -contact.force });
        match forces.iter_mut().find(|known| known.name == other) {
            Some(known) => known.value += force,
            None => forces.push(Force::at_center(other.into(), force)),
        }
    }
    forces
}
