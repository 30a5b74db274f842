//! Numbers and vectors, worked out and held to their ranges.

use forcelab_sdk::{Vec3, vec3};
use forcelab_wording::{Problem, message, problem};

use super::builder::Builder;
use crate::formula::Function;
use crate::syntax::{Number, Vector};
use crate::{Place, Setting, formula};

/// The values that a quantity may have. None may be infinite or NaN.
#[derive(Clone, Copy)]
pub(super) enum Allowed {
    Any,
    Positive,
    NotNegative,
    Fraction,
}

/// Where a whole vector was written.
pub(super) fn place_of(vector: &Vector) -> Place {
    vector[0].place.to(vector[2].place)
}

impl Builder<'_> {
    pub(super) fn number(&self, number: &Number, field: &str, allowed: Allowed) -> Result<f64, Problem> {
        let value = match &number.value {
            Setting::Number(value) => *value,
            Setting::Text(text) => match formula::evaluate(text, self.names) {
                Ok(value) => value,
                Err(fault) => {
                    return self.refuse(number.place, problem!(field_formula_broken, field, fault));
                }
            },
            Setting::Switch(_) => {
                return self.refuse(number.place, problem!(field_needs_number, field));
            }
        };
        self.allowed(value, number.place, field, allowed)
    }

    /// A value that was written at `place`, if it is one of those allowed.
    pub(super) fn allowed(
        &self,
        value: f64,
        place: Place,
        field: &str,
        allowed: Allowed,
    ) -> Result<f64, Problem> {
        let (fits, wanted) = match allowed {
            _ if !value.is_finite() => (false, message!(allowed_finite)),
            Allowed::Any => return Ok(value),
            Allowed::Positive => (value > 0.0, message!(allowed_positive)),
            Allowed::NotNegative => (value >= 0.0, message!(allowed_not_negative)),
            Allowed::Fraction => ((0.0..=1.0).contains(&value), message!(allowed_fraction)),
        };
        if fits { Ok(value) } else { self.refuse(place, problem!(field_out_of_range, field, value, wanted)) }
    }

    /// A number, or a formula of the sliders and of one `variable`.
    pub(super) fn function(&self, number: &Number, field: &str, variable: &str) -> Result<Function, Problem> {
        if let Setting::Text(text) = &number.value {
            match Function::new(text, variable, self.names) {
                Ok(function) if function.is_constant() && !function.at(0.0)[0].is_finite() => {}
                Ok(function) => return Ok(function),
                Err(fault) => return self.refuse(number.place, problem!(field_formula_broken, field, fault)),
            }
        }
        self.number(number, field, Allowed::Any).map(Function::constant)
    }

    pub(super) fn stated(
        &self,
        number: &Option<Number>,
        field: &str,
        allowed: Allowed,
    ) -> Result<Option<f64>, Problem> {
        number.as_ref().map(|number| self.number(number, field, allowed)).transpose()
    }

    pub(super) fn number_or(
        &self,
        number: &Option<Number>,
        default: f64,
        field: &str,
        allowed: Allowed,
    ) -> Result<f64, Problem> {
        Ok(self.stated(number, field, allowed)?.unwrap_or(default))
    }

    pub(super) fn vector(&self, [x, y, z]: &Vector, field: &str, allowed: Allowed) -> Result<Vec3, Problem> {
        Ok(vec3(
            self.number(x, field, allowed)?,
            self.number(y, field, allowed)?,
            self.number(z, field, allowed)?,
        ))
    }

    pub(super) fn vector_or(
        &self,
        vector: &Option<Vector>,
        default: Vec3,
        field: &str,
    ) -> Result<Vec3, Problem> {
        vector.as_ref().map_or(Ok(default), |vector| self.vector(vector, field, Allowed::Any))
    }

    pub(super) fn points(&self, points: &[Vector], field: &str) -> Result<Vec<Vec3>, Problem> {
        points.iter().map(|point| self.vector(point, field, Allowed::Any)).collect()
    }

    /// A unit vector, from one of any length but zero.
    pub(super) fn direction(&self, vector: &Vector, field: &str) -> Result<Vec3, Problem> {
        let direction = self.vector(vector, field, Allowed::Any)?;
        if direction == Vec3::zeros() {
            return self.refuse(place_of(vector), problem!(field_has_no_direction, field));
        }
        Ok((direction / direction.amax()).normalize())
    }
}
