//! Formulas such as `9.81*sin(angle*deg)`, with the precedence of written mathematics:
//! `-2^2` is −4, and `2^3^2` is 2⁹.
//!
//! The `parser` reads a text into a `tree` of `operation`s. A formula that a run needs at every step is put
//! into a tree with its `derivative`s, and all of them become one [`Program`].

mod derivative;
mod operation;
mod parser;
mod program;
mod tree;

use forcelab_wording::{Problem, problem};

use self::operation::Operation;
use self::parser::CONSTANTS;
pub use self::parser::parts_of_mean;
pub use self::program::Program;
use self::tree::Node;
pub(crate) use self::tree::{Id, Tree};
use crate::suggest;

/// A formula that has been read, and can be worked out many times.
#[derive(Clone, Debug)]
pub struct Formula {
    tree: Tree,
    root: Id,
    variables: Vec<String>,
}

impl Formula {
    /// Reads a formula. The error says what is wrong with it.
    pub fn parse(text: &str) -> Result<Formula, Problem> {
        let (tree, root, variables) = parser::parse(text)?;
        Ok(Formula { tree, root, variables })
    }

    /// The names that the formula uses, other than the constants. A name is listed once for each use, and a whole
    /// `mean(…)` counts as one name.
    pub fn variables(&self) -> &[String] {
        &self.variables
    }

    /// Its value, given the value of each of [`variables`](Self::variables) by index.
    pub fn evaluate(&self, variable: impl Fn(usize) -> f64) -> f64 {
        self.tree.evaluate(self.root, &variable)
    }

    /// Whether it is a comparison or a product of them, and so gives only 1 or 0.
    pub fn is_comparison(&self) -> bool {
        let mut factors = vec![self.root];
        while let Some(id) = factors.pop() {
            match self.tree.nodes[id] {
                Node::Call(Operation::Less | Operation::AtMost, _) => {}
                Node::Call(Operation::Multiply, [a, b, _]) => factors.extend([a, b]),
                _ => return false,
            }
        }
        true
    }

    /// Puts it into another tree, with each name replaced by its `meaning` there.
    pub(crate) fn substitute(
        &self,
        tree: &mut Tree,
        meaning: &mut dyn FnMut(&mut Tree, &str) -> Result<Id, Problem>,
    ) -> Result<Id, Problem> {
        let meanings =
            self.variables.iter().map(|name| meaning(tree, name)).collect::<Result<Vec<_>, _>>()?;
        Ok(tree.graft(&self.tree, self.root, &meanings))
    }
}

/// The value of a formula over the constants and these named numbers.
pub fn evaluate(text: &str, names: &[(String, f64)]) -> Result<f64, Problem> {
    let formula = Formula::parse(text)?;
    let look_up = |wanted: &String| value_of(wanted, names).ok_or_else(|| undefined(wanted, names, &[]));
    let values = formula.variables.iter().map(look_up).collect::<Result<Vec<_>, _>>()?;
    Ok(formula.evaluate(|index| values[index]))
}

pub(crate) fn value_of(wanted: &str, names: &[(String, f64)]) -> Option<f64> {
    names.iter().find(|(name, _)| name == wanted).map(|(_, value)| *value)
}

/// The error for a name that is none of these named numbers and variables.
pub(crate) fn undefined(wanted: &str, names: &[(String, f64)], variables: &[&str]) -> Problem {
    if parts_of_mean(wanted).is_some() {
        return problem!(formula_mean_misplaced);
    }
    let known = names.iter().map(|(name, _)| name.as_str()).chain(CONSTANTS.map(|(name, _)| name));
    problem!(formula_undefined, suggestion = suggest(wanted, known.chain(variables.iter().copied())), wanted)
}

/// A formula of one variable, with its exact first and second derivatives.
#[derive(Clone, Debug, PartialEq)]
pub struct Function {
    program: Program,
    is_constant: bool,
}

impl Function {
    /// Reads a formula of `variable` and of these named numbers. A named number wins over the variable.
    pub fn new(text: &str, variable: &str, names: &[(String, f64)]) -> Result<Function, Problem> {
        let mut tree = Tree::default();
        let root =
            Formula::parse(text)?.substitute(&mut tree, &mut |tree, name| match value_of(name, names) {
                Some(value) => Ok(tree.constant(value)),
                None if name == variable => Ok(tree.variable(0)),
                None => Err(undefined(name, names, &[variable])),
            })?;
        Ok(Function::of(tree, root))
    }

    /// The function that has this value everywhere.
    pub fn constant(value: f64) -> Function {
        let mut tree = Tree::default();
        let root = tree.constant(value);
        Function::of(tree, root)
    }

    fn of(mut tree: Tree, root: Id) -> Function {
        let first = tree.derivative(root, 0);
        let second = tree.derivative(first, 0);
        Function {
            program: Program::new(&tree, &[root, first, second]),
            is_constant: tree.value(root).is_some(),
        }
    }

    /// Its value, and its first and second derivatives. Any of them may be infinite or NaN.
    pub fn at(&self, x: f64) -> [f64; 3] {
        self.program.evaluate(&|_| x)
    }

    /// Whether it does not use its variable.
    pub fn is_constant(&self) -> bool {
        self.is_constant
    }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::PI;

    use super::*;

    #[test]
    fn precedence_is_that_of_written_mathematics() {
        let names = [("x".to_string(), 3.0)];
        let cases = [
            ("1/240", 1.0 / 240.0),
            ("-2^2", -4.0),
            ("2^3^2", 512.0),
            ("2^-1", 0.5),
            ("8/4/2", 1.0),
            ("1-2-3", -4.0),
            ("1e-3*2+x", 3.002),
            ("hypot(x, 4) * (1 + 1)", 10.0),
            ("180*deg", PI),
            ("1 + x < 2*x", 1.0),
            ("(x > 3) + 2*(x >= 3) + 4*(x <= 2)", 2.0),
            ("0 < x < 2", 0.0),
            ("if(x > 5, sqrt(-1), 7)", 7.0),
        ];
        for (text, value) in cases {
            assert_eq!(evaluate(text, &names), Ok(value), "{text}");
        }
    }

    #[test]
    fn broken_formulas_name_their_fault() {
        let deep = "(".repeat(100_000);
        let cases = [
            ("", "ends"),
            ("2pi", "multiply"),
            ("(1", "not closed"),
            ("1)", "no `(`"),
            ("0,5", "point"),
            ("sine(1)", "`sin`"),
            ("max(1)", "two"),
            ("if(1, 2)", "three"),
            ("mean(1)", "seconds"),
            ("mean(1, 2)", "readout"),
            ("py", "not defined"),
            ("1 2", "before `2`"),
            (&deep, "nests"),
        ];
        for (text, fault) in cases {
            assert!(evaluate(text, &[]).unwrap_err().to_string().contains(fault), "{text}");
        }
    }

    #[test]
    fn comparison_with_no_number_gives_no_number() {
        assert!(evaluate("if(sqrt(-1) < 0, 1, 2)", &[]).unwrap().is_nan());
    }

    #[test]
    fn mean_is_one_name_that_holds_two_formulas() {
        let formula = Formula::parse("2*mean( max(a.x,0),3*T ) + b").unwrap();
        assert_eq!(formula.variables(), ["mean(max(a.x,0), 3*T)", "b"]);
        assert_eq!(parts_of_mean(&formula.variables()[0]), Some(["max(a.x,0)", "3*T"]));
        assert_eq!(parts_of_mean("meaning"), None);
    }

    fn function(text: &str) -> Function {
        Function::new(text, "x", &[("k".into(), 3.0), ("off".into(), 0.0)]).unwrap()
    }

    #[test]
    fn derivatives_of_every_function_agree_with_differences() {
        let calls = operation::FUNCTIONS.map(|(name, operation)| {
            format!("{name}({})", ["0.3*x^2 + 0.1", "1/x", "x^3"][..operation.arity()].join(", "))
        });
        let others =
            ["x^x", "k^x", "x^-2.5", "-x^7/(1 + x)", "(x < 1)*x - x^-12", "min(1/x, x)", "abs(-x^3)"];
        for text in calls.iter().map(String::as_str).chain(others) {
            let (function, x, h) = (function(text), 0.9, 1e-6);
            let (below, here, above) = (function.at(x - h), function.at(x), function.at(x + h));
            let plain = evaluate(text, &[("x".into(), x), ("k".into(), 3.0)]).unwrap();
            assert!((here[0] - plain).abs() <= 1e-14 * plain.abs(), "{text}");
            for order in 1..3 {
                let difference = (above[order - 1] - below[order - 1]) / (2.0 * h);
                assert!((here[order] - difference).abs() < 1e-8 * (1.0 + difference.abs()), "{text}");
            }
        }
    }

    #[test]
    fn slopes_are_finite_where_a_power_or_a_root_is_flat() {
        assert_eq!(function("k*x^2").at(0.0), [0.0, 0.0, 6.0]);
        assert_eq!(function("x^k").at(-2.0), [-8.0, 12.0, -12.0]);
        assert_eq!(function("max(0, x)^1.5 + sqrt(max(0, x))").at(-1.0), [0.0; 3]);
        assert_eq!(function("if(x > 0, ln(x), x)").at(-1.0), [-1.0, 1.0, 0.0]);
    }

    #[test]
    fn named_number_wins_over_the_variable_and_can_make_a_function_constant() {
        assert_eq!(Function::new("k^2", "k", &[("k".into(), 3.0)]).unwrap().at(5.0), [9.0, 0.0, 0.0]);
        assert!(function("k + off*sin(x)").is_constant() && !function("floor(x)").is_constant());
        assert!(Function::new("x + y", "x", &[]).unwrap_err().to_string().contains("`y`"));
    }

    #[test]
    fn very_long_formula_needs_no_deep_stack() {
        let terms: Vec<_> = (1..=20_000).map(|factor| format!("({factor}*x)^2")).collect();
        let squares = 20_000.0 * 20_001.0 * 40_001.0 / 6.0;
        assert_eq!(function(&terms.join("+")).at(1.0), [squares, 2.0 * squares, 2.0 * squares]);
    }
}
