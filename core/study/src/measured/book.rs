//! A file of readings: one table of text, a ZIP of them, or a spreadsheet's workbook.

use std::io::{Cursor, Read};
use std::path::Path;

use calamine::{Data, DataRef, Reader, Sheets, Xlsx};
use forcelab_host::{LARGEST_FILE, read_bytes};
use forcelab_labfile::{Series, decode};
use forcelab_sim::Failure;

use super::cells;
use super::sheet::Sheet;

/// How a ZIP starts, and how an old Excel workbook does.
const ZIP: &[u8] = b"PK\x03\x04";
const OLD_EXCEL: &[u8] = b"\xd0\xcf\x11\xe0";

/// A file's tables may have this many cells in all, empty ones included.
const MOST_CELLS: usize = 5_000_000;

/// The tables of a file that have a column of times.
pub struct Book {
    name: String,
    /// Each has a name if there are several.
    sheets: Vec<(String, Sheet)>,
}

/// The names and texts of some tables.
type Texts = Vec<(String, String)>;

impl Book {
    /// The error names the cause, and the line if there is one.
    pub fn read(path: &Path) -> Result<Book, Failure> {
        let (name, bytes) = (path.display().to_string(), read_bytes(path).map_err(Failure::Input)?);
        let refuse = |why: &str| Failure::Input(format!("cannot use {name}: {why}"));
        let texts = match bytes.starts_with(ZIP) || bytes.starts_with(OLD_EXCEL) {
            true => unpack(&bytes).ok_or_else(|| {
                refuse(
                    "it is a ZIP or a workbook that is damaged, locked or too large. Save the table as CSV.",
                )
            })?,
            false => vec![(String::new(), decode(&bytes))],
        };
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
        Ok(Book { name, sheets })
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

    /// A column as readings of a `quantity` that has this SI `unit`. In a file of several tables,
    /// `TABLE/COLUMN` says which.
    pub fn series(&self, column: &str, quantity: &str, unit: &str) -> Result<Series, Failure> {
        let refuse = |why: String| Failure::Input(format!("cannot use {}: {why}", self.name));
        let own = self
            .sheets
            .iter()
            .find_map(|(title, sheet)| Some((sheet, column.strip_prefix(title)?.strip_prefix('/')?)));
        let having: Vec<_> = self.sheets.iter().filter(|(_, sheet)| sheet.has(column)).collect();
        let (sheet, column) = match (own, &having[..], &self.sheets[..]) {
            (Some(found), ..) => found,
            (None, [(_, sheet)], _) => (sheet, column),
            (None, _, [(_, sheet)]) => (sheet, column),
            _ => {
                let all: Vec<_> =
                    self.columns().into_iter().map(|(heading, _)| format!("`{heading}`")).collect();
                return Err(refuse(format!(
                    "{} of its tables have a column `{column}`. Choose from {}.",
                    having.len(),
                    all.join(", ")
                )));
            }
        };
        let (heading, readings) = sheet.readings(column, unit).map_err(refuse)?;
        let file = Path::new(&self.name).file_name().unwrap_or_default().to_string_lossy();
        Ok(Series { name: format!("{file}: {heading}"), quantity: quantity.into(), start: 0.0, readings })
    }
}

/// The tables of a ZIP, or else the sheets of a workbook, most kinds of which are ZIPs too.
fn unpack(bytes: &[u8]) -> Option<Texts> {
    let mut texts = Vec::new();
    if let Ok(mut zip) = zip::ZipArchive::new(Cursor::new(bytes)) {
        // All of it is unpacked first, so that a workbook's reader meets nothing larger than this.
        let mut room = LARGEST_FILE;
        for index in 0..zip.len() {
            let (entry, mut contents) = (zip.by_index(index).ok()?, Vec::new());
            let name = entry.name().ok()?.replace('\\', "/");
            room = room.checked_sub(entry.take(room + 1).read_to_end(&mut contents).ok()? as u64)?;
            let is_clutter = name.split('/').any(|part| ["meta", "__MACOSX"].contains(&part));
            if let Some((title, extension)) = name.rsplit_once('.')
                && ["csv", "txt", "tsv"].contains(&extension.to_lowercase().as_str())
                && !is_clutter
            {
                texts.push((title.to_string(), decode(&contents)));
            }
        }
    }
    if texts.is_empty() { workbook(bytes) } else { Some(texts) }
}

/// Each sheet as text with tabs, in which a line's number is its row's.
fn workbook(bytes: &[u8]) -> Option<Texts> {
    let cell = |cell: &Data| match cell {
        Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_) => {
            "a date or a time of day".to_string()
        }
        other => other.to_string().replace(['\t', '\n', '\r', '"'], " "),
    };
    let text = |range: calamine::Range<Data>| {
        let lines = range.rows().map(|row| row.iter().map(cell).collect::<Vec<_>>().join("\t") + "\n");
        "\n".repeat(range.start().map_or(0, |(row, _)| row as usize)) + &lines.collect::<String>()
    };
    let mut book = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).ok()?;
    if let Sheets::Xlsx(book) = &mut book {
        let areas = book.sheet_names().into_iter().map(|sheet| area_of(book, &sheet));
        (areas.fold(0, usize::saturating_add) <= MOST_CELLS).then_some(())?;
    }
    Some(book.worksheets().into_iter().map(|(title, range)| (title, text(range))).collect())
}

/// The cells from a sheet's corner to its furthest value. Reading it takes memory for each.
fn area_of(book: &mut Xlsx<Cursor<&[u8]>>, sheet: &str) -> usize {
    let (Ok(mut cells), mut rows, mut columns) = (book.worksheet_cells_reader(sheet), 0, 0) else { return 0 };
    while let Ok(Some(cell)) = cells.next_cell() {
        if *cell.get_value() != DataRef::Empty {
            let (row, column) = cell.get_position();
            (rows, columns) = (rows.max(row as usize + 1), columns.max(column as usize + 1));
        }
    }
    rows.saturating_mul(columns)
}
