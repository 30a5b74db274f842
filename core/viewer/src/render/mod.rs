//! Draws a frame's solids and lines.
//!
//! kiss3d's own material is too heavy for school machines, so this is a light one: a few shared
//! meshes drawn as instances, one sun with one shadow map, and textures that are computed.

mod draw_list;
mod letters;
mod meshes;
mod pipelines;

use forcelab_sdk::nalgebra::Matrix4;
use forcelab_sdk::{Vec3, vec3};
use kiss3d::camera::Camera3d;
use kiss3d::context::Context;
use kiss3d::renderer::Renderer3d;
use kiss3d::resource::RenderContext;

pub use self::draw_list::DrawList;
use self::meshes::{Mesh, MeshKind};
use self::pipelines::Pipelines;
use crate::camera::{FLAT_DEPTH, Projection};
use crate::view::View;

/// The nearest and furthest depths that are drawn, in units of the camera's distance.
const DEPTHS: [f64; 2] = [0.02, 500.0];

/// `Globals` in the shader.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct Globals {
    to_screen: [[f32; 4]; 4],
    to_shadow: [[f32; 4]; 4],
    /// The direction to the sun, and the size of one texel of the shadow map.
    sun: [f32; 4],
    /// The pane's width and height in points, and the metres in a unit.
    screen: [f32; 4],
}

/// Instances on the graphics card, and how many.
type Batch = (wgpu::Buffer, u32);

pub struct Renderer {
    pipelines: Pipelines,
    meshes: Vec<Mesh>,
    opaque: Vec<(MeshKind, Batch)>,
    translucent: Vec<(MeshKind, Batch)>,
    lines: Option<Batch>,
    dots: Option<Batch>,
    balls: Option<Batch>,
    has_shadows: bool,
}

impl Renderer {
    pub fn new(samples: u32, has_shadows: bool) -> Renderer {
        let meshes = MeshKind::ALL.into_iter().map(Mesh::new).collect();
        Renderer {
            pipelines: Pipelines::new(samples, has_shadows),
            meshes,
            opaque: Vec::new(),
            translucent: Vec::new(),
            lines: None,
            dots: None,
            balls: None,
            has_shadows,
        }
    }

    /// Sends a frame to the graphics card, and casts its shadows.
    pub fn prepare(&mut self, list: &DrawList, view: &View, projection: &Projection) {
        let context = Context::get();
        context.write_buffer(&self.pipelines.globals, 0, bytemuck::bytes_of(&globals(view, projection)));
        let batches = |lists: &[Vec<_>]| {
            MeshKind::ALL
                .into_iter()
                .zip(lists)
                .filter_map(|(kind, instances)| Some((kind, upload(instances)?)))
                .collect()
        };
        (self.opaque, self.translucent, self.lines) =
            (batches(&list.opaque), batches(&list.translucent), upload(&list.lines));
        (self.dots, self.balls) = (upload(&list.dots), upload(&list.ball_corners()));
        if !self.has_shadows {
            return;
        }

        let mut encoder = context.create_command_encoder(Some("shadows"));
        let mut pass = self.pipelines.begin_shadows(&mut encoder);
        self.draw_solids(&mut pass, self.opaque.iter().filter(|(kind, _)| kind.casts_shadow()));
        draw_triangles(&mut pass, &self.pipelines.ball_shadows, &self.balls);
        drop(pass);
        context.submit([encoder.finish()]);
    }

    fn draw_solids<'a>(
        &self,
        pass: &mut wgpu::RenderPass,
        batches: impl IntoIterator<Item = &'a (MeshKind, Batch)>,
    ) {
        for (kind, (instances, count)) in batches {
            let mesh = &self.meshes[*kind as usize];
            pass.set_vertex_buffer(0, mesh.vertices.slice(..));
            pass.set_vertex_buffer(1, instances.slice(..));
            pass.set_index_buffer(mesh.indices.slice(..), wgpu::IndexFormat::Uint16);
            pass.draw_indexed(0..mesh.index_count, 0, 0..*count);
        }
    }
}

impl Renderer3d for Renderer {
    fn render(&mut self, _: usize, _: &mut dyn Camera3d, pass: &mut wgpu::RenderPass<'_>, _: &RenderContext) {
        self.pipelines.bind(pass);
        let Pipelines { opaque, lettered, shaft, lid, .. } = &self.pipelines;
        // A hole is painted first, so that what is in it shows. Then an unseen lid keeps the
        // ground from being drawn across it.
        let holes = self.opaque.iter().filter(|(kind, _)| *kind == MeshKind::Hole);
        pass.set_pipeline(shaft);
        self.draw_solids(pass, holes);
        draw_triangles(pass, &self.pipelines.balls, &self.balls);
        for batch in &self.opaque {
            pass.set_pipeline(match batch.0 {
                MeshKind::Tile => lettered,
                MeshKind::Hole => lid,
                _ => opaque,
            });
            self.draw_solids(pass, [batch]);
        }
        draw_triangles(pass, &self.pipelines.dots, &self.dots);
        pass.set_pipeline(&self.pipelines.translucent);
        self.draw_solids(pass, &self.translucent);
        if let Some((lines, count)) = &self.lines {
            pass.set_pipeline(&self.pipelines.lines);
            pass.set_vertex_buffer(0, lines.slice(..));
            pass.draw(0..4, 0..*count);
        }
    }
}

fn draw_triangles(pass: &mut wgpu::RenderPass, pipeline: &wgpu::RenderPipeline, corners: &Option<Batch>) {
    if let Some((corners, count)) = corners {
        pass.set_pipeline(pipeline);
        pass.set_vertex_buffer(0, corners.slice(..));
        pass.draw(0..*count, 0..1);
    }
}

fn upload<T: bytemuck::Pod>(items: &[T]) -> Option<Batch> {
    let buffer =
        || Context::get().create_buffer_init(None, bytemuck::cast_slice(items), wgpu::BufferUsages::VERTEX);
    (!items.is_empty()).then(|| (buffer(), items.len() as u32))
}

/// Both matrices take a point measured from the eye, in units of the camera's distance.
fn globals(view: &View, projection: &Projection) -> Globals {
    let camera = &view.camera;
    let rows = |rows: [(Vec3, f64); 4]| -> [[f32; 4]; 4] {
        Matrix4::from_rows(&rows.map(|(axis, offset)| axis.push(offset).transpose())).cast().into()
    };

    let ([right, up, forward], [near, far]) = (camera.axes(), DEPTHS);
    let (lens, aspect, stretch) =
        (camera.lens(), f64::from(projection.rect.aspect_ratio()), far / (far - near));
    let (depth, divisor) = match camera.is_flat {
        true => ((forward / (2.0 * FLAT_DEPTH), 0.5), (Vec3::zeros(), 1.0)),
        false => ((forward * stretch, -near * stretch), (forward, 0.0)),
    };
    let to_screen = rows([(right / (lens * aspect), 0.0), (up / lens, 0.0), depth, divisor]);

    let sun = vec3(-0.3, 1.0, 0.42).normalize();
    let across = sun.cross(&Vec3::z()).normalize();
    let (center, reach) =
        ((view.stage.center() - camera.eye()) / camera.distance, view.size() / 2.0 / camera.distance);
    let about_center = |axis: Vec3, middle: f64| (axis, middle - axis.dot(&center));
    let to_shadow = rows([
        about_center(across / reach, 0.0),
        about_center(sun.cross(&across) / reach, 0.0),
        about_center(-sun / (4.0 * reach), 0.5),
        (Vec3::zeros(), 1.0),
    ]);

    let texel = 2.0 * reach / f64::from(pipelines::SHADOW_SIZE);
    let screen = [projection.rect.width(), projection.rect.height(), camera.distance as f32, 0.0];
    Globals { to_screen, to_shadow, sun: sun.push(texel).cast().into(), screen }
}
