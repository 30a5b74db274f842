//! Several formulas as one flat list of instructions, which works out each of their common parts once.

use super::operation::Operation;
use super::tree::{Id, Node, Tree};

/// A whole power up to this is worked out by multiplying, which is many times quicker than `pow`.
const HIGHEST_POWER: f64 = 64.0;

/// This many registers are kept on the stack. Only a very long formula needs more.
const USUAL_REGISTERS: usize = 64;

/// Formulas that are ready to be worked out many times.
#[derive(Clone, Debug, PartialEq)]
pub struct Program {
    /// The register that each writes, and a node whose arguments are registers.
    instructions: Vec<(usize, Node)>,
    /// The register in which each formula's value ends.
    outputs: Vec<usize>,
    registers: usize,
}

impl Program {
    /// Compiles the formulas with these `roots`.
    pub(crate) fn new(tree: &Tree, roots: &[Id]) -> Program {
        let (tree, roots) = with_powers_multiplied(tree, roots);
        let parts = tree.parts(&roots);
        let arguments_of = |id: Id| match &tree.nodes[id] {
            Node::Call(_, arguments) => &arguments[..],
            _ => &[],
        };
        let mut uses = vec![0_usize; tree.nodes.len()];
        parts.iter().flat_map(|&id| arguments_of(id)).chain(&roots).for_each(|&id| uses[id] += 1);

        // A register is free again once its value has been used for the last time. No instruction writes
        // to a register that it reads.
        let (mut register_of, mut free, mut registers) = (vec![0; tree.nodes.len()], Vec::new(), 0);
        let mut instructions = Vec::new();
        for id in parts {
            register_of[id] = free.pop().unwrap_or(registers);
            registers = registers.max(register_of[id] + 1);
            for &argument in arguments_of(id) {
                uses[argument] -= 1;
                free.extend((uses[argument] == 0).then_some(register_of[argument]));
            }
            let node = match tree.nodes[id] {
                Node::Call(operation, arguments) => {
                    Node::Call(operation, arguments.map(|id| register_of[id]))
                }
                leaf => leaf,
            };
            instructions.push((register_of[id], node));
        }
        Program { instructions, outputs: roots.iter().map(|&root| register_of[root]).collect(), registers }
    }

    /// The values of its first `M` formulas, given the value of each variable by its number.
    pub fn evaluate<const M: usize>(&self, variable: &dyn Fn(usize) -> f64) -> [f64; M] {
        let mut values = [0.0; M];
        self.evaluate_into(variable, &mut values);
        values
    }

    /// Works out as many of its formulas as `values` has room for.
    pub fn evaluate_into(&self, variable: &dyn Fn(usize) -> f64, values: &mut [f64]) {
        let (mut usual, mut many) = ([[0.0]; USUAL_REGISTERS], Vec::new());
        let registers = if self.registers <= USUAL_REGISTERS {
            &mut usual[..]
        } else {
            many.resize(self.registers, [0.0]);
            &mut many
        };
        self.run(registers, &|number, value| *value = [variable(number)]);
        values.iter_mut().zip(&self.outputs).for_each(|(value, &register)| [*value] = registers[register]);
    }

    /// How many registers [`run`](Self::run) needs.
    pub fn registers(&self) -> usize {
        self.registers
    }

    /// The register in which [`run`](Self::run) leaves one of the formulas.
    pub fn output(&self, formula: usize) -> usize {
        self.outputs[formula]
    }

    /// Works the formulas out for `N` sets of values at once, so that reading an instruction costs little
    /// beside its arithmetic. `variable` writes the values of the variable with a number.
    pub fn run<const N: usize>(&self, registers: &mut [[f64; N]], variable: &dyn Fn(usize, &mut [f64; N])) {
        for &(register, node) in &self.instructions {
            let (below, rest) = registers.split_at_mut(register);
            let (result, above) = rest.split_first_mut().expect("there are enough registers");
            match node {
                Node::Constant(bits) => result.fill(f64::from_bits(bits)),
                Node::Variable(number) => variable(number, result),
                Node::Call(operation, [a, b, c]) => {
                    let read =
                        |index: usize| below.get(index).unwrap_or_else(|| &above[index - register - 1]);
                    call(operation, [read(a), read(b), read(c)], result);
                }
            }
        }
    }
}

/// Applies an operation in every lane. The commonest have loops of their own, which become vector instructions.
fn call<const N: usize>(operation: Operation, [a, b, c]: [&[f64; N]; 3], result: &mut [f64; N]) {
    let lanes = result.iter_mut().zip(a.iter().zip(b));
    match operation {
        Operation::Add => lanes.for_each(|(result, (a, b))| *result = a + b),
        Operation::Subtract => lanes.for_each(|(result, (a, b))| *result = a - b),
        Operation::Multiply => lanes.for_each(|(result, (a, b))| *result = a * b),
        Operation::Divide => lanes.for_each(|(result, (a, b))| *result = a / b),
        Operation::Negate => lanes.for_each(|(result, (a, _))| *result = -a),
        _ => lanes.zip(c).for_each(|((result, (a, b)), c)| *result = operation.apply([*a, *b, *c])),
    }
}

/// The same formulas, with products in place of small whole powers.
fn with_powers_multiplied(tree: &Tree, roots: &[Id]) -> (Tree, Vec<Id>) {
    let (mut new, mut copies) = (Tree::default(), vec![0; tree.nodes.len()]);
    for id in tree.parts(roots) {
        copies[id] = match tree.nodes[id] {
            Node::Constant(bits) => new.constant(f64::from_bits(bits)),
            Node::Variable(number) => new.variable(number),
            Node::Call(operation, arguments) => match (operation, tree.value(arguments[1])) {
                (Operation::Power, Some(exponent))
                    if exponent.abs() <= HIGHEST_POWER && exponent.fract() == 0.0 =>
                {
                    whole_power(&mut new, copies[arguments[0]], exponent as i32)
                }
                _ => new.call(operation, &arguments.map(|id| copies[id])),
            },
        };
    }
    (new, roots.iter().map(|&root| copies[root]).collect())
}

/// By repeated squaring. So r⁻¹² is the square of r⁻⁶, which a formula with both works out once.
fn whole_power(tree: &mut Tree, base: Id, exponent: i32) -> Id {
    match exponent {
        ..0 => {
            let one = tree.constant(1.0);
            let reciprocal = tree.call(Operation::Divide, &[one, base]);
            whole_power(tree, reciprocal, -exponent)
        }
        0 => tree.constant(1.0),
        1 => base,
        _ => {
            let root = whole_power(tree, base, exponent / 2);
            let square = tree.call(Operation::Multiply, &[root, root]);
            if exponent % 2 == 0 { square } else { tree.call(Operation::Multiply, &[square, base]) }
        }
    }
}
