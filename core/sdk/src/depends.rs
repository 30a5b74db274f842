//! What a force is a function of.

use std::ops::BitOr;

/// What a force is a function of. Solvers save work on the rest, so leave nothing out.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Depends(u32);

impl Depends {
    /// The same everywhere and always, like gravity near the ground.
    pub const NOTHING: Depends = Depends(0);
    /// On where bodies are.
    pub const POSITION: Depends = Depends(1);
    /// On how fast they go.
    pub const VELOCITY: Depends = Depends(2);
    /// On the time.
    pub const TIME: Depends = Depends(4);
    /// On how bodies are turned, or how they spin. Only a force that says this may come with a
    /// [torque](crate::Forces::torques).
    pub const ROTATION: Depends = Depends(8);

    /// Whether this includes any of `other`.
    pub fn on(self, other: Depends) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Depends {
    type Output = Depends;

    fn bitor(self, other: Depends) -> Depends {
        Depends(self.0 | other.0)
    }
}
