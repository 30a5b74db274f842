//! The README and the book are true: their commands run, their samples load, and their links lead somewhere.
//!
//! Everything is found by reading the Markdown, and what is of no known kind fails.

mod commands;
mod help;
mod pages;
mod references;
mod samples;
mod tools;

/// Fails with this message unless the condition holds.
fn require(holds: bool, otherwise: impl Into<String>) -> Result<(), String> {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}
