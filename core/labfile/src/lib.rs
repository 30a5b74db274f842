//! The lab file as a document: reading it, working out its formulas, and checking it.
//!
//! [`Document::read`] turns text into what the file *says*. [`Document::build`] works out what
//! that *means*: bodies and force laws with plain numbers. Either fails with a
//! [`Problem`](forcelab_wording::Problem) that shows the place in the file. [`edit`] changes the text.

pub mod assignment;
mod blueprint;
mod curve;
mod desk;
mod document;
pub mod edit;
mod encoding;
mod fault;
mod format;
pub mod formula;
pub mod lesson;
mod limits;
mod mount;
mod place;
mod slips;
mod spanned;
mod spline;
mod suggest;
mod syntax;
mod tokens;
mod translating;
mod view;

pub use assignment::{Assignment, Kind, Language};
pub use blueprint::{
    Act, Blueprint, Event, Formulas, Law, LawKind, Library, Motion, NamedJoint, PAIR_VARIABLES, Readout,
    Scene, Variable, When, color_of,
};
pub use curve::Curve;
pub use desk::{Components, Desk, Model, Plot, Series, Tools, Trials};
pub use document::Document;
pub use encoding::decode;
pub use mount::mount;
pub use place::Place;
pub use spanned::Spanned;
pub use suggest::{one_slip_from, suggest};
pub use syntax::{Named, Setting, Settings};
pub use view::{Flat, Swept, View};

/// The newest `format` of lab file that this version reads.
pub const FORMAT: u32 = 2;
