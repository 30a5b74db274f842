//! Turns a ZIP of tables, or a spreadsheet's workbook, into text.
//!
//! A workbook of a few kilobytes can stand for gigabytes of cells, and there is no telling before it
//! has been read. So a worker reads it, and is stopped if it grows.

use std::io::{Cursor, Read};

use calamine::{Data, Reader};
use forcelab_labfile::decode;
use forcelab_wording::text;

use crate::LARGEST_FILE;

/// How a ZIP starts, and how an old Excel workbook does.
const ZIP: &[u8] = b"PK\x03\x04";
const OLD_EXCEL: &[u8] = b"\xd0\xcf\x11\xe0";

/// The names and texts of some tables.
pub type Tables = Vec<(String, String)>;

/// Whether a file is a ZIP or a workbook, and so could stand for far more than its size.
pub fn is_packed(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(OLD_EXCEL)
}

/// What a file holds, unless it is damaged, locked or too large. Plain text is one table with no name.
pub fn tables_in(bytes: &[u8]) -> Option<Tables> {
    if !is_packed(bytes) {
        return Some(vec![(String::new(), decode(bytes))]);
    }
    // Most kinds of workbook are ZIPs too.
    let tables = files_in(bytes)?;
    if tables.is_empty() { sheets_in(bytes) } else { Some(tables) }
}

/// The tables among the files of a ZIP. Its other files count towards its size too.
fn files_in(bytes: &[u8]) -> Option<Tables> {
    let (mut tables, mut room) = (Vec::new(), LARGEST_FILE);
    let Ok(mut zip) = zip::ZipArchive::new(Cursor::new(bytes)) else { return Some(tables) };
    for index in 0..zip.len() {
        let (entry, mut contents) = (zip.by_index(index).ok()?, Vec::new());
        let name = entry.name().ok()?.replace('\\', "/");
        room = room.checked_sub(entry.take(room + 1).read_to_end(&mut contents).ok()? as u64)?;
        let is_clutter = name.split('/').any(|part| ["meta", "__MACOSX"].contains(&part));
        if let Some((title, extension)) = name.rsplit_once('.')
            && ["csv", "txt", "tsv"].contains(&extension.to_lowercase().as_str())
            && !is_clutter
        {
            tables.push((title.to_string(), decode(&contents)));
        }
    }
    Some(tables)
}

/// Each sheet of a workbook as text with tabs, in which a line's number is its row's.
fn sheets_in(bytes: &[u8]) -> Option<Tables> {
    let cell = |cell: &Data| match cell {
        Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_) => {
            text!(cell_is_date)
        }
        other => other.to_string().replace(['\t', '\n', '\r', '"'], " "),
    };
    let text = |range: calamine::Range<Data>| {
        let lines = range.rows().map(|row| row.iter().map(cell).collect::<Vec<_>>().join("\t") + "\n");
        "\n".repeat(range.start().map_or(0, |(row, _)| row as usize)) + &lines.collect::<String>()
    };
    let sheets = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).ok()?.worksheets();
    let tables: Tables = sheets.into_iter().map(|(title, range)| (title, text(range))).collect();
    (tables.iter().map(|(_, text)| text.len() as u64).sum::<u64>() <= LARGEST_FILE).then_some(tables)
}
