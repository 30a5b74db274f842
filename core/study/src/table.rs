//! CSV files that any spreadsheet opens safely.

use std::collections::HashSet;
use std::io::Write;

use forcelab_sim::Failure;
use forcelab_wording::problem;

/// What a spreadsheet takes for the start of a formula.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// What stands for a missing number in a table that people read.
pub(crate) const BLANK: &str = "-";

/// Who a table is for. Both kinds have commas, and are in UTF-8.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dialect {
    /// The table is plain UTF-8, for scripts.
    Plain,
    /// The table starts with a byte-order mark. Without one, Excel takes UTF-8 for the system's old encoding,
    /// and garbles `m/s²`.
    Excel,
}

impl Dialect {
    /// What a file starts with, before its first row.
    pub fn start(self) -> &'static [u8] {
        if self == Dialect::Excel { "\u{feff}".as_bytes() } else { &[] }
    }

    /// A whole table as the bytes of a file.
    pub fn to_csv(self, rows: impl IntoIterator<Item = Vec<String>>) -> Result<Vec<u8>, Failure> {
        let failed = |error: &dyn std::fmt::Display| {
            Failure::Run(problem!(cannot_make_table, error = error.to_string()))
        };
        let mut writer = writer(self.start().to_vec());
        rows.into_iter().try_for_each(|row| writer.write_record(row)).map_err(|error| failed(&error))?;
        writer.into_inner().map_err(|error| failed(&error))
    }
}

/// Writes rows one at a time.
pub fn writer<W: Write>(sink: W) -> csv::Writer<W> {
    // A spreadsheet may split at semicolons as well. Naming a comment character is the library's way to have
    // the cells that hold it quoted.
    csv::WriterBuilder::new().comment(Some(b';')).from_writer(sink)
}

/// Keeps a spreadsheet from running any part of a stranger's text as a formula.
///
/// One that splits only at semicolons or tabs pays no heed to our quotes. For it a cell starts after each
/// such sign or line end within the text, so an apostrophe may be needed there too.
pub fn as_text(cell: String) -> String {
    let guarded = |part: &str| {
        let content = part.trim_start_matches(|sign: char| sign.is_whitespace() || sign == '"');
        format!("{}{part}", if content.starts_with(FORMULA_STARTS) { "'" } else { "" })
    };
    cell.split_inclusive([';', '\t', '\n', '\r']).map(guarded).collect()
}

/// A quantity's name with its unit.
pub(crate) fn with_unit(name: &str, unit: &str) -> String {
    if unit.is_empty() { name.into() } else { format!("{name} ({unit})") }
}

/// A quantity's name with its unit, made safe as a column's heading.
pub fn heading(name: &str, unit: &str) -> String {
    as_text(with_unit(name, unit))
}

/// Makes headings differ. Each comes with the word for its kind of column, such as `readout`, which is
/// put before it if an earlier column has the same heading.
pub fn distinct<'a>(columns: impl IntoIterator<Item = (&'a str, String)>) -> Vec<String> {
    let columns: Vec<_> = columns.into_iter().collect();
    let mut taken: HashSet<_> = columns.iter().map(|(_, heading)| heading.clone()).collect();
    let mut seen = HashSet::new();
    let name = |(kind, mut heading): (&str, String)| {
        if !seen.insert(heading.clone()) {
            while !taken.insert(heading.clone()) {
                heading = format!("{kind}.{heading}");
            }
        }
        heading
    };
    columns.into_iter().map(name).collect()
}

/// Writes a number to its last bit. A number that has no value is left empty.
pub fn number(value: f64) -> String {
    if value.is_nan() { String::new() } else { format!("{value:?}") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_way_of_splitting_a_row_gives_a_formula() {
        let names = ["=1", " +1", "a;=1+1;b", "a\t@b", "a\n-1", "a;\"=1\"", "a,=1", "\t=1"];
        let bytes = Dialect::Plain.to_csv([names.map(|name| as_text(name.into())).into()]).unwrap();
        for separator in *b",;\t" {
            let mut reader = csv::ReaderBuilder::new()
                .has_headers(false)
                .flexible(true)
                .delimiter(separator)
                .from_reader(&*bytes);
            for row in reader.records().map(Result::unwrap) {
                assert!(row.iter().all(|cell| !cell.trim().starts_with(FORMULA_STARTS)), "{row:?}");
            }
        }
    }

    #[test]
    fn safe_text_is_left_alone() {
        for text in ["a;b", "(1, -2, 3)", "x - y", "Müller", "'=a"] {
            assert_eq!(as_text(text.into()), text);
        }
    }

    #[test]
    fn only_a_repeated_heading_changes_and_it_takes_no_other_columns_name() {
        let headings = ["a", "a", "readout.a", "b"].map(|name| ("readout", name.to_string()));
        assert_eq!(distinct(headings), ["a", "readout.readout.a", "readout.a", "b"]);
    }
}
