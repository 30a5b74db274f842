//! The texture from which tiles take their letters: Latin-1, in a grid of 16 by 16.

use crate::Gpu;

/// The side of one letter's square, in texels.
pub const CELL: usize = 32;

/// The side of the whole texture, in texels.
pub const SIDE: usize = 16 * CELL;

/// A character's place in the grid.
pub fn place_of(letter: char) -> u32 {
    u8::try_from(letter).unwrap_or(b'?').into()
}

pub(crate) fn texture(Gpu { device, queue, letters, .. }: &Gpu) -> (wgpu::TextureView, wgpu::Sampler) {
    let size = wgpu::Extent3d { width: SIDE as u32, height: SIDE as u32, depth_or_array_layers: 1 };
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::R8Unorm,
        usage: wgpu::TextureUsages::COPY_DST | wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    });
    let layout =
        wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(size.width), rows_per_image: None };
    queue.write_texture(texture.as_image_copy(), letters, layout, size);
    let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        ..Default::default()
    });
    (texture.create_view(&Default::default()), sampler)
}
