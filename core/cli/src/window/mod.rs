//! The commands that draw: the gallery, `open`, `replay`, `watch` and `shot`.

#[cfg_attr(not(feature = "viewer"), path = "no_drawing.rs")]
mod drawing;

use forcelab_session::Launcher;
use forcelab_sim::Failure;
use forcelab_wording::text;

pub use self::drawing::{adapter, open, refuse, replay, shot, watch};
use crate::{compare, output};

/// Opens the gallery. With no display or graphics adapter, it says why and prints a comparison of solvers instead.
pub fn gallery(launcher: &Launcher) -> Result<(), Failure> {
    if let Err(why) = drawing::gallery(launcher)? {
        output::tell("note", &text!(comparison_instead, why));
        compare::demonstrate(launcher)?;
    }
    Ok(())
}
