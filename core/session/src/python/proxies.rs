//! A force, an integrator and a backend, each passed on to Python.

use forcelab_sdk::prelude::*;
use forcelab_wording::text;

use super::declaration::Kind;
use super::instance::{Call, Instance, Request};
use super::message::{Question, plain};
use super::outline::{motions_in, numbers_of, vectors_in};

impl Instance {
    /// A call that only looks at a scene. A force is shown the moving bodies, and a lab all of them.
    pub(super) fn look(&self, method: &'static str, scene: &Scene) -> Request {
        let bodies = if self.declared.kind == Kind::Force { scene.moving() } else { scene.all() };
        let numbers = numbers_of(scene.time, 0.0, bodies, self.declared.uses_velocity);
        self.request(Call { method, params: scene.params, bodies, numbers, fields: Default::default() })
    }
}

impl Force for Instance {
    fn info(&self) -> Info {
        self.declared.info()
    }

    fn forces(&self, scene: &Scene, forces: &mut Forces) {
        if self.has("forces") {
            self.send(self.look("forces", scene), &mut |_, _| None, |_, numbers| {
                vectors_in(numbers, forces.values.len())
                    .map(|vectors| forces.values.copy_from_slice(&vectors))
            });
        }
    }

    fn potential(&self, scene: &Scene) -> f64 {
        let ask = || self.send(self.look("potential", scene), &mut |_, _| None, |_, it| it.first().copied());
        self.has("potential").then(ask).flatten().unwrap_or(0.0)
    }
}

impl Integrator for Instance {
    fn info(&self) -> Info {
        self.declared.info()
    }

    fn configure(&mut self, params: &Params) {
        self.params = params.clone();
    }

    fn step(&self, system: &mut System, state: &mut State, dt: f64) {
        let count = state.x.len();
        let halves = |numbers: &[f64]| {
            let (x, v) = (numbers.len() == 2 * count).then(|| numbers.split_at(count))?;
            Some((Vector::from_column_slice(x), Vector::from_column_slice(v)))
        };
        // Most methods begin with the acceleration at the start. If the last step did, it comes with this one,
        // which saves a question.
        let (mut is_first, is_primed) = (true, self.is_primed.get());
        let start = is_primed.then(|| system.acceleration(state.t, &state.x, &state.v));
        let given = start.as_ref().map_or(&[][..], Vector::as_slice);
        let numbers = [&[state.t, dt], state.x.as_slice(), state.v.as_slice(), given].concat();
        let method = if is_primed { "primed_step" } else { "step" };
        let call = Call { method, params: &self.params, bodies: &[], numbers, fields: Default::default() };
        let mut accelerate = |question, numbers: &[f64]| {
            let (t, rest) = numbers.split_first().filter(|_| matches!(question, Question::Acceleration))?;
            let (x, v) = halves(rest)?;
            if std::mem::take(&mut is_first) && (*t, &x, &v) == (state.t, &state.x, &state.v) {
                self.is_primed.set(true);
            }
            Some(plain(system.acceleration(*t, &x, &v).as_slice()))
        };
        let new = self.send(self.request(call), &mut accelerate, |answer, numbers| {
            self.is_primed.update(|is_primed| is_primed && !answer.is_start_unused);
            halves(numbers)
        });
        if let Some(new) = new {
            (state.x, state.v) = new;
        }
        state.t += dt;
    }
}

impl Backend for Instance {
    fn info(&self) -> Info {
        self.declared.info()
    }

    fn step(&mut self, step: &mut Step) -> Result {
        let numbers = numbers_of(step.time, step.dt, step.bodies, true);
        let (params, bodies, moving) = (step.params, &*step.bodies, step.moving);
        let request =
            self.request(Call { method: "step", params, bodies, numbers, fields: Default::default() });
        let mut forces = |question, numbers: &[f64]| {
            let (time, rest) = numbers.split_first().filter(|_| matches!(question, Question::Forces))?;
            set_motions(step.moving_mut(), motions_in(rest, moving)?);
            Some(plain(&Vec::from_iter(step.forces(*time).iter().flatten().copied())))
        };
        let motions = self.send(request, &mut forces, |_, numbers| motions_in(numbers, moving));
        set_motions(step.moving_mut(), motions.ok_or_else(|| text!(plugin_has_crashed))?);
        Ok(())
    }
}

fn set_motions(bodies: &mut [Body], motions: Vec<[Vec3; 2]>) {
    for (body, [position, velocity]) in bodies.iter_mut().zip(motions) {
        (body.position, body.velocity) = (position, velocity);
    }
}
