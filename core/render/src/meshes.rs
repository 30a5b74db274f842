//! The few shapes that everything is drawn from. Each reaches from −1 to 1.

use std::f32::consts::{PI, TAU};

use forcelab_sdk::Shape;
use forcelab_sdk::hosting::Polyhedron;
use forcelab_sdk::nalgebra::Vector3;

use crate::Gpu;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MeshKind {
    Sphere,
    /// A coarser mesh, for a sphere that is only a few points across.
    SmallSphere,
    /// A ring around the y axis. The small ring, the disc, the hole and the sheet have that axis too.
    Ring,
    SmallRing,
    Disc,
    Cube,
    /// A pyramid that points along y.
    Dart,
    /// A cube with a letter on it.
    Tile,
    /// The mouth of a hole in a sheet.
    Hole,
    /// A square that is seen only from above, for a plane.
    Sheet,
    /// A cylinder along z. Its bore is this fraction of its radius.
    Cylinder(f32),
    /// A wedge or a hull, shrunk to an outer radius of 1. A stretch would tilt its normals, so each has a mesh
    /// of its own.
    Faceted(Shape),
}

impl MeshKind {
    /// Meshes are drawn in this order. The floor comes last, so that it is not shaded where things hide it.
    pub fn rank(self) -> u8 {
        match self {
            Self::Hole => 1,
            Self::Sheet => 2,
            _ => 0,
        }
    }

    /// Flat shapes cast no shadow. Nor do markers, whose shadows would be taken for more markers.
    pub fn casts_shadow(self) -> bool {
        !matches!(self, Self::Ring | Self::SmallRing | Self::Disc | Self::Hole | Self::Sheet)
    }
}

/// A position and a normal.
pub type Vertex = [[f32; 3]; 2];

pub struct Mesh {
    pub vertices: wgpu::Buffer,
    pub indices: wgpu::Buffer,
    pub index_count: u32,
}

type Point = Vector3<f32>;

impl Mesh {
    pub fn new(gpu: &Gpu, kind: MeshKind) -> Mesh {
        let around = |u: f32| Point::new((TAU * u).cos(), 0.0, (TAU * u).sin());
        let sphere = |u: f32, v: f32| [around(u) * (PI * v).sin() + Point::y() * (PI * v).cos(); 2];
        let ring = |u: f32, v: f32| {
            let normal = around(u) * (TAU * v).sin() + Point::y() * (TAU * v).cos();
            [around(u) * 0.86 + normal * 0.14, normal]
        };

        let mut builder = Builder::default();
        match kind {
            MeshKind::Sphere => builder.patch([28, 16], sphere),
            MeshKind::SmallSphere => builder.patch([10, 6], sphere),
            MeshKind::Ring => builder.patch([28, 6], ring),
            MeshKind::SmallRing => builder.patch([12, 3], ring),
            MeshKind::Disc => [1.0, -1.0]
                .into_iter()
                .for_each(|side| builder.patch([32, 1], |u, v| [around(side * u) * v, Point::y() * side])),
            MeshKind::Hole => builder.patch([64, 1], |u, v| [around(u) * v, Point::y()]),
            MeshKind::Dart => builder.patch([3, 2], |u, v| {
                let (width, height) = [(0.0, 1.0), (1.0, -1.0), (0.0, -0.6)][(2.0 * v) as usize];
                [around(u) * width + Point::y() * height, around(u)]
            }),
            MeshKind::Cube | MeshKind::Tile => (0..6).for_each(|face| {
                builder.square(Point::ith(face % 3, if face < 3 { 1.0 } else { -1.0 }), 1.0)
            }),
            MeshKind::Sheet => builder.square(Point::y(), 0.0),
            MeshKind::Cylinder(bore) => builder.cylinder(bore),
            MeshKind::Faceted(shape) => builder.faces(shape),
        }
        Mesh {
            vertices: gpu.buffer(bytemuck::cast_slice(&builder.vertices), wgpu::BufferUsages::VERTEX),
            indices: gpu.buffer(bytemuck::cast_slice(&builder.indices), wgpu::BufferUsages::INDEX),
            index_count: builder.indices.len() as u32,
        }
    }
}

#[derive(Default)]
struct Builder {
    vertices: Vec<Vertex>,
    indices: Vec<u16>,
}

impl Builder {
    /// A grid over u and v from 0 to 1. Its front is the side that ∂/∂u × ∂/∂v points to.
    fn patch(&mut self, [columns, rows]: [u16; 2], surface: impl Fn(f32, f32) -> [Point; 2]) {
        for (column, row) in (0..=rows).flat_map(|row| (0..=columns).map(move |column| (column, row))) {
            let here = self.vertices.len() as u16;
            self.vertices.push(
                surface(f32::from(column) / f32::from(columns), f32::from(row) / f32::from(rows))
                    .map(Into::into),
            );
            if column < columns && row < rows {
                let below = here + columns + 1;
                self.indices.extend([here, here + 1, below + 1, here, below + 1, below]);
            }
        }
    }

    /// Turns the four sides of the wall's cross-section about z. Each corner is a radius and a z.
    fn cylinder(&mut self, bore: f32) {
        let corners = [[1.0, -1.0], [1.0, 1.0], [bore, 1.0], [bore, -1.0]];
        let normals = [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]];
        for (side, normal) in normals.into_iter().enumerate() {
            self.patch([64, 1], |u, v| {
                let turned =
                    |[radius, z]: [f32; 2]| Point::new(radius * (TAU * u).cos(), radius * (TAU * u).sin(), z);
                [turned(corners[(side + v as usize) % 4]), turned(normal)]
            });
        }
    }

    /// Each face is a fan of triangles.
    fn faces(&mut self, shape: Shape) {
        let Some(solid) = Polyhedron::of(&shape) else { return };
        for face in solid.faces() {
            let (first, normal) = (self.vertices.len() as u16, solid.plane(face).0);
            let vertex = |&corner: &u8| {
                [solid.vertex(corner) / shape.outer_radius(), normal].map(|it| it.cast().into())
            };
            self.vertices.extend(face.corners().iter().map(vertex));
            self.indices
                .extend((first + 2..self.vertices.len() as u16).flat_map(|last| [first, last - 1, last]));
        }
    }

    fn square(&mut self, normal: Point, height: f32) {
        let first = normal.zxy();
        let second = normal.cross(&first);
        self.patch([1, 1], |u, v| {
            [normal * height + first * (2.0 * u - 1.0) + second * (2.0 * v - 1.0), normal]
        });
    }
}
