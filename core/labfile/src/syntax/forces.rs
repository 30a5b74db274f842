//! What a lab file can say in its `forces`.

use serde::Deserialize;

use super::setting::{Name, Number, Settings, Vector};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Force {
    Gravitation {
        g: Option<Number>,
    },
    Coulomb {
        k: Option<Number>,
    },
    Field {
        electric: Option<Vector>,
        magnetic: Option<Vector>,
    },
    Spring {
        between: [Name; 2],
        stiffness: Number,
        length: Option<Number>,
        damping: Option<Number>,
    },
    Drag {
        on: Option<Name>,
        linear: Option<Number>,
        quadratic: Option<Number>,
    },
    Push {
        on: Name,
        force: Vector,
    },
    Plugin {
        name: Name,
        #[serde(default)]
        params: Settings,
    },
}
