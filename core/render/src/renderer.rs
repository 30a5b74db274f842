//! Sends a draw list to the graphics card, and draws it.

use forcelab_presenter::scene::{Cast, Projection, View};

use crate::Gpu;
use crate::draw_list::DrawList;
use crate::globals::globals;
use crate::meshes::{Mesh, MeshKind};
use crate::pipelines::Pipelines;

/// Beyond this many meshes, those that are not in use are dropped. A slider can make any number of wedges.
const MOST_MESHES: usize = 64;

/// A buffer of instances on the graphics card, and their number.
type Batch = (wgpu::Buffer, u32);

/// Draws one pane's scene.
pub struct Renderer {
    /// Of more dots than this in one drawing, such as a jet of water, only an even sample is drawn.
    pub most_dots: usize,
    gpu: Gpu,
    pipelines: Pipelines,
    /// Each mesh is made when it is first needed.
    meshes: Vec<(MeshKind, Mesh)>,
    opaque: Vec<(MeshKind, Batch)>,
    translucent: Vec<(MeshKind, Batch)>,
    lines: Option<Batch>,
    dots: Option<Batch>,
    balls: Option<Batch>,
    has_shadows: bool,
}

impl Renderer {
    /// Makes a renderer for passes with this many samples to a pixel.
    pub fn new(gpu: &Gpu, samples: u32, has_shadows: bool) -> Renderer {
        Renderer {
            most_dots: usize::MAX,
            pipelines: Pipelines::new(gpu, samples, has_shadows),
            meshes: Vec::new(),
            gpu: gpu.clone(),
            opaque: Vec::new(),
            translucent: Vec::new(),
            lines: None,
            dots: None,
            balls: None,
            has_shadows,
        }
    }

    /// Sends a frame to the graphics card, and casts its shadows.
    pub fn prepare(&mut self, cast: &Cast, view: &View, projection: &Projection) {
        let (gpu, list) = (&self.gpu, DrawList::new(cast, view, projection, self.most_dots));
        gpu.queue.write_buffer(&self.pipelines.globals, 0, bytemuck::bytes_of(&globals(view, projection)));
        let kinds = || list.opaque.iter().chain(&list.translucent).map(|(kind, _)| *kind);
        if self.meshes.len() > MOST_MESHES {
            self.meshes.retain(|(known, _)| kinds().any(|kind| kind == *known));
        }
        for kind in kinds() {
            if !self.meshes.iter().any(|(known, _)| *known == kind) {
                self.meshes.push((kind, Mesh::new(gpu, kind)));
            }
        }
        let batches = |lists: &[(MeshKind, Vec<_>)]| {
            lists.iter().filter_map(|(kind, instances)| Some((*kind, upload(gpu, instances)?))).collect()
        };
        (self.opaque, self.translucent, self.lines) =
            (batches(&list.opaque), batches(&list.translucent), upload(gpu, &list.lines));
        (self.dots, self.balls) = (upload(gpu, &list.dots), upload(gpu, &list.ball_corners()));
        if !self.has_shadows {
            return;
        }

        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let mut pass = self.pipelines.begin_shadows(&mut encoder);
        self.draw_solids(&mut pass, self.opaque.iter().filter(|(kind, _)| kind.casts_shadow()));
        draw_triangles(&mut pass, &self.pipelines.ball_shadows, &self.balls);
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
    }

    fn draw_solids<'a>(
        &self,
        pass: &mut wgpu::RenderPass,
        batches: impl IntoIterator<Item = &'a (MeshKind, Batch)>,
    ) {
        for (kind, (instances, count)) in batches {
            let Some((_, mesh)) = self.meshes.iter().find(|(known, _)| known == kind) else { continue };
            pass.set_vertex_buffer(0, mesh.vertices.slice(..));
            pass.set_vertex_buffer(1, instances.slice(..));
            pass.set_index_buffer(mesh.indices.slice(..), wgpu::IndexFormat::Uint16);
            pass.draw_indexed(0..mesh.index_count, 0, 0..*count);
        }
    }

    /// Draws the frame that was prepared last. The pass must have been cleared to the colour of the sky.
    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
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

fn upload<T: bytemuck::Pod>(gpu: &Gpu, items: &[T]) -> Option<Batch> {
    let buffer = || gpu.buffer(bytemuck::cast_slice(items), wgpu::BufferUsages::VERTEX);
    (!items.is_empty()).then(|| (buffer(), items.len() as u32))
}
