//! The commands that draw: the gallery, `open` and `shot`.

use forcelab_host::Launcher;
use forcelab_sim::Failure;

pub use self::drawing::{open, shot};
use crate::{output, run};

/// With no display or adapter this says why, and shows what can be done without one.
pub fn gallery(launcher: &Launcher) -> Result<(), Failure> {
    if let Err(why) = drawing::gallery(launcher)? {
        output::tell(
            "note",
            &format!("{why}\nHere is a run without a window instead; `forcelab --help` shows more.\n"),
        );
        run::demonstrate(launcher)?;
    }
    Ok(())
}

#[cfg(feature = "viewer")]
mod drawing {
    use std::io::Write;

    use forcelab_host::{Launcher, Runner};
    use forcelab_sim::Failure;
    use forcelab_viewer::{Layers, Start};

    use crate::arguments::{Layer, Open, Shot};
    use crate::output::{print, warn_of};
    use crate::summary;

    /// The inner error says why there can be no window.
    pub fn gallery(launcher: &Launcher) -> Result<Result<(), String>, Failure> {
        // A wrong `--plugin` is refused here, before a window appears.
        launcher.start()?.list()?;
        Ok(forcelab_viewer::show(launcher, Start::Gallery, false).map(drop).map_err(|why| why.to_string()))
    }

    pub fn open(launcher: &Launcher, arguments: &Open) -> Result<(), Failure> {
        let launch = arguments.lab.launch()?;
        // Wrong input is refused here, before a window appears.
        if let Err(refusal @ Failure::Input(_)) = launcher.start()?.open(&launch) {
            return Err(refusal);
        }
        match forcelab_viewer::show(launcher, Start::Lab(launch), arguments.fullscreen) {
            Ok(Some((description, last))) if arguments.json => print(&summary::json(&description, &last)),
            Ok(_) => Ok(()),
            Err(why) => Err(Failure::Run(why.to_string())),
        }
    }

    pub fn shot(launcher: &Launcher, arguments: &Shot) -> Result<(), Failure> {
        let path = &arguments.output;
        let cannot_write = |why: &dyn std::fmt::Display| format!("cannot write {}: {why}", path.display());
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
            return Err(Failure::Input(cannot_write(&"the picture is a PNG. End its name with `.png`.")));
        }
        // The picture replaces an old one only once it is whole.
        let draft_path = path.with_extension("png.part");
        let mut draft = tempfile::NamedTempFile::from_parts(
            std::fs::File::create(&draft_path).map_err(|error| {
                Failure::Input(cannot_write(&error) + ". Choose a folder that exists and can be written to.")
            })?,
            tempfile::TempPath::try_from_path(draft_path)
                .map_err(|error| Failure::Input(cannot_write(&error)))?,
        );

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
        draft.write_all(&picture.png).map_err(|error| Failure::Run(cannot_write(&error)))?;
        draft.persist(path).map(drop).map_err(|error| Failure::Run(cannot_write(&error.error)))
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

    pub fn shot(_: &Launcher, _: &Shot) -> Result<(), Failure> {
        Err(Failure::Run(NO_VIEWER.into()))
    }
}
