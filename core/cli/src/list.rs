//! `forcelab list`. Scripts depend on the JSON's names.

use forcelab_session::{LabEntry, Launcher, Listing, bundled_assignments};
use forcelab_sim::{Control, Failure, ParameterView, SolverView};
use pollster::FutureExt;
use serde_json::{Value, json};

use crate::output::{columns, print, warn_of};
use crate::summary;

pub fn list(launcher: &Launcher, as_json: bool) -> Result<(), Failure> {
    let Listing { labs, solvers, plugins, warnings, .. } = launcher.list().block_on()?;
    warn_of(&warnings);
    let assignments = bundled_assignments()?;
    if as_json {
        let assignments: Vec<_> =
            assignments.iter().map(|(name, it)| json!({ "name": name, "title": it.title() })).collect();
        let solvers: Vec<_> = solvers.iter().map(solver).collect();
        let lab = |lab: &LabEntry| json!({ "name": lab.name, "title": lab.title, "summary": lab.summary, "shelf": lab.shelf });
        let labs: Vec<_> = labs.iter().map(lab).collect();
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

fn solver(SolverView { name, title, summary, options }: &SolverView) -> Value {
    let option = |ParameterView { name, unit, help, control, .. }: &ParameterView| {
        let mut option =
            json!({ "name": name, "unit": unit, "help": help, "default": summary::value_of(control) });
        match control {
            Control::Number { range, .. } => option["range"] = json!(range),
            Control::Integer { range, .. } => option["range"] = json!(range),
            Control::Choice { choices, .. } => option["choices"] = json!(choices),
            Control::Switch(_) | Control::Text(_) => {}
        }
        option
    };
    json!({ "name": name, "title": title, "summary": summary, "options": options.iter().map(option).collect::<Value>() })
}
