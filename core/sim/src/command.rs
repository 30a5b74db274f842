//! All that travels from the user back to a simulation.

use forcelab_sdk::{BodyId, Input, Ray, Vec3};
use serde::{Deserialize, Serialize};

/// Something that the user does, at a simulated time. It takes effect before the first step
/// that starts at or after that time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Command {
    /// In s.
    pub time: f64,
    /// What is done.
    pub action: Action,
}

/// What a [`Command`] does. The actions before `Set` are passed to a lab plugin as its [`Input`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the fields are as in Input and Ray")]
pub enum Action {
    Key {
        name: String,
        down: bool,
    },
    Pointer {
        origin: Vec3,
        direction: Vec3,
    },
    Click {
        origin: Vec3,
        direction: Vec3,
    },
    Release,
    /// Selects the body whose handle has these bits, or no body.
    Select(Option<u64>),
    Camera {
        eye: Vec3,
        focus: Vec3,
    },
    /// Changes a parameter, with the value written as for `--set`.
    Set {
        name: String,
        value: String,
    },
    /// Swaps the backend, for a [`SolverChoice`](crate::SolverChoice) as it is written.
    /// Every body keeps its place and motion.
    Solver(String),
    /// Pulls a body with the user's hand, or with no grip lets go.
    Pull(Option<Grip>),
    /// Moves a body at once, as far as its joints and contacts allow.
    Place(Grip),
    /// Gives the body with the bits of this handle a velocity, as far as its joints allow.
    Throw {
        body: u64,
        velocity: Vec3,
    },
    /// Turns every moving body's velocity and spin round.
    Reverse,
}

/// Where the user holds a body, and where the pointer is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grip {
    /// The bits of the body's handle.
    pub body: u64,
    /// From the body's centre to the point that is held, in the body's own frame.
    pub arm: Vec3,
    /// Where that point is wanted.
    pub target: Vec3,
}

impl Action {
    pub(crate) fn input(&self) -> Option<Input<'_>> {
        Some(match *self {
            Action::Key { ref name, down } => Input::Key { name, down },
            Action::Pointer { origin, direction } => Input::Pointer(Ray { origin, direction }),
            Action::Click { origin, direction } => Input::Click(Ray { origin, direction }),
            Action::Release => Input::Release,
            Action::Select(bits) => Input::Select(bits.map(BodyId::from_bits)),
            Action::Camera { eye, focus } => Input::Camera { eye, focus },
            _ => return None,
        })
    }
}
