//! What the player does, as a lab hears of it.

use crate::{BodyId, Vec3};

/// One thing that the player did.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Input<'a> {
    /// A key that the lab declared went down or up.
    Key {
        /// The name given to [`Info::key`](crate::Info::key).
        name: &'a str,
        /// Whether it went down.
        down: bool,
    },
    /// The pointer moved.
    Pointer(Ray),
    /// The left button was pressed over a [hotspot](crate::Canvas::hotspot).
    Click(Ray),
    /// The left button was let go after a click. Until then, the pointer was dragging.
    Release,
    /// A body was selected, or none is any more.
    Select(Option<BodyId>),
    /// The camera moved.
    Camera {
        /// Where it is.
        eye: Vec3,
        /// The point that it attends to: what it orbits, or a little way ahead when it flies.
        focus: Vec3,
    },
}

/// A half-line from the camera through the pointer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    /// Where it starts.
    pub origin: Vec3,
    /// A unit vector.
    pub direction: Vec3,
}

impl Ray {
    /// Where the ray meets the plane through `point` with this `normal`, if it does.
    pub fn hit_plane(&self, point: Vec3, normal: Vec3) -> Option<Vec3> {
        let along = (point - self.origin).dot(&normal) / self.direction.dot(&normal);
        (0.0..f64::INFINITY).contains(&along).then(|| self.origin + self.direction * along)
    }

    /// How far along the ray it first meets the surface of a ball, if it does.
    pub fn hit_sphere(&self, center: Vec3, radius: f64) -> Option<f64> {
        let along = (center - self.origin).dot(&self.direction);
        let miss = self.origin + self.direction * along - center;
        let half_chord = (radius * radius - miss.norm_squared()).sqrt();
        // A ray that passes by gives NaN here, which is not ahead.
        [along - half_chord, along + half_chord].into_iter().find(|distance| *distance >= 0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vec3;

    #[test]
    fn ray_meets_only_what_lies_ahead() {
        let ray = Ray { origin: Vec3::zeros(), direction: Vec3::x() };
        assert_eq!(ray.hit_sphere(vec3(10.0, 3.0, 0.0), 5.0), Some(6.0));
        assert_eq!(ray.hit_sphere(vec3(-10.0, 3.0, 0.0), 5.0), None);
        assert_eq!(ray.hit_sphere(vec3(10.0, 6.0, 0.0), 5.0), None);
    }
}
