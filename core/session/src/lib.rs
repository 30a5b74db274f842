//! The protocol between Forcelab and a worker, and both of its ends.
//!
//! Plugins are native code that may crash, so the program that the user sees never runs one. It asks a
//! [`Launcher`] for a [`Worker`], and sends that [`Request`]s. At the other end a [`Server`] has a
//! [`Session`] answer them. Only bytes pass between the two, over a [`Link`]. The link is the one thing
//! that a shell must supply: on the desktop it is a pipe to another process.
//!
//! Nothing here blocks. Work that takes several requests is an `async fn`, which a command runs to its end
//! and a screen runs a little at a time, as a [`Task`].

mod abi;
mod bundled;
mod labs;
mod launcher;
mod listing;
mod log;
mod plugins;
mod protocol;
pub mod python;
pub mod reserved;
mod saving;
mod server;
mod session;
mod tables;
mod task;
pub mod wire;
mod worker;

pub use bundled::{BUNDLED, Bundled};
pub use labs::{LARGEST_FILE, LabSource, bundled_assignments, bundled_names};
pub use launcher::Launcher;
pub use listing::{LabEntry, Listing, PluginEntry, Shelf};
pub use log::Log;
pub use plugins::Plugins;
pub use protocol::{Between, Ending, Launch, Progress, Reply, Request, check_length, out_of_turn};
pub use server::Server;
pub use session::{Environment, Session};
pub use tables::{Tables, tables_in};
pub use task::Task;
pub use worker::{Death, Link, Worker};
