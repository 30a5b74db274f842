//! Which bodies lie in heaps, and the points at which they may touch during a flight.

use forcelab_sdk::{Body, PairMaterial, Vec3};

use super::Trial;
use crate::clearance::stays_clear;
use crate::contact::solver::Mover;
use crate::contact::{CROWD, TOUCHING, material};
use crate::geometry::{Bounds, Neighbours, Solid, Touch, pair_size, patch};
use crate::path::{Path, Paths};

/// A pair is dull if its restitution is no more than this. A row of about six then collapses.
const DULL: f64 = 0.5;

/// A body may be turned aside by this fraction of the way that it was to go.
const SWERVE: f64 = 0.25;

/// One place where two bodies touch, or soon may.
#[derive(Clone, Copy)]
pub struct Point {
    pub pair: [usize; 2],
    pub touch: Touch,
    /// The pair's.
    pub size: f64,
    pub material: PairMaterial,
}

/// A heap is a group of bodies that such points link, with at least one that is *unruly*: a box
/// that meets anything, or a ball that meets two moving bodies. A group with a joint, or with a
/// pair that is not dull, is no heap. Nor is any, unless a whole crowd is unruly.
#[derive(Default)]
pub struct Survey {
    /// Those of the heaps, in the order of their pairs.
    pub points: Vec<Point>,
    /// For each moving body, whether it is in a heap. Empty if there is none.
    pub members: Vec<bool>,
    /// For each moving body, the first body of its group.
    pub heads: Vec<usize>,
    sways: Vec<Sway>,
}

/// Where a body may get to.
#[derive(Clone, Copy, Default)]
struct Sway {
    /// Its shift if it flies freely, and if it is knocked as the last solution says.
    shifts: [Vec3; 2],
    /// How much further its surface may go in any direction, by turning or swerving.
    slack: f64,
    /// The furthest that its surface may go in all.
    furthest: f64,
}

impl Sway {
    fn new(solid: &Solid, shifts: [Vec3; 2], turn: f64) -> Sway {
        let way = shifts[0].norm_squared().max(shifts[1].norm_squared()).sqrt();
        let slack = SWERVE * way + if solid.is_box() { turn * solid.shape.outer_radius() } else { 0.0 };
        Sway { shifts, slack, furthest: way + slack }
    }

    /// How far it may go in a direction. It may also be stopped.
    fn along(&self, direction: Vec3) -> f64 {
        self.shifts[0].dot(&direction).max(self.shifts[1].dot(&direction)).max(0.0) + self.slack
    }
}

impl Survey {
    /// Starts on a new flight.
    pub fn begin(&mut self, Trial { bodies, paths, .. }: &Trial) {
        let is_dull = |body: &&Body| body.material.restitution().is_some_and(|e| e <= DULL);
        self.sways.clear();
        if bodies[..paths.moving()].iter().filter(is_dull).nth(CROWD).is_some() {
            let h = paths.duration;
            self.sways.extend(paths.starts().iter().enumerate().map(|(index, solid)| {
                let (velocity, spin) = paths.of(index).motion_at(h);
                Sway::new(solid, [velocity * h, Vec3::zeros()], spin.norm() * h)
            }));
        }
    }

    fn clear(&mut self) {
        self.points.clear();
        self.members.clear();
    }

    /// Finds the members and their points, and says whether there are any.
    pub fn find(&mut self, trial: &Trial, neighbours: &Neighbours) -> bool {
        // Once there are heaps it takes fewer to keep them, so that they do not come and go.
        let least_unruly = if self.points.is_empty() { CROWD } else { CROWD / 2 };
        self.clear();
        if self.sways.is_empty() {
            return false;
        }
        let moving = trial.paths.moving();
        let mut groups = Groups((0..moving).collect());
        let (mut meetings, mut lively) = (vec![0_u32; moving], Vec::new());
        lively.extend(trial.rigging.ties.iter().flat_map(|tie| tie.joint.between));
        for pair @ [a, b] in neighbours.pairs() {
            let material = material(trial.bodies, pair);
            if material.restitution > DULL {
                if !stays_clear(trial.paths, pair, 0.0, trial.paths.duration) {
                    lively.extend(pair);
                }
            } else if let Some(meets) = self.add_points(trial.paths, pair, material) {
                for body in pair.into_iter().filter(|&body| meets && body < moving) {
                    meetings[body] +=
                        if trial.paths.starts()[body].is_box() { 2 } else { u32::from(b < moving) };
                }
                if b < moving {
                    groups.join(a, b);
                }
            }
        }

        let mut is_heap = vec![false; moving];
        let unruly = || (0..moving).filter(|&body| meetings[body] >= 2);
        unruly().for_each(|body| is_heap[groups.head(body)] = true);
        lively.into_iter().filter(|&body| body < moving).for_each(|body| is_heap[groups.head(body)] = false);
        self.heads = (0..moving).map(|body| groups.head(body)).collect();
        self.members.extend(self.heads.iter().map(|head| is_heap[*head]));
        let is_crowd = unruly().filter(|&body| self.members[body]).count() > least_unruly;
        self.members.truncate(if is_crowd { moving } else { 0 });
        self.points.retain(|point| is_crowd && self.members[point.pair[0]]);
        is_crowd
    }

    /// If a pair has any points, adds them, and says whether one closes in free flight.
    fn add_points(&mut self, paths: &Paths, pair: [usize; 2], material: PairMaterial) -> Option<bool> {
        let [Path { start: a, course: of_a, .. }, Path { start: b, course: of_b, .. }] = paths.of_pair(pair);
        let of_fixed = || Sway::new(b, [b.velocity * paths.duration; 2], 0.0);
        let (first, second) =
            (&self.sways[pair[0]], self.sways.get(pair[1]).copied().unwrap_or_else(of_fixed));
        let size = pair_size(a, b);
        let touching = TOUCHING * size;
        let margin = first.furthest + second.furthest + touching;
        if (b.position - a.position).norm_squared() > (margin + of_a.radius + of_b.radius).powi(2) {
            return None;
        }
        let mut meets = None;
        for touch in &patch(a, b, margin) {
            if touch.gap <= first.along(touch.normal) + second.along(-touch.normal) + touching {
                let closing = (first.shifts[0] - second.shifts[0]).dot(&touch.normal).max(0.0);
                meets = meets.max(Some(touch.gap <= closing + touching));
                self.points.push(Point { pair, touch: *touch, size, material });
            }
        }
        meets
    }

    /// If a solution sends any body much further than was allowed for, allows for it, and says so.
    pub fn allow_for(&mut self, trial: &Trial, movers: &[Mover], neighbours: &mut Neighbours) -> bool {
        let h = trial.paths.duration;
        let surprises = |((sway, mover), solid): ((&Sway, &Mover), &Solid)| {
            (mover.velocity * h).norm_squared() > (sway.furthest + solid.shape.inner_radius() / 2.0).powi(2)
        };
        if !self.sways.iter().zip(movers).zip(trial.paths.starts()).any(surprises) {
            return false;
        }
        for ((sway, mover), solid) in self.sways.iter_mut().zip(movers).zip(trial.paths.starts()) {
            *sway = Sway::new(solid, [sway.shifts[0], mover.velocity * h], mover.spin.norm() * h);
        }
        neighbours.cover(trial.bodies, |index| {
            let path = trial.paths.of(index);
            let knocked = Bounds::at(path.start.position + self.sways[index].shifts[1]);
            path.reach(h).join(knocked.padded(path.course.radius))
        });
        true
    }
}

/// Bodies in groups. Each points to another of its group, and the group's head to itself.
struct Groups(Vec<usize>);

impl Groups {
    fn head(&mut self, mut body: usize) -> usize {
        while self.0[body] != body {
            // Skipping a link shortens the way for the next time.
            self.0[body] = self.0[self.0[body]];
            body = self.0[body];
        }
        body
    }

    fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.head(a), self.head(b));
        self.0[a.max(b)] = a.min(b);
    }
}
