//! The texts that a student begins with.

use forcelab_labfile::{Assignment, Kind, Language};

/// The name of the lab file that a plugin is tried in, or that is itself the work.
pub const SCENE: &str = "scene.ron";

/// The name of the file in which a student writes Python.
pub const SCRIPT: &str = "plugin.py";

/// The start of a plugin or of a lab file.
pub struct Starter {
    /// The text of the file that the student edits.
    pub work: String,
    /// The lab file in which to try a plugin, if it needs one.
    pub scene: Option<String>,
}

impl Starter {
    /// Takes the assignment's own texts where it has any, and otherwise Forcelab's templates, in which the
    /// plugin gets the name `plugin`.
    pub fn new(kind: Kind, language: Language, assignment: Option<&Assignment>, plugin: &str) -> Starter {
        macro_rules! template {
            ($name:literal, $extension:literal) => {
                include_str!(concat!("../../../labs/starters/", $name, $extension))
                    .replace("my-plugin", plugin)
            };
            ($name:literal) => {
                if language == Language::Rust { template!($name, ".rs") } else { template!($name, ".py") }
            };
        }
        let (work, scene) = match (kind, assignment.and_then(Assignment::plugin)) {
            (Kind::LabFile, Some(lab)) => (format!("(plugin: \"{lab}\")\n"), None),
            (Kind::LabFile, None) => {
                ("(bodies: [(name: \"ball\", shape: Sphere(radius: 0.1))])\n".into(), None)
            }
            (Kind::Lab, _) => (template!("lab"), None),
            (Kind::Force, _) => (template!("force"), Some(template!("force", ".ron"))),
            (Kind::Integrator, _) => (template!("integrator"), Some(template!("integrator", ".ron"))),
            (Kind::Backend, _) => (template!("backend"), Some(template!("backend", ".ron"))),
        };
        Starter {
            work: assignment.and_then(|assignment| assignment.starter(language)).unwrap_or(work),
            scene: assignment.map_or(scene, Assignment::first_scene).filter(|_| kind != Kind::LabFile),
        }
    }

    /// The work that a student of an assignment is given.
    pub fn work_of(assignment: &Assignment, language: Language) -> String {
        Starter::new(assignment.kind(), language, Some(assignment), assignment.plugin().unwrap_or("starter"))
            .work
    }
}
