//! The texture from which tiles take their letters: Latin-1, in a grid of 16 by 16.

use egui::epaint::text::{FontDefinitions, Fonts, TextOptions};
use egui::{Color32, FontId};
use kiss3d::context::Context;

/// The side of one letter's square, in texels.
const CELL: usize = 32;
const SIDE: usize = 16 * CELL;

/// A character's place in the grid.
pub fn place_of(letter: char) -> u32 {
    u8::try_from(letter).unwrap_or(b'?').into()
}

pub fn texture(context: &Context) -> (wgpu::TextureView, wgpu::Sampler) {
    let size = wgpu::Extent3d { width: SIDE as u32, height: SIDE as u32, depth_or_array_layers: 1 };
    let texture = context.create_texture(&wgpu::TextureDescriptor {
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
    context.queue.write_texture(texture.as_image_copy(), &coverage(), layout, size);
    let sampler = context.create_sampler(&wgpu::SamplerDescriptor {
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        ..Default::default()
    });
    (texture.create_view(&Default::default()), sampler)
}

/// How much of each texel is ink. Each letter is centred in its square.
fn coverage() -> Vec<u8> {
    let mut fonts = Fonts::new(TextOptions::default(), FontDefinitions::default());
    let mut view = fonts.with_pixels_per_point(1.0);
    let letters = (0..=255).map(char::from).filter(|letter| !letter.is_control());
    let mut lay_out = |letter: char| {
        let galley =
            view.layout_no_wrap(letter.into(), FontId::monospace(0.92 * CELL as f32), Color32::WHITE);
        Some((place_of(letter) as usize, galley.rows.first()?.glyphs.first()?.uv_rect))
    };
    let glyphs: Vec<_> = letters.filter_map(&mut lay_out).collect();

    let (image, mut texels) = (view.image(), vec![0; SIDE * SIDE]);
    for (place, glyph) in glyphs {
        let [width, height] = [0, 1].map(|axis| usize::from(glyph.max[axis] - glyph.min[axis]).min(CELL));
        let (left, top) = (place % 16 * CELL + (CELL - width) / 2, place / 16 * CELL + (CELL - height) / 2);
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            texels[(top + y) * SIDE + left + x] =
                image[(usize::from(glyph.min[0]) + x, usize::from(glyph.min[1]) + y)].a();
        }
    }
    texels
}
