//! `forcelab list`.

use forcelab_host::{Launcher, Listing, Runner, bundled_assignments};
use forcelab_sim::Failure;
use serde_json::json;

use crate::output::{columns, print, warn_of};

pub fn list(launcher: &Launcher, as_json: bool) -> Result<(), Failure> {
    let Listing { labs, solvers, plugins, warnings } = launcher.start()?.list()?;
    warn_of(&warnings);
    let assignments = bundled_assignments()?;
    if as_json {
        let assignments: Vec<_> =
            assignments.iter().map(|(name, it)| json!({ "name": name, "title": it.title() })).collect();
        return print(&format!(
            "{:#}",
            json!({ "labs": labs, "solvers": solvers, "assignments": assignments, "plugins": plugins })
        ));
    }
    let labs = columns(labs.into_iter().map(|lab| vec![lab.name, lab.summary]));
    let solvers = columns(solvers.into_iter().map(|solver| vec![solver.name, solver.summary]));
    let assignments = columns(assignments.into_iter().map(|(name, it)| vec![name, it.title().into()]));
    let plugins = columns(
        plugins
            .into_iter()
            .map(|plugin| vec![plugin.name, plugin.kind, plugin.path.unwrap_or("(linked in)".into())]),
    );
    print(&format!("Labs\n{labs}\nSolvers\n{solvers}\nAssignments\n{assignments}\nPlugins\n{plugins}"))
}
