//! An assignment with its scenes drawn from a seed, and the right answers worked out.

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::sync::Arc;
use std::time::Duration;

use forcelab_host::{LabSource, Launch, Launcher, Rejection};
use forcelab_labfile::assignment::{Check, Test};
use forcelab_labfile::{Assignment, Document, Kind};
use forcelab_sdk::ParameterKind;
use forcelab_sim::{Failure, Options, SolverChoice};
use rand::{RngExt, SeedableRng};

use super::film::{self, Film};
use super::vetting;
use crate::Reference;
use crate::snapshot::Snapshot;

/// The reference is slow, and is allowed this much processor time.
const PATIENCE: f64 = 600.0;

/// A launcher of workers that may use so many seconds of the processor. However busy the machine is,
/// that is the limit that counts. The one on wall time is only for code that sleeps.
fn limited(launcher: &Launcher, seconds: f64) -> Launcher {
    let (processor_time, timeout) =
        (Duration::from_secs_f64(seconds), Duration::from_secs_f64(30.0 + 20.0 * seconds));
    Launcher { processor_time: Some(processor_time), timeout, is_quiet: true, ..launcher.clone() }
}

/// What every submission is marked against.
pub struct Paper {
    /// What is asked.
    pub assignment: Assignment,
    /// What its scenes were drawn from.
    pub seed: u64,
    /// Starts workers within the assignment's limits.
    pub(super) launcher: Launcher,
    /// For each check, each of its trials.
    pub(super) trials: Vec<Vec<Trial>>,
}

/// One draw of a check's scene.
pub struct Trial {
    /// The scene's text, unless the submission is the scene.
    pub scene: Option<String>,
    pub options: Options,
    /// If any of the check's tests needs it.
    pub truth: Option<Arc<Truth>>,
    /// The runs of the solvers that its tests name.
    pub rivals: BTreeMap<String, Film>,
}

/// The reference, for as long as it can be trusted.
pub struct Truth {
    pub reference: Reference,
    pub snapshots: Vec<Snapshot>,
}

impl Paper {
    /// Without a seed here or in the assignment, a new one is drawn, so that no table of answers
    /// can be made beforehand. An error is the assignment's fault.
    pub fn set(launcher: &Launcher, assignment: Assignment, seed: Option<u64>) -> Result<Paper, Failure> {
        let seed = seed
            .or(assignment.seed())
            .unwrap_or_else(|| std::hash::RandomState::new().hash_one(()) % 1_000_000);
        let patient = limited(launcher, PATIENCE);
        vetting::vet(&patient, &assignment)?;
        let launcher =
            Launcher { megabytes: assignment.megabytes().into(), ..limited(launcher, assignment.seconds()) };
        let (mut paper, mut truths) =
            (Paper { launcher, assignment, seed, trials: Vec::new() }, BTreeMap::new());
        for check in paper.assignment.checks() {
            let trial = |number| paper.trial(&patient, check, number, &mut truths);
            let trials = (0..paper.assignment.trials()).map(trial).collect::<Result<_, _>>()?;
            paper.trials.push(trials);
        }
        Ok(paper)
    }

    fn trial(
        &self,
        launcher: &Launcher,
        check: &Check,
        number: u32,
        truths: &mut BTreeMap<String, Arc<Truth>>,
    ) -> Result<Trial, Failure> {
        let scene = check.scene.as_ref().and_then(|name| self.assignment.scene(name));
        let mut options = Options::default();
        if let Some((name, text)) = check.scene.as_ref().zip(scene.as_ref()) {
            options = draw(&Document::read(self.assignment.name(), text)?, (self.seed, &name.value, number))?;
        }
        options.ignores_events = true;
        options.set.extend(check.set.0.iter().map(|(name, value)| (name.value.clone(), value.to_string())));
        let mut trial = Trial { scene, options, truth: None, rivals: BTreeMap::new() };
        // The other kinds of scene cannot run without a submission.
        let Some(text) = trial
            .scene
            .as_ref()
            .filter(|_| matches!(self.assignment.kind(), Kind::Integrator | Kind::Backend))
        else {
            return Ok(trial);
        };

        let launch = Launch { lab: source(&self.assignment, text), options: trial.options.clone() };
        let refuse = |why: &str| {
            self.assignment.problem(
                check.name.place,
                &format!("this check cannot be set with seed {}", self.seed),
                why,
            )
        };
        let shoot = |launch: &Launch, check: &Check, dt| {
            film::shoot(launcher, launch, check, dt).map_err(|breakdown| {
                let (Rejection::Work(why) | Rejection::Grader(why)) = breakdown.into();
                refuse(&why)
            })
        };
        let instant = Check {
            time: Some(forcelab_labfile::Spanned { value: 0.0, place: check.name.place }),
            ..check.clone()
        };
        let lab = shoot(&launch.on(&SolverChoice::named("reference")), &instant, None)?.description;

        for test in check.tests() {
            if let Test::Follows { solver: Some(name), .. } = &test.value {
                let choice = name.parse().map_err(|why: String| refuse(&why))?;
                trial.rivals.insert(name.value.clone(), shoot(&launch.on(&choice), check, Some(lab.dt))?);
            } else if !matches!(test.value, Test::Follows { .. } | Test::Order { .. }) {
                continue;
            }
            let key = run_key(check, &trial.options);
            if !truths.contains_key(&key) {
                let [best, loose] = Reference::runs(&lab, lab.dt)
                    .map(|choice| shoot(&launch.on(&choice), check, Some(lab.dt)));
                let truth = Truth::of(&best?, &loose?).ok_or_else(|| {
                    refuse("It has no reference: the time is 0, or the scene is chaotic from the start.")
                })?;
                truths.insert(key.clone(), Arc::new(truth));
            }
            trial.truth = truths.get(&key).cloned();
        }
        Ok(trial)
    }
}

/// The text of one of an assignment's scenes, as a lab.
pub fn source(assignment: &Assignment, text: &str) -> LabSource {
    let name = assignment.name();
    LabSource::File {
        name: name.into(),
        folder: std::path::Path::new(name).parent().unwrap_or("".as_ref()).into(),
        text: text.into(),
    }
}

/// Is the same for two checks if their runs are.
pub fn run_key(check: &Check, options: &Options) -> String {
    let (scene, time, until) = (check.scene.as_deref(), check.time.as_deref(), check.until.as_deref());
    format!("{scene:?} {time:?} {until:?} {options:?}")
}

/// A seed for a scene's regions, and a value from each slider's range.
fn draw(scene: &Document, seed: impl std::hash::Hash) -> Result<Options, Failure> {
    let mut random = rand_pcg::Pcg64::seed_from_u64(rustc_hash::FxBuildHasher.hash_one(seed));
    let mut options = Options { seed: Some(random.random()), ..Options::default() };
    for slider in scene.sliders()? {
        let value = match slider.kind {
            ParameterKind::Integer(range) => random.random_range(range).to_string(),
            ParameterKind::Number(range) => random.random_range(range).to_string(),
            _ => continue,
        };
        options.set.push((slider.name, value));
    }
    Ok(options)
}

impl Truth {
    fn of(best: &Film, loose: &Film) -> Option<Truth> {
        let mut reference = Reference::new(&best.frames[0]);
        for (best, loose) in best.frames.iter().zip(&loose.frames).skip(1) {
            if !reference.is_over() {
                reference.check(best, loose);
            }
        }
        let snapshots: Vec<_> = best
            .frames
            .iter()
            .take_while(|frame| frame.time <= reference.horizon())
            .map(Snapshot::of)
            .collect();
        (snapshots.len() > 1).then_some(Truth { reference, snapshots })
    }
}
