//! A direct solver for rows with bounds: the *augmented Lagrangian* method, with Newton's method
//! inside it (M. Hestenes, *J. Optim. Theory Appl.* 4, 303, 1969). It holds a tall tower, or a tonne
//! on ten grams, where Gauss–Seidel would need millions of iterations.
//!
//! Each round puts a very stiff damper, the *penalty* ρ, beside every row's present impulse λ. If the
//! velocities change by δ, the row gives
//!
//! ```text
//! λ′ = Π(λ − ρ·(J·(v + δ) − b))          Π cuts an impulse down to its bounds
//! ```
//!
//! Newton's second law, M·δ = Jᵀ·(λ′ − λ), then says that δ is the lowest point of a convex function.
//! Newton's method with a line search always finds that point. Its matrix is M + ρ·Jᵀ·Π′·J, which is
//! positive definite however many of the rows repeat each other. The next round starts from λ′, and
//! so takes out what the dampers gave way.
//!
//! Friction's limits are held still during a round, and follow the normal impulses from one round to
//! the next. No row comes before another, so the order of the bodies does not matter, and a load that
//! several supports could bear is shared evenly.

use std::ops::Range;

use forcelab_sdk::nalgebra::Matrix3;
use forcelab_sdk::{Vec3, Vector};

use super::anderson::Anderson;
use super::cholesky::{Block, Cholesky, add_multiple, dot};
use super::friction::Pressure;
use super::row::{SolverBody, Spatial};
use super::schedule::{Next, Schedule};
use super::{Accuracy, Problem};

const MOST_NEWTON_STEPS: usize = 40;

/// A factorisation may take this many products of blocks, and this many more for each body.
const MOST_WORK: [usize; 2] = [100_000, 500];

/// One body's velocity in units in which its mass matrix is 1.
type Six = [f64; 6];

/// Solves the problem, and returns its residual. There is no answer if it is too large to factorise.
pub fn solve(problem: &mut Problem, accuracy: Accuracy) -> Option<f64> {
    let moving = problem.moving();
    let couplings = problem.rows.iter().map(|row| row.bodies).filter(|pair| !pair.contains(&moving));
    let mut matrix = Cholesky::new(moving, couplings, MOST_WORK[0] + MOST_WORK[1] * moving)?;
    let (mut round, mut schedule) = (Round::new(problem), Schedule::new(problem, accuracy));
    let (mut loads, mut anderson) = (Loads::of(problem), Anderson::default());
    let mut best: Option<(f64, Problem)> = None;
    loop {
        round.pose(problem, &loads, schedule.penalty);
        let next = match round.minimise(&mut matrix, schedule.newton_tolerance()) {
            true => schedule.judge(round.apply(problem), problem.residual()),
            false => schedule.soften(),
        };
        problem.factorisations += std::mem::take(&mut round.factorisations);
        if next != Next::Stop && schedule.is_worth_keeping() {
            best = Some((schedule.residual, problem.clone()));
        }
        match next {
            Next::Stop => break,
            _ if problem.factorisations >= accuracy.most_factorisations => break,
            Next::KeepLimits => {}
            Next::FollowLoads => {
                loads.0 = anderson.next(&loads.0, Loads::of(problem).0).map(|load| load.max(0.0))
            }
        }
    }
    let mut residual = schedule.residual;
    if let Some(better) = best.filter(|(least, _)| *least < residual) {
        (residual, *problem) = (better.0, Problem { factorisations: problem.factorisations, ..better.1 });
    }
    Some(residual)
}

/// The normal impulses that set friction's limits. Each is over its pair's reduced mass, so that a light
/// body counts as much as a heavy one.
struct Loads(Vector);

impl Loads {
    fn of(Problem { bodies, rows, frictions, .. }: &Problem) -> Loads {
        let normals = frictions.iter().flat_map(|friction| &rows[friction.normals.clone()]);
        Loads(Vector::from_vec(normals.map(|row| row.impulse / reduced_mass(bodies, row.bodies)).collect()))
    }

    fn pressures(&self, Problem { bodies, frictions, .. }: &Problem) -> impl Iterator<Item = Pressure> {
        let mut loads = self.0.iter();
        frictions.iter().map(move |friction| {
            let mass = reduced_mass(bodies, friction.rows[0].bodies);
            let corners = friction.corners.iter().zip(&mut loads);
            Pressure::new(corners.map(|(corner, load)| (*corner, load * mass)), friction.evenness)
        })
    }
}

fn reduced_mass(bodies: &[SolverBody], [a, b]: [usize; 2]) -> f64 {
    1.0 / (bodies[a].inverse_mass + bodies[b].inverse_mass)
}

/// One row, or the three rows of a patch's friction.
struct Damper {
    bodies: [usize; 2],
    /// Its rows, among those of the round.
    rows: Range<usize>,
    /// ρ, the stiffness of the damper.
    penalty: f64,
    /// The lower bound of one row, or the radius of friction's ball.
    bound: f64,
    /// λ, the impulse as the round began. Like `trial` and `slope`, it has an entry for each of the damper's
    /// rows.
    impulse: Vec3,
    /// The impulse before it is cut down to its bounds, at the present δ.
    trial: Vec3,
    /// How the `trial` changes along the present Newton step.
    slope: Vec3,
    /// Whether the row seemed to be within its bounds as the round began.
    seems_free: bool,
}

impl Damper {
    /// Π, which cuts an impulse down to its bounds.
    #[inline]
    fn project(&self, trial: Vec3) -> Vec3 {
        match self.rows.len() {
            1 => Vec3::new(trial.x.max(self.bound), 0.0, 0.0),
            _ => trial.cap_magnitude(self.bound),
        }
    }

    /// The derivative Π′, as a factor and a unit vector. Π′ is zero along that vector, and is the factor
    /// across it. The vector is zero unless friction is at its limit.
    #[inline]
    fn derivative(&self, trial: Vec3) -> (f64, Vec3) {
        if self.rows.len() == 1 {
            return (if trial.x > self.bound { 1.0 } else { 0.0 }, Vec3::zeros());
        }
        match trial.norm() {
            size if size > self.bound => (self.bound / size, trial / size),
            _ => (if self.bound > 0.0 { 1.0 } else { 0.0 }, Vec3::zeros()),
        }
    }
}

/// The convex problem of one round.
struct Round {
    /// For each body, a matrix S with S·Sᵀ = M⁻¹. With δ = S·z, the mass matrix for z is 1.
    scales: Vec<(f64, Matrix3<f64>)>,
    /// J·S for each row.
    jacobians: Vec<[Six; 2]>,
    /// A damper for each of the problem's rows, and then one for each of its frictions.
    dampers: Vec<Damper>,
    pressures: Vec<Pressure>,
    /// z, and the Newton step for it. The last body is the fixed one.
    change: Vec<Six>,
    step: Vec<Six>,
    factorisations: usize,
}

impl Round {
    fn new(problem: &Problem) -> Round {
        let scale = |body: &SolverBody| {
            let root = body.inverse_inertia.cholesky().map_or(Matrix3::zeros(), |root| root.unpack());
            (body.inverse_mass.sqrt(), root)
        };
        let mut round = Round {
            scales: problem.bodies.iter().map(scale).collect(),
            jacobians: Vec::with_capacity(problem.rows.len() + 3 * problem.frictions.len()),
            dampers: Vec::with_capacity(problem.rows.len() + problem.frictions.len()),
            pressures: Vec::with_capacity(problem.frictions.len()),
            change: vec![[0.0; 6]; problem.bodies.len()],
            step: vec![[0.0; 6]; problem.bodies.len()],
            factorisations: 0,
        };
        problem.rows.iter().for_each(|row| round.add_jacobian(row.bodies, row.jacobian));
        round
    }

    fn add_jacobian(&mut self, bodies: [usize; 2], jacobian: [Spatial; 2]) {
        self.jacobians.push([0, 1].map(|side| {
            let (of_mass, of_inertia) = &self.scales[bodies[side]];
            let (u, w) = (jacobian[side].linear * *of_mass, of_inertia.tr_mul(&jacobian[side].angular));
            [u.x, u.y, u.z, w.x, w.y, w.z]
        }));
    }

    /// Starts from the problem's present impulses, with δ = 0.
    fn pose(&mut self, problem: &mut Problem, loads: &Loads, penalty: f64) {
        self.dampers.clear();
        self.pressures.clear();
        self.pressures.extend(loads.pressures(problem));
        self.jacobians.truncate(problem.rows.len());
        self.change.fill([0.0; 6]);
        let Problem { bodies, rows, frictions, .. } = problem;
        for (friction, pressure) in frictions.iter_mut().zip(&self.pressures) {
            friction.set_impulse(bodies, pressure, friction.impulse);
        }

        let damper = |pair: [usize; 2], rows, bound, impulse: Vec3, error: Vec3, seems_free| {
            let penalty = penalty * reduced_mass(bodies, pair);
            let (trial, slope) = (impulse - error * penalty, Vec3::zeros());
            Damper { bodies: pair, rows, penalty, bound, impulse, trial, slope, seems_free }
        };
        for (index, row) in rows.iter().enumerate() {
            let [impulse, error] = [row.impulse, row.rate(bodies) - row.bias].map(|x| Vec3::new(x, 0.0, 0.0));
            let seems_free = row.wanted_impulse(bodies) > row.lower_bound;
            self.dampers.push(damper(
                row.bodies,
                index..index + 1,
                row.lower_bound,
                impulse,
                error,
                seems_free,
            ));
        }
        for (index, friction) in frictions.iter().enumerate() {
            let (pressure, first, pair) =
                (self.pressures[index], self.jacobians.len(), friction.rows[0].bodies);
            let [along, across, twist] = friction.rows.each_ref().map(|row| row.jacobian);
            let transform = pressure.transform();
            self.add_jacobian(pair, [0, 1].map(|side| along[side] + twist[side] * transform.m13));
            self.add_jacobian(pair, [0, 1].map(|side| across[side] + twist[side] * transform.m23));
            self.add_jacobian(pair, twist.map(|half| half * transform.m33));
            let limit = friction.coefficient * pressure.total;
            let seems_free = friction.wanted_impulse(bodies, &pressure).norm() < (1.0 - 1e-9) * limit;
            let slip = friction.slip(bodies, &pressure);
            self.dampers.push(damper(pair, first..first + 3, limit, friction.impulse, slip, seems_free));
        }
    }

    // ANCHOR: minimise
    /// Newton's method, until no body's velocity is out by more than `tolerance`.
    fn minimise(&mut self, matrix: &mut Cholesky<6>, tolerance: f64) -> bool {
        // The first step takes the rows that seem to hold as equalities. It is usually the answer.
        self.find_forces(true);
        self.find_step(matrix, true);
        self.advance(1.0);
        for _ in 0..MOST_NEWTON_STEPS {
            if self.find_forces(false) <= tolerance {
                return true;
            }
            self.find_step(matrix, false);
            let length = self.line_search();
            self.advance(length);
        }
        false
    }
    // ANCHOR_END: minimise

    /// Leaves Jᵀ·(λ′ − λ) − M·δ in `step`, and returns the largest velocity that this would give.
    fn find_forces(&mut self, is_guess: bool) -> f64 {
        self.step.iter_mut().zip(&self.change).for_each(|(step, change)| *step = change.map(|x| -x));
        for damper in &self.dampers {
            let impulse = match (is_guess, damper.seems_free) {
                (true, true) => damper.trial,
                _ => damper.project(damper.trial),
            };
            for (jacobian, change) in
                self.jacobians[damper.rows.clone()].iter().zip(&(impulse - damper.impulse))
            {
                (0..2).for_each(|side| {
                    add_multiple(&mut self.step[damper.bodies[side]], &jacobian[side], *change)
                });
            }
        }
        let speeds =
            self.step.iter().zip(&self.scales).map(|(step, (scale, _))| dot(step, step) * scale * scale);
        speeds.fold(0.0, f64::max).sqrt()
    }

    /// Turns the forces that `find_forces` has left in `step` into the Newton step, and works out what that
    /// does to each damper.
    fn find_step(&mut self, matrix: &mut Cholesky<6>, is_guess: bool) {
        let moving = self.change.len() - 1;
        let identity: Block<6> = std::array::from_fn(|r| std::array::from_fn(|c| f64::from(r == c)));
        matrix.clear();
        (0..moving).for_each(|body| matrix.add(body, body, &identity));
        for dampers in self.dampers.chunk_by(|a, b| a.bodies == b.bodies) {
            let [a, b] = dampers[0].bodies;
            let mut blocks = [[[0.0; 6]; 6]; 3];
            let mut add = |[of_a, of_b]: &[Six; 2], weight: f64| {
                for r in 0..6 {
                    add_multiple(&mut blocks[0][r], of_a, weight * of_a[r]);
                    add_multiple(&mut blocks[1][r], of_b, weight * of_a[r]);
                    add_multiple(&mut blocks[2][r], of_b, weight * of_b[r]);
                }
            };
            for damper in dampers {
                let (factor, along) = match (is_guess, damper.seems_free) {
                    (true, true) => (1.0, Vec3::zeros()),
                    _ => damper.derivative(damper.trial),
                };
                let (weight, jacobians) = (factor * damper.penalty, &self.jacobians[damper.rows.clone()]);
                if weight == 0.0 {
                    continue;
                }
                jacobians.iter().for_each(|jacobian| add(jacobian, weight));
                if along != Vec3::zeros() {
                    let mut slipping = [[0.0; 6]; 2];
                    for (jacobian, share) in jacobians.iter().zip(&along) {
                        (0..2).for_each(|side| add_multiple(&mut slipping[side], &jacobian[side], *share));
                    }
                    add(&slipping, -weight);
                }
            }
            for ([i, j], block) in [[a, a], [a, b], [b, b]].into_iter().zip(&blocks) {
                if i < moving && j < moving {
                    matrix.add(i, j, block);
                }
            }
        }
        matrix.factorise();
        self.factorisations += 1;
        matrix.solve(&mut self.step[..moving]);

        for damper in &mut self.dampers {
            let [a, b] = damper.bodies.map(|body| &self.step[body]);
            for (slope, [of_a, of_b]) in damper.slope.iter_mut().zip(&self.jacobians[damper.rows.clone()]) {
                *slope = -damper.penalty * (dot(of_a, a) + dot(of_b, b));
            }
        }
    }

    /// How far along the step the function is lowest. Its derivative along the step only ever rises,
    /// so we look for where that is zero: by Newton's method again, or by halving where that fails.
    fn line_search(&self) -> f64 {
        let over_bodies = |other: &[Six]| self.step.iter().zip(other).map(|(a, b)| dot(a, b)).sum::<f64>();
        let (at_start, of_mass) = (over_bodies(&self.change), over_bodies(&self.step));
        let derivatives = |length: f64| {
            let (mut first, mut second) = (at_start + of_mass * length, of_mass);
            for damper in &self.dampers {
                let (trial, slope) = (damper.trial + damper.slope * length, &damper.slope);
                let (factor, along) = damper.derivative(trial);
                first += (damper.project(trial) - damper.impulse).dot(slope) / damper.penalty;
                second += factor * (slope.norm_squared() - slope.dot(&along).powi(2)) / damper.penalty;
            }
            (first, second)
        };
        let enough = 1e-3 * derivatives(0.0).0.abs();
        let (mut short, mut long, mut length) = (0.0, f64::INFINITY, 1.0);
        for _ in 0..30 {
            let (first, second) = derivatives(length);
            if first.abs() <= enough {
                break;
            }
            *(if first < 0.0 { &mut short } else { &mut long }) = length;
            let better = length - first / second;
            length =
                if short < better && better < long { better } else { (short + long.min(4.0 * length)) / 2.0 };
        }
        length
    }

    fn advance(&mut self, length: f64) {
        self.change.iter_mut().zip(&self.step).for_each(|(change, step)| add_multiple(change, step, length));
        self.dampers.iter_mut().for_each(|damper| damper.trial += damper.slope * length);
    }

    /// Gives the problem λ′. Returns the largest speed at which a damper gave way.
    fn apply(&self, Problem { bodies, rows, frictions, .. }: &mut Problem) -> f64 {
        let (of_rows, of_frictions) = self.dampers.split_at(rows.len());
        for (row, damper) in rows.iter_mut().zip(of_rows) {
            row.set_impulse(bodies, damper.project(damper.trial).x);
        }
        for ((friction, damper), pressure) in frictions.iter_mut().zip(of_frictions).zip(&self.pressures) {
            friction.set_impulse(bodies, pressure, damper.project(damper.trial));
        }
        let give = |damper: &Damper| (damper.project(damper.trial) - damper.impulse).amax() / damper.penalty;
        self.dampers.iter().map(give).fold(0.0, f64::max)
    }
}
