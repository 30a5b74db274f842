//! Where a point of the scene is on the screen, and the other way round.

use emath::{Pos2, Rect, Vec2, vec2};
use forcelab_sdk::{Ray, Vec3, vec3};

use super::{Camera, FLAT_DEPTH};

/// A camera, and the rectangle of the screen that shows its picture.
#[derive(Clone, Copy)]
pub struct Projection {
    /// The rectangle, in points.
    pub rect: Rect,
    eye: Vec3,
    axes: [Vec3; 3],
    /// The focal length, in points.
    focal: f64,
    near: f64,
    /// In an orthographic view, everything seems to be at this depth.
    flat: Option<f64>,
}

impl Projection {
    /// Projects what a camera sees onto a rectangle.
    pub fn new(camera: &Camera, rect: Rect) -> Projection {
        let focal = f64::from(rect.height()) / 2.0 / camera.lens();
        Projection {
            rect,
            eye: camera.eye(),
            axes: camera.axes(),
            focal,
            near: 0.01 * camera.distance,
            flat: camera.is_flat.then_some(camera.distance),
        }
    }

    /// Turns a vector into the camera's frame, with y down as on the screen.
    fn local(&self, vector: Vec3) -> Vec3 {
        vec3(vector.dot(&self.axes[0]), -vector.dot(&self.axes[1]), vector.dot(&self.axes[2]))
    }

    /// Gives a point in the camera's frame, at the depth that it seems to have.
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
    use forcelab_engine::geometry::Bounds;
    use forcelab_labfile::Flat;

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
}
