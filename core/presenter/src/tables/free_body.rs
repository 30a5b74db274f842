//! The free-body diagram of the selected body, and its table with both sides of F = m·a.

use emath::{Align2, Pos2, Rect, Vec2, pos2, vec2};
use forcelab_labfile::{Components, Flat};
use forcelab_sdk::{Shape, Vec3};
use forcelab_sim::BodyView;
use forcelab_sim::figures::significant;
use forcelab_wording::{list_of_numbers, text};

use super::moments::MomentTable;
use super::vectors::{Figures, ForceRow, ForceTable};
use crate::marks::arrow::{Head, Name, Pen, arrow};
use crate::marks::torques::{Curl, RADII, couple_name};
use crate::marks::{Sheet, Stroke, outline};
use crate::playback::Run;
use crate::scene::{ForceChoice, Moments, Partner, View, bodies, forces};
use crate::theme;

/// The longest arrow is this many points long.
const REACH: f64 = 80.0;

/// A force this small beside the largest is rounding error.
const NEGLIGIBLE: f64 = 1e-7;

/// The body is drawn within the first number of points of its centre, or within the second if it is as slender
/// as a beam.
const BODY_RADII: [f64; 2] = [24.0, 56.0];

/// One force on the body.
#[derive(Clone)]
struct Force {
    name: String,
    pen: Pen,
    value: Vec3,
    /// From the body's centre to where the force acts.
    arm: Vec3,
    choice: Option<ForceChoice>,
}

impl Force {
    fn at_center(name: String, value: Vec3) -> Force {
        Force { name, pen: plain_pen(), value, arm: Vec3::zeros(), choice: None }
    }
}

/// The forces on the selected body.
pub struct FreeBody<'a> {
    /// The body, as it is seen in the frame that is shown.
    pub selected: &'a BodyView,
    run: &'a Run,
    view: &'a View,
    /// For a moving body, each force by its source. For a fixed body, the force from each body that touches it.
    forces: Vec<Force>,
    /// The size of the largest force.
    largest: f64,
    /// A fixed body has none.
    moments: Option<Moments<'a>>,
}

fn plain_pen() -> Pen {
    Pen::new(3.5, theme::ink(), Head::Solid)
}

impl<'a> FreeBody<'a> {
    /// Finds the forces on the selected body. With none selected, says what the user can do.
    pub fn of(run: &'a Run, view: &'a View) -> Result<FreeBody<'a>, String> {
        let selected =
            view.selection(run.seen()).ok_or_else(|| match run.description.solvers.is_empty() {
                true => text!(free_body_own_rules),
                false => text!(free_body_select),
            })?;
        let mut forces = if selected.body.fixed { pressing(run, selected) } else { acting(run, selected) };
        let largest = forces.iter().map(|force| force.value.norm()).fold(0.0, f64::max);
        forces.retain(|force| selected.body.fixed || force.value.norm() > NEGLIGIBLE * largest);
        let moments = Moments::on(run, &[forces::in_lab(run, selected)])
            .pop()
            .filter(|_| !selected.body.fixed && !run.description.has_mystery());
        Ok(FreeBody { selected, run, view, forces, largest, moments })
    }

    /// The diagram needs this many points of height.
    pub fn height(&self) -> f32 {
        2.0 * (REACH + body_radius(self.selected.body.shape())) as f32 + 8.0
    }

    /// The line under the body's name.
    pub fn summary(&self) -> String {
        let body = &self.selected.body;
        if body.fixed {
            return text!(free_body_fixed);
        } else if self.run.description.has_mystery() {
            return text!(free_body_mystery);
        }
        let is_at_rest =
            body.mass * body.velocity.norm() <= NEGLIGIBLE * self.largest * self.run.description.dt;
        let speed = significant(if is_at_rest { 0.0 } else { body.velocity.norm() }, 3);
        let charge = (body.charge != 0.0).then(|| format!("q = {} C", significant(body.charge, 3)));
        let all =
            [Some(format!("m = {} kg", significant(body.mass, 3))), charge, Some(format!("v = {speed} m/s"))];
        list_of_numbers(&Vec::from_iter(all.into_iter().flatten()))
    }

    /// Says how the numbers of a moving body were found.
    pub fn footnote(&self) -> String {
        let how = match self.selected.last_step {
            Some(_) => text!(free_body_means),
            None => text!(free_body_now),
        };
        match self
            .run
            .observer()
            .zip(self.run.description.view.carrier.as_deref().map(|name| self.run.description.say(name)))
        {
            Some((observer, name)) if observer.knows_rates() => {
                format!("{} {how}", text!(free_body_riding, name))
            }
            Some((_, name)) => text!(free_body_rates_unknown, name),
            None => how,
        }
    }

    /// The forces as numbers, with as many decimals as suit the largest.
    pub fn table(&self) -> ForceTable {
        let BodyView { body, last_step, .. } = self.selected;
        let wants_surface = !body.fixed && self.view.tools.components == Some(Components::Surface);
        let (axes, [first, second, third]) =
            match bodies::surface_axes(self.run.seen(), body).filter(|_| wants_surface) {
                Some(axes) => (axes, [text!(axis_along), text!(axis_across), text!(axis_aside)]),
                None => ([Vec3::x(), Vec3::y(), Vec3::z()], ["x", "y", "z"].map(String::from)),
            };
        let figures = Figures::suiting(self.largest);
        let row = |Force { name, pen, value: force, choice, .. }| {
            let [x, y, z] = axes.map(|axis| axis.dot(&force));
            let cells = [force.norm(), x, y, z].map(|value| figures.number(value)).into();
            ForceRow { name, color: pen.stroke.color, cells, choice }
        };
        let net = Force::at_center(text!(net_force), self.net_force());
        let acceleration = match self.run.observer() {
            Some(observer) => observer.acceleration(forces::in_lab(self.run, self.selected)),
            None => last_step.as_ref().map(|step| step.acceleration),
        };
        // It is measured over the last step, and moved on by as much as the forces have since changed.
        let change: Vec3 =
            forces::real(self.run, &[self.selected]).concat().iter().map(|each| each.force - each.mean).sum();
        let measured = acceleration
            .map(|acceleration| Force::at_center("m·a".into(), body.mass * acceleration + change));
        ForceTable {
            unit: text!(in_unit, unit = figures.unit("N")),
            headings: vec![text!(vector_size), first, second, third],
            forces: self.forces.iter().cloned().map(row).collect(),
            sums: [net]
                .into_iter()
                .chain(measured)
                .filter(|_| !body.fixed && !self.run.description.has_mystery())
                .map(row)
                .collect(),
        }
    }

    /// The moments as numbers, if the body has a pivot or anything tries to turn it.
    pub fn moments(&self) -> Option<MomentTable> {
        MomentTable::of(self.run, self.moments.as_ref()?)
    }

    /// Says what the third-law partner of the chosen force is, or else how to choose one.
    pub fn partner(&self) -> Option<String> {
        let chosen =
            self.view.chosen_force.as_ref().and_then(|choice| Partner::of(self.run, self.selected, choice));
        let has_choices = self.forces.iter().any(|force| force.choice.is_some());
        chosen.map(|partner| partner.words).or(has_choices.then(|| text!(partner_help)))
    }

    fn net_force(&self) -> Vec3 {
        self.forces.iter().map(|force| force.value).sum()
    }

    /// Draws the arrows as they are seen from the camera's side, but from nearly level, so that up is up.
    pub fn draw(&self, sheet: &mut Sheet) {
        let (area, right, scale) = (sheet.area, self.view.camera.axes()[0], REACH / self.largest);
        let tilt = if self.view.flat() == Some(Flat::Side) { 0.0 } else { 0.35_f64 };
        let up = Vec3::y() * tilt.cos() + Vec3::y().cross(&right) * tilt.sin();
        let flat = |vector: Vec3| vec2(vector.dot(&right) as f32, -vector.dot(&up) as f32);
        sheet.fill(area, 6.0, theme::sky().gamma_multiply(0.5));
        let body = &self.selected.body;
        let radius = body_radius(body.shape());
        let body_scale =
            if body.shape() == Shape::Point { 0.0 } else { radius / body.shape().outer_radius() };
        let place = |arm: Vec3| area.center() + flat((arm * body_scale).cap_magnitude(1.01 * radius));
        outline::draw(sheet, body, &place);

        let corner = area.left_bottom() + vec2(40.0, -34.0);
        for (axis, name) in ["x", "y", "z"].into_iter().enumerate() {
            let direction = flat(Vec3::ith(axis, 1.0));
            if direction == Vec2::ZERO {
                continue;
            }
            arrow(sheet, corner, direction * 24.0, Pen::new(1.0, theme::faint(), Head::Solid));
            let place = corner + direction * 24.0 + direction.normalized() * 8.0;
            sheet.text(place, Align2::CENTER_CENTER, name, 13.0, theme::faint());
        }
        let mut taken = Vec::new();
        if !self.run.description.has_mystery() {
            // The net force is not a force of its own, so it stands apart.
            let corner = area.right_bottom() - vec2(8.0, 6.0);
            let name = sheet.text(corner, Align2::RIGHT_BOTTOM, &text!(net_force), 14.0, theme::ink());
            let net = flat(self.net_force() * scale);
            let aside = pos2(area.right() - 24.0, name.top() - 10.0) - net.max(Vec2::ZERO);
            sheet.disc(aside, 3.0, theme::ink());
            arrow(sheet, aside, net, plain_pen());
            taken.extend([name, Rect::from_two_pos(aside, aside + net).expand(6.0)]);
        }

        let (mut longest_first, mut names) = (self.forces.clone(), Vec::new());
        longest_first.sort_by(|a, b| b.value.norm().total_cmp(&a.value.norm()));
        for Force { name, pen, value, arm, .. } in longest_first {
            let (tail, vector) = (place(arm), flat(value * scale));
            arrow(sheet, tail, vector, pen);
            names.push(Name { tail, vector, text: name, color: pen.stroke.color });
        }
        self.draw_couples(sheet, &place, &flat, &mut names);
        let shafts = Vec::from_iter(names.iter().map(Name::shaft));
        names.iter().for_each(|name| name.write(sheet, &shafts, &mut taken));
    }

    /// Marks the pivot, and draws each couple to the scale of the largest moment.
    fn draw_couples(
        &self,
        sheet: &mut Sheet,
        place: &dyn Fn(Vec3) -> Pos2,
        flat: &dyn Fn(Vec3) -> Vec2,
        names: &mut Vec<Name>,
    ) {
        let Some(moments) = &self.moments else { return };
        let seen = |vector: Vec3| self.run.observer().map_or(vector, |observer| observer.vector(vector));
        if moments.pivot.is_some() {
            let pivot = place(seen(moments.about - moments.view.body.position));
            sheet.circle(pivot, 3.5, theme::paper(), Stroke::new(1.5, theme::ink()));
        }
        let (labels, floor) = (&self.run.description.labels, moments.floor());
        let pens = Pen::for_forces(labels, 2.5);
        for (ring, each) in (0_u8..).zip(moments.forces.iter().filter(|each| each.mean_torque.norm() > floor))
        {
            let curl = Curl {
                torque: seen(each.mean_torque) * (REACH / moments.largest()),
                radius: RADII[0] + RADII[1] * f64::from(ring),
                pen: pens[each.label],
                name: couple_name(each, &self.run.description),
            };
            curl.draw(sheet, place(seen(each.mean_point - moments.view.body.position)), flat, names);
        }
    }
}

fn body_radius(shape: Shape) -> f64 {
    BODY_RADII[usize::from(shape.inner_radius() < 0.2 * shape.outer_radius())]
}

/// Each force as it is now, which is the value that readouts and plots have.
fn acting(run: &Run, view: &BodyView) -> Vec<Force> {
    let labels = &run.description.labels;
    let pens = Pen::for_forces(labels, 3.5);
    let real = forces::real(run, &[view]).into_iter().flatten().map(|each| Force {
        name: each.caption(&run.description),
        pen: pens[each.label],
        value: each.force,
        arm: each.point - view.body.position,
        choice: Some(ForceChoice { label: each.label, by: each.by }),
    });
    let fictitious = forces::fictitious(run, view).into_iter();
    real.chain(fictitious.map(|(kind, value)| Force {
        pen: Pen::for_fictitious(kind, 3.5),
        ..Force::at_center(kind.caption(), value)
    }))
    .collect()
}

/// The force on a fixed body from each body that touches it or is joined to it.
fn pressing(run: &Run, body: &BodyView) -> Vec<Force> {
    let (frame, mut forces) = (run.frame(), Vec::<Force>::new());
    if !run.description.reveals_any(&body.name, &["force"]) {
        return forces;
    }
    let contacts = frame.contacts.iter().map(|contact| (&contact.between, [-contact.force, contact.force]));
    for (between, pair) in contacts.chain(frame.joints.iter().map(|joint| (&joint.between, joint.forces))) {
        let Some(side) = between.iter().position(|name| *name == body.name) else { continue };
        let (other, force) = (
            run.description.say(&between[1 - side]),
            run.observer().map_or(pair[side], |observer| observer.vector(pair[side])),
        );
        match forces.iter_mut().find(|known| known.name == other) {
            Some(known) => known.value += force,
            None => forces.push(Force::at_center(other, force)),
        }
    }
    forces
}
