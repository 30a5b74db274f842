//! Where the moving bodies are at one instant.

use std::collections::BTreeMap;
use std::f64::consts::SQRT_2;
use std::sync::Arc;

use forcelab_sdk::{Body, Shape, Vec3, vec3};
use forcelab_sim::{BodyView, Frame};

/// How many bodies were added before it, and its name. A handle or a name alone will not do: each
/// is used again once its body has gone, and not by the same body in every run.
pub type Identity = (u64, Arc<str>);

pub fn identity(view: &BodyView) -> Identity {
    (view.order, view.name.clone())
}

/// Where a body is. A ball's turning changes nothing. Any other solid counts as a box of its size, whose
/// turning moves its corners.
#[derive(Clone, Copy, Debug, Default)]
pub struct Place {
    pub center: Vec3,
    /// The vectors from that box's centre to the middles of three faces.
    arms: [Vec3; 3],
}

impl Place {
    pub fn of(body: &Body) -> Place {
        let half = match body.shape() {
            Shape::Box { size } | Shape::Wedge { size } => size / 2.0,
            // These corners lie on its rims.
            Shape::Cylinder { radius, length } => vec3(radius / SQRT_2, radius / SQRT_2, length / 2.0),
            Shape::Hull(hull) => {
                hull.vertices().iter().fold(Vec3::zeros(), |half, vertex| half.sup(&vertex.abs()))
            }
            _ => Vec3::zeros(),
        };
        Place {
            center: body.position,
            arms: [0, 1, 2].map(|axis| body.rotation * Vec3::ith(axis, half[axis])),
        }
    }

    /// One of the box's eight corners.
    pub fn corner(&self, number: usize) -> Vec3 {
        (0..3).fold(self.center, |sum, axis| {
            sum + self.arms[axis] * if number >> axis & 1 == 0 { 1.0 } else { -1.0 }
        })
    }

    fn distance(&self, other: &Place) -> f64 {
        (0..8).map(|number| (self.corner(number) - other.corner(number)).norm()).fold(0.0, f64::max)
    }
}

/// Where the moving bodies are at one instant.
#[derive(Clone, Debug)]
pub struct Snapshot {
    /// The simulated time, in s.
    pub time: f64,
    pub(crate) places: BTreeMap<Identity, Place>,
    /// How much the energy has grown since the start, in J.
    pub(crate) energy_change: f64,
}

impl Snapshot {
    /// Takes the places from a frame.
    pub fn of(frame: &Frame) -> Snapshot {
        Snapshot {
            time: frame.time,
            energy_change: frame.energy_change(),
            places: frame.moving.iter().map(|view| (identity(view), Place::of(&view.body))).collect(),
        }
    }

    /// The largest distance of a body from its twin, if any body has one.
    pub fn distance(&self, other: &Snapshot) -> Option<f64> {
        let distances =
            self.places.iter().filter_map(|(id, place)| Some(place.distance(other.places.get(id)?)));
        distances.reduce(f64::max)
    }

    /// The names of the bodies that are in only one of the two.
    pub fn strangers<'a>(&'a self, other: &'a Snapshot) -> impl Iterator<Item = &'a Arc<str>> {
        let only = |one: &'a Snapshot, other: &'a Snapshot| {
            one.places.keys().filter(|id| !other.places.contains_key(id))
        };
        only(self, other).chain(only(other, self)).map(|(_, name)| name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn half_a_turn_moves_every_solid_but_a_ball() {
        let moved = |body: Body| {
            let turned = body
                .with_rotation(forcelab_sdk::Rotation::from_scaled_axis(Vec3::z() * std::f64::consts::PI));
            Place::of(&body).distance(&Place::of(&turned))
        };
        assert_eq!(moved(Body::sphere(1.0)), 0.0);
        assert!((moved(Body::cylinder(1.5, 7.0)) - 3.0).abs() < 1e-12);
        assert!((moved(Body::wedge(vec3(3.0, 4.0, 7.0))) - 5.0).abs() < 1e-12);
    }

    #[test]
    fn body_with_the_name_of_an_earlier_one_is_not_its_twin() {
        let snapshot = |bodies: &[(u64, &str, f64)]| Snapshot {
            time: 0.0,
            energy_change: 0.0,
            places: bodies
                .iter()
                .map(|&(order, name, x)| {
                    ((order, name.into()), Place { center: Vec3::x() * x, ..Place::default() })
                })
                .collect(),
        };
        let (early, late) =
            (snapshot(&[(0, "ball", 0.0), (1, "box", 1.0)]), snapshot(&[(1, "box", 1.5), (2, "ball", 9.0)]));
        assert_eq!(early.distance(&late), Some(0.5));
        assert!(early.strangers(&late).map(|name| &**name).eq(["ball"; 2]));
        assert_eq!(early.distance(&snapshot(&[(2, "ball", 9.0)])), None);
    }
}
