//! Exact derivatives, by the rules of calculus. A derivative is a formula too, so it has a derivative of its own.
//!
//! A function with a corner or a jump has the derivative of the piece that is in use.

use std::f64::consts::LOG10_E;

use super::operation::Operation::{self, *};
use super::tree::{Id, Node, Tree};

impl Tree {
    /// The derivative of `root` by one variable, with the others held still.
    pub fn derivative(&mut self, root: Id, variable: usize) -> Id {
        let zero = self.constant(0.0);
        let mut slopes = vec![zero; root + 1];
        for id in self.parts(&[root]) {
            slopes[id] = match self.nodes[id] {
                Node::Variable(number) if number == variable => self.constant(1.0),
                Node::Call(operation, arguments) => {
                    let inner = arguments.map(|argument| slopes[argument]);
                    let is_flat = inner.iter().all(|&slope| self.value(slope) == Some(0.0));
                    if is_flat { zero } else { self.rule(operation, id, arguments, inner) }
                }
                _ => zero,
            };
        }
        slopes[root]
    }

    /// The derivative of f, which is an operation on a, b and c, given the derivatives of those.
    fn rule(&mut self, operation: Operation, f: Id, [a, b, _]: [Id; 3], [da, db, dc]: [Id; 3]) -> Id {
        // Each line below is the rule, with every operation written before its arguments.
        macro_rules! node {
            (($operation:ident $($argument:tt)+)) => {{
                let arguments = [$(node!($argument)),+];
                self.simplified($operation, &arguments)
            }};
            ($number:literal) => { self.constant($number) };
            ($id:ident) => { $id };
        }
        match operation {
            Add | Subtract | Negate => self.simplified(operation, &[da, db]),
            Multiply | Chain => node!((Add (operation da b) (operation a db))),
            Divide => node!((Divide (Subtract da (Multiply f db)) b)),
            // With a constant exponent db is zero and the logarithm drops out, so the base may be negative.
            Power => node!((Add
                (Chain (Multiply b (Power a (Subtract b 1.0))) da)
                (Chain (Multiply f (Ln a)) db))),
            Less | AtMost | Sign | Floor | Ceil | Round => node!(0.0),
            If => node!((If a db dc)),
            Min => node!((If (AtMost a b) da db)),
            Max => node!((If (AtMost b a) da db)),
            Abs => node!((Multiply (Sign a) da)),
            Sin => node!((Multiply (Cos a) da)),
            Cos => node!((Negate (Multiply (Sin a) da))),
            Tan => node!((Multiply (Add 1.0 (Multiply f f)) da)),
            Asin => node!((Chain (Divide 1.0 (Sqrt (Subtract 1.0 (Multiply a a)))) da)),
            Acos => node!((Chain (Divide (Negate 1.0) (Sqrt (Subtract 1.0 (Multiply a a)))) da)),
            Atan => node!((Divide da (Add 1.0 (Multiply a a)))),
            Atan2 => node!((Divide
                (Subtract (Multiply b da) (Multiply a db))
                (Add (Multiply a a) (Multiply b b)))),
            Sinh => node!((Multiply (Cosh a) da)),
            Cosh => node!((Multiply (Sinh a) da)),
            Tanh => node!((Multiply (Subtract 1.0 (Multiply f f)) da)),
            Sqrt => node!((Chain (Divide 0.5 f) da)),
            Cbrt => node!((Chain (Divide 1.0 (Multiply 3.0 (Multiply f f))) da)),
            Exp => node!((Multiply f da)),
            Ln => node!((Divide da a)),
            Log10 => {
                let factor = self.constant(LOG10_E);
                node!((Divide (Multiply factor da) a))
            }
            Hypot => node!((Chain (Divide 1.0 f) (Add (Multiply a da) (Multiply b db)))),
        }
    }
}
