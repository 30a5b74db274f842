//! A simulation in a process of its own: the same program, started as `forcelab worker`.

mod client;
mod log;
mod server;
pub mod wire;

pub use client::{Launcher, Worker};
pub use log::Log;
pub use server::serve;
