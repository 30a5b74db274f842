//! How a lab is first shown.

use forcelab_sdk::Vec3;
use serde::{Deserialize, Serialize};

/// How the window first shows a lab.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct View {
    /// The middle and the edge lengths of the box of space to frame, if the lab file says.
    pub frame: Option<[Vec3; 2]>,
    /// The direction from the scene to the camera, if the lab file says.
    pub from: Option<Vec3>,
    /// How many times nearer the camera is than it must be to see the whole frame.
    pub zoom: f64,
    /// The camera's place and the point that it looks at, if it is not to frame the scene.
    pub camera: Option<[Vec3; 2]>,
    /// The side from which the scene is seen with no perspective, over a grid.
    pub flat: Option<Flat>,
    /// The body with which the camera moves.
    pub follow: Option<String>,
    /// The body that is selected.
    pub select: Option<String>,
    /// Whether force arrows are on.
    pub forces: bool,
    /// Whether contacts are shown.
    pub contacts: bool,
    /// Whether velocity arrows are on.
    pub velocities: bool,
    /// Whether momentum arrows are on.
    pub momenta: bool,
    /// Whether accelerations are drawn.
    pub accelerations: bool,
    /// The factor on the length of all arrows.
    pub arrow_size: f64,
    /// Whether trails are on.
    pub trails: bool,
    /// Whether torque arrows are on.
    pub torques: bool,
    /// Whether each moving body is labelled with its mass.
    pub masses: bool,
    /// The areas that are shaded.
    pub swept: Option<Swept>,
    /// The body from which the motion can be seen. A lab file calls it the `frame`.
    pub carrier: Option<String>,
    /// Whether the motion is seen from that body, and not from the lab.
    pub riding: bool,
    /// Whether the plots are open.
    pub plots: bool,
    /// Whether to pause at the end of the lab's duration.
    pub pause: bool,
    /// Whether to wait for Play at the start, so that a class can predict.
    pub wait: bool,
    /// Whether solvers that are compared share one pane.
    pub ghosts: bool,
    /// How many times faster than usual it plays.
    pub speed: f64,
    /// The force labels whose arrows are off.
    pub hide: Vec<String>,
}

impl Default for View {
    fn default() -> View {
        View {
            frame: None,
            from: None,
            zoom: 1.0,
            camera: None,
            flat: None,
            follow: None,
            select: None,
            forces: true,
            contacts: true,
            velocities: false,
            momenta: false,
            accelerations: false,
            arrow_size: 1.0,
            trails: false,
            torques: false,
            masses: false,
            swept: None,
            carrier: None,
            riding: true,
            plots: false,
            pause: false,
            wait: false,
            ghosts: false,
            speed: 1.0,
            hide: Vec::new(),
        }
    }
}

/// The line between two bodies, which sweeps out an area in each interval of time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Swept {
    /// The body at the outer end.
    pub body: String,
    /// The body at which the areas meet.
    pub around: String,
    /// The interval, in s.
    pub every: f64,
}

/// A view with no perspective.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Flat {
    /// x to the right, and y up.
    Side,
    /// x to the right, and z down the screen.
    Top,
}
