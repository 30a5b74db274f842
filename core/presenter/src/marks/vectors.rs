//! The arrows of forces, velocities, accelerations and momenta, their components, and the marks of contacts.

use emath::Rect;
use forcelab_labfile::Components;
use forcelab_sdk::Vec3;
use forcelab_sim::figures::significant;
use forcelab_sim::{BodyView, ContactView, Drawing, Interaction};

use super::arrow::{Head, LONGEST, Name, Pen, arrow, note};
use super::patch::Patch;
use super::swarm::{Swarm, foremost};
use super::{Sheet, Stroke, masses, torques};
use crate::playback::Run;
use crate::scene::bodies::CROWD;
use crate::scene::forces::{self, Fictitious};
use crate::scene::{Partner, Projection, View, bodies};
use crate::theme;

/// A body is slender if it is more than this many times as long as it is thick.
const SLENDER: f64 = 4.0;

/// The length of a unit normal, in points.
const NORMAL_LENGTH: f64 = 30.0;

/// Among more bodies than the first number, arrows have no names. Among more than the second, they are also
/// thin and have no components. The selected body's arrows always have names and components.
const FEW: [usize; 2] = [4, 20];

/// In a crowd, one body and one contact are marked in each square of the screen of these widths, in points.
const SQUARES: [f32; 2] = [26.0, 40.0];

/// In a crowd, a square has room for about this many force arrows.
const FORCES_IN_SQUARE: usize = 3;

struct Arrows<'a, 'b> {
    /// While there is a swarm, the arrows go into it.
    swarm: Option<Swarm>,
    sheet: &'a mut Sheet<'b>,
    run: &'a Run,
    view: &'a View,
    projection: &'a Projection,
    /// Where there is text already.
    taken: Vec<Rect>,
    /// The names that are yet to be written.
    names: Vec<Name>,
}

/// Draws the layers that are on, and rings the selected body.
pub fn draw(sheet: &mut Sheet, run: &Run, view: &View, projection: &Projection, taken: Vec<Rect>) {
    let frame = run.seen();
    let mut arrows = Arrows { swarm: None, sheet, run, view, projection, taken, names: Vec::new() };
    let width = if frame.moving.len() > FEW[1] { 1.5 } else { 3.5 };
    let pens = [width, 3.5].map(|width| Pen::for_forces(&run.description.labels, width));
    arrows.swarm = (frame.moving.len() > CROWD).then(Swarm::default);
    let is_selected = |body: &&BodyView| Some(body.body.id) == view.selected;
    let mut bodies = arrows.marked(&frame.moving, |view| view.body.position, SQUARES[0]);
    bodies.retain(|body| !is_selected(body));
    arrows.bodies(&bodies, view.layers.forces, &pens[0], width);
    if view.layers.normals {
        arrows.contacts(width);
    }
    arrows.swarm.take().into_iter().for_each(|swarm| swarm.draw(arrows.sheet));
    arrows.bodies(&Vec::from_iter(frame.moving.iter().filter(is_selected)), true, &pens[1], 3.5);
    if view.layers.forces {
        arrows.drawn_forces(&pens[1]);
    }
    arrows.partner(&pens[1]);
    if view.shows_torques {
        torques::draw(arrows.sheet, run, view, projection, &mut arrows.names);
    }
    let selected = view.selection(frame).map(|view| &view.body).filter(|body| !body.shape().is_endless());
    if let Some((body, place)) = selected.and_then(|body| Some((body, projection.point(body.position)?))) {
        // A ring right round a long, thin body would look like a wheel, so it circles the middle.
        let (inner, outer) = (body.shape().inner_radius(), body.shape().outer_radius());
        let radius =
            if outer > SLENDER * inner { 2.0 * inner } else { bodies::drawn_radius(body, projection) };
        let radius = radius / projection.grain(body.position);
        arrows.sheet.ring(place, radius as f32 + 5.0, Stroke::new(theme::thick(2.0), theme::accent()));
    }
    arrows.write_names();
}

impl Arrows<'_, '_> {
    /// Picks the `things` that get a mark.
    fn marked<'a, T>(&self, things: &'a [T], place: fn(&T) -> Vec3, square: f32) -> Vec<&'a T> {
        match things.len() > CROWD && self.swarm.is_some() {
            true => foremost(things, place, theme::thick(square), self.projection),
            false => things.iter().collect(),
        }
    }

    fn draw(&mut self, at: Vec3, vector: Vec3, pen: Pen, name: &str) {
        if let Some(tail) =
            self.projection.point(at).filter(|tail| self.projection.rect.expand(100.0).contains(*tail))
        {
            let vector = self.projection.vector(at, vector);
            match &mut self.swarm {
                Some(swarm) => swarm.arrow(tail, vector, pen.stroke),
                None => arrow(self.sheet, tail, vector, pen),
            }
            note(self.sheet, tail, vector, name, pen.stroke.color, &mut self.taken);
        }
    }

    fn bodies(&mut self, bodies: &[&BodyView], with_forces: bool, pens: &[Pen], width: f32) {
        let forces = match with_forces && !bodies.is_empty() {
            true => forces::real(self.run, bodies),
            false => vec![Vec::new(); bodies.len()],
        };
        for (view, forces) in bodies.iter().zip(forces) {
            // A body is shown with all its forces or with none, so bodies that have many are shown seldom.
            let rarity =
                if self.swarm.is_some() { forces.len().div_ceil(FORCES_IN_SQUARE).max(1) } else { 1 };
            let is_shown = view.body.id.slot().is_multiple_of(rarity);
            let fictitious =
                if is_shown && with_forces { forces::fictitious(self.run, view) } else { Vec::new() };
            self.body(view, if is_shown { &forces } else { &[] }, &fictitious, pens, width);
        }
    }

    fn body(
        &mut self,
        own @ BodyView { body, .. }: &BodyView,
        forces: &[Interaction],
        fictitious: &[(Fictitious, Vec3)],
        pens: &[Pen],
        width: f32,
    ) {
        let (view, labels, frame) = (self.view, &self.run.description.labels, self.run.seen());
        let is_selected = Some(body.id) == view.selected;
        let [has_names, has_parts] = FEW.map(|most| is_selected || frame.moving.len() <= most);
        // A picture as small as the gallery's has no room for names.
        let has_names = has_names && self.projection.rect.width() > 300.0;

        // Each arrow has its tail, its vector, its pen and its name.
        let scale = view.scales.force.points_per_unit(view.arrow_size);
        let shown = forces.iter().filter(|each| !view.hidden.contains(&labels[each.label]));
        let name =
            |each: &Interaction| if has_names { each.caption(&self.run.description) } else { String::new() };
        let mut arrows: Vec<_> =
            shown.map(|each| (each.point, each.force * scale, pens[each.label], name(each))).collect();
        for &(kind, force) in fictitious.iter().filter(|(kind, _)| !view.hidden.contains(kind.label())) {
            let name = if has_names { kind.caption() } else { String::new() };
            arrows.push((body.position, force * scale, Pen::for_fictitious(kind, width), name));
        }
        let reveals = |parts: &[&str]| self.run.description.reveals_any(&own.name, parts);
        if view.layers.velocities && reveals(&bodies::VELOCITY) {
            let scale = view.scales.speed.points_per_unit(view.arrow_size);
            arrows.push((body.position, body.velocity * scale, Pen::for_velocity(width), "v".into()));
        }
        if view.layers.accelerations && reveals(&bodies::ACCELERATION) {
            let (acceleration, scale) = (
                forces::acceleration(self.run, own),
                view.scales.acceleration.points_per_unit(view.arrow_size),
            );
            let name = format!("a = {} m/s²", significant(acceleration.norm(), 3));
            arrows.push((body.position, acceleration * scale, Pen::for_acceleration(width), name));
        }
        if view.layers.momenta && reveals(&bodies::MOMENTUM) {
            let scale = view.scales.momentum.points_per_unit(view.arrow_size);
            arrows.push((
                body.position,
                body.velocity * (body.mass * scale),
                Pen::for_momentum(width),
                "p".into(),
            ));
        }
        // The longest arrow goes first, so that it hides no shorter one that points the same way.
        arrows.sort_by(|(_, a, ..), (_, b, ..)| b.norm().total_cmp(&a.norm()));

        let axes = match view.tools.components.filter(|_| has_parts) {
            Some(Components::Axes) => Some([Vec3::x(), Vec3::y(), Vec3::z()]),
            Some(Components::Surface) => bodies::surface_axes(frame, body),
            None => None,
        };
        for &(at, ref vector, pen, _) in &arrows {
            // An arrow that lies along one axis is its own component.
            let parts = axes
                .iter()
                .flatten()
                .map(|axis| axis * axis.dot(vector))
                .filter(|part| (part - vector).norm() > 2.0);
            for part in parts.filter(|part| part.norm() > 2.0) {
                self.draw(at, part, pen.dotted(), "");
                let Some(tail) = self.projection.point(at) else { continue };
                let tips = [part, *vector].map(|vector| self.projection.vector(at, vector));
                if tips[1].length() < LONGEST {
                    self.sheet.segment(
                        tips.map(|tip| tail + tip),
                        Stroke::new(1.0, pen.stroke.color.gamma_multiply(0.5)),
                    );
                }
            }
        }
        arrows.iter().for_each(|&(at, vector, pen, _)| self.draw(at, vector, pen, ""));
        for (at, vector, pen, text) in
            arrows.into_iter().filter(|(_, vector, ..)| has_names && vector.norm() > 12.0)
        {
            let (vector, color) = (self.projection.vector(at, vector), pen.stroke.color);
            self.names.extend(self.projection.point(at).map(|tail| Name { tail, vector, text, color }));
        }
    }

    /// Writes the arrows' names and then the masses, away from the bodies and the arrows.
    fn write_names(&mut self) {
        let (frame, projection) = (self.run.seen(), self.projection);
        let mut things: Vec<_> = self.names.iter().map(Name::shaft).collect();
        let arrows = things.len();
        if arrows > 0 {
            // A name may lie on a table or a wall, but not on a small fixed body such as a star.
            let is_small = |view: &&BodyView| {
                !view.body.shape().is_endless()
                    && view.body.shape().outer_radius() < 40.0 * projection.grain(view.body.position)
            };
            let all = bodies::listed(frame, self.view.selected)
                .chain(frame.fixed.iter().take(CROWD).filter(is_small));
            // Covering a body is worse than crossing an arrow, so each body counts twice.
            things.extend(all.flat_map(|view| [Patch::of_body(&view.body, projection); 2]));
        }
        self.names.iter().for_each(|name| name.write(self.sheet, &things, &mut self.taken));
        if self.run.description.view.masses && projection.rect.width() > 300.0 {
            masses::draw(self.sheet, self.run, projection, &self.taken, &things[..arrows]);
        }
    }

    /// Draws the third-law partner of the force that has been chosen.
    fn partner(&mut self, pens: &[Pen]) -> Option<()> {
        let (view, choice) = (self.view, self.view.chosen_force.as_ref()?);
        let Partner { arrow, name: text, .. } =
            Partner::of(self.run, view.selection(self.run.seen())?, choice)?;
        let ([at, force], pen) = (arrow?, pens[choice.label]);
        let vector = force * view.scales.force.points_per_unit(view.arrow_size);
        self.draw(at, vector, pen, "");
        let tail = self.projection.point(at)?;
        self.sheet.ring(tail, 6.0, Stroke::new(2.0, pen.stroke.color));
        self.names.insert(
            0,
            Name { tail, vector: self.projection.vector(at, vector), text, color: pen.stroke.color },
        );
        Some(())
    }

    /// Draws the forces that a lab with rules of its own has put on its canvas.
    fn drawn_forces(&mut self, pens: &[Pen]) {
        let (labels, scale) =
            (&self.run.description.labels, self.view.scales.force.points_per_unit(self.view.arrow_size));
        for drawing in &self.run.seen().drawings {
            let Drawing::Force { label, at, force, note } = drawing else { continue };
            if let Some(index) =
                labels.iter().position(|known| known == label && !self.view.hidden.contains(label))
            {
                self.taken.clear();
                self.draw(*at, force * scale, pens[index], &self.run.say_drawn(note));
            }
        }
    }

    fn contacts(&mut self, width: f32) {
        let frame = self.run.seen();
        let lasting = self.marked(&frame.contacts, |contact| contact.point, SQUARES[1]);
        let lasting = lasting.into_iter().map(|contact| (contact, theme::ink(), None));
        let impacts = self.run.recent.impacts.iter();
        let impacts = impacts.map(|(impact, left)| {
            (impact, theme::impact().gamma_multiply(left.sqrt() as f32), Some(*left as f32))
        });
        for (contact, color, left) in lasting.chain(impacts) {
            let Some(place) = self.projection.point(contact.point) else { continue };
            self.draw(contact.point, outward(contact) * NORMAL_LENGTH, Pen::new(1.5, color, Head::Solid), "");
            if self.swarm.is_none() {
                self.sheet.disc(place, 1.0 + width / 2.0, color);
            }
            if let Some(left) = left {
                self.sheet.ring(place, width * (4.5 - 2.5 * left), Stroke::new(2.0, color));
            }
        }
        for drawing in &frame.drawings {
            let Drawing::Normal { at, normal } = *drawing else { continue };
            self.draw(at, normal * NORMAL_LENGTH, Pen::new(1.5, theme::ink(), Head::Solid), "");
            if let Some(place) = self.projection.point(at) {
                self.sheet.disc(place, 2.0, theme::ink());
            }
        }
    }
}

/// A contact's normal, turned so that it points out of a wall and not into it.
fn outward(contact: &ContactView) -> Vec3 {
    if contact.fixed[1] { -contact.normal } else { contact.normal }
}
