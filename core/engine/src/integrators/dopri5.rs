//! The Dormand–Prince method (J. Dormand and P. Prince, *J. Comput. Appl. Math.* 6, 19, 1980).

use forcelab_sdk::{Info, Integrator, Parameter, Params, State, System, Vector};

use super::adaptive;

/// How each stage is made from the slopes before it. The last is the fifth-order result.
const STAGES: [&[f64]; 6] = [
    &[1.0 / 5.0],
    &[3.0 / 40.0, 9.0 / 40.0],
    &[44.0 / 45.0, -56.0 / 15.0, 32.0 / 9.0],
    &[19372.0 / 6561.0, -25360.0 / 2187.0, 64448.0 / 6561.0, -212.0 / 729.0],
    &[9017.0 / 3168.0, -355.0 / 33.0, 46732.0 / 5247.0, 49.0 / 176.0, -5103.0 / 18656.0],
    &[35.0 / 384.0, 0.0, 500.0 / 1113.0, 125.0 / 192.0, -2187.0 / 6784.0, 11.0 / 84.0],
];

/// The fifth-order result less a fourth-order one.
const ERROR: [f64; 7] =
    [71.0 / 57600.0, 0.0, -71.0 / 16695.0, 71.0 / 1920.0, -17253.0 / 339200.0, 22.0 / 525.0, -1.0 / 40.0];

/// A Runge–Kutta method whose seven slopes give two results, of fifth and fourth order. Their
/// difference measures the error, so it takes short steps only where the motion needs them.
#[derive(Default)]
pub struct Dopri5 {
    tolerance: f64,
}

impl Integrator for Dopri5 {
    fn info(&self) -> Info {
        Info::new("dopri5")
            .title("Dormand–Prince 5")
            .summary("Fifth order. It divides each step until its error is under a tolerance.")
            .parameter(
                Parameter::number("tolerance", 1e-9, 1e-14..=0.1)
                    .help("The error allowed in one step, as a fraction of the fastest speed."),
            )
    }

    fn configure(&mut self, params: &Params) {
        self.tolerance = params.number("tolerance");
    }

    // ANCHOR: step
    fn step(&self, system: &mut System, state: &mut State, dt: f64) {
        adaptive::cover(state, dt, 4.0, |start @ State { t, x, v }, h| {
            let (mut velocities, mut accelerations) = (vec![v.clone()], vec![system.acceleration(*t, x, v)]);
            let (mut stage, mut change) = (start.clone(), <[Vector; 2]>::default());
            for weights in STAGES {
                stage.t = t + h * weights.iter().sum::<f64>();
                change = [mix(weights, &velocities) * h, mix(weights, &accelerations) * h];
                (stage.x, stage.v) = (x + &change[0], v + &change[1]);
                accelerations.push(system.acceleration(stage.t, &stage.x, &stage.v));
                velocities.push(stage.v.clone());
            }
            // Both errors are speeds, so no unit of length or time is built in.
            let error = mix(&ERROR, &velocities).amax() + (mix(&ERROR, &accelerations) * h).amax();
            let allowed = self.tolerance * v.amax().max(stage.v.amax()) + f64::EPSILON * x.amax() / dt.abs();
            (change, if error == 0.0 { 0.0 } else { error / allowed })
        });
    }
    // ANCHOR_END: step
}

fn mix(weights: &[f64], slopes: &[Vector]) -> Vector {
    weights
        .iter()
        .zip(slopes)
        .fold(Vector::zeros(slopes[0].len()), |sum, (weight, slope)| sum + slope * *weight)
}
