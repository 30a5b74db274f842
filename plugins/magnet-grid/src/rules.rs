//! The constants of the force rules.

use forcelab_sdk::prelude::*;
use serde::{Deserialize, Serialize};

/// A magnet's field reaches this many steps.
pub const RANGE: i32 = 3;

/// The strengths of a weak magnet, and of a strong one such as the player's.
pub const WEAK: f64 = 1.0;
pub const STRONG: f64 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    pub input: f64,
    pub field: f64,
    pub passing: f64,
    pub across: f64,
    pub threshold: f64,
    pub friction: f64,
}

impl Default for Rules {
    /// The player moves a magnet from two cells away in a line, but not from a corner. A weak
    /// magnet must touch. Three can be towed in a line, and one can be carried beside.
    fn default() -> Rules {
        Rules { input: 8.0, field: 2.5, passing: 0.9, across: 0.5, threshold: 1.0, friction: 0.25 }
    }
}

impl Rules {
    pub fn new(params: &Params) -> Rules {
        let [input, field, passing, across, threshold, friction] =
            ["input", "field", "passing", "across", "threshold", "friction"].map(|name| params.number(name));
        Rules { input, field, passing, across, threshold, friction }
    }
}

pub fn parameters() -> [Parameter; 6] {
    let (number, rules) = (Parameter::number, Rules::default());
    [
        number("input", rules.input, 0.0..=20.0).help("The force of the player's key."),
        number("field", rules.field, 0.0..=10.0).help("The field one step from a weak magnet."),
        number("passing", rules.passing, 0.0..=1.0).help("The factor by which every join weakens a force."),
        number("across", rules.across, 0.0..=1.0)
            .help("The further factor for a force that runs across a join."),
        number("threshold", rules.threshold, 0.1..=5.0).help("The force that a piece needs to move."),
        number("friction", rules.friction, 0.0..=1.0)
            .help("Friction, over the force that normal forces cancel."),
    ]
}
