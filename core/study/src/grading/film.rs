//! Runs one scene in a worker, within limits, and keeps a few dozen frames of it.

use std::time::{Duration, Instant};

use forcelab_host::{Ending, Launch, Launcher, Reply, Request, Runner, Worker};
use forcelab_labfile::assignment::Check;
use forcelab_sim::{Description, Failure, Frame};

use super::formulas::Names;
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
pub struct Breakdown {
    pub why: String,
    /// Whether it used up its time, as another try would again.
    pub was_slow: bool,
}

/// Runs a check's scene. The frames fall on whole steps of `dt`, or else of the run's own.
/// The launcher's timeout is for the whole run.
pub fn shoot(
    launcher: &Launcher,
    launch: &Launch,
    check: &Check,
    dt: Option<f64>,
) -> Result<Film, Breakdown> {
    let started = Instant::now();
    let run = || {
        let mut worker = launcher.start()?;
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
        let mut frames = vec![first];
        for steps in &steps[1..] {
            let names = Names::new(&description, &frames[frames.len() - 1]);
            if check.until.as_ref().is_some_and(|until| names.value_of(until).is_ok_and(|value| value != 0.0))
            {
                break;
            }
            frames.push(advance(&mut worker, steps * dt, launcher.timeout, started)?);
        }
        Ok(Film { description, frames })
    };
    run().map_err(|failure: Failure| {
        let (was_slow, seconds) = (started.elapsed() >= launcher.timeout, launcher.timeout.as_secs_f64());
        let why = if was_slow {
            format!("it was stopped after {seconds} s. Look for an endless loop.")
        } else {
            without_advice(failure.to_string())
        };
        Breakdown { why, was_slow }
    })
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
