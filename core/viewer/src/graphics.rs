//! Getting a window or a surface, or the reason why there can be none.

use std::panic;
use std::panic::AssertUnwindSafe;

use forcelab_wording::{Problem, problem, text};
use kiss3d::context::Context;
use kiss3d::resource::MaterialManager2d;
use kiss3d::window::{NumSamples, OffscreenSurface, Window};
use winit::dpi::LogicalSize;
use winit::window::WindowAttributes;

/// Why nothing can be drawn.
enum Unavailable {
    /// There is no screen to open a window on.
    NoDisplay,
    /// There is no driver to draw with.
    NoAdapter,
    /// Something else is wrong, such as a missing system library.
    Other(String),
}

impl From<Unavailable> for Problem {
    fn from(why: Unavailable) -> Problem {
        match why {
            Unavailable::NoDisplay => problem!(no_display),
            Unavailable::NoAdapter => problem!(no_adapter),
            Unavailable::Other(cause) => problem!(graphics_failed, cause = cause.trim_end_matches('.')),
        }
    }
}

/// With its frame, a window of the usual size is too tall for a small laptop, unless it `is_maximized`.
pub fn open_window(is_maximized: bool) -> Result<Window, Problem> {
    let attributes = WindowAttributes::default()
        .with_title("Forcelab")
        .with_inner_size(LogicalSize::new(1280, 720))
        .with_maximized(is_maximized);
    let mut window = window_with(attributes)?;
    // The window itself holds only the panels; each pane smooths its own edges.
    window.set_samples(NumSamples::One);
    window.rebind_close_key(None);
    window.set_tonemap(kiss3d::post_processing::Tonemap::None);
    forcelab_host::remove_default_menu();
    Ok(window)
}

fn window_with(attributes: WindowAttributes) -> Result<Window, Unavailable> {
    catching(|| {
        crate::opengl::prepare();
        pollster::block_on(Window::new_with_window_attributes(attributes))
    })
}

/// Ends a frame, and says whether it was shown. A window that cannot be seen may refuse it, as on
/// macOS. kiss3d then leaves egui's frame open, and all that is drawn piles up in it.
pub fn present(window: &mut Window) -> bool {
    let before = window.egui_context().cumulative_pass_nr();
    pollster::block_on(window.render(None, None, None, None, None, None));
    window.egui_context().cumulative_pass_nr() != before
}

pub fn open_surface([width, height]: [u32; 2]) -> Result<OffscreenSurface, Problem> {
    Ok(catching(|| pollster::block_on(OffscreenSurface::new(width, height)))?)
}

/// The adapter that would be drawn with, for people. One that can draw a picture may still be unable to
/// draw in a window, so a hidden window is opened if there is a display.
pub fn adapter() -> Result<String, Problem> {
    let window = window_with(WindowAttributes::default().with_visible(false));
    let _surface = open_surface([1, 1])?;
    let wgpu::AdapterInfo { name, backend, .. } = Context::get().adapter.get_info();
    let backend = format!("{backend:?}");
    let adapter = match is_software() {
        true => text!(adapter_in_software, name, backend),
        false => text!(adapter, name, backend),
    };
    match window {
        Ok(_) => Ok(adapter),
        Err(Unavailable::NoDisplay) => Ok(text!(adapter_without_display, adapter)),
        Err(Unavailable::NoAdapter) => Err(problem!(only_pictures)),
        Err(other) => Err(other.into()),
    }
}

/// Whether drawing is done by the processor, where smooth edges cost too much for every frame.
pub fn is_software() -> bool {
    Context::get().adapter.get_info().device_type == wgpu::DeviceType::Cpu
}

/// kiss3d panics when it cannot start, so the panic is caught, unseen, and its message read.
fn catching<T>(open: impl FnOnce() -> T) -> Result<T, Unavailable> {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let result = panic::catch_unwind(AssertUnwindSafe(|| {
        let opened = open();
        // Closing panics if this is made only then, as it would be when nothing has been drawn.
        MaterialManager2d::get_global_manager(|_| ());
        opened
    }));
    panic::set_hook(hook);
    result.map_err(|payload| {
        let text =
            payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
        match text.unwrap_or("it gave no reason") {
            text if text.contains("adapter") || text.contains("create device") => Unavailable::NoAdapter,
            text if text.contains("event loop") && !text.contains("LibraryOpenError") => {
                Unavailable::NoDisplay
            }
            text => Unavailable::Other(text.to_string()),
        }
    })
}
