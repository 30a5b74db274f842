//! Four keys that steer something over the ground.

use crate::{Info, Input, Vec3, vec3};

/// Turns four keys into a level direction. Forward is away from the camera, wherever that is.
///
/// Declare its keys in `info`, pass it each input, and read its [`direction`](Self::direction).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Joystick {
    /// Whether forward, left, back and right are down.
    pub held: [bool; 4],
    /// How far the camera has turned to the left from looking along −z, in radians.
    pub heading: f64,
}

const NAMES: [&str; 4] = ["forward", "left", "back", "right"];

impl Joystick {
    /// Declares the keys `forward`, `left`, `back` and `right`, in that order. The help for each
    /// begins with `verb`, such as "Drive".
    pub fn declare(info: Info, keys: [&str; 4], verb: &str) -> Info {
        NAMES
            .iter()
            .zip(keys)
            .fold(info, |info, (name, keys)| info.key(name, keys, &format!("{verb} {name}")))
    }

    /// Takes note of its keys and of the camera, and passes over other input.
    pub fn answer(&mut self, input: Input) {
        match input {
            Input::Key { name, down } => {
                self.held
                    .iter_mut()
                    .zip(NAMES)
                    .filter(|(_, key)| *key == name)
                    .for_each(|(held, _)| *held = down);
            }
            Input::Camera { eye, focus } => self.heading = libm::atan2(eye.x - focus.x, eye.z - focus.z),
            _ => {}
        }
    }

    /// A unit vector, or zero if no key is down.
    pub fn direction(&self) -> Vec3 {
        let [forward, left, back, right] = self.held.map(f64::from);
        let (sine, cosine) = libm::sincos(self.heading);
        let sum = vec3(cosine, 0.0, -sine) * (right - left) + vec3(sine, 0.0, cosine) * (back - forward);
        sum.try_normalize(0.0).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn forward_is_away_from_the_camera() {
        let mut joystick = Joystick::default();
        joystick.answer(Input::Key { name: "forward", down: true });
        assert_eq!(joystick.direction(), -Vec3::z());
        joystick.answer(Input::Camera { eye: vec3(5.0, 9.0, 0.0), focus: Vec3::zeros() });
        joystick.answer(Input::Key { name: "right", down: true });
        assert!((joystick.direction() - vec3(-1.0, 0.0, -1.0).normalize()).norm() < 1e-15);
    }
}
