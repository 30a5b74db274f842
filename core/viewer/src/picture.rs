//! Still pictures: `forcelab shot`, and the gallery's.

use std::io::Cursor;

use forcelab_host::{Ending, Launch, Runner};
use forcelab_sim::Failure;
use image::RgbImage;

use crate::camera::Projection;
use crate::cast::Cast;
use crate::pane::Pane;
use crate::playback::Run;
use crate::quality::Quality;
use crate::view::{Layers, View};
use crate::{graphics, overlay, theme};

/// A shot follows its run through this many frames, for the trails and the framing.
const FRAMES: u32 = 300;

/// One moment of a run.
pub struct Picture {
    /// The bytes of a PNG file.
    pub png: Vec<u8>,
    /// What the run warned of on the way.
    pub warnings: Vec<String>,
}

/// Draws a lab at `time`, or else at the end of its duration. This needs no display.
pub fn shot(
    runner: &mut dyn Runner,
    launch: &Launch,
    time: Option<f64>,
    layers: Layers,
    size: [u32; 2],
) -> Result<Picture, Failure> {
    let (description, frame) = runner.open(launch)?;
    let mut pane = Pane::new(size, Quality::Smooth).map_err(|why| Failure::Run(why.to_string()))?;
    let end = time.unwrap_or(description.duration);
    let (mut warnings, mut run) = (frame.warnings.clone(), Run::new(description, frame));
    let aspect = f64::from(size[0]) / f64::from(size[1]);
    let mut view = View::new(&run, layers, aspect);
    for index in 1..=FRAMES {
        let ending = if index == FRAMES { Ending::Exactly } else { Ending::Before };
        let mut progress = runner.run_to(end * (f64::from(index) / f64::from(FRAMES)), ending)?;
        warnings.append(&mut progress.frame.warnings);

        run.recent.fade((progress.frame.time - run.frame().time) / run.description.pace());
        run.advance(progress);
        view.keep_up(&run, aspect);
    }

    Ok(Picture { png: as_png(&draw(&mut pane, &Cast::alone(&run), view, true))?, warnings })
}

fn as_png(image: &RgbImage) -> Result<Vec<u8>, Failure> {
    let mut png = Cursor::new(Vec::new());
    let written = image.write_to(&mut png, image::ImageFormat::Png);
    written
        .map(|()| png.into_inner())
        .map_err(|error| Failure::Run(format!("cannot make the picture: {error}")))
}

/// The bytes of a PNG file of whatever `contents` shows. It is light, for paper.
pub fn of_panel(contents: impl Fn(&mut egui::Ui)) -> Result<Vec<u8>, Failure> {
    let mut surface = graphics::open_surface([1280, 720]).map_err(|why| Failure::Run(why.to_string()))?;
    let (context, room) = (surface.window().egui_context().clone(), theme::room());
    theme::set_room(&context, theme::Room { projector: true, dark: false });
    theme::apply(&context);
    // egui needs a frame or two to learn how large things are.
    for _ in 0..3 {
        let frame = theme::panel().inner_margin(24);
        egui::CentralPanel::default().frame(frame).show(&mut theme::root(surface.window_mut()), &contents);
        pollster::block_on(surface.render(None, None, None, None, None, None));
    }
    theme::set_room(&context, room);
    as_png(&surface.snap_image())
}

/// Draws a run with its arrows, and if `captioned` with its legend and status too.
pub fn draw(pane: &mut Pane, cast: &Cast, mut view: View, captioned: bool) -> RgbImage {
    let run = cast.lead;
    theme::apply(pane.surface.window().egui_context());
    let mut ui = theme::root(pane.surface.window_mut());
    let projection = Projection::new(&view.camera, ui.max_rect());
    view.rescale(run.frame(), &run.description.labels, 0.0);
    overlay::marks(ui.painter(), run, &view, &projection);
    if captioned {
        overlay::captions(&mut ui, run, &mut view, &projection, Some(projection.rect));
        overlay::title(ui.painter(), run, projection.rect);
    }
    pane.draw(cast, &view, &projection);
    pane.surface.snap_image()
}
