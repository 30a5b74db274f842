//! Draws a frame's solids and lines on wgpu, within the limits of WebGL2.
//!
//! It is light enough for school machines: a few shared meshes drawn as instances, one sun with one shadow
//! map, and textures that are computed. The shell owns the device and the render pass. Arrows and text are
//! not drawn here, because they are the presenter's flat marks.

mod draw_list;
mod globals;
mod gpu;
mod instances;
pub mod letters;
mod meshes;
mod pipelines;
mod renderer;

pub use gpu::Gpu;
pub use renderer::Renderer;
