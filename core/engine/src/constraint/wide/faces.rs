//! Eight patches of any shape.
//!
//! The normal row of a corner at (x, y) is (1, x, y) times the rows of three motions: parting at the
//! patch's middle, and tipping along each tangent. So all of a patch's corners are solved on those
//! three rates, and the bodies are touched only once.

use std::ops::Range;

use forcelab_sdk::Vec3;

use super::batches::{Batches, Change, State, put};
use crate::constraint::row::SolverBody;
use crate::contact::patch::Contacts;
use crate::lanes::{Eight, Lanes, Part, Simd, Vectors};

/// A symmetric matrix of three rows: xx, yy, zz, and then xy, xz, yz.
type Symmetric = [Eight; 6];

/// Eight patches. Each has four impulses of friction: the three of p, and then the twist at the patch's
/// middle.
#[derive(Clone, Default)]
#[repr(align(64))]
pub struct FaceBatch {
    /// The two tangents, and the normal.
    axes: [[Eight; 3]; 3],
    arms: [[Eight; 3]; 2],
    inverse_masses: [Eight; 2],
    inverse_inertias: [Symmetric; 2],
    /// J·M⁻¹·Jᵀ of the three motions above, and of friction's three rows.
    normal_response: Symmetric,
    friction_response: Symmetric,
    friction: Eight,
    evenness: Eight,
    corners: Range<usize>,
}

/// One corner of each patch of a batch. A patch that lacks it has no mass there.
#[derive(Clone, Default)]
#[repr(align(64))]
pub struct CornerBatch {
    offset: [Eight; 2],
    /// The effective mass. Until `prepare` has run, it is 1 if the patch has this corner and 0 if not.
    mass: Eight,
    bias: Eight,
}

#[inline(always)]
fn times<S: Simd>(part: Part<S>, [xx, yy, zz, xy, xz, yz]: &Symmetric, vector: Vectors<S>) -> Vectors<S> {
    let (xy, xz, yz) = (part.load(xy), part.load(xz), part.load(yz));
    let (first, second) = (Vectors([part.load(xx), xy, xz]), Vectors([xy, part.load(yy), yz]));
    Vectors([first.dot(vector), second.dot(vector), Vectors([xz, yz, part.load(zz)]).dot(vector)])
}

/// 1/x, or zero in a lane that is not used.
#[inline(always)]
fn reciprocal<S: Simd>(part: Part<S>, x: Lanes<S>) -> Lanes<S> {
    part.repeat(f64::MIN_POSITIVE).if_below(x, part.repeat(1.0) / x, part.repeat(0.0))
}

#[derive(Default)]
pub struct Faces {
    pub patches: Vec<FaceBatch>,
    pub corners: Vec<CornerBatch>,
}

impl Faces {
    pub fn arrange(&mut self, batches: &Batches, bodies: &[SolverBody], contacts: &Contacts) {
        self.patches.resize(batches.pairs.len(), FaceBatch::default());
        for &(index, seat) in &batches.seats {
            let corners = &mut self.patches[seat / 8].corners;
            corners.end = corners.end.max(contacts.patches[index].points().len());
        }
        let total = self.patches.iter_mut().fold(0, |first, batch| {
            batch.corners = first..first + batch.corners.end;
            batch.corners.end
        });
        self.corners.resize(total, CornerBatch::default());

        for &(index, seat) in &batches.seats {
            let (patch, batch, lane) = (&contacts.patches[index], &mut self.patches[seat / 8], seat % 8);
            let axes = patch.axes();
            (0..3).for_each(|axis| put(&mut batch.axes[axis], lane, axes[axis]));
            for side in 0..2 {
                let body = &bodies[patch.pair[side].min(bodies.len() - 1)];
                put(&mut batch.arms[side], lane, patch.arms[side]);
                batch.inverse_masses[side][lane] = body.inverse_mass;
                let i = &body.inverse_inertia;
                let entries = if patch.is_planar {
                    [0.0, 0.0, i.m33, 0.0, 0.0, 0.0]
                } else {
                    [i.m11, i.m22, i.m33, i.m12, i.m13, i.m23]
                };
                for (entry, value) in batch.inverse_inertias[side].iter_mut().zip(entries) {
                    entry[lane] = value;
                }
            }
            batch.evenness[lane] = patch.evenness;
            for (corner, point) in
                self.corners[batch.corners.clone()].iter_mut().zip(contacts.points_of(patch))
            {
                let offset = patch.offset(&axes, point);
                (corner.offset[0][lane], corner.offset[1][lane], corner.mass[lane]) =
                    (offset.x, offset.y, 1.0);
            }
        }
    }

    /// Works out the responses and the effective masses.
    #[inline(always)]
    pub fn prepare<S: Simd>(&mut self, simd: S) {
        for batch in &mut self.patches {
            for part in Part::all(simd) {
                let [first, second, normal] = batch.axes(part);
                let zero = Vectors([part.repeat(0.0); 3]);
                let mut of_normals = [part.repeat(0.0); 6];
                let mut of_friction = of_normals;
                for side in 0..2 {
                    let (arm, mass) =
                        (part.load_vectors(&batch.arms[side]), part.load(&batch.inverse_masses[side]));
                    let inertia = &batch.inverse_inertias[side];
                    add_response(part, &mut of_normals, inertia, [arm.cross(normal), zero - second, first]);
                    add_response(
                        part,
                        &mut of_friction,
                        inertia,
                        [arm.cross(first), arm.cross(second), normal],
                    );
                    (of_normals[0], of_friction[0]) = (of_normals[0] + mass, of_friction[0] + mass);
                    of_friction[1] = of_friction[1] + mass;
                }
                for entry in 0..6 {
                    part.store(&mut batch.normal_response[entry], of_normals[entry]);
                    part.store(&mut batch.friction_response[entry], of_friction[entry]);
                }
                for corner in &mut self.corners[batch.corners.clone()] {
                    let row = corner.row(part);
                    let mass = reciprocal(part, row.dot(times(part, &batch.normal_response, row)));
                    let (zero, old) = (part.repeat(0.0), part.load(&corner.mass));
                    part.store(&mut corner.mass, zero.if_below(old, mass, zero));
                }
            }
        }
    }

    /// Takes in the patches' biases, coefficients and impulses. Returns whether there is any friction.
    pub fn load(&mut self, batches: &mut Batches, contacts: &Contacts) -> bool {
        let (of_friction, of_corners) = batches.state.impulses.split_at_mut(4 * batches.pairs.len());
        let (of_friction, mut is_rough) = (of_friction.as_chunks_mut::<4>().0, false);
        for &(index, seat) in &batches.seats {
            let (patch, batch, lane) = (&contacts.patches[index], &mut self.patches[seat / 8], seat % 8);
            for (corner, point) in batch.corners.clone().zip(contacts.points_of(patch)) {
                (self.corners[corner].bias[lane], of_corners[corner][lane]) = (point.bias, point.impulse);
            }
            if patch.friction_impulse != Vec3::zeros() {
                let (own, [rubbed @ .., twist]) = (patch.own_friction_impulse(), &mut of_friction[seat / 8]);
                put(rubbed, lane, own);
                twist[lane] = contacts.pressure(patch).transform().tr_mul(&own).z;
            }
            batch.friction[lane] = patch.friction;
            is_rough |= patch.friction > 0.0;
        }
        is_rough
    }

    pub fn unload(&self, batches: &Batches, Contacts { patches, points }: &mut Contacts) {
        let (of_friction, of_corners) = batches.state.impulses.split_at(4 * batches.pairs.len());
        for &(index, seat) in &batches.seats {
            let (patch, lane) = (&mut patches[index], seat % 8);
            for (corner, point) in self.patches[seat / 8].corners.clone().zip(&mut points[patch.points()]) {
                point.impulse = of_corners[corner][lane];
            }
            patch.set_own_friction_impulse(Vec3::from_fn(|axis, _| of_friction[seat / 8 * 4 + axis][lane]));
        }
    }

    #[inline(always)]
    pub fn iterate<S: Simd>(&mut self, batches: &mut Batches, simd: S, is_rough: bool) -> Change {
        let (State { impulses, velocities, spins }, mut change) = (&mut batches.state, Change::default());
        let (of_friction, of_corners) = impulses.split_at_mut(4 * batches.pairs.len());
        for ((batch, [a, b]), rubbed) in
            self.patches.iter().zip(&batches.pairs).zip(of_friction.as_chunks_mut::<4>().0)
        {
            for part in Part::all(simd) {
                let mut pair = Pair {
                    velocity: [part.gather(velocities, a), part.gather(velocities, b)],
                    spin: [part.gather(spins, a), part.gather(spins, b)],
                };
                let (corners, pushed) =
                    (&self.corners[batch.corners.clone()], &mut of_corners[batch.corners.clone()]);
                let mut squares = batch.solve_normals(part, &mut pair, corners, pushed);
                if is_rough {
                    squares = squares + batch.solve_friction(part, &mut pair, corners, pushed, rubbed);
                }
                part.scatter(velocities, a, pair.velocity[0]);
                part.scatter(velocities, b, pair.velocity[1]);
                part.scatter(spins, a, pair.spin[0]);
                part.scatter(spins, b, pair.spin[1]);
                change.add(part, squares, &batch.inverse_masses);
            }
        }
        change
    }
}

/// Adds a·I⁻¹·b for each two of three angular Jacobians.
#[inline(always)]
fn add_response<S: Simd>(
    part: Part<S>,
    sums: &mut [Lanes<S>; 6],
    inertia: &Symmetric,
    [x, y, z]: [Vectors<S>; 3],
) {
    let (of_x, of_y, of_z) = (times(part, inertia, x), times(part, inertia, y), times(part, inertia, z));
    let more = [x.dot(of_x), y.dot(of_y), z.dot(of_z), x.dot(of_y), x.dot(of_z), y.dot(of_z)];
    for entry in 0..6 {
        sums[entry] = sums[entry] + more[entry];
    }
}

/// The motion of the two bodies.
struct Pair<S: Simd> {
    velocity: [Vectors<S>; 2],
    spin: [Vectors<S>; 2],
}

impl CornerBatch {
    #[inline(always)]
    fn row<S: Simd>(&self, part: Part<S>) -> Vectors<S> {
        Vectors([part.repeat(1.0), part.load(&self.offset[0]), part.load(&self.offset[1])])
    }
}

impl FaceBatch {
    #[inline(always)]
    fn axes<S: Simd>(&self, part: Part<S>) -> [Vectors<S>; 3] {
        [part.load_vectors(&self.axes[0]), part.load_vectors(&self.axes[1]), part.load_vectors(&self.axes[2])]
    }

    /// The velocity at the patch's middle and the spin, of the second body as seen from the first.
    #[inline(always)]
    fn relative<S: Simd>(
        &self,
        part: Part<S>,
        Pair { velocity, spin }: &Pair<S>,
    ) -> (Vectors<S>, Vectors<S>) {
        let turning =
            spin[1].cross(part.load_vectors(&self.arms[1])) - spin[0].cross(part.load_vectors(&self.arms[0]));
        (velocity[1] - velocity[0] + turning, spin[1] - spin[0])
    }

    /// Gives the second body an impulse at the patch's middle and a moment, and the first their opposites.
    #[inline(always)]
    fn exchange<S: Simd>(&self, part: Part<S>, pair: &mut Pair<S>, impulse: Vectors<S>, moment: Vectors<S>) {
        let ([mass_a, mass_b], [inertia_a, inertia_b]) = (&self.inverse_masses, &self.inverse_inertias);
        let (arm_a, arm_b) = (part.load_vectors(&self.arms[0]), part.load_vectors(&self.arms[1]));
        pair.velocity =
            [pair.velocity[0] - impulse * part.load(mass_a), pair.velocity[1] + impulse * part.load(mass_b)];
        pair.spin = [
            pair.spin[0] - times(part, inertia_a, arm_a.cross(impulse) + moment),
            pair.spin[1] + times(part, inertia_b, arm_b.cross(impulse) + moment),
        ];
    }

    /// Solves each corner's normal row once. Returns the sum of the squared changes of impulse.
    #[inline(always)]
    fn solve_normals<S: Simd>(
        &self,
        part: Part<S>,
        pair: &mut Pair<S>,
        corners: &[CornerBatch],
        pushed: &mut [Eight],
    ) -> Lanes<S> {
        let ([first, second, normal], (velocity, spin)) = (self.axes(part), self.relative(part, pair));
        let zero = part.repeat(0.0);
        let mut rates = Vectors([velocity.dot(normal), zero - spin.dot(second), spin.dot(first)]);
        let (mut total, mut squares) = (Vectors([zero; 3]), zero);
        for (corner, pushed) in corners.iter().zip(pushed) {
            let (row, old) = (corner.row(part), part.load(pushed));
            let new = (old + (part.load(&corner.bias) - row.dot(rates)) * part.load(&corner.mass)).max(zero);
            part.store(pushed, new);
            rates = rates + times(part, &self.normal_response, row) * (new - old);
            (total, squares) = (total + row * (new - old), squares + (new - old) * (new - old));
        }
        let Vectors([push, along_first, along_second]) = total;
        self.exchange(part, pair, normal * push, first * along_second - second * along_first);
        squares
    }

    /// Solves the patch's friction once. Returns the square of the change of p.
    #[inline(always)]
    fn solve_friction<S: Simd>(
        &self,
        part: Part<S>,
        pair: &mut Pair<S>,
        corners: &[CornerBatch],
        pushed: &[Eight],
        [rubbed @ .., twisted]: &mut [Eight; 4],
    ) -> Lanes<S> {
        let zero = part.repeat(0.0);
        let (mut moments, mut second_moment) = (Vectors([zero; 3]), zero);
        for (corner, pushed) in corners.iter().zip(pushed) {
            let (row @ Vectors([_, x, y]), impulse) = (corner.row(part), part.load(pushed));
            (moments, second_moment) = (moments + row * impulse, second_moment + (x * x + y * y) * impulse);
        }
        let (total, per_total) = (moments.0[0], reciprocal(part, moments.0[0]));
        let (x, y) = (moments.0[1] * per_total, moments.0[2] * per_total);
        let radius = part.load(&self.evenness) * (second_moment * per_total - (x * x + y * y)).max(zero);

        let [xx, yy, zz, _, xz, yz] = &self.friction_response;
        let (zz, two) = (part.load(zz), part.repeat(2.0));
        let along_x = part.load(xx) + y * (y * zz - two * part.load(xz));
        let along_y = part.load(yy) + x * (x * zz + two * part.load(yz));
        let about = radius * radius * zz;
        let mass = reciprocal(
            part,
            along_x.max(along_y).max(about).max((along_x + along_y + about) * part.repeat(0.5)),
        );

        let ([first, second, normal], (velocity, spin)) = (self.axes(part), self.relative(part, pair));
        let spin = spin.dot(normal);
        let slip = Vectors([velocity.dot(first) - y * spin, velocity.dot(second) + x * spin, radius * spin]);
        let (old, old_twist) = (part.load_vectors(rubbed), part.load(twisted));
        let new = (old - slip * mass).capped(part.load(&self.friction) * total);
        let twist = new.dot(Vectors([zero - y, x, radius]));
        part.store_vectors(rubbed, new);
        part.store(twisted, twist);
        let change = new - old;
        self.exchange(part, pair, first * change.0[0] + second * change.0[1], normal * (twist - old_twist));
        change.dot(change)
    }
}
