//! A table of forces or of moments, whose columns can be added up.

use ecolor::Color32;
use forcelab_wording::with_decimal_mark;

use crate::scene::ForceChoice;

/// Vectors as numbers. The numbers of a column have the same decimals.
pub struct ForceTable {
    /// Says what unit the numbers are in.
    pub unit: String,
    /// The heading of each column of numbers.
    pub headings: Vec<String>,
    /// A row for each force.
    pub forces: Vec<ForceRow>,
    /// The rows under the line: the sum, and the other side of the law once a step has been taken.
    pub sums: Vec<ForceRow>,
}

/// One vector in a [`ForceTable`].
pub struct ForceRow {
    /// What the vector is.
    pub name: String,
    /// The colour of its arrow.
    pub color: Color32,
    /// One for each heading.
    pub cells: Vec<String>,
    /// What to give [`View::choose_force`](crate::scene::View::choose_force), if it is a force that may have a partner.
    pub choice: Option<ForceChoice>,
}

/// The decimals and the power of ten that give the largest of some numbers about four figures.
#[derive(Clone, Copy)]
pub struct Figures {
    power: i32,
    decimals: usize,
}

impl Figures {
    pub fn suiting(largest: f64) -> Figures {
        let magnitude = if largest > 0.0 { largest.log10().floor() as i32 } else { 0 };
        let power = if (-1..=3).contains(&magnitude) { 0 } else { magnitude };
        Figures { power, decimals: (3 - (magnitude - power)).clamp(0, 3) as usize }
    }

    pub fn number(self, value: f64) -> String {
        let text = format!("{:.*}", self.decimals, value / 10_f64.powi(self.power));
        if text.parse() == Ok(0.0) { "0".to_string() } else { with_decimal_mark(&text).replace('-', "−") }
    }

    /// A unit with the power of ten before it.
    pub fn unit(self, unit: &str) -> String {
        if self.power == 0 { unit.into() } else { format!("1e{} {unit}", self.power) }
    }
}
