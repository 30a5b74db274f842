//! `forcelab list`.

use forcelab_host::{Launcher, Listing, Runner};
use forcelab_sim::Failure;
use serde_json::json;

use crate::output::{columns, print, warn_of};

pub fn list(launcher: &Launcher, as_json: bool) -> Result<(), Failure> {
    let Listing { labs, solvers, plugins, warnings } = launcher.start()?.list()?;
    warn_of(&warnings);
    if as_json {
        return print(&format!(
            "{:#}",
            json!({ "labs": labs, "solvers": solvers, "assignments": [], "plugins": plugins })
        ));
    }
    let labs = columns(labs.into_iter().map(|lab| vec![lab.name, lab.summary]));
    let solvers = columns(solvers.into_iter().map(|solver| vec![solver.name, solver.summary]));
    let plugins = columns(
        plugins
            .into_iter()
            .map(|plugin| vec![plugin.name, plugin.kind, plugin.path.unwrap_or("(linked in)".into())]),
    );
    print(&format!("Labs\n{labs}\nSolvers\n{solvers}\nPlugins\n{plugins}"))
}
