//! Finds labs and plugins, loads the plugins, and runs simulations in worker processes.
//!
//! Plugins are native code that may crash, so the process that the user sees never loads one.
//! It starts a [`Worker`] and sends it [`Request`]s. In the worker a [`Session`] answers them.

mod abi;
mod draft;
mod labs;
mod loader;
mod platform;
mod protocol;
mod reserved;
mod saving;
mod search;
mod session;
mod tables;
mod worker;
mod workshop;

pub use draft::{Draft, is_same_file};
pub use labs::{LARGEST_FILE, LabSource, bundled_assignments, find_assignment, read_bytes, read_text};
pub use loader::fingerprint;
pub use platform::{
    Death, HAS_COMMAND_KEY, RUNS_ON_GRADESCOPE, megabytes_in_use, prepare_environment, remove_default_menu,
    scroll_factor,
};
pub use protocol::{
    Ending, LabEntry, Launch, Listing, PluginEntry, Progress, Reply, Request, Runner, Shelf, check_length,
    out_of_turn,
};
pub use search::{Bundled, library_near, plugin_folders};
pub use session::Session;
pub use tables::{Tables, tables_in};
pub use worker::{Launcher, Log, Worker, serve, wire};
pub use workshop::{Compiler, Rejection, Starter, Watch, Watched, try_toolchain};
