//! The labs, solvers and plugins that a worker has.

use std::path::Path;

use forcelab_labfile::Document;
use forcelab_sim::SolverView;
use forcelab_wording::{Problem, Translations};
use serde::{Deserialize, Serialize};

use crate::LabSource;
use crate::python::Declaration;

/// Everything that can be chosen by name.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Listing {
    /// The labs.
    pub labs: Vec<LabEntry>,
    /// The solvers.
    pub solvers: Vec<SolverView>,
    /// The plugins that were loaded.
    pub plugins: Vec<PluginEntry>,
    /// The name of each plugin, with a number that tells one build of it from another. The first has no
    /// name, and stands for Forcelab itself.
    pub builds: Vec<(String, u64)>,
    /// Why any libraries were passed over.
    pub warnings: Vec<Problem>,
    /// What the plugins in Python have declared.
    pub declared: Vec<Declaration>,
}

impl Listing {
    /// What opens the lab of this name.
    pub fn lab(&self, name: &str) -> LabSource {
        let entry = self.labs.iter().find(|entry| entry.name == name);
        entry.map_or_else(|| LabSource::Named(name.into()), |entry| entry.source.clone())
    }

    /// Whether a plugin of this name is the user's own, and not built from Forcelab's sources.
    pub fn is_users(&self, plugin: &str) -> bool {
        self.builds.iter().any(|(name, build)| name == plugin && *build != self.builds[0].1)
    }

    /// The plugins that came from this library.
    pub fn plugins_of<'a>(&'a self, library: &Path) -> impl Iterator<Item = &'a PluginEntry> + use<'a> {
        let path = Some(library.display().to_string());
        self.plugins.iter().filter(move |plugin| plugin.path == path)
    }
}

/// A lab in a listing.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LabEntry {
    /// As on the command line.
    pub name: String,
    /// What opens it.
    pub source: LabSource,
    /// For people.
    pub title: String,
    /// One sentence about it.
    pub summary: String,
    /// What kind of lab it is.
    pub shelf: Shelf,
    /// Its title, its summary and its topic in other languages.
    pub translations: Translations,
}

impl LabEntry {
    /// The topic that its lab file gives it.
    pub fn topic(&self) -> Option<String> {
        Document::read(&self.name, &self.source.text()).ok()?.topic().map(String::from)
    }
}

/// The kinds of lab, in the order in which they are listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Shelf {
    /// Labs with a plugin, such as the games.
    Plugins,
    /// Scenes that show a formula beside the simulation.
    Classics,
    /// The labs of the teacher's guide, whose names start with `lesson-`.
    Lessons,
    /// Labs that open as a comparison of solvers.
    Comparisons,
}

/// A plugin in a listing.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PluginEntry {
    /// As in a lab file.
    pub name: String,
    /// `lab`, `force`, `integrator` or `backend`.
    pub kind: String,
    /// Its library or its file of Python, or none if it is linked into the program.
    pub path: Option<String>,
}
