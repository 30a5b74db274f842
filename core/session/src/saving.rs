//! A running lab as a lab file that needs no other file and no option.

use forcelab_labfile::edit::{Source, quoted};
use forcelab_labfile::{Desk, View};
use forcelab_sim::{Description, SolverChoice};

use crate::Launch;

impl Launch {
    /// Its lab file with its options written in. `lab` describes its run, with any parameter that has
    /// been changed since.
    pub fn source(&self, lab: &Description) -> Source {
        let mut source = Source(self.lab.text());
        self.options.write_into(&mut source, lab);
        source
    }

    /// The text of a file that opens as this run does, on these solvers if there are several, and with
    /// this view and desk.
    pub fn saved(&self, lab: &Description, compared: &[SolverChoice], view: &View, desk: &Desk) -> String {
        let mut source = self.source(lab);
        if compared != lab.compare {
            let names: Vec<_> = compared.iter().map(|solver| quoted(&solver.to_string())).collect();
            source.put("compare", (!names.is_empty()).then(|| format!("[{}]", names.join(", "))).as_deref());
        }
        source.enclose(&lab.files);
        source.write_desk(&lab.desk, desk);
        source.write_view(&lab.view, view);
        source.set("format", &source.lowest_format().to_string());
        source.0
    }
}
