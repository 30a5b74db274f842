//! The one constraint solver. Joints, resting contact, impacts, crowds and overlap all pose their
//! problem to it.
//!
//! A constraint is a function C of the bodies' positions, such as a gap, that must stay at zero or
//! above it. Its rate is linear in the velocities, Ċ = J·v, and the matrix J is its *Jacobian*. A
//! constraint does no work, so its impulse acts along the same directions: M·Δv = Jᵀ·λ. To make
//! each rate equal to its *bias* b, the impulses λ must therefore solve
//!
//! ```text
//! J·M⁻¹·Jᵀ·λ = b − J·v
//! ```
//!
//! A surface can only push and a rope can only pull, so their λ has a lower bound. At that bound
//! the rate may exceed the bias, and the bodies part.
//!
//! | file | its job |
//! | --- | --- |
//! | [`row`] | One equation of the system |
//! | [`friction`] | Three rows whose bound depends on the normal force |
//! | [`gauss_seidel`] | Solves one row at a time, again and again |
//! | [`newton`] | Solves all the rows at once, where Gauss–Seidel is too slow |
//! | [`schedule`], [`anderson`] | Steer the rounds of Newton's method |
//! | [`strategy`] | Chooses between Gauss–Seidel and Newton's method |
//! | [`equalities`] | Solves rows that have no bounds, as joints do, with one factorisation |
//! | [`cholesky`], [`ordering`] | The sparse factorisation that the direct methods share |
//! | [`wide`] | Gauss–Seidel on eight contacts at once, for crowds |

mod anderson;
mod cholesky;
pub mod equalities;
pub mod friction;
mod gauss_seidel;
mod newton;
mod ordering;
mod problem;
pub mod row;
mod schedule;
mod strategy;
pub mod wide;

pub use problem::{Accuracy, Problem};
pub use strategy::solve;
