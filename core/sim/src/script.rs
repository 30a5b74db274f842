//! The motions and curves that a run prescribes, for its bodies and joints as they are now laid out.

use std::sync::Arc;

use forcelab_labfile::Curve;
use forcelab_labfile::formula::Function;
use forcelab_sdk::hosting::{Driven, Script};
use forcelab_sdk::{Body, Rotation, Vec3};

/// How one driven body moves.
pub struct Drive {
    /// The body at the time `since`. It turns steadily from then on, and moves so too unless it has a `motion`.
    pub body: Body,
    pub since: f64,
    /// A place, and the formulas of time that are added to it.
    pub motion: Option<(Vec3, Arc<[Function; 3]>)>,
}

#[derive(Default)]
pub struct Prescription {
    /// The index of each driven body, and how it moves.
    pub driven: Vec<usize>,
    pub drives: Vec<Drive>,
    /// One for each joint.
    pub motors: Vec<Option<Arc<Function>>>,
    pub curves: Vec<Option<Arc<Curve>>>,
}

impl Script for Prescription {
    fn driven(&self) -> &[usize] {
        &self.driven
    }

    fn motion(&self, body: usize, time: f64) -> Driven {
        let Drive { body, since, motion } = &self.drives[self.driven.partition_point(|&other| other < body)];
        let [position, velocity, acceleration] = match motion {
            Some((place, formulas)) => {
                let values = formulas.each_ref().map(|formula| formula.at(time));
                let of = |order: usize| Vec3::from_fn(|axis, _| values[axis][order]);
                [place + of(0), of(1), of(2)]
            }
            None => [body.position + body.velocity * (time - since), body.velocity, Vec3::zeros()],
        };
        let rotation = Rotation::from_scaled_axis(body.spin * (time - since)) * body.rotation;
        Driven { position, rotation, velocity, spin: body.spin, acceleration }
    }

    fn motor(&self, joint: usize, time: f64) -> [f64; 2] {
        let [rate, acceleration, _] =
            self.motors.get(joint).and_then(Option::as_ref).map_or([0.0; 3], |motor| motor.at(time));
        [rate, acceleration]
    }

    fn curve(&self, joint: usize, s: f64) -> [Vec3; 3] {
        self.curves.get(joint).and_then(Option::as_ref).map_or(Default::default(), |curve| curve.at(s))
    }
}

/// A store's script, once it has been made. It follows from the rest of the store, so it is neither saved nor
/// compared.
#[derive(Clone, Default)]
pub struct Prescribed(pub Option<Arc<dyn Script>>);

impl PartialEq for Prescribed {
    fn eq(&self, _: &Prescribed) -> bool {
        true
    }
}

impl std::fmt::Debug for Prescribed {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("Prescribed")
    }
}
