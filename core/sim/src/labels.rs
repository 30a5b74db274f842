//! The identifiers of the built-in kinds of force.
//!
//! A force's label is an identifier. Lab files, formulas, JSON and recordings use it, so it never changes
//! and is never translated. A screen shows its [caption](crate::Description::force_caption) instead.
#![expect(missing_docs, reason = "each is named after its force")]

use forcelab_wording::text;

pub const GRAVITY: &str = "gravity";
pub const NORMAL: &str = "normal";
pub const FRICTION: &str = "friction";
pub const TENSION: &str = "tension";
pub const SUPPORT: &str = "support";
pub const SPRING: &str = "spring";
pub const DRAG: &str = "drag";
pub const PUSH: &str = "push";
pub const FIELD: &str = "field";
pub const GRAVITATION: &str = "gravitation";
pub const COULOMB: &str = "coulomb";
pub const TORQUE: &str = "torque";
pub const POTENTIAL: &str = "potential";
pub const PAIR: &str = "pair";
pub const BUOYANCY: &str = "buoyancy";
pub const HAND: &str = "hand";

/// What people call the built-in force with this label.
pub(crate) fn caption(label: &str) -> Option<String> {
    Some(match label {
        GRAVITY => text!(force_gravity),
        NORMAL => text!(force_normal),
        FRICTION => text!(force_friction),
        TENSION => text!(force_tension),
        SUPPORT => text!(force_support),
        SPRING => text!(force_spring),
        DRAG => text!(force_drag),
        PUSH => text!(force_push),
        FIELD => text!(force_field),
        GRAVITATION => text!(force_gravitation),
        COULOMB => text!(force_coulomb),
        TORQUE => text!(force_torque),
        POTENTIAL => text!(force_potential),
        PAIR => text!(force_pair),
        BUOYANCY => text!(force_buoyancy),
        HAND => text!(force_hand),
        _ => return None,
    })
}

/// Where a label is among those of a run.
pub(crate) fn column(labels: &[String], wanted: &str) -> Option<usize> {
    labels.iter().position(|label| label == wanted)
}
