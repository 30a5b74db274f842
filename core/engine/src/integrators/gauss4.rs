//! Gauss collocation with two nodes (P. Hammer and J. Hollingsworth, *Math. Comp.* 9, 92, 1955).

use forcelab_sdk::{Info, Integrator, State, System, Vector};

use crate::implicit::{newton, or_warn};

/// Finds the parabola that has the right slope at the two instants cᵢ = ½ ∓ √3/6 of the step:
///
/// ```text
/// vᵢ = v + dt·Σⱼ Aᵢⱼ·aⱼ        A = ( ¼          ¼ − √3/6 )
/// xᵢ = x + dt·Σⱼ Aᵢⱼ·vⱼ            ( ¼ + √3/6   ¼        )
/// ```
///
/// It has all the virtues of the implicit midpoint rule, and is fourth order.
pub struct Gauss4;

impl Integrator for Gauss4 {
    fn info(&self) -> Info {
        Info::new("gauss4")
            .title("Gauss 4")
            .summary("Fourth order, implicit and symplectic. Its energy does not drift.")
    }

    // ANCHOR: step
    fn step(&self, system: &mut System, state: &mut State, dt: f64) {
        let (State { t, x, v }, root) = (&*state, 3_f64.sqrt());
        let rows = [[0.25, 0.25 - root / 6.0], [0.25 + root / 6.0, 0.25]];
        let change =
            |i: usize, slopes: &[Vector; 2]| (&slopes[0] * rows[i][0] + &slopes[1] * rows[i][1]) * dt;
        // The unknowns are the two velocities, one after the other.
        let split = |both: &Vector| [0, 1].map(|i| both.rows(i * v.len(), v.len()).into_owned());
        let join = |[a, b]: [Vector; 2]| Vector::from_iterator(2 * v.len(), a.iter().chain(&b).copied());
        let miss = |both: &Vector| {
            let velocities = split(both);
            let accelerations = [0, 1].map(|i| {
                let time = t + (rows[i][0] + rows[i][1]) * dt;
                system.acceleration(time, &(x + change(i, &velocities)), &velocities[i])
            });
            join([0, 1].map(|i| &velocities[i] - v - change(i, &accelerations)))
        };
        let solution = newton(join([v.clone(), v.clone()]), f64::EPSILON * x.amax() / dt.abs(), miss);
        let [v1, v2] = split(&or_warn(solution, system));
        state.x += (&v1 + &v2) * (dt / 2.0);
        // This is (a₁ + a₂)·dt/2, with no further evaluation.
        state.v += (v2 - v1) * root;
        state.t += dt;
    }
    // ANCHOR_END: step
}
