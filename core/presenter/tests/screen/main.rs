//! A lab's screen, driven as a shell would drive it, but with no window and no process.

mod editing;
mod looking;
mod measuring;
mod playing;
mod sharing;
mod shell;
mod typing;
