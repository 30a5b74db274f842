//! What a shell gives the renderer.

use wgpu::util::DeviceExt;

/// A graphics device, and the formats of the passes that the scene is drawn in.
#[derive(Clone)]
pub struct Gpu {
    /// The device.
    pub device: wgpu::Device,
    /// Its queue.
    pub queue: wgpu::Queue,
    /// The format of the colour attachment.
    pub color_format: wgpu::TextureFormat,
    /// Whether the colour attachment takes linear light. If not, it takes colours as the screen shows them.
    pub takes_linear_light: bool,
    /// The format of the depth attachment.
    pub depth_format: wgpu::TextureFormat,
    /// How much of each texel is ink in the texture of [`letters`](crate::letters). Only the shell has fonts.
    pub letters: Vec<u8>,
}

impl Gpu {
    pub(crate) fn buffer(&self, contents: &[u8], usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
    }
}
