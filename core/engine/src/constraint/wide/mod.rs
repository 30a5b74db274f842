//! [Gauss–Seidel](super::gauss_seidel) over again, on eight patches at once.

mod balls;
mod batches;
mod conjugate;
mod faces;

use forcelab_sdk::Vec3;

use self::balls::Balls;
use self::batches::{Batches, State};
use self::conjugate::Conjugate;
use self::faces::Faces;
use super::row::{SolverBody, Spatial};
use crate::contact::patch::Contacts;
use crate::lanes::{Arch, Eight, Simd, WithSimd};

/// Most small problems are solved by this many iterations, so [`conjugate`] begins only after them.
const PLAIN_ITERATIONS: usize = 2;

/// How long to iterate.
#[derive(Clone, Copy)]
pub struct Effort {
    pub most_iterations: usize,
    /// An iteration is the last if the root mean square of its changes is below this speed.
    pub tolerance: f64,
    pub is_accelerated: bool,
}

/// Some patches, arranged for speed.
#[derive(Default)]
pub struct WideSolver {
    batches: Batches,
    /// `balls` is filled if every moving body is a ball, and otherwise `faces` is.
    balls: Balls,
    faces: Faces,
    conjugate: Conjugate,
}

impl WideSolver {
    /// Takes in the `chosen` patches. The last of the `bodies` is the fixed one.
    pub fn arrange(&mut self, bodies: &[SolverBody], contacts: &Contacts, chosen: &[usize], has_boxes: bool) {
        self.batches.find_seats(bodies.len() - 1, contacts, chosen);
        self.balls.0.clear();
        self.faces.patches.clear();
        self.faces.corners.clear();
        if has_boxes {
            self.faces.arrange(&self.batches, bodies, contacts);
        } else {
            self.balls.arrange(&self.batches, bodies, contacts);
        }
    }

    /// Iterates from the present velocities, biases, coefficients of friction and impulses.
    pub fn solve(&mut self, bodies: &mut [SolverBody], contacts: &mut Contacts, effort: Effort, width: Arch) {
        let State { impulses, velocities, spins } = &mut self.batches.state;
        let has_boxes = !self.faces.patches.is_empty();
        let padded = |vector: Vec3| [vector.x, vector.y, vector.z, 0.0];
        velocities.clear();
        velocities.extend(bodies.iter().map(|body| padded(body.velocity.linear)));
        spins.clear();
        spins.extend(bodies.iter().map(|body| padded(body.velocity.angular)));
        for patch in self.batches.driven.iter().map(|&index| &contacts.patches[index]) {
            // The biases have the drive along the normal already, and friction needs the rest.
            let twist = if has_boxes {
                patch.drive.angular - patch.across(patch.drive.angular)
            } else {
                Vec3::zeros()
            };
            velocities.push(padded(patch.across(patch.drive.linear) - twist.cross(&patch.arms[1])));
            spins.push(padded(twist));
        }
        impulses.clear();
        impulses.resize(4 * self.batches.pairs.len() + self.faces.corners.len(), Eight::default());

        let is_rough = if has_boxes {
            self.faces.load(&mut self.batches, contacts)
        } else {
            self.balls.load(&mut self.batches, contacts)
        };
        width.dispatch(Iterations { solver: self, effort, is_rough });
        if has_boxes {
            self.faces.unload(&self.batches, contacts)
        } else {
            self.balls.unload(&self.batches, contacts)
        }

        for ((body, &[x, y, z, _]), &[u, v, w, _]) in
            bodies.iter_mut().zip(&self.batches.state.velocities).zip(&self.batches.state.spins)
        {
            body.velocity = Spatial { linear: Vec3::new(x, y, z), angular: Vec3::new(u, v, w) };
        }
    }
}

/// The work that is compiled for each width of register.
struct Iterations<'a> {
    solver: &'a mut WideSolver,
    effort: Effort,
    is_rough: bool,
}

impl WithSimd for Iterations<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let Iterations { solver, effort, is_rough } = self;
        let negligible = effort.tolerance.powi(2) * solver.batches.seats.len() as f64;
        solver.faces.prepare(simd);
        for iteration in 1..=effort.most_iterations {
            let change = match solver.faces.patches.is_empty() {
                true => solver.balls.iterate(&mut solver.batches, simd, is_rough),
                false => solver.faces.iterate(&mut solver.batches, simd, is_rough),
            };
            if change.speeds.iter().sum::<f64>() <= negligible || iteration == effort.most_iterations {
                break;
            }
            let State { impulses, velocities, spins } = &mut solver.batches.state;
            let numbers =
                &mut [impulses.as_flattened_mut(), velocities.as_flattened_mut(), spins.as_flattened_mut()];
            if effort.is_accelerated && iteration == PLAIN_ITERATIONS {
                solver.conjugate.begin(numbers);
            } else if effort.is_accelerated && iteration > PLAIN_ITERATIONS {
                solver.conjugate.carry_on(numbers, change.energies.iter().sum());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use forcelab_sdk::{Body, Rotation, vec3};

    use super::*;
    use crate::constraint::{Problem, gauss_seidel};
    use crate::geometry::{Solid, touches};
    use crate::lanes::all_widths;

    /// 125 bodies on a lattice, which overlap, and a floor.
    fn jumble(has_boxes: bool, friction: f64) -> (Vec<SolverBody>, Contacts) {
        let any = |seed: usize| Vec3::from_fn(|axis, _| ((3 * seed + axis).pow(2) as f64).sin());
        let body = |index: usize| {
            let is_box = has_boxes && !index.is_multiple_of(3);
            let shape = if is_box { Body::cuboid(vec3(1.0, 0.9, 1.1)) } else { Body::sphere(0.55) };
            let place =
                vec3((index % 5) as f64, (index / 5 % 5) as f64, (index / 25) as f64) + any(index) / 20.0;
            let moving = shape.at(place).with_velocity(any(index + 200)).with_spin(any(index + 400));
            moving
                .with_mass(1.0 + (index % 7) as f64)
                .with_friction(friction)
                .with_rotation(Rotation::from_scaled_axis(any(index + 600) / 9.0))
        };
        let bodies: Vec<_> =
            (0..125).map(body).chain([Body::plane(Vec3::y()).at(Vec3::y() * -0.5)]).collect();
        let solids: Vec<Solid> = bodies.iter().map(Solid::from).collect();
        let mut contacts = Contacts::default();
        for (a, b) in (0..125).flat_map(|a| (a + 1..126).map(move |b| (a, b))) {
            contacts.add(&bodies, [a, b], [&solids[a], &solids[b]], &touches(&solids[a], &solids[b], 0.1));
        }
        contacts.points.iter_mut().for_each(|point| point.bias = -point.gap);
        (Problem::new((0..125).map(|index| SolverBody::new(&bodies[index], &solids[index]))).bodies, contacts)
    }

    fn outcome(bodies: &[SolverBody], contacts: &Contacts) -> Vec<Vec3> {
        let motions = bodies.iter().flat_map(|body| [body.velocity.linear, body.velocity.angular]);
        let pushes = contacts.points.iter().map(|point| Vec3::x() * point.impulse);
        motions.chain(pushes).chain(contacts.patches.iter().map(|patch| patch.friction_impulse)).collect()
    }

    #[test]
    fn batches_equal_the_plain_solver_and_every_width_gives_the_same_bits() {
        for (has_boxes, friction) in [(false, 0.0), (false, 0.4), (true, 0.0), (true, 0.4)] {
            let (bodies, contacts) = jumble(has_boxes, friction);
            let all = Vec::from_iter(0..contacts.patches.len());
            let (mut problem, mut solved) =
                (Problem { bodies: bodies.clone(), ..Problem::default() }, contacts.clone());
            contacts.pose(&all, &Vec::from_iter(0..125), &mut problem);
            (0..10).for_each(|_| _ = gauss_seidel::iterate(&mut problem));
            solved.take_impulses(&all, &problem);
            assert!(solved.points.iter().filter(|point| point.impulse > 0.0).count() > 100);

            let fast = |width, is_accelerated| {
                let (mut bodies, mut contacts, mut solver) =
                    (bodies.clone(), contacts.clone(), WideSolver::default());
                solver.arrange(&bodies, &contacts, &all, has_boxes);
                let effort = Effort { most_iterations: 10, tolerance: 0.0, is_accelerated };
                solver.solve(&mut bodies, &mut contacts, effort, width);
                outcome(&bodies, &contacts)
            };
            assert!(all_widths().into_iter().all(|width| fast(width, true) == fast(Arch::new(), true)));
            for (fast, plain) in fast(Arch::new(), false).iter().zip(outcome(&problem.bodies, &solved)) {
                assert!((fast - plain).norm() < 1e-7, "{fast} and {plain}");
            }
        }
    }
}
