//! Eight contacts of balls. A ball's arm lies along the normal, and the ball turns alike about every
//! axis, so most of its Jacobian drops out.

use forcelab_sdk::Vec3;

use super::batches::{Batches, Change, State, put};
use crate::constraint::row::SolverBody;
use crate::contact::patch::Contacts;
use crate::lanes::{Eight, Part, Simd};

/// Eight contacts of balls. Each has four impulses: friction's along x, y and z, and then the normal impulse.
#[derive(Clone, Default)]
#[repr(align(64))]
pub struct BallBatch {
    normal: [Eight; 3],
    inverse_masses: [Eight; 2],
    /// Each ball's arm is this times the normal.
    arms: [Eight; 2],
    /// Each ball's entry in `arms`, divided by its moment of inertia.
    turning: [Eight; 2],
    normal_mass: Eight,
    sliding_mass: Eight,
    friction: Eight,
    bias: Eight,
}

#[derive(Default)]
pub struct Balls(pub Vec<BallBatch>);

impl Balls {
    pub fn arrange(&mut self, batches: &Batches, bodies: &[SolverBody], contacts: &Contacts) {
        self.0.resize(batches.pairs.len(), BallBatch::default());
        for &(index, seat) in &batches.seats {
            let (patch, batch, lane) = (&contacts.patches[index], &mut self.0[seat / 8], seat % 8);
            put(&mut batch.normal, lane, patch.normal);
            let (mut pushing, mut turning) = (0.0, 0.0);
            for side in 0..2 {
                let body = &bodies[patch.pair[side].min(bodies.len() - 1)];
                let arm = patch.arms[side].dot(&patch.normal);
                batch.inverse_masses[side][lane] = body.inverse_mass;
                (batch.arms[side][lane], batch.turning[side][lane]) = (arm, arm * body.inverse_inertia.m11);
                (pushing, turning) =
                    (pushing + body.inverse_mass, turning + arm * arm * body.inverse_inertia.m11);
            }
            (batch.normal_mass[lane], batch.sliding_mass[lane]) = (1.0 / pushing, 1.0 / (pushing + turning));
        }
    }

    /// Takes in the patches' biases, coefficients and impulses. Returns whether there is any friction.
    pub fn load(&mut self, batches: &mut Batches, contacts: &Contacts) -> bool {
        let (impulses, mut is_rough) = (batches.state.impulses.as_chunks_mut::<4>().0, false);
        for &(index, seat) in &batches.seats {
            let (patch, batch, lane) = (&contacts.patches[index], &mut self.0[seat / 8], seat % 8);
            let (point, [rubbed @ .., pushed]) = (&contacts.points_of(patch)[0], &mut impulses[seat / 8]);
            (batch.bias[lane], batch.friction[lane]) = (point.bias, patch.friction);
            put(rubbed, lane, patch.friction_impulse);
            pushed[lane] = point.impulse;
            is_rough |= patch.friction > 0.0;
        }
        is_rough
    }

    pub fn unload(&self, batches: &Batches, Contacts { patches, points }: &mut Contacts) {
        let impulses = batches.state.impulses.as_chunks::<4>().0;
        for &(index, seat) in &batches.seats {
            let (patch, [x, y, z, pushed], lane) = (&mut patches[index], &impulses[seat / 8], seat % 8);
            patch.friction_impulse = Vec3::new(x[lane], y[lane], z[lane]);
            points[patch.points().start].impulse = pushed[lane];
        }
    }

    #[inline(always)]
    pub fn iterate<S: Simd>(&mut self, batches: &mut Batches, simd: S, is_rough: bool) -> Change {
        let (State { impulses, velocities, spins }, mut change) = (&mut batches.state, Change::default());
        let impulses = impulses.as_chunks_mut::<4>().0;
        for ((batch, [a, b]), [rubbed @ .., pushed]) in self.0.iter().zip(&batches.pairs).zip(impulses) {
            for part in Part::all(simd) {
                let (zero, normal) = (part.repeat(0.0), part.load_vectors(&batch.normal));
                let velocity = [part.gather(velocities, a), part.gather(velocities, b)];
                let (relative, old) = (velocity[1] - velocity[0], part.load(pushed));
                let opening = relative.dot(normal);
                let new =
                    (old + (part.load(&batch.bias) - opening) * part.load(&batch.normal_mass)).max(zero);
                part.store(pushed, new);
                let mut impulse = normal * (new - old);

                // The push turns no ball, and so changes no sliding.
                if is_rough {
                    let spin = [part.gather(spins, a), part.gather(spins, b)];
                    let rolling = spin[1] * part.load(&batch.arms[1]) - spin[0] * part.load(&batch.arms[0]);
                    let slip = relative - normal * opening + rolling.cross(normal);
                    let old = part.load_vectors(rubbed);
                    let to_stick = old - slip * part.load(&batch.sliding_mass);
                    let new = to_stick.capped(part.load(&batch.friction) * new);
                    part.store_vectors(rubbed, new);
                    let twist = normal.cross(new - old);
                    part.scatter(spins, a, spin[0] - twist * part.load(&batch.turning[0]));
                    part.scatter(spins, b, spin[1] + twist * part.load(&batch.turning[1]));
                    impulse = impulse + (new - old);
                }
                part.scatter(velocities, a, velocity[0] - impulse * part.load(&batch.inverse_masses[0]));
                part.scatter(velocities, b, velocity[1] + impulse * part.load(&batch.inverse_masses[1]));
                change.add(part, impulse.dot(impulse), &batch.inverse_masses);
            }
        }
        change
    }
}
