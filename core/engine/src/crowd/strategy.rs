//! Which method solves each island of a crowd: a few iterations of the wide solver for a heap, more for a
//! stack, and the direct solver where those cannot do.

use super::rows::{CREEP, CrowdRows};
use super::summary::TOLERANCE;
use crate::constraint::wide::Effort;
use crate::constraint::{self, Accuracy, Problem};
use crate::contact::patch::Patch;
use crate::lanes::Arch;
use crate::world::World;

/// A stack gets more iterations if a row is out by more than this fraction of the island's kick.
const STACK_TOLERANCE: f64 = 1e-4;

/// Where Gauss–Seidel leaves a row out by this fraction of the speeds that it was given, it has failed.
const FAILED: f64 = 0.25;

/// The most bodies that an island may have to be solved directly where iterating will not do. The second
/// number is for an island with boxes. It is larger because a structure costs nothing once it has its exact
/// forces.
const MOST_DIRECT: [usize; 2] = [64, 2048];

/// A stack of n boxes needs some 10·n iterations. A stack up to this high gets no more than a heap does.
const LOW: f64 = 3.0;

/// A stack this high is solved directly if iterating leaves a row out by more than [`STACK_TOLERANCE`].
const TALL: f64 = 12.0;

/// No stack gets more iterations than one of this height.
const TALLEST: f64 = 40.0;

/// A direct solve takes about this many factorisations if nothing slips.
const EASY: usize = 8;

/// The direct solve of an island that could be iterated instead gives up after this many factorisations.
const MOST_FACTORISATIONS: usize = 60;

impl CrowdRows {
    /// Solves some islands, each by the method that suits it.
    pub(super) fn solve(&mut self, islands: &[usize], most_iterations: usize) {
        let (mut chosen, mut has_boxes, mut tolerance) = (Vec::new(), false, f64::INFINITY);
        for &island in islands {
            if self.is_iterated(island) {
                chosen.extend(self.patches.of(island));
                has_boxes |= self.summaries[island].has_boxes;
                tolerance = tolerance.min(0.1 * TOLERANCE * self.summaries[island].kick);
            } else {
                self.solve_directly(island);
            }
        }
        if chosen.is_empty() {
            return;
        } else if chosen != self.arranged {
            self.wide.arrange(&self.solver_bodies, &self.contacts, &chosen, has_boxes);
            self.arranged = chosen;
        }
        let effort = Effort { most_iterations, tolerance, is_accelerated: true };
        self.wide.solve(&mut self.solver_bodies, &mut self.contacts, effort, Arch::new());
    }

    /// Whether an island goes to the wide solver, which knows no joints.
    pub(super) fn is_iterated(&self, island: usize) -> bool {
        self.joined.of(island).is_empty()
            && !self.summaries[island].leaves_plane
            && !(self.summaries[island].is_uneven() && self.members.of(island).len() <= MOST_DIRECT[0])
    }

    /// Solves an island directly if it is still but has new loads, as a structure has when a run begins. Its
    /// supports then share them evenly. Returns whether that has solved it.
    pub(super) fn solve_new_loads(&mut self, island: usize, world: &mut World) -> bool {
        let summary = self.summaries[island];
        let has_new_loads =
            summary.speed <= CREEP * summary.kick && !self.is_within(island, FAILED * summary.kick);
        has_new_loads
            && self.fits_directly(island)
            && self.try_directly(island, world)
            && self.is_within(island, summary.tolerance())
    }

    /// A few iterations are enough for a heap, but a stack stands or falls by its exact forces. So this goes
    /// on with those of some `islands` that are stacks, and solves directly where iterating has failed.
    pub(super) fn go_on(&mut self, islands: &[usize], world: &mut World, h: f64) {
        let heights: Vec<_> = islands.iter().map(|&island| self.height(island, h)).collect();
        let (mut stacks, mut tallest) = (Vec::new(), 0.0_f64);
        for (&island, &height) in islands.iter().zip(&heights) {
            if height > LOW && !self.is_within(island, STACK_TOLERANCE * self.summaries[island].kick) {
                tallest = tallest.max(height);
                stacks.push(island);
            }
        }
        self.solve(&stacks, (10.0 * tallest.min(TALLEST)) as usize);
        for (&island, height) in islands.iter().zip(heights) {
            let (summary, members) = (self.summaries[island], self.members.of(island));
            // Iterating misses the slow sway of a whole stack, in which no one row is far out.
            let fastest = || {
                members
                    .iter()
                    .map(|&body| self.solver_bodies[body].velocity.linear.amax())
                    .fold(0.0, f64::max)
            };
            let sways =
                || summary.speed <= CREEP * summary.kick && fastest() > STACK_TOLERANCE * summary.kick;
            let is_doubtful = match height {
                TALL.. => sways() || !self.is_within(island, STACK_TOLERANCE * summary.kick),
                LOW.. if sways() => true,
                _ => {
                    members.len() <= MOST_DIRECT[0]
                        && !self.is_within(island, FAILED * (summary.kick + summary.closing))
                }
            };
            if is_doubtful && self.fits_directly(island) {
                self.try_directly(island, world);
            }
        }
    }

    /// The most load on any body of an island, as a multiple of that body's weight. It is zero for an
    /// island that is no stack: one that has no box, or is being hit.
    fn height(&self, island: usize, h: f64) -> f64 {
        if !self.summaries[island].has_boxes || self.patches_of(island).any(|patch| self.is_struck(patch, h))
        {
            return 0.0;
        }
        let load = |patch: &Patch| {
            let [a, b] =
                patch.pair.map(|body| self.solver_bodies.get(body).map_or(0.0, |body| body.inverse_mass));
            self.contacts.normal_impulse(patch) * a.max(b)
        };
        self.patches_of(island).map(load).fold(0.0, f64::max) / self.summaries[island].kick
    }

    fn fits_directly(&self, island: usize) -> bool {
        self.members.of(island).len() <= MOST_DIRECT[usize::from(self.summaries[island].has_boxes)]
    }

    /// Solves an island directly, unless it must wait for that. An easy problem may come again at once, and
    /// a hard one waits in proportion to its cost.
    fn try_directly(&mut self, island: usize, world: &mut World) -> bool {
        let size = self.members.of(island).len();
        let may = self.members.of(island).iter().all(|&body| world.statuses[body].direct_in == 0);
        if may {
            let wait = (self.solve_directly(island) * size.div_ceil(256)).saturating_sub(EASY) as u16;
            self.members.of(island).iter().for_each(|&body| world.statuses[body].direct_in = wait);
        }
        may
    }

    /// Solves an island with the direct solver, and returns how many factorisations that took.
    fn solve_directly(&mut self, island: usize) -> usize {
        let (members, patches, joints) =
            (self.members.of(island), self.patches.of(island), self.joined.of(island));
        let mut problem = Problem::new(members.iter().map(|&body| self.solver_bodies[body]));
        self.contacts.pose(patches, members, &mut problem);
        joints.iter().for_each(|&joint| self.joints[joint].pose(members, &mut problem));
        let before = problem.residual();
        let speed = self.summaries[island].kick.max(before);
        let most_factorisations = if self.is_iterated(island) { MOST_FACTORISATIONS } else { usize::MAX };
        let after = constraint::solve(
            &mut problem,
            Accuracy { most_factorisations, ..Accuracy::new(speed, 0.01 * TOLERANCE * speed) },
        );
        if after > before && self.is_iterated(island) {
            return problem.factorisations;
        }
        members.iter().zip(&problem.bodies).for_each(|(&body, solved)| self.solver_bodies[body] = *solved);
        self.contacts.take_impulses(patches, &problem);
        let rows = &problem.rows[problem.rows.len() - joints.len()..];
        joints.iter().zip(rows).for_each(|(&joint, row)| self.joints[joint].impulse = row.impulse);
        problem.factorisations
    }
}
