//! The pendulum ẍ = −sin x, as a lab of points that every solver can run.

use forcelab_session::{LabSource, Launch};
use forcelab_sim::{Options, SolverChoice};

/// The step, in s. It is long, so that what a method spoils is plain to see.
pub const STEP: f64 = 0.25;

/// A run with one pendulum for each of some positions and velocities. None acts on another.
pub fn launch(states: &[[f64; 2]], solver: &SolverChoice) -> Launch {
    let body =
        |[x, v]: &[f64; 2]| format!("(shape: Point, position: ({x:e}, 0, 0), velocity: ({v:e}, 0, 0)),");
    let bodies: String = states.iter().map(body).collect();
    let text = format!(r#"(gravity: (0, 0, 0), forces: [Potential(energy: "-cos(x)")], bodies: [{bodies}])"#);
    let lab = LabSource::File { name: "pendulum".into(), folder: Default::default(), text };
    Launch { lab, options: Options::default() }.on(&solver.with_dt(STEP)).without_events()
}
