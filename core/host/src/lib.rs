//! Finds labs and plugins, loads the plugins, and runs simulations in worker processes.
//!
//! Plugins are native code that may crash, so the process that the user sees never loads one.
//! It starts a [`Worker`] and sends it [`Request`]s. In the worker a [`Session`] answers them.

mod abi;
mod labs;
mod loader;
mod platform;
mod protocol;
mod search;
mod session;
mod worker;
mod workshop;

pub use labs::{LabSource, bundled_assignments, find_assignment, read_text};
pub use platform::prepare_environment;
pub use protocol::{
    Ending, LabEntry, Launch, Listing, PluginEntry, Progress, Reply, Request, Runner, out_of_turn,
};
pub use search::Bundled;
pub use session::Session;
pub use worker::{Launcher, Log, Worker, serve};
pub use workshop::{Compiler, Starter, Watch, Watched};
