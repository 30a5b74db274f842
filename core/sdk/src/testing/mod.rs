//! Lets `cargo test` call a plugin on a few bodies in free flight, with no Forcelab running.
//!
//! Nothing collides here, unless a [`Backend`] makes it. Try whole scenes with `forcelab run`.
//!
//! ```
//! use forcelab_sdk::prelude::*;
//! use forcelab_sdk::testing::Bench;
//!
//! struct Euler;
//!
//! impl Integrator for Euler {
//!     fn info(&self) -> Info {
//!         Info::new("my-euler")
//!     }
//!
//!     fn step(&self, system: &mut System, state: &mut State, dt: f64) {
//!         let a = system.acceleration(state.t, &state.x, &state.v);
//!         state.x += &state.v * dt;
//!         state.v += a * dt;
//!     }
//! }
//!
//! // On a spring with ω = 1, each step of Euler multiplies the energy by 1 + dt².
//! let mut bench = Bench::new([Body::point().at(Vec3::x())]).with_force(|body| -body.position);
//! bench.integrate(&mut Euler, 0.1, 20);
//! let point = bench.body(0);
//! let growth = point.position.norm_squared() + point.velocity.norm_squared();
//! assert!((growth - 1.01_f64.powi(20)).abs() < 1e-12);
//! ```

mod hosts;

use std::collections::BTreeMap;

use self::hosts::{Laws, Table};
use crate::Value;
use crate::hosting::Conditions;
use crate::prelude::*;

/// A few bodies, and a clock.
pub struct Bench {
    /// The simulated time, in s.
    pub time: f64,
    table: Table,
    law: Box<dyn Fn(&Body) -> Vec3>,
    settings: BTreeMap<String, Value>,
    has_started: bool,
}

impl Bench {
    /// These bodies at time zero, with no force on them, not even gravity.
    pub fn new(bodies: impl IntoIterator<Item = Body>) -> Bench {
        let mut table = Table::default();
        bodies.into_iter().for_each(|body| _ = table.put(body));
        Bench {
            time: 0.0,
            table,
            law: Box::new(|_| Vec3::zeros()),
            settings: BTreeMap::new(),
            has_started: false,
        }
    }

    /// With this force on each moving body, such as `|body| vec3(0.0, -9.81 * body.mass, 0.0)`.
    pub fn with_force(self, law: impl Fn(&Body) -> Vec3 + 'static) -> Bench {
        Bench { law: Box::new(law), ..self }
    }

    /// With one of the plugin's parameters set. A switch is 0 or 1.
    pub fn set(self, name: &str, value: f64) -> Bench {
        self.with(name, Value::Number(value))
    }

    /// The same, for a choice, a text or a file's text.
    pub fn set_text(self, name: &str, value: &str) -> Bench {
        self.with(name, Value::Text(value.into()))
    }

    /// A body by the order in which it was added, from 0. Panics if there is none.
    #[track_caller]
    pub fn body(&self, number: usize) -> &Body {
        self.table
            .all
            .iter()
            .find(|body| body.id.slot() == number)
            .expect("there is no body with this number")
    }

    /// A force plugin's whole force on each moving body.
    pub fn forces(&self, force: &impl Force) -> Vec<Vec3> {
        let info = force.info();
        self.table.sum(&info, |scene, forces| force.forces(scene, forces), self.time, &self.params(&info)).0
    }

    /// A force plugin's whole torque on each moving body.
    pub fn torques(&self, force: &impl Force) -> Vec<Vec3> {
        let info = force.info();
        self.table.sum(&info, |scene, forces| force.forces(scene, forces), self.time, &self.params(&info)).1
    }

    /// A force plugin's potential energy.
    pub fn potential(&self, force: &impl Force) -> f64 {
        force.potential(&Scene::new(self.time, &self.params(&force.info()), self.table.view()))
    }

    /// Takes steps with an integrator.
    pub fn integrate(&mut self, integrator: &mut impl Integrator, dt: f64, steps: usize) {
        integrator.configure(&self.params(&integrator.info()));
        for _ in 0..steps {
            let mut state = self.table.state(self.time);
            integrator.step(&mut Laws::new(&self.table, &self.law), &mut state, dt);
            self.table.set_state(&state);
            self.time += dt;
        }
    }

    /// Takes steps with a backend, and returns the contacts that it has reported.
    pub fn step(&mut self, backend: &mut impl Backend, dt: f64, steps: usize) -> Result<Vec<Contact>> {
        let (params, mut laws) = (self.params(&backend.info()), Laws::new(&self.table, &self.law));
        for _ in 0..steps {
            backend.step(&mut Step {
                time: self.time,
                dt,
                params: &params,
                bodies: &mut self.table.all,
                moving: self.table.moving,
                joints: &mut [],
                mountings: &mut [],
                depends: Depends::POSITION | Depends::VELOCITY,
                layout_revision: 0,
                force_revision: 0,
                host: &mut laws,
            })?;
            self.time += dt;
        }
        Ok(laws.contacts)
    }

    /// Starts a lab if that has not been done, and takes steps of symplectic Euler under its rules
    /// and forces. Nothing turns, and joints have no effect.
    pub fn play(&mut self, lab: &mut impl Lab, dt: f64, steps: usize) -> Result {
        let info = lab.info();
        let params = self.params(&info);
        if !std::mem::replace(&mut self.has_started, true) {
            self.table.readouts = info.readouts.iter().map(|readout| (readout.name.clone(), 0.0)).collect();
            lab.start(&mut self.world(&params, dt))?;
        }
        for _ in 0..steps {
            lab.update(&mut self.world(&params, dt))?;
            let (forces, _) =
                self.table.sum(&info, |scene, forces| lab.forces(scene, forces), self.time, &params);
            for (body, force) in self.table.all.iter_mut().zip(forces) {
                body.velocity += (force + (self.law)(body)) * (dt / body.mass);
                body.position += body.velocity * dt;
            }
            self.time += dt;
        }
        Ok(())
    }

    /// Gives a lab that is being played an input, such as a key.
    pub fn input(&mut self, lab: &mut impl Lab, input: Input) -> Result {
        self.play(lab, 0.0, 0)?;
        lab.input(&mut self.world(&self.params(&lab.info()), 0.0), input)
    }

    /// One of that lab's readouts. Panics if there is none.
    #[track_caller]
    pub fn readout(&self, name: &str) -> f64 {
        *self.table.readouts.get(name).expect("there is no readout with this name")
    }

    fn with(mut self, name: &str, value: Value) -> Bench {
        self.settings.insert(name.into(), value);
        self
    }

    fn world<'a>(&'a mut self, params: &'a Params, dt: f64) -> World<'a> {
        World::new(
            Conditions { time: self.time, dt, seed: 1, ..Conditions::default() },
            params,
            &mut self.table,
        )
    }

    #[track_caller]
    fn params(&self, info: &Info) -> Params {
        for name in self.settings.keys() {
            assert!(
                info.parameters.iter().any(|known| known.name == *name),
                "`{}` has no parameter `{name}`",
                info.name
            );
        }
        let value =
            |parameter: &Parameter| self.settings.get(&parameter.name).unwrap_or(&parameter.default).clone();
        info.parameters.iter().map(|parameter| (parameter.name.clone(), value(parameter))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Leapfrog;

    impl Integrator for Leapfrog {
        fn info(&self) -> Info {
            Info::new("leapfrog")
        }

        fn step(&self, system: &mut System, state: &mut State, dt: f64) {
            system.kick(state, dt / 2.0);
            system.drift(state, dt);
            system.kick(state, dt / 2.0);
        }
    }

    #[test]
    fn kick_keeps_the_speed_in_a_magnetic_field_and_fixed_bodies_keep_their_numbers() {
        let bodies = [Body::point().fixed(), Body::point().with_mass(2.0).with_velocity(Vec3::x())];
        let mut bench = Bench::new(bodies).with_force(|body| body.velocity.cross(&vec3(0.0, 0.0, 2.0)));
        bench.integrate(&mut Leapfrog, std::f64::consts::PI / 500.0, 500);
        assert!((bench.body(1).velocity.norm() - 1.0).abs() < 1e-12 && bench.body(0).fixed);
        assert!((bench.body(1).position - vec3(0.0, -2.0, 0.0)).norm() < 1e-4);
    }
}
