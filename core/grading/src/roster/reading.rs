//! Finds out which platform a table is from, and reads it.

use std::cmp::Reverse;
use std::path::Path;

use forcelab_session::Launcher;
use forcelab_sim::Failure;
use forcelab_wording::{Problem, message, problem};

use super::class::Sheet;
use super::{canvas, moodle};
use crate::{Roster, Scheme, Sender};

/// The most rows that a roster may have, and the most cells.
const MOST_ROWS: usize = 50_000;
const MOST_CELLS: usize = 5_000_000;

/// The header is looked for in this many rows.
const TITLE_ROWS: usize = 10;

/// Reads one platform's layout. It gives `None` if the sheet has another layout.
type Reader = fn(&Sheet) -> Option<Result<Roster, Problem>>;

impl Roster {
    /// Reads the bytes of the file at `path`, which may be a workbook. It must have some of these `students`.
    pub async fn of_file(
        launcher: &Launcher,
        (path, bytes): (&Path, Vec<u8>),
        scheme: &Scheme,
        column: Option<&str>,
        students: &[(&str, Option<&Sender>)],
    ) -> Result<Roster, Failure> {
        let refuse = |why: Problem| why.within(|cause| message!(cannot_use_roster, path, cause));
        let tables = launcher.tables_in(bytes).await?;
        let (_, text) =
            tables.into_iter().flatten().next().ok_or_else(|| refuse(problem!(roster_has_no_table)))?;
        let roster = Roster::read(&text, scheme, column).map_err(refuse)?;
        roster.check(students).map_err(refuse)?;
        Ok(roster)
    }

    /// Reads an export's text. The marks will go into `column`, or else into that of the assignment's
    /// title. The error names the cause.
    fn read(text: &str, scheme: &Scheme, column: Option<&str>) -> Result<Roster, Problem> {
        let (title, most) = (scheme.title.as_str(), scheme.parts.iter().map(|(_, points)| points).sum());
        let readers: [Reader; 3] = [canvas::gradebook, moodle::worksheet, moodle::gradebook];
        let mut separators = *b",;\t";
        separators
            .sort_by_cached_key(|separator| Reverse(text.bytes().filter(|byte| byte == separator).count()));
        for separator in separators {
            let rows = rows_in(text, separator)?;
            for (start, header) in
                rows.iter().enumerate().take(TITLE_ROWS).filter(|(_, header)| header.len() > 2)
            {
                if header.len() * rows.len() > MOST_CELLS {
                    return Err(too_large());
                }
                let padded = |row: &Vec<String>| {
                    row.iter().cloned().chain(std::iter::repeat(String::new())).take(header.len()).collect()
                };
                let sheet = Sheet {
                    header,
                    rows: rows[start + 1..].iter().map(padded).collect(),
                    column,
                    title,
                    most,
                };
                let Some(roster) = readers.iter().find_map(|read| read(&sheet)) else { continue };
                let is_too_wide =
                    |row: &&Vec<String>| row.iter().skip(header.len()).any(|cell| !cell.is_empty());
                if let Some(row) = rows[start..].iter().find(is_too_wide) {
                    return Err(problem!(roster_row_too_long, start = row[0]));
                }
                let roster = roster?;
                return if roster.students.is_empty() { Err(problem!(roster_is_empty)) } else { Ok(roster) };
            }
        }
        Err(problem!(roster_is_unknown))
    }
}

fn too_large() -> Problem {
    problem!(roster_too_large, most_rows = MOST_ROWS, most_cells = MOST_CELLS)
}

/// The rows that are not empty, without blanks around their cells.
fn rows_in(text: &str, separator: u8) -> Result<Vec<Vec<String>>, Problem> {
    if text.bytes().filter(|byte| *byte == separator).count() > MOST_CELLS {
        return Err(too_large());
    }
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(text.as_bytes());
    let rows =
        reader.records().flatten().map(|row| Vec::from_iter(row.iter().map(|cell| cell.trim().to_string())));
    let rows: Vec<_> =
        rows.filter(|row| row.iter().any(|cell| !cell.is_empty())).take(MOST_ROWS + 1).collect();
    if rows.len() > MOST_ROWS { Err(too_large()) } else { Ok(rows) }
}
