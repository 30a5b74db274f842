//! A picture of the scene, drawn off screen, so that several can stand side by side.

use egui::{Color32, Rect, TextureId, Ui, pos2};
use forcelab_presenter::scene::{Cast, Projection, View};
use forcelab_presenter::{Quality, theme};
use forcelab_render::{Gpu, Renderer};
use forcelab_wording::Problem;
use kiss3d::camera::Camera3d;
use kiss3d::context::Context;
use kiss3d::post_processing::Tonemap;
use kiss3d::renderer::Renderer3d;
use kiss3d::resource::RenderContext;
use kiss3d::window::{NumSamples, OffscreenSurface, Window};

use crate::graphics;

/// A coarse picture has this many pixels along a line for each of the screen's.
const COARSE: f32 = 0.6;

pub struct Pane {
    quality: Quality,
    /// There is a renderer for each quality that has been used.
    renderers: [Option<InKiss3d>; 3],
    /// The picture as the window's egui knows it.
    texture: Option<TextureId>,
    pub surface: OffscreenSurface,
}

impl Pane {
    pub fn new(size: [u32; 2], quality: Quality) -> Result<Pane, Problem> {
        let mut surface = graphics::open_surface(size)?;
        surface.set_tonemap(Tonemap::None);
        surface.set_samples(samples(quality));
        Ok(Pane { quality, renderers: Default::default(), texture: None, surface })
    }

    pub fn set_quality(&mut self, quality: Quality) {
        if samples(std::mem::replace(&mut self.quality, quality)) != samples(quality) {
            self.surface.set_samples(samples(quality));
        }
    }

    /// Draws the scene onto the pane's own surface.
    pub fn draw(&mut self, cast: &Cast, view: &View, projection: &Projection) {
        let [red, green, blue, _] = egui::Rgba::from(theme::sky()).to_array();
        self.surface.set_background_color(kiss3d::color::Color::new(red, green, blue, 1.0));
        let new = || InKiss3d(Renderer::new(&gpu(), self.surface.samples(), self.quality > Quality::Coarse));
        let renderer = self.renderers[self.quality as usize].get_or_insert_with(new);
        renderer.0.prepare(cast, view, projection);
        pollster::block_on(self.surface.render(None, None, None, None, Some(renderer), None));
    }

    /// Draws the scene, and shows it in the projection's part of a window.
    pub fn show(&mut self, ui: &Ui, window: &mut Window, cast: &Cast, view: &View, projection: &Projection) {
        let (fineness, filter) = match self.quality {
            Quality::Coarse => (COARSE, wgpu::FilterMode::Linear),
            _ => (1.0, wgpu::FilterMode::Nearest),
        };
        let pixels =
            (projection.rect.size() * ui.pixels_per_point() * fineness).round().max(egui::Vec2::splat(1.0));
        let (width, height) = (pixels.x as u32, pixels.y as u32);
        if (width, height) != (self.surface.width(), self.surface.height()) {
            self.surface.resize(width, height);
            self.texture.take().into_iter().for_each(|old| window.unregister_egui_texture(old));
        }
        self.draw(cast, view, projection);
        let register = || window.register_egui_texture(&self.surface.output_view(), filter);
        let texture = *self.texture.get_or_insert_with(register);
        ui.painter().image(
            texture,
            projection.rect,
            Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
            Color32::WHITE,
        );
    }
}

fn samples(quality: Quality) -> NumSamples {
    if quality == Quality::Smooth { NumSamples::Four } else { NumSamples::One }
}

fn gpu() -> Gpu {
    let Context { device, queue, .. } = Context::get();
    Gpu {
        device: (*device).clone(),
        queue: (*queue).clone(),
        color_format: Context::render_format(),
        takes_linear_light: true,
        depth_format: Context::depth_format(),
        letters: crate::letters::coverage(),
    }
}

/// Lets our renderer draw in kiss3d's pass.
struct InKiss3d(Renderer);

impl Renderer3d for InKiss3d {
    fn render(&mut self, _: usize, _: &mut dyn Camera3d, pass: &mut wgpu::RenderPass<'_>, _: &RenderContext) {
        self.0.draw(pass);
    }
}
