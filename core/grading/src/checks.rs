//! Goes through one submission's checks. Whatever a submission does, it can lose only its own marks.

use std::collections::BTreeMap;
use std::rc::Rc;

use forcelab_labfile::assignment::{Check, Test};
use forcelab_labfile::{Document, Kind};
use forcelab_session::{Launch, Launcher};
use forcelab_sim::{Description, Frame};
use forcelab_wording::{Argument, Message, Problem, message, problem};

use crate::entry::{Entry, Role};
use crate::key::{AnswerKey, Trial, run_key};
use crate::marks::{Mark, Marked, tidy};
use crate::measure::{Attempt, Finding};
use crate::sampling::{Breakdown, Samples, scene_source};
use crate::{Rejection, sampling, spelling};

/// To measure a method's order of accuracy, the scene's step is halved this many times.
const HALVINGS: u32 = 3;

/// After this many runs that used up their processor time, the rest are not tried.
const MOST_SLOW_RUNS: usize = 2;

/// Marks some work. Work that could not be made ready fails every check. The result has no student's name yet.
pub async fn mark(key: &AnswerKey, entry: &Result<Entry, Rejection>) -> Marked {
    let mut marked = Marked::default();
    let mut marker = entry.as_ref().map(|entry| Marker {
        key,
        launcher: key.launcher_with(entry.library.as_deref()),
        role: &entry.role,
        runs: BTreeMap::new(),
        start: None,
    });
    if let Err(Rejection::Work(why)) = entry {
        marked.problem = Some(tidy(&why.to_string()));
    }
    for (check, trials) in key.assignment.checks().iter().zip(&key.trials) {
        let finding = match &mut marker {
            Ok(marker) => marker.check(check, trials).await,
            Err(rejection) => Err(rejection.clone()),
        };
        if let Err(Rejection::Grader(why)) = &finding {
            marked.trouble.get_or_insert(tidy(&why.to_string()));
        }
        marked.checks.push(Mark {
            name: check.name.value.clone(),
            passed: finding.is_ok(),
            points: *check.points,
            is_hidden: check.hidden,
            message: tidy(&finding.unwrap_or_else(|rejection| rejection.problem().to_message()).to_string()),
        });
    }
    marked
}

/// A submission, with its runs so far.
struct Marker<'a> {
    key: &'a AnswerKey,
    launcher: Launcher,
    role: &'a Role,
    runs: BTreeMap<String, Result<Rc<Samples>, Breakdown>>,
    /// The start of the first scene that failed a check, which is opened only once, to look for misspellings.
    /// The inner `None` means that the scene does not open.
    start: Option<Option<(Description, Frame)>>,
}

impl Marker<'_> {
    async fn check(&mut self, check: &Check, trials: &[Trial]) -> Finding {
        let mut finding = Ok(Message::verbatim(""));
        // Every trial must pass. The first that does not gives the message.
        for trial in trials {
            finding = self.try_one(check, trial).await;
            if finding.is_err() {
                break;
            }
        }
        // The names in a teacher's own scenes have been vetted.
        if let (Err(Rejection::Work(_)), false, Some(trial)) =
            (&finding, self.has_teachers_start(), trials.first())
            && let Some(slip) = self.misspelling(check, trial).await
        {
            return Err(Rejection::Grader(slip));
        }
        finding
    }

    /// Whether the assignment, and not the student, sets the bodies up.
    fn has_teachers_start(&self) -> bool {
        !matches!(self.key.assignment.kind(), Kind::Lab | Kind::LabFile)
    }

    async fn misspelling(&mut self, check: &Check, trial: &Trial) -> Option<Problem> {
        if self.start.is_none() {
            // The check's own settings are left out, because they may be what is misspelt.
            let launch = Launch { options: Default::default(), ..self.launch(trial) };
            self.start = Some(self.launcher.try_out(&launch).await.ok());
        }
        let (lab, frame) = self.start.as_ref()?.as_ref()?;
        spelling::misspelling(&self.key.assignment, check, lab, frame)
    }

    async fn try_one(&mut self, check: &Check, trial: &Trial) -> Finding {
        let launch = self.launch(trial);
        let samples = self.samples(check, &launch, None).await?;
        let attempt = Attempt {
            trial,
            launch: &launch,
            samples: &samples,
            has_teachers_start: self.has_teachers_start(),
        };
        let mut findings = Vec::new();
        for test in &check.expect {
            match self.measure(check, &attempt, test).await {
                Err(Rejection::Work(finding)) => {
                    return Err(self.with_hint(check, &attempt, finding).await.into());
                }
                finding => findings.push(finding?),
            }
        }
        Ok(Message::list(findings, "; "))
    }

    /// Holds an attempt against one test. A test of the order of accuracy needs further runs, with shorter steps.
    async fn measure(&mut self, check: &Check, attempt: &Attempt<'_>, test: &Test) -> Finding {
        let (mut finer, dt) = (Vec::new(), attempt.samples.description.dt);
        if let (Test::Order { .. }, Role::Solver(solver)) = (test, self.role) {
            for halvings in 1..=HALVINGS {
                let launch = attempt.launch.on(&solver.with_dt(dt / f64::from(1 << halvings)));
                finer.push(self.samples(check, &launch, Some(dt)).await?);
            }
        }
        attempt.measure(test, &finer)
    }

    /// Adds the hint of the first known mistake that the work makes, or else the check's own hint.
    async fn with_hint(&mut self, check: &Check, attempt: &Attempt<'_>, finding: Problem) -> Problem {
        let mut hint = &check.hint;
        for mistake in &check.mistakes {
            if self.measure(check, attempt, &mistake.when).await.is_ok() {
                hint = &mistake.hint;
                break;
            }
        }
        if hint.is_empty() {
            return finding;
        }
        problem!(finding_with_hint, finding = finding.to_string().trim_end_matches('.'), hint)
    }

    fn launch(&self, trial: &Trial) -> Launch {
        let (text, options) = (trial.scene.as_deref().unwrap_or_default(), trial.options.clone());
        let assignment = &self.key.assignment;
        match self.role {
            Role::Solver(choice) => Launch { lab: scene_source(assignment, text), options }.on(choice),
            Role::Named(name) => {
                let document =
                    Document::read(assignment.name(), text).expect("the assignment has been checked");
                let renamed = document.with_plugin_renamed(assignment.plugin().unwrap_or_default(), name);
                Launch { lab: scene_source(assignment, &renamed), options }
            }
            Role::Scene(lab) => Launch { lab: lab.clone(), options },
        }
    }

    async fn samples(
        &mut self,
        check: &Check,
        launch: &Launch,
        dt: Option<f64>,
    ) -> Result<Rc<Samples>, Rejection> {
        let mut slow_runs = 0;
        let reason_to_skip = self.runs.values().find_map(|samples| match samples {
            Err(Breakdown::Slow(why)) => {
                slow_runs += 1;
                (slow_runs == MOST_SLOW_RUNS).then(|| why.clone())
            }
            Err(Breakdown::Stuck(why)) => Some(why.clone()),
            _ => None,
        });
        let run = run_key(check, &launch.options);
        if !self.runs.contains_key(&run) {
            let samples = match reason_to_skip {
                Some(why) => {
                    Err(Breakdown::Other(why.within(|cause| message!(check_not_tried, cause)).into()))
                }
                None => sampling::sample(&self.launcher, launch, check, dt).await.map(Rc::new),
            };
            self.runs.insert(run.clone(), samples);
        }
        Ok(self.runs[&run].clone()?)
    }
}
