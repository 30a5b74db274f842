//! The operators and functions that a formula may use.

use forcelab_sdk::libm;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Negate,
    Less,
    AtMost,
    If,
    /// The product in the chain rule, f′(u)·u′. It is zero where u′ is, even if f′ is infinite there. So
    /// `sqrt(max(0, x))` is flat for negative x.
    Chain,
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Atan,
    Atan2,
    Sinh,
    Cosh,
    Tanh,
    Sqrt,
    Cbrt,
    Exp,
    Ln,
    Log10,
    Abs,
    Sign,
    Floor,
    Ceil,
    Round,
    Min,
    Max,
    Hypot,
}

use Operation::*;

pub const FUNCTIONS: [(&str, Operation); 24] = [
    ("sin", Sin),
    ("cos", Cos),
    ("tan", Tan),
    ("asin", Asin),
    ("acos", Acos),
    ("atan", Atan),
    ("atan2", Atan2),
    ("sinh", Sinh),
    ("cosh", Cosh),
    ("tanh", Tanh),
    ("sqrt", Sqrt),
    ("cbrt", Cbrt),
    ("exp", Exp),
    ("ln", Ln),
    ("log10", Log10),
    ("abs", Abs),
    ("sign", Sign),
    ("floor", Floor),
    ("ceil", Ceil),
    ("round", Round),
    ("min", Min),
    ("max", Max),
    ("hypot", Hypot),
    ("if", If),
];

impl Operation {
    /// How many arguments it takes.
    pub fn arity(self) -> usize {
        match self {
            If => 3,
            Add | Subtract | Multiply | Divide | Power | Less | AtMost | Chain | Atan2 | Min | Max
            | Hypot => 2,
            _ => 1,
        }
    }

    /// Its value. It ignores the arguments that it does not take.
    pub fn apply(self, [a, b, c]: [f64; 3]) -> f64 {
        match self {
            Add => a + b,
            Subtract => a - b,
            Multiply => a * b,
            Divide => a / b,
            Power => libm::pow(a, b),
            Negate => -a,
            // A test of something that is no number must not hide that fault.
            Less => a.partial_cmp(&b).map_or(f64::NAN, |order| order.is_lt().into()),
            AtMost => a.partial_cmp(&b).map_or(f64::NAN, |order| order.is_le().into()),
            If => a.partial_cmp(&0.0).map_or(f64::NAN, |order| if order.is_eq() { c } else { b }),
            Chain if b == 0.0 => 0.0,
            Chain => a * b,
            Sin => libm::sin(a),
            Cos => libm::cos(a),
            Tan => libm::tan(a),
            Asin => libm::asin(a),
            Acos => libm::acos(a),
            Atan => libm::atan(a),
            Atan2 => libm::atan2(a, b),
            Sinh => libm::sinh(a),
            Cosh => libm::cosh(a),
            Tanh => libm::tanh(a),
            Sqrt => a.sqrt(),
            Cbrt => libm::cbrt(a),
            Exp => libm::exp(a),
            Ln => libm::log(a),
            Log10 => libm::log10(a),
            Abs => a.abs(),
            Sign if a == 0.0 => 0.0,
            Sign => a.signum(),
            Floor => a.floor(),
            Ceil => a.ceil(),
            Round => a.round(),
            Min => a.min(b),
            Max => a.max(b),
            Hypot => libm::hypot(a, b),
        }
    }
}
