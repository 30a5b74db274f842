//! The scene in words, for those who cannot see it. Every sentence is made from the run's data, so a new lab
//! needs no text of its own. A mystery is kept here as it is on the screen.
//!
//! `scene` says what is there, and `motion` says how one body moves and what acts on it. The `narrator` says what
//! has just happened. `phrases` has the parts that they share.

mod motion;
mod narrator;
mod phrases;
mod scene;

pub use self::motion::of_chosen_body;
pub(crate) use self::motion::{of_body, of_velocity};
pub use self::narrator::Narrator;
pub(crate) use self::phrases::coordinates;
pub use self::scene::{of_scene, overview};
