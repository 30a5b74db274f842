//! A file of readings: one table of text, a ZIP of them, or a spreadsheet's workbook.

use std::path::Path;

use forcelab_host::{Launcher, Tables, read_bytes};
use forcelab_labfile::Series;
use forcelab_sim::Failure;

use super::cells;
use super::sheet::{Readings, Sheet};

/// A file's tables may have this many cells in all, empty ones included.
const MOST_CELLS: usize = 5_000_000;

/// A few letters are too little to tell one of the older encodings from another.
const GUESSED: &str =
    " The file's encoding had to be guessed. If a name or unit is misread, save it as UTF-8.";

/// The tables of a file that have a column of times.
#[derive(Clone)]
pub struct Book {
    name: String,
    /// What to add to a refusal.
    advice: &'static str,
    /// Each has a name if there are several.
    sheets: Vec<(String, Sheet)>,
}

impl Book {
    /// The error names the cause, and the line if there is one.
    pub fn read(path: &Path, launcher: &Launcher) -> Result<Book, Failure> {
        let bytes = read_bytes(path).map_err(Failure::Input)?;
        // UTF-16, ZIPs and workbooks all have zeros in them.
        let advice = if str::from_utf8(&bytes).is_ok() || bytes.contains(&0) { "" } else { GUESSED };
        let book = Book::new(path.display().to_string(), launcher.tables_in(bytes)?);
        book.map(|book| Book { advice, ..book })
            .map_err(|failure| Failure::Input(format!("{failure}{advice}")))
    }

    /// From what [`forcelab_host::tables_in`] made of the file of this `name`.
    pub fn new(name: String, tables: Option<Tables>) -> Result<Book, Failure> {
        let refuse = |why: &str| Failure::Input(format!("cannot use {name}: {why}"));
        let texts = tables.ok_or_else(|| {
            refuse("it is a ZIP or a workbook that is damaged, locked or too large. Save the table as CSV.")
        })?;
        if texts.iter().map(|(_, text)| cells::count(text)).sum::<usize>() > MOST_CELLS {
            return Err(refuse(&format!(
                "it has more than {MOST_CELLS} cells. Keep the part that you need."
            )));
        }
        let (mut sheets, mut fault) = (Vec::new(), "it holds no table.".to_string());
        for (title, text) in texts.into_iter().rev() {
            match Sheet::read(&text) {
                Ok(sheet) => sheets.insert(0, (title, sheet)),
                Err(why) if title.is_empty() => fault = why,
                Err(why) => fault = format!("in `{title}`, {why}"),
            }
        }
        match &mut sheets[..] {
            [] => return Err(refuse(&fault)),
            [(title, _)] => title.clear(),
            _ => {}
        }
        Ok(Book { name, advice: "", sheets })
    }

    /// Each column but the times: its heading for people, and a name that [`series`](Self::series) takes.
    pub fn columns(&self) -> Vec<(String, String)> {
        let mut columns = Vec::new();
        for (title, sheet) in &self.sheets {
            let prefix = if title.is_empty() { String::new() } else { format!("{title}/") };
            columns.extend(
                sheet.columns().map(|(index, heading)| {
                    (format!("{prefix}{heading}"), format!("{prefix}#{}", index + 1))
                }),
            );
        }
        columns
    }

    /// Takes the user's word for the unit of a column whose heading has none.
    pub fn state_unit(&mut self, column: &str, unit: &str) -> Result<(), Failure> {
        let (sheet, column) = self.find(column)?;
        self.sheets[sheet].1.state_unit(column, unit).map_err(|why| self.refusal(&why))
    }

    /// A column as readings of a `quantity` that has this SI `unit`, and any warnings about them.
    pub fn series(&self, column: &str, quantity: &str, unit: &str) -> Result<(Series, Vec<String>), Failure> {
        let (sheet, column) = self.find(column)?;
        let Readings { name, points, warnings } =
            self.sheets[sheet].1.readings(column, unit).map_err(|why| self.refusal(&why))?;
        let file = Path::new(&self.name).file_name().unwrap_or_default().to_string_lossy();
        Ok((
            Series {
                name: format!("{file}: {name}"),
                quantity: quantity.into(),
                start: 0.0,
                readings: points,
            },
            warnings,
        ))
    }

    /// The index of a column's table, and its name there. In a file of several tables, `TABLE/COLUMN`
    /// says which.
    fn find<'a>(&self, column: &'a str) -> Result<(usize, &'a str), Failure> {
        let sheets = || self.sheets.iter().enumerate();
        let own = sheets()
            .find_map(|(index, (title, _))| Some((index, column.strip_prefix(title)?.strip_prefix('/')?)));
        let having: Vec<_> =
            sheets().filter(|(_, (_, sheet))| sheet.has(column)).map(|(index, _)| index).collect();
        match (own, &having[..], self.sheets.len()) {
            (Some(found), ..) => Ok(found),
            (None, [only], _) => Ok((*only, column)),
            (None, _, 1) => Ok((0, column)),
            _ => {
                let all: Vec<_> =
                    self.columns().into_iter().map(|(heading, _)| format!("`{heading}`")).collect();
                Err(self.refusal(&format!(
                    "{} of its tables have a column `{column}`. Choose from {}.",
                    having.len(),
                    all.join(", ")
                )))
            }
        }
    }

    fn refusal(&self, why: &str) -> Failure {
        Failure::Input(format!("cannot use {}: {why}{}", self.name, self.advice))
    }
}
