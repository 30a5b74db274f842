//! The walls, the goal, and the pieces.

use forcelab_sdk::nalgebra::Vector2;

/// A column and a row, or a step between two cells. Rows count downwards.
pub type Cell = Vector2<i32>;

/// A force, or a field.
pub type Vec2 = Vector2<f64>;

/// Right, down, left and up.
pub const STEPS: [Cell; 4] = [Cell::new(1, 0), Cell::new(0, 1), Cell::new(-1, 0), Cell::new(0, -1)];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece {
    /// +1 for a red magnet, −1 for a blue one, and 0 for a rock.
    pub sign: f64,
    pub strength: f64,
}

/// All that stays the same through a level.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Board {
    /// Row by row.
    pub walls: Vec<Vec<bool>>,
    pub goal: Cell,
    pub pieces: Vec<Piece>,
    /// The piece that the player moves, and the one that must reach the goal.
    pub player: usize,
    pub marked: usize,
}

impl Board {
    /// Beyond the edge it is all wall.
    pub fn is_wall(&self, cell: Cell) -> bool {
        let row = usize::try_from(cell.y).ok().and_then(|row| self.walls.get(row));
        row.zip(usize::try_from(cell.x).ok()).and_then(|(row, column)| row.get(column)) != Some(&false)
    }

    /// The numbers of columns and rows.
    pub fn size(&self) -> Cell {
        Cell::new(self.walls.first().map_or(0, Vec::len) as i32, self.walls.len() as i32)
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let size = self.size();
        (0..size.y).flat_map(move |row| (0..size.x).map(move |column| Cell::new(column, row)))
    }

    /// Whether the level is won with the pieces at these places.
    pub fn is_solved(&self, places: &[Cell]) -> bool {
        places[self.marked] == self.goal
    }
}

/// The piece in a cell.
pub fn piece_at(places: &[Cell], cell: Cell) -> Option<usize> {
    places.iter().position(|place| *place == cell)
}
