//! The browser's shell. One WebAssembly module serves both the page and its workers.
//!
//! - `app` is what the page's script calls. It shows the `gallery` or one `lab`.
//! - Panels are written into a `form`, which the script turns into real HTML. `controls` has the buttons
//!   and fields, which give their new values as egui's do.
//! - The `stage` has `forcelab-render` draw a scene on WebGL2. `paint` copies that to a canvas and puts the
//!   flat marks over it, and `chart` turns a plot into such marks.
//! - `link` is the page's end of a worker, and `simulator` is the worker's own end. `headless` runs a lab
//!   with no screen.
//! - `preferences` is the dialog of the language and of access, and `sound_table` shows a chart without a picture.
//! - `bridge` declares what the script does for this module.

#![cfg(target_arch = "wasm32")]

mod app;
mod bridge;
mod chart;
mod controls;
mod errands;
mod form;
mod gallery;
mod headless;
mod icons;
mod input;
mod lab;
mod link;
mod markdown;
mod paint;
mod preferences;
mod simulator;
mod sound_table;
mod stage;
mod storage;
mod style;
