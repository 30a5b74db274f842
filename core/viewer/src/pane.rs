//! A picture of the scene, drawn off screen, so that several can stand side by side.

use egui::{Color32, Rect, TextureId, Ui, pos2};
use kiss3d::post_processing::Tonemap;
use kiss3d::window::{NumSamples, OffscreenSurface, Window};

use crate::camera::Projection;
use crate::cast::Cast;
use crate::graphics::{self, Unavailable};
use crate::render::{Renderer, Stage};
use crate::theme;
use crate::view::View;

pub struct Pane {
    renderer: Renderer,
    /// The picture as the window's egui knows it.
    texture: Option<TextureId>,
    pub surface: OffscreenSurface,
}

impl Pane {
    /// Edges are smoothed if `smooth` is asked for, or costs little.
    pub fn new(size: [u32; 2], smooth: bool) -> Result<Pane, Unavailable> {
        let mut surface = graphics::open_surface(size)?;
        let smooth = smooth || !graphics::is_software();
        surface.set_samples(if smooth { NumSamples::Four } else { NumSamples::One });
        surface.set_tonemap(Tonemap::None);
        Ok(Pane { renderer: Renderer::new(surface.samples()), texture: None, surface })
    }

    /// Draws the scene onto the pane's own surface.
    pub fn draw(&mut self, cast: &Cast, view: &View, projection: &Projection) {
        let [red, green, blue, _] = egui::Rgba::from(theme::sky()).to_array();
        self.surface.set_background_color(kiss3d::color::Color::new(red, green, blue, 1.0));
        self.renderer.prepare(&Stage::new(cast, view, projection), view, projection);
        pollster::block_on(self.surface.render(None, None, None, None, Some(&mut self.renderer), None));
    }

    /// Draws the scene, and shows it in the projection's part of a window.
    pub fn show(&mut self, ui: &Ui, window: &mut Window, cast: &Cast, view: &View, projection: &Projection) {
        let pixels = (projection.rect.size() * ui.pixels_per_point()).round().max(egui::Vec2::splat(1.0));
        let (width, height) = (pixels.x as u32, pixels.y as u32);
        if (width, height) != (self.surface.width(), self.surface.height()) {
            self.surface.resize(width, height);
            self.texture.take().into_iter().for_each(|old| window.unregister_egui_texture(old));
        }
        self.draw(cast, view, projection);
        let register =
            || window.register_egui_texture(&self.surface.output_view(), wgpu::FilterMode::Nearest);
        let texture = *self.texture.get_or_insert_with(register);
        ui.painter().image(
            texture,
            projection.rect,
            Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
            Color32::WHITE,
        );
    }
}
