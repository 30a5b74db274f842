//! Restitution and friction: what each body states, and what a pair makes of it.

/// What one body says about its surface. Anything left unstated is up to the other body.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Material {
    restitution: Coefficient,
    friction: Coefficient,
    static_friction: Coefficient,
}

/// An `Option<f64>` with a layout that C can share.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Coefficient {
    value: f64,
    stated: bool,
}

impl Coefficient {
    fn new(value: Option<f64>) -> Self {
        Coefficient { value: value.unwrap_or(0.0), stated: value.is_some() }
    }

    #[inline]
    fn get(self) -> Option<f64> {
        self.stated.then_some(self.value)
    }
}

/// The coefficients that hold between two particular bodies.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PairMaterial {
    /// e: the speed of parting over the speed of approach.
    pub restitution: f64,
    /// μₖ: friction over normal force while the surfaces slide.
    pub friction: f64,
    /// μₛ: the most that friction over normal force can be while they stick.
    pub static_friction: f64,
}

impl Material {
    /// A material that states the coefficients given.
    pub fn new(restitution: Option<f64>, friction: Option<f64>, static_friction: Option<f64>) -> Self {
        Material {
            restitution: Coefficient::new(restitution),
            friction: Coefficient::new(friction),
            static_friction: Coefficient::new(static_friction.or(friction)),
        }
    }

    /// The coefficient of restitution, if stated.
    #[inline]
    pub fn restitution(&self) -> Option<f64> {
        self.restitution.get()
    }

    /// The coefficient of kinetic friction, if stated.
    #[inline]
    pub fn friction(&self) -> Option<f64> {
        self.friction.get()
    }

    /// The coefficient of static friction, which defaults to the kinetic one.
    #[inline]
    pub fn static_friction(&self) -> Option<f64> {
        self.static_friction.get()
    }

    /// Each coefficient is the one that a body states, or the smaller if both state one.
    /// If neither does, the contact loses no energy: restitution is 1 and friction 0.
    #[inline]
    pub fn against(&self, other: &Material) -> PairMaterial {
        let smaller = |of: fn(&Material) -> Option<f64>| match (of(self), of(other)) {
            (Some(a), Some(b)) => Some(a.min(b)),
            (a, b) => a.or(b),
        };
        let friction = smaller(Material::friction).unwrap_or(0.0);
        PairMaterial {
            restitution: smaller(Material::restitution).unwrap_or(1.0),
            friction,
            static_friction: smaller(Material::static_friction).unwrap_or(0.0).max(friction),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unstated_contact_loses_no_energy() {
        let pair = Material::default().against(&Material::default());
        assert_eq!(pair, PairMaterial { restitution: 1.0, friction: 0.0, static_friction: 0.0 });
    }

    #[test]
    fn pair_takes_the_stated_or_smaller_value() {
        let rubber = Material::new(Some(0.8), Some(0.9), None);
        let wood = Material::new(None, Some(0.3), Some(0.5));
        let expected = PairMaterial { restitution: 0.8, friction: 0.3, static_friction: 0.5 };
        assert_eq!(rubber.against(&wood), expected);
        assert_eq!(wood.against(&rubber), expected);
    }
}
