//! Still pictures: for `forcelab shot`, for the gallery, and of a plot.

use std::io::Cursor;

use egui::Ui;
use forcelab_presenter::scene::{Cast, Layers, Projection, View};
use forcelab_presenter::{Quality, Still, marks, theme};
use forcelab_session::{Launch, Worker};
use forcelab_sim::Failure;
use forcelab_wording::{Problem, problem};
use image::RgbImage;
use pollster::FutureExt;

use crate::pane::Pane;
use crate::{graphics, paint, style};

/// One moment of a run.
pub struct Picture {
    /// The bytes of a PNG file.
    pub png: Vec<u8>,
    /// What the run warned of on the way.
    pub warnings: Vec<Problem>,
}

/// Draws a lab at `time`, or else at the end of its duration. This needs no display.
pub fn shot(
    worker: &mut Worker,
    launch: &Launch,
    time: Option<f64>,
    layers: Layers,
    size: [u32; 2],
) -> Result<Picture, Failure> {
    let mut still =
        Still::open(worker, launch, layers, f64::from(size[0]) / f64::from(size[1])).block_on()?;
    // A machine that cannot draw says so before any long run.
    let mut pane = Pane::new(size, Quality::Smooth).map_err(Failure::Run)?;
    still.run_to(worker, time).block_on()?;
    Ok(Picture {
        png: as_png(&draw(&mut pane, &Cast::alone(&still.run), still.view, true))?,
        warnings: still.warnings,
    })
}

/// The bytes of a PNG file of a scene as it is seen.
pub fn of_scene(cast: &Cast, view: View) -> Result<Vec<u8>, Failure> {
    as_png(&draw(&mut Pane::new([1000, 640], Quality::Plain).map_err(Failure::Run)?, cast, view, true))
}

fn as_png(image: &RgbImage) -> Result<Vec<u8>, Failure> {
    let mut png = Cursor::new(Vec::new());
    let written = image.write_to(&mut png, image::ImageFormat::Png);
    written.map_err(|error| Failure::Run(problem!(cannot_make_picture, error = error.to_string())))?;
    Ok(png.into_inner())
}

/// The bytes of a PNG file of whatever `contents` shows. It has the light theme, for paper.
pub fn of_panel(contents: impl Fn(&mut Ui)) -> Result<Vec<u8>, Failure> {
    let mut surface = graphics::open_surface([1280, 720]).map_err(Failure::Run)?;
    let (context, room) = (surface.window().egui_context().clone(), theme::room());
    style::set_room(&context, theme::Room::PAPER);
    style::apply(&context);
    // egui needs a frame or two to learn how large things are.
    for _ in 0..3 {
        let frame = style::panel().inner_margin(24);
        egui::CentralPanel::default().frame(frame).show(&mut style::root(surface.window_mut()), &contents);
        pollster::block_on(surface.render(None, None, None, None, None, None));
    }
    style::set_room(&context, room);
    as_png(&surface.snap_image())
}

/// Draws a run with its arrows. If it is `captioned`, it has its legend, its status and its title too.
pub fn draw(pane: &mut Pane, cast: &Cast, mut view: View, captioned: bool) -> RgbImage {
    style::apply(pane.surface.window().egui_context());
    let ui = style::root(pane.surface.window_mut());
    let projection = Projection::new(&view.camera, ui.max_rect());
    view.rescale(cast.lead, 0.0);
    paint::sheet(&ui, projection.rect, |sheet| {
        if captioned {
            marks::captioned(sheet, cast.lead, &view, &projection, Some(projection.rect.min), Vec::new());
            marks::title(sheet, cast.lead);
        } else {
            marks::overlay(sheet, cast.lead, &view, &projection, Vec::new());
        }
    });
    pane.draw(cast, &view, &projection);
    pane.surface.snap_image()
}
