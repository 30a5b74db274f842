//! Lines of text as rows of cells, and the reading that a cell holds.

use std::io::{Cursor, SeekFrom};

use super::units;

/// A comma comes last, because it may be a decimal mark. A space stands for any blanks.
const SEPARATORS: [u8; 5] = *b"\t;| ,";

/// This many lines at the start of a file tell its separator.
const SAMPLE: usize = 200;

/// A line's number, and its cells.
pub type Row = (usize, Vec<String>);

/// A number in a cell, with the unit that may follow it.
#[derive(Clone, Copy)]
pub struct Reading<'a> {
    pub value: f64,
    /// The number as it is written.
    pub digits: &'a str,
    /// The unit as it is written, which may not be a known one.
    pub unit: Option<&'a str>,
}

impl Reading<'_> {
    /// Reads a cell such as `1.2`, `1,2E-3` or `1.2 m`.
    pub fn of(cell: &str) -> Option<Reading<'_>> {
        let end = cell.find(|sign: char| !sign.is_ascii_digit() && !".,+-−eE".contains(sign));
        let (digits, rest) = cell.split_at(end.unwrap_or(cell.len()));
        let value: f64 = digits.replace(',', ".").replace('−', "-").parse().ok()?;
        let unit = end.map(|_| rest.trim());
        let is_a_word =
            |unit: &str| unit.starts_with(|sign: char| sign.is_alphabetic() || "°%".contains(sign));
        let is_whole = !cell.starts_with(',') && !cell.ends_with(',') && !digits.ends_with(',');
        (value.is_finite() && is_whole && unit.is_none_or(is_a_word)).then_some(Reading {
            value,
            digits,
            unit,
        })
    }
}

/// Whether a cell is a number, alone or in a unit of time.
pub fn could_be_a_time(cell: &str) -> bool {
    Reading::of(cell).is_some_and(|reading| reading.unit.is_none_or(units::is_of_time))
}

/// Whether a row has a time and a reading. Headings such as `10 cm` and `20 cm` have no time.
pub fn has_readings(cells: &[String]) -> bool {
    cells.iter().filter_map(|cell| Reading::of(cell)).count() >= 2
        && cells.iter().any(|cell| could_be_a_time(cell))
}

/// The number of cells up to the last that is not empty.
pub fn width(cells: &[String]) -> usize {
    cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
}

/// The most cells that a text could have, whichever its separator is.
pub fn count(text: &str) -> usize {
    let with = |separator| match separator {
        b' ' => text.split_whitespace().count(),
        _ => text.bytes().filter(|byte| [separator, b'\n'].contains(byte)).count(),
    };
    SEPARATORS.map(with).into_iter().max().unwrap_or(0)
}

/// The first separator that gives over half as many rows of readings as the best one does.
pub fn separator_of(text: &str) -> Option<u8> {
    let counts = SEPARATORS
        .map(|separator| rows(text, separator).take(SAMPLE).filter(|(_, cells)| has_readings(cells)).count());
    let most = counts.into_iter().max()?;
    SEPARATORS.into_iter().zip(counts).find(|(_, count)| 2 * count > most).map(|(separator, _)| separator)
}

/// Each line is parted by itself, so that a stray quote in a title cannot swallow the table.
pub fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    // A reader takes far longer to make than a line does to read, so all the lines share one.
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(Cursor::new(""));
    let mut record = csv::StringRecord::new();
    (1..).zip(text.lines()).map(move |(number, line)| {
        if separator == b' ' {
            return (number, parted_by_blanks(line));
        }
        *reader.get_mut() = Cursor::new(line);
        let read = reader.seek_raw(SeekFrom::Start(0), csv::Position::new());
        read.and_then(|()| reader.read_record(&mut record)).expect("any line of text is a record");
        (number, record.iter().map(|cell| cell.trim().trim_matches('"').into()).collect())
    })
}

/// A unit stays with the name or the number before it.
fn parted_by_blanks(line: &str) -> Vec<String> {
    let mut cells: Vec<String> = Vec::new();
    // A header is often written as a comment.
    for word in line.split_whitespace().skip_while(|word| ["#", "%", "//"].contains(word)) {
        let is_unit_of = |last: &str| {
            word.starts_with(|sign: char| sign.is_alphabetic() || sign == '°')
                && Reading::of(last).is_some_and(|reading| reading.unit.is_none())
                && units::read(word.trim_end_matches(',')).is_some()
        };
        match cells.last_mut() {
            Some(last) if word.starts_with(['(', '[']) || is_unit_of(last) => *last += &format!(" {word}"),
            _ => cells.push(word.trim_matches('"').into()),
        }
    }
    cells
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stray_quote_ends_with_its_line() {
        let cells: Vec<_> = rows("\"a,b\n\n\"1,5\", 2\n3", b',').map(|(_, cells)| cells.join("|")).collect();
        assert_eq!(cells, ["a,b", "", "1,5|2", "3"]);
    }
}
