//! Coulomb's friction on a flat patch of contact.
//!
//! The patch bears a normal impulse N, whose moment is zero about the *centre of pressure* c.
//! Friction is an impulse F at c, and a twist τ about the normal. Sliding alone gives |F| = μ·N.
//! Spinning alone gives |τ| = μ·N·r, where r is the mean distance of the pressure from c. A patch
//! that does both shares its friction between them, very nearly on the ellipsoid
//!
//! ```text
//! |F|² + (τ/r)² ≤ (μ·N)²
//! ```
//!
//! (the *limit surface*: R. Howe and M. Cutkosky, *Int. J. Robot. Res.* 15, 557, 1996). So the three
//! numbers p = (F₁, F₂, τ/r) lie in a ball. Inside the ball the patch sticks. On its surface the patch
//! slips, and p is opposite to the slip s = (u₁, u₂, r·ω), where u is the velocity at c.

use std::ops::Range;

use arrayvec::ArrayVec;
use forcelab_sdk::nalgebra::{Matrix3, Vector2};
use forcelab_sdk::{Vec3, libm};

use super::row::{Row, SolverBody};

/// A place in a patch, measured from its middle along its two tangents.
pub type Offset = Vector2<f64>;

/// How the normal impulse is spread over a patch.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pressure {
    /// N, the whole normal impulse.
    pub total: f64,
    /// c, the centre of pressure.
    pub center: Offset,
    /// r, the mean distance of the pressure from c.
    pub radius: f64,
}

impl Pressure {
    /// From the impulse at each corner of a patch that has this [`evenness`].
    #[inline]
    pub fn new(corners: impl Iterator<Item = (Offset, f64)>, evenness: f64) -> Pressure {
        let (mut total, mut moment, mut second_moment) = (0.0, Offset::zeros(), 0.0);
        for (offset, impulse) in corners {
            total += impulse;
            moment += offset * impulse;
            second_moment += offset.norm_squared() * impulse;
        }
        if total <= 0.0 {
            return Pressure::default();
        }
        let center = moment / total;
        let radius = evenness * (second_moment / total - center.norm_squared()).max(0.0);
        Pressure { total, center, radius }
    }

    /// The matrix T that turns sliding and spinning at the patch's middle into s. Its transpose
    /// turns p into the impulse and the twist at the middle.
    #[inline]
    pub fn transform(&self) -> Matrix3<f64> {
        Matrix3::new(1.0, 0.0, -self.center.y, 0.0, 1.0, self.center.x, 0.0, 0.0, self.radius)
    }
}

/// The solver puts the load on the corners of a patch, but a real load is spread over its area.
/// This is the mean distance of that area from the middle, over the corners' mean square distance. Times
/// the variance of the load it gives r, which is exact for an even load and shrinks to zero as the load
/// moves onto one corner.
pub fn evenness(corners: &[Offset]) -> f64 {
    let mean_square = corners.iter().map(Offset::norm_squared).sum::<f64>() / corners.len() as f64;
    // This grows with the angle, and costs no arctangent.
    let bearing = |corner: &Offset| (1.0 - corner.x / corner.abs().sum()).copysign(corner.y);
    let mut outline: ArrayVec<(f64, Offset), 8> =
        corners.iter().map(|corner| (bearing(corner), *corner)).collect();
    outline.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));

    // Over a triangle of height d whose base runs from s₀ to s₁, ∫ρ·dA = d/6·[s·ρ + d²·ln(s + ρ)].
    let (mut area, mut integral) = (0.0, 0.0);
    for (index, (_, from)) in outline.iter().enumerate() {
        let to = outline[(index + 1) % outline.len()].1;
        let (length, near, far) = ((to - from).norm(), from.norm(), to.norm());
        let (d, s) = (from.perp(&to) / length, from.dot(&(to - from)) / length);
        if near + far > length * (1.0 + 1e-12) && length > 0.0 {
            let logarithm = libm::log((near + far + length) / (near + far - length));
            area += d * length / 2.0;
            integral += d / 6.0 * ((s + length) * far - s * near + d * d * logarithm);
        }
    }
    if area > 1e-6 * mean_square { integral / area / mean_square } else { evenness_of_line(mean_square) }
}

/// The [`evenness`] of a line, whose mean distance from its middle is half that of its ends.
#[inline]
pub fn evenness_of_line(mean_square: f64) -> f64 {
    if mean_square > 0.0 { 0.5 / mean_square.sqrt() } else { 0.0 }
}

/// The friction of one patch.
#[derive(Clone, Debug)]
pub struct Friction {
    /// The patch's normal rows, among the problem's rows.
    pub normals: Range<usize>,
    /// Where each of the normal rows acts.
    pub corners: ArrayVec<Offset, 8>,
    pub evenness: f64,
    /// μ, the coefficient of friction.
    pub coefficient: f64,
    /// At the patch's middle: along each tangent, and about the normal.
    pub rows: [Row; 3],
    /// J·M⁻¹·Jᵀ of those rows.
    pub response: Matrix3<f64>,
    /// p = (F₁, F₂, τ/r), the impulse of friction at the centre of pressure.
    pub impulse: Vec3,
}

impl Friction {
    pub fn pressure(&self, rows: &[Row]) -> Pressure {
        let impulses = rows[self.normals.clone()].iter().map(|row| row.impulse);
        Pressure::new(self.corners.iter().copied().zip(impulses), self.evenness)
    }

    /// s = (u₁, u₂, r·ω), the slip at the centre of pressure.
    pub fn slip(&self, bodies: &[SolverBody], pressure: &Pressure) -> Vec3 {
        pressure.transform() * Vec3::from(self.rows.each_ref().map(|row| row.rate(bodies) - row.bias))
    }

    /// An effective mass for p. It has to be one number for all three directions, or friction would
    /// not end up opposite to the slip. It is small enough for the direction that gives way most easily.
    pub fn effective_mass(&self, pressure: &Pressure) -> f64 {
        let transform = pressure.transform();
        let responses = (transform * self.response).component_mul(&transform).column_sum();
        1.0 / responses.max().max(responses.sum() / 2.0)
    }

    // ANCHOR: friction
    /// The p that would stop the slip, cut down to the limit surface.
    pub fn wanted_impulse(&self, bodies: &[SolverBody], pressure: &Pressure) -> Vec3 {
        let to_stick = self.impulse - self.slip(bodies, pressure) * self.effective_mass(pressure);
        to_stick.cap_magnitude(self.coefficient * pressure.total)
    }
    // ANCHOR_END: friction

    /// Replaces p, and changes the velocities to match.
    pub fn set_impulse(&mut self, bodies: &mut [SolverBody], pressure: &Pressure, impulse: Vec3) {
        self.impulse = impulse;
        for (row, impulse) in self.rows.iter_mut().zip(&pressure.transform().tr_mul(&impulse)) {
            row.set_impulse(bodies, *impulse);
        }
    }

    /// How far the patch is from obeying the law, as a speed.
    pub fn residual(&self, bodies: &[SolverBody], pressure: &Pressure) -> f64 {
        let change = self.wanted_impulse(bodies, pressure) - self.impulse;
        // The pressure may have moved since the twist was applied.
        let twist = pressure.transform().tr_mul(&self.impulse).z - self.rows[2].impulse;
        let reach = self.corners.iter().map(Offset::amax).fold(0.0, f64::max);
        (change.norm() / self.effective_mass(pressure)).max(twist.abs() * self.response.m33 * reach)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The mean distance of a rectangle's area from its middle, by adding up small cells.
    fn mean_distance(half: Offset) -> f64 {
        let cell = |n: i32| Offset::new(f64::from(n % 400) + 0.5, f64::from(n / 400) + 0.5) / 400.0;
        (0..160_000).map(|n| cell(n).component_mul(&half).norm()).sum::<f64>() / 160_000.0
    }

    #[test]
    fn load_on_the_corners_stands_for_an_even_pressure() {
        for half in
            [Offset::new(1.0, 1.0), Offset::new(0.3, 2.0), Offset::new(5.0, 1e-2), Offset::new(1.0, 0.0)]
        {
            let corners = [[1.0, 1.0], [-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0]]
                .map(|signs| half.component_mul(&Offset::from(signs)));
            let pressure = Pressure::new(corners.iter().map(|corner| (*corner, 2.0)), evenness(&corners));
            assert!((pressure.radius / mean_distance(half) - 1.0).abs() < 1e-5, "{half}");
        }
    }
}
