//! Which bodies lie in heaps, and the points at which they may touch during a flight.

use forcelab_sdk::{Body, PairMaterial, Vec3};

use super::Trial;
use crate::clearance::stays_clear;
use crate::contact::solver::Mover;
use crate::contact::{CROWD, material};
use crate::geometry::{Bounds, Neighbours, Solid, TOUCHING, Touch, pair_size, patch};
use crate::meeting::first_contact;
use crate::path::Path;

/// A pair is dull if its restitution is no more than this.
const DULL: f64 = 0.5;

/// Heaps begin when more bodies than this are wedged, or are boxes that are held.
const ENOUGH: usize = 10;

/// A body may be turned aside by this fraction of the way that it was to go.
const SWERVE: f64 = 0.25;

/// A pair that moves by more than this fraction of its size may pass without meeting.
const PASSING: f64 = 0.1;

/// One place where two bodies touch, or soon may.
#[derive(Clone, Copy)]
pub struct Point {
    pub pair: [usize; 2],
    pub touch: Touch,
    /// The pair's.
    pub size: f64,
    pub material: PairMaterial,
}

/// A heap is a group of bodies that such points link, in which one is *wedged*: it meets two other
/// moving bodies. A group with a box is one too while nothing in it is about to be hit, which saves
/// time. A group with a joint, or with a pair that is not dull, is no heap. Nor is any,
/// unless the scene has a crowd of dull bodies.
#[derive(Default)]
pub struct Survey {
    /// Those of the heaps, in the order of their pairs.
    pub points: Vec<Point>,
    /// For each moving body, whether it is in a heap. Empty if there is none.
    pub members: Vec<bool>,
    /// For each moving body, the first body of its group.
    pub heads: Vec<usize>,
    /// The pairs of the points that have a fixed body.
    pub anchors: Vec<[usize; 2]>,
    sways: Vec<Sway>,
    /// For each moving body, whether it is dull against anything.
    are_dull: Vec<bool>,
}

/// What a pair's points do in free flight.
#[derive(Clone, Copy, Default)]
struct Prospect {
    /// Whether one closes.
    meets: bool,
    /// Whether one comes fast enough to make an impact.
    hits: bool,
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
        let is_dull = |body: &Body| body.material.restitution().is_some_and(|e| e <= DULL);
        self.are_dull.clear();
        self.are_dull.extend(bodies[..paths.moving()].iter().map(is_dull));
        self.sways.clear();
        if self.are_dull.iter().filter(|is_dull| **is_dull).count() > CROWD {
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
        self.anchors.clear();
    }

    /// Finds the members and their points, and says whether there are any.
    pub fn find(&mut self, trial: &Trial, neighbours: &Neighbours) -> bool {
        // Once there are heaps it takes fewer to keep them, so that they do not come and go.
        let least = if self.points.is_empty() { ENOUGH } else { ENOUGH / 2 };
        self.clear();
        if self.sways.is_empty() {
            return false;
        }
        let moving = trial.paths.moving();
        let mut groups = Groups((0..moving).collect());
        let (mut meetings, mut is_held, mut hit, mut lively) =
            (vec![0_u32; moving], vec![false; moving], Vec::new(), Vec::new());
        lively.extend(trial.rigging.ties.iter().flat_map(|tie| tie.joint.between));
        for pair @ [a, b] in neighbours.pairs() {
            if !self.are_dull[a] && material(trial.bodies, pair).restitution > DULL {
                if !stays_clear(trial.paths, pair, 0.0, trial.paths.duration) {
                    lively.extend(pair);
                }
            } else if let Some(Prospect { meets, hits }) = self.add_points(trial, pair) {
                hit.extend(hits.then_some(a));
                is_held[a] |= meets;
                if b < moving {
                    groups.join(a, b);
                    is_held[b] |= meets;
                    pair.into_iter().for_each(|body| meetings[body] += u32::from(meets));
                }
            }
        }

        self.heads = (0..moving).map(|body| groups.head(body)).collect();
        let is_wedged = |body: &usize| meetings[*body] >= 2;
        let is_held_box = |body: &usize| is_held[*body] && trial.paths.starts()[*body].is_box();
        let mut is_heap = vec![false; moving];
        // Each rule overrules those before it.
        let mut rule = |verdict: bool, bodies: &mut dyn Iterator<Item = usize>| {
            bodies.filter(|&body| body < moving).for_each(|body| is_heap[self.heads[body]] = verdict);
        };
        rule(true, &mut (0..moving).filter(is_held_box));
        rule(false, &mut hit.into_iter());
        rule(true, &mut (0..moving).filter(is_wedged));
        rule(false, &mut lively.into_iter());
        self.members.extend(self.heads.iter().map(|head| is_heap[*head]));
        let counts = |body: &usize| self.members[*body] && (is_wedged(body) || is_held_box(body));
        let is_crowd = (0..moving).filter(counts).count() > least;
        self.members.truncate(if is_crowd { moving } else { 0 });
        self.points.retain(|point| is_crowd && self.members[point.pair[0]]);
        self.anchors.extend(self.points.iter().map(|point| point.pair).filter(|[_, b]| *b >= moving));
        is_crowd
    }

    /// If a pair has any points, adds them.
    fn add_points(&mut self, &Trial { bodies, paths, .. }: &Trial, pair: [usize; 2]) -> Option<Prospect> {
        let [Path { start: a, course: of_a, .. }, Path { start: b, course: of_b, .. }] = paths.of_pair(pair);
        let of_fixed;
        let (first, second) = match self.sways.get(pair[1]) {
            Some(second) => (&self.sways[pair[0]], second),
            None => {
                of_fixed = Sway::new(b, [b.velocity * paths.duration; 2], 0.0);
                (&self.sways[pair[0]], &of_fixed)
            }
        };
        let margin = first.furthest + second.furthest + TOUCHING * of_a.radius;
        if (b.position - a.position).norm_squared() > (margin + of_a.radius + of_b.radius).powi(2) {
            return None;
        }
        let size = pair_size(a, b);
        let touching = TOUCHING * size;
        let (h, shift) = (paths.duration, first.shifts[0] - second.shifts[0]);
        let (mut prospect, mut passes) = (None::<Prospect>, None);
        for touch in &patch(a, b, margin) {
            if touch.gap > first.along(touch.normal) + second.along(-touch.normal) + touching {
                continue;
            }
            let (mut touch, closing) = (*touch, shift.dot(&touch.normal).max(0.0));
            let mut meets = touch.gap <= closing + touching;
            // A point stands for an endless plane, which would also stop a body that flies past.
            // So for such a pair the plane is moved out of its way.
            let may_pass = meets && touch.gap > touching && shift.norm_squared() > (PASSING * size).powi(2);
            if may_pass
                && *passes.get_or_insert_with(|| first_contact(&paths.of_pair(pair), 0.0, h, &[]).is_none())
            {
                (touch.gap, meets) = (closing + touching, false);
            }
            let prospect = prospect.get_or_insert_default();
            prospect.meets |= meets;
            if a.is_box() || b.is_box() {
                let by_forces = (first.shifts[0] - a.velocity * h).amax();
                prospect.hits |= touch.closing_speed(a, b) * h > 2.0 * by_forces + touching / 10.0;
            }
            self.points.push(Point { pair, touch, size, material: material(bodies, pair) });
        }
        prospect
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
