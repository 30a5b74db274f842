//! What people call a quantity: "velocity of the right mass, vy", and not `right.vy`.

use forcelab_wording::text;

use super::body::{Part, Vector};
use super::names::{OF_A_JOINT, OF_THE_SCENE};
use super::{Probe, Quantity};
use crate::Description;
use crate::labels::caption;

const AXES: [&str; 3] = ["x", "y", "z"];

impl Description {
    /// What people call a body.
    pub fn body_caption(&self, name: &str) -> String {
        let own = self.captions.iter().find(|[known, _]| known == name);
        own.map_or_else(|| self.say(&name.replace('_', " ")), |[_, caption]| self.say(caption))
    }

    /// What people call the force with this label.
    pub fn force_caption(&self, label: &str) -> String {
        caption(label).unwrap_or_else(|| self.say(label))
    }

    /// What people call the quantity with this name, in words and then as a symbol. A formula stays as it is.
    pub fn caption(&self, name: &str) -> String {
        let Ok(probe) = Probe::new(name, self, None) else { return name.into() };
        match probe.quantity() {
            Some(Quantity::Scene(index)) => of_the_scene(OF_THE_SCENE[*index].0),
            Some(Quantity::Potential(index)) => {
                text!(quantity_potential_of, force = self.force_caption(&self.potentials[*index]))
            }
            Some(Quantity::Readout(index)) => self.say(&self.readouts[*index].name.replace('_', " ")),
            Some(Quantity::Slider(_)) => self.say(&name.replace('_', " ")),
            Some(Quantity::Body(body, part)) => self.of_a_body(&self.body_caption(&body.name), *part),
            Some(Quantity::Joint(joint, part)) => {
                text!(quantity_of, what = of_a_joint(OF_A_JOINT[*part].0), body = self.body_caption(joint))
            }
            Some(Quantity::Interaction { on, label, by }) => {
                let force = text!(
                    force_on,
                    force = self.force_caption(&self.labels[*label]),
                    body = self.body_caption(&on.name)
                );
                text!(force_from, force, by = self.body_caption(by))
            }
            Some(Quantity::Mean(_)) | None => name.into(),
        }
    }

    fn of_a_body(&self, body: &str, part: Part) -> String {
        let of = |what: String| text!(quantity_of, what, body);
        let on = |force: String| text!(force_on, force, body);
        let (vector, axis) = match part {
            Part::Kinetic => return of(text!(quantity_kinetic)),
            Part::Mass => return of(text!(quantity_mass)) + ", m",
            Part::Angle => return of(text!(quantity_angle)) + ", θ",
            Part::Component(vector, axis) => (vector, AXES[axis]),
            Part::Size(vector) => (vector, ""),
        };
        let (words, symbol) = match vector {
            Vector::Position if axis.is_empty() => (of(text!(quantity_distance)), "r"),
            Vector::Position if axis == "y" => (of(text!(quantity_height)), ""),
            Vector::Position => (of(text!(quantity_position)), ""),
            Vector::Velocity if axis.is_empty() => (of(text!(quantity_speed)), "v"),
            Vector::Velocity => (of(text!(quantity_velocity)), "v"),
            Vector::Acceleration => (of(text!(quantity_acceleration)), "a"),
            Vector::Momentum => (of(text!(quantity_momentum)), "p"),
            Vector::Spin => (of(text!(quantity_spin)), "ω"),
            Vector::Force(label) => {
                (on(label.map_or(text!(net_force), |label| self.force_caption(&self.labels[label]))), "F")
            }
            Vector::Torque(label) => {
                (on(label.map_or(text!(net_torque), |label| self.force_caption(&self.labels[label]))), "τ")
            }
        };
        format!("{words}, {symbol}{axis}")
    }
}

fn of_the_scene(name: &str) -> String {
    match name {
        "t" => text!(quantity_time) + ", t",
        "energy" => text!(quantity_energy),
        "kinetic" => text!(quantity_kinetic),
        "rotational" => text!(quantity_rotational),
        "potential" => text!(quantity_potential),
        "lost" => text!(quantity_heat),
        "lost.friction" => text!(quantity_heat_of_friction),
        "lost.impacts" => text!(quantity_heat_of_impacts),
        "lost.drag" => text!(quantity_heat_of_drag),
        "work" => text!(quantity_work),
        "impacts" => text!(quantity_impacts),
        "px" | "py" | "pz" => format!("{}, {name}", text!(quantity_total_momentum)),
        _ => format!("{}, L{}", text!(quantity_angular_momentum), &name[1..]),
    }
}

fn of_a_joint(part: &str) -> String {
    match part {
        "angle" => text!(quantity_angle),
        "travel" => text!(quantity_travel),
        "force" => text!(quantity_force),
        _ => text!(force_torque),
    }
}
