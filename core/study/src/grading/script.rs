//! Goes through one submission's checks. Whatever it does costs only its own marks.

use std::collections::BTreeMap;
use std::rc::Rc;

use forcelab_host::{Launch, Launcher, Rejection, Runner};
use forcelab_labfile::assignment::Check;
use forcelab_labfile::{Document, Kind};
use forcelab_sim::{Description, Frame, SolverChoice};

use super::entry::{Entry, Role, launcher_with};
use super::film::{self, Breakdown, Film};
use super::marks::{Mark, Marked, tidy};
use super::measure::{Attempt, Finding};
use super::paper::{Paper, Trial, run_key, source};
use super::spelling;

/// After this many runs that used up their processor time, the rest are not tried.
const MOST_SLOW_RUNS: usize = 2;

/// The marks of some work, or of work that could not be made ready. They have no name yet.
pub fn mark(paper: &Paper, entry: &Result<Entry, Rejection>) -> Marked {
    let mut marked = Marked::default();
    let mut script = entry.as_ref().map(|entry| Script {
        paper,
        launcher: launcher_with(paper, entry.library.as_deref()),
        role: &entry.role,
        films: BTreeMap::new(),
        start: None,
    });
    if let Err(Rejection::Work(why)) = entry {
        marked.problem = Some(tidy(why));
    }
    for (check, trials) in paper.assignment.checks().iter().zip(&paper.trials) {
        let finding =
            script.as_mut().map_err(|why| (*why).clone()).and_then(|script| script.check(check, trials));
        if let Err(Rejection::Grader(why)) = &finding {
            marked.trouble.get_or_insert(tidy(why));
        }
        let (Ok(message) | Err(Rejection::Work(message) | Rejection::Grader(message))) = &finding;
        marked.checks.push(Mark {
            name: check.name.value.clone(),
            passed: finding.is_ok(),
            points: *check.points,
            is_hidden: check.hidden,
            message: tidy(message),
        });
    }
    marked
}

/// A submission, with its runs so far.
struct Script<'a> {
    paper: &'a Paper,
    launcher: Launcher,
    role: &'a Role,
    films: BTreeMap<String, Result<Rc<Film>, Breakdown>>,
    /// How the first scene that failed a check starts, if it does. It is opened only once.
    start: Option<Option<(Description, Frame)>>,
}

impl Script<'_> {
    fn check(&mut self, check: &Check, trials: &[Trial]) -> Finding {
        let has_teachers_start = !matches!(self.paper.assignment.kind(), Kind::Lab | Kind::LabFile);
        let finding = self.try_each(check, trials, has_teachers_start);
        // The names in a teacher's own scenes have been vetted.
        if matches!(finding, Err(Rejection::Work(_)))
            && !has_teachers_start
            && let Some(slip) = trials.first().and_then(|trial| self.misspelling(check, trial))
        {
            return Err(Rejection::Grader(slip));
        }
        finding
    }

    fn misspelling(&mut self, check: &Check, trial: &Trial) -> Option<String> {
        // Without the check's own settings, which may be what is misspelt.
        let launch = Launch { options: Default::default(), ..self.launch(trial) };
        let open = || film::supervise(&self.launcher, |worker| worker.open(&launch)).ok();
        let (lab, frame) = self.start.get_or_insert_with(open).as_ref()?;
        spelling::misspelling(&self.paper.assignment, check, lab, frame)
    }

    /// Every trial must pass. The first that does not gives the message.
    fn try_each(&mut self, check: &Check, trials: &[Trial], has_teachers_start: bool) -> Finding {
        trials.iter().try_fold(String::new(), |_, trial| {
            let launch = self.launch(trial);
            let film = self.film(check, &launch, None)?;
            let solver =
                if let Role::Solver(choice) = self.role { choice.clone() } else { SolverChoice::default() };
            let film_at =
                &mut |dt| self.film(check, &launch.on(&solver.with_dt(dt)), Some(film.description.dt));
            let mut attempt = Attempt { trial, launch: &launch, film: &film, film_at, has_teachers_start };
            let findings: Result<Vec<_>, _> = check.expect.iter().map(|test| attempt.measure(test)).collect();
            let Err(Rejection::Work(finding)) = findings else {
                return findings.map(|findings| findings.join("; "));
            };
            let mistake = check.mistakes.iter().find(|mistake| attempt.measure(&mistake.when).is_ok());
            Err(Rejection::Work(match mistake.map_or(&check.hint, |mistake| &mistake.hint) {
                hint if hint.is_empty() => finding,
                hint => format!("{}: {hint}", finding.trim_end_matches('.')),
            }))
        })
    }

    fn launch(&self, trial: &Trial) -> Launch {
        let (text, options) = (trial.scene.as_deref().unwrap_or_default(), trial.options.clone());
        let assignment = &self.paper.assignment;
        match self.role {
            Role::Solver(choice) => Launch { lab: source(assignment, text), options }.on(choice),
            Role::Named(name) => {
                let document =
                    Document::read(assignment.name(), text).expect("the assignment has been checked");
                let renamed = document.with_plugin_renamed(assignment.plugin().unwrap_or_default(), name);
                Launch { lab: source(assignment, &renamed), options }
            }
            Role::Scene(lab) => Launch { lab: lab.clone(), options },
        }
    }

    fn film(&mut self, check: &Check, launch: &Launch, dt: Option<f64>) -> Result<Rc<Film>, Rejection> {
        let mut slow_runs = 0;
        let last_straw = self.films.values().find_map(|film| match film {
            Err(Breakdown::Slow(why)) => {
                slow_runs += 1;
                (slow_runs == MOST_SLOW_RUNS).then(|| why.clone())
            }
            Err(Breakdown::Stuck(why)) => Some(why.clone()),
            _ => None,
        });
        let shoot = || match last_straw {
            Some(why) => Err(Breakdown::Other(format!("not tried, because in earlier checks {why}").into())),
            None => film::shoot(&self.launcher, launch, check, dt).map(Rc::new),
        };
        Ok(self.films.entry(run_key(check, &launch.options)).or_insert_with(shoot).clone()?)
    }
}
