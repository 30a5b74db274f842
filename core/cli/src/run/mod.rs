//! `forcelab run`.

mod course;
mod sweep;

use forcelab_session::{Launcher, Server, Worker};
use forcelab_sim::Failure;
use forcelab_sim::figures::significant;
use forcelab_study::measured::Residual;

use self::course::Course;
use crate::arguments::Run;
use crate::output::print;
use crate::overwriting::Outputs;
use crate::summary;

pub fn run(launcher: &Launcher, arguments: &Run, outputs: &Outputs) -> Result<(), Failure> {
    let launch = arguments.lab.launch(launcher)?;
    let mut worker = match arguments.in_process {
        true => Worker::new(Server::new(Ok(forcelab_host::session(&launcher.plugins, |_| {})?))),
        false => launcher.start()?,
    };
    let series = arguments.readings.series(launcher, &mut worker, &launch)?;
    let mut course = Course { launcher, arguments, worker, series };
    if !arguments.sweep.is_empty() {
        return sweep::sweep(&mut course, &launch, outputs);
    }
    outputs.spare_parameters(launcher, &launch)?;
    let outcome = course.follow(&launch)?;
    if arguments.json {
        return print(&outcome.json().to_string());
    }
    let residual = outcome.residual.zip(course.series).map(|(Residual { points, rms, unit }, series)| {
        format!(
            "\n{}\nThe readings are off by {} {unit} (rms of {}).",
            series.name,
            significant(rms, 3),
            points.len(),
        )
    });
    print(&(summary::text(&outcome.description, &outcome.last) + &residual.unwrap_or_default()))
}
