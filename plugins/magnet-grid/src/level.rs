//! The levels are the lab file's `texts`, in its order, each drawn with one character a cell.

use std::ops::Range;

use forcelab_sdk::prelude::*;

use crate::board::{Board, Cell, Piece};
use crate::rules::{STRONG, WEAK};

/// A level has at most this many columns or rows, and this many pieces.
const LARGEST: usize = 64;
const MOST_PIECES: usize = 99;

const KEY: &str = "Use `#` wall, `.` floor, `*` goal, `@` or `&` the player (red or blue), `o` rock, `r` `b` magnets and \
                   `R` `B` strong ones. `O`, `+` or `-` is a rock, red or blue magnet that must reach the goal.";

#[derive(Debug, Default)]
pub struct Level {
    pub name: String,
    pub hint: String,
    pub board: Board,
    /// Where each piece starts.
    pub places: Vec<Cell>,
}

/// What is wrong with a level.
#[derive(Debug)]
pub struct Fault {
    /// Empty if the fault is in the level as a whole.
    bytes: Range<usize>,
    cause: String,
    remedy: &'static str,
}

/// Reads all the levels at the start, so that none stops a game half-way.
pub fn read_all(world: &mut World) -> Result<Vec<Level>> {
    let mut levels = Vec::new();
    for name in world.text_names() {
        match read(world.text(&name)?) {
            Ok(level) => levels.push(Level { name, ..level }),
            Err(Fault { bytes, cause, remedy }) => {
                return Err(world.text_error(&name, bytes, &format!("`{name}` {cause}"), remedy));
            }
        }
    }
    if levels.is_empty() {
        return Err(r##"it has no levels. Add one, as in `texts: { "level 1": "#@O.*#" }`."##.into());
    }
    Ok(levels)
}

/// Spaces and empty lines mean nothing. A line that begins with `>` is the hint.
pub fn read(text: &str) -> Result<Level, Fault> {
    let (mut reader, mut offset) = (Reader::default(), 0);
    for line in text.split_inclusive('\n') {
        match line.trim().strip_prefix('>') {
            Some(hint) => reader.level.hint = format!("{} {}", reader.level.hint, hint.trim()).trim().into(),
            None if line.trim().is_empty() => {}
            None => reader.row(line, offset)?,
        }
        offset += line.len();
    }
    let lacks = |what: &str, remedy| Fault { bytes: 0..0, cause: format!("has no {what}"), remedy };
    let Reader { mut level, player, marked, goal } = reader;
    level.board.player = player.ok_or_else(|| lacks("player", "Add a `@`."))?;
    level.board.goal = goal.ok_or_else(|| lacks("goal", "Add a `*`."))?;
    level.board.marked = marked.unwrap_or(level.board.player);
    Ok(level)
}

#[derive(Default)]
struct Reader {
    level: Level,
    player: Option<usize>,
    marked: Option<usize>,
    goal: Option<Cell>,
}

impl Reader {
    /// Reads a line that starts at byte `offset` of the text.
    fn row(&mut self, line: &str, offset: usize) -> Result<(), Fault> {
        let row = self.level.board.walls.len();
        let mut walls = Vec::new();
        for (at, symbol) in line.char_indices().filter(|(_, symbol)| !symbol.is_whitespace()) {
            let column = walls.len();
            self.cell(symbol, Cell::new(column as i32, row as i32)).map_err(|(what, remedy)| Fault {
                bytes: offset + at..offset + at + symbol.len_utf8(),
                cause: format!("has {what} in row {}, column {}", row + 1, column + 1),
                remedy,
            })?;
            walls.push(symbol == '#');
        }
        let width = self.level.board.walls.first().map_or(walls.len(), Vec::len);
        if walls.len() != width {
            return Err(Fault {
                bytes: offset + line.len() - line.trim_start().len()..offset + line.trim_end().len(),
                cause: format!("has {} cells in row {}, but {width} in row 1", walls.len(), row + 1),
                remedy: "Make the rows equally long. Floor is `.`, and spaces are not counted.",
            });
        }
        self.level.board.walls.push(walls);
        Ok(())
    }

    /// An error says what is there, and the remedy.
    fn cell(&mut self, symbol: char, cell: Cell) -> Result<(), (String, &'static str)> {
        let second = |what: &str| Err((format!("a second {what}"), "A level has only one."));
        let (sign, strength) = match symbol {
            _ if cell.max() as usize >= LARGEST => {
                return Err(("a cell".into(), "A level has at most 64 rows and 64 columns."));
            }
            '#' | '.' => return Ok(()),
            '*' => return self.goal.replace(cell).map_or(Ok(()), |_| second("goal")),
            'o' | 'O' => (0.0, 0.0),
            'r' | '+' => (1.0, WEAK),
            'b' | '-' => (-1.0, WEAK),
            'R' | '@' => (1.0, STRONG),
            'B' | '&' => (-1.0, STRONG),
            _ => return Err((format!("the unknown sign `{symbol}`"), KEY)),
        };
        let index = self.level.places.len();
        match symbol {
            _ if index == MOST_PIECES => return Err(("a piece too many".into(), "A level has at most 99.")),
            '@' | '&' if self.player.replace(index).is_some() => return second("player"),
            'O' | '+' | '-' if self.marked.replace(index).is_some() => return second("marked piece"),
            _ => {}
        }
        self.level.board.pieces.push(Piece { sign, strength });
        self.level.places.push(cell);
        Ok(())
    }
}
