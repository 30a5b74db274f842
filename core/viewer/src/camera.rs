//! Where the scene is seen from.

use std::f64::consts::FRAC_PI_2;

use egui::{Pos2, Rect, Vec2, vec2};
use forcelab_engine::geometry::{Bounds, Solid};
use forcelab_labfile::Flat;
use forcelab_sdk::{Ray, Vec3, vec3};

/// The tangent of half the vertical field of view, in orbit and in flight.
const ORBIT_LENS: f64 = 0.3;
const FLYING_LENS: f64 = 0.6;

/// How much of the view a framed scene fills: less below, where the status line is.
const FILL: f64 = 0.95;
const FILL_BELOW: f64 = 0.8;

/// A flat view shows what is this many times its distance before and behind the eye.
pub const FLAT_DEPTH: f64 = 50.0;

/// Radians per point that the mouse moves.
const TURN_RATE: f64 = 0.005;

/// A camera that orbits its focus, or flies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    eye: Vec3,
    /// From the eye to the focus. It is also the unit in which the scene is drawn, so that
    /// single precision serves for nuclei and planets alike.
    pub distance: f64,
    yaw: f64,
    /// Positive when looking down.
    pitch: f64,
    pub is_flying: bool,
    /// Whether it has no perspective. All is then as large as it would be at the focus.
    pub is_flat: bool,
}

impl Camera {
    /// A camera that has all of `bounds` in a view of this width over height. Unless a direction
    /// is given to see it `from`, a flat scene is seen from above, and an upright one from the front.
    pub fn framing(bounds: &Bounds, from: Option<Vec3>, aspect: f64) -> Camera {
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

    /// The same with no perspective.
    pub fn flat(bounds: &Bounds, side: Flat, aspect: f64) -> Camera {
        let (size, pitch) = (bounds.high - bounds.low, if side == Flat::Top { FRAC_PI_2 } else { 0.0 });
        let height =
            if side == Flat::Top { size.z } else { size.y }.max(size.x / aspect).max(0.1 * size.norm());
        let distance = height / (2.0 * ORBIT_LENS * FILL_BELOW.midpoint(FILL));
        let mut camera =
            Camera { eye: Vec3::zeros(), distance, yaw: 0.0, pitch, is_flying: false, is_flat: true };
        camera.look_at(bounds.center());
        camera
    }

    /// One at `eye` that looks at `focus`.
    pub fn between([eye, focus]: [Vec3; 2]) -> Camera {
        let from = eye - focus;
        let (yaw, pitch) = yaw_and_pitch(from);
        Camera { eye, distance: from.norm(), yaw, pitch, is_flying: false, is_flat: false }
    }

    /// Moves without turning, until this is its focus.
    pub fn look_at(&mut self, focus: Vec3) {
        self.eye = focus - self.axes()[2] * self.distance;
    }

    pub fn eye(&self) -> Vec3 {
        self.eye
    }

    pub fn focus(&self) -> Vec3 {
        self.eye + self.axes()[2] * self.distance
    }

    /// The tangent of half the vertical field of view.
    pub fn lens(&self) -> f64 {
        if self.is_flying { FLYING_LENS } else { ORBIT_LENS }
    }

    /// Right, up and forward.
    pub fn axes(&self) -> [Vec3; 3] {
        let right = vec3(self.yaw.cos(), 0.0, -self.yaw.sin());
        let forward = Vec3::y().cross(&right) * self.pitch.cos() - Vec3::y() * self.pitch.sin();
        [right, right.cross(&forward), forward]
    }

    /// Answers the mouse: an orbiting camera swings round its focus, a flying one turns its head.
    pub fn turn(&mut self, drag: Vec2) {
        let focus = self.focus();
        self.yaw -= f64::from(drag.x) * TURN_RATE;
        self.pitch = (self.pitch + f64::from(drag.y) * TURN_RATE).clamp(-FRAC_PI_2, FRAC_PI_2);
        if !self.is_flying {
            self.eye += focus - self.focus();
        }
    }

    /// Turns on the spot, to the left by this many radians.
    pub fn look_left(&mut self, angle: f64) {
        self.yaw += if self.is_flat { 0.0 } else { angle };
    }

    /// Multiplies the distance to the focus, within limits set by the scene's `size`.
    pub fn zoom(&mut self, factor: f64, size: f64) {
        let focus = self.focus();
        self.distance = (self.distance * factor).clamp(1e-3 * size, 1e3 * size);
        self.eye += focus - self.focus();
    }

    pub fn shift(&mut self, offset: Vec3) {
        self.eye += offset;
    }

    /// Takes off from where the orbit was, to look a short way ahead.
    pub fn take_off(&mut self, size: f64) {
        self.zoom(0.3, size);
        (self.distance, self.is_flying, self.is_flat) = (self.distance.min(0.1 * size), true, false);
    }

    /// Flies by `offset` as a ball of `radius`, sliding along the obstacles that it meets.
    pub fn fly(&mut self, offset: Vec3, radius: f64, obstacles: &[Solid]) {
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

/// Of a camera that looks at its focus from this direction.
fn yaw_and_pitch(from: Vec3) -> (f64, f64) {
    (from.x.atan2(from.z), from.y.atan2(from.xz().norm()))
}

/// A camera, and the rectangle of the screen that shows its picture.
#[derive(Clone, Copy)]
pub struct Projection {
    pub rect: Rect,
    eye: Vec3,
    axes: [Vec3; 3],
    /// How many points on the screen a length is, at a depth equal to it.
    focal: f64,
    near: f64,
    /// With no perspective, the depth that everything seems to have.
    flat: Option<f64>,
}

impl Projection {
    pub fn new(camera: &Camera, rect: Rect) -> Projection {
        let focal = f64::from(rect.height()) / 2.0 / camera.lens();
        Projection {
            rect,
            eye: camera.eye,
            axes: camera.axes(),
            focal,
            near: 0.01 * camera.distance,
            flat: camera.is_flat.then_some(camera.distance),
        }
    }

    /// A vector in the camera's frame, with y down as on the screen.
    fn local(&self, vector: Vec3) -> Vec3 {
        vec3(vector.dot(&self.axes[0]), -vector.dot(&self.axes[1]), vector.dot(&self.axes[2]))
    }

    /// A point in the camera's frame, at the depth that it seems to have.
    fn seen(&self, point: Vec3) -> Vec3 {
        let local = self.local(point - self.eye);
        local.xy().push(self.flat.unwrap_or(local.z))
    }

    /// Where a point is on the screen, unless it is behind the camera.
    pub fn point(&self, point: Vec3) -> Option<Pos2> {
        let local = self.seen(point);
        let offset = local.xy() * (self.focal / local.z);
        (local.z > self.near).then(|| self.rect.center() + vec2(offset.x as f32, offset.y as f32))
    }

    /// How a vector at a point looks, with its length in points. Near or far it is drawn to the
    /// same scale, and is shortened only as far as it lies along the line of sight.
    pub fn vector(&self, at: Vec3, vector: Vec3) -> Vec2 {
        let (at, vector) = (if self.flat.is_some() { Vec3::z() } else { self.seen(at) }, self.local(vector));
        let across = vector.xy() - at.xy() * (vector.z / at.z);
        let seen = vector.cross(&at.normalize()).norm();
        let shown = across.try_normalize(0.0).unwrap_or_default() * seen;
        vec2(shown.x as f32, shown.y as f32)
    }

    /// The length at a point that takes up one point of the screen.
    pub fn grain(&self, at: Vec3) -> f64 {
        self.seen(at).z.max(self.near) / self.focal
    }

    /// The ray from the eye through a place on the screen.
    pub fn ray(&self, place: Pos2) -> Ray {
        let (offset, [right, up, forward]) = (place - self.rect.center(), self.axes);
        let aside = right * f64::from(offset.x) - up * f64::from(offset.y);
        match self.flat {
            Some(depth) => Ray {
                origin: self.eye + (aside / self.focal - forward * FLAT_DEPTH) * depth,
                direction: forward,
            },
            None => Ray { origin: self.eye, direction: (aside + forward * self.focal).normalize() },
        }
    }

    /// Where something at `point` goes if it is dragged to a place on the screen. It keeps the
    /// coordinate that lies most nearly along the line of sight, so a flat scene stays flat.
    pub fn dragged(&self, point: Vec3, place: Pos2) -> Option<Vec3> {
        let axis = self.axes[2].iamax();
        let mut moved = self.ray(place).hit_plane(point, Vec3::ith(axis, -self.axes[2][axis].signum()))?;
        moved[axis] = point[axis];
        Some(moved)
    }
}

#[cfg(test)]
mod tests {
    use forcelab_sdk::Body;

    use super::*;

    fn view(scale: f64) -> (Bounds, Projection) {
        let bounds = Bounds { low: vec3(1.0, 0.0, -3.0) * scale, high: vec3(6.0, 1.0, 4.0) * scale };
        let rect = Rect::from_min_size(Pos2::new(40.0, 10.0), vec2(800.0, 500.0));
        (bounds, Projection::new(&Camera::framing(&bounds, None, 1.6), rect))
    }

    #[test]
    fn whole_scene_is_in_view_and_rays_return_to_their_points() {
        for (bounds, projection) in [1e-15, 1.0, 1e11].map(view) {
            for corner in bounds.corners() {
                let place = projection.point(corner).unwrap();
                assert!(projection.rect.contains(place));
                let ray = projection.ray(place);
                assert!(ray.direction.angle(&(corner - ray.origin)) < 1e-6);
            }
        }
    }

    #[test]
    fn arrow_across_the_line_of_sight_has_its_full_length_at_any_depth() {
        let (bounds, projection) = view(1.0);
        for corner in bounds.corners() {
            let across = (corner - projection.eye).cross(&Vec3::y()).normalize() * 50.0;
            assert!((projection.vector(corner, across).length() - 50.0).abs() < 1e-4);
        }
    }

    #[test]
    fn flat_view_shows_a_length_alike_at_any_depth() {
        let (bounds, Projection { rect, .. }) = view(1.0);
        for side in [Flat::Side, Flat::Top] {
            let projection = Projection::new(&Camera::flat(&bounds, side, 1.6), rect);
            for corner in bounds.corners() {
                let [from, to] = [corner, corner + Vec3::x()].map(|point| projection.point(point).unwrap());
                assert!(
                    rect.contains(from)
                        && (f64::from(to.distance(from)) * projection.grain(Vec3::zeros()) - 1.0).abs()
                            < 1e-5
                );
                assert!((projection.dragged(corner, to).unwrap() - corner - Vec3::x()).norm() < 1e-5);
            }
        }
    }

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
