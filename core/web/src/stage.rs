//! The one WebGL2 context. It draws each pane in turn on a canvas that is not shown, from which the picture
//! is copied. So panes and the gallery's pictures need no contexts of their own, of which browsers allow few.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use emath::vec2;
use forcelab_presenter::scene::{Cast, Projection, View};
use forcelab_presenter::{Governor, Quality, theme};
use forcelab_render::{Gpu, Renderer, letters};
use forcelab_session::Task;
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, WebGl2RenderingContext};

use crate::bridge::now;
use crate::paint::{Canvas, new_canvas};

/// A coarse picture has this many pixels to a point along each side, and at most this many dots.
const COARSE: (f32, usize) = (0.6, 3000);

/// A context that is lost or refused is asked for again after this many seconds.
const RETRY: f64 = 2.0;

/// For an sRGB surface, wgpu would shade every pixel once more in each frame.
const COLOR: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

pub struct Stage {
    pub governor: Governor,
    context: Option<Context>,
    /// When a context was last asked for.
    asked: f64,
}

impl Stage {
    pub fn new() -> Stage {
        let mut stage = Stage { governor: Governor::new(Quality::Plain), context: None, asked: -RETRY };
        stage.keep_alive();
        stage.start_afresh();
        stage
    }

    /// Forgets how quickly the last lab was drawn.
    pub fn start_afresh(&mut self) {
        let is_quick = self.context.as_ref().is_some_and(|context| !context.is_software);
        self.governor = Governor::new(if is_quick { Quality::Smooth } else { Quality::Plain });
    }

    pub fn can_draw(&self) -> bool {
        self.context.is_some()
    }

    /// Replaces a context that has been lost. Returns whether one has come or gone.
    pub fn keep_alive(&mut self) -> bool {
        let is_lost = self.context.take_if(|context| context.is_lost()).is_some();
        if self.context.is_some() || now() < self.asked + RETRY {
            return is_lost;
        }
        // WebGL answers at once, although wgpu's way of asking allows for a wait.
        let mut task = Task::new(Context::new());
        task.advance();
        (self.context, self.asked) = (task.take().flatten(), now());
        is_lost || self.context.is_some()
    }

    /// Draws a scene in the projection's part of a canvas.
    pub fn show(
        &mut self,
        canvas: &Canvas,
        cast: &Cast,
        view: &View,
        projection: &Projection,
        quality: Quality,
    ) {
        let Some(context) = &mut self.context else { return };
        let fineness = if quality == Quality::Coarse { COARSE.0 } else { canvas.pixels_per_point };
        let size = projection.rect.size() * fineness;
        let shrinking =
            (context.gpu.device.limits().max_texture_dimension_2d as f32 / size.max_elem()).min(1.0);
        let pixels = (size * shrinking).floor().max(vec2(1.0, 1.0));
        context.resize([pixels.x as u32, pixels.y as u32], samples(quality));
        context.draw(cast, view, projection, quality);
        canvas.copy(&context.canvas, projection.rect);
    }
}

fn samples(quality: Quality) -> u32 {
    if quality == Quality::Smooth { 4 } else { 1 }
}

struct Context {
    canvas: HtmlCanvasElement,
    webgl: WebGl2RenderingContext,
    surface: wgpu::Surface<'static>,
    configuration: wgpu::SurfaceConfiguration,
    gpu: Gpu,
    is_software: bool,
    has_failed: Arc<AtomicBool>,
    /// There is a renderer for each quality that has been used.
    renderers: [Option<Renderer>; 3],
    targets: Option<Targets>,
}

/// The textures that a pass draws into, besides the surface.
struct Targets {
    samples: u32,
    depth: wgpu::TextureView,
    multisampled: Option<wgpu::TextureView>,
}

impl Context {
    async fn new() -> Option<Context> {
        let canvas = new_canvas();
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let surface = instance.create_surface(wgpu::SurfaceTarget::Canvas(canvas.clone())).ok()?;
        let wanted = wgpu::RequestAdapterOptions { compatible_surface: Some(&surface), ..Default::default() };
        let adapter = instance.request_adapter(&wanted).await.ok()?;
        let required_limits = wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        let wanted = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
        let (device, queue) = adapter.request_device(&wanted).await.ok()?;
        // By default wgpu would panic, as it may when the context is lost in the middle of a frame.
        let has_failed = Arc::new(AtomicBool::new(false));
        let flag = has_failed.clone();
        device.on_uncaptured_error(Arc::new(move |_| flag.store(true, Ordering::Relaxed)));
        Some(Context {
            webgl: canvas.get_context("webgl2").ok()??.unchecked_into(),
            configuration: wgpu::SurfaceConfiguration {
                format: COLOR,
                ..surface.get_default_config(&adapter, 1, 1)?
            },
            gpu: Gpu {
                device,
                queue,
                color_format: COLOR,
                takes_linear_light: false,
                depth_format: DEPTH,
                letters: letter_coverage()?,
            },
            is_software: adapter.get_info().device_type == wgpu::DeviceType::Cpu,
            canvas,
            surface,
            has_failed,
            renderers: Default::default(),
            targets: None,
        })
    }

    fn is_lost(&self) -> bool {
        self.webgl.is_context_lost() || self.has_failed.load(Ordering::Relaxed)
    }

    fn resize(&mut self, [width, height]: [u32; 2], samples: u32) {
        let Context { configuration, gpu, .. } = self;
        let is_same_size = (configuration.width, configuration.height) == (width, height);
        if is_same_size && self.targets.as_ref().is_some_and(|targets| targets.samples == samples) {
            return;
        }
        (configuration.width, configuration.height) = (width, height);
        self.surface.configure(&gpu.device, configuration);
        let texture = |format| {
            let descriptor = wgpu::TextureDescriptor {
                label: None,
                size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
                mip_level_count: 1,
                sample_count: samples,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
                view_formats: &[],
            };
            gpu.device.create_texture(&descriptor).create_view(&Default::default())
        };
        self.targets = Some(Targets {
            samples,
            depth: texture(DEPTH),
            multisampled: (samples > 1).then(|| texture(COLOR)),
        });
    }

    fn draw(&mut self, cast: &Cast, view: &View, projection: &Projection, quality: Quality) {
        let (wgpu::CurrentSurfaceTexture::Success(frame), Some(Targets { depth, multisampled, .. })) =
            (self.surface.get_current_texture(), &self.targets)
        else {
            return self.has_failed.store(true, Ordering::Relaxed);
        };
        let new = || Renderer::new(&self.gpu, samples(quality), quality > Quality::Coarse);
        let renderer = self.renderers[quality as usize].get_or_insert_with(new);
        if quality == Quality::Coarse {
            renderer.most_dots = COARSE.1;
        }
        renderer.prepare(cast, view, projection);

        let [r, g, b, a] = theme::sky().to_normalized_gamma_f32().map(f64::from);
        let screen = frame.texture.create_view(&Default::default());
        let color = wgpu::RenderPassColorAttachment {
            view: multisampled.as_ref().unwrap_or(&screen),
            resolve_target: multisampled.as_ref().map(|_| &screen),
            depth_slice: None,
            ops: wgpu::Operations {
                load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a }),
                ..Default::default()
            },
        };
        let depth_ops =
            Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store: wgpu::StoreOp::Discard });
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        renderer.draw(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(color)],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: depth,
                depth_ops,
                stencil_ops: None,
            }),
            ..Default::default()
        }));
        self.gpu.queue.submit([encoder.finish()]);
        self.gpu.queue.present(frame);
    }
}

/// How much of each texel is ink in the renderer's texture of letters.
fn letter_coverage() -> Option<Vec<u8>> {
    let (cell, side, canvas) = (letters::CELL as f64, letters::SIDE as u32, new_canvas());
    canvas.set_width(side);
    canvas.set_height(side);
    let context: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
    context.set_font(&format!("bold {}px system-ui, sans-serif", 0.78 * cell));
    context.set_text_align("center");
    context.set_text_baseline("middle");
    for letter in (0..=255).map(char::from).filter(|letter| !letter.is_control()) {
        let place = letters::place_of(letter);
        let [x, y] = [place % 16, place / 16].map(|square| (f64::from(square) + 0.5) * cell);
        context.fill_text(&letter.to_string(), x, y).ok()?;
    }
    let texels = context.get_image_data(0.0, 0.0, side.into(), side.into()).ok()?.data();
    Some(texels.iter().skip(3).step_by(4).copied().collect())
}
