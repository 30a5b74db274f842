//! Gives a meaning to each name in a lab file's readouts, events and plots. This comes last in setting
//! up, so that they can name the bodies that a lab plugin has made.

use forcelab_labfile::formula::{self, Formula, parts_of_mean};
use forcelab_labfile::{Document, Event, Readout, Spanned, When, suggest};
use forcelab_wording::{Problem, problem};

use super::Simulation;
use super::averaged::Detail;
use super::lookout::{Lookout, Sign};
use crate::quantity::Named;
use crate::{Failure, Frame, Probe, ReadoutView};

/// What the names in a formula may mean.
struct Context<'a> {
    /// The run at its start.
    frame: &'a Frame,
    /// Whether the bodies must be in that frame.
    needs_bodies: bool,
    sliders: &'a [(String, f64)],
    /// What each of the file's readouts so far needs.
    readouts: Vec<Detail>,
}

impl Simulation {
    pub(super) fn bind(
        &mut self,
        document: &Document,
        sliders: &[(String, f64)],
        readouts: &[Readout],
        events: &[Event],
    ) -> Result<(), Failure> {
        let frame = &self.instant(false)?;
        let mut context = Context { frame, needs_bodies: true, sliders, readouts: Vec::new() };
        let broken = |formula: &Spanned<String>, fault: Problem| -> Failure {
            document.locate(formula.place, problem!(formula_broken, fault)).into()
        };
        // Each readout may use those before it.
        for (index, Readout { name, unit, value, expected }) in readouts.iter().enumerate() {
            if self.description.readouts.iter().any(|known| known.name == name.value) {
                return Err(document.locate(name.place, problem!(readout_name_is_taken)).into());
            }
            let mut probe = |formula: &Spanned<String>| {
                let probe = self.probe(formula, &context)?;
                probe.map_err(|fault| {
                    broken(formula, self.misordered(formula, &readouts[index..]).unwrap_or(fault))
                })
            };
            let (expected, value) = (expected.as_ref().map(&mut probe).transpose()?, probe(value)?);
            let details = self.details_of(&value, &context.readouts, frame);
            context.readouts.push(details.into_iter().max().unwrap_or(Detail::Motion));
            self.fittings.readouts.push((value, expected));
            self.description.readouts.push(ReadoutView { name: name.value.clone(), unit: unit.clone() });
        }

        let body = |name: &Spanned<String>| match Named::new(name, frame) {
            Some(body) => Ok(body),
            None => {
                let suggestion = suggest(name, frame.bodies().map(|view| &*view.name));
                Err(document.locate(name.place, problem!(unknown_body, name, suggestion)))
            }
        };
        for Event { name, when, stop, then } in events {
            let sign = match when {
                When::Zero(formula) => {
                    let probe = self.probe(formula, &context)?.map_err(|fault| broken(formula, fault))?;
                    Sign::Zero { probe, side: 0.0, largest: 0.0 }
                }
                When::Impact([a, b]) => {
                    Sign::Impact { between: [body(a)?, body(b)?], were_apart: false, is_owed: false }
                }
            };
            self.lookouts.push(Lookout {
                name: name.clone(),
                stop: *stop,
                acts: then.clone(),
                sign,
                is_section: false,
            });
            self.description.events.push(name.clone());
        }

        // A plot may be of a body that the plugin has yet to make.
        context.needs_bodies = document.plugin().is_none();
        for name in document.plotted() {
            // It is no reason not to run, and a file whose body was deleted must still open.
            if let Err(fault) = self.probe(name.value, &context)? {
                self.observer.warn(document.locate(name.place, problem!(cannot_plot, name, fault)));
            }
        }
        Ok(())
    }

    /// Reads a formula, and starts to take the means in it. The inner error is a fault of the formula.
    fn probe(&mut self, text: &str, context: &Context) -> Result<Result<Probe, Problem>, Failure> {
        for name in names_in(text) {
            let is_known = self.description.means.iter().any(|known| known.name == name);
            let Some([quantity, seconds]) = parts_of_mean(&name).filter(|_| !is_known) else { continue };
            let (probe, seconds) =
                match (self.probe(quantity, context)?, formula::evaluate(seconds, context.sliders)) {
                    (Err(fault), _) => return Ok(Err(fault)),
                    (_, Err(fault)) => return Ok(Err(problem!(mean_seconds_broken, fault))),
                    (Ok(probe), Ok(seconds)) if seconds > 0.0 && seconds.is_finite() => (probe, seconds),
                    (_, Ok(seconds)) => return Ok(Err(problem!(mean_needs_seconds, seconds))),
                };
            let (details, unit) =
                (self.details_of(&probe, &context.readouts, context.frame), probe.unit.clone());
            self.add_mean(probe, details, seconds)?;
            self.description.means.push(ReadoutView { name, unit });
        }
        Ok(Probe::new(text, &self.description, context.needs_bodies.then_some(context.frame)))
    }

    /// The fault of a formula that uses a readout which has no value yet. The first of those is its own.
    fn misordered(&self, formula: &str, waiting: &[Readout]) -> Option<Problem> {
        let used_by = |text: &str| {
            let (mut used, mut names) = (Vec::new(), names_in(text));
            while let Some(name) = names.pop() {
                names.extend(parts_of_mean(&name).into_iter().flat_map(|[quantity, _]| names_in(quantity)));
                let own = name.strip_prefix("readout.").unwrap_or(&name);
                let index = waiting.iter().position(|readout| readout.name.value == own);
                used.extend(index.filter(|_| Probe::new(&name, &self.description, None).is_err()));
            }
            used
        };
        let mut reached = used_by(formula);
        let mut next = 0;
        while let Some(&index) = reached.get(next) {
            let new: Vec<_> =
                used_by(&waiting[index].value).into_iter().filter(|it| !reached.contains(it)).collect();
            reached.extend(new);
            next += 1;
        }
        Some(match reached.contains(&0) {
            true => problem!(readout_depends_on_itself, name = waiting[0].name.value),
            false => problem!(readout_comes_later, name = waiting[*reached.first()?].name.value),
        })
    }
}

/// The names in a formula. There are none in one that cannot be read.
fn names_in(text: &str) -> Vec<String> {
    Formula::parse(text).map_or(Vec::new(), |formula| formula.variables().into())
}
