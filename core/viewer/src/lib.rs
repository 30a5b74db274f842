//! The desktop's shell: kiss3d's window and egui's panels. It lays out controls, paints what
//! `forcelab-presenter` gives it, and passes on input.
//!
//! - `app` is the main loop. It takes in `events`, and shows the `gallery` or one `lab`, which a
//!   `workbench` may reload.
//! - A `pane` has `forcelab-render` draw a scene. `paint` puts the flat marks over it, and `chart` draws
//!   plots. `picture` does the same without a window.

mod app;
mod chart;
mod easel;
mod events;
mod files;
mod fonts;
mod gallery;
mod graphics;
mod lab;
mod languages;
mod letters;
mod menus;
mod opengl;
mod paint;
mod pane;
mod picture;
mod start;
mod style;
mod workbench;

pub use app::{Setting, show};
pub use easel::Easel;
pub use graphics::adapter;
pub use lab::Parting;
pub use picture::{Picture, shot};
pub use start::Start;
