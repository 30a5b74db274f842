//! The user's choices, and how they are saved into a lab file.

use forcelab_labfile::edit::{Source, number, quoted};
use serde::{Deserialize, Serialize};

use crate::{Control, Description};

/// The user's choices, which overrule the lab file's.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    /// `--solver`: a [`SolverChoice`](crate::SolverChoice) as it is written.
    pub solver: Option<String>,
    /// `--dt`.
    pub dt: Option<f64>,
    /// `--seed`.
    pub seed: Option<u64>,
    /// `--set`: names and values. A later one overrules an earlier.
    pub set: Vec<(String, String)>,
    /// Whether the file's events stop no run, and those that do not act are left out. That is so where runs must
    /// keep to one time.
    pub ignores_events: bool,
    /// Whether the events of the [`sections`](Description::sections) are timed all the same, and give their frames.
    pub finds_sections: bool,
    /// `--pupil`: the name from which the mystery values are drawn.
    pub pupil: Option<String>,
    /// Whether a screen shows the run. It then has a force for the user's hand, and keeps a pupil's mysteries.
    pub is_on_screen: bool,
}

impl Options {
    /// Changes a lab file so that it gives by itself the run that it gives with these options.
    /// `lab` describes that run.
    pub fn write_into(&self, source: &mut Source, lab: &Description) {
        let solver = self.solver.as_deref().filter(|_| !lab.solvers.is_empty()).map(quoted);
        // A lab with rules of its own takes only the step from the solver that was asked for.
        let of_solver = Some(lab.dt).filter(|&dt| lab.solvers.is_empty() && dt != lab.lab_dt);
        let fields = [
            ("solver", solver),
            ("dt", of_solver.or(self.dt).map(number)),
            ("seed", self.seed.map(|seed| seed.to_string())),
        ];
        for (field, value) in fields {
            value.into_iter().for_each(|value| source.set(field, &value));
        }
        let sliders: Vec<_> = source.items("sliders").iter().map(|slider| slider.shown("name")).collect();
        for parameter in
            lab.parameters.iter().filter(|parameter| self.set.iter().any(|(name, _)| *name == parameter.name))
        {
            let value = match &parameter.control {
                Control::Number { value, .. } => number(*value),
                control @ (Control::Integer { .. } | Control::Switch(_)) => control.text(),
                Control::Choice { value, .. } | Control::Text(value) => quoted(value),
            };
            let as_parameter = format!("params/{}", quoted(&parameter.name));
            match sliders.iter().position(|name| name.as_ref() == Some(&parameter.name)) {
                Some(index) if source.get(&as_parameter).is_none() => {
                    source.set(&format!("sliders/{index}/value"), &value)
                }
                _ => source.set(&as_parameter, &value),
            }
        }
    }
}
