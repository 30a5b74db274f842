//! All that needs an operating system: processes, libraries, files and folders, and the compiler.
//!
//! - `worker` starts a simulation in a process of its own, and is the link to it, over a `pipe`.
//! - `search` finds plugins, and `loader` loads them into a session. `python` runs those in Python.
//! - `files` reads the user's files, and `draft` writes them. `kept` holds a pupil's work.
//!   `site` reads the built web site.
//! - `workshop` starts, compiles and watches students' plugins, and `marking` has a class's work graded.

mod draft;
mod files;
mod kept;
mod loader;
pub mod marking;
mod pipe;
mod platform;
mod python;
mod search;
mod site;
mod worker;
mod workshop;

pub use draft::{Draft, is_same_file};
pub use files::{
    find_assignment, find_lab, is_recording, locate, read_book, read_bytes, read_lab, read_recording,
    read_text,
};
pub use forcelab_grading::Tryout;
pub use kept::{read_kept, write_kept};
pub use loader::session;
pub use platform::{
    HAS_COMMAND_KEY, RUNS_ON_GRADESCOPE, prepare_environment, remove_default_menu, scroll_factor,
};
pub use python::{Installation, find_python};
pub use search::{library_near, plugin_folders};
pub use site::{Site, read_site};
pub use worker::{launcher, serve};
pub use workshop::{Watch, Watched, try_toolchain, write_starter};
