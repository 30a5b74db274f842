//! A square maze, made by recursive division.

use std::collections::VecDeque;
use std::ops::Range;

use rand::RngExt;

/// A cell's column and row.
pub type Cell = [usize; 2];

/// A straight wall along the lines between cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Wall {
    /// The axis that it blocks: 0 if it stands between columns, 1 if between rows.
    pub axis: usize,
    /// The column or row that it comes just before.
    pub line: usize,
    /// The rows or columns that it runs along.
    pub span: Range<usize>,
}

#[derive(Default)]
pub struct Maze {
    pub size: usize,
    /// The four outer walls, and then the inner ones.
    pub walls: Vec<Wall>,
    /// For each cell: the next on the way to the goal, and how many moves remain.
    routes: Vec<(Cell, usize)>,
}

impl Maze {
    /// Four walls with nothing in them.
    pub fn empty(size: usize) -> Maze {
        let sides = [(0, 0), (0, size), (1, 0), (1, size)];
        Maze {
            size,
            walls: sides.map(|(axis, line)| Wall { axis, line, span: 0..size }).to_vec(),
            routes: Vec::new(),
        }
    }

    /// A maze with exactly one way between any two cells.
    pub fn divided(size: usize, random: &mut impl RngExt) -> Maze {
        let mut maze = Maze::empty(size);
        maze.divide([0..size, 0..size], random);
        maze.find_routes();
        maze
    }

    /// Splits a room across its longer side by a wall with one door, and then both halves.
    fn divide(&mut self, room: [Range<usize>; 2], random: &mut impl RngExt) {
        let [columns, rows] = [room[0].len(), room[1].len()];
        if columns < 2 || rows < 2 {
            return;
        }
        let axis = usize::from(if columns == rows { random.random() } else { rows > columns });
        let (across, along) = (room[axis].clone(), room[1 - axis].clone());
        let line = random.random_range(across.start + 1..across.end);
        let door = random.random_range(along.clone());
        let spans = [along.start..door, door + 1..along.end].into_iter().filter(|span| !span.is_empty());
        self.walls.extend(spans.map(|span| Wall { axis, line, span }));
        for half in [across.start..line, line..across.end] {
            let mut room = room.clone();
            room[axis] = half;
            self.divide(room, random);
        }
    }

    /// Spreads out from the goal, one move at a time.
    fn find_routes(&mut self) {
        // For each cell and axis, whether a wall stands just before the cell.
        let mut blocked = vec![[false; 2]; self.size * self.size];
        for Wall { axis, line, span } in self.walls.iter().filter(|wall| wall.line < self.size) {
            for along in span.clone() {
                blocked[self.index(if *axis == 0 { [*line, along] } else { [along, *line] })][*axis] = true;
            }
        }

        self.routes = vec![(self.goal(), usize::MAX); blocked.len()];
        let mut frontier = VecDeque::from([(self.goal(), self.goal(), 0)]);
        while let Some((cell, next, moves)) = frontier.pop_front() {
            let index = self.index(cell);
            if self.routes[index].1 <= moves {
                continue;
            }
            self.routes[index] = (next, moves);
            for axis in 0..2 {
                let (mut before, mut after) = (cell, cell);
                after[axis] += 1;
                if after[axis] < self.size && !blocked[self.index(after)][axis] {
                    frontier.push_back((after, cell, moves + 1));
                }
                if !blocked[index][axis] {
                    before[axis] -= 1;
                    frontier.push_back((before, cell, moves + 1));
                }
            }
        }
    }

    fn index(&self, [column, row]: Cell) -> usize {
        row * self.size + column
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let size = self.size;
        (0..size * size).map(move |index| [index % size, index / size])
    }

    pub fn goal(&self) -> Cell {
        [self.size - 1; 2]
    }

    /// The neighbour of `cell` that is one move nearer the goal.
    pub fn next(&self, cell: Cell) -> Cell {
        self.routes[self.index(cell)].0
    }

    pub fn moves_to_goal(&self, cell: Cell) -> usize {
        self.routes[self.index(cell)].1
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_pcg::Pcg64;

    use super::*;

    fn maze(size: usize, seed: u64) -> Maze {
        Maze::divided(size, &mut Pcg64::seed_from_u64(seed))
    }

    /// A connected graph of n cells with n − 1 openings is a tree.
    #[test]
    fn there_is_exactly_one_way_between_any_two_cells() {
        for (size, seed) in
            [2, 3, 5, 20, 40].into_iter().flat_map(|size| (0..10).map(move |seed| (size, seed)))
        {
            let maze = maze(size, seed);
            assert!(maze.cells().all(|cell| maze.moves_to_goal(cell) < size * size));
            let walled: usize = maze.walls[4..].iter().map(|wall| wall.span.len()).sum();
            assert_eq!(2 * size * (size - 1) - walled, size * size - 1);
        }
    }

    #[test]
    fn the_seed_decides_the_maze() {
        assert_eq!(maze(8, 1).walls, maze(8, 1).walls);
        assert_ne!(maze(8, 1).walls, maze(8, 2).walls);
    }
}
