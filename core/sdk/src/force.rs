//! The force plugin: a law of force, with its potential energy.

use crate::{Depends, ForceLabel, Info, Scene, Vec3};

/// A law of force that any lab file can name.
///
/// ```
/// use forcelab_sdk::prelude::*;
///
/// /// F = −k·x, towards the origin.
/// #[derive(Default)]
/// struct Trap;
///
/// impl Force for Trap {
///     fn info(&self) -> Info {
///         Info::new("trap")
///             .parameter(Parameter::number("k", 1.0, 0.0..=100.0).unit("N/m"))
///             .force("trap", Depends::POSITION)
///     }
///
///     fn forces(&self, scene: &Scene, forces: &mut Forces) {
///         let k = scene.params.number("k");
///         for (body, force) in scene.moving().iter().zip(forces.labelled("trap")) {
///             *force -= k * body.position;
///         }
///     }
///
///     fn potential(&self, scene: &Scene) -> f64 {
///         let k = scene.params.number("k");
///         scene.moving().iter().map(|body| k * body.position.norm_squared() / 2.0).sum()
///     }
/// }
///
/// export!(force: Trap);
/// ```
pub trait Force {
    /// The law's name, its parameters, and the label of each force that it applies.
    fn info(&self) -> Info;

    /// Adds the force on each moving body, in N, acting at its centre, and any torque.
    ///
    /// This must be a pure function of the scene. A method such as RK4 calls it at trial states
    /// that never come to pass, and is fourth order only because it can.
    fn forces(&self, scene: &Scene, forces: &mut Forces);

    /// The potential energy of the conservative forces, in J.
    fn potential(&self, _scene: &Scene) -> f64 {
        0.0
    }
}

/// Where a plugin adds its forces: for each label, one vector per moving body.
#[derive(Debug)]
pub struct Forces<'a> {
    labels: &'a [ForceLabel],
    /// For hosts: all of the first label's vectors, then all of the second's, and so on. If any label
    /// depends on rotation, the torques follow in the same order.
    #[doc(hidden)]
    pub values: &'a mut [Vec3],
}

impl<'a> Forces<'a> {
    /// For hosts.
    #[doc(hidden)]
    pub fn new(labels: &'a [ForceLabel], values: &'a mut [Vec3]) -> Self {
        Forces { labels, values }
    }

    /// For hosts: how many vectors these labels need for each body.
    #[doc(hidden)]
    pub fn rows(labels: &[ForceLabel]) -> usize {
        labels.len() * if labels.iter().any(|label| label.depends.on(Depends::ROTATION)) { 2 } else { 1 }
    }

    /// The forces of one label, in the order of [`Scene::moving`]. They start at zero.
    /// Panics unless [`Info::force`] declared the label.
    #[track_caller]
    pub fn labelled(&mut self, label: &str) -> &mut [Vec3] {
        self.row(self.row_of(label))
    }

    /// The torques of one label about each body's centre, in N·m, in the same order. A force F at the arm r
    /// from the centre has the torque r × F. Panics unless the label depends on [`Depends::ROTATION`].
    #[track_caller]
    pub fn torques(&mut self, label: &str) -> &mut [Vec3] {
        let row = self.row_of(label);
        let may_turn = self.labels[row].depends.on(Depends::ROTATION);
        assert!(may_turn, "`{label}` has no torque: declare it in `info` with `Depends::ROTATION`");
        self.row(self.labels.len() + row)
    }

    #[track_caller]
    fn row_of(&self, label: &str) -> usize {
        let Some(row) = self.labels.iter().position(|known| known.name == label) else {
            panic!("there is no force `{label}`: declare it in `info`");
        };
        row
    }

    fn row(&mut self, row: usize) -> &mut [Vec3] {
        let bodies = self.values.len() / Forces::rows(self.labels);
        &mut self.values[row * bodies..][..bodies]
    }
}
