//! `forcelab`: a 3D physics lab for teaching.
//!
//! Results go to standard output and messages to standard error. The exit status is 0 when done,
//! 1 when a run failed, and 2 for wrong input.

mod arguments;
mod check;
mod compare;
mod completions;
mod doctor;
mod grade;
mod launching;
mod list;
mod new;
mod output;
mod overwriting;
mod replay;
mod run;
mod scores;
mod series;
mod serve;
mod share;
mod summary;
mod table;
mod window;

use std::process::ExitCode;

use forcelab_sim::Failure;
use forcelab_wording::problem;

use crate::arguments::{Arguments, Command};

fn main() -> ExitCode {
    let arguments = Arguments::read();
    // SAFETY: no other thread has been started yet.
    unsafe { forcelab_host::prepare_environment(arguments.workers.threads) };
    let Err(failure) = dispatch(&arguments) else { return ExitCode::SUCCESS };
    let status = if matches!(failure, Failure::Input(_)) { 2 } else { 1 };
    output::tell("error", &failure);
    if let (2, true, Ok(launcher)) = (status, arguments.is_dropped_file, arguments.workers.launcher()) {
        window::refuse(&launcher, failure.problem());
    }
    ExitCode::from(status)
}

fn dispatch(arguments: &Arguments) -> Result<(), Failure> {
    let outputs = &overwriting::Outputs::of(arguments)?;
    let Arguments { command, workers, .. } = arguments;
    let jobs = workers.threads.or(std::thread::available_parallelism().ok()).map_or(1, usize::from);
    let launcher = workers.launcher()?;
    match command {
        None => window::gallery(&launcher),
        Some(Command::Open(arguments)) => window::open(&launcher, arguments, outputs),
        Some(Command::List { json }) => list::list(&launcher, *json),
        Some(Command::Run(arguments)) => run::run(&launcher, arguments, outputs),
        Some(Command::Replay(arguments)) => replay::replay(&launcher, arguments),
        Some(Command::Compare(arguments)) => compare::compare(&launcher, arguments, outputs),
        Some(Command::New(arguments)) => new::new(arguments),
        Some(Command::Watch { folder, json }) => window::watch(&launcher, folder, *json),
        Some(Command::Grade(arguments)) => grade::grade(&launcher, arguments, outputs, jobs),
        Some(Command::Check(arguments)) => check::check(&launcher, arguments, jobs),
        Some(Command::Shot(arguments)) => window::shot(&launcher, arguments, outputs),
        Some(Command::Share(arguments)) => share::share(&launcher, arguments, outputs),
        Some(Command::Serve(arguments)) => serve::serve(&launcher, arguments),
        Some(Command::Doctor) => doctor::doctor(&launcher),
        Some(Command::Completions { shell }) => completions::completions(*shell),
        Some(Command::Worker { processor_time }) => {
            forcelab_host::serve(&launcher.plugins, launcher.megabytes, *processor_time)
                .map_err(|error| Failure::Run(problem!(worker_lost_pipes, error)))
        }
    }
}
