//! Cholesky's factorisation A = L·Lᵀ of a sparse, symmetric, positive definite matrix.
//!
//! L is lower triangular, so A·x = b takes one pass forwards and one backwards. The entries are blocks
//! of N by N numbers: one number for each pair of joints, or 6 by 6 for each pair of bodies.

use std::ops::Range;

use super::ordering::minimum_degree;

/// A block, as its rows.
pub type Block<const N: usize> = [[f64; N]; N];

/// Holds A while its entries are added, and L once it has been factorised. Which entries are not
/// zero is worked out once, and serves for any number of factorisations.
#[derive(Clone, Debug, Default)]
pub struct Cholesky<const N: usize> {
    /// Each unknown's place in the order of elimination. All the lists below are in that order.
    ranks: Vec<usize>,
    /// In L, the numbers on the diagonal itself are stored as their reciprocals.
    diagonal: Vec<Block<N>>,
    /// Where each column is in `rows` and `below`.
    columns: Vec<Range<usize>>,
    /// The row of each block below the diagonal, rising within a column.
    rows: Vec<usize>,
    below: Vec<Block<N>>,
    scratch: Vec<[f64; N]>,
}

impl<const N: usize> Cholesky<N> {
    /// A matrix of zeros with room for these `couplings`, unless it would take over `most_work`
    /// products of blocks to factorise.
    pub fn new(count: usize, couplings: impl Iterator<Item = [usize; 2]>, most_work: usize) -> Option<Self> {
        let order = minimum_degree(count, couplings, most_work)?;
        let mut ranks = vec![0; count];
        order.iter().enumerate().for_each(|(rank, (unknown, _))| ranks[*unknown] = rank);
        let (mut columns, mut rows) = (Vec::with_capacity(count), Vec::new());
        for (_, neighbours) in &order {
            let first = rows.len();
            rows.extend(neighbours.iter().map(|&other| ranks[other]));
            rows[first..].sort_unstable();
            columns.push(first..rows.len());
        }
        let (diagonal, below) = (vec![[[0.0; N]; N]; count], vec![[[0.0; N]; N]; rows.len()]);
        Some(Cholesky { ranks, diagonal, columns, rows, below, scratch: vec![[0.0; N]; count] })
    }

    /// Makes A zero.
    pub fn clear(&mut self) {
        self.diagonal.fill([[0.0; N]; N]);
        self.below.fill([[0.0; N]; N]);
    }

    /// Adds a block at row `i` and column `j`, and so its transpose at row `j` and column `i`.
    #[inline]
    pub fn add(&mut self, i: usize, j: usize, block: &Block<N>) {
        let (i, j) = (self.ranks[i], self.ranks[j]);
        let target = if i == j {
            &mut self.diagonal[i]
        } else {
            let column = self.columns[i.min(j)].clone();
            let place = self.rows[column.clone()].partition_point(|&row| row < i.max(j));
            &mut self.below[column.start + place]
        };
        for r in 0..N {
            for c in 0..N {
                target[r][c] += if i >= j { block[r][c] } else { block[c][r] };
            }
        }
    }

    /// Replaces A by L. An unknown whose pivot is not positive is left out of every solution.
    pub fn factorise(&mut self) {
        for k in 0..self.columns.len() {
            factorise_block(&mut self.diagonal[k]);
            let column = self.columns[k].clone();
            for row in self.below[column.clone()].iter_mut().flatten() {
                forwards(&self.diagonal[k], row);
            }
            // What is left of the matrix loses this column times its transpose.
            let (own, later) = self.below.split_at_mut(column.end);
            for first in column.clone() {
                let (j, of_j) = (self.rows[first], transposed(&own[first]));
                subtract_product(&mut self.diagonal[j], &own[first], &of_j);
                let mut place = self.columns[j].start;
                for (second, of_i) in own.iter().enumerate().skip(first + 1) {
                    while self.rows[place] != self.rows[second] {
                        place += 1;
                    }
                    subtract_product(&mut later[place - column.end], of_i, &of_j);
                }
            }
        }
    }

    /// The square of the first number on the diagonal of L for an unknown: what was left of that
    /// number in A after the earlier unknowns had been eliminated.
    pub fn pivot(&self, unknown: usize) -> f64 {
        let reciprocal = self.diagonal[self.ranks[unknown]][0][0];
        if reciprocal > 0.0 { 1.0 / (reciprocal * reciprocal) } else { 0.0 }
    }

    /// Replaces b by the x for which A·x = b.
    pub fn solve(&mut self, b: &mut [[f64; N]]) {
        let Cholesky { ranks, diagonal, columns, rows, below, scratch: x } = self;
        ranks.iter().zip(&*b).for_each(|(rank, value)| x[*rank] = *value);
        for (k, column) in columns.iter().enumerate() {
            forwards(&diagonal[k], &mut x[k]);
            let known = x[k];
            for (row, block) in rows[column.clone()].iter().zip(&below[column.clone()]) {
                x[*row].iter_mut().zip(block).for_each(|(value, line)| *value -= dot(line, &known));
            }
        }
        for (k, column) in columns.iter().enumerate().rev() {
            let mut value = x[k];
            for (row, block) in rows[column.clone()].iter().zip(&below[column.clone()]) {
                block.iter().zip(x[*row]).for_each(|(line, known)| add_multiple(&mut value, line, -known));
            }
            backwards(&diagonal[k], &mut value);
            x[k] = value;
        }
        ranks.iter().zip(b).for_each(|(rank, value)| *value = x[*rank]);
    }
}

#[inline]
pub fn dot<const N: usize>(a: &[f64; N], b: &[f64; N]) -> f64 {
    (1..N).fold(a[0] * b[0], |sum, index| sum + a[index] * b[index])
}

#[inline]
pub fn add_multiple<const N: usize>(target: &mut [f64; N], more: &[f64; N], factor: f64) {
    target.iter_mut().zip(more).for_each(|(value, more)| *value += more * factor);
}

#[inline]
fn transposed<const N: usize>(block: &Block<N>) -> Block<N> {
    std::array::from_fn(|r| std::array::from_fn(|c| block[c][r]))
}

#[inline]
fn subtract_product<const N: usize>(target: &mut Block<N>, a: &Block<N>, b: &Block<N>) {
    for (line, factors) in target.iter_mut().zip(a) {
        factors.iter().zip(b).for_each(|(factor, more)| add_multiple(line, more, -factor));
    }
}

/// The same factorisation within one block.
#[inline]
fn factorise_block<const N: usize>(block: &mut Block<N>) {
    for r in 0..N {
        for c in 0..=r {
            let rest = (0..c).fold(block[r][c], |rest, k| rest - block[r][k] * block[c][k]);
            block[r][c] = match c < r {
                true => rest * block[c][c],
                false if rest > 0.0 => 1.0 / rest.sqrt(),
                false => 0.0,
            };
        }
    }
}

/// Solves L·y = x within one block.
#[inline]
fn forwards<const N: usize>(block: &Block<N>, x: &mut [f64; N]) {
    for r in 0..N {
        x[r] = (0..r).fold(x[r], |rest, c| rest - block[r][c] * x[c]) * block[r][r];
    }
}

/// Solves Lᵀ·y = x within one block.
#[inline]
fn backwards<const N: usize>(block: &Block<N>, x: &mut [f64; N]) {
    for c in (0..N).rev() {
        x[c] = (c + 1..N).fold(x[c], |rest, r| rest - block[r][c] * x[r]) * block[c][c];
    }
}

#[cfg(test)]
mod tests {
    use forcelab_sdk::nalgebra::{DMatrix, DVector};

    use super::*;

    #[test]
    fn solution_satisfies_the_full_matrix() {
        let any = |seed: usize| ((seed * seed) as f64).sin();
        let couplings: Vec<_> = (0..40).map(|n| [n % 17, (n * n + 3) % 17]).filter(|[i, j]| i != j).collect();
        let mut sparse = Cholesky::<2>::new(17, couplings.iter().copied(), usize::MAX).unwrap();
        let mut full = DMatrix::from_diagonal_element(34, 34, 30.0);
        (0..17).for_each(|i| sparse.add(i, i, &[[30.0, 0.0], [0.0, 30.0]]));
        for (n, &[i, j]) in couplings.iter().enumerate() {
            let block = [[any(4 * n), any(4 * n + 1)], [any(4 * n + 2), any(4 * n + 3)]];
            sparse.add(i, j, &block);
            for (r, c) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                full[(2 * i + r, 2 * j + c)] += block[r][c];
                full[(2 * j + c, 2 * i + r)] += block[r][c];
            }
        }
        let b: Vec<_> = (0..17).map(|i| [any(i), any(i + 50)]).collect();
        let mut x = b.clone();
        sparse.factorise();
        sparse.solve(&mut x);
        let [x, b] = [x, b].map(|blocks| DVector::from_column_slice(blocks.as_flattened()));
        assert!((full * x - b).amax() < 1e-14);
    }

    #[test]
    fn chain_has_no_fill_in_whatever_its_numbering() {
        let links = (1..1000).map(|n| [n - 1, n].map(|bead| bead * 377 % 1000));
        assert_eq!(Cholesky::<1>::new(1000, links, usize::MAX).unwrap().below.len(), 999);
    }
}
