//! Rows that have no bounds, such as those of joints. Their system J·M⁻¹·Jᵀ·λ = b − J·v is linear, so
//! one factorisation solves it exactly. Two rows are coupled only if they share a moving body, so the
//! matrix is sparse.

use super::Problem;
use super::cholesky::Cholesky;
use super::row::Row;

/// A row repeats the others if eliminating them leaves less than this fraction of its diagonal entry.
const REDUNDANT: f64 = 1e-10;

/// A frame with more joints than it needs has no single answer. Letting each joint give way by this
/// fraction shares the load, and solving again for what is then missing takes the give out.
const COMPLIANCE: f64 = 1e-11;

/// The most solves that are spent on taking out the give that [`COMPLIANCE`] allows.
const REFINEMENTS: usize = 4;

/// The factorisation for a problem whose rows always join the same bodies.
#[derive(Clone, Debug, Default)]
pub struct Equalities {
    matrix: Cholesky<1>,
    /// Each two rows that share a moving body, with the side of each row that the body is on.
    shared: Vec<[(usize, usize); 2]>,
    is_redundant: bool,
    changes: Vec<[f64; 1]>,
}

impl Equalities {
    /// For rows that join these `pairs` of bodies, of which the first `moving` move.
    pub fn new(pairs: &[[usize; 2]], moving: usize) -> Equalities {
        let (mut ends, mut shared) = (vec![Vec::new(); moving], Vec::new());
        for (row, pair) in pairs.iter().enumerate() {
            for (side, &body) in pair.iter().enumerate().filter(|(_, body)| **body < moving) {
                shared.extend(ends[body].iter().map(|other| [*other, (row, side)]));
                ends[body].push((row, side));
            }
        }
        let couplings = shared.iter().map(|[(first, _), (second, _)]| [*first, *second]);
        let matrix = Cholesky::new(pairs.len(), couplings, usize::MAX).expect("the work has no limit");
        Equalities { matrix, shared, is_redundant: false, changes: vec![[0.0]; pairs.len()] }
    }

    /// Takes in the problem's Jacobians. A row whose Jacobian is zero takes no part.
    pub fn factorise(&mut self, problem: &Problem) {
        self.factorise_with(problem, 0.0);
        let repeats = |(index, row): (usize, &Row)| {
            row.effective_mass > 0.0 && self.matrix.pivot(index) * row.effective_mass < REDUNDANT
        };
        self.is_redundant = problem.rows.iter().enumerate().any(repeats);
        if self.is_redundant {
            self.factorise_with(problem, COMPLIANCE);
        }
    }

    fn factorise_with(&mut self, Problem { bodies, rows, .. }: &Problem, compliance: f64) {
        self.matrix.clear();
        for (index, row) in rows.iter().enumerate().filter(|(_, row)| row.effective_mass > 0.0) {
            self.matrix.add(index, index, &[[(1.0 + compliance) / row.effective_mass]]);
        }
        for &[(i, side_of_i), (j, side_of_j)] in &self.shared {
            let response = bodies[rows[i].bodies[side_of_i]].response(&rows[j].jacobian[side_of_j]);
            self.matrix.add(i, j, &[[rows[i].jacobian[side_of_i].dot(&response)]]);
        }
        self.matrix.factorise();
    }

    // ANCHOR: solve
    /// Adds the impulses that give every row the rate of its bias.
    pub fn solve(&mut self, Problem { bodies, rows, .. }: &mut Problem) {
        for _ in 0..if self.is_redundant { REFINEMENTS } else { 1 } {
            for (change, row) in self.changes.iter_mut().zip(&*rows) {
                *change = [row.bias - row.rate(bodies)];
            }
            self.matrix.solve(&mut self.changes);
            for ([change], row) in self.changes.iter().zip(&mut *rows) {
                row.set_impulse(bodies, row.impulse + change);
            }
        }
    }
    // ANCHOR_END: solve
}
