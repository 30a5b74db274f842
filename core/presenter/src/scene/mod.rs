//! How a run is looked at: the camera, the selection, and the runs that one pane shows.

pub mod bodies;
mod camera;
mod cast;
mod projection;
mod scale;
mod stage;
pub mod strobe;
mod view;

pub use camera::{Camera, FLAT_DEPTH};
pub use cast::{Cast, Ghost};
pub use projection::Projection;
pub(crate) use scale::Scale;
pub use view::{Layers, View};
