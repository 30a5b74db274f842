//! The `forces` of a lab file.

use forcelab_sdk::Vec3;
use forcelab_wording::{Problem, problem};

use super::builder::Builder;
use super::numbers::{Allowed, place_of};
use super::typed::Formulas;
use crate::formula::Program;
use crate::mount::is_particle;
use crate::syntax::{Force, Vector};
use crate::{Settings, Spanned};

/// The constant of gravitation, in N·m²/kg² (CODATA 2022).
const G: f64 = 6.674_30e-11;

/// Coulomb's constant, in N·m²/C² (CODATA 2022).
const K: f64 = 8.987_551_786e9;

/// The density of water, in kg/m³.
const WATER: f64 = 1000.0;

/// A law of force. Bodies are given by their index in [`Blueprint::bodies`](super::Blueprint).
#[derive(Clone, Debug, PartialEq)]
pub struct Law {
    /// Its own label, unless it goes by that of its kind.
    pub label: Option<String>,
    /// The one body that it acts on, unless it acts on all, or names its bodies itself.
    pub on: Option<usize>,
    /// What it is.
    pub kind: LawKind,
}

/// The kinds of [`Law`]. An arm goes from a body's centre to a point that moves with the body, in its own frame.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "the fields are the symbols of each law")]
pub enum LawKind {
    /// U = −g·m₁·m₂/√(d² + softening²), between all pairs. Unless the `opening` angle is zero, a tree sums it.
    Gravitation { g: f64, softening: f64, opening: f64 },
    /// F = k·q₁·q₂/d², between all pairs.
    Coulomb { k: f64 },
    /// F = q·(E + v × B).
    Field { electric: Formulas, magnetic: Formulas },
    /// F = stiffness·(d − length) + damping·ḋ, between the ends of two arms.
    Spring { between: [usize; 2], arms: [Vec3; 2], stiffness: f64, length: f64, damping: f64 },
    /// F = −(linear + quadratic·|v|)·v.
    Drag { linear: f64, quadratic: f64 },
    /// Any force, at the end of an arm.
    Push { force: Formulas, arm: Vec3 },
    /// Any couple.
    Torque { torque: Formulas },
    /// F = −∇U. `slopes` has the inputs of `energy`, and gives the derivative by each.
    Potential { energy: Formulas, slopes: Program },
    /// U and dU/dr, as formulas of [`PAIR_VARIABLES`](super::PAIR_VARIABLES). U is zero at the `reach`,
    /// unless that is infinite.
    Pair { energy: Program, reach: f64, uses_time: bool },
    /// Buoyancy and drag below y = `level`.
    Fluid { level: f64, density: f64, drag: f64 },
    /// A force plugin.
    Plugin { name: Spanned<String>, params: Settings },
}

impl Builder<'_> {
    pub(super) fn law(&self, force: &Force) -> Result<Law, Problem> {
        let [label, on] = force.label_and_body();
        if let Some(label) = label.filter(|label| label.trim().is_empty() || label.contains('.')) {
            return self.refuse(label.place, problem!(label_unusable, label = label.value));
        }
        let on = on.map(|name| self.find(name)).transpose()?;
        Ok(Law { label: label.map(|label| label.value.clone()), on, kind: self.law_kind(force, on)? })
    }

    fn law_kind(&self, force: &Force, on: Option<usize>) -> Result<LawKind, Problem> {
        use Allowed::{Any, Fraction, NotNegative, Positive};
        Ok(match force {
            Force::Gravitation { g, softening, opening, .. } => LawKind::Gravitation {
                g: self.number_or(g, G, "g", Any)?,
                softening: self.number_or(softening, 0.0, "softening", NotNegative)?,
                opening: self.number_or(opening, 0.0, "opening", Fraction)?,
            },
            Force::Coulomb { k, .. } => LawKind::Coulomb { k: self.number_or(k, K, "k", Any)? },
            Force::Field { electric, magnetic, .. } => LawKind::Field {
                electric: self.typed_vector(electric.as_ref(), "electric")?,
                magnetic: self.typed_vector(magnetic.as_ref(), "magnetic")?,
            },
            Force::Spring { between, at, stiffness, length, damping, .. } => {
                let between = self.find_pair(between)?;
                let arm = |end: usize| self.arm(between[end], at.as_ref().map(|at| &at[end]));
                let arms = [arm(0)?, arm(1)?];
                let [a, b] = [0, 1].map(|end| {
                    let body = &self.bodies[between[end]].1;
                    body.position + body.rotation * arms[end]
                });
                LawKind::Spring {
                    between,
                    arms,
                    stiffness: self.number(stiffness, "stiffness", NotNegative)?,
                    length: self.number_or(length, (b - a).norm(), "length", NotNegative)?,
                    damping: self.number_or(damping, 0.0, "damping", NotNegative)?,
                }
            }
            Force::Drag { linear, quadratic, .. } => LawKind::Drag {
                linear: self.number_or(linear, 0.0, "linear", NotNegative)?,
                quadratic: self.number_or(quadratic, 0.0, "quadratic", NotNegative)?,
            },
            Force::Push { force, at, .. } => LawKind::Push {
                force: self.typed_vector(Some(force), "force")?,
                arm: match (on, at) {
                    (Some(body), at) => self.arm(body, at.as_ref())?,
                    (None, Some(at)) => return self.refuse(place_of(at), problem!(at_needs_on)),
                    (None, None) => Vec3::zeros(),
                },
            },
            Force::Torque { on: Some(name), .. } if is_particle(&self.bodies[self.find(name)?].1) => {
                return self.refuse(name.place, problem!(torque_on_point, name = name.value));
            }
            Force::Torque { torque, .. } => {
                LawKind::Torque { torque: self.typed_vector(Some(torque), "torque")? }
            }
            Force::Potential { energy, .. } => {
                let (energy, slopes) = self.potential(energy)?;
                LawKind::Potential { energy, slopes }
            }
            Force::Pair { on: Some(name), .. } if self.bodies[self.find(name)?].1.shape().is_endless() => {
                return self.refuse(name.place, problem!(pair_of_plane, name = name.value));
            }
            Force::Pair { energy, reach, .. } => {
                let reach = self.number_or(reach, f64::INFINITY, "reach", Positive)?;
                let (energy, uses_time) = self.pair_potential(energy, reach)?;
                LawKind::Pair { energy, reach, uses_time }
            }
            Force::Fluid { level, density, drag, .. } => {
                self.check_gravity_is_downwards()?;
                LawKind::Fluid {
                    level: self.number_or(level, 0.0, "level", Any)?,
                    density: self.number_or(density, WATER, "density", NotNegative)?,
                    drag: self.number_or(drag, 0.0, "drag", NotNegative)?,
                }
            }
            Force::Plugin { name, params } => {
                LawKind::Plugin { name: name.clone(), params: params.given(self.names) }
            }
        })
    }

    /// From a body's centre to the point `at` of the world, in the body's own frame.
    pub(super) fn arm(&self, index: usize, at: Option<&Vector>) -> Result<Vec3, Problem> {
        let (Some(at), (name, body)) = (at, &self.bodies[index]) else { return Ok(Vec3::zeros()) };
        let offset = self.vector(at, "at", Allowed::Any)? - body.position;
        // The same place may have been worked out in two ways.
        if offset.amax() <= 1e-14 * body.position.amax() {
            return Ok(Vec3::zeros());
        } else if is_particle(body) {
            return self.refuse(place_of(at), problem!(at_is_off_point, name));
        }
        Ok(body.rotation.inverse_transform_vector(&offset))
    }

    /// Under any other gravity a fluid would not stay below its level.
    fn check_gravity_is_downwards(&self) -> Result<(), Problem> {
        let Some(written) = &self.document.file.gravity else { return Ok(()) };
        let gravity = self.vector(written, "gravity", Allowed::Any)?;
        match gravity.xz().amax() <= -1e-14 * gravity.y {
            true => Ok(()),
            false => self.refuse(place_of(written), problem!(fluid_needs_gravity_downwards)),
        }
    }
}
