//! The `forcelab` program, run as a user runs it.

mod assignments;
mod bad_input;
#[cfg(unix)]
mod c_plugins;
#[cfg(all(feature = "viewer", target_os = "linux"))]
mod classroom;
mod comparing;
mod converging;
#[cfg(all(feature = "viewer", target_os = "linux"))]
mod desktop;
mod frozen;
mod frozen_2;
mod games;
mod grader_faults;
mod grading;
mod hand_ins;
mod hidden_checks;
mod installing;
mod later;
mod launch;
mod layers;
mod lessons;
mod limits;
mod manual;
mod measured;
mod mechanisms;
mod outputs;
#[cfg(feature = "viewer")]
mod pictures;
mod platforms;
mod plugins;
mod python;
mod racing;
mod recording;
mod rings;
mod running;
mod saving;
mod sharing;
mod sources;
mod starting;
mod structure;
mod trials;
mod typing;
mod watching;
#[cfg(all(feature = "viewer", target_os = "linux"))]
mod window;
