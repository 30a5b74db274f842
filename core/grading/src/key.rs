//! An assignment with its scenes drawn from a seed, and the right answers worked out.

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use forcelab_labfile::assignment::{Check, Test};
use forcelab_labfile::{Assignment, Document, Kind};
use forcelab_sdk::ParameterKind;
use forcelab_session::{Launch, Launcher};
use forcelab_sim::{Failure, Options, SolverChoice};
use forcelab_study::{Reference, Snapshot};
use forcelab_wording::{Problem, problem};
use rand::{RngExt, SeedableRng};

use crate::sampling::{Samples, scene_source};
use crate::{Rejection, sampling, vetting};

/// The reference is slow, and is allowed this much processor time, in s.
const PATIENCE: f64 = 600.0;

/// A launcher of workers that may use so many seconds of the processor. Processor time is the limit that
/// counts, however busy the machine is. The limit on wall time is only for code that sleeps.
fn limited(launcher: &Launcher, seconds: f64) -> Launcher {
    let (processor_time, timeout) =
        (Duration::from_secs_f64(seconds), Duration::from_secs_f64(30.0 + 20.0 * seconds));
    Launcher { processor_time: Some(processor_time), timeout, lifetime: Some(timeout), ..launcher.quiet() }
}

/// What every submission is marked against.
pub struct AnswerKey {
    /// What is asked.
    pub assignment: Assignment,
    /// The seed that the scenes were drawn from.
    pub seed: u64,
    /// Starts workers within the assignment's limits.
    launcher: Launcher,
    /// The trials of each check.
    pub(super) trials: Vec<Vec<Trial>>,
}

/// One draw of a check's scene.
pub struct Trial {
    /// The scene's text, unless the submission is the scene.
    pub scene: Option<String>,
    pub options: Options,
    /// The reference's run, if any of the check's tests needs it.
    pub truth: Option<Arc<Truth>>,
    /// The runs of the solvers that its tests name.
    pub rivals: BTreeMap<String, Samples>,
}

/// The reference, for as long as it can be trusted.
pub struct Truth {
    pub reference: Reference,
    pub snapshots: Vec<Snapshot>,
}

impl AnswerKey {
    /// Draws the scenes from a seed, and works out the right answers. An error is the assignment's fault.
    pub async fn new(launcher: &Launcher, assignment: Assignment, seed: u64) -> Result<AnswerKey, Failure> {
        let patient = limited(launcher, PATIENCE);
        vetting::vet(&patient, &assignment).await?;
        let launcher =
            Launcher { megabytes: assignment.megabytes().into(), ..limited(launcher, assignment.seconds()) };
        let (mut key, mut truths) =
            (AnswerKey { launcher, assignment, seed, trials: Vec::new() }, BTreeMap::new());
        for check in key.assignment.checks() {
            let mut trials = Vec::new();
            for number in 0..key.assignment.trials() {
                trials.push(key.trial(&patient, check, number, &mut truths).await?);
            }
            key.trials.push(trials);
        }
        Ok(key)
    }

    /// Starts workers within the assignment's limits, with a student's library.
    pub(crate) fn launcher_with(&self, library: Option<&Path>) -> Launcher {
        let plugins = self.launcher.plugins.iter().cloned().chain(library.map(PathBuf::from)).collect();
        Launcher { plugins, ..self.launcher.quiet() }
    }

    async fn trial(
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

        let launch = Launch { lab: scene_source(&self.assignment, text), options: trial.options.clone() };
        let refuse = |why: Problem| {
            self.assignment.locate(check.name.place, problem!(check_cannot_be_set, seed = self.seed, why))
        };
        let run_scene = async |launch: &Launch, check: &Check, dt| {
            let sampled = sampling::sample(launcher, launch, check, dt).await;
            sampled.map_err(|breakdown| refuse(Rejection::from(breakdown).problem()))
        };
        let instant = Check {
            time: Some(forcelab_labfile::Spanned { value: 0.0, place: check.name.place }),
            ..check.clone()
        };
        let lab = run_scene(&launch.on(&SolverChoice::named("reference")), &instant, None).await?.description;

        for test in check.tests() {
            if let Test::Follows { solver: Some(name), .. } = &test.value {
                let choice = name.parse().map_err(refuse)?;
                trial
                    .rivals
                    .insert(name.value.clone(), run_scene(&launch.on(&choice), check, Some(lab.dt)).await?);
            } else if !matches!(test.value, Test::Follows { .. } | Test::Order { .. }) {
                continue;
            }
            let run = run_key(check, &trial.options);
            if !truths.contains_key(&run) {
                let [best, loose] = Reference::runs(&lab, lab.dt).map(|choice| launch.on(&choice));
                let (best, loose) = (
                    run_scene(&best, check, Some(lab.dt)).await?,
                    run_scene(&loose, check, Some(lab.dt)).await?,
                );
                let truth =
                    Truth::of(&best, &loose).ok_or_else(|| refuse(problem!(check_has_no_reference)))?;
                truths.insert(run.clone(), Arc::new(truth));
            }
            trial.truth = truths.get(&run).cloned();
        }
        Ok(trial)
    }
}

/// A text that is the same for two checks if they need the same run, so that the run is made only once.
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
    fn of(best: &Samples, loose: &Samples) -> Option<Truth> {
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
