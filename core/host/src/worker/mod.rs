//! A simulation in a process of its own: the same program, started as `forcelab worker`.

mod client;
mod relay;
mod server;

pub use client::launcher;
pub use server::serve;
