//! A box, a wedge or a hull where it stands.

use forcelab_sdk::Vec3;
use forcelab_sdk::hosting::Polyhedron;

use super::Solid;
use super::outline::{Corner, Side};

/// Faces whose normals have at least this cosine, which is within a degree, bear a load together. A side
/// of a hull is often cut into such faces only because its points were rounded.
const COPLANAR: f64 = 0.9999;

pub struct Polytope {
    shape: Polyhedron,
    pub vertices: Vec<Vec3>,
    /// For each face, its outward normal n and the n·x of its points.
    pub planes: Vec<(Vec3, f64)>,
}

/// An edge of a polytope.
pub struct Ridge {
    pub ends: [Vec3; 2],
    /// The unit vector from the first end to the second.
    pub along: Vec3,
    /// The directions in which its two faces lead away from it.
    slopes: [Vec3; 2],
}

impl Ridge {
    /// Whether no part of the polytope lies further than this edge in a direction that is square to it.
    pub fn is_foremost(&self, direction: Vec3) -> bool {
        self.slopes.iter().all(|slope| slope.dot(&direction) <= 0.0)
    }

    /// The point of the edge that is nearest to some other point.
    pub fn nearest(&self, point: Vec3) -> Vec3 {
        let [from, to] = self.ends;
        from + self.along * (point - from).dot(&self.along).min((to - from).norm()).max(0.0)
    }
}

/// The vertices of a solid, if it has any.
pub fn vertices_of(solid: &Solid) -> impl Iterator<Item = Vec3> + use<> {
    let (center, axes) = (solid.position, solid.rotation.to_rotation_matrix());
    let own = Polyhedron::of(&solid.shape).into_iter().flat_map(|shape| shape.vertices());
    own.map(move |vertex| center + axes * vertex)
}

impl Polytope {
    pub fn of(solid: &Solid) -> Option<Polytope> {
        let (shape, axes) = (Polyhedron::of(&solid.shape)?, solid.rotation.to_rotation_matrix());
        let plane = |(normal, distance): (Vec3, f64)| {
            let normal = axes * normal;
            (normal, distance + normal.dot(&solid.position))
        };
        Some(Polytope {
            shape,
            vertices: shape.vertices().map(|vertex| solid.position + axes * vertex).collect(),
            planes: shape.faces().iter().map(|face| plane(shape.plane(face))).collect(),
        })
    }

    fn vertex(&self, index: u8) -> Vec3 {
        self.vertices[usize::from(index)]
    }

    /// The greatest `direction·x` of any of its points.
    pub fn reach(&self, direction: Vec3) -> f64 {
        let further = |most: f64, next: f64| if next > most { next } else { most };
        self.vertices.iter().map(|vertex| vertex.dot(&direction)).fold(f64::NEG_INFINITY, further)
    }

    /// The edges that have an end with `normal·x ≤ limit`.
    pub fn ridges_below(&self, normal: Vec3, limit: f64) -> Vec<Ridge> {
        let ridge = |edge: &forcelab_sdk::hosting::Edge| {
            let ends = edge.ends.map(|end| self.vertex(end));
            ends.iter().any(|end| end.dot(&normal) <= limit).then(|| {
                let along = (ends[1] - ends[0]).normalize();
                let [left, right] = edge.faces.map(|face| self.planes[usize::from(face)].0);
                Ridge { ends, along, slopes: [left.cross(&along), along.cross(&right)] }
            })
        };
        self.shape.edges().iter().filter_map(ridge).collect()
    }

    /// Among the edges at the furthest vertex in a `direction`, the one whose unit vector is most nearly
    /// as `wanted`. Returns its ends and its faces.
    pub fn leading_edge(&self, direction: Vec3, wanted: &dyn Fn(Vec3) -> f64) -> ([Vec3; 2], [u8; 2]) {
        let height = |index: &u8| self.vertex(*index).dot(&direction);
        let tip = (0..self.vertices.len() as u8).max_by(|a, b| height(a).total_cmp(&height(b))).unwrap_or(0);
        let mut best = (f64::NEG_INFINITY, self.shape.edges()[0]);
        for edge in self.shape.edges().iter().filter(|edge| edge.ends.contains(&tip)) {
            let other = if edge.ends[0] == tip { edge.ends[1] } else { edge.ends[0] };
            let score = wanted((self.vertex(other) - self.vertex(tip)).normalize());
            best = if score > best.0 { (score, *edge) } else { best };
        }
        (best.1.ends.map(|end| self.vertex(end)), best.1.faces)
    }

    pub fn sides(&self, face: usize) -> Vec<Side> {
        let corners = self.shape.faces()[face].corners();
        let side = |(&from, &to): (&u8, &u8)| {
            let outward = (self.vertex(to) - self.vertex(from)).cross(&self.planes[face].0).normalize();
            Side { outward, limit: outward.dot(&self.vertex(from)) }
        };
        corners.iter().zip(corners.iter().cycle().skip(1)).map(side).collect()
    }

    /// A face, and then the others that are nearly in its plane.
    pub fn plateau(&self, face: usize) -> Vec<usize> {
        let is_level =
            |other: &usize| *other != face && self.planes[*other].0.dot(&self.planes[face].0) > COPLANAR;
        [face].into_iter().chain((0..self.planes.len()).filter(is_level)).collect()
    }

    /// The faces that it shows to another face, which lies in a `direction`. The first has the nearest
    /// vertex, and the most level of that vertex's edges.
    pub fn outlines(&self, direction: Vec3) -> Vec<Vec<Corner>> {
        let [left, right] = self.leading_edge(direction, &|along| along.dot(&direction)).1.map(usize::from);
        let is_left = self.planes[left].0.dot(&direction) >= self.planes[right].0.dot(&direction);
        let outline = |face: usize| {
            self.shape.faces()[face]
                .corners()
                .iter()
                .map(|&corner| (self.vertex(corner), corner.into()))
                .collect()
        };
        self.plateau(if is_left { left } else { right }).into_iter().map(outline).collect()
    }
}
