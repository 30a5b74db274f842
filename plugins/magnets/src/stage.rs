//! All that stands still: the floor, the walls, and the places of the rings and the goal.

use forcelab_sdk::prelude::*;
use rand::SeedableRng;
use rand_pcg::Pcg64;

use crate::maze::{Cell, Maze, Wall};

/// The radii of a ball and of a ring, in m. A cell is 1 m wide.
pub const BALL_RADIUS: f64 = 0.14;
pub const RING_RADIUS: f64 = 0.2;

/// Half the width of the goal, in m.
pub const GOAL_REACH: f64 = 0.36;

/// The looks that `U` goes through: the floor's, and the walls'.
const TEXTURES: [[(u32, Pattern); 2]; 3] = [
    [(0xfbf6ea, Pattern::TILES), (0x7f9cc4, Pattern::PLAIN)],
    [(0xe6d3b0, Pattern::BOARDS), (0xb9705a, Pattern::BRICKS)],
    [(0xf3f3f0, Pattern::PLAIN), (0xb08c5a, Pattern::BOARDS)],
];

#[derive(Default)]
pub struct Stage {
    pub maze: Maze,
    /// Whether this is the ice rink, which has no maze, rings, goal or friction.
    pub is_rink: bool,
    ring_height: f64,
    floor: BodyId,
    walls: Vec<BodyId>,
}

impl Stage {
    pub fn build(world: &mut World) -> Stage {
        let is_rink = world.params.text("layout") == "ice rink";
        let size = world.params.integer("maze_size") as usize;
        let (height, thickness) = (world.params.number("wall_height"), world.params.number("wall_thickness"));
        let maze = if is_rink {
            Maze::empty(size)
        } else {
            Maze::divided(size, &mut Pcg64::seed_from_u64(world.seed))
        };

        let width = size as f64 + thickness + 0.2;
        let floor =
            world.add("floor", Body::cuboid(vec3(width, 0.2, width)).at(vec3(0.0, -0.1, 0.0)).fixed());
        let wall_body = |Wall { axis, line, span }: &Wall| {
            let (across, along) = (*line as f64, (span.start + span.end) as f64 / 2.0);
            let length = span.len() as f64 + thickness;
            let (center, extent) = match axis {
                0 => (vec3(across, 0.0, along), vec3(thickness, height, length)),
                _ => (vec3(along, 0.0, across), vec3(length, height, thickness)),
            };
            Body::cuboid(extent).at(center - vec3(size as f64, -height, size as f64) / 2.0).fixed()
        };
        let walls = maze
            .walls
            .iter()
            .zip(1..)
            .map(|(wall, number)| world.add(&format!("wall {number}"), wall_body(wall)))
            .collect();

        // A sheet of glass keeps a ball from being lifted over a wall, or into a ring.
        let lid_height = height.max(2.5 * BALL_RADIUS);
        world.add(
            "glass lid",
            Body::plane(-Vec3::y()).at(Vec3::y() * lid_height).with_color(Color::INVISIBLE),
        );

        let stage = Stage { maze, is_rink, ring_height: lid_height + 0.45, floor, walls };
        stage.paint(world, 0);
        stage
    }

    /// Gives the floor and the walls one of their looks.
    pub fn paint(&self, world: &mut World, texture: usize) {
        let [floor, wall] =
            TEXTURES[texture % TEXTURES.len()].map(|(rgb, pattern)| Look { color: Color::hex(rgb), pattern });
        world.body_mut(self.floor).look = floor;
        self.walls.iter().for_each(|id| world.body_mut(*id).look = wall);
    }

    /// The middle of a cell's floor.
    pub fn center(&self, [column, row]: Cell) -> Vec3 {
        let offset = (self.maze.size as f64 - 1.0) / 2.0;
        vec3(column as f64 - offset, 0.0, row as f64 - offset)
    }

    /// The cell that a point is over, or the nearest one.
    pub fn cell_at(&self, point: Vec3) -> Cell {
        let size = self.maze.size;
        [point.x, point.z].map(|coordinate| ((coordinate + size as f64 / 2.0) as usize).min(size - 1))
    }

    /// The cells that have a ring over them.
    pub fn ring_cells(&self) -> impl Iterator<Item = Cell> {
        self.maze.cells().filter(|_| !self.is_rink)
    }

    /// Where a cell's ring hovers.
    pub fn ring(&self, cell: Cell) -> Vec3 {
        self.center(cell) + Vec3::y() * self.ring_height
    }

    /// The first ring that a ray meets.
    pub fn ring_along(&self, ray: Ray) -> Option<Cell> {
        let hits =
            self.ring_cells().filter_map(|cell| Some((cell, ray.hit_sphere(self.ring(cell), RING_RADIUS)?)));
        hits.min_by(|(_, a), (_, b)| a.total_cmp(b)).map(|(cell, _)| cell)
    }

    /// The level part of the way from the goal's middle to a point.
    pub fn offset_from_goal(&self, point: Vec3) -> Vec3 {
        (point - self.center(self.maze.goal())).component_mul(&vec3(1.0, 0.0, 1.0))
    }
}
