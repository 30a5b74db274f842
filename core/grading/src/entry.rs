//! Work that is ready to run, and the part that it plays in a scene.

use std::path::{Path, PathBuf};

use forcelab_labfile::{Assignment, Document, Kind, Language};
use forcelab_session::LabSource;
use forcelab_session::python::is_python;
use forcelab_sim::SolverChoice;
use forcelab_wording::{Problem, problem, text};

use crate::{AnswerKey, Rejection, sampling};

/// Work that is ready to run, on any seed.
pub struct Entry {
    /// How the work takes part in a scene.
    pub role: Role,
    /// The library or the file of Python that the workers must load, if the work is a plugin.
    pub library: Option<PathBuf>,
}

/// How some work takes part in a scene.
pub enum Role {
    /// It is the solver.
    Solver(SolverChoice),
    /// It is a lab or a force, under the name that the student gave it.
    Named(String),
    /// It is the scene itself.
    Scene(LabSource),
}

impl Entry {
    /// Loads a library or a file of Python in a worker, and finds the plugin of the kind that the assignment
    /// asks for.
    pub async fn of_library(key: &AnswerKey, library: PathBuf) -> Result<Entry, Rejection> {
        let assignment = &key.assignment;
        let listing =
            sampling::supervise(&key.launcher_with(Some(&library)), async |worker| worker.list().await).await;
        // The library is a temporary copy, whose path would mean nothing to the student.
        let listing = listing.map_err(|breakdown| match breakdown.into() {
            Rejection::Work(why) if why.mentions("No module named 'numpy'") => {
                Rejection::Grader(problem!(grader_lacks_numpy))
            }
            Rejection::Work(why) => {
                let file = library.file_name().filter(|_| is_python(&library));
                let name = file.map_or(text!(the_library), |file| file.to_string_lossy().into());
                Problem::verbatim(why.to_string().replace(&*library.to_string_lossy(), &name)).into()
            }
            trouble => trouble,
        })?;
        let kind = assignment.kind().word();
        let own =
            || listing.plugins_of(&library).filter(|plugin| plugin.kind == kind).map(|plugin| &plugin.name);
        let name = own().find(|name| Some(name.as_str()) == assignment.plugin()).or(own().next());
        let name = name.ok_or(problem!(work_lacks_plugin, kind))?;
        let is_solver = matches!(assignment.kind(), Kind::Integrator | Kind::Backend);
        let role =
            if is_solver { Role::Solver(SolverChoice::named(name)) } else { Role::Named(name.clone()) };
        Ok(Entry { role, library: Some(library) })
    }

    /// Checks that the text of the lab file at `path` is of the sort that the assignment asks for.
    pub fn of_lab_file(assignment: &Assignment, path: &Path, text: String) -> Result<Entry, Rejection> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let (document, wanted) = (Document::read(&name, &text)?, assignment.plugin());
        if document.plugin().map(|plugin| plugin.as_str()) != wanted {
            return Err(Rejection::Work(match wanted {
                Some(plugin) => problem!(work_needs_plugin, plugin),
                None => problem!(work_needs_no_plugin),
            }));
        }
        let starter = assignment.starter(Language::Rust).and_then(|text| Document::read(&name, &text).ok());
        if starter.is_some_and(|starter| starter.has_levels()) && !document.has_levels() {
            return Err(problem!(work_needs_levels).into());
        }
        let lab = LabSource::File { name, folder: path.parent().unwrap_or(path).into(), text };
        Ok(Entry { role: Role::Scene(lab), library: None })
    }
}
