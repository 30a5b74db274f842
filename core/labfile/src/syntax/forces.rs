//! What a lab file can say in its `forces`.

use serde::Deserialize;

use super::setting::{Name, Number, Settings, Vector};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Force {
    Gravitation {
        label: Option<Name>,
        g: Option<Number>,
        softening: Option<Number>,
        opening: Option<Number>,
    },
    Coulomb {
        label: Option<Name>,
        k: Option<Number>,
    },
    Field {
        label: Option<Name>,
        on: Option<Name>,
        electric: Option<Vector>,
        magnetic: Option<Vector>,
    },
    Spring {
        label: Option<Name>,
        between: [Name; 2],
        at: Option<Box<[Vector; 2]>>,
        stiffness: Number,
        length: Option<Number>,
        damping: Option<Number>,
    },
    Drag {
        label: Option<Name>,
        on: Option<Name>,
        linear: Option<Number>,
        quadratic: Option<Number>,
    },
    Push {
        label: Option<Name>,
        on: Option<Name>,
        force: Vector,
        at: Option<Vector>,
    },
    Torque {
        label: Option<Name>,
        on: Option<Name>,
        torque: Vector,
    },
    Potential {
        label: Option<Name>,
        on: Option<Name>,
        energy: Number,
    },
    Pair {
        label: Option<Name>,
        on: Option<Name>,
        energy: Number,
        reach: Option<Number>,
    },
    Fluid {
        label: Option<Name>,
        on: Option<Name>,
        level: Option<Number>,
        density: Option<Number>,
        drag: Option<Number>,
    },
    Plugin {
        name: Name,
        #[serde(default)]
        params: Settings,
    },
}

impl Force {
    /// Its `label` and its `on`, where it has them.
    pub fn label_and_body(&self) -> [Option<&Name>; 2] {
        use Force::*;
        match self {
            Gravitation { label, .. } | Coulomb { label, .. } | Spring { label, .. } => {
                [label.as_ref(), None]
            }
            Field { label, on, .. }
            | Drag { label, on, .. }
            | Push { label, on, .. }
            | Torque { label, on, .. }
            | Potential { label, on, .. }
            | Pair { label, on, .. }
            | Fluid { label, on, .. } => [label.as_ref(), on.as_ref()],
            Plugin { .. } => [None; 2],
        }
    }
}
