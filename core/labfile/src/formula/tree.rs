//! The syntax trees of several formulas, in one list of nodes.
//!
//! A node comes after its arguments, so one pass through the list works a formula out, however long it is.
//! A node that is asked for twice is stored once ("hash-consing"), so formulas share their common parts.

use std::collections::HashMap;

use super::operation::Operation;

/// The index of a node.
pub type Id = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    /// The bits of a number.
    Constant(u64),
    Variable(usize),
    /// An operation with fewer than three arguments has its last one repeated.
    Call(Operation, [Id; 3]),
}

#[derive(Clone, Debug, Default)]
pub struct Tree {
    pub(super) nodes: Vec<Node>,
    known: HashMap<Node, Id>,
}

impl Tree {
    fn intern(&mut self, node: Node) -> Id {
        *self.known.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            self.nodes.len() - 1
        })
    }

    pub fn constant(&mut self, value: f64) -> Id {
        self.intern(Node::Constant(value.to_bits()))
    }

    pub fn variable(&mut self, number: usize) -> Id {
        self.intern(Node::Variable(number))
    }

    /// An operation, just as it was written.
    pub(super) fn call(&mut self, operation: Operation, arguments: &[Id]) -> Id {
        self.intern(Node::Call(operation, [0, 1, 2].map(|index| arguments[index.min(operation.arity() - 1)])))
    }

    /// An operation, worked out if its arguments are constants, and without needless zeros and ones.
    pub(super) fn simplified(&mut self, operation: Operation, arguments: &[Id]) -> Id {
        use Operation::*;
        let ids = [0, 1, 2].map(|index| arguments[index.min(operation.arity() - 1)]);
        match (operation, ids.map(|id| self.value(id))) {
            (_, [Some(a), Some(b), Some(c)]) => self.constant(operation.apply([a, b, c])),
            (Add | Subtract, [_, Some(0.0), _]) | (Multiply | Divide | Power | Chain, [_, Some(1.0), _]) => {
                ids[0]
            }
            (Add, [Some(0.0), ..]) | (Multiply | Chain, [Some(1.0), ..]) => ids[1],
            (Subtract, [Some(0.0), ..]) => self.call(Negate, &ids[1..]),
            (Multiply | Divide | Chain, [Some(0.0), ..]) | (Multiply | Chain, [_, Some(0.0), _]) => {
                self.constant(0.0)
            }
            (Power, [_, Some(0.0), _]) => self.constant(1.0),
            (If, [Some(test), ..]) if !test.is_nan() => ids[if test == 0.0 { 2 } else { 1 }],
            (If, _) if ids[1] == ids[2] => ids[1],
            _ => self.call(operation, &ids),
        }
    }

    pub fn difference(&mut self, a: Id, b: Id) -> Id {
        self.simplified(Operation::Subtract, &[a, b])
    }

    /// The value of a node, if it is a constant.
    pub fn value(&self, id: Id) -> Option<f64> {
        if let Node::Constant(bits) = self.nodes[id] { Some(f64::from_bits(bits)) } else { None }
    }

    /// The nodes that these `roots` are made of, each after its arguments.
    pub(super) fn parts(&self, roots: &[Id]) -> Vec<Id> {
        let mut is_needed = vec![false; self.nodes.len()];
        roots.iter().for_each(|&root| is_needed[root] = true);
        for (id, node) in self.nodes.iter().enumerate().rev() {
            if let (true, Node::Call(_, arguments)) = (is_needed[id], node) {
                arguments.iter().for_each(|&argument| is_needed[argument] = true);
            }
        }
        (0..self.nodes.len()).filter(|&id| is_needed[id]).collect()
    }

    pub(super) fn evaluate(&self, root: Id, variable: &dyn Fn(usize) -> f64) -> f64 {
        let mut values = Vec::with_capacity(root + 1);
        for node in &self.nodes[..=root] {
            values.push(match *node {
                Node::Constant(bits) => f64::from_bits(bits),
                Node::Variable(number) => variable(number),
                Node::Call(operation, arguments) => operation.apply(arguments.map(|id| values[id])),
            });
        }
        values[root]
    }

    /// Copies a formula from another tree and simplifies it. Its variables become the nodes in `meanings`.
    pub(super) fn graft(&mut self, other: &Tree, root: Id, meanings: &[Id]) -> Id {
        let mut copies = vec![0; root + 1];
        for id in other.parts(&[root]) {
            copies[id] = match other.nodes[id] {
                Node::Variable(number) => meanings[number],
                Node::Call(operation, arguments) => {
                    self.simplified(operation, &arguments.map(|id| copies[id]))
                }
                constant => self.intern(constant),
            };
        }
        copies[root]
    }
}
