//! The `forcelab` program, run as a user runs it.

mod assignments;
mod bad_input;
#[cfg(unix)]
mod c_plugins;
mod comparing;
mod converging;
#[cfg(all(feature = "viewer", target_os = "linux"))]
mod desktop;
mod games;
mod grading;
mod launch;
mod lessons;
#[cfg(feature = "viewer")]
mod pictures;
mod plugins;
mod racing;
mod running;
mod starting;
mod watching;
#[cfg(all(feature = "viewer", target_os = "linux"))]
mod window;
