//! The `readouts` of a lab file: formulas over the state of the run.

use super::Builder;
use crate::formula::Formula;
use crate::syntax::{self, Number};
use crate::{Problem, Setting, Spanned, suggest};

/// A number that a readout's formula can name. An axis is 0, 1 or 2, and a body is an index into
/// [`Blueprint::bodies`](super::Blueprint).
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "the tables below give each one's name")]
pub enum Quantity {
    Slider(f64),
    Time,
    Energy,
    Kinetic,
    Potential,
    Impacts,
    Momentum { axis: usize },
    AngularMomentum { axis: usize },
    Position { body: usize, axis: usize },
    Velocity { body: usize, axis: usize },
    Acceleration { body: usize, axis: usize },
    Spin { body: usize, axis: usize },
    Speed { body: usize },
    Tension { body: usize },
}

const OF_THE_SCENE: [&str; 11] =
    ["t", "energy", "kinetic", "potential", "impacts", "px", "py", "pz", "lx", "ly", "lz"];
const OF_A_BODY: [&str; 14] =
    ["x", "y", "z", "vx", "vy", "vz", "ax", "ay", "az", "wx", "wy", "wz", "speed", "tension"];

/// A formula, with the meaning of each of its names.
#[derive(Clone, Debug)]
pub struct Expression {
    formula: Formula,
    quantities: Vec<Quantity>,
}

impl Expression {
    /// Its value, given that of any quantity.
    pub fn evaluate(&self, value_of: impl Fn(Quantity) -> f64) -> f64 {
        self.formula.evaluate(|index| value_of(self.quantities[index]))
    }
}

/// A number to report.
#[derive(Clone, Debug)]
pub struct Readout {
    /// Its name.
    pub name: Spanned<String>,
    /// Its unit, or "".
    pub unit: String,
    /// What the simulation gives.
    pub value: Expression,
    /// What the textbook gives.
    pub expected: Option<Expression>,
}

impl Builder<'_> {
    pub(super) fn readouts(&self, written: &[syntax::Readout]) -> Result<Vec<Readout>, Problem> {
        let mut readouts: Vec<Readout> = Vec::new();
        for syntax::Readout { name, value, expected, unit } in written {
            if readouts.iter().any(|earlier| earlier.name.value == name.value) {
                return self.refuse(
                    name.place,
                    &format!("two readouts are called `{}`", name.value),
                    "Rename one of them.",
                );
            }
            let (value, expected) = (
                self.expression(value)?,
                expected.as_ref().map(|formula| self.expression(formula)).transpose()?,
            );
            readouts.push(Readout { name: name.clone(), unit: unit.clone(), value, expected });
        }
        Ok(readouts)
    }

    fn expression(&self, written: &Number) -> Result<Expression, Problem> {
        let text = match &written.value {
            Setting::Number(number) => format!("{number:e}"),
            other => other.to_string(),
        };
        let read = Formula::parse(&text).and_then(|formula| {
            let quantities =
                formula.variables().iter().map(|name| self.quantity(name)).collect::<Result<_, _>>()?;
            Ok(Expression { formula, quantities })
        });
        read.or_else(|fault| self.refuse(written.place, "this formula is broken", &fault))
    }

    fn quantity(&self, name: &str) -> Result<Quantity, String> {
        let Some((owner, part)) = name.rsplit_once('.') else {
            let slider = self.names.iter().find(|(known, _)| known == name);
            return Ok(match (slider, OF_THE_SCENE.iter().position(|known| *known == name)) {
                (Some((_, value)), _) => Quantity::Slider(*value),
                (_, Some(index @ 0..5)) => [
                    Quantity::Time,
                    Quantity::Energy,
                    Quantity::Kinetic,
                    Quantity::Potential,
                    Quantity::Impacts,
                ][index],
                (_, Some(index @ 5..8)) => Quantity::Momentum { axis: index - 5 },
                (_, Some(index)) => Quantity::AngularMomentum { axis: index - 8 },
                (None, None) => {
                    let known = self.names.iter().map(|(name, _)| name.as_str()).chain(OF_THE_SCENE);
                    return Err(format!("`{name}` is not defined. {}", suggest(name, known)));
                }
            });
        };
        let bodies = self.bodies.iter().map(|(name, _)| name);
        let body = *self
            .indices
            .get(owner)
            .ok_or_else(|| format!("There is no body called `{owner}`. {}", suggest(owner, bodies)))?;
        let index = OF_A_BODY.iter().position(|known| *known == part);
        let index = index.ok_or_else(|| format!("A body has no `{part}`. {}", suggest(part, OF_A_BODY)))?;
        let axis = index % 3;
        Ok(match index {
            0..3 => Quantity::Position { body, axis },
            3..6 => Quantity::Velocity { body, axis },
            6..9 => Quantity::Acceleration { body, axis },
            9..12 => Quantity::Spin { body, axis },
            12 => Quantity::Speed { body },
            _ => Quantity::Tension { body },
        })
    }
}
