//! Tries a plugin that a student is writing: finds a lab and the solvers for it, and checks that they start.

use std::path::{Path, PathBuf};

use forcelab_labfile::{Kind, Language};
use forcelab_session::{Ending, LabSource, Launch, Launcher};
use forcelab_sim::{Failure, Options, SolverChoice};
use forcelab_wording::problem;

use crate::{SCENE, Starter};

/// A plugin that runs, and how to show it.
pub struct Tryout {
    /// Starts workers that have the plugin.
    pub launcher: Launcher,
    /// The lab to try it in.
    pub lab: LabSource,
    /// The plugin and the reference, if the plugin is a solver. Otherwise this is empty.
    pub solvers: Vec<SolverChoice>,
}

impl Tryout {
    /// Takes one step with the plugins of a `file`, which the launcher loads. Without a `scene` it uses the file's
    /// own lab, or else the scene that comes with a starter of its kind.
    pub async fn new(
        launcher: Launcher,
        file: Option<&Path>,
        scene: Option<LabSource>,
    ) -> Result<Tryout, Failure> {
        let mut worker = launcher.quiet().start()?;
        let listing = worker.list().await?;
        let own = |kind: Kind| {
            let mut plugins = listing.plugins_of(file?);
            plugins.find(|plugin| plugin.kind == kind.word()).map(|plugin| (kind, plugin.name.clone()))
        };
        let solver = own(Kind::Integrator).or(own(Kind::Backend));
        let usual = || {
            let (kind, name) = own(Kind::Force).or(solver.clone())?;
            let text = Starter::new(kind, Language::Rust, None, &name).scene?;
            Some(LabSource::File { name: SCENE.into(), folder: PathBuf::new(), text })
        };
        let lab = scene.or_else(|| own(Kind::Lab).map(|(_, name)| listing.lab(&name))).or_else(usual);
        let lab = lab.ok_or(problem!(no_scene_to_watch, scene = SCENE))?;

        let solver = solver.map(|(_, name)| name);
        let options = Options { solver: solver.clone(), ..Options::default() };
        let (description, _) = worker.open(&Launch { lab: lab.clone(), options }).await?;
        worker.run_to(description.dt, Ending::Exactly).await?;
        let solvers = solver.iter().flat_map(|own| [own.as_str(), "reference"]).map(SolverChoice::named);
        Ok(Tryout { launcher: launcher.knowing(&listing), lab, solvers: solvers.collect() })
    }
}
