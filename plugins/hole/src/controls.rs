//! What the player wants the hole to do.

use forcelab_sdk::prelude::*;
use serde::{Deserialize, Serialize};

/// A dragged hole heads for the pointer at this speed for each metre between them, in 1/s.
const EAGERNESS: f64 = 5.0;

#[derive(Default, Serialize, Deserialize)]
pub struct Controls {
    /// The fields of a `Joystick`.
    keys: ([bool; 4], f64),
    /// The place on the ground to which the hole is being dragged.
    pub dragged_to: Option<Vec3>,
}

impl Controls {
    fn joystick(&self) -> Joystick {
        Joystick { held: self.keys.0, heading: self.keys.1 }
    }

    pub fn answer(&mut self, input: Input) {
        let mut joystick = self.joystick();
        joystick.answer(input);
        self.keys = (joystick.held, joystick.heading);

        let on_ground = |ray: Ray| ray.hit_plane(Vec3::zeros(), Vec3::y()).map(crate::measures::level);
        self.dragged_to = match input {
            Input::Click(ray) => on_ground(ray),
            Input::Pointer(ray) => self.dragged_to.map(|place| on_ground(ray).unwrap_or(place)),
            Input::Release => None,
            _ => self.dragged_to,
        };
    }

    /// The velocity that is asked of a hole at `center`. Keys come before the pointer.
    pub fn wish(&self, center: Vec3, top_speed: f64) -> Vec3 {
        match (self.joystick().direction(), self.dragged_to) {
            (keys, Some(place)) if keys == Vec3::zeros() => {
                ((place - center) * EAGERNESS).cap_magnitude(top_speed)
            }
            (keys, _) => keys * top_speed,
        }
    }
}
