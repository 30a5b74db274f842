//! Where the scene is seen from.

use std::f64::consts::FRAC_PI_2;

use emath::Vec2;
use forcelab_engine::geometry::{Bounds, Solid};
use forcelab_labfile::Flat;
use forcelab_sdk::{Vec3, vec3};

/// The tangent of half the vertical field of view. The flying camera has a wider one.
const ORBIT_LENS: f64 = 0.3;
const FLYING_LENS: f64 = 0.6;

/// A framed scene fills this fraction of the view. It fills less below the middle, where the status line is.
const FILL: f64 = 0.95;
const FILL_BELOW: f64 = 0.8;

/// A flat view shows what is this many times its distance before and behind the eye.
pub const FLAT_DEPTH: f64 = 50.0;

/// The camera turns by this many radians for each point that the mouse moves.
const TURN_RATE: f64 = 0.005;

/// A camera that orbits its focus, or flies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    eye: Vec3,
    /// The distance from the eye to the focus. It is also the unit in which the scene is drawn, so that
    /// single precision serves for nuclei and planets alike.
    pub distance: f64,
    yaw: f64,
    /// The pitch is positive when the camera looks down.
    pitch: f64,
    /// Whether the camera flies, instead of orbiting its focus.
    pub is_flying: bool,
    /// Whether the projection is orthographic. Everything is then as large as it would be at the focus.
    pub is_flat: bool,
}

impl Camera {
    /// Makes a camera that sees all of `bounds` in a view with this aspect ratio. Unless a direction is given
    /// to see it `from`, a flat scene is seen from above, and an upright one from the front.
    pub(crate) fn framing(bounds: &Bounds, from: Option<Vec3>, aspect: f64) -> Camera {
        let size = bounds.high - bounds.low;
        let (yaw, pitch) = match from {
            Some(from) => yaw_and_pitch(from),
            None if size.y < 0.7 * size.z => (0.1, 0.98),
            None => (0.12, 0.16),
        };
        let mut camera =
            Camera { eye: Vec3::zeros(), distance: 0.0, yaw, pitch, is_flying: false, is_flat: false };
        let [right, up, forward] = camera.axes();
        let corners = bounds.corners().map(|corner| corner - bounds.center());
        let mut middle = bounds.center();
        // Push each pair of opposite sides of the view in until they touch the scene.
        let sides = [(right, [FILL * aspect; 2]), (up, [FILL, FILL_BELOW])].map(|(axis, fills)| {
            let slopes = fills.map(|fill| fill * ORBIT_LENS);
            let reach =
                |normal: Vec3| corners.iter().map(|corner| corner.dot(&normal)).fold(f64::MIN, f64::max);
            (axis, slopes, [reach(axis - forward * slopes[0]), reach(-axis - forward * slopes[1])])
        });
        for (_, slopes, reaches) in sides {
            camera.distance = camera.distance.max((reaches[0] + reaches[1]) / (slopes[0] + slopes[1]));
        }
        for (axis, slopes, reaches) in sides {
            middle += axis * (reaches[0] - reaches[1] - (slopes[0] - slopes[1]) * camera.distance) / 2.0;
        }
        camera.eye = middle - forward * camera.distance;
        camera
    }

    /// Makes an orthographic camera that sees all of `bounds`.
    pub(crate) fn flat(bounds: &Bounds, side: Flat, aspect: f64) -> Camera {
        let (size, pitch) = (bounds.high - bounds.low, if side == Flat::Top { FRAC_PI_2 } else { 0.0 });
        let height =
            if side == Flat::Top { size.z } else { size.y }.max(size.x / aspect).max(0.1 * size.norm());
        let distance = height / (2.0 * ORBIT_LENS * FILL_BELOW.midpoint(FILL));
        let mut camera =
            Camera { eye: Vec3::zeros(), distance, yaw: 0.0, pitch, is_flying: false, is_flat: true };
        camera.look_at(bounds.center());
        camera
    }

    /// Makes a camera at `eye` that looks at `focus`.
    pub(crate) fn between([eye, focus]: [Vec3; 2]) -> Camera {
        let from = eye - focus;
        let (yaw, pitch) = yaw_and_pitch(from);
        Camera { eye, distance: from.norm(), yaw, pitch, is_flying: false, is_flat: false }
    }

    /// Moves the camera without turning it, until it has this focus.
    pub(crate) fn look_at(&mut self, focus: Vec3) {
        self.eye = focus - self.axes()[2] * self.distance;
    }

    /// Where the camera is.
    pub fn eye(&self) -> Vec3 {
        self.eye
    }

    /// The point that the camera looks at.
    pub fn focus(&self) -> Vec3 {
        self.eye + self.axes()[2] * self.distance
    }

    /// The tangent of half the vertical field of view.
    pub fn lens(&self) -> f64 {
        if self.is_flying { FLYING_LENS } else { ORBIT_LENS }
    }

    /// The unit vectors that point right, up and forward.
    pub fn axes(&self) -> [Vec3; 3] {
        let right = vec3(self.yaw.cos(), 0.0, -self.yaw.sin());
        let forward = Vec3::y().cross(&right) * self.pitch.cos() - Vec3::y() * self.pitch.sin();
        [right, right.cross(&forward), forward]
    }

    /// Answers the mouse: an orbiting camera swings round its focus, a flying one turns its head.
    pub(crate) fn turn(&mut self, drag: Vec2) {
        let focus = self.focus();
        self.yaw -= f64::from(drag.x) * TURN_RATE;
        self.pitch = (self.pitch + f64::from(drag.y) * TURN_RATE).clamp(-FRAC_PI_2, FRAC_PI_2);
        if !self.is_flying {
            self.eye += focus - self.focus();
        }
    }

    /// Turns on the spot, to the left by this many radians.
    pub(crate) fn look_left(&mut self, angle: f64) {
        self.yaw += if self.is_flat { 0.0 } else { angle };
    }

    /// Multiplies the distance to the focus, within limits set by the scene's `size`.
    pub(crate) fn zoom(&mut self, factor: f64, size: f64) {
        let focus = self.focus();
        self.distance = (self.distance * factor).clamp(1e-3 * size, 1e3 * size);
        self.eye += focus - self.focus();
    }

    pub(crate) fn shift(&mut self, offset: Vec3) {
        self.eye += offset;
    }

    /// Takes off from where the orbit was, to look a short way ahead.
    pub(crate) fn take_off(&mut self, size: f64) {
        self.zoom(0.3, size);
        (self.distance, self.is_flying, self.is_flat) = (self.distance.min(0.1 * size), true, false);
    }

    /// Flies by `offset` as a ball of `radius`, sliding along the obstacles that it meets.
    pub(crate) fn fly(&mut self, offset: Vec3, radius: f64, obstacles: &[Solid]) {
        // Hops shorter than the ball cannot cross even the thinnest wall.
        let hops = (offset.norm() / (0.5 * radius)).ceil().max(1.0);
        for _ in 0..hops as usize {
            self.eye += offset / hops;
            for obstacle in obstacles {
                let (distance, normal) = obstacle.distance_to(self.eye);
                self.eye += normal * (radius - distance).clamp(0.0, radius);
            }
        }
    }
}

/// The angles of a camera that looks at its focus from this direction.
fn yaw_and_pitch(from: Vec3) -> (f64, f64) {
    (from.x.atan2(from.z), from.y.atan2(from.xz().norm()))
}

#[cfg(test)]
mod tests {
    use forcelab_sdk::Body;

    use super::*;

    #[test]
    fn thin_wall_stops_a_fast_flight_unless_there_is_no_clip() {
        let wall = Solid::from(&Body::cuboid(vec3(0.001, 10.0, 10.0)));
        let start = Camera {
            eye: vec3(-1.0, 0.0, 0.0),
            distance: 1.0,
            yaw: 0.0,
            pitch: 0.0,
            is_flying: true,
            is_flat: false,
        };
        let (mut stopped, mut ghost) = (start, start);
        stopped.fly(vec3(5.0, 0.0, 2.0), 0.1, &[wall]);
        ghost.fly(vec3(5.0, 0.0, 2.0), 0.1, &[]);
        assert!((stopped.eye - vec3(-0.1005, 0.0, 2.0)).norm() < 1e-9);
        assert!((ghost.eye - vec3(4.0, 0.0, 2.0)).norm() < 1e-9);
    }
}
