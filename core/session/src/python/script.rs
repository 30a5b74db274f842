//! A file of Python.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::declaration::{Declaration, Kind};
use crate::Launch;

/// Whether a plugin's file is Python, and not a library.
pub fn is_python(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("py"))
}

/// The text of one or more plugins.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Script {
    /// What messages call its file.
    pub name: String,
    /// Its text.
    pub text: String,
    /// Its plugins, if a worker has loaded it already. With these, a worker that has no Python can list them.
    pub declared: Vec<Declaration>,
}

impl Script {
    /// Whether a run may call one of the declared plugins. Only a run that ignores events, as those of a
    /// comparison and of marking do, keeps to its solver. Any other may be swapped to one of them.
    pub fn may_be_used_by(&self, Launch { lab, options }: &Launch) -> bool {
        let is_named = |plugin: &Declaration| match plugin.kind {
            Kind::Integrator | Kind::Backend => {
                options.solver.as_ref().is_none_or(|solver| solver.contains(&plugin.name))
            }
            Kind::Force | Kind::Lab => lab.text().contains(&plugin.name),
        };
        !options.ignores_events || self.declared.iter().any(is_named)
    }
}
