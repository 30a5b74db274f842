//! The window. It draws the frames that a worker sends, and sends commands back.
//!
//! - `app` is the main loop. It takes in `events`, and shows the `gallery` or one `lab`, which a
//!   `workbench` may reload.
//! - `playback` talks to the workers, and never waits for them.
//! - A `view` is one way of looking at a run: a `camera`, and the layers that are on.
//! - `render` draws a `cast` of one run or several into a `pane`, and `overlay` puts arrows and
//!   text on top. `picture` does the same without a window.

mod app;
mod bodies;
mod camera;
mod cast;
mod easel;
mod errand;
mod events;
mod files;
mod gallery;
mod graphics;
mod lab;
mod menus;
mod opengl;
mod overlay;
mod pane;
mod picture;
mod playback;
mod quality;
mod recent;
mod render;
mod rounding;
mod strobe;
mod theme;
mod view;
mod wording;
mod workbench;

pub use app::{Setting, Start, show};
pub use easel::Easel;
pub use graphics::{Unavailable, adapter};
pub use lab::{MOST_SOLVERS, Parting};
pub use picture::{Picture, shot};
pub use theme::Room;
pub use view::Layers;
