//! The room that a body, an arrow or a label takes on the screen.

use std::f32::consts::TAU;

use emath::{Pos2, Rect, Vec2};
use forcelab_sdk::hosting::Polyhedron;
use forcelab_sdk::{Body, Shape, Vec3};

use crate::scene::{Projection, bodies};

/// Patches are measured in this many directions, which go clockwise from the right.
pub const DIRECTIONS: usize = 16;

pub fn direction(index: usize) -> Vec2 {
    Vec2::angled(TAU * index as f32 / DIRECTIONS as f32)
}

/// A convex patch of the screen, given by how far it reaches in each direction.
#[derive(Clone, Copy)]
pub struct Patch([f32; DIRECTIONS]);

impl Patch {
    /// The patch that holds all that is within `margin` of some points.
    pub fn around(points: &[Pos2], margin: f32) -> Patch {
        Patch(std::array::from_fn(|index| {
            let along = direction(index);
            points.iter().map(|point| point.to_vec2().dot(along)).fold(f32::MIN, f32::max) + margin
        }))
    }

    pub fn of_rect(rect: Rect) -> Patch {
        Patch::around(&[rect.min, rect.max, rect.left_bottom(), rect.right_top()], 0.0)
    }

    pub fn of_body(body: &Body, projection: &Projection) -> Patch {
        let (points, radius): (Vec<Vec3>, f64) = match (body.shape(), Polyhedron::of(&body.shape())) {
            (_, Some(solid)) => (solid.vertices().collect(), 0.0),
            (Shape::Cylinder { radius, length }, _) => {
                let rim = (0..DIRECTIONS).map(|index| direction(index) * 1.02);
                let ends = |at: Vec2| {
                    [-0.5, 0.5].map(|end| {
                        Vec3::new(radius * f64::from(at.x), radius * f64::from(at.y), end * length)
                    })
                };
                (rim.flat_map(ends).collect(), 0.0)
            }
            _ => (vec![Vec3::zeros()], bodies::drawn_radius(body, projection)),
        };
        let places =
            points.iter().filter_map(|point| projection.point(body.position + body.rotation * point));
        Patch::around(&Vec::from_iter(places), (radius / projection.grain(body.position)) as f32)
    }

    /// How far another patch must be moved in each direction to be clear of this one.
    pub fn overlaps(&self, other: &Patch) -> [f32; DIRECTIONS] {
        std::array::from_fn(|index| self.0[index] + other.0[(index + DIRECTIONS / 2) % DIRECTIONS])
    }

    /// Whether the two overlap.
    fn meets(&self, other: &Patch) -> bool {
        self.overlaps(other).iter().all(|overlap| *overlap > 0.0)
    }

    /// How many of some patches a rectangle covers a part of.
    pub fn count_under(rect: Rect, patches: &[Patch]) -> usize {
        let own = Patch::of_rect(rect);
        patches.iter().filter(|patch| patch.meets(&own)).count()
    }
}
