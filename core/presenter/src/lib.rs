//! All that a screen decides, with no toolkit in it. A shell lays out controls, paints what it is given,
//! and passes on input.
//!
//! | module | its job |
//! | --- | --- |
//! | [`screen`] | Holds the parts of one lab's screen, and answers its keys and its pointer |
//! | [`playback`] | Keeps workers in step with the wall clock, as a state machine |
//! | [`scene`] | The camera, the selection, and the runs that a pane shows |
//! | [`marks`] | Arrows, labels and the legend, as flat shapes |
//! | [`plots`], [`tables`] | Series of points, and cells that are already rounded |
//! | [`narration`] | The scene in words, and what a screen reader is told |
//! | [`preferences`] | The language, and the other choices that are kept on the device |
//! | [`editor`] | Changes a lab file, with undo |
//! | [`classroom`] | A pupil's answers, where they are kept, and the marking of a class |
//! | [`coding`] | A student's Python: keeping it, running it and checking it |
//! | [`measured`], [`tools`] | Measured data, and the ruler and the protractor |
//! | [`sharing`] | Links, and the one file that runs offline |
//! | [`Gallery`], [`Still`] | The list of labs, and one moment for a picture |
//!
//! Nothing here reads a clock. In each frame the shell calls `tick` with the time that has passed, and then
//! calls `work` for as long as it can spare.

pub mod classroom;
pub mod coding;
pub mod editor;
mod gallery;
pub mod marks;
pub mod measured;
pub mod narration;
mod notes;
mod numbers;
pub mod playback;
pub mod plots;
pub mod preferences;
mod quality;
pub mod scene;
pub mod screen;
pub mod sharing;
mod still;
pub mod tables;
pub mod theme;
pub mod tools;

pub use gallery::{Gallery, Preview};
pub use notes::notes;
pub use numbers::{as_in_a_field, as_in_a_file, read_number};
pub use quality::{Governor, Quality};
pub use still::Still;
