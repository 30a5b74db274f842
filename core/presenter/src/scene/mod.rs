//! How a run is looked at: the camera, the selection, and the runs that one pane shows.

pub mod bodies;
mod camera;
mod cast;
pub(crate) mod forces;
mod moments;
mod partner;
mod projection;
mod scale;
mod scales;
mod stage;
pub mod strobe;
mod view;

pub use self::partner::ForceChoice;
pub(crate) use self::partner::Partner;
pub use self::projection::Projection;
pub use camera::{Camera, FLAT_DEPTH};
pub use cast::{Cast, Ghost};
pub(crate) use moments::Moments;
pub(crate) use scale::Scale;
pub use view::{Layers, View};
