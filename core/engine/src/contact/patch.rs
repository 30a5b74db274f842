//! Contacts, in the form that the solver needs: flat patches, each with one normal and a few points.
//!
//! For a point at the arms r₁ and r₂ from the two centres, with the normal n towards the second body,
//!
//! ```text
//! C = the gap
//! Ċ = n·(v₂ + ω₂ × r₂ − v₁ − ω₁ × r₁)        so J = (−n, −r₁ × n, n, r₂ × n)
//! ```
//!
//! [Friction](crate::constraint::friction) has the same rows with a tangent in place of n.

use std::ops::Range;

use arrayvec::ArrayVec;
use forcelab_sdk::nalgebra::Matrix3;
use forcelab_sdk::{Body, PairMaterial, Vec3};

use super::material;
use crate::constraint::Problem;
use crate::constraint::friction::{Friction, Offset, Pressure, evenness, evenness_of_line};
use crate::constraint::row::{Row, SolverBody, Spatial};
use crate::geometry::{Solid, Touch, pair_size};

/// Friction counts as being at its limit from this fraction of that limit upwards.
pub const AT_LIMIT: f64 = 0.999;

/// One point of a patch.
#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub position: Vec3,
    pub gap: f64,
    /// Tells this point from the pair's others, from one step to the next.
    pub feature: u32,
    /// How fast the gap was closing when the point was found.
    pub closing: f64,
    /// The least that J·v may be. That leaves out the patch's drive.
    pub bias: f64,
    pub impulse: f64,
}

/// The points of a pair that share one normal.
#[derive(Clone, Copy, Debug)]
pub struct Patch {
    /// The first body moves.
    pub pair: [usize; 2],
    /// How many patches the pair has before this one.
    pub ordinal: u8,
    /// Where it is in the contact cache, if it has been found there.
    pub slot: Option<u32>,
    /// Whether the surfaces were at rest on each other when the patch was last solved or found.
    pub sticks: bool,
    /// Where its points are in the list of all points.
    points: [u32; 2],
    pub center: Vec3,
    pub normal: Vec3,
    /// From each body's centre to the patch's.
    pub arms: [Vec3; 2],
    /// The length against which its gaps are judged.
    pub size: f64,
    /// The velocity at the patch's middle and the spin of a fixed second body: a [driven](crate::driven) one, or
    /// the rim of a hole.
    pub drive: Spatial,
    pub is_planar: bool,
    pub material: PairMaterial,
    /// The μ in use: static or kinetic.
    pub friction: f64,
    pub evenness: f64,
    /// Friction's p in the world's frame: the impulse across the normal, and the twist along it.
    pub friction_impulse: Vec3,
    /// The sliding velocity that counts as rest.
    pub friction_bias: Vec3,
}

impl Patch {
    #[inline]
    pub fn points(&self) -> Range<usize> {
        self.points[0] as usize..self.points[1] as usize
    }

    /// Two tangents and the normal, which are right-handed (T. Duff and others, *JCGT* 6, 1, 2017).
    #[inline]
    pub fn axes(&self) -> [Vec3; 3] {
        let (n, sign) = (self.normal, 1.0_f64.copysign(self.normal.z));
        let k = -1.0 / (sign + n.z);
        let first = Vec3::new(1.0 + sign * n.x * n.x * k, sign * n.x * n.y * k, -sign * n.x);
        [first, n.cross(&first), n]
    }

    #[inline]
    pub fn offset(&self, [first, second, _]: &[Vec3; 3], point: &Point) -> Offset {
        let offset = point.position - self.center;
        Offset::new(offset.dot(first), offset.dot(second))
    }

    /// Friction's impulse p, along the patch's own axes.
    #[inline]
    pub fn own_friction_impulse(&self) -> Vec3 {
        self.axes().map(|axis| axis.dot(&self.friction_impulse)).into()
    }

    #[inline]
    pub fn set_own_friction_impulse(&mut self, own: Vec3) {
        let [first, second, normal] = self.axes();
        self.friction_impulse = first * own.x + second * own.y + normal * own.z;
    }

    /// The part of a vector that lies across the normal.
    #[inline]
    pub fn across(&self, vector: Vec3) -> Vec3 {
        vector - self.normal * vector.dot(&self.normal)
    }

    /// The velocity at the patch's middle and the spin, of the second body as seen from the first.
    #[inline]
    pub fn relative_velocity(&self, [a, b]: [Spatial; 2]) -> Spatial {
        let turning = b.angular.cross(&self.arms[1]) - a.angular.cross(&self.arms[0]);
        Spatial { linear: b.linear - a.linear + turning, angular: b.angular - a.angular }
    }

    /// J·v for a point, from the patch's [relative velocity](Self::relative_velocity).
    #[inline]
    pub fn rate(&self, relative: &Spatial, point: &Point) -> f64 {
        (relative.linear + relative.angular.cross(&(point.position - self.center))).dot(&self.normal)
    }

    /// How fast the drive opens a point's gap.
    #[inline]
    pub fn drive_rate(&self, point: &Point) -> f64 {
        if self.is_driven() { self.rate(&self.drive, point) } else { 0.0 }
    }

    #[inline]
    pub fn is_driven(&self) -> bool {
        self.drive != Spatial::default()
    }

    /// What each body gets about its own centre, if the second gets `wrench` at the patch's middle.
    #[inline]
    pub fn on_bodies(&self, Spatial { linear, angular }: Spatial) -> [Spatial; 2] {
        let about = |arm: Vec3| Spatial { linear, angular: angular + arm.cross(&linear) };
        let halves = [-about(self.arms[0]), about(self.arms[1])];
        if self.is_planar { halves.map(Spatial::flattened) } else { halves }
    }
}

/// A list of patches.
#[derive(Clone, Debug, Default)]
pub struct Contacts {
    pub patches: Vec<Patch>,
    pub points: Vec<Point>,
}

impl Contacts {
    pub fn clear(&mut self) {
        self.patches.clear();
        self.points.clear();
    }

    /// Adds a pair's manifold, as a patch for each of its normals, with no impulse yet.
    #[inline(always)]
    pub fn add(&mut self, bodies: &[Body], pair: [usize; 2], solids: [&Solid; 2], manifold: &[Touch]) {
        if manifold.iter().all(|touch| touch.normal == manifold[0].normal) {
            return manifold
                .first()
                .into_iter()
                .for_each(|_| _ = self.add_patch(bodies, pair, solids, manifold.iter()));
        }
        let mut ordinal = 0;
        for (index, touch) in manifold.iter().enumerate() {
            let is_alike = |other: &&Touch| other.normal == touch.normal;
            if !manifold[..index].iter().any(|other| is_alike(&other)) {
                self.add_patch(bodies, pair, solids, manifold[index..].iter().filter(is_alike)).ordinal =
                    ordinal;
                ordinal += 1;
            }
        }
    }

    /// Adds one or more points that share a normal.
    #[inline(always)]
    pub fn add_patch<'a>(
        &mut self,
        bodies: &[Body],
        pair: [usize; 2],
        [a, b]: [&Solid; 2],
        touches: impl Iterator<Item = &'a Touch>,
    ) -> &mut Patch {
        let (first, mut normal) = (self.points.len(), Vec3::zeros());
        for touch in touches {
            let (Touch { point: position, gap, feature, .. }, closing) = (*touch, touch.closing_speed(a, b));
            self.points.push(Point { position, gap, feature, closing, bias: 0.0, impulse: 0.0 });
            normal = touch.normal;
        }
        let (points, material) = (&self.points[first..], material(bodies, pair));
        let mut center = points[0].position;
        if points.len() > 1 {
            // Friction acts where the bodies touch, so the middle is level with the deepest point.
            let deepest =
                points.iter().min_by(|a, b| a.gap.total_cmp(&b.gap)).map_or(center, |point| point.position);
            center = points.iter().map(|point| point.position - deepest).sum::<Vec3>() / points.len() as f64;
            center += deepest - normal * center.dot(&normal);
        }
        let patch = self.patches.push_mut(Patch {
            pair,
            ordinal: 0,
            slot: None,
            sticks: false,
            points: [first as u32, self.points.len() as u32],
            center,
            normal,
            arms: [center - a.position, center - b.position],
            size: pair_size(a, b),
            drive: match bodies[pair[1]].fixed {
                true => Spatial { linear: b.surface_velocity(center, normal), angular: b.spin },
                false => Spatial::default(),
            },
            is_planar: bodies[pair[0]].is_planar(),
            material,
            friction: material.friction,
            evenness: 0.0,
            friction_impulse: Vec3::zeros(),
            friction_bias: Vec3::zeros(),
        });
        if points.len() > 1 {
            let squares: f64 =
                points.iter().map(|point| patch.across(point.position - center).norm_squared()).sum();
            patch.evenness = evenness_of_line(squares / points.len() as f64);
            // Eight points of a cylinder's rim stand for a disc, whose mean radius is 2/3 of its own.
            let is_on_rim = |point: &Point| {
                (8.0 * patch.across(point.position - center).norm_squared() / squares - 1.0).abs() < 1e-6
            };
            if points.len() == 8 && (a.is_cylinder() || b.is_cylinder()) && points.iter().all(is_on_rim) {
                patch.evenness *= 4.0 / 3.0;
            }
        }
        patch
    }

    /// A new patch has the evenness of a line, which is a little below that of any area. This works out
    /// its own, which matters once friction is near its limit.
    pub fn measure_evenness(&mut self, index: usize) {
        let patch = &mut self.patches[index];
        if patch.points().len() > 2 && patch.material.static_friction > 0.0 {
            let (axes, points) = (patch.axes(), &self.points[patch.points()]);
            let corners = ArrayVec::<_, 8>::from_iter(points.iter().map(|point| patch.offset(&axes, point)));
            patch.evenness = patch.evenness.max(evenness(&corners));
        }
    }

    /// Adds a copy of one of another list's patches, with only the points that are `wanted`.
    pub fn add_part(
        &mut self,
        from: &Contacts,
        patch: &Patch,
        wanted: impl Fn(&Point) -> bool,
    ) -> Option<&mut Patch> {
        let first = self.points.len() as u32;
        self.points.extend(from.points_of(patch).iter().filter(|point| wanted(point)));
        let points = [first, self.points.len() as u32];
        (points[1] > first).then(|| self.patches.push_mut(Patch { points, ..*patch }))
    }

    #[inline]
    pub fn points_of(&self, patch: &Patch) -> &[Point] {
        &self.points[patch.points()]
    }

    /// The sum of the impulses of a patch's points.
    #[inline]
    pub fn normal_impulse(&self, patch: &Patch) -> f64 {
        self.points_of(patch).iter().map(|point| point.impulse).sum()
    }

    #[inline]
    pub fn pressure(&self, patch: &Patch) -> Pressure {
        let axes = patch.axes();
        Pressure::new(
            self.points_of(patch).iter().map(|point| (patch.offset(&axes, point), point.impulse)),
            patch.evenness,
        )
    }

    /// What the normal force and what friction give the second body, about the patch's middle.
    #[inline(always)]
    pub fn wrenches(&self, patch: &Patch) -> [Spatial; 2] {
        let (mut total, mut moment, mut second_moment) = (0.0, Vec3::zeros(), 0.0);
        let across = patch.across(patch.friction_impulse);
        for point in self.points_of(patch) {
            if point.position == patch.center && patch.points().len() == 1 {
                let at_center = |linear| Spatial { linear, angular: Vec3::zeros() };
                return [at_center(patch.normal * point.impulse), at_center(across)];
            }
            let offset = patch.across(point.position - patch.center);
            total += point.impulse;
            moment += offset * point.impulse;
            second_moment += offset.norm_squared() * point.impulse;
        }
        let (center, per_total) =
            if total > 0.0 { (moment / total, 1.0 / total) } else { (Vec3::zeros(), 0.0) };
        let radius = patch.evenness * (second_moment * per_total - center.norm_squared()).max(0.0);
        let twist = center.cross(&across) + (patch.friction_impulse - across) * radius;
        [Spatial::at(center, patch.normal * total), Spatial { linear: across, angular: twist }]
    }

    /// The work that a patch's fixed body does through the patch's impulses, if it has this `drive`.
    #[inline]
    pub fn work(&self, patch: &Patch, drive: Spatial) -> f64 {
        if drive == Spatial::default() {
            return 0.0;
        }
        let [pushing, rubbing] = self.wrenches(patch);
        -(pushing + rubbing).dot(&drive)
    }

    /// Gives the `bodies` a patch's impulses. `places` are those of its pair among them.
    #[inline(always)]
    pub fn apply(&self, patch: &Patch, bodies: &mut [SolverBody], places: [usize; 2]) {
        let [pushing, rubbing] = self.wrenches(patch);
        let [on_first, on_second] = patch.on_bodies(pushing + rubbing);
        bodies[places[0]].apply(on_first);
        bodies[places[1]].apply(on_second);
    }

    /// Adds the rows of the `chosen` patches to a problem for the `members`, whose velocities include
    /// the patches' impulses already.
    pub fn pose(&self, chosen: &[usize], members: &[usize], problem: &mut Problem) {
        problem.connections += chosen.len();
        for patch in chosen.iter().map(|&index| &self.patches[index]) {
            let (places, axes @ [first, second, normal]) =
                (Problem::places(members, patch.pair), patch.axes());
            let row = |wrench: Spatial| Row::new(&problem.bodies, places, patch.on_bodies(wrench));
            let normals = problem.rows.len()..problem.rows.len() + patch.points().len();
            for point in self.points_of(patch) {
                let mut jacobian = patch.on_bodies(Spatial::at(point.position - patch.center, normal));
                // A push on a ball is through its centre, and rounding must not set the ball spinning.
                for (half, arm) in jacobian.iter_mut().zip(patch.arms).filter(|_| patch.points().len() == 1) {
                    half.angular *= f64::from(half.angular.amax() > 1e-12 * arm.amax());
                }
                let pushing = Row::new(&problem.bodies, places, jacobian);
                problem.rows.push(Row { bias: point.bias, impulse: point.impulse, ..pushing });
            }
            if patch.friction == 0.0 && patch.friction_impulse == Vec3::zeros() {
                continue;
            }
            let (impulse, zero) = (patch.own_friction_impulse(), Vec3::zeros());
            let at_center = self.pressure(patch).transform().tr_mul(&impulse);
            let rows =
                [(first, zero, 0), (second, zero, 1), (zero, normal, 2)].map(|(linear, angular, axis)| Row {
                    bias: patch.friction_bias.dot(&linear) - patch.drive.dot(&Spatial { linear, angular }),
                    impulse: at_center[axis],
                    ..row(Spatial { linear, angular })
                });
            problem.frictions.push(Friction {
                normals,
                corners: self.points_of(patch).iter().map(|point| patch.offset(&axes, point)).collect(),
                evenness: patch.evenness,
                coefficient: patch.friction,
                response: Matrix3::from_fn(|r, c| rows[r].coupling(&rows[c], &problem.bodies)),
                rows,
                impulse,
            });
        }
    }

    /// Takes the impulses from a problem whose first rows were posed from the `chosen` patches.
    pub fn take_impulses(&mut self, chosen: &[usize], problem: &Problem) {
        let (mut first, mut frictions) = (0, problem.frictions.iter().peekable());
        for &index in chosen {
            let patch = &mut self.patches[index];
            for (point, row) in self.points[patch.points()].iter_mut().zip(&problem.rows[first..]) {
                point.impulse = row.impulse;
            }
            if let Some(friction) = frictions.next_if(|friction| friction.normals.start == first) {
                patch.set_own_friction_impulse(friction.impulse);
            }
            first += patch.points().len();
        }
    }

    /// Notes whether a patch that has been solved sticks, given its bodies' velocities. It slips if
    /// friction is at its limit and has left a slip faster than `creep`. A patch that slips has only
    /// kinetic friction, and if that is less than it had, this returns true: it must be solved again.
    #[inline]
    pub fn break_loose(&mut self, index: usize, velocities: [Spatial; 2], creep: f64) -> bool {
        let total = self.normal_impulse(&self.patches[index]);
        let patch = &mut self.patches[index];
        let is_at_limit =
            patch.friction_impulse.norm_squared() >= (AT_LIMIT * patch.friction * total).powi(2);
        patch.sticks = !is_at_limit || slip_speed(patch, &self.points, velocities) <= creep;
        !patch.sticks
            && std::mem::replace(&mut patch.friction, patch.material.friction) > patch.material.friction
    }

    /// The fastest that any point of a patch slides, given its bodies' velocities.
    pub fn slip_speed(&self, patch: &Patch, velocities: [Spatial; 2]) -> f64 {
        slip_speed(patch, &self.points, velocities)
    }
}

#[inline]
fn slip_speed(patch: &Patch, points: &[Point], velocities: [Spatial; 2]) -> f64 {
    let Spatial { linear, angular } = patch.relative_velocity(velocities) + patch.drive;
    let (sliding, spin) =
        (patch.across(linear) - patch.friction_bias, patch.normal * angular.dot(&patch.normal));
    let points = &points[patch.points()];
    // A corner that bears no load may swing freely.
    let is_loaded = points.iter().any(|point| point.impulse > 0.0);
    let square = |point: &Point| (sliding + spin.cross(&(point.position - patch.center))).norm_squared();
    points.iter().filter(|point| point.impulse > 0.0 || !is_loaded).map(square).fold(0.0, f64::max).sqrt()
}
