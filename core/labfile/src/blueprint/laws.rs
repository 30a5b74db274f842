//! The `forces` of a lab file.

use forcelab_sdk::Vec3;
use forcelab_wording::Problem;

use super::builder::Builder;
use super::numbers::Allowed;
use crate::syntax::Force;
use crate::{Settings, Spanned};

/// The constant of gravitation, in N·m²/kg² (CODATA 2022).
const G: f64 = 6.674_30e-11;

/// Coulomb's constant, in N·m²/C² (CODATA 2022).
const K: f64 = 8.987_551_786e9;

/// A law of force. Bodies are given by their index in [`Blueprint::bodies`](super::Blueprint).
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "the fields are the symbols of each law")]
pub enum Law {
    /// F = g·m₁·m₂/d², between all pairs.
    Gravitation { g: f64 },
    /// F = k·q₁·q₂/d², between all pairs.
    Coulomb { k: f64 },
    /// F = q·(E + v × B).
    Field { electric: Vec3, magnetic: Vec3 },
    /// F = stiffness·(d − length) + damping·ḋ, from centre to centre.
    Spring { between: [usize; 2], stiffness: f64, length: f64, damping: f64 },
    /// F = −(linear + quadratic·|v|)·v, on one body or on all.
    Drag { on: Option<usize>, linear: f64, quadratic: f64 },
    /// A constant force on one body.
    Push { on: usize, force: Vec3 },
    /// A force plugin.
    Plugin { name: Spanned<String>, params: Settings },
}

impl Builder<'_> {
    pub(super) fn law(&self, force: &Force) -> Result<Law, Problem> {
        use Allowed::{Any, NotNegative};
        Ok(match force {
            Force::Gravitation { g } => Law::Gravitation { g: self.number_or(g, G, "g", Any)? },
            Force::Coulomb { k } => Law::Coulomb { k: self.number_or(k, K, "k", Any)? },
            Force::Field { electric, magnetic } => Law::Field {
                electric: self.vector_or(electric, Vec3::zeros(), "electric")?,
                magnetic: self.vector_or(magnetic, Vec3::zeros(), "magnetic")?,
            },
            Force::Spring { between, stiffness, length, damping } => {
                let between = self.find_pair(between)?;
                let [a, b] = between.map(|index| self.bodies[index].1.position);
                Law::Spring {
                    between,
                    stiffness: self.number(stiffness, "stiffness", NotNegative)?,
                    length: self.number_or(length, (b - a).norm(), "length", NotNegative)?,
                    damping: self.number_or(damping, 0.0, "damping", NotNegative)?,
                }
            }
            Force::Drag { on, linear, quadratic } => Law::Drag {
                on: on.as_ref().map(|name| self.find(name)).transpose()?,
                linear: self.number_or(linear, 0.0, "linear", NotNegative)?,
                quadratic: self.number_or(quadratic, 0.0, "quadratic", NotNegative)?,
            },
            Force::Push { on, force } => {
                Law::Push { on: self.find(on)?, force: self.vector(force, "force", Any)? }
            }
            Force::Plugin { name, params } => {
                Law::Plugin { name: name.clone(), params: params.given(self.names) }
            }
        })
    }
}
