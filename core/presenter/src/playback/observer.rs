//! The motion as it is seen by an observer who rides on a body, and moves and turns with it.
//!
//! The observer's axes are those of the lab at the start. Let the body have the acceleration A and the spin Ω,
//! and let a mass m be at r from its centre, with the velocity v′ as the observer sees it. The observer finds
//!
//! ```text
//! m·a′ = F − m·A − m·Ω × (Ω × r) − 2m·Ω × v′ − m·Ω̇ × r
//! ```
//!
//! The four terms after F are the fictitious forces: inertial, centrifugal, Coriolis and Euler.

use forcelab_sdk::{Body, Ray, Rotation, Vec3};
use forcelab_sim::{BodyView, ContactView, Dot, Drawing, Frame, Interaction};
use forcelab_study::timeline::Reel;

/// A frame of reference at one instant. Its vectors are in the lab's axes.
#[derive(Clone, Copy)]
pub struct Observer {
    /// Where the observer sees the centre of the body, which is where that was at the start.
    home: Vec3,
    /// Takes a vector from the lab's axes to the observer's.
    turn: Rotation,
    position: Vec3,
    velocity: Vec3,
    spin: Vec3,
    /// A and Ω̇, as their means over the last step. A driven body does not tell them until it has moved.
    rates: Option<[Vec3; 2]>,
    /// The length of the last step.
    step: f64,
}

impl Observer {
    /// The observer on a body, in a frame of a reel. It can tell places and velocities, but not forces.
    pub(crate) fn on(name: &str, reel: &Reel, frame: &Frame) -> Option<Observer> {
        let (start, now) = (&reel.frames()[0].body(name)?.body, &frame.body(name)?.body);
        let Body { position, velocity, spin, .. } = *now;
        let turn = start.rotation / now.rotation;
        Some(Observer { home: start.position, turn, position, velocity, spin, rates: None, step: 0.0 })
    }

    /// The same observer, who also knows how the body is accelerating. The run's steps are `dt` long.
    pub(crate) fn with_rates(name: &str, reel: &Reel, frame: &Frame, dt: f64) -> Option<Observer> {
        let (view, before) = (frame.body(name)?, &reel.frames()[..reel.index_at(frame.time)]);
        // A run that must end at an exact time shortens its last step.
        let step = before
            .last()
            .filter(|last| last.steps + 1 == frame.steps)
            .map_or(dt, |last| frame.time - last.time);
        let rates = match view.body.fixed {
            false => Some(rates_from_forces(view)),
            true if view.body.is_scripted() => rates_from_frames(name, reel, frame.time, step),
            true => Some([Vec3::zeros(); 2]),
        };
        Some(Observer { rates, step, ..Observer::on(name, reel, frame)? })
    }

    /// Whether the fictitious forces are all known.
    pub(crate) fn knows_rates(&self) -> bool {
        self.rates.is_some()
    }

    pub(crate) fn point(&self, point: Vec3) -> Vec3 {
        self.home + self.turn * (point - self.position)
    }

    pub(crate) fn vector(&self, vector: Vec3) -> Vec3 {
        self.turn * vector
    }

    /// Takes a ray that the observer casts back into the lab.
    pub(crate) fn in_lab(&self, Ray { origin, direction }: Ray) -> Ray {
        let back = self.turn.inverse();
        Ray { origin: self.position + back * (origin - self.home), direction: back * direction }
    }

    pub(crate) fn body(&self, body: &Body) -> Body {
        body.at(self.point(body.position))
            .with_rotation(self.turn * body.rotation)
            .with_velocity(self.turn * self.relative_velocity(body))
            .with_spin(self.turn * (body.spin - self.spin))
    }

    pub(crate) fn contact(&self, contact: &ContactView) -> ContactView {
        ContactView {
            point: self.point(contact.point),
            normal: self.turn * contact.normal,
            ..contact.clone()
        }
    }

    /// What the observer sees of a frame: its bodies, its points of contact and its drawings. The forces on
    /// the bodies are left as they are in the lab.
    pub(crate) fn frame(&self, frame: &Frame) -> Frame {
        let view = |view: &BodyView| BodyView { body: self.body(&view.body), ..view.clone() };
        Frame {
            time: frame.time,
            moving: frame.moving.iter().map(view).collect(),
            fixed: frame.fixed.iter().map(view).collect::<Vec<_>>().into(),
            contacts: frame.contacts.iter().map(|contact| self.contact(contact)).collect(),
            drawings: frame.drawings.iter().map(|drawing| self.drawing(drawing.clone())).collect(),
            ..Frame::default()
        }
    }

    fn drawing(&self, mut drawing: Drawing) -> Drawing {
        match &mut drawing {
            Drawing::Line { from, to, .. } => (*from, *to) = (self.point(*from), self.point(*to)),
            Drawing::Ring { center: at, axis: vector, .. }
            | Drawing::Disc { center: at, axis: vector, .. }
            | Drawing::Dart { center: at, reach: vector, .. }
            | Drawing::Force { at, force: vector, .. }
            | Drawing::Normal { at, normal: vector } => {
                (*at, *vector) = (self.point(*at), self.turn * *vector)
            }
            Drawing::Block { center, rotation, .. } | Drawing::Tile { center, rotation, .. } => {
                (*center, *rotation) = (self.point(*center), self.turn * *rotation)
            }
            Drawing::Label { at, .. } | Drawing::Hotspot { center: at, .. } => *at = self.point(*at),
            Drawing::Dots(dots) => {
                for Dot { center, .. } in dots {
                    *center = self.point(Vec3::from(center.map(f64::from))).cast().into();
                }
            }
            Drawing::Record { .. } | Drawing::Status(_) | Drawing::Banner(_) => {}
        }
        drawing
    }

    /// A force on a body of the lab. Its means are in the axes that the observer had in the middle of the last step.
    pub(crate) fn interaction(&self, view: &BodyView, each: Interaction) -> Interaction {
        let (now, midway) = (self.turn, self.earlier(view, 0.5).0.turn);
        Interaction {
            force: now * each.force,
            mean: midway * each.mean,
            point: self.point(each.point),
            mean_point: self.point(each.mean_point),
            torque: now * each.torque,
            mean_torque: midway * each.mean_torque,
            ..each
        }
    }

    /// The four fictitious forces on a body of the lab, in the middle of the last step, and in the observer's axes.
    pub(crate) fn fictitious(&self, view: &BodyView) -> [Vec3; 4] {
        let ((observer, body), [acceleration, spin_rate]) =
            (self.earlier(view, 0.5), self.rates.unwrap_or_default());
        let (spin, r, v) =
            (observer.spin, body.position - observer.position, observer.relative_velocity(&body));
        [acceleration, spin.cross(&spin.cross(&r)), 2.0 * spin.cross(&v), spin_rate.cross(&r)]
            .map(|term| observer.turn * term * -body.mass)
    }

    /// a′: the change of the velocity that the observer sees, over the last step's time.
    pub(crate) fn acceleration(&self, view: &BodyView) -> Option<Vec3> {
        let (observer, body) = self.earlier(view, 1.0);
        let change = self.body(&view.body).velocity - observer.body(&body).velocity;
        view.last_step.as_ref().map(|_| change / self.step)
    }

    fn relative_velocity(&self, body: &Body) -> Vec3 {
        body.velocity - self.velocity - self.spin.cross(&(body.position - self.position))
    }

    /// The observer and a body as they were a fraction of the last step ago, if there was such a step.
    fn earlier(&self, BodyView { body, last_step, .. }: &BodyView, fraction: f64) -> (Observer, Body) {
        let Some(last_step) = last_step else { return (*self, *body) };
        let (time, [acceleration, spin_rate]) = (fraction * self.step, self.rates.unwrap_or_default());
        let travel = |rate: Vec3, growth: Vec3| (rate - growth * (time / 2.0)) * time;
        let observer = Observer {
            turn: self.turn * Rotation::from_scaled_axis(travel(self.spin, spin_rate)),
            position: self.position - travel(self.velocity, acceleration),
            velocity: self.velocity - acceleration * time,
            spin: self.spin - spin_rate * time,
            ..*self
        };
        let place = body.position - travel(body.velocity, last_step.acceleration);
        (observer, body.at(place).with_velocity(body.velocity - last_step.acceleration * time))
    }
}

/// A and Ω̇ of a moving body. By Euler's equation, I·Ω̇ = L̇ − Ω × L.
fn rates_from_forces(BodyView { body, forces, torques, last_step, .. }: &BodyView) -> [Vec3; 2] {
    let (acceleration, torque) = match last_step {
        Some(step) => (step.acceleration, step.spin_momentum_rate),
        None => (forces.iter().sum::<Vec3>() / body.mass, torques.iter().sum()),
    };
    [acceleration, body.inverse_inertia() * (torque - body.spin.cross(&body.spin_momentum()))]
}

/// A and Ω̇ of a driven body over the `step` that ends at `time`. Not every step has a frame, so they are the
/// slopes of a parabola through three frames, or of a line while there are only two.
fn rates_from_frames(name: &str, reel: &Reel, time: f64, step: f64) -> Option<[Vec3; 2]> {
    let frames = &reel.frames()[reel.index_at(time).saturating_sub(2)..];
    let slopes = |first: usize| {
        let (from, to) = (frames.get(first)?, frames.get(first + 1)?);
        let (old, new) = (from.body(name)?.body, to.body(name)?.body);
        let changes = [new.velocity - old.velocity, new.spin - old.spin];
        Some((from.time.midpoint(to.time), changes.map(|change| change / (to.time - from.time))))
    };
    let (early, first) = slopes(0)?;
    let Some((late, second)) = slopes(1) else { return Some(first) };
    let fraction = ((time - step / 2.0).max(frames[0].time) - early) / (late - early);
    Some([0, 1].map(|which| first[which].lerp(&second[which], fraction)))
}
