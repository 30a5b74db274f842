//! The `forcelab` program, run as a user runs it.

mod bad_input;
#[cfg(all(feature = "viewer", target_os = "linux"))]
mod desktop;
mod games;
mod launch;
#[cfg(feature = "viewer")]
mod pictures;
mod plugins;
mod running;
#[cfg(all(feature = "viewer", target_os = "linux"))]
mod window;
