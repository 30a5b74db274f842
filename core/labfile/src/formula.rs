//! Formulas such as `9.81*sin(angle*deg)`, with the precedence of written mathematics:
//! `-2^2` is −4, and `2^3^2` is 2⁹.

use std::f64::consts::PI;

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
    ("sin", Function::One(f64::sin)),
    ("cos", Function::One(f64::cos)),
    ("tan", Function::One(f64::tan)),
    ("asin", Function::One(f64::asin)),
    ("acos", Function::One(f64::acos)),
    ("atan", Function::One(f64::atan)),
    ("atan2", Function::Two(f64::atan2)),
    ("sinh", Function::One(f64::sinh)),
    ("cosh", Function::One(f64::cosh)),
    ("tanh", Function::One(f64::tanh)),
    ("sqrt", Function::One(f64::sqrt)),
    ("cbrt", Function::One(f64::cbrt)),
    ("exp", Function::One(f64::exp)),
    ("ln", Function::One(f64::ln)),
    ("log10", Function::One(f64::log10)),
    ("abs", Function::One(f64::abs)),
    ("sign", Function::One(|x| if x == 0.0 { 0.0 } else { x.signum() })),
    ("floor", Function::One(f64::floor)),
    ("ceil", Function::One(f64::ceil)),
    ("round", Function::One(f64::round)),
    ("min", Function::Two(f64::min)),
    ("max", Function::Two(f64::max)),
    ("hypot", Function::Two(f64::hypot)),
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
    pub fn parse(text: &str) -> Result<Formula, String> {
        let mut parser =
            Parser { rest: text, formula: Formula { program: Vec::new(), variables: Vec::new() } };
        parser.sum(0)?;
        match parser.peek() {
            None => Ok(parser.formula),
            Some(')') => Err("there is a `)` with no `(`".into()),
            Some(',') => Err("there is a stray comma; write decimals with a point".into()),
            Some(_) => Err(format!("expected +, -, *, / or ^ before `{}`", parser.rest)),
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
pub fn evaluate(text: &str, names: &[(String, f64)]) -> Result<f64, String> {
    let formula = Formula::parse(text)?;
    let look_up = |wanted: &String| match names.iter().find(|(name, _)| name == wanted) {
        Some((_, value)) => Ok(*value),
        None => {
            let known = names.iter().map(|(name, _)| name.as_str()).chain(CONSTANTS.map(|(name, _)| name));
            Err(format!("`{wanted}` is not defined. {}", suggest(wanted, known)))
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

type Parsed = Result<(), String>;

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
            return Err(format!("it nests more than {DEEPEST} deep"));
        }
        if let Some(sign) = self.take("+-−") {
            self.power(depth + 1)?;
            self.call(Function::One(if sign == '+' { |a| a } else { |a| -a }));
            return Ok(());
        }
        self.atom(depth)?;
        if self.take("^").is_some() {
            self.power(depth + 1)?;
            self.call(Function::Two(f64::powf));
        }
        Ok(())
    }

    fn atom(&mut self, depth: usize) -> Parsed {
        match self.peek() {
            Some('(') => match self.arguments(depth)? {
                1 => Ok(()),
                _ => Err("there is a stray comma; write decimals with a point".into()),
            },
            Some('0'..='9' | '.') => self.number(),
            Some(letter) if letter.is_alphabetic() || letter == '_' => self.name(depth),
            Some(_) => Err(format!("expected a number or a name at `{}`", self.rest)),
            None => Err("it ends where a number or a name should come".into()),
        }
    }

    fn number(&mut self) -> Parsed {
        let mut previous = ' ';
        let text = self.take_while(|next| {
            let in_exponent = matches!((previous, next), ('e' | 'E', '+' | '-'));
            previous = next;
            next.is_ascii_alphanumeric() || next == '.' || in_exponent
        });
        let value = text.parse().map_err(|_| format!("`{text}` is not a number; to multiply, write `*`"))?;
        self.formula.program.push(Instruction::Constant(value));
        Ok(())
    }

    fn name(&mut self, depth: usize) -> Parsed {
        let name = self.take_while(|next| next.is_alphanumeric() || "_.".contains(next));
        if self.peek() == Some('(') {
            let Some((_, function)) = FUNCTIONS.iter().find(|(known, _)| *known == name) else {
                return Err(format!(
                    "there is no function `{name}`. {}",
                    suggest(name, FUNCTIONS.map(|(name, _)| name))
                ));
            };
            match (self.arguments(depth)?, function) {
                (1, Function::One(_)) | (2, Function::Two(_)) => self.call(*function),
                (_, Function::One(_)) => return Err(format!("`{name}` takes one number")),
                (_, Function::Two(_)) => return Err(format!("`{name}` takes two numbers")),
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
    fn arguments(&mut self, depth: usize) -> Result<usize, String> {
        let mut count = 0;
        while self.take(if count == 0 { "(" } else { "," }).is_some() {
            self.sum(depth + 1)?;
            count += 1;
        }
        self.take(")").map(|_| count).ok_or_else(|| "a `(` is not closed".into())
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
            assert!(evaluate(text, &[]).unwrap_err().contains(fault), "{text}");
        }
    }
}
