//! The commands that draw: the gallery, `open`, `watch` and `shot`.

use forcelab_host::Launcher;
use forcelab_sim::Failure;

pub use self::drawing::{open, shot, watch};
use crate::{compare, output};

/// With no display or adapter this says why, and shows what can be done without one.
pub fn gallery(launcher: &Launcher) -> Result<(), Failure> {
    if let Err(why) = drawing::gallery(launcher)? {
        output::tell(
            "note",
            &format!("{why}\nHere is a comparison without a window instead; `forcelab --help` shows more.\n"),
        );
        compare::demonstrate(launcher)?;
    }
    Ok(())
}

#[cfg(feature = "viewer")]
mod drawing {
    use std::path::Path;
    use std::time::Duration;

    use forcelab_host::{Launch, Launcher, Runner, Watch};
    use forcelab_sim::{Failure, SolverChoice};
    use forcelab_study::{News, Race};
    use forcelab_viewer::{Layers, MOST_SOLVERS, Parting, Start};

    use crate::arguments::{Layer, Open, Shot};
    use crate::draft::Draft;
    use crate::output::{print, warn_of};
    use crate::{scores, summary};

    /// The inner error says why there can be no window.
    pub fn gallery(launcher: &Launcher) -> Result<Result<(), String>, Failure> {
        // A wrong `--plugin` is refused here, before a window appears.
        launcher.start()?.list()?;
        Ok(forcelab_viewer::show(launcher, Start::Gallery, false).map(drop).map_err(|why| why.to_string()))
    }

    pub fn open(launcher: &Launcher, arguments: &Open) -> Result<(), Failure> {
        let solvers = if arguments.lab.solver.len() > 1 { arguments.lab.solver.clone() } else { Vec::new() };
        let launch =
            if solvers.is_empty() { arguments.lab.launch()? } else { arguments.lab.launch_for_any()? };
        // Wrong input is refused here, before a window appears.
        if let Err(refusal @ Failure::Input(_)) = try_out(launcher, &launch, &solvers) {
            return Err(refusal);
        }
        show(launcher, Start::Lab(launch, solvers), arguments.fullscreen, arguments.json)
    }

    pub fn watch(launcher: &Launcher, folder: &Path, json: bool) -> Result<(), Failure> {
        show(launcher, Start::Watch(Watch::new(launcher, folder)?), false, json)
    }

    /// With `json`, prints the last state on leaving.
    fn show(launcher: &Launcher, start: Start, fullscreen: bool, json: bool) -> Result<(), Failure> {
        let parting = forcelab_viewer::show(launcher, start, fullscreen)
            .map_err(|why| Failure::Run(why.to_string()))?;
        let Some(Parting { runs, board }) = parting.filter(|_| json) else { return Ok(()) };
        let mut states = runs
            .iter()
            .map(|run| run.as_ref().map(|(lab, last)| summary::json(lab, last)).unwrap_or_default());
        let Some(mut all) = board.as_ref().map(scores::board) else {
            return print(&states.next().unwrap_or_default().to_string());
        };
        states.enumerate().for_each(|(index, state)| all["solvers"][index]["state"] = state);
        print(&all.to_string())
    }

    fn try_out(launcher: &Launcher, launch: &Launch, solvers: &[SolverChoice]) -> Result<(), Failure> {
        if solvers.is_empty() {
            return launcher.start()?.open(launch).map(drop);
        } else if solvers.len() > MOST_SOLVERS {
            return Err(Failure::Input(format!(
                "the window compares at most {MOST_SOLVERS} solvers. `forcelab compare` takes more."
            )));
        }
        let mut race = Race::new(launcher, launch, None, solvers);
        loop {
            match race.poll(Duration::from_secs(1)) {
                Some(News::Refused(failure)) => return Err(failure),
                Some(_) => return Ok(()),
                None => {}
            }
        }
    }

    pub fn shot(launcher: &Launcher, arguments: &Shot) -> Result<(), Failure> {
        let path = &arguments.output;
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
            return Err(Failure::Input(format!(
                "cannot write {}: the picture is a PNG. End its name with `.png`.",
                path.display()
            )));
        }
        let draft = Draft::new(path)?;

        let shows = |layer| arguments.show.contains(&layer);
        let layers = Layers {
            forces: shows(Layer::Forces),
            normals: shows(Layer::Normals),
            velocities: shows(Layer::Velocities),
            trails: shows(Layer::Trails),
        };
        let launch = arguments.lab.launch()?;
        let picture =
            forcelab_viewer::shot(&mut launcher.start()?, &launch, arguments.time, layers, arguments.size)?;
        warn_of(&picture.warnings);
        draft.finish(&picture.png)
    }
}

#[cfg(not(feature = "viewer"))]
mod drawing {
    use forcelab_host::Launcher;
    use forcelab_sim::Failure;

    use crate::arguments::{Open, Shot};

    const NO_VIEWER: &str = "this Forcelab was built without its `viewer` feature, so it cannot draw. \
        Build it again without `--no-default-features`.";

    pub fn gallery(_: &Launcher) -> Result<Result<(), String>, Failure> {
        Ok(Err(NO_VIEWER.into()))
    }

    pub fn open(_: &Launcher, _: &Open) -> Result<(), Failure> {
        Err(Failure::Run(NO_VIEWER.into()))
    }

    pub fn watch(_: &Launcher, _: &std::path::Path, _: bool) -> Result<(), Failure> {
        Err(Failure::Run(NO_VIEWER.into()))
    }

    pub fn shot(_: &Launcher, _: &Shot) -> Result<(), Failure> {
        Err(Failure::Run(NO_VIEWER.into()))
    }
}
