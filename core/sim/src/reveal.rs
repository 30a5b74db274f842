//! What a pupil may see of a run that has a mystery.

use serde::{Deserialize, Serialize};

use crate::Description;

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

impl Description {
    /// Whether it is a pupil's run with a mystery, so that only some quantities may be shown.
    pub fn has_mystery(&self) -> bool {
        self.reveal.is_some()
    }

    /// Whether the quantity with this name may be shown. A force that may be shown has its components too.
    pub fn reveals(&self, name: &str) -> bool {
        let Some(Reveal { has_all_motion, names }) = &self.reveal else { return true };
        let whole = ["_x", "_y", "_z"].iter().find_map(|axis| name.strip_suffix(axis)).unwrap_or(name);
        let is_motion = |(owner, part): (&str, &str)| owner != "readout" && OF_MOTION.contains(&part);
        name == "t"
            || names.iter().any(|known| known == name || (known == whole && !known.starts_with("readout.")))
            || (*has_all_motion && name.rsplit_once('.').is_some_and(is_motion))
    }

    /// Whether any of these `parts` of a body may be shown.
    pub fn reveals_any(&self, body: &str, parts: &[&str]) -> bool {
        !self.has_mystery() || parts.iter().any(|part| self.reveals(&format!("{body}.{part}")))
    }

    /// Whether the readout with this index may be shown.
    pub fn reveals_readout(&self, index: usize) -> bool {
        !self.has_mystery() || self.reveals(&format!("readout.{}", self.readouts[index].name))
    }
}
