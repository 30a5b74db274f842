//! The force laws that a lab file can name. Each is written as a force plugin would be.

mod all_pairs;
mod drag;
mod field;
mod gravity;
mod inverse_square;
mod push;
mod spring;

pub use drag::Drag;
pub use field::Field;
pub use gravity::Gravity;
pub use inverse_square::InverseSquare;
pub use push::Push;
pub use spring::Spring;
