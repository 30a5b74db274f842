//! Finds the pairs of points that are near each other, without trying every pair.
//!
//! Space is cut into cubes as wide as the reach, so a point's neighbours are all in the 27 cubes
//! round it. The points are sorted by cube, and the cubes by row. So empty space costs nothing,
//! and three cubes in a row are one stretch of the list.

use std::ops::Range;

use forcelab_sdk::prelude::*;

type Cube = [i64; 3];

/// The rows that come after a cube's own row and touch the cube. Pairs with the earlier rows have already
/// been found from those rows.
const LATER_ROWS: [[i64; 2]; 4] = [[0, 1], [1, -1], [1, 0], [1, 1]];

/// Calls `found` once for each pair that is less than `reach` apart, with the vector from the
/// first to the second.
pub fn for_each_pair(
    points: impl Iterator<Item = Vec3>,
    reach: f64,
    mut found: impl FnMut([usize; 2], Vec3),
) {
    let cube_of = |point: Vec3| -> Cube { point.map(|x| i64::from((x / reach).floor() as i32)).into() };
    let mut sorted: Vec<_> =
        points.enumerate().map(|(index, point)| (cube_of(point), index, point)).collect();
    sorted.sort_unstable_by_key(|&(cube, index, _)| (cube, index));
    let before = |cube: Cube| sorted.partition_point(|(other, ..)| *other < cube);

    let mut start = 0;
    for members in sorted.chunk_by(|a, b| a.0 == b.0) {
        let [x, y, z] = members[0].0;
        let rows: [Range<usize>; 4] =
            LATER_ROWS.map(|[dx, dy]| before([x + dx, y + dy, z - 1])..before([x + dx, y + dy, z + 2]));
        let own_row_end = before([x, y, z + 2]);
        for &(_, first, here) in members {
            start += 1;
            for stretch in std::iter::once(start..own_row_end).chain(rows.clone()) {
                for &(_, second, there) in &sorted[stretch] {
                    if (there - here).norm_squared() < reach * reach {
                        found([first, second], there - here);
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn grid_equals_brute_force() {
        let mut random = rand_pcg::Pcg64::seed_from_u64(1);
        for (count, reach) in [(0, 1.0), (1, 1.0), (400, 0.3), (400, 1.0), (400, 2.5), (100, 50.0)] {
            let mut points: Vec<_> =
                (0..count).map(|_| Vec3::from_fn(|_, _| random.random_range(-4.0..4.0))).collect();
            // On the faces of cubes, at one place, and beyond the reach of a cube's number.
            points.extend(
                [0.0, 0.0, reach, -reach, 2.0 * reach, 1e12, 1e12 + 0.1, -1e300].map(|x| Vec3::x() * x),
            );
            let mut pairs = Vec::new();
            for_each_pair(points.iter().copied(), reach, |[a, b], offset| {
                assert_eq!(offset, points[b] - points[a]);
                pairs.push([a.min(b), a.max(b)]);
            });
            pairs.sort_unstable();
            let all = (0..points.len()).flat_map(|a| (a + 1..points.len()).map(move |b| [a, b]));
            assert_eq!(
                pairs,
                all.filter(|&[a, b]| (points[a] - points[b]).norm_squared() < reach * reach)
                    .collect::<Vec<_>>()
            );
        }
    }
}
