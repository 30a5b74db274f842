//! The commands that draw, in a build that has the viewer.

use std::path::Path;
use std::time::Duration;

use forcelab_host::{Draft, Watch};
use forcelab_labfile::edit::Source;
use forcelab_labfile::{Plot, Series};
use forcelab_presenter::playback::{MOST_SOLVERS, Setup};
use forcelab_presenter::scene::Layers;
use forcelab_presenter::screen::is_hand_in;
use forcelab_session::{LabSource, Launch, Launcher};
use forcelab_sim::{Description, Failure, SolverChoice};
use forcelab_study::timeline::Recording;
use forcelab_study::{News, Race};
pub use forcelab_viewer::adapter;
use forcelab_viewer::{Parting, Setting, Start};
use forcelab_wording::{Problem, problem};
use pollster::FutureExt;

use crate::arguments::{Layer, Open, Room, Shot};
use crate::output::{print, warn_of};
use crate::overwriting::Outputs;
use crate::{scores, summary};

/// Opens the gallery. The inner error says why there can be no window.
pub fn gallery(launcher: &Launcher) -> Result<Result<(), Problem>, Failure> {
    // A wrong `--plugin` is refused here, before a window appears.
    launcher.list().block_on()?;
    Ok(forcelab_viewer::show(launcher, Start::Gallery, Setting::default()).map(drop))
}

/// Shows a refusal to someone who may have no terminal to read it in. With no display, the terminal must do.
pub fn refuse(launcher: &Launcher, why: Problem) {
    let _ = forcelab_viewer::show(launcher, Start::Refusal(why), Setting::default());
}

pub fn open(launcher: &Launcher, arguments: &Open, outputs: &Outputs) -> Result<(), Failure> {
    if is_hand_in(&arguments.lab.lab) {
        let start = Start::of_file(launcher, &arguments.lab.lab)?;
        return report(show(launcher, start, setting_of(&arguments.room))?.filter(|_| arguments.json));
    }
    let solvers = if arguments.lab.solver.len() > 1 { arguments.lab.solver.clone() } else { Vec::new() };
    let mut launch = if solvers.is_empty() {
        arguments.lab.launch(launcher)?
    } else {
        arguments.lab.launch_for_any(launcher)?
    };
    // Wrong input is refused here, before a window appears.
    if let Err(refusal @ Failure::Input(_)) = try_out(launcher, &launch, &solvers) {
        return Err(refusal);
    }
    if let Some(series) = arguments.readings.series(launcher, &mut launcher.start()?, &launch)? {
        launch.lab = launch.lab.with_text(with_readings(
            &launch.lab,
            series,
            &launcher.try_out(&launch).block_on()?.0,
        ));
    }
    outputs.spare_parameters(launcher, &launch)?;
    let draft = arguments.record.as_deref().map(Draft::new).transpose()?;
    let setting = Setting { records: draft.is_some(), ..setting_of(&arguments.room) };
    let mut parting = show(launcher, Start::Lab(Setup { launch, compared: solvers }), setting)?;
    if let Some((draft, recording)) = draft.zip(parting.as_mut().and_then(|parting| parting.recording.take()))
    {
        draft.finish(&recording?.to_bytes())?;
    }
    report(parting.filter(|_| arguments.json))
}

/// A lab's text, with a series and a plot of it.
fn with_readings(source: &LabSource, series: Series, lab: &Description) -> String {
    let (mut source, mut desk) = (Source(source.text()), lab.desk.clone());
    desk.plots.insert(0, Plot { y: vec![series.quantity.clone()], ..Plot::default() });
    desk.measured.push(series);
    source.write_desk(&lab.desk, &desk);
    source.0
}

pub fn replay(launcher: &Launcher, recording: Recording, room: &Room) -> Result<(), Failure> {
    warn_of(recording.other_build(launcher).block_on()?.as_slice());
    show(launcher, Start::Recording(Box::new(recording)), setting_of(room)).map(drop)
}

pub fn watch(launcher: &Launcher, folder: &Path, json: bool) -> Result<(), Failure> {
    report(show(launcher, Start::Watch(Watch::new(launcher, folder)?), Setting::default())?.filter(|_| json))
}

fn setting_of(&Room { fullscreen, projector, dark }: &Room) -> Setting {
    Setting {
        room: forcelab_presenter::theme::Room { projector, dark, ..Default::default() },
        fullscreen,
        records: false,
    }
}

fn show(launcher: &Launcher, start: Start, setting: Setting) -> Result<Option<Parting>, Failure> {
    forcelab_viewer::show(launcher, start, setting).map_err(Failure::Run)
}

/// Prints the last state.
fn report(parting: Option<Parting>) -> Result<(), Failure> {
    let Some(Parting { runs, board, .. }) = parting else { return Ok(()) };
    let mut states =
        runs.iter().map(|run| run.as_ref().map(|(lab, last)| summary::json(lab, last)).unwrap_or_default());
    let Some(mut all) = board.as_ref().map(scores::board) else {
        return print(&states.next().unwrap_or_default().to_string());
    };
    states.enumerate().for_each(|(index, state)| all["solvers"][index]["state"] = state);
    print(&all.to_string())
}

fn try_out(launcher: &Launcher, launch: &Launch, solvers: &[SolverChoice]) -> Result<(), Failure> {
    if solvers.is_empty() {
        return launcher.try_out(launch).block_on().map(drop);
    } else if solvers.len() > MOST_SOLVERS {
        return Err(Failure::Input(problem!(too_many_solvers, most_solvers = MOST_SOLVERS)));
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

pub fn shot(launcher: &Launcher, arguments: &Shot, outputs: &Outputs) -> Result<(), Failure> {
    let path = &arguments.output;
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
        return Err(Failure::Input(problem!(picture_is_png, path)));
    }
    let draft = Draft::new(path)?;

    let shows = |layer| arguments.show.contains(&layer);
    let layers = Layers {
        forces: shows(Layer::Forces),
        normals: shows(Layer::Normals),
        velocities: shows(Layer::Velocities),
        accelerations: shows(Layer::Accelerations),
        momenta: shows(Layer::Momenta),
        trails: shows(Layer::Trails),
    };
    let launch = arguments.lab.launch(launcher)?;
    outputs.spare_parameters(launcher, &launch)?;
    let picture =
        forcelab_viewer::shot(&mut launcher.start()?, &launch, arguments.time, layers, arguments.size)?;
    warn_of(&picture.warnings);
    draft.finish(&picture.png)
}
