//! Formulas such as `9.81*sin(angle*deg)`, with the precedence of written mathematics:
//! `-2^2` is −4, and `2^3^2` is 2⁹.

use std::f64::consts::PI;

use forcelab_sdk::libm;
use forcelab_wording::{Problem, problem};

use crate::suggest;

/// Brackets and signs may nest this deep, which keeps the parser's stack small.
const DEEPEST: usize = 64;

const CONSTANTS: [(&str, f64); 2] = [("pi", PI), ("deg", PI / 180.0)];

#[derive(Clone, Copy, Debug)]
enum Function {
    One(fn(f64) -> f64),
    Two(fn(f64, f64) -> f64),
}

const FUNCTIONS: [(&str, Function); 23] = [
    ("sin", Function::One(libm::sin)),
    ("cos", Function::One(libm::cos)),
    ("tan", Function::One(libm::tan)),
    ("asin", Function::One(libm::asin)),
    ("acos", Function::One(libm::acos)),
    ("atan", Function::One(libm::atan)),
    ("atan2", Function::Two(libm::atan2)),
    ("sinh", Function::One(libm::sinh)),
    ("cosh", Function::One(libm::cosh)),
    ("tanh", Function::One(libm::tanh)),
    ("sqrt", Function::One(f64::sqrt)),
    ("cbrt", Function::One(libm::cbrt)),
    ("exp", Function::One(libm::exp)),
    ("ln", Function::One(libm::log)),
    ("log10", Function::One(libm::log10)),
    ("abs", Function::One(f64::abs)),
    ("sign", Function::One(|x| if x == 0.0 { 0.0 } else { x.signum() })),
    ("floor", Function::One(f64::floor)),
    ("ceil", Function::One(f64::ceil)),
    ("round", Function::One(f64::round)),
    ("min", Function::Two(f64::min)),
    ("max", Function::Two(f64::max)),
    ("hypot", Function::Two(libm::hypot)),
];

#[derive(Clone, Copy, Debug)]
enum Instruction {
    Constant(f64),
    Variable(usize),
    Call(Function),
}

/// A formula that has been read, and can be worked out many times.
#[derive(Clone, Debug)]
pub struct Formula {
    /// In reverse Polish order: each function comes after its arguments.
    program: Vec<Instruction>,
    variables: Vec<String>,
}

impl Formula {
    /// Reads a formula. The error says what is wrong with it.
    pub fn parse(text: &str) -> Result<Formula, Problem> {
        let mut parser =
            Parser { rest: text, formula: Formula { program: Vec::new(), variables: Vec::new() } };
        parser.sum(0)?;
        match parser.peek() {
            None => Ok(parser.formula),
            Some(')') => Err(problem!(formula_stray_bracket)),
            Some(',') => Err(problem!(formula_stray_comma)),
            Some(_) => Err(problem!(formula_needs_operator, rest = parser.rest)),
        }
    }

    /// The names that it uses, other than the constants.
    pub fn variables(&self) -> &[String] {
        &self.variables
    }

    /// Its value, given the value of each of [`variables`](Self::variables) by index.
    pub fn evaluate(&self, variable: impl Fn(usize) -> f64) -> f64 {
        let mut stack = Vec::new();
        for instruction in &self.program {
            let mut pop = || stack.pop().expect("the parser puts arguments before their function");
            let value = match *instruction {
                Instruction::Constant(value) => value,
                Instruction::Variable(index) => variable(index),
                Instruction::Call(Function::One(function)) => function(pop()),
                Instruction::Call(Function::Two(function)) => {
                    let second = pop();
                    function(pop(), second)
                }
            };
            stack.push(value);
        }
        stack[0]
    }
}

/// The value of a formula over the constants and these named numbers.
pub fn evaluate(text: &str, names: &[(String, f64)]) -> Result<f64, Problem> {
    let formula = Formula::parse(text)?;
    let look_up = |wanted: &String| match names.iter().find(|(name, _)| name == wanted) {
        Some((_, value)) => Ok(*value),
        None => {
            let known = names.iter().map(|(name, _)| name.as_str()).chain(CONSTANTS.map(|(name, _)| name));
            Err(problem!(formula_undefined, suggestion = suggest(wanted, known), wanted))
        }
    };
    let values = formula.variables.iter().map(look_up).collect::<Result<Vec<_>, _>>()?;
    Ok(formula.evaluate(|index| values[index]))
}

/// Recursive descent, with one method for each level of precedence.
struct Parser<'a> {
    rest: &'a str,
    formula: Formula,
}

type Parsed = Result<(), Problem>;

impl<'a> Parser<'a> {
    fn sum(&mut self, depth: usize) -> Parsed {
        self.product(depth)?;
        while let Some(sign) = self.take("+-−") {
            self.product(depth)?;
            self.call(Function::Two(if sign == '+' { |a, b| a + b } else { |a, b| a - b }));
        }
        Ok(())
    }

    fn product(&mut self, depth: usize) -> Parsed {
        self.power(depth)?;
        while let Some(sign) = self.take("*/·×") {
            self.power(depth)?;
            self.call(Function::Two(if sign == '/' { |a, b| a / b } else { |a, b| a * b }));
        }
        Ok(())
    }

    /// A power, with any signs before it.
    fn power(&mut self, depth: usize) -> Parsed {
        if depth > DEEPEST {
            return Err(problem!(formula_too_deep, deepest = DEEPEST));
        }
        if let Some(sign) = self.take("+-−") {
            self.power(depth + 1)?;
            self.call(Function::One(if sign == '+' { |a| a } else { |a| -a }));
            return Ok(());
        }
        self.atom(depth)?;
        if self.take("^").is_some() {
            self.power(depth + 1)?;
            self.call(Function::Two(libm::pow));
        }
        Ok(())
    }

    fn atom(&mut self, depth: usize) -> Parsed {
        match self.peek() {
            Some('(') => match self.arguments(depth)? {
                1 => Ok(()),
                _ => Err(problem!(formula_stray_comma)),
            },
            Some('0'..='9' | '.') => self.number(),
            Some(letter) if letter.is_alphabetic() || letter == '_' => self.name(depth),
            Some(_) => Err(problem!(formula_needs_operand, rest = self.rest)),
            None => Err(problem!(formula_ends_early)),
        }
    }

    fn number(&mut self) -> Parsed {
        let mut previous = ' ';
        let text = self.take_while(|next| {
            let in_exponent = matches!((previous, next), ('e' | 'E', '+' | '-'));
            previous = next;
            next.is_ascii_alphanumeric() || next == '.' || in_exponent
        });
        let value = text.parse().map_err(|_| problem!(formula_not_a_number, text))?;
        self.formula.program.push(Instruction::Constant(value));
        Ok(())
    }

    fn name(&mut self, depth: usize) -> Parsed {
        let name = self.take_while(|next| next.is_alphanumeric() || "_.".contains(next));
        if self.peek() == Some('(') {
            let Some((_, function)) = FUNCTIONS.iter().find(|(known, _)| *known == name) else {
                return Err(problem!(
                    formula_unknown_function,
                    suggestion = suggest(name, FUNCTIONS.map(|(name, _)| name)),
                    name
                ));
            };
            match (self.arguments(depth)?, function) {
                (1, Function::One(_)) | (2, Function::Two(_)) => self.call(*function),
                (_, Function::One(_)) => return Err(problem!(formula_takes_one, name)),
                (_, Function::Two(_)) => return Err(problem!(formula_takes_two, name)),
            }
        } else if let Some((_, value)) = CONSTANTS.iter().find(|(known, _)| *known == name) {
            self.formula.program.push(Instruction::Constant(*value));
        } else {
            self.formula.program.push(Instruction::Variable(self.formula.variables.len()));
            self.formula.variables.push(name.to_string());
        }
        Ok(())
    }

    /// Reads `(a, b, ...)`, and returns how many there were.
    fn arguments(&mut self, depth: usize) -> Result<usize, Problem> {
        let mut count = 0;
        while self.take(if count == 0 { "(" } else { "," }).is_some() {
            self.sum(depth + 1)?;
            count += 1;
        }
        self.take(")").map(|_| count).ok_or_else(|| problem!(formula_open_bracket))
    }

    fn call(&mut self, function: Function) {
        self.formula.program.push(Instruction::Call(function));
    }

    fn peek(&mut self) -> Option<char> {
        self.rest = self.rest.trim_start();
        self.rest.chars().next()
    }

    /// Takes the next character if it is one of `wanted`.
    fn take(&mut self, wanted: &str) -> Option<char> {
        let next = self.peek().filter(|next| wanted.contains(*next))?;
        self.rest = &self.rest[next.len_utf8()..];
        Some(next)
    }

    fn take_while(&mut self, mut wanted: impl FnMut(char) -> bool) -> &'a str {
        let taken;
        (taken, self.rest) =
            self.rest.split_at(self.rest.find(|next| !wanted(next)).unwrap_or(self.rest.len()));
        taken
    }
}

#[cfg(test)]
mod tests {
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
            ("py", "not defined"),
            ("1 2", "before `2`"),
            (&deep, "nests"),
        ];
        for (text, fault) in cases {
            assert!(evaluate(text, &[]).unwrap_err().to_string().contains(fault), "{text}");
        }
    }
}
