//! Gauss–Legendre collocation (J. Butcher, *Math. Comp.* 18, 50, 1964), with its step chosen as
//! in IAS15 (H. Rein and D. Spiegel, *MNRAS* 446, 1424, 2015).

use std::sync::LazyLock;

use forcelab_sdk::nalgebra::{SMatrix, SVector};
use forcelab_sdk::{Info, Integrator, Parameter, Params, State, System, Vector, libm};

use super::adaptive;

const NODES: usize = 8;

/// A number for each of the instants.
type Nodal = SVector<f64, NODES>;

/// Finds the one polynomial path that obeys ẍ = a at eight instants of the step:
///
/// ```text
/// vᵢ = v + h·Σⱼ Aᵢⱼ·aⱼ        xᵢ = x + h·Σⱼ Aᵢⱼ·vⱼ        aᵢ = a(tᵢ, xᵢ, vᵢ)
/// ```
///
/// With the instants of Gauss's quadrature this is of order 16. It shortens its step until the
/// error is down to rounding, so the other solvers can be held against it.
#[derive(Default)]
pub struct Reference {
    /// How large the last term of the acceleration's polynomial may be beside the whole. The
    /// error of the step is then below the square of this.
    smallness: f64,
    /// How many of the last bits of each velocity are rounded away after a step.
    dropped: u32,
}

impl Integrator for Reference {
    fn info(&self) -> Info {
        Info::new("reference")
            .title("Reference")
            .summary("Order 16 and adaptive: free flight to near rounding error.")
            .parameter(
                Parameter::number("tolerance", 1e-15, 1e-16..=1e-4)
                    .help("A bound on one step's relative error."),
            )
            .parameter(
                Parameter::integer("bits", 53, 24..=53).help(
                    "How many bits of each velocity a step keeps. Fewer show how much rounding matters.",
                ),
            )
    }

    fn configure(&mut self, params: &Params) {
        self.smallness = params.number("tolerance").sqrt();
        self.dropped = f64::MANTISSA_DIGITS - params.integer("bits") as u32;
    }

    // ANCHOR: step
    fn step(&self, system: &mut System, state: &mut State, dt: f64) {
        let Tableau { nodes, weights, integrals, double_integrals, last_term } = &*TABLEAU;
        adaptive::cover(state, dt, (NODES - 1) as f64, |State { t, x, v }, h| {
            // The first acceleration is integrated exactly, so that the rounding of the tableau
            // touches only the rest. That has a value for each coordinate and instant, and starts at zero.
            let first = system.acceleration(*t, x, v);
            let mut rest = vec![Nodal::zeros(); x.len()];
            let (mut x_there, mut v_there) = (x.clone(), v.clone());
            let (mut change, rounding) = (f64::INFINITY, f64::EPSILON * first.amax());
            for _ in 0..40 {
                let last_change = std::mem::take(&mut change);
                for (i, &c) in nodes.iter().enumerate() {
                    for (row, rest) in rest.iter().enumerate() {
                        v_there[row] = v[row] + h * (c * first[row] + rest.dot(&integrals.column(i)));
                        let bend = c * c / 2.0 * first[row] + rest.dot(&double_integrals.column(i));
                        x_there[row] = x[row] + h * (c * v[row] + h * bend);
                    }
                    let there = system.acceleration(t + c * h, &x_there, &v_there);
                    for (row, rest) in rest.iter_mut().enumerate() {
                        let better = there[row] - first[row];
                        change = change.max((better - std::mem::replace(&mut rest[i], better)).abs());
                    }
                }
                if change <= rounding || change >= last_change {
                    break;
                }
            }

            let summed = |weights: Nodal| Vector::from_fn(x.len(), |row, _| rest[row].dot(&weights));
            let dv = (&first + summed(*weights)) * h;
            let dx = (v + (&first / 2.0 + summed(integrals * weights)) * h) * h;
            // A search that did not settle counts as error too, and rounding does not.
            let error = summed(*last_term).amax() + change / self.smallness.sqrt();
            let largest = rest
                .iter()
                .zip(&first)
                .map(|(rest, first)| rest.add_scalar(*first).amax())
                .fold(0.0, f64::max);
            let allowed = self.smallness * largest + f64::EPSILON * x.amax() / (h * h);
            ([dx, dv], if error == 0.0 { 0.0 } else { error / allowed })
        });
        state.v.apply(|part| *part = round_off(*part, self.dropped));
    }
    // ANCHOR_END: step
}

/// The nearest number whose last bits are zero, by Veltkamp's splitting.
fn round_off(value: f64, bits: u32) -> f64 {
    let scaled = value * f64::from((1 << bits) + 1);
    if bits == 0 { value } else { scaled - (scaled - value) }
}

struct Tableau {
    /// The instants, as fractions of the step.
    nodes: Nodal,
    /// Gauss's weights: these integrate over the whole step.
    weights: Nodal,
    /// The transpose of A: column i integrates as far as instant i.
    integrals: SMatrix<f64, NODES, NODES>,
    /// The same for A², which integrates twice.
    double_integrals: SMatrix<f64, NODES, NODES>,
    /// Picks out the coefficient of the highest Legendre polynomial.
    last_term: Nodal,
}

/// Pₙ(z), by Bonnet's recursion.
fn legendre(n: usize, z: f64) -> f64 {
    (0..n)
        .fold((0.0, 1.0), |(before, last), k| {
            (last, ((2 * k + 1) as f64 * z * last - k as f64 * before) / (k + 1) as f64)
        })
        .1
}

static TABLEAU: LazyLock<Tableau> = LazyLock::new(|| {
    let n = NODES as f64;
    let slope = |z: f64| n * (legendre(NODES - 1, z) - z * legendre(NODES, z)) / (1.0 - z * z);
    // The nodes are the zeros of Pₙ, which Newton's method finds from a cosine.
    let zeros = Nodal::from_fn(|i, _| {
        let guess = -libm::cos(std::f64::consts::PI * (i as f64 + 0.75) / (n + 0.5));
        (0..8).fold(guess, |z, _| z - legendre(NODES, z) / slope(z))
    });
    let mut nodes = zeros.map(|z| (1.0 + z) / 2.0);
    let mut weights = zeros.map(|z| 1.0 / ((1.0 - z * z) * slope(z).powi(2)));
    // A tableau that is lopsided by one bit acts as a faint drag. So the first half mirrors the second exactly,
    // and the weights are rounded so that their sum is exactly 1.
    weights.apply(|weight| *weight = (*weight + 0.5) - 0.5);
    weights[NODES / 2] = 0.5 - weights.iter().skip(NODES / 2 + 1).sum::<f64>();
    for i in 0..NODES / 2 {
        (nodes[i], weights[i]) = (1.0 - nodes[NODES - 1 - i], weights[NODES - 1 - i]);
    }
    // The polynomial that is 1 at node j and 0 at the others.
    let basis = |j: usize, s: f64| {
        (0..NODES).filter(|&k| k != j).map(|k| (s - nodes[k]) / (nodes[j] - nodes[k])).product::<f64>()
    };
    let integrals = SMatrix::<f64, NODES, NODES>::from_fn(|j, i| {
        nodes[i] * (0..NODES).map(|k| weights[k] * basis(j, nodes[i] * nodes[k])).sum::<f64>()
    });
    let last_term = weights.zip_map(&zeros, |weight, z| (2.0 * n - 1.0) * weight * legendre(NODES - 1, z));
    Tableau { nodes, weights, double_integrals: integrals * integrals, integrals, last_term }
});
