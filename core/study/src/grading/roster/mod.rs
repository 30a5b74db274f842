//! A learning platform's own list of a class, which is given back with the marks in it.
//!
//! `canvas` and `moodle` each know a platform's columns. `claims` finds each mark's row.

mod canvas;
mod claims;
mod moodle;

use std::cmp::Reverse;

use forcelab_labfile::{Assignment, suggest};
use forcelab_sim::Failure;
use unicode_normalization::UnicodeNormalization;

use self::claims::Claim;
use super::{Marked, Platform, Sender};
use crate::table::{Dialect, as_text};

/// The most rows that a roster may have, and the most cells.
const MOST_ROWS: usize = 50_000;
const MOST_CELLS: usize = 5_000_000;

/// The header is looked for in this many rows.
const TITLE_ROWS: usize = 10;

/// The class, and the file that its platform imports.
#[derive(Default)]
pub struct Roster {
    /// The rows above the students'.
    head: Vec<Vec<String>>,
    students: Vec<Student>,
    /// The platform whose download has the same IDs, if any has.
    platform: Option<Platform>,
    /// Where the mark goes in a student's cells.
    mark_column: usize,
    /// Where the remarks go, as HTML, if the platform takes them.
    feedback_column: Option<usize>,
    /// Whether it writes 7,5 and not 7.5.
    has_decimal_comma: bool,
    /// What the teacher should know before importing it.
    pub warnings: Vec<String>,
}

#[derive(Default)]
struct Student {
    /// As people say it.
    name: String,
    id: String,
    /// What else a file may be named after: the name in its other order, a login, an address.
    aliases: Vec<String>,
    group: Option<String>,
    is_late: Option<bool>,
    /// Whether the platform says that they have handed in, or have more time.
    is_expected: bool,
    /// What full marks are worth on the platform, if it says.
    most: Option<f64>,
    /// The student's row in the file to import.
    cells: Vec<String>,
}

/// An export as it is read. Every row is as wide as the header.
struct Sheet<'a> {
    header: &'a [String],
    rows: Vec<Vec<String>>,
    /// The heading that the teacher has chosen for the marks, if any.
    column: Option<&'a str>,
    /// The assignment's title, and its points in all.
    title: &'a str,
    most: f64,
}

/// Reads one layout, if the sheet has that.
type Reader = fn(&Sheet) -> Option<Result<Roster, String>>;

impl Sheet<'_> {
    /// The column that the teacher has chosen, or else that of the assignment's title. `title_of` takes
    /// the platform's additions off a heading.
    fn mark_column(&self, from: usize, title_of: fn(&str) -> &str) -> Result<Option<usize>, String> {
        let wanted = self.column.unwrap_or(self.title);
        let candidates = || self.header.iter().enumerate().skip(from);
        let mut found: Vec<_> = candidates().filter(|(_, heading)| *heading == wanted).collect();
        if found.is_empty() {
            found = candidates().filter(|(_, heading)| key(title_of(heading)) == key(wanted)).collect();
        }
        match (&found[..], self.column) {
            ([(index, _)], _) => Ok(Some(*index)),
            ([], None) => Ok(None),
            ([], Some(_)) => {
                Err(format!("it has no column `{wanted}`. {}", suggest(wanted, &self.header[from..])))
            }
            (several, _) => {
                let headings: Vec<_> = several.iter().map(|(_, heading)| format!("`{heading}`")).collect();
                Err(format!(
                    "several columns are called `{wanted}`. Choose one with `--column`: {}.",
                    headings.join(", ")
                ))
            }
        }
    }
}

/// The letters and digits of a name, in one spelling.
fn key(text: &str) -> String {
    text.nfkc().flat_map(char::to_lowercase).filter(|sign| sign.is_alphanumeric()).collect()
}

/// As both platforms write them, the last point or comma is the decimal mark.
fn number(cell: &str) -> Option<f64> {
    let (whole, fraction) = cell.rsplit_once(['.', ',']).unwrap_or((cell, "0"));
    format!("{}.{fraction}", whole.replace(['.', ','], ""))
        .parse()
        .ok()
        .filter(|value: &f64| value.is_finite() && !cell.is_empty())
}

impl Roster {
    /// Reads an export's text. The marks will go into `column`, or else into that of the assignment's
    /// title. The error names the cause.
    pub fn read(text: &str, assignment: &Assignment, column: Option<&str>) -> Result<Roster, String> {
        let (title, most) = (assignment.title(), assignment.checks().iter().map(|check| *check.points).sum());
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
                    return Err(format!(
                        "the row that starts with `{}` has more cells than the header. Export it again.",
                        row[0]
                    ));
                }
                let roster = roster?;
                return if roster.students.is_empty() {
                    Err("it lists no students.".into())
                } else {
                    Ok(roster)
                };
            }
        }
        Err("it is not Canvas's gradebook, or Moodle's grading worksheet or gradebook. Export one of those as CSV, \
             and leave its headings as they are."
            .into())
    }

    /// Refuses a class of which nobody is on the roster, before any time is spent on marking it.
    pub fn check(&self, students: &[(&str, Option<&Sender>)]) -> Result<(), String> {
        if self.claims(students).iter().any(|claim| !claim.rows.is_empty()) {
            return Ok(());
        }
        let example = students.first().map_or("", |(name, _)| name);
        Err(format!(
            "none of those who handed in, such as `{example}`, matches one student on it. Export it from the course \
             and the assignment that the work is from, and give each student one piece of work."
        ))
    }

    /// Gives each result the roster's spelling of the student's name, and lateness if it knows of that.
    pub fn identify(&self, marked: &mut [Marked]) {
        for (claim, marked) in self.claims_of(marked).into_iter().zip(marked) {
            let ([row], Some(sender), false) = (&claim.rows[..], &mut marked.sender, claim.is_doubtful)
            else {
                continue;
            };
            let student = &self.students[*row];
            sender.is_late = sender.is_late.or(student.is_late);
            if !student.name.is_empty() {
                marked.name = super::marks::tidy(&student.name);
            }
        }
    }

    /// The file to import, and warnings. A student who has handed in nothing gets zero, unless they have a
    /// mark already, or some work that could be theirs has found no row.
    pub fn fill(&self, marked: &[Marked], dialect: Dialect) -> Result<(Vec<u8>, Vec<String>), Failure> {
        let (claims, mut warnings) = (self.claims_of(marked), Vec::new());
        let mut results = vec![None; self.students.len()];
        for (claim, marked) in claims.iter().zip(marked) {
            claim.rows.iter().for_each(|row| results[*row] = Some(marked));
            if claim.rows.is_empty() {
                warnings.push(format!(
                    "`{}` matches no one student on the roster, so that mark is not in the table.",
                    marked.name
                ));
            } else if claim.is_doubtful {
                warnings.push(format!(
                    "`{}` may be a group. Only {} gets its mark.",
                    marked.name, self.students[claim.rows[0]].name
                ));
            }
        }
        let is_sure = claims.iter().all(|claim| !claim.is_doubtful);

        let (mut rows, mut absent, mut changed) = (self.head.clone(), Vec::new(), Vec::new());
        for (student, result) in self.students.iter().zip(results) {
            let mut cells = student.cells.clone();
            let (name, old) = (
                if student.name.is_empty() { &cells[0] } else { &student.name }.clone(),
                cells[self.mark_column].clone(),
            );
            match result.map(|marked| (marked, marked.score())) {
                Some(_) if ["EX", "N/A"].contains(&old.as_str()) => {
                    warnings.push(format!("{name} handed in work, but keeps the roster's `{old}`."));
                }
                Some((marked, Some(score))) => {
                    let scale = student.most.filter(|most| *most > 0.0 && marked.most() > 0.0);
                    cells[self.mark_column] =
                        self.written(scale.map_or(score, |most| score / marked.most() * most));
                    if number(&old).is_some_and(|old| Some(old) != number(&cells[self.mark_column])) && old != "-" {
                        changed.push(format!("{name} ({old} to {})", cells[self.mark_column]));
                    }
                    if let Some(column) = self.feedback_column {
                        cells[column] = moodle::comment(&cells[column], marked);
                    }
                }
                None if student.is_expected => warnings.push(format!(
                    "no work was found from {name}, who has handed in or has an extension, and so gets no new mark. \
                     Download the work again."
                )),
                None if ["", "-"].contains(&old.as_str()) => {
                    cells[self.mark_column] = if is_sure { "0".into() } else { old };
                    absent.push(name);
                }
                _ => {}
            }
            rows.push(cells);
        }
        if !changed.is_empty() {
            warnings.push(format!("importing this table will change the marks of {}.", changed.join("; ")));
        }
        if !absent.is_empty() {
            let outcome = if is_sure {
                "They get 0"
            } else {
                "They get no mark, because some of the work above may be theirs"
            };
            warnings.push(format!("no work was found from {}. {outcome}.", absent.join("; ")));
        }

        // The platform must get back its own numbers, and its dash for nothing.
        let safe = |cell: String| if cell == "-" || number(&cell).is_some() { cell } else { as_text(cell) };
        Ok((dialect.to_csv(rows.into_iter().map(|row| row.into_iter().map(safe).collect()))?, warnings))
    }

    /// To two decimals, as both platforms show marks.
    fn written(&self, points: f64) -> String {
        let text = ((points * 100.0).round() / 100.0).to_string();
        if self.has_decimal_comma { text.replace('.', ",") } else { text }
    }

    fn claims_of(&self, marked: &[Marked]) -> Vec<Claim> {
        self.claims(&Vec::from_iter(
            marked.iter().map(|marked| (marked.name.as_str(), marked.sender.as_ref())),
        ))
    }
}

fn too_large() -> String {
    format!("it has more than {MOST_ROWS} rows or {MOST_CELLS} cells. Check that it is the right file.")
}

/// The rows that are not empty, without blanks around their cells.
fn rows_in(text: &str, separator: u8) -> Result<Vec<Vec<String>>, String> {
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
