//! What a lab file can say in its `joints` and `chains`, and of what its events do.

use serde::Deserialize;

use super::setting::{Name, Number, Vector};
use crate::Spanned;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Joint {
    Rod {
        name: Option<Name>,
        between: [Name; 2],
        length: Option<Number>,
        at: Option<Box<[Vector; 2]>>,
    },
    Rope {
        name: Option<Name>,
        between: [Name; 2],
        length: Option<Number>,
        at: Option<Box<[Vector; 2]>>,
    },
    Pulley {
        name: Option<Name>,
        between: [Name; 2],
        over: Box<[Vector; 2]>,
        length: Option<Number>,
        at: Option<Box<[Vector; 2]>>,
    },
    Hinge {
        name: Option<Name>,
        between: [Name; 2],
        at: Box<Vector>,
        axis: Option<Box<Vector>>,
        limits: Option<Box<[Number; 2]>>,
        friction: Option<Number>,
        motor: Option<Number>,
    },
    Rail {
        name: Option<Name>,
        between: [Name; 2],
        axis: Box<Vector>,
        limits: Option<Box<[Number; 2]>>,
        friction: Option<Number>,
        motor: Option<Number>,
    },
    Ball {
        name: Option<Name>,
        between: [Name; 2],
        at: Box<Vector>,
    },
    Weld {
        name: Option<Name>,
        between: [Name; 2],
        at: Option<Box<Vector>>,
    },
    Spool {
        name: Option<Name>,
        between: [Name; 2],
        at: Box<Vector>,
    },
    Track {
        name: Option<Name>,
        on: Name,
        x: Option<Box<Number>>,
        y: Option<Box<Number>>,
        z: Option<Box<Number>>,
        range: Option<Box<[Number; 2]>>,
        through: Option<Spanned<Vec<Vector>>>,
        holds: Option<bool>,
        friction: Option<Number>,
    },
}

impl Joint {
    pub fn name(&self) -> Option<&Name> {
        match self {
            Joint::Rod { name, .. }
            | Joint::Rope { name, .. }
            | Joint::Pulley { name, .. }
            | Joint::Hinge { name, .. }
            | Joint::Rail { name, .. }
            | Joint::Ball { name, .. }
            | Joint::Weld { name, .. }
            | Joint::Spool { name, .. }
            | Joint::Track { name, .. } => name.as_ref(),
        }
    }
}

/// One thing that an event does.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Act {
    Cut(Name),
    Kick { on: Name, impulse: Box<Vector> },
    Join(Name, Name),
}

/// One end of a chain: a point, or the name of a body that is there already.
#[derive(Clone, Debug)]
pub(crate) enum End {
    Point(Box<Vector>),
    Body(Name),
}

impl<'de> Deserialize<'de> for End {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<End, D::Error> {
        let text = crate::spanned::text_of(deserializer)?;
        match text.starts_with('(') {
            true => crate::spanned::parse_inner(text).map(End::Point),
            false => crate::spanned::parse_inner(text).map(End::Body),
        }
    }
}

/// What joins each body of a chain to the next.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Link {
    Spring { stiffness: Number, length: Option<Number>, damping: Option<Number> },
    Rod { length: Option<Number> },
    Rope { length: Option<Number> },
}

/// A rod or a rope may be written without brackets.
pub(crate) fn link<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Link, D::Error> {
    match crate::spanned::text_of(deserializer)? {
        "Rod" => Ok(Link::Rod { length: None }),
        "Rope" => Ok(Link::Rope { length: None }),
        text => crate::spanned::parse_inner(text),
    }
}
