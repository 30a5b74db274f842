//! The exact motion round one fixed mass, in universal variables (K. Stumpff, *Himmelsmechanik*, 1959).
//!
//! With μ = G·M, ds = dt/r and β = 2μ/r − v², every conic obeys one Kepler equation:
//!
//! ```text
//! t = r₀·s + η·G₂(s) + ζ·G₃(s)        η = x₀·v₀        ζ = μ − β·r₀
//! ```
//!
//! Here G₀ = cos(√β·s), and each further G is the integral of the last. The slope dt/ds is the distance r.

use std::f64::consts::TAU;

use forcelab_sdk::Vec3;

/// A correction that is this small beside s leaves an error of its cube, which is rounding.
const SETTLED: f64 = 4e-6;

/// Bisection alone would find s in fewer rounds than this.
const MOST_ROUNDS: usize = 200;

/// Moves a body at `x` with the velocity `v` along its conic for a time `h`, which is not negative.
/// One that falls straight into the centre has no motion after that, and becomes NaN.
#[inline]
pub fn drift(x: &mut Vec3, v: &mut Vec3, mu: f64, mut h: f64) {
    let (r0, eta) = (x.norm(), x.dot(v));
    let nearness = 1.0 / r0;
    let beta = 2.0 * mu * nearness - v.norm_squared();
    let zeta = mu - beta * r0;
    // An ellipse has the period 2π·μ/β^(3/2), and whole periods change nothing.
    let goes_round = h * h * beta.powi(3) > (TAU * mu).powi(2);
    if goes_round {
        h %= TAU * mu / (beta * beta.sqrt());
    }

    // The first guess inverts the equation's Taylor series, if the step is short enough for that.
    let plain = h * nearness;
    let (a, b) = (eta * nearness * plain / 2.0, zeta * nearness * plain * plain * (1.0 / 6.0));
    let mut s = if a.abs() + b.abs() < 0.3 { plain * (1.0 - a + 2.0 * a * a - b) } else { plain };

    // Halley's method, which gives way to bisection whenever it leaves its bracket or is slow.
    let (mut low, mut high, mut last, mut found) = (0.0, f64::INFINITY, f64::INFINITY, [f64::NAN; 3]);
    for _ in 0..MOST_ROUNDS {
        let [g0, g1, g2, g3] = g_functions(beta, s);
        let miss = r0 * s + eta * g2 + zeta * g3 - h;
        let (slope, bend) = (r0 + eta * g1 + zeta * g2, eta * g0 + zeta * g1);
        let d = -miss * slope / (slope * slope - miss * bend / 2.0);
        let is_small = |size: f64| size.abs() <= SETTLED * SETTLED;
        if d.abs() <= SETTLED * s && miss.abs() <= 2.0 * SETTLED * s * slope && is_small(beta * d * d) {
            let half = d / 2.0;
            found = [g1 + d * (g0 - beta * g1 * half), g2 + d * (g1 + g0 * half), g3 + d * (g2 + g1 * half)];
            break;
        }
        *(if miss < 0.0 { &mut low } else { &mut high }) = s;
        let is_sound = low < s + d && s + d < high && d.abs() < last / 2.0;
        let next = if is_sound { s + d } else { f64::min((low + high) / 2.0, 2.0 * s) };
        (last, s) = ((next - s).abs(), next);
    }

    // On a straight line the distance is the square of r₀·G₀ + η·G₁ at s/2, over r₀.
    if x.cross(v).norm_squared() <= f64::EPSILON.powi(2) * mu * r0 {
        let [g0, g1, ..] = g_functions(beta, s / 2.0);
        if goes_round || r0 * g0 + eta * g1 < 0.0 {
            found = [f64::NAN; 3];
        }
    }

    // Gauss's functions f and g give the new state from the old.
    let [g1, g2, g3] = found;
    let pull = mu / (r0 + eta * g1 + zeta * g2);
    let change = *x * (-mu * g2 * nearness) + *v * (h - mu * g3);
    *v += *x * (-pull * g1 * nearness) + *v * (-pull * g2);
    *x += change;
}

/// G₀ to G₃. Each is sⁿ times Stumpff's function cₙ of z = β·s². The series is summed for a small z, and the
/// formulas for twice an angle then give the rest.
#[inline]
fn g_functions(beta: f64, s: f64) -> [f64; 4] {
    const C2: [f64; 6] = [2.0, 24.0, 720.0, 40_320.0, 3_628_800.0, 479_001_600.0];
    const C3: [f64; 6] = [6.0, 120.0, 5_040.0, 362_880.0, 39_916_800.0, 6_227_020_800.0];
    let (mut z, mut quarterings) = (beta * s * s, 0);
    while z.abs() > 0.1 && z.is_finite() {
        (z, quarterings) = (z / 4.0, quarterings + 1);
    }
    let series = |factorials: [f64; 6]| factorials.iter().rev().fold(0.0, |sum, n| 1.0 / n - z * sum);
    let (mut c2, mut c3) = (series(C2), series(C3));
    let (mut c0, mut c1) = (1.0 - z * c2, 1.0 - z * c3);
    for _ in 0..quarterings {
        z *= 4.0;
        (c1, c2, c3) = (c0 * c1, c1 * c1 / 2.0, (c2 + c0 * c3) / 4.0);
        c0 = 1.0 - z * c2;
    }
    [c0, s * c1, s * s * c2, s * s * s * c3]
}

#[cfg(test)]
mod tests {
    use forcelab_sdk::vec3;

    use super::*;

    /// The time since periapsis and the place, on a conic with μ = 1 and |a| = 1, from its anomaly.
    fn conic(e: f64, anomaly: f64) -> (f64, Vec3) {
        let across = (1.0 - e * e).abs().sqrt();
        match e < 1.0 {
            true => (anomaly - e * anomaly.sin(), vec3(anomaly.cos() - e, across * anomaly.sin(), 0.0)),
            false => (e * anomaly.sinh() - anomaly, vec3(e - anomaly.cosh(), across * anomaly.sinh(), 0.0)),
        }
    }

    #[test]
    fn drifts_of_any_length_follow_ellipses_and_hyperbolas() {
        for e in [0.0, 0.05, 0.5, 0.9, 0.999, 1.001, 1.5, 30.0_f64] {
            let periapsis = (1.0 - e).abs();
            let longest = if e < 1.0 { 100.0 } else { 12.0 };
            for [first, second] in [[0.0, 1e-6], [0.01, 0.1], [1.0, 3.0], [3.0, TAU], [2.0, longest]] {
                let (mut x, mut v) = (Vec3::x() * periapsis, Vec3::y() * ((1.0 + e) / periapsis).sqrt());
                let [(early, _), (late, place)] = [first, second].map(|anomaly| conic(e, anomaly));
                drift(&mut x, &mut v, 1.0, early);
                drift(&mut x, &mut v, 1.0, late - early);
                // The energy is the difference of two terms of the size 1/periapsis.
                let allowed = 1e-13 * (1.0 + late) * v.norm().max(1.0) / periapsis.min(1.0);
                assert!((x - place).norm() < allowed, "e = {e}, anomaly {second}: {x:?} for {place:?}");
            }
        }
    }

    #[test]
    fn parabola_obeys_barkers_equation() {
        // With periapsis 1 and μ = 2, t = D + D³/3, where D is the tangent of half the true anomaly.
        let (mut x, mut v) = (Vec3::x(), Vec3::y() * 2.0);
        drift(&mut x, &mut v, 2.0, 3.0 + 9.0);
        assert!((x - vec3(1.0 - 9.0, 6.0, 0.0)).norm() < 1e-13, "{x:?}");
    }
}
