//! Holds a student's run against one test.

use std::rc::Rc;

use forcelab_host::{LabSource, Launch, Rejection};
use forcelab_labfile::Document;
use forcelab_labfile::assignment::{Conserved, Formula, Test, When};
use forcelab_sdk::Vec3;
use forcelab_sim::figures::{plain, reading, significant};
use forcelab_sim::{BodyView, Catalog, Frame, Options, Simulation, Totals};

use super::film::Film;
use super::formulas::{Law, Names, moving};
use super::paper::{Trial, Truth};
use crate::snapshot::Snapshot;

/// Unless a test says, an order may be off by the first, and anything else by the second.
const ORDER_WITHIN: f64 = 0.25;
const WITHIN: f64 = 1e-6;

/// For an order, the scene's step is halved this many times.
const HALVINGS: i32 = 3;

/// Forces that are not a plugin's doing.
const NOT_THE_PLUGINS: [&str; 4] = ["gravity", "normal", "friction", "tension"];

/// What was measured: if it is not what was expected, that too.
pub type Finding = Result<String, Rejection>;

/// A student's runs of one trial.
pub struct Attempt<'a> {
    pub trial: &'a Trial,
    pub launch: &'a Launch,
    /// At the scene's own step.
    pub film: &'a Film,
    /// Makes one at another step.
    pub film_at: &'a mut dyn FnMut(f64) -> Result<Rc<Film>, Rejection>,
    /// Whether the assignment, and not the student, sets the bodies up.
    pub has_teachers_start: bool,
}

fn wrong(finding: String) -> Finding {
    Err(Rejection::Work(finding))
}

fn figure(value: f64) -> String {
    reading(value, 4)
}

fn vector(vector: Vec3) -> String {
    format!("({})", vector.data.0[0].map(|value| significant(value, 3)).join(", "))
}

/// NaN counts as larger than all.
fn badness(value: f64) -> f64 {
    if value.is_nan() { f64::INFINITY } else { value }
}

/// An error as a fraction of its scale, if there is one.
fn share(error: f64, scale: f64) -> f64 {
    badness(if scale > 0.0 { error / scale } else { error })
}

fn worst(values: impl Iterator<Item = f64>) -> f64 {
    values.map(badness).fold(0.0, f64::max)
}

fn distance(film: &Film, others: &[Snapshot]) -> f64 {
    worst(
        film.frames
            .iter()
            .zip(others)
            .map(|(frame, other)| Snapshot::of(frame).distance(other).unwrap_or(f64::NAN)),
    )
}

impl Attempt<'_> {
    pub fn measure(&mut self, test: &Test) -> Finding {
        match test {
            Test::Order { is, within } => self.order(*is, within.unwrap_or(ORDER_WITHIN)),
            Test::Conserves { quantity, within } => self.conserves(*quantity, *within),
            Test::Follows { within, solver } => {
                self.follows(solver.as_ref().map(|name| name.as_str()), *within)
            }
            Test::Force { label, own, each, reach, within } => {
                self.force(label.as_deref(), &Law { own, each, reach }, within.unwrap_or(WITHIN))
            }
            Test::Potential { own, each, reach, within } => {
                self.potential(&Law { own, each, reach }, within.unwrap_or(WITHIN))
            }
            Test::Value { of, is, within, at_least, at_most, when } => {
                let frames = &self.film.frames;
                let frames = match when {
                    When::Start => &frames[..1],
                    When::End => &frames[frames.len() - 1..],
                    When::Always => &frames[..],
                };
                frames.iter().try_fold(String::new(), |_, frame| {
                    self.value(frame, of, [is, at_least, at_most], within.unwrap_or(WITHIN))
                })
            }
        }
    }

    fn truth(&self) -> &Truth {
        self.trial.truth.as_ref().expect("the paper has a reference for each test that needs one")
    }

    fn names<'a>(&'a self, frame: &'a Frame) -> Names<'a> {
        let names = Names::new(&self.film.description, frame);
        if self.has_teachers_start && frame.time == 0.0 { names.of_the_teachers() } else { names }
    }

    /// From the last two halvings of the step whose errors the reference can measure.
    fn order(&mut self, wanted: f64, within: f64) -> Finding {
        let mut errors = vec![distance(self.film, &self.truth().snapshots)];
        for halvings in 1..=HALVINGS {
            let film = (self.film_at)(self.film.description.dt * f64::from(-halvings).exp2())?;
            errors.push(distance(&film, &self.truth().snapshots));
        }
        let reference = &self.truth().reference;
        let usable = errors
            .iter()
            .take_while(|error| **error > 10.0 * reference.resolution(reference.horizon()))
            .count();
        let last = &errors[usable.saturating_sub(3)..usable];
        let [first, .., least] = last else {
            return wrong(format!("the error is too small to show an order, which should be {wanted}"));
        };
        let order = (first / least).log2() / (last.len() - 1) as f64;
        let text = format!("order {:.1}", (10.0 * order).round() / 10.0 + 0.0);
        if (order - wanted).abs() <= within { Ok(text) } else { wrong(format!("{text}, not {wanted}")) }
    }

    fn follows(&self, rival: Option<&str>, within: f64) -> Finding {
        let truth = self.truth();
        let rivals =
            rival.map(|name| self.trial.rivals[name].frames.iter().map(Snapshot::of).collect::<Vec<_>>());
        let (error, allowed) = (
            distance(self.film, rivals.as_ref().unwrap_or(&truth.snapshots)),
            within * truth.reference.extent(),
        );
        let text = format!(
            "up to {} m from {}",
            significant(error, 2),
            rival.map_or("the reference".into(), |name| format!("`{name}`"))
        );
        // Nobody is failed on the reference's own noise.
        let allowed = allowed.max(if rival.is_none() {
            truth.reference.resolution(truth.reference.horizon())
        } else {
            0.0
        });
        if error <= allowed {
            Ok(text)
        } else {
            wrong(format!("{text}, not within {} m", significant(allowed, 2)))
        }
    }

    fn conserves(&self, quantity: Conserved, within: f64) -> Finding {
        let scene = self.own_scene();
        let measure = |frame: &Frame| {
            let bodies = moving(frame);
            let potential = scene.as_ref().and_then(|scene| scene.potential_of(frame.time, &bodies));
            let totals = Totals::of(&bodies, potential.unwrap_or(frame.totals.potential));
            let each = |of: fn(Totals) -> Vec3| {
                (of(totals), bodies.chunks(1).map(|body| of(Totals::of(body, 0.0)).norm()).sum())
            };
            match quantity {
                Conserved::Energy => (Vec3::x() * totals.energy(), totals.kinetic),
                Conserved::Momentum => each(|totals| totals.momentum),
                Conserved::AngularMomentum => each(|totals| totals.angular_momentum),
            }
        };
        let measures: Vec<(Vec3, f64)> = self.film.frames.iter().map(measure).collect();
        let drift = worst(measures.iter().map(|(value, _)| (value - measures[0].0).norm()));
        let drift = share(drift, worst(measures.iter().map(|(_, scale)| *scale)));
        let name = ["the energy", "the momentum", "the angular momentum"][quantity as usize];
        let text = format!("{name} drifts by {}%", significant(100.0 * drift, 2));
        if drift <= within {
            Ok(text)
        } else {
            wrong(format!("{text}, not under {}%", plain(100.0 * within)))
        }
    }

    /// The scene in this process, for its potential energy, unless that needs a plugin.
    fn own_scene(&self) -> Option<Simulation> {
        let LabSource::File { name, text, .. } = &self.launch.lab else { return None };
        let options = Options { solver: Some("reference".into()), ..self.launch.options.clone() };
        Simulation::new(&Document::read(name, text).ok()?, &options, &Catalog::default(), &|_| {
            Err(String::new())
        })
        .ok()
    }

    fn force(&self, label: Option<&str>, law: &Law, within: f64) -> Finding {
        let labels = &self.film.description.labels;
        let counts =
            |known: &String| label.map_or(!NOT_THE_PLUGINS.contains(&known.as_str()), |label| label == known);
        let what = label.map_or("the force".into(), |label| format!("the force `{label}`"));
        if !labels.iter().any(counts) {
            return wrong(format!("{what} is not declared"));
        }
        for frame in &self.film.frames {
            let compare = |view: &BodyView| {
                let along =
                    |axis| self.names(frame).law_for(law, &view.body, axis).map(|parts| parts[0] + parts[1]);
                let got: Vec3 = view
                    .forces
                    .iter()
                    .zip(labels)
                    .filter(|(_, known)| counts(known))
                    .map(|(force, _)| force)
                    .sum();
                Ok((got, Vec3::new(along(0)?, along(1)?, along(2)?), view.name.clone()))
            };
            let forces = frame.moving.iter().map(compare).collect::<Result<Vec<_>, Rejection>>()?;
            let scale = worst(forces.iter().map(|(_, wanted, _)| wanted.norm()));
            let miss = |(got, wanted, _): &(Vec3, Vec3, _)| share((got - wanted).norm(), scale);
            if let Some((got, wanted, name)) =
                forces.iter().filter(|it| miss(it) > within).max_by(|a, b| miss(a).total_cmp(&miss(b)))
            {
                return wrong(format!("{what} on `{name}` is {} N, not {} N", vector(*got), vector(*wanted)));
            }
        }
        Ok(format!("{what} is right"))
    }

    fn potential(&self, law: &Law, within: f64) -> Finding {
        for frame in &self.film.frames {
            let (mut wanted, mut scale) = (0.0, 0.0);
            for view in frame.bodies().filter(|view| !view.body.shape().is_endless()) {
                // Each pair is met from both its ends.
                let [own, pairs] = self.names(frame).law_for(law, &view.body, 0)?;
                let part = if view.body.fixed { 0.0 } else { own } + pairs / 2.0;
                (wanted, scale) = (wanted + part, scale + part.abs());
            }
            let got = frame.totals.potential;
            if share((got - wanted).abs(), scale) > within {
                return wrong(format!("the potential energy is {} J, not {} J", figure(got), figure(wanted)));
            }
        }
        Ok("the potential energy is right".into())
    }

    /// The bounds are what it is, its least and its most.
    fn value(&self, frame: &Frame, of: &Formula, bounds: [&Option<Formula>; 3], within: f64) -> Finding {
        let (names, when) = (
            self.names(frame),
            if frame.time == 0.0 {
                String::new()
            } else {
                format!(" at t = {} s", significant(frame.time, 3))
            },
        );
        let got = names.value_of(of)?;
        let text = format!("`{}` is {}{when}", of.value, figure(got));
        for (bound, words) in bounds.into_iter().zip(["", "at least ", "at most "]) {
            let Some(wanted) = bound.as_ref().map(|bound| names.value_of(bound)).transpose()? else {
                continue;
            };
            if wanted.is_nan() {
                // A formula that fails at the start as well fails whatever the student does.
                let start = self.names(&self.film.frames[0]);
                let fails_at_once =
                    bound.as_ref().is_some_and(|bound| start.value_of(bound).is_ok_and(f64::is_nan));
                return Err(if fails_at_once { start } else { names }.no_number());
            }
            let holds = match words {
                "" => (got - wanted).abs() <= within,
                "at least " => got >= wanted,
                _ => got <= wanted,
            };
            if !holds {
                return wrong(format!("{text}, not {words}{}", figure(wanted)));
            }
        }
        Ok(text)
    }
}
