//! The force laws that a lab file can name. Gravity and the laws between all pairs are written as a force
//! plugin would be. The others are `local`: they give each force apart, with the point where it acts.

mod all_pairs;
mod barnes_hut;
mod drag;
mod fluid;
mod gravity;
mod hand;
mod inverse_square;
mod local;
mod lorentz;
mod octree;
mod pair;
mod potential;
mod push;
mod spring;
mod submerged;
mod torque;
mod typed;

pub use drag::Drag;
pub use fluid::{Buoyancy, FluidDrag};
pub use gravity::Gravity;
pub use hand::Hand;
pub use inverse_square::InverseSquare;
pub use local::{Load, LocalLaw, Power, Subjects};
pub use lorentz::Lorentz;
pub use pair::Pair;
pub use potential::Potential;
pub use push::Push;
pub use spring::Spring;
pub use torque::Torque;
pub use typed::Typed;
