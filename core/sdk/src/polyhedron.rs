//! For hosts: a box, a wedge or a hull, as its vertices, edges and faces.

use std::sync::LazyLock;

use nalgebra::Matrix3;

use crate::hull::{Edge, Face, lasting};
use crate::{Hull, Vec3, vec3};

static CUBE: LazyLock<Hull> = LazyLock::new(|| prism(&[[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]));
static WEDGE: LazyLock<Hull> = LazyLock::new(|| prism(&[[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]]));

fn prism(outline: &[[f64; 2]]) -> Hull {
    let points: Vec<_> = outline.iter().flat_map(|&[x, y]| [vec3(x, y, 0.0), vec3(x, y, 1.0)]).collect();
    Hull::new(&points).expect("a prism is not flat")
}

/// A hull that is stretched along its own axes. All its measures are in its own frame.
#[derive(Clone, Copy)]
pub struct Polyhedron {
    hull: Hull,
    scale: Vec3,
}

impl Polyhedron {
    #[inline]
    pub(crate) fn cuboid(size: Vec3) -> Polyhedron {
        Polyhedron { hull: *CUBE, scale: size }
    }

    #[inline]
    pub(crate) fn wedge(size: Vec3) -> Polyhedron {
        Polyhedron { hull: *WEDGE, scale: size }
    }

    #[inline]
    pub(crate) fn hull(hull: Hull) -> Polyhedron {
        Polyhedron { hull, scale: Vec3::repeat(1.0) }
    }

    /// The vertex that a face or an edge calls by this number.
    #[inline]
    pub fn vertex(&self, index: u8) -> Vec3 {
        self.hull.vertices()[usize::from(index)].component_mul(&self.scale)
    }

    /// The vertices, in the order of their numbers.
    #[inline]
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = Vec3> + Clone + use<> {
        let scale = self.scale;
        self.hull.vertices().iter().map(move |vertex| vertex.component_mul(&scale))
    }

    /// The faces. Their normals are from before the stretch, so ask [`plane`](Self::plane) for the true normal.
    #[inline]
    pub fn faces(&self) -> &'static [Face] {
        lasting(self.hull.0.faces)
    }

    /// The edges, each listed once.
    #[inline]
    pub fn edges(&self) -> &'static [Edge] {
        lasting(self.hull.0.edges)
    }

    /// A face's unit normal, and how far its plane is from the centre.
    #[inline]
    pub fn plane(&self, face: &Face) -> (Vec3, f64) {
        let normal = face.normal.component_div(&self.scale).normalize();
        (normal, normal.dot(&self.vertex(face.corners()[0])))
    }

    /// In m³.
    pub fn volume(&self) -> f64 {
        self.hull.0.volume * self.scale.product()
    }

    /// The inertia tensor of 1 kg.
    pub fn inertia(&self) -> Matrix3<f64> {
        let spread = self.hull.0.spread.component_mul(&(self.scale * self.scale.transpose()));
        Matrix3::from_diagonal_element(spread.trace()) - spread
    }

    /// As [`Shape::distance_to`](crate::Shape::distance_to).
    pub fn distance_to(&self, point: Vec3) -> (f64, Vec3) {
        let above = |face: &'static Face| {
            let (normal, offset) = self.plane(face);
            (normal.dot(&point) - offset, normal, face)
        };
        let highest = self.faces().iter().map(above).max_by(|a, b| a.0.total_cmp(&b.0));
        let (height, normal, face) = highest.expect("a hull has faces");
        let next = face.corners().iter().cycle().skip(1);
        let is_within = |(&from, &to): (&u8, &u8)| {
            (self.vertex(to) - self.vertex(from)).cross(&(point - self.vertex(from))).dot(&normal) >= 0.0
        };
        if height <= 0.0 || face.corners().iter().zip(next).all(is_within) {
            return (height, normal);
        }
        // Had the nearest place been within a face, the point would have been highest above that face.
        let from_edge = |edge: &Edge| {
            let [from, to] = edge.ends.map(|end| self.vertex(end));
            point
                - from.lerp(
                    &to,
                    ((point - from).dot(&(to - from)) / (to - from).norm_squared()).clamp(0.0, 1.0),
                )
        };
        let offsets = self.edges().iter().map(from_edge);
        let offset = offsets.min_by(|a, b| a.norm_squared().total_cmp(&b.norm_squared())).unwrap_or_default();
        (offset.norm(), offset.try_normalize(0.0).unwrap_or(normal))
    }
}
