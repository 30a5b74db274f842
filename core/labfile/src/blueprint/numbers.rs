//! Numbers and vectors, worked out and held to their ranges.

use forcelab_sdk::{Vec3, vec3};

use super::Builder;
use crate::syntax::{Number, Vector};
use crate::{Place, Problem, Setting, formula};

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
                    return self.refuse(
                        number.place,
                        &format!("the formula for `{field}` is broken"),
                        &fault,
                    );
                }
            },
            Setting::Switch(_) => {
                return self.refuse(
                    number.place,
                    &format!("`{field}` must be a number"),
                    "Write a number, or a formula in quotes.",
                );
            }
        };
        let (fits, wanted) = match allowed {
            _ if !value.is_finite() => (false, "a finite number"),
            Allowed::Any => (true, ""),
            Allowed::Positive => (value > 0.0, "more than zero"),
            Allowed::NotNegative => (value >= 0.0, "zero or more"),
            Allowed::Fraction => ((0.0..=1.0).contains(&value), "from 0 to 1"),
        };
        if fits {
            Ok(value)
        } else {
            self.refuse(
                number.place,
                &format!("`{field}` cannot be {value}"),
                &format!("It must be {wanted}."),
            )
        }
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

    /// A unit vector, from one of any length but zero.
    pub(super) fn direction(&self, vector: &Vector, field: &str) -> Result<Vec3, Problem> {
        let direction = self.vector(vector, field, Allowed::Any)?;
        if direction == Vec3::zeros() {
            return self.refuse(
                place_of(vector),
                &format!("`{field}` is zero, so it has no direction"),
                "Straight up is (0, 1, 0).",
            );
        }
        Ok((direction / direction.amax()).normalize())
    }
}
