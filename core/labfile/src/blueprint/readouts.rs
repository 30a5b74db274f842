//! The `readouts` and `events` of a lab file. Their formulas are over the state of the run, so only
//! a simulation can say what the names in them mean.

use forcelab_sdk::Shape;
use forcelab_wording::{Message, Problem, message, problem};

use super::acts::Act;
use super::builder::Builder;
use crate::syntax::{Name, Number};
use crate::{Setting, Spanned, syntax};

/// A number to report.
#[derive(Clone, Debug)]
pub struct Readout {
    /// Its name.
    pub name: Spanned<String>,
    /// Its unit, or "".
    pub unit: String,
    /// What the simulation gives.
    pub value: Spanned<String>,
    /// What the textbook gives.
    pub expected: Option<Spanned<String>>,
}

/// Something whose time is to be found.
#[derive(Clone, Debug)]
pub struct Event {
    /// Its name.
    pub name: String,
    /// What it is.
    pub when: When,
    /// Whether the run ends at it.
    pub stop: bool,
    /// What it does, the first time that it happens.
    pub then: Vec<Act>,
}

/// What an [`Event`] waits for.
#[derive(Clone, Debug)]
pub enum When {
    /// A formula changes its sign.
    Zero(Spanned<String>),
    /// The bodies with these names hit each other.
    Impact([Spanned<String>; 2]),
}

fn formula(written: &Number) -> Spanned<String> {
    let value = match &written.value {
        Setting::Number(number) => format!("{number:e}"),
        other => other.to_string(),
    };
    Spanned { value, place: written.place }
}

impl Builder<'_> {
    pub(super) fn readouts(&self, written: &[syntax::Readout]) -> Result<Vec<Readout>, Problem> {
        self.check_unique("readouts", written.iter().map(|readout| &readout.name))?;
        let read = |syntax::Readout { name, value, expected, unit }: &syntax::Readout| Readout {
            name: name.clone(),
            unit: unit.clone(),
            value: formula(value),
            expected: expected.as_ref().map(formula),
        };
        Ok(written.iter().map(read).collect())
    }

    pub(super) fn events(&self, written: &[syntax::Event]) -> Result<Vec<Event>, Problem> {
        self.check_unique("events", written.iter().map(|event| &event.name))?;
        let read = |syntax::Event { name, when, stop, then }: &syntax::Event| {
            let when = match when {
                syntax::When::Zero(value) => When::Zero(formula(value)),
                syntax::When::Impact(a, b) => When::Impact(self.colliding([a.clone(), b.clone()])?),
            };
            Ok(Event {
                name: name.value.clone(),
                when,
                stop: *stop,
                then: then.iter().map(|act| self.act(act)).collect::<Result<_, _>>()?,
            })
        };
        written.iter().map(read).collect()
    }

    fn colliding(&self, names: [Name; 2]) -> Result<[Name; 2], Problem> {
        let never = |name: &Name, why: Message| self.refuse(name.place, problem!(impossible_impact, why));
        if names[0].value == names[1].value {
            return never(&names[1], message!(impact_with_itself));
        } else if self.document.plugin().is_some() {
            // A plugin's bodies are not known yet.
            return Ok(names);
        }
        let bodies = self.find_pair(&names)?.map(|index| &self.bodies[index].1);
        match bodies.iter().position(|body| body.shape() == Shape::Point) {
            Some(point) => never(&names[point], message!(impact_of_point)),
            None if bodies.iter().all(|body| body.fixed) => never(&names[1], message!(impact_of_fixed)),
            None => Ok(names),
        }
    }

    pub(super) fn check_unique<'a>(
        &self,
        what: &str,
        names: impl Iterator<Item = &'a Name>,
    ) -> Result<(), Problem> {
        let mut seen = std::collections::HashSet::new();
        match names.into_iter().find(|name| !seen.insert(name.as_str())) {
            Some(name) => self.refuse(name.place, problem!(name_twice, name = name.value, what)),
            None => Ok(()),
        }
    }
}
