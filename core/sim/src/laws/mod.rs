//! The force laws that a lab file can name. Each is written as a force plugin would be.

mod all_pairs;
mod drag;
mod gravity;
mod inverse_square;
mod lorentz;
mod push;
mod spring;

pub use drag::Drag;
pub use gravity::Gravity;
pub use inverse_square::InverseSquare;
pub use lorentz::Lorentz;
pub use push::Push;
pub use spring::Spring;
