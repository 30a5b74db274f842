//! Keeps a pupil's mystery values, and all that would tell them, out of the description of a run.

use forcelab_labfile::lesson::{Lesson, pupil_key};
use forcelab_labfile::{Document, Readout};
use forcelab_wording::{Problem, problem};

use super::Simulation;
use crate::{Failure, Options, Probe, Reveal};

/// The user's choices, with the mysteries set to the pupil's values.
pub fn with_mysteries(options: &Options, lesson: &Lesson) -> Result<Options, Failure> {
    let Some(pupil) = &options.pupil else { return Ok(options.clone()) };
    let drawn = lesson.drawn_for(pupil);
    if pupil_key(pupil).is_empty() {
        return Err(Failure::Input(problem!(pupil_has_no_name)));
    } else if let Some((name, _)) =
        options.set.iter().find(|(name, _)| drawn.iter().any(|(own, _)| own == name))
    {
        return Err(Failure::Input(problem!(mystery_is_set, name)));
    }
    let drawn = drawn.into_iter().map(|(name, value)| (name, value.to_string()));
    Ok(Options { set: options.set.iter().cloned().chain(drawn).collect(), ..options.clone() })
}

impl Simulation {
    /// What the file's `reveal` lists. Each entry must be the name of one quantity.
    pub(super) fn revealed(&mut self, document: &Document) -> Result<Reveal, Failure> {
        let Some(listed) = document.revealed() else {
            return Ok(Reveal { has_all_motion: true, names: Vec::new() });
        };
        let (frame, lab) = (self.instant(false)?, &self.description);
        let mut names = Vec::new();
        for name in listed {
            let refuse = |fault: Problem| {
                document.locate(name.place, problem!(cannot_reveal, name = name.value, fault))
            };
            let probe =
                Probe::new(name, lab, document.plugin().is_none().then_some(&frame)).map_err(refuse)?;
            let quantity = probe.quantity().ok_or_else(|| refuse(problem!(reveal_takes_names)))?;
            let readout = quantity.readout().map(|index| format!("readout.{}", lab.readouts[index].name));
            names.push(readout.unwrap_or(name.trim().into()));
        }
        Ok(Reveal { has_all_motion: false, names })
    }

    /// From now on only what is in `reveal` can be read. A readout of the file is shown too if all that it uses is.
    pub(super) fn conceal(&mut self, lesson: &Lesson, reveal: Reveal, readouts: &[Readout]) {
        let lab = &mut self.description;
        lab.parameters.retain(|slider| lesson.mysteries.iter().all(|mystery| mystery.name != slider.name));
        lab.reveal = Some(reveal);
        for (readout, (_, expected)) in readouts.iter().zip(&mut self.fittings.readouts) {
            let is_open = |formula: &str| Probe::new(formula, lab, None).is_ok();
            expected.take_if(|_| !readout.expected.as_ref().is_some_and(|formula| is_open(formula)));
            if is_open(&readout.value) {
                lab.reveal
                    .iter_mut()
                    .for_each(|reveal| reveal.names.push(format!("readout.{}", readout.name.value)));
            }
        }
        let mut plots = std::mem::take(&mut lab.desk.plots);
        let is_open = |formula: &String| Probe::new(formula, lab, None).is_ok();
        plots.iter_mut().filter(|plot| !plot.trials).for_each(|plot| plot.y.retain(is_open));
        plots.retain(|plot| plot.trials || (is_open(&plot.x) && !plot.y.is_empty()));
        (lab.desk.plots, lab.desk.tools.energy_bars, lab.desk.tools.center_of_mass) = (plots, false, false);
        lab.compare.clear();
    }
}
