//! Holds a student's run against one test.

use std::cmp::Ordering;
use std::rc::Rc;

use forcelab_labfile::Document;
use forcelab_labfile::assignment::{Conserved, Formula, Test, When};
use forcelab_sdk::{Vec3, libm};
use forcelab_session::{LabSource, Launch};
use forcelab_sim::figures::{fixed, plain, reading, significant};
use forcelab_sim::labels::{FRICTION, GRAVITY, NORMAL, TENSION};
use forcelab_sim::{BodyView, Catalog, Frame, Options, Simulation, Totals};
use forcelab_study::Snapshot;
use forcelab_wording::{Message, Problem, list_of_numbers, message};

use crate::Rejection;
use crate::formulas::{Law, Names, moving};
use crate::key::{Trial, Truth};
use crate::sampling::Samples;

/// The tolerance of an order of accuracy, unless the test gives its own.
const ORDER_WITHIN: f64 = 0.25;

/// The tolerance of a force, a potential energy or a value, unless the test gives its own.
const WITHIN: f64 = 1e-6;

/// Forces that are not a plugin's doing.
const NOT_THE_PLUGINS: [&str; 4] = [GRAVITY, NORMAL, FRICTION, TENSION];

/// What a test measured. A failed test also says what was expected.
pub type Finding = Result<Message, Rejection>;

/// A student's runs of one trial.
pub struct Attempt<'a> {
    pub trial: &'a Trial,
    pub launch: &'a Launch,
    /// The samples of the run at the scene's own step.
    pub samples: &'a Samples,
    /// Whether the assignment, and not the student, sets the bodies up.
    pub has_teachers_start: bool,
}

fn wrong(finding: Message) -> Finding {
    Err(Rejection::Work(finding.into()))
}

fn figure(value: f64) -> String {
    reading(value, 4)
}

fn vector(vector: Vec3) -> String {
    format!("({})", list_of_numbers(&vector.data.0[0].map(|value| significant(value, 3))))
}

/// Turns NaN into infinity, so that it counts as the worst of errors.
fn badness(value: f64) -> f64 {
    if value.is_nan() { f64::INFINITY } else { value }
}

/// An error as a fraction of its scale, or the error itself if the scale is zero.
fn share(error: f64, scale: f64) -> f64 {
    badness(if scale > 0.0 { error / scale } else { error })
}

fn worst(values: impl Iterator<Item = f64>) -> f64 {
    values.map(badness).fold(0.0, f64::max)
}

fn distance(samples: &Samples, others: &[Snapshot]) -> f64 {
    worst(
        samples
            .frames
            .iter()
            .zip(others)
            .map(|(frame, other)| Snapshot::of(frame).distance(other).unwrap_or(f64::NAN)),
    )
}

impl Attempt<'_> {
    /// A test of the order also needs the `finer` runs, each with half the step of the one before.
    pub fn measure(&self, test: &Test, finer: &[Rc<Samples>]) -> Finding {
        match test {
            Test::Order { is, within } => self.order(finer, *is, within.unwrap_or(ORDER_WITHIN)),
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
                let frames = &self.samples.frames;
                let frames = match when {
                    When::Start => &frames[..1],
                    When::End => &frames[frames.len() - 1..],
                    When::Always => &frames[..],
                };
                frames.iter().try_fold(Message::verbatim(""), |_, frame| {
                    self.value(frame, of, [is, at_least, at_most], within.unwrap_or(WITHIN))
                })
            }
        }
    }

    fn truth(&self) -> &Truth {
        self.trial.truth.as_ref().expect("the key has a reference for each test that needs one")
    }

    fn names<'a>(&'a self, frame: &'a Frame) -> Names<'a> {
        let names = Names::new(&self.samples.description, frame);
        if self.has_teachers_start && frame.time == 0.0 { names.of_the_teachers() } else { names }
    }

    /// Finds the order from the last two halvings of the step whose errors the reference can measure.
    fn order(&self, finer: &[Rc<Samples>], wanted: f64, within: f64) -> Finding {
        let runs = [self.samples].into_iter().chain(finer.iter().map(Rc::as_ref));
        let errors: Vec<_> = runs.map(|samples| distance(samples, &self.truth().snapshots)).collect();
        let reference = &self.truth().reference;
        let usable = errors
            .iter()
            .take_while(|error| **error > 10.0 * reference.resolution(reference.horizon()))
            .count();
        let last = &errors[usable.saturating_sub(3)..usable];
        let [first, .., least] = last else {
            return wrong(message!(order_not_shown, wanted));
        };
        let order = libm::log2(first / least) / (last.len() - 1) as f64;
        let text = message!(found_order, order = fixed((10.0 * order).round() / 10.0 + 0.0, 1));
        if (order - wanted).abs() <= within { Ok(text) } else { wrong(message!(found_not, text, wanted)) }
    }

    fn follows(&self, rival: Option<&str>, within: f64) -> Finding {
        let truth = self.truth();
        let rivals =
            rival.map(|name| self.trial.rivals[name].frames.iter().map(Snapshot::of).collect::<Vec<_>>());
        let (error, allowed) = (
            distance(self.samples, rivals.as_ref().unwrap_or(&truth.snapshots)),
            within * truth.reference.extent(),
        );
        let text = message!(
            found_distance,
            error = significant(error, 2),
            rival = rival.map_or(message!(the_reference), |name| Message::names([name]))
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
            wrong(message!(not_within_distance, allowed = significant(allowed, 2), text))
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
        let measures: Vec<(Vec3, f64)> = self.samples.frames.iter().map(measure).collect();
        let drift = worst(measures.iter().map(|(value, _)| (value - measures[0].0).norm()));
        let drift = share(drift, worst(measures.iter().map(|(_, scale)| *scale)));
        let name = match quantity {
            Conserved::Energy => message!(the_energy),
            Conserved::Momentum => message!(the_momentum),
            Conserved::AngularMomentum => message!(the_angular_momentum),
        };
        let text = message!(drifts_by, percent = significant(100.0 * drift, 2), name);
        if drift <= within {
            Ok(text)
        } else {
            wrong(message!(not_under_percent, percent = plain(100.0 * within), text))
        }
    }

    /// The scene in this process, for its potential energy, unless that needs a plugin.
    fn own_scene(&self) -> Option<Simulation> {
        let LabSource::File { name, text, .. } = &self.launch.lab else { return None };
        let options = Options { solver: Some("reference".into()), ..self.launch.options.clone() };
        Simulation::new(&Document::read(name, text).ok()?, &options, &Catalog::default(), &|path| {
            Err(Problem::verbatim(path))
        })
        .ok()
    }

    fn force(&self, label: Option<&str>, law: &Law, within: f64) -> Finding {
        let labels = &self.samples.description.labels;
        let counts =
            |known: &String| label.map_or(!NOT_THE_PLUGINS.contains(&known.as_str()), |label| label == known);
        let what = label.map_or(message!(the_force), |label| message!(the_named_force, label));
        if !labels.iter().any(counts) {
            return wrong(message!(not_declared, what));
        }
        for frame in &self.samples.frames {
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
                return wrong(message!(
                    force_is_wrong,
                    got = vector(*got),
                    wanted = vector(*wanted),
                    what,
                    name
                ));
            }
        }
        Ok(message!(force_is_right, what))
    }

    fn potential(&self, law: &Law, within: f64) -> Finding {
        for frame in &self.samples.frames {
            let (mut wanted, mut scale) = (0.0, 0.0);
            for view in frame.bodies().filter(|view| !view.body.shape().is_endless()) {
                // Each pair is met from both its ends.
                let [own, pairs] = self.names(frame).law_for(law, &view.body, 0)?;
                let part = if view.body.fixed { 0.0 } else { own } + pairs / 2.0;
                (wanted, scale) = (wanted + part, scale + part.abs());
            }
            let got = frame.totals.potential;
            if share((got - wanted).abs(), scale) > within {
                return wrong(message!(potential_is_wrong, got = figure(got), wanted = figure(wanted)));
            }
        }
        Ok(message!(potential_is_right))
    }

    /// Holds a formula's value in one frame against the test's `is`, `at_least` and `at_most`, in that order.
    fn value(&self, frame: &Frame, of: &Formula, bounds: [&Option<Formula>; 3], within: f64) -> Finding {
        let names = self.names(frame);
        let got = names.value_of(of)?;
        let mut text = message!(found_value, formula = of.to_string(), value = figure(got));
        if frame.time != 0.0 {
            text = message!(found_at_time, time = significant(frame.time, 3), text);
        }
        for (bound, side) in bounds.into_iter().zip([Ordering::Equal, Ordering::Greater, Ordering::Less]) {
            let Some(wanted) = bound.as_ref().map(|bound| names.value_of(bound)).transpose()? else {
                continue;
            };
            if wanted.is_nan() {
                // A formula that fails at the start as well fails whatever the student does.
                let start = self.names(&self.samples.frames[0]);
                let fails_at_once =
                    bound.as_ref().is_some_and(|bound| start.value_of(bound).is_ok_and(f64::is_nan));
                return Err(if fails_at_once { start } else { names }.no_number());
            }
            let (holds, finding) = match side {
                Ordering::Equal => {
                    ((got - wanted).abs() <= within, message!(found_not, text, wanted = figure(wanted)))
                }
                Ordering::Greater => {
                    (got >= wanted, message!(found_too_small, wanted = figure(wanted), text))
                }
                Ordering::Less => (got <= wanted, message!(found_too_large, wanted = figure(wanted), text)),
            };
            if !holds {
                return wrong(finding);
            }
        }
        Ok(text)
    }
}
