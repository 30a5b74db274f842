//! The formulas of forces: what their names mean, and what they depend on.

use forcelab_sdk::{Body, Depends, Shape};
use forcelab_wording::{Problem, problem};

use super::builder::Builder;
use super::numbers::Allowed;
use crate::formula::{Formula, Id, Program, Tree, undefined, value_of};
use crate::syntax::{Number, Vector};
use crate::{Setting, suggest};

/// The variables of a law between pairs, in the order of their numbers.
pub const PAIR_VARIABLES: [&str; 6] = ["r", "m1", "m2", "q1", "q2", "t"];

/// Something that the formula of a force may use. A vector's component has the number of its axis.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "each is called what it is")]
pub enum Variable {
    Time,
    Position(usize),
    Velocity(usize),
    Speed,
    Spin(usize),
    Angle,
    Mass,
    Charge,
}

const OF_A_BODY: [(&str, Variable); 14] = [
    ("x", Variable::Position(0)),
    ("y", Variable::Position(1)),
    ("z", Variable::Position(2)),
    ("vx", Variable::Velocity(0)),
    ("vy", Variable::Velocity(1)),
    ("vz", Variable::Velocity(2)),
    ("speed", Variable::Speed),
    ("wx", Variable::Spin(0)),
    ("wy", Variable::Spin(1)),
    ("wz", Variable::Spin(2)),
    ("angle", Variable::Angle),
    ("m", Variable::Mass),
    ("mass", Variable::Mass),
    ("q", Variable::Charge),
];

/// The quantities of a body that follow from its forces, and so cannot be used in the formula of a force.
const RESULTS: [&str; 15] = [
    "ax",
    "ay",
    "az",
    "acceleration",
    "fx",
    "fy",
    "fz",
    "force",
    "tx",
    "ty",
    "tz",
    "torque",
    "normal",
    "friction",
    "tension",
];

impl Variable {
    /// Its value for a body at a time.
    pub fn of(self, body: &Body, time: f64) -> f64 {
        match self {
            Variable::Time => time,
            Variable::Position(axis) => body.position[axis],
            Variable::Velocity(axis) => body.velocity[axis],
            Variable::Speed => body.velocity.norm(),
            Variable::Spin(axis) => body.spin[axis],
            Variable::Angle => body.angle(),
            Variable::Mass => body.mass,
            Variable::Charge => body.charge,
        }
    }

    fn depends(self) -> Depends {
        match self {
            Variable::Time => Depends::TIME,
            Variable::Position(_) => Depends::POSITION,
            Variable::Velocity(_) | Variable::Speed => Depends::VELOCITY,
            Variable::Spin(_) => Depends::ROTATION | Depends::POSITION | Depends::VELOCITY,
            Variable::Angle => Depends::ROTATION | Depends::POSITION,
            Variable::Mass | Variable::Charge => Depends::NOTHING,
        }
    }
}

/// A variable of the body with this index, or of the body that the force acts on.
pub type Input = (Option<usize>, Variable);

/// The formula of an energy, or the three of a vector.
#[derive(Clone, Debug, PartialEq)]
pub struct Formulas {
    /// The program that works the formulas out.
    pub program: Program,
    /// What each of the program's variables is.
    pub inputs: Vec<Input>,
    /// What the formulas are functions of.
    pub depends: Depends,
}

impl Builder<'_> {
    /// A vector whose parts may be formulas of the time and the bodies. It is zero if it is not written.
    pub(super) fn typed_vector(&self, vector: Option<&Vector>, field: &str) -> Result<Formulas, Problem> {
        let (mut tree, mut inputs) = (Tree::default(), Vec::new());
        let mut roots = [tree.constant(0.0); 3];
        for (root, number) in roots.iter_mut().zip(vector.into_iter().flatten()) {
            *root =
                self.typed(number, field, &mut tree, &mut |tree, name| self.input(name, tree, &mut inputs))?;
        }
        Ok(self.formulas(&tree, &roots, inputs))
    }

    /// An energy, and its derivative by each of its inputs.
    pub(super) fn potential(&self, energy: &Number) -> Result<(Formulas, Program), Problem> {
        let (mut tree, mut inputs) = (Tree::default(), Vec::new());
        let root = self.typed(energy, "energy", &mut tree, &mut |tree, name| {
            let id = self.input(name, tree, &mut inputs)?;
            match inputs.last().is_some_and(|(_, variable)| variable.depends().on(Depends::VELOCITY)) {
                true => Err(problem!(potential_uses_velocity, name)),
                false => Ok(id),
            }
        })?;
        let slopes: Vec<_> = (0..inputs.len()).map(|number| tree.derivative(root, number)).collect();
        Ok((self.formulas(&tree, &[root], inputs), Program::new(&tree, &slopes)))
    }

    /// U(r) − U(reach) and dU/dr, and whether they use the time. Without that shift a pair's energy would jump
    /// as it came within reach, with no force to do the work.
    pub(super) fn pair_potential(&self, energy: &Number, reach: f64) -> Result<(Program, bool), Problem> {
        let (mut tree, mut uses_time) = (Tree::default(), false);
        let mut energy_at = |tree: &mut Tree, r: Id| {
            self.typed(energy, "energy", tree, &mut |tree, name| {
                uses_time |= name == "t";
                match PAIR_VARIABLES.iter().position(|known| *known == name) {
                    Some(0) => Ok(r),
                    Some(number) => Ok(tree.variable(number)),
                    None => Err(self.unknown(name, &PAIR_VARIABLES)),
                }
            })
        };
        let (r, edge) = (tree.variable(0), tree.constant(reach));
        let mut root = energy_at(&mut tree, r)?;
        let slope = tree.derivative(root, 0);
        if reach.is_finite() {
            let at_edge = energy_at(&mut tree, edge)?;
            root = tree.difference(root, at_edge);
        }
        Ok((Program::new(&tree, &[root, slope]), uses_time))
    }

    fn formulas(&self, tree: &Tree, roots: &[Id], inputs: Vec<Input>) -> Formulas {
        // The hole in a ground moves with time, though the ground is neither moving nor driven.
        let is_ground = |body: usize| matches!(self.bodies[body].1.shape(), Shape::Ground { .. });
        let depends = inputs.iter().fold(Depends::NOTHING, |all, &(body, variable)| {
            all | variable.depends()
                | if body.is_some_and(is_ground) { Depends::TIME } else { Depends::NOTHING }
        });
        Formulas { program: Program::new(tree, roots), inputs, depends }
    }

    /// Puts a number or a formula into a tree. A name that is not a slider's has the `meaning` given.
    fn typed(
        &self,
        number: &Number,
        field: &str,
        tree: &mut Tree,
        meaning: &mut dyn FnMut(&mut Tree, &str) -> Result<Id, Problem>,
    ) -> Result<Id, Problem> {
        let Setting::Text(text) = &number.value else {
            return Ok(tree.constant(self.number(number, field, Allowed::Any)?));
        };
        let mut meaning = |tree: &mut Tree, name: &str| match value_of(name, self.names) {
            Some(value) => Ok(tree.constant(value)),
            None => meaning(tree, name),
        };
        let root = Formula::parse(text)
            .and_then(|formula| formula.substitute(tree, &mut meaning))
            .or_else(|fault| self.refuse(number.place, problem!(field_formula_broken, field, fault)))?;
        if let Some(value) = tree.value(root) {
            self.allowed(value, number.place, field, Allowed::Any)?;
        }
        Ok(root)
    }

    /// The variable that a name stands for. It is added to the `inputs` unless it is among them.
    fn input(&self, name: &str, tree: &mut Tree, inputs: &mut Vec<Input>) -> Result<Id, Problem> {
        let (owner, part) = name.rsplit_once('.').map_or((None, name), |(owner, part)| (Some(owner), part));
        let variable = match OF_A_BODY.iter().find(|(known, _)| *known == part) {
            Some((_, variable)) => *variable,
            None if name == "t" => Variable::Time,
            None => return Err(self.unknown(name, &OF_A_BODY.map(|(known, _)| known))),
        };
        let find = |owner: &str| {
            self.indices.get(owner).copied().ok_or_else(|| {
                let suggestion = suggest(owner, self.bodies.iter().map(|(name, _)| name));
                problem!(quantity_unknown_body, suggestion, owner)
            })
        };
        let input = (owner.map(find).transpose()?, variable);
        let number = inputs.iter().position(|known| *known == input).unwrap_or(inputs.len());
        inputs.extend((number == inputs.len()).then_some(input));
        Ok(tree.variable(number))
    }

    /// Why a force cannot use a name that is none of its `variables`.
    fn unknown(&self, name: &str, variables: &[&str]) -> Problem {
        let file = &self.document.file;
        let is_label = |part: &str| {
            const USUAL: [&str; 10] = [
                "gravity",
                "spring",
                "drag",
                "push",
                "field",
                "gravitation",
                "coulomb",
                "pair",
                "buoyancy",
                "support",
            ];
            let own = file.forces.iter().filter_map(|force| force.label_and_body()[0]);
            own.map(|label| label.as_str()).chain(USUAL).any(|label| label == part)
        };
        let is_force = |part: &str| {
            let whole = ["_x", "_y", "_z"].iter().find_map(|axis| part.strip_suffix(axis)).unwrap_or(part);
            RESULTS.contains(&whole) || is_label(whole)
        };
        let readout = name.strip_prefix("readout.").unwrap_or(name);
        if RESULTS.contains(&name)
            || name.split('.').skip(1).any(is_force)
            || file.readouts.iter().any(|known| known.name.value == readout)
        {
            problem!(force_depends_on_itself, name)
        } else if name.rsplit_once('.').is_some_and(|(owner, _)| self.indices.contains_key(owner)) {
            problem!(force_cannot_use, name, variables = variables.join(", "))
        } else {
            undefined(name, self.names, variables)
        }
    }
}
