//! A scene as planets round one dominant mass, in Jacobi's coordinates.
//!
//! Each planet is measured from the centre of mass of the central body and of all the planets inside it. The
//! kinetic energy is then still a sum of squares, so each coordinate can follow a Kepler orbit of its own.

use forcelab_sdk::{Body, Vec3, Vector};

use crate::coordinates::{set_triple, triple};

/// The central body must be this many times heavier than all that disturbs an orbit.
pub const DOMINANCE: f64 = 10.0;

/// The central body and its planets, from the inside out.
pub struct Planets {
    /// The index of the central body, unless that is fixed.
    center: Option<usize>,
    /// Where the central body is, if it is fixed.
    origin: Vec3,
    pub(crate) all: Vec<Planet>,
}

pub(crate) struct Planet {
    body: usize,
    /// Its mass, as a fraction of the mass of the central body and of all the planets up to this one. It is
    /// zero if the central body is fixed.
    share: f64,
    /// G times the mass that it circles.
    pub mu: f64,
}

/// Why a scene has no planets.
pub enum Unfit {
    /// Its bodies do not attract each other.
    NoGravitation,
    /// The body with this index is the heaviest, but only so many times heavier than the rest.
    NoDominantMass(usize, f64),
}

/// Places, velocities or accelerations in Jacobi's coordinates.
pub(crate) struct Jacobi {
    /// The place, velocity or acceleration of the centre of mass, or of the central body if that is fixed.
    pub center: Vec3,
    pub planets: Vec<Vec3>,
}

impl Planets {
    /// The first `moving` of the `bodies` move, and `g` is the constant of gravitation if there is any.
    ///
    /// Another order of the planets would make another method, so the order of `earlier` planets is kept if it can be.
    pub fn of(
        bodies: &[Body],
        moving: usize,
        g: Option<f64>,
        earlier: Option<&Planets>,
    ) -> Result<Planets, Unfit> {
        let masses = || bodies.iter().enumerate().filter(|(_, body)| !body.shape().is_endless());
        // Of two equal masses this finds the later, so a fixed one comes before one that moves.
        let heaviest = masses().max_by(|(_, a), (_, b)| a.mass.total_cmp(&b.mass));
        let ((center, sun), g) = heaviest.zip(g.filter(|g| *g > 0.0)).ok_or(Unfit::NoGravitation)?;
        let mut order: Vec<usize> = (0..moving).filter(|&body| body != center).collect();

        // A planet does not disturb itself, unless it can move the central body.
        let lightest = order.iter().map(|&body| bodies[body].mass).reduce(f64::min).filter(|_| sun.fixed);
        let others: f64 = masses().filter(|(index, _)| *index != center).map(|(_, body)| body.mass).sum();
        let disturbing = others - lightest.unwrap_or(0.0);
        if sun.mass < DOMINANCE * disturbing {
            return Err(Unfit::NoDominantMass(center, sun.mass / disturbing));
        }

        // The energy for each kilogram gives the size of an orbit, wherever on it the planet is.
        let energy = |body: usize| {
            let Body { position, velocity, .. } = bodies[body];
            (velocity - sun.velocity).norm_squared() / 2.0 - g * sun.mass / (position - sun.position).norm()
        };
        let own_center = (!sun.fixed).then_some(center);
        match earlier.filter(|earlier| earlier.center == own_center && earlier.all.len() == order.len()) {
            Some(earlier) => order = earlier.all.iter().map(|planet| planet.body).collect(),
            None => order.sort_by(|&a, &b| energy(a).total_cmp(&energy(b))),
        }
        let mut inside = sun.mass;
        let planet = |body: usize| {
            let mass = if sun.fixed { 0.0 } else { bodies[body].mass };
            inside += mass;
            Planet { body, share: mass / inside, mu: g * inside }
        };
        let all = order.into_iter().map(planet).collect();
        Ok(Planets { center: own_center, origin: sun.position, all })
    }

    pub(crate) fn places(&self, x: &Vector) -> Jacobi {
        self.to_jacobi(x, self.origin)
    }

    pub(crate) fn velocities(&self, v: &Vector) -> Jacobi {
        self.to_jacobi(v, Vec3::zeros())
    }

    /// Turns a `vector` of the bodies' own coordinates into Jacobi's. A fixed central body is not in that
    /// vector, and has the value `fixed`.
    fn to_jacobi(&self, vector: &Vector, fixed: Vec3) -> Jacobi {
        let mut center = self.center.map_or(fixed, |body| triple(vector, body));
        let relative = |planet: &Planet| {
            let own = triple(vector, planet.body) - center;
            center += own * planet.share;
            own
        };
        let planets = self.all.iter().map(relative).collect();
        Jacobi { center, planets }
    }

    /// Writes the bodies' own coordinates into a `vector`.
    pub(crate) fn write(&self, jacobi: &Jacobi, vector: &mut Vector) {
        let mut center = jacobi.center;
        for (planet, own) in self.all.iter().zip(&jacobi.planets).rev() {
            center -= own * planet.share;
            set_triple(vector, planet.body, center + own);
        }
        self.center.into_iter().for_each(|body| set_triple(vector, body, center));
    }
}
