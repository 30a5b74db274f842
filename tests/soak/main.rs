//! Runs every lab for a simulated hour with random input, on each backend that can run it.
//!
//! `cargo bench --bench soak` takes them all, and `-- gas hole@rapier` only those. `--minutes=5` makes
//! each run shorter. The exit status is 1 if a run fails, a number is not finite, a body escapes or
//! memory grows.

#[path = "../speed/allocator.rs"]
mod allocator;
mod input;
mod inspection;

use std::process::ExitCode;
use std::time::{Duration, Instant};

use forcelab_session::{Between, Ending, LabSource, Launch, Reply, Request, Session};
use forcelab_sim::{Command, Description, Failure, Frame, Options};

use crate::input::Monkey;

const BACKENDS: [&str; 3] = ["verlet", "rapier", "simple"];

/// There is an input and an inspection four times a second.
const TICKS_A_MINUTE: u32 = 240;

/// A lab of more bodies than this would take days, so it gets a hundredth of the time.
const CROWD: usize = 5000;

/// How the program stops a lab file whose physics the solver cannot follow.
const DIAGNOSES: [&str; 2] = ["has blown up", "met at one point"];
/// A run can also blow up so quickly that its numbers overflow within one step. That is a fault in our own engine,
/// but the other two backends are known to be unstable at some labs' steps.
const OVERFLOW: &str = "stopped being finite. Most likely the step is too long";

struct Soak<'a> {
    session: &'a mut Session,
    launch: Launch,
    monkey: Monkey,
    lab: Description,
    frame: Frame,
    restarts: u32,
    /// How many runs ended with one of the diagnoses.
    stops: u32,
}

impl Soak<'_> {
    /// Returns the peak of memory in the first half, and the least that is held in the last tenth, in MB.
    /// A large frame raises only a peak, but a leak raises the least too.
    fn run(&mut self, ticks: u32) -> Result<[f64; 2], String> {
        let (mut peak, mut least) = (0.0, f64::INFINITY);
        let ticks = if self.frame.moving.len() > CROWD { ticks / 100 } else { ticks };
        allocator::counting(|| {
            for tick in 0..ticks {
                // A slider starts the run again, so they are left alone in the second half.
                self.tick(tick < ticks / 2)?;
                let [held, most] = allocator::megabytes();
                if tick < ticks / 2 {
                    peak = most;
                } else if tick > ticks / 10 * 9 {
                    least = least.min(held);
                }
            }
            if least > peak {
                Err(format!("memory grew from {peak:.2} to {least:.2} MB"))
            } else {
                Ok([peak, least])
            }
        })
    }

    fn tick(&mut self, may_slide: bool) -> Result<(), String> {
        let slides = may_slide && self.lab.plugins.is_empty() && self.monkey.chance(0.002);
        if slides || self.frame.is_over {
            self.restart()?;
        }
        let time = self.frame.time;
        let commands =
            Vec::from_iter(self.monkey.action(&self.lab, &self.frame).map(|action| Command { time, action }));
        // It ends on a whole step, as the window does.
        let until = time + (self.lab.pace() / 4.0 / self.lab.dt).ceil() * self.lab.dt;
        let request = Request::Advance {
            commands,
            until,
            ending: Ending::Before,
            budget: Duration::MAX,
            between: Between::Nothing,
        };
        let before = self.frame.clone();
        match self.session.ask(request) {
            Ok(Reply::Advanced(progress)) => self.frame = progress.frame,
            // A game has come to a stage that this backend cannot run, and has said so.
            Err(Failure::Solver { .. }) => self.frame.is_over = true,
            Err(Failure::Run(why)) if self.is_diagnosis(&why.to_string()) => {
                (self.frame.is_over, self.stops) = (true, self.stops + 1);
            }
            other => return Err(self.place(&other.err().unwrap_or_else(forcelab_session::out_of_turn))),
        }
        inspection::inspect(&self.lab, &before, &self.frame).map_err(|fault| self.place(&fault))
    }

    fn is_diagnosis(&self, why: &str) -> bool {
        let may_overflow = self.frame.solver != BACKENDS[0];
        let is_known =
            DIAGNOSES.iter().any(|it| why.contains(it)) || (may_overflow && why.contains(OVERFLOW));
        self.lab.plugins.is_empty() && is_known
    }

    fn restart(&mut self) -> Result<(), String> {
        if self.lab.plugins.is_empty() {
            self.launch.options.set = self.monkey.sliders(&self.lab);
        }
        let mut opened = open(self.session, &self.launch);
        if let Err(Failure::Solver { .. }) = opened {
            // These values need something that the backend lacks, and the file's own do not.
            self.launch.options.set.clear();
            opened = open(self.session, &self.launch);
        }
        (self.lab, self.frame) = opened.map_err(|why| self.place(&why))?;
        self.restarts += 1;
        Ok(())
    }

    fn place(&self, fault: &dyn std::fmt::Display) -> String {
        format!("near t = {} s with {:?}: {fault}", self.frame.time, self.launch.options.set)
    }
}

/// Unlike `Worker::open`, this tells a solver's refusal from other failures.
fn open(session: &mut Session, launch: &Launch) -> Result<(Description, Frame), Failure> {
    match session.ask(Request::Open(launch.clone(), None))? {
        Reply::Opened(opened) => Ok(*opened),
        _ => Err(forcelab_session::out_of_turn()),
    }
}

fn main() -> Result<ExitCode, Failure> {
    // Cargo adds `--bench`.
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let minutes = std::env::args().find_map(|word| Some(word.strip_prefix("--minutes=")?.parse::<u32>()));
    let minutes = minutes.unwrap_or(Ok(60)).expect("`--minutes` takes a whole number");
    let (mut session, mut runs, mut faults) = (forcelab_host::session(&[], |_| {})?, 0, 0);
    let Reply::Listed(listing) = session.ask(Request::List)? else {
        return Err(forcelab_session::out_of_turn());
    };
    for (name, backend) in listing.labs.iter().flat_map(|lab| BACKENDS.map(|it| (&lab.name, it))) {
        let title = format!("{name}@{backend}");
        // Only a run on a screen has a hand.
        let options = Options { solver: Some(backend.into()), is_on_screen: true, ..Options::default() };
        let launch = Launch { lab: LabSource::Named(name.clone()), options };
        let (lab, frame) = match open(&mut session, &launch) {
            _ if !wanted.is_empty() && !wanted.contains(name) && !wanted.contains(&title) => continue,
            Ok(opened) if backend == BACKENDS[0] || !opened.0.solvers.is_empty() => opened,
            Ok(_) | Err(Failure::Solver { .. }) => continue,
            Err(failure) => return Err(failure),
        };
        let mut soak =
            Soak { session: &mut session, launch, monkey: Monkey::new(1), lab, frame, restarts: 0, stops: 0 };
        let started = Instant::now();
        let outcome = soak.run(minutes * TICKS_A_MINUTE);
        (runs, faults) = (runs + 1, faults + u32::from(outcome.is_err()));
        let finding = outcome.map_or_else(
            |fault| format!("FAULT {fault}"),
            |[peak, least]| {
                format!(
                    "ok    {peak:.2} then {least:.2} MB, {} restarts, {} stops",
                    soak.restarts, soak.stops
                )
            },
        );
        println!("{title:28} {:4.0} s  {finding}", started.elapsed().as_secs_f64());
    }
    println!("\n{runs} runs, {faults} with a fault");
    Ok(ExitCode::from(u8::from(runs == 0 || faults > 0)))
}
