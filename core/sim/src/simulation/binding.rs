//! Gives a meaning to each name in a lab file's readouts, events and plots. This comes last in setting
//! up, so that they can name the bodies that a lab plugin has made.

use forcelab_labfile::{Document, Event, Readout, Spanned, When, suggest};
use forcelab_wording::problem;

use super::Simulation;
use super::lookout::{Lookout, Sign};
use crate::quantity::Named;
use crate::{Failure, Probe, ReadoutView};

impl Simulation {
    pub(super) fn bind(
        &mut self,
        document: &Document,
        readouts: &[Readout],
        events: &[Event],
    ) -> Result<(), Failure> {
        let frame = self.instant(false)?;
        let probe = |formula: &Spanned<String>, lab: &_| {
            Probe::new(formula, lab, Some(&frame))
                .map_err(|fault| document.locate(formula.place, problem!(formula_broken, fault)))
        };
        // Each readout may use those before it.
        for Readout { name, unit, value, expected } in readouts {
            let lab = &mut self.description;
            if lab.readouts.iter().any(|known| known.name == name.value) {
                return Err(document.locate(name.place, problem!(readout_name_is_taken)).into());
            }
            let expected = expected.as_ref().map(|formula| probe(formula, lab)).transpose()?;
            self.fittings.readouts.push((probe(value, lab)?, expected));
            lab.readouts.push(ReadoutView { name: name.value.clone(), unit: unit.clone() });
        }

        let body = |name: &Spanned<String>| match Named::new(name, &frame) {
            Some(body) => Ok(body),
            None => {
                let suggestion = suggest(name, frame.bodies().map(|view| &*view.name));
                Err(document.locate(name.place, problem!(unknown_body, name, suggestion)))
            }
        };
        for Event { name, when, stop } in events {
            let sign = match when {
                When::Zero(formula) => {
                    Sign::Zero { probe: probe(formula, &self.description)?, side: 0.0, largest: 0.0 }
                }
                When::Impact([a, b]) => {
                    Sign::Impact { between: [body(a)?, body(b)?], were_apart: false, is_owed: false }
                }
            };
            self.lookouts.push(Lookout { name: name.clone(), stop: *stop, sign });
            self.description.events.push(name.clone());
        }

        // A plot may be of a body that the plugin has yet to make.
        let bodies = document.plugin().is_none().then_some(&frame);
        for name in document.plotted() {
            // It is no reason not to run, and a file whose body was deleted must still open.
            if let Err(fault) = Probe::new(name.value, &self.description, bodies) {
                self.observer.warn(document.locate(name.place, problem!(cannot_plot, name, fault)));
            }
        }
        Ok(())
    }
}
