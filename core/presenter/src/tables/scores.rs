//! How each solver of a comparison stands, and the verdict.

use forcelab_study::Standing;
use forcelab_wording::{LONGEST_MESSAGE, Problem, shortened, text};

use crate::playback::Comparison;
use crate::plots::Charts;

/// More bytes of a remark than this would leave the scenes no room.
const LONGEST_REMARK: usize = 300;

/// The scoreboard as a screen shows it.
pub struct Scores {
    /// The heading of each column.
    pub headings: Vec<String>,
    /// A row for each solver.
    pub rows: Vec<ScoreRow>,
    /// Which solver is right, or what the tests of structure do.
    pub verdict: String,
    /// What else a reader must know, each in short and then in full.
    pub notes: Vec<[String; 2]>,
    /// Each warning in short, and then in full.
    pub remarks: Vec<[String; 2]>,
}

/// One solver's row.
pub struct ScoreRow {
    /// Its number and name, with a star if it is the best.
    pub name: String,
    /// The cells after the name.
    pub cells: Vec<String>,
}

impl Scores {
    /// Words a comparison's scoreboard, or its tests of structure if those `charts` are shown.
    pub fn of(comparison: &Comparison, charts: Option<Charts>) -> Scores {
        let (board, is_of_structure) = (comparison.board(), charts == Some(Charts::Structure));
        let (table, verdict, notes, remarks) = match comparison.structure().filter(|_| is_of_structure) {
            Some(tests) => (tests.table(), String::new(), tests.methods().into(), tests.remarks()),
            None if is_of_structure => {
                (board.table(false), text!(structure_is_under_way), Vec::new(), Vec::new())
            }
            None => (board.table(false), board.verdict(), board.notes(), board.remarks()),
        };
        let mut table = table.into_iter();
        let headings = table.next().unwrap_or_default();
        let row = |((mut cells, standing), number): ((Vec<String>, Standing), usize)| {
            let is_best = standing.rank == Some(1) && standing.diverges_at.is_none();
            let star = if is_best && !is_of_structure { " ★" } else { "" };
            ScoreRow { name: format!("{number}. {}{star}", cells.remove(0)), cells }
        };
        let remark = |remark: &Problem| {
            let whole = remark.to_string();
            // Of several remarks there is room only for the causes.
            let is_cut = remarks.len() > 1 && remark.remedy.is_some();
            let short = if is_cut { text!(cause_alone, cause = remark.cause) } else { whole.clone() };
            [(short, LONGEST_REMARK), (whole, LONGEST_MESSAGE)]
                .map(|(text, most)| shortened(&text.replace('`', ""), most))
        };
        Scores {
            headings,
            rows: table.zip(board.standings()).zip(1..).map(row).collect(),
            verdict: verdict.replace('`', ""),
            notes: notes
                .iter()
                .map(|note| note.replace('`', ""))
                .map(|note| [first_sentence(&note).into(), note])
                .collect(),
            remarks: remarks.iter().map(remark).collect(),
        }
    }
}

fn first_sentence(text: &str) -> &str {
    text.split_inclusive(". ").next().unwrap_or(text)
}
