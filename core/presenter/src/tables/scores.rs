//! How each solver of a comparison stands, and the verdict.

use forcelab_study::{Scoreboard, Standing};
use forcelab_wording::{LONGEST_MESSAGE, Problem, shortened, text};

/// More bytes of a remark than this would leave the scenes no room.
const LONGEST_REMARK: usize = 300;

/// The scoreboard as a screen shows it.
pub struct Scores {
    /// The heading of each column.
    pub headings: Vec<String>,
    /// A row for each solver.
    pub rows: Vec<ScoreRow>,
    /// Which solver is right.
    pub verdict: String,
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
    /// Words a scoreboard.
    pub fn of(board: &Scoreboard) -> Scores {
        let (mut table, remarks) = (board.table(false).into_iter(), board.remarks());
        let headings = table.next().unwrap_or_default();
        let row = |((mut cells, standing), number): ((Vec<String>, Standing), usize)| {
            let star = if standing.rank == Some(1) && standing.diverges_at.is_none() { " ★" } else { "" };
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
            verdict: board.verdict().replace('`', ""),
            remarks: remarks.iter().map(remark).collect(),
        }
    }
}
