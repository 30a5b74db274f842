//! A class as its platform lists it, and the sheet that it is read from.

use forcelab_labfile::suggest;
use forcelab_wording::{Message, Problem, problem};
use unicode_normalization::UnicodeNormalization;

use crate::Platform;

/// The class, and the file that its platform imports.
#[derive(Default)]
pub struct Roster {
    /// The rows above the students'.
    pub(super) head: Vec<Vec<String>>,
    pub(super) students: Vec<Student>,
    /// The platform whose download has the same IDs, if any has.
    pub(super) platform: Option<Platform>,
    /// Where the mark goes in a student's cells.
    pub(super) mark_column: usize,
    /// Where the remarks go, as HTML, if the platform takes them.
    pub(super) feedback_column: Option<usize>,
    /// Whether the platform writes 7,5 and not 7.5.
    pub(super) has_decimal_comma: bool,
    /// Whether some work could not be marked whose owner is not known. Then nobody is taken to be absent.
    pub(crate) has_stray_work: bool,
    /// What the teacher should know before importing it.
    pub warnings: Vec<Problem>,
}

#[derive(Default)]
pub(super) struct Student {
    /// The name as people say it, with the first name first.
    pub(super) name: String,
    pub(super) id: String,
    /// What else a file may be named after: the name in its other order, a login, an address.
    pub(super) aliases: Vec<String>,
    pub(super) group: Option<String>,
    pub(super) is_late: Option<bool>,
    /// Whether the platform says that they have handed in, or have more time.
    pub(super) is_expected: bool,
    /// What full marks are worth on the platform, if it says.
    pub(super) most: Option<f64>,
    /// The student's row in the file to import.
    pub(super) cells: Vec<String>,
}

/// An export as it is read. Every row is as wide as the header.
pub(super) struct Sheet<'a> {
    pub(super) header: &'a [String],
    pub(super) rows: Vec<Vec<String>>,
    /// The heading that the teacher has chosen for the marks, if any.
    pub(super) column: Option<&'a str>,
    /// The assignment's title, and its points in all.
    pub(super) title: &'a str,
    pub(super) most: f64,
}

impl Sheet<'_> {
    /// The column that the teacher has chosen, or else that of the assignment's title. `title_of` takes
    /// the platform's additions off a heading.
    pub fn mark_column(&self, from: usize, title_of: fn(&str) -> &str) -> Result<Option<usize>, Problem> {
        let wanted = self.column.unwrap_or(self.title);
        let candidates = || self.header.iter().enumerate().skip(from);
        let mut found: Vec<_> = candidates().filter(|(_, heading)| *heading == wanted).collect();
        if found.is_empty() {
            // A Chinese or Japanese keyboard types brackets and colons of full width.
            let title = |heading: &str| key(title_of(&heading.nfkc().collect::<String>()));
            found = candidates().filter(|(_, heading)| title(heading) == key(wanted)).collect();
        }
        match (&found[..], self.column) {
            ([(index, _)], _) => Ok(Some(*index)),
            ([], None) => Ok(None),
            ([], Some(_)) => {
                Err(problem!(roster_lacks_column, suggestion = suggest(wanted, &self.header[from..]), wanted))
            }
            (several, _) => {
                let headings = Message::names(several.iter().map(|(_, heading)| heading));
                Err(problem!(roster_column_twice, wanted, headings))
            }
        }
    }
}

/// The letters and digits of a name, in one spelling.
pub fn key(text: &str) -> String {
    text.nfkc().flat_map(char::to_lowercase).filter(|sign| sign.is_alphanumeric()).collect()
}

/// Reads the number in a cell. On both platforms the last point or comma is the decimal mark. A spreadsheet
/// may add an exponent.
pub fn number(cell: &str) -> Option<f64> {
    let cell: String = cell.nfkc().collect();
    let pointed = |(whole, fraction): (&str, &str)| format!("{}.{fraction}", whole.replace(['.', ','], ""));
    cell.rsplit_once(['.', ','])
        .map_or(cell.clone(), pointed)
        .parse()
        .ok()
        .filter(|value: &f64| value.is_finite())
}
