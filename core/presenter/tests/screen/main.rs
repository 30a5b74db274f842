//! A lab's screen, driven as a shell would drive it, but with no window and no process.

mod building;
mod classwork;
mod comparing;
mod editing;
mod figures;
mod frozen;
mod grabbing;
mod languages;
mod looking;
mod measuring;
mod narrating;
mod playing;
mod pointing;
mod riding;
mod sharing;
mod shell;
mod turning;
mod typing;
