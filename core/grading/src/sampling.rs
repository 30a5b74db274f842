//! Runs one scene in a worker, within limits, and keeps a few dozen frames of it.

use forcelab_labfile::Assignment;
use forcelab_labfile::assignment::Check;
use forcelab_session::{Death, Ending, LabSource, Launch, Launcher, Worker};
use forcelab_sim::{Description, Failure, Frame, Totals};
use forcelab_study::wobble;
use forcelab_wording::{Place, Problem, message, problem};

use crate::Rejection;
use crate::formulas::{Names, moving};

/// A run is looked at this many times, besides at its start.
const FRAMES: u32 = 60;

pub struct Samples {
    pub description: Description,
    /// The first frame is at time zero.
    pub frames: Vec<Frame>,
}

/// Why a run gave no samples.
#[derive(Clone)]
pub enum Breakdown {
    /// The work used up its processor time, and would do so again in another try.
    Slow(Problem),
    /// The work gave no answer, and used hardly any processor time.
    Stuck(Problem),
    Other(Rejection),
}

impl From<Breakdown> for Rejection {
    fn from(breakdown: Breakdown) -> Rejection {
        match breakdown {
            Breakdown::Slow(why) | Breakdown::Stuck(why) => Rejection::Work(why),
            Breakdown::Other(rejection) => rejection,
        }
    }
}

/// Gives a new worker some work, and tells whose fault it is if that fails. The launcher's limits of time
/// are for all of the work.
pub async fn supervise<T>(
    launcher: &Launcher,
    work: impl AsyncFnOnce(&mut Worker) -> Result<T, Failure>,
) -> Result<T, Breakdown> {
    let trouble = |failure: Failure| Breakdown::Other(Rejection::Grader(failure.problem()));
    let mut worker = launcher.start().map_err(trouble)?;
    work(&mut worker).await.map_err(|failure| match (worker.death(), launcher.processor_time) {
        (Some(Death::OutOfTime), Some(limit)) => {
            Breakdown::Slow(problem!(work_too_slow, seconds = limit.as_secs_f64()))
        }
        (Some(Death::Killed), _) => Breakdown::Other(Rejection::Grader(problem!(work_was_killed))),
        (Some(Death::Timeout), _) => {
            Breakdown::Stuck(problem!(work_is_stuck, seconds = launcher.timeout.as_secs_f64()))
        }
        _ => Breakdown::Other(Rejection::Work(for_a_student(failure.problem()))),
    })
}

/// Runs a check's scene. The frames fall on whole steps of `dt`, or else of the run's own.
pub async fn sample(
    launcher: &Launcher,
    launch: &Launch,
    check: &Check,
    dt: Option<f64>,
) -> Result<Samples, Breakdown> {
    supervise(launcher, async |worker| {
        let (description, first) = worker.open(launch).await?;
        let (dt, time) =
            (dt.unwrap_or(description.dt), check.time.as_ref().map_or(description.duration, |time| **time));
        // Even spacing could fall in step with an orbit, which would then seem to have no extent.
        let place = |frame: u32| {
            if frame.is_multiple_of(FRAMES) { frame.into() } else { f64::from(frame) - wobble(frame) }
        };
        let mut steps: Vec<_> =
            (0..=FRAMES).map(|frame| (time / dt * place(frame) / f64::from(FRAMES)).round()).collect();
        steps.dedup();
        let mut frames = vec![recounted(first)];
        for steps in &steps[1..] {
            let names = Names::new(&description, &frames[frames.len() - 1]);
            // A formula that gives no number has not come true.
            let has_come = |until| names.value_of(until).is_ok_and(|value| value.abs() > 0.0);
            if check.until.as_ref().is_some_and(has_come) {
                break;
            }
            frames.push(recounted(worker.run_to(steps * dt, Ending::Glimpse).await?.frame));
        }
        Ok(Samples { description, frames })
    })
    .await
}

/// A frame whose sums of energy and momentum are worked out here, where no student's code runs.
fn recounted(frame: Frame) -> Frame {
    Frame { totals: Totals::of(&moving(&frame), frame.totals.potential), ..frame }
}

/// The advice for a run that has blown up is meant for the scene's author, so a student gets other advice.
fn for_a_student(problem: Problem) -> Problem {
    match problem.place {
        Some(Place::Time(_)) if problem.remedy.is_some() => problem.with_remedy(message!(advice_for_student)),
        _ => problem,
    }
}

/// The text of one of an assignment's scenes, as a lab.
pub fn scene_source(assignment: &Assignment, text: &str) -> LabSource {
    let name = assignment.name();
    LabSource::File {
        name: name.into(),
        folder: std::path::Path::new(name).parent().unwrap_or("".as_ref()).into(),
        text: text.into(),
    }
}
