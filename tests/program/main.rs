//! The `forcelab` program, run as a user runs it.

mod bad_input;
mod comparing;
mod converging;
#[cfg(all(feature = "viewer", target_os = "linux"))]
mod desktop;
mod games;
mod launch;
mod lessons;
#[cfg(feature = "viewer")]
mod pictures;
mod plugins;
mod racing;
mod running;
#[cfg(all(feature = "viewer", target_os = "linux"))]
mod window;
