//! A lab, passed on to Python.

use forcelab_sdk::prelude::*;
use forcelab_wording::{Problem, text};
use serde_json::{Value, json};

use super::instance::{Call, Instance};
use super::message::{Mark, Question, garbled, headed};
use super::outline::{color, motions_in, numbers_of};

/// A line is this many points wide.
const LINE_WIDTH: f64 = 2.0;

impl Lab for Instance {
    fn info(&self) -> Info {
        self.declared.info()
    }

    fn start(&mut self, world: &mut World) -> Result {
        self.change("start", [("seed", json!(world.seed))], world)
    }

    fn input(&mut self, world: &mut World, input: Input) -> Result {
        match input {
            Input::Key { name, down } if self.has("key") => {
                self.change("key", [("name", json!(name)), ("down", json!(down))], world)
            }
            _ => Ok(()),
        }
    }

    fn update(&mut self, world: &mut World) -> Result {
        if self.has("update") { self.change("update", [], world) } else { Ok(()) }
    }

    fn forces(&self, scene: &Scene, forces: &mut Forces) {
        Force::forces(self, scene, forces);
    }

    fn potential(&self, scene: &Scene) -> f64 {
        Force::potential(self, scene)
    }

    fn draw(&self, scene: &Scene, canvas: &mut Canvas) {
        let ask = || self.send(self.look("draw", scene), &mut |_, _| None, |answer, _| Some(answer.marks));
        let marks = self.has("draw").then(ask).flatten().unwrap_or_default();
        if let Err(problem) = marks.iter().try_for_each(|mark| draw(mark, canvas)) {
            self.fail(problem);
        }
    }
}

impl Instance {
    /// Calls a method that may change the world.
    fn change<const N: usize>(
        &self,
        method: &'static str,
        fields: [(&str, Value); N],
        world: &mut World,
    ) -> Result {
        let (bodies, fields) = (world.scene().all(), fields.map(|(name, value)| (name.to_string(), value)));
        let numbers = numbers_of(world.time, world.dt, bodies, true);
        let fields = fields.into_iter().collect();
        let request = self.request(Call { method, params: world.params, bodies, numbers, fields });
        let mut serve = |question, numbers: &[f64]| {
            self.forget_bodies();
            let refusal = |problem: Problem| json!({ "refusal": problem.to_string() });
            Some(headed(&grant(question, numbers, world, method == "start").unwrap_or_else(refusal)))
        };
        let answer = self.send(request, &mut serve, |answer, numbers| {
            Some((motions_in(numbers, answer.ids.len())?, answer))
        });
        let (motions, answer) = answer.ok_or_else(|| text!(plugin_has_crashed))?;
        for (id, motion) in answer.ids.into_iter().map(BodyId::from_bits).zip(motions) {
            let old = &world.scene().all()[world.scene().index_of(id).ok_or_else(garbled)?];
            // A body that is so much as borrowed for a change makes the solver forget what it knows.
            if [old.position, old.velocity] != motion {
                let body = world.body_mut(id);
                [body.position, body.velocity] = motion;
            }
        }
        let is_declared = |(name, value): (&String, &f64)| world.host.set_readout(name, *value);
        if answer.readouts.iter().all(is_declared) { Ok(()) } else { Err(garbled().into()) }
    }
}

/// Does what a lab asks, and gives the head of the answer.
fn grant(question: Question, numbers: &[f64], world: &mut World, is_start: bool) -> Result<Value, Problem> {
    match question {
        Question::Add { name, body } => {
            let body = body.body(motions_in(numbers, 1).ok_or_else(garbled)?[0])?;
            Ok(json!({ "id": world.add(&name, body).to_bits() }))
        }
        Question::Remove { id } if world.host.remove(BodyId::from_bits(id)) => Ok(json!({})),
        Question::Join { .. } if !is_start => Err(forcelab_wording::problem!(python_joint_is_late)),
        Question::Join { between, slackens } => {
            let plan =
                if slackens { JointPlan::rope } else { JointPlan::rod }(between.map(BodyId::from_bits));
            world.add_joint("", plan).map(|_| json!({})).map_err(Problem::verbatim)
        }
        _ => Err(garbled()),
    }
}

fn draw(mark: &Mark, canvas: &mut Canvas) -> Result<(), Problem> {
    match mark {
        Mark::Line { ends: [from, to], color: name } => canvas.line(*from, *to, LINE_WIDTH, color(name)?),
        Mark::Label { at, text, color: name } => canvas.label(*at, text, color(name)?),
        Mark::Status { text } => canvas.status(text),
        Mark::Banner { text } => canvas.banner(text),
    }
    Ok(())
}
