//! Moodle's two exports.
//!
//! An assignment's grading worksheet (`mod/assign/gradingtable.php`) has the participant's number that
//! the download's folders have. It goes back whole, because its importer
//! (`mod/assign/feedback/offline/importgradeslib.php`) needs its dates, and takes an empty comment for an
//! order to erase the old one.
//!
//! The course's gradebook (`grade/export/txt`) has no such number, so its students are found by name.

use forcelab_sim::figures::plain;
use forcelab_wording::{Problem, problem, text};

use super::Roster;
use super::class::{Sheet, Student, key, number};
use crate::{Marked, Platform};

/// The worksheet's headings in English, German, Spanish and French.
const FULL_NAME: [&str; 4] = ["Full name", "Vollständiger Name", "Nombre completo", "Nom complet"];
const GROUP: [&str; 4] = ["Group", "Gruppe", "Grupo", "Groupe"];
const GRADE: [&str; 4] = ["Grade", "Bewertung", "Calificación", "Note"];
const COMMENTS: [&str; 4] = [
    "Feedback comments",
    "Feedback als Kommentar",
    "Comentarios de retroalimentación",
    "Feedback par commentaires",
];

/// How a part of the status ends if the work was late, in English and German.
const LATE: [&str; 2] = [" late", " zu spät"];

/// How a part of the status starts if there is work, or more time for it, in English and German.
const EXPECTED: [&str; 4] = ["Submitted", "Extension granted", "Zur Bewertung abgegeben", "Verlängert"];

/// Forcelab's part of a comment starts with this. What a teacher has written before it is kept.
const OUR_COMMENT: &str = "Forcelab: ";

/// In any language, each row starts with a word and a number, such as `Participant 123`.
fn participant(cell: &str) -> Option<&str> {
    let word = cell.trim_end_matches(|sign: char| sign.is_ascii_digit());
    (word.starts_with(char::is_alphabetic) && word.len() < cell.len()).then(|| &cell[word.len()..])
}

pub(super) fn worksheet(sheet: &Sheet) -> Option<Result<Roster, Problem>> {
    let first = sheet.rows.first()?;
    let word = first[0].strip_suffix(participant(&first[0])?)?;
    // A teacher may have added a row of totals or a note.
    let is_students = |row: &&Vec<String>| row[0].starts_with(word) && participant(&row[0]).is_some();
    let sheet = &Sheet { rows: sheet.rows.iter().filter(is_students).cloned().collect(), ..*sheet };
    // A gradebook may have `Student 1` for a first name, but it has more columns before the address.
    let is_gradebook =
        find(sheet, &GRADE).is_none() && address_column(sheet).is_some_and(|column| column > 3);
    (!is_gradebook && participant(&sheet.header[0]).is_none()).then(|| read_worksheet(sheet))
}

fn find(sheet: &Sheet, titles: &[&str]) -> Option<usize> {
    sheet.header.iter().position(|heading| titles.iter().any(|title| key(title) == key(heading)))
}

fn read_worksheet(sheet: &Sheet) -> Result<Roster, Problem> {
    let chosen = sheet.column.map(|_| sheet.mark_column(1, |heading| heading)).transpose()?.flatten();
    let grade = chosen.or(find(sheet, &GRADE)).ok_or(problem!(moodle_lacks_grade))?;
    // The most that can be given follows the grade. With a scale, its words stand there instead.
    let most = |row: &Vec<String>| row.get(grade + 1).and_then(|cell| number(cell));
    if sheet.rows.iter().any(|row| most(row).is_none()) {
        return Err(problem!(moodle_lacks_maximum));
    }
    let [name, group] = [FULL_NAME, GROUP].map(|titles| find(sheet, &titles));
    let knows_lateness = find(sheet, &FULL_NAME[..LATE.len()]).is_some();
    let student = |row: &Vec<String>| {
        let statuses = || row[..grade].iter().flat_map(|cell| cell.split(" -")).map(str::trim);
        Student {
            name: name.map(|column| row[column].clone()).unwrap_or_default(),
            id: participant(&row[0]).unwrap_or_default().into(),
            aliases: row[..grade].iter().flat_map(|cell| addresses(cell)).collect(),
            group: group.map(|column| row[column].clone()),
            is_late: knows_lateness
                .then(|| statuses().any(|part| LATE.iter().any(|ending| part.ends_with(ending)))),
            is_expected: statuses().any(|part| EXPECTED.iter().any(|start| part.starts_with(start))),
            most: most(row),
            cells: row.clone(),
        }
    };
    Ok(Roster {
        head: vec![sheet.header.into()],
        students: sheet.rows.iter().map(student).collect(),
        platform: Some(Platform::Moodle),
        mark_column: grade,
        feedback_column: find(sheet, &COMMENTS),
        has_decimal_comma: sheet.rows[0][grade + 1].contains(','),
        ..Roster::default()
    })
}

/// An email address, and its part before the `@`.
fn addresses(cell: &str) -> Vec<String> {
    cell.split_once('@').map(|(login, _)| vec![cell.into(), login.into()]).unwrap_or_default()
}

fn address_column(sheet: &Sheet) -> Option<usize> {
    (2..sheet.header.len()).find(|column| sheet.rows.iter().take(2).any(|row| row[*column].contains('@')))
}

/// Reads the course's gradebook. In any language, a row starts with the first and last names, and the email
/// address is the last column before the marks.
pub(super) fn gradebook(sheet: &Sheet) -> Option<Result<Roster, Problem>> {
    let is_heading = |column: usize| !sheet.header[column].is_empty() && !sheet.header[column].contains('@');
    let address = address_column(sheet).filter(|address| [0, 1, *address].into_iter().all(is_heading))?;
    Some(sheet.mark_column(address + 1, title_of).map(|column| {
        let row_of = |cells: &[String], mark: &str| [&cells[..=address], &[mark.into()]].concat();
        let student = |row: &Vec<String>| Student {
            name: format!("{} {}", row[0], row[1]),
            aliases: [vec![format!("{} {}", row[1], row[0]), row[2].clone()], addresses(&row[address])]
                .concat(),
            cells: row_of(row, column.map_or("", |column| &row[column])),
            ..Student::default()
        };
        let unscaled = problem!(moodle_unscaled, most = plain(sheet.most));
        Roster {
            head: vec![row_of(sheet.header, column.map_or(sheet.title, |column| &sheet.header[column]))],
            students: sheet.rows.iter().filter(|row| row[address].contains('@')).map(student).collect(),
            mark_column: address + 1,
            warnings: vec![unscaled],
            ..Roster::default()
        }
    }))
}

/// An assignment's heading is `Assignment: Title (Real)`. Its percentage, letter and feedback may have
/// columns too.
fn title_of(heading: &str) -> &str {
    let title = heading.split_once(": ").map_or(heading, |(_, title)| title);
    match title.rsplit_once(" (") {
        Some((_, "Percentage)" | "Letter)" | "Feedback)")) | None => title,
        Some((title, _)) => title,
    }
}

/// The worksheet's comment with a student's result in it. Moodle shows it as HTML.
pub(super) fn comment(old: &str, marked: &Marked) -> String {
    let kept = old.split(OUR_COMMENT).next().unwrap_or_default().trim_end().trim_end_matches("<br>");
    let score = OUR_COMMENT.to_string()
        + &text!(score_of_most, score = plain(marked.score().unwrap_or(0.0)), most = plain(marked.most()));
    let remarks = marked.remarks().join("\n");
    let lines = remarks.lines().map(|line| maud::html! { (line) }.into_string());
    let all = [kept.to_string(), score].into_iter().chain(lines).filter(|line| !line.is_empty());
    all.collect::<Vec<_>>().join("<br>")
}
