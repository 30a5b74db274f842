//! What a pupil may see of a run that has a mystery.

use serde::{Deserialize, Serialize};

/// The parts of a body or a joint that tell only where it is and how it moves.
const OF_MOTION: [&str; 14] =
    ["x", "y", "z", "distance", "vx", "vy", "vz", "speed", "wx", "wy", "wz", "spin", "angle", "travel"];

/// The quantities that are shown, besides the time.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reveal {
    /// Whether all positions and velocities are among them.
    pub(crate) has_all_motion: bool,
    /// The names of the others. That of a readout starts with `readout.`.
    pub(crate) names: Vec<String>,
}

impl Reveal {
    /// Whether the quantity with this name is shown. A force that is shown has its components too.
    pub(crate) fn has(&self, name: &str) -> bool {
        let Reveal { has_all_motion, names } = self;
        let whole = ["_x", "_y", "_z"].iter().find_map(|axis| name.strip_suffix(axis)).unwrap_or(name);
        let is_motion = |(owner, part): (&str, &str)| owner != "readout" && OF_MOTION.contains(&part);
        name == "t"
            || names.iter().any(|known| known == name || (known == whole && !known.starts_with("readout.")))
            || (*has_all_motion && name.rsplit_once('.').is_some_and(is_motion))
    }
}
