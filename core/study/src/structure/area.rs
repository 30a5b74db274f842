//! Follows the edge of a patch of the pendulum's phase space. By Liouville's theorem the true motion keeps the
//! patch's area, and so does a *symplectic* method at any step.

use std::f64::consts::{PI, TAU};

use forcelab_sdk::libm::{cos, sin};
use forcelab_session::{Between, Ending, Launcher};
use forcelab_sim::{Failure, Frame, SolverChoice};
use forcelab_wording::text;

use super::pendulum;
use crate::picture::{Curve, Picture, Scale, Style};

/// The edge is followed at this many points.
const POINTS: usize = 128;

/// The patch starts as a disc with this centre and radius.
const CENTER: [f64; 2] = [0.0, 1.0];
const RADIUS: f64 = 0.35;

/// It is seen at these times, in s.
pub const TIMES: [f64; 4] = [0.0, 1.75, 3.5, 5.25];

/// A patch's edge at each of the times, as positions and velocities.
#[derive(Clone, Debug)]
pub struct Patch(Vec<Vec<[f64; 2]>>);

impl Patch {
    pub(super) async fn of(launcher: &Launcher, solver: &SolverChoice) -> Result<Patch, Failure> {
        let angles = (0..POINTS).map(|point| TAU * point as f64 / POINTS as f64);
        let edge: Vec<_> =
            angles.map(|angle| [CENTER[0] + RADIUS * cos(angle), CENTER[1] + RADIUS * sin(angle)]).collect();
        let (mut worker, mut edges) = (launcher.start()?, Vec::new());
        worker.open(&pendulum::launch(&edge, solver)).await?;
        let mut note = |frame: Frame| {
            edges.push(frame.moving.iter().map(|view| [view.body.position.x, view.body.velocity.x]).collect())
        };
        worker.run_with(Vec::new(), TIMES[3], Ending::Before, Between::At(TIMES.into()), &mut note).await?;
        Ok(Patch(edges))
    }

    /// Its last area over its first.
    pub fn area_ratio(&self) -> f64 {
        self.0.last().map_or(f64::NAN, |edge| area(edge) / (PI * RADIUS * RADIUS))
    }
}

/// The area within a smooth closed curve, from points at even spaces of its parameter. Each of its harmonics is an
/// ellipse, and their areas add up. A polygon through the points would be too small by a part in a thousand.
fn area(edge: &[[f64; 2]]) -> f64 {
    let count = edge.len() as f64;
    let ellipse = |harmonic: f64| {
        let part = |axis: usize, wave: fn(f64) -> f64| {
            let terms = edge
                .iter()
                .enumerate()
                .map(|(n, point)| point[axis] * wave(harmonic * TAU * n as f64 / count));
            2.0 * terms.sum::<f64>() / count
        };
        PI * harmonic * (part(0, cos) * part(1, sin) - part(0, sin) * part(1, cos))
    };
    (1..edge.len() / 2).map(|harmonic| ellipse(harmonic as f64)).sum()
}

/// Some patches at each time. Each comes with the index of its solver, but for the true one.
pub fn picture<'a>(patches: impl Iterator<Item = (Option<usize>, &'a Patch)>) -> Picture {
    let curves = patches.flat_map(|(solver, patch)| {
        patch.0.iter().map(move |edge| Curve {
            solver,
            points: edge.iter().chain(edge.first()).copied().collect(),
            style: Style::Line,
        })
    });
    let axis = |title: &str, half: f64| Scale::linear(title.into(), Some([-half, half]));
    Picture {
        title: text!(chart_patch),
        axes: [axis("x (m)", 3.0), axis("v (m/s)", 2.1)],
        curves: curves.collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn disc_that_is_sheared_along_a_curve_keeps_its_area() {
        let point = |angle: f64| [angle.cos() + 3.0 * (2.0 * angle.sin()).cos(), angle.sin()];
        let edge: Vec<_> = (0..64).map(|n| point(TAU * f64::from(n) / 64.0)).collect();
        assert!((area(&edge) - PI).abs() < 1e-13);
    }
}
