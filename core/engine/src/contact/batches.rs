//! The [`solver`](super::solver)'s turns over again, eight points at once.
//!
//! Points that share no body do not disturb each other, so they can go in one batch. Each point
//! goes in the first batch with room that comes after those of its bodies' earlier points. Every
//! body so meets its points in the same order as in the plain solver, and the answer is the same.

use forcelab_sdk::Vec3;

use super::haste::{EASY_TURNS, Haste};
use super::solver::{Row, Solver};
use crate::lanes::{Arch, Eight, Padded, Part, Simd, Vectors, WithSimd};

/// The points of a [`Solver`], arranged for speed.
#[derive(Default)]
pub struct Batches {
    batches: Vec<Batch>,
    /// One for each batch, or none if all the movers are balls.
    levers: Vec<[Levers; 2]>,
    /// Each point's index in the solver, and eight times its batch plus its lane.
    seats: Vec<(usize, usize)>,
    /// One for each batch.
    impulses: Vec<Impulses>,
    velocities: Vec<Padded>,
    spins: Vec<Padded>,
    haste: Haste,
}

/// The three parts of the friction impulse, and then the normal impulse.
type Impulses = [Eight; 4];

/// Eight [`Row`]s. A lane that is not used joins the fixed mover to itself, with no mass.
#[derive(Clone, Default)]
#[repr(align(64))]
struct Batch {
    movers: [[u32; 8]; 2],
    normal: [Eight; 3],
    inverse_masses: [Eight; 2],
    /// A ball's arm is this times the normal.
    arms: [Eight; 2],
    /// The same over its moment of inertia, which is alike about every axis.
    turning: [Eight; 2],
    normal_mass: Eight,
    sliding_mass: Eight,
    friction: Eight,
    /// Along the normal.
    target: Eight,
}

/// What a box needs in place of a ball's two numbers.
#[derive(Clone, Default)]
#[repr(align(64))]
struct Levers {
    arm: [Eight; 3],
    /// The spin that a unit impulse along each axis gives: I⁻¹·(arm × axis).
    turning: [[Eight; 3]; 3],
}

fn put(eights: &mut [Eight; 3], lane: usize, vector: Vec3) {
    (eights[0][lane], eights[1][lane], eights[2][lane]) = (vector.x, vector.y, vector.z);
}

impl Batches {
    /// Takes in the `chosen` points of a solver that has no joints, and whose last mover is fixed.
    pub fn arrange(&mut self, solver: &Solver, chosen: &[usize], has_boxes: bool) {
        let fixed = solver.movers.len() - 1;
        self.batches.clear();
        self.levers.clear();
        self.seats.clear();
        // The first batch that each mover may join.
        let mut earliest = vec![0; fixed + 1];
        // How many lanes each batch has filled, and a later batch to try once it is full.
        let mut filling: Vec<(usize, usize)> = Vec::new();
        for &index in chosen {
            let row = &solver.rows[index];
            let first = earliest[row.movers[0]].max(earliest[row.movers[1]]);
            let mut batch = first;
            while let Some(&(8, later)) = filling.get(batch) {
                batch = later;
            }
            if batch == filling.len() {
                filling.push((0, batch + 1));
                self.batches.push(Batch { movers: [[fixed as u32; 8]; 2], ..Batch::default() });
                self.levers.resize(usize::from(has_boxes) * (batch + 1), Default::default());
            }
            // The next search from here can skip the full batches.
            filling[first].1 = filling[first].1.max(batch);
            (earliest[row.movers[0]], earliest[row.movers[1]], earliest[fixed]) = (batch + 1, batch + 1, 0);
            self.seats.push((index, 8 * batch + filling[batch].0));
            self.seat(solver, row, batch, filling[batch].0);
            filling[batch].0 += 1;
        }
    }

    fn seat(&mut self, solver: &Solver, row: &Row, index: usize, lane: usize) {
        let batch = &mut self.batches[index];
        put(&mut batch.normal, lane, row.normal);
        (batch.normal_mass[lane], batch.sliding_mass[lane]) = (row.normal_mass, row.sliding_mass);
        for side in 0..2 {
            let (mover, arm) = (&solver.movers[row.movers[side]], row.arms[side]);
            batch.movers[side][lane] = row.movers[side] as u32;
            batch.inverse_masses[side][lane] = mover.inverse_mass;
            batch.arms[side][lane] = arm.dot(&row.normal);
            batch.turning[side][lane] = arm.dot(&row.normal) * mover.inverse_inertia[(0, 0)];
            if let Some(levers) = self.levers.get_mut(index).filter(|_| mover.inverse_mass > 0.0) {
                let (Levers { arm: arms, turning: [x, y, z] }, of) =
                    (&mut levers[side], |axis| mover.inverse_inertia.column(axis));
                put(arms, lane, arm);
                put(x, lane, of(1) * arm.z - of(2) * arm.y);
                put(y, lane, of(2) * arm.x - of(0) * arm.z);
                put(z, lane, of(0) * arm.y - of(1) * arm.x);
            }
        }
    }

    /// As [`Solver::take_turns`], from its present velocities, targets, frictions and impulses. A
    /// target counts only along its normal, and the tolerance is for all the points together.
    pub fn solve(&mut self, solver: &mut Solver, turns: usize, tolerance: f64, width: Arch) {
        let padded = |vector: Vec3| [vector.x, vector.y, vector.z, 0.0];
        self.velocities.clear();
        self.velocities.extend(solver.movers.iter().map(|mover| padded(mover.velocity)));
        self.spins.clear();
        self.spins.extend(solver.movers.iter().map(|mover| padded(mover.spin)));
        self.impulses.clear();
        self.impulses.resize(self.batches.len(), Impulses::default());
        let mut scale = 0.0;
        for &(index, seat) in &self.seats {
            let row = &solver.rows[index];
            let (batch, [x, y, z, normal], lane) =
                (&mut self.batches[seat / 8], &mut self.impulses[seat / 8], seat % 8);
            (batch.target[lane], batch.friction[lane]) =
                ((row.target - row.rim_velocity).dot(&row.normal), row.friction);
            [x[lane], y[lane], z[lane], normal[lane]] = row.friction_impulse.push(row.normal_impulse).into();
            scale +=
                row.normal_impulse.powi(2) * (batch.inverse_masses[0][lane] + batch.inverse_masses[1][lane]);
        }

        let is_rough = solver.rows.iter().any(|row| row.friction > 0.0);
        width.dispatch(Turns { of: self, turns, negligible: tolerance * tolerance * scale, is_rough });

        for &(index, seat) in &self.seats {
            let row = &mut solver.rows[index];
            let ([x, y, z, normal], lane) = (&self.impulses[seat / 8], seat % 8);
            (row.normal_impulse, row.friction_impulse) = (normal[lane], Vec3::new(x[lane], y[lane], z[lane]));
        }
        for ((mover, &[x, y, z, _]), &[u, v, w, _]) in
            solver.movers.iter_mut().zip(&self.velocities).zip(&self.spins)
        {
            (mover.velocity, mover.spin) = (Vec3::new(x, y, z), Vec3::new(u, v, w));
        }
    }
}

/// The work that is compiled for each width.
struct Turns<'a> {
    of: &'a mut Batches,
    turns: usize,
    /// A turn that changes no more than this is the last.
    negligible: f64,
    is_rough: bool,
}

impl WithSimd for Turns<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        for turn in 1..=self.turns {
            let change = self.of.turn(simd, self.is_rough);
            let (mut numbers, haste) = self.of.numbers();
            if change <= self.negligible || turn == self.turns {
                break;
            } else if turn == EASY_TURNS {
                haste.begin(&numbers);
            } else if turn > EASY_TURNS {
                haste.carry_on(&mut numbers, change);
            }
        }
    }
}

impl Batches {
    fn numbers(&mut self) -> ([&mut [f64]; 3], &mut Haste) {
        let impulses = self.impulses.as_flattened_mut().as_flattened_mut();
        ([impulses, self.velocities.as_flattened_mut(), self.spins.as_flattened_mut()], &mut self.haste)
    }

    /// As [`Solver::turn`].
    #[inline(always)]
    fn turn<S: Simd>(&mut self, simd: S, is_rough: bool) -> f64 {
        let Batches { batches, levers, impulses, velocities, spins, .. } = self;
        let mut changes = Eight::default();
        for (index, (batch, impulses)) in batches.iter().zip(impulses).enumerate() {
            for part in Part::all(simd) {
                let [a, b] = &batch.movers;
                let mut velocity = [part.gather(velocities, a), part.gather(velocities, b)];
                let change;
                if levers.is_empty() && !is_rough {
                    // Nothing turns a smooth ball.
                    change = batch.push(part, impulses, velocity[1] - velocity[0]);
                    batch.exchange(part, &mut velocity, change);
                } else {
                    let mut spin = [part.gather(spins, a), part.gather(spins, b)];
                    change = match levers.get(index) {
                        Some(levers) => batch.solve_boxes(part, impulses, levers, &mut velocity, &mut spin),
                        None => batch.solve_balls(part, impulses, &mut velocity, &mut spin),
                    };
                    part.scatter(spins, a, spin[0]);
                    part.scatter(spins, b, spin[1]);
                }
                part.scatter(velocities, a, velocity[0]);
                part.scatter(velocities, b, velocity[1]);
                let lightness = part.load(&batch.inverse_masses[0]) + part.load(&batch.inverse_masses[1]);
                let total = part.load(&changes) + change.dot(change) * lightness;
                part.store(&mut changes, total);
            }
        }
        changes.iter().sum()
    }
}

/// Something of each of a pair.
type Both<S> = [Vectors<S>; 2];

impl Batch {
    /// As [`Row::solve`]. The push turns no ball, and so changes no sliding.
    #[inline(always)]
    fn solve_balls<S: Simd>(
        &self,
        part: Part<S>,
        impulses: &mut Impulses,
        velocity: &mut Both<S>,
        spin: &mut Both<S>,
    ) -> Vectors<S> {
        let (normal, relative) = (part.load_vectors(&self.normal), velocity[1] - velocity[0]);
        let rolling = spin[1] * part.load(&self.arms[1]) - spin[0] * part.load(&self.arms[0]);
        let push = self.push(part, impulses, relative);
        let rub = self.rub(part, impulses, relative + rolling.cross(normal));
        self.exchange(part, velocity, push + rub);
        let twist = normal.cross(rub);
        *spin =
            [spin[0] - twist * part.load(&self.turning[0]), spin[1] + twist * part.load(&self.turning[1])];
        push + rub
    }

    /// As [`Row::solve`].
    #[inline(always)]
    fn solve_boxes<S: Simd>(
        &self,
        part: Part<S>,
        impulses: &mut Impulses,
        [a, b]: &[Levers; 2],
        velocity: &mut Both<S>,
        spin: &mut Both<S>,
    ) -> Vectors<S> {
        let mut total = Vectors([part.repeat(0.0); 3]);
        for is_friction in [false, true] {
            let relative = velocity[1] - velocity[0] + spin[1].cross(part.load_vectors(&b.arm))
                - spin[0].cross(part.load_vectors(&a.arm));
            let change = if is_friction {
                self.rub(part, impulses, relative)
            } else {
                self.push(part, impulses, relative)
            };
            self.exchange(part, velocity, change);
            *spin = [spin[0] - a.spin_from(part, change), spin[1] + b.spin_from(part, change)];
            total = total + change;
        }
        total
    }

    /// Mends the normal impulse at this relative velocity, and returns the change.
    #[inline(always)]
    fn push<S: Simd>(&self, part: Part<S>, [.., pushed]: &mut Impulses, relative: Vectors<S>) -> Vectors<S> {
        let (normal, old, zero) = (part.load_vectors(&self.normal), part.load(pushed), part.repeat(0.0));
        let wanted = old + (part.load(&self.target) - relative.dot(normal)) * part.load(&self.normal_mass);
        let new = wanted.if_below(zero, zero, wanted);
        part.store(pushed, new);
        normal * (new - old)
    }

    /// The same for friction.
    #[inline(always)]
    fn rub<S: Simd>(
        &self,
        part: Part<S>,
        [rubbed @ .., pushed]: &mut Impulses,
        relative: Vectors<S>,
    ) -> Vectors<S> {
        let (normal, old) = (part.load_vectors(&self.normal), part.load_vectors(rubbed));
        let to_stop = old - (relative - normal * relative.dot(normal)) * part.load(&self.sliding_mass);
        let (limit, size) = (part.load(&self.friction) * part.load(pushed), to_stop.dot(to_stop).sqrt());
        let new = to_stop * limit.if_below(size, limit / size, part.repeat(1.0));
        part.store_vectors(rubbed, new);
        new - old
    }

    #[inline(always)]
    fn exchange<S: Simd>(&self, part: Part<S>, velocity: &mut Both<S>, impulse: Vectors<S>) {
        let [a, b] = &self.inverse_masses;
        *velocity = [velocity[0] - impulse * part.load(a), velocity[1] + impulse * part.load(b)];
    }
}

impl Levers {
    #[inline(always)]
    fn spin_from<S: Simd>(&self, part: Part<S>, Vectors([x, y, z]): Vectors<S>) -> Vectors<S> {
        let [of_x, of_y, of_z] = &self.turning;
        part.load_vectors(of_x) * x + part.load_vectors(of_y) * y + part.load_vectors(of_z) * z
    }
}

#[cfg(test)]
mod tests {
    use forcelab_sdk::{Body, Rotation, vec3};

    use super::*;
    use crate::geometry::{Solid, touches};
    use crate::lanes::all_widths;

    /// 125 bodies on a lattice, which overlap, and a floor.
    fn jumble(has_boxes: bool, friction: f64) -> Solver {
        let any = |seed: usize| Vec3::from_fn(|axis, _| ((3 * seed + axis).pow(2) as f64).sin());
        let body = |index: usize| {
            let shape = if has_boxes && index.is_multiple_of(2) {
                Body::cuboid(vec3(1.0, 0.9, 1.1))
            } else {
                Body::sphere(0.55)
            };
            let place =
                vec3((index % 5) as f64, (index / 5 % 5) as f64, (index / 25) as f64) + any(index) / 20.0;
            let moving = shape.at(place).with_velocity(any(index + 200)).with_spin(any(index + 400));
            moving
                .with_mass(1.0 + (index % 7) as f64)
                .with_rotation(Rotation::from_scaled_axis(any(index + 600) / 9.0))
        };
        let bodies: Vec<_> =
            (0..125).map(body).chain([Body::plane(Vec3::y()).at(Vec3::y() * -0.5)]).collect();
        let solids: Vec<Solid> = bodies.iter().map(Solid::from).collect();
        let mut solver = Solver::for_all(&bodies, &solids[..125]);
        for (a, b) in (0..125).flat_map(|a| (a + 1..126).map(move |b| (a, b))) {
            for touch in touches(&solids[a], &solids[b], 0.05) {
                solver.add([a, b], [&solids[a], &solids[b]], &touch, friction).target =
                    touch.normal * -touch.gap;
            }
        }
        solver
    }

    #[test]
    fn batches_equal_the_plain_solver_and_every_width_gives_the_same_bits() {
        for (has_boxes, friction) in [(false, 0.0), (false, 0.4), (true, 0.0), (true, 0.4)] {
            let start = jumble(has_boxes, friction);
            let outcome = |solver: &Solver| -> Vec<Vec3> {
                let motions = solver.movers.iter().flat_map(|mover| [mover.velocity, mover.spin]);
                motions.chain(solver.rows.iter().map(Row::impulse)).collect()
            };
            let mut plain = start.clone();
            plain.take_turns(10, 0.0);
            assert!(plain.rows.iter().filter(|row| row.normal_impulse > 0.0).count() > 100);

            let fast = |width| {
                let (mut solver, mut batches) = (start.clone(), Batches::default());
                batches.arrange(&solver, &Vec::from_iter(0..solver.rows.len()), has_boxes);
                batches.solve(&mut solver, 10, 0.0, width);
                outcome(&solver)
            };
            let widest = fast(Arch::new());
            assert!(all_widths().into_iter().all(|width| fast(width) == widest));
            for (fast, plain) in widest.iter().zip(outcome(&plain)) {
                assert!((fast - plain).norm() < 1e-11, "{fast} and {plain}");
            }
        }
    }
}
