//! What a lab file can say in its `joints`.

use serde::Deserialize;

use super::setting::{Name, Number, Vector};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Joint {
    Rod { between: [Name; 2], length: Option<Number> },
    Rope { between: [Name; 2], length: Option<Number> },
    Pulley { between: [Name; 2], over: Box<[Vector; 2]>, length: Option<Number> },
}
