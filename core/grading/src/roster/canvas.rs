//! Canvas's gradebook, as its `lib/gradebook_exporter.rb` writes it and `lib/gradebook_importer.rb` reads it.
//!
//! The importer needs the columns from `Student` to `Section`, and leaves alone an assignment that has no
//! column. An empty cell takes a mark away, so a student who gets no new mark keeps their old cell.

use forcelab_wording::{Problem, problem};

use super::Roster;
use super::class::{Sheet, Student, number};
use crate::Platform;

const POINTS_POSSIBLE: &str = "Points Possible";

/// Reads Canvas's gradebook, whose headings are in English whatever the course's language.
pub(super) fn gradebook(sheet: &Sheet) -> Option<Result<Roster, Problem>> {
    let find = |title: &str| sheet.header.iter().position(|heading| heading.eq_ignore_ascii_case(title));
    let (id, section) = (find("ID")?, find("Section")?);
    let has_names = matches!((id, find("Student"), find("LastName")), (1, Some(0), _) | (2, _, Some(0)));
    (has_names && id < section).then(|| read(sheet, id, section))
}

fn read(sheet: &Sheet, id: usize, section: usize) -> Result<Roster, Problem> {
    let column = sheet.mark_column(section + 1, title_of)?;
    let possible = sheet.rows.iter().find(|row| row[0].eq_ignore_ascii_case(POINTS_POSSIBLE));
    let possible = column.zip(possible).map_or("", |(column, row)| &row[column]);
    let heading = column.map_or(sheet.title, |column| &sheet.header[column]);
    if !possible.is_empty() && number(possible).is_none() {
        return Err(problem!(canvas_own_column, heading));
    }

    // The importer takes a name in two columns only if it is set to, so they are joined.
    let row_of = |name: &str, cells: &[String], mark: &str| {
        [&[name.into()], &cells[id..=section], &[mark.into()]].concat()
    };
    let student = |row: &Vec<String>| {
        let sortable = row[..id].join(", ");
        let (last, first) = sortable.split_once(", ").unwrap_or((&sortable, ""));
        // A program that takes the IDs for numbers saves 12 as 12.0, which would be matched with 120.
        let mut row = row.clone();
        row[id] = row[id]
            .split_once('.')
            .filter(|(_, zeros)| zeros.bytes().all(|digit| digit == b'0'))
            .map_or(&*row[id], |(whole, _)| whole)
            .into();
        Student {
            name: format!("{first} {last}").trim().into(),
            id: row[id].clone(),
            aliases: [std::slice::from_ref(&sortable), &row[id + 1..section]].concat(),
            most: number(possible),
            cells: row_of(&sortable, &row, column.map_or("", |column| &row[column])),
            ..Student::default()
        }
    };
    let blanks = vec![String::new(); section + 1];
    let new_column = problem!(canvas_new_column, heading);
    let possible = if column.is_some() { possible.into() } else { sheet.most.to_string() };
    Ok(Roster {
        head: vec![
            row_of("Student", sheet.header, heading),
            row_of(&format!("    {POINTS_POSSIBLE}"), &blanks, &possible),
        ],
        students: sheet.rows.iter().filter(|row| !row[id].is_empty()).map(student).collect(),
        platform: Some(Platform::Canvas),
        mark_column: section - id + 2,
        warnings: Vec::from_iter(column.is_none().then_some(new_column)),
        ..Roster::default()
    })
}

/// An assignment's heading is `Title (123)`.
fn title_of(heading: &str) -> &str {
    let numbered = heading.strip_suffix(')').and_then(|start| start.rsplit_once(" ("));
    numbered.filter(|(_, id)| id.parse::<u64>().is_ok()).map_or(heading, |(title, _)| title)
}
