//! The gun: it swings about its muzzle, and gives birth to droplets.

use forcelab_sdk::libm;
use forcelab_sdk::prelude::*;
use rand::RngExt;
use serde::{Deserialize, Serialize};

use crate::droplet::{Droplet, in_ball};
use crate::gallery::{MUZZLE, ROOM};

/// The pointer marks a place on an upright plane through the gallery, at this z.
pub const AIMING_DEPTH: f64 = -2.3;

/// The gun follows the pointer with this lag, in s, so that it swings smoothly between frames.
const LAG: f64 = 0.05;

/// Droplets start up to this far from the muzzle's middle, in m.
const BORE: f64 = 0.015;

/// Each droplet's colour is somewhere between these.
const COLORS: [Color; 2] = [Color::hex(0x0b4fd6), Color::hex(0x19a7f0)];

#[derive(Serialize, Deserialize)]
pub struct Gun {
    /// The place that the pointer marks.
    pub mark: Vec3,
    /// Whether the mark stays where it is, so that the mouse can go to the settings.
    pub is_held: bool,
    /// The place that the barrel points at.
    aim: Vec3,
    /// How much of the next droplet has flowed into the muzzle, from 0 to 1.
    filled: f64,
}

impl Default for Gun {
    /// The gun starts by pointing between the platforms, at the back wall.
    fn default() -> Gun {
        let mark = vec3(0.0, 3.0, AIMING_DEPTH);
        Gun { mark, is_held: false, aim: mark, filled: 0.0 }
    }
}

impl Gun {
    pub fn answer(&mut self, input: Input) {
        self.is_held ^= input == Input::Key { name: "hold", down: true };
        if let Input::Pointer(ray) | Input::Click(ray) = input
            && !self.is_held
            && let Some(place) = ray.hit_plane(Vec3::z() * AIMING_DEPTH, Vec3::z())
        {
            self.mark = place.sup(&-ROOM).inf(&(2.0 * ROOM));
        }
    }

    /// A unit vector along the barrel.
    pub fn direction(&self) -> Vec3 {
        (self.aim - MUZZLE).normalize()
    }

    /// Gives `born` the droplets of the coming step. Each has its own moment within the step, and
    /// the gun's aim at that moment, or the jet would come in lumps.
    pub fn fire(&mut self, world: &World, random: &mut impl RngExt, mut born: impl FnMut(Droplet)) {
        let (rate, speed) = (world.params.number("rate"), world.params.number("speed"));
        let stray = libm::sin(world.params.number("spread").to_radians());
        let aim_after = |time: f64| self.mark.lerp(&self.aim, libm::exp(-time / LAG));
        let flowed = self.filled + rate * world.dt;
        for number in 1..=flowed as u32 {
            let time = ((f64::from(number) - self.filled) / rate).min(world.dt);
            born(Droplet {
                position: MUZZLE + in_ball(random) * BORE,
                velocity: ((aim_after(time) - MUZZLE).normalize() + in_ball(random) * stray) * speed,
                born: world.time + time,
                color: COLORS[0].mixed(COLORS[1], random.random()).0,
                in_jet: true,
            });
        }
        (self.aim, self.filled) = (aim_after(world.dt), flowed.fract());
    }
}
