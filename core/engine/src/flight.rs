//! Free flight: Newton's second law, in the form that an integrator works on.

use forcelab_sdk::hosting::Dynamics;
use forcelab_sdk::{Depends, Integrator, State, Step, Vec3, Vector};

use crate::geometry::Solid;

/// A force at a body's centre, and a torque about it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Wrench {
    pub force: Vec3,
    pub torque: Vec3,
}

/// Flies the moving bodies with an integrator, as if nothing could hit them.
pub struct Flight {
    pub integrator: Box<dyn Integrator>,
    /// What lasting contact does to each body. It is held constant during a flight.
    pub support: Vec<Wrench>,
    memory: ForceMemory,
}

impl Flight {
    pub fn new(integrator: Box<dyn Integrator>) -> Flight {
        Flight { integrator, support: Vec::new(), memory: ForceMemory::default() }
    }

    /// Where bodies that are at `start` at time `t` will be a time `h` later.
    /// This leaves the step's own bodies in some trial state.
    pub fn fly(&mut self, step: &mut Step, start: &[Solid], t: f64, h: f64) -> Vec<Solid> {
        let flatten = |part: fn(&Solid) -> [f64; 3]| {
            Vector::from_iterator(3 * start.len(), start.iter().flat_map(part))
        };
        let mut state =
            State { t, x: flatten(|solid| solid.position.into()), v: flatten(|solid| solid.velocity.into()) };
        let mut equations = Equations { step, support: &self.support, memory: &mut self.memory };
        self.integrator.step(&mut equations, &mut state, h);

        let land = |(index, solid): (usize, &Solid)| {
            // A sphere's orientation affects nothing, and its torque is constant, so its spin
            // needs no integrator: ω′ = ω + h·τ/I, and it turns by the mean of the two.
            let spin = solid.spin + step.bodies[index].inverse_inertia() * self.support[index].torque * h;
            let turned = solid.displaced(Vec3::zeros(), (solid.spin + spin) * (h / 2.0));
            Solid { position: triple(&state.x, index), velocity: triple(&state.v, index), spin, ..turned }
        };
        start.iter().enumerate().map(land).collect()
    }
}

/// The `index`th group of three coordinates.
fn triple(vector: &Vector, index: usize) -> Vec3 {
    vector.fixed_rows::<3>(3 * index).into()
}

struct Equations<'a, 'step> {
    step: &'a mut Step<'step>,
    support: &'a [Wrench],
    memory: &'a mut ForceMemory,
}

impl Dynamics for Equations<'_, '_> {
    /// a = (force laws + lasting contact) / m.
    fn acceleration(&mut self, t: f64, x: &Vector, v: &Vector) -> Vector {
        let forces = self.memory.forces(self.step, t, x, v);
        let mut a = Vector::zeros(x.len());
        for (index, (force, support)) in forces.iter().zip(self.support).enumerate() {
            a.fixed_rows_mut::<3>(3 * index)
                .copy_from(&((force + support.force) / self.step.bodies[index].mass));
        }
        a
    }

    /// Solves v′ = v + h·a((v + v′)/2). Taking a at the mean velocity makes the kick read the
    /// same backwards, so Verlet keeps its order under drag, and a magnetic field does no work.
    fn kick(&mut self, state: &mut State, h: f64) {
        let State { t, x, v } = &*state;
        let first = self.acceleration(*t, x, v) * h;
        let change = if self.step.depends.on(Depends::VELOCITY) {
            fixed_point(first, v.amax(), |change| self.acceleration(*t, x, &(v + change / 2.0)) * h)
        } else {
            first
        };
        state.v += change;
    }

    fn drift(&mut self, state: &mut State, h: f64) {
        state.x.axpy(h, &state.v, 1.0);
        state.t += h;
    }
}

/// Solves y = f(y) from a first guess, to the rounding error of numbers as large as `scale`.
///
/// Plain iteration diverges when f is steep, as under strong drag. So each move is scaled by
/// what the last two revealed of the slope (Aitken's method), which is exact for a linear f.
fn fixed_point(mut y: Vector, scale: f64, mut f: impl FnMut(&Vector) -> Vector) -> Vector {
    let mut miss = f(&y) - &y;
    let mut fraction = 1.0;
    for _ in 0..100 {
        if miss.amax() <= 4.0 * f64::EPSILON * scale.max(y.amax()) {
            break;
        }
        y.axpy(fraction, &miss, 1.0);
        let next = f(&y) - &y;
        let change = &next - &miss;
        let better = -fraction * miss.dot(&change) / change.norm_squared();
        if !better.is_normal() {
            break;
        }
        (fraction, miss) = (better, next);
    }
    y
}

/// The last two force evaluations, newest first. A step usually starts where the last one
/// ended, and a step that is tried again starts where it did before.
#[derive(Default)]
struct ForceMemory {
    revision: u64,
    recent: Vec<(State, Vec<Vec3>)>,
}

impl ForceMemory {
    fn forces(&mut self, step: &mut Step, t: f64, x: &Vector, v: &Vector) -> &[Vec3] {
        if self.revision != step.force_revision {
            self.revision = step.force_revision;
            self.recent.clear();
        }
        let free_of = |input| !step.depends.on(input);
        let known = self.recent.iter().position(|(state, _)| {
            (free_of(Depends::TIME) || state.t == t)
                && (free_of(Depends::POSITION) || state.x == *x)
                && (free_of(Depends::VELOCITY) || state.v == *v)
        });
        if let Some(index) = known {
            self.recent.swap(0, index);
        } else {
            for (index, body) in step.moving_mut().iter_mut().enumerate() {
                (body.position, body.velocity) = (triple(x, index), triple(v, index));
            }
            self.recent.truncate(1);
            self.recent.insert(0, (State { t, x: x.clone(), v: v.clone() }, step.forces(t)));
        }
        &self.recent[0].1
    }
}
