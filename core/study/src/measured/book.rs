//! A file of readings: one table of text, a ZIP of them, or a spreadsheet's workbook.

use std::path::Path;

use forcelab_labfile::Series;
use forcelab_session::{Launcher, Tables};
use forcelab_sim::Failure;
use forcelab_wording::{Message, Problem, message, problem};

use super::cells;
use super::sheet::{Readings, Sheet};

/// A file's tables may have this many cells in all, empty ones included.
const MOST_CELLS: usize = 5_000_000;

/// The tables of a file that have a column of times.
#[derive(Clone)]
pub struct Book {
    name: String,
    /// Whether the encoding had to be guessed. A few letters are too little to tell the older ones apart.
    is_guessed: bool,
    /// The sheets, each of which has a name if there are several.
    sheets: Vec<(String, Sheet)>,
}

impl Book {
    /// Reads the bytes of the file with this `name`. An error names the cause, and the line if there is one.
    pub async fn read(name: String, bytes: Vec<u8>, launcher: &Launcher) -> Result<Book, Failure> {
        // UTF-16, ZIPs and workbooks all have zeros in them.
        let is_guessed = str::from_utf8(&bytes).is_err() && !bytes.contains(&0);
        Book { name, is_guessed, sheets: Vec::new() }.with_tables(launcher.tables_in(bytes).await?)
    }

    /// Reads what [`forcelab_session::tables_in`] has made of the file with this `name`.
    pub fn new(name: String, tables: Option<Tables>) -> Result<Book, Failure> {
        Book { name, is_guessed: false, sheets: Vec::new() }.with_tables(tables)
    }

    fn with_tables(mut self, tables: Option<Tables>) -> Result<Book, Failure> {
        let texts = tables.ok_or_else(|| self.refusal(problem!(workbook_unreadable)))?;
        if texts.iter().map(|(_, text)| cells::count(text)).sum::<usize>() > MOST_CELLS {
            return Err(self.refusal(problem!(too_many_cells, most_cells = MOST_CELLS)));
        }
        let mut fault = problem!(no_table);
        for (title, text) in texts.into_iter().rev() {
            match Sheet::read(&text) {
                Ok(sheet) => self.sheets.insert(0, (title, sheet)),
                Err(why) if title.is_empty() => fault = why,
                Err(why) => fault = why.within(|cause| message!(in_table, title, cause)),
            }
        }
        match &mut self.sheets[..] {
            [] => return Err(self.refusal(fault)),
            [(title, _)] => title.clear(),
            _ => {}
        }
        Ok(self)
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
        self.sheets[sheet].1.state_unit(column, unit).map_err(|why| self.refusal(why))
    }

    /// A column as readings of a `quantity` that has this SI `unit`, and any warnings about them.
    pub fn series(
        &self,
        column: &str,
        quantity: &str,
        unit: &str,
    ) -> Result<(Series, Vec<Problem>), Failure> {
        let (sheet, column) = self.find(column)?;
        let Readings { name, points, warnings } =
            self.sheets[sheet].1.readings(column, unit).map_err(|why| self.refusal(why))?;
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
                let all = Message::names(self.columns().into_iter().map(|(heading, _)| heading));
                Err(self.refusal(problem!(column_in_several_tables, count = having.len(), column, all)))
            }
        }
    }

    fn refusal(&self, why: Problem) -> Failure {
        let problem = why.within(|cause| message!(cannot_use, name = self.name, cause));
        Failure::Input(match self.is_guessed {
            true => problem!(encoding_guessed, problem),
            false => problem,
        })
    }
}
