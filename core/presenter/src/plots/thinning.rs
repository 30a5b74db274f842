//! Which of a curve's points need to be drawn.

use forcelab_sdk::vec3;
use forcelab_study::bounds;

/// A curve is drawn through at most about this many points.
const DRAWN: usize = 1200;

/// A line may miss a point by this fraction of the curve's extent.
const UNSEEN: f64 = 5e-4;

/// Keeps the lowest and the highest point of each stretch, so that no peak is lost.
pub fn fewer(points: &[[f64; 2]]) -> Vec<[f64; 2]> {
    if points.len() <= DRAWN {
        return points.to_vec();
    }
    let extremes = |stretch: &[[f64; 2]]| {
        let by_height = |a: &usize, b: &usize| stretch[*a][1].total_cmp(&stretch[*b][1]);
        let (low, high) = (
            (0..stretch.len()).min_by(by_height).unwrap_or(0),
            (0..stretch.len()).max_by(by_height).unwrap_or(0),
        );
        [stretch[low.min(high)], stretch[low.max(high)]]
    };
    points.chunks(points.len().div_ceil(DRAWN / 2)).flat_map(extremes).chain(points.last().copied()).collect()
}

/// Keeps the points at which the curve bends, by the Douglas–Peucker algorithm. Dashes fall apart on a line
/// whose pieces are shorter than a pixel.
pub fn corners(points: &[[f64; 2]]) -> Vec<[f64; 2]> {
    let extents = [0, 1].map(|axis| {
        let [low, high] = bounds(points.iter().map(|point| point[axis])).unwrap_or_default();
        // A curve that is level but for rounding error has no corners.
        (high - low).max(1e-6 * high.abs()).max(f64::MIN_POSITIVE)
    });
    let place = |index: usize| vec3(points[index][0] / extents[0], points[index][1] / extents[1], 0.0);
    let (mut kept, mut ends) =
        (vec![0], Vec::from_iter(points.len().checked_sub(1).filter(|last| *last > 0)));
    while let (Some(&from), Some(&to)) = (kept.last(), ends.last()) {
        let chord = place(to) - place(from);
        let miss = |index: usize| {
            let arm = place(index) - place(from);
            (arm - chord * (arm.dot(&chord) / chord.norm_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0))
                .norm()
        };
        match (from + 1..to).map(|index| (miss(index), index)).max_by(|(a, _), (b, _)| a.total_cmp(b)) {
            Some((miss, index)) if miss > UNSEEN => ends.push(index),
            _ => kept.extend(ends.pop()),
        }
    }
    kept.into_iter().filter_map(|index| points.get(index).copied()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_peak_among_many_points_is_kept_and_straight_stretches_are_not() {
        let points: Vec<_> =
            (0..=100_000).map(|x| [f64::from(x), if x == 777 { 5.0 } else { 1.0 }]).collect();
        let drawn = corners(&fewer(&points));
        assert!(drawn.len() == 5 && drawn[2] == [777.0, 5.0] && drawn[4] == [1e5, 1.0], "{drawn:?}");

        let there_and_back = [[0.0, 0.0], [2.0, 2.0], [1.0, 1.0]];
        assert_eq!(corners(&there_and_back), there_and_back);
    }
}
