//! The bodies and rows of one island.

use super::friction::Friction;
use super::row::{Row, SolverBody};

/// What the solver is given, and leaves its answer in. The velocities always include the impulses.
#[derive(Clone, Debug, Default)]
pub struct Problem {
    /// The moving bodies, and then one that stands for every fixed body.
    pub bodies: Vec<SolverBody>,
    /// The rows of one pair of bodies stand together.
    pub rows: Vec<Row>,
    /// In the order of their normal rows.
    pub frictions: Vec<Friction>,
    /// How many patches and joints the rows stand for.
    pub connections: usize,
    /// How often a matrix has been factorised for it, which is most of what a hard problem costs.
    pub factorisations: usize,
}

impl Problem {
    /// A problem for these moving bodies, with no rows yet.
    pub fn new(moving: impl Iterator<Item = SolverBody>) -> Problem {
        Problem { bodies: moving.chain([SolverBody::default()]).collect(), ..Problem::default() }
    }

    /// Where a pair's bodies are in a problem for the `members`, which are in rising order.
    #[inline]
    pub fn places(members: &[usize], pair: [usize; 2]) -> [usize; 2] {
        pair.map(|body| Problem::place(members, body))
    }

    /// Where one body is in such a problem. A fixed body comes after all the `members`.
    #[inline]
    pub fn place(members: &[usize], body: usize) -> usize {
        members.binary_search(&body).unwrap_or(members.len())
    }

    /// Takes the rows away, and leaves their impulses in the velocities.
    pub fn clear_rows(&mut self) {
        self.rows.clear();
        self.frictions.clear();
        self.connections = 0;
    }

    /// How many of the bodies move.
    pub fn moving(&self) -> usize {
        self.bodies.len() - 1
    }

    /// How far the worst row is from satisfied, as a speed.
    pub fn residual(&self) -> f64 {
        let of_rows = self.rows.iter().map(|row| row.residual(&self.bodies));
        let of_friction =
            |friction: &Friction| friction.residual(&self.bodies, &friction.pressure(&self.rows));
        of_rows.chain(self.frictions.iter().map(of_friction)).fold(0.0, f64::max)
    }
}

/// How far a row may be out, as a speed.
#[derive(Clone, Copy, Debug)]
pub struct Accuracy {
    /// What the solver goes for.
    pub aim: f64,
    /// What it makes do with once friction has stopped its progress.
    pub enough: f64,
    /// It gives up when the problem has had this many factorisations.
    pub most_factorisations: usize,
}

impl Accuracy {
    /// For a problem in which velocities change by about `speed`.
    pub fn new(speed: f64, aim: f64) -> Accuracy {
        Accuracy { aim, enough: aim.max(1e-5 * speed), most_factorisations: usize::MAX }
    }
}
