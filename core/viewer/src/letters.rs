//! Draws the letters that the renderer puts on tiles.

use egui::epaint::text::{FontDefinitions, Fonts, TextOptions};
use egui::{Color32, FontId};
use forcelab_render::letters::{CELL, SIDE, place_of};

/// How much of each texel is ink. Each letter is centred in its square.
pub fn coverage() -> Vec<u8> {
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
