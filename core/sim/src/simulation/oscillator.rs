//! What a solver's step does to a damped oscillator, which is the test problem of linear stability.

use forcelab_sdk::{Body, Depends, Force, Forces, Info, Params, Scene, Vec3};
use forcelab_wording::problem;
use nalgebra::Matrix2;

use super::solver::Solver;
use crate::field::Field;
use crate::store::Store;
use crate::{Catalog, Failure};

/// A solver that remembers earlier steps is followed for twice this many, so that its start dies away.
const SETTLING: i32 = 32;

/// Its growth is then known only to about this fraction, and is given the benefit of the doubt.
const DOUBT: f64 = 0.01;

/// A mass of 1 kg with ẍ = 2α·ẋ − (α² + ω²)·x, whose motion is exp((α ± iω)·t).
struct Oscillator([f64; 2]);

impl Force for Oscillator {
    fn info(&self) -> Info {
        Info::new("oscillator").force("spring", Depends::POSITION | Depends::VELOCITY)
    }

    fn forces(&self, scene: &Scene, forces: &mut Forces) {
        let ([alpha, omega], body) = (self.0, &scene.moving()[0]);
        forces.labelled("spring")[0] +=
            2.0 * alpha * body.velocity - (alpha * alpha + omega * omega) * body.position;
    }
}

/// The factor by which each step of a `solver` multiplies the motion exp(λ·t), where λ·dt has the real and
/// imaginary parts `z`. It is the spectral radius of the step's matrix, and is infinite where the step fails.
pub fn growth_in_a_step(catalog: &Catalog, solver: &str, z: [f64; 2]) -> Result<f64, Failure> {
    let mut solver = Solver::new(catalog, solver)?;
    if solver.info.is_planetary {
        return Err(Failure::Input(problem!(solver_needs_gravitation, solver = solver.info.name)));
    }
    let (mut store, mut field, mut time) = (Store::default(), Field::default(), 0.0);
    field.add(Box::new(Oscillator(z)), Params::default());
    // The motions along x and y are apart, so each gives one column of the matrix.
    store.add("mass", Body::point().at(Vec3::x()).with_velocity(Vec3::y()));
    let mut after = |steps: i32| {
        while time < f64::from(steps) {
            let outcome = solver.step(time, 1.0, &mut store, &field);
            catalog.faults().check()?;
            outcome?;
            time += 1.0;
        }
        let Body { position, velocity, .. } = store.bodies[0];
        Ok::<_, Failure>(Matrix2::new(position.x, position.y, velocity.x, velocity.y))
    };
    let (one, two) = (after(1)?, after(2)?);
    let growth = match (two - one * one).norm() > 1e-6 * one.norm_squared() {
        false => spectral_radius(one),
        true => {
            let (early, late) = (spectral_radius(after(SETTLING)?), spectral_radius(after(2 * SETTLING)?));
            let ratio = if late == 0.0 { 0.0 } else { late / early };
            forcelab_sdk::libm::pow(ratio, 1.0 / f64::from(SETTLING)) / (1.0 + DOUBT)
        }
    };
    Ok(if growth.is_nan() { f64::INFINITY } else { growth })
}

/// The larger of the sizes of the two eigenvalues.
fn spectral_radius(matrix: Matrix2<f64>) -> f64 {
    let (mean, determinant) = (matrix.trace() / 2.0, matrix.determinant());
    match mean * mean - determinant {
        ..0.0 => determinant.sqrt(),
        discriminant => mean.abs() + discriminant.sqrt(),
    }
}
