//! Where students' plugins are made: starting a crate, compiling it, and watching it for changes.

mod compiler;
mod package;
mod project;
mod slips;
mod starter;
mod tool;
mod toolchain;
mod watch;

pub use self::compiler::Compiler;
pub use self::starter::write_starter;
pub use self::toolchain::try_toolchain;
pub use self::watch::{Watch, Watched};
