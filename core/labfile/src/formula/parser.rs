//! Reads the text of a formula into a tree, by recursive descent with one method for each level of precedence.

use std::f64::consts::PI;

use forcelab_wording::{Problem, problem};

use super::operation::{FUNCTIONS, Operation};
use super::tree::{Id, Tree};
use crate::suggest;

/// Brackets and signs may nest this deep, which keeps the parser's stack small.
const DEEPEST: usize = 64;

pub const CONSTANTS: [(&str, f64); 2] = [("pi", PI), ("deg", PI / 180.0)];

/// A mean over time is no function of the present. So it is read as one name, which a run gives a value.
const MEAN: &str = "mean";

/// The tree of a text, its root, and the name of each of its variables.
pub fn parse(text: &str) -> Result<(Tree, Id, Vec<String>), Problem> {
    let mut parser = Parser::new(text);
    let root = parser.comparison(0)?;
    match parser.peek() {
        None => Ok((parser.tree, root, parser.variables)),
        Some(')') => Err(problem!(formula_stray_bracket)),
        Some(',') => Err(problem!(formula_stray_comma)),
        Some(_) => Err(problem!(formula_needs_operator, rest = parser.rest)),
    }
}

/// The two formulas in the name of a variable, if that is `mean(quantity, seconds)`.
pub fn parts_of_mean(name: &str) -> Option<[&str; 2]> {
    match Parser::new(name.strip_prefix(MEAN)?).arguments(0).ok()?[..] {
        [(_, quantity), (_, seconds)] => Some([quantity, seconds]),
        _ => None,
    }
}

struct Parser<'a> {
    rest: &'a str,
    tree: Tree,
    variables: Vec<String>,
}

type Parsed = Result<Id, Problem>;

impl<'a> Parser<'a> {
    fn new(text: &'a str) -> Self {
        Parser { rest: text, tree: Tree::default(), variables: Vec::new() }
    }

    /// As in written mathematics, `0 < x < 1` means that both comparisons hold.
    fn comparison(&mut self, depth: usize) -> Parsed {
        let (mut left, mut all) = (self.sum(depth)?, None);
        while let Some(sign) = self.take("<>≤≥") {
            let is_strict = "<>".contains(sign) && self.take("=").is_none();
            let right = self.sum(depth)?;
            let holds = self.tree.call(
                if is_strict { Operation::Less } else { Operation::AtMost },
                &if "<≤".contains(sign) { [left, right] } else { [right, left] },
            );
            all = Some(all.map_or(holds, |earlier| self.tree.call(Operation::Multiply, &[earlier, holds])));
            left = right;
        }
        Ok(all.unwrap_or(left))
    }

    fn sum(&mut self, depth: usize) -> Parsed {
        let mut sum = self.product(depth)?;
        while let Some(sign) = self.take("+-−") {
            let term = self.product(depth)?;
            sum =
                self.tree.call(if sign == '+' { Operation::Add } else { Operation::Subtract }, &[sum, term]);
        }
        Ok(sum)
    }

    fn product(&mut self, depth: usize) -> Parsed {
        let mut product = self.power(depth)?;
        while let Some(sign) = self.take("*/·×") {
            let operation = if sign == '/' { Operation::Divide } else { Operation::Multiply };
            let factor = self.power(depth)?;
            product = self.tree.call(operation, &[product, factor]);
        }
        Ok(product)
    }

    /// A power, with any signs before it.
    fn power(&mut self, depth: usize) -> Parsed {
        if depth > DEEPEST {
            return Err(problem!(formula_too_deep, deepest = DEEPEST));
        }
        if let Some(sign) = self.take("+-−") {
            let size = self.power(depth + 1)?;
            return Ok(if sign == '+' { size } else { self.tree.call(Operation::Negate, &[size]) });
        }
        let base = self.atom(depth)?;
        if self.take("^").is_none() {
            return Ok(base);
        }
        let exponent = self.power(depth + 1)?;
        Ok(self.tree.call(Operation::Power, &[base, exponent]))
    }

    fn atom(&mut self, depth: usize) -> Parsed {
        match self.peek() {
            Some('(') => match self.arguments(depth)?[..] {
                [(inner, _)] => Ok(inner),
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
        Ok(self.tree.constant(value))
    }

    fn name(&mut self, depth: usize) -> Parsed {
        let name = self.take_while(|next| next.is_alphanumeric() || "_.".contains(next));
        match (self.peek(), CONSTANTS.iter().find(|(known, _)| *known == name)) {
            (Some('('), _) if name == MEAN => self.mean(depth),
            (Some('('), _) => self.function(name, depth),
            (_, Some((_, value))) => Ok(self.tree.constant(*value)),
            (_, None) => Ok(self.variable(name.into())),
        }
    }

    fn function(&mut self, name: &str, depth: usize) -> Parsed {
        let Some((_, operation)) = FUNCTIONS.iter().find(|(known, _)| *known == name) else {
            let known = FUNCTIONS.iter().map(|(name, _)| *name).chain([MEAN]);
            return Err(problem!(formula_unknown_function, suggestion = suggest(name, known), name));
        };
        let arguments: Vec<_> = self.arguments(depth)?.iter().map(|(id, _)| *id).collect();
        match operation.arity() {
            wanted if wanted == arguments.len() => Ok(self.tree.call(*operation, &arguments)),
            1 => Err(problem!(formula_takes_one, name)),
            2 => Err(problem!(formula_takes_two, name)),
            _ => Err(problem!(formula_if_takes_three)),
        }
    }

    fn mean(&mut self, depth: usize) -> Parsed {
        let mut inner = Parser::new(self.rest);
        let [(_, quantity), (_, seconds)] = inner.arguments(depth)?[..] else {
            return Err(problem!(formula_mean_takes_two));
        };
        self.rest = inner.rest;
        Ok(self.variable(format!("{MEAN}({quantity}, {seconds})")))
    }

    fn variable(&mut self, name: String) -> Id {
        self.variables.push(name);
        self.tree.variable(self.variables.len() - 1)
    }

    /// Reads `(a, b, ...)`, and returns each with its text.
    fn arguments(&mut self, depth: usize) -> Result<Vec<(Id, &'a str)>, Problem> {
        let mut arguments = Vec::new();
        while self.take(if arguments.is_empty() { "(" } else { "," }).is_some() {
            let start = self.rest;
            let argument = self.comparison(depth + 1)?;
            arguments.push((argument, start[..start.len() - self.rest.len()].trim()));
        }
        self.take(")").map(|_| arguments).ok_or_else(|| problem!(formula_open_bracket))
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
