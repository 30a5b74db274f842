//! Runs one scene in a worker, within limits, and keeps a few dozen frames of it.

use std::time::{Duration, Instant};

use forcelab_host::{Death, Ending, Launch, Launcher, Rejection, Reply, Request, Runner, Worker};
use forcelab_labfile::assignment::Check;
use forcelab_sim::{Description, Failure, Frame, Totals};

use super::formulas::{Names, moving};
use crate::schedule::wobble;

/// A run is looked at this many times, besides at its start.
const FRAMES: u32 = 60;

/// A worker answers this often, so that a slow run can be stopped.
const SLICE: Duration = Duration::from_millis(200);

pub struct Film {
    pub description: Description,
    /// The first is at time zero.
    pub frames: Vec<Frame>,
}

/// Why there is no film.
#[derive(Clone)]
pub enum Breakdown {
    /// It used up its processor time, as another try would again.
    Slow(String),
    /// It gave no answer, and used hardly any processor time.
    Stuck(String),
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
pub fn supervise<T>(
    launcher: &Launcher,
    work: impl FnOnce(&mut Worker) -> Result<T, Failure>,
) -> Result<T, Breakdown> {
    let trouble = |failure: Failure| Breakdown::Other(Rejection::Grader(failure.to_string()));
    let (started, mut worker) = (Instant::now(), launcher.start().map_err(trouble)?);
    work(&mut worker).map_err(|failure| match (worker.death(), launcher.processor_time) {
        (Some(Death::OutOfTime), Some(limit)) => Breakdown::Slow(format!(
            "it was stopped after {} s of processor time. Look for an endless loop.",
            limit.as_secs_f64()
        )),
        (Some(Death::Killed), _) => Breakdown::Other(Rejection::Grader(
            "its process was killed from outside, perhaps because the machine ran short of memory.".into(),
        )),
        _ if started.elapsed() >= launcher.timeout => Breakdown::Stuck(format!(
            "it had not ended after {} s. Look for a sleep, or a wait that never ends.",
            launcher.timeout.as_secs_f64()
        )),
        _ => Breakdown::Other(Rejection::Work(without_advice(failure.to_string()))),
    })
}

/// Runs a check's scene. The frames fall on whole steps of `dt`, or else of the run's own.
pub fn shoot(
    launcher: &Launcher,
    launch: &Launch,
    check: &Check,
    dt: Option<f64>,
) -> Result<Film, Breakdown> {
    let started = Instant::now();
    supervise(launcher, |worker| {
        let (description, first) = worker.open(launch)?;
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
            if check.until.as_ref().is_some_and(|until| names.value_of(until).is_ok_and(|value| value != 0.0))
            {
                break;
            }
            frames.push(recounted(advance(worker, steps * dt, launcher.timeout, started)?));
        }
        Ok(Film { description, frames })
    })
}

/// A frame whose sums of energy and momentum are worked out here, where no student's code runs.
fn recounted(frame: Frame) -> Frame {
    Frame { totals: Totals::of(&moving(&frame), frame.totals.potential), ..frame }
}

/// A run that has blown up gives advice for the author of its scene, which a student is not.
fn without_advice(message: String) -> String {
    match message.split_once(". ") {
        Some((cause, _)) if message.starts_with("at t = ") => {
            format!("{cause}. Do the bodies move as they should in `forcelab watch`?")
        }
        _ => message,
    }
}

fn advance(worker: &mut Worker, until: f64, limit: Duration, started: Instant) -> Result<Frame, Failure> {
    loop {
        worker.set_timeout(limit.saturating_sub(started.elapsed()));
        match worker.ask(Request::Advance {
            commands: Vec::new(),
            until,
            ending: Ending::Glimpse,
            budget: SLICE,
            every: 0,
        })? {
            Reply::Advanced(progress) if progress.arrived => return Ok(progress.frame),
            Reply::Advanced(_) if started.elapsed() < limit => {}
            _ => return Err(forcelab_host::out_of_turn()),
        }
    }
}
